//! The k-d trees whose leaves are the cells, one for each realm. Their planes come from the data, so they assume no
//! unit, up axis or extent.

use crate::error::Result;
use crate::real::{Point, Real};
use crate::storage::{Array, BitSet, IdHash, Key, Optional, key, mirror};

key! {
    /// A leaf's region of space, with its humans and links.
    pub CellId
}

key! {
    /// A place in the tree. The default is the root of realm 0.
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
    /// A root is its own.
    parents: Array<NodeId, NodeId>,
    /// The largest body radius that a cell at or under each node has the links for.
    bodies: Optional<NodeId, R>,
    unused: BitSet<NodeId>,
    pub roots: BitSet<NodeId>,
    /// The realm of each root, and the way back for those other than 0.
    realms: Optional<NodeId, u64>,
    by_realm: IdHash<NodeId>,
}

mirror!([R: Real] Tree<R> { nodes, parents, bodies, unused, roots, realms, by_realm });

impl<R: Real> Tree<R> {
    pub const ROOT: NodeId = NodeId(0);

    /// Leaves only the root of realm 0, which the caller fills in.
    pub fn reset(&mut self) -> Result {
        self.nodes.clear();
        self.unused.clear();
        self.roots.clear();
        self.by_realm = IdHash::default();
        self.add(Self::ROOT).map(|root| _ = self.roots.insert(root))
    }

    /// A node that the caller fills in.
    pub fn add(&mut self, parent: NodeId) -> Result<NodeId> {
        let node = self.unused.first_from(0).unwrap_or(NodeId::new(self.nodes.len()));
        let len = node.index() + 1;
        self.unused.grow_to(len)?;
        self.roots.grow_to(len)?;
        self.parents.grow_to(len, NodeId::default)?;
        self.bodies.grow_to(len)?;
        self.realms.grow_to(len)?;
        self.nodes.grow_to(len, || Node::Leaf(CellId::default()))?;
        self.unused.remove(node);
        self.parents[node] = parent;
        self.bodies.set(node, R::ZERO);
        Ok(node)
    }

    #[inline]
    pub fn root_of(&self, realm: u64) -> Option<NodeId> {
        if realm == 0 { Some(Self::ROOT) } else { self.by_realm.find(realm, |root| self.realms[root] == realm) }
    }

    /// The root of a new realm, which the caller fills in.
    pub fn open(&mut self, realm: u64) -> Result<NodeId> {
        self.realms.use_if(true)?;
        self.by_realm.reserve(1)?;
        let root = self.add(Self::ROOT)?;
        (self.parents[root], self.realms[root]) = (root, realm);
        self.by_realm.insert(realm, root);
        self.roots.insert(root);
        Ok(root)
    }

    /// Frees the root of a realm other than 0, with nothing under it.
    pub fn close(&mut self, root: NodeId) {
        self.by_realm.remove(self.realms[root], root);
        self.roots.remove(root);
        self.unused.insert(root);
    }

    #[inline(always)]
    pub fn body(&self, node: NodeId) -> R {
        self.bodies.get(node)
    }

    pub fn set_body(&mut self, node: NodeId, body: R) -> Result {
        self.bodies.use_if(body > R::ZERO).map(|()| self.bodies.set(node, body))
    }

    /// Tells the nodes above one that its body radius changed.
    pub fn raise_body(&mut self, mut node: NodeId) {
        while let Some((parent, sibling)) = self.family(node).filter(|_| self.bodies.is_used()) {
            self.bodies[parent] = self.bodies[node].max(self.bodies[sibling]);
            node = parent;
        }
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
            Node::Split { children, .. } if node != parent => {
                Some((parent, children[usize::from(children[0] == node)]))
            }
            _ => None,
        }
    }

    /// A cell that holds each of `points`, from each one's root. They descend side by side, so that their loads
    /// overlap.
    ///
    /// A point on a plane always goes to the upper side, so that after a cut through points that coincide, the lower
    /// side empties as they move on, and merges away.
    #[inline]
    pub fn locate<const N: usize>(&self, mut nodes: [NodeId; N], points: [Point<R>; N]) -> [Way; N] {
        let mut ways = [Way::default(); N];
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

    /// The `family` of a node, of its parent, and so on.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = (NodeId, NodeId)> {
        std::iter::successors(self.family(node), |&(parent, _)| self.family(parent))
    }

    pub fn root_above(&self, node: NodeId) -> NodeId {
        self.ancestors(node).last().map_or(node, |(root, _)| root)
    }

    /// The lowest node above a deep leaf whose subtree is far taller than its size calls for.
    pub fn scapegoat(&self, leaf: NodeId) -> NodeId {
        let mut leaves = 1;
        let lopsided = self.ancestors(leaf).enumerate().find_map(|(height, (parent, sibling))| {
            leaves += self.count_leaves(sibling);
            (height > 2 * leaves.ilog2() as usize + 4).then_some(parent)
        });
        lopsided.unwrap_or_else(|| self.root_above(leaf))
    }

    fn count_leaves(&self, node: NodeId) -> usize {
        match self.nodes[node] {
            Node::Leaf(_) => 1,
            Node::Split { children, .. } => children.into_iter().map(|child| self.count_leaves(child)).sum(),
        }
    }

    pub fn bytes(&self) -> usize {
        let realms = self.roots.bytes() + self.realms.bytes() + self.by_realm.bytes();
        self.nodes.bytes() + self.parents.bytes() + self.bodies.bytes() + self.unused.bytes() + realms
    }
}
