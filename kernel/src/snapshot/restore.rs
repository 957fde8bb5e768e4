//! Builds a world from a snapshot. Its values go through the set calls, and so meet the checks that a host's do.
//!
//! The world has no spatial order yet: every row is marked as reset, and every member is a loose pair.

use std::mem::offset_of;

use super::details::Details;
use super::record::Record;
use super::records::*;
use super::wire::{Reader, Table, blame, corrupt, layer};
use crate::error::{Error, Result};
use crate::input::{Column, Element, Humans, MAX_ROWS, Sensors};
use crate::lanes::Float;
use crate::parallel::Workers;
use crate::space::Loose;
use crate::storage::{Array, Buffer, Key};
use crate::tables::{HumanTable, Layer, Life, Origin, Registry, SensorRow, SensorTable};
use crate::tick::Stages;

/// The rows of one set call.
const BATCH: usize = 1024;

pub(crate) struct Restored<R> {
    pub humans: HumanTable<R>,
    pub sensors: SensorTable<R>,
    pub stages: Stages<R>,
    pub was_set: bool,
}

pub(crate) fn restore<R: Float>(
    mut section: Reader<'_>,
    keeps_last_tick: bool,
    workers: &Workers,
) -> Result<Restored<R>> {
    let WorldRecord { max_pairs, was_set, .. } = read_world::<R>(&mut section)?;
    let (sensors, details) = (section.table()?, Details::read(&mut section)?);
    let (humans, pairs) = (section.table()?, section.table()?);
    if !section.is_empty() {
        return Err(corrupt(format_args!("its world has more than {TABLES} tables")));
    }

    let table = HumanTable::default();
    let stages = Stages::new(&table)?;
    let mut world = Restored { humans: table, sensors: SensorTable::default(), stages, was_set: was_set != 0 };
    world.stages.max_pairs = max_pairs;
    world.add_sensors(sensors, workers)?;
    world.add_details(sensors, details, workers)?;
    world.add_humans(humans, workers)?;
    if keeps_last_tick || world.sensors.columns.may_have_flag(Sensors::SWEPT) {
        world.add_origins(sensors, humans)?;
    }
    world.add_pairs(sensors, pairs)?;
    Ok(world)
}

fn read_world<R: Float>(section: &mut Reader<'_>) -> Result<WorldRecord> {
    let mut table = section.table::<R, WorldRecord>()?;
    let name = |bytes: u64| if bytes == 4 { "F32" } else { "F64" };
    match (table.next()?, table.next()?) {
        (Some(world @ WorldRecord { length_bytes: 4 | 8, max_pairs: 1.., was_set: 0 | 1 }), None) => {
            let (theirs, ours) = (name(world.length_bytes), name(size_of::<R>() as u64));
            let differs =
                || Error::invalid(format_args!("the snapshot's precision is {theirs}, but the world's is {ours}"));
            (theirs == ours).then_some(world).ok_or_else(differs)
        }
        _ => Err(corrupt(format_args!("its world's settings are invalid"))),
    }
}

fn check_marks(id: u64, marks: u64, own: u64) -> Result<Life> {
    let life = mark::life(marks);
    let known =
        mark::ENDED | mark::BEGAN | if life.stays() { mark::MOVED } else { 0 } | if life.exists() { own } else { 0 };
    if marks & !known == 0 { Ok(life) } else { Err(corrupt(format_args!("id {id} has the marks {marks}"))) }
}

/// A field of some records. Unless it is wanted or any has a value, it is absent, so that the world goes without it.
fn column<E: Element, T: Record>(records: &[T], offset: usize, is_wanted: bool) -> Option<Column<'_>> {
    let has_value = |record: &T| bytemuck::bytes_of(record)[offset..][..8] != [0; 8];
    (is_wanted || records.iter().any(has_value)).then(|| Column::field::<E, T>(records, offset))
}

