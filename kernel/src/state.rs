//! All that a world of one precision holds: its tables, and the stages that a tick takes them through.

use crate::clock::Instant;
use crate::error::{Error, Result};
use crate::input::{MAX_ROWS, Sensors};
use crate::lanes::{Backend, Float};
use crate::parallel::Workers;
use crate::query::{Finder, LooseIndex, Roll, View};
use crate::real::Shift;
use crate::scan::Search;
use crate::snapshot::{Reader, Restored, Source, restore};
use crate::space::Scene;
use crate::stats::{Cost, Stats};
use crate::storage::{Edited, Mirror, mirror};
use crate::tables::{HumanTable, Layer, SensorTable};
use crate::tick::{Review, Stages};

pub(crate) struct State<R> {
    pub humans: HumanTable<R>,
    pub sensors: Edited<SensorTable<R>>,
    pub workers: Workers,
    pub stages: Stages<R>,
    /// Whether a call has changed the tables since the last tick, or could have.
    pub was_set: bool,
    keeps_last_tick: bool,
    /// Whether the spatial order is not that of the last tick, as after a refused one, a shift or a restore.
    is_unordered: bool,
    /// Whether the rows of the last tick are unknown, because a snapshot was saved after they had been set again.
    lacks_past: bool,
    backend: Backend,
    loose_index: LooseIndex,
    cost: Cost,
}

mirror!([R: Float] State<R> {
    humans, sensors, stages, was_set, is_unordered, lacks_past, cost; .. workers, keeps_last_tick, backend, loose_index
});

impl<R: Float> State<R> {
    pub fn new(backend: Backend, workers: Workers, keeps_last_tick: bool) -> Result<Self> {
        let (humans, sensors, loose_index, cost, was_set, is_unordered, lacks_past) = Default::default();
        let stages = Stages::new(&humans)?;
        Ok(Self {
            humans,
            sensors,
            workers,
            stages,
            was_set,
            keeps_last_tick,
            is_unordered,
            lacks_past,
            backend,
            loose_index,
            cost,
        })
    }

    /// Opens the tables, takes them through the stages, and then commits them or moves the followers back.
    pub fn tick(&mut self, dt: f64, review: Review<'_>) -> Result {
        if !(dt >= 0.0 && dt.is_finite()) {
            return Err(Error::invalid(format_args!("dt is {dt:?}: it must be finite, and 0 or more")));
        }
        let is_unchanged = !self.humans.registry.has_changes() && !self.sensors.registry.has_changes();
        if is_unchanged && !self.is_unordered && self.stages.is_at_rest() {
            let Self { humans, sensors, workers, stages, .. } = self;
            stages.idle(&Scene { humans, sensors, backend: self.backend, workers }, review)?;
            (self.cost, self.was_set) = (Cost::default(), false);
            return Ok(());
        }

        self.loose_index.forget();
        let keep_past = self.keeps_last_tick || self.sensors.columns.may_have_flag(Sensors::SWEPT);
        let sensors_rest = self.sensors.is_at_rest(keep_past);
        let (start, outcome) = (Instant::now(), self.run_stages(dt, review, keep_past, sensors_rest));
        self.is_unordered = outcome.is_err();
        let Self { humans, sensors, workers, stages, .. } = self;
        let cost = outcome.inspect_err(|_| sensors.undo())?;

        humans.commit(workers);
        if !sensors_rest {
            sensors.commit(workers);
        }
        stages.space.sort_positions(&mut humans.columns.positions, workers);
        let order = start.elapsed().saturating_sub(cost.scan + cost.events);
        (self.cost, self.was_set) = (Cost { order, parallel: workers.take_shared_time(), ..cost }, false);
        humans.registry.commit();
        self.lacks_past = false;
        Ok(())
    }

