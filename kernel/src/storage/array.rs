//! A buffer that only one kind of index can address, so that rows, cells and nodes cannot be mixed up.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use super::buffer::Buffer;
use super::hints::prefetch;
use super::mirror::Mirror;
use crate::error::Result;

pub trait Key: Copy + Eq + Send + Sync + 'static {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares a 32-bit [`Key`].
#[doc(hidden)]
#[macro_export]
macro_rules! key {
    ($(#[$doc:meta])* $name:ident) => {
        $crate::key!($(#[$doc])* pub(crate) $name);
    };
    ($(#[$doc:meta])* $visibility:vis $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        $visibility struct $name(u32);

        impl $crate::toolkit::Key for $name {
            #[inline(always)]
            fn new(index: usize) -> Self {
                debug_assert!(u32::try_from(index).is_ok());
                Self(index as u32)
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub use key;

pub struct Array<K, T>(Buffer<T>, PhantomData<K>);

impl<K, T> Default for Array<K, T> {
    fn default() -> Self {
        Self(Buffer::default(), PhantomData)
    }
}

impl<K, T: 'static> Mirror for Array<K, T> {
    #[inline]
    fn make_room(&mut self, source: &Self) -> Result {
        self.0.make_room(source)
    }

    #[inline]
    fn mirror(&mut self, source: &Self) {
        self.0.mirror(source);
    }
}

impl<K: Key, T> Array<K, T> {
    pub fn get(&self, key: K) -> Option<&T> {
        self.0.get(key.index())
    }

    #[inline(always)]
    pub fn prefetch(&self, key: K) {
        self.reader().prefetch(key);
    }

    #[inline(always)]
    pub(crate) fn reader(&self) -> Reader<'_, K, T> {
        Reader(&self.0, PhantomData)
    }
}

/// An array's items, for an inner loop. Through `&Array`, the compiler loads their address again after every store.
pub(crate) struct Reader<'a, K, T>(&'a [T], PhantomData<K>);

impl<'a, K: Key, T> Reader<'a, K, T> {
    #[inline(always)]
    pub fn get(&self, key: K) -> &'a T {
        &self.0[key.index()]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: K) {
        let item = self.0.as_ptr().wrapping_add(key.index());
        prefetch(item);
        if !size_of::<T>().is_power_of_two() {
            // It may lie across two cache lines.
            prefetch(item.wrapping_add(1).wrapping_byte_sub(1));
        }
    }
}

impl<K: Key, T> Index<K> for Array<K, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, key: K) -> &T {
        &self.0[key.index()]
    }
}

impl<K: Key, T> IndexMut<K> for Array<K, T> {
    #[inline(always)]
    fn index_mut(&mut self, key: K) -> &mut T {
        &mut self.0[key.index()]
    }
}

impl<K, T> Deref for Array<K, T> {
    type Target = Buffer<T>;

    fn deref(&self) -> &Buffer<T> {
        &self.0
    }
}

impl<K, T> DerefMut for Array<K, T> {
    fn deref_mut(&mut self) -> &mut Buffer<T> {
        &mut self.0
    }
}
