//! What the peers have in common: each finds candidates, and leaves the exact test to the tracker.

use crate::scene::Play;

/// A sensor, or a human, whose radius is 0. So either can be indexed, and either can search.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ball {
    pub centre: [f32; 3],
    pub radius: f32,
    pub row: u32,
    /// A pair is authorised when their masks share a bit.
    pub mask: u8,
}

pub(super) trait Index: Sync {
    /// Indexes `balls`, which are in the order of their rows.
    #[cfg_attr(not(feature = "peers"), expect(dead_code, reason = "only the peers of the sensors call it"))]
    fn new(play: &Play, balls: &[Ball]) -> Self;

    /// The same balls have moved.
    fn update(&mut self, balls: &[Ball]);

    /// Visits every ball that comes within `reach` of `centre` once, and maybe others. `balls` are the indexed ones.
    fn search(&self, balls: &[Ball], centre: [f32; 3], reach: f32, visit: impl FnMut(&Ball));
}

/// A length with room for the rounding of the exact test, which may accept a pair that is a hair further apart.
pub(super) fn padded(length: f32) -> f32 {
    length * (1.0 + 1e-5)
}

pub(super) fn largest_radius(balls: &[Ball]) -> f32 {
    balls.iter().map(|ball| ball.radius).fold(0.0, f32::max)
}
