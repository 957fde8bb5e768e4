//! One shape in its own frame, and its measure on any lanes.

use std::fmt;

use super::axes::Axes;
use crate::bounds::Bounds;
use crate::input::Shape;
use crate::lanes::Lanes;
use crate::real::{Point, Real, difference, length_squared};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    #[default]
    Sphere,
    Box,
    Capsule,
    Cylinder,
    Cone,
    Prism,
}

impl Form {
    pub fn new(shape: u32) -> Option<Self> {
        Some(match shape {
            Shape::SPHERE => Self::Sphere,
            Shape::BOX => Self::Box,
            Shape::CAPSULE => Self::Capsule,
            Shape::CYLINDER => Self::Cylinder,
            Shape::CONE => Self::Cone,
            Shape::PRISM => Self::Prism,
            _ => return None,
        })
    }

    /// These three are all boxes with a skin, whose nearest approach to a line has a closed form.
    pub fn can_sweep(self) -> bool {
        matches!(self, Self::Sphere | Self::Box | Self::Capsule)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["sphere", "box", "capsule", "cylinder", "cone", "prism"][*self as usize])
    }
}

/// A shape's values as they are stored.
#[derive(Clone, Copy)]
pub(crate) struct Outline<R> {
    pub form: Form,
    pub radius: R,
    pub size: Point<R>,
}

/// A value that makes a shape degenerate.
pub(crate) struct Flaw<R> {
    pub field: &'static str,
    pub value: R,
    pub rule: &'static str,
}

impl<R: Real> Outline<R> {
    /// A sphere has none, since a sensor may have a radius of 0.
    pub fn flaw(&self) -> Option<Flaw<R>> {
        let [x, y, z] = self.size;
        let fields = [("size_x", x), ("size_z", z), ("size_y", y), ("radius", self.radius)];
        let used = match self.form {
            Form::Sphere => 0..0,
            Form::Box => 0..3,
            Form::Capsule => 3..4,
            Form::Cylinder | Form::Cone => 2..4,
            Form::Prism => 2..3,
        };
        let is_cone = self.form == Form::Cone;
        let is_good = |it: R| if is_cone { R::from_f64(1e-18) <= it && it <= R::FARTHEST } else { it > R::ZERO };
        let &(field, value) = fields[used].iter().find(|(_, value)| !is_good(*value))?;
        Some(Flaw { field, value, rule: if is_cone { "from 1e-18 to 1e18" } else { "above 0" } })
    }

    /// A prism gets its polygon's span later.
    pub(super) fn solid(&self, axes: Axes<R>) -> Solid<R> {
        let (radius, zero, halves) = (self.radius, R::ZERO, self.size.map(|size| size * R::from_f64(0.5)));
        let (lengths, skin) = match self.form {
            Form::Sphere => return Solid { axes: Axes::identity(), lengths: [zero; 3], skin: radius },
            Form::Box => (halves, zero),
            Form::Capsule => ([zero, halves[1], zero], radius),
            Form::Cylinder => ([radius, halves[1], radius], zero),
            Form::Cone => ([radius, self.size[1], Edge::new([zero; 2], [radius, self.size[1]]).scale], zero),
            Form::Prism => ([zero, halves[1], zero], zero),
        };
        Solid { axes, lengths, skin }
    }
}

/// A side of a polygon, or the slope of a cone.
#[derive(Clone, Copy)]
pub(super) struct Edge<R> {
    pub start: [R; 2],
    end: R,
    pub step: [R; 2],
    scale: R,
}

impl<R: Real> Edge<R> {
    pub fn new(start: [R; 2], end: [R; 2]) -> Self {
        let step = [end[0] - start[0], end[1] - start[1]];
        let edge = Self { start, end: end[1], step, scale: R::ZERO };
        Self { scale: R::from_u64(1) / edge.length_squared().sqrt(), ..edge }
    }

    #[inline(always)]
    pub fn length_squared(&self) -> R {
        self.step[0] * self.step[0] + self.step[1] * self.step[1]
    }

    /// For an offset from its start: which side that is on, and its squared distance. On a lattice, a point of the edge
    /// gets exactly 0 for both, which it would not by way of a unit vector.
    #[inline(always)]
    fn side_and_distance<L: Lanes<R>>(&self, [u, v]: [L; 2]) -> (L, L) {
        let (step, zero) = ([L::splat(self.step[0]), L::splat(self.step[1])], L::splat(R::ZERO));
        let (cross, along) = (u * step[1] - v * step[0], u * step[0] + v * step[1]);
        let beyond = (zero - along).max(along - L::splat(self.length_squared())).max(zero);
        let (across, beyond) = (cross * L::splat(self.scale), beyond * L::splat(self.scale));
        (cross, across * across + beyond * beyond)
    }
}

