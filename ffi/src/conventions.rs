//! Constants that several systems share.

use presence_systems::{Axis, NO_ID};

use crate::status::{Failure, Outcome};

/// An id that names nothing. In a column of a narrower unsigned type, that type's largest value means it too.
pub const PRESENCE_NO_ID: u64 = 0xFFFF_FFFF_FFFF_FFFF;
const _: () = assert!(PRESENCE_NO_ID == NO_ID);

/// An axis: the first coordinate.
pub const PRESENCE_AXIS_X: u32 = 1;
/// An axis: the second coordinate. 0 means it too.
pub const PRESENCE_AXIS_Y: u32 = 2;
/// An axis: the third coordinate.
pub const PRESENCE_AXIS_Z: u32 = 3;

/// A flag of settings: a number that is 0 means 0, and not the default. So give all of them.
pub const PRESENCE_EXACT_ZEROS: u32 = 1;
/// A flag of settings: cells are cubes. Without it they are columns along the up axis.
pub const PRESENCE_NOT_PLANAR: u32 = 2;

pub(crate) fn axis(name: &str, value: u32) -> Outcome<Axis> {
    match value {
        PRESENCE_AXIS_X => Ok(Axis::X),
        0 | PRESENCE_AXIS_Y => Ok(Axis::Y),
        PRESENCE_AXIS_Z => Ok(Axis::Z),
        other => Err(Failure::invalid(format_args!("{name} is {other}, which is no axis"))),
    }
}
