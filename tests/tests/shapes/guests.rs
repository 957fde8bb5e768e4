//! Kinds, lists, blocks and realms, with literal answers.

use super::*;

/// Runs `test` after a tick in which humans 1 and 2 entered sensor 0. Sensor 1 is its count-only twin.
fn with_two_members(test: impl Fn(&mut Trial)) {
    with_sphere(|trial| {
        trial.set(Rows::sensors(&[0, 1]).all(X, 0.0).all(Radius, 5.0).all(Linger, 9.0));
        trial.set(Rows::sensors(&[1]).all(Flags, PRESENCE_SENSOR_COUNT_ONLY));
        trial.set(Rows::humans(&[1, 2]).all(X, 1.0));
        expect(trial, &[2, 2], &[(0, 1), (0, 2)], &[]);
        test(trial);
    });
}

fn for_both(trial: &mut Trial, call: impl Fn(u64) -> Call) {
    (0..2).for_each(|sensor| trial.make(call(sensor)));
}

#[test]
fn a_sensor_admits_the_kinds_whose_bits_it_has_or_all_without_any() {
    with_two_members(|trial| {
        trial.set(Rows::humans(&[2]).all(Kind, 63_u8));
        expect(trial, &[2, 2], &[], &[]);
        trial.set(Rows::sensors(&[0, 1]).all(Kinds, 1_u64 << 63));
        expect(trial, &[1, 1], &[], &[(0, 1, UNAUTHORISED)]);
        trial.set(Rows::humans(&[1, 2]).with(Kind, [63_u8, 31]));
        expect(trial, &[1, 1], &[(0, 1)], &[(0, 2, UNAUTHORISED)]);
    });
}

#[test]
fn an_owner_is_ignored_only_with_the_flag() {
    with_two_members(|trial| {
        trial.set(Rows::sensors(&[0, 1]).all(Owner, 2_u8));
        expect(trial, &[2, 2], &[], &[]);
        let ignores = PRESENCE_SENSOR_IGNORES_OWNER;
        trial.set(Rows::sensors(&[0, 1]).with(Flags, [ignores, ignores | PRESENCE_SENSOR_COUNT_ONLY]));
        expect(trial, &[1, 1], &[], &[(0, 2, UNAUTHORISED)]);
        trial.set(Rows::sensors(&[0, 1]).all(Owner, 1_u8));
        expect(trial, &[1, 1], &[(0, 2)], &[(0, 1, UNAUTHORISED)]);
    });
}

#[test]
fn a_list_admits_only_its_ids_and_an_empty_one_nobody() {
    with_two_members(|trial| {
        for_both(trial, |sensor| Call::SetList(sensor, vec![u64::MAX, 2, 2]));
        expect(trial, &[1, 1], &[], &[(0, 1, UNAUTHORISED)]);
        put(trial, u64::MAX, 0.0);
        expect(trial, &[2, 2], &[(0, u64::MAX)], &[]);
        for_both(trial, |sensor| Call::SetList(sensor, Vec::new()));
        expect(trial, &[0, 0], &[], &[(0, 2, UNAUTHORISED), (0, u64::MAX, UNAUTHORISED)]);
        for_both(trial, Call::ClearList);
        expect(trial, &[3, 3], &[(0, 1), (0, 2), (0, u64::MAX)], &[]);
    });
}

#[test]
fn being_on_a_list_overrides_neither_a_mask_nor_a_block() {
    with_two_members(|trial| {
        for_both(trial, |sensor| Call::SetList(sensor, vec![1, 2]));
        trial.make(Call::Block(vec![(1, 1), (0, 1)]));
        trial.set(Rows::sensors(&[0, 1]).all(Deny, 1_u8));
        trial.set(Rows::humans(&[2]).all(Access, 1_u8));
        expect(trial, &[0, 0], &[], &[(0, 1, UNAUTHORISED), (0, 2, UNAUTHORISED)]);
    });
}

#[test]
fn a_block_holds_for_whichever_human_has_the_id_until_it_is_lifted_once() {
    with_two_members(|trial| {
        (0..2).for_each(|_| trial.make(Call::Block(vec![(0, 1), (0, 1), (0, 3)])));
        expect(trial, &[1, 2], &[], &[(0, 1, UNAUTHORISED)]);
        trial.remove(Humans, &[1]);
        expect(trial, &[1, 1], &[], &[]);
        trial.set(Rows::humans(&[1, 3]).all(X, 0.0));
        expect(trial, &[1, 3], &[], &[]);
        trial.make(Call::Unblock(vec![(0, 1), (0, 2), (77, 3)]));
        expect(trial, &[2, 3], &[(0, 1)], &[]);
    });
}

#[test]
fn a_list_and_blocks_end_when_their_sensor_is_removed() {
    with_two_members(|trial| {
        trial.make(Call::SetList(0, vec![1]));
        trial.make(Call::Block(vec![(0, 1)]));
        expect(trial, &[0, 2], &[], &[(0, 1, UNAUTHORISED), (0, 2, UNAUTHORISED)]);
        trial.remove(Sensors, &[0]);
        trial.make(Call::ClearList(0));
        trial.set(Shape::sphere(5.0).sensor(0));
        expect(trial, &[2, 2], &[(0, 1), (0, 2)], &[]);
    });
}

#[test]
fn a_block_that_is_lifted_within_the_frame_has_no_effect() {
    with_two_members(|trial| {
        trial.make(Call::Block(vec![(0, 1)]));
        trial.make(Call::SetList(0, Vec::new()));
        trial.make(Call::Unblock(vec![(0, 1)]));
        trial.make(Call::ClearList(0));
        expect(trial, &[2, 2], &[], &[]);
    });
}

#[test]
fn a_human_in_another_instance_of_the_same_place_is_not_seen_until_it_joins() {
    for realm in [1, 1 << 32, u64::MAX] {
        with_sphere(|trial| {
            trial.set(sensor().all(Radius, INF));
            trial.set(Rows::humans(&[1]).all(X, 0.0).all(Realm, realm));
            expect(trial, &[0], &[], &[]);
            trial.set(Rows::humans(&[1]).all(Realm, 0_u8));
            expect(trial, &[1], &[(0, 1)], &[]);
        });
    }
}

#[test]
fn a_pair_whose_realms_come_to_differ_leaves_at_once_as_outside_unless_it_has_another_reason() {
    with_two_members(|trial| {
        trial.set(Rows::sensors(&[0, 1]).all(Realm, 7_u8));
        trial.make(Call::Block(vec![(0, 2)]));
        expect(trial, &[0, 0], &[], &[(0, 1, OUTSIDE), (0, 2, UNAUTHORISED)]);
    });
}

#[test]
fn a_pair_that_moves_to_another_realm_together_stays_and_its_clock_runs_on() {
    with_two_members(|trial| {
        trial.set(sensor().all(Linger, 0.2));
        put(trial, 2, 50.0);
        expect(trial, &[2, 1], &[], &[]);
        trial.set(Rows::sensors(&[0, 1]).all(Realm, 7_u8));
        trial.set(Rows::humans(&[1, 2]).all(Realm, 7_u8));
        expect(trial, &[2, 1], &[], &[]);
        expect(trial, &[1, 1], &[], &[(0, 2, OUTSIDE)]);
    });
}
