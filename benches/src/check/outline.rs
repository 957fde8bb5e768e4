//! The exact tests of docs/shapes.md, one pair at a time. They round as the manual does, so no tolerance is needed.

use std::array::from_fn;
use std::ops::{Add, Div, Mul, Neg, Sub};

use presence::*;

use crate::scene::{Solid, Volume};

/// A world's precision.
pub(super) trait Real:
    Copy
    + From<f32>
    + Into<f64>
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    const ZERO: Self;

    fn nearest(value: f64) -> Self;

    /// A double has digits enough that rounding twice does no harm.
    fn sqrt(self) -> Self {
        Self::nearest(f64::sqrt(self.into()))
    }

    fn max(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    fn min(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    fn abs(self) -> Self {
        self.max(-self)
    }
}

impl Real for f32 {
    const ZERO: Self = 0.0;

    fn nearest(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    const ZERO: Self = 0.0;

    fn nearest(value: f64) -> Self {
        value
    }
}

/// Already rounded to the world's precision.
type Axes = [[f64; 3]; 3];

const UNTURNED: Axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// A sensor's shape, as a world stores it. A simple one is a single part that is neither moved nor turned.
pub(super) struct Outline<'a> {
    axes: Axes,
    parts: Vec<(Axes, &'a Solid)>,
}

/// Where a human is, and where a sensor is.
pub(super) type Places = [[f32; 3]; 2];

impl<'a> Outline<'a> {
    pub fn new<R: Real>(volume: &'a Volume) -> Self {
        let Volume { own, parts } = volume;
        let turn = |solid: &Solid| if solid.shape == PRESENCE_SHAPE_SPHERE { UNTURNED } else { axes::<R>(solid) };
        if parts.is_empty() {
            return Self { axes: turn(own), parts: vec![(UNTURNED, own)] };
        }
        Self { axes: axes::<R>(own), parts: parts.iter().map(|part| (turn(part), part)).collect() }
    }

    /// It reaches no further than this along the world's x or z. Scenes keep infinite shapes upright.
    pub fn reach(&self) -> f32 {
        let sum = |lengths: &[f32]| lengths.iter().filter(|x| x.is_finite()).map(|x| x.abs()).sum::<f32>();
        let reach = |solid: &Solid| {
            let polygon = solid.vertices.iter().map(|vertex| sum(vertex)).fold(0.0, f32::max);
            sum(&solid.position) + solid.radius + sum(&solid.size) + polygon
        };
        self.parts.iter().map(|(_, solid)| reach(solid)).fold(0.0, f32::max)
    }

    pub fn holds<R: Real>(&self, places: Places, margin: f32, body: f32) -> bool {
        self.parts.iter().any(|part| within::<R>(part.1, self.locate(part, places), margin, body))
    }

    /// Whether a human is within it on the way from one tick to the next, but at neither end.
    pub fn is_crossed(&self, way: [Places; 2], body: f32) -> bool {
        let crosses = |part: &(Axes, &Solid)| {
            let [a, b] = way.map(|places| self.locate::<f64>(part, places));
            let v = from_fn(|axis| b[axis] - a[axis]);
            sweep_times(part.1, a, v, body).any(|t| within(part.1, from_fn(|axis| a[axis] + t * v[axis]), 0.0, body))
        };
        self.parts.iter().any(crosses) && !way.iter().any(|&places| self.holds::<f64>(places, 0.0, body))
    }

    /// The human, in a part's own frame.
    fn locate<R: Real>(&self, (axes, solid): &(Axes, &Solid), [human, sensor]: Places) -> [R; 3] {
        let step = |axes: &Axes, point: [R; 3], origin: [f32; 3]| {
            let d = from_fn(|axis| point[axis] - origin[axis].into());
            axes.map(|axis| dot(axis.map(R::nearest), d))
        };
        step(axes, step(&self.axes, human.map(R::from), sensor), solid.position)
    }
}

fn axes<R: Real>(solid: &Solid) -> Axes {
    let largest = solid.rotation.into_iter().map(f32::abs).fold(0.0, f32::max);
    let [x, y, z, w] = solid.rotation.map(|number| f64::from(number) / f64::from(largest));
    let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
    let axes = [
        [(ww + xx) - (yy + zz), 2.0 * (x * y + w * z), 2.0 * (x * z - w * y)],
        [2.0 * (x * y - w * z), (ww + yy) - (xx + zz), 2.0 * (y * z + w * x)],
        [2.0 * (x * z + w * y), 2.0 * (y * z - w * x), (ww + zz) - (xx + yy)],
    ];
    let store = |number: f64| if number.abs() < 1e-6 { 0.0 } else { R::nearest(number).into() };
    axes.map(|axis| axis.map(|number| store(number / ((xx + yy) + (zz + ww)))))
}

fn skin(solid: &Solid) -> f32 {
    if matches!(solid.shape, PRESENCE_SHAPE_SPHERE | PRESENCE_SHAPE_CAPSULE) { solid.radius } else { 0.0 }
}

fn within<R: Real>(solid: &Solid, p: [R; 3], margin: f32, body: f32) -> bool {
    let r = (R::from(skin(solid)) + margin.into()) + body.into();
    measure(solid, p) < r * r
}

/// The sizes that a shape does not use are 0 in every scene, so a sphere and a capsule are boxes already.
fn measure<R: Real>(solid: &Solid, p: [R; 3]) -> R {
    let plus = |a: R| a.max(R::ZERO);
    let q: [R; 3] = from_fn(|axis| p[axis].abs() - (solid.size[axis] / 2.0).into());
    let extruded = |outside: R, a: R| (outside + plus(q[1]) * plus(q[1])) + a.max(q[1]).min(R::ZERO);
    let from_axis = (p[0] * p[0] + p[2] * p[2]).sqrt();
    let a = from_axis - solid.radius.into();
    match solid.shape {
        PRESENCE_SHAPE_CYLINDER => extruded(plus(a) * plus(a), a),
        PRESENCE_SHAPE_CONE => {
            let (w, e) = ([from_axis, p[1]], [solid.radius, solid.size[1]].map(R::from));
            let b = p[1] - e[1];
            let inside = cross(w, e).max(b);
            if inside < R::ZERO { inside } else { edge(w, e).min(plus(a) * plus(a) + b * b) }
        }
        PRESENCE_SHAPE_PRISM => {
            let a = polygon(&solid.vertices, [p[0], p[2]]);
            extruded(plus(a), a)
        }
        _ => dot(q.map(plus), q.map(plus)) + q[0].max(q[1]).max(q[2]).min(R::ZERO),
    }
}

/// The squared distance to the nearest edge, negated inside.
fn polygon<R: Real>(vertices: &[[f32; 2]], p: [R; 2]) -> R {
    let (mut least, mut odd) = (R::from(f32::INFINITY), false);
    for (a, b) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
        let [a, b] = [a, b].map(|vertex| vertex.map(R::from));
        let (w, e) = ([p[0] - a[0], p[1] - a[1]], [b[0] - a[0], b[1] - a[1]]);
        least = least.min(edge(w, e));
        odd ^= (a[1] <= p[1]) != (b[1] <= p[1]) && (cross(w, e) < R::ZERO) == (a[1] <= p[1]);
    }
    let mut xs = vertices.iter().map(|vertex| R::from(vertex[0]));
    if odd && xs.clone().any(|x| x <= p[0]) && xs.any(|x| x >= p[0]) { -least } else { least }
}

fn edge<R: Real>(w: [R; 2], e: [R; 2]) -> R {
    let (along, length) = (w[0] * e[0] + w[1] * e[1], e[0] * e[0] + e[1] * e[1]);
    let k = R::from(1.0) / length.sqrt();
    let (c, o) = (cross(w, e) * k, (-along).max(along - length).max(R::ZERO) * k);
    c * c + o * o
}

/// The middle of the way through a box, and the nearest approach to each face, edge and corner.
fn sweep_times(solid: &Solid, a: [f64; 3], v: [f64; 3], body: f32) -> impl Iterator<Item = f64> {
    let h = solid.size.map(|size| f64::from(size) / 2.0);
    let (first, last) = (0..3).filter(|&axis| v[axis] != 0.0).fold((0f64, 1f64), |(first, last), axis| {
        let [one, other] = [-h[axis], h[axis]].map(|face| (face - a[axis]) / v[axis]);
        (first.max(one.min(other)), last.min(one.max(other)))
    });
    let middle = (solid.shape == PRESENCE_SHAPE_BOX && first <= last).then_some((first + last) / 2.0);
    let ways = if skin(solid) + body > 0.0 { 27 } else { 0 };
    let approach = move |way: i32| {
        let side = [way % 3, way / 3 % 3, way / 9].map(|digit| f64::from(digit - 1));
        let g = from_fn(|axis| if side[axis] == 0.0 { 0.0 } else { side[axis] * h[axis] - a[axis] });
        let u = from_fn(|axis| side[axis].abs() * v[axis]);
        (0..3).all(|axis| side[axis] != 0.0 || h[axis] > 0.0).then(|| dot(g, u) / dot(u, u))
    };
    (0..ways).filter_map(approach).filter(|&t| 0.0 < t && t < 1.0).chain(middle)
}

fn dot<R: Real>(a: [R; 3], b: [R; 3]) -> R {
    (a[0] * b[0] + a[1] * b[1]) + a[2] * b[2]
}

fn cross<R: Real>(w: [R; 2], e: [R; 2]) -> R {
    w[0] * e[1] - w[1] * e[0]
}
