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

/// How closely covers fit.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    Snug,
    /// For worlds in which most links lead to cells without humans, and so cost no time.
    Roomy,
}

impl Fit {
    pub fn for_world(humans: usize, sensors: usize) -> Self {
        if humans < sensors / 256 { Self::Roomy } else { Self::Snug }
    }

    fn slack(self) -> f64 {
        match self {
            Self::Snug => 1.0,
            Self::Roomy => 4.0,
        }
    }
}

/// A sphere around a sensor, with some slack. The sensor can move inside it without changing its links.
#[derive(Clone, Copy)]
pub(super) struct Cover<R> {
    pub centre: Point<R>,
    pub radius: R,
}

impl<R: Real> Cover<R> {
    /// Covers a sensor that has just come from `before`.
    ///
    /// Slack costs links in every tick, and saves new covers in proportion to the speed, so the best is the geometric
    /// mean of the two. `jitter`, from 0 to 1, keeps equal sensors from all outgrowing their covers in the same tick.
    pub fn around(centre: Point<R>, before: Point<R>, reach: R, jitter: f64, fit: Fit) -> Self {
        let (padded, step) = (padded(reach), distance_squared(centre, before).sqrt());
        let times = |length: R, factor: f64| length * R::from_f64(factor);
        let slack = times(step.sqrt() * padded.sqrt(), 4.0).min(times(padded, 0.5));
        let slack = times(slack.max(times(padded, 1.0 / 16.0)), fit.slack() * (0.5 + 0.5 * jitter));
        // It will probably go on the same way. Where rounding or a lack of numbers spoils that, it is centred.
        let lead = R::from_f64(0.7 * slack.to_f64() / step.to_f64());
        let ahead = std::array::from_fn(|axis| centre[axis] + (centre[axis] - before[axis]) * lead);
        let cover = Self { centre: ahead, radius: padded + slack };
        if cover.suits(centre, reach, fit) { cover } else { Self { centre, ..cover } }
    }

    /// Whether it holds all that such a sensor reaches, and is not wastefully large.
    #[inline]
    pub fn suits(&self, centre: Point<R>, reach: R, fit: Fit) -> bool {
        let reach = padded(reach);
        distance_squared(centre, self.centre).sqrt() + reach <= self.radius
            && self.radius <= reach * R::from_f64(1.0 + fit.slack())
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
