//! What the library has beyond the core of the ABI: shapes, bodies, sweeps, the rules of who counts, and queries.
//!
//! A literal test runs on every configuration, beside the model. Unless it says otherwise, its sensor is number 0 and
//! at the origin, and its humans are on the x axis.

mod costs;
mod crowds;
mod following;
mod grazes;
mod guests;
mod histories;
mod oracle;
mod queries;
mod refusals;
mod solids;
mod sweeps;
mod waits;
mod work;

use presence::*;
use presence_tests::Field::{self, *};
use presence_tests::Table::{Humans, Sensors};
use presence_tests::{Answer, Call, Config, Filter, Precision, Query, Random, Rows, Shape, Trial, World};

const INF: f64 = f64::INFINITY;
const OUTSIDE: u32 = PRESENCE_LEFT_OUTSIDE;
const UNAUTHORISED: u32 = PRESENCE_LEFT_UNAUTHORISED;
const INVALID: PresenceStatus = PRESENCE_INVALID_ARGUMENT;

/// An L, whose arms are 2 wide and 6 long.
const ELL: [[f64; 2]; 6] = [[0.0, 0.0], [6.0, 0.0], [6.0, 2.0], [2.0, 2.0], [2.0, 6.0], [0.0, 6.0]];

/// Runs `test` in each precision, on worlds with `shape` as sensor 0. Half of them keep their last tick.
fn with_sensor(shape: &Shape, test: impl Fn(&mut Trial)) {
    for precision in Precision::BOTH {
        let mut trial = Trial::with_configs(Config::half_keeping(Config::all(precision), 0));
        add_sensor(0, shape).into_iter().for_each(|call| trial.make(call));
        test(&mut trial);
    }
}

/// The same with a sphere of radius 5.
fn with_sphere(test: impl Fn(&mut Trial)) {
    with_sensor(&Shape::sphere(5.0), test);
}

/// The calls that give a sensor its own shape, or a prism as its only part.
fn add_sensor(id: u64, shape: &Shape) -> Vec<Call> {
    if shape.shape != PRESENCE_SHAPE_PRISM {
        return vec![Call::Set(shape.sensor(id))];
    }
    let (sensor, part) = (Shape::sphere(0.0).at(shape.position), shape.clone().at([0.0; 3]));
    vec![Call::Set(sensor.sensor(id)), Call::SetParts(id, vec![part])]
}

fn sensor() -> Rows {
    Rows::sensors(&[0])
}

fn put(trial: &mut Trial, human: u64, x: f64) {
    trial.set(Rows::humans(&[human]).all(X, x));
}

/// Ticks by 0.1 s, and expects exactly these results, and no pass.
#[track_caller]
fn expect(trial: &mut Trial, counts: &[u32], enters: &[(u64, u64)], leaves: &[(u64, u64, u32)]) {
    let results = trial.tick(0.1);
    assert_eq!((&results.counts[..], &results.enters[..], &results.leaves[..]), (counts, enters, leaves));
    assert_eq!(results.passes, []);
}

/// A world on the caller's thread, without a model.
fn lone_world(precision: Precision, calls: impl IntoIterator<Item = Call>) -> World {
    let mut world = World::new(Config { precision, ..Config::with_threads(1) });
    calls.into_iter().for_each(|call| _ = world.call(&call).unwrap());
    world
}
