//! The parallel copy from the columns of a set call into a table.
//!
//! It marks the rows whose values really change, so a host may send everything every frame.

use std::ops::Range;

use bytemuck::{Pod, bytes_of};

use super::placement::{CHUNK, Placement, Rows};
use super::positions::PAGE;
use crate::input::Column;
use crate::parallel::Workers;
use crate::real::{Point, Real};
use crate::storage::{BitPart, BitSet, Key, for_each_loaded, prefetch, prefetch_span};

pub(super) trait Item: Pod + Send + Sync {}

impl<T: Pod + Send + Sync> Item for T {}

/// Each job owns a range of the table's rows.
pub(super) struct Writer<'a, Row> {
    pub placement: &'a Placement,
    /// Holds every row that the call names.
    pub span: Range<usize>,
    pub workers: &'a Workers,
    pub changed: &'a mut BitSet<Row>,
    pub reset: &'a mut BitSet<Row>,
}

/// Each row's place on its page, for the columns that are in the order of the rows.
static IN_ORDER: [u16; PAGE] = {
    let (mut offsets, mut row) = ([0; PAGE], 0);
    while row < PAGE {
        offsets[row] = row as u16;
        row += 1;
    }
    offsets
};

/// How to write one column.
#[derive(Clone, Copy)]
struct Field<'a, T, Read> {
    /// Each row's place on its page, unless they are in order.
    offsets: Option<&'a [u16]>,
    /// The call's rows, if they are whole items already.
    ready: Option<&'a [T]>,
    /// Updates items from consecutive rows of the call, given the first.
    read: Read,
    /// Whether `read` leaves part of an item as it is.
    partial: bool,
    /// Whether a change resets the row.
    resets: bool,
}

