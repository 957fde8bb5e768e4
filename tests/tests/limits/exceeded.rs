//! The limits that take a large world to pass, and calls that ask for far more than anyone wants.

#[path = "accidents.rs"]
mod accidents;

use std::ptr::null_mut;

use presence::*;
use presence_tests::{checked, last_error, listed};

use crate::game::{Game, Grid, NEAR, ok};
use crate::meter::Meter;

const HUMAN_COUNT: usize = 200_000;
const WATCHER_COUNT: usize = 20_000;
/// The default.
const MAX_PAIRS: u64 = 100_000_000;

#[test]
fn too_many_links_are_refused_though_no_sensor_admits_anyone() {
    let game = Game::with_humans(&Grid::new(1_000_000));
    for shape in [PRESENCE_SHAPE_SPHERE, PRESENCE_SHAPE_CAPSULE] {
        set!(game, PresenceSensors, 10_000; x: 0.0, shape: shape, radius: 1e6, size_y: 1.0, require: 1_u64);
        game.exceeds(&["100160000 cells", "max_pairs"], || game.try_tick());
        set!(game, PresenceSensors, 10_000; radius: NEAR);
        game.tick();
    }
}

#[test]
fn too_many_subscribed_regions_are_refused_and_those_that_clients_share_count_once() {
    let (game, x) = (Game::new(), Vec::from_iter((0..400).map(|at| f64::from(at) * 990.0)));
    let configure = |cell_size| unsafe {
        ok(presence_interest_configure(game.world, &sized!(PresenceInterestSettings; cell_size: cell_size)));
    };
    set!(game, PresenceHumans, x.len(); x: x);
    // Each focus needs some 800,000, which it may.
    configure(0.33);
    let [alone, in_pairs] = [400, 800].map(|count| {
        set!(game, PresenceClients, count; pawn: Vec::from_iter((0..count).map(|client: u64| client % 400)));
        game.exceeds(&["regions, of at most 268435456"], || game.try_tick());
        last_error()
    });
    assert_eq!(alone, in_pairs);
    configure(64.0);
    game.tick();
}

#[test]
fn bodies_that_all_become_vast_within_the_limit_enter_every_sensor_and_leave_again() {
    let game = Game::with_humans(&Grid::new(HUMAN_COUNT));
    set!(game, PresenceSensors, 9; x: 0.0, radius: 1.0);
    assert_eq!(game.tick().enter_count, 9);
    let others = 9 * (HUMAN_COUNT as u64 - 1);
    for (radius, expected) in [(1e6, (others, 0)), (0.0, (0, others))] {
        set!(game, PresenceHumans, HUMAN_COUNT; body_radius: radius);
        let tick = game.tick();
        assert_eq!((tick.enter_count, tick.leave_count), expected);
    }
}

#[test]
fn bodies_that_have_just_shrunk_do_not_count_against_the_links_of_new_sensors() {
    let grid = Grid::new(HUMAN_COUNT);
    let game = Game::with_humans(&grid);
    set!(game, PresenceHumans, HUMAN_COUNT; body_radius: 1e6);
    game.tick();
    set!(game, PresenceHumans, HUMAN_COUNT; body_radius: 1.0);
    set!(game, PresenceSensors, 50_000; x: grid.x, z: grid.z, radius: 1.0);
    assert_eq!(game.tick().enter_count, 50_000);
}

#[test]
fn clients_that_gain_millions_of_entities_up_to_the_very_limit_get_them_all() {
    let (game, mut tick) = (Game::with_humans(&Grid::new(9000)), sized!(PresenceInterestTick));
    set!(game, PresenceEntities, 9000; flags: PRESENCE_ENTITY_ALWAYS);
    set!(game, PresenceClients, 1000; scale: 1.0);
    ok(unsafe { presence_set_max_pairs(game.world, 8_999_999) });
    game.exceeds(&["entities held by clients", "8999999"], || game.try_tick());
    ok(unsafe { presence_set_max_pairs(game.world, 9_000_000) });
    game.tick();
    ok(unsafe { presence_interest_get_last_tick(game.world, &mut tick) });
    assert!(unsafe { listed(tick.spawns.starts, 1001) }.iter().copied().eq((0..=1000).map(|client| 9000 * client)));
    assert!(unsafe { listed(tick.spawns.ids, 9_000_000) }.iter().copied().eq((0..1000).flat_map(|_| 0..9000)));
}

