//! The ways through a realm's tree to the cells near a volume, a point or a line.

use super::geometry::Cover;
use super::tree::{CellId, Node, NodeId, Tree};
use crate::bounds::Bounds;
use crate::real::{Point, ROUNDING, Real, difference, length_squared, padded};
use crate::shapes::Reach;

impl<R: Real> Tree<R> {
    /// Calls `visit` with exactly the cells that `cover` overlaps, each with its box as grown by its bodies.
    #[inline]
    pub(super) fn for_each_overlap(&self, cover: &Cover<R>, mut visit: impl FnMut(CellId, &Bounds<R>)) {
        if self.body(cover.root) != R::ZERO {
            let mut visit = |cell: CellId, bounds: &Bounds<R>| {
                visit(cell, bounds);
                R::INFINITY
            };
            self.search(cover.root, Bounds::everywhere(), cover, &mut { R::INFINITY }, &mut visit);
        } else {
            self.descend_from_root(cover, &mut visit);
        }
    }

    /// Calls `visit` with the cells that may have a human within a reach, those on the centre's side first. It gives
    /// the greatest squared distance from the centre to a human's that is still of interest.
    pub fn for_each_within(
        &self,
        root: NodeId,
        centre: Point<R>,
        reach: &Reach<R>,
        visit: &mut dyn FnMut(CellId) -> R,
    ) {
        let cover = Cover::exactly(root, centre, reach);
        self.search(root, Bounds::everywhere(), &cover, &mut { R::INFINITY }, &mut |cell, _| visit(cell));
    }

    /// Calls `visit` with the cells that may have a human's centre within a reach.
    pub fn for_each_near(&self, root: NodeId, centre: Point<R>, reach: &Reach<R>, mut visit: impl FnMut(CellId)) {
        self.descend_from_root(&Cover::exactly(root, centre, reach), &mut |cell, _| visit(cell));
    }

    #[inline(always)]
    fn descend_from_root(&self, cover: &Cover<R>, visit: &mut impl FnMut(CellId, &Bounds<R>)) {
        if cover.extent == Bounds::default() {
            self.descend::<true>(cover.root, Bounds::everywhere(), cover, visit);
        } else {
            self.descend::<false>(cover.root, Bounds::everywhere(), cover, visit);
        }
    }

    /// It takes no account of bodies. A `SPHERE` has no extent, and gets the same answers from less arithmetic.
    fn descend<const SPHERE: bool>(
        &self,
        mut node: NodeId,
        mut bounds: Bounds<R>,
        cover: &Cover<R>,
        visit: &mut impl FnMut(CellId, &Bounds<R>),
    ) {
        loop {
            match self.nodes[node] {
                Node::Leaf(cell) => return visit(cell, &bounds),
                Node::Split { axis, plane, children } => {
                    // One half is as near as the whole, so it needs no test.
                    let (axis, offset) = (usize::from(axis), plane - cover.centre[usize::from(axis)]);
                    let (near, gap) = if SPHERE {
                        (usize::from(offset < R::ZERO), offset)
                    } else {
                        let gaps = [cover.extent.low[axis] - offset, offset - cover.extent.high[axis]];
                        (usize::from(gaps[0] > R::ZERO), gaps[0].max(gaps[1]).max(R::ZERO))
                    };
                    let limit = cover.radius * cover.radius;
                    if gap * gap <= limit {
                        let far = bounds.halves(axis, plane)[1 - near];
                        let overlaps = if SPHERE { far.nearest(cover.centre) <= limit } else { cover.overlaps(&far) };
                        if overlaps {
                            self.descend::<SPHERE>(children[1 - near], far, cover, visit);
                        }
                    }
                    [&mut bounds.high, &mut bounds.low][near][axis] = plane;
                    node = children[near];
                }
            }
        }
    }

    fn search(
        &self,
        mut node: NodeId,
        mut bounds: Bounds<R>,
        cover: &Cover<R>,
        farthest: &mut R,
        visit: &mut impl FnMut(CellId, &Bounds<R>) -> R,
    ) {
        loop {
            match self.nodes[node] {
                Node::Leaf(cell) => {
                    if self.matters((node, bounds), cover, *farthest) {
                        *farthest = visit(cell, &bounds.grown(self.body(node)));
                    }
                    return;
                }
                Node::Split { axis, plane, children: [below, above] } => {
                    let [lower, upper] = bounds.halves(axis.into(), plane);
                    let is_above = cover.centre[usize::from(axis)] > plane;
                    let (near, far) =
                        if is_above { ((above, upper), (below, lower)) } else { ((below, lower), (above, upper)) };
                    // Mostly only the near half matters, and then it need not be tested until it is a cell.
                    (node, bounds) = near;
                    if self.matters(far, cover, *farthest) {
                        if self.matters((node, bounds), cover, *farthest) {
                            self.search(node, bounds, cover, farthest, visit);
                        }
                        (node, bounds) = far;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn matters(&self, (node, bounds): (NodeId, Bounds<R>), cover: &Cover<R>, farthest: R) -> bool {
        let body = self.body(node);
        (if body == R::ZERO { cover.overlaps(&bounds) } else { cover.overlaps(&bounds.grown(body)) })
            && (farthest == R::INFINITY || bounds.nearest(cover.centre) <= farthest)
    }

    /// Calls `visit` with every cell that a body touches on its way between two points, and perhaps with others.
    pub fn for_each_along(&self, root: NodeId, ends: [Point<f64>; 2], body: R, visit: &mut impl FnMut(CellId)) {
        let step = difference(ends[1], ends[0]);
        let slack = padded(body).to_f64() + ROUNDING * length_squared(step).sqrt();
        self.follow(root, [0.0, 1.0], &Course { start: ends[0], step, slack }, visit);
    }

    fn follow(&self, node: NodeId, [first, last]: [f64; 2], course: &Course, visit: &mut impl FnMut(CellId)) {
        match self.nodes[node] {
            Node::Leaf(cell) => visit(cell),
            Node::Split { axis, plane, children } => {
                let (offset, step) = (course.start[usize::from(axis)] - plane.to_f64(), course.step[usize::from(axis)]);
                for (child, sign) in children.into_iter().zip([1.0, -1.0]) {
                    // How far it is from this half at each of the two times.
                    let [a, b] = [first, last].map(|time| sign * (offset + time * step) - course.slack);
                    let edge = || first + (last - first) * (a / (a - b));
                    match (a <= 0.0, b <= 0.0) {
                        (true, true) => self.follow(child, [first, last], course, visit),
                        (true, false) => self.follow(child, [first, edge()], course, visit),
                        (false, true) => self.follow(child, [edge(), last], course, visit),
                        (false, false) => {}
                    }
                }
            }
        }
    }
}

struct Course {
    start: Point<f64>,
    step: Point<f64>,
    slack: f64,
}
