//! The model's humans and sensors, and the calls that set and remove them.

use std::collections::BTreeMap;

use presence::{
    PRESENCE_HUMAN_DISABLED, PRESENCE_INVALID_ARGUMENT, PRESENCE_SENSOR_COUNT_ONLY, PRESENCE_SENSOR_DISABLED,
    PRESENCE_SENSOR_INCLUSIVE, PresenceStatus,
};

use super::Model;
use crate::{Column, Field, Precision, Rows, Table};

const NEVER_PLACED: [f64; 3] = [f64::NAN, 0.0, 0.0];

/// A human's values, with lengths rounded to the world's precision.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the fields are those of PresenceHumans")]
pub struct Human {
    pub position: [f64; 3],
    pub access: u64,
    pub flags: u32,
}

/// A sensor's values, with lengths rounded to the world's precision.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the fields are those of PresenceSensors")]
pub struct Sensor {
    pub position: [f64; 3],
    pub radius: f64,
    pub exit_margin: f64,
    pub linger: f64,
    pub allow: u64,
    pub require: u64,
    pub deny: u64,
    pub flags: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<Row> {
    pub row: Row,
    /// Tells this row from earlier ones with the same id.
    pub life: u64,
    pub set_since_tick: bool,
}

/// The row that a set call names, which is added if it is new.
fn named<'t, Row>(table: &'t mut BTreeMap<u64, Entry<Row>>, id: u64, lives: &mut u64, default: Row) -> &'t mut Row {
    let entry = table.entry(id).or_insert_with(|| {
        *lives += 1;
        Entry { row: default, life: *lives, set_since_tick: true }
    });
    entry.set_since_tick = true;
    &mut entry.row
}

fn is_valid(rows: &Rows) -> bool {
    let known_flags = u64::from(match rows.table {
        Table::Humans => PRESENCE_HUMAN_DISABLED,
        Table::Sensors => PRESENCE_SENSOR_DISABLED | PRESENCE_SENSOR_INCLUSIVE | PRESENCE_SENSOR_COUNT_ONLY,
    });
    let is_valid_column = |(field, column): &(Field, Column)| match field {
        _ if field.is_bits() && !column.is_unsigned() => false,
        Field::Flags => (0..rows.count).all(|row| column.bits(row) & !known_flags == 0),
        Field::Radius | Field::ExitMargin | Field::Linger => {
            (0..rows.count).all(|row| column.real(row, Precision::F64) >= 0.0)
        }
        _ => true,
    };
    let wraps = rows.column(Field::Ids).is_none() && u128::from(rows.first_id) + rows.count as u128 > 1 << 64;
    !wraps && rows.columns.iter().all(is_valid_column)
}

impl Model {
    pub(super) fn set(&mut self, rows: &Rows) -> Result<(), PresenceStatus> {
        if !is_valid(rows) {
            return Err(PRESENCE_INVALID_ARGUMENT);
        }
        for row in 0..rows.count {
            match rows.table {
                Table::Humans => self.set_human(rows, row),
                Table::Sensors => self.set_sensor(rows, row),
            }
        }
        Ok(())
    }

    fn set_human(&mut self, rows: &Rows, row: usize) {
        let default = Human { position: NEVER_PLACED, ..Human::default() };
        let human = named(&mut self.humans, rows.id(row), &mut self.lives, default);
        for (field, column) in &rows.columns {
            match field {
                Field::Ids => {}
                Field::X => human.position[0] = column.real(row, self.precision),
                Field::Y => human.position[1] = column.real(row, self.precision),
                Field::Z => human.position[2] = column.real(row, self.precision),
                Field::Access => human.access = column.bits(row),
                Field::Flags => human.flags = column.bits(row) as u32,
                _ => panic!("a human has no {field:?}"),
            }
        }
    }

    fn set_sensor(&mut self, rows: &Rows, row: usize) {
        let default = Sensor { position: NEVER_PLACED, ..Sensor::default() };
        let sensor = named(&mut self.sensors, rows.id(row), &mut self.lives, default);
        for (field, column) in &rows.columns {
            match field {
                Field::Ids => {}
                Field::X => sensor.position[0] = column.real(row, self.precision),
                Field::Y => sensor.position[1] = column.real(row, self.precision),
                Field::Z => sensor.position[2] = column.real(row, self.precision),
                Field::Radius => sensor.radius = column.real(row, self.precision),
                Field::ExitMargin => sensor.exit_margin = column.real(row, self.precision),
                Field::Linger => sensor.linger = column.real(row, Precision::F64),
                Field::Allow => sensor.allow = column.bits(row),
                Field::Require => sensor.require = column.bits(row),
                Field::Deny => sensor.deny = column.bits(row),
                Field::Flags => sensor.flags = column.bits(row) as u32,
                Field::Access => panic!("a sensor has no {field:?}"),
            }
        }
    }

    pub(super) fn remove(&mut self, table: Table, ids: &[u64]) {
        for id in ids {
            match table {
                Table::Humans => _ = self.humans.remove(id),
                Table::Sensors => _ = self.sensors.remove(id),
            }
        }
    }

    pub(super) fn remove_unset_humans(&mut self) -> u32 {
        let before = self.humans.len();
        self.humans.retain(|_, human| human.set_since_tick);
        (before - self.humans.len()) as u32
    }
}
