//! All of interest management, and its part in a tick.

use presence_kernel::toolkit::{Instant, Outlook};
use presence_kernel::{Result, World};

use super::clients::ClientTable;
use super::entities::EntityTable;
use super::evaluation::{Context, Plan, Planner, Turnover};
use super::lists::Lists;
use super::regions::{Census, Grid, Subscriptions};
use super::sets::{Beat, Holders, Sets};
use super::settings::Settings;
use crate::store::state;
use crate::time::{LONGEST_STEP, has_passed};
use crate::vectors::sum;

/// Seconds from one count of the regions' entities to the next.
const CENSUS_INTERVAL: f64 = 1.0;

/// Figures for a dashboard, as of the last tick. They are no part of results, snapshots or hashes.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct InterestStats {
    /// The time that the tick spent on interest management.
    pub filter_ms: f64,
    /// Whether that is over [`Settings::partition_warn_filter_ms`].
    pub is_slow: bool,
    /// The ticks that have been slow since the world was made or restored.
    pub slow_ticks: u64,
    /// The clients that it evaluated.
    pub evaluations: u64,
    /// In all sets and far tiers together, which `max_pairs` limits.
    pub members: u64,
}

/// What has happened since the system was first used.
#[derive(Clone, Copy, Default)]
pub(super) struct History {
    pub ticks: u64,
    pub clock: f64,
    /// When the regions' entities were last counted, if there has been a tick.
    pub counted_at: f64,
    /// The sum of the origin shifts.
    pub shifts: [f64; 3],
}

impl History {
    fn after(self, dt: f64) -> Self {
        let clock = self.clock + dt.min(LONGEST_STEP);
        let counted_at = if self.counts(clock) { clock } else { self.counted_at };
        Self { ticks: self.ticks.wrapping_add(1), clock, counted_at, ..self }
    }

    fn counts(self, now: f64) -> bool {
        self.ticks == 0 || has_passed(CENSUS_INTERVAL, self.counted_at, now)
    }
}

#[derive(Default)]
pub(crate) struct InterestSystem {
    /// Whether a call has succeeded.
    pub is_used: bool,
    pub(super) settings: Settings,
    pub(super) history: History,
    pub(super) stats: InterestStats,
    pub(super) entities: EntityTable,
    pub(super) clients: ClientTable,
    pub(super) sets: Sets,
    pub(super) holders: Holders,
    pub(super) subscriptions: Subscriptions,
    pub(super) lists: Lists,
    turnover: Turnover,
    planner: Planner,
    census: Census,
}

state!([] InterestSystem {
    plain: is_used, settings, history, stats;
    held: entities, clients, sets, holders, subscriptions, lists, turnover;
    scratch: planner, census;
});

impl InterestSystem {
    /// Catches up with the humans that were removed. No caller can tell.
    pub(crate) fn prepare(&mut self, world: &mut World) {
        self.entities.hear(&world.roll());
        world.clear_unheard();
    }

    /// Works out the new sets, and makes room for all that follows from them.
    pub(crate) fn plan(&mut self, outlook: &Outlook<'_>, dt: f64, max_pairs: u64) -> Result {
        let (start, ranger, next) = (Instant::now(), outlook.ranger, self.history.after(dt));
        let Self { settings, history, entities, clients, sets, holders, turnover, planner, census, .. } = self;
        let (roll, grid, before, now) = (ranger.roll(), Grid::new(settings, history.shifts), history.clock, next.clock);
        entities.fit_classes(settings, dt);
        turnover.update(ranger, &mut entities.classes, settings.eval_interval(), before)?;
        clients.prepare()?;
        let beat = Beat::new(next.ticks);
        let context =
            Context { settings, entities, clients, sets, holders, turnover, ranger, roll, grid, beat, dt, before, now };
        planner.run(&context, outlook.workers, max_pairs)?;
        census.clear();
        if history.counts(now) {
            census.take(settings.partition_warn_entities as u32, &grid, entities, &roll)?;
        }

        let plan @ Plan { draft, revisions, .. } = &planner.plan;
        sets.reserve(clients.rows.len(), revisions.iter().map(|revision| (revision.slot, draft.set(revision))))?;
        holders.reserve(roll.rows(), &draft.holdings)?;
        self.subscriptions.plan(&draft.needs, census, settings, now)?;
        self.lists.prepare(plan, &planner.due)?;
        planner.plan.time = start.elapsed();
        Ok(())
    }

    pub(crate) fn commit(&mut self, world: &World, dt: f64) {
        let start = Instant::now();
        self.history = self.history.after(dt);
        let Self { settings, history, clients, sets, holders, subscriptions, lists, planner, census, .. } = self;
        let (plan @ Plan { draft, revisions, .. }, order) = (&planner.plan, clients.order());
        let period = self.turnover.period();
        let steps: [&mut (dyn FnMut() + Send); 3] = [
            &mut || {
                revisions.iter().for_each(|revision| {
                    sets.replace(revision.slot, draft.set(revision), revision.is_whole.then_some(period))
                })
            },
            &mut || holders.apply(&draft.holdings),
            &mut || {
                subscriptions.commit(census, settings, history.clock);
                lists.write_events(plan, order);
            },
        ];
        world.workers().for_each(draft.rows.len() / 2 + 30 * draft.holdings.len(), steps.into_iter(), |step| step());
        let members = (&*sets, &Beat::new(history.ticks), world.roll().names);
        lists.write_updates((order, &mut planner.due), members, world.workers());
        order.iter().zip(planner.due.iter()).for_each(|(&(_, slot), &due)| sets.summaries[slot].due = due);
        clients.commit();
        self.entities.commit();

        let filter_ms = (plan.time + start.elapsed()).as_secs_f64() * 1e3;
        let is_slow = settings.partition_warn_filter_ms > 0.0 && filter_ms > settings.partition_warn_filter_ms;
        let (slow_ticks, evaluations) = (self.stats.slow_ticks + u64::from(is_slow), plan.evaluations);
        self.stats = InterestStats { filter_ms, is_slow, slow_ticks, evaluations, members: sets.pairs() };
        planner.commit(sets.pairs());
    }

    pub(crate) fn shift(&mut self, offset: [f64; 3]) {
        if self.is_used {
            self.history.shifts = sum(self.history.shifts, offset).map(|sum| sum.clamp(f64::MIN, f64::MAX));
            self.clients.shift(offset);
        }
    }
}
