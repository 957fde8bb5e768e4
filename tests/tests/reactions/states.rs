//! The states of targets, and the gates that test them.

use super::*;

/// What `tags` fire once these states of the owner 0 are set.
fn fired_with(states: &[(&str, &str)], tags: &str) -> Vec<String> {
    let mut stage = Stage::with(spheres(&[1]).enter(tags));
    states.iter().for_each(|(target, word)| _ = stage.play(set_state(0, target, word)));
    stage.play(at(0.0, &[7])).tick().iter().map(Action::tag).collect()
}

#[test]
fn a_verb_that_fires_becomes_its_targets_state_until_the_host_or_another_verb_changes_it() {
    let mut stage = Stage::with(door(0));
    stage.play(at(0.0, &[7])).has(0, "@Door", "").moves(&[], &[7]).has(0, "@DOOR", "open");
    stage.play(set_state(0, "@Door", "Jammed")).moves(&[], &[]).has(0, "@Door", "Jammed");
    stage.play(at(9.0, &[7])).moves(&[7], &[]).has(0, "@Door", "Shut");
    stage.play(set_state(0, "@Door", "")).has(0, "@Door", "");
}

#[test]
fn a_gate_before_or_after_passes_only_on_its_word_and_fails_without_a_state() {
    for tag in ["!Start @Lift ?@Generator:Running", "?@Generator:Running !Start @Lift"] {
        assert_eq!(fired_with(&[("@generator", "RUNNING")], tag), ["!Start @Lift"]);
        for state in [("@Generator", "Stopped"), ("@Generator", ""), ("#Generator", "Running"), ("@Lift", "Running")] {
            assert!(fired_with(&[state], tag).is_empty(), "{state:?}");
        }
    }
}

#[test]
fn every_gate_of_a_tag_must_pass() {
    let (states, tag) = ([("@A", "On"), ("#B", "On"), ("%C", "On")], "?@A:On !Go @Lift ?#B:On ?%C:On");
    assert_eq!(fired_with(&states, tag), ["!Go @Lift"]);
    for (target, _) in states {
        assert!(fired_with(&[&states[..], &[(target, "Off")]].concat(), tag).is_empty(), "{target}");
    }
}

#[test]
fn a_gate_sees_what_earlier_tags_did_and_a_tag_that_fails_sets_no_state() {
    let tags = "!Early @X ?@A:On, !On @A, !Late @X ?@A:On, !Off @A ?@X:Early, !Last @X ?@A:On";
    assert_eq!(fired_with(&[], tags), ["!On @A", "!Late @X", "!Last @X"]);
}

#[test]
fn a_gate_sees_the_leaves_the_lower_reactions_and_the_lower_humans_of_its_tick() {
    let mut stage = Stage::with(spheres(&[9]).with(["x"], [50.0]).leave("!Free %Prize"));
    stage.play(at(50.0, &[7, 8])).fires(&[]);
    stage.play(spheres(&[2, 3]).whole("flags", EACH_HUMAN).enter("!Take %Prize ?%Prize:Free")).play(at(0.0, &[8, 7]));
    stage.fires(&["7 leaves 9: !Free %Prize", "7 enters 2: !Take %Prize"]);
}

#[test]
fn a_gate_that_opens_later_fires_nothing_until_the_next_enter() {
    let mut stage = Stage::with(door(0).enter("!Open @Door ?@Power:On"));
    stage.play(at(0.0, &[7])).moves(&[], &[]).play(set_state(0, "@Power", "On")).moves(&[], &[]);
    stage.play(at(9.0, &[7])).moves(&[7], &[]).play(at(0.0, &[7])).moves(&[], &[7]);
}

#[test]
fn groups_and_parts_belong_to_an_owner_and_actors_to_all() {
    let mut stage = Stage::with(spheres(&[1]).whole("owner", 4u8).enter("!Group @X !Part #X !Actor %X"));
    let gated = "!A @Y ?@X:Group, !B @Y ?#X:Part, !C @Y ?%X:Actor";
    stage.play(spheres(&[2, 3]).enter(gated)).play(reactions(&[3]).whole("owner", 4u8)).play(at(0.0, &[7]));
    let lines: Vec<_> = stage.tick()[3..].iter().map(Action::line).collect();
    assert_eq!(lines, ["7 enters 2: !C @Y", "7 enters 3: !A @Y", "7 enters 3: !B @Y", "7 enters 3: !C @Y"]);
    stage.has(0, "@X", "").has(0, "#X", "").has(0, "%X", "Actor");
    stage.play(set_state(77, "%X", "Set")).has(4, "%X", "Set");
}

#[test]
fn states_outlast_reactions_and_clearing_drops_only_one_owners_groups_and_parts() {
    let mut stage = Stage::with(spheres(&[1, 2]).enter("!On @X !On #X !On %X"));
    stage.play(reactions(&[2]).whole("owner", 1u8)).play(at(0.0, &[7])).tick();
    stage.play(Step::Remove(vec![1, 2])).fires(&[]).has(0, "@X", "On").has(0, "#X", "On");
    stage.play(Step::ClearStates(vec![9, 0])).has(0, "@X", "").has(0, "#X", "").has(0, "%X", "On").has(1, "@X", "On");
}

#[test]
fn a_target_and_a_state_may_be_typed_as_in_a_tag() {
    Stage::with(set_state(0, " ＠ Tür\t", "\u{FEFF}GROSS\r\n")).has(0, "@TU\u{308}R", "groß");
}
