//! Every sensor's volume, ready to test, in one cache line. Only worlds with shapes, bodies or sweeps keep them.

use crate::error::Result;
use crate::input::Sensors;
use crate::real::{Point, Real, distance_squared, padded};
use crate::shapes::{Item, Placed, Volume};
use crate::space::{Scene, Tile};
use crate::storage::{Array, BitSet, Key, prefetch_span};
use crate::tables::{SensorColumns, SensorRow};

/// The rows that one job looks at.
const JOB: usize = 1024;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Entry<R>(Volume<R>);

#[derive(Default)]
pub(crate) struct Volumes<R> {
    entries: Array<SensorRow, Entry<R>>,
    /// For a swept sensor, more than it moved in this tick, by more than rounding can hide. For any other, 0.
    pub(super) drifts: Array<SensorRow, R>,
    /// The sensors that are no spheres.
    pub(super) shaped: BitSet<SensorRow>,
    /// Once they are kept, they follow every tick.
    is_kept: bool,
}

impl<R: Real> Volumes<R> {
    #[inline]
    pub fn are_kept(&self) -> bool {
        self.is_kept
    }

    /// Catches up with the table.
    pub fn update(&mut self, scene: &Scene<'_, R>) -> Result {
        let (registry, columns) = (&scene.sensors.registry, &scene.sensors.columns);
        if !(columns.forms.are_used() || columns.may_have_flag(Sensors::SWEPT) || scene.humans.columns.bodies.is_used())
        {
            return Ok(());
        }
        self.entries.grow_to(registry.rows(), Entry::default)?;
        self.drifts.grow_to(registry.rows(), R::default)?;
        self.shaped.grow_to(registry.rows())?;
        let rows = if std::mem::replace(&mut self.is_kept, true) { &registry.changed } else { &registry.present };
        if columns.forms.are_used() {
            rows.iter().for_each(|row| _ = self.shaped.put(row, !columns.forms.is_sphere(row)));
        }
        let jobs = rows.select(JOB, self.entries.chunks_mut(JOB).zip(self.drifts.chunks_mut(JOB)));
        scene.workers.for_each(rows.len().saturating_mul(60), jobs, |(span, (entries, drifts))| {
            for row in rows.iter_in(span) {
                let (volume, mut drift) = (columns.volume(row), R::ZERO);
                if columns.has_flag(row, Sensors::SWEPT) {
                    let placed = columns.placed(row, &volume);
                    let start = scene.sensors.sweep_start(row).unwrap_or(placed.centre);
                    drift = padded(distance_squared(start, placed.centre).sqrt()) + placed.tolerance();
                }
                (entries[row.index() % JOB], drifts[row.index() % JOB]) = (Entry(volume), drift);
            }
        });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, row: SensorRow) {
        prefetch_span(self.address(row), 1);
    }

    /// For any row, since it is never read.
    #[inline(always)]
    fn address(&self, row: SensorRow) -> *const Volume<R> {
        self.entries.as_ptr().wrapping_add(row.index()).cast()
    }

    /// A tile's column for a batch, which meanwhile loads the same column of the `upcoming` sensors.
    #[inline(always)]
    pub(super) fn item(&self, tile: &Tile<R>, column: usize, upcoming: &[SensorRow]) -> Item<'_, R> {
        let (row, centre) = (tile.sensors[column], tile.centre(column));
        let ahead = self.address(*upcoming.get(column).unwrap_or(&row));
        Item { volume: &self.entries[row].0, centre, slack: R::ZERO, ahead }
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
        self.entries.bytes() + self.drifts.bytes() + self.shaped.bytes()
    }
}
