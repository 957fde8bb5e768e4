//! A world's state, and one tick from top to bottom.
//!
//! Until `commit`, a tick changes nothing that a caller can observe. From there on, nothing can fail.

use std::time::{Duration, Instant};

use crate::budget::{Budget, DEFAULT_MAX_PAIRS};
use crate::error::{Error, Result};
use crate::lanes::{Backend, Float, Simd};
use crate::parallel::Workers;
use crate::query::{LooseIndex, View};
use crate::results::Results;
use crate::scan::{Counters, Edges, Findings, Judge};
use crate::space::{Halt, LANES, Scene, Space};
use crate::tables::{HumanTable, Layer, MAX_ROWS, SensorTable};

/// Figures for a profiler or an overlay. Unlike results, they vary between machines, runs and versions.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Stats {
    /// The back end in use.
    pub simd: Simd,
    /// The most threads that a call may use.
    pub threads: usize,
    /// The threads that the world has started to help the caller's: 0 until it was large enough to gain from them.
    pub threads_started: usize,
    /// The humans that exist now.
    pub humans: usize,
    /// The sensors that exist now, in all layers.
    pub sensors: usize,
    /// The members of all sensors at the last tick, which `max_pairs` limits.
    pub members: u64,
    /// The distances that the last tick computed.
    pub pairs_tested: u64,
    /// Bytes that the world's buffers hold now, spare capacity included.
    pub memory_bytes: usize,
    /// The last tick's time for bringing the spatial order up to date.
    pub order_time: Duration,
    /// The last tick's time for testing distances.
    pub scan_time: Duration,
    /// The last tick's time for ordering the events and writing the results.
    pub event_time: Duration,
    /// How much of the last tick, and of the set calls before it, was spent in steps that threads shared.
    pub parallel_time: Duration,
}

/// What the last successful tick cost.
#[derive(Default)]
struct Cost {
    pairs_tested: u64,
    order: Duration,
    scan: Duration,
    events: Duration,
    parallel: Duration,
}

pub(crate) struct State<R> {
    pub humans: HumanTable<R>,
    pub sensors: SensorTable<R>,
    pub workers: Workers,
    pub stages: Stages<R>,
    backend: Backend,
    loose_index: LooseIndex,
    cost: Cost,
}

/// Everything downstream of the tables.
pub(crate) struct Stages<R> {
    pub max_pairs: u64,
    pub results: Results,
    space: Space<R>,
    edges: Edges,
    judge: Judge,
    findings: Findings,
    counters: Counters<R>,
}

impl<R: Float> State<R> {
    pub fn new(backend: Backend, workers: Workers) -> Result<Self> {
        let (humans, sensors, loose_index, cost) = Default::default();
        let stages = Stages {
            max_pairs: DEFAULT_MAX_PAIRS,
            results: Results::default(),
            space: Space::new(&humans)?,
            edges: Edges::default(),
            judge: Judge::default(),
            findings: Findings::default(),
            counters: Counters::default(),
        };
        Ok(Self { humans, sensors, workers, stages, backend, loose_index, cost })
    }

    pub fn tick(&mut self, dt: f64) -> Result {
        if !(dt >= 0.0 && dt.is_finite()) {
            return Err(Error::invalid(format_args!("dt is {dt:?}: it must be finite, and 0 or more")));
        }
        let Self { humans, sensors, workers, stages, .. } = self;
        if !humans.registry.has_changes() && !sensors.registry.has_changes() && stages.is_at_rest() {
            stages.results.commit_idle();
            self.cost = Cost::default();
            return Ok(());
        }
        self.loose_index.forget();
        humans.registry.close();
        sensors.registry.close();
        self.cost = stages.tick(&Scene { humans, sensors, backend: self.backend, workers }, dt)?;
        let start = Instant::now();
        stages.space.sort_positions(&mut humans.columns.positions, workers);
        self.cost.order += start.elapsed();
        self.cost.parallel = workers.take_shared_time();
        humans.registry.commit();
        sensors.registry.commit();
        Ok(())
    }

    pub fn reserve(&mut self, humans: usize, sensors: usize) -> Result {
        for (name, rows) in [("humans", humans), ("sensors", sensors)] {
            if rows > MAX_ROWS {
                return Err(Error::limit(format_args!("{name} is {rows}, but the most is {MAX_ROWS}")));
            }
        }
        self.humans.reserve(humans)?;
        self.sensors.reserve(sensors)?;
        self.stages.grow_to(humans, sensors)
    }

