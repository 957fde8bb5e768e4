//! Who rides on what, now and at the last tick.
//!
//! Invariant: there is no cycle, and no row is under more than [`MAX_NESTING`] carriers.

use presence_kernel::toolkit::{Array, BitSet, Buffer, HumanRow, Key, Roll};
use presence_kernel::{Error, Result};

use crate::conventions::NO_ID;
use crate::store::{Chains, state};

/// The most carriers that an entity may be under.
pub const MAX_NESTING: usize = 32;

/// A row, and the carrier that it is to have.
pub(super) type Boarding = (HumanRow, Option<HumanRow>);

#[derive(Default)]
pub(super) struct Carriers {
    /// What they name is the carrier's row.
    chains: Chains,
    past: Array<HumanRow, Option<HumanRow>>,
    /// Rows whose carrier has been set since the last tick.
    moved: BitSet<HumanRow>,
    undo: Buffer<Boarding>,
}

state!([] Carriers { held: chains, past, moved; scratch: undo; });

fn word(row: Option<HumanRow>) -> u64 {
    row.map_or(NO_ID, |row| row.index() as u64)
}

impl Carriers {
    #[inline]
    pub fn carrier(&self, row: HumanRow) -> Option<HumanRow> {
        Some(self.chains.named_by(row)).filter(|&named| named != NO_ID).map(|named| HumanRow::new(named as usize))
    }

    pub fn past_carrier(&self, row: HumanRow) -> Option<HumanRow> {
        self.past.get(row).copied().flatten()
    }

    /// From the innermost out.
    #[inline]
    pub fn above(&self, row: HumanRow) -> impl Iterator<Item = HumanRow> {
        std::iter::successors(self.carrier(row), |&row| self.carrier(row))
    }

    /// Its outermost carrier, or itself.
    #[inline]
    pub fn root(&self, row: HumanRow) -> HumanRow {
        self.above(row).last().unwrap_or(row)
    }

    /// How many carriers it was under at the last tick. The bound is for a snapshot that no save wrote.
    pub fn past_depth(&self, row: HumanRow) -> usize {
        std::iter::successors(self.past_carrier(row), |&row| self.past_carrier(row)).take(MAX_NESTING).count()
    }

    /// Those that ride on it directly, in no fixed order.
    #[inline]
    pub fn passengers(&self, row: HumanRow) -> impl Iterator<Item = HumanRow> {
        self.chains.namers_of(word(Some(row)))
    }

    /// Whether it rides, carries, or may have changed carriers.
    pub fn concern(&self, row: HumanRow) -> bool {
        self.moved.contains(row) || self.carrier(row).is_some() || self.passengers(row).next().is_some()
    }

    /// Those that [have changed](Self::has_changed), and perhaps others.
    pub fn moved(&self) -> &BitSet<HumanRow> {
        &self.moved
    }

    /// Whether it lives on with another carrier than at the last tick.
    pub fn has_changed(&self, row: HumanRow, roll: &Roll<'_>) -> bool {
        let is_other = |past: Option<HumanRow>| past != self.carrier(row) || past.is_some_and(|it| roll.has_ended(it));
        self.moved.contains(row) && !roll.has_ended(row) && is_other(self.past_carrier(row))
    }

    fn reserve(&mut self, rows: usize, changes: usize) -> Result {
        self.chains.reserve(rows, changes)?;
        self.moved.grow_to(rows)?;
        self.past.grow_to(rows, || None)
    }

    /// Does all of them in order, or none. `touch` then gets each row for which [`concern`](Self::concern) may have
    /// changed.
    pub fn board(&mut self, all: &[Boarding], roll: &Roll<'_>, mut touch: impl FnMut(&Self, HumanRow)) -> Result {
        let changes = all.iter().filter(|&&(row, carrier)| self.carrier(row) != carrier).count();
        if changes == 0 {
            return Ok(());
        }
        self.reserve(roll.rows(), changes)?;
        self.undo.clear();
        // Each change can be followed by one back.
        self.undo.reserve(all.len().min(2 * changes))?;
        for &(row, carrier) in all {
            if self.carrier(row) != carrier {
                self.undo.extend_reserved([(row, self.carrier(row))]);
                self.chains.set(row, word(carrier));
            }
        }
        if let Err(error) = self.check(roll) {
            self.undo.iter().rev().for_each(|&(row, carrier)| self.chains.set(row, word(carrier)));
            return Err(error);
        }
        self.undo.iter().for_each(|&(row, _)| _ = self.moved.insert(row));
        let touched = self.undo.iter().flat_map(|&(row, old)| [Some(row), old, self.carrier(row)]);
        touched.flatten().for_each(|row| touch(self, row));
        Ok(())
    }

    /// Any fault lies on a path through a row that has just changed.
    fn check(&self, roll: &Roll<'_>) -> Result {
        let mut changed = self.undo.iter().map(|&(row, _)| row);
        let is_too_deep = |&row: &HumanRow| {
            let depth = self.above(row).take(MAX_NESTING + 1).count();
            depth > MAX_NESTING || self.is_taller_than(MAX_NESTING - depth, row)
        };
        let Some(row) = changed.find(is_too_deep) else { return Ok(()) };
        let id = roll.names.of(row);
        Err(if self.above(row).nth(roll.rows()).is_some() {
            Error::invalid(format_args!("carrier of id {id} leads to a cycle"))
        } else {
            Error::limit(format_args!("carrier of id {id} would put an entity under more than {MAX_NESTING} carriers"))
        })
    }

    fn is_taller_than(&self, levels: usize, row: HumanRow) -> bool {
        self.passengers(row).any(|passenger| levels == 0 || self.is_taller_than(levels - 1, passenger))
    }

    /// Takes a row off its carrier, and sets its passengers down. `touch` is as for [`board`](Self::board).
    pub fn remove(&mut self, row: HumanRow, mut touch: impl FnMut(&Self, HumanRow)) {
        let carrier = self.carrier(row);
        while let Some(rider) = self.carrier(row).map(|_| row).or_else(|| self.passengers(row).next()) {
            self.chains.set(rider, NO_ID);
            self.moved.insert(rider);
            touch(self, rider);
        }
        carrier.into_iter().for_each(|carrier| touch(self, carrier));
    }

    /// Gives a row that is being restored the carrier that it had at the last tick.
    pub fn resume(&mut self, row: HumanRow, past: HumanRow, roll: &Roll<'_>) -> Result {
        self.reserve(roll.rows(), 0)?;
        self.past[row] = Some(past);
        self.moved.insert(row);
        Ok(())
    }

    /// Ends a tick. `touch` is as for [`board`](Self::board).
    pub fn commit(&mut self, mut touch: impl FnMut(&Self, HumanRow)) {
        let mut next = 0;
        while let Some(row) = self.moved.first_from(next) {
            (self.past[row], next) = (self.carrier(row), row.index() + 1);
            self.moved.remove(row);
            touch(self, row);
        }
    }
}
