//! The ways to make a world: back end, precision, threads and flags.

use presence::{
    PRESENCE_F32, PRESENCE_F64, PRESENCE_SIMD_128, PRESENCE_SIMD_AVX2, PRESENCE_SIMD_SCALAR,
    PRESENCE_WORLD_KEEP_LAST_TICK, PresenceParallelFor, PresenceWorldDef,
};

/// Only the caller's, the fewest that share work, and an odd number.
const THREADS: [u32; 3] = [1, 2, 5];

/// How a world stores lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// `float`.
    F32,
    /// `double`.
    F64,
}

impl Precision {
    /// Both of them.
    pub const BOTH: [Self; 2] = [Self::F32, Self::F64];

    /// The nearest value that a world can store.
    pub fn round(self, value: f64) -> f64 {
        match self {
            Self::F32 => f64::from(value as f32),
            Self::F64 => value,
        }
    }

    /// The gap between 1 and the next value.
    pub fn epsilon(self) -> f64 {
        match self {
            Self::F32 => f32::EPSILON.into(),
            Self::F64 => f64::EPSILON,
        }
    }
}

/// The back ends that this processor has, worst first. It does not ask the library, which could hide one.
pub fn back_ends() -> Vec<u32> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let avx2 = is_x86_feature_detected!("avx2");
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let avx2 = false;
    [PRESENCE_SIMD_SCALAR, PRESENCE_SIMD_128].into_iter().chain(avx2.then_some(PRESENCE_SIMD_AVX2)).collect()
}

/// One way to make a world.
#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// Of lengths.
    pub precision: Precision,
    /// One of `PRESENCE_SIMD_*`.
    pub simd: u32,
    /// The most threads.
    pub threads: u32,
    /// Whether it answers queries after a set call.
    pub keeps_last_tick: bool,
    /// A job system that needs no context.
    pub parallel_for: PresenceParallelFor,
}

impl Config {
    /// Single precision on the best back end.
    pub fn with_threads(threads: u32) -> Self {
        Self { precision: Precision::F32, simd: 0, threads, keeps_last_tick: false, parallel_for: None }
    }

    /// Every back end with 1, 2 and 5 threads. All of them must give the same results.
    pub fn all(precision: Precision) -> Vec<Self> {
        back_ends()
            .into_iter()
            .flat_map(|simd| THREADS.map(|threads| Self { precision, simd, ..Self::with_threads(threads) }))
            .collect()
    }

    /// Three of [`all`](Self::all), for worlds that are too slow for nine. Each back end and each thread count is
    /// among them, and `seed` chooses how they are paired.
    pub fn spread(precision: Precision, seed: u64) -> Vec<Self> {
        let (back_ends, turn) = (back_ends(), (seed % 3) as usize + precision as usize);
        let config = |index: usize| Self {
            precision,
            simd: back_ends[(index + turn) % back_ends.len()],
            ..Self::with_threads(THREADS[index])
        };
        (0..THREADS.len()).map(config).collect()
    }

    /// Makes every other one of `configs` keep its last tick. `seed` chooses which.
    pub fn half_keeping(configs: Vec<Self>, seed: u64) -> Vec<Self> {
        configs
            .into_iter()
            .zip(seed..)
            .map(|(config, turn)| Self { keeps_last_tick: turn % 2 == 0, ..config })
            .collect()
    }

    /// The argument of `presence_world_create`.
    pub fn def(self) -> PresenceWorldDef {
        PresenceWorldDef {
            struct_size: size_of::<PresenceWorldDef>() as u32,
            threads: self.threads,
            precision: if self.precision == Precision::F32 { PRESENCE_F32 } else { PRESENCE_F64 },
            simd: self.simd,
            flags: if self.keeps_last_tick { PRESENCE_WORLD_KEEP_LAST_TICK.into() } else { 0 },
            parallel_for: self.parallel_for,
            ..PresenceWorldDef::default()
        }
    }
}
