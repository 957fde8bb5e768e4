//! A client's far tier.

use presence_kernel::Result;
use presence_kernel::toolkit::{Buffer, HumanRow};

use super::context::Context;
use super::desk::{Case, Desk, Distant, Papers};
use super::marks::{FAR, IN};
use crate::interest::sets::Holding;

impl Desk {
    /// Once the new set is known. An entity with a far radius is odd, and so never steady.
    pub fn choose_far(&mut self, case: &Case<'_>) -> Result {
        if case.far.is_empty() && case.old.far.is_empty() {
            return Ok(());
        }
        for &row in case.old.far.iter().filter(|&&row| case.revocation(row) == 0) {
            self.mark(row, FAR)?;
        }
        self.find_distant(case)?;
        let (Papers { distant, draft, .. }, names) = (&mut self.papers, case.context.roll.names);
        for &Distant { id, row, .. } in distant.iter() {
            draft.far.push(row)?;
            if self.marks[row] & FAR != 0 {
                draft.far_updates.push(id)?;
            } else {
                draft.far_enters.push(id)?;
                draft.holdings.push(Holding::new(row, case.slot, true))?;
            }
        }
        for &row in case.old.far {
            let (marks, id) = (self.marks[row], names.of(row));
            if marks & FAR == 0 || draft.far_updates.binary_search(&id).is_err() {
                draft.holdings.push(Holding::new(row, case.slot, false))?;
                draft.far_leaves.extend((marks & (FAR | IN) != FAR | IN).then_some(id))?;
            }
        }
        Ok(())
    }

    /// Lists the new far tier, by id.
    fn find_distant(&mut self, case: &Case<'_>) -> Result {
        let Context { settings, entities, ranger, roll, .. } = case.context;
        let (Papers { foci, distant, .. }, most) = (&mut self.papers, settings.far_max_entities as usize);
        let (has_repeats, mut bar, mut outcome) = (foci.all.len() > 1, f64::INFINITY, Ok(()));
        let mut consider = |row: HumanRow, distance_squared: f64| {
            if distance_squared > bar || self.marks[row] & IN != 0 {
                return;
            }
            let radius = entities.values.traits(row).far_tier_radius;
            let limit = if self.marks[row] & FAR != 0 { case.context.far_exit(radius) } else { radius };
            if distance_squared <= ranger.square(limit) && roll.passes(row, &case.filter) && outcome.is_ok() {
                outcome = distant.push(Distant { distance_squared, id: roll.names.of(row), row });
            }
            if distant.len() > most.saturating_mul(2) {
                bar = bar.min(keep_nearest(distant, most, has_repeats));
            }
        };
        foci.all.iter().for_each(|focus| ranger.range_among(&focus.lookout, case.far, 1.0, &mut consider));
        keep_nearest(distant, most, has_repeats);
        distant.sort_unstable_by_key(|it| it.id);
        outcome
    }

    /// For a client that is not evaluated.
    pub fn keep_far(&mut self, case: &Case<'_>) -> Result {
        let draft = &mut self.papers.draft;
        case.old.far.iter().try_for_each(|&row| {
            if case.revocation(row) == 0 {
                return draft.far.push(row);
            }
            draft.holdings.push(Holding::new(row, case.slot, false))?;
            draft.far_leaves.push(case.context.roll.names.of(row))
        })
    }
}

/// Gives a squared distance beyond which no other could be kept.
fn keep_nearest(distant: &mut Buffer<Distant>, most: usize, has_repeats: bool) -> f64 {
    // The bits of a number that is not negative are in its order.
    let nearness = |it: &Distant| (it.distance_squared.to_bits(), it.id);
    if has_repeats {
        distant.sort_unstable_by_key(|it| (it.id, nearness(it)));
        distant.dedup_by_key(|it| it.id);
    }
    if distant.len() <= most {
        return f64::INFINITY;
    }
    let bar = distant.select_nth_unstable_by_key(most, nearness).1.distance_squared;
    distant.truncate(most);
    bar
}
