//! The inner loop for the commonest shape: boxes with one strict edge, against points.
//!
//! Only the loop over the boxes has a length that varies, so a tile mispredicts one branch and not one for each box.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::crowd::{CROWD, Crowd};
use super::solid::Solid;
use super::volume::Volume;
use crate::lanes::Lanes;
use crate::real::{Point, Real, difference};

/// Up to 32 boxes, from the highest bit of a mask down.
///
/// Its alignment also aligns the stack, where a spilt vector that lay across two pages would double the time.
#[repr(align(64))]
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

    /// Writes each human's mask of the boxes that it is within.
    #[inline(always)]
    pub fn test<L: Lanes<R>>(&self, crowd: &Crowd<R>, masks: &mut [u32; CROWD]) {
        let (vectors, mut first) = (crowd.len.min(CROWD).div_ceil(L::WIDTH), 0);
        while first < vectors {
            first += match vectors - first {
                ..=2 => self.test_some::<L, 2>(crowd, first, masks),
                3 | 4 => self.test_some::<L, 4>(crowd, first, masks),
                5 => self.test_some::<L, 5>(crowd, first, masks),
                6 => self.test_some::<L, 6>(crowd, first, masks),
                7 => self.test_some::<L, 7>(crowd, first, masks),
                _ => self.test_some::<L, 8>(crowd, first, masks),
            };
        }
    }

    /// Tests `VECTORS` vectors of humans from the `first`, and says how many that was.
    #[inline(always)]
    fn test_some<L: Lanes<R>, const VECTORS: usize>(
        &self,
        crowd: &Crowd<R>,
        first: usize,
        out: &mut [u32; CROWD],
    ) -> usize {
        let (start, len) = (first * L::WIDTH, VECTORS * L::WIDTH);
        let ([x, y, z], mut masks) = (&crowd.axes, [L::Masks::zeroed(); VECTORS]);
        let (x, y, z) = (&x[start..][..len], &y[start..][..len], &z[start..][..len]);
        for (solid, centre) in &self.0 {
            for (vector, masks) in masks.iter_mut().enumerate() {
                // This way round the humans are memory operands. The sizes of the offsets are the same.
                let lane = vector * L::WIDTH;
                let humans = [L::load(&x[lane..]), L::load(&y[lane..]), L::load(&z[lane..])];
                let [a, b, c] = solid.overhangs(difference(L::splat_point(*centre), humans));
                // The greatest overhang is below 0 exactly where the measure is.
                *masks = a.max(b).max(c).push_below(L::splat(R::ZERO), *masks);
            }
        }
        for (vector, masks) in masks.into_iter().enumerate() {
            L::store_masks(masks, &mut out[start + vector * L::WIDTH..]);
        }
        VECTORS
    }
}
