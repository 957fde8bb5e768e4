//! The inner loops for the two commonest cases: boxes against points, and spheres against bodies.
//!
//! Some humans and their masks stay in registers while all the volumes go by, so a volume costs little but its
//! arithmetic. Both give what [`Crowd::test`] would for the inner edge.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::crowd::{CROWD, Crowd};
use super::solid::{Form, Solid};
use super::volume::Volume;
use crate::lanes::Lanes;
use crate::real::{Point, Real, dot, length_squared};

/// Up to 32 volumes, from the highest bit of a mask down.
///
/// Its alignment also aligns the stack, where a spilt vector that lay across two pages would double the time.
#[repr(align(64))]
pub(crate) struct Batch<'a, R> {
    solids: ArrayVec<(&'a Solid<R>, Point<R>), { u32::BITS as usize }>,
    /// Spheres if the crowd has bodies, and otherwise boxes.
    form: Form,
}

impl<'a, R: Real> Batch<'a, R> {
    #[inline(always)]
    pub fn new(crowd: &Crowd<R>) -> Self {
        Self { solids: ArrayVec::new(), form: if crowd.largest > R::ZERO { Form::Sphere } else { Form::Box } }
    }

    /// Gives a volume the next bit, and says whether the batch can test it. If not, that bit will mean nothing.
    #[inline(always)]
    pub fn push(&mut self, volume: &'a Volume<R>, centre: Point<R>) -> bool {
        self.solids.push((&volume.solid, centre));
        volume.is_bare & (volume.form == self.form)
    }

    /// Writes each human's mask of the volumes that it is within.
    #[inline(always)]
    pub fn test<L: Lanes<R>>(&self, crowd: &Crowd<R>, masks: &mut [u32; CROWD]) {
        let (vectors, mut first) = (crowd.len.min(CROWD).div_ceil(L::WIDTH), 0);
        while first < vectors {
            first += match (self.form, vectors - first) {
                (Form::Box, 1) => self.test_some::<L, 1, true>(crowd, first, masks),
                (Form::Box, _) => self.test_some::<L, 2, true>(crowd, first, masks),
                (_, ..=2) => self.test_some::<L, 2, false>(crowd, first, masks),
                (_, 3 | 5 | 6) => self.test_some::<L, 3, false>(crowd, first, masks),
                _ => self.test_some::<L, 4, false>(crowd, first, masks),
            };
        }
    }

    /// Tests `VECTORS` vectors of humans from the `first`, and says how many that was.
    #[inline(always)]
    fn test_some<L: Lanes<R>, const VECTORS: usize, const BOXES: bool>(
        &self,
        crowd: &Crowd<R>,
        first: usize,
        out: &mut [u32; CROWD],
    ) -> usize {
        let (mut masks, zero) = ([L::Masks::zeroed(); VECTORS], L::splat(R::ZERO));
        let lane = |vector: usize| (first + vector) * L::WIDTH % CROWD;
        for (solid, centre) in &self.solids {
            // Each step serves all vectors before the next, which needs the fewest registers. This way round the humans
            // are memory operands, and the sizes of the offsets are the same.
            let (mut offsets, mut depths) = ([[zero; 3]; VECTORS], [zero; VECTORS]);
            for (axis, column) in crowd.axes.iter().enumerate() {
                for (vector, offset) in offsets.iter_mut().enumerate() {
                    offset[axis] = L::splat(centre[axis]) - L::load(&column[lane(vector)..]);
                }
            }
            for axis in 0..if BOXES { 3 } else { 0 } {
                let (along, half) = (L::splat_point(solid.axes.0[axis]), L::splat(solid.lengths[axis]));
                for (depth, offset) in depths.iter_mut().zip(offsets) {
                    let overhang = dot(along, offset).abs() - half;
                    *depth = if axis == 0 { overhang } else { depth.max(overhang) };
                }
            }
            for (vector, masks) in masks.iter_mut().enumerate() {
                *masks = if BOXES {
                    // The greatest overhang is below 0 exactly where the measure is.
                    depths[vector].push_below(zero, *masks)
                } else {
                    let reach = L::splat(solid.skin) + L::load(&crowd.bodies[lane(vector)..]);
                    length_squared(offsets[vector]).push_below(reach * reach, *masks)
                };
            }
        }
        for (vector, masks) in masks.into_iter().enumerate() {
            L::store_masks(masks, &mut out[lane(vector)..]);
        }
        VECTORS
    }
}
