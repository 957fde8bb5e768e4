//! The back ends that need no check at run time: plain numbers, and the 128-bit vectors of `wide`.

use wide::{f32x4, f64x2};

use super::vector::Lanes;

macro_rules! portable {
    ($real:ty, $vector:ty, $width:literal) => {
        impl Lanes<$real> for $real {
            const WIDTH: usize = 1;

            #[inline(always)]
            fn splat(value: $real) -> Self {
                value
            }
            #[inline(always)]
            fn load(values: &[$real]) -> Self {
                values[0]
            }
            #[inline(always)]
            fn below(self, other: Self) -> u32 {
                (self < other).into()
            }
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                if self > other { self } else { other }
            }
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                if self < other { self } else { other }
            }
        }

        impl Lanes<$real> for $vector {
            const WIDTH: usize = $width;

            #[inline(always)]
            fn splat(value: $real) -> Self {
                Self::splat(value)
            }
            #[inline(always)]
            fn load(values: &[$real]) -> Self {
                Self::from_array(*values.first_chunk().expect("a whole vector"))
            }
            #[inline(always)]
            fn below(self, other: Self) -> u32 {
                self.simd_lt(other).to_bitmask()
            }
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                self.fast_max(other)
            }
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                self.fast_min(other)
            }
        }
    };
}

portable!(f32, f32x4, 4);
portable!(f64, f64x2, 2);
