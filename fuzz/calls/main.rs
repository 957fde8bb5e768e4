//! Calls of the C ABI, chosen by the fuzzer's bytes, against the brute-force model. Any difference is a crash, and so
//! is `PRESENCE_INTERNAL`, which the model never gives.
//!
//! Three bytes choose the world. The rest are steps, in pieces that are read apart, so that a mutation which changes
//! how many bytes one step takes leaves the later pieces as they were.

#![no_main]

mod calls;
mod choices;
mod questions;
mod rows;
mod shapes;

use choices::Choices;
use presence_tests::{Call, Checkpoint, Config, Precision, Table, Trial, back_ends};

const SEPARATOR: u8 = 0xFF;

/// Ordinary lengths, those whose squares are denormal in either precision, and a world that reaches past 1e18.
const UNITS: [f64; 12] = [1.0, 1.0, 1.0, 0.1, 0.001, 100.0, 1e-20, 1e-23, 1e-42, 1e-160, 1e-315, 5e16];

/// An input ends once the model has looked at about this many pairs and rows, so that every execution is quick.
const MOST_WORK: usize = 30_000;

// libFuzzer's panic hook would abort before the trial could print its latest calls.
libfuzzer_sys::fuzz_target!(init: drop(std::panic::take_hook()), |data: &[u8]| play(data));

fn play(data: &[u8]) {
    let Some((&[world, unit, style], steps)) = data.split_first_chunk() else { return };
    let back_ends = back_ends();
    let config = Config {
        precision: Precision::BOTH[usize::from(world & 1)],
        keeps_last_tick: world & 2 != 0,
        simd: back_ends[usize::from(world >> 2) % back_ends.len()],
        ..Config::with_threads(1)
    };
    let mut game = Game { trial: Trial::with_witness(vec![config]), checkpoints: [None, None], work: 0 };
    for piece in steps.split(|&byte| byte == SEPARATOR) {
        let mut choices = Choices::new(piece, UNITS[usize::from(unit) % UNITS.len()], style);
        while !choices.is_empty() && game.work < MOST_WORK {
            game.step(&mut choices);
        }
    }
    // What the last calls did shows only in a tick.
    game.trial.limit(0);
    game.trial.tick(0.1);
    game.trial.save();
}

struct Game {
    trial: Trial,
    checkpoints: [Option<Checkpoint>; 2],
    work: usize,
}

impl Game {
    /// The trial compares every outcome with the model's, refusals too.
    fn step(&mut self, choices: &mut Choices<'_>) {
        let Self { trial, checkpoints, work } = self;
        let [humans, sensors] = [Table::Humans, Table::Sensors].map(|table| trial.model().ids(table).len());
        *work += 50 + humans + sensors;
        match choices.below(16) {
            0..9 => _ = trial.call(choices.call()),
            9..13 => {
                *work += humans * sensors;
                _ = trial.call(Call::Tick(choices.seconds()));
            }
            13 => _ = trial.ask(&choices.question()),
            14 => _ = trial.find(&choices.query()),
            _ => {
                *work += 500 + humans * sensors;
                let slot = &mut checkpoints[choices.below(2)];
                match (&*slot, choices.below(3)) {
                    (Some(checkpoint), 0) => trial.restore(checkpoint),
                    (Some(checkpoint), 1) => trial.copy_from(checkpoint),
                    _ => *slot = Some(trial.checkpoint(slot.take())),
                }
            }
        }
    }
}
