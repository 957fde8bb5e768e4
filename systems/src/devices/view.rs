//! What can be read of the devices.

use std::fmt;

use presence_kernel::toolkit::in_default_float_mode;
use presence_kernel::{Error, Result};

use super::port::{Knob, Logic, Preview};
use super::system::{DeviceSystem, DeviceTick};

/// A world's devices, to read.
#[derive(Clone, Copy)]
pub struct DevicesView<'a> {
    system: &'a DeviceSystem,
}

impl<'a> DevicesView<'a> {
    pub(crate) fn new(system: &'a DeviceSystem) -> Self {
        Self { system }
    }

    /// What the last tick found.
    pub fn last_tick(self) -> DeviceTick<'a> {
        let DeviceSystem { changes, updates, boards, .. } = self.system;
        DeviceTick { changes, updates, board_signals: &boards.signals }
    }

    /// Whether [`read`](Self::read) has a value. A device that does not exist has none.
    pub fn can_read(self, device: u64, logic: Logic) -> bool {
        self.system.devices.get(device).is_some_and(|device| device.read(logic).is_some())
    }

    /// Likewise, for [`DevicesMut::write`](super::DevicesMut::write).
    pub fn can_write(self, device: u64, logic: Logic) -> bool {
        self.system.devices.get(device).is_some_and(|device| device.refusal(logic).is_none())
    }

    /// Reads the logic port. A count is that of the last tick, and the setting is as it was last written.
    pub fn read(self, device: u64, logic: Logic) -> Result<f64> {
        let lacking = || Error::invalid(format_args!("logic is {}: device {device} has no such value", logic.0));
        let value = self.system.existing(device)?.read(logic).ok_or_else(lacking)?;
        Ok(in_default_float_mode(|| value.into()))
    }

    /// What a press of the knob would do.
    pub fn preview_knob(self, device: u64, knob: Knob) -> Result<Preview> {
        self.system.existing(device)?.preview(device, knob)
    }

    /// Writes the setting of each device to `out`, which must be as long: all that a save or a joining client needs.
    pub fn copy_settings(self, devices: &[u64], out: &mut [u8]) -> Result {
        if out.len() != devices.len() {
            return Err(Error::invalid(format_args!("out has {} bytes, for {} devices", out.len(), devices.len())));
        }
        if let Some(index) = self.system.devices.rows_of(devices).position(|row| row.is_none()) {
            return Err(Error::invalid(format_args!("ids[{index}] is {}, which does not exist", devices[index])));
        }
        let rows = self.system.devices.rows_of(devices).flatten();
        out.iter_mut().zip(rows).for_each(|(byte, row)| *byte = self.system.devices.values()[row].setting);
        Ok(())
    }
}

impl fmt::Debug for DevicesView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DevicesView").finish_non_exhaustive()
    }
}
