//! A vector whose growth can fail, and which keeps its memory for the next tick.

use std::ops::{Deref, DerefMut};

use crate::error::Result;
use crate::heap::{self, Heap, HeapVec};

#[derive(Debug)]
pub struct Buffer<T>(HeapVec<T>);

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self(HeapVec::new_in(Heap))
    }
}

impl<T> Buffer<T> {
    /// Makes room for `total` items in all.
    #[inline]
    pub fn reserve(&mut self, total: usize) -> Result {
        if total <= self.0.capacity() { Ok(()) } else { self.grow(total) }
    }

    #[cold]
    fn grow(&mut self, total: usize) -> Result {
        // Large buffers grow in smaller steps, so that a large world does not hold twice what it needs.
        let spare = if self.bytes() < 1 << 20 { 1 } else { 4 };
        self.reserve_exactly(total.max(self.0.capacity() + self.0.capacity() / spare).max(8))
    }

    /// Like [`reserve`](Self::reserve), for a buffer that will not grow again.
    pub fn reserve_exactly(&mut self, capacity: usize) -> Result {
        if capacity <= self.0.capacity() {
            return Ok(());
        }
        // This is no `realloc`, so that the advice on pages comes before they are first touched.
        let mut larger = heap::with_capacity(capacity)?;
        larger.append(&mut self.0);
        self.0 = larger;
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Result {
        self.reserve(self.0.len() + 1)?;
        self.0.push(item);
        Ok(())
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) -> Result {
        let mut items = items.into_iter();
        self.reserve(self.0.len() + items.size_hint().0)?;
        items.try_for_each(|item| self.push(item))
    }

    /// For the steps that must not fail, once `reserve` has succeeded.
    #[inline]
    pub fn extend_reserved(&mut self, items: impl IntoIterator<Item = T>) {
        let capacity = self.0.capacity();
        self.0.extend(items);
        debug_assert_eq!(capacity, self.0.capacity(), "too little was reserved");
    }

    /// Likewise, as one copy, for items that own no memory.
    #[inline]
    pub fn append_reserved(&mut self, items: &[T])
    where
        T: 'static,
    {
        debug_assert!(self.0.len() + items.len() <= self.0.capacity(), "too little was reserved");
        heap::append(&mut self.0, items);
    }

    /// Takes on another's items, in its own memory if they fit.
    pub fn replace(&mut self, other: Self)
    where
        T: 'static,
    {
        if other.len() > self.capacity() {
            *self = other;
        } else {
            self.clear();
            self.append_reserved(&other);
        }
    }

    /// Appends items from `fill` until there are at least `len`.
    pub fn grow_to(&mut self, len: usize, fill: impl FnMut() -> T) -> Result {
        if len > self.0.len() {
            self.reserve(len)?;
            self.0.resize_with(len, fill);
        }
        Ok(())
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    pub fn dedup_by_key<K: PartialEq>(&mut self, key: impl FnMut(&mut T) -> K) {
        self.0.dedup_by_key(key);
    }

    /// Leaves the items ascending, without repeats.
    #[inline]
    pub fn sort_distinct(&mut self)
    where
        T: Copy + Ord,
    {
        self.sort_unstable();
        self.dedup_by_key(|item| *item);
    }

    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Empties it, and gives back its memory.
    pub fn trim(&mut self) {
        *self = Self::default();
    }

    pub fn capacity(&self) -> usize {
        self.0.capacity()
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<T>()
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
