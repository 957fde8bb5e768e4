//! The AVX2 back end. It cannot come from `wide`, which picks its instructions at compile time.
//!
//! Invariant: the vector types are private, and only [`Avx2`]'s methods name them, so their code runs only where
//! [`Avx2::detect`] found the instructions.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::ops::{Add, Mul, Sub};

use super::vector::{Lanes, Task, mark};

/// Proof that this processor has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let bits = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") && bits).then_some(Self(()))
    }

    pub fn run_f32<T: Task<f32>>(self, task: T) -> T::Output {
        // SAFETY: `self` is the proof.
        unsafe { enter::<f32, F32x8, T>(task) }
    }

    pub fn run_f64<T: Task<f64>>(self, task: T) -> T::Output {
        // SAFETY: `self` is the proof.
        unsafe { enter::<f64, F64x4, T>(task) }
    }
}

#[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
fn enter<R, L: Lanes<R>, T: Task<R>>(task: T) -> T::Output {
    task.run::<L>()
}

/// Hides where a mask came from. Otherwise the compiler joins two by shuffles, which is far slower than a shift.
#[inline(always)]
fn opaque(mut mask: u32) -> u32 {
    // SAFETY: there is no instruction.
    unsafe { std::arch::asm!("/* {:e} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags)) };
    mask
}

macro_rules! vector {
    (
        $name:ident($register:ty) = [$real:ty; $width:literal],
        $splat:ident, $load:ident, $store:ident, $max:ident, $min:ident, $compare:ident, $and:ident, $mask:ident,
        $cast:ident, $add_masks:ident, $subtract_masks:ident, $and_not:ident, $sqrt:ident, $blend:ident,
        $($trait:ident $method:ident $operation:ident),*
    ) => {
        #[derive(Clone, Copy)]
        struct $name($register);

        $(impl $trait for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the module's invariant.
                Self(unsafe { $operation(self.0, other.0) })
            }
        })*

        impl Lanes<$real> for $name {
            const WIDTH: usize = $width;

            type Masks = __m256i;

            #[inline(always)]
            fn splat(value: $real) -> Self {
                // SAFETY: the module's invariant.
                Self(unsafe { $splat(value) })
            }
            #[inline(always)]
            fn load(values: &[$real]) -> Self {
                // SAFETY: the module's invariant, and the slice is as long as the vector.
                Self(unsafe { $load(values[..$width].as_ptr()) })
            }
            #[inline(always)]
            fn gather<'a>(point: impl Fn(usize) -> &'a [$real; 4]) -> [Self; 3] {
                Self::transpose(point)
            }
            #[inline(always)]
            fn store(self, values: &mut [$real]) {
                // SAFETY: the module's invariant, and the slice is as long as the vector.
                unsafe { $store(values[..$width].as_mut_ptr(), self.0) }
            }
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                // SAFETY: the module's invariant.
                Self(unsafe { $max(self.0, other.0) })
            }
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                // SAFETY: the module's invariant.
                Self(unsafe { $min(self.0, other.0) })
            }
            #[inline(always)]
            fn abs(self) -> Self {
                // SAFETY: the module's invariant.
                Self(unsafe { $and_not($splat(-0.0), self.0) })
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                // SAFETY: the module's invariant.
                Self(unsafe { $sqrt(self.0) })
            }
            #[inline(always)]
            fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self {
                // SAFETY: the module's invariant.
                Self(unsafe { $blend(otherwise.0, then.0, $compare::<_CMP_LT_OQ>(self.0, other.0)) })
            }
            #[inline(always)]
            fn mark_below(self, other: Self, bit: u32, masks: &mut [u32]) {
                // SAFETY: the module's invariant.
                let words: [u32; 8] = bytemuck::cast(unsafe { $compare::<_CMP_LT_OQ>(self.0, other.0) });
                mark::<$width>(&words, bit, masks);
            }
            #[inline(always)]
            fn below(self, other: Self) -> u32 {
                // SAFETY: the module's invariant.
                opaque(unsafe { $mask($compare::<_CMP_LT_OQ>(self.0, other.0)) } as u32)
            }
            #[inline(always)]
            fn between(self, low: Self, high: Self) -> u32 {
                // SAFETY: the module's invariant.
                unsafe {
                    $mask($and($compare::<_CMP_LE_OQ>(low.0, self.0), $compare::<_CMP_LE_OQ>(self.0, high.0))) as u32
                }
            }
            #[inline(always)]
            fn lanes_below(self, other: Self) -> __m256i {
                // SAFETY: the module's invariant.
                unsafe { $cast($compare::<_CMP_LT_OQ>(self.0, other.0)) }
            }
            #[inline(always)]
            fn both(a: __m256i, b: __m256i) -> __m256i {
                // SAFETY: the module's invariant.
                unsafe { _mm256_and_si256(a, b) }
            }
            #[inline(always)]
            fn push(lanes: __m256i, masks: __m256i) -> __m256i {
                // SAFETY: the module's invariant.
                unsafe { $subtract_masks($add_masks(masks, masks), lanes) }
            }
            #[inline(always)]
            fn store_masks(masks: __m256i, out: &mut [u32]) {
                let words: [u32; 8] = bytemuck::cast(masks);
                (0..$width).for_each(|lane| out[..$width][lane] = words[lane * 8 / $width]);
            }
            #[inline(always)]
            fn differences(a: &[u32; 8], b: &[u32; 8]) -> u32 {
                let (a, b) = (bytemuck::cast(*a), bytemuck::cast(*b));
                // SAFETY: the module's invariant.
                unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b))) as u32 ^ 0xFF }
            }
        }
    };
}

