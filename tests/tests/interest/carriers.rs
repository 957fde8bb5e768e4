//! Passengers and their carriers.

use super::*;

/// Runs `test` where the client holds ship 3, with a cart 2 aboard that carries 1. The two are placed far off.
fn with_ship(settings: Settings, test: impl Fn(&mut Rig<Interest>)) {
    with_pawn(settings, |rig| {
        rig.line(&[1e6, NAN, 100.0]);
        rig.entities(Sheet::new([1, 2]).with("carrier", [2u8, 3]));
        rig.clients(client().all("deny", 1u8));
        rig.expect(TURN, &[], &[3, 2, 1]);
        test(rig);
    });
}

fn hide(id: u64) -> Rows {
    human(id).all(Access, 1u8)
}

/// Each of `ids` rides on the next id.
fn chain(ids: std::ops::Range<u64>) -> Step {
    Step::Entities(Sheet::new(ids.clone()).with("carrier", Vec::from_iter(ids.map(|id| id + 1))))
}

#[test]
fn passengers_linger_with_their_carrier_and_leave_before_it_in_one_evaluation() {
    with_ship(DEFAULTS, |rig| {
        rig.line(&[0.0, 0.0, 500.0]);
        rig.expect(TURN, &[], &[]);
        rig.expect(1.0, &[(1, OUTSIDE), (2, OUTSIDE), (3, OUTSIDE)], &[]);
    });
}

#[test]
fn spawns_go_by_rising_and_despawns_by_falling_number_of_carriers_and_then_by_id() {
    with_pawn(NO_LINGER, |rig| {
        rig.line(&[1.0; 6]);
        rig.entities(Sheet::new(1..7).with("carrier", [5, NO_ID, 1, 2, NO_ID, 4]));
        rig.expect(TURN, &[], &[2, 5, 1, 4, 3, 6]);
        rig.line(&[500.0; 6]);
        rig.entities(Sheet::new(1..7).with("carrier", [NO_ID, 1, NO_ID, NO_ID, 2, NO_ID]));
        rig.expect(TURN, &[3, 6, 1, 4, 2, 5].map(|id| (id, OUTSIDE)), &[]);
    });
}

#[test]
fn a_passengers_own_place_realm_radii_and_always_flag_play_no_part() {
    with_pawn(DEFAULTS, |rig| {
        rig.set(Rows::range(Humans, 1, 4).with(X, [0.0, 500.0, 0.0, 800.0]).with(Realm, [0u8, 0, 9, 0]));
        rig.entities(entity(1).all("carrier", 2u8).all("radius", INF).all("far_tier_radius", INF).all("flags", ALWAYS));
        rig.entities(Sheet::new([3, 4]).with("carrier", [4, NO_ID]).with("radius", [1.0, 800.0]));
        let heard = rig.tick(TURN);
        assert_eq!((heard.spawns, heard.far_enters), (vec![4, 3], vec![]));
    });
}

#[test]
fn hidden_crew_stay_hidden_on_a_visible_ship_with_all_that_they_carry() {
    with_ship(DEFAULTS, |rig| {
        rig.set(hide(2));
        rig.expect(INSTANT, &[(1, UNAUTHORISED), (2, UNAUTHORISED)], &[]);
        assert_eq!(rig.look(), [0, 3]);
    });
}

#[test]
fn a_hidden_or_disabled_ship_hides_all_aboard_even_the_pawn_in_the_very_next_tick() {
    for (rows, reason) in [(hide(3), UNAUTHORISED), (human(3).all(Flags, PRESENCE_HUMAN_DISABLED), DISABLED)] {
        with_ship(DEFAULTS, |rig| {
            rig.board(0, 1);
            rig.expect(TURN, &[], &[]);
            rig.set(rows.clone());
            rig.expect(INSTANT, &[(0, UNAUTHORISED), (1, UNAUTHORISED), (2, UNAUTHORISED), (3, reason)], &[]);
            assert_eq!(rig.look(), []);
        });
    }
}

#[test]
fn an_authorised_passenger_that_is_the_pawn_owned_or_explicit_keeps_its_outermost_carrier() {
    let pins = [
        Step::Clients(client().all("pawn", 1u8)),
        Step::Entities(entity(1).all("owner", 0u8)),
        Step::Explicit(0, vec![1]),
    ];
    for pin in pins {
        with_ship(NO_LINGER, |rig| {
            rig.take(pin.clone());
            rig.remove_human(0);
            rig.put(3, NAN);
            assert_eq!(rig.look(), [1, 2, 3]);
            rig.set(hide(1));
            assert_eq!(rig.look(), []);
        });
    }
}

#[test]
fn a_passenger_under_a_hidden_carrier_does_not_keep_its_outermost_carrier() {
    with_ship(NO_LINGER, |rig| {
        rig.explicit(&[1]);
        rig.set(hide(2));
        rig.put(3, 1e6);
        assert_eq!(rig.look(), [0]);
    });
}

#[test]
fn a_pawn_or_unit_that_rides_sees_from_its_outermost_carrier() {
    with_pawn(NO_LINGER, |rig| {
        rig.set(Rows::range(Humans, 1, 6).with(X, [1e3, 1e3, 0.0, 2e3, 2e3, 0.0]).with(Realm, [7u8, 7, 0, 0, 0, 0]));
        rig.entities(entity(3).all("owner", 0u8).all("flags", FOCUS).all("carrier", 4u8));
        rig.board(0, 1);
        assert_eq!(rig.look(), [0, 1, 2, 3, 4, 5]);
    });
}

