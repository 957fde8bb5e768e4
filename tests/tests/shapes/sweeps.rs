//! Swept sensors and teleports, with literal answers.

use super::*;

const SWEPT: u32 = PRESENCE_SENSOR_SWEPT;

/// Runs `test` after a tick with human 1 at -0.8, in front of a swept wall that is 0.2 thick.
fn with_wall(test: impl Fn(&mut Trial)) {
    with_sensor(&Shape::cuboid([0.2, 4.0, 4.0]), |trial| {
        trial.set(sensor().all(Flags, SWEPT));
        put(trial, 1, -0.8);
        expect(trial, &[0], &[], &[]);
        test(trial);
    });
}

/// Ticks, and expects only these passes.
#[track_caller]
fn expect_passes(trial: &mut Trial, passes: &[(u64, u64)]) {
    let results = trial.tick(0.1);
    assert_eq!((&results.passes[..], &results.enters[..], &results.leaves[..]), (passes, &[][..], &[][..]));
    assert!(results.counts.iter().all(|&count| count == 0) && results.changed.is_empty());
}

#[test]
fn a_human_that_tunnels_through_a_swept_wall_passes_once_and_is_not_counted() {
    with_wall(|trial| {
        put(trial, 1, 0.87);
        expect_passes(trial, &[(0, 1)]);
        expect_passes(trial, &[]);
        put(trial, 1, -0.8);
        expect_passes(trial, &[(0, 1)]);
    });
}

/// Changes of which each rules a pass out, with what undoes it.
fn obstacles() -> Vec<[Rows; 2]> {
    let human = || Rows::humans(&[1]);
    let flags = |flags: u32| [sensor().all(Flags, flags), sensor().all(Flags, SWEPT)];
    vec![
        flags(0),
        flags(SWEPT | PRESENCE_SENSOR_DISABLED),
        flags(SWEPT | PRESENCE_SENSOR_COUNT_ONLY),
        [human().all(Flags, PRESENCE_HUMAN_DISABLED), human().all(Flags, 0_u8)],
        [human().all(Y, f64::NAN), human().all(Y, 0.0)],
        [sensor().all(Y, f64::NAN), sensor().all(Y, 0.0)],
        [human().all(Realm, 1_u8), human().all(Realm, 0_u8)],
        [sensor().all(Realm, 1_u8), sensor().all(Realm, 0_u8)],
    ]
}

#[test]
fn a_pass_needs_both_to_be_ready_at_both_ticks_and_not_in_between() {
    for [obstacle, undoing] in obstacles() {
        with_wall(|trial| {
            trial.set(obstacle.clone());
            put(trial, 1, 0.87);
            expect_passes(trial, &[]);
            trial.set(undoing.clone());
            put(trial, 1, -0.8);
            expect_passes(trial, &[]);
            trial.set(obstacle.clone());
            trial.set(undoing.clone());
            put(trial, 1, 0.87);
            expect_passes(trial, &[(0, 1)]);
        });
    }
}

#[test]
fn a_pair_that_changes_realm_together_does_not_pass() {
    with_wall(|trial| {
        trial.set(sensor().all(Realm, 3_u8));
        trial.set(Rows::humans(&[1]).all(Realm, 3_u8).all(X, 0.87));
        expect_passes(trial, &[]);
        put(trial, 1, -0.8);
        expect_passes(trial, &[(0, 1)]);
    });
}

#[test]
fn an_id_that_was_removed_in_between_does_not_pass() {
    with_wall(|trial| {
        trial.remove(Humans, &[1]);
        put(trial, 1, 0.87);
        expect_passes(trial, &[]);
        trial.remove(Sensors, &[0]);
        trial.set(Shape::cuboid([0.2, 4.0, 4.0]).sensor(0).all(Flags, SWEPT));
        put(trial, 1, -0.8);
        expect_passes(trial, &[]);
    });
}

#[test]
fn only_whom_the_sensor_admits_now_passes() {
    with_wall(|trial| {
        trial.make(Call::Block(vec![(0, 1)]));
        put(trial, 1, 0.87);
        expect_passes(trial, &[]);
        trial.make(Call::Unblock(vec![(0, 1)]));
        put(trial, 1, -0.8);
        expect_passes(trial, &[(0, 1)]);
    });
}

#[test]
fn a_teleported_human_or_sensor_sweeps_nothing_for_one_tick() {
    for marked in [
        Rows::humans(&[1]).all(Flags, PRESENCE_HUMAN_TELEPORTED),
        sensor().all(Flags, SWEPT | PRESENCE_SENSOR_TELEPORTED),
    ] {
        with_wall(|trial| {
            trial.set(marked.clone());
            put(trial, 1, 0.87);
            expect_passes(trial, &[]);
            assert_eq!(flags(trial), [0, SWEPT]);
            put(trial, 1, -0.8);
            expect_passes(trial, &[(0, 1)]);
        });
    }
}

/// Those of human 1 and sensor 0, as every world reads them back.
fn flags(trial: &Trial) -> [u32; 2] {
    trial.ask(&presence_tests::Question::Row { table: Humans, id: 1 });
    trial.ask(&presence_tests::Question::Row { table: Sensors, id: 0 });
    [trial.model().human(1).unwrap().flags, trial.model().sensor(0).unwrap().flags]
}

#[test]
fn a_teleport_leaves_without_lingering_and_a_swept_sensor_on_the_way_stays_silent() {
    with_sphere(|trial| {
        trial.set(Rows::sensors(&[0, 1]).with(X, [0.0, 2500.0]).all(Radius, 5.0).all(Linger, 9.0).all(Flags, SWEPT));
        put(trial, 1, 1.0);
        expect(trial, &[1, 0], &[(0, 1)], &[]);
        trial.set(Rows::humans(&[1]).all(X, 5000.0).all(Flags, PRESENCE_HUMAN_TELEPORTED));
        expect(trial, &[0, 0], &[], &[(0, 1, OUTSIDE)]);
    });
}

