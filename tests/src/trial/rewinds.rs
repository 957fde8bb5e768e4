//! Takes a trial back to an earlier moment, by snapshot or by copy.

use super::Trial;
use crate::{Config, Model, World};

/// A trial at one moment.
#[derive(Debug)]
pub struct Checkpoint {
    model: Model,
    /// What every world saved.
    pub snapshot: Vec<u8>,
    /// A copy of each world, and then of the witness.
    copies: Vec<World>,
}

impl Trial {
    /// Like [`with_configs`](Self::with_configs), for a trial that will be rewound.
    pub fn with_witness(configs: Vec<Config>) -> Self {
        let mut trial = Self::with_configs(configs);
        trial.witness = Some(World::new(trial.witness_config()));
        trial
    }

    fn witness_config(&self) -> Config {
        Config { precision: self.model.precision(), ..Config::with_threads(1) }
    }

    fn all_worlds(&mut self) -> impl Iterator<Item = &mut World> {
        self.worlds.iter_mut().map(|(_, world)| world).chain([self.witness.as_mut().expect("it has a witness")])
    }

    /// Gives the snapshot that all worlds agree on, as they do on the hash.
    pub fn save(&self) -> Vec<u8> {
        let witness = self.witness.as_ref().expect("it has a witness");
        let (snapshot, hash) = (witness.save().expect("there is memory"), witness.state_hash());
        for (config, world) in &self.worlds {
            assert!(world.save().as_ref() == Ok(&snapshot), "{config:?} saved other bytes");
            assert_eq!(world.state_hash(), hash, "{config:?}");
        }
        snapshot
    }

    /// Saves and copies every world. The copies overwrite those of `old`, if there is one.
    pub fn checkpoint(&mut self, old: Option<Checkpoint>) -> Checkpoint {
        let configs = self.worlds.iter().map(|&(config, _)| config).chain([self.witness_config()]);
        let fresh = || configs.map(|config| World::new(Config { threads: 1, simd: 0, ..config })).collect();
        let mut copies: Vec<_> = old.map_or_else(fresh, |old| old.copies);
        copies.iter_mut().zip(self.all_worlds()).for_each(|(copy, world)| copy.copy_from(world).expect("they match"));
        Checkpoint { model: self.model.clone(), snapshot: self.save(), copies }
    }

    /// Rewinds by copy.
    pub fn copy_from(&mut self, checkpoint: &Checkpoint) {
        self.all_worlds().zip(&checkpoint.copies).for_each(|(world, copy)| world.copy_from(copy).expect("they match"));
        self.model = checkpoint.model.clone();
        self.compare_results("after a copy");
        assert!(self.save() == checkpoint.snapshot, "the copy differs");
    }

    /// Rewinds by snapshot.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.worlds.iter_mut().for_each(|(_, world)| world.restore(&checkpoint.snapshot).expect("it was saved"));
        let (witness, copy) = self.witness.as_mut().zip(checkpoint.copies.last()).expect("it has a witness");
        witness.copy_from(copy).expect("they match");
        self.model = checkpoint.model.restored();
        self.compare_results("after a restore");
        assert!(self.save() == checkpoint.snapshot, "the restored world differs");
    }
}
