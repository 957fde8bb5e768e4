//! Reactions: what a designer has written for enter and leave.

use std::ffi::c_char;

use presence_systems::reactions::{INTERACTOR, MAX_GATES, MAX_NAME, MAX_TAGS, MAX_TEXT, Reactions};

use crate::columns::{PresenceColumn, with_columns};
use crate::pointers::{Growing, id_list, items, optional_text, read_struct, row_count, truth};
use crate::status::PresenceStatus;
use crate::tick::PresencePair;
use crate::world::{PresenceWorld, writing};

/// The bit of a human's access that marks it as an interactor. Nobody else sets a reaction off.
pub const PRESENCE_INTERACTOR: u64 = 0x8000_0000_0000_0000;

/// A reaction's shape: all within radius. docs/reactions.md has all of their rules, and the grammar of tags.
pub const PRESENCE_REACTION_SHAPE_SPHERE: u32 = 0;
/// A reaction's shape: a box of three sizes.
pub const PRESENCE_REACTION_SHAPE_BOX: u32 = 1;
/// A reaction's shape: every level volume with its volume_tag, those that are added later too.
pub const PRESENCE_REACTION_SHAPE_VOLUME: u32 = 2;
/// A reaction's shape: none. You say who is inside, with presence_reactions_report.
pub const PRESENCE_REACTION_SHAPE_NONE: u32 = 3;
/// A reaction's flag: nobody is inside.
pub const PRESENCE_REACTION_DISABLED: u32 = 1;
/// A reaction's flag: it fires for each human, and not only for the first one in and the last one out.
pub const PRESENCE_REACTION_EACH_HUMAN: u32 = 2;
const _: () = assert!(
    PRESENCE_INTERACTOR == INTERACTOR
        && PRESENCE_REACTION_SHAPE_SPHERE == Reactions::SHAPE_SPHERE
        && PRESENCE_REACTION_SHAPE_BOX == Reactions::SHAPE_BOX
        && PRESENCE_REACTION_SHAPE_VOLUME == Reactions::SHAPE_VOLUME
        && PRESENCE_REACTION_SHAPE_NONE == Reactions::SHAPE_NONE
        && PRESENCE_REACTION_DISABLED == Reactions::DISABLED
        && PRESENCE_REACTION_EACH_HUMAN == Reactions::EACH_HUMAN
);

/// The most bytes in one text. Every text is UTF-8, and ends in a NUL.
pub const PRESENCE_MAX_TEXT: u32 = 65_536;
/// The most bytes in one name.
pub const PRESENCE_MAX_NAME: u32 = 256;
/// The most tags in one text.
pub const PRESENCE_MAX_TAGS: u32 = 256;
/// The most gates of one tag.
pub const PRESENCE_MAX_GATES: u32 = 16;
const _: () = assert!(
    PRESENCE_MAX_TEXT as usize == MAX_TEXT
        && PRESENCE_MAX_NAME as usize == MAX_NAME
        && PRESENCE_MAX_TAGS as usize == MAX_TAGS
        && PRESENCE_MAX_GATES as usize == MAX_GATES
);

