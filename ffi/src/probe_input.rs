//! What a probe is told.

use presence_systems::probe::{Foci, Replicas};

use crate::columns::{PresenceColumn, with_columns};
use crate::pointers::{Growing, id_list, items, read_struct, row_count};
use crate::probe::{PresenceProbe, telling};
use crate::status::{Outcome, PresenceStatus};

/// A replica's flag: it is rightly held from afar, as what is always relevant, owned or asked for by id is. So it is
/// never beyond and never an orphan, and nor is anything that travels with it.
pub const PRESENCE_PROBE_EXEMPT: u32 = 1;
/// A replica's flag: it is in the far tier. That exempts it too, and a spawn without this flag moves it up.
pub const PRESENCE_PROBE_FAR_TIER: u32 = 2;
const _: () = assert!(PRESENCE_PROBE_EXEMPT == Replicas::EXEMPT && PRESENCE_PROBE_FAR_TIER == Replicas::FAR_TIER);

/// Rows for presence_probe_spawn and presence_probe_update.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceProbeReplicas {
    /// sizeof(PresenceProbeReplicas).
    pub struct_size: u32,
    /// The number of rows.
    pub count: u32,
    /// Without an ids column, row i is first_id + i, which must not wrap.
    pub first_id: u64,
    /// The entities' ids.
    pub ids: PresenceColumn,
    /// The default is NaN, so a replica that was never placed is nowhere.
    pub x: PresenceColumn,
    /// The second coordinate.
    pub y: PresenceColumn,
    /// The third coordinate.
    pub z: PresenceColumn,
    /// The id of what it rides in. The default is PRESENCE_NO_ID. A passenger stands where its outermost held carrier
    /// does, and has that one's exit radius.
    pub carrier: PresenceColumn,
    /// Its own radius plus the server's exit margin, 0 or more. It counts where it is larger than the probe's.
    pub exit_radius: PresenceColumn,
    /// Any of PRESENCE_PROBE_EXEMPT and PRESENCE_PROBE_FAR_TIER.
    pub flags: PresenceColumn,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceProbeReplicas {
    const FIRST_SIZE: usize = 128;
}

/// Rows for presence_probe_set_foci: points or boxes around which the server also holds entities.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceProbeFoci {
    /// sizeof(PresenceProbeFoci).
    pub struct_size: u32,
    /// The number of rows.
    pub count: u32,
    /// Without an ids column, row i is first_id + i, which must not wrap.
    pub first_id: u64,
    /// Any 64-bit values. They have nothing to do with the entities' ids.
    pub ids: PresenceColumn,
    /// Of its centre. The default is NaN, so a focus that was never placed is nowhere.
    pub x: PresenceColumn,
    /// The second coordinate.
    pub y: PresenceColumn,
    /// The third coordinate.
    pub z: PresenceColumn,
    /// Its whole length along x, 0 or more. The default is 0.
    pub size_x: PresenceColumn,
    /// Likewise along y.
    pub size_y: PresenceColumn,
    /// Likewise along z.
    pub size_z: PresenceColumn,
    /// What it multiplies exit radii by, finite and above 0. The default is 1.
    pub scale: PresenceColumn,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceProbeFoci {
    const FIRST_SIZE: usize = 144;
}

/// # Safety
/// `rows` must be NULL, or valid with its columns during `'a`.
unsafe fn read_replicas<'a>(rows: *const PresenceProbeReplicas) -> Outcome<Replicas<'a>> {
    // SAFETY: the caller's promise.
    unsafe {
        let rows = read_struct("rows", rows)?;
        let count = row_count("rows.count", rows.count)?;
        Ok(with_columns!(
            Replicas::new(count).first_id(rows.first_id), rows, count;
            ids, x, y, z, carrier, exit_radius, flags
        ))
    }
}

/// # Safety
/// `cells` must be NULL, or readable for three times `count` numbers during `'a`.
unsafe fn read_cells<'a>(cells: *const i32, count: u32) -> Outcome<&'a [[i32; 3]]> {
    // SAFETY: the caller's promise.
    unsafe { items("cells", cells.cast(), row_count("count", count)?) }
}

/// Tells of spawns, and of far enters with PRESENCE_PROBE_FAR_TIER. An id that is already held counts as a dup, unless
/// it moves up from the far tier. Either way, the columns that are absent get their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_probe_spawn(
    probe: *mut PresenceProbe,
    rows: *const PresenceProbeReplicas,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { telling(probe, |probe| Ok(probe.spawn(&read_replicas(rows)?)?)) }
}

/// Tells of poses, carriers, radii or flags. Absent columns keep their values, and ids that are not held are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_probe_update(
    probe: *mut PresenceProbe,
    rows: *const PresenceProbeReplicas,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { telling(probe, |probe| Ok(probe.update(&read_replicas(rows)?)?)) }
}

/// Tells of despawns and far leaves. Ids that are not held only add to the count of despawns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_probe_despawn(
    probe: *mut PresenceProbe,
    ids: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { telling(probe, |probe| id_list("ids", ids, count).map(|ids| probe.despawn(ids))) }
}

/// Names the client's own entity, before or after it is spawned. PRESENCE_NO_ID is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_probe_set_pawn(probe: *mut PresenceProbe, id: u64) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        telling(probe, |probe| {
            probe.set_pawn(id);
            Ok(())
        })
    }
}

/// Adds the foci that are new and updates the others, by the rules of presence_set_humans. The pawn needs none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_probe_set_foci(
    probe: *mut PresenceProbe,
    rows: *const PresenceProbeFoci,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        telling(probe, |probe| {
            let rows = read_struct("rows", rows)?;
            let count = row_count("rows.count", rows.count)?;
            let given = with_columns!(
                Foci::new(count).first_id(rows.first_id), rows, count;
                ids, x, y, z, size_x, size_y, size_z, scale
            );
            Ok(probe.set_foci(&given)?)
        })
    }
}

/// Removes foci. Unknown ids are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_probe_remove_foci(
    probe: *mut PresenceProbe,
    ids: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { telling(probe, |probe| id_list("ids", ids, count).map(|ids| probe.remove_foci(ids))) }
}

/// Tells of count chunks that are now loaded. cells has the x, y and z of each, of which a planar probe ignores the one
/// that is up. A place is in the cell floor(place / cell_size). Until one is loaded, no replica is an orphan.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_probe_load_chunks(
    probe: *mut PresenceProbe,
    cells: *const i32,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { telling(probe, |probe| Ok(probe.load_chunks(read_cells(cells, count)?)?)) }
}

/// Likewise of chunks that are no longer loaded, however often they were. Unknown ones are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_probe_unload_chunks(
    probe: *mut PresenceProbe,
    cells: *const i32,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { telling(probe, |probe| read_cells(cells, count).map(|cells| probe.unload_chunks(cells))) }
}
