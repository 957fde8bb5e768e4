//! The point or box that a search by row measures from, and its formula for distance.

use crate::lanes::Lanes;
use crate::real::{Point, Real, difference, is_somewhere, length_squared};

/// What distances are measured from: a box along the world's axes, or a point.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lookout {
    /// Where it is. One that is nowhere sees nobody.
    pub centre: [f64; 3],
    /// Each is 0 or more.
    pub half_size: [f64; 3],
    /// The only realm that it sees.
    pub realm: u64,
}

/// A lookout in the world's precision.
#[derive(Clone, Copy)]
pub(super) struct Post<R> {
    pub centre: Point<R>,
    pub halves: Point<R>,
}

impl<R: Real> Post<R> {
    pub fn new(lookout: &Lookout) -> Option<Self> {
        let [centre, halves] = [lookout.centre, lookout.half_size].map(|point| point.map(R::from_f64));
        is_somewhere(centre).then_some(Self { centre, halves })
    }

    #[inline(always)]
    pub fn distances_squared<L: Lanes<R>>(&self, points: [L; 3]) -> L {
        let [x, y, z] = difference(points, L::splat_point(self.centre));
        let ([a, b, c], zero) = (L::splat_point(self.halves), L::splat(R::ZERO));
        length_squared([(x.abs() - a).max(zero), (y.abs() - b).max(zero), (z.abs() - c).max(zero)])
    }
}
