//! Boxes along the axes.

use crate::lanes::Float;
use crate::real::{Point, ROUNDING, Real, distance_squared, length_squared, padded};

/// A box that includes its faces. Neighbouring cells share one, so that humans at a single point can be divided.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Bounds<R> {
    pub low: Point<R>,
    pub high: Point<R>,
}

impl<R: Real> Bounds<R> {
    /// Holds exactly the positions that are somewhere.
    pub fn everywhere() -> Self {
        Self::centred([R::FARTHEST; 3])
    }

    /// What `union` leaves unchanged.
    pub fn empty() -> Self {
        Self::centred([-R::INFINITY; 3])
    }

    /// Around the origin.
    pub fn centred(halves: Point<R>) -> Self {
        Self { low: halves.map(|half| -half), high: halves }
    }

    pub fn at(point: Point<R>) -> Self {
        Self { low: point, high: point }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            low: std::array::from_fn(|axis| self.low[axis].min(other.low[axis])),
            high: std::array::from_fn(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    pub fn halves(self, axis: usize, plane: R) -> [Self; 2] {
        // A write at `axis` would go through memory, and stall the next read of the whole corner.
        let moved = |corner: Point<R>| std::array::from_fn(|other| if other == axis { plane } else { corner[other] });
        [Self { high: moved(self.high), ..self }, Self { low: moved(self.low), ..self }]
    }

    /// Every position that a body of this radius can touch from inside the box, however the test rounds.
    #[inline]
    pub fn grown(self, body: R) -> Self {
        if body == R::ZERO {
            return self;
        }
        let up = |coordinate: R| (coordinate + padded(body)).next_up().min(R::FARTHEST);
        Self { low: self.low.map(|low| -up(-low)), high: self.high.map(up) }
    }

    /// The sum of the sizes of its finite coordinates. Rounding errors are in proportion to it.
    pub fn magnitude(&self) -> R {
        let sizes = self.low.iter().chain(&self.high).map(|coordinate| coordinate.abs());
        sizes.filter(|&size| size < R::INFINITY).fold(R::ZERO, |sum, size| sum + size)
    }

    /// Moved by `offset`, and widened well beyond any rounding in that.
    pub fn shifted(self, offset: Point<R>) -> Self {
        let slack = offset.map(|offset| offset.abs() * R::from_f64(ROUNDING));
        Self {
            low: std::array::from_fn(|axis| self.low[axis] + offset[axis] - slack[axis]),
            high: std::array::from_fn(|axis| self.high[axis] + offset[axis] + slack[axis]),
        }
    }

    /// All that it passes over while it moves by `step`, widened likewise.
    pub fn swept(self, step: Point<R>) -> Self {
        let slack = Self::at(step).magnitude() * R::from_f64(ROUNDING);
        Self {
            low: std::array::from_fn(|axis| self.low[axis] + step[axis].min(R::ZERO) - slack),
            high: std::array::from_fn(|axis| self.high[axis] + step[axis].max(R::ZERO) + slack),
        }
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

    /// The squared distance to a box that is given relative to `origin`. It never falls as this box shrinks.
    #[inline(always)]
    pub fn gap_squared(&self, origin: Point<R>, other: &Self) -> R {
        length_squared(std::array::from_fn(|axis| {
            let (low, high) = (self.low[axis] - origin[axis], self.high[axis] - origin[axis]);
            (low - other.high[axis]).max(other.low[axis] - high).max(R::ZERO)
        }))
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
