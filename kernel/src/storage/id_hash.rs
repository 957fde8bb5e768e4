//! A hash table of small indices, whose 64-bit ids are stored elsewhere.
//!
//! It probes linearly, so one cache line nearly always answers a lookup, and a batch of lookups can load their lines
//! ahead. A general-purpose table offers no such thing, and takes several times as long for a million ids.
//!
//! Invariant: no empty slot lies between an entry and its home, and at least one slot is empty.

use std::marker::PhantomData;

use super::array::Key;
use super::buffer::Buffer;
use super::hints::prefetch;
use super::mirror::mirror;
use crate::error::Result;

/// Spreads any pattern of ids over all 64 bits.
#[inline(always)]
pub fn mix(id: u64) -> u64 {
    let fold = |value: u64| {
        let product = u128::from(value) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    };
    fold(fold(id ^ 0x243F_6A88_85A3_08D3))
}

#[derive(Clone, Copy, PartialEq)]
struct Slot {
    hash: u32,
    index: u32,
}

const EMPTY: Slot = Slot { hash: 0, index: u32::MAX };

#[derive(Default)]
pub struct IdHash<K> {
    slots: Buffer<Slot>,
    len: usize,
    key: PhantomData<K>,
}

mirror!([K] IdHash<K> { slots, len; .. key });

impl<K: Key> IdHash<K> {
    pub fn reserve(&mut self, more: usize) -> Result {
        let len = self.len + more;
        if len > self.slots.len() / 3 * 2 {
            let mut slots = Buffer::default();
            slots.grow_to(2 * len + 2, || EMPTY)?;
            let old = std::mem::replace(&mut self.slots, slots);
            old.iter().filter(|&&slot| slot != EMPTY).for_each(|&slot| self.put(slot));
        }
        Ok(())
    }

    /// The key must be new, and room for it reserved.
    pub fn insert(&mut self, id: u64, key: K) {
        self.len += 1;
        assert!(self.len < self.slots.len(), "too little was reserved");
        self.put(Slot { hash: mix(id) as u32, index: key.index() as u32 });
    }

    #[inline]
    pub fn prefetch(&self, id: u64) {
        prefetch(self.slots.as_ptr().wrapping_add(self.home(mix(id) as u32)));
    }

    /// Calls `is_it` with the keys that may have this id. It is rare for the first to be wrong.
    #[inline]
    pub fn find(&self, id: u64, is_it: impl Fn(K) -> bool) -> Option<K> {
        self.position(id, is_it).map(|at| K::new(self.slots[at].index as usize))
    }

    /// Says whether the key was there.
    pub fn remove(&mut self, id: u64, key: K) -> bool {
        let Some(mut hole) = self.position(id, |other| other == key) else { return false };
        // Later entries move back into the hole, unless that would put them before their home.
        let mut at = self.after(hole);
        while self.slots[at] != EMPTY {
            let steps_from = |start: usize| if start <= at { at - start } else { at + self.slots.len() - start };
            if steps_from(self.home(self.slots[at].hash)) >= steps_from(hole) {
                (self.slots[hole], hole) = (self.slots[at], at);
            }
            at = self.after(at);
        }
        self.slots[hole] = EMPTY;
        self.len -= 1;
        true
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn bytes(&self) -> usize {
        self.slots.bytes()
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, at: usize) -> usize {
        if at + 1 == self.slots.len() { 0 } else { at + 1 }
    }

    #[inline]
    fn position(&self, id: u64, is_it: impl Fn(K) -> bool) -> Option<usize> {
        let hash = mix(id) as u32;
        let mut at = self.home(hash);
        loop {
            let slot = self.slots.get(at).filter(|&&slot| slot != EMPTY)?;
            if slot.hash == hash && is_it(K::new(slot.index as usize)) {
                return Some(at);
            }
            at = self.after(at);
        }
    }

    fn put(&mut self, slot: Slot) {
        let mut at = self.home(slot.hash);
        while self.slots[at] != EMPTY {
            at = self.after(at);
        }
        self.slots[at] = slot;
    }
}

#[cfg(test)]
mod tests {
    use super::super::key;
    use super::*;

    key!(Row);

    #[test]
    fn a_key_is_found_from_its_insertion_until_its_removal() {
        for keys in [3, 20, 500] {
            // Pairs of keys share an id, so that whole hashes collide too.
            let id_of = |key: usize| (key as u64 / 2) << 40;
            let (mut table, mut present) = (IdHash::<Row>::default(), vec![false; keys]);
            for step in 0..3_000 {
                let key = mix(step) as usize % keys;
                if present[key] {
                    table.remove(id_of(key), Row::new(key));
                } else {
                    table.reserve(1).unwrap();
                    table.insert(id_of(key), Row::new(key));
                }
                present[key] = !present[key];
                for (key, &present) in present.iter().enumerate() {
                    assert_eq!(table.find(id_of(key), |row| row.index() == key), present.then(|| Row::new(key)));
                }
                assert_eq!(table.is_empty(), !present.contains(&true));
            }
        }
    }
}
