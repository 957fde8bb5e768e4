//! The spatial order tunes itself, whatever history led to a world. Work is counted in pairs tested, never timed.

use presence_kernel::{Column, ErrorKind, Humans, Layer, Sensors, World, WorldDef};
use presence_tests::Random;

fn points(seed: u64, count: usize, side: f64) -> Vec<[f64; 3]> {
    let mut random = Random::new(seed);
    (0..count).map(|_| [random.between(0.0, side), 0.0, random.between(0.0, side)]).collect()
}

fn world_with(humans: &[[f64; 3]], sensors: &Sensors<'_>) -> World {
    let mut world = World::new(WorldDef::default().threads(1)).unwrap();
    world.set_sensors(Layer::HOST, sensors).unwrap();
    move_humans(&mut world, humans);
    world
}

fn spheres<'a>(centres: &'a [[f64; 3]], radius: &'a f64) -> Sensors<'a> {
    Sensors::new(centres.len()).positions(centres).radius(Column::repeat(radius))
}

/// Gives the pairs that the tick tested.
fn move_humans(world: &mut World, humans: &[[f64; 3]]) -> u64 {
    world.set_humans(&Humans::new(humans.len()).positions(humans)).unwrap();
    world.tick(0.1).unwrap();
    world.stats().pairs_tested
}

/// Gives the pairs tested by a tick in which each of these humans rose a little.
fn lift_humans(world: &mut World, humans: &[[f64; 3]]) -> u64 {
    let tested = move_humans(world, &humans.iter().map(|&[x, y, z]| [x, y + 0.001, z]).collect::<Vec<_>>());
    assert!(tested > 0);
    tested
}

fn move_sensors(world: &mut World, centres: &[[f64; 3]]) {
    world.set_sensors(Layer::HOST, &Sensors::new(centres.len()).positions(centres)).unwrap();
    world.tick(0.1).unwrap();
}

#[test]
fn sensors_that_spawn_at_one_point_are_indexed_once_they_spread() {
    let (humans, sensors) = (points(1, 32, 2000.0), points(2, 20_000, 2000.0));
    let mut world = world_with(&humans, &spheres(&vec![[0.0; 3]; sensors.len()], &5.0));
    move_sensors(&mut world, &sensors);
    let tested = lift_humans(&mut world, &humans);
    assert!(tested <= 2 * lift_humans(&mut world_with(&humans, &spheres(&sensors, &5.0)), &humans), "{tested}");
    assert!(tested < 32 * 20_000 / 20, "{tested}");
}

#[test]
fn humans_that_spawn_at_one_point_cost_no_more_once_they_spread() {
    let (humans, sensors) = (points(1, 50_000, 900.0), points(2, 5000, 900.0));
    let mut world = world_with(&vec![[450.0, 0.0, 450.0]; humans.len()], &spheres(&sensors, &10.0));
    let mut fresh = world_with(&humans, &spheres(&sensors, &10.0));
    move_humans(&mut world, &humans);
    let (tested, ideal) = (lift_humans(&mut world, &humans), lift_humans(&mut fresh, &humans));
    assert!(tested <= ideal + ideal / 4, "{tested} against {ideal}");
}

#[test]
fn a_far_outlier_costs_the_others_nothing() {
    let (mut humans, sensors) = (points(1, 50_000, 900.0), points(2, 5000, 900.0));
    let ideal = world_with(&humans, &spheres(&sensors, &10.0)).stats().pairs_tested;
    humans[7] = [1e7, -1e7, -1e7];
    let tested = world_with(&humans, &spheres(&sensors, &10.0)).stats().pairs_tested;
    assert!(tested <= ideal + ideal / 20, "{tested} against {ideal}");
}

#[test]
fn an_infinite_margin_costs_only_its_members() {
    let (humans, sensors) = (points(1, 50_000, 900.0), points(2, 1000, 900.0));
    let mut world = world_with(&humans, &spheres(&sensors, &10.0).exit_margin(Column::repeat(&f64::INFINITY)));
    let members = world.stats().members;
    move_humans(&mut world, &vec![[-5000.0; 3]; 100]);
    assert!(members > 0 && world.stats().members == members, "nobody can leave");
    assert!(lift_humans(&mut world, &humans) < 50_000 * 1000 / 50);
    move_humans(&mut world, &vec![[-5000.0; 3]; 100]);
    assert_eq!(move_humans(&mut world, &[]), 0, "no clock runs, so the tick is idle");
}

