//! The arguments of the calls that set NPCs and safe zones.

use presence_kernel::{Column, Result};

use crate::input::{positions, rows};

rows! {
    /// Rows for [`SensesMut::set`](super::SensesMut::set). An NPC is the human of the same id, and senses from there.
    ///
    /// Ranges and times are 0 or more, and may be infinite.
    Npcs {
        /// Of where it faces, finite and of any length. With the default of 0, 0, 0 it has no vision cone.
        forward_x,
        /// See [`forward_x`](Self::forward_x).
        forward_y,
        /// See [`forward_x`](Self::forward_x).
        forward_z,
        /// What dot(forward, direction) must reach, from -1 to 1. The default is -0.8.
        cone,
        /// How far it sees. The default is 10.
        range,
        /// How far it hears. The default is 10.
        listen_range,
        /// Beyond this a known target is lost. The default is 40.
        lost_range,
        /// Seconds from one look to the next. The default is 0.5.
        interval,
        /// Seconds that a record lasts. The default is 10.
        memory,
        /// Whom it senses, as [`Sensors::kinds`](presence_kernel::Sensors::kinds).
        kinds,
        /// As [`Sensors::allow`](presence_kernel::Sensors::allow).
        allow,
        /// As [`Sensors::require`](presence_kernel::Sensors::require).
        require,
        /// As [`Sensors::deny`](presence_kernel::Sensors::deny).
        deny,
    }
}

impl<'a> Npcs<'a> {
    pub(super) fn forward(&self) -> [Option<Column<'a>>; 3] {
        [self.forward_x, self.forward_y, self.forward_z]
    }

    pub(super) fn check(&self) -> Result {
        let Self { keys, range, listen_range, lost_range, interval, memory, kinds, allow, require, deny, .. } = *self;
        keys.check(&[None; 3])?;
        for (name, column) in ["forward_x", "forward_y", "forward_z"].into_iter().zip(self.forward()) {
            keys.check_reals(name, column, "it must be finite", f64::is_finite)?;
        }
        keys.check_reals("cone", self.cone, "it must be from -1 to 1", |cone| cone.abs() <= 1.0)?;
        let ranges = [("range", range), ("listen_range", listen_range), ("lost_range", lost_range)];
        let mut amounts = ranges.into_iter().chain([("interval", interval), ("memory", memory)]);
        amounts.try_for_each(|(name, column)| keys.check_not_negative(name, column))?;
        let masks = [("kinds", kinds), ("allow", allow), ("require", require), ("deny", deny)];
        masks.into_iter().try_for_each(|(name, column)| keys.check_unsigned(name, column))
    }
}

rows! {
    /// Rows for [`SensesMut::set_zones`](super::SensesMut::set_zones).
    SafeZones {
        /// The default is NaN, so a zone that was never placed is nowhere.
        x,
        /// The second coordinate.
        y,
        /// The third coordinate.
        z,
        /// Less than 1 is taken for 1, and NaN is refused. The default is 30.
        radius,
        /// As [`Sensors::realm`](presence_kernel::Sensors::realm).
        realm,
        /// A bit for each kind that it protects. The default of 0 protects all.
        kinds,
    }
}

impl<'a> SafeZones<'a> {
    positions!();
}
