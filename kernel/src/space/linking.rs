//! Brings the cells up to date with the sensors.
//!
//! Invariant: a cell is linked to a sensor exactly when the sensor's cover overlaps it, and the cover holds all that
//! the sensor can see.

use super::cells::Cells;
use super::geometry::Cover;
use super::rebuild::Halt;
use super::tree::{CellId, Tree};
use crate::error::Result;
use crate::parallel::{Batch, Sink, Workers};
use crate::real::{Real, distance_squared};
use crate::storage::{Array, BitSet, Buffer, Key, mix};
use crate::tables::{SensorRow, SensorTable, Sphere};

/// In the order in which edits are applied.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edit {
    cell: CellId,
    add: bool,
    sensor: SensorRow,
}

#[derive(Default)]
pub(super) struct Linking<R> {
    /// What the scan tests, for the sensors that have a cover.
    pub spheres: Array<SensorRow, Sphere<R>>,
    /// `None` for a sensor that can have no members.
    pub covers: Array<SensorRow, Option<Cover<R>>>,
    edits: Buffer<Edit>,
    to_wake: Buffer<CellId>,
}

/// What one update of the links may assume, and may spend.
#[derive(Clone, Copy)]
pub(super) struct Update<'a> {
    pub rows: &'a BitSet<SensorRow>,
    pub all_awake: bool,
    pub budget: usize,
}

impl<R: Real> Linking<R> {
    pub fn grow_to(&mut self, sensors: usize) -> Result {
        self.spheres.grow_to(sensors, Sphere::default)?;
        self.covers.grow_to(sensors, || None)
    }

    /// Relinks the sensors that outgrew their covers, and wakes the cells of all that changed.
    pub fn update(
        &mut self,
        tree: &Tree<R>,
        cells: &mut Cells<R>,
        sensors: &SensorTable<R>,
        update: Update<'_>,
        workers: &Workers,
    ) -> Result<(), Halt> {
        let changed = update.rows.len();
        if changed == 0 {
            return Ok(());
        }
        // Finding one sensor's cells costs about as much as scanning this many links.
        let wake_each = !update.all_awake && changed * 32 < cells.links.count();
        if !wake_each && !update.all_awake {
            cells.awake.wake_all();
        }

        self.edits.clear();
        self.to_wake.clear();
        let (edits, to_wake) = (Sink::new(&mut self.edits), Sink::new(&mut self.to_wake));
        // There can be an edit for each old link, and one for each new.
        let most_edits = cells.links.count() + update.budget;
        let work = changed * if wake_each { 300 } else { 25 };
        let jobs = update.rows.chunks_mut(&mut self.spheres).zip(update.rows.chunks_mut(&mut self.covers));
        workers.share(work, jobs, |jobs| {
            let (mut batch, mut to_wake) = (edits.batch(), to_wake.batch());
            for ((rows, spheres), (_, covers)) in jobs {
                for row in rows.take_while(|_| edits.len() <= most_edits) {
                    let cover = &mut covers[row.index() % 64];
                    follow(row, sensors, &mut spheres[row.index() % 64], cover, tree, &mut batch);
                    if let (true, Some(cover)) = (wake_each, cover) {
                        tree.for_each_overlap(cover, |cell, _| to_wake.push(cell));
                    }
                }
            }
        });
        edits.finish().and(to_wake.finish())?;
        let added = self.edits.iter().filter(|edit| edit.add).count();
        if self.edits.len() > most_edits || cells.links.count() + added > update.budget + (self.edits.len() - added) {
            return Err(Halt::Overgrown);
        }
        self.to_wake.iter().for_each(|&cell| cells.awake.wake(cell, u64::MAX));
        workers.sort_by_key(&mut self.edits, |&edit| edit);
        Ok(self.apply(cells)?)
    }

    fn apply(&self, cells: &mut Cells<R>) -> Result {
        let mut ahead = self.edits.iter().skip(8).map(|edit| edit.cell).zip(self.edits.iter().skip(4));
        for edits in self.edits.chunk_by(|a, b| (a.cell, a.add) == (b.cell, b.add)) {
            if let Some((far, near)) = ahead.nth(edits.len() - 1) {
                cells.cells.prefetch(far);
                cells.prefetch(near.cell);
            }
            let (Edit { cell, add, .. }, sensors) = (edits[0], edits.iter().map(|edit| edit.sensor));
            if add {
                cells.links.insert(&mut cells.cells[cell].links, sensors)?;
            } else {
                cells.unlink(cell, sensors)?;
            }
            cells.untidy.insert(cell);
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.spheres.bytes() + self.covers.bytes() + self.edits.bytes() + self.to_wake.bytes()
    }
}

/// Brings one sensor's sphere and cover up to date, and lists the edits that its links need.
#[inline]
fn follow<R: Real>(
    sensor: SensorRow,
    sensors: &SensorTable<R>,
    sphere: &mut Sphere<R>,
    cover: &mut Option<Cover<R>>,
    tree: &Tree<R>,
    edits: &mut Batch<'_, '_, Edit>,
) {
    let before = std::mem::replace(sphere, sensors.columns.sphere(sensor));
    let (centre, reach) = (sphere.centre, sensors.columns.reach(sensor));
    let (watching, reset) = (sensors.columns.is_watching(sensor), sensors.registry.reset.contains(sensor));
    if watching && !reset && cover.is_some_and(|cover| cover.suits(centre, reach)) {
        return;
    }
    let new = watching.then(|| {
        let step = if cover.is_some() { distance_squared(centre, before.centre).sqrt() } else { R::ZERO };
        Cover::around(centre, reach, step, (mix(sensor.index() as u64) % 256) as f64 / 256.0)
    });
    let old = std::mem::replace(cover, new);
    // A reset drops even the links that come straight back, so that their pairs are judged afresh.
    for (add, this, other) in [(false, old, new), (true, new, old)] {
        let Some(this) = this else { continue };
        tree.for_each_overlap(&this, |cell, bounds| {
            if reset || !other.is_some_and(|other| other.overlaps(bounds)) {
                edits.push(Edit { cell, add, sensor });
            }
        });
    }
}
