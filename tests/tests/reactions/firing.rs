//! When tags fire, for whom, and in what order.

use super::*;

/// A door that 7 has entered.
fn occupied(flags: u32) -> Stage {
    let mut stage = Stage::with(door(flags));
    stage.play(at(0.0, &[7])).moves(&[], &[7]);
    stage
}

#[test]
fn the_door_stays_open_until_the_second_of_two_visitors_has_left() {
    let mut stage = occupied(0);
    stage.moves(&[], &[]).play(at(1.0, &[8])).moves(&[], &[]);
    stage.play(at(9.0, &[7])).moves(&[], &[]).play(at(9.0, &[8])).moves(&[8], &[]);
}

#[test]
fn nothing_fires_when_one_comes_as_the_other_goes() {
    occupied(0).play(at(9.0, &[7])).play(at(0.0, &[8])).moves(&[], &[]);
    occupied(0).play(remove_human(7)).play(at(0.0, &[7])).moves(&[], &[]);
}

#[test]
fn of_several_who_come_or_go_at_once_the_lowest_id_is_named() {
    let mut stage = Stage::with(door(0));
    stage.play(at(0.0, &[u64::MAX, 5, 1 << 32])).moves(&[], &[5]).play(at(0.0, &[2])).moves(&[], &[]);
    stage.play(remove_human(5)).play(at(9.0, &[1 << 32, 2, u64::MAX])).moves(&[2], &[]);
}

#[test]
fn with_each_human_every_enter_and_every_leave_fires() {
    let mut stage = occupied(EACH_HUMAN);
    stage.play(at(0.0, &[9, 3])).moves(&[], &[3, 9]).play(at(9.0, &[9, 7])).play(at(0.0, &[1])).moves(&[7, 9], &[1]);
    stage.play(remove_human(3)).play(at(0.0, &[3])).moves(&[3], &[3]);
}

#[test]
fn new_flags_tags_or_owners_fire_nothing_themselves_and_hold_for_the_next_leave() {
    let mut stage = occupied(0);
    stage.play(at(0.0, &[8])).moves(&[], &[]);
    stage.play(door(EACH_HUMAN).whole("owner", 4u8).leave("!Lock @Door")).moves(&[], &[]);
    stage.play(at(9.0, &[7])).fires(&["7 leaves 1: !Lock @Door"]).has(4, "@Door", "Lock").has(0, "@Door", "Open");
    stage.play(reactions(&[1]).leave("")).play(at(9.0, &[8])).play(at(0.0, &[7])).moves(&[], &[7]);
}

#[test]
fn whatever_ends_a_membership_is_a_leave() {
    let endings: [Step; 7] = [
        remove_human(7).into(),
        at(f64::NAN, &[7]).into(),
        at(0.0, &[7]).all(Access, !INTERACTOR).into(),
        at(0.0, &[7]).all(Flags, PRESENCE_HUMAN_DISABLED).into(),
        at(0.0, &[7]).all(Realm, 1u8).into(),
        door(DISABLED).into(),
        Step::Remove(vec![1, 1, 99]),
    ];
    for ending in endings {
        occupied(0).play(ending).moves(&[7], &[]).moves(&[], &[]);
    }
}

#[test]
fn only_the_state_at_the_tick_matters() {
    let mut stage = occupied(EACH_HUMAN);
    stage.play(door(DISABLED).whole("shape", NONE)).play(at(9.0, &[7]).all(Access, 0u8));
    stage.play(door(EACH_HUMAN).whole("shape", SPHERE)).play(at(0.0, &[7])).moves(&[], &[]);
    stage.play(spheres(&[2]).enter("!A @B").leave("!C @D")).play(Step::Remove(vec![2])).moves(&[], &[]);
}

#[test]
fn the_last_row_of_a_repeated_id_wins() {
    let mut rows = spheres(&[1, 2, 1, 2]).enter("!Open @Door");
    rows.reals.insert("x", vec![50.0, 0.0, 0.0, 50.0]);
    Stage::with(rows).play(at(0.0, &[7])).moves(&[], &[7]);
}

#[test]
fn a_removed_reaction_fires_the_leave_tags_it_had_then_and_its_id_starts_anew() {
    let mut stage = occupied(0);
    stage.play(reactions(&[1]).leave("!Lock @Door").whole("owner", 4u8)).play(Step::Remove(vec![1]));
    stage.play(door(0).leave("!Never @Door")).play(Step::Remove(vec![1])).play(spheres(&[1]).enter("!Ring %Bell"));
    stage.fires(&["7 leaves 1: !Lock @Door", "7 enters 1: !Ring %Bell"]).has(4, "@Door", "Lock");
    stage.play(at(9.0, &[7])).fires(&[]);
}

