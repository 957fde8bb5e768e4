//! Which polygons are simple: every edge against every other, in exact arithmetic.

use std::cmp::Ordering;

use crate::Precision;

type Point = [f64; 2];

/// The vertices as stored, without those that repeat the one before.
pub(super) fn corners(vertices: &[Point], precision: Precision) -> Vec<Point> {
    let mut corners: Vec<Point> = vertices.iter().map(|vertex| vertex.map(|x| precision.round(x))).collect();
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    corners
}

/// A finite double as a power of two and a whole number.
fn split(value: f64) -> (i32, i128) {
    let (exponent, fraction) = ((value.to_bits() >> 52 & 0x7FF) as i32, value.to_bits() & ((1 << 52) - 1));
    let whole = i128::from(if exponent == 0 { fraction } else { fraction | 1 << 52 });
    (exponent.max(1), if value < 0.0 { -whole } else { whole })
}

/// On which side of the line from `a` to `b` the point `c` is.
fn side(a: Point, b: Point, c: Point) -> Ordering {
    let products = [(a[0], b[1]), (b[0], c[1]), (c[0], a[1]), (-a[1], b[0]), (-b[1], c[0]), (-c[1], a[0])];
    let mut terms = products.map(|(one, other)| (split(one).0 + split(other).0, split(one).1 * split(other).1));
    terms.sort_unstable();
    // From the smallest power up. What is shifted out is a fraction from 0 up to 1, which matters only beside 0.
    let (mut sum, mut power, mut has_fraction) = (0_i128, terms[0].0, false);
    for (next, whole) in terms {
        let shift = (next - power).min(120);
        has_fraction |= sum & ((1 << shift) - 1) != 0;
        (sum, power) = ((sum >> shift) + whole, next);
    }
    (sum, has_fraction).cmp(&(0, false))
}

fn lies_on([a, b]: [Point; 2], c: Point) -> bool {
    (0..2).all(|axis| a[axis].min(b[axis]) <= c[axis] && c[axis] <= a[axis].max(b[axis])) && side(a, b, c).is_eq()
}

fn straddles([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    side(a, b, c).is_ne() && side(a, b, c) == side(a, b, d).reverse()
}

/// Whether a prism may have these finite corners.
pub(super) fn is_simple(corners: &[Point], precision: Precision) -> bool {
    let count = corners.len();
    let edge = |index: usize| [corners[index], corners[(index + 1) % count]];
    let is_short = |[a, b]: [Point; 2]| {
        let squared = |axis: usize| precision.round(precision.round(b[axis] - a[axis]).powi(2));
        precision.round(squared(0) + squared(1)) < 1e-36
    };
    // Two edges that meet either cross, or one has an end on the other.
    let is_met = |index: usize| {
        let mut other_corners = (2..count).map(|step| corners[(index + step) % count]);
        other_corners.any(|corner| lies_on(edge(index), corner))
            || (0..index).any(|other| straddles(edge(index), edge(other)) && straddles(edge(other), edge(index)))
    };
    count >= 3 && (0..count).all(|index| !is_short(edge(index)) && !is_met(index))
}
