//! One model and a world of every configuration, which get the same calls and must agree after each.

mod rewinds;

use std::collections::VecDeque;

use presence::*;

pub use rewinds::Checkpoint;

use crate::calls::first_difference;
use crate::{Answer, Call, Config, Failure, Model, Precision, Query, Question, Results, Rows, Table, Tally, World};

/// How many of the latest calls a failure prints, and how many characters of each.
const CALLS_SHOWN: usize = 10;
const CHARACTERS_SHOWN: usize = 700;

/// A model and the worlds that are compared with it. A panic while it lives prints the step and the latest calls.
#[derive(Debug)]
pub struct Trial {
    model: Model,
    worlds: Vec<(Config, World)>,
    /// One more world, which is never restored, so that the others' snapshots can be compared with its own.
    witness: Option<World>,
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
        let (witness, steps, latest, tally) = Default::default();
        Self { model: Model::new(precision), worlds, witness, steps, latest, tally }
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
            if found.is_ok() && expected == Err(PRESENCE_LIMIT_EXCEEDED) {
                let mut unlimited = self.model.clone();
                _ = (unlimited.call(&Call::SetMaxPairs(u64::MAX)), unlimited.call(call));
                eprintln!("without a limit: {}", difference(world, &unlimited).unwrap_or_default());
            }
            assert!(agrees, "{config:?} gave {found:?}, but the model gave {expected:?}");
            assert!(!found.is_err_and(|failure| failure.message.is_empty()), "{config:?} failed without a message");
        }
        if let Some(witness) = &mut self.witness {
            assert_eq!(witness.call(call).map_err(|failure| failure.status), expected);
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
            if let Some(difference) = difference(world, &self.model) {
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

    /// Searches everywhere, and gives the outcome that the worlds that keep their last tick agree on. The others must
    /// give the same, or refuse if they were changed since.
    pub fn find(&mut self, query: &Query) -> Result<Answer, PresenceStatus> {
        let expected = self.model.find(query);
        for (config, world) in &self.worlds {
            let is_stale = self.model.is_changed() && !config.keeps_last_tick;
            let found = world.find(query);
            let complaint = match (&expected, &found) {
                (Ok(_), Err(failure)) if is_stale && failure.message.contains("KEEP_LAST_TICK") => {
                    self.tally.effects.insert("stale query");
                    (failure.status != PRESENCE_INVALID_ARGUMENT).then(|| format!("it gave {failure:?}"))
                }
                (Ok(_), _) if is_stale => Some(format!("it gave {} after a change", shortened(&found))),
                (Ok(answer), _) => (found.as_ref() != Ok(answer)).then(|| describe(&found, answer)),
                (Err(status), Err(failure)) if failure.status == *status => None,
                (Err(status), _) => Some(format!("it gave {}, but the model gave {status}", shortened(&found))),
            };
            if let Some(complaint) = complaint {
                panic!("{config:?}, asked {}: {complaint}", shortened(query));
            }
        }
        self.tally.effects.extend(match (query, &expected) {
            (Query::Humans { .. }, Ok(Answer::List(_, 1..))) => Some("found humans"),
            (Query::Sensors { .. }, Ok(Answer::List(_, 1..))) => Some("found sensors"),
            (Query::Nearest { .. }, Ok(Answer::Hits(hits, _))) if !hits.is_empty() => Some("found nearest"),
            (Query::Batch { .. }, Ok(Answer::Hits(hits, _))) if !hits.is_empty() => Some("found in a batch"),
            _ => None,
        });
        expected
    }

    /// Adds the effects of the last tick to the tally. It is too slow to do unasked.
    pub fn examine(&mut self) {
        self.tally.effects.extend(self.model.effects());
    }

    /// A call that must succeed.
    pub fn make(&mut self, call: Call) {
        self.call(call).expect("the call is good");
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

/// How a world's last tick differs from a model's, with the rows of a pair that they disagree on.
fn difference(world: &World, model: &Model) -> Option<String> {
    let found = world.results();
    let mut text = found.difference(model.results())?;
    let lacked = |these: &Results, those: &Results| {
        these.enters.iter().copied().find(|enter| those.enters.binary_search(enter).is_err())
    };
    if let Some((sensor, human)) = lacked(model.results(), &found).or_else(|| lacked(&found, model.results())) {
        text += &format!("\n{:?}\n{:?}, with {:?}", model.human(human), model.sensor(sensor), model.parts(sensor));
    }
    Some(text + &model.missed_pass(&found.passes).unwrap_or_default())
}

fn shortened(value: &impl std::fmt::Debug) -> String {
    let text = format!("{value:?}");
    text.get(..CHARACTERS_SHOWN).map_or_else(|| text.clone(), |start| format!("{start}..."))
}

fn describe(found: &Result<Answer, Failure>, model: &Answer) -> String {
    let difference = match (found, model) {
        (Ok(Answer::Words(found)), Answer::Words(model)) => first_difference("out", found, model),
        (Ok(Answer::List(found, _)), Answer::List(model, _)) => first_difference("out", found, model),
        (Ok(Answer::Hits(found, starts)), Answer::Hits(model, model_starts)) => {
            first_difference("out", found, model).or_else(|| first_difference("starts", starts, model_starts))
        }
        _ => None,
    };
    difference.unwrap_or_else(|| format!("it gave {}, but the model gave {}", shortened(found), shortened(model)))
}
