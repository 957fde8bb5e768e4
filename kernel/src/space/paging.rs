//! Keeps each page of the positions in the order in which the scan reads them, a few pages at a time.

use super::cells::Cells;
use crate::error::Result;
use crate::parallel::Workers;
use crate::real::Real;
use crate::storage::{Buffer, Key};
use crate::tables::{HumanRow, PAGE, Positions};

/// A table of fewer pages stays in the cache in any order.
const FEWEST_PAGES: usize = 8;

/// A page is due once this many of its humans have changed seats.
const DUE: u32 = PAGE as u32 / 2;

#[derive(Default)]
pub(super) struct Paging {
    /// For each page, the changes of seat since it was sorted.
    moves: Buffer<u32>,
    /// The changes of seat that have not yet paid for a sort.
    credit: usize,
}

impl Paging {
    pub fn grow_to(&mut self, humans: usize) -> Result {
        self.moves.grow_to(humans.div_ceil(PAGE), || 0)
    }

    #[inline]
    pub fn note_move(&mut self, human: HumanRow) {
        let moves = &mut self.moves[human.index() / PAGE];
        *moves = moves.saturating_add(1);
        self.credit = self.credit.saturating_add(1);
    }

    /// Pages tend to fall due together. So a tick sorts only as many as its own moves pay for, at twice the rate at
    /// which they fall due.
    pub fn sort_some<R: Real>(&mut self, cells: &Cells<R>, positions: &mut Positions<R>, workers: &Workers) {
        let (pages, price) = (cells.seats.len() / PAGE, DUE as usize / 2);
        if self.credit < price || pages < FEWEST_PAGES {
            return;
        }
        let affordable = std::mem::take(&mut self.credit) / price;
        let count = self.moves[..pages].iter().filter(|&&moves| moves >= DUE).count().min(affordable);
        let due = positions.pages_mut().zip(&mut self.moves[..pages]).filter(|(_, moves)| **moves >= DUE).take(count);

        let coarseness = (cells.links.tiles.len() / (u32::MAX as usize / PAGE) + 1).next_power_of_two().ilog2();
        let turn = |human| cells.seat_of(human).map_or(0, |(cell, _)| cells.links.first_tile(cell).index() as u32);
        workers.for_each(count.saturating_mul(20 * PAGE), due, |(page, moves)| {
            *moves = 0;
            page.sort(
                |human| turn(human) >> coarseness,
                |human, slot| cells.seat_of(human).map_or((), |(cell, lane)| cells.cells[cell].slots[lane].set(slot)),
            );
        });
    }

    pub fn bytes(&self) -> usize {
        self.moves.bytes()
    }
}
