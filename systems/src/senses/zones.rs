//! Safe zones. They are sensors of the kernel, and nothing else is kept of them.

use presence_kernel::toolkit::{Buffer, Keys};
use presence_kernel::{Column, Result, Sensor, Sensors, World};

use super::rows::SafeZones;
use crate::input::{given, sensors_for};
use crate::layers::SAFE_ZONES;

const DEFAULT_RADIUS: f64 = 30.0;
const LEAST_RADIUS: f64 = 1.0;

/// A sphere in which no NPC records a target of some kinds. [`SafeZones`] describes the values.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the column or columns of the same name")]
pub struct SafeZone {
    pub id: u64,
    pub position: [f64; 3],
    pub radius: f64,
    pub realm: u64,
    pub kinds: u64,
    reserved: [u64; 5],
}

pub(super) fn set_zones(world: &mut World, rows: &SafeZones<'_>, radii: &mut Buffer<f64>) -> Result {
    let keys = &rows.keys;
    keys.check(&rows.position())?;
    keys.check_reals("radius", rows.radius, "it must be a number", |radius| !radius.is_nan())?;
    world.check_room_for_sensors(SAFE_ZONES, keys)?;
    radii.clear();
    radii.extend(
        (0..keys.count).map(|row| world.sensor(SAFE_ZONES, keys.id(row)).map_or(DEFAULT_RADIUS, |it| it.radius)),
    )?;
    Keys::reals(rows.radius, radii.iter_mut(), |radius, given| *radius = given.max(LEAST_RADIUS));
    let sensors = sensors_for(keys).radius(&**radii).flags(Column::repeat(&Sensors::INCLUSIVE));
    world.set_sensors(SAFE_ZONES, &given!(sensors, rows; x, y, z, realm, kinds))
}

pub(super) fn list_zones(world: &World, out: &mut [SafeZone]) -> Result<usize> {
    let mut ids = Buffer::default();
    ids.grow_to(world.sensor_ids(SAFE_ZONES, &mut [])?, || 0)?;
    world.sensor_ids(SAFE_ZONES, &mut ids)?;
    for (zone, &id) in out.iter_mut().zip(ids.iter()) {
        let Sensor { position, radius, realm, kinds, .. } = world.sensor(SAFE_ZONES, id).expect("it was just listed");
        *zone = SafeZone { id, position, radius, realm, kinds, ..SafeZone::default() };
    }
    Ok(ids.len())
}