#[test]
fn a_member_that_boards_brings_an_evaluation_and_leaves_at_once_if_its_ship_is_not_in_the_set() {
    with_pawn(DEFAULTS, |rig| {
        rig.line(&[1.0, 1.0, 1.0, 500.0]);
        rig.clients(client().all("deny", 1u8));
        rig.expect(TURN, &[], &[1, 2, 3]);
        rig.set(Rows::humans(&[5, 6]).all(X, 1.0).with(Access, [1u8, 0]));
        rig.entities(Sheet::new(1..4).with("carrier", [4u8, 5, 6]));
        rig.expect(INSTANT, &[(1, OUTSIDE), (2, UNAUTHORISED)], &[6]);
    });
}

#[test]
fn a_stranger_that_boards_waits_for_the_clients_turn() {
    with_ship(DEFAULTS, |rig| {
        rig.put(4, 1e6);
        rig.board(4, 3);
        rig.expect(INSTANT, &[], &[]);
        rig.expect(TURN, &[], &[4]);
    });
}

#[test]
fn a_member_that_changes_carriers_is_updated_in_every_tick_until_the_next_evaluation() {
    with_ship(DEFAULTS, |rig| {
        rig.entities(Sheet::new(1..4).all("priority", PRESENCE_PRIORITY_BACKGROUND));
        rig.board(1, 3);
        (0..5).for_each(|_| assert_eq!(rig.tick(INSTANT).updates, [0, 1]));
        assert_eq!(rig.tick(TURN).updates, [0]);
    });
}

#[test]
fn stepping_off_and_back_between_two_ticks_is_no_change_but_a_pooled_carrier_is_one() {
    with_ship(DEFAULTS, |rig| {
        rig.put(4, 1.0);
        rig.board(1, NO_ID);
        rig.board(1, 2);
        rig.expect(INSTANT, &[], &[]);
        rig.remove_human(3);
        rig.put(3, 100.0);
        rig.board(2, 3);
        rig.expect(INSTANT, &[(3, REMOVED)], &[3, 4]);
    });
}

#[test]
fn removing_a_carrier_sets_its_passengers_down_at_their_own_positions() {
    with_ship(DEFAULTS, |rig| {
        rig.line(&[1.0, 1e6]);
        rig.remove_human(3);
        rig.put(3, 1.0);
        rig.expect(INSTANT, &[(3, REMOVED)], &[3]);
        rig.expect(0.75, &[], &[]);
        rig.expect(TURN, &[(1, OUTSIDE), (2, OUTSIDE)], &[]);
    });
}

#[test]
fn a_passenger_that_is_set_down_outside_goes_on_lingering_from_its_outermost_carriers_clock() {
    with_ship(DEFAULTS, |rig| {
        rig.line(&[500.0, 136.0, 500.0]);
        (0..2).for_each(|_| rig.expect(0.75, &[], &[]));
        rig.entities(Sheet::new([1, 2]).all("carrier", NO_ID));
        rig.expect(INSTANT, &[], &[]);
        rig.expect(TURN, &[(1, OUTSIDE), (3, OUTSIDE)], &[]);
    });
}

#[test]
fn a_passenger_that_is_spawned_on_a_lingering_ship_has_its_clock_at_once() {
    with_ship(DEFAULTS, |rig| {
        rig.put(3, 500.0);
        rig.expect(TURN, &[], &[]);
        rig.put(4, 500.0);
        rig.board(4, 3);
        rig.expect(0.5, &[], &[4]);
        rig.board(4, NO_ID);
        rig.expect(0.5, &[1, 2, 4, 3].map(|id| (id, OUTSIDE)), &[]);
    });
}

#[test]
fn a_lingering_member_that_boards_a_ship_in_range_loses_its_clock() {
    with_ship(DEFAULTS, |rig| {
        for carrier in [NO_ID, NO_ID, 3, NO_ID, NO_ID] {
            rig.board(1, carrier);
            rig.expect(0.5, &[], &[]);
        }
        rig.expect(0.5, &[(1, OUTSIDE)], &[]);
    });
}

#[test]
fn a_call_that_would_leave_a_cycle_is_refused() {
    with_ship(DEFAULTS, |rig| {
        let boarding = |ids: &[u64], on: &[u64]| Step::Entities(Sheet::new(ids.to_vec()).with("carrier", on.to_vec()));
        rig.refuses(boarding(&[0], &[0]), INVALID, "cycle");
        rig.refuses(boarding(&[0, 3], &[3, 1]), INVALID, "cycle");
        rig.take(boarding(&[3, 2, 1], &[2, 1, NO_ID]));
        rig.take(boarding(&[1, 1], &[1, NO_ID]));
        rig.put(1, 1.0);
        rig.take(Step::RemoveClients(vec![0]));
        rig.expect(TURN, &[1, 2, 0, 3].map(|id| (id, CLIENT_REMOVED)), &[]);
    });
}

#[test]
fn an_entity_may_be_under_32_carriers_and_no_more() {
    with_pawn(DEFAULTS, |rig| {
        rig.line(&[1.0; 34]);
        rig.refuses(chain(1..34), LIMIT, "32");
        rig.take(chain(1..33));
        rig.refuses(chain(0..1), LIMIT, "32");
        rig.refuses(chain(33..34), LIMIT, "32");
        rig.expect(TURN, &[], &Vec::from_iter([33, 34].into_iter().chain((1..33).rev())));
        rig.remove_human(17);
        rig.take(chain(33..34));
    });
}
