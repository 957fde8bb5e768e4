//! Who enters a set, who stays, and who leaves.

use super::*;

#[test]
fn an_entity_enters_on_the_radius_and_stays_out_to_the_exit_margin() {
    with_pawn(NO_LINGER, |rig| {
        let (beyond_radius, beyond_margin) = (rig.above(120.0), rig.above(136.0));
        rig.line(&[120.0, beyond_radius, -120.0]);
        rig.expect(TURN, &[], &[1, 3]);
        rig.line(&[136.0, 130.0, -beyond_margin]);
        rig.expect(TURN, &[(3, OUTSIDE)], &[]);
        rig.put(3, -121.0);
        assert_eq!(rig.look(), [0, 1]);
    });
}

#[test]
fn distance_is_to_the_centre_and_in_three_dimensions_even_in_a_planar_world() {
    with_pawn(DEFAULTS, |rig| {
        rig.scatter(&[[40.0, 80.0, -80.0], [40.0, 80.5, -80.0], [0.0, 121.0, 0.0], [121.0, 0.0, 0.0]]);
        rig.set(human(4).all(BodyRadius, 50.0));
        assert_eq!(rig.look(), [0, 1]);
    });
}

#[test]
fn an_own_radius_replaces_the_setting_up_to_the_max_radius() {
    with_pawn(NO_LINGER, |rig| {
        rig.line(&[10.0, 10.5, 500.0, 1024.0, 1024.5]);
        rig.entities(Sheet::new(1..6).with("radius", [10.0, 10.0, 500.0, INF, 5000.0]));
        assert_eq!(rig.look(), [0, 1, 3, 4]);
        rig.line(&[26.0, 10.5, 516.5, 1040.0]);
        rig.entities(entity(2).all("radius", 0.0));
        rig.expect(TURN, &[(3, OUTSIDE)], &[2]);
    });
}

#[test]
fn a_member_lingers_from_the_first_evaluation_that_finds_it_outside() {
    with_pawn(DEFAULTS, |rig| {
        rig.put(1, 0.0);
        rig.expect(TURN, &[], &[1]);
        rig.put(1, 500.0);
        rig.expect(100.0, &[], &[]);
        (0..3).for_each(|_| rig.expect(TURN, &[], &[]));
        rig.expect(TURN, &[(1, OUTSIDE)], &[]);
    });
}

#[test]
fn a_return_to_the_exit_margin_restarts_the_linger() {
    with_pawn(DEFAULTS, |rig| {
        for x in [0.0, 500.0, 500.0, 136.0, 500.0, 500.0] {
            rig.put(1, x);
            assert_eq!(rig.tick(0.5).despawns, []);
        }
        rig.expect(0.5, &[(1, OUTSIDE)], &[]);
    });
}

#[test]
fn ten_tenths_of_a_second_end_a_linger_of_one_despite_rounding() {
    with_pawn(Settings { eval_hz: 100.0, ..DEFAULTS }, |rig| {
        rig.put(1, 0.0);
        rig.expect(0.1, &[], &[1]);
        rig.put(1, 500.0);
        (0..10).for_each(|_| rig.expect(0.1, &[], &[]));
        rig.expect(0.1, &[(1, OUTSIDE)], &[]);
    });
}

#[test]
fn a_member_that_is_nowhere_or_in_another_realm_lingers_like_any_other() {
    with_pawn(DEFAULTS, |rig| {
        rig.line(&[1.0, 2.0]);
        rig.expect(TURN, &[], &[1, 2]);
        rig.set(Rows::humans(&[1, 2]).with(X, [NAN, 2.0]).with(Realm, [0u8, 7]));
        rig.expect(TURN, &[], &[]);
        rig.expect(1.0, &[(1, OUTSIDE), (2, OUTSIDE)], &[]);
    });
}

#[test]
fn the_pawn_and_owned_explicit_and_always_relevant_entities_are_in_from_any_realm_or_nowhere() {
    with_pawn(NO_LINGER, |rig| {
        rig.set(Rows::range(Humans, 1, 8).with(X, [1e9, NAN].repeat(4)).all(Realm, 5u8));
        rig.entities(Sheet::new(1..3).all("owner", 0u64));
        rig.entities(Sheet::new(3..5).all("flags", ALWAYS));
        rig.entities(Sheet::new(7..9).all("owner", 1u64));
        rig.explicit(&[5, 6]);
        rig.put(0, NAN);
        assert_eq!(rig.look(), [0, 1, 2, 3, 4, 5, 6]);
    });
}

#[test]
fn an_owner_and_a_pawn_may_be_named_before_they_exist() {
    with_pawn(DEFAULTS, |rig| {
        rig.put(1, 1e6);
        rig.entities(entity(1).all("owner", 9u64));
        rig.tick(TURN);
        rig.clients(Sheet::new([9]).all("pawn", 2u64));
        rig.tick(TURN);
        assert_eq!(rig.members(9), [1]);
        rig.put(2, 100.0);
        rig.tick(TURN);
        assert_eq!(rig.members(9), [0, 1, 2]);
    });
}

#[test]
fn no_id_names_nobody_in_any_type_even_where_that_id_exists() {
    with_pawn(NO_LINGER, |rig| {
        rig.set(Rows::humans(&[255, u64::MAX]).all(X, 1e6));
        rig.clients(Sheet::new([255, u64::MAX]).all("pawn", u8::MAX));
        rig.entities(entity(0).all("owner", u8::MAX).all("carrier", u32::MAX));
        assert_eq!((rig.look(), rig.members(255), rig.members(u64::MAX)), (vec![0], vec![], vec![]));
        rig.entities(entity(0).all("owner", 255u16));
        rig.explicit(&[u64::MAX]);
        assert_eq!((rig.look(), rig.members(255)), (vec![0, u64::MAX], vec![0]));
    });
}

