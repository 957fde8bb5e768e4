//! Dwell times, with literal answers.

use super::*;

/// Runs `test` when human 1 has waited 0.1 s of 0.3 s.
fn with_a_wait(test: impl Fn(&mut Trial)) {
    with_sphere(|trial| {
        trial.set(sensor().all(Dwell, 0.3).all(ExitMargin, 5.0).all(Linger, 9.0));
        put(trial, 1, 1.0);
        (0..2).for_each(|_| expect(trial, &[0], &[], &[]));
        test(trial);
    });
}

#[track_caller]
fn expect_enter_at_tick(trial: &mut Trial, tick: usize) {
    (1..tick).for_each(|_| expect(trial, &[0], &[], &[]));
    expect(trial, &[1], &[(0, 1)], &[]);
}

#[test]
fn a_human_enters_once_it_has_stayed_the_dwell_time_though_nothing_is_set() {
    with_a_wait(|trial| expect_enter_at_tick(trial, 2));
}

#[test]
fn a_clock_starts_at_zero_however_long_the_first_tick_and_forgives_rounding() {
    with_sphere(|trial| {
        trial.set(sensor().all(Dwell, 1.0));
        put(trial, 1, 1.0);
        assert_eq!(trial.tick(1e9).counts, [0]);
        // Ten times 0.1 is just below 1.
        expect_enter_at_tick(trial, 10);
    });
}

#[test]
fn whatever_would_keep_a_human_from_entering_ends_its_wait_without_an_event() {
    let human = || Rows::humans(&[1]);
    let set = |rows: [Rows; 2]| rows.map(Call::Set);
    let interruptions = [
        set([human().all(X, 6.0), human().all(X, 1.0)]),
        set([human().all(X, f64::NAN), human().all(X, 1.0)]),
        set([human().all(Realm, 1_u8), human().all(Realm, 0_u8)]),
        set([human().all(Flags, PRESENCE_HUMAN_DISABLED), human().all(Flags, 0_u8)]),
        set([sensor().all(Flags, PRESENCE_SENSOR_DISABLED), sensor().all(Flags, 0_u8)]),
        set([sensor().all(Kinds, 2_u8), sensor().all(Kinds, 0_u8)]),
        [Call::Block(vec![(0, 1)]), Call::Unblock(vec![(0, 1)])],
    ];
    for [interruption, undoing] in interruptions {
        with_a_wait(|trial| {
            trial.make(interruption.clone());
            expect(trial, &[0], &[], &[]);
            trial.make(undoing.clone());
            expect_enter_at_tick(trial, 4);
        });
    }
}

#[test]
fn removing_either_of_the_two_starts_the_wait_again() {
    with_a_wait(|trial| {
        trial.remove(Humans, &[1]);
        put(trial, 1, 1.0);
        expect_enter_at_tick(trial, 4);
    });
    with_a_wait(|trial| {
        trial.remove(Sensors, &[0]);
        trial.set(Shape::sphere(5.0).sensor(0).all(Dwell, 0.3));
        expect_enter_at_tick(trial, 4);
    });
}

#[test]
fn a_wait_goes_on_through_a_teleport_within_and_a_move_to_another_realm_together() {
    with_a_wait(|trial| {
        trial.set(Rows::humans(&[1]).all(X, -3.0).all(Flags, PRESENCE_HUMAN_TELEPORTED).all(Realm, 2_u8));
        trial.set(sensor().all(Realm, 2_u8));
        expect_enter_at_tick(trial, 2);
    });
}

#[test]
fn a_new_dwell_time_applies_to_running_clocks_and_not_to_members() {
    with_a_wait(|trial| {
        trial.set(sensor().all(Dwell, 0.0));
        expect_enter_at_tick(trial, 1);
        trial.set(sensor().all(Dwell, INF));
        for x in [50.0, 1.0] {
            put(trial, 1, x);
            expect(trial, &[1], &[], &[]);
        }
    });
}

#[test]
fn a_count_only_sensor_counts_at_once_and_keeps_no_wait() {
    with_a_wait(|trial| {
        trial.set(sensor().all(Flags, PRESENCE_SENSOR_COUNT_ONLY));
        expect(trial, &[1], &[], &[]);
        trial.set(sensor().all(Flags, 0_u8));
        expect_enter_at_tick(trial, 4);
    });
}

#[test]
fn max_pairs_limits_members_waits_and_passes_each_by_itself() {
    with_a_wait(|trial| {
        let others = Rows::sensors(&[1, 2]).with(X, [0.0, -20.0]).all(Radius, 5.0);
        trial.set(others.with(Flags, [0, PRESENCE_SENSOR_SWEPT]));
        trial.set(Rows::humans(&[2, 3, 4]).with(X, [1.0, -10.0, -10.0]));
        trial.limit(2);
        expect(trial, &[0, 2, 0], &[(1, 1), (1, 2)], &[]);

        trial.set(Rows::sensors(&[3]).all(X, -30.0).all(Radius, 1.0).all(Dwell, 9.0));
        trial.set(sensor().all(Dwell, 0.4));
        trial.set(Rows::humans(&[3, 4]).with(X, [-30.0, -40.0]));
        assert_eq!(trial.call(Call::Tick(0.1)), Err(PRESENCE_LIMIT_EXCEEDED));
        trial.remove(Sensors, &[3]);
        let results = trial.tick(0.1);
        assert_eq!((&results.counts[..], &results.passes[..]), (&[0, 2, 0][..], &[(2, 3), (2, 4)][..]));
        trial.limit(0);
        expect(trial, &[1, 2, 0], &[(0, 1)], &[]);
    });
}
