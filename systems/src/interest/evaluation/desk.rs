//! One thread's space to revise a client in.

use presence_kernel::toolkit::{Array, Buffer, HumanRow, Selection};
use presence_kernel::{Filter, Result, left};

use super::context::{Bands, Context};
use crate::interest::clients::{Client, Slot};
use crate::interest::foci::Foci;
use crate::interest::sets::{Draft, Member, Set, scratch};

/// One client's revision.
pub(super) struct Case<'a> {
    pub context: &'a Context<'a>,
    pub bands: &'a Bands,
    /// The entities with a radius above the usual one, and those with a far radius.
    pub wide: &'a Selection,
    pub far: &'a Selection,
    pub slot: Slot,
    pub client: &'a Client,
    pub filter: Filter,
    pub old: Set<'a>,
}

impl Case<'_> {
    /// Why something that it held must go at once, or 0.
    #[inline]
    pub fn revocation(&self, row: HumanRow) -> u32 {
        let Context { clients, roll, .. } = self.context;
        let removed = (u32::from(roll.has_ended(row)) * left::HUMAN_REMOVED)
            | (u32::from(clients.ended.contains(self.slot)) * left::SENSOR_REMOVED);
        if removed != 0 { removed } else { self.context.refusal(row, &self.filter) }
    }
}

/// An entity that enters or leaves. They sort as their list does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Crossing {
    pub rank: i32,
    pub id: u64,
    pub row: HumanRow,
    pub reason: u32,
}

/// An entity that may be in the far tier.
#[derive(Clone, Copy)]
pub(super) struct Distant {
    pub distance_squared: f64,
    pub id: u64,
    pub row: HumanRow,
}

#[derive(Default)]
pub(super) struct Papers {
    pub foci: Foci,
    /// The rows that have marks, and are not [`HELD`](super::marks::HELD).
    pub strangers: Buffer<HumanRow>,
    /// Those of them that are near enough to enter, and authorised.
    pub entering: Buffer<HumanRow>,
    /// The places of the members that their marks do not settle.
    pub unsettled: Buffer<u32>,
    /// The places of the members that leave or move.
    pub cuts: Buffer<u32>,
    pub joining: Buffer<Member>,
    pub despawns: Buffer<Crossing>,
    pub spawns: Buffer<Crossing>,
    pub distant: Buffer<Distant>,
    /// The outcome.
    pub draft: Draft,
}

scratch!(Foci { all, units });
scratch!(Papers { foci, strangers, entering, unsettled, cuts, joining, despawns, spawns, distant, draft });

#[derive(Default)]
pub(super) struct Desk {
    /// All are 0 between two revisions, unless the last one failed.
    pub marks: Array<HumanRow, u8>,
    pub has_failed: bool,
    pub papers: Papers,
}

impl Desk {
    pub fn prepare(&mut self, rows: usize) -> Result {
        if std::mem::take(&mut self.has_failed) {
            self.marks.fill(0);
        }
        self.marks.grow_to(rows, || 0)
    }

    #[inline]
    pub fn mark(&mut self, row: HumanRow, marks: u8) -> Result {
        let old = self.marks[row];
        self.marks[row] = old | marks;
        if old == 0 { self.papers.strangers.push(row) } else { Ok(()) }
    }
}
