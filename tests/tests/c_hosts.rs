//! Real C and C++ programs, compiled against the header and linked with the library.

use std::path::Path;

use presence::PRESENCE_LEFT_HUMAN_REMOVED;
use presence_tests::c_program::{Link, Program, Scratch};
use presence_tests::folders::{in_project, in_shared};
use presence_tests::tracks::{Order, Replay, generated, sensors_over};
use presence_tests::{Precision, back_ends};

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn assert_replays_like_the_model(replays: &[Replay]) {
    let hosts = Link::BOTH.map(|link| (link, Program::build(&in_project("tests/c/replay.c"), link)));
    let scratch = Scratch::create();
    for replay in replays {
        let (tracks, sensors) =
            (scratch.write("tracks", &replay.text), scratch.write("sensors", &replay.sensor_file()));
        let order = if replay.order == Order::FrameFirst { "frame-first" } else { "id-first" };
        let dt = replay.dt.to_string();
        for (precision, name) in Precision::BOTH.into_iter().zip(["f32", "f64"]) {
            let (expected, tally) = replay.expected(precision);
            tally.assert_traffic();
            assert!(tally.lingering > 0 && tally.leaves.contains_key(&PRESENCE_LEFT_HUMAN_REMOVED), "{tally:?}");
            assert_eq!(tally.enters, tally.leaves.values().sum::<usize>(), "everyone has gone by the end");
            for (link, host) in &hosts {
                let found = host.run(&[tracks.as_ref(), order.as_ref(), dt.as_ref(), name.as_ref(), sensors.as_ref()]);
                for (line, (found, expected)) in found.lines().zip(expected.lines()).enumerate() {
                    assert_eq!(found, expected, "line {line}, {link:?}, {precision:?}, {order}");
                }
                assert_eq!(found.len(), expected.len(), "{link:?}, {precision:?}, {order}");
            }
        }
    }
}

#[test]
fn the_c_host_replays_generated_tracks_like_the_model() {
    let sensors = sensors_over([0.0, 0.0], [10.0, 10.0]);
    let replay = |seed, order| Replay { text: generated(seed, order), order, dt: 0.2, sensors: sensors.clone() };
    assert_replays_like_the_model(&[replay(1, Order::FrameFirst), replay(2, Order::IdFirst)]);
}

#[test]
fn the_c_host_replays_the_recorded_tracks_like_the_model() {
    let Some(data) = in_shared("data", "the replay of recorded tracks") else { return };
    let replay = |file, order, dt, sensors| Replay { text: read(&data.join(file)), order, dt, sensors };
    assert_replays_like_the_model(&[
        replay("ucy_students003.txt", Order::FrameFirst, 0.4, sensors_over([0.0, 0.0], [15.0, 14.0])),
        replay("juelich_bottleneck.txt", Order::IdFirst, 0.04, sensors_over([-2.5, -2.0], [2.5, 6.0])),
    ]);
}

fn assert_core_host_runs(header: &Path) {
    for link in Link::BOTH {
        assert_eq!(Program::build_with_header(&in_project("tests/c/core_host.c"), link, header).run(&[]), "ok\n");
    }
}

#[test]
fn a_core_host_built_against_our_header_runs() {
    assert_core_host_runs(&in_project("include/presence.h"));
}

#[test]
fn a_core_host_built_against_the_core_header_runs() {
    if let Some(header) = in_shared("core.h", "the host that is built against core.h") {
        assert_core_host_runs(&header);
    }
}

#[test]
fn our_header_has_the_constants_sizes_and_offsets_of_the_core_header() {
    let Some(core) = in_shared("core.h", "the comparison of presence.h with core.h") else { return };
    let layout =
        |header| Program::build_with_header(&in_project("tests/c/core_layout.c"), Link::Shared, header).run(&[]);
    let ours = in_project("include/presence.h");
    let (ours, theirs) = (layout(&ours), layout(&core));
    for (ours, theirs) in ours.lines().zip(theirs.lines()) {
        if theirs.starts_with("growing ") {
            let size = |line: &str| line.rsplit(' ').next().unwrap().parse::<usize>().unwrap();
            assert!(size(ours) >= size(theirs), "{ours}, but the core has {theirs}");
        } else {
            assert_eq!(ours, theirs);
        }
    }
    for line in read(&core).lines().filter(|line| line.starts_with("#define")) {
        if let [_, name, _, ..] = line.split_whitespace().collect::<Vec<_>>()[..] {
            assert!(ours.contains(&format!("constant {name} ")), "core_layout.c does not print {name}");
        }
    }
}

#[test]
fn the_header_works_from_cpp11() {
    assert_eq!(Program::build(&in_project("tests/c/header.cpp"), Link::Shared).run(&[]), "count 1\n");
}

