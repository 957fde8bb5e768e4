//! Large items that only some keys have.

use super::array::Key;
use super::buffer::Buffer;
use super::mirror::Mirror;
use super::optional::Optional;
use crate::error::Result;

pub(crate) struct Shelf<K, T> {
    /// One more than the index of each key's item, or 0.
    places: Optional<K, u32>,
    /// Those from `len` on are spare: they keep their memory for the next entry, or for a copy.
    items: Buffer<(K, T)>,
    len: usize,
}

impl<K, T> Default for Shelf<K, T> {
    fn default() -> Self {
        Self { places: Optional::default(), items: Buffer::default(), len: 0 }
    }
}

impl<K: Key, T: Default + Mirror> Shelf<K, T> {
    /// Lets the keys below `len` have items.
    pub fn grow_to(&mut self, len: usize) -> Result {
        self.places.grow_to(len)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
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
            self.items.grow_to(self.len + 1, || (key, T::default()))?;
            self.items[self.len].0 = key;
            self.items[self.len].1.mirror(&T::default());
            self.len += 1;
            self.places[key] = self.len as u32;
        }
        Ok(self.get_mut(key).expect("it has one now"))
    }

    pub fn remove(&mut self, key: K) {
        if let Some(place) = self.place(key) {
            self.len -= 1;
            self.items.swap(place, self.len);
            self.places[self.items[place].0] = place as u32 + 1;
            self.places[key] = 0;
        }
    }

    /// `owned` gives the bytes that an item holds elsewhere.
    pub fn bytes(&self, owned: impl Fn(&T) -> usize) -> usize {
        self.places.bytes() + self.items.bytes() + self.items.iter().map(|(_, item)| owned(item)).sum::<usize>()
    }
}

impl<K: Key, T: Default + Mirror> Mirror for Shelf<K, T> {
    fn make_room(&mut self, source: &Self) -> Result {
        self.places.make_room(&source.places)?;
        self.items.grow_to(source.len, || (K::new(0), T::default()))?;
        self.items.iter_mut().zip(&source.items[..source.len]).try_for_each(|(own, other)| own.1.make_room(&other.1))
    }

    fn mirror(&mut self, source: &Self) {
        self.places.mirror(&source.places);
        self.len = source.len;
        for ((key, own), other) in self.items.iter_mut().zip(&source.items[..source.len]) {
            *key = other.0;
            own.mirror(&other.1);
        }
    }
}
