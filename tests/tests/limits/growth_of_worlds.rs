//! Ten times the humans, sensors, parts, blocks or realms cost about ten times as much, however they lie.

use std::ptr::null;

use presence::*;
use presence_tests::Random;

use crate::game::{Game, Grid, NEAR, ok};
use crate::meter::{Meter, assert_linear};

fn ids(count: usize) -> Vec<u64> {
    (0..count as u64).collect()
}

pub fn shuffled(count: usize) -> Vec<u64> {
    let mut ids = ids(count);
    Random::new(1).shuffle(&mut ids);
    ids
}

/// Ticks, moves the humans a little and then far, saves, restores, copies and shifts, and removes the humans.
pub fn live(game: &Game, grid: &Grid, meter: &mut Meter) {
    meter.step("the first tick", || game.tick());
    set!(game, PresenceHumans, grid.count; x: Vec::from_iter(grid.x.iter().map(|x| x + 30.0)));
    meter.step("a tick after a step", || game.tick());
    set!(game, PresenceHumans, grid.count; ids: shuffled(grid.count), x: grid.x, z: grid.z);
    meter.step("a tick after all have jumped", || game.tick());

    let mut twin = Game::new();
    meter.step("the hash", || game.owner.state_hash());
    let snapshot = meter.step("saving", || game.owner.save().unwrap());
    meter.step("restoring", || twin.owner.restore(&snapshot).unwrap());
    meter.step("the tick after restoring", || twin.tick());
    meter.step("copying", || twin.owner.copy_from(&game.owner).unwrap());
    meter.step("shifting", || (ok(unsafe { presence_shift_world(game.world, 1000.1, 0.0, 0.0) }), game.tick()));

    let all = ids(grid.count);
    ok(unsafe { presence_remove_humans(game.world, all.as_ptr(), all.len() as u32) });
    meter.step("a tick after all have gone", || game.tick());
}

/// `furnish` gets a world with a human at each place of a grid.
#[track_caller]
pub fn assert_life_is_linear(name: &str, size: usize, furnish: impl Fn(&Game, &Grid)) {
    assert_layout_is_linear(name, size, Grid::new, furnish);
}

#[track_caller]
fn assert_layout_is_linear(name: &str, size: usize, lay_out: fn(usize) -> Grid, furnish: impl Fn(&Game, &Grid)) {
    assert_linear(name, size, |count, meter| {
        let grid = lay_out(count);
        let game = Game::with_humans(&grid);
        meter.step("setting", || furnish(&game, &grid));
        live(&game, &grid, meter);
    });
}

/// A world with a sensor at each place, which has these columns too.
macro_rules! assert_sensors_are_linear {
    ($name:literal, |$grid:ident| $($columns:tt)*) => {
        assert_life_is_linear($name, 4000, |game, $grid| {
            set!(game, PresenceSensors, $grid.count; x: $grid.x, z: $grid.z, radius: NEAR, $($columns)*);
        })
    };
}

#[test]
fn each_kind_of_sensor_costs_in_proportion() {
    assert_sensors_are_linear!("spheres", |grid| exit_margin: 5.0);
    assert_sensors_are_linear!("lingering members", |grid| linger: 99.0);
    assert_sensors_are_linear!("vast margins", |grid| exit_margin: 1e9);
    assert_sensors_are_linear!("waiting pairs", |grid| dwell: 99.0);
    assert_sensors_are_linear!("count-only spheres", |grid| flags: PRESENCE_SENSOR_COUNT_ONLY);
    assert_sensors_are_linear!("endless cylinders", |grid| shape: PRESENCE_SHAPE_CYLINDER, size_y: f64::INFINITY);
    assert_sensors_are_linear!("followers", |grid| flags: PRESENCE_SENSOR_FOLLOWS, owner: ids(grid.count));
    assert_sensors_are_linear!("followers of one", |grid| flags: PRESENCE_SENSOR_FOLLOWS,
        offset_x: grid.x, offset_z: grid.z);
}

#[test]
fn sweeps_cost_in_proportion() {
    assert_linear("swept sensors", 10_000, |count, meter| {
        let grid = Grid::new(count);
        let game = Game::with_humans(&grid);
        set!(game, PresenceSensors, count; x: grid.x, z: grid.z, radius: 9.0, flags: PRESENCE_SENSOR_SWEPT);
        game.tick();
        set!(game, PresenceHumans, count; x: Vec::from_iter(grid.x.iter().map(|x| x + 150.0)));
        assert!(meter.step("humans pass", || game.tick()).pass_count > count as u64 / 2);
        set!(game, PresenceSensors, count; x: Vec::from_iter(grid.x.iter().map(|x| x + 200.0)));
        assert!(meter.step("sensors pass", || game.tick()).pass_count > count as u64 / 2);
    });
}

