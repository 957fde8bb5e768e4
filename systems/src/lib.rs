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
