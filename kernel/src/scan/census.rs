//! A copy of the humans, summed up for each node of the tree, so that they can be counted without being listed.
//!
//! Only worlds with count-only sensors keep it up to date. Others build it if their links must be checked.

use arrayvec::ArrayVec;

use super::classes::{CLASSES, Classes, Counts, Holders};
use crate::bounds::Bounds;
use crate::error::Result;
use crate::lanes::Float;
use crate::real::Real;
use crate::space::{CellId, Cells, GROUP, LANES, Node, NodeId, Scene, Space, Tree};
use crate::storage::{Array, BitSet, Key, bits, prefetch_all};
use crate::tables::{HumanTable, Sphere};

/// The cells that one job looks at.
const JOB: usize = 512;

/// A copy of a node, so that a walk reads only the summaries.
#[derive(Clone, Copy)]
pub(super) enum Below {
    Leaf(CellId),
    /// The one with fewer humans is first.
    Halves([NodeId; 2]),
}

/// The humans under one node.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Summary<R> {
    pub below: Below,
    /// Tight, where the cells' own bounds run to the end of the world.
    pub bounds: Bounds<R>,
    /// The access bits that any of them has, and that all of them have.
    pub any: u64,
    pub all: u64,
    pub count: u32,
    pub counts: Counts,
}

impl<R: Real> Summary<R> {
    fn nobody() -> Self {
        let below = Below::Leaf(CellId::default());
        Self { below, bounds: Bounds::empty(), any: 0, all: u64::MAX, count: 0, counts: [0; CLASSES] }
    }

    fn join(&self, other: &Self, [a, b]: [NodeId; 2]) -> Self {
        let (bounds, count) = (self.bounds.union(other.bounds), self.count + other.count);
        let counts = std::array::from_fn(|class| self.counts[class] + other.counts[class]);
        let below = Below::Halves(if self.count <= other.count { [a, b] } else { [b, a] });
        Self { below, bounds, any: self.any | other.any, all: self.all & other.all, count, counts }
    }
}

/// One cell's humans, without gaps, as a structure of arrays. The rest of the last group of lanes is nowhere.
#[repr(C, align(64))]
pub(super) struct Leaf<R> {
    pub axes: [[R; LANES]; 3],
    pub holders: Holders,
    summary: Summary<R>,
}

impl<R: Real> Leaf<R> {
    #[inline(always)]
    pub fn prefetch(&self, count: usize, few_classes: bool) {
        self.axes.iter().for_each(|axis| prefetch_all(&axis[..count]));
        self.holders.prefetch(few_classes);
    }

    fn read_access(&mut self, cells: &Cells<R>, id: CellId, humans: &HumanTable<R>, classes: &Classes) {
        let rows = bits(cells.occupied[id]).map(|lane| cells.cells[id].rows[lane].get());
        let access: ArrayVec<u64, LANES> = rows.map(|row| humans.columns.access[row]).collect();
        let access = access.iter().copied();
        (self.summary.counts, self.holders) = classes.sort(access.clone().enumerate());
        (self.summary.any, self.summary.all) = access.fold((0, u64::MAX), |(any, all), it| (any | it, all & it));
        self.summary.count = cells.occupied[id].count_ones();
    }

    fn read_positions(&mut self, cells: &Cells<R>, id: CellId, humans: &HumanTable<R>) {
        let (points, [xs, ys, zs], mut bounds) = (humans.columns.positions.reader(), &mut self.axes, Bounds::empty());
        let slots = &cells.cells[id].slots;
        for (index, lane) in (0..LANES).zip(bits(cells.occupied[id])) {
            let slot = slots[lane].get();
            points.prefetch_after(slot);
            let point = points.get(slot);
            [xs[index], ys[index], zs[index]] = point;
            bounds = bounds.union(Bounds::at(point));
        }
        let count = self.summary.count as usize;
        xs[count..count.next_multiple_of(GROUP)].fill(R::NOWHERE[0]);
        self.summary.bounds = bounds;
    }
}

#[derive(Default)]
pub(super) struct Census<R> {
    pub classes: Classes,
    pub leaves: Array<CellId, Leaf<R>>,
    pub summaries: Array<NodeId, Summary<R>>,
    /// The nodes of `cells`, and those above them, unless `all_changed`.
    changed: BitSet<NodeId>,
    pub all_changed: bool,
    /// Whether it has followed every tick, so that only the awake cells can differ from it.
    pub current: bool,
    /// Since the classes were last listed afresh.
    access_changes: usize,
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
        let (tree, cells, humans) = (&space.tree, &space.cells, scene.humans);
        let empty = || Leaf { axes: [[R::ZERO; LANES]; 3], holders: Holders::NOBODY, summary: Summary::nobody() };
        self.leaves.grow_to(cells.cells.len(), empty)?;
        self.summaries.grow_to(tree.nodes.len(), Summary::nobody)?;
        self.changed.grow_to(tree.nodes.len())?;
        self.cells.grow_to(cells.cells.len())?;

