//! Finds the humans that crossed a swept sensor between two ticks.

use std::sync::atomic::{AtomicU64, Ordering};

use super::event::Event;
use super::lineup::Lineup;
use super::tracker::Tracker;
use super::volumes::Volumes;
use crate::error::{Error, Result};
use crate::lanes::Float;
use crate::parallel::Sink;
use crate::real::Real;
use crate::space::{CellId, Loose, Scene, Space};
use crate::storage::{BitSet, Buffer};
use crate::tables::HumanRow;

/// The cells that one job looks at.
const JOB: usize = 256;

/// A pair can be listed from several cells, so the list may grow well past the limit, and always to this.
const SURELY_TOO_MANY: u64 = 50_000_000;

/// More passes than this are counted first, so that a mistake is refused without the memory being spent.
const UNCOUNTED: u64 = 8_000_000;

/// In place of a reason, it marks a pass that is about to be dropped.
const HELD: u32 = 1;

#[derive(Default)]
pub(crate) struct Passes {
    due: BitSet<CellId>,
    /// The humans of the pairs that were found.
    humans: BitSet<HumanRow>,
}

impl Passes {
    /// Lists the passes in `out`, which must be empty. `waiting` are the pairs that waited at the last tick. It says
    /// how many pairs it tested.
    pub fn find<R: Float>(
        &mut self,
        (scene, space, volumes): (&Scene<'_, R>, &Space<R>, &Volumes<R>),
        waiting: &[Loose],
        max_pairs: u64,
        out: &mut Buffer<Event>,
    ) -> Result<u64> {
        if scene.sensors.motion.swept.is_empty() {
            return Ok(0);
        }
        let due = self.list_due(scene, space)?;
        let (parts, held) = ((scene, space, volumes), space.cells.loose.len() + waiting.len());
        let most_distinct = max_pairs.saturating_add(held as u64);
        let most_listed = max_pairs.saturating_mul(4).max(SURELY_TOO_MANY);
        let uncounted = UNCOUNTED.max(out.capacity() as u64).min(most_listed);
        let mut found = track(parts, due, [uncounted, most_distinct], out)?;
        if found.distinct <= most_distinct && out.len() as u64 > uncounted {
            out.clear();
            found = track(parts, due, [most_listed, most_distinct], out)?;
        }
        if found.distinct > most_distinct || out.len() as u64 > most_listed {
            return Err(Error::too_many("passes", max_pairs));
        }
        self.sift(scene, space.cells.loose.iter().chain(waiting), out)?;
        if out.len() as u64 > max_pairs { Err(Error::too_many("passes", max_pairs)) } else { Ok(found.tested) }
    }

    /// The cells in which a human or a swept sensor may have moved.
    fn list_due<'a, R: Float>(&'a mut self, scene: &Scene<'_, R>, space: &'a Space<R>) -> Result<&'a BitSet<CellId>> {
        let (cells, swept) = (&space.cells, &scene.sensors.motion.swept);
        let changed = || scene.sensors.registry.changed.iter().filter(|&row| swept.contains(row));
        if cells.awake.everywhere || changed().nth(cells.count() / 4).is_some() {
            return Ok(cells.used());
        }
        self.due.clear();
        self.due.grow_to(cells.cells.len())?;
        self.due.insert_all(&cells.awake.cells);
        changed().for_each(|row| space.for_each_cell_near(row, |cell| _ = self.due.insert(cell)));
        Ok(&self.due)
    }

    /// Drops repeats, and the pairs that are among `held`.
    fn sift<'a, R: Real>(
        &mut self,
        scene: &Scene<'_, R>,
        held: impl Iterator<Item = &'a Loose>,
        found: &mut Buffer<Event>,
    ) -> Result {
        if found.is_empty() {
            return Ok(());
        }
        scene.workers.sort_by_key(found, |event| event.0);
        found.dedup_by_key(|event| event.0);
        self.humans.clear();
        self.humans.grow_to(scene.humans.registry.rows())?;
        found.iter().for_each(|event| _ = self.humans.insert(event.human()));
        for pair in held.filter(|pair| self.humans.contains(pair.human)) {
            if let Ok(at) = found.binary_search_by_key(&(pair.sensor, pair.human), |it| (it.sensor(), it.human())) {
                found[at] = Event::new(pair.sensor, pair.human, HELD);
            }
        }
        found.retain(|event| event.reason() != HELD);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.due.bytes() + self.humans.bytes()
    }
}

struct Tally {
    /// No more than the different pairs that were found.
    distinct: u64,
    tested: u64,
}

/// Visits some cells. Once `out` is longer than `most_listed` it only counts, and beyond `most_distinct` it stops.
fn track<R: Float>(
    (scene, space, volumes): (&Scene<'_, R>, &Space<R>, &Volumes<R>),
    due: &BitSet<CellId>,
    [most_listed, most_distinct]: [u64; 2],
    out: &mut Buffer<Event>,
) -> Result<Tally> {
    let (sink, distinct, tested) = (Sink::new(out), AtomicU64::new(0), AtomicU64::new(0));
    scene.workers.share(due.len().saturating_mul(600), due.select(JOB, 0..), |jobs| {
        let mut tracker =
            Tracker { scene, space, volumes, out: sink.batch(), is_listing: true, distinct: 0, tested: 0 };
        let lineup = &mut Lineup::default();
        for (span, _) in jobs {
            let mut cells = due.iter_in(span).filter(|&cell| space.cells.occupied[cell] != 0);
            let mut queue = [cells.next(), cells.next(), cells.next()];
            while let [Some(cell), next, later] = queue
                && distinct.load(Ordering::Relaxed) <= most_distinct
            {
                later.inspect(|&cell| tracker.prefetch(cell));
                tracker.is_listing = sink.len() as u64 <= most_listed;
                tracker.visit(cell, next.unwrap_or(cell), lineup);
                if tracker.distinct > 0 {
                    distinct.fetch_add(std::mem::take(&mut tracker.distinct), Ordering::Relaxed);
                }
                queue = [next, later, cells.next()];
            }
        }
        tested.fetch_add(tracker.tested, Ordering::Relaxed);
    });
    sink.finish().map(|()| Tally { distinct: distinct.into_inner(), tested: tested.into_inner() })
}
