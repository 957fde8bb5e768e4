//! A hash table of small indices, whose 64-bit ids are stored elsewhere.

use hashbrown::HashTable;

use crate::error::{Error, Result};

/// Spreads any pattern of ids over all 64 bits.
#[inline(always)]
pub(crate) fn mix(id: u64) -> u64 {
    let product = u128::from(id ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

pub(crate) struct IdHash<T>(HashTable<T>);

impl<T> Default for IdHash<T> {
    fn default() -> Self {
        Self(HashTable::new())
    }
}

impl<T: Copy + PartialEq> IdHash<T> {
    pub fn reserve(&mut self, more: usize, id_of: impl Fn(T) -> u64) -> Result {
        let bytes = (self.0.len() + more).saturating_mul(size_of::<T>());
        self.0.try_reserve(more, |&item| mix(id_of(item))).map_err(|_| Error::out_of_memory(bytes))
    }

    /// The item must be new, and room for it reserved.
    pub fn insert(&mut self, item: T, id_of: impl Fn(T) -> u64) {
        debug_assert!(self.0.len() < self.0.capacity(), "too little was reserved");
        self.0.insert_unique(mix(id_of(item)), item, |&item| mix(id_of(item)));
    }

    #[inline]
    pub fn find(&self, id: u64, is_it: impl Fn(T) -> bool) -> Option<T> {
        self.0.find(mix(id), |&item| is_it(item)).copied()
    }

    pub fn remove(&mut self, id: u64, item: T) {
        if let Ok(entry) = self.0.find_entry(mix(id), |&other| other == item) {
            entry.remove();
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn bytes(&self) -> usize {
        self.0.allocation_size()
    }
}
