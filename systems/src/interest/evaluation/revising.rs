//! One client's revision, from top to bottom.

use presence_kernel::Result;
use presence_kernel::toolkit::HumanRow;

use super::context::Context;
use super::desk::{Case, Desk, Papers, find_places};
use super::marks::ENTERS;
use crate::interest::sets::{Clock, Holding, Scratch, merge};

/// Why a client is revised.
#[derive(Clone, Copy)]
pub(super) struct Cause {
    /// Something that it holds may have been removed or hidden.
    pub is_suspect: bool,
    pub is_evaluated: bool,
    /// It is evaluated or has been removed, and so needs other regions.
    pub is_whole: bool,
}

impl Desk {
    /// Leaves the outcome in the papers' draft.
    pub fn revise(&mut self, case: &Case<'_>, cause: Cause) -> Result {
        self.papers.clear();
        if cause.is_suspect {
            self.papers.revoke(case)?;
        }
        if cause.is_evaluated {
            self.evaluate(case)?;
        } else {
            let Papers { despawns, draft, .. } = &mut self.papers;
            despawns.sort_unstable_by_key(|revoked| revoked.row);
            let is_kept = |clock: &&Clock| despawns.binary_search_by_key(&clock.row, |revoked| revoked.row).is_err();
            draft.clocks.extend(case.old.clocks.iter().filter(is_kept).copied())?;
            self.keep_far(case)?;
        }
        if cause.is_whole {
            self.papers.list_regions(case)?;
        }
        self.papers.write_up(case)
    }

    /// At most as many as an evaluation would leave in the set: those that a look marks as near enough to enter.
    pub fn count_within(&mut self, case: &Case<'_>) -> Result<u64> {
        self.papers.clear();
        self.has_failed = true;
        self.look(case)?;
        let mut is_in = |row: HumanRow| {
            std::mem::take(&mut self.marks[row]) & ENTERS != 0 && case.context.roll.passes(row, &case.filter)
        };
        let count = self.papers.marked.iter().filter(|&&row| is_in(row)).count();
        self.has_failed = false;
        Ok(count as u64)
    }

    fn evaluate(&mut self, case: &Case<'_>) -> Result {
        self.has_failed = true;
        let steady = self.look(case)?;
        self.find_members(steady, case)?;
        self.judge(case)?;
        self.choose_far(case)?;
        self.papers.marked.iter().for_each(|&row| self.marks[row] = 0);
        self.has_failed = false;
        Ok(())
    }
}

impl Papers {
    /// Despawns the members that must go at once.
    fn revoke(&mut self, case: &Case<'_>) -> Result {
        let Context { clients, entities, roll, .. } = case.context;
        let is_general = clients.stale.contains(case.slot) || clients.ended.contains(case.slot);
        let may_go = |row: HumanRow| is_general | roll.reset.contains(row) | entities.classes.odd.contains(row);
        find_places(case.old.rows, may_go, &mut self.places)?;
        for index in 0..self.places.len() {
            let (place, row) = (self.places[index], case.old.rows[self.places[index] as usize]);
            if let reason @ 1.. = case.revocation(row) {
                self.cuts.push(place)?;
                self.despawn(row, reason, case)?;
            }
        }
        Ok(())
    }

    fn list_regions(&mut self, case: &Case<'_>) -> Result {
        let (strips, old) = (&mut self.draft.strips, case.old.strips);
        self.foci.all.iter().try_for_each(|focus| case.context.grid.cover(focus, strips))?;
        strips.sort_distinct();
        if **strips != *old {
            for (these, others, delta) in [(&**strips, old, 1), (old, &**strips, -1)] {
                let only = these.iter().filter(|strip| others.binary_search(strip).is_err());
                self.draft.needs.extend(only.map(|&strip| (strip, delta)))?;
            }
        }
        Ok(())
    }

    /// Puts the members and the events in their order.
    fn write_up(&mut self, case: &Case<'_>) -> Result {
        let Self { cuts, joining, despawns, spawns, draft, .. } = self;
        merge(
            (case.old.rows, case.old.runs),
            (cuts, joining),
            case.context.roll.names,
            (&mut draft.rows, &mut draft.runs),
        )?;
        draft.clocks.sort_unstable_by_key(|clock| clock.row);
        for (crossings, ids, is_gain) in
            [(&mut *despawns, &mut draft.despawns, false), (spawns, &mut draft.spawns, true)]
        {
            crossings.sort_unstable();
            ids.extend(crossings.iter().map(|crossing| crossing.id))?;
            draft.holdings.extend(crossings.iter().map(|crossing| Holding::new(crossing.row, case.slot, is_gain)))?;
        }
        draft.reasons.extend(despawns.iter().map(|despawn| despawn.reason))
    }
}
