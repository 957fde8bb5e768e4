//! One job's share of a layer's results: a range of sensors, whose events it names, sorts and counts.

use std::ops::Range;

use super::buckets::Run;
use crate::storage::{Key, bits, prefetch};
use crate::tables::{HumanRow, Registry, SensorRow};

/// The ids of a sensor and a human.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    /// The sensor's id.
    pub sensor: u64,
    /// The human's id.
    pub human: u64,
}

/// As [`Entry::counted`]: the sensor's count is its members.
pub(super) const NOT_COUNT_ONLY: u32 = u32::MAX;

/// One sensor of a layer. Its *rank* is its place among them, by id.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub id: u64,
    pub row: SensorRow,
    pub members: u32,
    pub counted: u32,
    /// As of the last tick.
    pub count: u32,
}

/// Cuts a layer's marks into 64 zones, so that a tick with few events need not read them all.
#[derive(Clone, Copy)]
pub(super) struct Zones {
    shift: u32,
}

impl Zones {
    pub fn of(marks: &[u64]) -> Self {
        Self { shift: marks.len().div_ceil(64).next_power_of_two().ilog2() }
    }

    pub fn bit(self, word: usize) -> u64 {
        1 << (word >> self.shift)
    }

    /// The words of a range that are in one of `zones`.
    pub fn words(self, zones: u64, range: Range<usize>) -> impl Iterator<Item = usize> {
        bits(zones)
            .flat_map(move |zone| (zone << self.shift).max(range.start)..((zone + 1) << self.shift).min(range.end))
    }
}

pub(super) struct Share<'a> {
    /// A multiple of 64.
    pub first_rank: usize,
    pub roster: &'a mut [Entry],
    pub counts: &'a mut [u32],
    /// A bit for each sensor. It comes in where a count may have changed, and stays or is set where one has.
    pub marks: &'a mut [u64],
    pub zones: Zones,
    pub marked: u64,
    /// The events hold ranks in place of sensor rows.
    pub enters: (Run<'a>, &'a mut [Pair]),
    pub leaves: (Run<'a>, &'a mut [Pair], &'a mut [u32]),
}

impl Share<'_> {
    /// Gives the zones that may have marks.
    pub fn write(mut self, humans: &Registry<HumanRow>) -> u64 {
        let (enters, leaves) = (std::mem::take(&mut self.enters.1), std::mem::take(&mut self.leaves.1));
        self.sort(self.leaves.0, leaves, humans);
        for (index, pair) in leaves.iter_mut().enumerate() {
            self.leaves.2[index] = pair.sensor as u32;
            self.name(pair).members -= 1;
        }
        self.sort(self.enters.0, enters, humans);
        enters.iter_mut().for_each(|pair| self.name(pair).members += 1);

        let start = self.first_rank / 64;
        for word in self.zones.words(self.marked, start..start + self.marks.len()) {
            let (first, marks) = (64 * (word - start), &mut self.marks[word - start]);
            for bit in bits(*marks) {
                let entry = &mut self.roster[first + bit];
                let count = if entry.counted == NOT_COUNT_ONLY { entry.members } else { entry.counted };
                *marks ^= u64::from(count == entry.count) << bit;
                (entry.count, self.counts[first + bit]) = (count, count);
            }
        }
        self.marked
    }

    /// Until it is named, a pair's `sensor` holds an index into the roster above the reason.
    fn sort(&self, events: Run<'_>, pairs: &mut [Pair], humans: &Registry<HumanRow>) {
        for (pair, event) in pairs.iter_mut().zip(events.events()) {
            let index = event.sensor().index() - self.first_rank;
            prefetch(self.roster.as_ptr().wrapping_add(index));
            *pair = Pair { sensor: (index as u64) << 32 | u64::from(event.reason()), human: humans.id(event.human()) };
        }
        for bucket in events.places().filter(|bucket| bucket.len() > 1) {
            pairs[bucket].sort_unstable_by_key(|pair| u128::from(pair.sensor >> 32) << 64 | u128::from(pair.human));
        }
    }

    fn name(&mut self, pair: &mut Pair) -> &mut Entry {
        let index = (pair.sensor >> 32) as usize;
        self.marks[index / 64] |= 1 << (index % 64);
        self.marked |= self.zones.bit((self.first_rank + index) / 64);
        pair.sensor = self.roster[index].id;
        &mut self.roster[index]
    }
}
