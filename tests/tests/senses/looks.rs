//! When an NPC looks, and whom it sees and hears.

use super::*;

/// Its cone is the half of space on the positive side of x.
fn facing_x() -> Sheet {
    npc().all("forward_x", 1.0).all("cone", 0.0)
}

#[test]
fn the_range_is_ten_and_inclusive_in_every_direction_and_an_npc_never_senses_itself() {
    with_npc(npc(), |rig| {
        let beyond = rig.above(10.0);
        let places = [[10.0, 0.0, 0.0], [0.0, -6.0, 8.0], [0.0; 3], [-beyond, 0.0, 0.0], [0.0, beyond, 0.0], [6.0; 3]];
        rig.set(Rows::range(Humans, 1, 6).at(&places));
        rig.take(Step::Noise(vec![0]));
        rig.tick(0.1, &[], &[], &[1, 2, 3]);
    });
}

#[test]
fn a_range_may_be_zero_or_infinite() {
    with_npc(npc().all("range", 0.0), |rig| {
        rig.set(Rows::range(Humans, 1, 4).with(X, [0.0, 0.001, 1e17, NAN]));
        assert_eq!(rig.look(0.1), [1]);
        rig.take(npc().all("range", INF));
        assert_eq!(rig.look(0.1), [1, 2, 3]);
    });
}

#[test]
fn both_ranges_reach_to_the_edge_of_the_targets_body_and_the_npcs_own_adds_nothing() {
    with_npc(facing_x().all("listen_range", 4.0), |rig| {
        rig.set(Rows::range(Humans, 0, 5).with(X, [0.0, 12.0, 12.5, -6.0, -6.5]).all(BodyRadius, 2.0));
        rig.take(Step::Noise(vec![3, 4]));
        assert_eq!(rig.look(0.1), [1, 3]);
    });
}

#[test]
fn the_default_cone_is_blind_only_where_the_dot_is_below_minus_four_fifths() {
    for length in [1.0, 1e-300, 1e300] {
        with_npc(npc().all("forward_z", length), |rig| {
            let places = [[0.0, 0.0, 5.0], [5.0, 0.0, 0.0], [0.0, 3.0, -4.0], [0.0, 2.99, -4.0], [0.0, 0.0, -5.0]];
            rig.set(Rows::range(Humans, 1, 5).at(&places));
            assert_eq!(rig.look(0.1), [1, 2, 3], "with a forward of length {length}");
        });
    }
}

#[test]
fn a_cone_goes_from_all_round_to_straight_ahead_and_always_holds_the_npcs_own_place() {
    with_npc(facing_x(), |rig| {
        let places = [[0.0; 3], [4.0, 0.0, 0.0], [3.0, 4.0, 0.0], [0.0, 0.0, 4.0], [-4.0, 0.0, 0.0]];
        rig.set(Rows::range(Humans, 1, 5).at(&places));
        for (cone, last) in [(-1.0, 5), (0.0, 4), (0.6, 3), (0.61, 2), (1.0, 2)] {
            rig.take(npc().all("cone", cone));
            assert_eq!(rig.look(0.1), Vec::from_iter(1..=last), "with a cone of {cone}");
        }
        rig.take(npc().all("forward_x", 0.0));
        assert_eq!(rig.look(0.1), [1, 2, 3, 4, 5], "without a forward there is no cone");
    });
}

#[test]
fn a_noise_is_heard_from_any_direction_within_ten() {
    with_npc(facing_x().all("range", 5.0), |rig| {
        let beyond = rig.above(10.0);
        rig.set(Rows::range(Humans, 1, 6).with(X, [-10.0, 7.0, 3.0, 4.0, -beyond, -1.0]));
        rig.take(Step::Noise(vec![1, 2, 3, 5]));
        rig.tick(0.1, &[], &[], &[1, 2, 3, 4]);
        assert_eq!(Vec::from_iter(rig.known().iter().map(|it| it.3)), [HEARD, HEARD, SEEN | HEARD, SEEN]);
    });
}

#[test]
fn a_noise_is_new_at_the_next_tick_and_lasts_one_second_whatever_the_steps() {
    for steps in [1, 10, 60] {
        with_npc(facing_x(), |rig| {
            rig.put(1, -3.0);
            rig.take(Step::Noise(vec![1]));
            assert_eq!(rig.look(5.0), [1]);
            (0..steps).for_each(|_| assert_eq!(rig.look(1.0 / f64::from(steps)), [1]));
            assert_eq!(rig.look(0.001), []);
        });
    }
}

