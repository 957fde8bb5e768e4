//! One layer's sensors in order of id, and the lists that its last tick published.

use super::events::Event;
use super::published::Published;
use super::tally::Tally;
use crate::error::Result;
use crate::storage::{Array, BitSet, Buffer, merge_into};
use crate::tables::SensorRow;

/// The ids of a sensor and a human.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    /// The sensor's id.
    pub sensor: u64,
    /// The human's id.
    pub human: u64,
}

/// What a tick found for one layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tick<'a> {
    /// Every sensor, ascending.
    pub sensor_ids: &'a [u64],
    /// The number of members of each sensor, lingering ones too.
    pub counts: &'a [u32],
    /// Ascending indices into `counts`: those that differ from the same id's at the tick before, or from 0 if there
    /// was none.
    pub changed: &'a [u32],
    /// Ascending. Each is matched by exactly one later leave.
    pub enters: &'a [Pair],
    /// Ascending. Apply them before the enters.
    pub leaves: &'a [Pair],
    /// The [`left`](crate::left) bits of each leave.
    pub leave_reasons: &'a [u32],
    /// Humans without a good position, disabled or not.
    pub humans_nowhere: u32,
    /// This layer's sensors without a good position, disabled or not.
    pub sensors_nowhere: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub id: u64,
    pub row: SensorRow,
}

#[derive(Default)]
pub(super) struct LayerResults {
    /// By id. During a tick it also has the sensors that were removed, whose leaves must be sorted too.
    roster: Buffer<Entry>,
    /// Whether sensors came or went since `sensor_ids` was written.
    pub roster_changed: bool,
    pub sensors_nowhere: u32,
    sensor_ids: Published<u64>,
    counts: Published<u32>,
    changed: Published<u32>,
    enters: Published<Pair>,
    leaves: Published<Pair>,
    leave_reasons: Published<u32>,
}

impl LayerResults {
    /// Merges new sensors, which must ascend, into the roster.
    pub fn enrol(
        &mut self,
        new: impl DoubleEndedIterator<Item = Entry> + ExactSizeIterator,
        tallies: &mut Array<SensorRow, Tally>,
    ) -> Result {
        self.roster.grow_to(self.roster.len() + new.len(), || Entry { id: 0, row: SensorRow::default() })?;
        let first = merge_into(&mut self.roster, new, |entry| entry.id);
        self.rank_from(first, tallies);
        self.roster_changed = true;
        Ok(())
    }

    fn rank_from(&self, first: usize, tallies: &mut Array<SensorRow, Tally>) {
        (first..).zip(&self.roster[first..]).for_each(|(rank, entry)| tallies[entry.row].rank = Some(rank as u32));
    }

    pub fn prepare(&mut self, [enters, leaves]: [&[Event]; 2]) -> Result {
        self.sensor_ids.prepare(self.roster.len())?;
        self.counts.prepare(self.roster.len())?;
        self.changed.prepare(self.roster.len())?;
        self.enters.prepare(enters.len())?;
        self.leaves.prepare(leaves.len())?;
        self.leave_reasons.prepare(leaves.len())
    }

    /// Publishes the events, counts them into `members`, and notes their sensors in `stirred`.
    pub fn publish_events(
        &mut self,
        [enters, leaves]: [&[Event]; 2],
        tallies: &mut Array<SensorRow, Tally>,
        stirred: &mut BitSet<SensorRow>,
    ) {
        // Separate short loops let the processor overlap their cache misses.
        let entry = |event: &Event| self.roster[event.rank as usize];
        let pair = |event: &Event| Pair { sensor: entry(event).id, human: event.human };
        self.leaves.rewrite(leaves.iter().map(pair));
        leaves.iter().for_each(|event| tallies[entry(event).row].members -= 1);
        self.enters.rewrite(enters.iter().map(pair));
        enters.iter().for_each(|event| tallies[entry(event).row].members += 1);
        leaves.iter().chain(enters).for_each(|event| _ = stirred.insert(entry(event).row));
        self.leave_reasons.rewrite(leaves.iter().map(|event| event.reason.into()));
        self.changed.rewrite([]);
    }

    /// Drops the removed sensors, and lists the others with the counts that they had.
    pub fn publish_roster(&mut self, present: &BitSet<SensorRow>, tallies: &mut Array<SensorRow, Tally>) {
        if !std::mem::take(&mut self.roster_changed) {
            return;
        }
        if let Some(first) = self.roster.iter().position(|entry| !present.contains(entry.row)) {
            self.roster.retain(|entry| present.contains(entry.row));
            self.rank_from(first, tallies);
        }
        self.sensor_ids.rewrite(self.roster.iter().map(|entry| entry.id));
        self.counts.rewrite(self.roster.iter().map(|entry| tallies[entry.row].count));
    }

    /// At most once a tick for each sensor.
    pub fn publish_count(&mut self, tally: &mut Tally, count: u32) {
        if let (true, Some(rank)) = (tally.count != count, tally.rank) {
            (tally.count, self.counts[rank as usize]) = (count, count);
            self.changed.push(rank);
        }
    }

    pub fn sort_changed(&mut self) {
        self.changed.sort_unstable();
    }

    pub fn clear_events(&mut self) {
        self.enters.rewrite([]);
        self.leaves.rewrite([]);
        self.leave_reasons.rewrite([]);
        self.changed.rewrite([]);
    }

    pub fn tick(&self) -> Tick<'_> {
        Tick {
            sensor_ids: &self.sensor_ids,
            counts: &self.counts,
            changed: &self.changed,
            enters: &self.enters,
            leaves: &self.leaves,
            leave_reasons: &self.leave_reasons,
            humans_nowhere: 0,
            sensors_nowhere: self.sensors_nowhere,
        }
    }

    pub fn bytes(&self) -> usize {
        let sensors = self.roster.bytes() + self.sensor_ids.bytes() + self.counts.bytes() + self.changed.bytes();
        sensors + self.enters.bytes() + self.leaves.bytes() + self.leave_reasons.bytes()
    }
}
