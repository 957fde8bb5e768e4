//! The model's humans and sensors, and the calls that set and remove them.

use std::collections::BTreeMap;

use presence::*;

use super::Model;
use super::checks::{has_valid_columns, is_valid_part, is_valid_sensor};
use crate::{Field, Human, Precision, Rows, Sensor, Shape, Table};

const HUMAN_FLAGS: u32 = PRESENCE_HUMAN_DISABLED | PRESENCE_HUMAN_TELEPORTED;
const SENSOR_FLAGS: u32 = PRESENCE_SENSOR_DISABLED
    | PRESENCE_SENSOR_INCLUSIVE
    | PRESENCE_SENSOR_COUNT_ONLY
    | PRESENCE_SENSOR_SWEPT
    | PRESENCE_SENSOR_TELEPORTED
    | PRESENCE_SENSOR_FOLLOWS
    | PRESENCE_SENSOR_IGNORES_OWNER;

impl Human {
    fn set(&mut self, rows: &Rows, row: usize, precision: Precision) {
        for (field, column) in &rows.columns {
            match field {
                Field::Ids => {}
                Field::X => self.position[0] = column.real(row, precision),
                Field::Y => self.position[1] = column.real(row, precision),
                Field::Z => self.position[2] = column.real(row, precision),
                Field::Access => self.access = column.bits(row),
                Field::Flags => self.flags = column.bits(row) as u32,
                Field::BodyRadius => self.body_radius = column.real(row, precision),
                Field::Realm => self.realm = column.bits(row),
                Field::Kind => self.kind = column.bits(row) as u32,
                _ => panic!("a human has no {field:?}"),
            }
        }
    }
}

impl Sensor {
    /// The shape that it has without parts, at the origin.
    pub(super) fn own_shape(&self) -> Shape {
        Shape { shape: self.shape, radius: self.radius, size: self.size, ..Shape::default() }.turned(self.rotation)
    }

    pub(super) fn set(&mut self, rows: &Rows, row: usize, precision: Precision) {
        for (field, column) in &rows.columns {
            let (length, double) = (|| column.real(row, precision), || column.real(row, Precision::F64));
            match field {
                Field::Ids => {}
                Field::X => self.position[0] = length(),
                Field::Y => self.position[1] = length(),
                Field::Z => self.position[2] = length(),
                Field::Radius => self.radius = length(),
                Field::ExitMargin => self.exit_margin = length(),
                Field::Linger => self.linger = double(),
                Field::Allow => self.allow = column.bits(row),
                Field::Require => self.require = column.bits(row),
                Field::Deny => self.deny = column.bits(row),
                Field::Flags => self.flags = column.bits(row) as u32,
                Field::Shape => self.shape = column.bits(row) as u32,
                Field::SizeX => self.size[0] = length(),
                Field::SizeY => self.size[1] = length(),
                Field::SizeZ => self.size[2] = length(),
                Field::RotationX => self.rotation[0] = double(),
                Field::RotationY => self.rotation[1] = double(),
                Field::RotationZ => self.rotation[2] = double(),
                Field::RotationW => self.rotation[3] = double(),
                Field::Dwell => self.dwell = double(),
                Field::Realm => self.realm = column.bits(row),
                Field::Kinds => self.kinds = column.bits(row),
                Field::Owner => self.owner = column.bits(row),
                Field::OffsetX => self.offset[0] = length(),
                Field::OffsetY => self.offset[1] = length(),
                Field::OffsetZ => self.offset[2] = length(),
                Field::Access | Field::BodyRadius | Field::Kind => panic!("a sensor has no {field:?}"),
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<Row> {
    pub row: Row,
    /// Tells this row from earlier ones with the same id.
    pub life: u64,
    pub set_since_tick: bool,
}

/// The row that a set call names, which is added if it is new.
fn named<'t, Row: Default>(table: &'t mut BTreeMap<u64, Entry<Row>>, id: u64, lives: &mut u64) -> &'t mut Row {
    let entry = table.entry(id).or_insert_with(|| {
        *lives += 1;
        Entry { row: Row::default(), life: *lives, set_since_tick: true }
    });
    entry.set_since_tick = true;
    &mut entry.row
}

/// Refuses a call unless it is valid.
pub(super) fn check(is_valid: bool) -> Result<(), PresenceStatus> {
    if is_valid { Ok(()) } else { Err(PRESENCE_INVALID_ARGUMENT) }
}

impl Model {
    pub(super) fn set_humans(&mut self, rows: &Rows) -> Result<(), PresenceStatus> {
        check(has_valid_columns(rows, HUMAN_FLAGS))?;
        for row in 0..rows.count {
            named(&mut self.humans, rows.id(row), &mut self.lives).set(rows, row, self.precision);
        }
        Ok(())
    }

    pub(super) fn set_sensors(&mut self, rows: &Rows) -> Result<(), PresenceStatus> {
        check(has_valid_columns(rows, SENSOR_FLAGS))?;
        for row in 0..rows.count {
            let mut sensor = self.sensor(rows.id(row)).unwrap_or_default();
            sensor.set(rows, row, self.precision);
            check(is_valid_sensor(&sensor, self.parts(rows.id(row)), self.precision))?;
        }
        for row in 0..rows.count {
            named(&mut self.sensors, rows.id(row), &mut self.lives).set(rows, row, self.precision);
        }
        Ok(())
    }

    pub(super) fn set_parts(&mut self, id: u64, parts: &[Shape]) -> Result<(), PresenceStatus> {
        let sensor = &mut self.sensors.get_mut(&id).ok_or(PRESENCE_INVALID_ARGUMENT)?.row;
        check(parts.iter().all(|part| is_valid_part(part, self.precision)))?;
        check(is_valid_sensor(sensor, parts, self.precision))?;
        sensor.part_count = parts.len() as u32;
        self.parts.insert(id, parts.to_vec());
        Ok(())
    }

    pub(super) fn remove(&mut self, table: Table, ids: &[u64]) {
        for id in ids {
            match table {
                Table::Humans => _ = self.humans.remove(id),
                Table::Sensors => {
                    self.sensors.remove(id);
                    self.parts.remove(id);
                    self.lists.remove(id);
                    self.blocks.remove(id);
                }
            }
        }
    }

    pub(super) fn remove_unset_humans(&mut self) -> u32 {
        let before = self.humans.len();
        self.humans.retain(|_, human| human.set_since_tick);
        (before - self.humans.len()) as u32
    }
}
