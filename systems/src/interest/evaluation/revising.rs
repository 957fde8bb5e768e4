//! One client's revision, from top to bottom.

use presence_kernel::toolkit::{HumanRow, Key};
use presence_kernel::{Result, left};

use super::context::Context;
use super::desk::{Case, Crossing, Desk, Papers};
use super::marks::{ENTERS, HELD, IN, STAYS};
use crate::interest::sets::{Clock, Holding, Member, Scratch, merge};
use crate::time::has_passed;

/// Why a client is revised.
#[derive(Clone, Copy)]
pub(super) struct Cause {
    /// Something that it holds may have been removed or hidden.
    pub is_suspect: bool,
    pub is_evaluated: bool,
}

/// What becomes of an entity that is no passenger.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    In,
    Lingers { since: f64 },
    Out,
}

impl Desk {
    /// Leaves the outcome in the papers' draft.
    pub fn revise(&mut self, case: &Case<'_>, cause: Cause) -> Result {
        self.has_failed = true;
        self.papers.clear();
        self.mark_members(case, cause)?;
        if cause.is_evaluated {
            self.look(case)?;
            let strangers = self.papers.marked.len();
            self.judge_members(case)?;
            (0..strangers).try_for_each(|index| self.judge_stranger(self.papers.marked[index], case))?;
            self.choose_far(case)?;
            self.papers.marked.iter().for_each(|&row| self.marks[row] = 0);
        } else {
            self.keep_the_rest(case)?;
        }
        self.has_failed = false;
        self.papers.list_regions(case, cause)?;
        self.papers.write_up(case)
    }

    /// Despawns those that must go at once, and marks the others.
    fn mark_members(&mut self, case: &Case<'_>, cause: Cause) -> Result {
        let marks: &mut [u8] = &mut self.marks;
        case.old.rows.iter().for_each(|row| marks[row.index()] = HELD);
        if cause.is_suspect {
            let Context { clients, entities, roll, .. } = case.context;
            let is_general = clients.stale.contains(case.slot) || clients.ended.contains(case.slot);
            let may_go = |&row: &HumanRow| is_general || roll.reset.contains(row) || entities.classes.odd.contains(row);
            let reasons = case.old.rows.iter().copied().filter(may_go).map(|row| (row, case.revocation(row)));
            for (row, reason) in reasons.filter(|&(_, reason)| reason != 0) {
                marks[row.index()] = 0;
                self.papers.despawn(row, reason, case)?;
            }
        }
        Ok(())
    }

    /// For a client that is not evaluated.
    fn keep_the_rest(&mut self, case: &Case<'_>) -> Result {
        let Papers { kept, kept_runs, draft, .. } = &mut self.papers;
        draft.clocks.extend(case.old.clocks.iter().copied().filter(|clock| self.marks[clock.row] != 0))?;
        kept.reserve(case.old.rows.len())?;
        for (mut run, rows) in case.old.by_run() {
            let start = kept.len();
            kept.extend_reserved(rows.iter().copied().filter(|&row| std::mem::take(&mut self.marks[row]) != 0));
            run.len = (kept.len() - start) as u32;
            kept_runs.push(run)?;
        }
        self.keep_far(case)
    }

    fn judge_members(&mut self, case: &Case<'_>) -> Result {
        self.papers.kept.reserve(case.old.rows.len())?;
        for (mut run, mut rest) in case.old.by_run() {
            let start = self.papers.kept.len();
            loop {
                let marks: &mut [u8] = &mut self.marks;
                let settle = |row: &&HumanRow| {
                    let marks = &mut marks[row.index()];
                    (case.bands.settled[usize::from(*marks)] == run.divisor).then(|| *marks = 0).is_some()
                };
                let (settled, others) = rest.split_at(rest.iter().take_while(settle).count());
                self.papers.kept.append_reserved(settled);
                let Some((&row, others)) = others.split_first() else { break };
                self.judge_member(row, run.divisor, case)?;
                rest = others;
            }
            run.len = (self.papers.kept.len() - start) as u32;
            self.papers.kept_runs.push(run)?;
        }
        Ok(())
    }

