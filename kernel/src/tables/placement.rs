//! Where each row of one set call goes in its table, and the parallel copy that takes it there.
//!
//! Hosts tend to send ids in the order in which they first did, so most chunks of a call are runs of table rows.

use std::ops::Range;

use crate::error::Result;
use crate::input::{Column, Value};
use crate::parallel::Workers;
use crate::real::{Point, Real};
use crate::storage::{Array, BitPart, BitSet, Buffer, Key};

pub(super) const CHUNK: usize = 64;

/// As a head: the chunk is no run, so `rows` has its rows. As a row: the id has none yet.
pub(super) const NO_ROW: u32 = u32::MAX;

/// A run this long is still in the L1 cache when its second and third columns are written.
const LONGEST_RUN: usize = 1024;

/// Consecutive rows of the call, from `input`, that go to consecutive rows of the table.
pub(super) struct Run {
    pub input: usize,
    pub rows: Range<usize>,
}

#[derive(Default)]
pub(super) struct Placement {
    count: usize,
    /// The first row of each chunk.
    heads: Buffer<u32>,
    rows: Buffer<u32>,
    /// Holds every row that the call names.
    pub span: Range<usize>,
}

impl Placement {
    pub fn reserve(&mut self, count: usize) -> Result {
        self.heads.grow_to(count.div_ceil(CHUNK), || NO_ROW)?;
        self.rows.grow_to(count, || NO_ROW)
    }

    pub fn start(&mut self, count: usize) -> Result {
        self.reserve(count)?;
        self.count = count;
        Ok(())
    }

    /// Groups of chunks to fill in: the first row of the call that each is about, its heads, and its rows.
    pub fn groups_mut(&mut self) -> impl Iterator<Item = (usize, &mut [u32], &mut [u32])> + Send {
        const GROUP: usize = 128;
        let groups = self.heads.chunks_mut(GROUP).zip(self.rows[..self.count].chunks_mut(GROUP * CHUNK));
        groups.enumerate().map(|(group, (heads, rows))| (group * GROUP * CHUNK, heads, rows))
    }

    /// The rows of the call that have no row in the table, each with the place to note one.
    pub fn unplaced(&mut self) -> impl Iterator<Item = (usize, &mut u32)> {
        let chunks = self.heads.iter().zip(self.rows[..self.count].chunks_mut(CHUNK)).enumerate();
        let scattered = chunks.filter(|(_, (head, _))| **head == NO_ROW);
        scattered.flat_map(|(chunk, (_, rows))| (chunk * CHUNK..).zip(rows)).filter(|(_, row)| **row == NO_ROW)
    }

    /// In the order of the call, so that the last write to an id wins.
    #[inline(always)]
    pub fn for_each_run(&self, mut visit: impl FnMut(Run)) {
        let mut run = Run { input: 0, rows: 0..0 };
        let mut extend = |input: usize, row: usize, len: usize| {
            if run.rows.end == row && run.rows.len() < LONGEST_RUN {
                run.rows.end += len;
            } else {
                let done = std::mem::replace(&mut run, Run { input, rows: row..row + len });
                if !done.rows.is_empty() {
                    visit(done);
                }
            }
        };
        for (chunk, (&head, rows)) in self.heads.iter().zip(self.rows[..self.count].chunks(CHUNK)).enumerate() {
            if head == NO_ROW {
                (chunk * CHUNK..).zip(rows).for_each(|(input, &row)| extend(input, row as usize, 1));
            } else {
                extend(chunk * CHUNK, head as usize, rows.len());
            }
        }
        extend(self.count, usize::MAX, 0);
    }

    pub fn bytes(&self) -> usize {
        self.heads.bytes() + self.rows.bytes()
    }
}

/// Copies the columns of one call into a table. Each thread owns a range of the table's rows.
pub(super) struct Writer<'a, Row> {
    pub placement: &'a Placement,
    pub workers: &'a Workers,
    /// Gets the rows whose watched values changed.
    pub changed: &'a mut BitSet<Row>,
}

impl<Row: Key> Writer<'_, Row> {
    pub fn points<R: Real>(&mut self, source: &[Option<Column<'_>>; 3], target: &mut Array<Row, Point<R>>) {
        if source.iter().any(Option::is_some) {
            self.scatter(target, |run, points, _| Column::read_points(source, run.input, &mut points[run.rows]));
        }
    }

    pub fn reals<R: Real>(&mut self, source: Option<Column<'_>>, target: &mut Array<Row, R>) {
        let Some(source) = source else { return };
        self.scatter(target, |run, reals, _| {
            source.zip(run.input, reals[run.rows].iter_mut(), |real, value| *real = value.real());
        });
    }

    /// Writes masks or flags, and notes real changes only, so that a host may send them every frame.
    pub fn watched<T: Copy + PartialEq + Send>(
        &mut self,
        source: Option<Column<'_>>,
        target: &mut Array<Row, T>,
        update: impl Fn(T, u64) -> T + Sync,
    ) {
        let Some(source) = source else { return };
        self.scatter(target, |run, items, changed| {
            let targets = run.rows.clone().zip(&mut items[run.rows]);
            source.zip(run.input, targets, |(row, item), value: Value| {
                let new = update(*item, value.bits());
                if new != *item {
                    *item = new;
                    changed.insert(row);
                }
            });
        });
    }

    /// Calls `write` with each run, cut to one part of `target` and counted from that part's start.
    fn scatter<T: Send>(&mut self, target: &mut [T], write: impl Fn(Run, &mut [T], &mut BitPart<'_>) + Sync) {
        let Placement { count, ref span, .. } = *self.placement;
        let threads = self.workers.threads_for(count);
        // Every part reads the whole placement, so parts are few.
        let len = if threads == 1 { span.end } else { span.len() / (2 * threads) };
        let len = len.max(1).next_multiple_of(BitSet::<Row>::PART);
        let parts = target[..span.end].chunks_mut(len).zip(self.changed.parts_mut(len));
        self.workers.for_each(count, parts.enumerate().skip(span.start / len), |(part, (items, mut changed))| {
            let first = part * len;
            self.placement.for_each_run(|run| {
                let (start, end) = (run.rows.start.max(first), run.rows.end.min(first + len));
                if start < end {
                    let input = run.input + (start - run.rows.start);
                    write(Run { input, rows: start - first..end - first }, items, &mut changed);
                }
            });
        });
    }
}
