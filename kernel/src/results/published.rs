//! A list that a host may point into. It neither moves nor changes until a tick is sure to succeed.

use std::ops::{Deref, DerefMut};

use crate::error::Result;
use crate::storage::Buffer;

#[derive(Default)]
pub(super) struct Published<T> {
    items: Buffer<T>,
    /// Takes over at the next rewrite, if the list needs more room.
    larger: Buffer<T>,
}

impl<T> Published<T> {
    /// Makes room for the next rewrite to have `len` items.
    pub fn prepare(&mut self, len: usize) -> Result {
        if len <= self.items.capacity() { Ok(()) } else { self.larger.reserve(len.max(2 * self.items.capacity())) }
    }

    pub fn rewrite(&mut self, items: impl IntoIterator<Item = T>) {
        if self.larger.capacity() > 0 {
            self.items = std::mem::take(&mut self.larger);
        }
        self.items.clear();
        self.items.extend_reserved(items);
    }

    /// Adds to the last rewrite, within the room that was prepared for it.
    pub fn push(&mut self, item: T) {
        self.items.extend_reserved([item]);
    }

    pub fn bytes(&self) -> usize {
        self.items.bytes() + self.larger.bytes()
    }
}

impl<T> Deref for Published<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Published<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
