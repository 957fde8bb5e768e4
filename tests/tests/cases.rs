//! Faults that users meet in other tools, each as a small input with its right answer, on every configuration.
//!
//! Unless a test says otherwise, sensor 0 has radius 5 and is at the origin, and humans are on the x axis.

use presence::*;
use presence_tests::Field::*;
use presence_tests::Table::{Humans, Sensors};
use presence_tests::{Answer, Call, Question, Rows, Trial};

fn with_sensor(test: impl Fn(&mut Trial)) {
    Trial::in_both_precisions(|trial| {
        trial.set(Rows::sensors(&[0]).all(X, 0.0).all(Radius, 5.0));
        test(trial);
    });
}

fn put(trial: &mut Trial, human: u64, x: f64) {
    trial.set(Rows::humans(&[human]).all(X, x));
}

/// Ticks by 0.1 s, and expects exactly these results.
#[track_caller]
fn expect(trial: &mut Trial, counts: &[u32], enters: &[(u64, u64)], leaves: &[(u64, u64, u32)]) {
    let results = trial.tick(0.1);
    assert_eq!((&results.counts[..], &results.enters[..], &results.leaves[..]), (counts, enters, leaves));
}

#[test]
fn the_edge_is_outside_unless_inclusive_in_every_lane_and_in_a_tail() {
    let cases = [([3.0, 4.0, 0.0], 5.0, false), ([3.0, 3.99, 0.0], 5.0, true), ([0.0, 0.0, 0.0], 0.0, false)];
    // The others are only just outside, so that they share the subject's block whatever the spatial order.
    let other = |index: u64| [3.0, 4.01 + index as f64 * 1e-3, 0.0];
    for (point, radius, inside_when_strict) in cases {
        for (count, subject) in [1, 3, 16, 19, 67].into_iter().flat_map(|count| (0..count).map(move |at| (count, at))) {
            Trial::in_both_precisions(|trial| {
                let points: Vec<_> = (0..count).map(|id| if id == subject { point } else { other(id) }).collect();
                trial.set(Rows::range(Humans, 0, points.len()).at(&points));
                let flags = [0, PRESENCE_SENSOR_INCLUSIVE];
                trial.set(Rows::sensors(&[0, 1]).all(X, 0.0).all(Radius, radius).with(Flags, flags));
                if inside_when_strict {
                    expect(trial, &[1, 1], &[(0, subject), (1, subject)], &[]);
                } else {
                    expect(trial, &[0, 1], &[(1, subject)], &[]);
                }
            });
        }
    }
}

#[test]
fn a_crowd_that_is_all_on_the_edge_is_all_outside_unless_inclusive() {
    for count in 1..=70 {
        Trial::in_both_precisions(|trial| {
            trial.set(Rows::range(Humans, 0, count as usize).all(X, 3.0).all(Y, 4.0));
            let (inclusive, count_only) = (PRESENCE_SENSOR_INCLUSIVE, PRESENCE_SENSOR_COUNT_ONLY);
            let flags = [0, inclusive, count_only, count_only | inclusive];
            trial.set(Rows::range(Sensors, 0, 4).all(X, 0.0).all(Radius, 5.0).with(Flags, flags));
            assert_eq!(trial.tick(0.1).counts, [0, count, 0, count]);
            trial.set(Rows::range(Humans, 0, count as usize).all(Y, 3.99));
            assert_eq!(trial.tick(0.1).counts, [count; 4]);
        });
    }
}

#[test]
fn the_radius_is_squared_only_once() {
    with_sensor(|trial| {
        trial.set(Rows::sensors(&[0]).all(Radius, 0.5));
        trial.set(Rows::humans(&[1, 2]).with(X, [0.4, 0.6]));
        expect(trial, &[1], &[(0, 1)], &[]);
    });
}

