//! The k-d tree whose leaves are the cells. Its planes come from the data, so it assumes no unit, up axis or extent.

use super::geometry::{Bounds, Cover};
use crate::error::Result;
use crate::real::{Point, Real};
use crate::storage::{Array, BitSet, Key, key};

key! {
    /// A leaf's region of space, with its humans and links.
    CellId
}

key! {
    /// A place in the tree. The default is the root.
    NodeId
}

#[derive(Clone, Copy)]
pub(crate) enum Node<R> {
    Leaf(CellId),
    Split { axis: u8, plane: R, children: [NodeId; 2] },
}

/// Where a point led.
#[derive(Clone, Copy, Default)]
pub(crate) struct Way {
    pub cell: CellId,
    /// The first 32 turns on the way there, from the top bit down. Sorting by it brings neighbours together.
    pub path: u32,
}

#[derive(Default)]
pub(crate) struct Tree<R> {
    pub nodes: Array<NodeId, Node<R>>,
    parents: Array<NodeId, NodeId>,
    unused: BitSet<NodeId>,
}

impl<R: Real> Tree<R> {
    pub const ROOT: NodeId = NodeId(0);

    /// Leaves only a root, which the caller fills in.
    pub fn reset(&mut self) -> Result {
        self.nodes.clear();
        self.unused.clear();
        self.add(Self::ROOT).map(drop)
    }

    /// A node that the caller fills in.
    pub fn add(&mut self, parent: NodeId) -> Result<NodeId> {
        let node = self.unused.first_from(0).unwrap_or(NodeId::new(self.nodes.len()));
        self.unused.grow_to(node.index() + 1)?;
        self.parents.grow_to(node.index() + 1, NodeId::default)?;
        self.nodes.grow_to(node.index() + 1, || Node::Leaf(CellId::default()))?;
        self.unused.remove(node);
        self.parents[node] = parent;
        Ok(node)
    }

    /// Frees everything below `node`, which the caller fills in again. Calls `take` with each cell.
    pub fn prune(&mut self, node: NodeId, take: &mut impl FnMut(CellId) -> Result) -> Result {
        match self.nodes[node] {
            Node::Leaf(cell) => take(cell),
            Node::Split { children, .. } => children.into_iter().try_for_each(|child| {
                self.unused.insert(child);
                self.prune(child, take)
            }),
        }
    }

    /// The parent of a node, and its other child.
    pub fn family(&self, node: NodeId) -> Option<(NodeId, NodeId)> {
        let parent = self.parents[node];
        match self.nodes[parent] {
            Node::Split { children, .. } if node != Self::ROOT => {
                Some((parent, children[usize::from(children[0] == node)]))
            }
            _ => None,
        }
    }

    /// A cell that holds each of `points`. They descend side by side, so that their loads overlap.
    ///
    /// A point on a plane always goes to the upper side, so that after a cut through points that coincide, the lower
    /// side empties as they move on, and merges away.
    #[inline]
    pub fn locate<const N: usize>(&self, points: [Point<R>; N]) -> [Way; N] {
        let (mut nodes, mut ways) = ([Self::ROOT; N], [Way::default(); N]);
        let (mut turn, mut going) = (1 << 31, true);
        while std::mem::take(&mut going) {
            for ((node, way), point) in nodes.iter_mut().zip(&mut ways).zip(&points) {
                match &self.nodes[*node] {
                    Node::Leaf(cell) => way.cell = *cell,
                    Node::Split { axis, plane, children } => {
                        let upper = point[usize::from(*axis)] >= *plane;
                        (*node, going) = (children[usize::from(upper)], true);
                        way.path |= turn * u32::from(upper);
                    }
                }
            }
            turn >>= 1;
        }
        ways
    }

    /// Calls `visit` with exactly the cells that `cover` overlaps.
    pub(super) fn for_each_overlap(&self, cover: &Cover<R>, mut visit: impl FnMut(CellId, &Bounds<R>)) {
        self.descend(Self::ROOT, Bounds::everywhere(), cover, &mut visit);
    }

    fn descend(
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
                    // The half on the centre's side is as near as the whole, so it needs no test.
                    let (axis, gap) = (usize::from(axis), cover.centre[usize::from(axis)] - plane);
                    let near = usize::from(gap > R::ZERO);
                    if gap * gap <= cover.radius * cover.radius {
                        let far = bounds.halves(axis, plane)[1 - near];
                        if cover.overlaps(&far) {
                            self.descend(children[1 - near], far, cover, visit);
                        }
                    }
                    [&mut bounds.high, &mut bounds.low][near][axis] = plane;
                    node = children[near];
                }
            }
        }
    }

    /// The `family` of a node, of its parent, and so on.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = (NodeId, NodeId)> {
        std::iter::successors(self.family(node), |&(parent, _)| self.family(parent))
    }

    /// The lowest node above a deep leaf whose subtree is far taller than its size calls for.
    pub fn scapegoat(&self, leaf: NodeId) -> NodeId {
        let mut leaves = 1;
        let lopsided = self.ancestors(leaf).enumerate().find_map(|(height, (parent, sibling))| {
            leaves += self.count_leaves(sibling);
            (height > 2 * leaves.ilog2() as usize + 4).then_some(parent)
        });
        lopsided.unwrap_or(Self::ROOT)
    }

    fn count_leaves(&self, node: NodeId) -> usize {
        match self.nodes[node] {
            Node::Leaf(_) => 1,
            Node::Split { children, .. } => children.into_iter().map(|child| self.count_leaves(child)).sum(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.parents.bytes() + self.unused.bytes()
    }
}