/// A shape's numbers, ready to test.
#[derive(Clone, Copy, Default)]
pub(super) struct Solid<R> {
    pub axes: Axes<R>,
    /// Half its size on each axis, less the skin. A cone has its radius, its height and its slope's scale instead, and
    /// a prism its least x, half its height and its greatest x.
    pub lengths: Point<R>,
    /// The radius of a sphere or a capsule.
    pub skin: R,
}

impl<R: Real> Solid<R> {
    /// In its own frame.
    pub fn extent(&self, form: Form, edges: &[Edge<R>]) -> Bounds<R> {
        let [a, b, _] = self.lengths;
        match form {
            Form::Cone => Bounds { low: [-a, R::ZERO, -a], high: [a, b, a] },
            Form::Prism => edges.iter().fold(Bounds::empty(), |extent, &Edge { start: [x, z], .. }| {
                extent.union(Bounds { low: [x, -b, z], high: [x, b, z] })
            }),
            _ => Bounds::centred(self.lengths.map(|half| half + self.skin)),
        }
    }

    /// For one offset from its position. A loop chooses one of the next four instead.
    pub fn measure<L: Lanes<R>>(&self, form: Form, edges: &[Edge<R>], offset: [L; 3]) -> L {
        match form {
            Form::Sphere => length_squared(offset),
            Form::Box | Form::Capsule => self.cuboid(self.axes.local(offset)),
            Form::Cylinder => self.cylinder(self.axes.local(offset)),
            Form::Cone => self.cone(self.axes.local(offset)),
            Form::Prism => self.prism(edges, self.axes.local(offset)),
        }
    }

    #[inline(always)]
    pub fn cuboid<L: Lanes<R>>(&self, [x, y, z]: [L; 3]) -> L {
        box_measure(difference([x.abs(), y.abs(), z.abs()], L::splat_point(self.lengths)))
    }

    #[inline(always)]
    pub fn cylinder<L: Lanes<R>>(&self, [x, y, z]: [L; 3]) -> L {
        let ([radius, half, _], zero) = (L::splat_point(self.lengths), L::splat(R::ZERO));
        let (aside, above) = ((x * x + z * z).sqrt() - radius, y.abs() - half);
        (aside.max(zero) * aside.max(zero) + above.max(zero) * above.max(zero)) + aside.max(above).min(zero)
    }

    #[inline(always)]
    pub fn cone<L: Lanes<R>>(&self, [x, y, z]: [L; 3]) -> L {
        let ([radius, height, scale], zero, out) = (self.lengths, L::splat(R::ZERO), (x * x + z * z).sqrt());
        let slope = Edge { start: [R::ZERO; 2], end: height, step: [radius, height], scale };
        let (side, to_slope) = slope.side_and_distance([out, y]);
        let (aside, above) = ((out - L::splat(radius)).max(zero), y - L::splat(height));
        let depth = side.max(above);
        depth.if_below(zero, depth, to_slope.min(aside * aside + above * above))
    }

    #[inline(always)]
    pub fn prism<L: Lanes<R>>(&self, edges: &[Edge<R>], [x, y, z]: [L; 3]) -> L {
        let ([least, half, greatest], zero, one) =
            (L::splat_point(self.lengths), L::splat(R::ZERO), L::splat(R::from_u64(1)));
        let (mut nearest, mut sign, minus) = (L::splat(R::INFINITY), one, zero - one);
        for edge in edges {
            let [start_x, start_z] = [L::splat(edge.start[0]), L::splat(edge.start[1])];
            let (side, distance) = edge.side_and_distance([x - start_x, z - start_z]);
            // 1 where the edge rises past the point, -1 where it falls past it.
            let rise = z.if_below(L::splat(edge.end), one, zero) - z.if_below(start_z, one, zero);
            let crossed = rise * side.if_below(zero, one, minus);
            (nearest, sign) = (nearest.min(distance), zero.if_below(crossed, zero - sign, sign));
        }
        // Products that underflow could get the count wrong far from the polygon.
        let aside = nearest * x.if_below(least, one, greatest.if_below(x, one, sign));
        let above = y.abs() - half;
        (aside.max(zero) + above.max(zero) * above.max(zero)) + aside.max(above).min(zero)
    }
}

/// Given how far a point is beyond each pair of faces.
#[inline(always)]
pub(super) fn box_measure<R: Real, L: Lanes<R>>([x, y, z]: [L; 3]) -> L {
    let zero = L::splat(R::ZERO);
    length_squared([x.max(zero), y.max(zero), z.max(zero)]) + x.max(y).max(z).min(zero)
}
