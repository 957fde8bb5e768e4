//! The clocks of the systems, which are sums of the ticks' steps.

/// Keeps a sum of rounded steps from lasting a whole tick too long or too short, as in the kernel.
pub(crate) const TOLERANCE: f64 = 1e-6;

/// The most seconds that one tick adds to a clock, so that a wild step cannot swallow all later ones.
pub(crate) const LONGEST_STEP: f64 = 1e6;

#[inline]
pub(crate) fn has_passed(seconds: f64, since: f64, now: f64) -> bool {
    now - since >= seconds * (1.0 - TOLERANCE)
}

/// Multiples of the golden ratio, which spread any run of ids evenly.
#[inline]
pub(crate) fn golden(id: u64) -> u32 {
    (id.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

/// Whether an id that acts once in each interval does so in the tick that takes the clock from `before` to `now`.
#[inline]
pub(crate) fn is_turn(id: u64, interval: f64, before: f64, now: f64) -> bool {
    let phase = f64::from(golden(id)) / (1_u64 << 32) as f64;
    let beat = |time: f64| (time / interval + phase) as i64;
    now - before >= interval || beat(now) != beat(before)
}
