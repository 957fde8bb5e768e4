//! The public face of the kernel. It picks the precision, sets the floating-point mode, and forwards.

use std::fmt;

use crate::budget::DEFAULT_MAX_PAIRS;
use crate::error::{Error, Result};
use crate::input::{Filter, Humans, Queries, Sensors, Shape};
use crate::lanes::{Backend, Simd};
use crate::parallel::{Jobs, Workers, in_default_float_mode};
use crate::query::{Bits, Hit, Ids, Outlook, Roll, Segment};
use crate::results::{Pair, Tick};
use crate::snapshot::{self, Reader, Writer};
use crate::state::{State, Stats};
use crate::tables::{Human, Layer, Sensor};

/// The most threads that a world uses.
pub const MAX_THREADS: usize = 256;

/// How lengths are stored and computed. Times are always `f64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// Single precision, which is the faster.
    #[default]
    F32,
    /// Double precision, for large worlds.
    F64,
}

/// How to make a [`World`]. Neither the threads nor the back end affects results.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct WorldDef {
    threads: usize,
    precision: Precision,
    simd: Option<Simd>,
    max_pairs: u64,
    keep_last_tick: bool,
}

impl WorldDef {
    /// Uses at most this many threads, up to [`MAX_THREADS`]. The default of 0 is one for each core, and 1 is only
    /// the caller's. None is started until the world is large enough to gain from it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The precision of lengths.
    pub fn precision(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    /// Uses this back end instead of the best that the processor has.
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd: Some(simd), ..self }
    }

    /// The most members that all sensors may have together. 0 is [`DEFAULT_MAX_PAIRS`].
    pub fn max_pairs(self, max_pairs: u64) -> Self {
        Self { max_pairs, ..self }
    }

    /// Keeps a copy of what the last tick saw, so that [queries](World::find_humans) also work after set calls.
    pub fn keep_last_tick(self, keep_last_tick: bool) -> Self {
        Self { keep_last_tick, ..self }
    }
}

/// Humans, sensors, and who is inside what. Dropping it waits for its threads to end.
///
/// Set and remove calls only record what the next [`tick`](Self::tick) will see. Questions about membership are
/// answered as of the last tick, whatever was set or removed since, and an id that it did not know has no pairs.
pub struct World(AnyState);

#[allow(clippy::large_enum_variant, reason = "the variants are nearly the same size, and boxing can fail")]
enum AnyState {
    F32(State<f32>),
    F64(State<f64>),
}

macro_rules! with_state {
    ($any:expr, $state:ident => $body:expr) => {
        match $any {
            AnyState::F32($state) => $body,
            AnyState::F64($state) => $body,
        }
    };
}

/// The body of a call that changes the tables.
macro_rules! change {
    ($world:expr, $state:ident => $body:expr) => {
        in_default_float_mode(|| with_state!(&mut $world.0, $state => $body.inspect(|_| $state.was_set = true)))
    };
    ($world:expr, $state:ident, surely => $body:expr) => {
        with_state!(&mut $world.0, $state => {
            $state.was_set = true;
            $body
        })
    };
}

/// Changing the world.
impl World {
    /// An empty world. Fails if the processor lacks the back end that `def` asks for.
    pub fn new(def: WorldDef) -> Result<Self> {
        let backend = Backend::choose(def.simd)?;
        let workers = Workers::new(def.threads, MAX_THREADS)?;
        let mut world = Self(match def.precision {
            Precision::F32 => AnyState::F32(State::new(backend, workers, def.keep_last_tick)?),
            Precision::F64 => AnyState::F64(State::new(backend, workers, def.keep_last_tick)?),
        });
        world.set_max_pairs(def.max_pairs);
        Ok(world)
    }

    /// Shares its work out through the host's job system from now on, in as many jobs as it may use
    /// [threads](WorldDef::threads). It ends any thread of its own, and starts none. Results are the same.
    pub fn use_jobs(&mut self, jobs: impl Jobs) -> Result {
        with_state!(&mut self.0, state => state.workers.use_jobs(jobs))
    }

    /// Adds the ids that are new and updates the others. The last write to an id wins.
    ///
    /// A position with a coordinate that is NaN, or beyond ±1e18 once stored, is no error: that human is nowhere
    /// until it gets a good one.
    pub fn set_humans(&mut self, rows: &Humans<'_>) -> Result {
        change!(self, state => state.humans.set(rows, &state.workers))
    }

    /// Like [`set_humans`](Self::set_humans), for the sensors of one layer.
    pub fn set_sensors(&mut self, layer: Layer, rows: &Sensors<'_>) -> Result {
        change!(self, state => state.sensors.set(layer, rows, &state.workers))
    }

