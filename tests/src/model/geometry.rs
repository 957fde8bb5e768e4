//! The exact tests of `docs/shapes.md`, formula by formula, in floats or doubles.

use std::ops::{Add, Div, Mul, Neg, Sub};

use presence::*;

use super::polygon;
use crate::{Precision, Sensor, Shape};

/// The type in which every step is rounded.
pub(super) trait Real:
    Copy
    + PartialOrd
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    const ZERO: Self;
    fn of(value: f64) -> Self;
    fn root(self) -> Self;
}

macro_rules! real {
    ($($type:ty),*) => {$(
        impl Real for $type {
            const ZERO: Self = 0.0;

            fn of(value: f64) -> Self {
                value as Self
            }

            fn root(self) -> Self {
                self.sqrt()
            }
        }
    )*};
}

real!(f32, f64);

fn max<T: Real>(one: T, other: T) -> T {
    if one > other { one } else { other }
}

fn min<T: Real>(one: T, other: T) -> T {
    if one < other { one } else { other }
}

fn abs<T: Real>(value: T) -> T {
    max(value, -value)
}

fn plus<T: Real>(value: T) -> T {
    max(value, T::ZERO)
}

#[inline(always)]
pub(super) fn dot<T: Real>(a: [T; 3], b: [T; 3]) -> T {
    (a[0] * b[0] + a[1] * b[1]) + a[2] * b[2]
}

#[inline(always)]
pub(super) fn minus<T: Real>(a: [T; 3], b: [T; 3]) -> [T; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn cross<T: Real>(w: [T; 2], e: [T; 2]) -> T {
    w[0] * e[1] - w[1] * e[0]
}

fn edge<T: Real>(w: [T; 2], e: [T; 2]) -> T {
    let (along, length) = (w[0] * e[0] + w[1] * e[1], e[0] * e[0] + e[1] * e[1]);
    let k = T::of(1.0) / length.root();
    let (c, o) = (cross(w, e) * k, plus(max(-along, along - length)) * k);
    c * c + o * o
}

/// Whether a measure is within `r`.
#[inline(always)]
pub(super) fn is_within<T: Real>(measure: T, r: T, inclusive: bool) -> bool {
    if inclusive { measure <= r * r } else { measure < r * r }
}

/// A shape's X, Y and Z.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axes<T>([[T; 3]; 3]);

impl<T: Real> Axes<T> {
    fn new(rotation: [f64; 4], precision: Precision) -> Self {
        let largest = rotation.iter().fold(0.0, |largest, number| number.abs().max(largest));
        let [x, y, z, w] = rotation.map(|number| number / largest);
        let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
        let n = (xx + yy) + (zz + ww);
        let axes = [
            [(ww + xx) - (yy + zz), 2.0 * (x * y + w * z), 2.0 * (x * z - w * y)],
            [2.0 * (x * y - w * z), (ww + yy) - (xx + zz), 2.0 * (y * z + w * x)],
            [2.0 * (x * z + w * y), 2.0 * (y * z - w * x), (ww + zz) - (xx + yy)],
        ];
        let stored = |number: f64| T::of(if number.abs() < 1e-6 { 0.0 } else { precision.round(number) });
        Self(axes.map(|axis| axis.map(|number| stored(number / n))))
    }

    pub fn apply(&self, d: [T; 3]) -> [T; 3] {
        [dot(self.0[0], d), dot(self.0[1], d), dot(self.0[2], d)]
    }
}

/// A shape as a world stores it.
#[derive(Clone, Debug)]
pub(super) struct Solid<T> {
    pub shape: u32,
    position: [T; 3],
    axes: Option<Axes<T>>,
    radius: T,
    height: T,
    /// Of the box that it is, if it is one.
    pub half: [T; 3],
    pub skin: T,
    corners: Vec<[T; 2]>,
}

impl<T: Real> Solid<T> {
    fn new(part: &Shape, precision: Precision) -> Self {
        let stored = |length: f64| T::of(precision.round(length));
        let (radius, size) = (stored(part.radius), part.size.map(stored));
        let (skin, box_size) = match part.shape {
            PRESENCE_SHAPE_SPHERE => (radius, [T::ZERO; 3]),
            PRESENCE_SHAPE_CAPSULE => (radius, [T::ZERO, size[1], T::ZERO]),
            _ => (T::ZERO, size),
        };
        let rotation = part.rotation.filter(|_| part.shape != PRESENCE_SHAPE_SPHERE);
        Self {
            shape: part.shape,
            position: part.position.map(stored),
            axes: rotation.map(|rotation| Axes::new(rotation, precision)),
            radius,
            height: size[1],
            half: box_size.map(|length| stored(length.into() / 2.0)),
            skin,
            corners: polygon::corners(&part.vertices, precision).iter().map(|corner| corner.map(T::of)).collect(),
        }
    }

    /// From the sensor's frame to its own.
    pub fn local(&self, p: [T; 3]) -> [T; 3] {
        let d = minus(p, self.position);
        self.axes.as_ref().map_or(d, |axes| axes.apply(d))
    }

    pub fn measure(&self, p: [T; 3]) -> T {
        let across = || (p[0] * p[0] + p[2] * p[2]).root();
        match self.shape {
            PRESENCE_SHAPE_CYLINDER => {
                let (a, b) = (across() - self.radius, abs(p[1]) - self.half[1]);
                (plus(a) * plus(a) + plus(b) * plus(b)) + min(max(a, b), T::ZERO)
            }
            PRESENCE_SHAPE_CONE => {
                let (w, e) = ([across(), p[1]], [self.radius, self.height]);
                let (a, b) = (w[0] - self.radius, p[1] - self.height);
                let depth = max(cross(w, e), b);
                if depth < T::ZERO { depth } else { min(edge(w, e), plus(a) * plus(a) + b * b) }
            }
            PRESENCE_SHAPE_PRISM => {
                let (a, b) = (self.polygon_measure(p[0], p[2]), abs(p[1]) - self.half[1]);
                (plus(a) + plus(b) * plus(b)) + min(max(a, b), T::ZERO)
            }
            _ => {
                let q = minus([abs(p[0]), abs(p[1]), abs(p[2])], self.half);
                let outside = [plus(q[0]), plus(q[1]), plus(q[2])];
                dot(outside, outside) + min(max(max(q[0], q[1]), q[2]), T::ZERO)
            }
        }
    }

    fn polygon_measure(&self, x: T, z: T) -> T {
        let (mut least, mut is_odd) = (T::of(f64::INFINITY), false);
        for (a, b) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
            let (w, e) = ([x - a[0], z - a[1]], [b[0] - a[0], b[1] - a[1]]);
            least = min(least, edge(w, e));
            is_odd ^= (a[1] <= z) != (b[1] <= z) && (cross(w, e) < T::ZERO) == (a[1] <= z);
        }
        let xs = || self.corners.iter().map(|corner| corner[0]);
        let is_over = is_odd && xs().any(|other| other <= x) && xs().any(|other| other >= x);
        if is_over { -least } else { least }
    }
}

