//! Calls that must not allocate. The allocator counts for each thread, and these worlds use only the caller's.

#![allow(unsafe_code)]

use presence::*;
use presence_kernel::{Column, Humans, Layer, Precision, Sensors, World, WorldDef};
use presence_tests::allocator::{Counting, allocations_in};
use presence_tests::{Call, Config, Field, Filter, LaidOut, Random, Rows, Shape, Table, world_with_every_feature};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn worlds() -> [World; 2] {
    [Precision::F32, Precision::F64]
        .map(|precision| World::new(WorldDef::default().threads(1).precision(precision)).unwrap())
}

fn points(random: &mut Random, count: usize) -> Vec<[f64; 3]> {
    (0..count).map(|_| [random.between(0.0, 300.0), random.between(0.0, 300.0), 0.0]).collect()
}

#[test]
fn set_calls_after_reserve_allocate_nothing() {
    const HUMANS: usize = 5000;
    const SENSORS: usize = 700;
    let mut random = Random::new(1);
    let places = points(&mut random, HUMANS);
    let dense: Vec<u64> = (0..HUMANS as u64).collect();
    let backwards: Vec<u64> = dense.iter().rev().copied().collect();
    let sparse: Vec<u64> = dense.iter().map(|_| random.bits()).collect();
    let cases =
        [("first_id", None), ("dense", Some(&dense)), ("backwards", Some(&backwards)), ("sparse", Some(&sparse))];
    for (name, ids) in cases {
        for mut world in worlds() {
            let (one, bit) = (Column::repeat(&1.0), Column::repeat(&1_u8));
            let humans = Humans::new(HUMANS).first_id(1000).positions(&places).access(bit).flags(bit);
            let sensors = Sensors::new(SENSORS).positions(&places).radius(one).exit_margin(one).linger(one).allow(bit);
            let (humans, sensors) = ids.map_or((humans, sensors), |ids| (humans.ids(ids), sensors.ids(ids)));
            assert!(allocations_in(|| world.reserve(HUMANS, SENSORS).unwrap()) > 0);
            let allocations = allocations_in(|| {
                for _ in 0..2 {
                    world.set_humans(&humans).unwrap();
                    world.set_sensors(Layer::HOST, &sensors).unwrap();
                }
            });
            assert_eq!(allocations, 0, "{name} ids");
        }
    }
}

/// Plays a cycle of frames until the world is warm, and then once more, in which it must not allocate.
fn assert_warm_cycle_allocates_nothing(moving_humans: usize, moving_sensors: usize, margin: f64, linger: f64) {
    const WARM_UP_CYCLES: usize = 10;
    let mut random = Random::new(2);
    let (humans, sensors) = (points(&mut random, 5000), points(&mut random, 500));
    let shifted = |points: &[[f64; 3]], by: f64| -> Vec<[f64; 3]> {
        points.iter().zip([by, -by].iter().cycle()).map(|(&[x, y, z], by)| [x + by, y, z]).collect()
    };
    let frames = [0.0, 1.0, 2.0, 3.0, 2.0, 1.0].map(|by| (shifted(&humans, by), shifted(&sensors, -by / 2.0)));
    for mut world in worlds() {
        let rows = Sensors::new(sensors.len()).positions(&sensors).radius(Column::repeat(&8.0));
        world
            .set_sensors(Layer::HOST, &rows.exit_margin(Column::repeat(&margin)).linger(Column::repeat(&linger)))
            .unwrap();
        world.set_humans(&Humans::new(humans.len()).positions(&humans)).unwrap();
        let mut leaves = 0;
        let mut cycle = || {
            leaves = 0;
            for (humans, sensors) in &frames {
                world.set_humans(&Humans::new(moving_humans).positions(humans)).unwrap();
                world.set_sensors(Layer::HOST, &Sensors::new(moving_sensors).positions(sensors)).unwrap();
                leaves += world.tick(0.1).unwrap().leaves.len();
            }
        };
        (0..WARM_UP_CYCLES).for_each(|_| cycle());
        assert_eq!(allocations_in(cycle), 0);
        assert_eq!(leaves > 0, moving_humans + moving_sensors > 0);
    }
}

#[test]
fn warm_ticks_allocate_nothing_when_everything_moves() {
    assert_warm_cycle_allocates_nothing(5000, 500, 0.0, 0.0);
}

