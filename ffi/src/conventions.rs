//! What interest management and the probe have in common.

use presence_systems::{Axis, NO_ID};

use crate::status::{Failure, Outcome};

/// No pawn, carrier, owner or worker. In a column of a narrower type, that type's largest value means it too.
pub const PRESENCE_NO_ID: u64 = 0xFFFF_FFFF_FFFF_FFFF;
const _: () = assert!(PRESENCE_NO_ID == NO_ID);

/// An up axis. 0 means Y.
pub const PRESENCE_AXIS_X: u32 = 1;
/// See PRESENCE_AXIS_X.
pub const PRESENCE_AXIS_Y: u32 = 2;
/// See PRESENCE_AXIS_X.
pub const PRESENCE_AXIS_Z: u32 = 3;

/// A flag of settings: a number that is 0 means 0, and not its default.
pub const PRESENCE_EXACT_ZEROS: u32 = 1;
/// A flag of settings: cells are cubes, and not endless columns along the up axis.
pub const PRESENCE_NOT_PLANAR: u32 = 2;

pub(crate) fn up_axis(name: &str, axis: u32) -> Outcome<Axis> {
    match axis {
        PRESENCE_AXIS_X => Ok(Axis::X),
        0 | PRESENCE_AXIS_Y => Ok(Axis::Y),
        PRESENCE_AXIS_Z => Ok(Axis::Z),
        _ => Err(Failure::invalid(format_args!("{name} is {axis}, which is no axis"))),
    }
}
