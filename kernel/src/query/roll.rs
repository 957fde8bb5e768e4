//! The humans by row, for a system that keeps values or sets beside them.
//!
//! An id keeps its row until the end of the tick that sees its removal. Rows depend on history, and differ after a
//! restore, so their order must never reach a result.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::input::{Filter, Humans, Keys};
use crate::parallel::Workers;
use crate::real::{Real, is_somewhere};
use crate::scan::left;
use crate::storage::{Array, BitSet, Key, Optional, bits};
use crate::tables::{CHUNK, HumanRow, HumanTable, Layer, Life, Masks, Names, Registry, admits_kind};

/// The ids that one job finds.
const JOB: usize = 128 * CHUNK;

/// Where a human is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// As it is stored.
    pub position: [f64; 3],
    /// Its realm.
    pub realm: u64,
}

/// What depends on the precision.
trait Places: Sync {
    fn place(&self, row: HumanRow) -> Option<Place>;
}

impl<R: Real> Places for HumanTable<R> {
    fn place(&self, row: HumanRow) -> Option<Place> {
        let (position, realm) = (self.columns.positions[row], self.columns.realms.get(row));
        is_somewhere(position).then(|| Place { position: position.map(R::to_f64), realm })
    }
}

/// A world's humans, as they have been set.
#[derive(Clone, Copy)]
pub struct Roll<'a> {
    /// The id of each row.
    pub names: Names<'a>,
    /// Rows that were removed since [`World::clear_unheard`](crate::World::clear_unheard). So values that were given
    /// to a human can end with it, even if its id is back before the next tick.
    pub unheard: &'a BitSet<HumanRow>,
    /// Rows that were removed since the last tick, or got a new value other than a position, and perhaps others.
    pub reset: &'a BitSet<HumanRow>,
    registry: &'a Registry<HumanRow>,
    access: &'a Array<HumanRow, u64>,
    flags: &'a Array<HumanRow, u8>,
    kinds: &'a Optional<HumanRow, u8>,
    places: &'a dyn Places,
}

impl<'a> Roll<'a> {
    pub(crate) fn new<R: Real>(humans: &'a HumanTable<R>) -> Self {
        let HumanTable { registry, columns, unheard, .. } = humans;
        let (access, flags, kinds) = (&columns.access, &columns.flags, &columns.kinds);
        Self {
            names: registry.names(),
            unheard,
            reset: &registry.reset,
            registry,
            access,
            flags,
            kinds,
            places: humans,
        }
    }

    /// Every row is below this.
    pub fn rows(&self) -> usize {
        self.registry.rows()
    }

    /// The rows of the humans that exist.
    pub fn present(&self) -> &'a BitSet<HumanRow> {
        &self.registry.present
    }

    /// The row of an id that exists.
    #[inline]
    pub fn find(&self, id: u64) -> Option<HumanRow> {
        self.registry.find_present(Layer::HOST, id)
    }

    /// The row of an id that the last tick knew.
    pub fn find_past(&self, id: u64) -> Option<HumanRow> {
        self.registry.find(Layer::HOST, id).filter(|&row| self.registry.life(row).is_some_and(Life::existed))
    }

    /// Writes the row of each id of a call, or gives the place of the first that does not exist. It is fastest where
    /// `rows` already has the answer, as it has if it is left from a like call.
    ///
    /// A set call's placement will not do: the world remembers only one, which this would push out.
    pub fn find_all(&self, keys: &Keys<'_>, rows: &mut [HumanRow], workers: Option<&Workers>) -> Result<(), usize> {
        let (unknown, work) = (AtomicUsize::new(usize::MAX), 2 * rows.len());
        let find = |(start, rows): (usize, &mut [HumanRow])| {
            let mut chunks = (start..).step_by(CHUNK).zip(rows.chunks_mut(CHUNK));
            if let Some(at) = chunks.find_map(|(first, rows)| self.correct(keys, first, rows)) {
                unknown.fetch_min(at, Relaxed);
            }
        };
        let jobs = (0..).step_by(JOB).zip(rows.chunks_mut(JOB));
        match workers {
            Some(workers) => workers.for_each(work, jobs, find),
            None => jobs.for_each(find),
        }
        Some(unknown.into_inner()).filter(|&at| at != usize::MAX).map_or(Ok(()), Err)
    }

    /// Gives the place of the first id that has no row.
    #[inline]
    fn correct(&self, keys: &Keys<'_>, first: usize, rows: &mut [HumanRow]) -> Option<usize> {
        let ids = &mut [0; CHUNK][..rows.len()];
        keys.read(first, ids);
        let (start, len) = (rows[0].index(), rows.len());
        let is_run =
            (start as u32..).zip(rows.iter()).fold(true, |all, (next, row)| all & (row.index() as u32 == next));
        if is_run && self.present().contains_all(start..start + len) && self.names.are(start, ids) {
            return None;
        }
        let is_right = |(&row, &id): (&HumanRow, &u64)| self.present().contains(row) && self.names.of(row) == id;
        let wrong = rows.iter().zip(&*ids).rev().fold(0, |wrong, pair| wrong << 1 | u64::from(!is_right(pair)));
        bits(wrong).for_each(|index| self.registry.prefetch(Layer::HOST, ids[index]));
        bits(wrong)
            .find(|&index| self.find(ids[index]).map(|row| rows[index] = row).is_none())
            .map(|index| first + index)
    }

    /// Whether a row was removed since the last tick. It may have been set again.
    #[inline]
    pub fn has_ended(&self, row: HumanRow) -> bool {
        self.registry.ended.contains(row)
    }

    /// `None` for a human that is nowhere, as one that was removed is.
    #[inline]
    pub fn place(&self, row: HumanRow) -> Option<Place> {
        self.places.place(row)
    }

    /// Whether it has that flag.
    #[inline]
    pub fn is_disabled(&self, row: HumanRow) -> bool {
        u32::from(self.flags[row]) & Humans::DISABLED != 0
    }

    /// Whether it passes a filter's masks and kinds. Its realm plays no part.
    #[inline(always)]
    pub fn passes(&self, row: HumanRow, filter: &Filter) -> bool {
        let masks = Masks::new(filter.allow, filter.require, filter.deny);
        (masks.admits_everyone() || masks.admits(self.access[row])) & admits_kind(filter.kinds, || self.kinds.get(row))
    }

    /// The reasons to [leave](left) that hold for a human that exists: it is disabled, or does not pass.
    #[inline]
    pub fn refusal(&self, row: HumanRow, filter: &Filter) -> u32 {
        (u32::from(self.is_disabled(row)) * left::DISABLED)
            | (u32::from(!self.passes(row, filter)) * left::UNAUTHORISED)
    }
}
