//! The ways to make a world, and what the command line and the reports call them.

use presence::*;
use serde::Serialize;

/// The instruction set of the scan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[repr(u32)]
pub enum Simd {
    /// The best that the processor has.
    #[default]
    Best = PRESENCE_SIMD_BEST,
    /// One pair at a time.
    Scalar = PRESENCE_SIMD_SCALAR,
    /// 128 bits: SSE2, NEON or wasm simd128.
    Bits128 = PRESENCE_SIMD_128,
    /// AVX2.
    Avx2 = PRESENCE_SIMD_AVX2,
    /// AVX-512.
    Avx512 = PRESENCE_SIMD_AVX512,
}

impl Simd {
    /// Every back end that the ABI has a number for, whether or not it can run here.
    pub const ALL: [Self; 4] = [Self::Scalar, Self::Bits128, Self::Avx2, Self::Avx512];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Scalar => "scalar",
            Self::Bits128 => "128",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// The back end that a world says it uses.
    pub fn in_use(stats: &PresenceStats) -> Self {
        Self::ALL.into_iter().find(|&simd| simd as u32 == stats.simd).unwrap_or_default()
    }
}

/// How a world stores lengths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[repr(u32)]
pub enum Precision {
    /// Single precision.
    #[default]
    F32 = PRESENCE_F32,
    /// Double precision.
    F64 = PRESENCE_F64,
}

impl Precision {
    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::F32 => "f32",
            Self::F64 => "f64",
        }
    }
}

/// The fields of [`PresenceWorldDef`], with its defaults.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub threads: u32,
    pub simd: Simd,
    pub precision: Precision,
    pub max_pairs: u64,
    pub flags: u64,
}
