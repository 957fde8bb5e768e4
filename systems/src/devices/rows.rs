//! The argument of a call that sets devices.

use presence_kernel::Result;

use super::cell::{CELL_RULE, is_cell};
use crate::input::{positions, rows};

rows! {
    /// Rows for [`DevicesMut::set`](super::DevicesMut::set).
    Devices {
        /// The default is NaN, so a device that was never placed is nowhere.
        x,
        /// The second coordinate.
        y,
        /// The third coordinate.
        z,
        /// The radius in metres: cut toward zero and clamped to 0..=250, with NaN as 0. The default is 2.
        setting,
        /// As [`Sensors::kinds`](presence_kernel::Sensors::kinds). A motion sensor ignores it, and the next three.
        kinds,
        /// As [`Sensors::allow`](presence_kernel::Sensors::allow).
        allow,
        /// As [`Sensors::require`](presence_kernel::Sensors::require).
        require,
        /// As [`Sensors::deny`](presence_kernel::Sensors::deny).
        deny,
        /// As [`Sensors::realm`](presence_kernel::Sensors::realm).
        realm,
        /// Any of [`Self::MOTION`] and [`Self::REPLICA`].
        flags,
        /// The edge of a motion sensor's grid cell, from 1e-6 to 1e12. The default is 2.
        cell_size,
        /// What a replica shows from the next tick on.
        quantity,
    }
}

impl<'a> Devices<'a> {
    /// A flag: it is a motion sensor. That is fixed until the device is removed.
    pub const MOTION: u32 = 1;
    /// A flag: another world is its authority. It counts nobody, and shows what it is told.
    pub const REPLICA: u32 = 2;

    positions!();

    /// Whether it says only where the devices are.
    pub(super) fn only_moves(&self) -> bool {
        let Self { setting, kinds, allow, require, deny, flags, cell_size, quantity, .. } = self;
        [setting, kinds, allow, require, deny, flags, cell_size, quantity].into_iter().all(Option::is_none)
    }

    pub(super) fn check(&self) -> Result {
        let Self { keys, kinds, allow, require, deny, .. } = *self;
        keys.check(&self.position())?;
        keys.check_length("setting", self.setting)?;
        let masks = [("kinds", kinds), ("allow", allow), ("require", require), ("deny", deny)];
        masks.into_iter().try_for_each(|(name, column)| keys.check_unsigned(name, column))?;
        keys.check_reals("cell_size", self.cell_size, CELL_RULE, is_cell)?;
        keys.check_at_most("quantity", self.quantity, u32::MAX, "it must be below 2^32")?;
        keys.check_flags(self.flags, Self::MOTION | Self::REPLICA).map(drop)
    }
}
