//! Every sensor's volume, ready to test, in one cache line. Only worlds with shapes, bodies or sweeps keep them.

use crate::error::Result;
use crate::input::Sensors;
use crate::real::{Point, Real, distance_squared, padded};
use crate::shapes::{Class, Placed, Volume};
use crate::space::{Head, Scene, Tile, first_columns};
use crate::storage::{Array, BitSet, Key, mirror, prefetch_span};
use crate::tables::{SensorColumns, SensorRow};

/// The rows that one job looks at.
const JOB: usize = 1024;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Entry<R>(Volume<R>);

#[derive(Default)]
pub(crate) struct Volumes<R> {
    entries: Array<SensorRow, Entry<R>>,
    /// Apart from the volumes, so that choosing a tile's loop does not wait for those.
    pub(super) classes: Array<SensorRow, Class>,
    /// For a swept sensor, more than it moved in this tick, by more than rounding can hide. For any other, 0.
    pub(super) drifts: Array<SensorRow, R>,
    /// Once they are kept, they follow every tick.
    is_kept: bool,
}

mirror!([R: Real] Volumes<R> { entries, classes, drifts, is_kept });

impl<R: Real> Volumes<R> {
    #[inline]
    pub fn are_kept(&self) -> bool {
        self.is_kept
    }

    /// Whether the world needs them, and they are behind.
    pub fn are_due(&self, scene: &Scene<'_, R>) -> bool {
        let (columns, bodies) = (&scene.sensors.columns, &scene.humans.columns.bodies);
        (columns.forms.are_used() || columns.may_have_flag(Sensors::SWEPT) || bodies.is_used())
            && (!self.is_kept || scene.sensors.registry.has_changes())
    }

    /// Catches up with the table.
    pub fn update(&mut self, scene: &Scene<'_, R>) -> Result {
        let (registry, columns) = (&scene.sensors.registry, &scene.sensors.columns);
        self.entries.grow_to(registry.rows(), Entry::default)?;
        self.drifts.grow_to(registry.rows(), R::default)?;
        self.classes.grow_to(registry.rows(), Class::default)?;
        let was_kept = std::mem::replace(&mut self.is_kept, true);
        let rows = if was_kept { &scene.sensors.hulls.reshaped } else { &registry.present };
        let jobs = rows.select(JOB, self.entries.chunks_mut(JOB).zip(self.classes.chunks_mut(JOB)));
        scene.workers.for_each(rows.len().saturating_mul(40), jobs, |(span, (entries, classes))| {
            for row in rows.iter_in(span) {
                let volume = columns.volume(row);
                (entries[row.index() % JOB], classes[row.index() % JOB]) = (Entry(volume), Class::of(&volume));
            }
        });
        if columns.may_have_flag(Sensors::SWEPT) {
            self.update_drifts(scene, if was_kept { &registry.changed } else { &registry.present });
        }
        Ok(())
    }

    fn update_drifts(&mut self, scene: &Scene<'_, R>, rows: &BitSet<SensorRow>) {
        let (Self { entries, drifts, .. }, columns) = (self, &scene.sensors.columns);
        let jobs = rows.select(JOB, drifts.chunks_mut(JOB));
        scene.workers.for_each(rows.len().saturating_mul(40), jobs, |(span, drifts)| {
            let mut ahead = rows.iter_in(span.clone()).skip(6);
            for row in rows.iter_in(span) {
                ahead.next().inspect(|&row| entries.prefetch(row));
                let mut drift = R::ZERO;
                if columns.has_flag(row, Sensors::SWEPT) {
                    let placed = columns.placed(row, &entries[row].0);
                    let start = scene.sensors.sweep_start(row).unwrap_or(placed.centre);
                    drift = padded(distance_squared(start, placed.centre).sqrt()) + placed.tolerance();
                }
                drifts[row.index() % JOB] = drift;
            }
        });
    }

    #[inline(always)]
    pub(super) fn reader(&self) -> Reader<'_, R> {
        Reader(&self.entries)
    }

    /// The facts that hold for all sensors of a tile.
    #[inline(always)]
    pub(super) fn class_of(&self, tile: &Tile<R>, head: &Head) -> Class {
        if head.class.has(Class::KNOWN) {
            return head.class;
        }
        tile.sensors[..head.len.into()].iter().map(|&row| self.classes[row]).fold(Class::EVERY, Class::shared)
    }

    /// The columns of a tile that have some facts, and all the facts that those share.
    #[inline(always)]
    pub(super) fn columns_with(&self, tile: &Tile<R>, head: &Head, facts: Class) -> (u32, Class) {
        if head.class.has(facts) {
            return (first_columns(head.len), head.class);
        }
        let (mut columns, mut shared) = (0, Class::EVERY);
        for class in tile.sensors[..head.len.into()].iter().rev().map(|&row| self.classes[row]) {
            columns = columns << 1 | u32::from(class.has(facts));
            shared = shared.shared(if class.has(facts) { class } else { Class::EVERY });
        }
        (columns, shared)
    }

    #[inline(always)]
    pub(super) fn placed<'a>(
        &'a self,
        columns: &'a SensorColumns<R>,
        row: SensorRow,
        centre: Point<R>,
    ) -> Placed<'a, R> {
        Placed { centre, volume: &self.entries[row].0, compound: columns.forms.compound(row) }
    }

    pub fn bytes(&self) -> usize {
        self.entries.bytes() + self.classes.bytes() + self.drifts.bytes()
    }
}

/// The volumes, for an inner loop.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a, R>(&'a [Entry<R>]);

impl<'a, R> Reader<'a, R> {
    #[inline(always)]
    pub fn get(&self, row: SensorRow) -> &'a Volume<R> {
        &self.0[row.index()].0
    }

    /// For any row, since it is never read.
    #[inline(always)]
    pub fn address(&self, row: SensorRow) -> *const Volume<R> {
        self.0.as_ptr().wrapping_add(row.index()).cast()
    }

    #[inline(always)]
    pub fn prefetch(&self, row: SensorRow) {
        prefetch_span(self.address(row), 1);
    }
}
