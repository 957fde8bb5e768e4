//! The arguments of the calls that set entities and clients.

use presence_kernel::{Column, Result};

use super::settings::Priority;
use crate::input::rows;

rows! {
    /// Rows for [`InterestMut::set_entities`](super::InterestMut::set_entities). Each is a human that exists.
    ///
    /// Radii and speeds are 0 or more, and may be infinite.
    Entities {
        /// How far it is relevant. The default of 0 means [`Settings::radius`](super::Settings::radius).
        radius,
        /// How far it is in the far tier. The default of 0 means nowhere.
        far_tier_radius,
        /// Lengths in a second. A fast entity is updated more often.
        speed,
        /// The number of a [`Priority`].
        priority,
        /// The human that it rides on, which must exist. The default is [`NO_ID`](crate::NO_ID).
        carrier,
        /// The client that always has it, which need not exist. The default is [`NO_ID`](crate::NO_ID).
        owner,
        /// Any of [`Self::ALWAYS`] and [`Self::FOCUS`].
        flags,
    }
}

impl Entities<'_> {
    /// A flag: it is in the set of every client that is authorised for it, wherever it is.
    pub const ALWAYS: u32 = 1;
    /// A flag: it is a focus of its owner.
    pub const FOCUS: u32 = 2;

    pub(super) fn check(&self) -> Result {
        let Self { keys, radius, far_tier_radius, speed, priority, carrier, owner, flags } = *self;
        keys.check(&[None; 3])?;
        let amounts = [("radius", radius), ("far_tier_radius", far_tier_radius), ("speed", speed)];
        amounts.into_iter().try_for_each(|(name, column)| keys.check_not_negative(name, column))?;
        keys.check_at_most("priority", priority, Priority::Background as u32, "it is no priority")?;
        keys.check_unsigned("carrier", carrier)?;
        keys.check_unsigned("owner", owner)?;
        keys.check_flags(flags, Self::ALWAYS | Self::FOCUS).map(drop)
    }
}

rows! {
    /// Rows for [`InterestMut::set_clients`](super::InterestMut::set_clients).
    Clients {
        /// The human that it plays, which need not exist yet. The default is [`NO_ID`](crate::NO_ID).
        pawn,
        /// Of the pawn's velocity, finite, from which the lead focus follows.
        velocity_x,
        /// See [`velocity_x`](Self::velocity_x).
        velocity_y,
        /// See [`velocity_x`](Self::velocity_x).
        velocity_z,
        /// Of every focus that is no [`Focus`](super::Focus): finite and above 0. The default is 1.
        scale,
        /// [`Self::HINT_CLAMPED`], [`Self::HINT_FREE`] or [`Self::HINT_OFF`].
        hint_mode,
        /// What it is authorised for, as [`Sensors::kinds`](presence_kernel::Sensors::kinds).
        kinds,
        /// As [`Sensors::allow`](presence_kernel::Sensors::allow).
        allow,
        /// As [`Sensors::require`](presence_kernel::Sensors::require).
        require,
        /// As [`Sensors::deny`](presence_kernel::Sensors::deny).
        deny,
    }
}

impl<'a> Clients<'a> {
    /// The default hint mode: the hint is pulled toward the pawn.
    pub const HINT_CLAMPED: u32 = 0;
    /// A hint mode: it is used as it is.
    pub const HINT_FREE: u32 = 1;
    /// A hint mode: it is dropped.
    pub const HINT_OFF: u32 = 2;

    pub(super) fn velocity(&self) -> [Option<Column<'a>>; 3] {
        [self.velocity_x, self.velocity_y, self.velocity_z]
    }

    pub(super) fn check(&self) -> Result {
        let Self { keys, pawn, scale, hint_mode, kinds, allow, require, deny, .. } = *self;
        keys.check(&[None; 3])?;
        for (name, column) in ["velocity_x", "velocity_y", "velocity_z"].into_iter().zip(self.velocity()) {
            keys.check_reals(name, column, "it must be finite", f64::is_finite)?;
        }
        keys.check_reals("scale", scale, "it must be finite and above 0", |scale| scale > 0.0 && scale.is_finite())?;
        keys.check_at_most("hint_mode", hint_mode, Self::HINT_OFF, "it is no mode")?;
        let wholes = [("pawn", pawn), ("kinds", kinds), ("allow", allow), ("require", require), ("deny", deny)];
        wholes.into_iter().try_for_each(|(name, column)| keys.check_unsigned(name, column))
    }
}
