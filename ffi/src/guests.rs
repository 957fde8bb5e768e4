//! Admitting and blocking humans by id.

use presence_kernel::Layer;

use crate::pointers::{id_list, items, row_count};
use crate::status::PresenceStatus;
use crate::tick::PresencePair;
use crate::world::{PresenceWorld, writing};

/// Gives a sensor, which must exist, a list of the only ids that it admits, in place of any earlier one. Its masks
/// still apply. The ids may come in any order, repeat, or not exist yet. An empty list admits nobody.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_set_list(
    world: *mut PresenceWorld,
    sensor: u64,
    humans: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            let humans = id_list("humans", humans, count)?;
            Ok(presence.world_mut().set_list(Layer::HOST, sensor, humans)?)
        })
    }
}

/// Takes away a sensor's list, so that it admits any id. An unknown sensor is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_clear_list(world: *mut PresenceWorld, sensor: u64) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            presence.world_mut().clear_list(Layer::HOST, sensor);
            Ok(())
        })
    }
}

/// Keeps the sensor of each pair, which must exist, from admitting that id. A block lasts until it is lifted or the
/// sensor is removed, whatever becomes of the human.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_block_pairs(
    world: *mut PresenceWorld,
    pairs: *const PresencePair,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract, and the two kinds of pair have one layout.
    unsafe {
        writing(world, |presence| {
            let pairs = items("pairs", pairs.cast(), row_count("count", count)?)?;
            Ok(presence.world_mut().block_pairs(Layer::HOST, pairs)?)
        })
    }
}

/// Lifts blocks. Pairs that are not blocked are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_unblock_pairs(
    world: *mut PresenceWorld,
    pairs: *const PresencePair,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract, and the two kinds of pair have one layout.
    unsafe {
        writing(world, |presence| {
            let pairs = items("pairs", pairs.cast(), row_count("count", count)?)?;
            Ok(presence.world_mut().unblock_pairs(Layer::HOST, pairs)?)
        })
    }
}
