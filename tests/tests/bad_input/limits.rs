//! The stated limits that take little to pass. `.ci/limits` passes the others, and runs these under its caps too.

#[path = "../limits/accidents.rs"]
mod accidents;

use std::ffi::{CStr, CString};
use std::ptr::null_mut;

use presence::*;
use presence_tests::{World, checked};

use crate::game::{Game, Given, Grid, NEAR, Spots, TABLES, ok};
use crate::scene::{SNAPSHOT, fate, scene};

const HUMAN_COUNT: usize = 400;
const WATCHER_COUNT: usize = 100;
const MAX_PAIRS: u64 = 5000;

/// A call that takes a `T`.
type Taker<'a, T> = &'a dyn Fn(&T) -> PresenceStatus;

#[test]
fn one_row_more_than_a_table_may_hold_is_refused_before_it_takes_memory() {
    for table in TABLES {
        let game = Game::new();
        let spots = |first_id, count| Spots { first_id, count, x: 0.0.give(), ..Spots::default() };
        ok((table.set)(&game, spots(0, 2)));
        let before = game.owner.stats().memory_bytes;
        // The first of them is there already.
        game.exceeds(&["268435457", "268435456"], || (table.set)(&game, spots(1, PRESENCE_MAX_ROWS as usize)));
        assert_eq!(game.owner.stats().memory_bytes, before, "{}", table.name);
        ok((table.set)(&game, spots(2, 1)));
        game.tick();
    }
}

#[test]
fn devices_reactions_level_volumes_and_safe_zones_count_as_sensors() {
    for table in &TABLES[2..6] {
        let game = Game::new();
        set!(game, PresenceSensors, 1; x: 0.0);
        let all = Spots { count: PRESENCE_MAX_ROWS as usize, ..Spots::default() };
        game.exceeds(&["268435457", "268435456"], || (table.set)(&game, all));
    }
}

#[test]
fn more_reported_members_or_entities_in_far_tiers_than_max_pairs_are_refused() {
    let game = Game::with_humans(&Grid::new(HUMAN_COUNT));
    let pairs = Vec::from_iter((0..64).map(|human| PresencePair { sensor: 0, human }));
    ok(unsafe { presence_set_max_pairs(game.world, 63) });
    set!(game, PresenceReactions, 1; shape: PRESENCE_REACTION_SHAPE_NONE);
    ok(unsafe { presence_reactions_report(game.world, pairs.as_ptr(), 64, 1) });
    game.exceeds(&["NONE reactions", "max_pairs, which is 63"], || game.try_tick());
    ok(unsafe { presence_reactions_report(game.world, pairs.as_ptr(), 1, 0) });
    game.tick();

    set!(game, PresenceClients, 1; pawn: 0_u64);
    set!(game, PresenceEntities, HUMAN_COUNT; far_tier_radius: 1000.0 * NEAR);
    game.exceeds(&["held by clients", "max_pairs, which is 63"], || game.try_tick());
    ok(unsafe { presence_set_max_pairs(game.world, 3 + 64) });
    game.tick();
}

#[test]
fn reactions_that_gain_over_a_million_members_of_a_volume_within_the_limit_get_them_all() {
    for is_volume_first in [false, true] {
        let (game, tags) = (Game::with_humans(&Grid::new(1100)), c"Sea".as_ptr());
        ok(unsafe {
            presence_reactions_set_volumes(game.world, &rows!(PresenceSensors, 1; x: 0.0, radius: 1e6), tags)
        });
        is_volume_first.then(|| game.tick());
        set!(game, PresenceReactions, 1000; shape: PRESENCE_REACTION_SHAPE_VOLUME, volume_tag: c"Sea",
            enter_tags: c"!Wet @Coat", leave_tags: c"!Dry @Coat", flags: PRESENCE_REACTION_EACH_HUMAN);
        let actions = || {
            let mut tick = sized!(PresenceReactionTick);
            game.tick();
            ok(unsafe { presence_reactions_get_last_tick(game.world, &mut tick) });
            tick.action_count
        };
        assert_eq!(actions(), 1_100_000);
        // One that had been counted twice would stay.
        set!(game, PresenceHumans, 1; x: 1e9);
        assert_eq!(actions(), 1000);
    }
}

