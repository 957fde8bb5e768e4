//! The model's evaluation of one client, which looks at every entity.

use super::tick::{Seen, Tick};
use super::*;

fn is_authorised(client: &Client, seen: &Seen) -> bool {
    !seen.human.has(PRESENCE_HUMAN_DISABLED) && client.masks.admit(&seen.human)
}

impl Tick<'_> {
    pub fn sees_carriers(&self, client: &Client, seen: &Seen) -> bool {
        seen.carriers.iter().all(|carrier| is_authorised(client, &self.seen[carrier]))
    }

    /// `kept` is what the client held, less what was removed or is no longer authorised.
    pub fn evaluate(&self, id: u64, client: &Client, kept: &Held) -> Held {
        let foci = self.foci(id, client);
        let authorised = Vec::from_iter(self.seen.values().filter(|seen| is_authorised(client, seen)));
        let (afoot, aboard): (Vec<&Seen>, Vec<_>) = authorised.iter().partition(|seen| seen.carriers.is_empty());
        let explicit = &client.explicit[..client.explicit.len().min(self.settings.max_explicit_per_client as usize)];
        let is_pinned = |seen: &Seen| {
            client.pawn == Some(seen.id)
                || self.note("owned", seen.values.owner == Some(id))
                || self.note("explicit", explicit.contains(&seen.id))
        };
        let pinning = aboard.iter().filter(|seen| is_pinned(seen) && self.sees_carriers(client, seen));
        let pinned_carriers = BTreeSet::from_iter(pinning.filter_map(|seen| seen.carriers.last()));

        let mut clocks = BTreeMap::new();
        for seen in &afoot {
            let radius = match seen.values.radius {
                0.0 => self.settings.radius,
                own => own.min(self.settings.max_radius),
            };
            let reaches = |radius| foci.iter().any(|it| self.is_within(self.distance(it, seen), it.scale * radius));
            let member = kept.members.get(&seen.id);
            if reaches(radius)
                || is_pinned(seen)
                || self.note("always", seen.values.flags & ALWAYS != 0)
                || self.note("kept by a passenger", pinned_carriers.contains(&seen.id))
                || self.note("margin", member.is_some() && reaches(radius + self.settings.exit_margin))
            {
                self.note("came back", member.is_some_and(|member| member.lingers_since.is_some()));
                clocks.insert(seen.id, None);
            } else if let Some(member) = member {
                self.note("set down while lingering", seen.has_changed_carriers && member.lingers_since.is_some());
                let since = member.lingers_since.unwrap_or(self.now);
                if self.note("lingered", !has_passed(self.now, since, self.settings.linger_seconds)) {
                    clocks.insert(seen.id, Some(since));
                }
            }
        }
        for seen in aboard {
            if let Some(&clock) = clocks.get(seen.carriers.last().unwrap())
                && self.sees_carriers(client, seen)
            {
                self.note("nested passenger", seen.carriers.len() > 2);
                clocks.insert(seen.id, clock);
            }
        }

        let member = |(id, lingers_since)| {
            let seen = &self.seen[&id];
            let has_boarded =
                self.note("changed carriers", seen.has_changed_carriers && kept.members.contains_key(&id));
            (id, Member { divisor: if has_boarded { 1 } else { self.divisor(&foci, seen) }, lingers_since })
        };
        let members = BTreeMap::from_iter(clocks.into_iter().map(member));
        let others =
            afoot.into_iter().filter(|seen| seen.values.far_tier_radius > 0.0 && !members.contains_key(&seen.id));
        let far = self.far_tier(&foci, others, kept);
        Held { members, far, needs: foci.iter().flat_map(|focus| self.needs(focus)).collect() }
    }

    fn divisor(&self, foci: &[PresenceFocus], seen: &Seen) -> i32 {
        let (tiers, distance) = (settings::tiers_for(self.settings, seen.values.priority), self.nearest(foci, seen));
        let divisor = if self.is_within(distance, tiers.near_radius) {
            tiers.near_divisor
        } else if self.is_within(distance, tiers.far_radius) {
            tiers.mid_divisor
        } else {
            tiers.far_divisor
        };
        let capped = settings::cap_for_speed(self.settings, divisor, seen.values.speed, self.dt);
        self.note("capped for speed", capped < divisor && capped > 1);
        self.note("never due", divisor == 0);
        capped
    }

    fn far_tier<'s>(
        &self,
        foci: &[PresenceFocus],
        others: impl Iterator<Item = &'s Seen>,
        kept: &Held,
    ) -> BTreeSet<u64> {
        let mut near_enough = Vec::new();
        for seen in others {
            let (radius, distance) = (seen.values.far_tier_radius, self.nearest(foci, seen));
            let exit_radius = radius + self.settings.exit_margin.max(0.05 * radius);
            if self.is_within(distance, radius)
                || self.note("far margin", kept.far.contains(&seen.id) && self.is_within(distance, exit_radius))
            {
                near_enough.push((distance.unwrap(), seen.id));
            }
        }
        near_enough.sort_by(|one, other| one.partial_cmp(other).unwrap());
        let most = self.settings.far_max_entities as usize;
        self.note("far tie", most > 0 && near_enough.get(most).is_some_and(|it| it.0 == near_enough[most - 1].0));
        near_enough.into_iter().take(most).map(|it| it.1).collect()
    }
}
