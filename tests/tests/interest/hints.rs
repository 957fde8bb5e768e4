//! The points that a client asks to see.

use super::*;

fn mode(mode: u32) -> Sheet {
    client().all("hint_mode", mode)
}

#[test]
fn a_clamped_hint_is_pulled_to_within_sixty_of_the_pawn_at_every_evaluation() {
    with_pawn(NO_LINGER, |rig| {
        rig.line(&[180.0, 180.5, 600.0, 600.5, 220.0]);
        assert!(rig.hint([480.0, 0.0, 0.0]));
        assert_eq!(rig.look(), [0, 1]);
        rig.put(0, 450.0);
        assert_eq!(rig.look(), [0, 3]);
    });
}

#[test]
fn a_hint_is_pulled_in_three_dimensions() {
    with_pawn(DEFAULTS, |rig| {
        rig.scatter(&[[60.0, 120.0, 120.0], [60.0, 120.5, 120.0]]);
        rig.hint([160.0, 320.0, 320.0]);
        assert_eq!(rig.look(), [0, 1]);
    });
}

#[test]
fn a_free_hint_is_used_as_it_is_in_the_pawns_realm_or_else_in_realm_zero() {
    with_pawn(NO_LINGER, |rig| {
        rig.set(Rows::range(Humans, 0, 3).with(X, [0.0, 1e6, 1e6]).with(Realm, [7u8, 7, 0]));
        rig.clients(mode(PRESENCE_HINT_FREE));
        rig.hint([1e6, 0.0, 0.0]);
        assert_eq!(rig.look(), [0, 1]);
        rig.put(0, NAN);
        assert_eq!(rig.look(), [0, 2]);
        rig.remove_human(0);
        assert_eq!(rig.look(), [2]);
    });
}

#[test]
fn a_clamped_hint_is_no_focus_without_a_pawn() {
    with_settings(DEFAULTS, |rig| {
        rig.put(1, 0.0);
        rig.clients(client());
        assert!(rig.hint([0.0; 3]));
        assert_eq!(rig.look(), []);
    });
}

#[test]
fn with_hints_off_a_new_one_is_dropped_and_an_earlier_one_is_no_focus() {
    with_pawn(NO_LINGER, |rig| {
        rig.line(&[170.0, -170.0]);
        rig.hint([60.0, 0.0, 0.0]);
        rig.clients(mode(PRESENCE_HINT_OFF));
        assert_eq!((rig.look(), rig.hint([-60.0, 0.0, 0.0]), rig.look()), (vec![0], false, vec![0]));
        rig.clients(mode(PRESENCE_HINT_CLAMPED));
        assert_eq!(rig.look(), [0, 1]);
    });
}

#[test]
fn a_hint_that_is_not_finite_or_beyond_1e9_is_dropped_and_uses_up_nothing() {
    with_pawn(DEFAULTS, |rig| {
        let hash = rig.hash();
        for (axis, value) in (0..3).flat_map(|axis| [NAN, INF, 1e9f64.next_up(), -1.1e9].map(|value| (axis, value))) {
            assert!(!rig.hint([0, 1, 2].map(|along| if along == axis { value } else { 0.0 })));
        }
        assert_eq!(rig.hash(), hash);
        assert!(rig.hint([1e9, -1e9, 1e9]));
    });
}

#[test]
fn a_hint_is_dropped_until_a_fifth_of_a_second_after_the_last_one_taken() {
    with_pawn(DEFAULTS, |rig| {
        let mut frame = || (rig.hint([0.0; 3]), rig.tick(1.0 / 60.0)).0;
        assert_eq!(Vec::from_iter((0..40).filter(|_| frame())), [0, 12, 24, 36]);
    });
}

#[test]
fn a_hint_lasts_until_it_is_cleared_and_clearing_does_not_lift_the_rate() {
    with_pawn(NO_LINGER, |rig| {
        rig.put(1, 170.0);
        rig.hint([60.0, 0.0, 0.0]);
        rig.expect(1000.0, &[], &[1]);
        assert!(rig.hint([60.0, 0.0, 0.0]));
        assert_eq!((rig.offer(&Step::Hint(0, None)), rig.hint([60.0, 0.0, 0.0])), (Some(0), false));
        rig.expect(TURN, &[(1, OUTSIDE)], &[]);
    });
}

#[test]
fn at_a_rate_of_zero_a_clients_first_hint_is_its_last() {
    with_pawn(Settings { hint_max_hz: 0.0, ..DEFAULTS }, |rig| {
        assert!(rig.hint([0.0; 3]));
        rig.tick(1e6);
        assert!(!rig.hint([0.0; 3]));
    });
}
