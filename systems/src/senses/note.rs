//! What a tick has found out about one NPC and one target.

/// Snapshots hold these numbers, and the first two are those of the public flags.
pub(super) mod finding {
    pub const SEEN: u8 = 1;
    pub const HEARD: u8 = 2;
    pub const SENSED: u8 = SEEN | HEARD;
    /// It is a candidate, which the host may veto.
    pub const ASKS: u8 = 4;
    /// The target is beyond the lost range.
    pub const FAR: u8 = 8;
    /// The record is as old as the memory lasts.
    pub const AGED: u8 = 16;
    pub const TARGET_REMOVED: u8 = 32;
    pub const NPC_REMOVED: u8 = 64;
    /// The record is not about these two, but about others that had the same ids.
    pub const VOID: u8 = TARGET_REMOVED | NPC_REMOVED;
}

#[derive(Clone, Copy)]
pub(super) struct Note {
    pub npc: u64,
    pub target: u64,
    pub findings: u8,
    /// The target's, if it was sensed. Otherwise zero.
    pub kind: u8,
    pub place: [f64; 3],
}

impl Note {
    /// About a record, and not a sighting.
    pub fn new(npc: u64, target: u64, findings: u8) -> Self {
        Self { npc, target, findings, kind: 0, place: [0.0; 3] }
    }

    pub fn has(&self, any_of: u8) -> bool {
        self.findings & any_of != 0
    }

    /// Takes in another about the same two.
    pub fn join(&mut self, other: &Self) {
        let findings = self.findings | other.findings;
        *self = Self { findings, ..if other.has(finding::SENSED) { *other } else { *self } };
    }
}

/// Each NPC's, of some that ascend.
pub(super) fn by_npc(notes: &[Note]) -> impl Iterator<Item = &[Note]> {
    notes.chunk_by(|a, b| a.npc == b.npc)
}
