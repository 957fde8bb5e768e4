//! The default settings, and the manual's arithmetic.

use crate::scene::DT;

pub(super) const RADIUS: f32 = 120.0;
pub(super) const EXIT_RADIUS: f32 = RADIUS + 16.0;
pub(super) const LINGER: f64 = 1.0;
pub(super) const INTERVAL: f64 = 0.25;
pub(super) const FAR_DIVISOR: u32 = 12;

const BAND_EDGES: [f32; 2] = [30.0, 80.0];
const DIVISORS: [u32; 3] = [1, 4, FAR_DIVISOR];
const MAX_TRAVEL: f64 = 4.0;

pub(super) fn golden(value: u64) -> u32 {
    (value.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

pub(super) fn squared_distance(from: [f32; 3], to: [f32; 3]) -> f32 {
    let [x, y, z] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
    (x * x + y * y) + z * z
}

/// That of a member's band, capped for its speed. Only one that is fast enough for the cap to matter costs a division.
pub(super) fn divisor(squared_distance: f32, speed: f32) -> u32 {
    let [middle, far] = BAND_EDGES.map(|edge| usize::from(squared_distance > edge * edge));
    let (divisor, travel) = (DIVISORS[middle + far], f64::from(speed) * DT);
    if travel * f64::from(divisor) <= MAX_TRAVEL {
        return divisor;
    }
    ((MAX_TRAVEL / travel + 1e-4) as u32).clamp(1, divisor)
}
