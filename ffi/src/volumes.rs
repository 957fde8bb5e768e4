//! The level volumes of reactions.

use std::ffi::c_char;

use crate::pointers::{id_list, optional_text};
use crate::sensors::{PresenceSensors, read_sensors};
use crate::shapes::{PresenceShape, read_shapes};
use crate::status::PresenceStatus;
use crate::world::{PresenceWorld, writing};

/// Adds or updates level volumes. They are sensors with ids of their own, which admit only interactors, and are neither
/// count-only nor swept. Every row gets the tags, such as "Pool, Water", in place of its own. With NULL, known rows
/// keep theirs and new ones have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_reactions_set_volumes(
    world: *mut PresenceWorld,
    rows: *const PresenceSensors,
    tags: *const c_char,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            Ok(presence.reactions_mut().set_volumes(&read_sensors(rows)?, optional_text(tags))?)
        })
    }
}

/// As presence_set_parts, for a level volume.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_reactions_set_volume_parts(
    world: *mut PresenceWorld,
    volume: u64,
    parts: *const PresenceShape,
    part_count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            Ok(presence.reactions_mut().set_volume_parts(volume, read_shapes(parts, part_count)?)?)
        })
    }
}

/// Removes level volumes, and their tags. Unknown ids are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_reactions_remove_volumes(
    world: *mut PresenceWorld,
    ids: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { writing(world, |presence| Ok(presence.reactions_mut().remove_volumes(id_list("ids", ids, count)?)?)) }
}
