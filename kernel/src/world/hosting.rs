//! What the systems need of the world that they stand on. As part of the [toolkit](crate::toolkit), it is hidden.

use super::handle::{World, with_state};
use crate::error::Result;
use crate::input::{Keys, MAX_ROWS};
use crate::parallel::{Workers, in_default_float_mode};
use crate::query::{Outlook, Roll};
use crate::results::Tick;
use crate::snapshot::{self, Annex};
use crate::tables::Layer;

#[doc(hidden)]
impl World {
    /// Ticks, but first shows `review` what the tick has found. If that fails, the tick does not happen.
    ///
    /// So code that is built on a world can do all that may fail, and then follow the tick in a step that cannot.
    pub fn tick_with(&mut self, dt: f64, mut review: impl FnMut(&mut Outlook<'_>) -> Result) -> Result<Tick<'_>> {
        self.tick_with_any(dt, &mut review)?;
        Ok(self.last_tick(Layer::HOST))
    }

    fn tick_with_any(&mut self, dt: f64, review: &mut dyn FnMut(&mut Outlook<'_>) -> Result) -> Result {
        in_default_float_mode(|| with_state!(&mut self.0, state => state.tick(dt, Some(review))))
    }

    pub fn roll(&self) -> Roll<'_> {
        with_state!(&self.0, state => Roll::new(&state.humans))
    }

    /// Empties [`Roll::unheard`].
    pub fn clear_unheard(&mut self) {
        with_state!(&mut self.0, state => state.humans.unheard.clear());
    }

    /// Refuses the ids of a call if they would make too many sensors, before a system takes memory for each.
    pub fn check_room_for_sensors(&self, layer: Layer, keys: &Keys<'_>) -> Result {
        with_state!(&self.0, state => state.sensors.registry.check_limit(layer, keys, MAX_ROWS))
    }

    pub fn workers(&self) -> &Workers {
        with_state!(&self.0, state => &state.workers)
    }
}

/// Each does as the method without `_with`, for a world together with the sections of an annex.
#[doc(hidden)]
impl World {
    pub fn state_hash_with(&self, annex: &impl Annex) -> u64 {
        self.state_hash().wrapping_add(in_default_float_mode(|| snapshot::hash_of(annex, &self.roll())))
    }

    pub fn snapshot_size_with(&self, annex: &impl Annex) -> u64 {
        self.snapshot_size() + in_default_float_mode(|| snapshot::size_of_annex(annex, &self.roll()))
    }

    pub fn save_with(&self, out: &mut [u8], annex: &impl Annex) -> Result<usize> {
        in_default_float_mode(|| {
            snapshot::save_annex(annex, &self.roll(), |size, sections| self.save_before(out, size, sections))
        })
    }

    /// `annex` should be a new one, since a failure may leave it half filled.
    pub fn restore_with<A: Annex>(&mut self, snapshot: &[u8], annex: &mut A) -> Result {
        let (world, mut others) = snapshot::open(snapshot, A::SECTIONS)?;
        self.restore_section(world, &mut |roll| others.read(annex, roll))
    }
}
