//! The model's regions, links and crowding.

use super::settings::is_flat;
use super::tick::Tick;
use super::*;

/// A realm and a cell.
pub type Region = (u64, [i32; 3]);

#[derive(Clone, Copy, Debug)]
struct Subscription {
    worker: u64,
    unneeded_since: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub struct Network {
    subscriptions: BTreeMap<Region, Subscription>,
    /// Since when each linked worker has had no region.
    links: BTreeMap<u64, Option<f64>>,
    resynced: f64,
    counted: Option<f64>,
}

fn raw((realm, cell): Region, worker: u64) -> PresenceRegion {
    PresenceRegion { realm, cell, entities: 0, worker }
}

fn subscribe_radius(settings: &Settings) -> f64 {
    settings.radius + settings.exit_margin + settings.subscribe_margin
}

/// Whether a focus spans few enough regions.
pub fn fits(settings: &Settings, focus: &PresenceFocus) -> bool {
    let focus = foci::capped(settings, focus);
    let span = |half: f64| 2.0 * (half + focus.scale * subscribe_radius(settings)) / settings.cell_size + 2.0;
    let axes = (0..3).filter(|&axis| !is_flat(settings, axis));
    axes.map(|axis| span(focus.half_size[axis])).product::<f64>() <= 1_048_576.0
}

impl Network {
    pub fn subscribed(&self) -> Vec<PresenceRegion> {
        self.subscriptions.iter().map(|(&region, it)| raw(region, it.worker)).collect()
    }

    pub fn links(&self) -> Vec<u64> {
        self.links.keys().copied().collect()
    }
}

impl Tick<'_> {
    pub fn needs(&self, focus: &PresenceFocus) -> Vec<Region> {
        let (size, limit) = (self.settings.cell_size, focus.scale * subscribe_radius(self.settings));
        let [along_x, along_y, along_z] = [0, 1, 2].map(|axis| {
            if is_flat(self.settings, axis) {
                return vec![(0, 0.0)];
            }
            let (centre, half) = (focus.centre[axis] - self.model.shifts[axis], focus.half_size[axis]);
            let gap = |cell: f64| (cell * size - (centre + half)).max((centre - half) - (cell + 1.0) * size).max(0.0);
            let (middle, reach) = ((centre / size) as i64, ((half + limit.abs()) / size) as i64 + 2);
            let cells = (middle - reach..=middle + reach).filter_map(|cell| i32::try_from(cell).ok());
            cells.map(|cell| (cell, gap(cell.into()))).collect()
        });
        let mut needs = Vec::new();
        for &(x, gap_x) in &along_x {
            for &(y, gap_y) in &along_y {
                for &(z, gap_z) in &along_z {
                    let gaps = [gap_x, gap_y, gap_z];
                    needs.extend((dot(gaps, gaps) <= limit * limit).then_some((focus.realm, [x, y, z])));
                }
            }
        }
        needs
    }

    fn owner(&self, region: Region) -> u64 {
        self.model.owners.get(&region).copied().unwrap_or(NO_ID)
    }

    pub fn route(&self, held: &BTreeMap<u64, Held>) -> (Network, Routes) {
        let (last, mut routes) = (&self.model.last.network, Routes::default());
        let mut next = Network { resynced: last.resynced, counted: last.counted, ..Network::default() };

        let needed = BTreeSet::from_iter(held.values().flat_map(|held| &held.needs));
        for &region in BTreeSet::from_iter(last.subscriptions.keys().chain(needed.iter().copied())) {
            let (before, worker) = (last.subscriptions.get(&region), self.owner(region));
            let since = before.and_then(|it| it.unneeded_since).unwrap_or(self.now);
            let unneeded_since = (!needed.contains(&region)).then_some(since);
            let is_dropped =
                unneeded_since.is_some() && has_passed(self.now, since, self.settings.region_linger_seconds);
            let has_moved = self.note("new owner", before.is_some_and(|it| it.worker != worker));
            if let Some(before) = before.filter(|_| is_dropped || has_moved) {
                routes.unsubscribes.push(raw(region, before.worker));
            }
            if !self.note("region dropped", is_dropped) {
                routes.subscribes.extend((before.is_none() || has_moved).then_some(raw(region, worker)));
                next.subscriptions.insert(region, Subscription { worker, unneeded_since });
            }
            self.note("dropped with a new owner", is_dropped && has_moved);
            self.note("region needed again", unneeded_since.is_none() && since < self.now);
        }

        let busy = BTreeSet::from_iter(next.subscriptions.values().map(|it| it.worker).filter(|&it| it != NO_ID));
        routes.opened = busy.iter().copied().filter(|worker| !last.links.contains_key(worker)).collect();
        next.links = busy.iter().map(|&worker| (worker, None)).collect();
        for (&worker, since) in last.links.iter().filter(|it| !busy.contains(it.0)) {
            let since = since.unwrap_or(self.now);
            match self.note("link closed", has_passed(self.now, since, self.settings.link_linger_seconds)) {
                true => routes.closed.push(worker),
                false => _ = next.links.insert(worker, Some(since)),
            }
        }
        self.note("link used again", last.links.iter().any(|(worker, since)| since.is_some() && busy.contains(worker)));

        if self.note("resync", has_passed(self.now, last.resynced, self.settings.resync_seconds)) {
            (next.resynced, routes.resync) = (self.now, Some(next.subscribed()));
        }
        if last.counted.is_none_or(|since| has_passed(self.now, since, 1.0)) {
            (next.counted, routes.crowded) = (Some(self.now), self.crowded());
        }
        (next, routes)
    }

    fn crowded(&self) -> Vec<PresenceRegion> {
        let mut counts = BTreeMap::new();
        for seen in self.seen.values().filter(|seen| !seen.human.has(PRESENCE_HUMAN_DISABLED)) {
            let Some(place) = seen.place.map(|place| minus(place, self.model.shifts)) else { continue };
            let along = |axis| if is_flat(self.settings, axis) { 0.0 } else { place[axis] / self.settings.cell_size };
            if let [Ok(x), Ok(y), Ok(z)] = [0, 1, 2].map(|axis| i32::try_from(along(axis).floor() as i64)) {
                *counts.entry((seen.realm, [x, y, z])).or_insert(0) += 1;
            }
        }
        let most = self.settings.partition_warn_entities as u32;
        let crowded = counts.into_iter().filter(|&(_, entities)| self.note("crowded", most > 0 && entities > most));
        crowded.map(|(region, entities)| PresenceRegion { entities, ..raw(region, self.owner(region)) }).collect()
    }
}
