//! The loose pairs, sorted both ways. The first query after a tick builds it, so ticks do not pay for it.
//!
//! No lock is held while the host's code runs, since its allocator or its jobs may ask the same world something.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::error::Result;
use crate::space::Loose;
use crate::storage::Buffer;
use crate::tables::{HumanRow, SensorRow};

#[derive(Default)]
pub(crate) struct LooseIndex {
    /// It is set only under the lock of `spare`.
    sorted: OnceLock<Sorted>,
    /// Its memory, while it is not set.
    spare: Mutex<Sorted>,
}

#[derive(Default)]
pub(super) struct Sorted {
    by_sensor: Buffer<(SensorRow, HumanRow)>,
    by_human: Buffer<(HumanRow, SensorRow)>,
}

impl LooseIndex {
    /// Call it before the loose pairs change.
    pub fn forget(&mut self) {
        if let Some(sorted) = self.sorted.take() {
            *self.spare.get_mut().unwrap_or_else(PoisonError::into_inner) = sorted;
        }
    }

    pub(super) fn of(&self, loose: &[Loose]) -> Result<&Sorted> {
        let sorted = self.sorted.get().map_or_else(|| self.build(loose), Ok)?;
        debug_assert_eq!(sorted.by_human.len(), loose.len(), "it was not forgotten");
        Ok(sorted)
    }

    fn build(&self, loose: &[Loose]) -> Result<&Sorted> {
        let (mut larger, room) = (Sorted::default(), self.spare().room());
        // Another thread may have come first, and taken the spare.
        if room < loose.len() && self.sorted.get().is_none() {
            larger.by_sensor.reserve(loose.len() + loose.len() / 4)?;
            larger.by_human.reserve(larger.by_sensor.capacity())?;
        }
        // It is dropped first, so `larger` is released without the lock.
        let mut spare = self.spare();
        Ok(self.sorted.get_or_init(|| {
            if larger.room() > spare.room() {
                std::mem::swap(&mut larger, &mut spare);
            }
            std::mem::take(&mut *spare).filled(loose)
        }))
    }

    fn spare(&self) -> MutexGuard<'_, Sorted> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn bytes(&self) -> usize {
        let spare = self.spare();
        let sorted = self.sorted.get().unwrap_or(&spare);
        sorted.by_sensor.bytes() + sorted.by_human.bytes()
    }
}

impl Sorted {
    fn room(&self) -> usize {
        self.by_human.capacity()
    }

    fn filled(mut self, loose: &[Loose]) -> Self {
        self.by_sensor.clear();
        self.by_human.clear();
        self.by_sensor.extend_reserved(loose.iter().map(|pair| (pair.sensor, pair.human)));
        self.by_human.extend_reserved(loose.iter().map(|pair| (pair.human, pair.sensor)));
        self.by_sensor.sort_unstable();
        self.by_human.sort_unstable();
        self
    }

    pub fn contains(&self, sensor: SensorRow, human: HumanRow) -> bool {
        self.by_sensor.binary_search(&(sensor, human)).is_ok()
    }

    pub fn humans_of(&self, sensor: SensorRow) -> impl Iterator<Item = HumanRow> {
        partners(&self.by_sensor, sensor)
    }

    pub fn sensors_of(&self, human: HumanRow) -> impl Iterator<Item = SensorRow> {
        partners(&self.by_human, human)
    }
}

fn partners<K: Ord + Copy, V: Copy>(pairs: &[(K, V)], key: K) -> impl Iterator<Item = V> {
    let first = pairs.partition_point(|pair| pair.0 < key);
    pairs[first..].iter().take_while(move |pair| pair.0 == key).map(|pair| pair.1)
}
