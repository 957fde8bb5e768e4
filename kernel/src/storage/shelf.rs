//! Large items that only some keys have.

use super::array::Key;
use super::buffer::Buffer;
use super::optional::Optional;
use crate::error::Result;

pub(crate) struct Shelf<K, T> {
    /// One more than the index of each key's item, or 0.
    places: Optional<K, u32>,
    items: Buffer<(K, T)>,
}

impl<K, T> Default for Shelf<K, T> {
    fn default() -> Self {
        Self { places: Optional::default(), items: Buffer::default() }
    }
}

impl<K: Key, T: Default> Shelf<K, T> {
    /// Lets the keys below `len` have items.
    pub fn grow_to(&mut self, len: usize) -> Result {
        self.places.grow_to(len)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    #[inline]
    fn place(&self, key: K) -> Option<usize> {
        (self.places.get(key) as usize).checked_sub(1)
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<&T> {
        self.place(key).map(|place| &self.items[place].1)
    }

    pub fn get_mut(&mut self, key: K) -> Option<&mut T> {
        self.place(key).map(|place| &mut self.items[place].1)
    }

    /// A key's item, which is the default if it had none.
    pub fn entry(&mut self, key: K) -> Result<&mut T> {
        if self.place(key).is_none() {
            self.places.use_if(true)?;
            self.items.push((key, T::default()))?;
            self.places[key] = self.items.len() as u32;
        }
        Ok(self.get_mut(key).expect("it has one now"))
    }

    pub fn remove(&mut self, key: K) {
        if let Some(place) = self.place(key) {
            let last = self.items.len() - 1;
            self.items.swap(place, last);
            self.places[self.items[place].0] = place as u32 + 1;
            self.places[key] = 0;
            self.items.truncate(last);
        }
    }

    /// `owned` gives the bytes that an item holds elsewhere.
    pub fn bytes(&self, owned: impl Fn(&T) -> usize) -> usize {
        self.places.bytes() + self.items.bytes() + self.items.iter().map(|(_, item)| owned(item)).sum::<usize>()
    }
}
