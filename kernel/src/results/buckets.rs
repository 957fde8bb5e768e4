//! The first step in ordering events: a parallel counting sort into buckets, each a range of one layer's sensors.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::Result;
use crate::parallel::Workers;
use crate::scan::Event;
use crate::storage::{Buffer, for_each_loaded};

#[derive(Default)]
pub(super) struct Buckets {
    events: Buffer<AtomicU64>,
    /// Where each bucket starts, and then where the last one ends.
    starts: Buffer<usize>,
    /// For each thread's part of the events and each bucket, where the next one goes.
    cursors: Buffer<usize>,
}

impl Buckets {
    /// `place` gives an event's bucket, which is below `count`, and what to store for it. `load` starts loading what
    /// that reads.
    pub fn fill(
        &mut self,
        events: &[Event],
        count: usize,
        load: impl Fn(&Event) + Sync,
        place: impl Fn(Event) -> (usize, Event) + Sync,
        workers: &Workers,
    ) -> Result {
        let work = events.len().saturating_mul(20);
        let part = events.len().div_ceil(workers.threads_for(work)).max(1);
        // Padded, so that threads do not share a cache line.
        let (parts, stride) = (events.len().div_ceil(part), count + 8);
        self.events.grow_to(events.len(), AtomicU64::default)?;
        self.starts.grow_to(count + 1, || 0)?;
        self.cursors.clear();
        self.cursors.grow_to(parts * stride, || 0)?;

        workers.for_each(work, events.chunks(part).zip(self.cursors.chunks_mut(stride)), |(events, sizes)| {
            for_each_loaded(events, &load, |_| {}, |&event| sizes[place(event).0] += 1);
        });
        let mut next = 0;
        for bucket in 0..=count {
            self.starts[bucket] = next;
            for cursors in self.cursors.chunks_mut(stride) {
                next += std::mem::replace(&mut cursors[bucket], next);
            }
        }
        workers.for_each(work, events.chunks(part).zip(self.cursors.chunks_mut(stride)), |(events, cursors)| {
            for (bucket, event) in events.iter().map(|&event| place(event)) {
                self.events[cursors[bucket]].store(event.0, Ordering::Relaxed);
                cursors[bucket] += 1;
            }
        });
        Ok(())
    }

    /// Sorts the events of some buckets by sensor, and gives them.
    pub fn sorted(&mut self, buckets: Range<usize>) -> &[AtomicU64] {
        for ends in self.starts[buckets.start..=buckets.end].windows(2) {
            self.events[ends[0]..ends[1]].sort_unstable_by_key(|event| read(event).0);
        }
        &self.events[self.starts[buckets.start]..self.starts[buckets.end]]
    }

    pub fn all(&self) -> Run<'_> {
        Run { events: &self.events, starts: &self.starts }
    }

    pub fn bytes(&self) -> usize {
        self.events.bytes() + self.starts.bytes() + self.cursors.bytes()
    }
}

/// Events are atomic only so that threads can fill their parts of one bucket.
#[inline]
pub(super) fn read(event: &AtomicU64) -> Event {
    Event(event.load(Ordering::Relaxed))
}

/// Some consecutive buckets.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    events: &'a [AtomicU64],
    starts: &'a [usize],
}

impl Run<'_> {
    pub fn buckets(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn part(self, buckets: Range<usize>) -> Self {
        Self { starts: &self.starts[buckets.start..=buckets.end.min(self.buckets())], ..self }
    }

    /// How many events it has.
    pub fn len(&self) -> usize {
        self.starts[self.buckets()] - self.starts[0]
    }

    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.events[self.starts[0]..][..self.len()].iter().map(read)
    }

    /// Each bucket's places among the [`events`](Self::events).
    pub fn places(&self) -> impl Iterator<Item = Range<usize>> {
        self.starts.windows(2).map(|ends| ends[0] - self.starts[0]..ends[1] - self.starts[0])
    }
}
