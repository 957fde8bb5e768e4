//! Devices: the sensors that players build and wire.

use presence_systems::devices::{DeviceChange, DeviceUpdate, Devices, MAX_SETTING, Signal};

use crate::columns::{PresenceColumn, with_columns};
use crate::pointers::{Growing, StructOut, array, id_list, items_mut, read_struct, row_count, same_layout, truth};
use crate::status::PresenceStatus;
use crate::world::{PresenceWorld, reading_whole, writing};

/// The largest radius of a device, in metres. docs/devices.md has all of their rules.
pub const PRESENCE_DEVICE_MAX_SETTING: u32 = 250;
/// A device's flag: it is a motion sensor, which counts everyone in one grid cell. That is fixed until it is removed.
pub const PRESENCE_DEVICE_MOTION: u32 = 1;
/// A device's flag: another world is its authority. It counts nobody, and shows what it is told.
pub const PRESENCE_DEVICE_REPLICA: u32 = 2;
/// An update's flag: the setting was written.
pub const PRESENCE_UPDATE_SETTING: u32 = 256;
const _: () = assert!(
    PRESENCE_DEVICE_MAX_SETTING == MAX_SETTING as u32
        && PRESENCE_DEVICE_MOTION == Devices::MOTION
        && PRESENCE_DEVICE_REPLICA == Devices::REPLICA
        && PRESENCE_UPDATE_SETTING == DeviceUpdate::SETTING
);

/// Rows for presence_devices_set. Every default is zero, unless stated.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceDevices {
    /// sizeof(PresenceDevices).
    pub struct_size: u32,
    /// The number of rows.
    pub count: u32,
    /// Without an ids column, row i is first_id + i, which must not wrap.
    pub first_id: u64,
    /// Any 64-bit values.
    pub ids: PresenceColumn,
    /// The default is NaN, so a device that was never placed is nowhere.
    pub x: PresenceColumn,
    /// No axis is special.
    pub y: PresenceColumn,
    /// No axis is special.
    pub z: PresenceColumn,
    /// The radius in metres, of any type: cut toward zero and clamped to 0..250, with NaN as 0. The default is 2. It is
    /// also how a save is loaded, and how a replica is given an update.
    pub setting: PresenceColumn,
    /// Who counts, as for a sensor. A motion sensor ignores this and the next three.
    pub kinds: PresenceColumn,
    /// As for a sensor.
    pub allow: PresenceColumn,
    /// As for a sensor.
    pub require: PresenceColumn,
    /// As for a sensor.
    pub deny: PresenceColumn,
    /// As for a sensor.
    pub realm: PresenceColumn,
    /// Any of PRESENCE_DEVICE_MOTION and PRESENCE_DEVICE_REPLICA.
    pub flags: PresenceColumn,
    /// The edge of the grid cells, of which a motion sensor watches the one that it is in. It is from 1e-6 to 1e12, and
    /// the default is 2.
    pub cell_size: PresenceColumn,
    /// What a replica shows from the next tick on. It is unsigned.
    pub quantity: PresenceColumn,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceDevices {
    const FIRST_SIZE: usize = 224;
}

/// A device whose quantity differs from that of the tick before. It is triggered while that is above 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PresenceDeviceChange {
    /// Its id.
    pub device: u64,
    /// Its quantity now.
    pub quantity: u32,
    /// Its quantity at the tick before, or 0 if it is new.
    pub before: u32,
}
same_layout!(PresenceDeviceChange, DeviceChange: device, quantity, before);

/// What an authority has to send to a device's replicas.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PresenceDeviceUpdate {
    /// Its id.
    pub device: u64,
    /// PRESENCE_UPDATE_SETTING.
    pub flags: u32,
    /// Its radius.
    pub setting: u8,
    /// 0.
    pub reserved: [u8; 3],
}
same_layout!(PresenceDeviceUpdate, DeviceUpdate: device, flags, setting);

