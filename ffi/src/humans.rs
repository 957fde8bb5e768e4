//! Setting, removing and reading back humans.

use presence_kernel::{Human, Humans};

use crate::columns::{PresenceColumn, with_columns};
use crate::pointers::{Growing, Out, StructOut, id_list, read_struct, row_count, write_list};
use crate::status::PresenceStatus;
use crate::world::{PresenceWorld, reading, writing};

/// A human's flag: no sensor sees it.
pub const PRESENCE_HUMAN_DISABLED: u32 = 1;
/// A human's flag: it jumped to where it is, so it sweeps nothing and does not linger. The tick clears it.
pub const PRESENCE_HUMAN_TELEPORTED: u32 = 2;
const _: () = assert!(PRESENCE_HUMAN_DISABLED == Humans::DISABLED && PRESENCE_HUMAN_TELEPORTED == Humans::TELEPORTED);

/// Rows for presence_set_humans. Every default is zero, except that of x.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceHumans {
    /// sizeof(PresenceHumans).
    pub struct_size: u32,
    /// The number of rows.
    pub count: u32,
    /// Without an ids column, row i is first_id + i, which must not wrap.
    pub first_id: u64,
    /// Any 64-bit values. It is fastest when they come in much the same order every tick.
    pub ids: PresenceColumn,
    /// The default is NaN, so a human that was never placed is nowhere.
    pub x: PresenceColumn,
    /// No axis is special.
    pub y: PresenceColumn,
    /// No axis is special.
    pub z: PresenceColumn,
    /// 64 bits that the sensors' masks test.
    pub access: PresenceColumn,
    /// Any of PRESENCE_HUMAN_*.
    pub flags: PresenceColumn,
    /// The human is a ball of this radius, and is within a sensor that it touches. It is >= 0, and may be infinite.
    pub body_radius: PresenceColumn,
    /// Any 64-bit value. Only sensors of the same realm see the human.
    pub realm: PresenceColumn,
    /// From 0 to 63, with meanings of your own: player, NPC, vehicle.
    pub kind: PresenceColumn,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceHumans {
    const FIRST_SIZE: usize = 112;
}

/// One human's values as they are stored, from presence_get_human.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the fields are those of PresenceHumans")]
pub struct PresenceHumanRow {
    /// sizeof(PresenceHumanRow), set by the caller.
    pub struct_size: u32,
    /// 1, or 0 for an unknown id, whose other fields are then 0 too.
    pub exists: u32,
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub access: u64,
    pub flags: u64,
    pub body_radius: f64,
    pub realm: u64,
    pub kind: u64,
}

// SAFETY: numbers only, without padding.
unsafe impl Growing for PresenceHumanRow {
    const FIRST_SIZE: usize = 48;
}

fn convert(human: Human) -> PresenceHumanRow {
    let Human { position: [x, y, z], access, body_radius, realm, .. } = human;
    let (flags, kind) = (human.flags.into(), human.kind.into());
    PresenceHumanRow { struct_size: 0, exists: 1, x, y, z, access, flags, body_radius, realm, kind }
}

/// Adds the ids that are new and updates the others. Humans and sensors have separate id spaces. Rows may come in
/// any order and any number of calls, and the last write to an id wins. Removal aside, only the state at the next
/// tick matters.
///
/// A position with a coordinate that is NaN, or beyond +-1e18 once stored, is no error. That human is nowhere until
/// it gets a good one, and nobody else is affected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_set_humans(world: *mut PresenceWorld, rows: *const PresenceHumans) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            let rows = read_struct("rows", rows)?;
            let count = row_count("rows.count", rows.count)?;
            let humans = Humans::new(count).first_id(rows.first_id);
            let humans = with_columns!(humans, rows, count; ids, x, y, z, access, flags, body_radius, realm, kind);
            Ok(presence.world_mut().set_humans(&humans)?)
        })
    }
}

/// Removes humans. Unknown ids are ignored. An id that is removed and set again is a new human, with the defaults:
/// the old one's pairs leave and the new one's enter, in the same tick if need be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_remove_humans(
    world: *mut PresenceWorld,
    ids: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            presence.world_mut().remove_humans(id_list("ids", ids, count)?);
            Ok(())
        })
    }
}

/// Removes every human that no set call has named since the last successful tick. With it a host can send all that
/// exists each frame, call this, and tick. removed gets how many those were, and may be NULL. A refused tick does not
/// count, so to shed the humans that were sent for it, remove them by id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_remove_unset_humans(world: *mut PresenceWorld, removed: *mut u32) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            let count = presence.world_mut().remove_unset_humans();
            if !removed.is_null() {
                Out::new("removed", removed)?.write(count as u32);
            }
            Ok(())
        })
    }
}

/// Reads back a human as it was last set, which is what the next tick will see.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_get_human(
    world: *const PresenceWorld,
    id: u64,
    out: *mut PresenceHumanRow,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading(world, |world| {
            StructOut::new("out", out)?.write(world.human(id).map(convert).unwrap_or_default());
            Ok(())
        })
    }
}

/// Lists the ids of the humans that exist now, in the manner of presence_copy_members.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_copy_human_ids(
    world: *const PresenceWorld,
    out: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { reading(world, |world| write_list(out, capacity, count, |out| world.human_ids(out))) }
}