#[test]
fn an_entity_may_be_under_32_carriers_and_no_more() {
    let game = Game::with_humans(&Grid::new(34));
    let board = |count: u64| try_set!(game, PresenceEntities, count; carrier: Vec::from_iter(1..=count));
    game.exceeds(&["more than 32 carriers"], || board(33));
    ok(board(32));
    game.tick();
}

#[test]
fn a_focus_may_span_1048576_regions_and_no_more() {
    let game = Game::new();
    // The default settings subscribe within 168.
    let configure = |across: f64| unsafe {
        presence_interest_configure(game.world, &sized!(PresenceInterestSettings; cell_size: 336.0 / (across - 2.0)))
    };
    game.exceeds(&["1048576 regions"], || configure(1024.5));
    ok(configure(1023.5));
    game.exceeds(&["scale", "1048576 regions"], || try_set!(game, PresenceClients, 1; scale: 1.1));
    set!(game, PresenceClients, 1; scale: 1.0);
    let focus = PresenceFocus { half_size: [9.0; 3], ..PresenceFocus::default() };
    game.exceeds(&["foci[0]", "1048576 regions"], || unsafe {
        presence_interest_set_foci(game.world, 0, &focus, 1, null_mut())
    });
}

#[test]
fn a_sensor_or_a_query_may_have_65536_parts_with_32768_vertices_and_no_more() {
    let game = scene(false);
    let square = [0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0];
    let sphere = sized!(PresenceShape; radius: 1.0);
    let prism = PresenceShape {
        shape: PRESENCE_SHAPE_PRISM,
        size: [1.0; 3],
        vertices: square.as_ptr(),
        vertex_count: 4,
        ..sphere
    };
    let calls: [Taker<'_, [PresenceShape]>; 3] = [
        &|parts| unsafe { presence_set_parts(game.world, 1, parts.as_ptr(), parts.len() as u32) },
        &|parts| unsafe { presence_reactions_set_volume_parts(game.world, 1, parts.as_ptr(), parts.len() as u32) },
        &|parts| unsafe {
            presence_find_humans(game.world, parts.as_ptr(), parts.len() as u32, null_mut(), null_mut(), 0, &mut 0)
        },
    ];
    for (part, most, words) in [(sphere, 65_536, "65536"), (prism, 32_768 / 4, "32768")] {
        let parts = vec![part; most + 1];
        calls.iter().for_each(|call| game.exceeds(&[words], || call(&parts)));
        calls.iter().for_each(|call| ok(call(&parts[1..])));
        calls.iter().for_each(|call| ok(call(&[])));
    }
}

