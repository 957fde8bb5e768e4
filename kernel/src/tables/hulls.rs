//! What the spatial order needs of each shape. It is kept, so that a shape that only moves costs as little as a sphere.

use super::rows::SensorRow;
use super::sensor_columns::SensorColumns;
use crate::error::Result;
use crate::parallel::Workers;
use crate::real::Real;
use crate::shapes::Hull;
use crate::storage::{BitSet, Key, Optional, mirror};

/// The rows that one job looks at.
const JOB: usize = 1024;

#[derive(Default)]
pub(crate) struct Hulls<R> {
    /// The rows whose volume may differ from the last tick's. Those that were added or reset join when a tick begins.
    pub reshaped: BitSet<SensorRow>,
    /// During a tick, it is right for every row that is no sphere.
    pub(super) of: Optional<SensorRow, Hull<R>>,
}

mirror!([R: Real] Hulls<R> { reshaped, of });

impl<R: Real> Hulls<R> {
    pub(super) fn grow_to(&mut self, rows: usize) -> Result {
        self.reshaped.grow_to(rows)?;
        self.of.grow_to(rows)
    }

    /// Catches up with the rows that were reshaped.
    pub(super) fn update(&mut self, columns: &SensorColumns<R>, workers: &Workers) -> Result {
        let rows = &self.reshaped;
        if !columns.forms.are_used() {
            return Ok(());
        }
        self.of.use_if(true)?;
        let jobs = rows.select(JOB, self.of.items_mut().chunks_mut(JOB));
        workers.for_each(rows.len().saturating_mul(80), jobs, |(span, hulls)| {
            for row in rows.iter_in(span).filter(|&row| !columns.forms.is_sphere(row)) {
                hulls[row.index() % JOB] = columns.placed(row, &columns.volume(row)).hull();
            }
        });
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        self.reshaped.bytes() + self.of.bytes()
    }
}
