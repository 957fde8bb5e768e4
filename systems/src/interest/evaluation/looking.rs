//! Takes the glimpses of a client's foci, and marks every entity that may enter, leave or change bands.

use presence_kernel::Result;
use presence_kernel::toolkit::{CellId, HumanRow, Ranged, bits};

use super::context::Context;
use super::desk::{Case, Desk};
use super::marks::{ENTERS, NOTED, STAYS};
use crate::interest::foci::Vantage;
use crate::interest::sets::Glimpse;
use crate::interest::settings::{Priority, Tiers};

impl Desk {
    /// Leaves in each glimpse's `held` the members that are steady, and gives how many those are.
    pub fn look(&mut self, case: &Case<'_>) -> Result<usize> {
        let Context { settings, entities, clients, roll, .. } = case.context;
        self.papers.foci.gather((case.client, clients), (entities, roll), settings)?;
        for index in 0..self.papers.foci.all.len() {
            self.look_from(&{ self.papers.foci.all[index] }, case)?;
        }
        let glimpses = &mut self.papers.draft.glimpses;
        if !glimpses.is_sorted_by(|a, b| a.cell < b.cell) {
            glimpses.sort_unstable_by_key(|glimpse| glimpse.cell);
            for same in glimpses.chunk_by_mut(|a, b| a.cell == b.cell) {
                same[0].within = std::array::from_fn(|limit| same.iter().fold(0, |lanes, it| lanes | it.within[limit]));
            }
            glimpses.dedup_by_key(|glimpse| glimpse.cell);
        }
        self.papers.judged.grow_to(glimpses.len(), || 0)?;
        self.mark_pinned(case)?;
        case.old.clocks.iter().try_for_each(|clock| self.mark(clock.row, NOTED))?;
        self.compare(case)
    }

