//! The argument of a call that sets humans.

use super::column::{Column, Element};
use super::keys::Keys;
use super::setters::{id_setters, setters};
use crate::error::Result;

/// Rows for [`World::set_humans`](crate::World::set_humans).
///
/// Where a column is not given, known humans keep their value and new ones get the default: zero, except for `x`.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Humans<'a> {
    pub(crate) keys: Keys<'a>,
    pub(crate) position: [Option<Column<'a>>; 3],
    pub(crate) access: Option<Column<'a>>,
    pub(crate) flags: Option<Column<'a>>,
    pub(crate) body_radius: Option<Column<'a>>,
    pub(crate) realm: Option<Column<'a>>,
    pub(crate) kind: Option<Column<'a>>,
}

impl<'a> Humans<'a> {
    /// A flag: no sensor sees this human.
    pub const DISABLED: u32 = 1;
    /// A flag: it jumped to where it is, so it sweeps nothing and does not linger. The tick clears it.
    pub const TELEPORTED: u32 = 2;

    /// `count` rows, with no columns yet.
    pub fn new(count: usize) -> Self {
        Self { keys: Keys::new(count), ..Self::default() }
    }

    id_setters!();

    setters! {
        /// 64 bits that the sensors' masks test.
        access,
        /// Any of [`Self::DISABLED`] and [`Self::TELEPORTED`].
        flags,
        /// The human is a ball of this radius, and is within a sensor that it touches: 0 or more, and may be infinite.
        body_radius,
        /// Any 64-bit value. Only sensors of the same realm see the human.
        realm,
        /// From 0 to 63, with meanings of your own: player, NPC, vehicle.
        kind,
    }

    /// Gives the flags that any row has.
    pub(crate) fn check(&self) -> Result<u32> {
        self.keys.check(&self.position)?;
        self.keys.check_unsigned("access", self.access)?;
        self.keys.check_not_negative("body_radius", self.body_radius)?;
        self.keys.check_unsigned("realm", self.realm)?;
        self.keys.check_at_most("kind", self.kind, u64::BITS - 1, "it must be from 0 to 63")?;
        self.keys.check_flags(self.flags, Self::DISABLED | Self::TELEPORTED)
    }
}
