//! The little that a loop may ask of a vector.

use std::ops::{Add, Mul, Sub};

pub(crate) trait Lanes<R>: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    /// 1, 2, 4 or 8.
    const WIDTH: usize;

    fn splat(value: R) -> Self;
    /// The first `WIDTH` values.
    fn load(values: &[R]) -> Self;
    /// A bit for each lane in which `self < other`.
    fn below(self, other: Self) -> u32;
    /// For numbers only.
    fn max(self, other: Self) -> Self;
    /// For numbers only.
    fn min(self, other: Self) -> Self;
}

/// A loop over lanes. Mark `run`, and all that it calls with `L`, `#[inline(always)]`, and keep `L` out of closures:
/// only code that is inlined into a back end's entry point is compiled with its instructions.
pub(crate) trait Task<R> {
    type Output;

    fn run<L: Lanes<R>>(self) -> Self::Output;
}
