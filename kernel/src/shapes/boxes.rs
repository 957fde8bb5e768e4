//! The inner loop for the commonest shape: boxes with one strict edge, against points.
//!
//! The humans and their masks stay in registers while the boxes go by, so a box costs nothing but its arithmetic.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::crowd::{CROWD, Crowd};
use super::solid::Solid;
use super::volume::Volume;
use crate::lanes::Lanes;
use crate::real::{Point, Real, difference};

/// Up to 32 boxes, from the highest bit of a mask down.
pub(crate) struct Boxes<'a, R>(ArrayVec<(&'a Solid<R>, Point<R>), { u32::BITS as usize }>);

impl<'a, R: Real> Boxes<'a, R> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Gives a volume the next bit, and says whether it is such a box. If not, that bit will mean nothing.
    #[inline(always)]
    pub fn push(&mut self, volume: &'a Volume<R>, centre: Point<R>) -> bool {
        self.0.push((&volume.solid, centre));
        volume.is_bare
    }

    /// Writes each human's mask of the boxes that it is within. It calls `meanwhile` at a steady rate.
    #[inline(always)]
    pub fn test<L: Lanes<R>>(&self, crowd: &Crowd<R>, masks: &mut [u32; CROWD], mut meanwhile: impl FnMut()) {
        let (vectors, mut first) = (crowd.len.min(CROWD).div_ceil(L::WIDTH), 0);
        while first + 2 <= vectors {
            self.test_some::<L, 2>(crowd, first, masks, &mut meanwhile);
            first += 2;
        }
        if first < vectors {
            self.test_some::<L, 1>(crowd, first, masks, &mut meanwhile);
        }
    }

    #[inline(always)]
    fn test_some<L: Lanes<R>, const VECTORS: usize>(
        &self,
        crowd: &Crowd<R>,
        first: usize,
        out: &mut [u32; CROWD],
        meanwhile: &mut impl FnMut(),
    ) {
        let mut masks = [L::Masks::zeroed(); VECTORS];
        for (solid, centre) in &self.0 {
            meanwhile();
            for (vector, masks) in masks.iter_mut().enumerate() {
                let offset = difference(crowd.points::<L>((first + vector) * L::WIDTH), L::splat_point(*centre));
                *masks = solid.depth(offset).push_below(L::splat(R::ZERO), *masks);
            }
        }
        for (vector, masks) in masks.into_iter().enumerate() {
            L::store_masks(masks, &mut out[(first + vector) * L::WIDTH..]);
        }
    }
}
