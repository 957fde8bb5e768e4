//! The finer rules of the header, with literal answers. They pin the model as much as the library.

use presence::*;
use presence_tests::Field::*;
use presence_tests::Table::{Humans, Sensors};
use presence_tests::{Answer, Call, Config, Precision, Question, Rows, Sensor, Trial, World};

/// Human 1 is a member of sensor 0, which has radius 5 and is at the origin.
fn with_member(test: impl Fn(&mut Trial)) {
    Trial::in_both_precisions(|trial| {
        trial.set(Rows::sensors(&[0]).all(X, 0.0).all(Radius, 5.0));
        trial.set(Rows::humans(&[1]).all(X, 1.0));
        assert_eq!(trial.tick(0.1).enters, [(0, 1)]);
        test(trial);
    });
}

#[test]
fn removal_hides_every_other_reason_and_the_next_three_hide_outside() {
    with_member(|trial| {
        trial.set(Rows::sensors(&[0]).all(Linger, 9.0).all(Require, 1_u8));
        trial.set(Rows::humans(&[1]).all(X, 2e18).all(Flags, PRESENCE_HUMAN_DISABLED));
        let reason = PRESENCE_LEFT_DISABLED | PRESENCE_LEFT_UNAUTHORISED | PRESENCE_LEFT_NOWHERE;
        assert_eq!(trial.tick(0.1).leaves, [(0, 1, reason)]);
    });
    with_member(|trial| {
        trial.set(Rows::humans(&[1]).all(X, f64::NAN).all(Flags, PRESENCE_HUMAN_DISABLED));
        trial.remove(Sensors, &[0]);
        assert_eq!(trial.tick(0.1).leaves, [(0, 1, PRESENCE_LEFT_SENSOR_REMOVED)]);
    });
}

#[test]
fn a_sensor_that_becomes_count_only_loses_its_members_and_keeps_its_count() {
    with_member(|trial| {
        trial.set(Rows::sensors(&[0]).all(Flags, PRESENCE_SENSOR_COUNT_ONLY).all(ExitMargin, 5.0));
        trial.set(Rows::humans(&[2, 3]).with(X, [2.0, 7.0]));
        trial.limit(1);
        let results = trial.tick(0.1);
        assert_eq!((&results.counts[..], results.enters.len()), (&[2][..], 0));
        assert_eq!(results.leaves, [(0, 1, PRESENCE_LEFT_DISABLED)]);
        assert_eq!(trial.ask(&Question::Members { sensor: 0, capacity: 9 }), Answer::List(vec![], 0));
    });
}

#[test]
fn a_clock_ignores_the_dt_of_its_first_tick_and_of_refused_ticks_and_survives_new_values() {
    with_member(|trial| {
        trial.set(Rows::sensors(&[0]).all(Linger, 1.0));
        trial.set(Rows::humans(&[1]).all(X, 50.0));
        assert_eq!(trial.tick(100.0).counts, [1]);
        trial.limit(1);
        trial.set(Rows::humans(&[2]).all(X, 0.0));
        assert_eq!(trial.call(Call::Tick(0.9)), Err(PRESENCE_LIMIT_EXCEEDED));
        trial.remove(Humans, &[2]);
        assert_eq!(trial.tick(0.5).counts, [1]);
        trial.set(Rows::sensors(&[0]).all(Radius, 6.0).all(X, -1.0).all(Linger, 0.75));
        assert_eq!(trial.tick(0.249_999).counts, [1]);
        assert_eq!(trial.tick(0.000_000_5).leaves, [(0, 1, PRESENCE_LEFT_OUTSIDE)]);
    });
}

#[test]
fn a_margin_that_is_added_in_the_frame_of_the_move_holds_the_member() {
    with_member(|trial| {
        trial.set(Rows::sensors(&[0]).all(ExitMargin, 2.0));
        trial.set(Rows::humans(&[1, 2]).all(X, 6.0));
        assert_eq!(trial.tick(0.1).counts, [1]);
        trial.set(Rows::sensors(&[0]).all(ExitMargin, 1.0));
        assert_eq!(trial.tick(0.1).leaves, [(0, 1, PRESENCE_LEFT_OUTSIDE)]);
    });
}

#[test]
fn a_member_that_lingers_is_still_outside_when_it_comes_back_exactly_to_the_edge() {
    Trial::in_both_precisions(|trial| {
        trial.set(Rows::sensors(&[0]).all(X, 0.0).all(Radius, 5.0).all(Linger, 1.0));
        for (x, count) in [(0.0, 1), (9.0, 1), (5.0, 0)] {
            trial.set(Rows::humans(&[1]).all(X, x));
            assert_eq!(trial.tick(1.0).counts, [count], "at {x}");
        }
    });
}

#[test]
fn the_limit_of_1e18_applies_to_a_coordinate_as_it_is_stored() {
    Trial::in_both_precisions(|trial| {
        trial.set(Rows::sensors(&[0]).all(X, 0.0).all(Radius, f64::INFINITY));
        trial.set(Rows::range(Humans, 0, 4).all(X, 0.0).with(Z, [1e18, -1e18, 1.000_000_01e18, 1.000_000_1e18]));
        let nowhere = if trial.model().precision() == Precision::F32 { 1 } else { 2 };
        let results = trial.tick(0.1);
        assert_eq!((results.humans_nowhere, results.counts[0]), (nowhere, 4 - nowhere));
    });
}