#[test]
fn a_text_may_reach_each_of_its_limits_and_not_pass_it() {
    let game = scene(false);
    let enter = |text: &CStr| try_set!(game, PresenceReactions, 1; enter_tags: text);
    let leave = |text: &CStr| try_set!(game, PresenceReactions, 1; leave_tags: text);
    let watch = |text: &CStr| try_set!(game, PresenceReactions, 1; volume_tag: text);
    let tag = |text: &CStr| unsafe {
        presence_reactions_set_volumes(game.world, &rows!(PresenceSensors, 1; x: 0.0), text.as_ptr())
    };
    let key = |text: &CStr| unsafe { presence_reactions_get_key(text.as_ptr(), &mut 0) };
    let state = |text: &CStr| unsafe { presence_reactions_set_state(game.world, 1, c"@Lift".as_ptr(), text.as_ptr()) };
    let probe = |text: &CStr| unsafe {
        let mut probe = null_mut();
        let status = presence_probe_create(&sized!(PresenceProbeDef; tag: text.as_ptr()), &mut probe);
        presence_probe_destroy(probe);
        status
    };
    let cases: [(&[Taker<'_, CStr>], &str, &str, u32); 7] = [
        (&[&enter, &leave, &watch, &tag, &state], "", " ", PRESENCE_MAX_TEXT),
        (&[&enter, &leave], "", "!Go @Lift,", PRESENCE_MAX_TAGS),
        (&[&tag], "", "Pool,", PRESENCE_MAX_TAGS),
        (&[&enter, &leave], "!Go @Lift", " ?@Lift:Down", PRESENCE_MAX_GATES),
        (&[&enter, &leave], "!Go @", "a", PRESENCE_MAX_NAME),
        (&[&watch, &tag, &key, &state], "", "a", PRESENCE_MAX_NAME),
        (&[&probe], "", "a", PRESENCE_PROBE_MAX_TAG),
    ];
    for (calls, start, piece, most) in cases {
        let text = |pieces: u32| CString::new(start.to_owned() + &piece.repeat(pieces as usize)).unwrap();
        for call in calls {
            game.exceeds(&[&most.to_string()], || call(&text(most + 1)));
            ok(call(&text(most)));
        }
    }
}

#[test]
fn threads_are_clamped_to_256_and_a_row_beyond_1e18_is_nowhere() {
    assert_eq!(World::create(&sized!(PresenceWorldDef; threads: u32::MAX)).unwrap().stats().threads, 256);
    let (game, x) = (Game::new(), vec![-0.99e18, 0.99e18, -1.01e18, 1.01e18, f64::MAX]);
    set!(game, PresenceHumans, 5; x: x);
    set!(game, PresenceSensors, 5; x: x, radius: 1.0);
    let tick = game.tick();
    assert_eq!((tick.humans_nowhere, tick.sensors_nowhere, tick.enter_count), (3, 3, 2));
}

/// The offset of each length in a snapshot, with those of the lengths that hold it. `docs/snapshots.md` has the format.
fn tables_of(snapshot: &[u8]) -> Vec<[usize; 3]> {
    let (mut tables, mut section) = (Vec::new(), 28);
    while section < snapshot.len() {
        let (mut table, end) = (section + 8, section + 8 + length_at(snapshot, section));
        while table < end {
            tables.push([8, section, table]);
            table += 8 + length_at(snapshot, table);
        }
        section = end + 8;
    }
    tables
}

fn length_at(snapshot: &[u8], at: usize) -> usize {
    u64::from_le_bytes(*snapshot[at..].first_chunk().unwrap()) as usize
}

fn sealed(mut snapshot: Vec<u8>) -> Vec<u8> {
    let (body, checksum) = snapshot.split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(body).to_le_bytes();
    snapshot
}

#[test]
fn a_snapshot_that_claims_a_vast_length_is_refused() {
    let mut game = scene(false);
    for at in tables_of(&SNAPSHOT).into_iter().flatten() {
        for length in [1 << 31, 1 << 40, u64::MAX >> 1, u64::MAX] {
            let mut snapshot = SNAPSHOT.clone();
            snapshot[at..][..8].copy_from_slice(&length.to_le_bytes());
            let failure = game.owner.restore(&sealed(snapshot)).unwrap_err();
            assert!(failure.status == PRESENCE_INVALID_ARGUMENT && failure.message.contains("snapshot"), "{failure:?}");
        }
    }
    assert_eq!(fate(game), fate(scene(false)));
}

#[test]
fn a_snapshot_with_a_vast_number_in_any_field_is_refused_or_gives_a_small_world() {
    let (mut game, mut counts) = (Game::new(), [0; 2]);
    // 2^28, 2^32 - 2 and 2^64 - 1.
    let numbers: [&[u8]; 3] =
        [b"\x80\x80\x80\x80\x01", b"\xFE\xFF\xFF\xFF\x0F", b"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x01"];
    for lengths @ [.., table] in tables_of(&SNAPSHOT) {
        for (at, number) in (table + 8..).take(length_at(&SNAPSHOT, table)).flat_map(|at| numbers.map(|it| (at, it))) {
            let mut snapshot = [&SNAPSHOT[..at], number, &SNAPSHOT[at + 1..]].concat();
            for at in lengths {
                let length = (length_at(&snapshot, at) + number.len() - 1) as u64;
                snapshot[at..][..8].copy_from_slice(&length.to_le_bytes());
            }
            let outcome = game.owner.restore(&sealed(snapshot)).and_then(|()| checked(game.try_tick()));
            counts[usize::from(outcome.is_ok())] += 1;
            assert!(outcome.as_ref().err().is_none_or(|it| it.status == PRESENCE_INVALID_ARGUMENT), "{outcome:?}");
            assert!(game.owner.stats().memory_bytes < 1 << 20, "byte {at}");
        }
    }
    assert!(counts[0] > 1000 && counts[1] > 50, "{counts:?} were refused and taken");
}
