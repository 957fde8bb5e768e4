//! The parallel copy from the columns of a set call into a table.
//!
//! It notes only the rows whose values really change, so a host may send everything every frame.

use std::ops::Range;

use bytemuck::{Pod, bytes_of};

use super::placement::{CHUNK, Placement, Rows};
use super::positions::PAGE;
use crate::input::Column;
use crate::parallel::Workers;
use crate::real::{Point, Real};
use crate::storage::{BitPart, BitSet, Key, prefetch, prefetch_all};

/// Each job owns a range of the table's rows.
pub(super) struct Writer<'a, Row> {
    pub placement: &'a Placement,
    /// Holds every row that the call names.
    pub span: Range<usize>,
    pub workers: &'a Workers,
    pub changed: &'a mut BitSet<Row>,
    pub reset: &'a mut BitSet<Row>,
}

/// How to write one column.
#[derive(Clone, Copy)]
struct Field<Place, Read> {
    /// From a row to its item, which must be on the same page.
    place: Place,
    /// Updates items from consecutive rows of the call, given the first.
    read: Read,
    /// Whether `read` leaves part of an item as it is.
    partial: bool,
    /// Whether a change resets the row.
    resets: bool,
}

impl<Row: Key> Writer<'_, Row> {
    pub fn points<R: Real>(
        &mut self,
        source: &[Option<Column<'_>>; 3],
        target: &mut [Point<R>],
        place: impl Fn(usize) -> usize + Copy + Sync,
    ) {
        if source.iter().any(Option::is_some) {
            let read = |input, points: &mut [Point<R>]| Column::read_points(source, input, points);
            self.write(target, Field { place, read, partial: source.iter().any(Option::is_none), resets: false });
        }
    }

    pub fn reals<T: Pod + Send, R: Real>(&mut self, source: Option<Column<'_>>, target: &mut [T], set: fn(&mut T, R)) {
        let Some(source) = source else { return };
        let read = |input, items: &mut [T]| source.zip(input, items.iter_mut(), |item, value| set(item, value.real()));
        self.write(target, Field { place: |row| row, read, partial: size_of::<T>() > size_of::<R>(), resets: false });
    }

    /// Writes masks or flags.
    pub fn rules<T: Pod + Send>(
        &mut self,
        source: Option<Column<'_>>,
        target: &mut [T],
        set: impl Fn(&mut T, u64) + Sync,
    ) {
        let Some(source) = source else { return };
        let read = |input, items: &mut [T]| source.zip(input, items.iter_mut(), |item, value| set(item, value.bits()));
        self.write(target, Field { place: |row| row, read, partial: size_of::<T>() > size_of::<u64>(), resets: true });
    }

    fn write<T: Pod + Send>(
        &mut self,
        target: &mut [T],
        field: Field<impl Fn(usize) -> usize + Copy + Sync, impl Fn(usize, &mut [T]) + Copy + Sync>,
    ) {
        let (mut work, mut segments) = (2 * self.placement.count(), 0);
        for (_, rows) in self.placement.segments() {
            let scattered = if let Rows::Each(rows) = rows { rows.len() } else { 0 };
            (work, segments) = (work.saturating_add(8 * scattered), segments + 1 + scattered);
        }
        // Every part reads the whole placement, so a long one gets no more parts than threads.
        let (span, threads) = (&self.span, self.workers.threads_for(work));
        let parts = if segments > self.placement.count() / 256 { threads } else { 8 * threads };
        let len = if threads == 1 { span.end } else { span.len().div_ceil(parts) };
        let len = len.max(1).next_multiple_of(BitSet::<Row>::PART);

        let marks = if field.resets { &mut *self.reset } else { &mut *self.changed };
        let parts = target.chunks_mut(len).zip(marks.parts_mut(len)).enumerate();
        self.workers.for_each(work, parts.take(span.end.div_ceil(len)).skip(span.start / len), |(index, part)| {
            let mut part = Part { first: index * len, items: part.0, marks: part.1, field };
            // In the order of the call, so that the last write to an id wins.
            for (input, rows) in self.placement.segments() {
                match rows {
                    Rows::Run(rows) => part.write_run(input, rows),
                    Rows::Each(rows) => part.write_each(input, rows),
                }
            }
        });
    }
}

/// One job's range of a column. It ignores rows outside it.
struct Part<'a, T, Place, Read> {
    first: usize,
    items: &'a mut [T],
    marks: BitPart<'a>,
    field: Field<Place, Read>,
}

impl<T: Pod, Place: Fn(usize) -> usize + Copy, Read: Fn(usize, &mut [T]) + Copy> Part<'_, T, Place, Read> {
    fn write_run(&mut self, input: usize, rows: Range<usize>) {
        let (Field { place, read, partial, .. }, first, items) = (self.field, self.first, &mut *self.items);
        let (start, end) = (rows.start.max(first), rows.end.min(first + items.len()));
        let mut values = [T::zeroed(); CHUNK];
        for row in (start..end).step_by(CHUNK) {
            let values = &mut values[..CHUNK.min(end - row)];
            // The processor cannot foresee writes that jump about in a page, so the next page is loaded meanwhile.
            if row + PAGE + CHUNK <= end {
                prefetch_all(&items[row + PAGE - first..][..CHUNK]);
            }
            if partial {
                (row..).zip(values.iter_mut()).for_each(|(row, value)| *value = items[place(row) - first]);
            }
            read(input + (row - rows.start), values);
            let mut changed = 0;
            for (index, &value) in values.iter().enumerate().rev() {
                changed = 2 * changed + u64::from(replace(&mut items[place(row + index) - first], value));
            }
            self.marks.insert(row - first, changed);
        }
    }

    /// In short loops, so that the cache misses overlap.
    fn write_each(&mut self, input: usize, rows: &[u32]) {
        let (Field { place, read, partial, .. }, first, items) = (self.field, self.first, &mut *self.items);
        let (mut values, mut ours, mut places) = ([T::zeroed(); CHUNK], [0; CHUNK], [0; CHUNK]);
        for (input, rows) in (input..).step_by(CHUNK).zip(rows.chunks(CHUNK)) {
            let mut count = 0;
            for (index, &row) in rows.iter().enumerate() {
                ours[count] = index;
                count += usize::from((row as usize).wrapping_sub(first) < items.len());
            }
            for &index in &ours[..count] {
                places[index] = place(rows[index] as usize) - first;
                prefetch(items.as_ptr().wrapping_add(places[index]));
            }
            if partial {
                ours[..count].iter().for_each(|&index| values[index] = items[places[index]]);
            }
            read(input, &mut values[..rows.len()]);
            for &index in &ours[..count] {
                if replace(&mut items[places[index]], values[index]) {
                    self.marks.insert(rows[index] as usize - first, 1);
                }
            }
        }
    }
}

/// Says whether any bit changed.
#[inline(always)]
fn replace<T: Pod>(item: &mut T, value: T) -> bool {
    bytes_of(&std::mem::replace(item, value)) != bytes_of(&value)
}
