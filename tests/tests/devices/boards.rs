//! Boards and their power.

use super::*;

/// Runs `test` with board 7 linked to devices 0 and 1, which are at 0 and 10.
fn with_board(test: impl Fn(&mut Rig<Devices>)) {
    with_devices(Sheet::new(0..2).with("x", [0.0, 10.0]), |rig| {
        rig.take(Step::SetBoard(7, vec![1, 0, 1]));
        assert_eq!(rig.tick().signals, [], "a new board is off");
        test(rig);
    });
}

/// Moves a human, ticks, and expects this signal for board 7.
#[track_caller]
fn walk(rig: &mut Rig<Devices>, human: u64, x: f64, signal: Option<bool>) {
    rig.put(human, x);
    assert_eq!(rig.tick().signals, Vec::from_iter(signal.map(|is_on| (7, is_on))));
}

#[test]
fn a_board_is_on_while_any_of_its_devices_is_triggered() {
    with_board(|rig| {
        walk(rig, 1, 0.0, Some(true));
        walk(rig, 2, 0.0, None);
        walk(rig, 2, 10.0, None);
        walk(rig, 1, 5.0, None);
        walk(rig, 2, 0.0, None);
        walk(rig, 2, 5.0, Some(false));
    });
}

#[test]
fn a_board_without_power_gets_nothing_and_catches_up_when_it_returns() {
    with_board(|rig| {
        for (x, is_on) in [(0.0, true), (5.0, false)] {
            rig.take(Step::SetPower(vec![7], 0));
            walk(rig, 1, x, None);
            walk(rig, 1, x, None);
            rig.take(Step::SetPower(vec![7, 7], 1));
            walk(rig, 1, x, Some(is_on));
        }
    });
}

#[test]
fn a_visit_that_begins_and_ends_without_power_is_never_signalled() {
    with_board(|rig| {
        rig.take(Step::SetPower(vec![7], 0));
        walk(rig, 1, 0.0, None);
        rig.take(Step::SetPower(vec![7], 1));
        walk(rig, 1, 5.0, None);
    });
}

#[test]
fn new_links_replace_the_old_and_the_board_keeps_its_power_and_what_it_was_told() {
    with_board(|rig| {
        walk(rig, 1, 0.0, Some(true));
        rig.take(Step::SetBoard(7, vec![0]));
        walk(rig, 1, 0.0, None);
        rig.take(Step::SetPower(vec![7], 0));
        rig.take(Step::SetBoard(7, vec![]));
        walk(rig, 1, 0.0, None);
        rig.take(Step::SetPower(vec![7], 1));
        walk(rig, 1, 0.0, Some(false));
    });
}

#[test]
fn a_link_holds_for_whichever_device_has_its_id() {
    with_board(|rig| {
        rig.take(Step::SetBoard(7, vec![99]));
        walk(rig, 1, 0.0, None);
        rig.take(Sheet::new([99]).all("x", 0.0));
        walk(rig, 1, 0.0, Some(true));
        rig.take(Step::Remove(vec![99]));
        rig.take(Sheet::new([99]).all("x", 0.0).all("flags", MOTION));
        walk(rig, 1, 0.0, None);
        rig.take(Step::Remove(vec![99]));
        walk(rig, 1, 0.0, Some(false));
    });
}

#[test]
fn a_board_is_removed_without_a_signal_and_comes_back_off_and_with_power() {
    with_board(|rig| {
        walk(rig, 1, 0.0, Some(true));
        rig.take(Step::SetPower(vec![7], 0));
        rig.take(Step::RemoveBoards(vec![7, 8]));
        rig.take(Step::SetBoard(7, vec![0]));
        walk(rig, 1, 0.0, Some(true));
        rig.take(Step::RemoveBoards(vec![7]));
        walk(rig, 1, 5.0, None);
    });
}

#[test]
fn a_device_signals_all_of_its_boards_in_the_order_of_their_ids() {
    with_board(|rig| {
        [u64::MAX, 0].into_iter().for_each(|board| rig.take(Step::SetBoard(board, vec![1])));
        rig.put(1, 10.0);
        assert_eq!(rig.tick().signals, [(0, true), (7, true), (u64::MAX, true)]);
    });
}
