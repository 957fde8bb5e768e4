//! The ids along one side of a bit matrix, and the way back from an id to its places there.

use crate::error::Result;
use crate::storage::{Buffer, IdHash};

/// The rows or the columns of a bit matrix.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Ids<'a> {
    /// Consecutive ids. Places past the last 64-bit id belong to nobody.
    Range {
        /// The id in the first place.
        first: u64,
        /// The number of places.
        count: u64,
    },
    /// Up to [`MAX_ROWS`](crate::MAX_ROWS) ids, in any order and with any repeats.
    List(&'a [u64]),
}

impl<'a> Ids<'a> {
    /// The number of places.
    pub fn len(&self) -> u64 {
        match self {
            Self::Range { count, .. } => *count,
            Self::List(ids) => ids.len() as u64,
        }
    }

    /// Whether there are no places.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each place that has an id, and that id.
    pub(super) fn iter(self) -> impl Iterator<Item = (u64, u64)> + 'a {
        (0..self.len()).map_while(move |place| match self {
            Self::Range { first, .. } => Some((place, first.checked_add(place)?)),
            Self::List(ids) => Some((place, ids[place as usize])),
        })
    }
}

const END: u32 = u32::MAX;

/// Finds the places of an id. A range needs no memory for it.
pub(super) struct Places<'a> {
    ids: Ids<'a>,
    first: IdHash<u32>,
    /// For each place in a list, another with the same id.
    next: Buffer<u32>,
}

impl<'a> Places<'a> {
    pub fn new(ids: Ids<'a>) -> Result<Self> {
        let (mut first, mut next) = (IdHash::default(), Buffer::default());
        if let Ids::List(ids) = ids {
            let id_at = |place: u32| ids[place as usize];
            first.reserve(ids.len(), id_at)?;
            next.grow_to(ids.len(), || END)?;
            for (place, &id) in (0..).zip(ids) {
                match first.find(id, |other| id_at(other) == id) {
                    Some(head) => next[place as usize] = std::mem::replace(&mut next[head as usize], place),
                    None => first.insert(place, id_at),
                }
            }
        }
        Ok(Self { ids, first, next })
    }

    #[inline]
    pub fn for_each(&self, id: u64, mut visit: impl FnMut(u64)) {
        match self.ids {
            Ids::Range { first, count } => id.checked_sub(first).filter(|&place| place < count).map_or((), visit),
            Ids::List(ids) => {
                let mut place = self.first.find(id, |place| ids[place as usize] == id).unwrap_or(END);
                while place != END {
                    visit(place.into());
                    place = self.next[place as usize];
                }
            }
        }
    }
}