    /// Makes a sensor, which must exist, a compound volume. The parts move and turn with it, replace its own shape and
    /// any earlier parts, and act as one. With no parts, the sensor has its own shape again.
    pub fn set_parts<'a>(&mut self, layer: Layer, sensor: u64, parts: impl IntoIterator<Item = Shape<'a>>) -> Result {
        self.set_any_parts(layer, sensor, &mut parts.into_iter())
    }

    fn set_any_parts(&mut self, layer: Layer, sensor: u64, parts: &mut dyn Iterator<Item = Shape<'_>>) -> Result {
        change!(self, state => state.sensors.set_parts(layer, sensor, parts))
    }

    /// Gives a sensor, which must exist, a list of the only ids that it admits. They need not exist yet. Its masks
    /// still apply, and an empty list admits nobody.
    pub fn set_list(&mut self, layer: Layer, sensor: u64, humans: &[u64]) -> Result {
        change!(self, state => state.sensors.set_list(layer, sensor, humans))
    }

    /// Takes away a sensor's list, so that it admits any id. An unknown sensor is ignored.
    pub fn clear_list(&mut self, layer: Layer, sensor: u64) {
        change!(self, state, surely => state.sensors.clear_list(layer, sensor));
    }

    /// Keeps the sensor of each pair, which must exist, from admitting that id. A block lasts until it is lifted or the
    /// sensor is removed, whatever becomes of the human.
    pub fn block_pairs(&mut self, layer: Layer, pairs: &[Pair]) -> Result {
        change!(self, state => state.sensors.block(layer, pairs.iter().map(|pair| (pair.sensor, pair.human)), true))
    }

    /// Lifts blocks. Pairs that are not blocked are ignored.
    pub fn unblock_pairs(&mut self, layer: Layer, pairs: &[Pair]) -> Result {
        change!(self, state => state.sensors.block(layer, pairs.iter().map(|pair| (pair.sensor, pair.human)), false))
    }

    /// Unknown ids are ignored. An id that is removed and set again is a new human, with the defaults: the old one's
    /// pairs leave and the new one's enter, in the same tick if need be.
    pub fn remove_humans(&mut self, ids: &[u64]) {
        change!(self, state, surely => state.humans.remove(ids));
    }

    /// Like [`remove_humans`](Self::remove_humans), for the sensors of one layer.
    pub fn remove_sensors(&mut self, layer: Layer, ids: &[u64]) {
        change!(self, state, surely => state.sensors.remove(layer, ids));
    }

    /// Removes every human that no set call has named since the last tick, and says how many those were. A tick that
    /// was refused does not count.
    pub fn remove_unset_humans(&mut self) -> usize {
        change!(self, state, surely => state.humans.remove_unset())
    }

    /// Adds `offset`, which must be finite, to the position of every human and sensor that is somewhere, and to where
    /// each was at the last tick. So only rounding can cause an event or a pass, and clocks keep running.
    pub fn shift(&mut self, offset: [f64; 3]) -> Result {
        change!(self, state => state.shift(offset))
    }

    /// Makes room for this many humans and sensors in all, so that the set calls that add them need not grow a table.
    pub fn reserve(&mut self, humans: usize, sensors: usize) -> Result {
        with_state!(&mut self.0, state => state.reserve(humans, sensors))
    }

    /// Changes the most members that a tick may end with. 0 is [`DEFAULT_MAX_PAIRS`].
    pub fn set_max_pairs(&mut self, max_pairs: u64) {
        let max_pairs = if max_pairs == 0 { DEFAULT_MAX_PAIRS } else { max_pairs };
        with_state!(&mut self.0, state => state.stages.max_pairs = max_pairs);
    }

    /// Advances every layer by `dt` seconds, which must be finite and 0 or more. Gives the results of [`Layer::HOST`].
    ///
    /// With `d = human - sensor`, and every step rounded to the world's precision, `within(r)` means
    /// `(d.x*d.x + d.y*d.y) + d.z*d.z < r*r`. An authorised human enters, and so becomes a member, when
    /// `within(radius)`. A member that is not `within(radius + exit_margin)` is outside: its first tick outside
    /// starts a clock at 0, each further one adds that tick's `dt`, and it leaves once
    /// `clock >= linger * (1 - 1e-6)`. Coming back clears the clock. Every other [reason](crate::left) to leave takes
    /// effect at once.
    ///
    /// `docs/shapes.md` has the tests for other shapes, bodies and sweeps, and `docs/who-counts.md` the rules for dwell
    /// times, realms and following.
    ///
    /// A tick that would end with more than `max_pairs` members, waiting pairs or passes does not happen.
    pub fn tick(&mut self, dt: f64) -> Result<Tick<'_>> {
        in_default_float_mode(|| with_state!(&mut self.0, state => state.tick(dt, None)))?;
        Ok(self.last_tick(Layer::HOST))
    }

    /// Ticks, but first shows `review` what the tick has found. If that fails, the tick does not happen.
    ///
    /// So code that is built on a world can do all that may fail, and then follow the tick in a step that cannot.
    pub fn tick_with(&mut self, dt: f64, mut review: impl FnMut(&mut Outlook<'_>) -> Result) -> Result<Tick<'_>> {
        self.tick_with_any(dt, &mut review)?;
        Ok(self.last_tick(Layer::HOST))
    }

    fn tick_with_any(&mut self, dt: f64, review: &mut dyn FnMut(&mut Outlook<'_>) -> Result) -> Result {
        in_default_float_mode(|| with_state!(&mut self.0, state => state.tick(dt, Some(review))))
    }
}

/// Saving and rewinding. A world's state includes `max_pairs` and whatever was set since the last tick, but not its
/// threads or back end.
impl World {
    /// Makes this world a copy of one with the same precision and [`keep_last_tick`](WorldDef::keep_last_tick). It
    /// allocates only where it has not held as much since it was made or restored.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        match (&mut self.0, &source.0) {
            (AnyState::F32(own), AnyState::F32(source)) => own.copy_from(source),
            (AnyState::F64(own), AnyState::F64(source)) => own.copy_from(source),
            _ => Err(Error::invalid(format_args!("the two worlds differ in precision"))),
        }
    }

    /// A hash of all that a snapshot would hold. Worlds that had the same calls have the same, on any machine.
    pub fn state_hash(&self) -> u64 {
        in_default_float_mode(|| with_state!(&self.0, state => state.source().hash()))
    }

    /// The bytes that [`save`](Self::save) would write.
    pub fn snapshot_size(&self) -> u64 {
        in_default_float_mode(|| with_state!(&self.0, state => state.source().size()))
    }

    /// Writes a snapshot to the start of `out`, and gives its size. `docs/snapshots.md` has the format.
    pub fn save(&self, out: &mut [u8]) -> Result<usize> {
        self.save_before(out, 0, &mut |_| {})
    }

    /// Takes on the state of a snapshot with the same precision, so that every later tick is what it would have been
    /// in the world that was saved. Until then the last tick has its counts and members, but no events.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result {
        self.restore_section(snapshot::open(snapshot, &[])?.0, &mut |_| Ok(()))
    }

    /// Saves, with `size` more bytes of sections after the world's own.
    pub(crate) fn save_before(
        &self,
        out: &mut [u8],
        size: u64,
        sections: &mut dyn FnMut(&mut Writer<'_>),
    ) -> Result<usize> {
        in_default_float_mode(|| with_state!(&self.0, state => state.source().save(out, size, sections)))
    }

    pub(crate) fn restore_section(
        &mut self,
        section: Reader<'_>,
        review: &mut dyn FnMut(&Roll<'_>) -> Result,
    ) -> Result {
        in_default_float_mode(|| with_state!(&mut self.0, state => state.restore(section, review)))
    }
}

/// For the [toolkit](crate::toolkit).
#[doc(hidden)]
impl World {
    pub fn roll(&self) -> Roll<'_> {
        with_state!(&self.0, state => Roll::new(&state.humans))
    }

    /// Empties [`Roll::unheard`].
    pub fn clear_unheard(&mut self) {
        with_state!(&mut self.0, state => state.humans.unheard.clear());
    }

    pub fn workers(&self) -> &Workers {
        with_state!(&self.0, state => &state.workers)
    }
}

