//! Interest management: regions and workers. docs/regions.md has all the rules.

use presence_systems::interest::Region;

use crate::pointers::{Growing, StructOut, array, items, row_count, same_layout, write_list};
use crate::status::PresenceStatus;
use crate::world::{PresenceWorld, reading_whole, writing};

/// A cell of cell_size in one realm. Lists of them ascend by realm, then by cell.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PresenceRegion {
    /// As a human's.
    pub realm: u64,
    /// Its number along x, y and z. That of the up axis is 0 in a planar world.
    pub cell: [i32; 3],
    /// In the list of crowded regions, how many it holds. Otherwise 0, and ignored in input.
    pub entities: u32,
    /// Its owner, or PRESENCE_NO_ID. In unsubscribes, the worker that it was subscribed at.
    pub worker: u64,
}
same_layout!(PresenceRegion, Region: realm, cell, entities, worker);

/// What the last tick found for the regions of all clients together. Handle the lists in this order. The arrays live as
/// those of a PresenceTick do.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceRegionsTick {
    /// sizeof(PresenceRegionsTick), set by the caller.
    pub struct_size: u32,
    /// 1 if resync is the full set, even an empty one. Otherwise 0.
    pub is_resync: u32,
    /// The length of opened.
    pub opened_count: u64,
    /// The length of unsubscribes.
    pub unsubscribe_count: u64,
    /// The length of subscribes.
    pub subscribe_count: u64,
    /// The length of closed.
    pub closed_count: u64,
    /// The length of resync.
    pub resync_count: u64,
    /// The length of crowded.
    pub crowded_count: u64,
    /// Workers to open a link to, ascending.
    pub opened: *const u64,
    /// Regions that are no longer needed, or have another owner.
    pub unsubscribes: *const PresenceRegion,
    /// Regions that are newly needed, or have another owner.
    pub subscribes: *const PresenceRegion,
    /// Workers whose link to close, ascending.
    pub closed: *const u64,
    /// All subscribed regions, if is_resync.
    pub resync: *const PresenceRegion,
    /// A warning, once a second: regions that hold over partition_warn_entities.
    pub crowded: *const PresenceRegion,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceRegionsTick {
    const FIRST_SIZE: usize = 56 + 6 * size_of::<usize>();
}

/// Says which worker owns each of some regions. The last write to a region wins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_set_region_workers(
    world: *mut PresenceWorld,
    regions: *const PresenceRegion,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            Ok(presence.interest_mut().set_region_workers(items(
                "regions",
                regions.cast(),
                row_count("count", count)?,
            )?)?)
        })
    }
}

/// Gives what the last successful tick found. Its lists are empty before the first, and after a restore.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_get_last_regions_tick(
    world: *const PresenceWorld,
    out: *mut PresenceRegionsTick,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            let tick = presence.interest().last_regions_tick();
            StructOut::new("out", out)?.write(PresenceRegionsTick {
                struct_size: 0,
                is_resync: tick.is_resync.into(),
                opened_count: tick.opened.len() as u64,
                unsubscribe_count: tick.unsubscribes.len() as u64,
                subscribe_count: tick.subscribes.len() as u64,
                closed_count: tick.closed.len() as u64,
                resync_count: tick.resync.len() as u64,
                crowded_count: tick.crowded.len() as u64,
                opened: array(tick.opened),
                unsubscribes: array(tick.unsubscribes).cast(),
                subscribes: array(tick.subscribes).cast(),
                closed: array(tick.closed),
                resync: array(tick.resync).cast(),
                crowded: array(tick.crowded).cast(),
            });
            Ok(())
        })
    }
}

/// Lists the regions that were subscribed at the last tick, in the manner of presence_copy_members.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_copy_regions(
    world: *const PresenceWorld,
    out: *mut PresenceRegion,
    capacity: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            write_list(out.cast(), capacity, count, |out| Ok(presence.interest().regions(out)))
        })
    }
}

/// Likewise, the workers that had a link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_interest_copy_links(
    world: *const PresenceWorld,
    out: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            write_list(out, capacity, count, |out| Ok(presence.interest().links(out)))
        })
    }
}
