//! All that can be read back from a world, as owned values.

use super::*;

/// One client's lists of a tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heard {
    pub client: u64,
    /// With their reasons.
    pub despawns: Vec<(u64, u32)>,
    pub far_leaves: Vec<u64>,
    pub spawns: Vec<u64>,
    pub far_enters: Vec<u64>,
    pub updates: Vec<u64>,
    pub far_updates: Vec<u64>,
}

/// A tick's lists of regions and links.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Routes {
    pub opened: Vec<u64>,
    pub unsubscribes: Vec<PresenceRegion>,
    pub subscribes: Vec<PresenceRegion>,
    pub closed: Vec<u64>,
    pub resync: Option<Vec<PresenceRegion>>,
    pub crowded: Vec<PresenceRegion>,
}

pub fn last_tick(world: &World) -> PresenceInterestTick {
    output(sized!(PresenceInterestTick), |out| unsafe { presence_interest_get_last_tick(world.pointer(), out) })
}

pub fn last_regions_tick(world: &World) -> PresenceRegionsTick {
    output(sized!(PresenceRegionsTick), |out| unsafe { presence_interest_get_last_regions_tick(world.pointer(), out) })
}

/// Reads a tick's arrays, which must still be valid.
pub unsafe fn heard_in(tick: &PresenceInterestTick) -> Vec<Heard> {
    let count = u64::from(tick.client_count);
    let all = [tick.despawns, tick.far_leaves, tick.spawns, tick.far_enters, tick.updates, tick.far_updates];
    let all = all.map(|lists| unsafe {
        let starts = listed(lists.starts, count + 1);
        assert_eq!(starts[0], 0);
        (starts, listed(lists.ids, starts[count as usize]))
    });
    let reasons = unsafe { listed(tick.despawn_reasons, all[0].1.len() as u64) };
    let heard = |(index, &client): (usize, _)| {
        let [despawns, far_leaves, spawns, far_enters, updates, far_updates] =
            all.map(|(starts, ids)| ids[starts[index] as usize..starts[index + 1] as usize].to_vec());
        let despawns = despawns.into_iter().zip(reasons[all[0].0[index] as usize..].iter().copied()).collect();
        Heard { client, despawns, far_leaves, spawns, far_enters, updates, far_updates }
    };
    unsafe { listed(tick.clients, count) }.iter().enumerate().map(heard).collect()
}

pub fn heard(world: &World) -> Vec<Heard> {
    unsafe { heard_in(&last_tick(world)) }
}

pub fn routes(world: &World) -> Routes {
    let tick = last_regions_tick(world);
    assert!(tick.is_resync == 1 || (tick.is_resync, tick.resync_count) == (0, 0), "{tick:?}");
    unsafe {
        Routes {
            opened: listed(tick.opened, tick.opened_count).to_vec(),
            unsubscribes: listed(tick.unsubscribes, tick.unsubscribe_count).to_vec(),
            subscribes: listed(tick.subscribes, tick.subscribe_count).to_vec(),
            closed: listed(tick.closed, tick.closed_count).to_vec(),
            resync: Some(listed(tick.resync, tick.resync_count).to_vec()).filter(|_| tick.is_resync == 1),
            crowded: listed(tick.crowded, tick.crowded_count).to_vec(),
        }
    }
}

pub fn members(world: &World, client: u64) -> Vec<u64> {
    copied(|out, room, count| unsafe { presence_interest_copy_members(world.pointer(), client, out, room, count) })
}

pub fn far(world: &World, client: u64) -> Vec<u64> {
    copied(|out, room, count| unsafe { presence_interest_copy_far(world.pointer(), client, out, room, count) })
}

pub fn regions(world: &World) -> Vec<PresenceRegion> {
    copied(|out, room, count| unsafe { presence_interest_copy_regions(world.pointer(), out, room, count) })
}

pub fn links(world: &World) -> Vec<u64> {
    copied(|out, room, count| unsafe { presence_interest_copy_links(world.pointer(), out, room, count) })
}

pub fn stats(world: &World) -> PresenceInterestStats {
    output(sized!(PresenceInterestStats), |out| unsafe { presence_interest_get_stats(world.pointer(), out) })
}

pub fn settings_in_use(world: &World) -> Settings {
    output(sized!(Settings), |out| unsafe { presence_interest_get_settings(world.pointer(), out) })
}
