//! The events of a tick that has not happened yet, a sensor at a time.

use std::sync::atomic::AtomicU64;

use super::buckets::read;
use super::share::Entry;
use crate::error::Result;
use crate::storage::{Key, prefetch};
use crate::tables::{HumanRow, Registry, SensorRow};

/// How many events ahead a sensor's entry is asked for.
const AHEAD: usize = 8;

/// What the coming tick does to the members of one sensor.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Change<'a> {
    /// The sensor's id.
    pub sensor: u64,
    /// Whether the sensor was removed. All of its members leave then, and any enters are those of a new one.
    pub was_removed: bool,
    /// Its members at the last tick.
    pub before: u32,
    /// Its members after this one.
    pub after: u32,
    /// The enters and the leaves.
    events: [&'a [AtomicU64]; 2],
    humans: &'a Registry<HumanRow>,
}

impl<'a> Change<'a> {
    /// The ids of the humans that enter, in no fixed order.
    pub fn enters(&self) -> impl ExactSizeIterator<Item = u64> + use<'a> {
        self.ids(self.events[0])
    }

    /// The ids of the humans that leave, in no fixed order.
    pub fn leaves(&self) -> impl ExactSizeIterator<Item = u64> + use<'a> {
        self.ids(self.events[1])
    }

    fn ids(&self, events: &'a [AtomicU64]) -> impl ExactSizeIterator<Item = u64> + use<'a> {
        let humans = self.humans;
        events.iter().map(move |event| humans.id(read(event).human()))
    }
}

/// The enters and the leaves hold ranks in place of sensor rows, and ascend by them.
pub(super) fn for_each(
    roster: &[Entry],
    mut rest: [&[AtomicU64]; 2],
    (sensors, humans): (&Registry<SensorRow>, &Registry<HumanRow>),
    mut visit: impl FnMut(Change<'_>) -> Result,
) -> Result {
    let rank_at = |events: &[AtomicU64], at: usize| events.get(at).map_or(usize::MAX, |it| read(it).sensor().index());
    loop {
        let rank = rank_at(rest[0], 0).min(rank_at(rest[1], 0));
        let Some(entry) = roster.get(rank) else { return Ok(()) };
        let events = [0, 1].map(|list| {
            prefetch(roster.as_ptr().wrapping_add(rank_at(rest[list], AHEAD)));
            let len = (0..).take_while(|&at| rank_at(rest[list], at) == rank).count();
            rest[list].split_off(..len).expect("it is that long")
        });
        let (before, after) = (entry.members, entry.members - events[1].len() as u32 + events[0].len() as u32);
        visit(Change {
            sensor: entry.id,
            was_removed: sensors.ended.contains(entry.row),
            before,
            after,
            events,
            humans,
        })?;
    }
}