#[test]
fn awkward_layouts_cost_in_proportion() {
    let at_one_point = |count| Grid { count, x: vec![0.0; count], z: vec![0.0; count] };
    let on_a_line = |count| Grid { count, x: (0..count).map(|at| at as f64 * 100.0).collect(), z: vec![0.0; count] };
    let each = |game: &Game, grid: &Grid| set!(game, PresenceSensors, grid.count; x: grid.x, z: grid.z, radius: NEAR);
    assert_layout_is_linear("all humans at one point", 10_000, at_one_point, |game, _| {
        set!(game, PresenceSensors, 3; x: 0.0, radius: 9.0);
    });
    assert_layout_is_linear("all humans at one point, among sensors", 5000, at_one_point, |game, grid| {
        each(game, &Grid::new(grid.count));
    });
    assert_layout_is_linear("all on a line", 5000, on_a_line, each);
    assert_life_is_linear("all sensors at one point", 5000, |game, grid| each(game, &at_one_point(grid.count)));
    assert_life_is_linear("one sensor that holds all", 10_000, |game, _| {
        set!(game, PresenceSensors, 1; x: 0.0, radius: f64::INFINITY);
    });
    assert_life_is_linear("one body that touches all", 5000, |game, grid| {
        each(game, grid);
        set!(game, PresenceHumans, 1; body_radius: 1e9);
    });
    assert_life_is_linear("count-only sensors that hold all", 5000, |game, grid| {
        set!(game, PresenceSensors, grid.count; x: grid.x, z: grid.z, radius: 1e9, flags: PRESENCE_SENSOR_COUNT_ONLY);
    });
}

#[test]
fn a_world_that_streams_in_along_one_axis_costs_in_proportion() {
    assert_linear("streaming in", 300, |ticks, meter| {
        let (game, z) = (Game::new(), Vec::from_iter((0..50).map(|at| f64::from(at) * 100.0)));
        meter.step("all ticks", || {
            for (first_id, x) in (0..ticks as u64).map(|tick| (50 * tick, tick as f64 * 100.0)) {
                set!(game, PresenceHumans, 50; first_id: first_id, x: x, z: z);
                set!(game, PresenceSensors, 5; first_id: first_id, x: x, z: z, radius: NEAR);
                game.tick();
            }
        });
    });
}

#[test]
fn realms_cost_in_proportion() {
    assert_life_is_linear("a realm for each pair", 2000, |game, grid| {
        let realms = Vec::from_iter((0..grid.count as u64).map(|id| id << 32));
        set!(game, PresenceHumans, grid.count; realm: realms);
        set!(game, PresenceSensors, grid.count; x: grid.x, z: grid.z, radius: NEAR, realm: realms);
    });
    assert_life_is_linear("realms of sensors alone", 4000, |game, grid| {
        set!(game, PresenceSensors, grid.count; x: 0.0, radius: NEAR, realm: ids(grid.count));
    });
}

#[test]
fn lists_and_blocks_cost_in_proportion() {
    assert_life_is_linear("a list and a block for each sensor", 4000, |game, grid| unsafe {
        set!(game, PresenceSensors, grid.count; x: grid.x, z: grid.z, radius: NEAR);
        for id in shuffled(grid.count) {
            ok(presence_set_list(game.world, id, [id + 1, id].as_ptr(), 2));
            ok(presence_block_pairs(game.world, &PresencePair { sensor: id, human: id + 1 }, 1));
        }
    });
    assert_life_is_linear("one long list, and many blocks", 10_000, |game, grid| unsafe {
        let (humans, count) = (shuffled(grid.count), grid.count as u32);
        let pairs = Vec::from_iter(humans.iter().map(|&human| PresencePair { sensor: 0, human }));
        set!(game, PresenceSensors, 1; x: 0.0, radius: 1e9);
        ok(presence_set_list(game.world, 0, humans.as_ptr(), count));
        ok(presence_block_pairs(game.world, pairs.as_ptr(), count));
        ok(presence_unblock_pairs(game.world, pairs.as_ptr(), count / 2));
    });
    // Each call moves the rest of the sensor's list, which docs/limits.md states. It must do no more than that.
    assert_linear("blocks of one sensor, one to a call", 600, |count, meter| unsafe {
        let game = Game::new();
        set!(game, PresenceSensors, 1; x: 0.0);
        for (name, call) in [
            ("blocking", presence_block_pairs as unsafe extern "C" fn(_, _, _) -> _),
            ("lifting", presence_unblock_pairs),
        ] {
            let humans = shuffled(count).into_iter();
            meter.step(name, || humans.for_each(|human| ok(call(game.world, &PresencePair { sensor: 0, human }, 1))));
        }
    });
}

