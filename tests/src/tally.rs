//! What happened in trials, so that a test can prove that it reached its subject.

use std::collections::{BTreeMap, BTreeSet};

use presence::PRESENCE_LEFT_OUTSIDE;

use crate::Model;

/// The figures of one trial, or of several.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Enters in all ticks.
    pub enters: usize,
    /// Leaves in all ticks, by their whole reason.
    pub leaves: BTreeMap<u32, usize>,
    /// Members whose clocks were running, summed over ticks.
    pub lingering: usize,
    /// Ticks that would have passed `max_pairs`.
    pub refused_ticks: usize,
    /// Calls with a bad argument.
    pub invalid_calls: usize,
    /// The most threads that any world had started.
    pub threads_started: u32,
    /// The [effects](Model::effects) of the ticks that were examined, and what queries did.
    pub effects: BTreeSet<&'static str>,
}

impl Tally {
    /// Adds another trial's figures.
    pub fn add(&mut self, other: &Self) {
        self.enters += other.enters;
        other.leaves.iter().for_each(|(&reason, count)| *self.leaves.entry(reason).or_default() += count);
        self.lingering += other.lingering;
        self.refused_ticks += other.refused_ticks;
        self.invalid_calls += other.invalid_calls;
        self.threads_started = self.threads_started.max(other.threads_started);
        self.effects.extend(&other.effects);
    }

    /// Counts the tick that a model has just made.
    pub fn add_tick(&mut self, model: &Model) {
        self.enters += model.results().enters.len();
        model.results().leaves.iter().for_each(|leave| *self.leaves.entry(leave.2).or_default() += 1);
        self.lingering += model.lingering();
    }

    /// Asserts that humans entered, and walked out again.
    pub fn assert_traffic(&self) {
        assert!(self.enters > 0 && self.leaves.contains_key(&PRESENCE_LEFT_OUTSIDE), "too little happened: {self:?}");
    }

    /// Asserts that each of `effects` was seen.
    pub fn assert_effects(&self, effects: &[&str]) {
        let missing: Vec<_> = effects.iter().filter(|&effect| !self.effects.contains(effect)).collect();
        assert!(missing.is_empty(), "there was no {missing:?}: {self:?}");
    }

    /// Asserts that there were enters, leaves with each of the reason bits, running clocks and refused ticks.
    pub fn assert_everything_happened(&self) {
        let reasons = self.leaves.keys().fold(0, |all, reason| all | reason);
        let all_reasons = 2 * PRESENCE_LEFT_OUTSIDE - 1;
        let happened = self.enters > 0 && reasons == all_reasons && self.lingering > 0 && self.refused_ticks > 0;
        assert!(happened, "too little happened: {self:?}");
    }
}
