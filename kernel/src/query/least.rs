//! Keeps the least of some items in the caller's own buffer, so that a query needs no memory.

#![allow(missing_docs, reason = "it is public only for the toolkit")]

use std::cmp::Ordering;

pub struct Least<'a, T, Order> {
    /// Once it is full, a heap with the greatest first.
    items: &'a mut [T],
    order: Order,
    total: usize,
}

impl<'a, T, Order: Fn(&T, &T) -> Ordering> Least<'a, T, Order> {
    pub fn new(items: &'a mut [T], order: Order) -> Self {
        Self { items, order, total: 0 }
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.total += 1;
        if let Some(place) = self.items.get_mut(self.total - 1) {
            *place = item;
            if self.total == self.items.len() {
                (0..self.total / 2).rev().for_each(|at| self.sink(at));
            }
        } else if self.items.first().is_some_and(|greatest| (self.order)(&item, greatest).is_lt()) {
            self.items[0] = item;
            self.sink(0);
        }
    }

    fn sink(&mut self, mut at: usize) {
        let (items, order) = (&mut *self.items, &self.order);
        while let Some(child) = (2 * at + 1..items.len().min(2 * at + 3)).max_by(|&a, &b| order(&items[a], &items[b]))
            && order(&items[child], &items[at]).is_gt()
        {
            items.swap(at, child);
            at = child;
        }
    }

    /// The item that a new one must be less than, once the buffer is full.
    pub fn bar(&self) -> Option<&T> {
        self.items.first().filter(|_| self.total >= self.items.len())
    }

    /// Sorts those that it kept, and says how many were pushed.
    pub fn finish(self) -> usize {
        let kept = self.total.min(self.items.len());
        self.items[..kept].sort_unstable_by(self.order);
        self.total
    }
}
