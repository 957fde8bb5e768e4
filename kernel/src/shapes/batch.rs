//! The inner loops for the commonest cases, which take up to 32 volumes at once.
//!
//! Some humans and their masks stay in registers while all the volumes go by, so a volume costs little but its
//! arithmetic.

use bytemuck::Zeroable;

use super::class::Class;
use super::crowd::{CROWD, Crowd};
use super::volume::Volume;
use crate::lanes::Lanes;
use crate::real::{Real, dot, length_squared};
use crate::storage::prefetch_span;

/// The most in a batch: one for each bit of a mask.
const VOLUMES: usize = u32::BITS as usize;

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
    pub centre: [&'a R; 3],
    /// Its bit.
    pub column: usize,
    /// A volume to start loading meanwhile, so that the wait hides behind the arithmetic.
    pub ahead: *const Volume<R>,
}

/// Volumes, from the highest bit of a mask down.
///
/// Its alignment also aligns the stack, where a spilt vector that lay across two pages would double the time.
#[repr(align(64))]
pub(crate) struct Batch<I>(pub I);

impl<'a, R: Real, I: Iterator<Item = Item<'a, R>> + Clone> Batch<I> {
    /// Writes each human's mask of the volumes that it is within. A bit means something if its volume has the `class`,
    /// which must have [`Class::for_batch`].
    #[inline(always)]
    pub fn test<L: Lanes<R>>(&self, class: Class, crowd: &Crowd<R>, masks: &mut [u32; CROWD]) {
        let slacks = &[R::ZERO; VOLUMES];
        if crowd.largest > R::ZERO {
            self.run::<L, SPHERES_AND_BODIES>(slacks, crowd, masks);
        } else if class.has(Class::Y_UP) {
            self.run::<L, BOXES_Y_UP>(slacks, crowd, masks);
        } else if class.has(Class::Z_UP) {
            self.run::<L, BOXES_Z_UP>(slacks, crowd, masks);
        } else {
            self.run::<L, BOXES>(slacks, crowd, masks);
        }
    }

    /// Writes each human's mask of the boxes that its body comes within the slack of, and perhaps of others.
    #[inline(always)]
    pub fn bound<L: Lanes<R>>(&self, slacks: &[R; VOLUMES], crowd: &Crowd<R>, masks: &mut [u32; CROWD]) {
        self.run::<L, BOXES_AROUND>(slacks, crowd, masks);
    }

    #[inline(always)]
    fn run<L: Lanes<R>, const LOOP: u8>(&self, slacks: &[R; VOLUMES], crowd: &Crowd<R>, masks: &mut [u32; CROWD]) {
        let (vectors, mut first) = (crowd.len.min(CROWD).div_ceil(L::WIDTH), 0);
        while first < vectors {
            first += match vectors - first {
                1 => self.run_some::<L, LOOP, 1>(slacks, crowd, first, masks),
                3 | 5.. if LOOP == SPHERES_AND_BODIES => self.run_some::<L, LOOP, 3>(slacks, crowd, first, masks),
                _ => self.run_some::<L, LOOP, 2>(slacks, crowd, first, masks),
            };
        }
    }

    /// Tests `VECTORS` vectors of humans from the `first`, and says how many that was.
    #[inline(always)]
    fn run_some<L: Lanes<R>, const LOOP: u8, const VECTORS: usize>(
        &self,
        slacks: &[R; VOLUMES],
        crowd: &Crowd<R>,
        first: usize,
        out: &mut [u32; CROWD],
    ) -> usize {
        let (mut masks, zero) = ([L::Masks::zeroed(); VECTORS], L::splat(R::ZERO));
        let start = (first * L::WIDTH).min(CROWD - VECTORS * L::WIDTH);
        for Item { volume: Volume { solid, .. }, centre, column, ahead } in self.0.clone() {
            prefetch_span(ahead, 1);
            // Each step serves all vectors before the next, which needs the fewest registers. This way round the humans
            // are memory operands, and the sizes of the offsets are the same.
            // Hiding the crowd keeps the compiler from loading it ahead, into registers that it does not have.
            let crowd = std::hint::black_box(crowd);
            let (mut offsets, mut depths, mut within) = ([[zero; 3]; VECTORS], [zero; VECTORS], masks);
            for (axis, humans) in crowd.axes.iter().enumerate() {
                for (vector, offset) in offsets.iter_mut().enumerate() {
                    offset[axis] = L::splat(*centre[axis]) - L::load(&humans[start + vector * L::WIDTH..]);
                }
            }
            for axis in 0..if LOOP == SPHERES_AND_BODIES { 0 } else { 3 } {
                let (along, half) = (L::splat_point(solid.axes.0[axis]), L::splat(solid.lengths[axis]));
                for (vector, offset) in offsets.into_iter().enumerate() {
                    // Products with 0 change no sum.
                    let local = match (LOOP, axis) {
                        (BOXES_Y_UP, 1) | (BOXES_Z_UP, 2) => along[axis] * offset[axis],
                        (BOXES_Y_UP, _) => along[0] * offset[0] + along[2] * offset[2],
                        (BOXES_Z_UP, _) => along[0] * offset[0] + along[1] * offset[1],
                        _ => dot(along, offset),
                    };
                    if LOOP == BOXES_AROUND {
                        depths[vector] =
                            if axis == 0 { local.abs() - half } else { depths[vector].max(local.abs() - half) };
                    } else {
                        let below = local.abs().lanes_below(half);
                        within[vector] = if axis == 0 { below } else { L::both(within[vector], below) };
                    }
                }
            }
            for (vector, masks) in masks.iter_mut().enumerate() {
                let body = L::load(&crowd.bodies[start + vector * L::WIDTH..]);
                *masks = match LOOP {
                    SPHERES_AND_BODIES => {
                        let reach = L::splat(solid.skin) + body;
                        length_squared(offsets[vector]).push_below(reach * reach, *masks)
                    }
                    BOXES_AROUND => depths[vector].push_below(L::splat(slacks[column]) + body, *masks),
                    // The measure is below 0 exactly where no face is reached.
                    _ => L::push(within[vector], *masks),
                };
            }
        }
        for (vector, masks) in masks.into_iter().enumerate() {
            L::store_masks(masks, &mut out[start + vector * L::WIDTH..]);
        }
        VECTORS
    }
}
