//! The calls that change NPCs, noises, safe zones and the veto.

use std::fmt;

use presence_kernel::toolkit::in_default_float_mode;
use presence_kernel::{Error, Result, World};

use super::rows::{Npcs, SafeZones};
use super::survey::JUST_NOW;
use super::system::SenseSystem;
use super::veto::Veto;
use super::zones::set_zones;
use crate::layers::SAFE_ZONES;

/// A world's NPCs, to change. But for [`resolve`](Self::resolve), these only record what the next tick will see.
pub struct SensesMut<'a> {
    system: &'a mut SenseSystem,
    world: &'a mut World,
}

impl<'a> SensesMut<'a> {
    pub(crate) fn new(system: &'a mut SenseSystem, world: &'a mut World) -> Self {
        system.is_used = true;
        Self { system, world }
    }

    /// Adds the NPCs that are new and updates the others. Their humans need not exist yet.
    pub fn set(&mut self, rows: &Npcs<'_>) -> Result {
        in_default_float_mode(|| self.system.npcs.set(rows))
    }

    /// Unknown ids are ignored. The next tick reports their records as forgotten.
    pub fn remove(&mut self, ids: &[u64]) -> Result {
        let SenseSystem { npcs, removed, .. } = self.system;
        removed.reserve(npcs.timings.rows_of(ids).flatten().count())?;
        ids.iter().filter(|&&id| npcs.remove(id)).for_each(|&id| removed.put(id, ()));
        Ok(())
    }

    /// Says that some humans made a noise, which is 0 seconds old at the next tick.
    pub fn make_noise(&mut self, humans: &[u64]) -> Result {
        let noises = &mut self.system.noises;
        noises.reserve_for(humans).map(|()| humans.iter().for_each(|&human| noises.put(human, JUST_NOW)))
    }

    /// Adds the safe zones that are new and updates the others.
    pub fn set_zones(&mut self, rows: &SafeZones<'_>) -> Result {
        in_default_float_mode(|| set_zones(self.world, rows, &mut self.system.radii))
    }

    /// Unknown ids are ignored.
    pub fn remove_zones(&mut self, ids: &[u64]) {
        self.world.remove_sensors(SAFE_ZONES, ids);
    }

    /// Chooses the sightings that later ticks put to the host as candidates. With `None` there are none.
    pub fn set_veto(&mut self, veto: Option<Veto>) {
        self.system.veto = veto;
    }

    /// Answers the last tick's candidates, with a byte for each: 0 lets it be recorded. That completes the tick.
    pub fn resolve(&mut self, vetoes: &[u8]) -> Result {
        let (system, count) = (&mut *self.system, vetoes.len());
        let waiting = system.waiting().len();
        if count != waiting {
            return Err(Error::invalid(format_args!("count is {count}, but {waiting} candidates wait")));
        }
        if waiting > 0 {
            // A copy or a restore brings the notes, and not the room.
            system.memories.prepare(&system.notes, u64::MAX)?;
            in_default_float_mode(|| system.resolve(vetoes));
        }
        Ok(())
    }
}

impl fmt::Debug for SensesMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SensesMut").finish_non_exhaustive()
    }
}
