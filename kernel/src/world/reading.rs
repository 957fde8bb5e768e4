//! The calls that give back what was set.

use super::handle::{World, with_state};
use crate::error::Result;
use crate::parallel::in_default_float_mode;
use crate::query::Segment;
use crate::tables::{Human, Layer, Sensor};

/// Reading back what was set, which the next tick will see.
impl World {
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
    pub fn draw_sensors(
        &self,
        layer: Layer,
        point: [f64; 3],
        radius: f64,
        realm: u64,
        out: &mut [Segment],
    ) -> Result<u64> {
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
