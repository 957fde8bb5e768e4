//! Which regions are subscribed, and which workers are linked.
//!
//! Invariant: a region is idle exactly when no strip needs it, and a link counts the regions that are subscribed at it.

use presence_kernel::toolkit::Published;
use presence_kernel::{Error, Result};

use super::census::Census;
use super::grid::{Cell, Region, Strip, check_gains};
use crate::conventions::NO_ID;
use crate::interest::settings::Settings;
use crate::store::{Table, state};
use crate::time::has_passed;

/// What the last tick found for the regions of all clients together. Handle the lists in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegionsTick<'a> {
    /// Workers to open a link to, ascending.
    pub opened: &'a [u64],
    /// Regions that are no longer needed, or have another owner.
    pub unsubscribes: &'a [Region],
    /// Regions that are newly needed, or have another owner.
    pub subscribes: &'a [Region],
    /// Workers whose link to close, ascending.
    pub closed: &'a [u64],
    /// Whether `resync` is the full set, even an empty one.
    pub is_resync: bool,
    /// All subscribed regions, at a resync.
    pub resync: &'a [Region],
    /// A warning, once a second: regions that hold over [`Settings::partition_warn_entities`].
    pub crowded: &'a [Region],
}

#[derive(Clone, Copy)]
pub(crate) struct Subscription {
    /// The strips, of all clients, that it is in.
    pub needs: u64,
    pub worker: u64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Link {
    pub regions: usize,
    /// Since when it has had none.
    pub idle_since: Option<f64>,
}

#[derive(Default)]
struct Changes {
    opened: Published<u64>,
    unsubscribes: Published<Region>,
    subscribes: Published<Region>,
    closed: Published<u64>,
    is_resync: bool,
    resync: Published<Region>,
    crowded: Published<Region>,
}

state!([] Changes { plain: is_resync; held: opened, unsubscribes, subscribes, closed, resync, crowded; });

#[derive(Default)]
pub(crate) struct Subscriptions {
    pub regions: Table<Cell, Subscription>,
    /// Since when each has been.
    pub idle: Table<Cell, f64>,
    pub owners: Table<Cell, u64>,
    /// Subscribed regions whose owner has been set since the last tick.
    pub reowned: Table<Cell, ()>,
    pub links: Table<u64, Link>,
    pub resynced_at: f64,
    changes: Changes,
    /// What the coming tick adds to the needs.
    deltas: Table<Cell, i64>,
}

state!([] Subscriptions { plain: resynced_at; held: regions, idle, owners, reowned, links, changes; scratch: deltas; });

impl Subscriptions {
    pub fn last_tick(&self) -> RegionsTick<'_> {
        let Changes { opened, unsubscribes, subscribes, closed, is_resync, resync, crowded } = &self.changes;
        RegionsTick { opened, unsubscribes, subscribes, closed, is_resync: *is_resync, resync, crowded }
    }

    pub fn owner(&self, cell: Cell) -> u64 {
        self.owners.get(cell).copied().unwrap_or(NO_ID)
    }

    pub fn set_owners(&mut self, regions: &[Region], settings: &Settings) -> Result {
        let up = settings.up_axis as usize;
        if let Some(at) = regions.iter().position(|it| settings.planar && it.cell[up] != 0 && it.worker != NO_ID) {
            let number = regions[at].cell[up];
            return Err(Error::invalid(format_args!("regions[{at}].cell[{up}] is {number}: a planar world's is 0")));
        }
        let cells = || regions.iter().map(|region| Cell { realm: region.realm, numbers: region.cell });
        self.owners.reserve(cells().filter(|&cell| !self.owners.contains(cell)).count())?;
        self.reowned.reserve(cells().filter(|&cell| self.regions.contains(cell)).count())?;
        for (cell, &Region { worker, .. }) in cells().zip(regions) {
            if worker == NO_ID {
                _ = self.owners.remove(cell)
            } else {
                self.owners.put(cell, worker)
            }
            if self.regions.contains(cell) {
                self.reowned.put(cell, ());
            }
        }
        Ok(())
    }

    fn is_resync(&self, settings: &Settings, now: f64) -> bool {
        has_passed(settings.resync_seconds, self.resynced_at, now)
    }

