//! Gives each step to a model and to twin worlds, and panics at the first difference.

use std::fmt::Debug;

use presence_tests::{Random, Twins};

use super::*;

/// The plain model of a game system.
pub trait System {
    /// A call that changes a world.
    type Step: Debug + From<Call>;

    fn new(stage: Stage) -> Self;
    fn stage(&mut self) -> &mut Stage;
    /// Takes a step, or refuses it and changes nothing.
    fn apply(&mut self, step: &Self::Step) -> Result<(), PresenceStatus>;
    /// Takes the same step through the C ABI.
    fn send(world: &mut World, step: &Self::Step) -> Result<(), Failure>;
    /// Asserts that all that can be read from a world is as in the model.
    fn check(&self, world: &World);
}

/// Names the first difference, however long the lists are.
#[track_caller]
pub fn assert_same<T: PartialEq + Debug>(name: &str, found: &[T], model: &[T]) {
    let at = found.iter().zip(model).take_while(|(found, model)| found == model).count();
    assert_eq!(found.get(at), model.get(at), "{name}[{at}] of the library, and of the model");
}

/// Names the step in which a panic happened.
struct During<'s>(&'s dyn Debug);

impl Drop for During<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the step was {:.600}", format!("{:?}", self.0));
        }
    }
}

pub struct Rig<S> {
    pub twins: Twins,
    pub model: S,
}

impl<S: System> Rig<S> {
    pub fn new(precision: Precision, seed: u64) -> Self {
        Self { twins: Twins::new(precision, seed), model: S::new(Stage::new(precision)) }
    }

    /// Takes a step, which may be refused.
    #[track_caller]
    pub fn attempt(&mut self, step: &S::Step) -> Result<(), Failure> {
        let (_during, expected) = (During(step), self.model.apply(step));
        let hash = expected.is_err().then(|| self.hash());
        let outcome = self.twins.each(|world| S::send(world, step));
        assert_eq!(outcome.clone().map_err(|failure| failure.status), expected, "{outcome:?}");
        assert!(hash.is_none_or(|hash| hash == self.hash()), "a refused step changed the hash");
        self.twins.each(|world| self.model.check(world));
        self.model.stage().tally.invalid_calls += usize::from(expected == Err(INVALID));
        outcome
    }

    /// Takes a step, which must succeed.
    #[track_caller]
    pub fn take(&mut self, step: impl Into<S::Step>) {
        self.attempt(&step.into()).unwrap();
    }

    /// Ticks, and checks that the host's own sensors, which share ids with the system's rows, are not disturbed.
    #[track_caller]
    pub fn attempt_tick(&mut self, dt: f64) {
        if self.attempt(&Call::Tick(dt).into()).is_ok() {
            let (results, stats) = (self.twins.each(|world| world.results()), &mut self.model.stage().tally);
            self.twins.each(|world| stats.threads_started = stats.threads_started.max(world.stats().threads_started));
            assert_eq!(results.difference(self.model.stage().kernel.results()), None);
        }
    }

    /// Sets humans, or the host's own sensors.
    #[track_caller]
    pub fn set(&mut self, rows: Rows) {
        self.take(Call::Set(rows));
    }

    #[track_caller]
    pub fn put(&mut self, id: u64, x: f64) {
        self.set(human(id).all(X, x));
    }

    #[track_caller]
    pub fn remove_human(&mut self, id: u64) {
        self.take(Call::Remove(Humans, vec![id]));
    }

    /// The nearest value above this one that the worlds can store.
    pub fn above(&mut self, value: f64) -> f64 {
        match self.model.stage().kernel.precision() {
            Precision::F32 => (value as f32).next_up().into(),
            Precision::F64 => value.next_up(),
        }
    }

    pub fn hash(&mut self) -> u64 {
        self.twins.each(|world| world.state_hash())
    }

    /// Takes one world away by these steps, and then back.
    pub fn rewind(&mut self, random: &mut Random, steps: &[S::Step]) {
        self.twins.rewind_one(random, |world| steps.iter().for_each(|step| _ = S::send(world, step)));
        self.model.stage().is_rewound = true;
        self.twins.each(|world| self.model.check(world));
    }

    /// Asserts that a step is refused with this status, and with `words` in the message.
    #[track_caller]
    pub fn refuses(&mut self, step: impl Into<S::Step>, status: PresenceStatus, words: &str) {
        assert_refused(self.attempt(&step.into()), status, words);
    }

    /// The same for an invalid call that no step can express.
    #[track_caller]
    pub fn refuses_raw(&mut self, words: &str, mut call: impl FnMut(*mut PresenceWorld) -> PresenceStatus) {
        let hash = self.hash();
        assert_refused(self.twins.each(|world| checked(call(world.pointer()))), INVALID, words);
        assert_eq!(self.hash(), hash, "the call that says {words:?} changed the hash");
        self.twins.each(|world| self.model.check(world));
    }

    /// Asserts that a call refuses a struct that is missing or too small.
    #[track_caller]
    pub fn refuses_sizes<T: Copy>(&mut self, mut good: T, call: impl Fn(*mut PresenceWorld, *mut T) -> PresenceStatus) {
        for size in [0, 4, size_of::<T>() as u32 - 8] {
            unsafe { (&raw mut good).cast::<u32>().write(size) };
            self.refuses_raw("struct_size", |world| call(world, &mut good));
        }
    }
}