#[test]
fn parts_and_vertices_cost_in_proportion() {
    let sphere = |x, z| sized!(PresenceShape; position: [x, 0.0, z], radius: NEAR);
    assert_life_is_linear("two parts for each sensor", 3000, |game, grid| {
        set!(game, PresenceSensors, grid.count; x: grid.x, z: grid.z);
        let parts = [sphere(0.0, 0.0), sphere(50.0, 0.0)];
        (0..grid.count as u64).for_each(|id| ok(unsafe { presence_set_parts(game.world, id, parts.as_ptr(), 2) }));
    });
    // Each human near a sensor is tested against all of its parts, so only these grow.
    let assert_compound_is_linear = |name, size, parts_of: &dyn Fn(usize, &mut Vec<f64>) -> Vec<PresenceShape>| {
        assert_linear(name, size, |count, meter| {
            let (grid, mut vertices) = (Grid::new(100), Vec::new());
            let (game, parts) = (Game::with_humans(&grid), parts_of(count, &mut vertices));
            set!(game, PresenceSensors, 1; x: 0.0);
            meter.step("setting", || {
                ok(unsafe { presence_set_parts(game.world, 0, parts.as_ptr(), parts.len() as u32) })
            });
            live(&game, &grid, meter);
        });
    };
    assert_compound_is_linear("the parts of one sensor", 6500, &|count, _| {
        let grid = Grid::new(count);
        grid.x.iter().zip(&grid.z).map(|(&x, &z)| sphere(x, z)).collect()
    });
    for (name, inner) in [("the vertices of a circle", 900.0), ("the vertices of a star", 9.0)] {
        assert_compound_is_linear(name, 3200, &|count, vertices| {
            vertices.extend((0..count).flat_map(|at| {
                let (sin, cos) = (at as f64 / count as f64 * std::f64::consts::TAU).sin_cos();
                [cos, sin].map(|part| part * [900.0, inner][at % 2])
            }));
            vec![sized!(PresenceShape; shape: PRESENCE_SHAPE_PRISM, size: [9.0; 3], vertices: vertices.as_ptr(),
                vertex_count: count as u64)]
        });
    }
}

#[test]
fn a_question_about_each_row_costs_in_proportion() {
    assert_linear("questions", 5000, |count, meter| unsafe {
        let grid = Grid::new(count);
        let game = Game::with_humans(&grid);
        set!(game, PresenceSensors, count; x: grid.x, z: grid.z, radius: NEAR, linger: 9.0);
        game.tick();
        set!(game, PresenceHumans, count; x: Vec::from_iter(grid.x.iter().map(|x| x + 30.0)));
        game.tick();
        let (mut words, mut hits, mut number) = (vec![0; count + 1], vec![PresenceHit::default(); 9 * count], 0);
        let (world, words, hits, found) = (game.world, words.as_mut_ptr(), hits.as_mut_ptr(), &raw mut number);
        let mut each = |name, call: &dyn Fn(u64, f64, f64) -> PresenceStatus| {
            meter.step(name, || (0..count).for_each(|at| ok(call(at as u64, grid.x[at], grid.z[at]))));
        };
        each("counts", &|id, _, _| presence_get_count(world, id, found));
        each("pairs", &|id, _, _| presence_is_inside(world, id, id + 1, found));
        each("members", &|id, _, _| presence_copy_members(world, id, words, 9, found));
        each("sensors of", &|id, _, _| presence_copy_sensors_of(world, id, words, 9, found));
        each("bits", &|id, _, _| presence_copy_bits(world, id as u32 % 3, id, 1, id, 1, words));
        each("bits for ids", &|id, _, _| presence_copy_bits_for_ids(world, id as u32 % 3, &id, 1, &id, 1, words));
        each("sensors at", &|_, x, z| presence_find_sensors(world, x, 0.0, z, 0, words, 9, found));
        each("nearest", &|_, x, z| presence_find_nearest(world, x, 0.0, z, f64::INFINITY, null(), hits, 9, found));
        each("humans in", &|_, x, z| {
            let sphere = sized!(PresenceShape; position: [x, 0.0, z], radius: NEAR);
            presence_find_humans(world, &sphere, 1, null(), words, 9, found)
        });
        ok(meter.step("all, by distance", || {
            presence_find_nearest(world, 0.0, 0.0, 0.0, f64::INFINITY, null(), hits, count as u32, found)
        }));
        ok(meter.step("a batch", || {
            let capacity = 9 * count as u64;
            presence_find_humans_batch(
                world,
                &rows!(PresenceQueries, count; x: grid.x, z: grid.z, radius: NEAR),
                words,
                hits,
                capacity,
            )
        }));
        ok(meter
            .step("a drawing", || presence_draw_sensors(world, 0.0, 0.0, 0.0, 1e9, 0, std::ptr::null_mut(), 0, words)));
    });
}
