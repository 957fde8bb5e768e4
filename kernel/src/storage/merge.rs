//! Adds a few items to a long sorted list, in place.

/// Merges `new`, which must ascend, into `items`, which ascend up to the spare room for it at their end. Gives the
/// first index that changed.
pub(crate) fn merge_into<T: Copy, K: Ord>(
    items: &mut [T],
    new: impl DoubleEndedIterator<Item = T> + ExactSizeIterator,
    key: impl Fn(&T) -> K,
) -> usize {
    let (mut end, mut gap) = (items.len() - new.len(), new.len());
    for item in new.rev() {
        let at = items[..end].partition_point(|other| key(other) < key(&item));
        items.copy_within(at..end, at + gap);
        (end, gap) = (at, gap - 1);
        items[at + gap] = item;
    }
    end
}
