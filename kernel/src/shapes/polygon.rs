//! Checks that a prism's polygon is simple, in exact arithmetic.

use robust::{Coord, orient2d};

use super::solid::Edge;
use crate::error::{Error, Result};
use crate::real::Real;
use crate::storage::Buffer;

/// An edge, with the index of its first vertex as the host gave it.
#[derive(Clone, Copy)]
struct Side {
    ends: [[f64; 2]; 2],
    vertex: usize,
    /// Its place in the ring.
    place: usize,
}

impl Side {
    fn span(&self, axis: usize) -> [f64; 2] {
        let [a, b] = self.ends.map(|end| end[axis]);
        [a.min(b), a.max(b)]
    }

    /// The side of this edge's line on which a point lies: -1, 0 or 1.
    fn turn(&self, point: [f64; 2]) -> i32 {
        let [a, b, c] = [self.ends[0], self.ends[1], point].map(|[x, y]| Coord { x, y });
        orient2d(a, b, c).partial_cmp(&0.0).map_or(0, |order| order as i32)
    }

    fn meets(&self, other: &Self) -> bool {
        let overlap = |axis| self.span(axis)[0] <= other.span(axis)[1] && other.span(axis)[0] <= self.span(axis)[1];
        let straddles = |a: &Self, b: &Self| a.turn(b.ends[0]) * a.turn(b.ends[1]) <= 0;
        overlap(1) && overlap(0) && straddles(self, other) && straddles(other, self)
    }

    /// Whether the edge after this one runs back along it.
    fn is_retraced_by(&self, next: &Self) -> bool {
        let rises = |side: &Self, axis: usize| side.ends[0][axis].partial_cmp(&side.ends[1][axis]);
        self.turn(next.ends[1]) == 0 && (0..2).any(|axis| rises(self, axis) != rises(next, axis))
    }
}

/// Appends the edges of the polygon of part number `part`.
pub(super) fn add_edges<R: Real>(part: usize, vertices: &[[f64; 2]], edges: &mut Buffer<Edge<R>>) -> Result {
    let (stored, mut sides) = (|vertex: usize| vertices[vertex % vertices.len()].map(R::from_f64), Buffer::default());
    if let Some(vertex) = (0..vertices.len()).find(|&it| !stored(it).iter().all(|number| number.abs() <= R::FARTHEST)) {
        let [x, z] = vertices[vertex];
        return Err(Error::invalid(format_args!(
            "parts[{part}]: vertex {vertex} is ({x:?}, {z:?}): it must be within ±1e18"
        )));
    }
    for vertex in (0..vertices.len()).filter(|&vertex| stored(vertex) != stored(vertex + 1)) {
        let ends = [stored(vertex), stored(vertex + 1)];
        let edge = Edge::new(ends[0], ends[1]);
        if edge.length_squared() < R::from_f64(1e-36) {
            return Err(Error::invalid(format_args!(
                "parts[{part}]: the edge from vertex {vertex} is shorter than 1e-18"
            )));
        }
        edges.push(edge)?;
        sides.push(Side { ends: ends.map(|end| end.map(R::to_f64)), vertex, place: sides.len() })?;
    }
    if sides.len() < 3 {
        let count = sides.len().max(vertices.len().min(1));
        return Err(Error::invalid(format_args!("parts[{part}] has {count} distinct vertices, but a prism needs 3")));
    }
    first_meeting(&mut sides).map_or(Ok(()), |[a, b]| {
        let (a, b) = (a.min(b), a.max(b));
        Err(Error::invalid(format_args!(
            "parts[{part}] is no simple polygon: the edges from vertices {a} and {b} cross or touch"
        )))
    })
}

/// Two edges that meet anywhere but at a vertex that they share.
fn first_meeting(sides: &mut [Side]) -> Option<[usize; 2]> {
    let count = sides.len();
    let mut neighbours = sides.iter().zip(sides.iter().cycle().skip(1));
    if let Some((a, b)) = neighbours.find(|(side, next)| side.is_retraced_by(next)) {
        return Some([a.vertex, b.vertex]);
    }
    // Only edges that overlap along one axis are compared. It is the one along which they overlap less.
    let crowding = |axis: usize| {
        let spans = sides.iter().map(|side| side.span(axis));
        let whole = spans.clone().fold([f64::MAX, f64::MIN], |[low, high], [a, b]| [low.min(a), high.max(b)]);
        spans.map(|[low, high]| high - low).sum::<f64>() / (whole[1] - whole[0])
    };
    let axis = usize::from(crowding(1) < crowding(0));
    sides.sort_unstable_by(|a, b| a.span(axis)[0].total_cmp(&b.span(axis)[0]).then(a.place.cmp(&b.place)));
    sides.iter().enumerate().find_map(|(index, side)| {
        let mut later = sides[index + 1..].iter().take_while(|other| other.span(axis)[0] <= side.span(axis)[1]);
        let is_apart = |other: &Side| (2..count - 1).contains(&side.place.abs_diff(other.place));
        later.find(|other| is_apart(other) && side.meets(other)).map(|other| [side.vertex, other.vertex])
    })
}
