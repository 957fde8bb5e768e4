//! The ids that a sensor lists or blocks. They are ids and not rows, since those humans may come and go.

use super::rows::SensorRow;
use crate::error::Result;
use crate::storage::{Buffer, Shelf, merge_into};

/// Both ascend, without repeats.
#[derive(Default)]
struct Names {
    list: Option<Buffer<u64>>,
    blocked: Buffer<u64>,
}

#[derive(Default)]
pub(super) struct Guests(Shelf<SensorRow, Names>);

/// A copy that ascends, without repeats.
pub(super) fn sorted<T: Copy + Ord>(items: impl Iterator<Item = T>) -> Result<Buffer<T>> {
    let mut copy = Buffer::default();
    copy.extend(items)?;
    copy.sort_unstable();
    copy.dedup_by_key(|item| *item);
    Ok(copy)
}

impl Guests {
    pub fn grow_to(&mut self, rows: usize) -> Result {
        self.0.grow_to(rows)
    }

    #[inline]
    pub fn are_used(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn has_any(&self, sensor: SensorRow) -> bool {
        self.0.get(sensor).is_some()
    }

    #[inline]
    pub fn admits(&self, sensor: SensorRow, human: impl FnOnce() -> u64) -> bool {
        let Some(Names { list, blocked }) = self.0.get(sensor) else { return true };
        let human = human();
        list.as_ref().is_none_or(|list| list.binary_search(&human).is_ok()) && blocked.binary_search(&human).is_err()
    }

    pub fn is_blocked(&self, sensor: SensorRow, human: u64) -> bool {
        self.0.get(sensor).is_some_and(|names| names.blocked.binary_search(&human).is_ok())
    }

    /// Says whether that changed anything.
    pub fn set_list(&mut self, sensor: SensorRow, humans: &[u64]) -> Result<bool> {
        let (new, list) = (sorted(humans.iter().copied())?, &mut self.0.entry(sensor)?.list);
        Ok(list.as_deref() != Some(&new) && {
            *list = Some(new);
            true
        })
    }

    /// Says whether it had one.
    pub fn clear_list(&mut self, sensor: SensorRow) -> bool {
        let had_one = self.0.get_mut(sensor).and_then(|names| names.list.take()).is_some();
        self.tidy(sensor);
        had_one
    }

    /// The pairs must be [`sorted`], and not blocked yet.
    pub fn block(&mut self, pairs: &[(SensorRow, u64)]) -> Result {
        for pairs in pairs.chunk_by(|a, b| a.0 == b.0) {
            let blocked = &mut self.0.entry(pairs[0].0)?.blocked;
            blocked.reserve(blocked.len() + pairs.len())?;
        }
        for pairs in pairs.chunk_by(|a, b| a.0 == b.0) {
            let blocked = &mut self.0.get_mut(pairs[0].0).expect("it was made above").blocked;
            blocked.extend_reserved(pairs.iter().map(|_| 0));
            merge_into(blocked, pairs.iter().map(|pair| pair.1), |&human| human);
        }
        Ok(())
    }

    /// The pairs must be [`sorted`].
    pub fn unblock(&mut self, pairs: &[(SensorRow, u64)]) {
        for pairs in pairs.chunk_by(|a, b| a.0 == b.0) {
            let sensor = pairs[0].0;
            if let Some(names) = self.0.get_mut(sensor) {
                names.blocked.retain(|&human| pairs.binary_search(&(sensor, human)).is_err());
            }
            self.tidy(sensor);
        }
    }

    fn tidy(&mut self, sensor: SensorRow) {
        if self.0.get(sensor).is_some_and(|names| names.list.is_none() && names.blocked.is_empty()) {
            self.remove(sensor);
        }
    }

    pub fn remove(&mut self, sensor: SensorRow) {
        self.0.remove(sensor);
    }

    pub fn bytes(&self) -> usize {
        self.0.bytes(|names| names.list.as_ref().map_or(0, Buffer::bytes) + names.blocked.bytes())
    }
}
