//! The host's say in what is recorded.

/// Which sightings are put to the host. The default is all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Veto {
    pub(super) npc_kinds: u64,
    pub(super) target_kinds: u64,
}

impl Veto {
    /// Unless it is 0, only those of the NPCs with the bit of their kind in it.
    pub fn npc_kinds(self, npc_kinds: u64) -> Self {
        Self { npc_kinds, ..self }
    }

    /// Likewise for the targets.
    pub fn target_kinds(self, target_kinds: u64) -> Self {
        Self { target_kinds, ..self }
    }

    pub(super) fn applies(&self, npc_kind: u32, target_kind: u32) -> bool {
        let has = |kinds: u64, kind: u32| kinds == 0 || kinds >> kind & 1 != 0;
        has(self.npc_kinds, npc_kind) && has(self.target_kinds, target_kind)
    }
}

/// A record that is about to be made or refreshed, with all that a line of sight needs.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The NPC's id.
    pub npc: u64,
    /// The target's id.
    pub target: u64,
    /// Where the NPC was at the tick.
    pub from: [f64; 3],
    /// Where the target was.
    pub to: [f64; 3],
    /// [`Memory::SEEN`](super::Memory::SEEN), [`Memory::HEARD`](super::Memory::HEARD) or both.
    pub flags: u32,
    /// The NPC's kind.
    pub npc_kind: u16,
    /// The target's kind.
    pub target_kind: u16,
}
