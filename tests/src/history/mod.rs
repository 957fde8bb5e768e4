//! Seeded random histories: frames of changes, each ended by a tick, with questions in between.

mod changes;
mod columns;
mod feature_changes;
mod features;
mod queries;
mod questions;
mod scene;
mod shapes;

use presence::PRESENCE_LIMIT_EXCEEDED;

pub use features::Features;
pub use queries::queries;
pub use questions::questions;
pub use scene::Scene;

use crate::{Call, Config, Model, Precision, Table, Tally, Trial, World};

const TABLES: [Table; 2] = [Table::Humans, Table::Sensors];

/// What a host does between two ticks. A share is of the table's ids, and a speed is in the scene's units.
#[derive(Clone, Copy, Debug)]
pub enum Frame {
    /// Nothing.
    Idle,
    /// Sets every column of every row, and the parts, lists and blocks that the scene has.
    Populate,
    /// A share of a table takes a step at a speed.
    Drift(Table, f64, f64),
    /// All humans and sensors take a step at a speed.
    AllDrift(f64),
    /// A share of a table jumps anywhere.
    Teleport(Table, f64),
    /// A share of a table is removed.
    Remove(Table, f64),
    /// Sends a share of the humans, in two calls, and removes the rest as unset.
    SendOnly(f64),
    /// This many changes of any kind.
    Churn(usize),
    /// Changes, a tick that `max_pairs` refuses, and one of the ways to go on from there.
    Refusal,
}

/// A trial, and the scene that feeds it.
#[derive(Debug)]
pub struct History {
    /// Where the calls go.
    pub trial: Trial,
    /// Where they come from.
    pub scene: Scene,
    /// The share of frames in which questions are asked, before the tick and again after it.
    pub curiosity: f64,
}

impl History {
    /// Empty worlds.
    pub fn new(scene: Scene, precision: Precision) -> Self {
        Self { trial: Trial::new(precision), scene, curiosity: 0.5 }
    }

    /// Asks questions of every kind.
    pub fn ask(&mut self) {
        questions(&mut self.scene, self.trial.model()).iter().for_each(|question| drop(self.trial.ask(question)));
        if self.scene.features.is_some() {
            queries(&mut self.scene, self.trial.model()).iter().for_each(|query| drop(self.trial.find(query)));
        }
    }

    fn maybe_ask(&mut self) {
        if self.scene.random.chance(self.curiosity) {
            self.ask();
        }
    }

    /// Ends a frame with a tick that must happen.
    pub fn tick(&mut self) {
        self.maybe_ask();
        self.trial.tick(self.scene.dt());
        if self.scene.features.is_some() {
            self.trial.examine();
        }
        self.maybe_ask();
    }

    /// Plays each of `frames`, and gives the tally so far.
    pub fn play(&mut self, frames: &[Frame]) -> Tally {
        for &frame in frames {
            self.prepare(frame);
            self.tick();
        }
        self.trial.tally()
    }

    /// Plays `count` random frames, most of them in runs of one kind, and gives the tally so far.
    pub fn play_at_random(&mut self, count: usize) -> Tally {
        let mut frames = Vec::new();
        let random = &mut self.scene.random;
        while frames.len() < count {
            let table = random.pick(&[Table::Humans, Table::Humans, Table::Sensors]);
            let (share, speed) = (random.pick(&[0.0, 0.02, 0.2, 0.9, 1.0]), random.pick(&[0.05, 0.4, 1.0, 3.0]));
            let (frame, longest) = match random.below(16) {
                0 => (Frame::Idle, 4),
                1 | 2 => (Frame::Populate, 1),
                3..6 => (Frame::Drift(table, share, speed), 5),
                6 => (Frame::AllDrift(speed), 5),
                7 => (Frame::Teleport(table, share), 2),
                8 => (Frame::Remove(table, share), 1),
                9 => (Frame::SendOnly(share.max(0.5)), 3),
                10..14 => (Frame::Churn(random.within(1..7)), 3),
                _ => (Frame::Refusal, 2),
            };
            frames.extend(std::iter::repeat_n(frame, random.within(1..longest + 1)));
        }
        self.play(&frames[..count])
    }

