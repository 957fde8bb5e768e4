//! Lets threads append to one buffer, in no particular order.
//!
//! Unlike a buffer for each thread, its peak size does not depend on scheduling, so a warm tick never grows it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use arrayvec::ArrayVec;

use crate::error::Result;
use crate::storage::Buffer;

pub struct Sink<'a, T> {
    state: Mutex<(&'a mut Buffer<T>, Result)>,
    len: AtomicUsize,
}

impl<'a, T: Copy + 'static> Sink<'a, T> {
    pub fn new(buffer: &'a mut Buffer<T>) -> Self {
        Self { state: Mutex::new((buffer, Ok(()))), len: AtomicUsize::new(0) }
    }

    pub fn batch(&self) -> Batch<'_, 'a, T> {
        Batch { sink: self, items: ArrayVec::new() }
    }

    /// How many items were pushed, less those that batches still hold.
    #[allow(clippy::len_without_is_empty, reason = "0 does not mean that it is empty")]
    pub fn len(&self) -> usize {
        self.len.load(Ordering::Relaxed)
    }

    /// Fails if memory ran out, in which case some items were dropped.
    pub fn finish(self) -> Result {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).1
    }

    #[inline(never)]
    fn append(&self, items: &[T]) {
        self.len.fetch_add(items.len(), Ordering::Relaxed);
        let (buffer, outcome) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if outcome.is_ok() {
            *outcome = buffer.reserve(buffer.len() + items.len()).map(|()| buffer.append_reserved(items));
        }
    }
}

/// One thread's way into a [`Sink`]. It hands its items over when it is full, and when it is dropped.
pub struct Batch<'s, 'a, T: Copy + 'static> {
    sink: &'s Sink<'a, T>,
    items: ArrayVec<T, 128>,
}

impl<T: Copy + 'static> Batch<'_, '_, T> {
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.items.is_full() {
            self.sink.append(&self.items);
            self.items.clear();
        }
        self.items.push(item);
    }
}

impl<T: Copy + 'static> Drop for Batch<'_, '_, T> {
    fn drop(&mut self) {
        if !self.items.is_empty() {
            self.sink.append(&self.items);
        }
    }
}
