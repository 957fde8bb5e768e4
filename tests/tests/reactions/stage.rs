//! What the literal tests play on, and their props.

use super::*;

/// Twin worlds in both precisions. One of each is rewound before every tick, so the tests also cover snapshots.
pub struct Stage {
    twins: [Twins; 2],
    random: Random,
}

impl Stage {
    pub fn with(first: impl Into<Step>) -> Self {
        let mut stage = Self { twins: Precision::BOTH.map(|it| Twins::new(it, 0)), random: Random::new(0) };
        stage.play(first);
        stage
    }

    #[track_caller]
    pub fn each<T: PartialEq + std::fmt::Debug>(&mut self, mut action: impl FnMut(&mut World) -> T) -> T {
        let [single, double] = self.twins.each_mut().map(|twins| twins.each(&mut action));
        assert_eq!(single, double, "the precisions differ");
        single
    }

    #[track_caller]
    pub fn play(&mut self, step: impl Into<Step>) -> &mut Self {
        let step = step.into();
        self.each(|world| step.play(world)).unwrap();
        self
    }

    /// Expects a step to be refused, with `words` in the message.
    #[track_caller]
    pub fn refuses(&mut self, step: impl Into<Step>, status: PresenceStatus, words: &str) -> &mut Self {
        let step = step.into();
        assert_refused(self.each(|world| step.play(world)), status, words);
        self
    }

    #[track_caller]
    pub fn tick(&mut self) -> Vec<Action> {
        self.twins.iter_mut().for_each(|twins| twins.rewind_one(&mut self.random, |world| _ = world.call(&TICK)));
        self.play(TICK).each(|world| fired(world))
    }

    /// Ticks, and expects exactly these [lines](Action::line).
    #[track_caller]
    pub fn fires(&mut self, lines: &[&str]) -> &mut Self {
        assert_eq!(Vec::from_iter(self.tick().iter().map(Action::line)), lines);
        self
    }

    /// Ticks, and expects the [`door`] 1 to fire for these humans: first the leaves, then the enters.
    #[track_caller]
    pub fn moves(&mut self, leaves: &[u64], enters: &[u64]) -> &mut Self {
        let leaves = leaves.iter().map(|human| format!("{human} leaves 1: !Shut @Door"));
        let lines: Vec<_> = leaves.chain(enters.iter().map(|human| format!("{human} enters 1: !Open @Door"))).collect();
        self.fires(&Vec::from_iter(lines.iter().map(String::as_str)))
    }

    /// Expects a target to have this state, or none for "".
    #[track_caller]
    pub fn has(&mut self, owner: u64, target: &str, word: &str) -> &mut Self {
        let expected = if word.is_empty() { Ok(0) } else { key(word) };
        assert_eq!(self.each(|world| state(world, owner, target)), expected, "{target} of {owner} is not {word:?}");
        self
    }
}

/// Spheres of radius 2 at the origin.
pub fn spheres(ids: &[u64]) -> Reactions {
    reactions(ids).with(["x", "radius"], [0.0, 2.0])
}

/// The sphere 1, with one tag in each list.
pub fn door(flags: u32) -> Reactions {
    spheres(&[1]).whole("flags", flags).enter("!Open @Door").leave("!Shut @Door")
}

/// Interactors on the X axis.
pub fn at(x: f64, humans: &[u64]) -> Rows {
    Rows::humans(humans).all(X, x).all(Access, INTERACTOR)
}

pub fn remove_human(id: u64) -> Call {
    Call::Remove(Humans, vec![id])
}

/// A level volume of radius 2 on the X axis.
pub fn volume(id: u64, x: f64, tags: Option<&str>) -> Step {
    Step::Volumes(Rows::sensors(&[id]).all(X, x).all(Radius, 2.0), tags.map(String::from))
}

/// Reports humans to the reaction 1.
pub fn report(humans: &[u64], is_inside: bool) -> Step {
    Step::Report(humans.iter().map(|&human| (1, human)).collect(), is_inside)
}

pub fn set_state(owner: u64, target: &str, word: &str) -> Step {
    Step::State(owner, target.into(), word.into())
}

/// What `text` fires as enter tags, where `@Generator` is `Running`.
pub fn entered(text: impl AsRef<[u8]>) -> Result<Vec<Action>, Failure> {
    let mut world = World::new(Config::with_threads(1));
    let steps = [set_state(0, "@Generator", "Running"), spheres(&[1]).enter(text).into(), at(0.0, &[7]).into()];
    steps.into_iter().chain([TICK.into()]).try_for_each(|step| step.play(&mut world)).map(|()| fired(&world))
}
