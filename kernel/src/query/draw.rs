//! The sensors near a point as line segments, each with its state.

use super::view::View;
use crate::error::Result;
use crate::input::{Sensors, Shape, check_radius};
use crate::lanes::Float;
use crate::real::{Point, distance_squared, is_somewhere};
use crate::shapes::{Frame, Pen};
use crate::storage::Buffer;
use crate::tables::{SensorColumns, SensorRow};

/// How a sensor stands, for choosing its colour.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SensorState(pub u32);

impl SensorState {
    /// Its count was 0 at the last tick.
    pub const EMPTY: Self = Self(0);
    /// It was more, and not only through members that linger.
    pub const OCCUPIED: Self = Self(1);
    /// All of its members were outside, with their clocks running.
    pub const LINGERING: Self = Self(2);
    /// It has the flag [`Sensors::DISABLED`].
    pub const DISABLED: Self = Self(3);
}

/// A line of a sensor's outline, in the world's coordinates.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Segment {
    /// One end.
    pub from: [f64; 3],
    /// The other.
    pub to: [f64; 3],
    /// The sensor's id.
    pub sensor: u64,
    /// The same for all of a sensor's segments.
    pub state: SensorState,
    /// The index of the part that it belongs to, or 0 for a sensor without parts.
    pub part: u32,
}

struct Near {
    row: SensorRow,
    lingering: u32,
}

impl<R: Float> View<'_, R> {
    pub fn draw(
        &self,
        columns: &SensorColumns<R>,
        (eye, range, realm): (Point<f64>, f64, u64),
        out: &mut [Segment],
    ) -> Result<u64> {
        check_radius(range)?;
        let near = self.sensors_near(columns, (eye.map(R::from_f64), R::from_f64(range), realm))?;
        let distance = |near: &Near| distance_squared(columns.positions[near.row].map(R::to_f64), eye).sqrt();
        let range = if range.is_finite() { range } else { near.iter().map(distance).fold(0.0, f64::max) };
        let (mut places, mut count) = (out.iter_mut(), 0);
        for &Near { row, lingering } in near.iter() {
            let state = match self.results.count_of(self.layer, row) {
                _ if columns.has_flag(row, Sensors::DISABLED) => SensorState::DISABLED,
                _ if self.sensors.ended.contains(row) => SensorState::EMPTY,
                0 => SensorState::EMPTY,
                count if count == lingering => SensorState::LINGERING,
                _ => SensorState::OCCUPIED,
            };
            let sensor = self.sensors.id(row);
            outline(columns, row, (eye, range), |part, [from, to]| {
                count += 1;
                if let Some(place) = places.next() {
                    *place = Segment { from, to, sensor, state, part };
                }
            });
        }
        Ok(count)
    }

    /// Those that a ball touches, by id. It tries every row, since the order does not know of those just set.
    fn sensors_near(
        &self,
        columns: &SensorColumns<R>,
        (eye, range, realm): (Point<R>, R, u64),
    ) -> Result<Buffer<Near>> {
        let is_near = |&row: &SensorRow| {
            self.sensors.layer(row) == self.layer
                && columns.realms.get(row) == realm
                && is_somewhere(columns.positions[row])
                && is_somewhere(eye)
                && columns.placed(row, &columns.volume(row).with_edges(R::ZERO, true)).holds(eye, range)[0]
        };
        let mut near = Buffer::default();
        near.extend(self.sensors.present.iter().filter(is_near).map(|row| Near { row, lingering: 0 }))?;
        for pair in self.space.cells.loose.iter().filter(|pair| !pair.clock.is_nan()) {
            if let Ok(at) = near.binary_search_by_key(&pair.sensor, |near| near.row) {
                near[at].lingering += 1;
            }
        }
        near.sort_unstable_by_key(|near| self.sensors.id(near.row));
        Ok(near)
    }
}

/// Calls `out` with each segment of a sensor, and the number of its part.
fn outline<R: Float>(
    columns: &SensorColumns<R>,
    row: SensorRow,
    (eye, range): (Point<f64>, f64),
    mut out: impl FnMut(u32, [Point<f64>; 2]),
) {
    let sensor = columns.get(row);
    let whole = Frame::new(sensor.position, sensor.rotation);
    let Some(compound) = columns.forms.compound(row) else {
        let own = Shape { shape: sensor.shape, radius: sensor.radius, size: sensor.size, ..Shape::default() };
        return Pen { frame: whole.of(&own), eye, range, out: &mut |ends| out(0, ends) }.draw(&own, std::iter::empty());
    };
    for (part, (shape, vertices)) in (0..).zip(compound.shapes()) {
        let edges = vertices.clone().zip(vertices.cycle().skip(1)).map(<[_; 2]>::from);
        Pen { frame: whole.of(&shape), eye, range, out: &mut |ends| out(part, ends) }.draw(&shape, edges);
    }
}
