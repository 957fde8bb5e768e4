//! A list for each id.

use presence_kernel::Result;
use presence_kernel::toolkit::prefetch_all;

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

    /// Likewise, what [`replace_marked`](Self::replace_marked) gave its items.
    pub fn marks_at(&self, row: usize) -> &[u32] {
        self.pool.marks(self.spans.values()[row])
    }

    #[inline]
    pub fn get(&self, id: u64) -> &[T] {
        self.spans.get(id).map_or(&[], |&span| self.pool.get(span))
    }

    pub fn get_mut(&mut self, id: u64) -> &mut [T] {
        self.pool.get_mut(self.spans.get(id).copied().unwrap_or_default())
    }

    /// Starts loading what finds the list of an id.
    pub fn prefetch(&self, id: u64) {
        self.spans.prefetch(id);
    }

    /// Starts loading where the list of an id is, some time after [`prefetch`](Self::prefetch).
    pub fn prefetch_span(&self, id: u64) {
        self.spans.prefetch_row(id);
    }

    /// Starts loading a list and its marks.
    pub fn prefetch_items(&self, id: u64) {
        if let Some(&span) = self.spans.get(id) {
            prefetch_all(self.pool.get(span));
            prefetch_all(self.pool.marks(span));
        }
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

    /// Likewise, and gives each item a number, which lasts until the list is changed.
    pub fn replace_marked(&mut self, id: u64, items: &[T], mark: impl Fn(&T) -> u32) {
        self.replace(id, items);
        let span = self.spans.get(id).copied().unwrap_or_default();
        self.pool.marks_mut(span).iter_mut().zip(items).for_each(|(place, item)| *place = mark(item));
    }

    /// Adds an item at the end, for which there must be room, and gives its place.
    pub fn push_reserved(&mut self, id: u64, item: T) -> usize {
        let len = self.get(id).len();
        self.resize(id, len + 1)[len] = item;
        len
    }

    /// Makes room, and adds an item at the end.
    pub fn push(&mut self, id: u64, item: T) -> Result {
        self.reserve([id], |_, list| list.len() + 1).map(|()| _ = self.push_reserved(id, item))
    }
}
