//! Lets a copy skip what has not changed, such as a level's sensors under rollback.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::mirror::Mirror;
use crate::error::Result;

/// Two of these with the same edition, other than 0, hold the same. Any mutable borrow ends an edition, so `T` must
/// have nothing that changes without one.
#[derive(Default)]
pub struct Edited<T> {
    value: T,
    /// 0 until it is first copied from.
    edition: AtomicU64,
}

impl<T> Edited<T> {
    fn edition(&self) -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        // Several threads may copy from it at once.
        let name = |edition: u64| (edition == 0).then(|| NEXT.fetch_add(1, Relaxed));
        _ = self.edition.fetch_update(Relaxed, Relaxed, name);
        self.edition.load(Relaxed)
    }

    pub fn end_edition(&mut self) {
        *self.edition.get_mut() = 0;
    }

    pub fn is_same_as(&self, source: &Self) -> bool {
        self.edition.load(Relaxed) == source.edition()
    }
}

impl<T: Mirror> Mirror for Edited<T> {
    fn make_room(&mut self, source: &Self) -> Result {
        if self.is_same_as(source) { Ok(()) } else { self.value.make_room(source) }
    }

    fn mirror(&mut self, source: &Self) {
        if !self.is_same_as(source) {
            self.value.mirror(source);
            *self.edition.get_mut() = source.edition();
        }
    }
}

impl<T> Deref for Edited<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Edited<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.end_edition();
        &mut self.value
    }
}