#[test]
fn lengths_are_rounded_once_and_times_are_kept_as_doubles() {
    Trial::in_both_precisions(|trial| {
        // Rounded to a double first, it would be a tie between two floats, and go down.
        let above_a_tie = (1_u64 << 55) + (1 << 31) + 1;
        trial.set(Rows::sensors(&[0]).all(X, above_a_tie).all(Y, i32::MIN).all(Radius, 0.1).all(Linger, 0.1));
        let (x, radius) = match trial.model().precision() {
            Precision::F32 => ((1_u64 << 55) + (1 << 32), f64::from(0.1_f32)),
            Precision::F64 => (above_a_tie - 1, 0.1),
        };
        let row = Sensor { position: [x as f64, -2_147_483_648.0, 0.0], radius, linger: 0.1, ..Sensor::default() };
        assert_eq!(trial.ask(&Question::Row { table: Sensors, id: 0 }), Answer::sensor(Some(row)));
    });
}

#[test]
fn bits_past_the_last_id_are_zero_and_do_not_wrap() {
    Trial::in_both_precisions(|trial| {
        trial.set(Rows::sensors(&[0, u64::MAX]).all(X, 0.0).all(Radius, 5.0));
        trial.set(Rows::humans(&[0, 1, u64::MAX]).all(X, 0.0));
        trial.tick(0.1);
        for which in [PRESENCE_BITS_INSIDE, PRESENCE_BITS_ENTERED] {
            let (first_sensor, first_human) = (u64::MAX, u64::MAX - 2);
            let window = Question::Window { which, first_sensor, sensor_count: 2, first_human, words: 2 };
            assert_eq!(trial.ask(&window), Answer::Words(vec![0b100, 0, 0, 0]));
        }
    });
}

#[test]
fn a_human_is_unset_until_a_successful_call_names_it_after_a_successful_tick() {
    with_member(|trial| {
        trial.set(Rows::humans(&[2, 3]).all(X, 1.0));
        trial.tick(0.1);
        trial.set(Rows::humans(&[2]));
        assert_eq!(trial.call(Call::Set(Rows::humans(&[3]).all(Flags, 1_u32 << 31))), Err(PRESENCE_INVALID_ARGUMENT));
        trial.limit(1);
        assert_eq!(trial.call(Call::Tick(0.1)), Err(PRESENCE_LIMIT_EXCEEDED));
        assert_eq!(trial.call(Call::RemoveUnsetHumans), Ok(2));
        assert_eq!(trial.call(Call::RemoveUnsetHumans), Ok(0));
        assert_eq!(trial.ask(&Question::Ids { table: Humans, capacity: 9 }), Answer::List(vec![2], 1));
    });
}

#[test]
fn a_count_has_changed_when_it_differs_from_that_of_the_same_id() {
    with_member(|trial| {
        assert_eq!(trial.results().changed, [0]);
        trial.remove(Sensors, &[0]);
        trial.set(Rows::sensors(&[0, 4, 8]).with(X, [0.0, 50.0, 0.0]).all(Radius, 5.0));
        assert_eq!(trial.tick(0.1).changed, [2]);
        assert_eq!(trial.tick(0.1).changed, []);
    });
}

#[test]
fn a_crowd_that_enters_one_of_many_sensors_changes_that_count_alone() {
    let mut world = World::new(Config::with_threads(3));
    let sensors = Rows::range(Sensors, 0, 10_000).with(X, Vec::from_iter(0..10_000_u32)).all(Radius, 0.5);
    world.call(&Call::Set(sensors)).unwrap();
    for (sensor, changed) in [(9999_u32, &[9999][..]), (5000, &[5000, 9999]), (0, &[0, 5000])] {
        world.call(&Call::Set(Rows::range(Humans, 0, 5000).all(X, sensor))).unwrap();
        world.call(&Call::Tick(0.1)).unwrap();
        let results = world.results();
        assert_eq!((results.counts[sensor as usize], results.counts.iter().sum()), (5000, 5000_u32));
        assert_eq!(results.changed, changed);
    }
}

#[test]
fn each_of_many_sensors_that_go_nowhere_is_counted_once() {
    let mut world = World::new(Config::with_threads(1));
    for (x, nowhere) in [(f64::NAN, 10_000), (0.0, 0)] {
        world.call(&Call::Set(Rows::range(Sensors, 0, 10_000).all(X, x).all(Radius, 1.0))).unwrap();
        world.call(&Call::Tick(0.1)).unwrap();
        assert_eq!(world.results().sensors_nowhere, nowhere);
    }
}

#[test]
fn a_human_stays_unset_however_many_ticks_pass() {
    let mut world = World::new(Config::with_threads(1));
    for ticks in [1, 255, 256, 257, 65_535, 65_536] {
        world.call(&Call::Set(Rows::humans(&[1]).all(X, 0.0))).unwrap();
        (0..ticks).for_each(|_| _ = world.call(&Call::Tick(0.1)).unwrap());
        assert_eq!(world.call(&Call::RemoveUnsetHumans), Ok(1), "after {ticks} ticks");
    }
}

#[test]
fn the_default_limit_refuses_four_hundred_million_pairs_and_the_world_goes_on() {
    let mut world = World::new(Config::with_threads(2));
    let along: Vec<u32> = (0..200_000).collect();
    world.call(&Call::Set(Rows::range(Humans, 0, along.len()).with(X, along))).unwrap();
    world.call(&Call::Set(Rows::range(Sensors, 0, 2000).all(X, 0.0).all(Radius, f64::INFINITY))).unwrap();
    let failure = world.call(&Call::Tick(0.1)).unwrap_err();
    assert!(failure.status == PRESENCE_LIMIT_EXCEEDED && failure.message.contains("100000000"), "{failure:?}");
    let bytes = world.stats().memory_bytes;
    assert!(bytes < 400 << 20, "the refused tick left {bytes} bytes behind");

    world.call(&Call::Set(Rows::range(Sensors, 0, 2000).all(Radius, 2.5))).unwrap();
    world.call(&Call::Tick(0.1)).unwrap();
    assert_eq!(world.results().counts, [3; 2000]);
}
