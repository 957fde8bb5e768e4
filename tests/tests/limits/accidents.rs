//! Mistakes, such as a radius a thousand times too large, that would take a tick past `max_pairs`. Each is refused,
//! and the world goes on once it is put right. The binary that includes this gives the sizes.

use std::ffi::CString;

use presence::*;

use super::{HUMAN_COUNT, MAX_PAIRS, WATCHER_COUNT};
use crate::game::{Game, Grid, NEAR, ok};

const VAST: f64 = 1000.0 * NEAR;

/// `set` gives each watcher a radius. `what` is the message's word for the pairs.
#[track_caller]
fn assert_a_vast_radius_is_refused(what: &str, set: impl Fn(&Game, &Grid, f64)) {
    let grid = Grid::new(HUMAN_COUNT);
    let game = Game::with_humans(&grid);
    ok(unsafe { presence_set_max_pairs(game.world, MAX_PAIRS) });
    // Once in a world's first tick, and once in a warm one.
    for _ in 0..2 {
        set(&game, &grid, VAST);
        game.exceeds(&[what, &MAX_PAIRS.to_string()], || game.try_tick());
        set(&game, &grid, NEAR);
        game.tick();
    }
}

#[test]
fn too_many_members_of_spheres_are_refused() {
    assert_a_vast_radius_is_refused("members", |game, grid, radius| {
        set!(game, PresenceSensors, WATCHER_COUNT; x: grid.x, z: grid.z, radius: radius);
    });
}

#[test]
fn too_many_members_of_other_shapes_are_refused() {
    assert_a_vast_radius_is_refused("members", |game, grid, radius| {
        set!(game, PresenceSensors, WATCHER_COUNT; x: grid.x, z: grid.z, shape: PRESENCE_SHAPE_CYLINDER,
            radius: radius, size_y: 2.0);
    });
}

#[test]
fn too_many_members_through_vast_bodies_are_refused() {
    assert_a_vast_radius_is_refused("members", |game, grid, radius| {
        set!(game, PresenceSensors, WATCHER_COUNT; x: grid.x, z: grid.z, radius: 1.0);
        set!(game, PresenceHumans, HUMAN_COUNT; body_radius: radius);
    });
}

#[test]
fn too_many_members_of_devices_among_humans_at_one_point_are_refused() {
    assert_a_vast_radius_is_refused("members", |game, grid, radius| {
        let scaled = |all: &[f64]| Vec::from_iter(all.iter().map(|it| if radius == VAST { 0.0 } else { *it }));
        set!(game, PresenceHumans, HUMAN_COUNT; x: scaled(&grid.x), z: scaled(&grid.z));
        set!(game, PresenceDevices, WATCHER_COUNT; x: scaled(&grid.x), z: scaled(&grid.z));
    });
}

#[test]
fn too_many_waiting_pairs_are_refused() {
    assert_a_vast_radius_is_refused("waiting pairs", |game, grid, radius| {
        set!(game, PresenceSensors, WATCHER_COUNT; x: grid.x, z: grid.z, radius: radius, dwell: 9.0);
    });
}

#[test]
fn too_many_passes_are_refused() {
    let game = Game::with_humans(&Grid::new(HUMAN_COUNT));
    let count = 2 * MAX_PAIRS as usize / HUMAN_COUNT;
    ok(unsafe { presence_set_max_pairs(game.world, MAX_PAIRS) });
    set!(game, PresenceSensors, count; x: -3.0 * VAST, radius: VAST, flags: PRESENCE_SENSOR_SWEPT);
    game.tick();
    set!(game, PresenceSensors, count; x: 3.0 * VAST);
    game.exceeds(&["passes", &MAX_PAIRS.to_string()], || game.try_tick());
    set!(game, PresenceSensors, count; flags: PRESENCE_SENSOR_SWEPT | PRESENCE_SENSOR_TELEPORTED);
    assert_eq!(game.tick().pass_count, 0);
}

#[test]
fn too_many_actions_are_refused() {
    let tags = CString::new("!Go @Lift,".repeat(PRESENCE_MAX_TAGS as usize)).unwrap();
    let (grid, count) = (Grid::new(HUMAN_COUNT), WATCHER_COUNT / 20);
    let game = Game::with_humans(&grid);
    ok(unsafe { presence_set_max_pairs(game.world, MAX_PAIRS) });
    set!(game, PresenceReactions, count; x: grid.x, z: grid.z, radius: 20.0 * NEAR, enter_tags: tags.as_c_str(),
        flags: PRESENCE_REACTION_EACH_HUMAN);
    game.exceeds(&["actions", &MAX_PAIRS.to_string()], || game.try_tick());
    set!(game, PresenceReactions, count; enter_tags: c"!Go @Lift");
    game.tick();
}

#[test]
fn too_many_members_of_reactions_through_a_level_volume_are_refused() {
    assert_a_vast_radius_is_refused("reactions", |game, _, radius| {
        set!(game, PresenceReactions, WATCHER_COUNT; shape: PRESENCE_REACTION_SHAPE_VOLUME, volume_tag: c"Pool");
        let tags = c"Pool".as_ptr();
        ok(unsafe {
            presence_reactions_set_volumes(game.world, &rows!(PresenceSensors, 1; x: 0.0, radius: radius), tags)
        });
    });
}

#[test]
fn too_many_members_of_reactions_that_begin_to_watch_a_full_volume_are_refused() {
    let game = Game::with_humans(&Grid::new(HUMAN_COUNT));
    ok(unsafe { presence_set_max_pairs(game.world, MAX_PAIRS) });
    let tags = c"Sea".as_ptr();
    ok(unsafe { presence_reactions_set_volumes(game.world, &rows!(PresenceSensors, 1; x: 0.0, radius: VAST), tags) });
    game.tick();
    set!(game, PresenceReactions, WATCHER_COUNT; shape: PRESENCE_REACTION_SHAPE_VOLUME, volume_tag: c"Sea");
    game.exceeds(&["reactions", &MAX_PAIRS.to_string()], || game.try_tick());
    set!(game, PresenceReactions, WATCHER_COUNT; volume_tag: c"Pool");
    game.tick();
}

#[test]
fn too_many_records_of_npcs_are_refused() {
    assert_a_vast_radius_is_refused("records of NPCs", |game, _, radius| {
        set!(game, PresenceNpcs, WATCHER_COUNT; range: radius);
    });
}

fn set_clients(game: &Game) {
    set!(game, PresenceClients, WATCHER_COUNT; pawn: Vec::from_iter(0..WATCHER_COUNT as u64));
}

#[test]
fn too_many_entities_in_the_sets_of_clients_are_refused() {
    assert_a_vast_radius_is_refused("entities held by clients", |game, _, radius| {
        set_clients(game);
        let settings = sized!(PresenceInterestSettings; radius: radius, cell_size: radius);
        ok(unsafe { presence_interest_configure(game.world, &settings) });
    });
}

#[test]
fn too_many_entities_that_are_always_relevant_are_refused() {
    assert_a_vast_radius_is_refused("entities held by clients", |game, _, radius| {
        set_clients(game);
        set!(game, PresenceEntities, HUMAN_COUNT; flags: if radius == VAST { PRESENCE_ENTITY_ALWAYS } else { 0 });
    });
}
