//! The calls that change devices and boards.

use std::fmt;

use presence_kernel::toolkit::{Keys, in_default_float_mode};
use presence_kernel::{Column, Error, Result, Sensor, Sensors, Shape, World};

use super::cell::Cell;
use super::device::Device;
use super::port::{Knob, Logic};
use super::rows::Devices;
use super::system::DeviceSystem;
use crate::input::{Draft, drafted, given, read_ids, sensors_for};
use crate::layers::DEVICES;

/// A world's devices, to change. Like the kernel's set calls, these only record what the next tick will see.
pub struct DevicesMut<'a> {
    system: &'a mut DeviceSystem,
    world: &'a mut World,
}

impl<'a> DevicesMut<'a> {
    pub(crate) fn new(system: &'a mut DeviceSystem, world: &'a mut World) -> Self {
        system.is_used = true;
        Self { system, world }
    }

    /// Adds the ids that are new and updates the others.
    pub fn set(&mut self, rows: &Devices<'_>) -> Result {
        in_default_float_mode(|| {
            rows.check()?;
            self.world.check_room_for_sensors(DEVICES, &rows.keys)?;
            let DeviceSystem { devices, cells, ids, .. } = self.system;
            read_ids(&rows.keys, ids)?;
            if rows.only_moves()
                && devices.rows_of(ids).all(|row| row.is_some())
                && (cells.is_empty() || cells.rows_of(ids).all(|row| row.is_none()))
            {
                return self.world.set_sensors(DEVICES, &given!(sensors_for(&rows.keys), rows; x, y, z, realm));
            }
            self.stage(rows)?;
            self.store(rows)
        })
    }

    /// Works out each row as the call would leave it.
    fn stage(&mut self, rows: &Devices<'_>) -> Result {
        let (DeviceSystem { devices, cells, ids, staged, drafts, .. }, world) = (&mut *self.system, &*self.world);
        let old = |&id: &u64| (*devices.get(id).unwrap_or(&Device::NEW), cells.get(id).copied().unwrap_or_default());
        staged.clear();
        staged.extend(ids.iter().map(old))?;
        drafts.clear();
        drafts.extend(ids.iter().map(|&id| world.sensor(DEVICES, id).map(draft_of).unwrap_or_default()))?;

        Keys::wholes(rows.flags, staged.iter_mut(), |(device, _), flags| device.flags = flags as u8);
        let changes_type = |(&id, (new, _)): (&u64, &(Device, Cell))| {
            devices.get(id).is_some_and(|old| old.is_motion() != new.is_motion())
        };
        if let Some(row) = ids.iter().zip(staged.iter()).position(changes_type) {
            let id = ids[row];
            return Err(Error::invalid(format_args!("flags in row {row} (id {id}) changes MOTION: remove it first")));
        }
        Keys::reals(rows.setting, staged.iter_mut(), |(device, _), setting| device.write_setting(setting));
        Keys::wholes(rows.quantity, staged.iter_mut(), |(device, _), told| device.told = told as u32);
        Keys::reals(rows.cell_size, staged.iter_mut(), |(_, cell), edge| cell.edge = edge);
        for (axis, column) in rows.position().into_iter().enumerate() {
            Keys::reals(column, staged.iter_mut().zip(drafts.iter_mut()), |((_, cell), draft), coordinate| {
                (cell.position[axis], draft.position[axis]) = (coordinate, coordinate);
            });
        }
        Keys::wholes(rows.kinds, drafts.iter_mut(), |draft, kinds| draft.kinds = kinds);
        Keys::wholes(rows.allow, drafts.iter_mut(), |draft, allow| draft.allow = allow);
        Keys::wholes(rows.require, drafts.iter_mut(), |draft, require| draft.require = require);
        Keys::wholes(rows.deny, drafts.iter_mut(), |draft, deny| draft.deny = deny);

        for ((device, cell), draft) in staged.iter().zip(drafts.iter_mut()) {
            let flags = if device.is_replica() { Sensors::DISABLED } else { 0 };
            *draft = if device.is_motion() {
                let (position, size) = (cell.centre(world.precision()), [cell.edge; 3]);
                Draft { position, size, shape: Shape::BOX, flags: flags | Sensors::INCLUSIVE, ..Draft::default() }
            } else {
                Draft { radius: device.setting.into(), flags, ..*draft }
            };
        }
        Ok(())
    }

