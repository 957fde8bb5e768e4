//! How to make a world.

use crate::lanes::Simd;

/// The most threads that a world uses.
pub const MAX_THREADS: usize = 256;

/// How lengths are stored and computed. Times are always `f64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Precision {
    /// Single precision, which is the faster.
    #[default]
    F32,
    /// Double precision, for large worlds.
    F64,
}

/// How to make a [`World`](crate::World). Neither the threads nor the back end affects results.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct WorldDef {
    pub(super) threads: usize,
    pub(super) precision: Precision,
    pub(super) simd: Option<Simd>,
    pub(super) max_pairs: u64,
    pub(super) keep_last_tick: bool,
}

impl WorldDef {
    /// Uses at most this many threads, up to [`MAX_THREADS`]. The default of 0 is one for each core, and 1 is only
    /// the caller's. None is started until the world is large enough to gain from it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The precision of lengths.
    pub fn precision(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    /// Uses this back end instead of the best that the processor has.
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd: Some(simd), ..self }
    }

    /// The most members that all sensors may have together. 0 is [`DEFAULT_MAX_PAIRS`](crate::DEFAULT_MAX_PAIRS).
    pub fn max_pairs(self, max_pairs: u64) -> Self {
        Self { max_pairs, ..self }
    }

    /// Keeps a copy of what the last tick saw, so that [queries](crate::World::find_humans) also work after set calls.
    pub fn keep_last_tick(self, keep_last_tick: bool) -> Self {
        Self { keep_last_tick, ..self }
    }
}
