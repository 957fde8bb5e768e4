//! Reactions whose members the host reports.

use super::*;

/// A door without a shape, and interactors 7 and 8 who are nowhere.
fn trigger() -> Stage {
    let mut stage = Stage::with(door(EACH_HUMAN).whole("shape", NONE));
    stage.play(at(f64::NAN, &[7, 8]));
    stage
}

/// The same, after 7 has entered.
fn occupied() -> Stage {
    let mut stage = trigger();
    stage.play(report(&[7], true)).moves(&[], &[7]);
    stage
}

#[test]
fn a_report_holds_until_the_next_wherever_the_human_is() {
    let mut stage = occupied();
    stage.play(at(0.0, &[8])).play(at(500.0, &[7]).all(Realm, 4u8)).moves(&[], &[]);
    stage.play(report(&[7, 7], true)).moves(&[], &[]).play(report(&[7, 8], false)).moves(&[7], &[]);
}

#[test]
fn only_the_last_report_before_a_tick_counts() {
    let mut stage = occupied();
    stage.play(report(&[7], false)).play(report(&[8, 7], true)).play(report(&[8], false)).moves(&[], &[]);
}

#[test]
fn a_report_outlasts_a_lost_mark_a_disabled_human_and_a_disabled_reaction() {
    let flagged = |flags: u32| Step::from(reactions(&[1]).whole("flags", flags));
    let human = |field, value: u64| Step::from(Rows::humans(&[7]).all(field, value));
    for (away, back) in [
        (human(Access, !INTERACTOR), human(Access, INTERACTOR)),
        (human(Flags, PRESENCE_HUMAN_DISABLED.into()), human(Flags, 0)),
        (flagged(DISABLED), flagged(0)),
    ] {
        occupied().play(away).moves(&[7], &[]).moves(&[], &[]).play(back).moves(&[], &[7]);
    }
}

#[test]
fn a_report_may_come_before_its_human_but_ends_at_a_tick_without_it() {
    trigger().play(report(&[9], true)).play(at(0.0, &[9])).moves(&[], &[9]);
    trigger().play(report(&[9], true)).moves(&[], &[]).play(at(0.0, &[9])).moves(&[], &[]);
}

#[test]
fn a_report_that_a_tick_has_seen_does_not_pass_to_the_next_human_with_that_id() {
    occupied().play(remove_human(7)).play(at(0.0, &[7])).moves(&[7], &[]);
    occupied().play(remove_human(7)).play(at(0.0, &[7])).play(report(&[7], true)).moves(&[7], &[7]);

    let mut stage = trigger();
    stage.play(at(0.0, &[7]).all(Access, 0u8)).play(report(&[7], true)).moves(&[], &[]);
    stage.play(remove_human(7)).play(at(0.0, &[7])).moves(&[], &[]);
}

#[test]
fn a_report_that_no_tick_has_seen_is_about_whoever_has_that_id_at_the_tick() {
    trigger().play(report(&[7], true)).play(remove_human(7)).play(at(0.0, &[7])).moves(&[], &[7]);
}

#[test]
fn a_human_that_is_removed_as_unset_leaves() {
    occupied().play(Call::RemoveUnsetHumans).moves(&[7], &[]).play(at(0.0, &[7])).moves(&[], &[]);
}

#[test]
fn a_report_ends_with_its_reaction() {
    occupied().play(report(&[8], true)).play(Step::Remove(vec![1])).play(door(0).whole("shape", NONE)).moves(&[7], &[]);
}

#[test]
fn a_report_ends_only_if_a_tick_sees_another_shape() {
    let shaped = |shape| reactions(&[1]).whole("shape", shape);
    for shape in [SPHERE, VOLUME] {
        let mut stage = occupied();
        stage.play(shaped(shape)).play(shaped(NONE)).moves(&[], &[]);
        stage.play(shaped(shape)).moves(&[7], &[]).play(shaped(NONE)).moves(&[], &[]);
    }
}

#[test]
fn max_pairs_limits_reported_members() {
    let mut stage = Stage::with(door(0).whole("shape", NONE));
    stage.play(at(0.0, &[7, 8, 9])).play(report(&[7, 8, 9], true)).play(Call::SetMaxPairs(2));
    stage.refuses(TICK, LIMIT, "max_pairs");
}
