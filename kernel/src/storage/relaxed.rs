//! A word that threads may write through a shared reference, at the price of a plain load or store.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering};

use super::array::Key;

/// It orders nothing. What one parallel step writes is read by later steps, which begin only once it has ended.
#[derive(Default)]
pub(crate) struct Relaxed<K>(AtomicU32, PhantomData<K>);

impl<K: Key> Relaxed<K> {
    pub fn new(value: K) -> Self {
        Self(AtomicU32::new(value.index() as u32), PhantomData)
    }

    #[inline(always)]
    pub fn get(&self) -> K {
        K::new(self.0.load(Ordering::Relaxed) as usize)
    }

    #[inline(always)]
    pub fn set(&self, value: K) {
        self.0.store(value.index() as u32, Ordering::Relaxed);
    }

    /// Fills `words` from the start of `source`.
    #[inline(always)]
    pub fn copy(words: &mut [Self], source: &[Self]) {
        words.iter_mut().zip(source).for_each(|(word, other)| *word.0.get_mut() = other.0.load(Ordering::Relaxed));
    }
}

impl Relaxed<u32> {
    /// Unlike `get` and then `set`, it is right even if another thread flips other bits at the same time.
    #[inline(always)]
    pub fn flip(&self, bits: u32) {
        self.0.fetch_xor(bits, Ordering::Relaxed);
    }

    /// For loops that the compiler should vectorise.
    #[inline(always)]
    pub fn get_mut(&mut self) -> &mut u32 {
        self.0.get_mut()
    }
}

impl Key for u32 {
    #[inline(always)]
    fn new(index: usize) -> Self {
        index as Self
    }

    #[inline(always)]
    fn index(self) -> usize {
        self as usize
    }
}
