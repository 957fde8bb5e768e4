//! Where each row of one set call goes in its table.
//!
//! Hosts tend to send ids in the order in which they first did, so most chunks of a call are runs of table rows. For
//! the other chunks it keeps the ids too, so that the next call in much the same order need not look them up.

use std::ops::Range;

use crate::error::Result;
use crate::storage::{Buffer, mirror};

pub(crate) const CHUNK: usize = 64;

/// As a head: the chunk is no run, so `rows` has its rows. As a row: the id has none yet.
pub(super) const NO_ROW: u32 = u32::MAX;

const SHORTEST_RUN: usize = 16;

/// Consecutive rows of the call that are one run, or that hold none.
#[derive(Clone, Copy)]
struct Segment {
    input: u32,
    len: u32,
    head: u32,
}

/// Where one segment of the call goes.
pub(super) enum Rows<'a> {
    Run(Range<usize>),
    Each(&'a [u32]),
}

/// One chunk to fill in. It still holds what the call before left there.
pub(super) struct Chunk<'a> {
    /// Its first row of the call.
    pub input: usize,
    pub head: &'a mut u32,
    pub rows: &'a mut [u32],
    /// The ids of `rows`. Empty if the placement keeps none.
    pub ids: &'a mut [u64],
}

#[derive(Default)]
pub(super) struct Placement {
    count: usize,
    /// The first row of each chunk.
    heads: Buffer<u32>,
    rows: Buffer<u32>,
    ids: Buffer<u64>,
    segments: Buffer<Segment>,
}

mirror!([] Placement { heads, rows, ids; .. count, segments });

impl Placement {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn reserve(&mut self, count: usize, keep_ids: bool) -> Result {
        self.heads.grow_to(count.div_ceil(CHUNK), || NO_ROW)?;
        self.segments.reserve(count.div_ceil(SHORTEST_RUN))?;
        self.rows.grow_to(count, || NO_ROW)?;
        self.ids.reserve(if keep_ids { count } else { 0 })
    }

    /// Begins a call. Says how many rows have their ids from the call before, wherever the head is [`NO_ROW`].
    pub fn start(&mut self, count: usize, keep_ids: bool) -> Result<usize> {
        self.reserve(count, keep_ids)?;
        let (before, kept) = (self.ids.len(), if keep_ids { count } else { 0 });
        self.ids.truncate(kept);
        self.ids.grow_to(kept, || 0)?;
        self.count = count;
        self.segments.clear();
        Ok(before.min(kept))
    }

    /// The chunks, in groups that are worth a job.
    pub fn groups_mut(&mut self) -> impl Iterator<Item = impl Iterator<Item = Chunk<'_>>> + Send {
        const GROUP: usize = 32;
        let groups = self.heads.chunks_mut(GROUP).zip(self.rows[..self.count].chunks_mut(GROUP * CHUNK));
        let mut ids = self.ids.chunks_mut(GROUP * CHUNK);
        (0..).step_by(GROUP * CHUNK).zip(groups).map(move |(first, (heads, rows))| {
            let mut ids = ids.next().unwrap_or_default().chunks_mut(CHUNK);
            let chunks = (first..).step_by(CHUNK).zip(heads.iter_mut().zip(rows.chunks_mut(CHUNK)));
            chunks.map(move |(input, (head, rows))| Chunk { input, head, rows, ids: ids.next().unwrap_or_default() })
        })
    }

    /// Call it once the chunks are filled in. It finds the shorter runs too, which a host's swaps and removals leave.
    pub fn finish(&mut self) {
        let Self { count, heads, rows, segments, .. } = self;
        let mut append = |len: usize, head: u32| match segments.last_mut() {
            Some(last) if last.head.saturating_add(last.len) == head => last.len += len as u32,
            last => {
                let input = last.map_or(0, |last| last.input + last.len);
                segments.extend_reserved([Segment { input, len: len as u32, head }]);
            }
        };
        for (&head, rows) in heads.iter().zip(rows[..*count].chunks(CHUNK)) {
            if head != NO_ROW {
                append(rows.len(), head);
                continue;
            }
            for rows in rows.chunks(SHORTEST_RUN) {
                let is_run = rows.iter().zip(u64::from(rows[0])..).all(|(&row, next)| u64::from(row) == next);
                append(rows.len(), if is_run { rows[0] } else { NO_ROW });
            }
        }
    }

    /// Instead of filling in the chunks, if the whole call is one run.
    pub fn finish_as_run(&mut self, head: u32) {
        self.segments.extend_reserved([Segment { input: 0, len: self.count as u32, head }]);
    }

    /// The rows of the call that have no row in the table, each with the place to note one.
    pub fn unplaced(&mut self) -> impl Iterator<Item = (usize, &mut u32)> {
        let mut rest = &mut self.rows[..];
        let segments = self.segments.iter().map_while(move |it| Some((it, rest.split_off_mut(..it.len as usize)?)));
        let scattered = segments.filter(|(segment, _)| segment.head == NO_ROW);
        scattered.flat_map(|(segment, rows)| (segment.input as usize..).zip(rows)).filter(|(_, row)| **row == NO_ROW)
    }

    /// Each segment, with its first row of the call.
    pub fn segments(&self) -> impl Iterator<Item = (usize, Rows<'_>)> {
        self.segments.iter().map(|&Segment { input, len, head }| {
            let (input, len, first) = (input as usize, len as usize, head as usize);
            (input, if head == NO_ROW { Rows::Each(&self.rows[input..][..len]) } else { Rows::Run(first..first + len) })
        })
    }

    pub fn bytes(&self) -> usize {
        self.heads.bytes() + self.rows.bytes() + self.ids.bytes() + self.segments.bytes()
    }
}
