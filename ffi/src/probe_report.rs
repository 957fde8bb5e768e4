//! What a probe found.

use std::ffi::c_char;

use crate::handle;
use crate::pointers::{Growing, StructOut};
use crate::probe::PresenceProbe;
use crate::status::PresenceStatus;

/// A probe's last line, and its figures before they were rounded. Each names its key. The faults are stuck, dup and
/// carrierless: beyond and orphans may flicker.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceProbeReport {
    /// sizeof(PresenceProbeReport), set by the caller.
    pub struct_size: u32,
    /// replicas: entities held besides the pawn.
    pub replica_count: u32,
    /// near: those within near_radius of the pawn.
    pub near_count: u32,
    /// beyond: those that are further from every focus than the exit radius and the slack, and are not exempt.
    pub beyond_count: u32,
    /// chunks: chunks that are loaded.
    pub chunk_count: u32,
    /// orphans: replicas that stand in one that is not, and are not exempt.
    pub orphan_count: u32,
    /// carrierless: passengers whose carrier is not held, and cycles of carriers.
    pub carrierless_count: u32,
    /// stuck: replicas that were beyond or orphans in this line and the two before, and never back in between.
    pub stuck_count: u32,
    /// dup: spawns of an id that was already held, in all.
    pub dup_count: u64,
    /// spawns: in all.
    pub spawn_count: u64,
    /// despawns: in all.
    pub despawn_count: u64,
    /// How many lines have been made, this one included.
    pub line_count: u64,
    /// t: the seconds of all ticks.
    pub time: f64,
    /// pos: where the pawn stands. If there is none or it is nowhere, all three are NaN and the line says none.
    pub position: [f64; 3],
    /// cell: the cell of that place, or zeros.
    pub cell: [i64; 3],
    /// dmin: the least distance of a replica from the pawn, or 0 if none can be measured.
    pub least_distance: f64,
    /// dmax: likewise the greatest.
    pub greatest_distance: f64,
    /// UTF-8 without a line break, ended by a NUL. It is valid until the probe's next tick, or until it is destroyed.
    pub line: *const c_char,
    /// Its bytes before the NUL.
    pub line_size: usize,
}

// SAFETY: numbers and raw pointers only, without padding.
unsafe impl Growing for PresenceProbeReport {
    const FIRST_SIZE: usize = 136 + 2 * size_of::<usize>();
}

/// Gives the last line and its figures. Before the first, the line is "" and line_count is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_probe_get_report(
    probe: *const PresenceProbe,
    out: *mut PresenceProbeReport,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        handle::reading("probe", probe, |contents| {
            let (report, line) = (contents.probe.report(), contents.probe.c_line());
            StructOut::new("out", out)?.write(PresenceProbeReport {
                struct_size: 0,
                replica_count: report.replica_count,
                near_count: report.near_count,
                beyond_count: report.beyond_count,
                chunk_count: report.chunk_count,
                orphan_count: report.orphan_count,
                carrierless_count: report.carrierless_count,
                stuck_count: report.stuck_count,
                dup_count: report.dup_count,
                spawn_count: report.spawn_count,
                despawn_count: report.despawn_count,
                line_count: report.line_count,
                time: report.time,
                position: report.position.unwrap_or([f64::NAN; 3]),
                cell: report.cell,
                least_distance: report.least_distance,
                greatest_distance: report.greatest_distance,
                line: line.as_ptr(),
                line_size: line.count_bytes(),
            });
            Ok(())
        })
    }
}
