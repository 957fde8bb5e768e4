//! Saving and rollback.

use crate::pointers::{Out, items, items_mut};
use crate::status::{PRESENCE_OK, PresenceStatus};
use crate::world::{PresenceWorld, reading_whole, writing};

/// Gives the bytes that presence_save would write now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_get_snapshot_size(world: *const PresenceWorld, out: *mut u64) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| Out::new("out", out).map(|out| out.write(presence.snapshot_size())))
    }
}

/// Writes a snapshot to out, and its length to size. It is refused if capacity is too small.
///
/// A snapshot holds all that later ticks depend on: the rows, the members, their clocks, max_pairs, the game
/// systems, and whatever was set or removed since the last tick. Worlds that had the same calls give the same bytes,
/// and every later version of the library opens them. docs/snapshots.md has the format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_save(
    world: *const PresenceWorld,
    out: *mut u8,
    capacity: u64,
    size: *mut u64,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            let (out, size) = (items_mut("out", out, capacity)?, Out::new("size", size)?);
            size.write(presence.save(out)? as u64);
            Ok(())
        })
    }
}

/// Rewinds a world to a snapshot of the same precision. Every later tick is byte for byte what it would have been in
/// the world that was saved. The world keeps its own threads, jobs, back end and flags.
///
/// It causes no events, and ends the life of the last tick's arrays. Until the next tick, counts and members are those
/// of the snapshot, and the rest of presence_get_last_tick is empty or 0. Data that is cut or corrupt gets
/// PRESENCE_INVALID_ARGUMENT, and data from a newer library PRESENCE_UNSUPPORTED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_restore(world: *mut PresenceWorld, data: *const u8, size: u64) -> PresenceStatus {
    let size = usize::try_from(size).unwrap_or(usize::MAX);
    // SAFETY: the crate's contract.
    unsafe { writing(world, |presence| Ok(presence.restore(items("data", data, size)?)?)) }
}

/// Rewinds a world to a copy of source, which must have the same precision and flags. It is many times as fast as a
/// save and a restore, and allocates only where the world has not held as much since it was made or restored. The
/// world keeps its own threads, jobs and back end.
///
/// It causes no events, and ends the life of the last tick's arrays. Copying a world over itself does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_world_copy(
    world: *mut PresenceWorld,
    source: *const PresenceWorld,
) -> PresenceStatus {
    // What goes wrong with the one world must not break the other, so each has its own status.
    let mut copied = PRESENCE_OK;
    // SAFETY: the crate's contract.
    let read = unsafe {
        reading_whole("source", source, |original| {
            if !std::ptr::eq(world, source) {
                copied = writing(world, |presence| Ok(presence.copy_from(original)?));
            }
            Ok(())
        })
    };
    if read == PRESENCE_OK { copied } else { read }
}

/// Gives a hash of all that a snapshot would hold, for finding desyncs. It allocates nothing. Worlds that had the same
/// calls have the same hash on any machine, with the same version of the library. It is no defence against cheating.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_get_state_hash(world: *const PresenceWorld, out: *mut u64) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| Out::new("out", out).map(|out| out.write(presence.state_hash())))
    }
}
