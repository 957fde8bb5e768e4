//! Whom a sensor admits, and the calls that list and block ids.

use presence::{PRESENCE_SENSOR_IGNORES_OWNER, PresenceStatus};

use super::Model;
use super::tables::check;
use crate::{Human, Sensor};

/// The tests that queries apply too.
pub(super) fn passes_masks_and_kinds(sensor: &Sensor, human: &Human) -> bool {
    (sensor.allow == 0 || human.access & sensor.allow != 0)
        && human.access & sensor.require == sensor.require
        && human.access & sensor.deny == 0
        && (sensor.kinds == 0 || sensor.kinds >> human.kind & 1 != 0)
}

impl Model {
    pub(super) fn admits(&self, (sensor_id, sensor): (u64, &Sensor), (human_id, human): (u64, &Human)) -> bool {
        passes_masks_and_kinds(sensor, human)
            && !(sensor.has(PRESENCE_SENSOR_IGNORES_OWNER) && sensor.owner == human_id)
            && self.lists.get(&sensor_id).is_none_or(|list| list.contains(&human_id))
            && self.blocks.get(&sensor_id).is_none_or(|blocked| !blocked.contains(&human_id))
    }

    /// The pairs that are blocked now, ascending.
    pub fn blocked(&self) -> Vec<(u64, u64)> {
        self.blocks.iter().flat_map(|(&sensor, humans)| humans.iter().map(move |&human| (sensor, human))).collect()
    }

    pub(super) fn set_list(&mut self, sensor: u64, humans: &[u64]) -> Result<(), PresenceStatus> {
        check(self.sensors.contains_key(&sensor))?;
        self.lists.insert(sensor, humans.iter().copied().collect());
        Ok(())
    }

    pub(super) fn block(&mut self, pairs: &[(u64, u64)]) -> Result<(), PresenceStatus> {
        check(pairs.iter().all(|(sensor, _)| self.sensors.contains_key(sensor)))?;
        pairs.iter().for_each(|&(sensor, human)| _ = self.blocks.entry(sensor).or_default().insert(human));
        Ok(())
    }

    pub(super) fn unblock(&mut self, pairs: &[(u64, u64)]) {
        for (sensor, human) in pairs {
            self.blocks.entry(*sensor).and_modify(|blocked| _ = blocked.remove(human));
        }
    }
}
