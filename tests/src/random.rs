//! Random numbers that are the same on every platform, and the loop over a property test's seeds.

use std::ops::Range;

use crate::{Precision, Tally};

/// A SplitMix64 generator.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// Any seed is good, and close seeds give unrelated numbers.
    pub fn new(seed: u64) -> Self {
        Self(Self(seed).bits())
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// From 0 to `end - 1`.
    pub fn below(&mut self, end: usize) -> usize {
        (self.bits() % end as u64) as usize
    }

    /// A whole number in a range.
    pub fn within(&mut self, range: Range<usize>) -> usize {
        range.start + self.below(range.len())
    }

    /// A real number from `low` up to `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * ((self.bits() >> 11) as f64 / (1u64 << 53) as f64)
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.between(0.0, 1.0) < probability
    }

    /// One of `choices`.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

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