    pub fn view(&self, layer: Layer) -> View<'_, R> {
        let (humans, sensors) = (&self.humans.registry, &self.sensors.registry);
        View {
            layer,
            humans,
            sensors,
            space: &self.stages.space,
            results: &self.stages.results,
            loose: &self.loose_index,
        }
    }

    pub fn stats(&self) -> Stats {
        let Stages { results, space, edges, judge, findings, counters, .. } = &self.stages;
        let stages =
            results.bytes() + space.bytes() + edges.bytes() + judge.bytes() + findings.bytes() + counters.bytes();
        Stats {
            simd: self.backend.simd(),
            threads: self.workers.threads(),
            threads_started: self.workers.threads_started(),
            humans: self.humans.registry.count(),
            sensors: self.sensors.registry.count(),
            members: results.members,
            pairs_tested: self.cost.pairs_tested,
            memory_bytes: self.humans.bytes() + self.sensors.bytes() + self.loose_index.bytes() + stages,
            order_time: self.cost.order,
            scan_time: self.cost.scan,
            event_time: self.cost.events,
            parallel_time: self.cost.parallel,
        }
    }
}

impl<R: Float> Stages<R> {
    fn tick(&mut self, scene: &Scene<'_, R>, dt: f64) -> Result<Cost> {
        let (mut cost, mut last) = (Cost::default(), Instant::now());
        let mut lap = |stage: &mut Duration| {
            let now = Instant::now();
            *stage += now - std::mem::replace(&mut last, now);
        };
        self.grow_to(scene.humans.registry.rows(), scene.sensors.registry.rows())?;
        self.edges.clear();
        self.findings.clear();

        self.space.wake(scene);
        let linked = self.space.place_sensors(scene, self.budget(scene).unchecked)?;
        lap(&mut cost.order);
        self.edges.sweep(scene, &mut self.space, true)?;
        lap(&mut cost.scan);
        let relinked = self.update_order(scene, linked)?;
        lap(&mut cost.order);

        self.edges.sweep(scene, &mut self.space, relinked)?;
        let counted = self.counters.count(scene, &self.space)?;
        cost.pairs_tested = self.edges.pairs_tested + counted + self.space.cells.loose.len() as u64;
        self.judge.judge_all(scene, &self.space, dt, &mut self.findings)?;
        self.judge.toggle_returns(&self.space.cells, scene.workers);
        let prepared = self.settle(scene).and_then(|()| {
            lap(&mut cost.scan);
            self.results.prepare(scene, &self.findings)
        });
        prepared.inspect_err(|_| self.judge.toggle_returns(&self.space.cells, scene.workers))?;

        self.edges.commit(&self.space.cells, scene.workers);
        self.judge.commit(&mut self.space.cells, &self.findings);
        self.space.cells.awake.commit(&scene.sensors.registry.added);
        self.results.commit(scene, &self.counters.recounts, self.space.humans_nowhere());
        lap(&mut cost.events);
        Ok(cost)
    }

    fn budget(&self, scene: &Scene<'_, R>) -> Budget {
        Budget::new(self.space.cells.links.count(), scene.sensors.registry.count(), self.max_pairs)
    }

    /// Places the humans, and then the sensors if they are not `linked` yet, in which case it says so.
    fn update_order(&mut self, scene: &Scene<'_, R>, linked: bool) -> Result<bool> {
        let budget = self.budget(scene);
        self.space.place_humans(scene, &self.edges.escapes, budget.unchecked).map_err(|halt| budget.explain(halt))?;
        let relink = !linked || !self.space.is_sound();
        if relink {
            let within = self.counters.check_members(scene, &self.space, self.max_pairs)?;
            if within / LANES as u64 > budget.most as u64
                || self.space.needs_more_links(scene.sensors, budget.most)
                || !self.space.place_sensors(scene, budget.most)?
            {
                return Err(budget.explain(Halt::Overgrown));
            }
            // The first sweep saw other links.
            self.edges.clear();
            self.space.cells.awake.wake_all();
        }
        self.space.tidy(scene, self.budget(scene).unchecked).map_err(|halt| budget.explain(halt))?;
        Ok(relink)
    }

    fn settle(&mut self, scene: &Scene<'_, R>) -> Result {
        self.edges.settle(scene, &self.space.cells, &mut self.findings, self.max_pairs)?;
        let Findings { enters, leaves, staying } = &self.findings;
        if self.results.members - leaves.len() as u64 + enters.len() as u64 > self.max_pairs {
            return Err(Error::too_many_pairs(self.max_pairs));
        }
        self.space.cells.loose.reserve(staying.len())
    }

    /// Whether a tick can skip everything, as long as nothing was set.
    fn is_at_rest(&self) -> bool {
        !self.judge.clocks_run && self.space.is_sound() && self.results.members <= self.max_pairs
    }

    fn grow_to(&mut self, humans: usize, sensors: usize) -> Result {
        self.space.grow_to(humans, sensors)?;
        self.results.grow_to(sensors)
    }
}
