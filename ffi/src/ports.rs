//! A device's logic port and knob.

use presence_systems::devices::{Knob, Logic};

use crate::pointers::Out;
use crate::status::{Failure, Outcome, PresenceStatus};
use crate::world::{PresenceWorld, reading_whole, writing};

/// A value of the logic port: the count. A motion sensor's is 0 or 1.
pub const PRESENCE_LOGIC_ACTIVATE: u32 = 9;
/// A value of the logic port: the radius. A motion sensor has none.
pub const PRESENCE_LOGIC_SETTING: u32 = 12;
/// A value of the logic port: the count.
pub const PRESENCE_LOGIC_QUANTITY: u32 = 27;
const _: () = assert!(
    PRESENCE_LOGIC_ACTIVATE == Logic::ACTIVATE.0
        && PRESENCE_LOGIC_SETTING == Logic::SETTING.0
        && PRESENCE_LOGIC_QUANTITY == Logic::QUANTITY.0
);

/// A value can be read.
pub const PRESENCE_CAN_READ: u32 = 1;
/// A value can be written.
pub const PRESENCE_CAN_WRITE: u32 = 2;

/// A press of the knob: one metre less.
pub const PRESENCE_KNOB_DOWN: u32 = 0;
/// A press of the knob: one metre more.
pub const PRESENCE_KNOB_UP: u32 = 1;
/// Added to either, for the modifier key: ten metres.
pub const PRESENCE_KNOB_MODIFIER: u32 = 2;

fn convert(knob: u32) -> Outcome<Knob> {
    let known = [Knob::Down, Knob::Up, Knob::DownByTen, Knob::UpByTen].get(knob as usize).copied();
    known.ok_or_else(|| Failure::invalid(format_args!("knob is {knob}, but must be DOWN or UP, plus MODIFIER if held")))
}

/// Gives the PRESENCE_CAN_* bits of a value of the logic port. Any number may be asked about, and any id: what a device
/// does not have gives 0, as does a device that does not exist.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_devices_get_permissions(
    world: *const PresenceWorld,
    device: u64,
    logic: u32,
    out: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            let (can_read, can_write) =
                (presence.devices().can_read(device, Logic(logic)), presence.devices().can_write(device, Logic(logic)));
            let permissions = (u32::from(can_read) * PRESENCE_CAN_READ) | (u32::from(can_write) * PRESENCE_CAN_WRITE);
            Out::new("out", out).map(|out| out.write(permissions))
        })
    }
}

/// Reads the logic port. A count is that of the last tick, and the setting is as it was last written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_devices_read(
    world: *const PresenceWorld,
    device: u64,
    logic: u32,
    out: *mut f64,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            Out::new("out", out)?.write(presence.devices().read(device, Logic(logic))?);
            Ok(())
        })
    }
}

/// Writes the setting, as the column of that name does. Any other value is refused, as is any write to a replica.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_devices_write(
    world: *mut PresenceWorld,
    device: u64,
    logic: u32,
    value: f64,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { writing(world, |presence| Ok(presence.devices_mut().write(device, Logic(logic), value)?)) }
}

/// Says what a press of the knob would do. step gets what it would add before clamping: -10, -1, 1 or 10. setting gets
/// the present radius. A motion sensor has no knob.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_devices_preview_knob(
    world: *const PresenceWorld,
    device: u64,
    knob: u32,
    step: *mut i32,
    setting: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            let (step, setting) = (Out::new("step", step)?, Out::new("setting", setting)?);
            let preview = presence.devices().preview_knob(device, convert(knob)?)?;
            step.write(preview.step);
            setting.write(preview.setting.into());
            Ok(())
        })
    }
}

/// Presses the knob, which is a write to the setting. A replica refuses it: send the press to the device's authority.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_devices_turn_knob(
    world: *mut PresenceWorld,
    device: u64,
    knob: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { writing(world, |presence| Ok(presence.devices_mut().turn_knob(device, convert(knob)?)?)) }
}
