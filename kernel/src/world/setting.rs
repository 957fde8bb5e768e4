//! The calls that change the tables. They only record what the next tick will see.

use super::handle::{World, with_state};
use crate::error::Result;
use crate::input::{Humans, Sensors, Shape};
use crate::parallel::in_default_float_mode;
use crate::results::Pair;
use crate::tables::Layer;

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

/// Setting and removing.
impl World {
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
}