/// A board with power has gone on or off.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PresenceSignal {
    /// Its id.
    pub board: u64,
    /// 1 if any of its devices is triggered, and otherwise 0.
    pub is_on: u32,
    /// 0.
    pub reserved: u32,
}
same_layout!(PresenceSignal, Signal: board, is_on);

/// What the last tick found for the devices. The arrays ascend by id, and live as those of a PresenceTick do.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceDeviceTick {
    /// sizeof(PresenceDeviceTick), set by the caller.
    pub struct_size: u32,
    /// The length of changes.
    pub change_count: u32,
    /// The length of updates.
    pub update_count: u32,
    /// The length of board_signals.
    pub board_signal_count: u32,
    /// The quantities that changed.
    pub changes: *const PresenceDeviceChange,
    /// The authorities whose setting was written before that tick.
    pub updates: *const PresenceDeviceUpdate,
    /// The boards that now differ from what they were last told.
    pub board_signals: *const PresenceSignal,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceDeviceTick {
    const FIRST_SIZE: usize = 16 + 3 * size_of::<usize>();
}

/// Adds the ids that are new and updates the others, by the rules of presence_set_humans. Devices have ids of their
/// own, as do boards, reactions, level volumes and safe zones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_devices_set(
    world: *mut PresenceWorld,
    rows: *const PresenceDevices,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            let rows = read_struct("rows", rows)?;
            let count = row_count("rows.count", rows.count)?;
            let given = with_columns!(
                Devices::new(count).first_id(rows.first_id), rows, count;
                ids, x, y, z, setting, kinds, allow, require, deny, realm, flags, cell_size, quantity
            );
            Ok(presence.devices_mut().set(&given)?)
        })
    }
}

/// Removes devices. Unknown ids are ignored. An id that is removed and set again is a new device, with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_devices_remove(
    world: *mut PresenceWorld,
    ids: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { writing(world, |presence| Ok(presence.devices_mut().remove(id_list("ids", ids, count)?)?)) }
}

/// Writes one byte to out for each of some devices, which must exist: its setting. That is all that a save holds, and
/// all the state that a joining client needs besides the quantity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_devices_copy_settings(
    world: *const PresenceWorld,
    ids: *const u64,
    count: u32,
    out: *mut u8,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            let (ids, out) = (id_list("ids", ids, count)?, items_mut("out", out, count.into())?);
            Ok(presence.devices().copy_settings(ids, out)?)
        })
    }
}

/// Links a board to these devices, in place of any earlier ones. The ids may come in any order, repeat, or not exist
/// yet. A new board has power, and is off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_devices_set_board(
    world: *mut PresenceWorld,
    board: u64,
    devices: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| Ok(presence.devices_mut().set_board(board, id_list("devices", devices, count)?)?))
    }
}

/// Says whether the computers of some boards, which must exist, have power: 1 or 0. A board without it gets no signal,
/// and catches up when it returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_devices_set_power(
    world: *mut PresenceWorld,
    boards: *const u64,
    count: u32,
    is_powered: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            let (boards, is_powered) = (id_list("boards", boards, count)?, truth("is_powered", is_powered)?);
            Ok(presence.devices_mut().set_power(boards, is_powered)?)
        })
    }
}

/// Removes boards, without a signal. Unknown ids are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_devices_remove_boards(
    world: *mut PresenceWorld,
    boards: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            id_list("boards", boards, count).map(|boards| presence.devices_mut().remove_boards(boards))
        })
    }
}

/// Gives what the last successful tick found. Its lists are empty before the first, and after a restore.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_devices_get_last_tick(
    world: *const PresenceWorld,
    out: *mut PresenceDeviceTick,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            let tick = presence.devices().last_tick();
            StructOut::new("out", out)?.write(PresenceDeviceTick {
                struct_size: 0,
                change_count: tick.changes.len() as u32,
                update_count: tick.updates.len() as u32,
                board_signal_count: tick.board_signals.len() as u32,
                changes: array(tick.changes).cast(),
                updates: array(tick.updates).cast(),
                board_signals: array(tick.board_signals).cast(),
            });
            Ok(())
        })
    }
}
