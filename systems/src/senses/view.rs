//! What can be read of the NPCs and the safe zones.

use std::fmt;

use presence_kernel::toolkit::in_default_float_mode;
use presence_kernel::{Pair, Result, World};

use super::memories::{Memories, Memory};
use super::system::SenseSystem;
use super::veto::Candidate;
use super::zones::{SafeZone, list_zones};

/// What the last tick found. In each pair, `sensor` is the NPC and `human` the target. Each list ascends by the two.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SensesTick<'a> {
    /// What waits for the host's veto. Until that is resolved, the other lists are empty.
    pub candidates: &'a [Candidate],
    /// Known targets that went beyond the lost range, or were removed. Apply these first.
    pub lost: &'a [Pair],
    /// Records that have ended. Apply these second.
    pub forgotten: &'a [Pair],
    /// Records that were made, and lost targets that were sensed again.
    pub sensed: &'a [Pair],
}

/// A world's NPCs and safe zones, to read.
#[derive(Clone, Copy)]
pub struct SensesView<'a> {
    system: &'a SenseSystem,
    world: &'a World,
}

impl<'a> SensesView<'a> {
    pub(crate) fn new(system: &'a SenseSystem, world: &'a World) -> Self {
        Self { system, world }
    }

    /// What the last tick found.
    pub fn last_tick(self) -> SensesTick<'a> {
        let Memories { lost, forgotten, sensed, .. } = &self.system.memories;
        SensesTick { candidates: self.system.waiting(), lost, forgotten, sensed }
    }

    /// Writes what an NPC knew at the last tick to `out`, ascending by target, as far as it fits. Gives how many
    /// records there are in all.
    pub fn memories(self, npc: u64, out: &mut [Memory]) -> usize {
        let records = self.system.memories.records.get(npc);
        in_default_float_mode(|| {
            out.iter_mut().zip(records).for_each(|(memory, record)| *memory = record.at(self.system.clock))
        });
        records.len()
    }

    /// Writes the safe zones that exist now to `out`, ascending, as far as they fit. Gives how many there are in all.
    pub fn zones(self, out: &mut [SafeZone]) -> Result<usize> {
        list_zones(self.world, out)
    }
}

impl fmt::Debug for SensesView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SensesView").finish_non_exhaustive()
    }
}
