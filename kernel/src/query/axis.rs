//! The ids along one side of a bit matrix, and the way back from an id to its places there.

use crate::error::Result;
use crate::storage::{Array, IdHash, Key, key};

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

key! {
    /// A place in a list of ids.
    Place
}

/// Finds the places of an id. A range needs no memory for it.
pub(super) struct Places<'a> {
    ids: Ids<'a>,
    first: IdHash<Place>,
    /// For each place in a list, another with the same id.
    next: Array<Place, Option<Place>>,
}

impl<'a> Places<'a> {
    pub fn new(ids: Ids<'a>) -> Result<Self> {
        let (mut first, mut next) = (IdHash::<Place>::default(), Array::<Place, Option<Place>>::default());
        if let Ids::List(ids) = ids {
            first.reserve(ids.len())?;
            next.grow_to(ids.len(), || None)?;
            for (place, &id) in (0..).map(Place::new).zip(ids) {
                if let Some(&ahead) = ids.get(place.index() + 16) {
                    first.prefetch(ahead);
                }
                match first.find(id, |other| ids[other.index()] == id) {
                    Some(head) => next[place] = next[head].replace(place),
                    None => first.insert(id, place),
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
                let first = self.first.find(id, |place| ids[place.index()] == id);
                std::iter::successors(first, |&place| self.next[place]).for_each(|place| visit(place.index() as u64));
            }
        }
    }
}
