//! The calls of the devices as values, and what can be read back.

use super::*;

#[derive(Clone, Debug)]
pub enum Step {
    Core(Call),
    Set(Sheet),
    Remove(Vec<u64>),
    /// A device, a value of its port and a number.
    Write(u64, u32, f64),
    Turn(u64, u32),
    SetBoard(u64, Vec<u64>),
    SetPower(Vec<u64>, u32),
    RemoveBoards(Vec<u64>),
}

impl From<Call> for Step {
    fn from(call: Call) -> Self {
        Self::Core(call)
    }
}

impl From<Sheet> for Step {
    fn from(devices: Sheet) -> Self {
        Self::Set(devices)
    }
}

pub fn raw_devices(sheet: &Sheet) -> PresenceDevices {
    raw_rows!(PresenceDevices, sheet: x, y, z, setting, kinds, allow, require, deny, realm, flags, cell_size, quantity)
}

pub fn send(world: &mut World, step: &Step) -> Result<(), Failure> {
    let pointer = world.pointer();
    checked(unsafe {
        match *step {
            Step::Core(ref call) => return world.call(call).map(drop),
            Step::Set(ref sheet) => presence_devices_set(pointer, &raw_devices(sheet)),
            Step::Remove(ref ids) => presence_devices_remove(pointer, ids.as_ptr(), ids.len() as u32),
            Step::Write(id, logic, value) => presence_devices_write(pointer, id, logic, value),
            Step::Turn(id, knob) => presence_devices_turn_knob(pointer, id, knob),
            Step::SetBoard(id, ref ids) => presence_devices_set_board(pointer, id, ids.as_ptr(), ids.len() as u32),
            Step::SetPower(ref ids, power) => {
                presence_devices_set_power(pointer, ids.as_ptr(), ids.len() as u32, power)
            }
            Step::RemoveBoards(ref ids) => presence_devices_remove_boards(pointer, ids.as_ptr(), ids.len() as u32),
        }
    })
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lists {
    /// A device, its quantity before and its quantity now.
    pub changes: Vec<(u64, u32, u32)>,
    /// A device and its setting.
    pub updates: Vec<(u64, u8)>,
    /// A board and whether it is on.
    pub signals: Vec<(u64, bool)>,
}

impl Lists {
    /// Reads a tick's arrays, which must still be valid, and checks the fields that never vary.
    pub unsafe fn of(tick: &PresenceDeviceTick) -> Self {
        let changes = unsafe { listed(tick.changes, tick.change_count.into()) };
        let updates = unsafe { listed(tick.updates, tick.update_count.into()) };
        let signals = unsafe { listed(tick.board_signals, tick.board_signal_count.into()) };
        assert!(updates.iter().all(|it| (it.flags, it.reserved) == (256, [0; 3])), "{updates:?}");
        assert!(signals.iter().all(|it| it.is_on <= 1 && it.reserved == 0), "{signals:?}");
        Self {
            changes: changes.iter().map(|it| (it.device, it.before, it.quantity)).collect(),
            updates: updates.iter().map(|it| (it.device, it.setting)).collect(),
            signals: signals.iter().map(|it| (it.board, it.is_on == 1)).collect(),
        }
    }
}

pub fn last_tick(world: &World) -> PresenceDeviceTick {
    output(sized!(PresenceDeviceTick), |out| unsafe { presence_devices_get_last_tick(world.pointer(), out) })
}

pub fn lists(world: &World) -> Lists {
    unsafe { Lists::of(&last_tick(world)) }
}

/// What a call writes, or nothing if it is invalid. It must then leave its output as it was.
fn answer<T: Clone + PartialEq>(blank: T, call: impl FnOnce(&mut T) -> PresenceStatus) -> Option<T> {
    let mut out = blank.clone();
    let status = call(&mut out);
    assert!(status == PRESENCE_OK || (status == INVALID && out == blank), "status {status}, or a stray write");
    (status == PRESENCE_OK).then_some(out)
}

pub fn access(world: &World, id: u64, logic: u32) -> u32 {
    output(!0, |out| unsafe { presence_devices_get_permissions(world.pointer(), id, logic, out) })
}

pub fn read(world: &World, id: u64, logic: u32) -> Option<f64> {
    answer(-1.0, |out| unsafe { presence_devices_read(world.pointer(), id, logic, out) })
}

/// The step and the setting.
pub fn preview(world: &World, id: u64, knob: u32) -> Option<(i32, u32)> {
    answer((0, !0), |out| unsafe { presence_devices_preview_knob(world.pointer(), id, knob, &mut out.0, &mut out.1) })
}

pub fn settings(world: &World, ids: &[u64]) -> Option<Vec<u8>> {
    answer(vec![255; ids.len()], |out| unsafe {
        presence_devices_copy_settings(world.pointer(), ids.as_ptr(), ids.len() as u32, out.as_mut_ptr())
    })
}
