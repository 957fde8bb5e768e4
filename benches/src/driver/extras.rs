//! The calls that give rows a scene's [`Extras`]. They come once, before the first tick.

use std::mem::offset_of;

use presence::*;

use super::columns::{column, length, optional, repeated};
use super::{World, outcome};
use crate::Result;
use crate::scene::{Extras, Solid, Volume};

impl World {
    /// `presence_set_humans`, with the columns that are in use, if any is.
    pub fn set_human_extras(&mut self, ids: &[u64], extras: &Extras) -> Result {
        let humans = PresenceHumans {
            struct_size: size_of::<PresenceHumans>() as u32,
            count: length(ids),
            ids: column(ids.as_ptr(), PRESENCE_U64, 0),
            body_radius: optional(ids, &extras.body_radii, PRESENCE_F32),
            realm: optional(ids, &extras.human_realms, PRESENCE_U64),
            kind: optional(ids, &extras.kind, PRESENCE_U8),
            ..PresenceHumans::default()
        };
        if [humans.body_radius, humans.realm, humans.kind].iter().all(|column| column.data.is_null()) {
            return Ok(());
        }
        // SAFETY: the world is live, and each column has a value of its type for every row.
        outcome("presence_set_humans", unsafe { presence_set_humans(self.raw, &humans) })
    }

    /// The same for sensors, and then their parts and lists.
    pub fn set_sensor_extras(&mut self, ids: &[u64], extras: &Extras, dwell: f64) -> Result {
        let own = |offset: usize, kind| {
            let first = optional(ids, &extras.volumes, kind).data;
            let field = if first.is_null() { first } else { first.wrapping_byte_add(offset_of!(Volume, own) + offset) };
            column(field, kind, size_of::<Volume>() as u32)
        };
        let float = |offset: usize, nth: usize| own(offset + nth * size_of::<f32>(), PRESENCE_F32);
        let [size_x, size_y, size_z] = [0, 1, 2].map(|nth| float(offset_of!(Solid, size), nth));
        let [rotation_x, rotation_y, rotation_z, rotation_w] =
            [0, 1, 2, 3].map(|nth| float(offset_of!(Solid, rotation), nth));
        let sensors = PresenceSensors {
            shape: own(offset_of!(Solid, shape), PRESENCE_U32),
            radius: float(offset_of!(Solid, radius), 0),
            size_x,
            size_y,
            size_z,
            rotation_x,
            rotation_y,
            rotation_z,
            rotation_w,
            dwell: repeated((dwell > 0.0).then_some(&dwell), PRESENCE_F64),
            realm: optional(ids, &extras.sensor_realms, PRESENCE_U64),
            kinds: optional(ids, &extras.kinds, PRESENCE_U8),
            ..named_sensors(ids)
        };
        if [sensors.shape, sensors.dwell, sensors.realm, sensors.kinds].iter().any(|column| !column.data.is_null()) {
            // SAFETY: the world is live, and each column has a value of its type for every row.
            outcome("presence_set_sensors", unsafe { presence_set_sensors(self.raw, &sensors) })?;
        }
        for (&sensor, volume) in ids.iter().zip(&extras.volumes).filter(|(_, volume)| !volume.parts.is_empty()) {
            self.set_parts(sensor, &volume.parts)?;
        }
        ids.iter().zip(&extras.lists).try_for_each(|(&sensor, list)| {
            // SAFETY: the world is live, and the count is at most the list's.
            outcome("presence_set_list", unsafe { presence_set_list(self.raw, sensor, list.as_ptr(), length(list)) })
        })
    }

    /// `presence_set_sensors`, with an owner for each sensor and the same flags for all.
    pub fn set_owners(&mut self, ids: &[u64], owners: &[u64], flags: u32) -> Result {
        let sensors = PresenceSensors {
            owner: optional(ids, owners, PRESENCE_U64),
            flags: repeated(Some(&flags), PRESENCE_U32),
            ..named_sensors(ids)
        };
        // SAFETY: the world is live, and each column has a value of its type for every row.
        outcome("presence_set_sensors", unsafe { presence_set_sensors(self.raw, &sensors) })
    }

    fn set_parts(&mut self, sensor: u64, parts: &[Solid]) -> Result {
        let widen =
            |part: &Solid| part.rotation.iter().chain(part.vertices.as_flattened()).map(|&x| x.into()).collect();
        let doubles: Vec<Vec<f64>> = parts.iter().map(widen).collect();
        let convert = |(part, doubles): (&Solid, &Vec<f64>)| PresenceShape {
            struct_size: size_of::<PresenceShape>() as u32,
            shape: part.shape,
            position: part.position.map(f64::from),
            radius: part.radius.into(),
            size: part.size.map(f64::from),
            rotation: doubles.as_ptr(),
            vertices: doubles[4..].as_ptr(),
            vertex_count: part.vertices.len() as u64,
        };
        let parts: Vec<_> = parts.iter().zip(&doubles).map(convert).collect();
        // SAFETY: the world is live, and `doubles` holds each part's rotation and then its vertices.
        outcome("presence_set_parts", unsafe { presence_set_parts(self.raw, sensor, parts.as_ptr(), length(&parts)) })
    }
}

fn named_sensors(ids: &[u64]) -> PresenceSensors {
    PresenceSensors {
        struct_size: size_of::<PresenceSensors>() as u32,
        count: length(ids),
        ids: column(ids.as_ptr(), PRESENCE_U64, 0),
        ..PresenceSensors::default()
    }
}
