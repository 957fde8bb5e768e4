//! The queries by place.

use super::handle::{World, with_state};
use crate::error::Result;
use crate::input::{Filter, Queries, Shape};
use crate::parallel::in_default_float_mode;
use crate::query::Hit;
use crate::tables::Layer;

/// Searching the state of the last tick. A human that is disabled or nowhere is never found.
///
/// Unless the world [keeps](crate::WorldDef::keep_last_tick) that state, these are refused from the first call that
/// sets, removes, lists or blocks anything until the next successful tick.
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
