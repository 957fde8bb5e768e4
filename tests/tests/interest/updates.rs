//! Which members are due, and how often.

use super::*;

/// Evaluates with ticks of `dt`, and gives how often each of the entities 1 to `N` is then updated in 24 ticks.
fn updates_in_24<const N: usize>(rig: &mut Rig<Interest>, dt: f64) -> [usize; N] {
    rig.clients(client().all("deny", 1u8));
    let all = Vec::from_iter((0..24).flat_map(|_| rig.tick(dt).updates));
    std::array::from_fn(|index| all.iter().filter(|&&id| id == index as u64 + 1).count())
}

#[test]
fn each_priority_is_updated_by_its_band_whose_edges_are_inclusive() {
    let cases = [
        (PRESENCE_PRIORITY_HIGH, [24, 24, 24, 6]),
        (PRESENCE_PRIORITY_NORMAL, [24, 6, 6, 2]),
        (PRESENCE_PRIORITY_LOW, [6, 2, 2, 2]),
        (PRESENCE_PRIORITY_BACKGROUND, [6, 0, 0, 0]),
    ];
    for (priority, counts) in cases {
        with_pawn(DEFAULTS, |rig| {
            let places = [30.0, rig.above(30.0), 80.0, rig.above(80.0)];
            rig.line(&places);
            rig.entities(Sheet::new(1..5).all("priority", priority));
            assert_eq!(updates_in_24(rig, 1.0 / 60.0), counts, "priority {priority}");
        });
    }
}

#[test]
fn the_band_is_that_of_the_nearest_focus_whatever_its_scale() {
    with_pawn(DEFAULTS, |rig| {
        rig.line(&[-50.0, 110.0, 1030.0]);
        rig.clients(client().all("scale", 4.0));
        let (tiny, wide) = (point([100.0, 0.0, 0.0]), point([900.0, 0.0, 0.0]));
        rig.foci(&[PresenceFocus { scale: 0.01, ..tiny }, PresenceFocus { half_size: [100.0; 3], ..wide }]);
        assert_eq!(updates_in_24(rig, INSTANT), [6, 24, 24]);
    });
}

#[test]
fn a_member_that_no_focus_can_see_is_in_the_far_band() {
    with_pawn(DEFAULTS, |rig| {
        rig.set(Rows::humans(&[1, 2]).with(X, [NAN, 0.0]).with(Realm, [0u8, 1]));
        rig.explicit(&[1, 2]);
        assert_eq!(updates_in_24(rig, INSTANT), [2, 2]);
    });
}

#[test]
fn an_override_gives_its_priority_other_bands_and_divisors() {
    with_pawn(Settings { low: tiers([5.0, 100.0], [0, 2, 3]), ..DEFAULTS }, |rig| {
        rig.line(&[5.0, 6.0, 100.0, 101.0, 100.0]);
        rig.entities(Sheet::new(1..5).all("priority", PRESENCE_PRIORITY_LOW));
        assert_eq!(updates_in_24(rig, INSTANT), [0, 12, 12, 8, 2]);
    });
}

#[test]
fn speed_caps_the_divisor_by_the_ticks_dt_but_never_stays_never() {
    for (dt, counts) in [(1.0 / 60.0, [2, 6, 24, 0]), (1.0 / 30.0, [4, 12, 24, 0]), (INSTANT, [2, 2, 2, 0])] {
        with_pawn(DEFAULTS, |rig| {
            rig.line(&[100.0; 4]);
            rig.entities(Sheet::new(1..5).with("speed", [20.0, 60.0, INF, INF]).with("priority", [0u8, 0, 0, 3]));
            assert_eq!(updates_in_24(rig, dt), counts);
        });
    }
}

#[test]
fn a_passenger_has_its_carriers_band_and_its_own_priority_and_speed() {
    with_pawn(DEFAULTS, |rig| {
        rig.line(&[100.0, 0.0, 0.0, 0.0]);
        rig.entities(Sheet::new(1..5).with("carrier", [NO_ID, 1, 1, 1]).with("priority", [0u8, 0, 1, 0]));
        rig.entities(Sheet::new([1, 4]).with("speed", [INF, 120.0]));
        assert_eq!(updates_in_24(rig, 1.0 / 60.0), [24, 2, 6, 12]);
    });
}

#[test]
fn a_divisor_lasts_until_the_next_evaluation() {
    with_pawn(DEFAULTS, |rig| {
        rig.put(1, 1.0);
        assert_eq!(rig.tick(TURN).updates, [0, 1]);
        rig.put(1, 100.0);
        rig.entities(entity(1).all("priority", PRESENCE_PRIORITY_BACKGROUND));
        assert_eq!([INSTANT, TURN].map(|dt| rig.tick(dt).updates), [vec![0, 1], vec![0]]);
    });
}

#[test]
fn updates_list_the_most_often_updated_first_and_then_by_id() {
    with_pawn(DEFAULTS, |rig| {
        rig.line(&[100.0, 50.0, 1.0].repeat(40));
        let rank = |id: &u64| (if *id == 0 { 0 } else { [0, 2, 1][*id as usize % 3] }, *id);
        for _ in 0..12 {
            let updates = rig.tick(TURN).updates;
            assert!(updates.is_sorted_by_key(rank) && !updates.is_sorted(), "{updates:?}");
        }
    });
}

#[test]
fn ids_are_spread_over_the_ticks_and_all_clients_get_an_entity_in_the_same_one() {
    for step in [1, 2, 12, 1 << 16, 1 << 32] {
        let mut rig = Rig::<Interest>::new(Precision::F32, 0);
        rig.set(Rows::humans(&Vec::from_iter((1..=2400).map(|index| index * step))).all(X, 100.0));
        rig.clients(Sheet::new(0..2));
        (0..2).for_each(|client| rig.take(Step::Foci(client, vec![point([0.0; 3])])));
        let counts = [(); 12].map(|()| {
            let updates = rig.tick(1.0 / 60.0).updates;
            assert_eq!(rig.lists()[1].updates, updates);
            updates.len()
        });
        assert_eq!(counts.iter().sum::<usize>(), 2400);
        assert!(counts.iter().all(|count| count.abs_diff(200) <= 50), "ids in steps of {step}: {counts:?}");
    }
}

#[test]
fn a_member_that_lingers_keeps_the_band_that_it_is_in() {
    with_pawn(Settings { linger_seconds: 100.0, ..DEFAULTS }, |rig| {
        rig.line(&[10.0]);
        rig.clients(client().all("scale", 0.1));
        rig.expect(TURN, &[], &[1]);
        rig.line(&[25.0]);
        assert!((0..24).all(|_| rig.tick(TURN).updates.contains(&1)));
    });
}
