//! One client's revision, from top to bottom.

use presence_kernel::toolkit::{Buffer, HumanRow, Key};
use presence_kernel::{Result, left};

use super::context::Context;
use super::desk::{Case, Crossing, Desk, Papers};
use super::marks::{ENTERS, HELD, IN, STAYS};
use crate::interest::sets::{Clock, Holding, Member, Scratch, merge};
use crate::interest::settings::Priority;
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

/// Keeps the items that come with `true`, without a branch, so that the loads of many overlap.
#[inline(always)]
fn sift<T: Copy + Default>(items: impl ExactSizeIterator<Item = (T, bool)>, kept: &mut Buffer<T>) -> Result {
    kept.clear();
    kept.grow_to(items.len(), T::default)?;
    let (places, mut count): (&mut [T], _) = (kept, 0);
    for (item, is_kept) in items {
        places[count] = item;
        count += usize::from(is_kept);
    }
    kept.truncate(count);
    Ok(())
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
            let is_kept = |clock: &&Clock| case.revocation(clock.row) == 0;
            self.papers.draft.clocks.extend(case.old.clocks.iter().filter(is_kept).copied())?;
            self.keep_far(case)?;
        }
        self.papers.list_regions(case, cause)?;
        self.papers.write_up(case)
    }

    fn evaluate(&mut self, case: &Case<'_>) -> Result {
        self.has_failed = true;
        let marks: &mut [u8] = &mut self.marks;
        case.old.rows.iter().for_each(|row| marks[row.index()] = HELD);
        self.papers.despawns.iter().for_each(|revoked| marks[revoked.row.index()] = 0);
        self.papers.cuts.clear();

        self.look(case)?;
        self.judge_members(case)?;
        self.judge_strangers(case)?;
        self.choose_far(case)?;

        let marks: &mut [u8] = &mut self.marks;
        [case.old.rows, &self.papers.strangers]
            .into_iter()
            .for_each(|rows| rows.iter().for_each(|row| marks[row.index()] = 0));
        self.has_failed = false;
        Ok(())
    }

    fn judge_members(&mut self, case: &Case<'_>) -> Result {
        let mut places = 0..0;
        for runs in case.old.runs.chunk_by(|a, b| a.divisor() == b.divisor()) {
            places = places.end..places.end + runs.iter().map(|run| run.len).sum::<u32>();
            let (marks, settled, divisor): (&[u8], _, _) = (&self.marks, &case.bands.settled, runs[0].divisor());
            let rows = case.old.rows[places.start as usize..places.end as usize].iter();
            let is_unsettled = |row: &HumanRow| settled[usize::from(marks[row.index()])] != divisor;
            sift(places.clone().zip(rows.map(is_unsettled)), &mut self.papers.unsettled)?;
            for index in 0..self.papers.unsettled.len() {
                let place = self.papers.unsettled[index];
                if !self.judge_member(case.old.rows[place as usize], divisor, case)? {
                    self.papers.cuts.push(place)?;
                }
            }
        }
        Ok(())
    }

    /// Says whether it keeps its place.
    #[inline]
    fn judge_member(&mut self, row: HumanRow, old_divisor: u32, case: &Case<'_>) -> Result<bool> {
        let Context { entities, roll, .. } = case.context;
        if self.marks[row] & HELD == 0 {
            return Ok(false);
        }
        let is_odd = entities.classes.odd.contains(row);
        let root = if is_odd { entities.carriers.root(row) } else { row };
        match self.verdict(root, case) {
            Verdict::Out => return self.papers.despawn(row, left::OUTSIDE, case).map(|()| false),
            Verdict::Lingers { since } => self.papers.draft.clocks.push(Clock { row, since })?,
            Verdict::In => {}
        }
        self.marks[row] |= IN;
        let divisor =
            if is_odd && entities.carriers.has_changed(row, roll) { 1 } else { self.divisor(row, root, case) };
        if divisor != old_divisor {
            self.papers.joining.push(Member::new(row, roll.names.of(row), divisor))?;
        }
        if is_odd && root == row {
            self.bring_passengers(row, (root, 1), case)?;
        }
        Ok(divisor == old_divisor)
    }

    /// Those that a focus has seen, or that are wanted anywhere. A passenger never has the mark to enter.
    fn judge_strangers(&mut self, case: &Case<'_>) -> Result {
        let (marks, roll): (&[u8], _) = (&self.marks, case.context.roll);
        let enters = |&row: &HumanRow| (row, (marks[row.index()] & ENTERS != 0) & roll.passes(row, &case.filter));
        sift(self.papers.strangers.iter().map(enters), &mut self.papers.entering)?;
        for index in 0..self.papers.entering.len() {
            let row = self.papers.entering[index];
            self.spawn(row, (row, 0), case)?;
            self.bring_passengers(row, (row, 1), case)?;
        }
        Ok(())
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

    #[inline]
    fn divisor(&self, row: HumanRow, root: HumanRow, case: &Case<'_>) -> u32 {
        let Context { settings, entities, ranger, dt, .. } = case.context;
        if !entities.classes.odd.contains(row) {
            return case.bands.divisor(Priority::Normal, self.marks[row]) as u32;
        }
        let priority = entities.values.traits(row).priority;
        let marks = if priority == entities.values.traits(root).priority {
            self.marks[root]
        } else {
            let distances = self.papers.foci.all.iter().map(|focus| ranger.distance_squared(&focus.lookout, root));
            case.bands.marks(priority, distances.fold(f64::INFINITY, f64::min))
        };
        settings.capped(case.bands.divisor(priority, marks), entities.values.speed(row), *dt) as u32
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
    /// Despawns the members that must go at once.
    fn revoke(&mut self, case: &Case<'_>) -> Result {
        let Context { clients, entities, roll, .. } = case.context;
        let is_general = clients.stale.contains(case.slot) || clients.ended.contains(case.slot);
        let (is_reset, is_odd) = (roll.reset.tester(), entities.classes.odd.tester());
        let may_go = |&row: &HumanRow| is_general | is_reset(row) | is_odd(row);
        sift((0..case.old.rows.len() as u32).zip(case.old.rows.iter().map(may_go)), &mut self.unsettled)?;
        for index in 0..self.unsettled.len() {
            let (place, row) = (self.unsettled[index], case.old.rows[self.unsettled[index] as usize]);
            if let reason @ 1.. = case.revocation(row) {
                self.cuts.push(place)?;
                self.despawn(row, reason, case)?;
            }
        }
        Ok(())
    }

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
