//! Keeps each page of the positions in the order in which the scan reads them, a few pages at a time.

use super::tree::CellId;
use crate::error::Result;
use crate::parallel::Workers;
use crate::real::Real;
use crate::storage::{Buffer, Key, Relaxed, mirror, prefetch};
use crate::tables::{HumanRow, PAGE, Positions, Slot};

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

mirror!([] Paging { moves, credit });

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
    ///
    /// `turn` says when the scan reads a human, below [`PAGE`], and `slot` is where its cell keeps its slot.
    pub fn sort_some<'a, R: Real>(
        &mut self,
        (positions, rows): (&mut Positions<R>, usize),
        turn: impl Fn(HumanRow) -> usize + Sync,
        slot: impl Fn(HumanRow) -> Option<&'a Relaxed<Slot>> + Sync,
        workers: &Workers,
    ) {
        let (pages, price) = (rows / PAGE, DUE as usize / 2);
        let affordable = self.credit / price;
        self.credit %= price;
        if affordable == 0 || pages < FEWEST_PAGES {
            return;
        }
        let count = self.moves[..pages].iter().filter(|&&moves| moves >= DUE).count().min(affordable);
        let due = self.moves.iter_mut().zip(positions.pages_mut()).filter(|(moves, _)| **moves >= DUE).take(count);
        workers.for_each(count.saturating_mul(30 * PAGE), due, |(moves, mut page)| {
            *moves = 0;
            page.sort(&turn);
            let mut ahead = page.rows().skip(16);
            for row in page.rows() {
                ahead.next().and_then(&slot).inspect(|&slot| prefetch(slot));
                slot(row).inspect(|slot| slot.set(page.slot(row)));
            }
        });
    }

    pub fn bytes(&self) -> usize {
        self.moves.bytes()
    }
}
