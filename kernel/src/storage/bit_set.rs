//! A set of keys that costs little when it is nearly empty, and never allocates on insertion.
//!
//! Invariant: bit `w` of the summary is set exactly when word `w` is not zero.

use std::marker::PhantomData;
use std::ops::Range;

use super::array::Key;
use super::buffer::Buffer;
use super::mirror::mirror;
use crate::error::Result;

/// The positions of a word's set bits, ascending.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = word.trailing_zeros() as usize;
        (word != 0).then(|| {
            word &= word - 1;
            bit & 63
        })
    })
}

/// The index of each word that a range touches, and the range's bits in it.
#[inline]
fn masks(range: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    debug_assert!(!range.is_empty());
    (range.start / 64..range.end.div_ceil(64)).map(move |word| {
        let (low, high) = (range.start.saturating_sub(word * 64), (range.end - word * 64).min(64));
        (word, u64::MAX >> (64 - (high - low)) << low)
    })
}

/// Sets a range of bits, and says how many of them were clear.
#[inline]
fn fill(words: &mut [u64], range: Range<usize>) -> usize {
    let (first, last) = (range.start / 64, (range.end - 1) / 64);
    let (low, high) = (u64::MAX << (range.start % 64), u64::MAX >> (63 - (range.end - 1) % 64));
    let set = |word: &mut u64, mask: u64| (mask & !std::mem::replace(word, *word | mask)).count_ones() as usize;
    match &mut words[first..=last] {
        [start, middle @ .., end] => {
            // Counting bits is slow without POPCNT, and they are nearly always all set or all clear.
            let (all, any) = middle.iter().fold((u64::MAX, 0), |(all, any), word| (all & word, any | word));
            let clear = match (all, any) {
                (u64::MAX, _) => 0,
                (_, 0) => 64 * middle.len(),
                _ => middle.iter().map(|word| word.count_zeros() as usize).sum(),
            };
            middle.fill(u64::MAX);
            set(start, low) + clear + set(end, high)
        }
        only => set(&mut only[0], low & high),
    }
}

pub struct BitSet<K> {
    words: Buffer<u64>,
    summary: Buffer<u64>,
    key: PhantomData<K>,
}

mirror!([K] BitSet<K> { words, summary; .. key });

impl<K> Default for BitSet<K> {
    fn default() -> Self {
        Self { words: Buffer::default(), summary: Buffer::default(), key: PhantomData }
    }
}

impl<K: Key> BitSet<K> {
    /// A part for one thread holds a multiple of this many keys.
    pub const PART: usize = 64 * 64;

    /// Makes the keys below `len` insertable.
    pub fn grow_to(&mut self, len: usize) -> Result {
        self.summary.grow_to(len.div_ceil(Self::PART), || 0)?;
        self.words.grow_to(len.div_ceil(64), || 0)
    }

    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub fn contains(&self, key: K) -> bool {
        self.word(key.index() / 64) >> (key.index() % 64) & 1 != 0
    }

    /// For an inner loop: [`contains`](Self::contains) without a branch. Keys out of range get any answer.
    #[inline(always)]
    pub fn tester(&self) -> impl Fn(K) -> bool + Copy {
        let words: &[u64] = if self.words.is_empty() { &[0] } else { &self.words };
        move |key| words[(key.index() / 64).min(words.len() - 1)] >> (key.index() % 64) & 1 != 0
    }

    pub fn contains_any(&self, keys: Range<usize>) -> bool {
        masks(keys).any(|(word, mask)| self.word(word) & mask != 0)
    }

    pub fn contains_all(&self, keys: Range<usize>) -> bool {
        masks(keys).all(|(word, mask)| self.word(word) & mask == mask)
    }

    #[inline]
    pub fn insert_word(&mut self, index: usize, keys: u64) {
        self.words[index] |= keys;
        self.summary[index / 64] |= u64::from(keys != 0) << (index % 64);
    }

    pub fn insert_all(&mut self, other: &Self) {
        other.words().for_each(|(index, word)| self.insert_word(index, word));
    }

    /// Says whether the key was new.
    #[inline]
    pub fn insert(&mut self, key: K) -> bool {
        let new = !self.contains(key);
        self.insert_word(key.index() / 64, 1 << (key.index() % 64));
        new
    }

    /// Says how many of the keys were new.
    #[inline]
    pub fn insert_range(&mut self, keys: Range<usize>) -> usize {
        fill(&mut self.summary, keys.start / 64..keys.end.div_ceil(64));
        fill(&mut self.words, keys)
    }

    /// Says whether the key was there.
    #[inline]
    pub fn remove(&mut self, key: K) -> bool {
        let (index, present) = (key.index() / 64, self.contains(key));
        if present {
            self.words[index] &= !(1 << (key.index() % 64));
            self.summary[index / 64] &= !(u64::from(self.words[index] == 0) << (index % 64));
        }
        present
    }

    /// Inserts or removes. Gives the change in size.
    pub fn put(&mut self, key: K, present: bool) -> i32 {
        if present { self.insert(key).into() } else { -i32::from(self.remove(key)) }
    }

    /// The lowest key that is not below `start`.
    pub fn first_from(&self, start: usize) -> Option<K> {
        let lowest = |index: usize, word: u64| bits(word).next().map(|bit| index * 64 + bit);
        let (word, next) = (start / 64, start / 64 + 1);
        let key = lowest(word, self.word(word) & u64::MAX << (start % 64)).or_else(|| {
            let summary = |index: usize| self.summary[index] & u64::MAX << next.saturating_sub(index * 64);
            let word = (next / 64..self.summary.len()).find_map(|index| lowest(index, summary(index)))?;
            lowest(word, self.words[word])
        });
        key.map(K::new)
    }

