//! The inner loops for the commonest cases, which take up to 32 volumes at once.
//!
//! Some humans and their masks stay in registers while all the volumes go by, so a volume costs little but its
//! arithmetic.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::crowd::{CROWD, Crowd};
use super::solid::{Form, Solid};
use super::volume::Volume;
use crate::lanes::Lanes;
use crate::real::{Point, Real, dot, length_squared};

/// The loops. The first three give what [`Crowd::test`] would for the inner edge.
const BOXES: u8 = 0;
const UPRIGHT_BOXES: u8 = 1;
const SPHERES_AND_BODIES: u8 = 2;
/// A bound: each box is made larger by its slack and by the body.
const BOXES_AROUND: u8 = 3;

/// Volumes, from the highest bit of a mask down.
///
/// Its alignment also aligns the stack, where a spilt vector that lay across two pages would double the time.
#[repr(align(64))]
pub(crate) struct Batch<'a, R> {
    /// Each with its centre and its slack.
    solids: ArrayVec<(&'a Solid<R>, Point<R>, R), { u32::BITS as usize }>,
    /// The axes that none of them turns.
    upright: u8,
}

impl<'a, R: Real> Batch<'a, R> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { solids: ArrayVec::new(), upright: 0b111 }
    }

    /// Gives a volume the next bit. That bit means something after [`test`](Self::test) if this says so.
    #[inline(always)]
    pub fn push(&mut self, volume: &'a Volume<R>, centre: Point<R>, crowd: &Crowd<R>) -> bool {
        self.solids.push((&volume.solid, centre, R::ZERO));
        self.upright &= volume.upright;
        volume.is_bare & (volume.form == if crowd.largest > R::ZERO { Form::Sphere } else { Form::Box })
    }

    /// Gives a volume the next bit, which means something after [`bound`](Self::bound) if it is a box.
    #[inline(always)]
    pub fn push_with_slack(&mut self, volume: &'a Volume<R>, centre: Point<R>, slack: R) {
        self.solids.push((&volume.solid, centre, slack));
    }

    /// Writes each human's mask of the volumes that it is within.
    #[inline(always)]
    pub fn test<L: Lanes<R>>(&self, crowd: &Crowd<R>, masks: &mut [u32; CROWD]) {
        match self.upright {
            _ if crowd.largest > R::ZERO => self.run::<L, SPHERES_AND_BODIES>(crowd, masks),
            0 => self.run::<L, BOXES>(crowd, masks),
            _ => self.run::<L, UPRIGHT_BOXES>(crowd, masks),
        }
    }

    /// Writes each human's mask of the volumes that its body comes within the slack of, and perhaps of others.
    #[inline(always)]
    pub fn bound<L: Lanes<R>>(&self, crowd: &Crowd<R>, masks: &mut [u32; CROWD]) {
        self.run::<L, BOXES_AROUND>(crowd, masks);
    }

    #[inline(always)]
    fn run<L: Lanes<R>, const LOOP: u8>(&self, crowd: &Crowd<R>, masks: &mut [u32; CROWD]) {
        let (vectors, mut first) = (crowd.len.min(CROWD).div_ceil(L::WIDTH), 0);
        while first < vectors {
            first += match vectors - first {
                1 => self.run_some::<L, LOOP, 1>(crowd, first, masks),
                3 | 5.. if matches!(LOOP, UPRIGHT_BOXES | SPHERES_AND_BODIES) => {
                    self.run_some::<L, LOOP, 3>(crowd, first, masks)
                }
                _ => self.run_some::<L, LOOP, 2>(crowd, first, masks),
            };
        }
    }

    /// Tests `VECTORS` vectors of humans from the `first`, and says how many that was.
    #[inline(always)]
    fn run_some<L: Lanes<R>, const LOOP: u8, const VECTORS: usize>(
        &self,
        crowd: &Crowd<R>,
        first: usize,
        out: &mut [u32; CROWD],
    ) -> usize {
        let (mut masks, zero) = ([L::Masks::zeroed(); VECTORS], L::splat(R::ZERO));
        let lane = |vector: usize| (first + vector) * L::WIDTH % CROWD;
        // The axis that is not turned comes first.
        let order = match self.upright.trailing_zeros() {
            1 if LOOP == UPRIGHT_BOXES => [1, 0, 2],
            2 if LOOP == UPRIGHT_BOXES => [2, 0, 1],
            _ => [0, 1, 2],
        };
        for (solid, centre, slack) in &self.solids {
            // Each step serves all vectors before the next, which needs the fewest registers. This way round the humans
            // are memory operands, and the sizes of the offsets are the same.
            let (mut offsets, mut depths) = ([[zero; 3]; VECTORS], [zero; VECTORS]);
            for (index, axis) in order.into_iter().enumerate() {
                for (vector, offset) in offsets.iter_mut().enumerate() {
                    offset[index] = L::splat(centre[axis]) - L::load(&crowd.axes[axis][lane(vector)..]);
                }
            }
            for (index, axis) in order.into_iter().enumerate().filter(|_| LOOP != SPHERES_AND_BODIES) {
                let along = &solid.axes.0[axis];
                let along = L::splat_point([along[order[0]], along[order[1]], along[order[2]]]);
                for (depth, offset) in depths.iter_mut().zip(offsets) {
                    // Products with 0 change no sum.
                    let local = match (LOOP, index) {
                        (UPRIGHT_BOXES, 0) => along[0] * offset[0],
                        (UPRIGHT_BOXES, _) => along[1] * offset[1] + along[2] * offset[2],
                        _ => dot(along, offset),
                    };
                    let overhang = local.abs() - L::splat(solid.lengths[axis]);
                    *depth = if index == 0 { overhang } else { depth.max(overhang) };
                }
            }
            for (vector, masks) in masks.iter_mut().enumerate() {
                let body = L::load(&crowd.bodies[lane(vector)..]);
                *masks = match LOOP {
                    SPHERES_AND_BODIES => {
                        let reach = L::splat(solid.skin) + body;
                        length_squared(offsets[vector]).push_below(reach * reach, *masks)
                    }
                    BOXES_AROUND => depths[vector].push_below(L::splat(*slack) + body, *masks),
                    // The greatest overhang is below 0 exactly where the measure is.
                    _ => depths[vector].push_below(zero, *masks),
                };
            }
        }
        for (vector, masks) in masks.into_iter().enumerate() {
            L::store_masks(masks, &mut out[lane(vector)..]);
        }
        VECTORS
    }
}