    /// Makes a frame's calls, short of the tick that ends it.
    pub fn prepare(&mut self, frame: Frame) {
        let Self { trial, scene, .. } = self;
        match frame {
            Frame::Idle => {}
            Frame::Populate => {
                for table in TABLES {
                    let ids = scene.some_ids(table, 1.0);
                    trial.set(scene.fresh(table, &ids));
                }
                // At the ends of the range of lengths, some parts are refused.
                scene.furnishings(trial.model()).into_iter().for_each(|call| _ = trial.call(call));
            }
            Frame::Drift(table, share, speed) => {
                let ids = scene.some_ids(table, share);
                trial.set(scene.drifted(trial.model(), table, &ids, speed));
            }
            Frame::AllDrift(speed) => {
                TABLES.into_iter().for_each(|table| self.prepare(Frame::Drift(table, 1.0, speed)))
            }
            Frame::Teleport(table, share) => {
                let ids = scene.some_ids(table, share);
                trial.set(scene.teleported(table, &ids));
            }
            Frame::Remove(table, share) => trial.remove(table, &scene.some_ids(table, share)),
            Frame::SendOnly(share) => {
                let ids = scene.some_ids(Table::Humans, share);
                for part in <[_; 2]>::from(ids.split_at(scene.random.below(ids.len()))) {
                    let speed = scene.random.pick(&[0.0, 1.0]);
                    trial.set(scene.drifted(trial.model(), Table::Humans, part, speed));
                }
                trial.call(Call::RemoveUnsetHumans).expect("it cannot fail");
            }
            Frame::Churn(changes) => (0..changes).for_each(|_| self.change()),
            Frame::Refusal => self.refusal(),
        }
    }

    fn change(&mut self) {
        let random = &mut self.scene.random;
        let table = random.pick(&TABLES);
        let calls = match random.below(50) {
            0 => vec![Call::RemoveUnsetHumans],
            1 => vec![Call::Reserve(random.below(3000) as u32, random.below(300) as u32)],
            2 => vec![Call::Tick(random.pick(&[-0.1, f64::NAN, f64::INFINITY]))],
            _ => self.scene.change(self.trial.model(), table),
        };
        // The trial has checked that the model refuses the same calls.
        calls.into_iter().for_each(|call| _ = self.trial.call(call));
    }

    fn refusal(&mut self) {
        let earlier = self.trial.model().clone();
        let changes = [Frame::Idle, Frame::Churn(3), Frame::Churn(3), Frame::AllDrift(2.0), Frame::Populate];
        let (change, dt) = (self.scene.random.pick(&changes), self.scene.dt());
        self.prepare(change);
        let needed = self.trial.model().pairs_after(dt);
        if needed < 2 {
            return;
        }
        self.trial.limit(self.scene.random.pick(&[needed - 1, needed - 1, needed / 2, 1]));
        assert_eq!(self.trial.call(Call::Tick(dt)), Err(PRESENCE_LIMIT_EXCEEDED));
        self.ask();

        match self.scene.random.below(6) {
            0 => {
                self.trial.limit(needed);
                self.trial.tick(dt);
            }
            1 | 2 => {
                for table in TABLES {
                    let ids = self.scene.ids(table).to_vec();
                    let calls = self.scene.restore(&earlier, table, &ids);
                    calls.into_iter().for_each(|call| _ = self.trial.call(call).expect("the values were good"));
                }
            }
            way => {
                self.prepare([Frame::Churn(2), Frame::Remove(Table::Sensors, 0.6), Frame::SendOnly(0.4)][way - 3]);
                // This one may be refused again.
                _ = self.trial.call(Call::Tick(dt));
            }
        }
        self.trial.limit(0);
    }
}

/// A world in which every feature is in use, after its first tick, with its model and its scene. It has a sensor for
/// every ten humans.
pub fn world_with_every_feature(config: Config, humans: usize) -> (World, Model, Scene) {
    let scene = Scene { unit: 1.0, ..Scene::new(3, humans, humans / 10).with_every_feature() };
    let mut scene = scene.using(Features::all(config.precision));
    let (mut world, mut model) = (World::new(config), Model::new(config.precision));
    let mut both = |model: &mut Model, call: Call| assert_eq!(world.call(&call).ok(), model.call(&call).ok());
    for table in TABLES {
        let ids = scene.ids(table).to_vec();
        both(&mut model, Call::Set(scene.fresh(table, &ids)));
    }
    for call in scene.furnishings(&model).into_iter().chain([Call::Tick(0.1)]) {
        both(&mut model, call);
    }
    (world, model, scene)
}