/// The space that a sensor or a query takes, around its own position.
#[derive(Clone, Debug)]
pub(super) struct Volume<T> {
    axes: Option<Axes<T>>,
    pub solids: Vec<Solid<T>>,
    pub inclusive: bool,
}

impl<T: Real> Volume<T> {
    pub fn of_query(parts: &[Shape], inclusive: bool, precision: Precision) -> Self {
        Self { axes: None, solids: parts.iter().map(|part| Solid::new(part, precision)).collect(), inclusive }
    }

    pub fn of_sensor(sensor: &Sensor, parts: &[Shape], precision: Precision) -> Self {
        let inclusive = sensor.has(PRESENCE_SENSOR_INCLUSIVE);
        if parts.is_empty() {
            return Self::of_query(&[sensor.own_shape()], inclusive, precision);
        }
        Self { axes: Some(Axes::new(sensor.rotation, precision)), ..Self::of_query(parts, inclusive, precision) }
    }

    /// From the world's axes to the sensor's.
    pub fn local(&self, d: [T; 3]) -> [T; 3] {
        self.axes.as_ref().map_or(d, |axes| axes.apply(d))
    }

    /// Whether a human at `d` from the sensor is within it.
    pub fn holds(&self, d: [T; 3], margin: T, body: T) -> bool {
        let p = self.local(d);
        let holds =
            |solid: &Solid<T>| is_within(solid.measure(solid.local(p)), (solid.skin + margin) + body, self.inclusive);
        self.solids.iter().any(holds)
    }
}

/// [`Volume::holds`] for stored values. A plain sphere has the header's own test, on which the suite spends much of
/// its time.
pub(super) enum Reach<T> {
    Sphere { centre: [T; 3], radius: T, inclusive: bool },
    Shaped { centre: [T; 3], volume: Volume<T> },
}

/// A human's position and body radius.
#[derive(Clone, Copy)]
pub(super) struct Ball<T>(pub [T; 3], pub T);

impl<T: Real> Ball<T> {
    pub fn new(position: [f64; 3], body_radius: f64) -> Self {
        Self(position.map(T::of), T::of(body_radius))
    }
}

impl<T: Real> Reach<T> {
    pub fn new(sensor: &Sensor, parts: &[Shape], precision: Precision) -> Self {
        let centre = sensor.position.map(T::of);
        if parts.is_empty() && sensor.shape == PRESENCE_SHAPE_SPHERE {
            Self::Sphere { centre, radius: T::of(sensor.radius), inclusive: sensor.has(PRESENCE_SENSOR_INCLUSIVE) }
        } else {
            Self::Shaped { centre, volume: Volume::of_sensor(sensor, parts, precision) }
        }
    }

    #[inline(always)]
    pub fn holds(&self, Ball(position, body): Ball<T>, margin: T) -> bool {
        match *self {
            Self::Sphere { centre, radius, inclusive } => {
                let d = minus(position, centre);
                is_within(dot(d, d), (radius + margin) + body, inclusive)
            }
            Self::Shaped { centre, ref volume } => volume.holds(minus(position, centre), margin, body),
        }
    }

    /// The indices of the `balls` that would enter.
    pub fn all_within(&self, balls: &[Ball<T>]) -> Vec<usize> {
        let mut within = Vec::new();
        for (index, &ball) in balls.iter().enumerate() {
            if self.holds(ball, T::ZERO) {
                within.push(index);
            }
        }
        within
    }
}
