//! The rules of the header, by brute force: every sensor looks at every human, and every member is stored.
//!
//! It shares no code with the library and has no fast paths. Keep it plain enough to check against the header by eye.

mod answers;
mod tables;
mod tick;

use std::collections::BTreeMap;

use presence::{PRESENCE_INVALID_ARGUMENT, PRESENCE_LIMIT_EXCEEDED, PresenceStatus};

pub use tables::{Human, Sensor};

use crate::{Call, Precision, Results, Table};
use tables::Entry;
use tick::Membership;

const DEFAULT_MAX_PAIRS: u64 = 100_000_000;

/// A world.
#[derive(Clone, Debug)]
pub struct Model {
    precision: Precision,
    max_pairs: u64,
    humans: BTreeMap<u64, Entry<Human>>,
    sensors: BTreeMap<u64, Entry<Sensor>>,
    /// How many rows have ever been added.
    lives: u64,
    /// As of the last tick, for each sensor that it knew.
    memberships: BTreeMap<u64, Membership>,
    results: Results,
}

impl Model {
    /// An empty world.
    pub fn new(precision: Precision) -> Self {
        Self {
            precision,
            max_pairs: DEFAULT_MAX_PAIRS,
            humans: BTreeMap::new(),
            sensors: BTreeMap::new(),
            lives: 0,
            memberships: BTreeMap::new(),
            results: Results::default(),
        }
    }

    /// Makes a call, or refuses it and changes nothing.
    pub fn call(&mut self, call: &Call) -> Result<u32, PresenceStatus> {
        match *call {
            Call::Set(ref rows) => self.set(rows)?,
            Call::Remove(table, ref ids) => self.remove(table, ids),
            Call::RemoveUnsetHumans => return Ok(self.remove_unset_humans()),
            Call::Reserve(..) => {}
            Call::SetMaxPairs(0) => self.max_pairs = DEFAULT_MAX_PAIRS,
            Call::SetMaxPairs(max_pairs) => self.max_pairs = max_pairs,
            Call::Tick(dt) if dt.is_finite() && dt >= 0.0 => {
                (self.memberships, self.results) = self.next_tick(dt, self.max_pairs).ok_or(PRESENCE_LIMIT_EXCEEDED)?;
                self.humans.values_mut().for_each(|human| human.set_since_tick = false);
            }
            Call::Tick(_) => return Err(PRESENCE_INVALID_ARGUMENT),
        }
        Ok(0)
    }

    /// Of its lengths.
    pub fn precision(&self) -> Precision {
        self.precision
    }

    /// The results of the last tick that happened.
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// A human as it was last set.
    pub fn human(&self, id: u64) -> Option<Human> {
        self.humans.get(&id).map(|entry| entry.row)
    }

    /// A sensor as it was last set.
    pub fn sensor(&self, id: u64) -> Option<Sensor> {
        self.sensors.get(&id).map(|entry| entry.row)
    }

    /// Where a human or a sensor was last put.
    pub fn position(&self, table: Table, id: u64) -> Option<[f64; 3]> {
        match table {
            Table::Humans => self.human(id).map(|human| human.position),
            Table::Sensors => self.sensor(id).map(|sensor| sensor.position),
        }
    }

    /// The ids that exist now, ascending.
    pub fn ids(&self, table: Table) -> Vec<u64> {
        match table {
            Table::Humans => self.humans.keys().copied().collect(),
            Table::Sensors => self.sensors.keys().copied().collect(),
        }
    }

    /// How many members a tick would end with, if there were no limit.
    pub fn members_after(&self, dt: f64) -> u64 {
        let (memberships, _) = self.next_tick(dt, u64::MAX).expect("there is no limit");
        memberships.values().map(|membership| membership.members.len() as u64).sum()
    }

    /// How many members were outside, with their clocks running, at the last tick.
    pub fn lingering(&self) -> usize {
        let members = self.memberships.values().flat_map(|membership| &membership.members);
        members.filter(|member| member.clock.is_some()).count()
    }
}