impl<Row: Key> Writer<'_, Row> {
    /// One that marks the rows that change in another set.
    pub fn marking<'a>(&'a mut self, changed: &'a mut BitSet<Row>) -> Writer<'a, Row> {
        Writer { placement: self.placement, span: self.span.clone(), workers: self.workers, changed, reset: self.reset }
    }

    pub fn points<R: Real>(
        &mut self,
        source: &[Option<Column<'_>>; 3],
        target: &mut [Point<R>],
        offsets: Option<&[u16]>,
    ) {
        if source.iter().any(Option::is_some) {
            let read = |input, points: &mut [Point<R>]| Column::read_points(source, input, points);
            let (ready, partial) = (Column::as_points(source), source.iter().any(Option::is_none));
            self.write(target, Field { offsets, ready, read, partial, resets: false });
        }
    }

    pub fn reals<T: Item, R: Real>(
        &mut self,
        source: Option<Column<'_>>,
        target: &mut [T],
        set: impl Fn(&mut T, R) + Sync,
    ) {
        let Some(source) = source else { return };
        let read = |input, items: &mut [T]| source.zip(input, items.iter_mut(), |item, value| set(item, value.real()));
        let partial = size_of::<T>() > size_of::<R>();
        self.write(target, Field { offsets: None, ready: None, read, partial, resets: false });
    }

    /// Writes masks or flags.
    pub fn rules<T: Item>(&mut self, source: Option<Column<'_>>, target: &mut [T], set: impl Fn(&mut T, u64) + Sync) {
        let Some(source) = source else { return };
        let read = |input, items: &mut [T]| source.zip(input, items.iter_mut(), |item, value| set(item, value.bits()));
        let partial = size_of::<T>() > size_of::<u64>();
        self.write(target, Field { offsets: None, ready: None, read, partial, resets: true });
    }

    /// Writes body radii, which decide where a human may sit.
    pub fn bodies<R: Real>(&mut self, source: Option<Column<'_>>, target: &mut [R]) {
        let Some(source) = source else { return };
        let read = |input, items: &mut [R]| source.zip(input, items.iter_mut(), |item, value| *item = value.real());
        self.write(target, Field { offsets: None, ready: None, read, partial: false, resets: true });
    }

    fn write<T: Item>(&mut self, target: &mut [T], field: Field<'_, T, impl Fn(usize, &mut [T]) + Copy + Sync>) {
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
struct Part<'a, T, Read> {
    first: usize,
    items: &'a mut [T],
    marks: BitPart<'a>,
    field: Field<'a, T, Read>,
}

impl<T: Item, Read: Fn(usize, &mut [T]) + Copy> Part<'_, T, Read> {
    fn write_run(&mut self, input: usize, rows: Range<usize>) {
        let Field { offsets, ready, read, partial, resets } = self.field;
        let (mut row, end) = (rows.start.max(self.first), rows.end.min(self.first + self.items.len()));
        let mut copies = [T::zeroed(); CHUNK];
        while row < end {
            let (input, len) = (input + (row - rows.start), (CHUNK - row % CHUNK).min(end - row));
            // The processor cannot foresee writes that jump about in a page, so the next page is loaded meanwhile.
            if offsets.is_some() && row + PAGE < rows.end {
                prefetch_span(self.items.as_ptr().wrapping_add(row + PAGE - self.first), CHUNK);
            }
            let page = &mut self.items[row / PAGE * PAGE - self.first..];
            let offsets = &offsets.map_or(&IN_ORDER[row % PAGE..], |offsets| &offsets[row..])[..len];
            let values = if let Some(ready) = ready {
                prefetch_span(ready.as_ptr().wrapping_add(input + 4 * CHUNK), CHUNK);
                &ready[input..][..len]
            } else {
                if partial {
                    copies.iter_mut().zip(offsets).for_each(|(copy, &at)| *copy = page[usize::from(at)]);
                }
                read(input, &mut copies[..len]);
                &copies[..len]
            };
            // A needless mark only costs time. So where a sample all changed, the rest are not compared.
            let differs = |index: usize| differ(&page[usize::from(offsets[index])], &values[index]);
            let changed = if !resets && [0, len / 3, len / 2, len - 1].into_iter().all(differs) {
                u64::MAX >> (CHUNK - len)
            } else {
                (0..len).rfold(0, |changed, index| 2 * changed + u64::from(differs(index)))
            };
            if changed != 0 {
                values.iter().zip(offsets).for_each(|(&value, &at)| page[usize::from(at)] = value);
                self.marks.insert_word((row - self.first) / CHUNK, changed << (row % CHUNK));
            }
            row += len;
        }
    }

    fn write_each(&mut self, input: usize, rows: &[u32]) {
        const BATCH: usize = 1024;
        let (Field { offsets, ready, read, partial, .. }, first) = (self.field, self.first);
        let (items, len) = (self.items.as_ptr(), self.items.len());
        let place = |row: usize| offsets.map_or(row, |offsets| row / PAGE * PAGE + usize::from(offsets[row])) - first;
        let mut ours = [0; BATCH];
        for (input, rows) in (input..).step_by(BATCH).zip(rows.chunks(BATCH)) {
            let mut count = 0;
            for (index, &row) in (0_u16..).zip(rows) {
                ours[count] = index;
                count += usize::from((row as usize).wrapping_sub(first) < len);
            }
            let row = |index: &u16| rows[usize::from(*index)] as usize;
            let load_offset = |index: &u16| offsets.map_or((), |offsets| prefetch(&offsets[row(index)]));
            let load_item = |index: &u16| {
                let item = items.wrapping_add(place(row(index)));
                prefetch(item);
                prefetch(item.wrapping_add(1).wrapping_byte_sub(1));
            };
            for_each_loaded(&ours[..count], load_offset, load_item, |index| {
                let (input, item) = (input + usize::from(*index), &mut self.items[place(row(index))]);
                let mut value = [if partial { *item } else { T::zeroed() }];
                match ready {
                    Some(ready) => value = [ready[input]],
                    None => read(input, &mut value),
                }
                let offset = row(index) - first;
                self.marks.insert_word(offset / 64, u64::from(differ(item, &value[0])) << (offset % 64));
                [*item] = value;
            });
        }
    }
}

/// Bit for bit, so that a NaN equals itself.
#[inline(always)]
fn differ<T: Pod>(a: &T, b: &T) -> bool {
    bytes_of(a) != bytes_of(b)
}