        let afresh = self.update_classes(humans);
        self.all_changed = afresh || cells.awake.everywhere;
        self.cells.clear();
        for (index, word) in if self.all_changed { cells.used() } else { &cells.awake.cells }.words() {
            self.cells.insert_word(index, word & cells.used().word(index));
        }
        let jobs = self.cells.select(JOB, self.leaves.chunks_mut(JOB));
        scene.workers.for_each(self.cells.len().saturating_mul(300), jobs, |(span, leaves)| {
            let mut next = self.cells.iter_in(span.clone()).skip(1);
            for id in self.cells.iter_in(span) {
                if let Some(next) = next.next() {
                    let (slots, points) = (&cells.cells[next].slots, humans.columns.positions.reader());
                    bits(cells.occupied[next]).for_each(|lane| points.prefetch(slots[lane].get()));
                    leaves[next.index() % JOB].axes.iter().for_each(|axis| prefetch_all(axis));
                    prefetch_all(std::slice::from_ref(&leaves[next.index() % JOB].summary));
                    cells.cells.get(CellId::new(next.index() + 1)).inspect(|after| prefetch_all(&after.slots));
                }
                // A cell in which humans only moved is not marked by itself when all are awake.
                if afresh || cells.awake.cells.contains(id) {
                    leaves[id.index() % JOB].read_access(cells, id, humans, &self.classes);
                }
                leaves[id.index() % JOB].read_positions(cells, id, humans);
            }
        });

        self.changed.clear();
        for node in self.cells.iter().filter(|_| !self.all_changed).map(|id| cells.cells[id].node) {
            let mut path = std::iter::once(node).chain(tree.ancestors(node).map(|(parent, _)| parent));
            path.all(|node| self.changed.insert(node));
        }
        tree.roots.iter().for_each(|root| self.summarise(tree, root));
        Ok(())
    }

    /// Says whether every cell must be read afresh.
    fn update_classes(&mut self, humans: &HumanTable<R>) -> bool {
        let (registry, access, was_mixed) = (&humans.registry, &humans.columns.access, self.classes.mixed);
        let skipped = !std::mem::replace(&mut self.current, true);
        for row in registry.reset.iter().chain(registry.added.iter()) {
            self.access_changes += 1;
            if registry.present.contains(row) {
                self.classes.note(access[row]);
            }
        }
        // Some classes may have died out, which is worth a look when they overflow and now and then afterwards.
        let look = skipped || self.classes.mixed && (!was_mixed || self.access_changes > registry.count());
        if look {
            (self.classes, self.access_changes) = Default::default();
            registry.present.iter().for_each(|row| self.classes.note(access[row]));
        }
        skipped || look && !(was_mixed && self.classes.mixed)
    }

    fn has_changed(&self, node: NodeId) -> bool {
        self.all_changed || self.changed.contains(node)
    }

    fn summarise(&mut self, tree: &Tree<R>, node: NodeId) {
        if self.has_changed(node) {
            self.summaries[node] = match tree.nodes[node] {
                Node::Leaf(cell) => Summary { below: Below::Leaf(cell), ..self.leaves[cell].summary },
                Node::Split { children: [a, b], .. } => {
                    self.summarise(tree, a);
                    self.summarise(tree, b);
                    self.summaries[a].join(&self.summaries[b], [a, b])
                }
            };
        }
    }

    /// Whether the sphere's inner edge may reach a cell under `node` that the last update read.
    pub fn has_change_near(&self, tree: &Tree<R>, sphere: &Sphere<R>, mut node: NodeId) -> bool {
        while self.has_changed(node) {
            let Node::Split { axis, plane, children } = tree.nodes[node] else { return true };
            let gap = sphere.centre[usize::from(axis)] - plane;
            if gap * gap < sphere.inner {
                return children.into_iter().any(|child| self.has_change_near(tree, sphere, child));
            }
            node = children[usize::from(gap > R::ZERO)];
        }
        false
    }

    pub fn bytes(&self) -> usize {
        self.leaves.bytes() + self.summaries.bytes() + self.changed.bytes() + self.cells.bytes()
    }
}
