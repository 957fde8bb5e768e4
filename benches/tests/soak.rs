//! The soak passes on the library's lists, and fails when they are spoilt on the way to the probes.

use indicatif::ProgressBar;
use presence_bench::driver::Lists;
use presence_bench::soak::{Faults, Line, Plan, Size, Tally, play, verdict};

const PLAN: Plan = Plan { seconds: 30, bots: 12, seed: 1 };

/// The small world's tally, and how many lines showed a fault.
fn played(plan: Plan, wire: impl FnMut(Lists<'_>) -> Lists<'_>) -> (Tally, u64) {
    let mut faulty = 0;
    let count = |line: Line<'_>| {
        faulty += u64::from(line.is_faulty);
        Ok(())
    };
    (play(plan, Size::Small, &ProgressBar::hidden(), wire, count).unwrap(), faulty)
}

#[track_caller]
fn assert_fails(tallies: [Tally; 2], reason: &str) {
    let error = verdict(&tallies).unwrap_err().to_string();
    assert!(error.contains(reason), "{error}");
}

#[track_caller]
fn assert_is_caught(wire: impl FnMut(Lists<'_>) -> Lists<'_>, key: &str) {
    let (tally, faulty) = played(PLAN, wire);
    assert!(faulty > 0);
    assert_fails([tally; 2], &format!("`{key}` is"));
}

#[test]
fn bots_do_everything_without_a_fault() {
    let (tally, faulty) = played(PLAN, |lists| lists);
    assert!(tally.deeds.named().iter().all(|&(_, count)| count > 0) && tally.flickers > 0, "{tally:?}");
    assert_eq!((tally.faults, faulty, tally.lines), (Faults::default(), 0, 30 * 12));
}

#[test]
fn the_seed_decides_the_run() {
    let deeds = |seed| played(Plan { seconds: 5, seed, ..PLAN }, |lists| lists).0.deeds;
    assert!(deeds(7) == deeds(7) && deeds(7) != deeds(8));
}

#[test]
fn the_despawns_of_one_bot_in_one_second_are_missed() {
    let mut tick = 0;
    assert_is_caught(
        |lists| {
            tick += u32::from(lists.client == 0);
            if lists.client == 0 && (60..120).contains(&tick) { Lists { despawns: &[], ..lists } } else { lists }
        },
        "stuck",
    );
}

#[test]
fn a_probe_that_gets_no_updates_has_stuck_replicas() {
    assert_is_caught(|lists| Lists { updates: &[], ..lists }, "stuck");
}

#[test]
fn a_second_spawn_is_a_dup() {
    assert_is_caught(|lists| Lists { far_enters: lists.spawns, ..lists }, "dup");
}

#[test]
fn a_lost_carrier_leaves_its_passengers_carrierless() {
    assert_is_caught(|lists| Lists { spawns: &lists.spawns[lists.spawns.len() / 2..], ..lists }, "carrierless");
}

#[test]
fn an_update_of_a_removed_entity_is_a_fault() {
    let (tally, _) = played(PLAN, |lists| Lists { far_updates: lists.despawns, ..lists });
    assert_fails([tally; 2], "absent or unauthorised");
}

#[test]
fn memory_may_step_up_once_but_not_keep_growing() {
    let with = |memory_bytes| [Tally { memory_bytes, replicas: 100, online_lines: 1, ..Tally::default() }; 2];
    verdict(&with([1000, 1030, 1200])).unwrap();
    verdict(&with([1000, 1500, 1500])).unwrap();
    assert_fails(with([1000, 1060, 1180]), "memory keeps growing");
}

#[test]
fn the_means_must_be_within_a_tenth_and_not_of_nothing() {
    let with = |means: [u64; 2]| means.map(|replicas| Tally { replicas, online_lines: 1, ..Tally::default() });
    verdict(&with([100, 109])).unwrap();
    for means in [[100, 111], [100, 89], [0, 0]] {
        assert_fails(with(means), "not within 10%");
    }
}