/// Gives `rows` the records' ids, their positions, and the columns of the same names.
macro_rules! rows {
    ($rows:ident, $records:expr, $record:ident, wholes: $($whole:ident),*; reals: $($real:ident),*) => {{
        let mut rows = $rows::new($records.len());
        rows.keys.ids = column::<u64, _>($records, offset_of!($record, id), true);
        rows.position = [offset_of!($record, x), offset_of!($record, y), offset_of!($record, z)]
            .map(|offset| column::<f64, _>($records, offset, true));
        $(rows.$whole = column::<u64, _>($records, offset_of!($record, $whole), false);)*
        $(rows.$real = column::<f64, _>($records, offset_of!($record, $real), false);)*
        rows
    }};
}

/// Calls `add` with the records of a table, some at a time.
fn in_batches<R: Float, T: Record>(mut table: Table<'_, R, T>, mut add: impl FnMut(&mut [T]) -> Result) -> Result {
    let mut batch = Buffer::default();
    while let Some(record) = table.next()? {
        batch.push(record)?;
        if batch.len() == BATCH {
            add(&mut batch)?;
            batch.clear();
        }
    }
    add(&mut batch)
}

/// Calls `visit` with each record of a table that has been added, and its row. They got their rows in order.
fn with_rows<R: Float, T: Record, Row: Key>(
    mut table: Table<'_, R, T>,
    mut visit: impl FnMut(Row, T) -> Result,
) -> Result {
    let mut rows = 0..;
    while let (Some(record), Some(row)) = (table.next()?, rows.next()) {
        visit(Row::new(row), record)?;
    }
    Ok(())
}

/// The row of an id that the last tick knew.
fn known<Row: Key>(registry: &Registry<Row>, (name, layer, id): (&str, Layer, u64)) -> Result<Row> {
    let row = registry.find(layer, id).filter(|&row| registry.life(row).is_some_and(Life::existed));
    row.ok_or_else(|| corrupt(format_args!("a pair has {name} {id}, which the last tick did not")))
}

impl<R: Float> Restored<R> {
    /// Whether a sensor may be swept depends on its parts, so that flag waits for those.
    fn add_sensors(&mut self, table: Table<'_, R, SensorRecord>, workers: &Workers) -> Result {
        in_batches(table, |batch| {
            batch.chunk_by_mut(|a, b| a.layer == b.layer).try_for_each(|records| {
                let stored = |it: &SensorRecord| [it.rotation_x, it.rotation_y, it.rotation_z, it.rotation_w];
                let (layer, turns) = (layer(records[0].layer)?, records.iter().any(|it| stored(it) != [0.0; 4]));
                for it in records.iter_mut() {
                    it.flags &= !u64::from(Sensors::SWEPT);
                    [it.rotation_x, it.rotation_y, it.rotation_z, it.rotation_w] = rotation::read(stored(it));
                }
                let mut rows = rows!(Sensors, records, SensorRecord,
                    wholes: allow, require, deny, flags, shape, realm, kinds, owner;
                    reals: radius, exit_margin, linger, size_x, size_y, size_z, dwell, offset_x, offset_y, offset_z);
                [rows.rotation_x, rows.rotation_y, rows.rotation_z, rows.rotation_w] = std::array::from_fn(|part| {
                    column::<f64, _>(records, offset_of!(SensorRecord, rotation_x) + 8 * part, true).filter(|_| turns)
                });
                self.sensors.set(layer, &rows, workers).map_err(blame)?;
                for &SensorRecord { id, marks, .. } in records.iter() {
                    if !check_marks(id, marks, mark::LISTS)?.exists() {
                        self.sensors.remove(layer, &[id]);
                    }
                }
                Ok(())
            })
        })
    }

    fn add_details(
        &mut self,
        table: Table<'_, R, SensorRecord>,
        mut details: Details<'_, R>,
        workers: &Workers,
    ) -> Result {
        let sensors = &mut self.sensors;
        with_rows(table, |row: SensorRow, sensor| {
            details.add_parts(sensors, &sensor)?;
            details.add_guests(sensors, &sensor)?;
            let life = mark::life(sensor.marks);
            if life.exists() && sensor.flags & u64::from(Sensors::SWEPT) != 0 {
                let rows = Sensors::new(1).first_id(sensor.id).flags(Column::repeat(&sensor.flags));
                sensors.set(layer(sensor.layer)?, &rows, workers).map_err(blame)?;
            }
            sensors.registry.resume(row, life, false);
            if sensor.marks & mark::MOVED != 0 {
                sensors.columns.note_flags(Sensors::SWEPT);
            }
            Ok(())
        })?;
        sensors.columns.forms.commit(&sensors.registry.reset);
        details.finish()
    }