#[test]
fn the_first_sixteen_different_explicit_ids_are_taken_and_replace_the_last() {
    with_pawn(NO_LINGER, |rig| {
        rig.line(&[1e6; 20]);
        assert_eq!(rig.explicit(&Vec::from_iter((1..=20).rev().flat_map(|id| [id, 20, id]))), 16);
        rig.expect(TURN, &[], &Vec::from_iter(5..=20));
        assert_eq!(rig.explicit(&[2, 2, 7]), 2);
        assert_eq!(rig.look(), [0, 2, 7]);
    });
}

#[test]
fn a_withdrawn_explicit_id_lingers() {
    with_pawn(DEFAULTS, |rig| {
        rig.put(1, 1e6);
        rig.explicit(&[1]);
        rig.expect(TURN, &[], &[1]);
        assert_eq!(rig.explicit(&[]), 0);
        rig.expect(TURN, &[], &[]);
        rig.expect(1.0, &[(1, OUTSIDE)], &[]);
    });
}

#[test]
fn under_a_lowered_cap_the_first_explicit_ids_count() {
    with_pawn(NO_LINGER, |rig| {
        rig.line(&[1e6; 3]);
        rig.explicit(&[3, 1, 2]);
        rig.take(Settings { max_explicit_per_client: 2, ..NO_LINGER });
        assert_eq!(rig.look(), [0, 1, 3]);
    });
}

#[test]
fn a_pooled_entity_is_despawned_and_spawned_in_one_tick_and_has_the_defaults() {
    with_pawn(DEFAULTS, |rig| {
        rig.line(&[1.0, 1.0, 1.0]);
        rig.entities(Sheet::new(1..4).all("radius", 900.0).all("flags", ALWAYS).all("owner", 0u64));
        rig.expect(TURN, &[], &[1, 2, 3]);
        rig.take(Call::Remove(Humans, vec![1, 2, 3]));
        rig.line(&[1.0, 130.0]);
        rig.expect(TURN, &[(1, REMOVED), (2, REMOVED), (3, REMOVED)], &[1]);
    });
}

#[test]
fn a_removed_client_is_listed_once_more_to_despawn_all_it_held() {
    with_pawn(DEFAULTS, |rig| {
        rig.line(&[1.0, 500.0]);
        rig.entities(entity(2).all("far_tier_radius", 900.0));
        rig.tick(TURN);
        rig.take(Step::RemoveClients(vec![0, 0, 77]));
        rig.remove_human(1);
        assert_eq!(rig.members(0), [0, 1]);
        let despawns = vec![(0, CLIENT_REMOVED), (1, CLIENT_REMOVED | REMOVED)];
        assert_eq!(rig.tick(INSTANT), Heard { despawns, far_leaves: vec![2], ..Heard::default() });
        rig.tick(INSTANT);
        assert_eq!((rig.lists(), rig.members(0)), (vec![], vec![]));
    });
}

#[test]
fn a_pooled_client_starts_afresh_without_its_foci_explicit_ids_hint_or_masks() {
    with_pawn(DEFAULTS, |rig| {
        rig.line(&[1000.0, 2000.0, 170.0, 1.0]);
        rig.set(human(4).all(Access, 1u8));
        rig.clients(client().all("deny", 1u8));
        rig.foci(&[point([1000.0, 0.0, 0.0])]);
        rig.explicit(&[2]);
        rig.hint([60.0, 0.0, 0.0]);
        rig.expect(INSTANT, &[], &[1, 2, 3]);
        rig.take(Step::RemoveClients(vec![0]));
        rig.clients(client().all("pawn", 0u64));
        rig.expect(INSTANT, &[0, 1, 2, 3].map(|id| (id, CLIENT_REMOVED)), &[0, 4]);
        assert!(rig.hint([0.0; 3]));
    });
}

#[test]
fn every_client_is_listed_in_order_of_id_even_if_it_hears_nothing() {
    with_pawn(DEFAULTS, |rig| {
        rig.clients(Sheet::new([u64::MAX, 7, 1 << 40]));
        rig.tick(TURN);
        assert_eq!(rig.lists()[1..], [7, 1 << 40, u64::MAX].map(|client| Heard { client, ..Heard::default() }));
    });
}

#[test]
fn doubles_keep_their_edges_far_from_the_origin() {
    let (mut rig, far) = (Rig::<Interest>::new(Precision::F64, 0), 1e11);
    rig.take(NO_LINGER);
    rig.set(Rows::range(Humans, 0, 4).with(X, [0.0, 120.0, 120.001, -1000.0].map(|x| far + x)));
    rig.clients(client().all("pawn", 0u64));
    rig.foci(&[point([far - 1120.0, 0.0, 0.0])]);
    assert_eq!(rig.look(), [0, 1, 3]);
    rig.put(1, far + 136.001);
    rig.expect(TURN, &[(1, OUTSIDE)], &[]);
}

#[test]
fn a_member_that_vanishes_is_not_mistaken_for_one_that_was_added_after_the_last_values_were_set() {
    with_pawn(NO_LINGER, |rig| {
        rig.line(&[1000.0; 63]);
        rig.entities(entity(5).all("priority", PRESENCE_PRIORITY_HIGH));
        rig.set(Rows::range(Humans, 64, 336).with(X, Vec::from_iter((64..400).map(|id| f64::from(id) * 20.0))));
        rig.set(Rows::humans(&[66, 69]).with(X, [20.0, 10.0]));
        rig.expect(TURN, &[], &[66, 69]);
        (0..8).for_each(|_| rig.expect(TURN, &[], &[]));
        rig.put(66, NAN);
        rig.expect(TURN, &[(66, OUTSIDE)], &[]);
    });
}
