//! The humans of one cell, as a structure of arrays, and the SIMD tests on them. A block goes in; bit masks come out.

use std::ops::Range;

use super::geometry::Bounds;
use crate::lanes::Lanes;
use crate::real::{Point, Real, distance_squared};
use crate::storage::{prefetch, prefetch_all};
use crate::tables::{HumanRow, Sphere};

/// Humans in a full block: one for each bit of a mask.
pub(crate) const LANES: usize = 64;

/// Lanes are tested in whole groups, so no loop has a tail. What vacant lanes give is masked off.
pub(crate) const GROUP: usize = 8;

/// The groups from the first of `lanes` to the last. There must be one.
#[inline(always)]
pub(crate) fn groups_of(lanes: u64) -> Range<usize> {
    lanes.trailing_zeros() as usize / GROUP..lanes.ilog2() as usize / GROUP + 1
}

#[repr(C, align(64))]
pub(crate) struct Block<R> {
    pub rows: [HumanRow; LANES],
    pub axes: [[R; LANES]; 3],
}

impl<R: Real> Block<R> {
    pub fn new() -> Self {
        Self { rows: [HumanRow::default(); LANES], axes: [[R::ZERO; LANES]; 3] }
    }

    #[inline(always)]
    pub fn position(&self, lane: usize) -> Point<R> {
        [self.axes[0][lane], self.axes[1][lane], self.axes[2][lane]]
    }

    #[inline(always)]
    pub fn set_position(&mut self, lane: usize, position: Point<R>) {
        [self.axes[0][lane], self.axes[1][lane], self.axes[2][lane]] = position;
    }

    /// Starts loading the rows and the positions of some lanes.
    #[inline(always)]
    pub fn prefetch(&self, lanes: u64) {
        if lanes != 0 {
            let groups = groups_of(lanes);
            prefetch_all(&self.rows[groups.start * GROUP..groups.end * GROUP]);
            self.prefetch_positions(groups);
        }
    }

    /// Starts loading the row of the first of some lanes.
    #[inline(always)]
    pub fn prefetch_row(&self, lanes: u64) {
        prefetch(self.rows.as_ptr().wrapping_add(lanes.trailing_zeros() as usize));
    }

    #[inline(always)]
    pub fn prefetch_positions(&self, groups: Range<usize>) {
        self.axes.iter().for_each(|values| prefetch_all(&values[groups.start * GROUP..groups.end * GROUP]));
    }

    /// The lanes of `groups` that are within the sphere's inner edge, and those between its two edges. Bit 0 is the
    /// first lane of the first of the groups.
    #[inline(always)]
    pub fn within<L: Lanes<R>>(&self, groups: Range<usize>, sphere: &Sphere<R>) -> (u64, u64) {
        let [x, y, z] = &self.axes;
        let (first, len) = (groups.start * GROUP, groups.len() * GROUP);
        let (x, y, z) = (&x[first..][..len], &y[first..][..len], &z[first..][..len]);
        let centre = [L::splat(sphere.centre[0]), L::splat(sphere.centre[1]), L::splat(sphere.centre[2])];
        macro_rules! masks {
            ($($edge:ident),*) => {{
                $(let mut $edge = 0;)*
                for vector in 0..len / L::WIDTH {
                    let lane = vector * L::WIDTH;
                    let humans = [L::load(&x[lane..]), L::load(&y[lane..]), L::load(&z[lane..])];
                    let distance = distance_squared(humans, centre);
                    $($edge |= distance.below(L::splat(sphere.$edge)) << lane;)*
                }
                [$($edge),*]
            }};
        }
        if sphere.inner < sphere.outer {
            let [inner, outer] = masks!(inner, outer);
            (inner, outer ^ inner)
        } else {
            (masks!(inner)[0], 0)
        }
    }

    /// The lanes of `groups` that are in the box. A NaN is in none.
    #[inline(always)]
    pub fn inside<L: Lanes<R>>(&self, groups: Range<usize>, bounds: &Bounds<R>) -> u64 {
        let mut inside = 0;
        for vector in groups.start * GROUP / L::WIDTH..groups.end * GROUP / L::WIDTH {
            let (lane, mut mask) = (vector * L::WIDTH, u64::MAX);
            for (axis, values) in self.axes.iter().enumerate() {
                let values = L::load(&values[lane..]);
                mask &= L::splat(bounds.low[axis]).at_most(values) & values.at_most(L::splat(bounds.high[axis]));
            }
            inside |= mask << lane;
        }
        inside
    }
}
