//! The loop over a property test's seeds, and the variables that widen or replay it.

use crate::{Precision, Tally};

fn variable(name: &str) -> Option<u64> {
    let text = std::env::var(name).ok().filter(|text| !text.is_empty())?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} is {text:?}, but must be a whole number")))
}

/// Says how to replay the run in which a panic happened.
struct Replay(u64, Precision);

impl Drop for Replay {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let Self(seed, precision) = *self;
            let thread = std::thread::current();
            let test = thread.name().filter(|&name| name != "main").unwrap_or_default();
            eprintln!("seed {seed} failed in {precision:?}. Replay it: PRESENCE_SEED={seed} cargo test {test}");
        }
    }
}

/// Runs `history` for each of `seeds` seeds in both precisions, then lets `judge` check that, together, they reached
/// what the test is about. One replayed seed is not judged.
pub fn for_each_seed(seeds: u64, history: impl Fn(u64, Precision) -> Tally, judge: impl FnOnce(&Tally)) {
    let replayed = variable("PRESENCE_SEED");
    let last = seeds * variable("PRESENCE_SEEDS").unwrap_or(1).max(1) - 1;
    let mut total = Tally::default();
    for seed in replayed.map_or(0..=last, |seed| seed..=seed) {
        for precision in Precision::BOTH {
            let _replay = Replay(seed, precision);
            total.add(&history(seed, precision));
        }
    }
    if replayed.is_none() {
        judge(&total);
    }
}
