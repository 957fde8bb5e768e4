//! A world's state, and one tick from top to bottom.
//!
//! Until `commit`, a tick changes nothing that a caller can observe. From there on, nothing can fail.

use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::lanes::{Backend, Float, Simd};
use crate::parallel::Workers;
use crate::query::{LooseIndex, View};
use crate::results::Results;
use crate::scan::{Counters, Findings};
use crate::space::{Halt, LANES, Scene, Space};
use crate::tables::{HumanTable, Layer, MAX_ROWS, SensorTable};

/// The most members that all sensors may have together, unless the world says otherwise.
pub const DEFAULT_MAX_PAIRS: u64 = 100_000_000;

/// Figures for a profiler or an overlay. Unlike results, they vary between machines, runs and versions.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Stats {
    /// The back end in use.
    pub simd: Simd,
    /// The most threads that a call may use.
    pub threads: usize,
    /// The threads that the world has started: 0 until it was large enough to gain from them.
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
}

/// What the last successful tick cost.
#[derive(Default)]
struct Cost {
    pairs_tested: u64,
    order: Duration,
    scan: Duration,
    events: Duration,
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
    findings: Findings,
    counters: Counters<R>,
}

impl<R: Float> State<R> {
    pub fn new(backend: Backend, workers: Workers) -> Result<Self> {
        let stages = Stages {
            max_pairs: DEFAULT_MAX_PAIRS,
            results: Results::default(),
            space: Space::new()?,
            findings: Findings::default(),
            counters: Counters::default(),
        };
        let (humans, sensors, loose_index, cost) = Default::default();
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
        let scene = Scene { humans, sensors, backend: self.backend, workers };
        let work = 10 * humans.registry.touched.len().max(sensors.registry.touched.len());
        self.cost = workers.enter(work, || stages.tick(&scene, dt))?;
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
        let Stages { results, space, findings, counters, .. } = &self.stages;
        let stages = results.bytes() + space.bytes() + findings.bytes() + counters.bytes();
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
        }
    }
}

impl<R: Float> Stages<R> {
    fn tick(&mut self, scene: &Scene<'_, R>, dt: f64) -> Result<Cost> {
        let start = Instant::now();
        self.grow_to(scene.humans.registry.rows(), scene.sensors.registry.rows())?;
        self.update_order(scene)?;
        let ordered = Instant::now();

        let counted = self.counters.count(scene, &self.space)?;
        self.findings.judge_loose(scene, &self.space.cells, dt)?;
        self.findings.toggle_returns(&mut self.space.cells);
        let prepared = self.scan(scene).and_then(|()| {
            let scanned = Instant::now();
            self.results.prepare(scene, &self.space.cells, &self.findings).map(|()| scanned)
        });
        let scanned = prepared.inspect_err(|_| self.findings.toggle_returns(&mut self.space.cells))?;

        self.findings.commit(&mut self.space.cells);
        self.results.commit(scene.sensors, &self.counters.recounts, self.space.humans_nowhere());
        let pairs_tested = counted + self.findings.pairs_tested;
        Ok(Cost { pairs_tested, order: ordered - start, scan: scanned - ordered, events: scanned.elapsed() })
    }

    /// A mistake such as a huge radius would make links in their billions. So before they grow suddenly, the members
    /// and the links are counted, which takes no memory.
    fn update_order(&mut self, scene: &Scene<'_, R>) -> Result {
        let sensors = scene.sensors.registry.count() as u64;
        let most = self.max_pairs.max(DEFAULT_MAX_PAIRS).saturating_add(16 * sensors);
        let unchecked = 2 * self.space.cells.links.count() as u64 + 4 * sensors + 4_000_000;
        let budget = |links: u64| usize::try_from(links).unwrap_or(usize::MAX).min(usize::MAX / 4);
        let to_error = |halt: Halt| match halt {
            Halt::Failed(error) => error,
            Halt::Overgrown => Error::limit(format_args!(
                "the sensors reach over {most} cells of humans in all: shrink some, or raise max_pairs"
            )),
        };
        let unchecked = budget(unchecked.min(most));
        self.space.place_humans(scene, unchecked).map_err(to_error)?;
        match self.space.place_sensors(scene, unchecked) {
            Err(Halt::Overgrown) => {}
            outcome => return outcome.map_err(to_error),
        }
        let within = self.counters.check_members(scene, &self.space, self.max_pairs)?;
        if within / LANES as u64 > most || self.space.needs_more_links(scene.sensors, budget(most)) {
            return Err(to_error(Halt::Overgrown));
        }
        self.space.place_sensors(scene, budget(most)).map_err(to_error)
    }

    fn scan(&mut self, scene: &Scene<'_, R>) -> Result {
        self.findings.scan_edges(scene, &self.space)?;
        self.findings.settle_changes(scene, &self.space.cells, self.max_pairs)?;
        if self.results.members - self.findings.leaves.len() as u64 + self.findings.enters > self.max_pairs {
            return Err(Error::too_many_pairs(self.max_pairs));
        }
        self.findings.prepare(&mut self.space.cells)
    }

    /// Whether a tick can skip everything, as long as nothing was set.
    fn is_at_rest(&self) -> bool {
        !self.findings.clocks_run && self.space.is_whole() && self.results.members <= self.max_pairs
    }

    fn grow_to(&mut self, humans: usize, sensors: usize) -> Result {
        self.space.grow_to(humans, sensors)?;
        self.results.grow_to(sensors)
    }
}
