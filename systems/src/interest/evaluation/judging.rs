//! Decides, for each entity that has marks, whether it is in a client's set and how often it is updated.

use presence_kernel::toolkit::{HumanRow, Key, bits};
use presence_kernel::{Result, left};

use super::context::Context;
use super::desk::{Case, Crossing, Desk, find_places};
use super::marks::{ENTERS, HELD, IN, NOTED, STAYS};
use crate::interest::sets::{Clock, Member};
use crate::interest::settings::Priority;
use crate::time::has_passed;

/// What becomes of an entity that is no passenger.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    In,
    Lingers { since: f64 },
    Out,
}

impl Desk {
    /// Lists the places of the members that are not among so many steady ones, and marks them as held.
    pub fn find_members(&mut self, steady: usize, case: &Case<'_>) -> Result {
        let (rows, odd) = (case.old.rows, &case.context.entities.classes.odd);
        (0..self.papers.despawns.len()).try_for_each(|index| self.mark(self.papers.despawns[index].row, NOTED))?;
        let (marks, places): (&[u8], _) = (&self.marks, &mut self.papers.places);
        if odd.is_empty() {
            find_places(rows, |row| marks[row.index()] != 0, places)?;
        } else {
            find_places(rows, |row| (marks[row.index()] != 0) | odd.contains(row), places)?;
        }
        let is_steady = |&place: &u32| {
            let is_held =
                |(cell, lane)| self.papers.draft.glimpses.iter().any(|it| it.cell == cell && it.held >> lane & 1 != 0);
            case.context.ranger.seat_of(rows[place as usize]).is_some_and(is_held)
        };
        debug_assert!(!places.iter().any(is_steady), "one that is counted twice could hide one that is missing");
        // A member that has gone out of sight at one stroke has no marks either. Only judging all finds it.
        if places.len() + steady != rows.len() {
            find_places(rows, |_| true, places)?;
            for place in 0..self.papers.judged.len() {
                let lanes = std::mem::take(&mut self.papers.draft.glimpses[place].held);
                self.papers.judged[place] |= lanes;
                self.mark_lanes(place, lanes, case)?;
            }
        }
        (0..self.papers.places.len())
            .try_for_each(|index| self.mark(rows[self.papers.places[index] as usize], HELD))?;
        self.papers.despawns.iter().for_each(|revoked| self.marks[revoked.row] &= !HELD);
        Ok(())
    }

    pub fn judge(&mut self, case: &Case<'_>) -> Result {
        let (seen, mut runs) = (self.papers.marked.len(), case.old.runs);
        self.papers.cuts.clear();
        for index in 0..self.papers.places.len() {
            let place = self.papers.places[index];
            runs = &runs[runs.iter().take_while(|run| run.end <= place).count()..];
            if !self.judge_member(case.old.rows[place as usize], runs[0].divisor(), case)? {
                self.papers.cuts.push(place)?;
            }
        }
        // A passenger never has the mark to enter, and a disabled entity has no marks.
        for index in 0..seen {
            let row = self.papers.marked[index];
            if self.marks[row] & (ENTERS | HELD) == ENTERS && case.context.roll.passes(row, &case.filter) {
                self.spawn(row, (row, 0), case)?;
                self.bring_passengers(row, (row, 1), case)?;
            }
        }
        for (glimpse, &judged) in
            self.papers.draft.glimpses.iter_mut().zip(self.papers.judged.iter()).filter(|it| *it.1 != 0)
        {
            let occupants = case.context.ranger.occupants(glimpse.cell);
            let held = |lane: usize| u64::from(self.marks[occupants.row(lane)] & IN != 0) << lane;
            let [.., stays] = glimpse.within;
            glimpse.held |= bits(judged & stays).fold(0, |lanes, lane| lanes | held(lane));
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
        if let Verdict::Lingers { since } = self.verdict(root, case) {
            self.papers.draft.clocks.push(Clock { row, since })?;
        }
        self.papers.joining.push(Member::new(row, id, self.divisor(row, root, case)))?;
        self.papers.spawns.push(Crossing { rank: depth, id, row, reason: 0 })
    }
}
