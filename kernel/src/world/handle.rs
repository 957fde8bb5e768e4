//! The world itself, which holds a state of either precision, and what concerns it as a whole.

use std::fmt;

use super::def::{MAX_THREADS, Precision, WorldDef};
use crate::budget::DEFAULT_MAX_PAIRS;
use crate::error::Result;
use crate::lanes::Backend;
use crate::parallel::{Jobs, Workers};
use crate::state::State;
use crate::stats::Stats;

/// Humans, sensors, and who is inside what. Dropping it waits for its threads to end.
///
/// Set and remove calls only record what the next [`tick`](Self::tick) will see. Questions about membership are
/// answered as of the last tick, whatever was set or removed since, and an id that it did not know has no pairs.
pub struct World(pub(super) AnyState);

#[allow(clippy::large_enum_variant, reason = "the variants are nearly the same size, and boxing can fail")]
pub(super) enum AnyState {
    F32(State<f32>),
    F64(State<f64>),
}

/// Runs a body on the state of either precision.
macro_rules! with_state {
    ($any:expr, $state:ident => $body:expr) => {
        match $any {
            $crate::world::handle::AnyState::F32($state) => $body,
            $crate::world::handle::AnyState::F64($state) => $body,
        }
    };
}
pub(super) use with_state;

/// The world as a whole.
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

    /// Makes room for this many humans and sensors in all, so that the set calls that add them need not grow a table.
    pub fn reserve(&mut self, humans: usize, sensors: usize) -> Result {
        with_state!(&mut self.0, state => state.reserve(humans, sensors))
    }

    /// Changes the most members that a tick may end with. 0 is [`DEFAULT_MAX_PAIRS`].
    pub fn set_max_pairs(&mut self, max_pairs: u64) {
        let max_pairs = if max_pairs == 0 { DEFAULT_MAX_PAIRS } else { max_pairs };
        with_state!(&mut self.0, state => state.stages.max_pairs = max_pairs);
    }

    /// The precision that the world was made with.
    pub fn precision(&self) -> Precision {
        if matches!(self.0, AnyState::F32(_)) { Precision::F32 } else { Precision::F64 }
    }

    /// The most members that a tick may end with.
    pub fn max_pairs(&self) -> u64 {
        with_state!(&self.0, state => state.stages.max_pairs)
    }

    /// What the last tick cost, and what the world holds now.
    pub fn stats(&self) -> Stats {
        with_state!(&self.0, state => state.stats())
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("World").field(&self.stats()).finish()
    }
}
