//! Safe zones, in which NPCs record nobody.

use presence_systems::senses::{SafeZone, SafeZones};

use crate::columns::{PresenceColumn, with_columns};
use crate::pointers::{Growing, id_list, read_struct, row_count, same_layout, write_list};
use crate::status::PresenceStatus;
use crate::world::{PresenceWorld, reading_whole, writing};

/// Rows for presence_senses_set_zones.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceSafeZones {
    /// sizeof(PresenceSafeZones).
    pub struct_size: u32,
    /// The number of rows.
    pub count: u32,
    /// Without an ids column, row i is first_id + i, which must not wrap.
    pub first_id: u64,
    /// Any 64-bit values.
    pub ids: PresenceColumn,
    /// The default is NaN, so a zone that was never placed is nowhere.
    pub x: PresenceColumn,
    /// No axis is special.
    pub y: PresenceColumn,
    /// No axis is special.
    pub z: PresenceColumn,
    /// Its edge is inclusive. Less than 1 is taken for 1, and NaN is refused. The default is 30.
    pub radius: PresenceColumn,
    /// As for a sensor.
    pub realm: PresenceColumn,
    /// A bit for each kind that it protects. The default of 0 protects all.
    pub kinds: PresenceColumn,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceSafeZones {
    const FIRST_SIZE: usize = 128;
}

/// One safe zone's values as they are stored. Setting them again gives the same zone, so a save needs no more.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "the fields are those of PresenceSafeZones")]
pub struct PresenceSafeZone {
    pub id: u64,
    pub position: [f64; 3],
    pub radius: f64,
    pub realm: u64,
    pub kinds: u64,
    /// 0.
    pub reserved: [u64; 5],
}
same_layout!(PresenceSafeZone, SafeZone: id, position, radius, realm, kinds);

/// Adds the ids that are new and updates the others, by the rules of presence_set_humans.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_senses_set_zones(
    world: *mut PresenceWorld,
    rows: *const PresenceSafeZones,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            let rows = read_struct("rows", rows)?;
            let count = row_count("rows.count", rows.count)?;
            let given = with_columns!(
                SafeZones::new(count).first_id(rows.first_id), rows, count;
                ids, x, y, z, radius, realm, kinds
            );
            Ok(presence.senses_mut().set_zones(&given)?)
        })
    }
}

/// Removes safe zones. Unknown ids are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_senses_remove_zones(
    world: *mut PresenceWorld,
    ids: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { writing(world, |presence| id_list("ids", ids, count).map(|ids| presence.senses_mut().remove_zones(ids))) }
}

/// Lists the safe zones that exist now, ascending by id, in the manner of presence_copy_members. It allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_senses_copy_zones(
    world: *const PresenceWorld,
    out: *mut PresenceSafeZone,
    capacity: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            write_list(out.cast(), capacity, count, |out| presence.senses().zones(out))
        })
    }
}
