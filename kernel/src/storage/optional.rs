//! A column that takes no memory until something uses it.

use std::ops::{Index, IndexMut};

use super::array::{Array, Key};
use super::mirror::mirror;
use crate::error::Result;

/// Every key has the default until the column is put to use.
pub(crate) struct Optional<K, T> {
    items: Array<K, T>,
    len: usize,
    used: bool,
}

mirror!([K, T: 'static] Optional<K, T> { items, len, used });

impl<K, T> Default for Optional<K, T> {
    fn default() -> Self {
        Self { items: Array::default(), len: 0, used: false }
    }
}

impl<K: Key, T: Copy + Default> Optional<K, T> {
    #[inline(always)]
    pub fn is_used(&self) -> bool {
        self.used
    }

    /// Makes the keys below `len` writable, now or once it is used.
    pub fn grow_to(&mut self, len: usize) -> Result {
        self.items.grow_to(if self.used { len } else { 0 }, T::default)?;
        self.len = self.len.max(len);
        Ok(())
    }

    pub fn use_if(&mut self, wanted: bool) -> Result {
        if wanted && !self.used {
            self.items.grow_to(self.len, T::default)?;
            self.used = true;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn get(&self, key: K) -> T {
        self.items.get(key).copied().unwrap_or_default()
    }

    /// Unless the column is in use, `item` must be the default.
    #[inline]
    pub fn set(&mut self, key: K, item: T) {
        if self.used {
            self.items[key] = item;
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: K) {
        if self.used {
            self.items.prefetch(key);
        }
    }

    /// None, unless the column is in use.
    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    pub fn bytes(&self) -> usize {
        self.items.bytes()
    }
}

/// For a column that is in use.
impl<K: Key, T> Index<K> for Optional<K, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, key: K) -> &T {
        &self.items[key]
    }
}

impl<K: Key, T> IndexMut<K> for Optional<K, T> {
    #[inline(always)]
    fn index_mut(&mut self, key: K) -> &mut T {
        &mut self.items[key]
    }
}
