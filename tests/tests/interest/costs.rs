//! What frames cost.

use super::*;
use crate::regions::region;

#[test]
fn warm_frames_allocate_nothing() {
    let ids = Vec::from_iter(0..400);
    let places = [0, 1, 2, 3].map(|turn| Vec::from_iter(ids.iter().map(|&id| ((id + id % 7 * turn * 9) % 400) as f64)));
    let people = places.map(|x| Rows::humans(&ids).with(X, x));
    let people = people.each_ref().map(presence_tests::LaidOut::new);
    let entities = [0, 1].map(|turn| {
        let column = |of: fn(u64) -> u64| Vec::from_iter((0..400).map(|id| of(id + 10 * turn)));
        Sheet::new(0..400)
            .with("radius", column(|id| if id % 9 == 0 { 20 } else { 0 }))
            .with("far_tier_radius", column(|id| id % 3 * 30))
            .with("flags", column(|id| if id % 200 == 0 { ALWAYS } else { FOCUS }.into()))
            .with("owner", column(|id| id % 300))
            .with("carrier", column(|id| if id % 20 == 5 { id % 390 + 1 } else { NO_ID }))
    });
    let clients =
        Sheet::new(0..20).with("pawn", Vec::from_iter((0..20u64).map(|id| id * 20 + 1))).all("velocity_x", 9.0);
    let settings = Settings {
        linger_seconds: 0.2,
        region_linger_seconds: 0.0,
        link_linger_seconds: 0.0,
        resync_seconds: 0.4,
        cell_size: 8.0,
        partition_warn_entities: 5,
        ..regions::NARROW
    };
    let owners = [0, 1].map(|turn| Vec::from_iter((0..50).map(|x| region([x, 0, 0], turn * 9 + x as u64 % 3))));
    for precision in Precision::BOTH {
        let (world, mut totals) = (lone_world(precision), [0; 8]);
        let pointer = world.pointer();
        let frame = |totals: &mut [u64; 8], turn: usize| unsafe {
            let place = [(turn % 4 * 90) as f64, 0.0, 0.0];
            let statuses = [
                presence_interest_configure(pointer, &settings),
                presence_remove_humans(pointer, &ids[turn % 4 * 30], 7),
                presence_set_humans(pointer, &people[turn % 4].humans()),
                presence_interest_set_entities(pointer, &abi::raw_entities(&entities[turn / 2 % 2])),
                presence_interest_remove_clients(pointer, &ids[turn % 4], 2),
                presence_interest_set_clients(pointer, &abi::raw_clients(&clients)),
                presence_interest_set_foci(pointer, 9, [point(place); 3].as_ptr(), turn as u32 % 4, &mut 0),
                presence_interest_set_explicit(pointer, 9, &ids[turn % 4 * 20], 20, &mut 0),
                presence_interest_hint(pointer, 9, place.as_ptr(), &mut 0),
                presence_interest_set_region_workers(pointer, owners[turn % 2].as_ptr(), 50),
                presence_tick(pointer, 0.125, &mut sized!(PresenceTick)),
                presence_interest_copy_members(pointer, 9, [0; 8].as_mut_ptr(), 8, &mut 0),
                presence_interest_copy_far(pointer, 9, [0; 8].as_mut_ptr(), 8, &mut 0),
                presence_interest_copy_regions(pointer, [PresenceRegion::default(); 8].as_mut_ptr(), 8, &mut 0),
                presence_interest_copy_links(pointer, [0; 8].as_mut_ptr(), 8, &mut 0),
            ];
            assert_eq!(statuses, [PRESENCE_OK; 15]);
            let (tick, routes) = (lists::last_tick(&world), lists::last_regions_tick(&world));
            let lengths = [tick.despawns, tick.spawns, tick.far_enters, tick.updates].map(|it| *it.starts.add(20));
            let others = [routes.subscribe_count, routes.closed_count, routes.resync_count, routes.crowded_count];
            totals.iter_mut().zip(lengths.into_iter().chain(others)).for_each(|(total, count)| *total += count);
        };
        assert!(allocations_in(|| (0..80).for_each(|turn| frame(&mut [0; 8], turn))) > 0);
        assert_eq!(allocations_in(|| (0..80).for_each(|turn| frame(&mut totals, turn))), 0, "{precision:?}");
        assert!(totals.iter().all(|&total| total > 100), "too little happened: {totals:?}");
    }
}

#[test]
fn a_mistaken_radius_is_refused_before_its_memory_is_spent() {
    let mut world = World::new(Config::with_threads(2));
    let steps = [
        Call::Set(Rows::range(Humans, 0, 20_000).with(X, Vec::from_iter((0..20_000).map(|id| id % 100)))).into(),
        Step::Clients(Sheet::new(0..2000).all("pawn", 0u64)),
        Call::SetMaxPairs(100_000).into(),
    ];
    steps.iter().for_each(|step| abi::send(&mut world, step).unwrap());
    assert_eq!(world.call(&Call::Tick(0.1)).unwrap_err().status, LIMIT);
    assert!(world.stats().memory_bytes < 100_000_000, "the ids alone of 40 million members would take 320 MB");

    abi::send(&mut world, &Step::RemoveClients(Vec::from_iter(5..2000))).unwrap();
    world.call(&Call::Tick(0.1)).unwrap();
    assert_eq!(lists::stats(&world).members, 100_000);
}
