//! Where each row of one set call goes in its table.
//!
//! Hosts tend to send ids in the order in which they first did, so most chunks of a call are runs of table rows. For
//! the other chunks it keeps the ids too, so that the next call in much the same order need not look them up.

use std::ops::Range;

use crate::error::Result;
use crate::storage::Buffer;

pub(super) const CHUNK: usize = 64;

/// As a head: the chunk is no run, so `rows` has its rows. As a row: the id has none yet.
pub(super) const NO_ROW: u32 = u32::MAX;

/// A run this long is still in the cache when its second and third columns are written.
const LONGEST_RUN: usize = 2048;

/// Where one chunk of the call goes.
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
}

impl Placement {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn reserve(&mut self, count: usize, keep_ids: bool) -> Result {
        self.heads.grow_to(count.div_ceil(CHUNK), || NO_ROW)?;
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
        Ok(before.min(kept))
    }

    /// The chunks, in groups that are worth a job.
    pub fn groups_mut(&mut self) -> impl Iterator<Item = impl Iterator<Item = Chunk<'_>>> + Send {
        const GROUP: usize = 128;
        let groups = self.heads.chunks_mut(GROUP).zip(self.rows[..self.count].chunks_mut(GROUP * CHUNK));
        let mut ids = self.ids.chunks_mut(GROUP * CHUNK);
        (0..).step_by(GROUP * CHUNK).zip(groups).map(move |(first, (heads, rows))| {
            let mut ids = ids.next().unwrap_or_default().chunks_mut(CHUNK);
            let chunks = (first..).step_by(CHUNK).zip(heads.iter_mut().zip(rows.chunks_mut(CHUNK)));
            chunks.map(move |(input, (head, rows))| Chunk { input, head, rows, ids: ids.next().unwrap_or_default() })
        })
    }

    /// The rows of the call that have no row in the table, each with the place to note one.
    pub fn unplaced(&mut self) -> impl Iterator<Item = (usize, &mut u32)> {
        let chunks = self.heads.iter().zip(self.rows[..self.count].chunks_mut(CHUNK)).enumerate();
        let scattered = chunks.filter(|(_, (head, _))| **head == NO_ROW);
        scattered.flat_map(|(chunk, (_, rows))| (chunk * CHUNK..).zip(rows)).filter(|(_, row)| **row == NO_ROW)
    }

    /// Each chunk, with its first row of the call. Runs that continue one another are joined, which copies faster.
    pub fn chunks(&self) -> impl Iterator<Item = (usize, Rows<'_>)> {
        let mut input = 0;
        std::iter::from_fn(move || {
            let (start, head) = (input, *self.heads.get(input / CHUNK).filter(|_| input < self.count)?);
            let continues = |input: usize| self.heads[input / CHUNK] as usize == head as usize + (input - start);
            input += CHUNK;
            while head != NO_ROW && input < self.count.min(start + LONGEST_RUN) && continues(input) {
                input += CHUNK;
            }
            let (rows, first) = (&self.rows[start..input.min(self.count)], head as usize);
            Some((start, if head == NO_ROW { Rows::Each(rows) } else { Rows::Run(first..first + rows.len()) }))
        })
    }

    pub fn bytes(&self) -> usize {
        self.heads.bytes() + self.rows.bytes() + self.ids.bytes()
    }
}
