//! What can be done to a world and asked of it, as values.

use crate::{Human, Rows, Sensor, Shape, Table};

/// A call that changes a world. Each gives a status and a number, which is 0 unless stated.
#[derive(Clone, Debug)]
pub enum Call {
    /// `presence_set_humans` or `presence_set_sensors`.
    Set(Rows),
    /// `presence_remove_humans` or `presence_remove_sensors`.
    Remove(Table, Vec<u64>),
    /// `presence_remove_unset_humans`. It gives how many those were.
    RemoveUnsetHumans,
    /// `presence_set_parts`.
    SetParts(u64, Vec<Shape>),
    /// `presence_set_list`.
    SetList(u64, Vec<u64>),
    /// `presence_clear_list`.
    ClearList(u64),
    /// `presence_block_pairs`. Pairs are a sensor, then a human.
    Block(Vec<(u64, u64)>),
    /// `presence_unblock_pairs`.
    Unblock(Vec<(u64, u64)>),
    /// `presence_shift_world`.
    Shift([f64; 3]),
    /// `presence_reserve`, for humans and sensors.
    Reserve(u32, u32),
    /// `presence_set_max_pairs`.
    SetMaxPairs(u64),
    /// `presence_tick`.
    Tick(f64),
}

/// A call that takes a const world.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the fields are the arguments of the C function")]
pub enum Question {
    /// `presence_get_count`.
    Count { sensor: u64 },
    /// `presence_is_inside`.
    IsInside { sensor: u64, human: u64 },
    /// `presence_copy_members`.
    Members { sensor: u64, capacity: u32 },
    /// `presence_copy_sensors_of`.
    SensorsOf { human: u64, capacity: u32 },
    /// `presence_copy_bits`.
    Window { which: u32, first_sensor: u64, sensor_count: u32, first_human: u64, words: u32 },
    /// `presence_copy_bits_for_ids`.
    Matrix { which: u32, sensors: Vec<u64>, humans: Vec<u64> },
    /// `presence_get_human` or `presence_get_sensor`.
    Row { table: Table, id: u64 },
    /// `presence_copy_human_ids` or `presence_copy_sensor_ids`.
    Ids { table: Table, capacity: u32 },
    /// The statistics that do not vary: humans, sensors and members.
    Totals,
}

/// A search of the last tick. Unlike a [`Question`], a world may refuse it.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the fields are the arguments of the C function")]
pub enum Query {
    /// `presence_find_humans`.
    Humans { parts: Vec<Shape>, filter: Option<Filter>, capacity: u32 },
    /// `presence_find_sensors`.
    Sensors { point: [f64; 3], realm: u64, capacity: u32 },
    /// `presence_find_nearest`.
    Nearest { point: [f64; 3], radius: f64, filter: Option<Filter>, k: u32 },
    /// `presence_find_humans_batch`. The rows are sensors without ids, and with a query's flags.
    Batch { rows: Rows, capacity: u64 },
}

/// A `PresenceFilter`.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the fields are those of PresenceFilter")]
pub struct Filter {
    pub inclusive: bool,
    pub realm: u64,
    pub kinds: u64,
    pub allow: u64,
    pub require: u64,
    pub deny: u64,
}

/// What a [`Question`] or a [`Query`] gives.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// A count, or 0 or 1.
    Number(u32),
    /// The ids that fitted, and how many there are in all.
    List(Vec<u64>, usize),
    /// A bitset, or the totals.
    Words(Vec<u64>),
    /// A row as text, in which NaN equals NaN and 0 differs from -0.
    Row(String),
    /// The humans that fitted, each with its squared distance, and for a batch its starts.
    Hits(Vec<(u64, f64)>, Vec<u64>),
}

impl Answer {
    /// The answer about a human, known or not.
    pub fn human(row: Option<Human>) -> Self {
        Self::Row(format!("{row:?}"))
    }

    /// The answer about a sensor, known or not.
    pub fn sensor(row: Option<Sensor>) -> Self {
        Self::Row(format!("{row:?}"))
    }
}

/// A copy of a `PresenceTick`. Pairs are a sensor, then a human.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are those of PresenceTick")]
pub struct Results {
    pub humans_nowhere: u32,
    pub sensors_nowhere: u32,
    pub sensor_ids: Vec<u64>,
    pub counts: Vec<u32>,
    pub enters: Vec<(u64, u64)>,
    /// Each with its reason.
    pub leaves: Vec<(u64, u64, u32)>,
    pub changed: Vec<u32>,
    pub passes: Vec<(u64, u64)>,
}

impl Results {
    /// Where these first differ from the model's results, in a line, however long the arrays are.
    pub fn difference(&self, model: &Self) -> Option<String> {
        let nowhere = |results: &Self| [results.humans_nowhere, results.sensors_nowhere];
        first_difference("sensor_ids", &self.sensor_ids, &model.sensor_ids)
            .or_else(|| first_difference("leaves", &self.leaves, &model.leaves))
            .or_else(|| first_difference("enters", &self.enters, &model.enters))
            .or_else(|| first_difference("passes", &self.passes, &model.passes))
            .or_else(|| first_difference("counts", &self.counts, &model.counts))
            .or_else(|| first_difference("changed", &self.changed, &model.changed))
            .or_else(|| first_difference("[humans_nowhere, sensors_nowhere]", &nowhere(self), &nowhere(model)))
    }
}

pub(crate) fn first_difference<T: PartialEq + std::fmt::Debug>(name: &str, found: &[T], model: &[T]) -> Option<String> {
    if found == model {
        return None;
    }
    let at = found.iter().zip(model).take_while(|(found, model)| found == model).count();
    let (lengths, values) = ((found.len(), model.len()), (found.get(at), model.get(at)));
    Some(format!("{name}[{at}] is {:?} of {}, but the model has {:?} of {}", values.0, lengths.0, values.1, lengths.1))
}
