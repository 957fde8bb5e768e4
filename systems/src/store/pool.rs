//! Many short lists in one buffer. So they are copied as one, and memory is taken at the peaks of their sum and not at
//! those of each.
//!
//! A list has a block whose size is a power of two. A block that is given back waits for a list of the same size.

use presence_kernel::toolkit::Buffer;
use presence_kernel::{Error, Result};

use super::state::state;

const MOST_ITEMS: usize = i32::MAX as usize;

/// One list's place in its pool. The default is empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    start: u32,
    len: u32,
    capacity: u32,
}

impl Span {
    pub fn len(self) -> usize {
        self.len as usize
    }

    /// The room that the pool needs, for it to get this length.
    pub fn room_for(self, len: usize) -> usize {
        if len <= self.capacity as usize { 0 } else { len.checked_next_power_of_two().unwrap_or(usize::MAX) }
    }
}

/// No block is smaller than the `GRAIN`, a power of two. A larger one saves the memory of the marks.
#[derive(Default)]
pub(crate) struct Pool<T, const GRAIN: usize = 1> {
    items: Buffer<T>,
    /// For each size, one more than the start of a free block, or 0.
    free: [u32; 32],
    /// Beside each grain, a number by which a search can pass it over without reading it. The first of a free block
    /// names the next such block instead.
    marks: Buffer<u32>,
}

state!([T: 'static, const GRAIN: usize] Pool<T, GRAIN> { plain: free; held: items, marks; });

impl<T> Pool<T> {
    /// They mean nothing until they have been written since the list's last resizing.
    pub fn marks(&self, span: Span) -> &[u32] {
        &self.marks[span.start as usize..][..span.len()]
    }

    pub fn marks_mut(&mut self, span: Span) -> &mut [u32] {
        &mut self.marks[span.start as usize..][..span.len()]
    }
}

impl<T: Copy + Default, const GRAIN: usize> Pool<T, GRAIN> {
    #[inline]
    pub fn get(&self, span: Span) -> &[T] {
        &self.items[span.start as usize..][..span.len()]
    }

    pub fn get_mut(&mut self, span: Span) -> &mut [T] {
        &mut self.items[span.start as usize..][..span.len()]
    }

    /// Those of all lists, among others that mean nothing.
    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    /// Makes room for what [`Span::room_for`] gave for some spans.
    pub fn reserve(&mut self, rooms: impl IntoIterator<Item = usize>) -> Result {
        let blocks = rooms.into_iter().map(|room| if room == 0 { 0 } else { room.max(GRAIN) });
        let len = blocks.fold(self.items.len(), usize::saturating_add);
        if len > MOST_ITEMS {
            return Err(Error::limit(format_args!("a system's lists could take {len} items, of at most {MOST_ITEMS}")));
        }
        self.items.reserve(len)?;
        self.marks.reserve(len / GRAIN)
    }

    /// Gives a list a length, for which there must be room. The items that it gains mean nothing yet.
    pub fn resize(&mut self, span: &mut Span, len: usize) -> &mut [T] {
        let capacity = if len == 0 { 0 } else { len.next_power_of_two().max(GRAIN) as u32 };
        // One that is growing keeps its block, since no room was made for it to get another.
        let can_shrink = || capacity == 0 || len < span.len() && self.free[capacity.ilog2() as usize] != 0;
        if capacity > span.capacity || capacity < span.capacity && can_shrink() {
            let (old, start) = (*span, self.take(capacity));
            self.items.copy_within(old.start as usize..old.start as usize + old.len().min(len), start as usize);
            if let Some(size) = old.capacity.checked_ilog2() {
                self.marks[old.start as usize / GRAIN] =
                    std::mem::replace(&mut self.free[size as usize], old.start + 1);
            }
            (span.start, span.capacity) = (start, capacity);
        }
        span.len = len as u32;
        &mut self.items[span.start as usize..][..len]
    }

    fn take(&mut self, capacity: u32) -> u32 {
        let Some(size) = capacity.checked_ilog2() else { return 0 };
        if let Some(start) = self.free[size as usize].checked_sub(1) {
            self.free[size as usize] = self.marks[start as usize / GRAIN];
            return start;
        }
        self.items.extend_reserved((0..capacity).map(|_| T::default()));
        self.marks.extend_reserved((0..capacity / GRAIN as u32).map(|_| 0));
        self.items.len() as u32 - capacity
    }

    /// Makes room, and replaces.
    #[inline]
    pub fn assign(&mut self, span: &mut Span, items: &[T]) -> Result {
        if span.len() != items.len() {
            self.reserve([span.room_for(items.len())])?;
            self.resize(span, items.len());
        }
        self.get_mut(*span).copy_from_slice(items);
        Ok(())
    }

    /// There must be room.
    pub fn replace(&mut self, span: &mut Span, items: &[T]) {
        self.resize(span, items.len()).copy_from_slice(items);
    }
}

#[cfg(test)]
mod tests {
    use presence_kernel::toolkit::mix;

    use super::*;

    #[test]
    fn a_list_that_fits_its_block_grows_without_room() {
        let (mut pool, mut large, mut small) = (Pool::<u8>::default(), Span::default(), Span::default());
        pool.reserve([16, 4]).unwrap();
        for (is_large, len) in [(true, 16), (false, 4), (true, 2), (false, 0)] {
            pool.resize(if is_large { &mut large } else { &mut small }, len);
        }
        assert_eq!(large.room_for(9), 0);
        (3..=9).for_each(|len| _ = pool.resize(&mut large, len));
        assert_eq!(pool.items.len(), 20);
    }

    #[test]
    fn lists_keep_their_items_and_the_pool_stops_growing() {
        let (mut pool, mut spans, mut expected) = (Pool::<u64>::default(), [Span::default(); 40], vec![vec![]; 40]);
        for step in 1..20_000 {
            let (list, len) = (mix(step) as usize % 40, mix(!step) as usize % 33);
            pool.reserve([spans[list].room_for(len)]).unwrap();
            let kept = expected[list].len().min(len);
            pool.resize(&mut spans[list], len)[kept..].fill(step);
            expected[list].resize(len, step);
            assert!(spans.iter().zip(&expected).all(|(&span, expected)| pool.get(span) == expected));
        }
        assert!(pool.items.len() < 2 * 40 * 32, "{}", pool.items.len());
    }
}
