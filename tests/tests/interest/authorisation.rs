//! What a client may hear of, and how soon it stops.

use super::*;

#[test]
fn masks_and_kinds_work_as_for_a_sensor() {
    let cases: [(_, &[u64]); 4] = [("allow", &[1, 2, 3]), ("require", &[3]), ("deny", &[0, 4]), ("kinds", &[0, 1, 2])];
    for (name, members) in cases {
        with_pawn(DEFAULTS, |rig| {
            rig.set(Rows::range(Humans, 1, 4).all(X, 1.0).with(Access, [1u8, 2, 3, 4]).with(Kind, [0u8, 1, 2, 63]));
            rig.clients(client().all(name, 3u8));
            assert_eq!(rig.look(), members, "{name}");
        });
    }
}

#[test]
fn the_very_next_tick_despawns_what_was_removed_disabled_or_forbidden_without_an_evaluation() {
    with_pawn(DEFAULTS, |rig| {
        rig.line(&[1.0; 5]);
        rig.clients(client().all("deny", 1u8).all("kinds", 1u8));
        rig.expect(TURN, &[], &[1, 2, 3, 4, 5]);
        let rows = Rows::range(Humans, 1, 6).all(X, 1.0).with(Flags, [1u8, 1, 0, 1, 0, 0]);
        rig.set(rows.with(Access, [1u8, 0, 1, 1, 0, 0]).with(Kind, [0u8, 0, 0, 0, 1, 0]));
        rig.remove_human(1);
        let despawns =
            [(1, REMOVED), (2, DISABLED), (3, UNAUTHORISED), (4, DISABLED | UNAUTHORISED), (5, UNAUTHORISED)];
        rig.expect(INSTANT, &despawns, &[]);
    });
}

#[test]
fn a_new_mask_acts_both_ways_in_the_very_next_tick() {
    with_pawn(DEFAULTS, |rig| {
        rig.set(Rows::humans(&[1, 2]).all(X, 1.0).with(Access, [1, 1u64 << 63]));
        rig.clients(client().all("deny", 1u8));
        rig.expect(INSTANT, &[], &[2]);
        rig.clients(client().all("deny", 1u64 << 63));
        rig.expect(INSTANT, &[(2, UNAUTHORISED)], &[1]);
    });
}

#[test]
fn authorisation_that_is_lost_and_regained_between_two_ticks_changes_nothing() {
    with_pawn(DEFAULTS, |rig| {
        rig.set(human(0).all(Flags, PRESENCE_HUMAN_DISABLED));
        rig.set(human(0).all(Flags, 0u8));
        rig.expect(INSTANT, &[], &[]);
    });
}

#[test]
fn nothing_brings_in_an_entity_that_the_client_is_not_authorised_for() {
    for hidden in [human(1).all(Access, 1u8), human(1).all(Flags, PRESENCE_HUMAN_DISABLED)] {
        with_settings(DEFAULTS, |rig| {
            rig.set(hidden.clone().all(X, 0.0));
            rig.entities(entity(1).all("flags", ALWAYS | FOCUS).all("owner", 0u64).all("far_tier_radius", INF));
            rig.clients(client().all("pawn", 1u64).all("deny", 1u8).all("hint_mode", PRESENCE_HINT_FREE));
            assert_eq!((rig.foci(&[point([0.0; 3])]), rig.explicit(&[1]), rig.hint([0.0; 3])), (1, 1, true));
            assert_eq!(rig.tick(TURN), Heard::default());
        });
    }
}

#[test]
fn an_unknown_or_forbidden_explicit_id_takes_a_place_like_any_other() {
    with_pawn(Settings { max_explicit_per_client: 2, ..DEFAULTS }, |rig| {
        rig.set(Rows::humans(&[1, 2]).all(X, 1e6).with(Access, [1u8, 0]));
        rig.clients(client().all("deny", 1u8));
        assert_eq!(rig.explicit(&[1, 99, 2]), 2);
        assert_eq!(rig.look(), [0]);
        rig.set(Rows::humans(&[1, 99]).all(X, 1e6).all(Access, 0u8));
        assert_eq!(rig.look(), [0, 1, 99]);
    });
}

#[test]
fn a_pawn_that_is_not_authorised_is_despawned_but_is_still_a_focus() {
    with_pawn(DEFAULTS, |rig| {
        rig.set(human(0).all(Flags, PRESENCE_HUMAN_DISABLED));
        rig.put(1, 120.0);
        rig.expect(TURN, &[(0, DISABLED)], &[1]);
    });
}