    /// The words that are not zero, with their indices.
    pub fn words(&self) -> impl Iterator<Item = (usize, u64)> + Send {
        let indices =
            self.summary.iter().enumerate().flat_map(|(high, &word)| bits(word).map(move |low| high * 64 + low));
        indices.map(|index| (index, self.words[index]))
    }

    /// The keys of one word.
    #[inline]
    pub fn keys(index: usize, word: u64) -> impl Iterator<Item = K> + Clone {
        bits(word).map(move |bit| K::new(index * 64 + bit))
    }

    #[inline]
    pub fn iter(&self) -> Iter<'_, K> {
        self.iter_in(0..64 * self.words.len())
    }

    /// Given something for each span of `len` keys in turn, gives those whose span holds a key, with the span.
    pub fn select<I: Iterator + Send>(
        &self,
        len: usize,
        mut items: I,
    ) -> impl Iterator<Item = (Range<usize>, I::Item)> + Send {
        let mut next = 0;
        std::iter::from_fn(move || {
            let span = self.first_from(next * len)?.index() / len;
            let skip = span - std::mem::replace(&mut next, span + 1);
            Some((span * len..next * len, items.nth(skip)?))
        })
    }

    /// Splits the set so that threads can insert side by side. `len` must be a multiple of [`Self::PART`].
    pub(crate) fn parts_mut(&mut self, len: usize) -> impl Iterator<Item = BitPart<'_>> + Send {
        let parts = self.words.chunks_mut(len / 64).zip(self.summary.chunks_mut(len / Self::PART));
        parts.map(|(words, summary)| BitPart { words, summary })
    }

    /// The keys in a range that starts at a multiple of 64, up to the end of its last word.
    #[inline]
    pub fn iter_in(&self, keys: Range<usize>) -> Iter<'_, K> {
        Iter { set: self, word: 0, next: keys.start / 64, end: keys.end.div_ceil(64).min(self.words.len()) }
    }

    pub fn len(&self) -> usize {
        self.words().map(|(_, word)| if word == u64::MAX { 64 } else { word.count_ones() as usize }).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.summary.iter().all(|&word| word == 0)
    }

    pub fn clear(&mut self) {
        if self.is_empty() {
            return;
        }
        for (words, summary) in self.words.chunks_mut(64).zip(self.summary.iter_mut()) {
            match std::mem::take(summary) {
                u64::MAX => words.fill(0),
                some => bits(some).for_each(|index| words[index] = 0),
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.words.bytes() + self.summary.bytes()
    }
}

/// Some keys of a [`BitSet`], ascending.
pub struct Iter<'a, K> {
    set: &'a BitSet<K>,
    /// What is left of the word before `next`.
    word: u64,
    next: usize,
    end: usize,
}

impl<K: Key> Iterator for Iter<'_, K> {
    type Item = K;

    #[inline(always)]
    fn next(&mut self) -> Option<K> {
        while self.word == 0 {
            if self.next >= self.end {
                return None;
            }
            match self.set.summary[self.next / 64] >> (self.next % 64) {
                0 => self.next = self.next / 64 * 64 + 64,
                ahead => {
                    self.next += ahead.trailing_zeros() as usize + 1;
                    self.word = if self.next <= self.end { self.set.words[self.next - 1] } else { 0 };
                }
            }
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(K::new((self.next - 1) * 64 + bit))
    }
}

/// A range of a [`BitSet`], addressed from its own start.
pub(crate) struct BitPart<'a> {
    words: &'a mut [u64],
    summary: &'a mut [u64],
}

impl BitPart<'_> {
    #[inline]
    pub fn insert_word(&mut self, index: usize, keys: u64) {
        self.words[index] |= keys;
        self.summary[index / 64] |= u64::from(keys != 0) << (index % 64);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::{key, mix};
    use super::*;

    key!(Row);

    #[test]
    fn a_bit_set_behaves_as_an_ordered_set() {
        const LEN: usize = 20_000;
        let (mut set, mut model) = (BitSet::<Row>::default(), BTreeSet::new());
        set.grow_to(LEN).unwrap();
        for step in 0..5_000 {
            let random = mix(step + 1) as usize;
            let start = (random >> 8) % LEN;
            let range = start..LEN.min(start + 1 + (random >> 24) % 330);
            match random % 64 {
                0..3 => {
                    set.clear();
                    model.clear();
                }
                3..8 => assert_eq!(set.insert_range(range.clone()), range.clone().filter(|&k| model.insert(k)).count()),
                8..24 => assert_eq!(set.insert(Row::new(start)), model.insert(start)),
                _ => {
                    let key = model.range(start..).next().copied().unwrap_or(start);
                    assert_eq!(set.remove(Row::new(key)), model.remove(&key));
                }
            }
            assert_eq!(set.first_from(start).map(Key::index), model.range(start..).next().copied());
            assert_eq!(set.contains_any(range.clone()), model.range(range).next().is_some());
            assert_eq!((set.len(), set.is_empty()), (model.len(), model.is_empty()));
            let span = start / 64 * 64..(start + 700).next_multiple_of(64);
            assert!(set.iter_in(span.clone()).map(Key::index).eq(model.range(span).copied()));
            assert!(set.iter().map(Key::index).eq(model.iter().copied()));
        }
    }
}
