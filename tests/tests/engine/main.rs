//! What an engine asks of a guest: its jobs and its memory, saving, rollback, origin shift, drawing and unloading.

#![allow(unsafe_code)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a call whose pointers are NULL or valid locals")]

mod allocator;
mod damage;
mod drawing;
mod every_client;
mod every_system;
mod fixtures;
mod floods;
mod jobs;
mod out_of_memory;
mod rewinds;
mod shifts;
mod steps;
mod systems;
mod threads;

use std::process::Command;

use allocator::Heap;
use presence::*;
use presence_tests::Field::{self, *};
use presence_tests::Table::{Humans, Sensors};
use presence_tests::assert_refused;
use presence_tests::{Call, Config, Features, History, Precision, Random, Rows, Scene, Trial, World, checked};

const INVALID: PresenceStatus = PRESENCE_INVALID_ARGUMENT;
const OUTSIDE: u32 = PRESENCE_LEFT_OUTSIDE;

/// Runs the body of this test in a process of its own, for what a whole process shares. That process runs the whole
/// test, so a test calls this once, or within another call.
fn alone(test: impl FnOnce()) {
    const INSIDE: &str = "PRESENCE_TEST_IS_ALONE";
    if std::env::var_os(INSIDE).is_some() {
        return test();
    }
    let (program, thread) = (std::env::current_exe().unwrap(), std::thread::current());
    let output = Command::new(program).args(["--exact", thread.name().unwrap()]).env(INSIDE, "1").output().unwrap();
    let [report, complaints] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    let end = &report[report.floor_char_boundary(report.len().saturating_sub(3000))..];
    assert!(output.status.success() && report.contains(" 1 passed"), "{}\n{end}{complaints}", output.status);
}

/// Humans a metre apart and a sensor for every twenty. They tick, walk 5 m and tick again.
fn street(humans: u32) -> Vec<Call> {
    let sensors: Vec<u32> = (0..humans).step_by(20).collect();
    let sensors = Rows::range(Sensors, 0, sensors.len()).with(X, sensors).all(Radius, 8.0);
    let at = |start| Call::Set(Rows::range(Humans, 0, humans as usize).with(X, Vec::from_iter(start..start + humans)));
    vec![Call::Set(sensors), at(0), Call::Tick(0.1), at(5), Call::Tick(0.1)]
}

fn played(config: Config, calls: &[Call]) -> World {
    let mut world = World::new(config);
    calls.iter().for_each(|call| _ = world.call(call).unwrap());
    world
}

/// Runs `test` in each precision, on worlds of every configuration. Half of them keep their last tick.
fn on_every_world(test: impl Fn(&mut Trial)) {
    for precision in Precision::BOTH {
        test(&mut Trial::with_witness(Config::half_keeping(Config::all(precision), 0)));
    }
}

/// A history with any features, on three configurations.
fn history(seed: u64, precision: Precision, most_humans: usize) -> History {
    let mut random = Random::new(!seed);
    let scene = Scene::new(seed, random.within(most_humans / 8..most_humans), random.within(1..most_humans / 4));
    let scene = if seed % 4 == 3 { scene } else { scene.using(Features::at_random(seed, precision)) };
    let trial = Trial::with_witness(Config::half_keeping(Config::spread(precision, seed), seed / 3));
    History { trial, scene, curiosity: 0.3 }
}

fn put(trial: &mut Trial, human: u64, x: f64) {
    trial.set(Rows::humans(&[human]).all(X, x));
}

/// Ticks by 0.1 s, and expects exactly these events.
#[track_caller]
fn expect(trial: &mut Trial, enters: &[(u64, u64)], leaves: &[(u64, u64, u32)], passes: &[(u64, u64)]) {
    let results = trial.tick(0.1);
    assert_eq!((&results.enters[..], &results.leaves[..], &results.passes[..]), (enters, leaves, passes));
}

/// Asserts the status that a call has just given, and that its message has `words` in it.
#[track_caller]
fn refused(status: PresenceStatus, expected: PresenceStatus, words: &str) {
    assert_refused(checked(status), expected, words);
}