#[test]
fn warm_ticks_allocate_nothing_with_margins_and_linger() {
    assert_warm_cycle_allocates_nothing(5000, 0, 0.5, 0.1);
}

#[test]
fn warm_ticks_allocate_nothing_when_few_move() {
    assert_warm_cycle_allocates_nothing(50, 0, 0.0, 0.0);
    assert_warm_cycle_allocates_nothing(0, 10, 0.0, 0.0);
}

#[test]
fn warm_ticks_allocate_nothing_when_nothing_moves() {
    assert_warm_cycle_allocates_nothing(0, 0, 0.5, 0.1);
}

fn configs() -> impl Iterator<Item = Config> {
    let both = |precision| Config::half_keeping(vec![Config { precision, ..Config::with_threads(1) }; 2], 0);
    presence_tests::Precision::BOTH.into_iter().flat_map(both)
}

#[test]
fn warm_ticks_allocate_nothing_with_every_feature() {
    const WARM_UP_CYCLES: usize = 10;
    for config in configs() {
        let (mut world, model, mut scene) = world_with_every_feature(config, 3000);
        let (humans, sensors) = (scene.human_ids.clone(), scene.sensor_ids.clone());
        // Some humans also jump to other realms, with other bodies and flags.
        let frames = [0.0, 1.0, 2.0, 3.0, 2.0, 1.0].map(|speed| {
            let moves = [(Table::Humans, &humans), (Table::Sensors, &sensors)];
            let [moved_humans, moved_sensors] = moves.map(|(table, ids)| scene.drifted(&model, table, ids, speed));
            [moved_humans, scene.fresh(Table::Humans, &humans[..50]), moved_sensors].map(|rows| LaidOut::new(&rows))
        });
        let mut cycle = || {
            for [humans, jumpers, sensors] in &frames {
                // SAFETY: the world is live, and the columns are as long as they say.
                unsafe {
                    assert_eq!(presence_set_humans(world.pointer(), &humans.humans()), PRESENCE_OK);
                    assert_eq!(presence_set_humans(world.pointer(), &jumpers.humans()), PRESENCE_OK);
                    assert_eq!(presence_set_sensors(world.pointer(), &sensors.sensors()), PRESENCE_OK);
                }
                world.call(&Call::Tick(0.1)).unwrap();
            }
        };
        (0..WARM_UP_CYCLES).for_each(|_| cycle());
        assert_eq!(allocations_in(cycle), 0, "{config:?}");
        let results = world.results();
        assert!(!results.enters.is_empty() && !results.leaves.is_empty() && !results.passes.is_empty());
    }
}

#[test]
fn queries_for_a_sphere_for_the_nearest_and_in_a_batch_allocate_nothing() {
    for config in configs() {
        let (world, _, mut scene) = world_with_every_feature(config, 3000);
        let points: Vec<_> = (0..200).map(|_| scene.point()).collect();
        let batch = LaidOut::new(&Rows::range(Table::Sensors, 0, 200).at(&points).all(Field::Radius, 8.0));
        let ([x, y, z], filter) = (points[0], Filter::default().raw());
        let (world, sphere) = (world.pointer(), Shape::sphere(30.0).at(points[0]));
        for capacity in [3, 3000] {
            let (mut ids, mut hits) = (vec![0; capacity as usize], vec![PresenceHit::default(); capacity as usize]);
            let (ids, hits, mut starts, mut counts) = (ids.as_mut_ptr(), hits.as_mut_ptr(), [0; 201], [0; 2]);
            // SAFETY: the world is live, and every array is as long as the other arguments say.
            let allocations = allocations_in(|| unsafe {
                let statuses = [
                    presence_find_humans(world, &sphere.raw(), 1, &filter, ids, capacity, &mut counts[0]),
                    presence_find_nearest(world, x, y, z, f64::INFINITY, &filter, hits, capacity, &mut counts[1]),
                    presence_find_humans_batch(world, &batch.queries(), starts.as_mut_ptr(), hits, capacity.into()),
                ];
                assert_eq!(statuses, [PRESENCE_OK; 3]);
            });
            assert_eq!(allocations, 0, "{config:?}");
            assert!(counts[0] > 3 && counts[1] >= 3 && starts[200] > 3);
        }
    }
}
