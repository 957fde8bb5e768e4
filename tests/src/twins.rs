//! Worlds that are made in different ways and given the same calls, for the tests of the game systems.

use std::fmt::Debug;

use crate::{Call, Config, Precision, Random, World};

/// The first world is never rewound, so it shows what the others must be.
#[derive(Debug)]
pub struct Twins {
    worlds: Vec<(Config, World)>,
}

impl Twins {
    /// Three worlds, which between them have each back end and thread count.
    pub fn new(precision: Precision, seed: u64) -> Self {
        let configs = Config::half_keeping(Config::spread(precision, seed), seed / 3);
        Self { worlds: configs.into_iter().map(|config| (config, World::new(config))).collect() }
    }

    /// Does something with each world, and gives the outcome, which must be the same for all.
    #[track_caller]
    pub fn each<T: PartialEq + Debug>(&mut self, mut action: impl FnMut(&mut World) -> T) -> T {
        let first = action(&mut self.worlds[0].1);
        for (config, world) in &mut self.worlds[1..] {
            assert_eq!(action(world), first, "{config:?} differs from the first world");
        }
        first
    }

    /// Makes a call of the core, which must succeed.
    #[track_caller]
    pub fn call(&mut self, call: &Call) {
        self.each(|world| world.call(call)).unwrap_or_else(|failure| panic!("{call:?}: {failure:?}"));
    }

    /// Checks that all have the same snapshot and hash. Then it takes one out of its state and back, by a restore or by
    /// copies, and `disturb` may do anything to it meanwhile. A restored world has lost the last tick's events.
    #[track_caller]
    pub fn rewind_one(&mut self, random: &mut Random, disturb: impl FnOnce(&mut World)) {
        let (snapshot, hash) = self.each(|world| (world.save().expect("a save"), world.state_hash()));
        let chosen = random.within(1..self.worlds.len());
        let (config, world) = &mut self.worlds[chosen];
        let mut copy = World::new(*config);
        copy.copy_from(world).expect("a copy");
        disturb(world);
        if random.chance(0.5) { world.restore(&snapshot) } else { world.copy_from(&copy) }.expect("a rewind");
        assert_eq!(world.state_hash(), hash, "a rewind changed the hash");
        assert!(world.save().expect("a save") == snapshot, "a rewind changed the snapshot");
    }
}
