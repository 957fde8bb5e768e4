//! Cheap tests pick the pairs that may have passed, one for short steps and one for long. Neither may miss any.

use presence_tests::{Tally, for_each_seed};

use super::*;

const PLACES: u64 = 40;
const RUNNER: u64 = 1000;

fn history(seed: u64, precision: Precision) -> Tally {
    let (mut trial, random) = (Trial::with_configs(Config::spread(precision, seed)), &mut Random::new(seed));
    let place = |random: &mut Random| [30.0, 1.0, 30.0].map(|side| random.between(0.0, side));
    for id in 0..PLACES {
        let size = random.between(0.05, 0.5);
        let shapes = [Shape::sphere(size), Shape::cuboid([size, 1.0, 0.1]), Shape::capsule(size, 1.0)];
        let shape = shapes[[0, 1, id as usize % 3][seed as usize % 3]].clone();
        trial.set(shape.at(place(random)).sensor(id).all(Flags, PRESENCE_SENSOR_SWEPT));
    }
    let mut people = Vec::from_iter((0..200).map(|_| place(random)));
    let body = [0.0, 1.5][seed as usize / 3 % 2];
    trial.set(Rows::range(Humans, 0, people.len()).at(&people).all(BodyRadius, body));
    trial.tick(0.1);
    let mut passes = 0;
    for pace in [0.5, 1.0, 3.0].repeat(4) {
        for [x, _, z] in &mut people {
            (*x, *z) = (*x + random.between(-pace, pace), *z + random.between(-pace, pace));
        }
        trial.set(Rows::range(Humans, 0, people.len()).at(&people));
        passes += trial.tick(0.1).passes.len();
    }
    assert!(passes > 10, "{passes}");
    trial.tally()
}

#[test]
fn points_and_bodies_that_graze_small_sensors_in_short_steps_agree_with_the_model() {
    for_each_seed(6, history, Tally::assert_traffic);
}

/// Runs `test` with a swept sphere of radius 5, and humans 0 to 999 a metre apart, on a line that passes it by.
fn beside_a_street(test: impl Fn(&mut Trial)) {
    with_sphere(|trial| {
        trial.set(sensor().all(Flags, PRESENCE_SENSOR_SWEPT));
        let street = Vec::from_iter((-500..500).map(|x| [x.into(), 9.0, 0.0]));
        trial.set(Rows::range(Humans, 0, street.len()).at(&street));
        trial.set(Rows::humans(&[RUNNER]).at(&[[-400.0, 0.0, 0.0]]));
        trial.tick(0.1);
        test(trial);
    });
}

#[test]
fn a_long_way_that_ends_exactly_on_the_far_edge_of_a_sphere_passes() {
    beside_a_street(|trial| {
        put(trial, RUNNER, 5.0);
        assert_eq!(trial.tick(0.1).passes, [(0, RUNNER)]);
    });
}

#[test]
fn a_long_way_passes_a_sensor_that_crept_into_it_while_nobody_was_near() {
    beside_a_street(|trial| {
        trial.set(sensor().all(Z, 5.05));
        trial.remove(Humans, &Vec::from_iter(200..800));
        trial.tick(0.1);
        for step in 1..=10 {
            trial.set(sensor().all(Z, 5.05 - 0.01 * f64::from(step)));
            trial.tick(0.1);
        }
        put(trial, RUNNER, 400.0);
        assert_eq!(trial.tick(0.1).passes, [(0, RUNNER)]);
    });
}
