//! Adds a few items to a long sorted list or takes them out, in place. The others move in blocks, and are not read.

/// Merges `new`, which must ascend, into `items`, which ascend up to the spare room for it at their end. Gives the
/// first index that changed.
pub fn merge_into<T: Copy, K: Ord>(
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

/// Takes the items with some keys out of `items`. Both must ascend. Gives how many are left at the start.
pub fn remove_from<T: Copy, K: Ord>(items: &mut [T], keys: impl Iterator<Item = K>, key: impl Fn(&T) -> K) -> usize {
    let (mut start, mut gap) = (0, 0);
    for gone in keys {
        if let Ok(kept) = items[start..].binary_search_by_key(&gone, &key) {
            if gap > 0 {
                items.copy_within(start..start + kept, start - gap);
            }
            (start, gap) = (start + kept + 1, gap + 1);
        }
    }
    if gap > 0 {
        items.copy_within(start.., start - gap);
    }
    items.len() - gap
}