#[test]
fn an_enter_and_its_count_come_from_the_tick_of_the_move() {
    with_sensor(|trial| {
        put(trial, 1, 6.0);
        expect(trial, &[0], &[], &[]);
        put(trial, 1, 4.0);
        expect(trial, &[1], &[(0, 1)], &[]);
    });
}

#[test]
fn a_sensor_that_is_made_around_a_human_gets_an_enter() {
    Trial::in_both_precisions(|trial| {
        put(trial, 1, 1.0);
        expect(trial, &[], &[], &[]);
        trial.set(Rows::sensors(&[0]).all(X, 0.0).all(Radius, 5.0));
        expect(trial, &[1], &[(0, 1)], &[]);
    });
}

#[test]
fn a_human_that_is_removed_inside_leaves_once_as_removed() {
    with_sensor(|trial| {
        put(trial, 1, 1.0);
        expect(trial, &[1], &[(0, 1)], &[]);
        trial.remove(Humans, &[1]);
        expect(trial, &[0], &[], &[(0, 1, PRESENCE_LEFT_HUMAN_REMOVED)]);
        expect(trial, &[0], &[], &[]);
    });
}

#[test]
fn a_human_that_left_does_not_leave_again_when_removed() {
    with_sensor(|trial| {
        put(trial, 1, 1.0);
        expect(trial, &[1], &[(0, 1)], &[]);
        put(trial, 1, 9.0);
        expect(trial, &[0], &[], &[(0, 1, PRESENCE_LEFT_OUTSIDE)]);
        trial.remove(Humans, &[1]);
        expect(trial, &[0], &[], &[]);
    });
}

#[test]
fn only_the_removed_human_leaves_when_the_host_reorders_its_rows() {
    with_sensor(|trial| {
        trial.set(Rows::humans(&[10, 11, 12]).with(X, [1.0, 2.0, 3.0]));
        expect(trial, &[3], &[(0, 10), (0, 11), (0, 12)], &[]);
        trial.remove(Humans, &[10]);
        trial.set(Rows::humans(&[12, 11]).with(X, [3.0, 2.0]));
        expect(trial, &[2], &[], &[(0, 10, PRESENCE_LEFT_HUMAN_REMOVED)]);
    });
}

#[test]
fn an_id_that_is_reused_within_a_frame_leaves_and_enters() {
    with_sensor(|trial| {
        put(trial, 7, 1.0);
        expect(trial, &[1], &[(0, 7)], &[]);
        trial.remove(Humans, &[7]);
        put(trial, 7, 1.0);
        expect(trial, &[1], &[(0, 7)], &[(0, 7, PRESENCE_LEFT_HUMAN_REMOVED)]);
        assert_eq!(trial.results().changed, []);
    });
}

#[test]
fn losing_access_and_disabling_the_sensor_are_leaves_with_their_own_reasons() {
    with_sensor(|trial| {
        trial.set(Rows::sensors(&[0]).all(Allow, 1_u8));
        trial.set(Rows::humans(&[1]).all(X, 1.0).all(Access, 1_u8));
        expect(trial, &[1], &[(0, 1)], &[]);
        trial.set(Rows::humans(&[1]).all(Access, 0_u8));
        expect(trial, &[0], &[], &[(0, 1, PRESENCE_LEFT_UNAUTHORISED)]);
        trial.set(Rows::humans(&[1]).all(Access, 1_u8));
        expect(trial, &[1], &[(0, 1)], &[]);
        trial.set(Rows::sensors(&[0]).all(Flags, PRESENCE_SENSOR_DISABLED));
        expect(trial, &[0], &[], &[(0, 1, PRESENCE_LEFT_DISABLED)]);
    });
}

#[test]
fn a_late_write_to_a_removed_id_does_not_put_a_ghost_at_the_origin() {
    with_sensor(|trial| {
        put(trial, 1, 1.0);
        expect(trial, &[1], &[(0, 1)], &[]);
        trial.remove(Humans, &[1]);
        trial.set(Rows::humans(&[1]).all(Access, 1_u8));
        expect(trial, &[0], &[], &[(0, 1, PRESENCE_LEFT_HUMAN_REMOVED)]);
        assert_eq!(trial.results().humans_nowhere, 1);
    });
}

