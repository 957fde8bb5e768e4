//! What a host's world is: one kernel [`World`], ticked on behalf of everything that shares its humans.
//!
//! The host's own sensors are [`Layer::HOST`](presence_kernel::Layer::HOST). A game system belongs in this crate,
//! keeps its sensors in layers of its own, and uses only the kernel's public API.

#![forbid(unsafe_code)]

use presence_kernel::{Result, Tick, World, WorldDef};

/// The owner of a kernel world. `PresenceWorld` in the C ABI points to one.
#[derive(Debug)]
pub struct Presence {
    world: World,
}

impl Presence {
    /// An empty world. Fails as [`World::new`] does.
    pub fn new(def: WorldDef) -> Result<Self> {
        Ok(Self { world: World::new(def)? })
    }

    /// The kernel's world, for queries.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The kernel's world, for setting and removing humans and the host's sensors. Tick through [`Self::tick`].
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Advances by `dt` seconds and gives the results of the host's sensors. Fails as [`World::tick`] does.
    pub fn tick(&mut self, dt: f64) -> Result<Tick<'_>> {
        self.world.tick(dt)
    }
}

/// What concerns everything in the world at once. Each does as the [`World`] method of the same name.
#[allow(missing_docs, reason = "see above")]
impl Presence {
    pub fn shift(&mut self, offset: [f64; 3]) -> Result {
        self.world.shift(offset)
    }

    pub fn copy_from(&mut self, source: &Self) -> Result {
        self.world.copy_from(&source.world)
    }

    pub fn state_hash(&self) -> u64 {
        self.world.state_hash()
    }

    pub fn snapshot_size(&self) -> u64 {
        self.world.snapshot_size()
    }

    pub fn save(&self, out: &mut [u8]) -> Result<usize> {
        self.world.save(out)
    }

    pub fn restore(&mut self, snapshot: &[u8]) -> Result {
        self.world.restore(snapshot)
    }
}