#[test]
fn a_host_that_has_no_byte_to_spare_in_any_array_or_struct_runs() {
    assert_eq!(Program::build(&in_project("tests/c/bounds.c"), Link::Shared).run(&[]), "ok\n");
}

#[test]
fn the_fixed_history_gives_the_hashes_that_are_pinned_for_all_platforms() {
    let history = Program::build(&in_project("tests/platforms/history/main.c"), Link::Shared);
    let pinned = read(&in_project("tests/platforms/history/hashes.txt"));
    let widest = back_ends().iter().max().unwrap().to_string();
    assert_eq!(history.run(&[widest.as_ref(), "threads".as_ref()]), pinned);
}

const DOOR_OUTPUT: &str = "\
frame 0: the door is shut
human 0 entered sensor 7
frame 1: the door is open
frame 2: the door is open
human 0 left sensor 7
frame 3: the door is shut
";

#[test]
fn the_door_example_opens_and_shuts_its_door() {
    assert_eq!(Program::build(&in_project("examples/door.c"), Link::Static).run(&[]), DOOR_OUTPUT);
}

#[test]
fn the_first_c_block_of_the_readme_is_the_door_example_and_runs() {
    let readme = read(&in_project("README.md"));
    let lines = readme.lines().skip_while(|&line| line != "```c").skip(1).take_while(|&line| line != "```");
    let block: String = lines.flat_map(|line| [line, "\n"]).collect();
    assert_eq!(block, read(&in_project("examples/door.c")).replace("\r\n", "\n"));
    let scratch = Scratch::create();
    assert_eq!(Program::build(&scratch.write("readme.c", &block), Link::Shared).run(&[]), DOOR_OUTPUT);
}

#[test]
fn the_bitsets_example_prints_both_forms() {
    let expected = "\
humans 0 to 3 in room 0: 1001
humans 0 to 3 in room 1: 0100
party in room 0: 110
party in room 1: 001
party entered room 0: 100
party left room 1: 100
";
    assert_eq!(Program::build(&in_project("examples/bitsets.c"), Link::Shared).run(&[]), expected);
}

#[test]
fn the_level_example_walks_through_a_room_a_tripwire_and_an_aura() {
    let expected = "\
human 0 entered the room
human 0 left the room
human 0 passed the tripwire
human 0 entered the aura
human 0 is nearest to the tripwire
";
    assert_eq!(Program::build(&in_project("examples/level.c"), Link::Shared).run(&[]), expected);
}

#[test]
fn the_devices_example_opens_its_door_only_for_the_card() {
    let expected = "\
a visitor walks up
the keeper walks up
  the door opens
the keeper steps back
  the door shuts
the knob is turned up by ten
  tell the clients: 12 m
  the door opens
";
    assert_eq!(Program::build(&in_project("examples/devices.c"), Link::Static).run(&[]), expected);
}

#[test]
fn the_reactions_example_starts_its_lift_only_while_the_generator_runs() {
    let expected = "\
the player steps on
the player steps off
the generator runs, and the player steps on
  Start Lift
the player steps off
  Stop Lift
";
    assert_eq!(Program::build(&in_project("examples/reactions.c"), Link::Shared).run(&[]), expected);
}

#[test]
fn the_guards_of_the_senses_example_ignore_the_safe_zone() {
    let expected = "\
the player stands just inside the outpost
the player steps out
  guard 1 senses the player
the player makes a noise
  guard 2 senses the player
the player steps back in, and waits
  guard 2 forgets the player
  guard 1 forgets the player
";
    assert_eq!(Program::build(&in_project("examples/senses.c"), Link::Shared).run(&[]), expected);
}

#[test]
fn the_clients_of_the_server_example_hear_of_what_is_near_and_their_probes_find_no_fault() {
    let expected = "\
client 0 gets the walker
client 0 gets the admin
client 1 gets the walker
client 1 gets the admin
client 1 gets the spy
client 1 gets the ferry
client 1 gets the pilot
client 0 gets the ferry
client 0 gets the pilot
client 1 loses the pilot
client 1 loses the ferry
client 0 loses the pilot
client 0 loses the ferry
[presence-probe] t=10.0 pos=0.0,0.0,0.0 cell=0,0,0 replicas=1 near=1 dmin=10.0 dmax=10.0 beyond=0 dup=0 \
chunks=0 orphans=0 carrierless=0 spawns=4 despawns=2 stuck=0
[presence-probe] t=10.0 pos=10.0,0.0,0.0 cell=0,0,0 replicas=2 near=2 dmin=10.0 dmax=10.0 beyond=0 dup=0 \
chunks=0 orphans=0 carrierless=0 spawns=5 despawns=2 stuck=0
";
    assert_eq!(Program::build(&in_project("examples/server.c"), Link::Shared).run(&[]), expected);
}
