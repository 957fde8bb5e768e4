//! The argument of a call that sets sensors.

use super::column::{Column, Element};
use super::keys::Keys;
use super::setters::{id_setters, setters};
use super::shape::Shape;
use crate::error::Result;

/// Rows for [`World::set_sensors`](crate::World::set_sensors).
///
/// Where a column is not given, known sensors keep their value and new ones get the default: zero, except for `x`
/// and `rotation_w`.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Sensors<'a> {
    pub(crate) keys: Keys<'a>,
    pub(crate) position: [Option<Column<'a>>; 3],
    pub(crate) radius: Option<Column<'a>>,
    pub(crate) exit_margin: Option<Column<'a>>,
    pub(crate) linger: Option<Column<'a>>,
    pub(crate) allow: Option<Column<'a>>,
    pub(crate) require: Option<Column<'a>>,
    pub(crate) deny: Option<Column<'a>>,
    pub(crate) flags: Option<Column<'a>>,
    pub(crate) shape: Option<Column<'a>>,
    pub(crate) size_x: Option<Column<'a>>,
    pub(crate) size_y: Option<Column<'a>>,
    pub(crate) size_z: Option<Column<'a>>,
    pub(crate) rotation_x: Option<Column<'a>>,
    pub(crate) rotation_y: Option<Column<'a>>,
    pub(crate) rotation_z: Option<Column<'a>>,
    pub(crate) rotation_w: Option<Column<'a>>,
    pub(crate) dwell: Option<Column<'a>>,
    pub(crate) realm: Option<Column<'a>>,
    pub(crate) kinds: Option<Column<'a>>,
    pub(crate) owner: Option<Column<'a>>,
    pub(crate) offset_x: Option<Column<'a>>,
    pub(crate) offset_y: Option<Column<'a>>,
    pub(crate) offset_z: Option<Column<'a>>,
}

impl<'a> Sensors<'a> {
    /// A flag: the sensor has no members and counts 0.
    pub const DISABLED: u32 = 1;
    /// A flag: both edges compare with `<=` instead of `<`.
    pub const INCLUSIVE: u32 = 2;
    /// A flag: the sensor has no members, so no events and no bits. It counts the authorised humans within its radius.
    pub const COUNT_ONLY: u32 = 4;
    /// A flag: it reports the humans that cross it between two ticks. For spheres, boxes and capsules.
    pub const SWEPT: u32 = 8;
    /// A flag: it jumped to where it is, so it sweeps nothing and its members do not linger. The tick clears it.
    pub const TELEPORTED: u32 = 16;
    /// A flag: each tick first gives it its owner's position plus its offset, and its owner's realm. It is nowhere
    /// while its owner is, or does not exist.
    pub const FOLLOWS: u32 = 32;
    /// A flag: it does not admit its owner.
    pub const IGNORES_OWNER: u32 = 64;

    /// `count` rows, with no columns yet.
    pub fn new(count: usize) -> Self {
        Self { keys: Keys::new(count), ..Self::default() }
    }

    id_setters!();

    setters! {
        /// A human enters within this distance: 0 or more, and may be infinite.
        radius,
        /// A member stays within `radius + exit_margin`: 0 or more, and may be infinite.
        exit_margin,
        /// Seconds that a member stays beyond the exit margin: 0 or more, and may be infinite.
        linger,
        /// Unless it is 0, a human needs at least one of these access bits.
        allow,
        /// A human needs all of these access bits.
        require,
        /// A human must have none of these access bits.
        deny,
        /// Any of the flags above.
        flags,
        /// [`Shape::SPHERE`], [`Shape::BOX`] and so on, but no prism. A row is refused if it would leave its shape
        /// degenerate, so a new shape and its sizes usually come in one call.
        shape,
        /// A box's whole length along its own X: 0 or more, and may be infinite.
        size_x,
        /// A box's, a capsule's, a cylinder's or a cone's whole length along its own Y.
        size_y,
        /// A box's whole length along its own Z.
        size_z,
        /// Of a quaternion of any length, finite and not zero. Give all four columns or none.
        rotation_x,
        /// See [`rotation_x`](Self::rotation_x).
        rotation_y,
        /// See [`rotation_x`](Self::rotation_x).
        rotation_z,
        /// See [`rotation_x`](Self::rotation_x). The default is 1.
        rotation_w,
        /// Seconds that a human must stay before it enters: 0 or more, and may be infinite.
        dwell,
        /// Any 64-bit value. The sensor sees only the humans of the same realm.
        realm,
        /// Unless it is 0, a human needs the bit with the number of its kind.
        kinds,
        /// A human's id, for [`Self::FOLLOWS`] and [`Self::IGNORES_OWNER`].
        owner,
        /// From the owner to a sensor that follows it, along the world's axes.
        offset_x,
        /// See [`offset_x`](Self::offset_x).
        offset_y,
        /// See [`offset_x`](Self::offset_x).
        offset_z,
    }

    pub(crate) fn size(&self) -> [Option<Column<'a>>; 3] {
        [self.size_x, self.size_y, self.size_z]
    }

    pub(crate) fn rotation(&self) -> [Option<Column<'a>>; 4] {
        [self.rotation_x, self.rotation_y, self.rotation_z, self.rotation_w]
    }

    pub(crate) fn offset(&self) -> [Option<Column<'a>>; 3] {
        [self.offset_x, self.offset_y, self.offset_z]
    }

    /// All that can be judged without the table. Gives the flags that any row has.
    pub(crate) fn check(&self) -> Result<u32> {
        macro_rules! check {
            ($check:ident: $($name:ident),*) => {
                $(if self.$name.is_some() {
                    self.keys.$check(stringify!($name), self.$name)?;
                })*
            };
        }
        self.keys.check(&self.position)?;
        check!(check_not_negative: radius, exit_margin, linger, size_x, size_y, size_z, dwell);
        check!(check_unsigned: allow, require, deny, realm, kinds, owner);
        check!(check_length: rotation_x, rotation_y, rotation_z, rotation_w, offset_x, offset_y, offset_z);
        self.keys.check_at_most("shape", self.shape, Shape::CONE, "it must be 0 to 4: a prism is a part")?;
        self.keys.check_rotations("rotation", self.rotation())?;
        self.keys.check_flags(self.flags, 2 * Self::IGNORES_OWNER - 1)
    }
}