    /// For one that its marks do not settle. They stay until the end, since its passengers ask about them.
    fn judge_member(&mut self, row: HumanRow, old_divisor: u32, case: &Case<'_>) -> Result {
        let Context { entities, roll, .. } = case.context;
        if self.marks[row] & HELD == 0 {
            return Ok(());
        }
        self.papers.marked.push(row)?;
        let root = entities.carriers.root(row);
        match self.verdict(root, case) {
            Verdict::Out => return self.papers.despawn(row, left::OUTSIDE, case),
            Verdict::Lingers { since } if root == row => self.papers.draft.clocks.push(Clock { row, since })?,
            _ => {}
        }
        self.marks[row] |= IN;
        let divisor = if entities.carriers.has_changed(row, roll) { 1 } else { self.divisor(row, root, case) };
        if divisor == old_divisor {
            self.papers.kept.extend_reserved([row]);
        } else {
            self.papers.joining.push(Member::new(row, roll.names.of(row), divisor))?;
        }
        if root == row { self.bring_passengers(row, (root, 1), case) } else { Ok(()) }
    }

    /// For one that a focus has seen, or that is wanted anywhere, and was no member.
    #[inline]
    fn judge_stranger(&mut self, row: HumanRow, case: &Case<'_>) -> Result {
        // A passenger never has that mark.
        if self.marks[row] & ENTERS == 0 || case.context.roll.refusal(row, &case.filter) != 0 {
            return Ok(());
        }
        self.spawn(row, (row, 0), case)?;
        self.bring_passengers(row, (row, 1), case)
    }

    /// It is authorised.
    fn verdict(&self, root: HumanRow, case: &Case<'_>) -> Verdict {
        let (marks, clocks, now) = (self.marks[root], case.old.clocks, case.context.now);
        if marks & HELD == 0 || marks & STAYS != 0 {
            return if marks & (HELD | ENTERS) != 0 { Verdict::In } else { Verdict::Out };
        }
        let since = clocks.binary_search_by_key(&root, |clock| clock.row).map_or(now, |at| clocks[at].since);
        if has_passed(case.context.settings.linger_seconds, since, now) {
            Verdict::Out
        } else {
            Verdict::Lingers { since }
        }
    }

    fn divisor(&self, row: HumanRow, root: HumanRow, case: &Case<'_>) -> u32 {
        let Context { settings, entities, ranger, dt, .. } = case.context;
        let priority = entities.values.traits(row).priority;
        let marks = if priority == entities.values.traits(root).priority {
            self.marks[root]
        } else {
            let distances = self.papers.foci.all.iter().map(|focus| ranger.distance_squared(&focus.lookout, root));
            case.bands.marks(priority, distances.fold(f64::INFINITY, f64::min))
        };
        let divisor = case.bands.divisor(priority, marks);
        (if entities.classes.odd.contains(row) {
            settings.capped(divisor, entities.values.speed(row), *dt)
        } else {
            divisor
        }) as u32
    }

    /// Spawns those aboard a carrier of the new set that are authorised, and not held.
    fn bring_passengers(&mut self, carrier: HumanRow, (root, depth): (HumanRow, i32), case: &Case<'_>) -> Result {
        let Context { entities, roll, .. } = case.context;
        if !entities.classes.odd.contains(carrier) {
            return Ok(());
        }
        for row in entities.carriers.passengers(carrier).filter(|&row| roll.refusal(row, &case.filter) == 0) {
            if self.marks[row] & HELD == 0 {
                self.spawn(row, (root, depth), case)?;
            }
            self.bring_passengers(row, (root, depth + 1), case)?;
        }
        Ok(())
    }

    fn spawn(&mut self, row: HumanRow, (root, depth): (HumanRow, i32), case: &Case<'_>) -> Result {
        let id = case.context.roll.names.of(row);
        self.mark(row, IN)?;
        self.papers.joining.push(Member::new(row, id, self.divisor(row, root, case)))?;
        self.papers.spawns.push(Crossing { rank: depth, id, row, reason: 0 })
    }
}

impl Papers {
    fn despawn(&mut self, row: HumanRow, reason: u32, case: &Case<'_>) -> Result {
        let Context { entities, roll, .. } = case.context;
        let rank = -(entities.carriers.past_depth(row) as i32);
        self.despawns.push(Crossing { rank, id: roll.names.of(row), row, reason })
    }

    fn list_regions(&mut self, case: &Case<'_>, cause: Cause) -> Result {
        let (strips, old) = (&mut self.draft.strips, case.old.strips);
        if !cause.is_evaluated && case.context.clients.present.contains(case.slot) {
            return strips.extend(old.iter().copied());
        }
        self.foci.all.iter().try_for_each(|focus| case.context.grid.cover(focus, strips))?;
        strips.sort_unstable();
        strips.dedup_by_key(|strip| *strip);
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
        let Self { kept, kept_runs, joining, despawns, spawns, draft, .. } = self;
        merge((kept, kept_runs), joining, case.context.roll.names, (&mut draft.rows, &mut draft.runs))?;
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
