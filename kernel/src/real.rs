//! The precision of lengths, and the one formula for distance.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::ops::{Add, Div, Mul, Neg, Sub};

pub(crate) type Point<R> = [R; 3];

/// Well beyond the share of a length by which a few steps of rounding can change it, in either precision.
pub(crate) const ROUNDING: f64 = 1e-5;

/// `f32` or `f64`.
pub(crate) trait Real:
    bytemuck::Pod
    + Default
    + Debug
    + PartialOrd
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    const ZERO: Self;
    const INFINITY: Self;
    /// The default position.
    const NOWHERE: Point<Self>;
    /// The largest coordinate of a position that is somewhere. Squared distances cannot overflow below it.
    const FARTHEST: Self;
    /// A length whose square is still a normal number, so that shorter ones may underflow.
    const TINY: Self;

    fn from_f64(value: f64) -> Self;
    /// Rounds once, which going through `f64` would not.
    fn from_u64(value: u64) -> Self;
    fn to_f64(self) -> f64;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    fn next_up(self) -> Self;
    fn total_cmp(&self, other: &Self) -> Ordering;

    /// For numbers only, which makes it one instruction.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    /// For numbers only, which makes it one instruction.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        if self < other { self } else { other }
    }
}

macro_rules! real {
    ($type:ident, tiny = $tiny:literal) => {
        impl Real for $type {
            const ZERO: Self = 0.0;
            const INFINITY: Self = $type::INFINITY;
            const NOWHERE: Point<Self> = [$type::NAN, 0.0, 0.0];
            const FARTHEST: Self = 1e18;
            const TINY: Self = $tiny;

            fn from_f64(value: f64) -> Self {
                value as $type
            }
            fn from_u64(value: u64) -> Self {
                value as $type
            }
            fn to_f64(self) -> f64 {
                self.into()
            }
            fn abs(self) -> Self {
                self.abs()
            }
            fn sqrt(self) -> Self {
                self.sqrt()
            }
            fn next_up(self) -> Self {
                self.next_up()
            }
            fn total_cmp(&self, other: &Self) -> Ordering {
                self.total_cmp(other)
            }
        }
    };
}

real!(f32, tiny = 1e-18);
real!(f64, tiny = 1e-150);

/// The order of these operations is part of the contract. Every step rounds monotonically, so a bound on each
/// coordinate gives an exact bound on the result.
#[inline(always)]
pub(crate) fn length_squared<T: Copy + Add<Output = T> + Mul<Output = T>>(offset: [T; 3]) -> T {
    dot(offset, offset)
}

#[inline(always)]
pub(crate) fn dot<T: Copy + Add<Output = T> + Mul<Output = T>>(a: [T; 3], b: [T; 3]) -> T {
    (a[0] * b[0] + a[1] * b[1]) + a[2] * b[2]
}

#[inline(always)]
pub(crate) fn difference<T: Copy + Sub<Output = T>>(a: [T; 3], b: [T; 3]) -> [T; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
pub(crate) fn distance_squared<T>(a: [T; 3], b: [T; 3]) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    length_squared(difference(a, b))
}

/// Rounding and underflow let `within(reach)` accept points a little beyond `reach`. This is well beyond those.
#[inline(always)]
pub(crate) fn padded<R: Real>(reach: R) -> R {
    reach * R::from_f64(1.0001) + R::TINY
}

#[inline(always)]
pub(crate) fn is_somewhere<R: Real>(point: Point<R>) -> bool {
    point.iter().fold(true, |all, coordinate| all & (coordinate.abs() <= R::FARTHEST))
}

/// What an origin shift adds to every position.
#[derive(Clone, Copy)]
pub(crate) struct Shift(pub Point<f64>);

impl Shift {
    /// It never changes the order of two coordinates.
    #[inline]
    fn along<R: Real>(self, axis: usize, coordinate: R) -> R {
        R::from_f64(coordinate.to_f64() + self.0[axis])
    }

    /// What is nowhere stays as it is.
    #[inline]
    pub fn apply<R: Real>(self, point: &mut Point<R>) {
        if is_somewhere(*point) {
            *point = std::array::from_fn(|axis| self.along(axis, point[axis]));
        }
    }

    /// For a coordinate that must stay within the world.
    pub fn clamped<R: Real>(self, axis: usize, coordinate: R) -> R {
        self.along(axis, coordinate).max(-R::FARTHEST).min(R::FARTHEST)
    }
}
