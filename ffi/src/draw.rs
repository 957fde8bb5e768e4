//! Debug drawing.

use std::mem::offset_of;

use presence_kernel::{Layer, Segment, SensorState};

use crate::pointers::{Out, items_mut};
use crate::status::PresenceStatus;
use crate::world::{PresenceWorld, reading};

/// A sensor's state: its count was 0 at the last tick.
pub const PRESENCE_STATE_EMPTY: u32 = 0;
/// A sensor's state: its count was more, and not only through members that linger.
pub const PRESENCE_STATE_OCCUPIED: u32 = 1;
/// A sensor's state: all of its members were outside, with their clocks running.
pub const PRESENCE_STATE_LINGERING: u32 = 2;
/// A sensor's state: it has the flag PRESENCE_SENSOR_DISABLED.
pub const PRESENCE_STATE_DISABLED: u32 = 3;
const _: () = assert!(
    PRESENCE_STATE_EMPTY == SensorState::EMPTY.0
        && PRESENCE_STATE_OCCUPIED == SensorState::OCCUPIED.0
        && PRESENCE_STATE_LINGERING == SensorState::LINGERING.0
        && PRESENCE_STATE_DISABLED == SensorState::DISABLED.0
);

/// A line of a sensor's outline, in the world's coordinates.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PresenceSegment {
    /// One end.
    pub from: [f64; 3],
    /// The other.
    pub to: [f64; 3],
    /// The sensor's id.
    pub sensor: u64,
    /// One of PRESENCE_STATE_*, the same for all of a sensor's segments.
    pub state: u32,
    /// The index of the part that it belongs to, or 0 for a sensor without parts.
    pub part: u32,
}

// The kernel writes them in place.
const _: () = assert!(
    size_of::<PresenceSegment>() == size_of::<Segment>()
        && offset_of!(PresenceSegment, state) == offset_of!(Segment, state)
        && offset_of!(PresenceSegment, sensor) == offset_of!(Segment, sensor)
);

/// Lists the outlines of a realm's sensors whose shape comes within radius of a point, ascending by sensor. radius may
/// be infinite. out gets the first segments, at most capacity, and count gets how many there are in all.
///
/// Shapes are as they were last set, so it works before any tick, and states are as of the last tick. A side without
/// end is cut off at radius from the point, or at the shape's own size if that is more. For that, an infinite radius is
/// the distance to the farthest sensor. Exit margins are not drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_draw_sensors(
    world: *const PresenceWorld,
    x: f64,
    y: f64,
    z: f64,
    radius: f64,
    realm: u64,
    out: *mut PresenceSegment,
    capacity: u64,
    count: *mut u64,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading(world, |world| {
            let (out, count) = (items_mut("out", out.cast::<Segment>(), capacity)?, Out::new("count", count)?);
            count.write(world.draw_sensors(Layer::HOST, [x, y, z], radius, realm, out)?);
            Ok(())
        })
    }
}
