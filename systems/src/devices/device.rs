//! What one device holds, besides its sensor.

use super::rows::Devices;

/// A new device's radius, in metres.
pub const DEFAULT_SETTING: u8 = 2;

/// The largest radius, in metres.
pub const MAX_SETTING: u8 = 250;

#[derive(Clone, Copy)]
pub(super) struct Device {
    /// As of the last tick.
    pub quantity: u32,
    /// What it shows while it is a replica.
    pub told: u32,
    pub setting: u8,
    pub flags: u8,
    /// Whether the next tick has an update for it.
    pub is_written: bool,
}

impl Device {
    pub const NEW: Self = Self { quantity: 0, told: 0, setting: DEFAULT_SETTING, flags: 0, is_written: false };

    pub fn is_motion(&self) -> bool {
        u32::from(self.flags) & Devices::MOTION != 0
    }

    pub fn is_replica(&self) -> bool {
        u32::from(self.flags) & Devices::REPLICA != 0
    }

    /// The one path to the setting. A motion sensor has none.
    pub fn write_setting(&mut self, value: f64) {
        if !self.is_motion() {
            // The cast cuts toward zero, saturates, and takes NaN for 0.
            self.setting = (value as u8).min(MAX_SETTING);
            self.is_written |= !self.is_replica();
        }
    }
}
