//! What frames cost.

use std::ffi::c_void;

use super::*;

unsafe extern "C" fn veto_the_first(_: *mut c_void, _: *const PresenceCandidate, vetoes: *mut u8, _: u64) {
    unsafe { vetoes.write(1) };
}

#[test]
fn warm_frames_allocate_nothing_with_either_veto_or_none() {
    let (ids, answers) = (Vec::from_iter(0..400), vec![0; 100_000]);
    let places = [0, 1, 2, 3].map(|turn| Vec::from_iter(ids.iter().map(|&id| ((id + id % 7 * turn * 9) % 400) as f64)));
    let people = places.map(|x| Rows::humans(&ids).with(X, x));
    let people = people.each_ref().map(presence_tests::LaidOut::new);
    let npcs = Sheet::new(0..100).all("forward_x", 1.0).all("memory", 0.7).all("lost_range", 12.0);
    let zones = [50.0, 70.0].map(|x| Sheet::new([0]).all("x", x).all("radius", 5.0));
    let vetoes = [None, Some(sized!(PresenceVeto)), Some(sized!(PresenceVeto, callback: Some(veto_the_first)))];
    for (precision, veto) in Precision::BOTH.into_iter().flat_map(|precision| vetoes.map(|veto| (precision, veto))) {
        let (world, mut totals) = (lone_world(precision), [0; 3]);
        let pointer = world.pointer();
        veto.inspect(|veto| checked(unsafe { presence_senses_set_veto(pointer, veto) }).unwrap());
        let frame = |totals: &mut [u64; 3], turn: usize| unsafe {
            let statuses = [
                presence_remove_humans(pointer, &ids[turn % 4 * 30], 5),
                presence_set_humans(pointer, &people[turn % 4].humans()),
                presence_senses_remove(pointer, &ids[turn % 4], 2),
                presence_senses_set(pointer, &abi::raw_npcs(&npcs)),
                presence_senses_set_zones(pointer, &abi::raw_zones(&zones[turn % 2])),
                presence_senses_make_noise(pointer, &ids[turn % 4 * 20], 20),
                presence_tick(pointer, 0.25, &mut sized!(PresenceTick)),
                presence_senses_resolve(pointer, answers.as_ptr(), abi::last_tick(&world).candidate_count),
                presence_senses_copy_memories(pointer, 9, [PresenceMemory::default(); 8].as_mut_ptr(), 8, &mut 0),
            ];
            assert_eq!(statuses, [PRESENCE_OK; 9]);
            let tick = abi::last_tick(&world);
            *totals = [totals[0] + tick.lost_count, totals[1] + tick.forgotten_count, totals[2] + tick.sensed_count];
        };
        assert!(allocations_in(|| (0..40).for_each(|turn| frame(&mut [0; 3], turn))) > 0);
        assert_eq!(allocations_in(|| (0..40).for_each(|turn| frame(&mut totals, turn))), 0, "{precision:?}, {veto:?}");
        assert!(totals.iter().all(|&total| total > 100), "too little happened: {totals:?}");
    }
}

#[test]
fn a_mistaken_range_is_refused_before_its_memory_is_spent() {
    let mut world = World::new(Config::with_threads(2));
    let set = |world: &mut World, npcs: u64| {
        let npcs = Sheet::new(0..npcs).all("range", INF).all("interval", 0.0);
        abi::send(world, &npcs.into()).unwrap();
        world.call(&Call::Tick(0.1))
    };
    world.call(&Call::Set(Rows::range(Humans, 0, 4000).with(X, Vec::from_iter(0..4000_u32)))).unwrap();
    world.call(&Call::SetMaxPairs(4000 * 3999 - 1)).unwrap();
    assert_eq!(set(&mut world, 4000).unwrap_err().status, LIMIT);
    assert!(world.stats().memory_bytes < 100_000_000, "16 million notes would take 770 MB");

    abi::send(&mut world, &Step::Remove(Vec::from_iter(400..4000))).unwrap();
    set(&mut world, 400).unwrap();
    assert_eq!(abi::last_tick(&world).sensed_count, 400 * 3999);
}
