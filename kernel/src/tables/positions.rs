//! The humans' positions, stored so that both the host's order and the scan's order read them well.
//!
//! Set calls come by row and the scan goes by place, and in a large table a copy from one order to the other costs a
//! cache miss for each human. So each *page* of consecutive rows is kept sorted by place. A set call scatters only
//! within a page, which stays in the cache, and the scan reads every page from its start to its end, using all of
//! each line that it loads. The order within a page affects speed only.

use std::ops::{Index, IndexMut};

use super::rows::HumanRow;
use crate::error::Result;
use crate::parallel::Workers;
use crate::real::{Point, Real, Shift};
use crate::storage::{Array, BitSet, Buffer, Key, key, mirror, mix, prefetch};

key! {
    /// Where a human's x is among all the coordinates. It is on the same page as the row.
    Slot
}

/// Rows in a page.
pub(crate) const PAGE: usize = 4096;

#[derive(Default)]
pub(crate) struct Positions<R> {
    /// Triples, so that a position is one cache line and not three. There is a spare one at the end.
    points: Buffer<Point<R>>,
    /// A copy as of the last tick, with the same slots, where it is kept.
    past: Buffer<Point<R>>,
    /// Each row's slot, from the start of its page.
    offsets: Array<HumanRow, u16>,
}

mirror!([R: Real] Positions<R> { points, past, offsets });

impl<R: Real> Positions<R> {
    pub(super) fn grow_to(&mut self, rows: usize) -> Result {
        self.points.grow_to(rows + 1, || R::NOWHERE)?;
        let mut next = self.offsets.len()..;
        self.offsets.grow_to(rows, || (next.next().unwrap_or(0) % PAGE) as u16)
    }

    #[inline(always)]
    pub fn slot(&self, row: HumanRow) -> Slot {
        Slot::new(3 * self.place(row))
    }

    #[inline(always)]
    fn place(&self, row: HumanRow) -> usize {
        row.index() / PAGE * PAGE + usize::from(self.offsets[row])
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, row: HumanRow) {
        self.offsets.prefetch(row);
    }

    #[inline(always)]
    pub fn reader(&self) -> Points<'_, R> {
        Points(self.points.as_flattened())
    }

    /// Empty, unless they are kept. A row that no tick has seen is nowhere.
    #[inline(always)]
    pub fn past_reader(&self) -> Points<'_, R> {
        Points(self.past.as_flattened())
    }

    pub(super) fn keep_past(&mut self) -> Result {
        self.past.grow_to(self.points.len(), || R::NOWHERE)
    }

    /// Brings the copy up to date with the rows that moved.
    pub(super) fn remember(&mut self, moved: &BitSet<HumanRow>, workers: &Workers) {
        let (points, offsets) = (&self.points, &self.offsets);
        workers.for_each(moved.len(), moved.select(PAGE, self.past.chunks_mut(PAGE)), |(rows, past)| {
            let page = &points[rows.start..][..past.len()];
            if moved.iter_in(rows.clone()).nth(PAGE / 16).is_some() {
                past.copy_from_slice(page);
            } else {
                moved.iter_in(rows).map(|row| usize::from(offsets[row])).for_each(|at| past[at] = page[at]);
            }
        });
    }

    pub(super) fn set_past(&mut self, row: HumanRow, position: Point<R>) {
        let place = self.place(row);
        self.past[place] = position;
    }

    pub(super) fn shift(&mut self, shift: Shift, workers: &Workers) {
        let work = (self.points.len() + self.past.len()).saturating_mul(3);
        let pages = self.points.chunks_mut(PAGE).chain(self.past.chunks_mut(PAGE));
        workers.for_each(work, pages, |page| page.iter_mut().for_each(|point| shift.apply(point)));
    }

    /// The points, and each row's place on its page.
    pub(super) fn for_writing(&mut self) -> (&mut [Point<R>], &[u16]) {
        (&mut self.points, &self.offsets)
    }

    /// The pages that are full.
    pub fn pages_mut(&mut self) -> impl Iterator<Item = Page<'_, R>> + Send {
        let pages = self.points.as_chunks_mut().0.iter_mut().zip(self.offsets.as_chunks_mut().0);
        let mut pasts = self.past.as_chunks_mut().0.iter_mut();
        let page = move |(first, (points, offsets))| Page { first, points, past: pasts.next(), offsets };
        (0..).step_by(PAGE).zip(pages).map(page)
    }

    pub(super) fn bytes(&self) -> usize {
        self.points.bytes() + self.past.bytes() + self.offsets.bytes()
    }
}

