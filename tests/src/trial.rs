//! One model and a world of every configuration, which get the same calls and must agree after each.

use std::collections::{BTreeMap, VecDeque};

use presence::*;

use crate::calls::first_difference;
use crate::{Answer, Call, Config, Failure, Model, Precision, Question, Results, Rows, Table, World};

/// How many of the latest calls a failure prints, and how many characters of each.
const CALLS_SHOWN: usize = 10;
const CHARACTERS_SHOWN: usize = 700;

/// What happened in trials, so that a test can prove that it reached its subject.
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

    /// Asserts that there were enters, leaves with each of the reason bits, running clocks and refused ticks.
    pub fn assert_everything_happened(&self) {
        let reasons = self.leaves.keys().fold(0, |all, reason| all | reason);
        let all_reasons = 2 * PRESENCE_LEFT_OUTSIDE - 1;
        let happened = self.enters > 0 && reasons == all_reasons && self.lingering > 0 && self.refused_ticks > 0;
        assert!(happened, "too little happened: {self:?}");
    }
}

/// A model and the worlds that are compared with it. A panic while it lives prints the step and the latest calls.
#[derive(Debug)]
pub struct Trial {
    model: Model,
    worlds: Vec<(Config, World)>,
    steps: usize,
    latest: VecDeque<Call>,
    tally: Tally,
}

impl Trial {
    /// Empty worlds of every configuration with this precision.
    pub fn new(precision: Precision) -> Self {
        Self::with_configs(Config::all(precision))
    }

    /// Empty worlds of some configurations, which must have the same precision.
    pub fn with_configs(configs: Vec<Config>) -> Self {
        let precision = configs[0].precision;
        let worlds = configs.into_iter().map(|config| (config, World::new(config))).collect();
        Self { model: Model::new(precision), worlds, steps: 0, latest: VecDeque::new(), tally: Tally::default() }
    }

    /// Runs `test` on a new trial in each precision.
    pub fn in_both_precisions(test: impl Fn(&mut Self)) {
        Precision::BOTH.into_iter().for_each(|precision| test(&mut Self::new(precision)));
    }

    /// The model, with which every world has agreed so far.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// What has happened so far.
    pub fn tally(&self) -> Tally {
        let threads_started = self.worlds.iter().map(|(_, world)| world.stats().threads_started).max().unwrap_or(0);
        Tally { threads_started, ..self.tally.clone() }
    }

    /// Makes a call everywhere, and gives the outcome that all agree on.
    ///
    /// The last tick's arrays are compared after every tick, refused or not, and also just before it, when everything
    /// that could have disturbed them has been done.
    pub fn call(&mut self, call: Call) -> Result<u32, PresenceStatus> {
        let is_tick = matches!(call, Call::Tick(_));
        if is_tick {
            self.compare_results("before the next tick");
        }
        self.steps += 1;
        self.latest.truncate(CALLS_SHOWN - 1);
        self.latest.push_front(call);
        let call = &self.latest[0];

        let expected = self.model.call(call);
        for (config, world) in &mut self.worlds {
            let found = world.call(call);
            let agrees = found.as_ref().copied().map_err(|failure| failure.status) == expected;
            assert!(agrees, "{config:?} gave {found:?}, but the model gave {expected:?}");
            assert!(!found.is_err_and(|failure| failure.message.is_empty()), "{config:?} failed without a message");
        }
        match expected {
            Ok(_) if is_tick => self.tally.add_tick(&self.model),
            Ok(_) => {}
            Err(PRESENCE_LIMIT_EXCEEDED) => self.tally.refused_ticks += 1,
            Err(_) => self.tally.invalid_calls += 1,
        }
        if is_tick {
            self.compare_results(if expected.is_ok() { "after the tick" } else { "after a refused tick" });
        }
        expected
    }

    /// Reads every world's arrays again, and gives what they all hold.
    pub fn results(&self) -> &Results {
        self.compare_results("when read again");
        self.model.results()
    }

    fn compare_results(&self, when: &str) {
        for (config, world) in &self.worlds {
            if let Some(difference) = world.results().difference(self.model.results()) {
                panic!("{config:?}, {when}: {difference}");
            }
        }
    }

    /// Asks everywhere, and gives the answer that all agree on.
    pub fn ask(&self, question: &Question) -> Answer {
        let expected = self.model.ask(question);
        for (config, world) in &self.worlds {
            let found = world.ask(question);
            if found.as_ref() != Ok(&expected) {
                panic!("{config:?}, asked {}: {}", shortened(question), describe(&found, &expected));
            }
        }
        expected
    }

    /// A set call that must succeed.
    pub fn set(&mut self, rows: Rows) {
        self.call(Call::Set(rows)).expect("the rows are good");
    }

    /// A remove call.
    pub fn remove(&mut self, table: Table, ids: &[u64]) {
        self.call(Call::Remove(table, ids.to_vec())).expect("any ids may be removed");
    }

    /// Changes `max_pairs`.
    pub fn limit(&mut self, max_pairs: u64) {
        self.call(Call::SetMaxPairs(max_pairs)).expect("any limit is good");
    }

    /// A tick that must happen.
    pub fn tick(&mut self, dt: f64) -> &Results {
        self.call(Call::Tick(dt)).expect("the tick happens");
        self.model.results()
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("failed at step {} in {:?}. The latest calls were:", self.steps, self.model.precision());
            for (age, call) in self.latest.iter().enumerate().rev() {
                eprintln!("  {}: {}", self.steps - age, shortened(call));
            }
        }
    }
}

fn shortened(value: &impl std::fmt::Debug) -> String {
    let text = format!("{value:?}");
    text.get(..CHARACTERS_SHOWN).map_or_else(|| text.clone(), |start| format!("{start}..."))
}

fn describe(found: &Result<Answer, Failure>, model: &Answer) -> String {
    let difference = match (found, model) {
        (Ok(Answer::Words(found)), Answer::Words(model)) => first_difference("out", found, model),
        (Ok(Answer::List(found, _)), Answer::List(model, _)) => first_difference("out", found, model),
        _ => None,
    };
    difference.unwrap_or_else(|| format!("it gave {}, but the model gave {}", shortened(found), shortened(model)))
}
