//! The arguments of the calls that tell a probe of replicas and foci.

use presence_kernel::{Column, Result};

use crate::input::{positions, rows};

rows! {
    /// Rows for [`Probe::update`](super::Probe::update), and for [`Probe::spawn`](super::Probe::spawn), to which every
    /// row is new.
    Replicas {
        /// The default is NaN, so a replica that was never placed is nowhere.
        x,
        /// The second coordinate.
        y,
        /// The third coordinate.
        z,
        /// The id of what it rides in. The default is [`NO_ID`](crate::NO_ID).
        carrier,
        /// Its own radius plus the server's exit margin, 0 or more. It counts where it is larger than the probe's.
        exit_radius,
        /// Any of [`EXEMPT`](Self::EXEMPT) and [`FAR_TIER`](Self::FAR_TIER).
        flags,
    }
}

impl<'a> Replicas<'a> {
    /// It is rightly held from afar, so it is never beyond and never an orphan.
    pub const EXEMPT: u32 = 1;
    /// It is in the far tier. That exempts it too, and a spawn without this flag moves it up and is no `dup`.
    pub const FAR_TIER: u32 = 2;

    positions!();

    pub(super) fn check(&self) -> Result {
        let keys = &self.keys;
        keys.check(&self.position())?;
        keys.check_unsigned("carrier", self.carrier)?;
        keys.check_not_negative("exit_radius", self.exit_radius)?;
        keys.check_flags(self.flags, Self::EXEMPT | Self::FAR_TIER).map(drop)
    }
}

rows! {
    /// Rows for [`Probe::set_foci`](super::Probe::set_foci): points or boxes around which the server also holds
    /// entities.
    Foci {
        /// Of its centre. The default is NaN, so a focus that was never placed is nowhere.
        x,
        /// The second coordinate.
        y,
        /// The third coordinate.
        z,
        /// Its whole length along x, 0 or more. The default is 0.
        size_x,
        /// Likewise along y.
        size_y,
        /// Likewise along z.
        size_z,
        /// What it multiplies exit radii by, finite and above 0. The default is 1.
        scale,
    }
}

impl<'a> Foci<'a> {
    positions!();

    pub(super) fn size(&self) -> [Option<Column<'a>>; 3] {
        [self.size_x, self.size_y, self.size_z]
    }

    pub(super) fn check(&self) -> Result {
        let keys = &self.keys;
        keys.check(&self.position())?;
        for (name, column) in ["size_x", "size_y", "size_z"].into_iter().zip(self.size()) {
            keys.check_not_negative(name, column)?;
        }
        keys.check_reals("scale", self.scale, "it must be finite and above 0", |it| it.is_finite() && it > 0.0)
    }
}
