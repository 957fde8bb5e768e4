//! Setting, removing and reading back sensors.

use presence_kernel::{Layer, Sensor, Sensors};

use crate::columns::{PresenceColumn, with_columns};
use crate::pointers::{Growing, StructOut, id_list, read_struct, row_count, write_list};
use crate::status::{Outcome, PresenceStatus};
use crate::world::{PresenceWorld, reading, writing};

/// A sensor's flag: it has no members and counts 0.
pub const PRESENCE_SENSOR_DISABLED: u32 = 1;
/// A sensor's flag: both its edges compare with <= instead of <.
pub const PRESENCE_SENSOR_INCLUSIVE: u32 = 2;
/// A sensor's flag: it has no members, so no events and no bits. It counts the authorised humans within(radius).
pub const PRESENCE_SENSOR_COUNT_ONLY: u32 = 4;
/// A sensor's flag: it reports the humans that cross it between two ticks. For spheres, boxes and capsules.
pub const PRESENCE_SENSOR_SWEPT: u32 = 8;
/// A sensor's flag: it jumped to where it is, so it sweeps nothing and its members do not linger. The tick clears it.
pub const PRESENCE_SENSOR_TELEPORTED: u32 = 16;
/// A sensor's flag: each tick first gives it its owner's position plus its offset, and its owner's realm. It is
/// nowhere while its owner is, or does not exist.
pub const PRESENCE_SENSOR_FOLLOWS: u32 = 32;
/// A sensor's flag: it does not admit its owner.
pub const PRESENCE_SENSOR_IGNORES_OWNER: u32 = 64;
const _: () = assert!(
    PRESENCE_SENSOR_DISABLED == Sensors::DISABLED
        && PRESENCE_SENSOR_INCLUSIVE == Sensors::INCLUSIVE
        && PRESENCE_SENSOR_COUNT_ONLY == Sensors::COUNT_ONLY
        && PRESENCE_SENSOR_SWEPT == Sensors::SWEPT
        && PRESENCE_SENSOR_TELEPORTED == Sensors::TELEPORTED
        && PRESENCE_SENSOR_FOLLOWS == Sensors::FOLLOWS
        && PRESENCE_SENSOR_IGNORES_OWNER == Sensors::IGNORES_OWNER
);

/// Rows for presence_set_sensors. Every default is zero, except those of x and rotation_w. A human is authorised when
/// it passes allow, require, deny and kinds, the sensor's list and its blocks, and is not an owner that is ignored.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceSensors {
    /// sizeof(PresenceSensors).
    pub struct_size: u32,
    /// The number of rows.
    pub count: u32,
    /// Without an ids column, row i is first_id + i, which must not wrap.
    pub first_id: u64,
    /// Any 64-bit values.
    pub ids: PresenceColumn,
    /// The default is NaN, so a sensor that was never placed is nowhere.
    pub x: PresenceColumn,
    /// No axis is special.
    pub y: PresenceColumn,
    /// No axis is special.
    pub z: PresenceColumn,
    /// A human enters within(radius). This and the next two are >= 0, may be infinite, and are never NaN.
    pub radius: PresenceColumn,
    /// A member stays while within(radius + exit_margin).
    pub exit_margin: PresenceColumn,
    /// Seconds that a member stays after that.
    pub linger: PresenceColumn,
    /// Passed when allow == 0 || (access & allow) != 0.
    pub allow: PresenceColumn,
    /// Passed when (access & require) == require.
    pub require: PresenceColumn,
    /// Passed when (access & deny) == 0.
    pub deny: PresenceColumn,
    /// Any of PRESENCE_SENSOR_*.
    pub flags: PresenceColumn,
    /// One of PRESENCE_SHAPE_*, but not PRISM. A row is refused if it would leave its shape degenerate, so a new
    /// shape and its sizes usually come in one call.
    pub shape: PresenceColumn,
    /// A box's whole length along its own X. This and the next two are >= 0, may be infinite, and are never NaN.
    pub size_x: PresenceColumn,
    /// A box's, a capsule's, a cylinder's or a cone's whole length along its own Y.
    pub size_y: PresenceColumn,
    /// A box's whole length along its own Z.
    pub size_z: PresenceColumn,
    /// A quaternion of any length, finite and not zero. Give all four columns or none.
    pub rotation_x: PresenceColumn,
    /// See rotation_x.
    pub rotation_y: PresenceColumn,
    /// See rotation_x.
    pub rotation_z: PresenceColumn,
    /// See rotation_x. The default is 1.
    pub rotation_w: PresenceColumn,
    /// Seconds that a human must stay before it enters. It is >= 0, and may be infinite.
    pub dwell: PresenceColumn,
    /// Any 64-bit value. The sensor sees only the humans of the same realm.
    pub realm: PresenceColumn,
    /// Passed when kinds == 0 || (kinds >> kind & 1) != 0.
    pub kinds: PresenceColumn,
    /// A human's id, for the flags FOLLOWS and IGNORES_OWNER.
    pub owner: PresenceColumn,
    /// From the owner to a sensor that follows it, along the world's axes.
    pub offset_x: PresenceColumn,
    /// See offset_x.
    pub offset_y: PresenceColumn,
    /// See offset_x.
    pub offset_z: PresenceColumn,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceSensors {
    const FIRST_SIZE: usize = 192;
}

