//! The loose pairs, sorted both ways. The first query after a tick builds it, so ticks do not pay for it.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use crate::error::Result;
use crate::space::Loose;
use crate::storage::Buffer;
use crate::tables::{HumanRow, SensorRow};

#[derive(Default)]
pub(crate) struct LooseIndex(RwLock<Sorted>);

#[derive(Default)]
pub(super) struct Sorted {
    by_sensor: Buffer<(SensorRow, HumanRow)>,
    by_human: Buffer<(HumanRow, SensorRow)>,
}

impl LooseIndex {
    /// Call it before the loose pairs change.
    pub fn forget(&mut self) {
        let sorted = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        sorted.by_sensor.clear();
        sorted.by_human.clear();
    }

    pub(super) fn of(&self, loose: &[Loose]) -> Result<RwLockReadGuard<'_, Sorted>> {
        let read = || self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(sorted) = Some(read()).filter(|sorted| sorted.by_human.len() == loose.len()) {
            return Ok(sorted);
        }
        self.0.write().unwrap_or_else(PoisonError::into_inner).build(loose)?;
        Ok(read())
    }

    pub fn bytes(&self) -> usize {
        let sorted = self.0.read().unwrap_or_else(PoisonError::into_inner);
        sorted.by_sensor.bytes() + sorted.by_human.bytes()
    }
}

impl Sorted {
    fn build(&mut self, loose: &[Loose]) -> Result {
        // Another thread may have come first.
        if self.by_human.is_empty() {
            self.by_sensor.reserve(loose.len())?;
            self.by_human.reserve(loose.len())?;
            self.by_sensor.extend_reserved(loose.iter().map(|pair| (pair.sensor, pair.human)));
            self.by_human.extend_reserved(loose.iter().map(|pair| (pair.human, pair.sensor)));
            self.by_sensor.sort_unstable();
            self.by_human.sort_unstable();
        }
        Ok(())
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
