//! The argument of a call that sets reactions.

use presence_kernel::{Column, Result};

use crate::input::{positions, rows};

/// The bit of a human's access that marks it as an interactor. Nobody else sets a reaction off.
pub const INTERACTOR: u64 = 1 << 63;

rows! {
    /// Rows for [`ReactionsMut::set`](super::ReactionsMut::set). Every default is zero, unless stated.
    Reactions {
        /// Any id. Reactions with the same one share the states of their `@` and `#` targets.
        owner,
        /// Of the owner. The default is NaN, so a reaction that was never placed is nowhere.
        x,
        /// The owner's second coordinate.
        y,
        /// The owner's third coordinate.
        z,
        /// Of the owner's quaternion, of any length, finite and not zero. Give all four columns or none.
        rotation_x,
        /// See [`rotation_x`](Self::rotation_x).
        rotation_y,
        /// See [`rotation_x`](Self::rotation_x).
        rotation_z,
        /// See [`rotation_x`](Self::rotation_x). The default is 1.
        rotation_w,
        /// Of the owner, finite. The default is 1, as for the next two.
        scale_x,
        /// See [`scale_x`](Self::scale_x).
        scale_y,
        /// See [`scale_x`](Self::scale_x).
        scale_z,
        /// [`Self::SHAPE_SPHERE`], [`Self::SHAPE_BOX`], [`Self::SHAPE_VOLUME`] or [`Self::SHAPE_NONE`].
        shape,
        /// Of a sphere: 0 or more, and may be infinite.
        radius,
        /// A box's whole length along its own X: above 0, and may be infinite.
        size_x,
        /// See [`size_x`](Self::size_x).
        size_y,
        /// See [`size_x`](Self::size_x).
        size_z,
        /// From the owner to the shape's centre, in the owner's frame. It must be finite.
        offset_x,
        /// See [`offset_x`](Self::offset_x).
        offset_y,
        /// See [`offset_x`](Self::offset_x).
        offset_z,
        /// Of a box's own quaternion, in the owner's frame, by the rules of [`rotation_x`](Self::rotation_x).
        turn_x,
        /// See [`turn_x`](Self::turn_x).
        turn_y,
        /// See [`turn_x`](Self::turn_x).
        turn_z,
        /// See [`turn_x`](Self::turn_x). The default is 1.
        turn_w,
        /// Of a box or a sphere, as [`Sensors::realm`](presence_kernel::Sensors::realm).
        realm,
        /// Of a box or a sphere, as [`Sensors::allow`](presence_kernel::Sensors::allow).
        allow,
        /// Any of [`Self::DISABLED`] and [`Self::EACH_HUMAN`].
        flags,
    }
    texts {
        /// The tags that every row fires on entering, in UTF-8.
        enter_tags,
        /// Likewise on leaving.
        leave_tags,
        /// The tag of the level volumes that every row of [`Self::SHAPE_VOLUME`] is made of: one name, or none.
        volume_tag,
    }
}

impl<'a> Reactions<'a> {
    /// A shape: all within `radius`.
    pub const SHAPE_SPHERE: u32 = 0;
    /// A shape: a box of three sizes.
    pub const SHAPE_BOX: u32 = 1;
    /// A shape: every level volume with its `volume_tag`.
    pub const SHAPE_VOLUME: u32 = 2;
    /// A shape: the host [reports](super::ReactionsMut::report) who is inside.
    pub const SHAPE_NONE: u32 = 3;

    /// A flag: nobody is inside.
    pub const DISABLED: u32 = 1;
    /// A flag: it fires for each human, and not only for the first one in and the last one out.
    pub const EACH_HUMAN: u32 = 2;

    positions!();

    pub(super) fn rotation(&self) -> [Option<Column<'a>>; 4] {
        [self.rotation_x, self.rotation_y, self.rotation_z, self.rotation_w]
    }

    pub(super) fn scale(&self) -> [Option<Column<'a>>; 3] {
        [self.scale_x, self.scale_y, self.scale_z]
    }

    pub(super) fn size(&self) -> [Option<Column<'a>>; 3] {
        [self.size_x, self.size_y, self.size_z]
    }

    pub(super) fn offset(&self) -> [Option<Column<'a>>; 3] {
        [self.offset_x, self.offset_y, self.offset_z]
    }

    pub(super) fn turn(&self) -> [Option<Column<'a>>; 4] {
        [self.turn_x, self.turn_y, self.turn_z, self.turn_w]
    }

    /// Whether it says only where the owners are.
    pub(super) fn only_moves(&self) -> bool {
        let others = [self.owner, self.rotation_x, self.shape, self.radius, self.turn_x, self.flags];
        others.iter().chain([self.scale(), self.size(), self.offset()].as_flattened()).all(Option::is_none)
            && [self.enter_tags, self.leave_tags, self.volume_tag].iter().all(Option::is_none)
    }

    /// All that can be judged without the table, but for the texts.
    pub(super) fn check(&self) -> Result {
        let keys = &self.keys;
        macro_rules! check {
            ($check:ident $rule:tt: $($name:ident),*) => {$(check!($check(stringify!($name), self.$name) $rule);)*};
            ($check:ident($($column:expr),*) [$($rule:expr),*]) => { keys.$check($($column,)* $($rule),*)? };
        }
        keys.check(&self.position())?;
        check!(check_unsigned []: owner);
        check!(check_not_negative []: radius, size_x, size_y, size_z);
        check!(check_reals ["it must be finite", f64::is_finite]: scale_x, scale_y, scale_z);
        check!(check_reals ["it must be finite", f64::is_finite]: offset_x, offset_y, offset_z);
        check!(check_length []: rotation_x, rotation_y, rotation_z, rotation_w, turn_x, turn_y, turn_z, turn_w);
        keys.check_rotations("rotation", self.rotation())?;
        keys.check_rotations("turn", self.turn())?;
        keys.check_at_most("shape", self.shape, Self::SHAPE_NONE, "it must be from 0 to 3")?;
        keys.check_flags(self.flags, Self::DISABLED | Self::EACH_HUMAN).map(drop)
    }
}