#[test]
fn a_change_of_shape_fires_only_between_a_sphere_or_a_box_and_the_other_two() {
    for (from, to) in (0..16).map(|pair| (pair / 4, pair % 4)) {
        let mut stage = Stage::with(door(0).with(SIZE, [2.0; 3]).text("volume_tag", "Pool"));
        stage.play(volume(5, 0.0, Some("Pool"))).play(at(0.0, &[7]));
        let crossing: &[u64] = if (from < VOLUME) == (to < VOLUME) { &[] } else { &[7] };
        for (shape, leaves, enters) in [(from, &[][..], &[7][..]), (to, crossing, crossing)] {
            stage.play(reactions(&[1]).whole("shape", shape));
            if shape == NONE {
                stage.play(report(&[7], true));
            }
            stage.moves(leaves, enters);
        }
    }
}

#[test]
fn leaves_come_before_enters_and_each_half_goes_by_reaction_then_human_then_tag() {
    let mut stage = Stage::with(spheres(&[9, 1]).whole("flags", EACH_HUMAN).enter("!Z @Z, !A @A").leave("!L @L"));
    stage.play(reactions(&[1]).whole("shape", NONE)).play(at(0.0, &[8, 7])).play(report(&[8, 7], true)).tick();
    stage.play(at(9.0, &[8, 7])).play(at(0.0, &[3, 2])).play(report(&[3], true)).play(report(&[8], false)).fires(&[
        "8 leaves 1: !L @L",
        "7 leaves 9: !L @L",
        "8 leaves 9: !L @L",
        "3 enters 1: !Z @Z",
        "3 enters 1: !A @A",
        "2 enters 9: !Z @Z",
        "2 enters 9: !A @A",
        "3 enters 9: !Z @Z",
        "3 enters 9: !A @A",
    ]);
}

#[test]
fn an_action_has_its_owner_scope_keys_names_and_flags() {
    let mut stage = Stage::with(spheres(&[3]).whole("owner", u64::MAX).enter("!Ring %Bell^").leave("!Hush #BELL"));
    let named = |name: &str| (key(name).unwrap(), name.to_owned());
    let action = |verb, scope, target, flags| {
        [Action { reaction: 3, human: 7, owner: u64::MAX, verb: named(verb), target: named(target), scope, flags }]
    };
    assert_eq!(stage.play(at(0.0, &[7])).tick(), action("Ring", '%', "Bell", PRESENCE_ACTION_CARET));
    assert_eq!(stage.play(at(9.0, &[7])).tick(), action("Hush", '#', "BELL", PRESENCE_ACTION_LEAVE));
}

#[test]
fn the_actions_and_their_text_stay_valid_whatever_is_set_or_removed() {
    occupied(0).each(|world| {
        let tick = raw_tick(world);
        Step::Remove(vec![1]).play(world).unwrap();
        for id in 0..200 {
            Step::from(spheres(&[id]).enter(format!("!Verb{id} @Target{id};").repeat(20))).play(world).unwrap();
        }
        assert_eq!(Vec::from_iter(read(&tick).iter().map(Action::line)), ["7 enters 1: !Open @Door"]);
    });
}

#[test]
fn there_are_no_actions_before_the_first_tick_or_after_a_restore_but_a_copy_has_them() {
    let mut world = World::new(Config::with_threads(1));
    assert_eq!(fired(&world), []);
    for step in [Step::from(door(0)), at(0.0, &[7]).into(), TICK.into()] {
        step.play(&mut world).unwrap();
    }
    let mut copy = World::new(Config::with_threads(1));
    copy.copy_from(&world).unwrap();
    world.restore(&copy.save().unwrap()).unwrap();
    assert_eq!(fired(&world), []);
    drop(world);
    assert_eq!(Vec::from_iter(fired(&copy).iter().map(Action::line)), ["7 enters 1: !Open @Door"]);
}

#[test]
fn a_tick_with_more_members_than_max_pairs_waits_until_there_is_room() {
    let mut stage = Stage::with(door(0));
    stage.play(volume(5, 0.0, None)).play(at(0.0, &[7, 8])).play(Call::SetMaxPairs(3)).refuses(
        TICK,
        LIMIT,
        "max_pairs",
    );
    stage.has(0, "@Door", "").play(Call::SetMaxPairs(4)).moves(&[], &[7]);
}

#[test]
fn a_tick_that_could_have_more_actions_than_max_pairs_is_refused_even_if_gates_would_fail() {
    let mut stage = Stage::with(door(EACH_HUMAN).enter("!Open @Door, !Start @Lift ?@Generator:Running"));
    stage.play(at(0.0, &[7, 8])).play(Call::SetMaxPairs(3)).refuses(TICK, LIMIT, "actions");
    stage.has(0, "@Door", "").play(Call::SetMaxPairs(4)).moves(&[], &[7, 8]);
}
