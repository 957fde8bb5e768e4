//! Counts the humans in a sphere without listing them. Whole subtrees are taken or skipped by their summaries.

use crate::error::Result;
use crate::lanes::{Float, Lanes, Task};
use crate::real::Real;
use crate::space::{Bounds, CellId, GROUP, Node, NodeId, Scene, Space, Tree, groups_of};
use crate::storage::{Array, BitSet, Key, bits};
use crate::tables::{Filter, Sphere};

/// The humans under one node.
#[derive(Clone, Copy, Default)]
struct Summary<R> {
    /// Tight, where the cells' own bounds run to the end of the world.
    bounds: Bounds<R>,
    count: u32,
    /// The access bits that any of them has, and that all of them have.
    any: u64,
    all: u64,
}

impl<R: Real> Summary<R> {
    fn nobody() -> Self {
        Self { bounds: Bounds::empty(), count: 0, any: 0, all: u64::MAX }
    }

    fn join(self, other: Self) -> Self {
        let (bounds, count) = (self.bounds.union(other.bounds), self.count + other.count);
        Self { bounds, count, any: self.any | other.any, all: self.all & other.all }
    }
}

struct Leaf<R> {
    summary: Summary<R>,
    /// For each access bit, the lanes that have it.
    holders: [u64; 64],
}

#[derive(Default)]
pub(super) struct Census<R> {
    leaves: Array<CellId, Leaf<R>>,
    summaries: Array<NodeId, Summary<R>>,
    /// The nodes of `cells`, and those above them.
    changed: BitSet<NodeId>,
    /// Whether it has followed every tick, so that only the awake cells can differ from it.
    current: bool,
    /// The cells that the last update read.
    cells: BitSet<CellId>,
}

impl<R: Float> Census<R> {
    /// Call it for each tick that does not call [`update`](Self::update).
    pub fn skip(&mut self) {
        self.current = false;
    }

    /// Catches up with the cells.
    pub fn update(&mut self, scene: &Scene<'_, R>, space: &Space<R>) -> Result {
        let (tree, cells, access) = (&space.tree, &space.cells, &scene.humans.columns.access);
        self.leaves.grow_to(cells.cells.len(), || Leaf { summary: Summary::nobody(), holders: [0; 64] })?;
        self.summaries.grow_to(tree.nodes.len(), Summary::nobody)?;
        self.changed.grow_to(tree.nodes.len())?;
        self.cells.grow_to(cells.cells.len())?;
        self.cells.clear();
        if !std::mem::replace(&mut self.current, true) {
            self.cells.insert_range(0..cells.cells.len());
        }
        cells.awake.cells.words().for_each(|(index, word)| _ = self.cells.insert_word(index, word));

        scene.workers.for_each(
            self.cells.len().saturating_mul(400),
            self.cells.chunks_mut(&mut self.leaves),
            |(ids, leaves)| {
                for id in ids {
                    let (leaf, cell, block) = (&mut leaves[id.index() % 64], &cells.cells[id], &cells.blocks[id]);
                    bits(cell.occupied).for_each(|lane| access.prefetch(block.rows[lane]));
                    bits(leaf.summary.any).for_each(|bit| leaf.holders[bit] = 0);
                    leaf.summary = bits(cell.occupied).fold(Summary::nobody(), |summary, lane| {
                        let (position, access) = (block.position(lane), access[block.rows[lane]]);
                        bits(access).for_each(|bit| leaf.holders[bit] |= 1 << lane);
                        let bounds = Bounds { low: position, high: position };
                        summary.join(Summary { bounds, count: 1, any: access, all: access })
                    });
                }
            },
        );
        self.changed.clear();
        for node in self.cells.iter().filter_map(|id| cells.node_of(id)) {
            let mut path = std::iter::once(node).chain(tree.ancestors(node).map(|(parent, _)| parent));
            path.all(|node| self.changed.insert(node));
        }
        self.summarise(tree, Tree::<R>::ROOT);
        Ok(())
    }

