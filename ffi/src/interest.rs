//! Interest management: entities and clients. docs/interest.md has all the rules.

use presence_systems::interest::{Clients, Entities, Focus};

use crate::columns::{PresenceColumn, with_columns};
use crate::pointers::{Growing, Out, id_list, items, read_struct, row_count, same_layout};
use crate::status::{Outcome, PresenceStatus};
use crate::world::{PresenceWorld, writing};

/// An entity's flag: it is in the set of every client that is authorised for it, wherever it is.
pub const PRESENCE_ENTITY_ALWAYS: u32 = 1;
/// An entity's flag: it is a focus of its owner.
pub const PRESENCE_ENTITY_FOCUS: u32 = 2;

/// A hint mode: the hint is pulled to within hint_max_distance of the pawn.
pub const PRESENCE_HINT_CLAMPED: u32 = 0;
/// A hint mode: it is used as it is.
pub const PRESENCE_HINT_FREE: u32 = 1;
/// A hint mode: it is dropped.
pub const PRESENCE_HINT_OFF: u32 = 2;
const _: () = assert!(
    PRESENCE_ENTITY_ALWAYS == Entities::ALWAYS
        && PRESENCE_ENTITY_FOCUS == Entities::FOCUS
        && PRESENCE_HINT_CLAMPED == Clients::HINT_CLAMPED
        && PRESENCE_HINT_FREE == Clients::HINT_FREE
        && PRESENCE_HINT_OFF == Clients::HINT_OFF
);

/// Rows for presence_interest_set_entities. Every human is an entity, and has the defaults until it is named here.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceEntities {
    /// sizeof(PresenceEntities).
    pub struct_size: u32,
    /// The number of rows.
    pub count: u32,
    /// Without an ids column, row i is first_id + i, which must not wrap.
    pub first_id: u64,
    /// Humans that exist.
    pub ids: PresenceColumn,
    /// How far it is relevant, or 0 for the setting. This and the next two are >= 0, may be infinite, and are never
    /// NaN.
    pub radius: PresenceColumn,
    /// How far it is in the far tier, or 0.
    pub far_tier_radius: PresenceColumn,
    /// Lengths in a second. A fast entity is updated more often.
    pub speed: PresenceColumn,
    /// One of PRESENCE_PRIORITY_*.
    pub priority: PresenceColumn,
    /// The human that it rides on, which must exist. The default is PRESENCE_NO_ID.
    pub carrier: PresenceColumn,
    /// The client that always has it, which need not exist. The default is PRESENCE_NO_ID.
    pub owner: PresenceColumn,
    /// Any of PRESENCE_ENTITY_*.
    pub flags: PresenceColumn,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceEntities {
    const FIRST_SIZE: usize = 144;
}

/// Rows for presence_interest_set_clients.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceClients {
    /// sizeof(PresenceClients).
    pub struct_size: u32,
    /// The number of rows.
    pub count: u32,
    /// Without an ids column, row i is first_id + i, which must not wrap.
    pub first_id: u64,
    /// Any 64-bit values.
    pub ids: PresenceColumn,
    /// The human that it plays, which need not exist yet. The default is PRESENCE_NO_ID.
    pub pawn: PresenceColumn,
    /// The pawn's velocity, finite, from which the lead focus follows.
    pub velocity_x: PresenceColumn,
    /// See velocity_x.
    pub velocity_y: PresenceColumn,
    /// See velocity_x.
    pub velocity_z: PresenceColumn,
    /// Of the foci that are not from presence_interest_set_foci: finite and above 0. The default is 1.
    pub scale: PresenceColumn,
    /// One of PRESENCE_HINT_*.
    pub hint_mode: PresenceColumn,
    /// What it is authorised for, as for a sensor.
    pub kinds: PresenceColumn,
    /// As for a sensor.
    pub allow: PresenceColumn,
    /// As for a sensor.
    pub require: PresenceColumn,
    /// As for a sensor.
    pub deny: PresenceColumn,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceClients {
    const FIRST_SIZE: usize = 192;
}

