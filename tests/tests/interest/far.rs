//! The far tier.

use super::*;

impl Rig<Interest> {
    /// Puts entities 1, 2 and so on along the x axis, with a far radius.
    fn towers(&mut self, x: &[f64], far_tier_radius: f64) {
        self.line(x);
        self.entities(Sheet::new(1..=x.len() as u64).all("far_tier_radius", far_tier_radius));
    }

    /// Ticks, and expects exactly these lists of the far tier.
    #[track_caller]
    fn expect_far(&mut self, dt: f64, leaves: &[u64], enters: &[u64], updates: &[u64]) -> Heard {
        let heard = self.tick(dt);
        assert_eq!([&heard.far_leaves[..], &heard.far_enters, &heard.far_updates], [leaves, enters, updates]);
        heard
    }
}

#[test]
fn an_entity_enters_on_its_far_radius_and_stays_for_the_margin_or_a_twentieth_without_lingering() {
    for (radius, exit) in [(200.0, 216.0), (2000.0, 2100.0)] {
        with_pawn(DEFAULTS, |rig| {
            let (beyond_radius, beyond_exit) = (rig.above(radius), rig.above(exit));
            rig.towers(&[radius, beyond_radius, -radius], radius);
            rig.expect_far(TURN, &[], &[1, 3], &[]);
            rig.line(&[exit, beyond_radius, beyond_exit]);
            rig.expect_far(INSTANT, &[], &[], &[]);
            rig.expect_far(TURN, &[3], &[], &[1]);
        });
    }
}

#[test]
fn scales_do_not_count_and_even_an_endless_far_radius_ends_at_the_realm() {
    with_pawn(DEFAULTS, |rig| {
        rig.towers(&[1000.0, 1001.0, 1e15, 1000.0, NAN], 1000.0);
        rig.entities(Sheet::new(3..6).all("far_tier_radius", INF));
        rig.set(human(4).all(Realm, 1u8));
        rig.clients(client().all("scale", 2.0));
        rig.expect_far(TURN, &[], &[1, 3], &[]);
        rig.clients(client().all("scale", 0.5));
        rig.expect_far(TURN, &[], &[], &[1, 3]);
    });
}

#[test]
fn the_nearest_are_kept_and_the_lower_id_in_a_tie() {
    with_pawn(Settings { far_max_entities: 2, ..DEFAULTS }, |rig| {
        rig.towers(&[900.0, 500.0, -500.0, 300.0, 1.0], 1000.0);
        rig.expect_far(TURN, &[], &[2, 4], &[]);
        rig.foci(&[point([1100.0, 0.0, 0.0])]);
        rig.expect_far(TURN, &[2], &[1], &[4]);
        rig.take(Settings { far_max_entities: 0, ..DEFAULTS });
        rig.expect_far(INSTANT, &[1, 4], &[], &[]);
    });
}

#[test]
fn by_default_the_far_tier_holds_64() {
    with_pawn(DEFAULTS, |rig| {
        rig.towers(&Vec::from_iter((0..100).map(|index| 900.0 - f64::from(index))), 1000.0);
        rig.expect_far(TURN, &[], &Vec::from_iter(37..=100), &[]);
    });
}

#[test]
fn moving_up_is_a_spawn_without_a_far_leave_and_moving_down_a_despawn_with_a_far_enter() {
    with_pawn(DEFAULTS, |rig| {
        rig.towers(&[500.0, 500.0], 500.0);
        rig.expect_far(TURN, &[], &[1, 2], &[]);
        rig.line(&[1.0, 1.0]);
        assert_eq!(rig.expect_far(TURN, &[], &[], &[]).spawns, [1, 2]);
        rig.line(&[500.0, 501.0]);
        rig.expect_far(TURN, &[], &[], &[]);
        assert_eq!(rig.expect_far(1.0, &[], &[1], &[]).despawns, [(1, OUTSIDE), (2, OUTSIDE)]);
    });
}

#[test]
fn removal_loss_of_authorisation_and_boarding_act_in_the_very_next_tick() {
    with_pawn(DEFAULTS, |rig| {
        rig.towers(&[500.0; 5], 500.0);
        rig.clients(client().all("deny", 1u8));
        rig.expect_far(TURN, &[], &[1, 2, 3, 4, 5], &[]);
        rig.remove_human(1);
        rig.set(Rows::humans(&[2, 3]).with(Access, [1u8, 0]).with(Flags, [0, PRESENCE_HUMAN_DISABLED]));
        rig.expect_far(INSTANT, &[1, 2, 3], &[], &[]);
        rig.board(4, 5);
        rig.expect_far(INSTANT, &[4], &[], &[5]);
    });
}

#[test]
fn a_pooled_id_leaves_the_far_tier_even_if_the_new_entity_enters_it_or_the_set() {
    with_pawn(DEFAULTS, |rig| {
        rig.towers(&[500.0; 3], 500.0);
        rig.tick(TURN);
        rig.take(Call::Remove(Humans, vec![1, 2, 3]));
        rig.towers(&[500.0, 1.0, 501.0], 500.0);
        assert_eq!(rig.expect_far(TURN, &[1, 2, 3], &[1], &[]).spawns, [2]);
    });
}
