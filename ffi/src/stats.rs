//! What the last tick cost.

use presence_kernel::toolkit::in_default_float_mode;
use presence_kernel::{Simd, Stats};

use crate::pointers::{Growing, StructOut};
use crate::status::PresenceStatus;
use crate::world::{PRESENCE_SIMD_128, PRESENCE_SIMD_AVX2, PRESENCE_SIMD_SCALAR, PresenceWorld, reading_whole};

/// Figures for a profiler or an overlay. Unlike results, they vary between machines, runs and versions.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceStats {
    /// sizeof(PresenceStats), set by the caller.
    pub struct_size: u32,
    /// The back end in use: one of PRESENCE_SIMD_*, and never BEST.
    pub simd: u32,
    /// The most threads that a call may use.
    pub threads: u32,
    /// The threads that the world has started to help the caller's: 0 until it was large enough to gain from them.
    pub threads_started: u32,
    /// The humans that exist now.
    pub humans: u32,
    /// The sensors that exist now, with any that the library keeps for its own use.
    pub sensors: u32,
    /// The members of all sensors at the last tick, which max_pairs limits.
    pub members: u64,
    /// The distances that the last tick computed.
    pub pairs_tested: u64,
    /// Bytes that the world's buffers hold now, spare capacity included.
    pub memory_bytes: u64,
    /// The last successful presence_tick, by the wall clock: the sum of the next three.
    pub tick_seconds: f64,
    /// Bringing the spatial order up to date.
    pub order_seconds: f64,
    /// Testing distances.
    pub scan_seconds: f64,
    /// Ordering the events and writing the results, and the work of the game systems up to any veto.
    pub event_seconds: f64,
    /// How much of that tick, and of the set calls before it, was spent in steps that threads shared.
    pub parallel_seconds: f64,
}

// SAFETY: numbers only, without padding.
unsafe impl Growing for PresenceStats {
    const FIRST_SIZE: usize = 80;
}

fn convert(stats: Stats) -> PresenceStats {
    PresenceStats {
        struct_size: 0,
        simd: match stats.simd {
            Simd::Avx2 => PRESENCE_SIMD_AVX2,
            Simd::Bits128 => PRESENCE_SIMD_128,
            _ => PRESENCE_SIMD_SCALAR,
        },
        threads: stats.threads as u32,
        threads_started: stats.threads_started as u32,
        humans: stats.humans as u32,
        sensors: stats.sensors as u32,
        members: stats.members,
        pairs_tested: stats.pairs_tested,
        memory_bytes: stats.memory_bytes as u64,
        tick_seconds: (stats.order_time + stats.scan_time + stats.event_time).as_secs_f64(),
        order_seconds: stats.order_time.as_secs_f64(),
        scan_seconds: stats.scan_time.as_secs_f64(),
        event_seconds: stats.event_time.as_secs_f64(),
        parallel_seconds: stats.parallel_time.as_secs_f64(),
    }
}

/// Gives the world's statistics.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_get_stats(world: *const PresenceWorld, out: *mut PresenceStats) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            StructOut::new("out", out).map(|out| out.write(in_default_float_mode(|| convert(presence.stats()))))
        })
    }
}
