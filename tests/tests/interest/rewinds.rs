//! Snapshots and copies, and the life of a tick's arrays. The histories rewind at every other moment.

use super::*;

/// A world whose last tick spawned 0 and 1, and subscribed regions.
fn busy_world() -> World {
    let mut world = lone_world(Precision::F32);
    let steps = [
        Call::Set(Rows::humans(&[0, 1]).all(X, 1.0)).into(),
        Step::Clients(client().all("pawn", 0u64)),
        Call::Tick(TURN).into(),
    ];
    steps.iter().for_each(|step| abi::send(&mut world, step).unwrap());
    world
}

#[test]
fn a_world_that_has_not_ticked_has_empty_lists() {
    let world = lone_world(Precision::F32);
    assert_eq!((lists::heard(&world), lists::routes(&world)), (vec![], Routes::default()));
    assert_eq!((lists::members(&world, 0), lists::far(&world, 0)), (vec![], vec![]));
    assert_eq!((lists::regions(&world), lists::links(&world)), (vec![], vec![]));
}

#[test]
fn a_restore_keeps_what_is_held_but_not_the_lists_and_a_copy_keeps_both() {
    let (source, mut restored, mut copy) = (busy_world(), busy_world(), lone_world(Precision::F32));
    restored.restore(&source.save().unwrap()).unwrap();
    copy.copy_from(&source).unwrap();
    assert_eq!((lists::heard(&restored), lists::routes(&restored)), (vec![], Routes::default()));
    assert_eq!((lists::heard(&copy), lists::routes(&copy)), (lists::heard(&source), lists::routes(&source)));
    for world in [restored, copy] {
        assert_eq!((lists::members(&world, 0), lists::regions(&world)), (vec![0, 1], lists::regions(&source)));
    }
}

#[test]
fn going_back_to_before_the_first_call_forgets_everything() {
    let empty = lone_world(Precision::F32);
    let (mut restored, mut copy) = (busy_world(), busy_world());
    restored.restore(&empty.save().unwrap()).unwrap();
    copy.copy_from(&empty).unwrap();
    for mut world in [restored, copy] {
        assert_eq!(world.save(), empty.save());
        world.call(&Call::Tick(100.0)).unwrap();
        assert_eq!((lists::heard(&world), lists::routes(&world)), (vec![], Routes::default()));
    }
}

#[test]
fn every_call_shows_in_the_hash() {
    let entities = ["radius", "far_tier_radius", "speed", "priority", "carrier", "owner", "flags"];
    let clients = ["pawn", "velocity_x", "velocity_y", "velocity_z", "scale", "hint_mode"];
    let clients = clients.into_iter().chain(["kinds", "allow", "require", "deny"]);
    let steps = (entities.map(|name| Step::Entities(entity(0).all(name, 1u8))).into_iter())
        .chain(clients.map(|name| Step::Clients(client().all(name, 2u8))))
        .chain([NO_LINGER.into(), Step::RemoveClients(vec![0]), Step::Owners(vec![PresenceRegion::default()])])
        .chain([Step::Foci(0, vec![point([0.0; 3])]), Step::Explicit(0, vec![0]), Step::Hint(0, Some([0.0; 3]))]);
    let mut hashes = std::collections::BTreeSet::from([busy_world().state_hash()]);
    for step in steps {
        let mut world = busy_world();
        abi::send(&mut world, &step).unwrap();
        assert!(hashes.insert(world.state_hash()), "{step:?}");
    }
}

#[test]
fn a_ticks_arrays_outlive_set_calls_and_a_refused_tick() {
    let mut world = busy_world();
    let (tick, heard, routes) = (lists::last_tick(&world), lists::heard(&world), lists::routes(&world));
    let regions = lists::last_regions_tick(&world);
    let steps = [
        Call::Set(Rows::range(Humans, 0, 500).with(X, Vec::from_iter(0..500))).into(),
        Step::RemoveClients(vec![0]),
        Step::Clients(Sheet::new(1..500).with("pawn", Vec::from_iter(1..500u32))),
        Call::SetMaxPairs(1000).into(),
    ];
    steps.iter().for_each(|step| abi::send(&mut world, step).unwrap());
    assert_eq!(world.call(&Call::Tick(TURN)).unwrap_err().status, LIMIT);
    assert_eq!(unsafe { lists::heard_in(&tick) }, heard);
    assert_eq!(unsafe { listed(regions.subscribes, regions.subscribe_count) }, routes.subscribes);
}
