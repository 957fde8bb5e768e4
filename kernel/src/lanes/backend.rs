//! Chooses a back end when a world is made, and dispatches to it once for each batch of work.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use super::avx2::Avx2;
use super::vector::{Lanes, Task};
use crate::error::{Error, ErrorKind, Result};
use crate::real::Real;

/// An instruction set for the distance tests. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// One pair at a time.
    Scalar,
    /// 128-bit vectors: SSE2, NEON or wasm simd128.
    Bits128,
    /// 256-bit vectors, on x86 processors that have them.
    Avx2,
}

/// A [`Simd`] that this processor can run.
#[derive(Clone, Copy)]
pub(crate) enum Backend {
    Scalar,
    Bits128,
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(Avx2),
}

impl Backend {
    /// The back end that is asked for, or else the best.
    pub fn choose(wanted: Option<Simd>) -> Result<Self> {
        let Some(simd) = wanted else {
            return Ok(Self::detect(Simd::Avx2).or(Self::detect(Simd::Bits128)).unwrap_or(Self::Scalar));
        };
        let lacking =
            || Error::new(ErrorKind::Unsupported, format_args!("simd is {simd:?}, which this processor lacks"));
        Self::detect(simd).ok_or_else(lacking)
    }

    fn detect(simd: Simd) -> Option<Self> {
        match simd {
            Simd::Scalar => Some(Self::Scalar),
            Simd::Bits128
                if cfg!(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128")) =>
            {
                Some(Self::Bits128)
            }
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::Avx2 => Avx2::detect().map(Self::Avx2),
            _ => None,
        }
    }

    pub fn simd(self) -> Simd {
        match self {
            Self::Scalar => Simd::Scalar,
            Self::Bits128 => Simd::Bits128,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2(_) => Simd::Avx2,
        }
    }

    pub fn run<R: Float, T: Task<R>>(self, task: T) -> T::Output {
        R::run(self, task)
    }
}

/// A precision that has lanes on every back end.
pub(crate) trait Float: Real {
    /// Itself as one lane, for testing a single pair.
    type Scalar: Lanes<Self>;

    fn run<T: Task<Self>>(backend: Backend, task: T) -> T::Output;

    /// A bit for each of four numbers that is from `low` to `high`.
    fn each_between(values: &[Self; 4], low: [Self; 4], high: [Self; 4]) -> u32;
}

macro_rules! float {
    ($real:ty, $wide:ty, $four:ty, $avx2:ident) => {
        impl Float for $real {
            type Scalar = Self;

            fn run<T: Task<Self>>(backend: Backend, task: T) -> T::Output {
                match backend {
                    Backend::Scalar => task.run::<$real>(),
                    Backend::Bits128 => task.run::<$wide>(),
                    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
                    Backend::Avx2(avx2) => avx2.$avx2(task),
                }
            }

            #[inline(always)]
            fn each_between(values: &[Self; 4], low: [Self; 4], high: [Self; 4]) -> u32 {
                let [values, low, high] = [*values, low, high].map(<$four>::from_array);
                (low.simd_le(values) & values.simd_le(high)).to_bitmask()
            }
        }
    };
}

float!(f32, wide::f32x4, wide::f32x4, run_f32);
float!(f64, wide::f64x2, wide::f64x4, run_f64);