/// Asking about the last tick.
impl World {
    /// One layer's results. They are empty before the first tick.
    pub fn last_tick(&self, layer: Layer) -> Tick<'_> {
        with_state!(&self.0, state => state.stages.results.tick(layer))
    }

    /// What the last tick cost, and what the world holds now.
    pub fn stats(&self) -> Stats {
        with_state!(&self.0, state => state.stats())
    }

    /// A sensor's entry in [`Tick::counts`].
    pub fn count(&self, layer: Layer, sensor: u64) -> u32 {
        with_state!(&self.0, state => state.view(layer).count(sensor))
    }

    /// Whether a human is a member of a sensor, lingering or not.
    pub fn is_inside(&self, layer: Layer, sensor: u64, human: u64) -> Result<bool> {
        with_state!(&self.0, state => state.view(layer).is_inside(sensor, human))
    }

    /// Writes a sensor's members to `out`, ascending, as far as they fit. Gives how many there are in all.
    pub fn members(&self, layer: Layer, sensor: u64, out: &mut [u64]) -> Result<usize> {
        in_default_float_mode(|| with_state!(&self.0, state => state.view(layer).members(sensor, out)))
    }

    /// Writes the sensors that a human is a member of to `out`, as [`members`](Self::members) does.
    pub fn sensors_of(&self, layer: Layer, human: u64, out: &mut [u64]) -> Result<usize> {
        with_state!(&self.0, state => state.view(layer).sensors_of(human, out))
    }

    /// Writes a bit matrix with a row for each of `sensors` and a column for each of `humans`.
    ///
    /// A row has `humans.len().div_ceil(64)` words, and `out` must be exactly as long as all rows. Bit `b` of word
    /// `w` is about human `64 * w + b` of the list. Spare bits are 0.
    pub fn copy_bits(&self, layer: Layer, which: Bits, sensors: Ids<'_>, humans: Ids<'_>, out: &mut [u64]) -> Result {
        in_default_float_mode(|| with_state!(&self.0, state => state.view(layer).bits(which, sensors, humans, out)))
    }
}

