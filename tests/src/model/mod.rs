//! The rules of the header and the manual, by brute force: every sensor looks at every human, and every member is
//! stored.
//!
//! It shares no code with the library and has no index. Keep it plain enough to check against the rules by eye.

mod answers;
mod checks;
mod effects;
mod geometry;
mod guests;
mod polygon;
mod queries;
mod sweep;
mod tables;
mod tick;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use presence::{PRESENCE_INVALID_ARGUMENT, PRESENCE_LIMIT_EXCEEDED, PresenceStatus};

use crate::{Call, Human, Precision, Results, Sensor, Shape, Table};
use tables::Entry;
use tick::Tick;

const DEFAULT_MAX_PAIRS: u64 = 100_000_000;

fn is_nowhere(position: [f64; 3]) -> bool {
    position.iter().any(|coordinate| coordinate.is_nan() || coordinate.abs() > 1e18)
}

/// A world.
#[derive(Clone, Debug)]
pub struct Model {
    precision: Precision,
    max_pairs: u64,
    humans: BTreeMap<u64, Entry<Human>>,
    sensors: BTreeMap<u64, Entry<Sensor>>,
    /// These three are by sensor.
    parts: BTreeMap<u64, Vec<Shape>>,
    lists: BTreeMap<u64, BTreeSet<u64>>,
    blocks: BTreeMap<u64, BTreeSet<u64>>,
    /// How many rows have ever been added.
    lives: u64,
    last: Arc<Tick>,
    /// For each of the last tick's passes, where the sensor and the human came from.
    origins: Vec<[[f64; 3]; 2]>,
    is_changed: bool,
    /// Whether it came from a snapshot of a world that was changed.
    lacks_past: bool,
}

impl Model {
    /// An empty world.
    pub fn new(precision: Precision) -> Self {
        Self {
            precision,
            max_pairs: DEFAULT_MAX_PAIRS,
            humans: BTreeMap::new(),
            sensors: BTreeMap::new(),
            parts: BTreeMap::new(),
            lists: BTreeMap::new(),
            blocks: BTreeMap::new(),
            lives: 0,
            last: Arc::default(),
            origins: Vec::new(),
            is_changed: false,
            lacks_past: false,
        }
    }

    /// Makes a call, or refuses it and changes nothing.
    pub fn call(&mut self, call: &Call) -> Result<u32, PresenceStatus> {
        let mut number = 0;
        match *call {
            Call::Set(ref rows) if rows.table == Table::Humans => self.set_humans(rows)?,
            Call::Set(ref rows) => self.set_sensors(rows)?,
            Call::Remove(table, ref ids) => self.remove(table, ids),
            Call::RemoveUnsetHumans => number = self.remove_unset_humans(),
            Call::SetParts(sensor, ref parts) => self.set_parts(sensor, parts)?,
            Call::SetList(sensor, ref humans) => self.set_list(sensor, humans)?,
            Call::ClearList(sensor) => _ = self.lists.remove(&sensor),
            Call::Block(ref pairs) => self.block(pairs)?,
            Call::Unblock(ref pairs) => self.unblock(pairs),
            Call::Shift(offset) => self.shift(offset)?,
            Call::Reserve(..) => {}
            Call::SetMaxPairs(0) => self.max_pairs = DEFAULT_MAX_PAIRS,
            Call::SetMaxPairs(max_pairs) => self.max_pairs = max_pairs,
            Call::Tick(dt) if dt.is_finite() && dt >= 0.0 => {
                self.finish(self.next_tick(dt, self.max_pairs).ok_or(PRESENCE_LIMIT_EXCEEDED)?);
            }
            Call::Tick(_) => return Err(PRESENCE_INVALID_ARGUMENT),
        }
        self.is_changed |= !matches!(call, Call::Reserve(..) | Call::SetMaxPairs(_) | Call::Tick(_));
        Ok(number)
    }

    fn shift(&mut self, offset: [f64; 3]) -> Result<(), PresenceStatus> {
        tables::check(offset.iter().all(|length| length.is_finite()))?;
        let last = Arc::make_mut(&mut self.last);
        let positions = (self.humans.values_mut().map(|human| &mut human.row.position))
            .chain(self.sensors.values_mut().map(|sensor| &mut sensor.row.position))
            .chain(last.humans.iter_mut().map(|human| &mut human.row.position))
            .chain(last.sensors.values_mut().map(|sensor| &mut sensor.row.position));
        for position in positions.filter(|position| !is_nowhere(**position)) {
            *position = [0, 1, 2].map(|axis| self.precision.round(position[axis] + offset[axis]));
        }
        last.humans.retain(|human| !is_nowhere(human.row.position));
        Ok(())
    }

    /// What a save and a restore make of it.
    pub fn restored(&self) -> Self {
        let mut model = Self { lacks_past: self.is_changed, ..self.clone() };
        let results = &mut Arc::make_mut(&mut model.last).results;
        *results =
            Results { sensor_ids: results.sensor_ids.clone(), counts: results.counts.clone(), ..Results::default() };
        model
    }

    /// Of its lengths.
    pub fn precision(&self) -> Precision {
        self.precision
    }

    /// The results of the last tick that happened.
    pub fn results(&self) -> &Results {
        &self.last.results
    }

    /// A human as it was last set.
    pub fn human(&self, id: u64) -> Option<Human> {
        self.humans.get(&id).map(|entry| entry.row)
    }

    /// A sensor as it was last set.
    pub fn sensor(&self, id: u64) -> Option<Sensor> {
        self.sensors.get(&id).map(|entry| entry.row)
    }

    /// A sensor's parts as they were last set.
    pub fn parts(&self, id: u64) -> &[Shape] {
        self.parts.get(&id).map_or(&[], Vec::as_slice)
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

    /// The least `max_pairs` with which a tick would happen.
    pub fn pairs_after(&self, dt: f64) -> u64 {
        self.next_tick(dt, u64::MAX).expect("there is no limit").pairs
    }

    /// How many members were outside, with their clocks running, at the last tick.
    pub fn lingering(&self) -> usize {
        let members = self.last.sensors.values().flat_map(|membership| &membership.members);
        members.filter(|member| member.clock.is_some()).count()
    }
}