/// Rows for presence_reactions_set. Every default is zero, unless stated.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceReactions {
    /// sizeof(PresenceReactions).
    pub struct_size: u32,
    /// The number of rows.
    pub count: u32,
    /// Without an ids column, row i is first_id + i, which must not wrap.
    pub first_id: u64,
    /// Any 64-bit values.
    pub ids: PresenceColumn,
    /// Any id. Reactions with the same one share the states of their @ and # targets.
    pub owner: PresenceColumn,
    /// The owner's position. The default is NaN, so a reaction that was never placed is nowhere.
    pub x: PresenceColumn,
    /// No axis is special.
    pub y: PresenceColumn,
    /// No axis is special.
    pub z: PresenceColumn,
    /// The owner's quaternion, of any length, finite and not zero. Give all four columns or none. The default is 0, 0,
    /// 0, 1.
    pub rotation_x: PresenceColumn,
    /// See rotation_x.
    pub rotation_y: PresenceColumn,
    /// See rotation_x.
    pub rotation_z: PresenceColumn,
    /// See rotation_x.
    pub rotation_w: PresenceColumn,
    /// The owner's scale, which is finite. The default is 1, 1, 1.
    pub scale_x: PresenceColumn,
    /// See scale_x.
    pub scale_y: PresenceColumn,
    /// See scale_x.
    pub scale_z: PresenceColumn,
    /// PRESENCE_REACTION_SHAPE_SPHERE, BOX, VOLUME or NONE.
    pub shape: PresenceColumn,
    /// Of a sphere. This and the next three are >= 0, may be infinite, and are never NaN.
    pub radius: PresenceColumn,
    /// A box's whole lengths along its own axes, each above 0.
    pub size_x: PresenceColumn,
    /// See size_x.
    pub size_y: PresenceColumn,
    /// See size_x.
    pub size_z: PresenceColumn,
    /// From the owner to the shape's centre, in the owner's frame. It is finite.
    pub offset_x: PresenceColumn,
    /// See offset_x.
    pub offset_y: PresenceColumn,
    /// See offset_x.
    pub offset_z: PresenceColumn,
    /// A box's own quaternion, in the owner's frame, by the rules of rotation_x. A sphere ignores it.
    pub turn_x: PresenceColumn,
    /// See turn_x.
    pub turn_y: PresenceColumn,
    /// See turn_x.
    pub turn_z: PresenceColumn,
    /// See turn_x.
    pub turn_w: PresenceColumn,
    /// Of a box or a sphere, as for a sensor.
    pub realm: PresenceColumn,
    /// Of a box or a sphere, as for a sensor. Only interactors count in any case.
    pub allow: PresenceColumn,
    /// Any of PRESENCE_REACTION_DISABLED and PRESENCE_REACTION_EACH_HUMAN.
    pub flags: PresenceColumn,
    /// The tags that every row of the call fires on entering, such as "!Start @Lift ?@Generator:Running". With NULL,
    /// known rows keep theirs and new ones have none. The same goes for the next two.
    pub enter_tags: *const c_char,
    /// Likewise on leaving.
    pub leave_tags: *const c_char,
    /// For the shape VOLUME: one name, or "" for no volumes.
    pub volume_tag: *const c_char,
    /// Leaves the struct without tail padding.
    #[cfg(target_pointer_width = "32")]
    pub reserved: u32,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceReactions {
    const FIRST_SIZE: usize = 448 + (3 * size_of::<usize>()).next_multiple_of(8);
}

/// Adds the ids that are new and updates the others, by the rules of presence_set_humans. If a text is refused,
/// presence_last_error gives the line, the column and what was expected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_reactions_set(
    world: *mut PresenceWorld,
    rows: *const PresenceReactions,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            let rows = read_struct("rows", rows)?;
            let count = row_count("rows.count", rows.count)?;
            let mut given = with_columns!(
                Reactions::new(count).first_id(rows.first_id), rows, count;
                ids, owner, x, y, z, rotation_x, rotation_y, rotation_z, rotation_w, scale_x, scale_y, scale_z, shape,
                radius, size_x, size_y, size_z, offset_x, offset_y, offset_z, turn_x, turn_y, turn_z, turn_w, realm,
                allow, flags
            );
            given = optional_text(rows.enter_tags).map_or(given, |text| given.enter_tags(text));
            given = optional_text(rows.leave_tags).map_or(given, |text| given.leave_tags(text));
            given = optional_text(rows.volume_tag).map_or(given, |text| given.volume_tag(text));
            Ok(presence.reactions_mut().set(&given)?)
        })
    }
}

/// Removes reactions. Unknown ids are ignored. Whoever is inside leaves at the next tick, which fires the leave tags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_reactions_remove(
    world: *mut PresenceWorld,
    ids: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { writing(world, |presence| Ok(presence.reactions_mut().remove(id_list("ids", ids, count)?)?)) }
}

/// Says that humans have entered (1) or left (0) reactions. In each pair, sensor is the reaction. For an enter it must
/// exist and have the shape NONE, and a leave that matches no enter is ignored. The last report before a tick counts.
/// From that tick on it holds, until the next report or until the human is removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_reactions_report(
    world: *mut PresenceWorld,
    pairs: *const PresencePair,
    count: u32,
    is_inside: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            let pairs = items("pairs", pairs.cast(), row_count("count", count)?)?;
            Ok(presence.reactions_mut().report(pairs, truth("is_inside", is_inside)?)?)
        })
    }
}
