//! One layer's sensors in order of id, and the lists that its last tick published.

use std::sync::atomic::{AtomicU64, Ordering};

use super::buckets::Run;
use super::share::{Entry, Pair, Share, Zones};
use crate::error::Result;
use crate::parallel::Workers;
use crate::storage::{Array, BitSet, Buffer, Key, Published, bits, merge_into, mirror};
use crate::tables::{HumanRow, Registry, SensorRow};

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
    /// Ascending. The humans that crossed a swept sensor since the tick before, without entering.
    pub passes: &'a [Pair],
    /// Humans without a good position, disabled or not.
    pub humans_nowhere: u32,
    /// This layer's sensors without a good position, disabled or not.
    pub sensors_nowhere: u32,
}

#[derive(Default)]
pub(super) struct LayerResults {
    /// By id. During a tick it also has the sensors that were removed, whose leaves must be sorted too.
    pub roster: Buffer<Entry>,
    /// Whether sensors came or went since `sensor_ids` was written.
    pub roster_changed: bool,
    pub sensors_nowhere: u32,
    /// A bit for each rank whose count may change in this tick, and one for each [`Zones`] that may have any.
    marks: Buffer<u64>,
    marked: u64,
    sensor_ids: Published<u64>,
    counts: Published<u32>,
    changed: Published<u32>,
    enters: Published<Pair>,
    leaves: Published<Pair>,
    leave_reasons: Published<u32>,
    pub passes: Published<Pair>,
}

mirror!([] LayerResults {
    roster, roster_changed, sensors_nowhere, marks, marked, sensor_ids, counts, changed, enters, leaves, leave_reasons,
    passes
});

impl LayerResults {
    /// Merges new sensors, which must ascend, into the roster.
    pub fn enrol(
        &mut self,
        new: impl DoubleEndedIterator<Item = Entry> + ExactSizeIterator,
        ranks: &mut Array<SensorRow, u32>,
    ) -> Result {
        let len = self.roster.len() + new.len();
        self.marks.grow_to(len.div_ceil(64), || 0)?;
        self.roster.grow_to(len, Entry::default)?;
        let first = merge_into(&mut self.roster, new, |entry| entry.id);
        self.rank_from(first, ranks);
        self.roster_changed = true;
        Ok(())
    }

    fn rank_from(&self, first: usize, ranks: &mut Array<SensorRow, u32>) {
        (first..).zip(&self.roster[first..]).for_each(|(rank, entry)| ranks[entry.row] = rank as u32);
    }

    /// Makes room in the lists that have an item for each sensor.
    pub fn prepare_for(&mut self, sensors: usize) -> Result {
        self.sensor_ids.prepare(sensors)?;
        self.counts.prepare(sensors)?;
        self.changed.prepare(sensors)
    }

    pub fn prepare(&mut self, enters: usize, leaves: usize) -> Result {
        if self.roster_changed {
            self.prepare_for(self.roster.len())?;
        }
        self.enters.prepare(enters)?;
        self.leaves.prepare(leaves)?;
        self.leave_reasons.prepare(leaves)
    }

    /// Sets a sensor's [`Entry::counted`].
    pub fn recount(&mut self, rank: u32, counted: u32) {
        self.roster[rank as usize].counted = counted;
        self.marks[rank as usize / 64] |= 1 << (rank % 64);
        self.marked |= Zones::of(&self.marks).bit(rank as usize / 64);
    }

    /// Publishes the events, whose buckets hold `width` ranks each, and updates the counts.
    pub fn publish(
        &mut self,
        [enters, leaves]: [Run<'_>; 2],
        width: usize,
        humans: &Registry<HumanRow>,
        workers: &Workers,
    ) {
        let events = enters.len() + leaves.len();
        if events == 0 && self.marked == 0 {
            return self.clear_events();
        }
        let (zones, recounted, marked) = (Zones::of(&self.marks), self.marked, AtomicU64::new(0));
        let work = events.saturating_mul(30);
        let threads = workers.threads_for(work);
        let buckets = enters.buckets().div_ceil(if threads == 1 { 1 } else { 8 * threads });
        let len = buckets * width;

        let counts = if self.roster_changed { self.counts.rewrite(self.roster.len()) } else { &mut self.counts };
        let sensors = self.roster.chunks_mut(len).zip(counts.chunks_mut(len)).zip(self.marks.chunks_mut(len / 64));
        let (mut enter_pairs, mut leave_pairs) = (self.enters.rewrite(enters.len()), self.leaves.rewrite(leaves.len()));
        let mut reasons = self.leave_reasons.rewrite(leaves.len());
        let shares = sensors.enumerate().map_while(|(index, ((roster, counts), marks))| {
            let [enters, leaves] = [enters, leaves].map(|all| all.part(index * buckets..(index + 1) * buckets));
            let enters = (enters, enter_pairs.split_off_mut(..enters.len())?);
            let leaves = (leaves, leave_pairs.split_off_mut(..leaves.len())?, reasons.split_off_mut(..leaves.len())?);
            Some(Share { first_rank: index * len, roster, counts, marks, zones, marked: recounted, enters, leaves })
        });
        workers.for_each(work, shares, |share| _ = marked.fetch_or(share.write(humans), Ordering::Relaxed));
        self.marked = marked.into_inner();
    }

    /// Lists the counts that changed, and drops the sensors that were removed.
    pub fn finish(&mut self, present: &BitSet<SensorRow>, ranks: &mut Array<SensorRow, u32>) {
        let words = Zones::of(&self.marks).words(std::mem::take(&mut self.marked), 0..self.marks.len());
        let marked =
            words.flat_map(|word| bits(std::mem::take(&mut self.marks[word])).map(move |bit| (64 * word + bit) as u32));
        self.changed.rewrite_with(marked);
        if !std::mem::take(&mut self.roster_changed) {
            return;
        }
        if let Some(first) = self.roster.iter().position(|entry| !present.contains(entry.row)) {
            let mut kept = 0;
            for index in 0..self.changed.len() {
                let row = self.roster[self.changed[index] as usize].row;
                self.changed[kept] = row.index() as u32;
                kept += usize::from(present.contains(row));
            }
            self.roster.retain(|entry| present.contains(entry.row));
            self.rank_from(first, ranks);
            self.changed.rewrite(kept).iter_mut().for_each(|row| *row = ranks[SensorRow::new(*row as usize)]);
        }
        self.publish_roster();
    }

    pub fn publish_roster(&mut self) {
        self.sensor_ids.rewrite_with(self.roster.iter().map(|entry| entry.id));
        self.counts.rewrite_with(self.roster.iter().map(|entry| entry.count));
    }

    pub fn clear_events(&mut self) {
        self.enters.rewrite(0);
        self.leaves.rewrite(0);
        self.leave_reasons.rewrite(0);
        self.changed.rewrite(0);
        self.passes.rewrite(0);
    }

    pub fn tick(&self) -> Tick<'_> {
        Tick {
            sensor_ids: &self.sensor_ids,
            counts: &self.counts,
            changed: &self.changed,
            enters: &self.enters,
            leaves: &self.leaves,
            leave_reasons: &self.leave_reasons,
            passes: &self.passes,
            humans_nowhere: 0,
            sensors_nowhere: self.sensors_nowhere,
        }
    }

    pub fn bytes(&self) -> usize {
        let sensors = self.roster.bytes() + self.sensor_ids.bytes() + self.counts.bytes() + self.changed.bytes();
        let events = self.enters.bytes() + self.leaves.bytes() + self.leave_reasons.bytes() + self.passes.bytes();
        sensors + self.marks.bytes() + events
    }
}