#[test]
fn millions_of_passes_up_to_the_very_limit_are_all_reported() {
    let game = Game::with_humans(&Grid::new(9000));
    set!(game, PresenceSensors, 1000; x: -3e4, radius: 1e4, flags: PRESENCE_SENSOR_SWEPT);
    game.tick();
    set!(game, PresenceSensors, 1000; x: 3e4);
    ok(unsafe { presence_set_max_pairs(game.world, 8_999_999) });
    game.exceeds(&["passes", "8999999"], || game.try_tick());
    ok(unsafe { presence_set_max_pairs(game.world, 9_000_000) });
    let tick = game.tick();
    let passes = unsafe { listed(tick.passes, tick.pass_count) };
    assert!(passes.iter().map(|pass| (pass.sensor, pass.human)).eq((0..9_000_000).map(|at| (at / 9000, at % 9000))));
}

/// It stays within the limits, so it is the cap on memory that refuses it.
#[test]
fn rows_that_outgrow_the_memory_are_refused_as_such() {
    let mut cap = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    assert!(unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut cap) } == 0 && cap.rlim_cur <= 4 << 30, "use .ci/limits");
    let game = Game::with_humans(&Grid::new(9));
    let before = game.owner.state_hash();
    let failure = checked(try_set!(game, PresenceSensors, PRESENCE_MAX_ROWS; x: 0.0)).unwrap_err();
    assert_eq!((failure.status, game.owner.state_hash()), (PRESENCE_OUT_OF_MEMORY, before), "{failure:?}");
    set!(game, PresenceSensors, 1; x: 0.0, radius: NEAR);
    assert_eq!(game.tick().enter_count, 3);
}

/// Gives the bytes that a call takes.
fn bytes_for(call: impl FnOnce() -> PresenceStatus) -> f64 {
    let mut meter = Meter::new();
    ok(meter.step("the call", call));
    meter.steps[0].bytes
}

#[test]
fn a_batch_of_queries_that_finds_everyone_counts_them_in_no_memory() {
    let game = Game::with_humans(&Grid::new(HUMAN_COUNT));
    game.tick();
    let (mut starts, mut hits) = (vec![0; 1001], [PresenceHit::default(); 9]);
    let bytes = bytes_for(|| unsafe {
        let (starts, hits) = (starts.as_mut_ptr(), hits.as_mut_ptr());
        presence_find_humans_batch(game.world, &rows!(PresenceQueries, 1000; x: 0.0, radius: 1e6), starts, hits, 9)
    });
    assert_eq!((starts[1000], hits[8].human, bytes), (1000 * HUMAN_COUNT as u64, 8, 0.0));
}

#[test]
fn a_drawing_of_everything_counts_its_segments_in_little_memory() {
    let (game, grid) = (Game::new(), Grid::new(HUMAN_COUNT));
    let draw = |count: &mut u64| unsafe {
        presence_draw_sensors(game.world, 0.0, 0.0, 0.0, f64::INFINITY, 0, null_mut(), 0, count)
    };
    let (mut of_one, mut of_all) = (0, 0);
    set!(game, PresenceSensors, 1; x: 0.0, radius: NEAR);
    ok(draw(&mut of_one));
    set!(game, PresenceSensors, grid.count; x: grid.x, z: grid.z, radius: NEAR);
    assert!(bytes_for(|| draw(&mut of_all)) < 32.0 * grid.count as f64);
    assert!(of_one > 0 && of_all == of_one * grid.count as u64);
}

#[test]
fn a_window_of_four_billion_bits_takes_no_memory_but_its_own() {
    let game = Game::with_humans(&Grid::new(HUMAN_COUNT));
    set!(game, PresenceSensors, 1; x: 0.0, radius: NEAR);
    game.tick();
    let mut words = vec![0; 1 << 26];
    for (sensors, width) in [(1, 1 << 26), (1 << 13, 1 << 13), (1 << 26, 1)] {
        let bytes =
            bytes_for(|| unsafe { presence_copy_bits(game.world, 0, 0, sensors, 0, width, words.as_mut_ptr()) });
        assert!(words[0] == 0b11 && bytes < 1e6, "{sensors} sensors took {bytes} bytes");
    }
}
