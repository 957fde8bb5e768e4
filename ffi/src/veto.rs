//! Your veto on what NPCs sense.

use std::ffi::c_void;

use presence_systems::senses::Candidate;

use crate::pointers::same_layout;

/// A record that an NPC is about to make or refresh, with all that a line of sight needs.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PresenceCandidate {
    /// The NPC's id.
    pub npc: u64,
    /// The target's id.
    pub target: u64,
    /// Where the NPC was at the tick.
    pub from: [f64; 3],
    /// Where the target was.
    pub to: [f64; 3],
    /// PRESENCE_SENSED_SEEN, PRESENCE_SENSED_HEARD or both.
    pub flags: u32,
    /// The NPC's kind.
    pub npc_kind: u16,
    /// The target's kind.
    pub target_kind: u16,
}
same_layout!(PresenceCandidate, Candidate: npc, target, from, to, flags, npc_kind, target_kind);

/// Gets all of a tick's candidates, ascending by NPC and then by target, and a 0 in vetoes for each. It sets those of
/// the ones that are not to be recorded. presence_tick calls it once at most, on the calling thread, and count is
/// not 0. It must not throw, and a call on the same world gets PRESENCE_BUSY.
pub type PresenceVetoCallback = Option<
    unsafe extern "C" fn(context: *mut c_void, candidates: *const PresenceCandidate, vetoes: *mut u8, count: u64),
>;

#[derive(Debug)]
pub(crate) struct HostVeto {
    pub callback: unsafe extern "C" fn(*mut c_void, *const PresenceCandidate, *mut u8, u64),
    pub context: *mut c_void,
}

// SAFETY: the header says that it is called on whichever thread ticks.
unsafe impl Send for HostVeto {}
// SAFETY: it is called only under the world's exclusive lock.
unsafe impl Sync for HostVeto {}

impl HostVeto {
    pub fn call(&self, candidates: &[Candidate], vetoes: &mut [u8]) {
        // SAFETY: the host's promise, and the two arrays are equally long.
        unsafe { (self.callback)(self.context, candidates.as_ptr().cast(), vetoes.as_mut_ptr(), vetoes.len() as u64) }
    }
}