#[test]
fn one_mover_recounts_only_the_count_only_sensors_near_it() {
    let (humans, sensors) = (points(1, 50_000, 900.0), points(2, 5000, 900.0));
    let mut world = world_with(&humans, &spheres(&sensors, &10.0).flags(Column::repeat(&Sensors::COUNT_ONLY)));
    let everyone = world.stats().pairs_tested;
    let one = move_humans(&mut world, &sensors[..1]);
    assert!(world.last_tick(Layer::HOST).changed.contains(&0));
    assert!(one < everyone / 50, "{one} against {everyone}");
}

#[test]
fn a_travelling_crowd_of_sensors_leaves_memory_level() {
    let convoy = points(2, 1000, 20.0);
    let mut world = world_with(&points(1, 50_000, 900.0), &spheres(&convoy, &20.0).allow(Column::repeat(&1_u8)));
    let mut travel = |stops: &[[f64; 3]]| {
        for [x, _, z] in stops {
            move_sensors(&mut world, &convoy.iter().map(|at| [at[0] + x, 0.0, at[2] + z]).collect::<Vec<_>>());
        }
        world.stats().memory_bytes
    };
    let stops = points(3, 200, 880.0);
    let (early, late) = (travel(&stops[..30]), travel(&stops[30..]));
    assert!(late <= early + early / 4, "{late} bytes against {early}");
}

#[test]
fn sensors_that_reach_billions_of_humans_are_refused_even_if_they_admit_nobody() {
    let (humans, sensors) = (points(1, 100_000, 900.0), points(2, 70_000, 900.0));
    let mut world = world_with(&humans, &spheres(&sensors[..1], &10.0));
    let counts = world.last_tick(Layer::HOST).counts.to_vec();
    let flood = spheres(&sensors, &f64::INFINITY).first_id(1).require(Column::repeat(&1_u8));
    world.set_sensors(Layer::HOST, &flood).unwrap();
    let error = world.tick(0.1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
    assert!(error.to_string().contains("cells"), "{error}");
    assert!(world.stats().memory_bytes < 200 << 20);

    world.remove_sensors(Layer::HOST, &(1..=70_000).collect::<Vec<_>>());
    assert_eq!(world.tick(0.1).unwrap().counts, counts);
}

#[test]
fn positions_that_are_sent_again_unchanged_are_not_tested() {
    let (mut humans, sensors) = (points(1, 50_000, 900.0), points(2, 5000, 900.0));
    let mut world = world_with(&humans, &spheres(&sensors, &10.0));
    world.set_sensors(Layer::HOST, &spheres(&sensors, &10.0)).unwrap();
    assert_eq!(move_humans(&mut world, &humans), 0);
    humans[777][0] += 0.001;
    assert!((1..100).contains(&move_humans(&mut world, &humans)));
}

#[test]
fn small_sensors_that_move_do_not_wake_the_members_of_a_large_one_that_stays() {
    let (humans, mut sensors) = (points(1, 200_000, 1800.0), points(2, 300, 1800.0));
    let mut world = world_with(&humans, &spheres(&sensors, &2.0));
    world.set_sensors(Layer::HOST, &spheres(&[[0.0; 3]], &1e9).first_id(1000)).unwrap();
    world.tick(0.1).unwrap();
    sensors.iter_mut().for_each(|sensor| sensor[0] += 0.01);
    move_sensors(&mut world, &sensors);
    assert!((300..200_000 / 2).contains(&world.stats().pairs_tested), "{:?}", world.stats());
}

#[test]
fn large_count_only_sensors_test_only_their_edges_and_take_no_more_memory() {
    let (humans, sensors) = (points(1, 100_000, 900.0), points(2, 200, 900.0));
    let [small, large] =
        [10.0, 400.0].map(|radius| world_with(&humans, &spheres(&sensors, &radius).flags(Column::repeat(&4_u8))));
    let counted: u64 = large.last_tick(Layer::HOST).counts.iter().map(|&count| u64::from(count)).sum();
    assert!(large.stats().pairs_tested < counted / 5, "{:?} for {counted}", large.stats());
    assert_eq!(large.stats().memory_bytes, small.stats().memory_bytes);
}
