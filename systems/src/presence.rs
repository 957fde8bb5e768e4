//! The owner of a world and its systems.

use std::fmt;
use std::time::Duration;

use presence_kernel::toolkit::{Instant, Mirror, in_default_float_mode};
use presence_kernel::{Layer, Result, Stats, Tick, World, WorldDef};

use crate::devices::{DevicesMut, DevicesView};
use crate::interest::{InterestMut, InterestView};
use crate::reactions::{ReactionsMut, ReactionsView};
use crate::senses::{Candidate, SensesMut, SensesView};
use crate::systems::Systems;

/// A kernel world, and the game systems that share its humans. `PresenceWorld` in the C ABI points to one.
pub struct Presence {
    world: World,
    systems: Systems,
    /// All of the last tick, if systems took part in it.
    tick_time: Duration,
}

impl Presence {
    /// An empty world. Fails as [`World::new`] does.
    pub fn new(def: WorldDef) -> Result<Self> {
        Ok(Self { world: World::new(def)?, systems: Systems::default(), tick_time: Duration::ZERO })
    }

    /// The kernel's world, for queries.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The kernel's world, for setting and removing humans, and the sensors of layers below 128. To tick, shift, copy
    /// or restore it, use the methods here.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Advances everything by `dt` seconds, and gives the results of the host's sensors. Each system has its own.
    ///
    /// It fails as [`World::tick`] does, and while candidates wait to be [resolved](SensesMut::resolve).
    pub fn tick(&mut self, dt: f64) -> Result<Tick<'_>> {
        if !self.systems.are_used() {
            return self.world.tick(dt);
        }
        let start = Instant::now();
        in_default_float_mode(|| self.systems.tick(&mut self.world, dt))?;
        self.tick_time = start.elapsed();
        Ok(self.world.last_tick(Layer::HOST))
    }

    /// Ticks, and has `veto` resolve any candidates. It gets a 0 for each, and sets those that it vetoes.
    pub fn tick_with_veto(&mut self, dt: f64, veto: impl FnOnce(&[Candidate], &mut [u8])) -> Result<Tick<'_>> {
        self.tick(dt)?;
        if !self.systems.senses.waiting().is_empty() {
            self.systems.senses.ask(veto);
        }
        Ok(self.world.last_tick(Layer::HOST))
    }

    /// The devices, to read.
    pub fn devices(&self) -> DevicesView<'_> {
        DevicesView::new(&self.systems.devices)
    }

    /// The devices, to change.
    pub fn devices_mut(&mut self) -> DevicesMut<'_> {
        DevicesMut::new(&mut self.systems.devices, &mut self.world)
    }

    /// The reactions, to read.
    pub fn reactions(&self) -> ReactionsView<'_> {
        ReactionsView::new(&self.systems.reactions)
    }

    /// The reactions, to change.
    pub fn reactions_mut(&mut self) -> ReactionsMut<'_> {
        ReactionsMut::new(&mut self.systems.reactions, &mut self.world)
    }

    /// What the NPCs know, and the safe zones.
    pub fn senses(&self) -> SensesView<'_> {
        SensesView::new(&self.systems.senses, &self.world)
    }

    /// The NPCs, noises and safe zones, to change.
    pub fn senses_mut(&mut self) -> SensesMut<'_> {
        SensesMut::new(&mut self.systems.senses, &mut self.world)
    }

    /// What each client hears about.
    pub fn interest(&self) -> InterestView<'_> {
        InterestView::new(&self.systems.interest, &self.world)
    }

    /// The settings, entities, clients and workers of interest management, to change.
    pub fn interest_mut(&mut self) -> InterestMut<'_> {
        InterestMut::new(&mut self.systems.interest, &mut self.world)
    }
}

/// What concerns everything in the world at once. Each does as the [`World`] method of the same name.
#[allow(missing_docs, reason = "see above")]
impl Presence {
    pub fn shift(&mut self, offset: [f64; 3]) -> Result {
        self.world.shift(offset).map(|()| in_default_float_mode(|| self.systems.shift(offset)))
    }

    pub fn copy_from(&mut self, source: &Self) -> Result {
        self.systems.make_room(&source.systems)?;
        self.world.copy_from(&source.world)?;
        self.systems.mirror(&source.systems);
        self.tick_time = source.tick_time;
        Ok(())
    }

    pub fn state_hash(&self) -> u64 {
        self.world.state_hash_with(&self.systems)
    }

    pub fn snapshot_size(&self) -> u64 {
        self.world.snapshot_size_with(&self.systems)
    }

    pub fn save(&self, out: &mut [u8]) -> Result<usize> {
        self.world.save_with(out, &self.systems)
    }

    pub fn restore(&mut self, snapshot: &[u8]) -> Result {
        let mut systems = Systems::default();
        self.world
            .restore_with(snapshot, &mut systems)
            .map(|()| (self.systems, self.tick_time) = (systems, Duration::ZERO))
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.world.stats();
        stats.event_time = stats.event_time.max(self.tick_time.saturating_sub(stats.order_time + stats.scan_time));
        stats.memory_bytes += size_of::<Systems>() + self.systems.bytes();
        stats
    }
}

impl fmt::Debug for Presence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Presence").field(&self.stats()).finish()
    }
}
