//! The little that a loop may ask of a vector.

use std::ops::{Add, Mul, Sub};

pub(crate) trait Lanes<R>: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    /// 1, 2, 4 or 8.
    const WIDTH: usize;

    /// A mask of 32 bits for each lane.
    type Masks: Copy + bytemuck::Zeroable;

    fn splat(value: R) -> Self;
    /// The first `WIDTH` values.
    fn load(values: &[R]) -> Self;
    /// The x, y and z of `WIDTH` points, each of which comes with a fourth number that is ignored.
    fn gather<'a>(point: impl Fn(usize) -> &'a [R; 4]) -> [Self; 3]
    where
        R: 'a;
    fn store(self, values: &mut [R]);

    /// For numbers only.
    fn max(self, other: Self) -> Self;
    /// For numbers only.
    fn min(self, other: Self) -> Self;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    /// `then` in the lanes in which `self < other`, and `otherwise` in the rest.
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self;

    /// A bit for each lane in which `self < other`.
    fn below(self, other: Self) -> u32;
    /// A bit for each lane in which `low <= self <= high`.
    fn between(self, low: Self, high: Self) -> u32;
    /// All ones in the lanes in which `self < other`, and zeros in the rest.
    fn lanes_below(self, other: Self) -> Self::Masks;
    fn both(a: Self::Masks, b: Self::Masks) -> Self::Masks;
    /// Shifts each lane's mask up by one, and sets its lowest bit in the `lanes` that are all ones.
    fn push(lanes: Self::Masks, masks: Self::Masks) -> Self::Masks;
    fn store_masks(masks: Self::Masks, out: &mut [u32]);
    /// Sets `bit` in each of the first `WIDTH` masks whose lane has `self < other`.
    fn mark_below(self, other: Self, bit: u32, masks: &mut [u32]);

    #[inline(always)]
    fn push_below(self, other: Self, masks: Self::Masks) -> Self::Masks {
        Self::push(self.lanes_below(other), masks)
    }

    #[inline(always)]
    fn splat_point([x, y, z]: [R; 3]) -> [Self; 3] {
        [Self::splat(x), Self::splat(y), Self::splat(z)]
    }

    /// A bit for each place at which two lists differ.
    #[inline(always)]
    fn differences(a: &[u32; 8], b: &[u32; 8]) -> u32 {
        !wide::u32x8::from_array(*a).simd_eq(wide::u32x8::from_array(*b)).to_bitmask() & 0xFF
    }
}

/// For [`Lanes::mark_below`], given the words of a comparison.
#[inline(always)]
pub(super) fn mark<const WIDTH: usize>(words: &[u32], bit: u32, masks: &mut [u32]) {
    let masks: &mut [u32; WIDTH] = masks.first_chunk_mut().expect("a whole vector");
    for (lane, mask) in masks.iter_mut().enumerate() {
        *mask |= words[lane * words.len() / WIDTH] & bit;
    }
}

/// A loop over lanes. Mark `run`, and all that it calls with `L`, `#[inline(always)]`, and keep `L` out of closures:
/// only code that is inlined into a back end's entry point is compiled with its instructions.
pub(crate) trait Task<R> {
    type Output;

    fn run<L: Lanes<R>>(self) -> Self::Output;
}
