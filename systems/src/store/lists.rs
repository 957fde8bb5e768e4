//! A list for each id.

use presence_kernel::Result;

use super::pool::{Pool, Span};
use super::state::state;
use super::table::Table;

/// An id whose list is empty takes no room.
#[derive(Default)]
pub(crate) struct Lists<T> {
    spans: Table<u64, Span>,
    pool: Pool<T>,
    total: usize,
}

state!([T: 'static] Lists<T> { plain: total; held: spans, pool; });

impl<T: Copy + Default> Lists<T> {
    /// The items of all lists.
    pub fn total(&self) -> usize {
        self.total
    }

    /// Those whose list is not empty.
    pub fn ids(&self) -> &[u64] {
        self.spans.ids()
    }

    /// The list of one of the [`ids`](Self::ids), by its place among them.
    pub fn at(&self, row: usize) -> &[T] {
        self.pool.get(self.spans.values()[row])
    }

    #[inline]
    pub fn get(&self, id: u64) -> &[T] {
        self.spans.get(id).map_or(&[], |&span| self.pool.get(span))
    }

    /// Every item, with its list's id.
    pub fn items(&self) -> impl Iterator<Item = (u64, &T)> {
        self.spans.iter().flat_map(|(id, &span)| self.pool.get(span).iter().map(move |item| (id, item)))
    }

    /// Those of all lists, among others that mean nothing.
    pub fn items_mut(&mut self) -> &mut [T] {
        self.pool.items_mut()
    }

    /// Makes room for the list of each id to be given a length, once. `length` gets the ids and their lists in turn.
    pub fn reserve(
        &mut self,
        ids: impl IntoIterator<Item = u64>,
        mut length: impl FnMut(u64, &[T]) -> usize,
    ) -> Result {
        let (mut new, mut room) = (0, 0_usize);
        for id in ids {
            let span = self.spans.get(id).copied().unwrap_or_default();
            let len = length(id, self.pool.get(span));
            (new, room) = (new + usize::from(span.len() == 0 && len > 0), room.saturating_add(span.room_for(len)));
        }
        self.pool.reserve([room])?;
        self.spans.reserve(new)
    }

    /// There must be room. The items that the list gains mean nothing yet.
    pub fn resize(&mut self, id: u64, len: usize) -> &mut [T] {
        let mut gone = if len == 0 { self.spans.remove(id).unwrap_or_default() } else { Span::default() };
        let span = if len == 0 { &mut gone } else { self.spans.entry(id, Span::default()) };
        self.total = self.total - span.len() + len;
        self.pool.resize(span, len)
    }

    /// There must be room.
    pub fn replace(&mut self, id: u64, items: &[T]) {
        self.resize(id, items.len()).copy_from_slice(items);
    }

    /// Makes room, and adds an item at the end.
    pub fn push(&mut self, id: u64, item: T) -> Result {
        let len = self.get(id).len();
        self.reserve([id], |_, _| len + 1).map(|()| self.resize(id, len + 1)[len] = item)
    }

    /// The rest keep their order.
    pub fn retain(&mut self, id: u64, mut keep: impl FnMut(&T) -> bool) {
        let (items, mut kept) = (self.resize(id, self.get(id).len()), 0);
        for index in 0..items.len() {
            items[kept] = items[index];
            kept += usize::from(keep(&items[index]));
        }
        self.resize(id, kept);
    }
}
