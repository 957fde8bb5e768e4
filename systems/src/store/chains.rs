//! For each of the kernel's rows the one id that it names, if any, and for each id the rows that name it.
//!
//! Those rows are a list that runs through the rows themselves, so a change takes no search and almost no room.

use presence_kernel::Result;
use presence_kernel::toolkit::{Array, HumanRow};

use super::state::state;
use super::table::Table;
use crate::conventions::NO_ID;

#[derive(Clone, Copy)]
struct Tie {
    named: u64,
    /// The first of a list has itself before it, and the last has itself after it.
    before: HumanRow,
    after: HumanRow,
}

#[derive(Default)]
pub(crate) struct Chains {
    ties: Array<HumanRow, Tie>,
    firsts: Table<u64, HumanRow>,
}

state!([] Chains { held: ties, firsts; });

impl Chains {
    /// Makes room for so many changes to the rows below `rows`.
    pub fn reserve(&mut self, rows: usize, changes: usize) -> Result {
        let none = Tie { named: NO_ID, before: HumanRow::default(), after: HumanRow::default() };
        self.ties.grow_to(if changes > 0 { rows } else { 0 }, || none)?;
        self.firsts.reserve(changes)
    }

    #[inline]
    pub fn named_by(&self, row: HumanRow) -> u64 {
        self.ties.get(row).map_or(NO_ID, |tie| tie.named)
    }

    #[inline]
    pub fn namers_of(&self, named: u64) -> impl Iterator<Item = HumanRow> {
        let next = |&row: &HumanRow| Some(self.ties[row].after).filter(|&after| after != row);
        std::iter::successors(self.firsts.get(named).copied(), next)
    }

    /// There must be room, unless it names nothing.
    pub fn set(&mut self, row: HumanRow, named: u64) {
        if self.named_by(row) == named {
            return;
        }
        self.untie(row);
        let mut after = row;
        if named != NO_ID {
            after = std::mem::replace(self.firsts.entry(named, row), row);
            self.ties[after].before = row;
        }
        self.ties[row] = Tie { named, before: row, after };
    }

    fn untie(&mut self, row: HumanRow) {
        let Tie { named, before, after } = self.ties[row];
        match (before == row, after == row) {
            _ if named == NO_ID => {}
            (true, true) => _ = self.firsts.remove(named),
            (true, false) => {
                self.firsts.put(named, after);
                self.ties[after].before = after;
            }
            (false, true) => self.ties[before].after = before,
            (false, false) => (self.ties[before].after, self.ties[after].before) = (after, before),
        }
    }
}
