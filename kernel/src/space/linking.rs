//! Brings the cells up to date with the sensors.
//!
//! Invariant: a cell is linked to a sensor exactly when the sensor's cover overlaps its box as grown by its bodies, and
//! the cover holds every point at which a human could enter or pass.

use super::cells::Cells;
use super::geometry::{Cover, Covers, Fit};
use super::links::Edit;
use super::shifting::list_repairs;
use super::tree::{CellId, Tree};
use crate::error::Result;
use crate::input::Sensors;
use crate::parallel::{Batch, Sink, Workers};
use crate::real::{Point, Real, Shift};
use crate::storage::{Array, BitSet, Buffer, Key, mirror, mix, prefetch};
use crate::tables::{SensorColumns, SensorRow, SensorTable, Sphere};

/// The rows that one job looks at.
const JOB: usize = 1024;

#[derive(Default)]
pub(super) struct Linking<R> {
    /// What the tiles copy.
    pub spheres: Array<SensorRow, Sphere<R>>,
    pub covers: Covers<R>,
    new_covers: Buffer<(SensorRow, Option<Cover<R>>)>,
    edits: Buffer<Edit>,
    /// A cell for each link that a new cover keeps.
    kept: Buffer<CellId>,
    to_wake: Buffer<CellId>,
}

mirror!([R: Real] Linking<R> { spheres, covers; .. new_covers, edits, kept, to_wake });

impl<R: Real> Linking<R> {
    pub fn grow_to(&mut self, sensors: usize, columns: &SensorColumns<R>) -> Result {
        let has_extents = columns.forms.are_used() || columns.may_have_flag(Sensors::SWEPT);
        self.spheres.grow_to(sensors, Sphere::default)?;
        self.covers.grow_to(sensors, has_extents, columns.realms.is_used())
    }

    /// Wakes the cells of some changed sensors, and lists what must change for those that outgrew their covers.
    /// It gives false if there would be more than `budget` links.
    pub fn plan(
        &mut self,
        (tree, cells): (&Tree<R>, &mut Cells<R>),
        (sensors, rows): (&SensorTable<R>, &BitSet<SensorRow>),
        (budget, fit): (usize, Fit),
        workers: &Workers,
    ) -> Result<bool> {
        let Self { spheres, covers, new_covers, edits, kept, to_wake } = self;
        new_covers.clear();
        edits.clear();
        kept.clear();
        to_wake.clear();
        let (changed, links) = (rows.len(), cells.links.count());
        // Finding one sensor's cells costs about as much as looking for changed sensors in this many tiles.
        cells.awake.any_link |= changed >= cells.links.inhabited.len() / 16;
        let wake_each = !cells.awake.any_link && !cells.awake.every_lane;

        let (cover_sink, edit_sink) = (Sink::new(new_covers), Sink::new(edits));
        let (kept_sink, wake_sink) = (Sink::new(kept), Sink::new(to_wake));
        // There can be an edit for each old link, and one for each new.
        let most_edits = links + budget;
        let work = changed.saturating_mul(if wake_each { 300 } else { 25 });
        workers.share(work, rows.select(JOB, spheres.chunks_mut(JOB)), |jobs| {
            let (mut new_covers, mut edits) = (cover_sink.batch(), edit_sink.batch());
            let (mut kept, mut to_wake) = (kept_sink.batch(), wake_sink.batch());
            for (span, spheres) in jobs {
                let mut ahead = rows.iter_in(span.clone()).skip(6);
                for row in rows.iter_in(span).take_while(|_| edit_sink.len() <= most_edits) {
                    if let Some(ahead) = ahead.next() {
                        sensors.prefetch_shape(ahead);
                        covers.prefetch(ahead);
                        prefetch(&spheres[ahead.index() % JOB]);
                    }
                    let (reset, columns) = (sensors.registry.reset.contains(row), &sensors.columns);
                    let before = std::mem::replace(&mut spheres[row.index() % JOB], sensors.sphere(row));
                    let is_as_it_was = !reset
                        && columns.is_watching(row)
                        && covers.suits_sphere(row, columns.positions[row], sensors.sphere_reach(row), fit);
                    if is_as_it_was && !wake_each {
                        continue;
                    }
                    let (old, mut cover) = (covers.get(row), covers.get(row));
                    if reset || !(is_as_it_was || still_suits(old, sensors, row, fit)) {
                        cover = new_cover(tree, sensors, row, old.map(|_| before.centre), fit);
                        new_covers.push((row, cover));
                        list_edits(tree, row, [old, cover], reset, &mut edits, &mut kept);
                    }
                    if let (true, Some(cover)) = (wake_each, cover) {
                        tree.for_each_overlap(&cover, |cell, _| to_wake.push(cell));
                    }
                }
            }
        });
        cover_sink.finish().and(edit_sink.finish()).and(kept_sink.finish()).and(wake_sink.finish())?;

        let added = edits.iter().filter(|edit| edit.add).count();
        if edits.len() > most_edits || links + added > budget + (edits.len() - added) {
            return Ok(false);
        }
        to_wake.iter().for_each(|&cell| _ = cells.awake.linked.insert(cell));
        workers.sort_by_key(edits, |&edit| edit);
        Ok(true)
    }

