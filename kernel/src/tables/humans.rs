//! The table of humans. A row that is not present holds the defaults.

use super::directory::Layer;
use super::placement::CHUNK;
use super::positions::{HumanRow, Positions};
use super::registry::Registry;
use crate::error::Result;
use crate::input::Humans;
use crate::parallel::Workers;
use crate::real::Real;
use crate::storage::{Array, BitSet};

/// One human's values, as they are stored. [`Humans`] describes them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the column of the same name")]
pub struct Human {
    pub position: [f64; 3],
    pub access: u64,
    pub flags: u32,
}

#[derive(Default)]
pub(crate) struct HumanColumns<R> {
    pub positions: Positions<R>,
    pub access: Array<HumanRow, u64>,
    flags: Array<HumanRow, u8>,
}

impl<R: Real> HumanColumns<R> {
    fn grow_to(&mut self, rows: usize) -> Result {
        self.positions.grow_to(rows)?;
        self.access.grow_to(rows, || 0)?;
        self.flags.grow_to(rows, || 0)
    }

    #[inline]
    pub fn prefetch_flags(&self, row: HumanRow) {
        self.flags.prefetch(row);
    }

    #[inline]
    pub fn is_disabled(&self, row: HumanRow) -> bool {
        u32::from(self.flags[row]) & Humans::DISABLED != 0
    }
}

#[derive(Default)]
pub(crate) struct HumanTable<R> {
    pub registry: Registry<HumanRow>,
    pub columns: HumanColumns<R>,
}

impl<R: Real> HumanTable<R> {
    pub fn set(&mut self, rows: &Humans<'_>, workers: &Workers) -> Result {
        rows.check()?;
        if rows.keys.count == 0 {
            return Ok(());
        }
        let columns = &mut self.columns;
        let mut writer = self.registry.enrol(Layer::HOST, &rows.keys, workers, |len| columns.grow_to(len))?;
        let (points, offsets) = columns.positions.for_writing();
        writer.points(&rows.position, points, Some(offsets));
        writer.rules(rows.access, &mut columns.access, |item, access| *item = access);
        writer.rules(rows.flags, &mut columns.flags, |item, flags| *item = flags as u8);
        Ok(())
    }

    pub fn remove(&mut self, ids: &[u64]) {
        for ids in ids.chunks(CHUNK) {
            let rows = self.registry.find_all(Layer::HOST, ids);
            rows.iter().for_each(|&row| self.columns.positions.prefetch_slot(row));
            rows.iter().for_each(|&row| self.remove_row(row));
        }
    }

    pub fn remove_unset(&mut self) -> usize {
        let before = self.registry.count();
        for word in 0..self.registry.rows().div_ceil(64) {
            let unset = self.registry.present.word(word) & !self.registry.touched.word(word);
            BitSet::keys(word, unset).for_each(|row| self.remove_row(row));
        }
        before - self.registry.count()
    }

    fn remove_row(&mut self, row: HumanRow) {
        self.registry.remove(row);
        let HumanColumns { positions, access, flags } = &mut self.columns;
        (positions[row], access[row], flags[row]) = (R::NOWHERE, 0, 0);
    }

    pub fn get(&self, id: u64) -> Option<Human> {
        let row = self.registry.find_present(Layer::HOST, id)?;
        let HumanColumns { positions, access, flags } = &self.columns;
        Some(Human { position: positions[row].map(R::to_f64), access: access[row], flags: flags[row].into() })
    }

    pub fn reserve(&mut self, rows: usize) -> Result {
        self.columns.grow_to(rows)?;
        self.registry.reserve(rows)
    }

    pub fn bytes(&self) -> usize {
        let HumanColumns { positions, access, flags } = &self.columns;
        self.registry.bytes() + positions.bytes() + access.bytes() + flags.bytes()
    }
}