/// One sensor's values as they are stored, from presence_get_sensor.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the fields are those of PresenceSensors")]
pub struct PresenceSensorRow {
    /// sizeof(PresenceSensorRow), set by the caller.
    pub struct_size: u32,
    /// 1, or 0 for an unknown id, whose other fields are then 0 too.
    pub exists: u32,
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub radius: f64,
    pub exit_margin: f64,
    pub linger: f64,
    pub allow: u64,
    pub require: u64,
    pub deny: u64,
    pub flags: u64,
    pub shape: u32,
    /// How many parts presence_set_parts gave it.
    pub part_count: u32,
    pub size: [f64; 3],
    /// As it was given: x, y, z and w.
    pub rotation: [f64; 4],
    pub dwell: f64,
    pub realm: u64,
    pub kinds: u64,
    pub owner: u64,
    pub offset: [f64; 3],
}

// SAFETY: numbers only, without padding.
unsafe impl Growing for PresenceSensorRow {
    const FIRST_SIZE: usize = 88;
}

fn convert(sensor: Sensor) -> PresenceSensorRow {
    let [x, y, z] = sensor.position;
    PresenceSensorRow {
        struct_size: 0,
        exists: 1,
        x,
        y,
        z,
        radius: sensor.radius,
        exit_margin: sensor.exit_margin,
        linger: sensor.linger,
        allow: sensor.allow,
        require: sensor.require,
        deny: sensor.deny,
        flags: sensor.flags.into(),
        shape: sensor.shape,
        part_count: sensor.part_count as u32,
        size: sensor.size,
        rotation: sensor.rotation,
        dwell: sensor.dwell,
        realm: sensor.realm,
        kinds: sensor.kinds,
        owner: sensor.owner,
        offset: sensor.offset,
    }
}

/// # Safety
/// `rows` must be NULL, or valid with its columns during `'a`.
#[inline]
pub(crate) unsafe fn read_sensors<'a>(rows: *const PresenceSensors) -> Outcome<Sensors<'a>> {
    // SAFETY: the caller's promise.
    unsafe {
        let rows = read_struct("rows", rows)?;
        let count = row_count("rows.count", rows.count)?;
        Ok(with_columns!(
            Sensors::new(count).first_id(rows.first_id), rows, count;
            ids, x, y, z, radius, exit_margin, linger, allow, require, deny, flags, shape, size_x, size_y, size_z,
            rotation_x, rotation_y, rotation_z, rotation_w, dwell, realm, kinds, owner, offset_x, offset_y, offset_z
        ))
    }
}

/// Adds the ids that are new and updates the others, by the rules of presence_set_humans.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_set_sensors(
    world: *mut PresenceWorld,
    rows: *const PresenceSensors,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { writing(world, |presence| Ok(presence.world_mut().set_sensors(Layer::HOST, &read_sensors(rows)?)?)) }
}

/// Removes sensors, by the rules of presence_remove_humans.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_remove_sensors(
    world: *mut PresenceWorld,
    ids: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            presence.world_mut().remove_sensors(Layer::HOST, id_list("ids", ids, count)?);
            Ok(())
        })
    }
}

/// Reads back a sensor as it was last set, which is what the next tick will see.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_get_sensor(
    world: *const PresenceWorld,
    id: u64,
    out: *mut PresenceSensorRow,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading(world, |world| {
            StructOut::new("out", out)?.write(world.sensor(Layer::HOST, id).map(convert).unwrap_or_default());
            Ok(())
        })
    }
}

/// Lists the ids of the sensors that exist now, in the manner of presence_copy_members.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_copy_sensor_ids(
    world: *const PresenceWorld,
    out: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { reading(world, |world| write_list(out, capacity, count, |out| world.sensor_ids(Layer::HOST, out))) }
}