#[test]
fn a_teleport_is_one_leave_and_wakes_no_sensor_on_the_way() {
    with_sensor(|trial| {
        trial.set(Rows::sensors(&[1]).all(X, 2500.0).all(Radius, 5.0));
        put(trial, 1, 1.0);
        expect(trial, &[1, 0], &[(0, 1)], &[]);
        put(trial, 1, 5000.0);
        expect(trial, &[0, 0], &[], &[(0, 1, PRESENCE_LEFT_OUTSIDE)]);
    });
}

#[test]
fn only_the_last_of_several_moves_in_a_frame_counts() {
    with_sensor(|trial| {
        put(trial, 1, 1.0);
        expect(trial, &[1], &[(0, 1)], &[]);
        [100.0, 1.0, 100.0].into_iter().for_each(|x| put(trial, 1, x));
        expect(trial, &[0], &[], &[(0, 1, PRESENCE_LEFT_OUTSIDE)]);
    });
}

#[test]
fn a_change_of_radius_is_noticed_by_a_human_that_stands_still() {
    with_sensor(|trial| {
        put(trial, 1, 7.0);
        expect(trial, &[0], &[], &[]);
        trial.set(Rows::sensors(&[0]).all(Radius, 10.0));
        expect(trial, &[1], &[(0, 1)], &[]);
        trial.set(Rows::sensors(&[0]).all(Radius, 5.0));
        expect(trial, &[0], &[], &[(0, 1, PRESENCE_LEFT_OUTSIDE)]);
    });
}

#[test]
fn margin_and_linger_turn_a_flicker_into_one_enter_and_one_leave() {
    with_sensor(|trial| {
        trial.set(Rows::sensors(&[0]).all(Radius, 90.0).all(ExitMargin, 10.0).all(Linger, 0.2));
        put(trial, 1, 89.0);
        expect(trial, &[1], &[(0, 1)], &[]);
        for x in [95.0, 101.0, 99.0, 101.0, 101.0] {
            put(trial, 1, x);
            expect(trial, &[1], &[], &[]);
        }
        put(trial, 1, 101.0);
        expect(trial, &[0], &[], &[(0, 1, PRESENCE_LEFT_OUTSIDE)]);
    });
}

#[test]
fn a_human_at_nan_leaves_as_nowhere_and_the_others_stay() {
    with_sensor(|trial| {
        trial.set(Rows::humans(&[1, 2, 3]).with(X, [1.0, 2.0, 3.0]));
        expect(trial, &[3], &[(0, 1), (0, 2), (0, 3)], &[]);
        trial.set(Rows::humans(&[1, 2, 3]).with(X, [1.0, 2.0, f64::NAN]));
        expect(trial, &[2], &[], &[(0, 3, PRESENCE_LEFT_NOWHERE)]);
    });
}

#[test]
fn a_tick_over_the_limit_changes_nothing_and_a_smaller_radius_lets_it_happen() {
    with_sensor(|trial| {
        trial.limit(10);
        put(trial, 0, 0.0);
        expect(trial, &[1], &[(0, 0)], &[]);
        trial.set(Rows::range(Humans, 1, 10).with(X, [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 4.0]));
        assert_eq!(trial.call(Call::Tick(0.1)), Err(PRESENCE_LIMIT_EXCEEDED));
        assert_eq!((&trial.results().counts[..], &trial.results().enters[..]), (&[1][..], &[(0, 0)][..]));
        assert_eq!(trial.ask(&Question::Members { sensor: 0, capacity: 20 }), Answer::List(vec![0], 1));
        trial.set(Rows::sensors(&[0]).all(Radius, 3.0));
        expect(trial, &[10], &(1..=9).map(|human| (0, human)).collect::<Vec<_>>(), &[]);
    });
}

