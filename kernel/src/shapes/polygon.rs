//! Checks that a prism's polygon is simple, in exact arithmetic.

use robust::{Coord, orient2d};

use super::compound::MAX_VERTICES;
use super::solid::Edge;
use crate::error::{Error, Result};
use crate::real::Real;
use crate::storage::Buffer;

/// An edge, with the index of its first vertex as the host gave it.
#[derive(Clone, Copy)]
struct Side {
    ends: [[f64; 2]; 2],
    vertex: usize,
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

    /// Likewise, with the edge taken in the direction of the sweep: 1 is above it.
    fn height(&self, point: [f64; 2]) -> i32 {
        if self.ends[0] < self.ends[1] { self.turn(point) } else { -self.turn(point) }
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
        sides.push(Side { ends: ends.map(|end| end.map(R::to_f64)), vertex })?;
    }
    if sides.len() < 3 {
        let count = sides.len().max(vertices.len().min(1));
        return Err(Error::invalid(format_args!("parts[{part}] has {count} distinct vertices, but a prism needs 3")));
    }
    first_meeting(&sides)?.map_or(Ok(()), |places| {
        let [a, b] = places.map(|place| sides[place].vertex);
        let (a, b) = (a.min(b), a.max(b));
        Err(Error::invalid(format_args!(
            "parts[{part}] is no simple polygon: the edges from vertices {a} and {b} cross or touch"
        )))
    })
}

/// The places of two edges that meet anywhere but at a vertex that they share.
///
/// A line sweeps over the vertices by x and then y, as Shamos and Hoey's does. Before it passes the first meeting, two
/// edges that meet are neighbours on it. So only neighbours are compared.
fn first_meeting(sides: &[Side]) -> Result<Option<[usize; 2]>> {
    let (count, corner) = (sides.len(), |place: usize| sides[place].ends[0]);
    let before = |place: usize| (place + count - 1) % count;
    if let Some(place) = (0..count).find(|&place| sides[before(place)].is_retraced_by(&sides[place])) {
        return Ok(Some([before(place), place]));
    }
    let mut order = Buffer::default();
    order.extend(0..count)?;
    order.sort_unstable_by(|&a, &b| (corner(a), a).partial_cmp(&(corner(b), b)).expect("they are finite"));
    if let Some(pair) = order.windows(2).find(|pair| corner(pair[0]) == corner(pair[1])) {
        return Ok(Some([pair[0], pair[1]]));
    }

    // The edges on the line, from the lowest, are the first `len`.
    const { assert!(MAX_VERTICES <= u16::MAX as usize) };
    let (mut line, mut len) = (Buffer::<u16>::default(), 0);
    line.grow_to(count, || 0)?;
    for &place in order.iter() {
        let (point, own) = (corner(place), [before(place), place]);
        let start = line[..len].partition_point(|&side| sides[usize::from(side)].height(point) > 0);
        let mut end = start;
        for side in line[start..len].iter().map(|&side| usize::from(side)).take_while(|&it| sides[it].turn(point) == 0)
        {
            if !own.contains(&side) {
                return Ok(Some([side, place]));
            }
            end += 1;
        }
        // Those of its two edges that start here take the place of those that end here.
        let far_ends = [sides[own[0]].ends[0], sides[own[1]].ends[1]];
        let rising = if sides[own[0]].height(far_ends[1]) > 0 { [0, 1] } else { [1, 0] };
        let starting = rising.into_iter().filter(|&which| far_ends[which] > point).map(|which| own[which] as u16);
        let new_end = start + starting.clone().count();
        line.copy_within(end..len, new_end);
        line[start..].iter_mut().zip(starting).for_each(|(slot, side)| *slot = side);
        len = len + new_end - end;
        for at in [start, new_end].into_iter().filter(|at| (1..len).contains(at)) {
            let [a, b] = [line[at - 1], line[at]].map(usize::from);
            if a != before(b) && b != before(a) && sides[a].meets(&sides[b]) {
                return Ok(Some([a, b]));
            }
        }
    }
    Ok(None)
}