    fn add_humans(&mut self, table: Table<'_, R, HumanRecord>, workers: &Workers) -> Result {
        let humans = &mut self.humans;
        in_batches(table, |records| {
            let first = humans.registry.rows();
            let rows = rows!(Humans, records, HumanRecord, wholes: access, flags, realm, kind; reals: body_radius);
            humans.set(&rows, workers).map_err(blame)?;
            for (row, &HumanRecord { id, marks, .. }) in (first..).zip(records.iter()) {
                let life = check_marks(id, marks, mark::NAMED)?;
                if !life.exists() {
                    humans.remove(&[id]);
                }
                humans.registry.resume(Key::new(row), life, marks & mark::NAMED != 0);
            }
            Ok(())
        })
    }

    /// Fills in the copy of the last tick.
    fn add_origins(&mut self, sensors: Table<'_, R, SensorRecord>, humans: Table<'_, R, HumanRecord>) -> Result {
        let origin = |marks: u64, from: [f64; 3], realm: u64| match marks & mark::MOVED {
            0 if mark::life(marks).stays() => None,
            0 => Some(Origin::NONE),
            _ => Some(Origin { position: from.map(R::from_f64), realm }),
        };
        let SensorTable { registry, columns, motion, .. } = &mut self.sensors;
        motion.keep_past(registry.rows())?;
        with_rows(sensors, |row, it| {
            motion.resume(columns, row, origin(it.marks, [it.from_x, it.from_y, it.from_z], it.from_realm));
            Ok(())
        })?;
        self.humans.keep_past()?;
        with_rows(humans, |row, it| {
            self.humans.resume(row, origin(it.marks, [it.from_x, it.from_y, it.from_z], it.from_realm));
            Ok(())
        })
    }

    fn add_pairs(&mut self, sensors: Table<'_, R, SensorRecord>, mut pairs: Table<'_, R, PairRecord>) -> Result {
        let (registry, stages) = (&self.sensors.registry, &mut self.stages);
        let mut members = Array::<SensorRow, u32>::default();
        members.grow_to(registry.rows(), || 0)?;
        while let Some(PairRecord { layer: number, sensor, human, state, clock }) = pairs.next()? {
            let rows = (
                known(registry, ("sensor", layer(number)?, sensor))?,
                known(&self.humans.registry, ("human", Layer::HOST, human))?,
            );
            let pair = Loose { sensor: rows.0, human: rows.1, clock };
            match state {
                pair::INSIDE if clock == 0.0 => stages.space.cells.loose.push(Loose::inside(rows.0, rows.1))?,
                pair::LINGERING if clock >= 0.0 => stages.space.cells.loose.push(pair)?,
                pair::WAITING if clock >= 0.0 => stages.waiting.pairs.push(pair)?,
                _ => return Err(corrupt(format_args!("a pair has the state {state} and the clock {clock:?}"))),
            }
            members[rows.0] += u32::from(state != pair::WAITING);
        }
        stages.results.grow_to(registry.rows())?;
        with_rows(sensors, |row: SensorRow, SensorRecord { id, marks, head_count, .. }| {
            let (existed, members) = (mark::life(marks).existed(), members[row]);
            if head_count > if existed && members == 0 { MAX_ROWS as u64 } else { 0 } {
                return Err(corrupt(format_args!("sensor {id} cannot have counted {head_count}")));
            }
            if existed { stages.results.resume(registry, row, members, members + head_count as u32) } else { Ok(()) }
        })?;
        stages.space.cells.awake.forget_lively();
        stages.results.publish_resumed()
    }
}
