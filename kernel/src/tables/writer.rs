//! The parallel copy from the columns of a set call into a table.

use std::ops::Range;

use super::placement::{CHUNK, Placement, Rows};
use crate::input::Column;
use crate::parallel::Workers;
use crate::real::{Point, Real};
use crate::storage::{Array, BitPart, BitSet, Key, bits};

/// Each thread owns a range of the table's rows.
pub(super) struct Writer<'a, Row> {
    pub placement: &'a Placement,
    /// Holds every row that the call names.
    pub span: Range<usize>,
    pub workers: &'a Workers,
    /// Gets the rows whose watched values changed.
    pub changed: &'a mut BitSet<Row>,
}

impl<Row: Key> Writer<'_, Row> {
    pub fn points<R: Real>(&mut self, source: &[Option<Column<'_>>; 3], target: &mut Array<Row, Point<R>>) {
        if source.iter().any(Option::is_some) {
            self.scatter(target, |input, points, _| Column::read_points(source, input, points));
        }
    }

    pub fn reals<R: Real>(&mut self, source: Option<Column<'_>>, target: &mut Array<Row, R>) {
        let Some(source) = source else { return };
        self.scatter(target, |input, reals, _| {
            source.zip(input, reals.iter_mut(), |real, value| *real = value.real());
        });
    }

    /// Writes masks or flags, and notes real changes only, so that a host may send them every frame.
    pub fn watched<T: Copy + Default + PartialEq + Send>(
        &mut self,
        source: Option<Column<'_>>,
        target: &mut Array<Row, T>,
        update: impl Fn(T, u64) -> T + Sync,
    ) {
        let Some(source) = source else { return };
        self.scatter(target, |input, items, note| {
            source.zip(input, items.iter_mut().enumerate(), |(index, item), value| {
                let new = update(*item, value.bits());
                if new != *item {
                    *item = new;
                    note(index);
                }
            });
        });
    }

    fn scatter<T: Copy + Default + Send>(&mut self, target: &mut [T], write: impl Write<T>) {
        let (count, span) = (self.placement.count(), &self.span);
        // Every part reads the whole placement, so there are no more than threads.
        let threads = self.workers.threads_for(count);
        let len = if threads == 1 { span.end } else { span.len().div_ceil(threads) };
        let len = len.max(1).next_multiple_of(BitSet::<Row>::PART);
        let parts = target[..span.end].chunks_mut(len).zip(self.changed.parts_mut(len));
        self.workers.for_each(count, parts.enumerate().skip(span.start / len), |(part, (items, changed))| {
            let mut part = Part { first: part * len, items, changed };
            // In the order of the call, so that the last write to an id wins.
            for (input, rows) in self.placement.chunks() {
                match rows {
                    Rows::Run(rows) => part.write_run(input, rows, &write),
                    Rows::Each(rows) => part.write_each(input, rows, &write),
                }
            }
        });
    }
}

/// Updates items from consecutive rows of the call, given the first. It passes on the index of each that it changed.
trait Write<T>: Fn(usize, &mut [T], &mut dyn FnMut(usize)) + Sync {}

impl<T, F: Fn(usize, &mut [T], &mut dyn FnMut(usize)) + Sync> Write<T> for F {}

/// One thread's range of a column. It ignores rows outside it.
struct Part<'a, T> {
    first: usize,
    items: &'a mut [T],
    changed: BitPart<'a>,
}

impl<T: Copy + Default> Part<'_, T> {
    fn write_run(&mut self, input: usize, rows: Range<usize>, write: impl Write<T>) {
        let (start, end) = (rows.start.max(self.first), rows.end.min(self.first + self.items.len()));
        if start < end {
            let (input, offset) = (input + (start - rows.start), start - self.first);
            write(input, &mut self.items[offset..end - self.first], &mut |index| self.changed.insert(offset + index));
        }
    }

    /// Gathers, updates and puts back, so that the cache misses overlap and `write` sees a run.
    fn write_each(&mut self, input: usize, rows: &[u32], write: impl Write<T>) {
        let offset = |index: usize| (rows[index] as usize).wrapping_sub(self.first);
        let ours = (0..rows.len()).fold(0, |ours, index| ours | u64::from(offset(index) < self.items.len()) << index);
        let copies = &mut [T::default(); CHUNK][..rows.len()];
        bits(ours).for_each(|index| copies[index] = self.items[offset(index)]);
        let mut changed = 0;
        write(input, copies, &mut |index| changed |= 1 << index);
        bits(ours).for_each(|index| self.items[offset(index)] = copies[index]);
        bits(ours & changed).for_each(|index| self.changed.insert(offset(index)));
    }
}