impl<R: Real> Index<HumanRow> for Positions<R> {
    type Output = Point<R>;

    #[inline(always)]
    fn index(&self, row: HumanRow) -> &Point<R> {
        &self.points[self.place(row)]
    }
}

impl<R: Real> IndexMut<HumanRow> for Positions<R> {
    fn index_mut(&mut self, row: HumanRow) -> &mut Point<R> {
        let place = self.place(row);
        &mut self.points[place]
    }
}

/// The positions by slot, for an inner loop.
#[derive(Clone, Copy)]
pub(crate) struct Points<'a, R>(&'a [R]);

impl<'a, R: Real> Points<'a, R> {
    #[inline(always)]
    pub fn get(self, slot: Slot) -> Point<R> {
        let &[x, y, z, _] = self.padded(slot);
        [x, y, z]
    }

    /// A position and a fourth number that means nothing, so that it loads as one vector.
    #[inline(always)]
    pub fn padded(self, slot: Slot) -> &'a [R; 4] {
        self.0[slot.index()..slot.index() + 4].first_chunk().expect("it has four")
    }

    #[inline(always)]
    pub fn prefetch(self, slot: Slot) {
        prefetch(self.0.as_ptr().wrapping_add(slot.index() + 2));
    }

    /// Starts loading the cache line after a position's, which holds the page's next humans in the order of the scan.
    #[inline(always)]
    pub fn prefetch_after(self, slot: Slot) {
        prefetch(self.0.as_ptr().wrapping_add(slot.index() + 2).wrapping_byte_add(64));
    }
}

pub(crate) struct Page<'a, R> {
    /// Its first row.
    first: usize,
    points: &'a mut [Point<R>; PAGE],
    past: Option<&'a mut [Point<R>; PAGE]>,
    offsets: &'a mut [u16; PAGE],
}

impl<R: Real> Page<'_, R> {
    pub fn rows(&self) -> impl Iterator<Item = HumanRow> + use<R> {
        (self.first..self.first + PAGE).map(HumanRow::new)
    }

    pub fn slot(&self, row: HumanRow) -> Slot {
        Slot::new(3 * (self.first + usize::from(self.offsets[row.index() % PAGE])))
    }

    /// Orders the positions by `key`, which must be below [`PAGE`]. Their copy must be up to date, and stays so.
    pub fn sort(&mut self, key: impl Fn(HumanRow) -> usize) {
        let keys: [u16; PAGE] = std::array::from_fn(|row| key(HumanRow::new(self.first + row)) as u16);
        let mut cursors = [0_u16; PAGE];
        keys.iter().for_each(|&key| cursors[usize::from(key)] += 1);
        // The scan reads all pages in step. If all began at their starts, they would fight over the same cache sets.
        let start = (mix(self.first as u64) as usize % PAGE) as u16;
        cursors.iter_mut().fold(start, |next, cursor| next + std::mem::replace(cursor, next));

        let mut targets = [0_u16; PAGE];
        for (offset, key) in self.offsets.iter_mut().zip(keys.iter().map(|&key| usize::from(key))) {
            let target = cursors[key] % PAGE as u16;
            cursors[key] += 1;
            targets[usize::from(std::mem::replace(offset, target))] = target;
        }
        // By swaps, since a copy of the page would be too much for the stack of a host's fibre.
        for at in 0..PAGE {
            while usize::from(targets[at]) != at {
                self.points.swap(at, targets[at].into());
                let target = targets[at].into();
                targets.swap(at, target);
            }
        }
        if let Some(past) = &mut self.past {
            past.copy_from_slice(self.points);
        }
    }
}
