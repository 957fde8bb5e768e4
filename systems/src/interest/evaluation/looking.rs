//! Marks what a client's foci see, and what it has wherever that is.

use presence_kernel::Result;
use presence_kernel::toolkit::{HumanRow, Key, Ranged, bits};

use super::context::Context;
use super::desk::{Case, Desk};
use super::marks::{ENTERS, ODD, STAYS};
use crate::interest::foci::Vantage;

impl Desk {
    pub fn look(&mut self, case: &Case<'_>) -> Result {
        let Context { settings, entities, clients, roll, .. } = case.context;
        self.papers.foci.gather((case.client, clients), (entities, roll), settings)?;
        for index in 0..self.papers.foci.all.len() {
            self.look_from(&{ self.papers.foci.all[index] }, case)?;
        }

        let explicit =
            clients.explicit.get(case.client.explicit).iter().take(settings.max_explicit_per_client as usize);
        let own = case.client.pawn_row(roll).into_iter().chain(entities.owners.namers_of(case.client.id));
        let pinned = own.chain(explicit.filter_map(|&id| roll.find(id))).chain(entities.classes.always.iter());
        for row in pinned.filter(|&row| case.context.refusal(row, &case.filter) == 0) {
            let root = entities.carriers.root(row);
            self.mark(root, ENTERS | STAYS | (u8::from(entities.classes.odd.contains(root)) * ODD))?;
        }
        Ok(())
    }

    fn look_from(&mut self, focus @ Vantage { lookout, scale }: &Vantage, case: &Case<'_>) -> Result {
        let (Context { settings, entities, ranger, .. }, tiers) = (case.context, &case.bands.tiers);
        let limits =
            [tiers[0].near_radius, tiers[0].far_radius, scale * settings.radius, scale * settings.exit_radius()];
        let (odd, mut outcome) = (&entities.classes.odd, Ok(()));
        let has_odd = !odd.is_empty();
        let usual = [limits[2], limits[3]].map(|limit| ranger.square(limit));
        ranger.range(lookout, limits, has_odd, &mut |ranged| {
            let odd_lanes = if has_odd { lanes_of(ranged, |row| odd.contains(row)) } else { 0 };
            let strangers = &mut self.papers.strangers;
            if let Err(error) = strangers.reserve(strangers.len() + ranged.rows.len()) {
                return outcome = Err(error);
            }
            self.mark_lanes(ranged, ranged.lanes & !odd_lanes, |lane| ranged.within[lane] as u8);
            if odd_lanes != 0 {
                let marks =
                    |lane: usize| odd_marks(ranged.rows[lane], ranged.distances_squared[lane], (focus, usual), case);
                self.mark_lanes(ranged, odd_lanes, marks);
            }
        });

        let mut mark_odd = |row: HumanRow, distance_squared: f64| {
            if let Err(error) = self.mark(row, odd_marks(row, distance_squared, (focus, usual), case)) {
                outcome = Err(error);
            }
        };
        // With a small scale, the bands of an override can reach further than all else.
        let widest = tiers.iter().map(|tiers| tiers.far_radius).fold(0.0, f64::max);
        if widest > limits[1].max(limits[3]) {
            ranger.range(lookout, [widest; 4], true, &mut |ranged| {
                let lanes = bits(lanes_of(ranged, |row| odd.contains(row)));
                lanes.for_each(|lane| mark_odd(ranged.rows[lane], ranged.distances_squared[lane]));
            });
        }
        if !case.wide.is_empty() {
            ranger.range_among(lookout, case.wide, *scale, &mut mark_odd);
        }
        outcome
    }

    /// The inner loop of an evaluation. There must be room for the strangers.
    #[inline(always)]
    fn mark_lanes(&mut self, ranged: &Ranged, lanes: u64, marks_of: impl Fn(usize) -> u8) {
        let (marks, mut strangers, mut count): (&mut [u8], _, _) = (&mut self.marks, ranged.rows, 0);
        for lane in bits(lanes) {
            let row = ranged.rows[lane];
            let old = marks[row.index()];
            marks[row.index()] = old | marks_of(lane);
            strangers[count % strangers.len()] = row;
            count += usize::from(old == 0);
        }
        self.papers.strangers.append_reserved(&strangers[..count]);
    }
}

#[inline]
fn lanes_of(ranged: &Ranged, is_meant: impl Fn(HumanRow) -> bool) -> u64 {
    bits(ranged.lanes).fold(0, |lanes, lane| lanes | u64::from(is_meant(ranged.rows[lane])) << lane)
}

/// `usual` are the squares of the limits to enter and to stay, for an entity without a radius of its own.
#[inline]
fn odd_marks(row: HumanRow, distance_squared: f64, (focus, usual): (&Vantage, [f64; 2]), case: &Case<'_>) -> u8 {
    let Context { settings, entities, ranger, .. } = case.context;
    if entities.carriers.carrier(row).is_some() {
        return ODD;
    }
    let traits = entities.values.traits(row);
    let radius = case.context.radius(traits.radius);
    let own = || [radius, radius + settings.exit_margin].map(|limit| ranger.square(focus.scale * limit));
    let [enters, stays] =
        if traits.radius > 0.0 { own() } else { usual }.map(|edge| u8::from(distance_squared <= edge));
    ODD | (enters * ENTERS) | (stays * STAYS) | case.bands.marks(traits.priority, distance_squared)
}
