//! The humans by row, for a system that keeps values or sets beside them.
//!
//! An id keeps its row until the end of the tick that sees its removal. Rows depend on history, and differ after a
//! restore, so their order must never reach a result.

use crate::input::{Filter, Humans};
use crate::real::{Real, is_somewhere};
use crate::scan::left;
use crate::storage::{Array, BitSet, Key, Optional};
use crate::tables::{CHUNK, HumanRow, HumanTable, Layer, Life, Masks, Names, Registry, admits_kind};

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

    /// Writes the row of each id, or gives the place of the first that does not exist.
    pub fn find_all(&self, ids: &[u64], rows: &mut [HumanRow]) -> Result<(), usize> {
        let mut next = 0;
        for (first, (ids, rows)) in (0..).step_by(CHUNK).zip(ids.chunks(CHUNK).zip(rows.chunks_mut(CHUNK))) {
            // Ids often come in the order of their rows.
            rows.iter_mut().zip(next..).for_each(|(row, index)| *row = HumanRow::new(index));
            if !self.are_named(next, ids) {
                let found = self.registry.find_all(Layer::HOST, ids);
                if found.len() < ids.len() || !found.iter().all(|&row| self.present().contains(row)) {
                    return Err(first + ids.iter().take_while(|&&id| self.find(id).is_some()).count());
                }
                rows.copy_from_slice(&found);
            }
            next = rows[rows.len() - 1].index() + 1;
        }
        Ok(())
    }

    /// Whether some ids exist, in the rows from `first` on.
    fn are_named(&self, first: usize, ids: &[u64]) -> bool {
        let is_named = |(&id, index): (&u64, usize)| self.names.of(HumanRow::new(index)) == id;
        self.present().contains_all(first..first + ids.len())
            && ids.iter().zip(first..).fold(true, |all, pair| all & is_named(pair))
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
        Masks::new(filter.allow, filter.require, filter.deny).admits(self.access[row])
            & admits_kind(filter.kinds, || self.kinds.get(row))
    }

    /// The reasons to [leave](left) that hold for a human that exists: it is disabled, or does not pass.
    #[inline]
    pub fn refusal(&self, row: HumanRow, filter: &Filter) -> u32 {
        (u32::from(self.is_disabled(row)) * left::DISABLED)
            | (u32::from(!self.passes(row, filter)) * left::UNAUTHORISED)
    }
}
