//! Parts of the sensors-by-humans bit matrix, filled in on demand.

use presence_kernel::{Bits, Ids, Layer, World};

use crate::pointers::{items, items_mut, row_count};
use crate::status::{Failure, Outcome, PresenceStatus};
use crate::world::{PresenceWorld, reading};

/// Which bits: the members.
pub const PRESENCE_BITS_INSIDE: u32 = 0;
/// Which bits: exactly the pairs in the last tick's enters.
pub const PRESENCE_BITS_ENTERED: u32 = 1;
/// Which bits: exactly the pairs in the last tick's leaves.
pub const PRESENCE_BITS_LEFT: u32 = 2;

/// # Safety
/// `out` must be NULL, or writable for the whole matrix.
unsafe fn copy_bits(world: &World, which: u32, sensors: Ids<'_>, humans: Ids<'_>, out: *mut u64) -> Outcome {
    let which = match which {
        PRESENCE_BITS_INSIDE => Bits::Inside,
        PRESENCE_BITS_ENTERED => Bits::Entered,
        PRESENCE_BITS_LEFT => Bits::Left,
        other => return Err(Failure::invalid(format_args!("which is {other}, but must be one of PRESENCE_BITS_*"))),
    };
    // SAFETY: the caller's promise.
    let out = unsafe { items_mut("out", out, sensors.len() * humans.len().div_ceil(64)) }?;
    Ok(world.copy_bits(Layer::HOST, which, sensors, humans, out)?)
}

/// Copies a window of the sensors-by-humans bit matrix, as of the last tick, to out, which has
/// sensor_count * words_per_sensor words. Bit b of `out[s * words_per_sensor + w]` is about sensor first_sensor + s
/// and human first_human + 64 * w + b. The bits of unknown ids, and of those past 2^64, are 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_copy_bits(
    world: *const PresenceWorld,
    which: u32,
    first_sensor: u64,
    sensor_count: u32,
    first_human: u64,
    words_per_sensor: u32,
    out: *mut u64,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading(world, |world| {
            let sensors = Ids::Range { first: first_sensor, count: row_count("sensor_count", sensor_count)? as u64 };
            let words = if sensor_count == 0 { 0 } else { row_count("words_per_sensor", words_per_sensor)? };
            let humans = Ids::Range { first: first_human, count: 64 * words as u64 };
            copy_bits(world, which, sensors, humans, out)
        })
    }
}

/// Like presence_copy_bits, for any lists of ids: in any order, and with repeats or unknown ids. With
/// words = (human_count + 63) / 64, out has sensor_count * words words, and bit b of `out[s * words + w]` is about
/// `sensors[s]` and `humans[64 * w + b]`. Spare bits are 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_copy_bits_for_ids(
    world: *const PresenceWorld,
    which: u32,
    sensors: *const u64,
    sensor_count: u32,
    humans: *const u64,
    human_count: u32,
    out: *mut u64,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading(world, |world| {
            let sensors = Ids::List(items("sensors", sensors, row_count("sensor_count", sensor_count)?)?);
            let humans = Ids::List(items("humans", humans, row_count("human_count", human_count)?)?);
            copy_bits(world, which, sensors, humans, out)
        })
    }
}
