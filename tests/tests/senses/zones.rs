//! Safe zones.

use presence_tests::{Answer, Query};

use super::*;

fn zone_at(x: f64) -> Sheet {
    Sheet::new([0]).all("x", x)
}

fn zones(rig: &mut Rig<Senses>) -> Vec<PresenceSafeZone> {
    rig.twins.each(|world| abi::zones(world))
}

#[test]
fn a_zone_has_a_radius_of_thirty_and_an_inclusive_edge_that_a_body_may_touch() {
    with_npc(npc().all("range", INF), |rig| {
        let beyond = rig.above(30.0);
        rig.set(Rows::range(Humans, 1, 4).with(X, [30.0, beyond, 32.0, 32.0]).with(BodyRadius, [0.0, 0.0, 2.0, 1.5]));
        rig.take(Step::SetZones(zone_at(0.0)));
        rig.tick(0.1, &[], &[], &[2, 4]);
    });
}

#[test]
fn a_radius_is_at_least_one() {
    with_npc(npc(), |rig| {
        rig.set(Rows::humans(&[1, 2]).with(X, [6.0, 6.01]));
        for radius in [0.99, 0.0, -5.0, -INF] {
            rig.take(Step::SetZones(zone_at(5.0).all("radius", radius)));
            assert_eq!((zones(rig)[0].radius, rig.look(0.1)), (1.0, vec![2]));
        }
    });
}

#[test]
fn a_zone_protects_only_its_kinds_in_its_realm_and_nobody_until_it_is_placed() {
    with_npc(npc(), |rig| {
        rig.set(Rows::humans(&[1, 2]).all(X, 1.0).with(Kind, [0u8, 63]));
        let changes: [(_, &[u64]); 4] = [
            (Sheet::new([0]).all("radius", INF), &[1, 2]),
            (zone_at(0.0), &[]),
            (Sheet::new([0]).all("kinds", 1u64 << 63), &[1]),
            (Sheet::new([0]).all("realm", 1u8), &[1, 2]),
        ];
        for (change, expected) in changes {
            rig.take(Step::SetZones(change));
            assert_eq!(rig.look(0.1), expected);
        }
    });
}

#[test]
fn protection_starts_and_ends_in_the_very_tick_and_what_is_known_ages_out() {
    with_npc(npc(), |rig| {
        rig.set(Rows::humans(&[1, 2]).with(X, [5.0, -5.0]));
        assert_eq!(rig.look(1.0), [1, 2]);
        rig.take(Step::SetZones(zone_at(5.0).all("radius", 2.0)));
        assert_eq!(rig.look(1.0), [2]);
        rig.put(2, 4.0);
        assert_eq!(rig.look(1.0), []);
        assert_eq!(rig.known(), [(1, 5.0, 2.0, SEEN), (2, -5.0, 1.0, SEEN)]);
        rig.tick(8.0, &[], &[1], &[]);
        rig.put(2, 8.0);
        assert_eq!(rig.look(0.5), [2]);
        rig.take(Step::RemoveZones(vec![0, 77]));
        rig.tick(0.0, &[], &[], &[1]);
    });
}

#[test]
fn a_protected_target_is_not_heard_and_is_no_candidate() {
    with_npc(npc(), |rig| {
        rig.put(1, 1.0);
        rig.take(Step::Noise(vec![1]));
        rig.take(Step::SetZones(zone_at(0.0)));
        rig.take(Step::SetVeto(Some(Veto::default())));
        assert_eq!(rig.look(0.1), []);
        assert_eq!(rig.twins.each(|world| abi::candidates(world)), []);
    });
}

#[test]
fn zones_are_listed_at_once_and_setting_that_list_gives_the_same_zones() {
    with_npc(npc(), |rig| {
        let sheet = Sheet::new([9, 2, 5]).at([0.1, 2.0, 3.0]).with("radius", [4.3, 0.5, 6.0]).all("realm", 7u8);
        rig.take(Step::SetZones(sheet.with("kinds", [1u8, 2, 3])));
        rig.take(Step::RemoveZones(vec![5]));
        let saved = zones(rig);
        assert_eq!(Vec::from_iter(saved.iter().map(|it| (it.id, it.realm, it.kinds))), [(2, 7, 2), (9, 7, 1)]);

        let [ids, realm, kinds] = [0, 40, 48].map(|offset| field_column(saved.as_ptr(), offset, PRESENCE_U64));
        let [x, y, z, radius] = [8, 16, 24, 32].map(|offset| field_column(saved.as_ptr(), offset, PRESENCE_F64));
        let rows = PresenceSafeZones { ids, x, y, z, radius, realm, kinds, ..sized!(PresenceSafeZones, count: 2) };
        let loaded = lone_world(rig.model.stage().kernel.precision());
        checked(unsafe { presence_senses_set_zones(loaded.pointer(), &rows) }).unwrap();
        assert_eq!(abi::zones(&loaded), saved);

        let mut out = [PresenceSafeZone::default(); 2];
        let count =
            output(0, |count| unsafe { presence_senses_copy_zones(loaded.pointer(), out.as_mut_ptr(), 1, count) });
        assert_eq!((count, out), (2, [saved[0], PresenceSafeZone::default()]));
    });
}

#[test]
fn a_zone_and_the_hosts_sensor_of_the_same_id_are_apart_but_share_max_pairs() {
    with_npc(npc(), |rig| {
        rig.take(Step::SetZones(zone_at(0.0)));
        rig.set(Rows::sensors(&[0]).all(X, 0.0).all(Radius, 1.0));
        rig.put(1, 5.0);
        rig.take(Call::SetMaxPairs(2));
        rig.refuses(Call::Tick(0.1), LIMIT, "max_pairs");
        rig.take(Call::SetMaxPairs(3));
        rig.tick(0.1, &[], &[], &[]);
        assert_eq!(rig.twins.each(|world| world.results()).counts, [1]);
        rig.take(Call::Remove(Sensors, vec![0]));
        assert_eq!(rig.look(0.1), []);
    });
}

#[test]
fn for_queries_setting_or_removing_a_zone_is_a_set_call() {
    let query = Query::Sensors { point: [0.0; 3], realm: 0, capacity: 4 };
    for step in [Step::SetZones(zone_at(1.0)), Step::RemoveZones(vec![0])] {
        let mut world = lone_world(Precision::F32);
        abi::send(&mut world, &Step::SetZones(zone_at(0.0))).unwrap();
        world.call(&Call::Tick(0.1)).unwrap();
        assert_eq!(world.find(&query), Ok(Answer::List(vec![], 0)), "a zone is not the host's sensor");
        abi::send(&mut world, &step).unwrap();
        assert!(world.find(&query).is_err(), "after {step:?}");
    }
}
