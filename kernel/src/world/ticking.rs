//! The tick, and the questions about what it found.

use super::handle::{World, with_state};
use crate::error::Result;
use crate::parallel::in_default_float_mode;
use crate::query::{Bits, Ids};
use crate::results::Tick;
use crate::tables::Layer;

/// Ticking, and asking about the last tick.
impl World {
    /// Advances every layer by `dt` seconds, which must be finite and 0 or more. Gives the results of [`Layer::HOST`].
    ///
    /// With `d = human - sensor`, and every step rounded to the world's precision, `within(r)` means
    /// `(d.x*d.x + d.y*d.y) + d.z*d.z < r*r`. An authorised human enters, and so becomes a member, when
    /// `within(radius)`. A member that is not `within(radius + exit_margin)` is outside: its first tick outside
    /// starts a clock at 0, each further one adds that tick's `dt`, and it leaves once
    /// `clock >= linger * (1 - 1e-6)`. Coming back clears the clock. Every other [reason](crate::left) to leave takes
    /// effect at once.
    ///
    /// `docs/shapes.md` has the tests for other shapes, bodies and sweeps, and `docs/tick.md` the rules for dwell times, and
    /// `docs/who-counts.md` those for realms and following.
    ///
    /// A tick that would end with more than `max_pairs` members, waiting pairs or passes does not happen.
    pub fn tick(&mut self, dt: f64) -> Result<Tick<'_>> {
        in_default_float_mode(|| with_state!(&mut self.0, state => state.tick(dt, None)))?;
        Ok(self.last_tick(Layer::HOST))
    }

    /// One layer's results. They are empty before the first tick.
    pub fn last_tick(&self, layer: Layer) -> Tick<'_> {
        with_state!(&self.0, state => state.stages.results.tick(layer))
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
