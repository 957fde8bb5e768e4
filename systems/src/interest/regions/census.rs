//! Finds the regions that hold too many entities.
//!
//! There nearly never are any. So a first pass counts by hash alone, which can only count too many, and only the
//! entities of the buckets that it finds full are counted by region.

use presence_kernel::Result;
use presence_kernel::toolkit::{Buffer, Roll, mix};

use super::grid::{Cell, Grid};
use crate::interest::entities::EntityTable;
use crate::store::{Id, Table};

#[derive(Default)]
pub(crate) struct Census {
    buckets: Buffer<u32>,
    counts: Table<Cell, u32>,
}

impl Census {
    pub fn clear(&mut self) {
        self.counts.clear();
    }

    /// Keeps the regions that hold over `most`.
    pub fn take(&mut self, most: u32, grid: &Grid, entities: &EntityTable, roll: &Roll<'_>) -> Result {
        if most == 0 || roll.rows() <= most as usize {
            return Ok(());
        }
        let Self { buckets, counts } = self;
        let len = (roll.rows() / most as usize).saturating_mul(64).min(roll.rows()).next_power_of_two();
        buckets.clear();
        buckets.grow_to(len, || 0)?;
        let enabled = || roll.present().iter().filter(|&row| !roll.is_disabled(row));
        let cells = || enabled().filter_map(|row| grid.cell_of(entities.place(row, roll)?));
        let bucket = |cell: Cell| mix(cell.word()) as usize & (len - 1);
        cells().for_each(|cell| buckets[bucket(cell)] += 1);
        if buckets.iter().any(|&count| count > most) {
            let mut suspects = cells().filter(|&cell| buckets[bucket(cell)] > most);
            suspects.try_for_each(|cell| counts.admit(cell, 0).map(|count| *count += 1))?;
            counts.retain(|_, count| *count > most);
        }
        Ok(())
    }

    pub fn crowded(&self) -> &Table<Cell, u32> {
        &self.counts
    }

    pub fn bytes(&self) -> usize {
        self.buckets.bytes() + self.counts.bytes()
    }
}
