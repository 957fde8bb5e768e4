//! Boxes, and the padded spheres that decide which cells a sensor is linked to.

use crate::lanes::Float;
use crate::real::{Point, Real, distance_squared};

/// A box that includes its faces. Neighbouring cells share one, so that humans at a single point can be divided.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bounds<R> {
    pub low: Point<R>,
    pub high: Point<R>,
}

impl<R: Real> Bounds<R> {
    /// Holds exactly the positions that are somewhere.
    pub fn everywhere() -> Self {
        Self { low: [R::ZERO - R::FARTHEST; 3], high: [R::FARTHEST; 3] }
    }

    /// What `union` leaves unchanged.
    pub fn empty() -> Self {
        let Self { low, high } = Self::everywhere();
        Self { low: high, high: low }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            low: std::array::from_fn(|axis| self.low[axis].min(other.low[axis])),
            high: std::array::from_fn(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    pub fn halves(self, axis: usize, plane: R) -> [Self; 2] {
        let (mut lower, mut upper) = (self, self);
        (lower.high[axis], upper.low[axis]) = (plane, plane);
        [lower, upper]
    }

    #[inline(always)]
    pub fn clamp(&self, point: Point<R>) -> Point<R> {
        std::array::from_fn(|axis| point[axis].max(self.low[axis]).min(self.high[axis]))
    }

    /// The least squared distance that the scan could compute for a point of this box.
    #[inline(always)]
    pub fn nearest(&self, centre: Point<R>) -> R {
        distance_squared(self.clamp(centre), centre)
    }
}

impl<R: Float> Bounds<R> {
    /// Whether the first three numbers are a point of the box, as a NaN is not.
    #[inline(always)]
    pub fn holds(&self, point: &[R; 4]) -> bool {
        let ([a, b, c], [x, y, z]) = (self.low, self.high);
        R::each_between(point, [a, b, c, c], [x, y, z, z]) & 0b111 == 0b111
    }
}

/// A sphere around a sensor, with some slack. The sensor can move inside it without changing its links.
#[derive(Clone, Copy)]
pub(crate) struct Cover<R> {
    pub centre: Point<R>,
    pub radius: R,
}

impl<R: Real> Cover<R> {
    /// Covers a sensor that has just moved by `step`. `jitter`, from 0 to 1, keeps equal sensors from all outgrowing
    /// their covers in the same tick.
    pub fn around(centre: Point<R>, reach: R, step: R, jitter: f64) -> Self {
        let reach = padded(reach);
        let slack = (step * R::from_f64(64.0)).max(reach * R::from_f64(1.0 / 16.0)).min(reach * R::from_f64(0.5));
        Self { centre, radius: reach + slack * R::from_f64(0.5 + 0.5 * jitter) }
    }

    /// Whether it holds all that such a sensor reaches, and is not wastefully large.
    #[inline]
    pub fn suits(&self, centre: Point<R>, reach: R) -> bool {
        let reach = padded(reach);
        distance_squared(centre, self.centre).sqrt() + reach <= self.radius && self.radius <= reach + reach
    }

    #[inline(always)]
    pub fn overlaps(&self, bounds: &Bounds<R>) -> bool {
        bounds.nearest(self.centre) <= self.radius * self.radius
    }
}

/// Rounding and underflow let `within(reach)` accept points a little beyond `reach`. This is well beyond those.
fn padded<R: Real>(reach: R) -> R {
    reach * R::from_f64(1.0001) + R::TINY
}
