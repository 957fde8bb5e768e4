//! The back ends that need no check at run time: plain numbers, and the 128-bit vectors of `wide`.

use wide::{f32x4, f64x2, u32x4, u64x2};

use super::vector::{Lanes, mark};
use crate::real::Real;

macro_rules! portable {
    ($real:ty, $vector:ty, $masks:ty, $width:literal) => {
        impl Lanes<$real> for $real {
            const WIDTH: usize = 1;

            type Masks = u32;

            #[inline(always)]
            fn splat(value: $real) -> Self {
                value
            }
            #[inline(always)]
            fn load(values: &[$real]) -> Self {
                values[0]
            }
            #[inline(always)]
            fn gather<'a>(point: impl Fn(usize) -> &'a [$real; 4]) -> [Self; 3] {
                let &[x, y, z, _] = point(0);
                [x, y, z]
            }
            #[inline(always)]
            fn store(self, values: &mut [$real]) {
                values[0] = self;
            }
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                Real::max(self, other)
            }
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                Real::min(self, other)
            }
            #[inline(always)]
            fn abs(self) -> Self {
                <$real>::abs(self)
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                <$real>::sqrt(self)
            }
            #[inline(always)]
            fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self {
                if self < other { then } else { otherwise }
            }
            #[inline(always)]
            fn below(self, other: Self) -> u32 {
                (self < other).into()
            }
            #[inline(always)]
            fn mark_below(self, other: Self, bit: u32, masks: &mut [u32]) {
                masks[0] |= bit * self.below(other);
            }
            #[inline(always)]
            fn between(self, low: Self, high: Self) -> u32 {
                ((low <= self) & (self <= high)).into()
            }
            #[inline(always)]
            fn lanes_below(self, other: Self) -> u32 {
                self.below(other).wrapping_neg()
            }
            #[inline(always)]
            fn both(a: u32, b: u32) -> u32 {
                a & b
            }
            #[inline(always)]
            fn push(lanes: u32, masks: u32) -> u32 {
                masks << 1 | lanes & 1
            }
            #[inline(always)]
            fn store_masks(masks: u32, out: &mut [u32]) {
                out[0] = masks;
            }
        }

        impl Lanes<$real> for $vector {
            const WIDTH: usize = $width;

            type Masks = $masks;

            #[inline(always)]
            fn splat(value: $real) -> Self {
                Self::splat(value)
            }
            #[inline(always)]
            fn load(values: &[$real]) -> Self {
                Self::from_array(*values.first_chunk().expect("a whole vector"))
            }
            #[inline(always)]
            fn gather<'a>(point: impl Fn(usize) -> &'a [$real; 4]) -> [Self; 3] {
                let points: [_; $width] = std::array::from_fn(point);
                [0, 1, 2].map(|axis| Self::from_array(points.map(|point| point[axis])))
            }
            #[inline(always)]
            fn store(self, values: &mut [$real]) {
                values[..$width].copy_from_slice(&self.to_array());
            }
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                self.fast_max(other)
            }
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                self.fast_min(other)
            }
            #[inline(always)]
            fn abs(self) -> Self {
                <$vector>::abs(self)
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                <$vector>::sqrt(self)
            }
            #[inline(always)]
            fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self {
                self.simd_lt(other).select(then, otherwise)
            }
            #[inline(always)]
            fn below(self, other: Self) -> u32 {
                self.simd_lt(other).to_bitmask()
            }
            #[inline(always)]
            fn mark_below(self, other: Self, bit: u32, masks: &mut [u32]) {
                mark::<$width>(&bytemuck::cast::<_, [u32; 4]>(self.simd_lt(other)), bit, masks);
            }
            #[inline(always)]
            fn between(self, low: Self, high: Self) -> u32 {
                (low.simd_le(self) & self.simd_le(high)).to_bitmask()
            }
            #[inline(always)]
            fn lanes_below(self, other: Self) -> $masks {
                bytemuck::cast(self.simd_lt(other))
            }
            #[inline(always)]
            fn both(a: $masks, b: $masks) -> $masks {
                a & b
            }
            #[inline(always)]
            fn push(lanes: $masks, masks: $masks) -> $masks {
                // All ones is -1.
                masks + masks - lanes
            }
            #[inline(always)]
            fn store_masks(masks: $masks, out: &mut [u32]) {
                out[..$width].copy_from_slice(&masks.to_array().map(|mask| mask as u32));
            }
        }
    };
}

portable!(f32, f32x4, u32x4, 4);
portable!(f64, f64x2, u64x2, 2);