#[test]
fn a_teleport_ends_a_linger_that_is_running_but_keeps_those_within_the_margin() {
    with_sphere(|trial| {
        trial.set(sensor().all(ExitMargin, 2.0).all(Linger, 9.0));
        trial.set(Rows::humans(&[1, 2]).all(X, 0.0));
        expect(trial, &[2], &[(0, 1), (0, 2)], &[]);
        trial.set(Rows::humans(&[1, 2]).with(X, [6.0, 50.0]));
        expect(trial, &[2], &[], &[]);
        trial.set(sensor().all(Flags, PRESENCE_SENSOR_TELEPORTED));
        expect(trial, &[1], &[], &[(0, 2, OUTSIDE)]);
    });
}

#[test]
fn a_human_that_is_or_was_a_member_or_waiting_does_not_pass() {
    with_wall(|trial| {
        trial.set(sensor().all(Linger, 0.2));
        put(trial, 1, 0.0);
        expect(trial, &[1], &[(0, 1)], &[]);
        for x in [1.0, -1.0] {
            put(trial, 1, x);
            expect(trial, &[1], &[], &[]);
        }
        put(trial, 1, 1.0);
        expect(trial, &[0], &[], &[(0, 1, OUTSIDE)]);

        trial.set(sensor().all(Dwell, 9.0).all(SizeX, 4.0));
        expect_passes(trial, &[]);
        trial.set(sensor().all(SizeX, 0.2));
        put(trial, 1, -1.0);
        expect_passes(trial, &[]);
        put(trial, 1, 1.0);
        expect_passes(trial, &[(0, 1)]);
    });
}

#[test]
fn a_shape_and_a_body_have_their_new_values_for_the_whole_way() {
    with_wall(|trial| {
        trial.set(sensor().all(SizeX, 2.0));
        put(trial, 1, 5.0);
        expect_passes(trial, &[]);
        trial.set(Rows::humans(&[1]).all(Y, 3.0));
        expect_passes(trial, &[]);
        trial.set(Rows::humans(&[1]).all(X, -5.0).all(BodyRadius, 1.5));
        expect_passes(trial, &[(0, 1)]);

        // A quarter turn would take this bar through the human.
        trial.set(Shape::cuboid([20.0, 1.0, 1.0]).sensor(0));
        expect_passes(trial, &[]);
        trial.set(sensor().with_each(Field::ROTATION, &[[0.0, 0.0, -1.0, 1.0]]));
        expect_passes(trial, &[]);
    });
}

#[test]
fn only_the_relative_way_counts_so_an_origin_shift_passes_nobody() {
    with_wall(|trial| {
        trial.set(sensor().all(X, -2.0));
        expect_passes(trial, &[(0, 1)]);
        for shift in [10_000.0, 0.0] {
            trial.set(sensor().all(X, shift - 2.0));
            put(trial, 1, shift - 1.0);
            expect_passes(trial, &[]);
        }
    });
}

#[test]
fn a_way_that_only_grazes_a_shape_passes_if_inclusive() {
    for shape in [Shape::sphere(1.0), Shape::cuboid([2.0; 3]), Shape::capsule(1.0, 4.0)] {
        with_sensor(&shape, |trial| {
            trial.set(sensor().all(Flags, SWEPT).all(ExitMargin, 5.0));
            trial.set(Rows::humans(&[1, 2, 3]).all(X, -4.0).with(Z, [0.99, 1.0, 1.01]));
            expect_passes(trial, &[]);
            trial.set(Rows::humans(&[1, 2, 3]).all(X, 4.0));
            expect_passes(trial, &[(0, 1)]);
            trial.set(sensor().all(Flags, SWEPT | PRESENCE_SENSOR_INCLUSIVE));
            trial.set(Rows::humans(&[1, 2, 3]).all(X, -4.0));
            expect_passes(trial, &[(0, 1), (0, 2)]);
        });
    }
}

#[test]
fn a_way_through_several_parts_is_one_pass_and_one_that_ends_in_a_part_is_none() {
    with_wall(|trial| {
        trial.make(Call::SetParts(0, [2.0, 5.0].map(|x| Shape::sphere(1.0).at([x, 0.0, 0.0])).into()));
        put(trial, 1, 9.0);
        expect_passes(trial, &[(0, 1)]);
        put(trial, 1, 2.0);
        expect(trial, &[1], &[(0, 1)], &[]);
    });
}

#[test]
fn a_way_across_the_whole_range_of_coordinates_passes_a_wall() {
    with_wall(|trial| {
        put(trial, 1, -1e18);
        expect_passes(trial, &[]);
        put(trial, 1, 1e18);
        expect_passes(trial, &[(0, 1)]);
    });
}

#[test]
fn too_many_passes_refuse_a_tick_which_keeps_the_ways_and_the_teleport_flags() {
    with_wall(|trial| {
        trial.set(Rows::humans(&[2, 3, 4]).all(X, -1.0));
        expect_passes(trial, &[]);
        trial.set(Rows::humans(&[1, 2, 3, 4]).all(X, 1.0).with(Flags, [PRESENCE_HUMAN_TELEPORTED, 0, 0, 0]));
        trial.limit(2);
        assert_eq!(trial.call(Call::Tick(0.1)), Err(PRESENCE_LIMIT_EXCEEDED));
        assert_eq!(flags(trial), [PRESENCE_HUMAN_TELEPORTED, SWEPT]);
        trial.limit(3);
        expect_passes(trial, &[(0, 2), (0, 3), (0, 4)]);
    });
}
