//! Keeps each page of the positions in the order in which the scan reads them, a few pages at a time.

use super::tree::CellId;
use crate::error::Result;
use crate::real::Real;
use crate::storage::{Buffer, Key};
use crate::tables::{HumanRow, PAGE, Page, Positions};

/// A table of fewer pages stays in the cache in any order.
const FEWEST_PAGES: usize = 4;

/// A page is due once this many of its humans are out of order. Each costs a cache miss in every tick.
const DUE: u32 = PAGE as u32 / 12;

#[derive(Default)]
pub(super) struct Paging {
    /// For each page, the humans that have fallen out of order since it was sorted.
    moves: Buffer<u32>,
    /// Those of all pages that have not yet paid for a sort.
    credit: usize,
}

impl Paging {
    pub fn grow_to(&mut self, humans: usize) -> Result {
        self.moves.grow_to(humans.div_ceil(PAGE), || 0)
    }

    /// Whether a human that moves between two cells is then read long before or after the others of its cache line.
    #[inline]
    pub fn is_far(&self, from: CellId, to: CellId) -> bool {
        from.index().abs_diff(to.index()) > self.moves.len() / 4
    }

    #[inline]
    pub fn note_move(&mut self, human: HumanRow) {
        let moves = &mut self.moves[human.index() / PAGE];
        *moves = moves.saturating_add(1);
        self.credit = self.credit.saturating_add(1);
    }

    /// Pages tend to fall due together. So a tick sorts only as many as its own moves pay for, at twice the rate at
    /// which they fall due.
    pub fn take_due<'a, R: Real>(
        &'a mut self,
        positions: &'a mut Positions<R>,
        rows: usize,
    ) -> (usize, impl Iterator<Item = Page<'a, R>> + Send) {
        let (pages, price) = (rows / PAGE, DUE as usize / 2);
        let affordable = self.credit / price;
        self.credit %= price;
        let moves = &mut self.moves[..if affordable == 0 || pages < FEWEST_PAGES { 0 } else { pages }];
        let count = moves.iter().filter(|&&moves| moves >= DUE).count().min(affordable);
        let due = moves.iter_mut().zip(positions.pages_mut()).filter(|(moves, _)| **moves >= DUE).take(count);
        (
            count,
            due.map(|(moves, page)| {
                *moves = 0;
                page
            }),
        )
    }

    pub fn bytes(&self) -> usize {
        self.moves.bytes()
    }
}