    /// Odd entities are marked at once, since that takes their distance from this focus.
    fn look_from(&mut self, focus @ Vantage { lookout, scale }: &Vantage, case: &Case<'_>) -> Result {
        let (Context { settings, ranger, turnover, .. }, tiers) = (case.context, &case.bands.tiers);
        let Tiers { near_radius, far_radius, .. } = tiers[Priority::Normal as usize];
        let [enters, stays] = [settings.radius, settings.exit_radius()].map(|radius| scale * radius);
        let (usual, mut outcome) = ([enters, stays].map(|limit| ranger.square(limit)), Ok(()));
        let mark_odd = |desk: &mut Self, row: HumanRow, distance_squared: f64| {
            desk.mark(row, odd_marks(row, distance_squared, (focus, usual), case))
        };
        let mark_odd_lanes = |desk: &mut Self, &Ranged { cell, within, distance_squared, .. }: &Ranged<'_>| {
            let lanes = turnover.odd(cell) & within.into_iter().fold(0, |all, lanes| all | lanes);
            let Some(occupants) = (lanes != 0).then(|| ranger.occupants(cell)) else { return Ok(()) };
            bits(lanes).try_for_each(|lane| mark_odd(desk, occupants.row(lane), distance_squared(lane)))
        };
        let mut keep_failure = |step: Result| {
            if step.is_err() {
                outcome = step;
            }
        };
        ranger.range(
            lookout,
            [near_radius, far_radius, enters, stays],
            &mut |ranged @ &Ranged { cell, within, .. }| {
                keep_failure(self.papers.draft.glimpses.push(Glimpse { cell, within, held: 0 }));
                keep_failure(mark_odd_lanes(self, ranged));
            },
        );
        // With a small scale, the bands of an override can reach further than all else.
        let widest = tiers.iter().map(|tiers| tiers.far_radius).fold(0.0, f64::max);
        if widest > far_radius.max(stays) {
            ranger.range(lookout, [widest; 4], &mut |ranged| keep_failure(mark_odd_lanes(self, ranged)));
        }
        if !case.wide.is_empty() {
            ranger.range_among(lookout, case.wide, *scale, &mut |row, distance| {
                keep_failure(mark_odd(self, row, distance))
            });
        }
        outcome
    }

    /// Those that it has wherever they are. They are never steady.
    fn mark_pinned(&mut self, case: &Case<'_>) -> Result {
        let Context { settings, entities, clients, ranger, roll, .. } = case.context;
        let explicit =
            clients.explicit.get(case.client.explicit).iter().take(settings.max_explicit_per_client as usize);
        let own = case.client.pawn_row(roll).into_iter().chain(entities.owners.namers_of(case.client.id));
        let pinned = own.chain(explicit.filter_map(|&id| roll.find(id))).chain(entities.classes.always.iter());
        for root in
            pinned.filter(|&row| case.context.refusal(row, &case.filter) == 0).map(|row| entities.carriers.root(row))
        {
            self.mark(root, ENTERS | STAYS)?;
            let place_of = |cell: CellId| self.papers.draft.glimpses.binary_search_by_key(&cell, |it| it.cell).ok();
            if let Some((place, lane)) = ranger.seat_of(root).and_then(|(cell, lane)| Some((place_of(cell)?, lane))) {
                self.papers.judged[place] |= 1 << lane;
            }
        }
        Ok(())
    }

    /// Marks the lanes in which the glimpses differ from the last ones.
    fn compare(&mut self, case: &Case<'_>) -> Result<usize> {
        let Context { clients, sets, ranger, turnover, .. } = case.context;
        // Other masks or settings make other members of the same bits.
        let mut olds = if clients.stale.contains(case.slot) { &[] } else { case.old.glimpses }.iter().peekable();
        let changed = turnover.since(sets.summaries.get(case.slot).map_or(0, |summary| summary.period));
        let mut steady = 0;
        for (glimpse, judged) in self.papers.draft.glimpses.iter_mut().zip(self.papers.judged.iter_mut()) {
            let Glimpse { cell, within: within @ [_, middle, _, stays], .. } = *glimpse;
            while olds.next_if(|old| old.cell < cell).is_some() {}
            let old = olds.next_if(|old| old.cell == cell).copied().unwrap_or_default();
            let differing = within.into_iter().zip(old.within).fold(0, |all, (now, then)| all | (now ^ then));
            let (plain, in_sight) = (ranger.occupants(cell).lanes & !turnover.odd(cell), middle | stays);
            // One that lingers within a band needs that band's marks.
            *judged = (*judged | differing | changed(cell) | !stays) & (in_sight | old.held) & plain;
            glimpse.held = old.held & plain & !*judged;
            steady += glimpse.held.count_ones() as usize;
        }
        (0..self.papers.judged.len()).try_for_each(|place| self.mark_lanes(place, self.papers.judged[place], case))?;
        Ok(steady)
    }

    /// Gives some lanes of one glimpse the marks of their bits.
    #[inline]
    pub fn mark_lanes(&mut self, place: usize, lanes: u64, case: &Case<'_>) -> Result {
        if lanes == 0 {
            return Ok(());
        }
        let Glimpse { cell, within, .. } = self.papers.draft.glimpses[place];
        let occupants = case.context.ranger.occupants(cell);
        let marks =
            |lane: usize| (0..4).fold(NOTED, |marks, limit| marks | ((within[limit] >> lane) as u8 & 1) << limit);
        bits(lanes).try_for_each(|lane| self.mark(occupants.row(lane), marks(lane)))
    }
}

/// `usual` are the squares of the limits to enter and to stay, for an entity without a radius of its own.
#[inline]
fn odd_marks(row: HumanRow, distance_squared: f64, (focus, usual): (&Vantage, [f64; 2]), case: &Case<'_>) -> u8 {
    let Context { settings, entities, ranger, .. } = case.context;
    if entities.carriers.carrier(row).is_some() {
        return NOTED;
    }
    let traits = entities.values.traits(row);
    let radius = case.context.radius(traits.radius);
    let own = || [radius, radius + settings.exit_margin].map(|limit| ranger.square(focus.scale * limit));
    let [enters, stays] =
        if traits.radius > 0.0 { own() } else { usual }.map(|edge| u8::from(distance_squared <= edge));
    NOTED | (enters * ENTERS) | (stays * STAYS) | case.bands.marks(traits.priority, distance_squared)
}