#[test]
fn a_step_across_a_thin_sensor_that_is_not_swept_is_silent() {
    with_sensor(|trial| {
        trial.set(Rows::sensors(&[0]).all(Radius, 0.1));
        for x in [-0.8, 0.87] {
            put(trial, 1, x);
            expect(trial, &[0], &[], &[]);
        }
    });
}

#[test]
fn a_step_from_zone_to_zone_has_its_leave_and_its_enter_in_one_tick() {
    Trial::in_both_precisions(|trial| {
        trial.set(Rows::sensors(&[0, 1]).with(X, [20.0, 0.0]).all(Radius, 5.0));
        put(trial, 9, 0.0);
        expect(trial, &[0, 1], &[(1, 9)], &[]);
        put(trial, 9, 20.0);
        expect(trial, &[1, 0], &[(0, 9)], &[(1, 9, PRESENCE_LEFT_OUTSIDE)]);
    });
}

#[test]
fn a_mask_hides_a_human_of_another_instance_until_it_joins() {
    with_sensor(|trial| {
        trial.set(Rows::sensors(&[0]).all(Require, 1_u64 << 63));
        trial.set(Rows::humans(&[1]).all(X, 0.0).all(Access, 1_u64 << 31));
        expect(trial, &[0], &[], &[]);
        trial.set(Rows::humans(&[1]).all(Access, 1_u64 << 63));
        expect(trial, &[1], &[(0, 1)], &[]);
    });
}

#[test]
fn a_sensor_that_follows_its_owner_and_denies_it_counts_only_the_others() {
    with_sensor(|trial| {
        trial.set(Rows::sensors(&[0]).all(Deny, 1_u8));
        trial.set(Rows::humans(&[1, 2]).with(X, [0.0, 20.0]).with(Access, [1_u8, 0]));
        expect(trial, &[0], &[], &[]);
        put(trial, 1, 18.0);
        trial.set(Rows::sensors(&[0]).all(X, 18.0));
        expect(trial, &[1], &[(0, 2)], &[]);
    });
}

#[test]
fn moving_everything_to_a_new_origin_is_silent_and_clocks_keep_running() {
    with_sensor(|trial| {
        trial.set(Rows::sensors(&[0]).all(X, 10_000.0).all(Linger, 0.2));
        trial.set(Rows::humans(&[1, 2]).all(X, 10_001.0));
        expect(trial, &[2], &[(0, 1), (0, 2)], &[]);
        put(trial, 2, 10_009.0);
        expect(trial, &[2], &[], &[]);
        trial.set(Rows::sensors(&[0]).all(X, 0.0));
        trial.set(Rows::humans(&[1, 2]).with(X, [1.0, 9.0]));
        expect(trial, &[2], &[], &[]);
        expect(trial, &[1], &[], &[(0, 2, PRESENCE_LEFT_OUTSIDE)]);
    });
}

#[test]
fn a_room_is_still_occupied_when_the_first_of_two_leaves() {
    with_sensor(|trial| {
        put(trial, 1, 1.0);
        expect(trial, &[1], &[(0, 1)], &[]);
        put(trial, 2, 2.0);
        expect(trial, &[2], &[(0, 2)], &[]);
        put(trial, 1, 9.0);
        expect(trial, &[1], &[], &[(0, 1, PRESENCE_LEFT_OUTSIDE)]);
    });
}

#[test]
fn events_stay_readable_when_a_handler_removes_their_sensor_and_the_leaves_follow() {
    with_sensor(|trial| {
        trial.set(Rows::humans(&[1, 2]).all(X, 1.0));
        expect(trial, &[2], &[(0, 1), (0, 2)], &[]);
        trial.remove(Sensors, &[0]);
        assert_eq!(trial.results().enters, [(0, 1), (0, 2)]);
        expect(trial, &[], &[], &[(0, 1, PRESENCE_LEFT_SENSOR_REMOVED), (0, 2, PRESENCE_LEFT_SENSOR_REMOVED)]);
    });
}
