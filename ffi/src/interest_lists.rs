//! Interest management: what to send to each client.

use presence_systems::interest::IdLists;

use crate::pointers::{Growing, StructOut, array, write_list};
use crate::status::PresenceStatus;
use crate::world::{PresenceWorld, reading_whole};

/// A list of entities for each client. That of `clients[c]` is from `ids[starts[c]]` to before `ids[starts[c + 1]]`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceIdLists {
    /// One more than there are clients. The first is 0.
    pub starts: *const u64,
    /// All the lists, one after the other.
    pub ids: *const u64,
}

/// What the last tick found for the clients. Send the lists in this order. The arrays live as those of a PresenceTick
/// do.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceInterestTick {
    /// sizeof(PresenceInterestTick), set by the caller.
    pub struct_size: u32,
    /// The length of clients.
    pub client_count: u32,
    /// Those that exist or have just been removed, ascending.
    pub clients: *const u64,
    /// Members that left the set: passengers before their carriers, then by id.
    pub despawns: PresenceIdLists,
    /// PRESENCE_LEFT_* for each of despawns.ids. SENSOR_REMOVED is about the client.
    pub despawn_reasons: *const u32,
    /// Those that left the far tier, other than into the set, by id.
    pub far_leaves: PresenceIdLists,
    /// Those that entered the set: carriers before their passengers, then by id.
    pub spawns: PresenceIdLists,
    /// Those that entered the far tier, by id.
    pub far_enters: PresenceIdLists,
    /// Members that are due, new or not: the most often updated first, then by id.
    pub updates: PresenceIdLists,
    /// At an evaluation, those that were in the far tier and still are, by id.
    pub far_updates: PresenceIdLists,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceInterestTick {
    const FIRST_SIZE: usize = 8 + 14 * size_of::<usize>();
}

/// Figures for a dashboard, as of the last tick. They are no part of results, snapshots or hashes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceInterestStats {
    /// sizeof(PresenceInterestStats), set by the caller.
    pub struct_size: u32,
    /// 1 if filter_ms is over partition_warn_filter_ms.
    pub is_slow: u32,
    /// The ticks that have been slow since the world was made or restored.
    pub slow_ticks: u64,
    /// The time that the tick spent on interest management.
    pub filter_ms: f64,
    /// The clients that it evaluated.
    pub evaluations: u64,
    /// In all sets and far tiers together, which max_pairs limits.
    pub members: u64,
}

// SAFETY: numbers only, without padding.
unsafe impl Growing for PresenceInterestStats {
    const FIRST_SIZE: usize = 40;
}

impl PresenceIdLists {
    fn of(lists: IdLists<'_>) -> Self {
        Self { starts: array(lists.starts), ids: array(lists.ids) }
    }
}

/// Gives what the last successful tick found. It has no clients before the first, or after a restore.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_get_last_tick(
    world: *const PresenceWorld,
    out: *mut PresenceInterestTick,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            let tick = presence.interest().last_tick();
            StructOut::new("out", out)?.write(PresenceInterestTick {
                struct_size: 0,
                client_count: tick.clients.len() as u32,
                clients: array(tick.clients),
                despawns: PresenceIdLists::of(tick.despawns),
                despawn_reasons: array(tick.despawn_reasons),
                far_leaves: PresenceIdLists::of(tick.far_leaves),
                spawns: PresenceIdLists::of(tick.spawns),
                far_enters: PresenceIdLists::of(tick.far_enters),
                updates: PresenceIdLists::of(tick.updates),
                far_updates: PresenceIdLists::of(tick.far_updates),
            });
            Ok(())
        })
    }
}

/// Lists a client's set at the last tick, ascending, in the manner of presence_copy_members. An id that was no client
/// then holds nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_copy_members(
    world: *const PresenceWorld,
    client: u64,
    out: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            write_list(out, capacity, count, |out| Ok(presence.interest().members(client, out)))
        })
    }
}

/// Likewise, its far tier.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_copy_far(
    world: *const PresenceWorld,
    client: u64,
    out: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            write_list(out, capacity, count, |out| Ok(presence.interest().far_members(client, out)))
        })
    }
}

/// Gives what the last tick's interest management cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_get_stats(
    world: *const PresenceWorld,
    out: *mut PresenceInterestStats,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            let stats = presence.interest().stats();
            StructOut::new("out", out)?.write(PresenceInterestStats {
                struct_size: 0,
                is_slow: stats.is_slow.into(),
                slow_ticks: stats.slow_ticks,
                filter_ms: stats.filter_ms,
                evaluations: stats.evaluations,
                members: stats.members,
            });
            Ok(())
        })
    }
}
