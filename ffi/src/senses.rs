//! Senses: what each NPC knows of.

use std::ffi::c_void;

use presence_systems::senses::{Memory, Npcs, Veto};

use crate::columns::{PresenceColumn, with_columns};
use crate::pointers::{
    Growing, StructOut, array, has_flag, id_list, items, read_struct, row_count, same_layout, write_list,
};
use crate::status::PresenceStatus;
use crate::tick::PresencePair;
use crate::veto::{HostVeto, PresenceCandidate, PresenceVetoCallback};
use crate::world::{PresenceWorld, reading_whole, writing, writing_contents};

/// A target was within the range and the cone. docs/senses.md has all the rules.
pub const PRESENCE_SENSED_SEEN: u32 = 1;
/// A target was within the listen range, and noisy.
pub const PRESENCE_SENSED_HEARD: u32 = 2;
/// A target has been reported lost since it was last sensed.
pub const PRESENCE_SENSED_LOST: u32 = 4;
const _: () = assert!(
    PRESENCE_SENSED_SEEN == Memory::SEEN
        && PRESENCE_SENSED_HEARD == Memory::HEARD
        && PRESENCE_SENSED_LOST == Memory::LOST
);

/// Rows for presence_senses_set. An NPC is the human of the same id, which gives it its position, realm and kind.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceNpcs {
    /// sizeof(PresenceNpcs).
    pub struct_size: u32,
    /// The number of rows.
    pub count: u32,
    /// Without an ids column, row i is first_id + i, which must not wrap.
    pub first_id: u64,
    /// Any 64-bit values.
    pub ids: PresenceColumn,
    /// Where it faces: finite, and of any length. With the default of 0, 0, 0 it has no vision cone.
    pub forward_x: PresenceColumn,
    /// See forward_x.
    pub forward_y: PresenceColumn,
    /// See forward_x.
    pub forward_z: PresenceColumn,
    /// What dot(forward, direction) must reach, from -1 to 1. The default is -0.8.
    pub cone: PresenceColumn,
    /// How far it sees. The default is 10. This and the next four are >= 0, may be infinite, and are never NaN.
    pub range: PresenceColumn,
    /// How far it hears. The default is 10.
    pub listen_range: PresenceColumn,
    /// Beyond this a known target is lost. The default is 40.
    pub lost_range: PresenceColumn,
    /// Seconds from one look to the next. The default is 0.5.
    pub interval: PresenceColumn,
    /// Seconds that a record lasts. The default is 10.
    pub memory: PresenceColumn,
    /// Whom it senses, as for a sensor.
    pub kinds: PresenceColumn,
    /// As for a sensor. It makes targeting opt-in.
    pub allow: PresenceColumn,
    /// As for a sensor.
    pub require: PresenceColumn,
    /// As for a sensor. It hides staff.
    pub deny: PresenceColumn,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceNpcs {
    const FIRST_SIZE: usize = 240;
}

/// Which sightings are put to you, and how.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceVeto {
    /// sizeof(PresenceVeto).
    pub struct_size: u32,
    /// 0.
    pub flags: u32,
    /// Unless it is 0, only the NPCs with the bit of their kind in it.
    pub npc_kinds: u64,
    /// Likewise for the targets.
    pub target_kinds: u64,
    /// With NULL you poll: read the candidates after each tick, and call presence_senses_resolve.
    pub callback: PresenceVetoCallback,
    /// Its first argument.
    pub context: *mut c_void,
}

// SAFETY: integers and pointers that may be null, without padding.
unsafe impl Growing for PresenceVeto {
    const FIRST_SIZE: usize = 24 + 2 * size_of::<usize>();
}

/// What an NPC knows of one target.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PresenceMemory {
    /// The target's id.
    pub target: u64,
    /// Where it was when it was last sensed.
    pub position: [f64; 3],
    /// Seconds since then.
    pub age: f64,
    /// Any of PRESENCE_SENSED_*.
    pub flags: u32,
    /// 0.
    pub reserved: u32,
}
same_layout!(PresenceMemory, Memory: target, position, age, flags);

