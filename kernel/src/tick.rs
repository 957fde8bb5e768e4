//! One tick, from top to bottom. The steps have the numbers that `docs/architecture.md` gives them. The first is the
//! set calls, and `state.rs` opens and closes their tables.
//!
//! Until `commit`, a tick changes nothing that a caller can observe. From there on, nothing can fail.

use crate::budget::{Budget, DEFAULT_MAX_PAIRS};
use crate::clock::Instant;
use crate::error::{Error, Result};
use crate::lanes::Float;
use crate::query::{Finder, Outlook};
use crate::real::Shift;
use crate::results::Results;
use crate::scan::{Counters, Edges, Findings, Judge, Limit, Passes, Returns, Search, Volumes, Waiting};
use crate::space::{Halt, LANES, Scene, Space};
use crate::stats::Cost;
use crate::storage::{Edited, mirror};
use crate::tables::{HumanTable, SensorColumns};

/// What has the last word on whether a tick happens.
pub(crate) type Review<'a> = Option<&'a mut dyn FnMut(&mut Outlook<'_>) -> Result>;

/// Everything downstream of the tables.
#[derive(Default)]
pub(crate) struct Stages<R> {
    pub max_pairs: u64,
    pub results: Results,
    pub space: Space<R>,
    pub counters: Counters<R>,
    pub waiting: Waiting,
    volumes: Edited<Volumes<R>>,
    edges: Edges,
    returns: Returns,
    passes: Passes,
    findings: Findings,
}

mirror!([R: Float] Stages<R> {
    max_pairs, results, space, counters, waiting, volumes, returns; .. edges, passes, findings
});

impl<R: Float> Stages<R> {
    pub fn new(humans: &HumanTable<R>) -> Result<Self> {
        Ok(Self { max_pairs: DEFAULT_MAX_PAIRS, space: Space::new(humans)?, ..Self::default() })
    }

    pub fn tick(&mut self, scene: &Scene<'_, R>, dt: f64, review: Review<'_>) -> Result<Cost> {
        self.begin(scene)?;

        // 2. Link the sensors that outgrew their covers.
        self.space.wake(scene);
        let linked = self.space.place_sensors(scene, self.budget(scene).unchecked)?;

        // 3. Sweep: who crossed an edge, and who left their cell?
        let start = Instant::now();
        self.edges.sweep(scene, (&mut self.space, &self.volumes), true)?;
        let first_sweep = start.elapsed();

        // 4. Seat those, and the new humans.
        let relinked = self.update_order(scene, linked)?;

        // 5. Sweep those who took a seat.
        let start = Instant::now();
        self.edges.sweep(scene, (&mut self.space, &self.volumes), relinked)?;

        // 6. Count for the count-only sensors.
        let counted = self.counters.count(scene, &self.space)?;

        // 7. Judge the pairs without a bit, and make events of the crossings. Those that get their bit back need it
        // for that, so a failure from here on must take it away again.
        let judged = self.judge(scene, dt)?;
        let pairs_tested = self.edges.pairs_tested + counted + judged;
        self.toggle_returns(scene);
        let settled = self.settle(scene);
        let scanned = Instant::now();

        // 8. Make room for the results, and let the review refuse them.
        settled
            .and_then(|()| self.results.prepare(scene, &self.findings))
            .and_then(|()| self.submit(scene, review, true))
            .inspect_err(|_| self.toggle_returns(scene))?;

        // 9. Commit.
        self.commit(scene);
        let scan = first_sweep + scanned.duration_since(start);
        Ok(Cost { pairs_tested, scan, events: scanned.elapsed(), ..Cost::default() })
    }

    /// Instead of a tick, where nothing was set and all [is at rest](Self::is_at_rest).
    pub fn idle(&mut self, scene: &Scene<'_, R>, review: Review<'_>) -> Result {
        self.submit(scene, review, false).map(|()| self.results.commit_idle())
    }

    /// Catches up with the tables' new rows and shapes, and forgets what the last tick found.
    fn begin(&mut self, scene: &Scene<'_, R>) -> Result {
        self.space.grow_for_humans(scene.humans.registry.rows())?;
        // What is left alone keeps its edition, so a copy can skip it.
        if scene.sensors.registry.has_changes() {
            self.grow_for_sensors(scene.sensors.registry.rows(), &scene.sensors.columns)?;
        }
        if self.volumes.are_due(scene) {
            self.volumes.update(scene)?;
        }
        self.edges.clear();
        self.findings.clear();
        Ok(())
    }

    fn budget(&self, scene: &Scene<'_, R>) -> Budget {
        Budget::new(self.space.cells.links.count(), scene.sensors.registry.count(), self.max_pairs)
    }

    /// Places the humans, and then the sensors if they are not `linked` yet, in which case it says so.
    fn update_order(&mut self, scene: &Scene<'_, R>, linked: bool) -> Result<bool> {
        let budget = self.budget(scene);
        if !linked {
            self.space.forget_old_bodies();
        }
        self.space.place_humans(scene, &self.edges.escapes, budget.unchecked).map_err(|halt| budget.explain(halt))?;
        let relink = !linked || !self.space.is_sound();
        if relink {
            self.count_before_linking(scene, budget)?;
            if !self.space.place_sensors(scene, budget.most)? {
                return Err(budget.explain(Halt::Overgrown));
            }
            // The first sweep saw other links.
            self.edges.clear();
            self.space.cells.awake.wake_all();
        }
        self.space.tidy(scene, self.budget(scene).unchecked).map_err(|halt| budget.explain(halt))?;
        Ok(relink)
    }

    /// Fails if there would be too many members or links. Either count can be long where the other is soon over its
    /// limit, so they take turns.
    fn count_before_linking(&mut self, scene: &Scene<'_, R>, budget: Budget) -> Result {
        let (limit, space) = (&mut Limit::new(self.max_pairs), &self.space);
        if self.counters.check_simple(scene, space, limit)? / LANES as u64 > budget.most as u64 {
            return Err(budget.explain(Halt::Overgrown));
        }
        let done = Counters::check_others((scene, space), limit, 0, 2 * DEFAULT_MAX_PAIRS)?;
        if space.needs_more_links(scene.sensors, budget.most) {
            return Err(budget.explain(Halt::Overgrown));
        }
        Counters::check_others((scene, space), limit, done, u64::MAX).map(drop)
    }

    /// Deals with the pairs that have no bit, and says how many it tested.
    fn judge(&mut self, scene: &Scene<'_, R>, dt: f64) -> Result<u64> {
        let judge = &Judge { scene, space: &self.space, volumes: &self.volumes };
        self.returns.judge_all(judge, dt, &mut self.findings)?;
        self.waiting.judge_all(judge, dt, &mut self.returns.bits, &mut self.findings)?;
        let (waiting, parts) = (&self.waiting.pairs, (scene, &self.space, &*self.volumes));
        let swept = self.passes.find(parts, waiting, self.max_pairs, &mut self.findings.passes)?;
        Ok((self.space.cells.loose.len() + waiting.len()) as u64 + swept)
    }

    /// Sets the bits of the pairs that were judged to be inside. A second call undoes that.
    fn toggle_returns(&self, scene: &Scene<'_, R>) {
        self.space.cells.links.flip(&self.returns.bits, scene.workers);
    }

    /// Makes events of the crossings, and checks them against the limits.
    fn settle(&mut self, scene: &Scene<'_, R>) -> Result {
        self.waiting.toggle_held(&self.space.cells, scene.workers);
        let settled = self.edges.settle(scene, &self.space.cells, &mut self.findings, self.max_pairs);
        self.waiting.toggle_held(&self.space.cells, scene.workers);
        settled?;
        let Findings { enters, leaves, staying, waiting, .. } = &self.findings;
        if self.results.members - leaves.len() as u64 + enters.len() as u64 > self.max_pairs {
            return Err(Error::too_many("members", self.max_pairs));
        }
        if waiting.len() as u64 > self.max_pairs {
            return Err(Error::too_many("waiting pairs", self.max_pairs));
        }
        self.waiting.pairs.reserve(waiting.len())?;
        self.space.cells.loose.reserve(staying.len())
    }

    /// Shows the coming tick to its review. Without events, the results have not been prepared.
    fn submit(&mut self, scene: &Scene<'_, R>, review: Review<'_>, has_events: bool) -> Result {
        let (Some(review), &Scene { humans, sensors, backend, workers }) = (review, scene) else { return Ok(()) };
        let search = Search { humans, past: false, space: Some(&self.space), backend };
        let finder = Finder { search, sensors, count_only: &self.counters.rows, workers };
        review(&mut Outlook::new(&finder, &mut self.results, has_events))
    }

    fn commit(&mut self, scene: &Scene<'_, R>) {
        self.edges.commit(&self.space.cells, scene.workers);
        self.returns.commit(&mut self.space.cells, &self.findings);
        self.waiting.commit(&self.findings);
        self.space.commit(scene);
        self.results.commit(scene, &self.counters.recounts, self.space.humans_nowhere());
    }
}

/// Between ticks.
impl<R: Float> Stages<R> {
    /// Follows an origin shift of the tables.
    pub fn shift(&mut self, scene: &Scene<'_, R>, shift: Shift) {
        let budget = self.budget(scene).unchecked.saturating_sub(self.space.cells.links.count());
        self.space.shift(shift, budget, scene.workers);
    }

    /// Whether a tick can skip everything, as long as nothing was set and the last one succeeded.
    pub fn is_at_rest(&self) -> bool {
        !self.returns.clocks_run && self.waiting.pairs.is_empty() && self.results.members <= self.max_pairs
    }

    pub fn grow_for_sensors(&mut self, sensors: usize, columns: &SensorColumns<R>) -> Result {
        self.space.grow_for_sensors(sensors, columns)?;
        self.results.grow_to(sensors)
    }

    pub fn bytes(&self) -> usize {
        let pairs = self.returns.bytes() + self.waiting.bytes() + self.passes.bytes() + self.findings.bytes();
        self.results.bytes()
            + self.space.bytes()
            + self.counters.bytes()
            + self.volumes.bytes()
            + self.edges.bytes()
            + pairs
    }
}