/// Searching the state of the last tick. A human that is disabled or nowhere is never found.
///
/// Unless the world [keeps](WorldDef::keep_last_tick) that state, these are refused from the first call that sets,
/// removes, lists or blocks anything until the next successful tick.
impl World {
    /// Writes the humans within any of some shapes to `out`, as [`members`](Self::members) does.
    pub fn find_humans<'a>(
        &self,
        parts: impl IntoIterator<Item = Shape<'a>>,
        filter: Filter,
        out: &mut [u64],
    ) -> Result<usize> {
        self.find_in_any(&mut parts.into_iter(), filter, out)
    }

    fn find_in_any(
        &self,
        parts: &mut dyn Iterator<Item = Shape<'_>>,
        filter: Filter,
        out: &mut [u64],
    ) -> Result<usize> {
        in_default_float_mode(|| with_state!(&self.0, state => state.finder()?.humans(parts, filter, out)))
    }

    /// Writes the enabled sensors of a realm whose shape holds a point to `out`, as [`members`](Self::members) does.
    /// Margins and masks play no part.
    pub fn find_sensors(&self, layer: Layer, point: [f64; 3], realm: u64, out: &mut [u64]) -> Result<usize> {
        in_default_float_mode(|| with_state!(&self.0, state => Ok(state.finder()?.sensors(layer, point, realm, out))))
    }

    /// Fills `out` with the humans nearest to a point, ascending by distance and then by id, and says how many it
    /// wrote. It looks only at those within `radius`, which may be infinite.
    pub fn find_nearest(&self, point: [f64; 3], radius: f64, filter: Filter, out: &mut [Hit]) -> Result<usize> {
        in_default_float_mode(|| with_state!(&self.0, state => state.finder()?.nearest(point, radius, filter, out)))
    }

    /// Finds the humans within each of many spheres, in parallel, and gives how many hits there are in all.
    ///
    /// `starts` must have one more item than there are queries. The hits of query `i`, ascending by id, are
    /// `out[starts[i]..starts[i + 1]]`, as far as they fit.
    pub fn find_humans_batch(&self, queries: &Queries<'_>, starts: &mut [u64], out: &mut [Hit]) -> Result<u64> {
        in_default_float_mode(|| with_state!(&self.0, state => state.finder()?.batch(queries, starts, out)))
    }
}

/// Reading back what was set, which the next tick will see.
impl World {
    /// The precision that the world was made with.
    pub fn precision(&self) -> Precision {
        if matches!(self.0, AnyState::F32(_)) { Precision::F32 } else { Precision::F64 }
    }

    /// The most members that a tick may end with.
    pub fn max_pairs(&self) -> u64 {
        with_state!(&self.0, state => state.stages.max_pairs)
    }

    /// A human's row, if it exists.
    pub fn human(&self, id: u64) -> Option<Human> {
        in_default_float_mode(|| with_state!(&self.0, state => state.humans.get(id)))
    }

    /// A sensor's row, if it exists.
    pub fn sensor(&self, layer: Layer, id: u64) -> Option<Sensor> {
        in_default_float_mode(|| with_state!(&self.0, state => state.sensors.get(layer, id)))
    }

    /// Writes the outlines of a realm's sensors that come within `radius` of a point, ascending by sensor, as far as
    /// they fit. Gives how many segments there are in all. Each has its sensor's state as of the last tick.
    pub fn draw(&self, layer: Layer, point: [f64; 3], radius: f64, realm: u64, out: &mut [Segment]) -> Result<u64> {
        let view = (point, radius, realm);
        in_default_float_mode(
            || with_state!(&self.0, state => state.view(layer).draw(&state.sensors.columns, view, out)),
        )
    }

    /// Writes the ids of all humans to `out`, as [`members`](Self::members) does.
    pub fn human_ids(&self, out: &mut [u64]) -> Result<usize> {
        with_state!(&self.0, state => state.view(Layer::HOST).human_ids(out))
    }

    /// Writes the ids of a layer's sensors to `out`, as [`members`](Self::members) does.
    pub fn sensor_ids(&self, layer: Layer, out: &mut [u64]) -> Result<usize> {
        with_state!(&self.0, state => state.view(layer).sensor_ids(out))
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("World").field(&self.stats()).finish()
    }
}
