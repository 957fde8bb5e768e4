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

use super::vector::{Lanes, Task};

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

macro_rules! vector {
    (
        $name:ident($register:ty) = [$real:ty; $width:literal],
        $splat:ident, $load:ident, $compare:ident, $mask:ident, $max:ident, $min:ident, $($trait:ident $method:ident $operation:ident),*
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
            fn below(self, other: Self) -> u32 {
                // SAFETY: the module's invariant.
                (unsafe { $mask($compare::<_CMP_LT_OQ>(self.0, other.0)) }) as u32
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
        }
    };
}

vector! {
    F32x8(__m256) = [f32; 8],
    _mm256_set1_ps, _mm256_loadu_ps, _mm256_cmp_ps, _mm256_movemask_ps, _mm256_max_ps, _mm256_min_ps,
    Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps
}

vector! {
    F64x4(__m256d) = [f64; 4],
    _mm256_set1_pd, _mm256_loadu_pd, _mm256_cmp_pd, _mm256_movemask_pd, _mm256_max_pd, _mm256_min_pd,
    Add add _mm256_add_pd, Sub sub _mm256_sub_pd, Mul mul _mm256_mul_pd
}
