//! What can be read of interest management.

use std::fmt;

use presence_kernel::World;
use presence_kernel::toolkit::{HumanRow, Least};

use super::lists::InterestTick;
use super::regions::{Region, RegionsTick};
use super::sets::Set;
use super::settings::Settings;
use super::system::{InterestStats, InterestSystem};

/// A world's interest management, to read.
///
/// A method with an `out` writes what there was at the last tick to it, ascending, as far as it fits, and gives how
/// many there are in all.
#[derive(Clone, Copy)]
pub struct InterestView<'a> {
    system: &'a InterestSystem,
    world: &'a World,
}

fn write_sorted<T: Ord>(items: impl Iterator<Item = T>, out: &mut [T]) -> usize {
    let mut least = Least::new(out, T::cmp);
    items.for_each(|item| least.push(item));
    least.finish()
}

impl<'a> InterestView<'a> {
    pub(crate) fn new(system: &'a InterestSystem, world: &'a World) -> Self {
        Self { system, world }
    }

    /// Those in use.
    pub fn settings(self) -> Settings {
        self.system.settings
    }

    /// What to send to each client.
    pub fn last_tick(self) -> InterestTick<'a> {
        self.system.lists.last_tick()
    }

    /// What to ask of the workers.
    pub fn last_regions_tick(self) -> RegionsTick<'a> {
        self.system.subscriptions.last_tick()
    }

    /// What the last tick cost.
    pub fn stats(self) -> InterestStats {
        self.system.stats
    }

    /// A client's set. An id that was no client holds nothing.
    pub fn members(self, client: u64, out: &mut [u64]) -> usize {
        self.write_ids(self.set(client).rows, out)
    }

    /// A client's far tier.
    pub fn far_members(self, client: u64, out: &mut [u64]) -> usize {
        self.write_ids(self.set(client).far, out)
    }

    /// The regions that are subscribed.
    pub fn regions(self, out: &mut [Region]) -> usize {
        write_sorted(self.system.subscriptions.regions.iter().map(|(cell, it)| cell.at(it.worker)), out)
    }

    /// The workers that have a link.
    pub fn links(self, out: &mut [u64]) -> usize {
        write_sorted(self.system.subscriptions.links.ids().iter().copied(), out)
    }

    fn set(self, client: u64) -> Set<'a> {
        self.system.clients.slot(client).map(|slot| self.system.sets.get(slot)).unwrap_or_default()
    }

    fn write_ids(self, rows: &[HumanRow], out: &mut [u64]) -> usize {
        let names = self.world.roll().names;
        write_sorted(rows.iter().map(|&row| names.of(row)), out)
    }
}

impl fmt::Debug for InterestView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InterestView").finish_non_exhaustive()
    }
}
