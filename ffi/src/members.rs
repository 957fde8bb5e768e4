//! Questions about one sensor, one human or one pair.

use presence_kernel::Layer;

use crate::pointers::{Out, write_list};
use crate::status::PresenceStatus;
use crate::world::{PresenceWorld, reading};

/// Gives a sensor's count. This and the next three functions answer as of the last tick, whatever was set or removed
/// since. An id that the last tick did not know is no error: it counts 0 and has no pairs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_get_count(world: *const PresenceWorld, sensor: u64, out: *mut u32) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { reading(world, |world| Out::new("out", out).map(|out| out.write(world.count(Layer::HOST, sensor)))) }
}

/// Gives 1 if a human is a member of a sensor, lingering or not, and otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_is_inside(
    world: *const PresenceWorld,
    sensor: u64,
    human: u64,
    out: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading(world, |world| {
            Out::new("out", out)?.write(world.is_inside(Layer::HOST, sensor, human)?.into());
            Ok(())
        })
    }
}

/// Lists the ids of a sensor's members, ascending. out gets the first of them, at most capacity, and count gets how
/// many there are in all. So count > capacity means that the list was cut. With a capacity of 0, out may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_copy_members(
    world: *const PresenceWorld,
    sensor: u64,
    out: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { reading(world, |world| write_list(out, capacity, count, |out| world.members(Layer::HOST, sensor, out))) }
}

/// Lists the ids of the sensors that a human is a member of, in the manner of presence_copy_members.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_copy_sensors_of(
    world: *const PresenceWorld,
    human: u64,
    out: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { reading(world, |world| write_list(out, capacity, count, |out| world.sensors_of(Layer::HOST, human, out))) }
}