vector! {
    F32x8(__m256) = [f32; 8],
    _mm256_set1_ps, _mm256_loadu_ps, _mm256_storeu_ps, _mm256_max_ps, _mm256_min_ps, _mm256_cmp_ps, _mm256_and_ps,
    _mm256_movemask_ps, _mm256_castps_si256, _mm256_add_epi32, _mm256_sub_epi32,
    _mm256_andnot_ps, _mm256_sqrt_ps, _mm256_blendv_ps,
    Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps
}

vector! {
    F64x4(__m256d) = [f64; 4],
    _mm256_set1_pd, _mm256_loadu_pd, _mm256_storeu_pd, _mm256_max_pd, _mm256_min_pd, _mm256_cmp_pd, _mm256_and_pd,
    _mm256_movemask_pd, _mm256_castpd_si256, _mm256_add_epi64, _mm256_sub_epi64,
    _mm256_andnot_pd, _mm256_sqrt_pd, _mm256_blendv_pd,
    Add add _mm256_add_pd, Sub sub _mm256_sub_pd, Mul mul _mm256_mul_pd
}

// Plain loads and shuffles, which are several times as fast as the gather instructions.
impl F32x8 {
    #[inline(always)]
    fn transpose<'a>(point: impl Fn(usize) -> &'a [f32; 4]) -> [Self; 3] {
        // SAFETY: the module's invariant, and each load is of one point's four numbers.
        unsafe {
            let a = _mm256_loadu2_m128(point(4).as_ptr(), point(0).as_ptr());
            let b = _mm256_loadu2_m128(point(5).as_ptr(), point(1).as_ptr());
            let c = _mm256_loadu2_m128(point(6).as_ptr(), point(2).as_ptr());
            let d = _mm256_loadu2_m128(point(7).as_ptr(), point(3).as_ptr());
            let (xy, more_xy) = (_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
            let z = _mm256_shuffle_ps::<0x44>(_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
            [Self(_mm256_shuffle_ps::<0x44>(xy, more_xy)), Self(_mm256_shuffle_ps::<0xEE>(xy, more_xy)), Self(z)]
        }
    }
}

impl F64x4 {
    #[inline(always)]
    fn transpose<'a>(point: impl Fn(usize) -> &'a [f64; 4]) -> [Self; 3] {
        let [a, b, c, d] = [point(0), point(1), point(2), point(3)];
        // SAFETY: the module's invariant, and each load is of two of a point's four numbers.
        unsafe {
            let (xy, more_xy) =
                (_mm256_loadu2_m128d(c.as_ptr(), a.as_ptr()), _mm256_loadu2_m128d(d.as_ptr(), b.as_ptr()));
            let z = _mm256_loadu2_m128d(c[2..].as_ptr(), a[2..].as_ptr());
            let more_z = _mm256_loadu2_m128d(d[2..].as_ptr(), b[2..].as_ptr());
            [
                Self(_mm256_unpacklo_pd(xy, more_xy)),
                Self(_mm256_unpackhi_pd(xy, more_xy)),
                Self(_mm256_unpacklo_pd(z, more_z)),
            ]
        }
    }
}
