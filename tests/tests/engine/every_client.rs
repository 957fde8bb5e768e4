//! One history that uses every call and every saved field of interest management, as calls that can be made again.

use presence_tests::{Columns, listed};

use super::*;
use crate::steps::{Step, call, set, tick};

fn configure() -> Step {
    let tiers = |near_divisor| PresenceTiers {
        near_radius: 4.5,
        far_radius: 21.5,
        near_divisor,
        mid_divisor: 3,
        far_divisor: 40,
        is_set: 1,
    };
    let settings = PresenceInterestSettings {
        struct_size: size_of::<PresenceInterestSettings>() as u32,
        flags: PRESENCE_NOT_PLANAR,
        up_axis: PRESENCE_AXIS_Z,
        radius: 22.2,
        exit_margin: 3.3,
        near_radius: 9.9,
        far_radius: 19.9,
        linger_seconds: 0.35,
        eval_hz: 7.0,
        cell_size: 60.1,
        subscribe_margin: 2.2,
        region_linger_seconds: 0.15,
        link_linger_seconds: 0.25,
        resync_seconds: 0.45,
        hint_max_distance: 12.1,
        max_travel_per_update: 1.1,
        far_max_entities: 2,
        partition_warn_entities: 3,
        high: tiers(1),
        low: tiers(2),
        background: tiers(0),
        ..Default::default()
    };
    call!(presence_interest_configure(&settings))
}

/// A street of `3 * count` entities, 10 m apart. Every third is a client's pawn.
fn walk(count: u64, by: f64) -> Step {
    set!(presence_set_humans(PresenceHumans), 3 * count;
        x: reals |id| 10.0 * id as f64 - 30.1 + if id % 3 == 0 { by } else { 0.0 }, y: reals |_| 30.2,
        z: reals |_| -30.3, access: wholes |id| if id % 11 == 10 { 5 } else { 1 }, kind: wholes |id| id % 2)
}

fn board(id: u64, carrier: u64) -> Step {
    Box::new(move |world| {
        let carrier = PresenceColumn { data: (&raw const carrier).cast(), r#type: PRESENCE_U64, stride: 0 };
        let struct_size = size_of::<PresenceEntities>() as u32;
        let rows = PresenceEntities { struct_size, count: 1, first_id: id, carrier, ..Default::default() };
        unsafe { presence_interest_set_entities(world, &rows) }
    })
}

fn clients(count: u64) -> Step {
    set!(presence_interest_set_clients(PresenceClients), count; pawn: wholes |id| 3 * id,
        velocity_x: reals |id| 5.1 * (id % 4) as f64, velocity_y: reals |_| 0.1, velocity_z: reals |_| -0.2,
        scale: reals |id| 0.7 + 0.2 * (id % 3) as f64, hint_mode: wholes |id| id % 3, kinds: wholes |_| 3,
        allow: wholes |_| 1, require: wholes |_| 1, deny: wholes |_| 4)
}

fn own(cells: [[i32; 3]; 2], worker: u64) -> Step {
    let regions = cells.map(|cell| PresenceRegion { cell, worker, ..Default::default() });
    call!(presence_interest_set_region_workers(regions.as_ptr(), 2))
}

fn focus(client: u64, x: f64, realm: u64) -> Step {
    let focus = PresenceFocus { centre: [x, 30.1, -29.9], half_size: [3.1, 0.2, 0.3], scale: 0.3, realm };
    call!(presence_interest_set_foci(
        client,
        [focus, PresenceFocus { realm: 0, ..focus }].as_ptr(),
        2,
        std::ptr::null_mut()
    ))
}

/// It ends in the middle of a frame. With a count of 4 it has made stored snapshots, so what it does must not change.
pub fn history(count: u64) -> Vec<Step> {
    let nobody = std::ptr::null_mut();
    vec![
        configure(),
        walk(count, 0.2),
        set!(presence_interest_set_entities(PresenceEntities), 3 * count;
            radius: reals |id| [0.0, 44.4, 0.0, 0.0, 5.5][id as usize % 5],
            far_tier_radius: reals |id| 77.7 * (id % 2) as f64, speed: reals |id| 1.1 * (id % 7) as f64,
            priority: wholes |id| id % 4,
            carrier: wholes |id| if id % 12 == 4 || id % 12 == 5 { id + 1 } else { PRESENCE_NO_ID },
            owner: wholes |id| if id % 12 == 11 { id / 12 } else { PRESENCE_NO_ID },
            flags: wholes |id| u64::from(id == 2) | u64::from(id % 12 == 11) << 1),
        clients(count),
        own([[-1, 0, -1], [0, 0, -1]], 7),
        own([[-4, 0, -1], [-5, 0, -1]], 1 << 63),
        focus(1, -240.0, 9),
        call!(presence_interest_set_explicit(0, [8, 900, 8, 10].as_ptr(), 4, nobody)),
        tick(),
        call!(presence_interest_hint(0, [99.1, 30.0, -30.0].as_ptr(), nobody)),
        call!(presence_interest_hint(1, [-9.1, 31.0, -33.0].as_ptr(), nobody)),
        tick(),
        walk(count, 17.0),
        focus(1, 70.0, 0),
        board(7, 8),
        tick(),
        call!(presence_shift_world(0.1, 0.0, -3.3)),
        tick(),
        call!(presence_remove_humans([5, 8].as_ptr(), 2)),
        call!(presence_interest_remove_clients([2, 3].as_ptr(), 2)),
        clients(3),
        walk(count, 17.5),
        board(1, 2),
        own([[0, 0, -1], [1, 0, -1]], 8),
    ]
}

/// What follows it: the frame ends, and everyone walks on.
pub fn sequel(count: u64) -> Vec<Step> {
    let mut steps = vec![tick(), tick(), walk(count, -40.0)];
    steps.extend((0..7).map(|_| tick()));
    steps
}

/// The lists of the clients and of the regions, as text.
pub fn lists(world: &World) -> String {
    let mut tick = PresenceInterestTick { struct_size: size_of::<PresenceInterestTick>() as u32, ..Default::default() };
    let mut it = PresenceRegionsTick { struct_size: size_of::<PresenceRegionsTick>() as u32, ..Default::default() };
    unsafe {
        checked(presence_interest_get_last_tick(world.pointer(), &mut tick)).unwrap();
        checked(presence_interest_get_last_regions_tick(world.pointer(), &mut it)).unwrap();
        let (count, all) = (tick.client_count.into(), [tick.despawns, tick.far_leaves, tick.spawns, tick.far_enters]);
        let list = |list: PresenceIdLists| {
            (listed(list.starts, count + 1), listed(list.ids, *list.starts.add(count as usize)))
        };
        let (events, updates) = (all.map(list), [tick.updates, tick.far_updates].map(list));
        let (clients, reasons) = (listed(tick.clients, count), listed(tick.despawn_reasons, events[0].1.len() as u64));
        let links = [listed(it.opened, it.opened_count), listed(it.closed, it.closed_count)];
        let changes = [listed(it.unsubscribes, it.unsubscribe_count), listed(it.subscribes, it.subscribe_count)];
        let whole = [listed(it.resync, it.resync_count), listed(it.crowded, it.crowded_count)];
        format!("{clients:?} {events:?} {reasons:?} {updates:?} {links:?} {changes:?} {} {whole:?}", it.is_resync)
    }
}
