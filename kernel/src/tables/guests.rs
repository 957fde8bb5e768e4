//! The ids that a sensor lists or blocks. They are ids and not rows, since those humans may come and go.

use super::rows::SensorRow;
use crate::error::Result;
use crate::storage::{Buffer, Shelf, merge_into, mirror, remove_from};

/// Both ascend, without repeats.
#[derive(Default)]
struct Roster {
    has_list: bool,
    list: Buffer<u64>,
    blocked: Buffer<u64>,
}

mirror!([] Roster { has_list, list, blocked });

#[derive(Default)]
pub(crate) struct Guests {
    names: Shelf<SensorRow, Roster>,
}

mirror!([] Guests { names });

/// A copy that ascends, without repeats.
pub(super) fn sorted<T: Copy + Ord>(items: impl Iterator<Item = T>) -> Result<Buffer<T>> {
    let mut copy = Buffer::default();
    copy.extend(items)?;
    copy.sort_distinct();
    Ok(copy)
}

impl Guests {
    pub fn grow_to(&mut self, rows: usize) -> Result {
        self.names.grow_to(rows)
    }

    #[inline]
    pub fn are_used(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn has_any(&self, sensor: SensorRow) -> bool {
        self.names.get(sensor).is_some()
    }

    #[inline]
    pub fn admits(&self, sensor: SensorRow, human: impl FnOnce() -> u64) -> bool {
        let Some(Roster { has_list, list, blocked }) = self.names.get(sensor) else { return true };
        let human = human();
        (!has_list || list.binary_search(&human).is_ok()) && blocked.binary_search(&human).is_err()
    }

    /// A sensor's list, if it has one, and the ids that it blocks.
    #[inline]
    pub fn names(&self, sensor: SensorRow) -> (Option<&[u64]>, &[u64]) {
        self.names.get(sensor).map_or((None, &[]), |names| (names.has_list.then_some(&names.list), &names.blocked))
    }

    pub fn is_blocked(&self, sensor: SensorRow, human: u64) -> bool {
        self.names.get(sensor).is_some_and(|names| names.blocked.binary_search(&human).is_ok())
    }

    /// Says whether that changed anything.
    pub fn set_list(&mut self, sensor: SensorRow, humans: &[u64]) -> Result<bool> {
        let (new, names) = (sorted(humans.iter().copied())?, self.names.entry(sensor)?);
        let is_new = !names.has_list || *names.list != *new;
        if is_new {
            names.has_list = true;
            names.list.replace(new);
        }
        Ok(is_new)
    }

    /// Says whether it had one.
    pub fn clear_list(&mut self, sensor: SensorRow) -> bool {
        let had_one = self.names.get_mut(sensor).is_some_and(|names| {
            names.list.clear();
            std::mem::take(&mut names.has_list)
        });
        self.tidy(sensor);
        had_one
    }

    /// The pairs must be [`sorted`], and not blocked yet.
    pub fn block(&mut self, pairs: &[(SensorRow, u64)]) -> Result {
        for pairs in pairs.chunk_by(|a, b| a.0 == b.0) {
            let blocked = &mut self.names.entry(pairs[0].0)?.blocked;
            blocked.reserve(blocked.len() + pairs.len())?;
        }
        for pairs in pairs.chunk_by(|a, b| a.0 == b.0) {
            let blocked = &mut self.names.get_mut(pairs[0].0).expect("it was made above").blocked;
            blocked.extend_reserved(pairs.iter().map(|_| 0));
            merge_into(blocked, pairs.iter().map(|pair| pair.1), |&human| human);
        }
        Ok(())
    }

    /// The pairs must be [`sorted`].
    pub fn unblock(&mut self, pairs: &[(SensorRow, u64)]) {
        for pairs in pairs.chunk_by(|a, b| a.0 == b.0) {
            let sensor = pairs[0].0;
            if let Some(names) = self.names.get_mut(sensor) {
                let left = remove_from(&mut names.blocked, pairs.iter().map(|pair| pair.1), |&human| human);
                names.blocked.truncate(left);
            }
            self.tidy(sensor);
        }
    }

    fn tidy(&mut self, sensor: SensorRow) {
        if self.names.get(sensor).is_some_and(|names| !names.has_list && names.blocked.is_empty()) {
            self.remove(sensor);
        }
    }

    pub fn remove(&mut self, sensor: SensorRow) {
        self.names.remove(sensor);
    }

    pub fn bytes(&self) -> usize {
        self.names.bytes(|names| names.list.bytes() + names.blocked.bytes())
    }
}