/// A point or a box that a client sees from. Its numbers are finite.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PresenceFocus {
    /// Where it is.
    pub centre: [f64; 3],
    /// Half its size along each of the world's axes: >= 0, and all 0 for a point.
    pub half_size: [f64; 3],
    /// What radii are multiplied by: >= 0, where 0 means 1.
    pub scale: f64,
    /// The only realm that it sees.
    pub realm: u64,
}
same_layout!(PresenceFocus, Focus: centre, half_size, scale, realm);

/// The last output of a call that may take only some of what it is given.
///
/// # Safety
/// `taken` must be NULL, or writable.
unsafe fn tell(taken: *mut u32, count: usize) -> Outcome {
    // SAFETY: the caller's promise.
    if taken.is_null() { Ok(()) } else { unsafe { Out::new("taken", taken) }.map(|out| out.write(count as u32)) }
}

/// Gives humans their values for interest management. Columns that are absent keep theirs, and removing the human ends
/// them. A call that would leave a cycle of carriers, or an entity under more than 32, is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_set_entities(
    world: *mut PresenceWorld,
    rows: *const PresenceEntities,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            let rows = read_struct("rows", rows)?;
            let count = row_count("rows.count", rows.count)?;
            let given = with_columns!(
                Entities::new(count).first_id(rows.first_id), rows, count;
                ids, radius, far_tier_radius, speed, priority, carrier, owner, flags
            );
            Ok(presence.interest_mut().set_entities(&given)?)
        })
    }
}

/// Adds the clients that are new and updates the others, by the rules of presence_set_humans.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_set_clients(
    world: *mut PresenceWorld,
    rows: *const PresenceClients,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            let rows = read_struct("rows", rows)?;
            let count = row_count("rows.count", rows.count)?;
            let given = with_columns!(
                Clients::new(count).first_id(rows.first_id), rows, count;
                ids, pawn, velocity_x, velocity_y, velocity_z, scale, hint_mode, kinds, allow, require, deny
            );
            Ok(presence.interest_mut().set_clients(&given)?)
        })
    }
}

/// Removes clients, with their foci, explicit ids and hints. Unknown ids are ignored. The next tick despawns all that
/// they held.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_remove_clients(
    world: *mut PresenceWorld,
    ids: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| id_list("ids", ids, count).map(|ids| presence.interest_mut().remove_clients(ids)))
    }
}

/// Replaces the foci that you have given a client, which must exist, by the first max_foci of these. taken gets how
/// many that is, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_set_foci(
    world: *mut PresenceWorld,
    client: u64,
    foci: *const PresenceFocus,
    count: u32,
    taken: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            let foci = items("foci", foci.cast(), row_count("count", count)?)?;
            tell(taken, presence.interest_mut().set_foci(client, foci)?)
        })
    }
}

/// Replaces the entities that a client, which must exist, has wherever they are, by the first max_explicit_per_client
/// different ids of these. taken gets how many that is, and may be NULL. It does not depend on which of them exist or
/// are authorised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_set_explicit(
    world: *mut PresenceWorld,
    client: u64,
    ids: *const u64,
    count: u32,
    taken: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            tell(taken, presence.interest_mut().set_explicit(client, id_list("ids", ids, count)?)?)
        })
    }
}

/// Passes on a point of three doubles that a client, which must exist, wants to see. Any values are safe: a hint that
/// is bad or comes too soon is dropped, which is no error. With NULL the client's hint is cleared, at any time. taken
/// gets 1 for a hint that was taken and otherwise 0, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_hint(
    world: *mut PresenceWorld,
    client: u64,
    point: *const f64,
    taken: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            let point = items("point", point.cast(), usize::from(!point.is_null()))?.first().copied();
            tell(taken, presence.interest_mut().hint(client, point)?.into())
        })
    }
}
