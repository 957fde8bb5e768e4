//! One thread's space to revise a client in.

use presence_kernel::toolkit::{Array, Buffer, HumanRow, Selection, bits};
use presence_kernel::{Filter, Result, left};

use super::context::{Bands, Context};
use crate::interest::clients::{Client, Slot};
use crate::interest::foci::Vantages;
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

impl<'a> Case<'a> {
    #[inline]
    pub fn new(context: &'a Context<'a>, bands: &'a Bands, [wide, far]: [&'a Selection; 2], slot: Slot) -> Self {
        let (client, old) = (&context.clients.rows[slot], context.sets.get(slot));
        Self { context, bands, wide, far, slot, client, filter: client.masks.filter(), old }
    }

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
    pub foci: Vantages,
    /// The rows that have marks.
    pub marked: Buffer<HumanRow>,
    /// For each glimpse of the draft, the lanes that are judged.
    pub judged: Buffer<u64>,
    /// The places of the members that need a look.
    pub places: Buffer<u32>,
    /// The places of the members that leave or move.
    pub cuts: Buffer<u32>,
    pub joining: Buffer<Member>,
    pub despawns: Buffer<Crossing>,
    pub spawns: Buffer<Crossing>,
    pub distant: Buffer<Distant>,
    /// The outcome.
    pub draft: Draft,
}

impl Papers {
    pub fn despawn(&mut self, row: HumanRow, reason: u32, case: &Case<'_>) -> Result {
        let Context { entities, roll, .. } = case.context;
        let rank = -(entities.carriers.past_depth(row) as i32);
        self.despawns.push(Crossing { rank, id: roll.names.of(row), row, reason })
    }
}

/// Lists the places of some of the rows. Few are meant, so one branch serves several.
#[inline(always)]
pub(super) fn find_places(rows: &[HumanRow], is_meant: impl Fn(HumanRow) -> bool, places: &mut Buffer<u32>) -> Result {
    places.clear();
    places.reserve(rows.len())?;
    for (first, rows) in (0..).step_by(64).zip(rows.chunks(64)) {
        let meant = rows.iter().rev().fold(0, |meant, &row| meant << 1 | u64::from(is_meant(row)));
        places.extend_reserved(bits(meant).map(|index| first + index as u32));
    }
    Ok(())
}

scratch!(Vantages { all, units });
scratch!(Papers { foci, marked, judged, places, cuts, joining, despawns, spawns, distant, draft });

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
        if old == 0 { self.papers.marked.push(row) } else { Ok(()) }
    }
}