    /// Takes the strips that clients gain and lose, and makes room for all that can follow.
    pub fn plan(&mut self, strips: &[(Strip, i64)], census: &Census, settings: &Settings, now: f64) -> Result {
        check_gains(strips.iter().filter(|(_, delta)| *delta > 0).map(|&(strip, _)| strip))?;
        self.deltas.clear();
        for &(strip, delta) in strips {
            strip.cells().try_for_each(|cell| self.deltas.admit(cell, 0).map(|sum| *sum += delta))?;
        }
        self.deltas.retain(|_, delta| *delta != 0);
        let new = self.deltas.ids().iter().filter(|&&cell| !self.regions.contains(cell)).count();
        let falling = self.deltas.values().iter().filter(|&&delta| delta < 0).count();
        let subscribes = new + self.reowned.len();
        self.regions.reserve(new)?;
        self.idle.reserve(falling)?;
        self.links.reserve(if self.owners.is_empty() { 0 } else { subscribes })?;
        let resync = if self.is_resync(settings, now) { self.regions.len() + new } else { 0 };
        let changes = &mut self.changes;
        changes.opened.prepare(subscribes)?;
        changes.unsubscribes.prepare(self.idle.len() + falling + self.reowned.len())?;
        changes.subscribes.prepare(subscribes)?;
        changes.closed.prepare(self.links.len())?;
        changes.resync.prepare(resync)?;
        changes.crowded.prepare(census.crowded().len())
    }

    pub fn commit(&mut self, census: &Census, settings: &Settings, now: f64) {
        let Changes { opened, unsubscribes, subscribes, closed, .. } = &mut self.changes;
        [opened, closed].into_iter().for_each(|list| _ = list.rewrite(0));
        [unsubscribes, subscribes].into_iter().for_each(|list| _ = list.rewrite(0));
        self.apply_needs(now);
        self.drop_idle(settings.region_linger_seconds, now);
        self.follow_owners();
        self.update_links(settings.link_linger_seconds, now);

        let is_resync = self.is_resync(settings, now);
        self.resynced_at = if is_resync { now } else { self.resynced_at };
        let Self { regions, owners, changes, .. } = self;
        changes.is_resync = is_resync;
        changes.resync.rewrite_with(regions.iter().take_while(|_| is_resync).map(|(cell, it)| cell.at(it.worker)));
        let owned = |cell: Cell| cell.at(owners.get(cell).copied().unwrap_or(NO_ID));
        changes
            .crowded
            .rewrite_with(census.crowded().iter().map(|(cell, &entities)| Region { entities, ..owned(cell) }));
        let Changes { opened, unsubscribes, subscribes, closed, resync, crowded, .. } = changes;
        [opened, closed].into_iter().for_each(|list| list.sort_unstable());
        [unsubscribes, subscribes, resync, crowded].into_iter().for_each(|list| list.sort_unstable());
    }

    fn apply_needs(&mut self, now: f64) {
        for (cell, &delta) in self.deltas.iter() {
            let Some(subscription) = self.regions.get_mut(cell) else {
                let worker = self.owner(cell);
                self.regions.put(cell, Subscription { needs: delta as u64, worker });
                self.changes.subscribes.push_prepared(cell.at(worker));
                continue;
            };
            subscription.needs = subscription.needs.wrapping_add_signed(delta);
            if subscription.needs == 0 { self.idle.put(cell, now) } else { _ = self.idle.remove(cell) }
        }
    }

    fn drop_idle(&mut self, linger: f64, now: f64) {
        self.idle.retain(|cell, &mut since| {
            let dropped = has_passed(linger, since, now).then(|| self.regions.remove(cell)).flatten();
            dropped.inspect(|it| self.changes.unsubscribes.push_prepared(cell.at(it.worker))).is_none()
        });
    }

    fn follow_owners(&mut self) {
        for &cell in self.reowned.ids() {
            let owner = self.owner(cell);
            if let Some(Subscription { worker, .. }) = self.regions.get_mut(cell).filter(|it| it.worker != owner) {
                self.changes.unsubscribes.push_prepared(cell.at(std::mem::replace(worker, owner)));
                self.changes.subscribes.push_prepared(cell.at(owner));
            }
        }
        self.reowned.clear();
    }

    fn update_links(&mut self, linger: f64, now: f64) {
        let Self { links, changes: Changes { opened, unsubscribes, subscribes, closed, .. }, .. } = self;
        for worker in subscribes.iter().map(|region| region.worker).filter(|&worker| worker != NO_ID) {
            if !links.contains(worker) {
                opened.push_prepared(worker);
            }
            links.entry(worker, Link::default()).regions += 1;
        }
        for region in unsubscribes.iter() {
            links.get_mut(region.worker).into_iter().for_each(|link| link.regions -= 1);
        }
        links.retain(|worker, link| {
            link.idle_since = link.idle_since.or(Some(now)).filter(|_| link.regions == 0);
            let is_closed = link.idle_since.is_some_and(|since| has_passed(linger, since, now));
            if is_closed {
                closed.push_prepared(worker);
            }
            !is_closed
        });
    }
}
