//! An order in which balls that are near each other mostly come together.

use super::index::Ball;
use crate::scene::Play;

/// Gives a ball's place along a Z-order curve through the world.
pub(super) fn z_order(play: &Play) -> impl Fn(&Ball) -> u64 + use<> {
    let steps_per_metre = f32::from(u16::MAX) / play.scene.world.into_iter().fold(0.0, f32::max);
    move |ball| {
        let [x, y, z] = ball.centre.map(|coordinate| every_third_bit((coordinate * steps_per_metre) as u16));
        x | y << 1 | z << 2
    }
}

/// Moves bit `n` to bit `3 * n`.
fn every_third_bit(bits: u16) -> u64 {
    let steps = [(16, 0x0000_FF00_00FF), (8, 0x00F0_0F00_F00F), (4, 0x0C30_C30C_30C3), (2, 0x2492_4924_9249)];
    steps.into_iter().fold(bits.into(), |bits: u64, (shift, keep)| (bits | bits << shift) & keep)
}