    fn summarise(&mut self, tree: &Tree<R>, node: NodeId) -> Summary<R> {
        if self.changed.contains(node) {
            self.summaries[node] = match tree.nodes[node] {
                Node::Leaf(cell) => self.leaves[cell].summary,
                Node::Split { children: [a, b], .. } => self.summarise(tree, a).join(self.summarise(tree, b)),
            };
        }
        self.summaries[node]
    }

    /// A cell under `node` that the last update read, and that the sphere's inner edge may reach.
    pub fn change_near(&self, tree: &Tree<R>, sphere: &Sphere<R>, mut node: NodeId) -> Option<CellId> {
        while self.changed.contains(node) {
            match tree.nodes[node] {
                Node::Leaf(cell) => return Some(cell),
                Node::Split { axis, plane, children } => {
                    let gap = sphere.centre[usize::from(axis)] - plane;
                    let near = usize::from(gap > R::ZERO);
                    if gap * gap < sphere.inner {
                        return [near, 1 - near]
                            .into_iter()
                            .find_map(|side| self.change_near(tree, sphere, children[side]));
                    }
                    node = children[near];
                }
            }
        }
        None
    }

    /// The authorised humans within the sphere's inner edge, and how many distances that took.
    pub fn count(&self, scene: &Scene<'_, R>, space: &Space<R>, sphere: Sphere<R>, filter: Filter) -> (u32, u64) {
        let mut walk =
            Walk { census: self, scene, space, sphere: Sphere { outer: sphere.inner, ..sphere }, filter, tested: 0 };
        (walk.count(Tree::<R>::ROOT), walk.tested)
    }

    pub fn bytes(&self) -> usize {
        self.leaves.bytes() + self.summaries.bytes() + self.changed.bytes() + self.cells.bytes()
    }
}

struct Walk<'a, R> {
    census: &'a Census<R>,
    scene: &'a Scene<'a, R>,
    space: &'a Space<R>,
    sphere: Sphere<R>,
    filter: Filter,
    tested: u64,
}

impl<R: Float> Walk<'_, R> {
    fn count(&mut self, mut node: NodeId) -> u32 {
        let Sphere { centre, inner, .. } = self.sphere;
        // While the sphere is on one side of the plane, the summaries have nothing to add.
        while let Node::Split { axis, plane, children } = self.space.tree.nodes[node] {
            let gap = centre[usize::from(axis)] - plane;
            if gap * gap < inner {
                break;
            }
            node = children[usize::from(gap > R::ZERO)];
        }
        let Summary { ref bounds, count, any, all } = self.census.summaries[node];
        if count == 0 || bounds.nearest(centre) >= inner || !self.filter.admits_some(any, all) {
            return 0;
        }
        let admits_all = self.filter.admits_all(any, all);
        if admits_all && bounds.farthest(centre) < inner {
            return count;
        }
        match self.space.tree.nodes[node] {
            Node::Split { children: [a, b], .. } => self.count(a) + self.count(b),
            Node::Leaf(cell) => self.scene.backend.run(CountCell { walk: self, cell, admits_all }),
        }
    }
}

struct CountCell<'w, 'a, R> {
    walk: &'w mut Walk<'a, R>,
    cell: CellId,
    admits_all: bool,
}

impl<R: Float> Task<R> for CountCell<'_, '_, R> {
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes<R>>(self) -> u32 {
        let Self { walk, cell, admits_all } = self;
        let occupied = walk.space.cells.cells[cell].occupied;
        let groups = groups_of(occupied);
        walk.tested += (groups.len() * GROUP) as u64;
        let within =
            walk.space.cells.blocks[cell].within::<L>(groups.clone(), &walk.sphere).0 << (groups.start * GROUP);
        let leaf = &walk.census.leaves[cell];
        let admitted = if admits_all { u64::MAX } else { walk.filter.admitted_lanes(leaf.summary.any, &leaf.holders) };
        (occupied & within & admitted).count_ones()
    }
}
