//! The inner loops for the commonest cases, which take up to 32 volumes at once.
//!
//! Some humans and their masks stay in registers while all the volumes go by, so a volume costs little but its
//! arithmetic.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::crowd::{CROWD, Crowd};
use super::solid::Form;
use super::volume::Volume;
use crate::lanes::Lanes;
use crate::real::{Point, Real, dot, length_squared};
use crate::storage::prefetch_span;

/// The loops. All but the last give what [`Crowd::test`] would for the inner edge.
const BOXES: u8 = 0;
/// Boxes that are turned only about Y, or about Z.
const BOXES_Y_UP: u8 = 1;
const BOXES_Z_UP: u8 = 2;
const SPHERES_AND_BODIES: u8 = 3;
/// A bound: each box is made larger by its slack and by the body.
const BOXES_AROUND: u8 = 4;

pub(crate) struct Item<'a, R> {
    pub volume: &'a Volume<R>,
    pub centre: Point<R>,
    /// For a bound only.
    pub slack: R,
    /// A volume to start loading meanwhile, so that the wait hides behind the arithmetic.
    pub ahead: *const Volume<R>,
}

/// Volumes, from the highest bit of a mask down.
///
/// Its alignment also aligns the stack, where a spilt vector that lay across two pages would double the time.
#[repr(align(64))]
pub(crate) struct Batch<'a, R> {
    items: ArrayVec<Item<'a, R>, { u32::BITS as usize }>,
    /// The axes that none of them turns.
    upright: u8,
}

impl<'a, R: Real> Batch<'a, R> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { items: ArrayVec::new(), upright: 0b111 }
    }

    /// Gives a volume the next bit. That means something after [`test`](Self::test) if this says so, and after
    /// [`bound`](Self::bound) if it is a box.
    #[inline(always)]
    pub fn push(&mut self, item: Item<'a, R>, crowd: &Crowd<R>) -> bool {
        let volume = item.volume;
        self.items.push(item);
        self.upright &= volume.upright;
        volume.is_bare & (volume.form == if crowd.largest > R::ZERO { Form::Sphere } else { Form::Box })
    }

    /// Writes each human's mask of the volumes that it is within.
    #[inline(always)]
    pub fn test<L: Lanes<R>>(&self, crowd: &Crowd<R>, masks: &mut [u32; CROWD]) {
        match self.upright {
            _ if crowd.largest > R::ZERO => self.run::<L, SPHERES_AND_BODIES>(crowd, masks),
            0b010 | 0b111 => self.run::<L, BOXES_Y_UP>(crowd, masks),
            0b100 => self.run::<L, BOXES_Z_UP>(crowd, masks),
            _ => self.run::<L, BOXES>(crowd, masks),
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
                3 | 5.. if LOOP == SPHERES_AND_BODIES => self.run_some::<L, LOOP, 3>(crowd, first, masks),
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
        let start = first * L::WIDTH;
        assert!(start + VECTORS * L::WIDTH <= CROWD);
        for Item { volume: Volume { solid, .. }, centre, slack, ahead } in &self.items {
            prefetch_span(*ahead, 1);
            // Each step serves all vectors before the next, which needs the fewest registers. This way round the humans
            // are memory operands, and the sizes of the offsets are the same.
            // Hiding the crowd keeps the compiler from loading it ahead, into registers that it does not have.
            let crowd = std::hint::black_box(crowd);
            let (mut offsets, mut depths) = ([[zero; 3]; VECTORS], [zero; VECTORS]);
            for (axis, column) in crowd.axes.iter().enumerate() {
                for (vector, offset) in offsets.iter_mut().enumerate() {
                    offset[axis] = L::splat(centre[axis]) - L::load(&column[start + vector * L::WIDTH..]);
                }
            }
            for axis in 0..if LOOP == SPHERES_AND_BODIES { 0 } else { 3 } {
                let (along, half) = (L::splat_point(solid.axes.0[axis]), L::splat(solid.lengths[axis]));
                for (depth, offset) in depths.iter_mut().zip(offsets) {
                    // Products with 0 change no sum.
                    let local = match (LOOP, axis) {
                        (BOXES_Y_UP, 1) | (BOXES_Z_UP, 2) => along[axis] * offset[axis],
                        (BOXES_Y_UP, _) => along[0] * offset[0] + along[2] * offset[2],
                        (BOXES_Z_UP, _) => along[0] * offset[0] + along[1] * offset[1],
                        _ => dot(along, offset),
                    };
                    *depth = if axis == 0 { local.abs() - half } else { depth.max(local.abs() - half) };
                }
            }
            for (vector, masks) in masks.iter_mut().enumerate() {
                let body = L::load(&crowd.bodies[start + vector * L::WIDTH..]);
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
            L::store_masks(masks, &mut out[start + vector * L::WIDTH..]);
        }
        VECTORS
    }
}