    /// Follows a tree that was shifted, and plans the repairs. It gives false if they would be more than `budget`.
    pub fn plan_shift(
        &mut self,
        (tree, cells): (&Tree<R>, &Cells<R>),
        (shift, budget): (Shift, usize),
        workers: &Workers,
    ) -> Result<bool> {
        self.spheres.iter_mut().for_each(|sphere| shift.apply(&mut sphere.centre));
        self.covers.shift(shift);
        self.new_covers.clear();
        self.edits.clear();
        self.kept.clear();
        list_repairs((tree, cells, &self.covers), budget, &mut self.edits, workers)?;
        workers.sort_by_key(&mut self.edits, |&edit| edit);
        Ok(self.edits.len() <= budget)
    }

    /// Carries out the plan.
    pub fn apply(&mut self, cells: &mut Cells<R>) -> Result {
        self.new_covers.iter().for_each(|&(row, cover)| self.covers.set(row, cover));
        self.kept.iter().for_each(|&cell| cells.stir(cell));
        for (index, &Edit { cell, add, sensor }) in self.edits.iter().enumerate() {
            if let Some(ahead) = self.edits.get(index + 3).filter(|ahead| ahead.cell != cell) {
                cells.links.prefetch_last(ahead.cell);
                self.spheres.prefetch(ahead.sensor);
            }
            if add {
                cells.links.push(cell, sensor, &self.spheres[sensor])?;
                cells.stir(cell);
            } else {
                cells.unlink(cell, sensor)?;
            }
        }
        Ok(())
    }

    /// Gives back the room that filling an empty world took.
    pub fn trim(&mut self) {
        self.new_covers.trim();
        self.edits.trim();
    }

    pub fn bytes(&self) -> usize {
        let plan = self.new_covers.bytes() + self.edits.bytes() + self.kept.bytes() + self.to_wake.bytes();
        self.spheres.bytes() + self.covers.bytes() + plan
    }
}

#[inline(never)]
fn still_suits<R: Real>(cover: Option<Cover<R>>, sensors: &SensorTable<R>, row: SensorRow, fit: Fit) -> bool {
    let columns = &sensors.columns;
    match cover {
        Some(cover) => columns.is_watching(row) && cover.suits(columns.positions[row], &sensors.reach(row), fit),
        None => !columns.is_watching(row),
    }
}

/// The cover for a sensor that has come from `before`, if it needs one and its realm is open.
pub(super) fn new_cover<R: Real>(
    tree: &Tree<R>,
    sensors: &SensorTable<R>,
    row: SensorRow,
    before: Option<Point<R>>,
    fit: Fit,
) -> Option<Cover<R>> {
    let centre = sensors.columns.positions[row];
    tree.root_of(sensors.columns.realms.get(row)).filter(|_| sensors.columns.is_watching(row)).map(|root| {
        let jitter = (mix(row.index() as u64) % 256) as f64 / 256.0;
        Cover::around(root, [before.unwrap_or(centre), centre], &sensors.reach(row), jitter, fit)
    })
}

/// A reset drops even the links that come straight back, so that their pairs are judged afresh.
fn list_edits<R: Real>(
    tree: &Tree<R>,
    sensor: SensorRow,
    [old, new]: [Option<Cover<R>>; 2],
    reset: bool,
    edits: &mut Batch<'_, '_, Edit>,
    kept: &mut Batch<'_, '_, CellId>,
) {
    for (add, this, other) in [(false, old, new), (true, new, old)] {
        let Some(this) = this else { continue };
        tree.for_each_overlap(
            &this,
            #[inline(always)]
            |cell, bounds| {
                if reset || !other.is_some_and(|other| other.overlaps(bounds)) {
                    edits.push(Edit { cell, add, sensor });
                } else if add {
                    kept.push(cell);
                }
            },
        );
    }
}
