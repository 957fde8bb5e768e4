//! All that a sensor or a query holds: one shape or a compound, at a place, with its edges.

use super::axes::Axes;
use super::compound::{Compound, Part};
use super::solid::{Form, Outline, Solid};
use crate::bounds::Bounds;
use crate::error::Result;
use crate::input::Shape;
use crate::lanes::{Float, Lanes};
use crate::real::{Point, ROUNDING, Real, difference, length_squared, padded};
use crate::storage::Buffer;

/// In f32 it fits a cache line. With a compound, only the axes of its own shape count.
#[derive(Clone, Copy, Default)]
pub(crate) struct Volume<R> {
    pub(super) solid: Solid<R>,
    pub(super) margin: R,
    pub(super) form: Form,
    pub(super) inclusive: bool,
    /// Whether it stands for a compound.
    pub(super) is_frame: bool,
}

impl<R: Real> Volume<R> {
    pub fn new(outline: Outline<R>, axes: Axes<R>) -> Self {
        Self { solid: outline.solid(axes), form: outline.form, ..Self::default() }
    }

    pub fn with_edges(self, margin: R, inclusive: bool) -> Self {
        Self { margin, inclusive, ..self }
    }

    /// Of the inner edge and the outer.
    #[inline(always)]
    pub fn margins(&self) -> [R; 2] {
        [R::ZERO, self.margin]
    }

    pub fn sphere(radius: R) -> Self {
        Self::new(Outline { form: Form::Sphere, radius, size: [R::ZERO; 3] }, Axes::identity())
    }

    /// The frame of a compound.
    pub fn frame(axes: Axes<R>) -> Self {
        Self { solid: Solid { axes, ..Solid::default() }, form: Form::Box, is_frame: true, ..Self::default() }
    }

    /// A lone part and its position, which hold what a compound of it at the origin would. It must be no prism.
    pub fn of_part(shape: &Shape<'_>) -> Result<(Self, Point<R>)> {
        let Part { solid, form, position, .. } = Part::new(0, shape, &mut Buffer::default())?;
        Ok((Self { solid, form, ..Self::default() }, position))
    }

    /// `m <= edge` is `m < next_up(edge)`, so a scan needs only one kind of comparison.
    #[inline(always)]
    pub(super) fn limit(&self, edge: R) -> R {
        if self.inclusive { edge.next_up() } else { edge }
    }
}

/// Everything within `radius` of a box that is given relative to a centre.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach<R> {
    pub extent: Bounds<R>,
    pub radius: R,
}

impl<R: Real> Reach<R> {
    pub fn sphere(radius: R) -> Self {
        Self { extent: Bounds::default(), radius }
    }

    /// A part beyond the end of the world can still be touched by a body, from the last cell.
    #[inline]
    pub fn touching_the_world(mut self, centre: Point<R>) -> Self {
        let (extent, world) = (&mut self.extent, Bounds::<R>::everywhere());
        for (axis, centre) in centre.into_iter().enumerate() {
            extent.low[axis] = (world.high[axis] - centre).min(extent.low[axis]);
            extent.high[axis] = (world.low[axis] - centre).max(extent.high[axis]);
        }
        self
    }

    /// A typical half size of the box: the middle one of the three, or failing that one that is finite.
    pub fn girth(&self) -> R {
        let [a, b, c] = difference(self.extent.high, self.extent.low);
        let sizes = [a.max(b).min(a.min(b).max(c)), a.min(b).min(c)];
        sizes.into_iter().find(|&size| size < R::INFINITY).unwrap_or(R::ZERO) * R::from_f64(0.5)
    }
}

/// How far a volume extends from its centre, wherever that is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hull<R> {
    /// Holds every point within its inner edge, once the radius is [`padded`].
    pub reach: Reach<R>,
    /// The radius of a sphere that holds every point within its outer edge, however the test rounds.
    pub bound: R,
}

#[derive(Clone, Copy)]
pub(crate) struct Placed<'a, R> {
    pub centre: Point<R>,
    pub volume: &'a Volume<R>,
    pub compound: Option<&'a Compound<R>>,
}

impl<R: Real> Placed<'_, R> {
    /// A sphere stays one, and so has the tightest reach.
    fn own_reach(&self) -> Reach<R> {
        let Volume { solid, form, .. } = *self.volume;
        match (self.compound, form) {
            (Some(compound), _) => Reach { extent: compound.extent, radius: R::ZERO },
            (None, Form::Sphere) => Reach::sphere(solid.skin),
            (None, Form::Capsule) => Reach { extent: Bounds::centred(solid.lengths), radius: solid.skin },
            (None, _) => Reach { extent: solid.extent(form, &[]), radius: R::ZERO },
        }
    }

    #[inline]
    pub fn hull(&self) -> Hull<R> {
        let (Reach { extent: own, radius }, Volume { solid, form, margin, .. }) = (self.own_reach(), self.volume);
        let extent = if *form == Form::Sphere { own } else { solid.axes.extent(&own) };
        let corner = std::array::from_fn(|axis| own.low[axis].abs().max(own.high[axis].abs()));
        Hull {
            reach: Reach { extent, radius },
            bound: padded(padded(length_squared(corner).sqrt()) + radius + *margin),
        }
    }

    /// The reach of its [`Hull`], from where it is.
    pub fn reach(&self) -> Reach<R> {
        self.hull().reach.touching_the_world(self.centre)
    }

    /// Well beyond the most by which rounding moves its edges.
    pub fn tolerance(&self) -> R {
        let Reach { extent, radius } = self.reach();
        let parts = self.compound.map_or(&[][..], |compound| &compound.parts);
        let largest = parts.iter().fold(R::ZERO, |largest, part| largest.max(part.extent.magnitude()));
        // Far along an endless axis that is tilted, rounding has no bound. Tilting makes more axes endless.
        let endless = |extent: Bounds<R>| extent.high.iter().filter(|&&high| high == R::INFINITY).count();
        if endless(extent) > if self.compound.is_some() { 1 } else { endless(self.own_reach().extent) } {
            return R::INFINITY;
        }
        (extent.magnitude() + largest + radius) * R::from_f64(ROUNDING) + R::TINY
    }
}

impl<R: Float> Placed<'_, R> {
    /// Whether a body is within its inner edge, and within its outer.
    pub fn holds(&self, point: Point<R>, body: R) -> [bool; 2] {
        let volume = self.volume;
        let edges = |skin: R| [skin + body, (skin + volume.margin) + body].map(|reach| volume.limit(reach * reach));
        let below = |measure: R::Scalar, skin: R| edges(skin).map(|edge| measure.below(R::Scalar::splat(edge)) != 0);
        let offset = R::Scalar::splat_point(difference(point, self.centre));
        let Some(compound) = self.compound else {
            return below(volume.solid.measure(volume.form, &[], offset), volume.solid.skin);
        };
        let (local, mut any) = (volume.solid.axes.local(offset), [false; 2]);
        for part in compound.parts.iter() {
            let offset = difference(local, R::Scalar::splat_point(part.position));
            let [inner, outer] = below(part.solid.measure(part.form, compound.edges_of(part), offset), part.solid.skin);
            any = [inner, any[1] | outer];
            if inner {
                break;
            }
        }
        any
    }
}
