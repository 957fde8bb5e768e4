//! A shape's own frame.

use crate::bounds::Bounds;
use crate::lanes::Lanes;
use crate::real::{Point, ROUNDING, Real, dot};

/// A number of an axis that is smaller than this is rounding, which would tilt an endless shape across the whole world.
const NOISE: f64 = 1e-6;

/// A shape's X, Y and Z, as seen from outside.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Axes<R>(pub [Point<R>; 3]);

impl<R: Real> Axes<R> {
    pub fn identity() -> Self {
        Self(std::array::from_fn(|axis| std::array::from_fn(|along| R::from_u64((axis == along).into()))))
    }

    /// The quaternion must be finite and not zero.
    pub fn new(rotation: [f64; 4]) -> Self {
        let largest = rotation.iter().fold(0.0, |largest, part| part.abs().max(largest));
        let [x, y, z, w] = rotation.map(|part| part / largest);
        let [xx, yy, zz, ww] = [x * x, y * y, z * z, w * w];
        let axes = [
            [(ww + xx) - (yy + zz), 2.0 * (x * y + w * z), 2.0 * (x * z - w * y)],
            [2.0 * (x * y - w * z), (ww + yy) - (xx + zz), 2.0 * (y * z + w * x)],
            [2.0 * (x * z + w * y), 2.0 * (y * z - w * x), (ww + zz) - (xx + yy)],
        ];
        let norm = (xx + yy) + (zz + ww);
        let clean = |number: f64| R::from_f64(if number.abs() < NOISE { 0.0 } else { number });
        Self(axes.map(|axis| axis.map(|number| clean(number / norm))))
    }

    /// An offset from outside, in this frame.
    #[inline(always)]
    pub fn local<L: Lanes<R>>(&self, offset: [L; 3]) -> [L; 3] {
        let [x, y, z] = self.0;
        [dot(L::splat_point(x), offset), dot(L::splat_point(y), offset), dot(L::splat_point(z), offset)]
    }

    /// Whether one of its axes lies exactly along one from outside.
    #[inline(always)]
    pub(super) fn is_aligned(&self, axis: usize, along: usize) -> bool {
        (1..3).all(|next| self.0[axis][(along + next) % 3] == R::ZERO && self.0[(axis + next) % 3][along] == R::ZERO)
    }

    /// Holds every offset from outside that [`local`](Self::local) takes into `own`, however that rounds.
    pub fn extent(&self, own: &Bounds<R>) -> Bounds<R> {
        // Errors stay among the axes that are turned, so a shape that is upright may be of any height.
        let (mut aligned, mut turned) = ([None; 3], R::ZERO);
        for axis in 0..3 {
            let size = own.low[axis].abs().max(own.high[axis].abs());
            match (0..3).find(|&along| self.is_aligned(axis, along)) {
                Some(along) => aligned[along] = Some(size),
                None => turned = turned + size,
            }
        }
        let slacks = aligned.map(|size| size.unwrap_or(turned) * R::from_f64(ROUNDING) + R::TINY);
        let mut extent = Bounds::centred(slacks);
        for (axis, numbers) in self.0.into_iter().enumerate() {
            for (along, number) in numbers.into_iter().enumerate().filter(|&(_, number)| number != R::ZERO) {
                let (a, b) = (own.low[axis] * number, own.high[axis] * number);
                (extent.low[along], extent.high[along]) = (extent.low[along] + a.min(b), extent.high[along] + a.max(b));
            }
        }
        extent
    }
}