/// What the last tick found for the NPCs. In each pair, sensor is the NPC and human the target, and each array ascends
/// by the two. The arrays live as those of a PresenceTick do, but only until presence_senses_resolve succeeds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceSensesTick {
    /// sizeof(PresenceSensesTick), set by the caller.
    pub struct_size: u32,
    /// 0.
    pub reserved: u32,
    /// The length of candidates.
    pub candidate_count: u64,
    /// The length of lost.
    pub lost_count: u64,
    /// The length of forgotten.
    pub forgotten_count: u64,
    /// The length of sensed.
    pub sensed_count: u64,
    /// What waits for presence_senses_resolve. Until then, the other three are empty.
    pub candidates: *const PresenceCandidate,
    /// Known targets that went beyond the lost range, or were removed. Apply these first.
    pub lost: *const PresencePair,
    /// Records that have ended. Apply these second.
    pub forgotten: *const PresencePair,
    /// Records that were made, and lost targets that were sensed again.
    pub sensed: *const PresencePair,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceSensesTick {
    const FIRST_SIZE: usize = 40 + 4 * size_of::<usize>();
}

/// Adds the NPCs that are new and updates the others, by the rules of presence_set_humans. Their humans need not exist
/// yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_senses_set(world: *mut PresenceWorld, rows: *const PresenceNpcs) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            let rows = read_struct("rows", rows)?;
            let count = row_count("rows.count", rows.count)?;
            let given = with_columns!(
                Npcs::new(count).first_id(rows.first_id), rows, count;
                ids, forward_x, forward_y, forward_z, cone, range, listen_range, lost_range, interval, memory, kinds,
                allow, require, deny
            );
            Ok(presence.senses_mut().set(&given)?)
        })
    }
}

/// Removes NPCs, but not their humans. Unknown ids are ignored. The next tick reports their records as forgotten.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_senses_remove(
    world: *mut PresenceWorld,
    ids: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { writing(world, |presence| Ok(presence.senses_mut().remove(id_list("ids", ids, count)?)?)) }
}

/// Says that some humans made a noise. It is 0 seconds old at the next tick, and can be heard up to 1 second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_senses_make_noise(
    world: *mut PresenceWorld,
    humans: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { writing(world, |presence| Ok(presence.senses_mut().make_noise(id_list("humans", humans, count)?)?)) }
}

/// Gives you a veto from the next tick on. NULL takes it away. The kinds are part of the state that is saved and
/// copied, and the callback stays with this world. So set it again after loading a saved game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_senses_set_veto(
    world: *mut PresenceWorld,
    veto: *const PresenceVeto,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing_contents(world, |contents| {
            let veto = (!veto.is_null()).then(|| read_struct("veto", veto)).transpose()?;
            has_flag("veto.flags", veto.map_or(0, |veto| veto.flags.into()), 0)?;
            let kinds = veto.map(|veto| Veto::default().npc_kinds(veto.npc_kinds).target_kinds(veto.target_kinds));
            contents.presence.senses_mut().set_veto(kinds);
            contents.veto = veto.and_then(|veto| Some(HostVeto { callback: veto.callback?, context: veto.context }));
            Ok(())
        })
    }
}

/// Answers all of the last tick's candidates, with a byte for each: 0 lets it be recorded. That completes the tick, so
/// ask for its results again. While any candidate waits, presence_tick is refused. With none, count is 0 and it does
/// nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_senses_resolve(
    world: *mut PresenceWorld,
    vetoes: *const u8,
    count: u64,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            Ok(presence.senses_mut().resolve(items("vetoes", vetoes, count.try_into().unwrap_or(usize::MAX))?)?)
        })
    }
}

/// Gives what the last successful tick found. Its lists are empty before the first, and a restore brings back only the
/// candidates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_senses_get_last_tick(
    world: *const PresenceWorld,
    out: *mut PresenceSensesTick,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            let tick = presence.senses().last_tick();
            StructOut::new("out", out)?.write(PresenceSensesTick {
                candidate_count: tick.candidates.len() as u64,
                lost_count: tick.lost.len() as u64,
                forgotten_count: tick.forgotten.len() as u64,
                sensed_count: tick.sensed.len() as u64,
                candidates: array(tick.candidates).cast(),
                lost: array(tick.lost).cast(),
                forgotten: array(tick.forgotten).cast(),
                sensed: array(tick.sensed).cast(),
                ..PresenceSensesTick::default()
            });
            Ok(())
        })
    }
}

/// Lists what an NPC knew at the last tick, ascending by target, in the manner of presence_copy_members. An id that
/// was no NPC then knows nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_senses_copy_memories(
    world: *const PresenceWorld,
    npc: u64,
    out: *mut PresenceMemory,
    capacity: u32,
    count: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            write_list(out.cast(), capacity, count, |out| Ok(presence.senses().memories(npc, out)))
        })
    }
}
