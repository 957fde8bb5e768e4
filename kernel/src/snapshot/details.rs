//! Restores what only some sensors have: parts, lists and blocks. Their tables are read in step with the sensors'.

use super::records::{GuestRecord, PartRecord, SensorRecord, VertexRecord, mark, rotation};
use super::wire::{Reader, Table, blame, layer};
use crate::error::Result;
use crate::input::Shape;
use crate::lanes::Float;
use crate::storage::Buffer;
use crate::tables::SensorTable;

pub(super) struct Details<'a, R> {
    parts: Table<'a, R, PartRecord>,
    vertices: Table<'a, R, VertexRecord>,
    guests: Table<'a, R, GuestRecord>,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    /// Each with the number of its vertices.
    shapes: Buffer<(Shape<'static>, usize)>,
    points: Buffer<[f64; 2]>,
    humans: Buffer<u64>,
}

impl<'a, R: Float> Details<'a, R> {
    /// Splits off the three tables.
    pub fn read(section: &mut Reader<'a>) -> Result<Self> {
        Ok(Self {
            parts: section.table()?,
            vertices: section.table()?,
            guests: section.table()?,
            scratch: Scratch::default(),
        })
    }

    /// Once every sensor has had its turn.
    pub fn finish(self) -> Result {
        self.parts.finish().and(self.vertices.finish()).and(self.guests.finish())
    }

    pub fn add_parts(&mut self, sensors: &mut SensorTable<R>, sensor: &SensorRecord) -> Result {
        let (Scratch { shapes, points, .. }, name) = (&mut self.scratch, (sensor.layer, sensor.id));
        shapes.clear();
        points.clear();
        while let Some(part) = self.parts.next_if(|part| (part.layer, part.sensor) == name)? {
            let first = points.len();
            while let Some(vertex) =
                self.vertices.next_if(|it| ((it.layer, it.sensor), it.part) == (name, part.index))?
            {
                points.push([vertex.x, vertex.z])?;
            }
            let shape = Shape {
                shape: part.shape.try_into().unwrap_or(u32::MAX),
                position: [part.x, part.y, part.z],
                rotation: rotation::read([part.rotation_x, part.rotation_y, part.rotation_z, part.rotation_w]),
                radius: part.radius,
                size: [part.size_x, part.size_y, part.size_z],
                vertices: &[],
            };
            shapes.push((shape, points.len() - first))?;
        }
        if shapes.is_empty() {
            return Ok(());
        }
        let mut rest = &points[..];
        let mut parts =
            shapes.iter().map(|&(shape, len)| Shape { vertices: rest.split_off(..len).unwrap_or(&[]), ..shape });
        sensors.set_parts(layer(sensor.layer)?, sensor.id, &mut parts).map_err(blame)
    }

    pub fn add_guests(&mut self, sensors: &mut SensorTable<R>, sensor: &SensorRecord) -> Result {
        let (humans, layer) = (&mut self.scratch.humans, layer(sensor.layer)?);
        for blocked in u64::from(sensor.marks & mark::LISTS == 0)..2 {
            humans.clear();
            let is_next = |it: &GuestRecord| (it.layer, it.sensor, it.blocked) == (sensor.layer, sensor.id, blocked);
            while let Some(guest) = self.guests.next_if(is_next)? {
                humans.push(guest.human)?;
            }
            match blocked {
                0 => sensors.set_list(layer, sensor.id, humans),
                _ => sensors.block(layer, humans.iter().map(|&human| (sensor.id, human)), true),
            }
            .map_err(blame)?;
        }
        Ok(())
    }
}