    fn run_stages(&mut self, dt: f64, review: Review<'_>, keep_past: bool, sensors_rest: bool) -> Result<Cost> {
        let Self { humans, sensors, workers, stages, .. } = self;
        humans.registry.close();
        if keep_past {
            humans.keep_past()?;
        }
        if !sensors_rest {
            sensors.begin(humans, keep_past, workers)?;
        }
        stages.tick(&Scene { humans, sensors, backend: self.backend, workers }, dt, review)
    }

    pub fn reserve(&mut self, humans: usize, sensors: usize) -> Result {
        for (name, rows) in [("humans", humans), ("sensors", sensors)] {
            if rows > MAX_ROWS {
                return Err(Error::limit(format_args!("{name} is {rows}, but the most is {MAX_ROWS}")));
            }
        }
        self.humans.reserve(humans)?;
        self.sensors.reserve(sensors)?;
        self.stages.space.grow_for_humans(humans)?;
        self.stages.grow_for_sensors(sensors, &self.sensors.columns)
    }

    pub fn shift(&mut self, offset: [f64; 3]) -> Result {
        if let Some((name, value)) = ["x", "y", "z"].into_iter().zip(offset).find(|(_, value)| !value.is_finite()) {
            return Err(Error::invalid(format_args!("{name} is {value:?}: it must be finite")));
        }
        let Self { humans, sensors, workers, stages, .. } = self;
        humans.shift(Shift(offset), workers);
        sensors.shift(Shift(offset));
        stages.shift(&Scene { humans, sensors, backend: self.backend, workers }, Shift(offset));
        self.loose_index.forget();
        self.is_unordered = true;
        Ok(())
    }

    pub fn copy_from(&mut self, source: &Self) -> Result {
        if self.keeps_last_tick != source.keeps_last_tick {
            return Err(Error::invalid(format_args!("only one of the two worlds was made with KEEP_LAST_TICK")));
        }
        self.make_room(source)?;
        self.mirror(source);
        self.loose_index.forget();
        Ok(())
    }

    /// `review` sees the new humans, and may still refuse them.
    pub fn restore(&mut self, section: Reader<'_>, review: &mut dyn FnMut(&Roll<'_>) -> Result) -> Result {
        let Restored { mut humans, sensors, stages, was_set } = restore(section, self.keeps_last_tick, &self.workers)?;
        humans.unheard.clear();
        review(&Roll::new(&humans))?;
        (self.humans, *self.sensors, self.stages, self.was_set) = (humans, sensors, stages, was_set);
        (self.is_unordered, self.lacks_past, self.cost) = (true, self.was_set, Cost::default());
        self.loose_index.forget();
        Ok(())
    }

    pub fn source(&self) -> Source<'_, R> {
        let Self { humans, sensors, stages, workers, .. } = self;
        Source { humans, sensors, stages, workers, was_set: self.was_set }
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

    pub fn finder(&self) -> Result<Finder<'_, R>> {
        if self.was_set && !self.keeps_last_tick {
            return Err(Error::invalid(format_args!(
                "rows were set since the last tick: query before that, or make the world with KEEP_LAST_TICK"
            )));
        }
        if self.lacks_past {
            return Err(Error::invalid(format_args!("the snapshot was saved after a set call: tick before a query")));
        }
        let space = (!self.is_unordered).then_some(&self.stages.space);
        let search = Search { humans: &self.humans, past: self.was_set, space, backend: self.backend };
        Ok(Finder { search, sensors: &self.sensors, count_only: &self.stages.counters.rows, workers: &self.workers })
    }

    pub fn stats(&self) -> Stats {
        Stats {
            simd: self.backend.simd(),
            threads: self.workers.threads(),
            threads_started: self.workers.threads_started(),
            humans: self.humans.registry.count(),
            sensors: self.sensors.registry.count(),
            members: self.stages.results.members,
            pairs_tested: self.cost.pairs_tested,
            memory_bytes: self.humans.bytes() + self.sensors.bytes() + self.loose_index.bytes() + self.stages.bytes(),
            order_time: self.cost.order,
            scan_time: self.cost.scan,
            event_time: self.cost.events,
            parallel_time: self.cost.parallel,
        }
    }
}