    fn store(&mut self, rows: &Devices<'_>) -> Result {
        let DeviceSystem { devices, cells, touched, ids, staged, drafts, .. } = &mut *self.system;
        let motion = || ids.iter().zip(staged.iter()).filter(|(_, (device, _))| device.is_motion());
        let was_empty = devices.is_empty();
        devices.reserve_for(ids)?;
        touched.reserve_for(ids)?;
        cells.reserve(motion().filter(|&(&id, _)| !cells.contains(id)).count())?;

        let mut sensors = drafted!(given!(sensors_for(&rows.keys), rows; realm), drafts;
            position: f64 => x y z, radius: f64 => radius, flags: u32 => flags,
            allow: u64 => allow, require: u64 => require, deny: u64 => deny);
        if rows.kinds.is_some() {
            sensors = drafted!(sensors, drafts; kinds: u64 => kinds);
        }
        if motion().next().is_some() {
            sensors = drafted!(sensors, drafts; shape: u32 => shape, size: f64 => size_x size_y size_z);
        }
        self.world.set_sensors(DEVICES, &sensors)?;

        for (&id, &(device, cell)) in ids.iter().zip(staged.iter()) {
            devices.put(id, device);
            touched.put(id, ());
            if device.is_motion() { cells.put(id, cell) } else { _ = cells.remove(id) }
        }
        if was_empty {
            // A level is loaded once.
            staged.trim();
            drafts.trim();
        }
        Ok(())
    }

    /// Unknown ids are ignored. An id that is removed and set again is a new device, with the defaults.
    pub fn remove(&mut self, ids: &[u64]) -> Result {
        let DeviceSystem { devices, cells, touched, .. } = self.system;
        touched.reserve(devices.rows_of(ids).flatten().count())?;
        for &id in ids.iter().filter(|&&id| devices.remove(id).is_some()) {
            cells.remove(id);
            touched.put(id, ());
        }
        self.world.remove_sensors(DEVICES, ids);
        Ok(())
    }

    /// Writes to the logic port, whose only such value is [`Logic::SETTING`].
    pub fn write(&mut self, device: u64, logic: Logic, value: f64) -> Result {
        if let Some(reason) = self.system.existing(device)?.refusal(logic) {
            return Err(Error::invalid(format_args!(
                "logic {} of device {device} cannot be written: {reason}",
                logic.0
            )));
        }
        self.set(&Devices::new(1).first_id(device).setting(Column::repeat(&value)))
    }

    /// Presses the knob, which writes the setting.
    pub fn turn_knob(&mut self, device: u64, knob: Knob) -> Result {
        let preview = self.system.existing(device)?.preview(device, knob)?;
        self.write(device, Logic::SETTING, (i32::from(preview.setting) + preview.step).into())
    }

    /// Links a board to these devices, in place of any earlier ones. They need not exist yet. A new board has power.
    pub fn set_board(&mut self, board: u64, devices: &[u64]) -> Result {
        self.system.boards.set(board, devices)
    }

    /// Says whether the computers of some boards, which must exist, have power.
    pub fn set_power(&mut self, boards: &[u64], is_powered: bool) -> Result {
        self.system.boards.set_power(boards, is_powered)
    }

    /// Unknown ids are ignored.
    pub fn remove_boards(&mut self, boards: &[u64]) {
        self.system.boards.remove(boards);
    }
}

fn draft_of(Sensor { position, allow, require, deny, kinds, .. }: Sensor) -> Draft {
    Draft { position, allow, require, deny, kinds, ..Draft::default() }
}

impl fmt::Debug for DevicesMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DevicesMut").finish_non_exhaustive()
    }
}
