//! Origin shift.

use crate::status::PresenceStatus;
use crate::world::{PresenceWorld, writing};

/// Adds x, y and z, which must be finite, to the position of every human and sensor that is somewhere, in all realms,
/// and to where each was at the last tick. Each sum is taken in doubles and then rounded to the world's precision.
///
/// Only that rounding can cause an event or a pass, and clocks keep running. For queries it counts as a set call, and
/// for presence_remove_unset_humans it does not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_shift_world(world: *mut PresenceWorld, x: f64, y: f64, z: f64) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { writing(world, |presence| Ok(presence.shift([x, y, z])?)) }
}
