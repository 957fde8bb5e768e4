//! Seeded random histories, in which twin worlds must do as the plain model does.

use super::*;
use crate::model::Plain;
use crate::script::{NAMES_USED, OWNERS, Script};
use crate::spelling::{NAMES, SCOPES};

pub struct Comparison {
    twins: Twins,
    pub model: Plain,
    tally: Tally,
}

impl Comparison {
    pub fn new(precision: Precision, seed: u64) -> Self {
        Self { twins: Twins::new(precision, seed), model: Plain::new(precision), tally: Tally::default() }
    }

    /// Gives a step to both. After a tick that happens, it compares the actions and the states.
    pub fn play(&mut self, step: impl Into<Step>) {
        let step = step.into();
        let outcome = self.twins.each(|world| step.play(world));
        let status = outcome.clone().map_err(|failure| failure.status);
        assert_eq!(status, self.model.play(&step), "{outcome:?} for {step:?}");
        self.tally.invalid_calls += usize::from(status == Err(INVALID));
        if let Err(Failure { status: LIMIT, message }) = outcome {
            self.tally.effects.insert(if message.contains("actions") {
                "too many actions"
            } else {
                "too many members"
            });
        } else if let (Ok(()), Step::Core(Call::Tick(_))) = (status, step) {
            self.compare();
        }
    }

    fn compare(&mut self) {
        let (found, expected) = (self.twins.each(|world| fired(world)), &self.model.actions);
        for index in 0..found.len().max(expected.len()) {
            assert_eq!(found.get(index), expected.get(index), "action {index}, of the library and of the model");
        }
        for (owner, scope) in OWNERS.into_iter().flat_map(|owner| SCOPES.map(|scope| (owner, scope))) {
            for name in NAMES[..NAMES_USED].iter().map(|spellings| spellings[0]) {
                let found = self.twins.each(|world| state(world, owner, &format!("{scope}{name}")));
                assert_eq!(found, Ok(self.model.state(owner, (scope, name))), "{scope}{name} of {owner}");
            }
        }
    }

    pub fn finish(mut self) -> Tally {
        self.twins
            .each(|world| self.tally.threads_started = self.tally.threads_started.max(world.stats().threads_started));
        self.tally.effects.extend(self.model.effects);
        self.tally
    }
}

/// Plays `frames` frames. A share `squeezed` of them first try to tick with a low `max_pairs`.
fn history(mut script: Script, mut both: Comparison, frames: usize, squeezed: f64) -> Tally {
    both.play(script.set_humans(&script.humans.clone(), 1.0));
    for ids in script.reactions.clone().chunks(1 + script.reactions.len() / 12) {
        both.play(script.set_reactions(ids, 1.0));
        both.play(script.set_volumes(ids, 1.0));
    }
    for _ in 0..frames {
        let mut steps: Vec<_> = (0..script.random.below(7)).flat_map(|_| script.steps(&both.model)).collect();
        if script.random.chance(squeezed) {
            let low = Call::SetMaxPairs(script.random.within(1..20) as u64);
            let at = script.random.below(steps.len() + 1);
            steps.splice(at..at, [low, TICK, Call::SetMaxPairs(0)].map(Step::Core));
        }
        steps.push(Call::Tick(script.random.pick(&[0.1, 0.1, 0.25, 0.0])).into());
        for (index, step) in steps.iter().enumerate() {
            if script.random.chance(0.06) {
                // Meanwhile that world goes on ahead, as one that is to be rolled back does.
                both.twins
                    .rewind_one(&mut script.random, |world| steps[index..].iter().for_each(|it| _ = it.play(world)));
            }
            both.play(step.clone());
        }
    }
    both.finish()
}

#[test]
fn small_worlds_fire_what_the_model_fires() {
    let run = |seed, precision| {
        history(Script::new(seed, 1 + seed % 9, 1 + seed % 7, 6), Comparison::new(precision, seed), 120, 0.0)
    };
    for_each_seed(40, run, |tally| {
        tally.assert_effects(&["sphere", "box", "volume", "none", "change of shape", "disabled", "handover"]);
        tally.assert_effects(&["lowest id", "human replaced", "reaction replaced", "open gate", "shut gate"]);
        tally.assert_effects(&["report on another shape", "report on nobody", "report on a removed human"]);
        assert!(tally.invalid_calls > 0);
    });
}

#[test]
fn a_tick_is_refused_exactly_when_the_model_has_too_many_members_or_actions_and_leaves_no_trace() {
    let run = |seed, precision| history(Script::new(seed, 8, 6, 7), Comparison::new(precision, seed), 80, 0.6);
    for_each_seed(20, run, |tally| tally.assert_effects(&["too many members", "too many actions", "open gate"]));
}

#[test]
fn a_world_that_threads_share_fires_what_the_model_fires() {
    let run = |seed, precision| history(Script::new(seed, 40_000, 150, 200), Comparison::new(precision, seed), 5, 0.3);
    for_each_seed(1, run, |tally| {
        tally.assert_effects(&["sphere", "box", "volume", "none", "open gate"]);
        assert!(tally.threads_started > 0);
    });
}
