//! What a tick cost, and what a world holds.

use std::time::Duration;

use crate::lanes::Simd;

/// Figures for a profiler or an overlay. Unlike results, they vary between machines, runs and versions.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Stats {
    /// The back end in use.
    pub simd: Simd,
    /// The most threads that a call may use.
    pub threads: usize,
    /// The threads that the world has started to help the caller's: 0 until it was large enough to gain from them.
    pub threads_started: usize,
    /// The humans that exist now.
    pub humans: usize,
    /// The sensors that exist now, in all layers.
    pub sensors: usize,
    /// The members of all sensors at the last tick, which `max_pairs` limits.
    pub members: u64,
    /// The distances that the last tick computed.
    pub pairs_tested: u64,
    /// Bytes that the world's buffers hold now, spare capacity included.
    pub memory_bytes: usize,
    /// The last tick's time for bringing the spatial order up to date.
    pub order_time: Duration,
    /// The last tick's time for testing distances.
    pub scan_time: Duration,
    /// The last tick's time for ordering the events and writing the results.
    pub event_time: Duration,
    /// How much of the last tick, and of the set calls before it, was spent in steps that threads shared.
    pub parallel_time: Duration,
}

/// What a successful tick cost.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub pairs_tested: u64,
    /// All of its time that is neither of the next two.
    pub order: Duration,
    pub scan: Duration,
    pub events: Duration,
    pub parallel: Duration,
}
