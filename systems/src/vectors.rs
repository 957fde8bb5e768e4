//! Three doubles. The order of the operations is part of the results.

/// Where a row is until it is placed.
pub(crate) const UNPLACED: [f64; 3] = [f64::NAN, 0.0, 0.0];

/// By the kernel's rule for humans.
pub(crate) fn is_somewhere(point: [f64; 3]) -> bool {
    point.iter().all(|coordinate| coordinate.abs() <= 1e18)
}

pub(crate) fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    (a[0] * b[0] + a[1] * b[1]) + a[2] * b[2]
}

pub(crate) fn sum(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    std::array::from_fn(|axis| a[axis] + b[axis])
}

pub(crate) fn difference(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    std::array::from_fn(|axis| a[axis] - b[axis])
}

/// The size of the largest part. A vector that is divided by it can be squared without overflow.
#[inline]
pub(crate) fn largest(parts: &[f64]) -> f64 {
    parts.iter().fold(0.0, |largest, part| part.abs().max(largest))
}

pub(crate) fn length(offset: [f64; 3]) -> f64 {
    dot(offset, offset).sqrt()
}

/// An offset with the length `most`, if it is longer than that.
pub(crate) fn shortened(offset: [f64; 3], most: f64) -> Option<[f64; 3]> {
    let length = length(offset);
    (length > most).then(|| offset.map(|part| part * (most / length)))
}
