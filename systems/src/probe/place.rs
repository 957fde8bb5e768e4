//! Points, and the distances between them.

use crate::vectors::{is_somewhere, length};

pub(super) type Point = [f64; 3];

/// The point, unless it is nowhere by the rule for humans. That bound also keeps every distance finite.
pub(super) fn somewhere(point: Point) -> Option<Point> {
    is_somewhere(point).then_some(point)
}

/// From a point to the box that reaches `half` each way from `centre`. It is 0 inside.
pub(super) fn distance_to_box(point: Point, centre: Point, half: [f64; 3]) -> f64 {
    length(std::array::from_fn(|axis| ((point[axis] - centre[axis]).abs() - half[axis]).max(0.0)))
}

pub(super) fn distance(one: Point, other: Point) -> f64 {
    distance_to_box(one, other, [0.0; 3])
}
