//! A list that a host may point into. It neither moves nor changes until a tick is sure to succeed.

use std::ops::{Deref, DerefMut};

use super::buffer::Buffer;
use super::mirror::Mirror;
use crate::error::Result;

#[derive(Default)]
pub struct Published<T> {
    /// The first `len` are the list.
    items: Buffer<T>,
    len: usize,
    /// Takes over at the next rewrite, if the list needs more room.
    larger: Buffer<T>,
}

impl<T: Default> Published<T> {
    /// Makes room for the next rewrite to have `len` items.
    #[inline]
    pub fn prepare(&mut self, len: usize) -> Result {
        if len <= self.items.capacity() && self.larger.capacity() == 0 {
            return self.items.grow_to(len, T::default);
        }
        self.larger.reserve(len.max(2 * self.items.capacity()))?;
        self.larger.grow_to(len, T::default)
    }

    /// Gives the list a new length. The caller writes every item.
    #[inline]
    pub fn rewrite(&mut self, len: usize) -> &mut [T] {
        if self.larger.capacity() > 0 {
            self.items = std::mem::take(&mut self.larger);
        }
        self.len = len;
        self
    }

    /// Rewrites it with no more items than were prepared for.
    pub fn rewrite_with(&mut self, items: impl Iterator<Item = T>) {
        self.rewrite(0);
        self.len = items.fold(0, |len, item| {
            self.items[len] = item;
            len + 1
        });
    }

    /// Adds to a list that has been rewritten, up to the length that was prepared for.
    #[inline]
    pub fn push_prepared(&mut self, item: T) {
        self.items[self.len] = item;
        self.len += 1;
    }

    pub fn bytes(&self) -> usize {
        self.items.bytes() + self.larger.bytes()
    }
}

impl<T: Copy + Default> Mirror for Published<T> {
    #[inline]
    fn make_room(&mut self, source: &Self) -> Result {
        self.prepare(source.len)
    }

    #[inline]
    fn mirror(&mut self, source: &Self) {
        self.rewrite(source.len).copy_from_slice(source);
    }
}

impl<T> Deref for Published<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T> DerefMut for Published<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}