#[test]
fn a_noise_moves_with_its_maker_and_a_second_one_starts_the_time_again() {
    with_npc(facing_x(), |rig| {
        rig.put(1, -30.0);
        rig.take(Step::Noise(vec![1]));
        assert_eq!(rig.look(0.1), []);
        rig.put(1, -3.0);
        assert_eq!(rig.look(0.75), [1]);
        rig.take(Step::Noise(vec![1, 1]));
        assert_eq!([rig.look(0.75), rig.look(0.75), rig.look(0.75)], [vec![1], vec![1], vec![]]);
    });
}

#[test]
fn a_noise_ends_with_a_maker_that_a_tick_has_seen_it_with_and_with_no_other() {
    with_npc(facing_x(), |rig| {
        rig.set(Rows::humans(&[1, 2]).all(X, -30.0));
        rig.take(Step::Noise(vec![1, 3]));
        assert_eq!(rig.look(0.1), []);
        rig.take(Step::Noise(vec![2]));
        rig.put(3, -30.0);
        rig.take(Call::Remove(Humans, vec![1, 2, 3]));
        rig.set(Rows::humans(&[1, 2, 3]).all(X, -3.0));
        assert_eq!(rig.look(0.1), [2, 3]);
    });
}

#[test]
fn kinds_and_masks_choose_who_is_seen_or_heard() {
    let cases: [(_, u64, &[u64]); 5] = [
        ("kinds", 0, &[1, 2, 3, 4]),
        ("kinds", 1 << 63 | 2, &[2, 4]),
        ("allow", 3, &[2, 3, 4]),
        ("require", 3, &[4]),
        ("deny", 2, &[1, 2]),
    ];
    for (name, mask, expected) in cases {
        with_npc(npc().all(name, mask), |rig| {
            rig.set(Rows::range(Humans, 1, 4).all(X, 1.0).with(Kind, [0u8, 1, 2, 63]).with(Access, [0u8, 1, 2, 3]));
            rig.take(Step::Noise(vec![1, 2, 3, 4]));
            assert_eq!(rig.look(0.1), expected, "with {name} {mask}");
        });
    }
}

#[test]
fn a_disabled_npc_senses_the_enabled_humans_of_its_humans_realm() {
    with_npc(npc(), |rig| {
        let flags = [PRESENCE_HUMAN_DISABLED, 0, 0, PRESENCE_HUMAN_DISABLED];
        rig.set(Rows::range(Humans, 0, 4).all(X, 50.0).with(Realm, [7u8, 7, 0, 7]).with(Flags, flags));
        assert_eq!(rig.look(0.1), [1]);
        rig.set(human(0).all(Realm, 0u8));
        assert_eq!(rig.look(0.1), [2]);
    });
}

#[test]
fn an_interval_of_zero_looks_even_when_no_time_passes_and_an_infinite_one_never() {
    with_npc(npc(), |rig| {
        rig.put(1, 1.0);
        rig.tick(0.0, &[], &[], &[1]);
        rig.put(2, 1.0);
        rig.take(npc().all("interval", 1e-9));
        rig.tick(0.0, &[], &[], &[]);
        rig.take(npc().all("interval", INF));
        rig.tick(1e6, &[], &[1], &[]);
    });
}

#[test]
fn npcs_look_every_half_second_spread_evenly_over_the_ticks() {
    for stride in [1, 2, 30, 1 << 32] {
        let (mut rig, ids) = (Rig::<Senses>::new(Precision::F32, 0), Vec::from_iter((1..=600).map(|n| n * stride)));
        rig.put(0, 1.0);
        rig.set(Rows::humans(&ids).all(X, 0.0).all(Kind, 1u8));
        // With no memory, each look is reported.
        rig.take(Sheet::new(ids.clone()).all("kinds", 1u8).all("memory", 0.0));
        let tick = |_| {
            rig.take(Call::Tick(1.0 / 32.0));
            Vec::from_iter(rig.lists().sensed.iter().map(|pair| pair.0))
        };
        let lookers = Vec::from_iter((0..32).map(tick));
        assert_eq!(lookers[..16], lookers[16..]);
        let mut all = lookers[..16].concat();
        all.sort_unstable();
        assert_eq!(all, ids, "each looks once in an interval");
        let loads = Vec::from_iter(lookers.iter().map(Vec::len));
        assert!(loads.iter().all(|load| (30..=45).contains(load)), "ids {stride} apart give {loads:?}");
    }
}

#[test]
fn the_clock_starts_again_after_a_tick_without_npcs() {
    with_npc(npc(), |rig| {
        rig.take(Call::Tick(0.3));
        rig.take(Step::Remove(vec![0]));
        rig.take(Call::Tick(0.3));
        rig.put(1, 1.0);
        rig.take(npc().all("interval", 1.0));
        // The phase of id 0 is 0.618.
        rig.tick(0.38, &[], &[], &[]);
        rig.tick(0.01, &[], &[], &[1]);
    });
}
