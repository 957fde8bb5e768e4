//! Counts for a bundle of neighbouring spheres in one walk of their realm's tree.
//!
//! At each node, one SIMD test says which of them hold all of its humans, which hold none, and which must look closer.
//! Distances are computed only in the cells that a sensor's edge passes through.

use arrayvec::ArrayVec;

use super::census::{Below, Census, Leaf, Summary};
use super::classes::{CLASSES, Counts};
use crate::bounds::Bounds;
use crate::lanes::{Float, Lanes, Task};
use crate::real::{distance_squared, length_squared};
use crate::space::{CellId, GROUP, NodeId, columns_of};
use crate::tables::{Masks, Sphere};

pub(super) const BUNDLE: usize = 32;

/// The most nodes that wait during a walk.
const WAITING: usize = u32::BITS as usize + 2;

pub(super) struct Bundle<'a, R> {
    census: &'a Census<R>,
    root: NodeId,
    len: usize,
    centres: [[R; BUNDLE]; 3],
    edges: [R; BUNDLE],
    masks: [Masks; BUNDLE],
    classes: [u16; BUNDLE],
    /// The humans of the nodes that each sensor holds whole, by class.
    wholes: [Counts; BUNDLE],
    /// The authorised humans that each sensor found in other ways.
    found: [u32; BUNDLE],
    pub pairs_tested: u64,
}

impl<'a, R: Float> Bundle<'a, R> {
    pub fn new(census: &'a Census<R>, root: NodeId, sensors: impl Iterator<Item = (Sphere<R>, Masks)>) -> Self {
        let mut bundle = Self {
            census,
            root,
            len: 0,
            centres: [[R::ZERO; BUNDLE]; 3],
            edges: [R::ZERO; BUNDLE],
            masks: [Masks::default(); BUNDLE],
            classes: [0; BUNDLE],
            wholes: [[0; CLASSES]; BUNDLE],
            found: [0; BUNDLE],
            pairs_tested: 0,
        };
        for (index, (sphere, filter)) in sensors.enumerate() {
            (0..3).for_each(|axis| bundle.centres[axis][index] = sphere.centre[axis]);
            (bundle.edges[index], bundle.masks[index]) = (sphere.inner, filter);
            (bundle.classes[index], bundle.len) = (census.classes.admitted_by(&filter), index + 1);
        }
        bundle
    }

    /// Each sensor's authorised humans, once the bundle has been run.
    pub fn counts(&self) -> impl Iterator<Item = u32> {
        (0..self.len).map(|index| {
            let admitted = |class: usize| self.wholes[index][class] * u32::from(self.classes[index] >> class & 1);
            self.found[index] + (0..CLASSES).map(admitted).sum::<u32>()
        })
    }

    /// The sensors that reach into a box, and those that hold all of it. Both are exact, as in [`Bounds::nearest`].
    #[inline(always)]
    fn classify<L: Lanes<R>>(&self, bounds: &Bounds<R>) -> (u32, u32) {
        let (mut some, mut all) = (0, 0);
        for vector in 0..BUNDLE / L::WIDTH {
            let (first, zero) = (vector * L::WIDTH, L::splat(R::ZERO));
            let (mut nearest, mut farthest) = ([zero; 3], [zero; 3]);
            for axis in 0..3 {
                let centre = L::load(&self.centres[axis][first..]);
                let (below, above) = (L::splat(bounds.low[axis]) - centre, centre - L::splat(bounds.high[axis]));
                // The farthest is negative, which its square does not mind.
                (nearest[axis], farthest[axis]) = (below.max(above).max(zero), below.min(above));
            }
            let edges = L::load(&self.edges[first..]);
            some |= length_squared(nearest).below(edges) << first;
            all |= length_squared(farthest).below(edges) << first;
        }
        (some, all)
    }

    /// Counts a node for the sensors that can do so from its summary, and gives those that cannot.
    #[inline(always)]
    fn take_summary<L: Lanes<R>>(&mut self, summary: &Summary<R>, sensors: u32) -> u32 {
        let (some, all) = self.classify::<L>(&summary.bounds);
        let (some, all) = (sensors & some, sensors & all);
        if !self.census.classes.mixed {
            for wholes in columns_of(all) {
                self.wholes[wholes] = std::array::from_fn(|class| self.wholes[wholes][class] + summary.counts[class]);
            }
            return some & !all;
        }
        columns_of(some).fold(some, |undecided, index| {
            let filter = &self.masks[index];
            let whole = all >> index & 1 != 0 && filter.admits_all(summary.any, summary.all);
            self.found[index] += if whole { summary.count } else { 0 };
            undecided ^ u32::from(whole || !filter.admits_some(summary.any, summary.all)) << index
        })
    }

    #[inline(always)]
    fn take_leaf<L: Lanes<R>, const GROUPS: usize>(&mut self, leaf: &Leaf<R>, summary: &Summary<R>, sensors: u32) {
        let ([x, y, z], few) = (&leaf.axes, self.census.classes.are_few());
        for index in columns_of(sensors) {
            let [cx, cy, cz] = &self.centres;
            let (centre, edge) =
                ([L::splat(cx[index]), L::splat(cy[index]), L::splat(cz[index])], L::splat(self.edges[index]));
            let mut within = 0;
            for vector in 0..GROUPS * GROUP / L::WIDTH {
                let lane = vector * L::WIDTH;
                let humans = [L::load(&x[lane..]), L::load(&y[lane..]), L::load(&z[lane..])];
                within |= u64::from(distance_squared(centre, humans).below(edge)) << lane;
            }
            let admitted = if self.census.classes.mixed {
                leaf.holders.admitted_by(&self.masks[index], summary.any)
            } else {
                leaf.holders.of_classes(self.classes[index], few)
            };
            self.found[index] += (within & admitted).count_ones();
        }
        self.pairs_tested += u64::from(sensors.count_ones()) * (GROUPS * GROUP) as u64;
    }
}

impl<R: Float> Task<R> for &mut Bundle<'_, R> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<R>>(self) {
        let census = self.census;
        let mut waiting = ArrayVec::<(NodeId, u32), WAITING>::new();
        // Leaves wait their turn too, while they are loaded.
        let mut leaves = ArrayVec::<(CellId, &Summary<R>, u32), 8>::new();
        waiting.push((self.root, u32::MAX));
        while let Some((node, sensors)) = waiting.pop() {
            let summary = &census.summaries[node];
            let sensors = if summary.count == 0 { 0 } else { self.take_summary::<L>(summary, sensors) };
            match summary.below {
                _ if sensors == 0 => {}
                // The smaller half goes first, so no more wait than there are bits in a count.
                Below::Halves([smaller, larger]) => {
                    [smaller, larger].iter().for_each(|&child| census.summaries.prefetch(child));
                    waiting.extend([(larger, sensors), (smaller, sensors)]);
                }
                Below::Leaf(cell) => {
                    census.leaves[cell].prefetch(summary.count as usize, census.classes.are_few());
                    leaves.push((cell, summary, sensors));
                }
            }
            if leaves.is_full() || waiting.is_empty() {
                for (cell, summary, sensors) in leaves.drain(..) {
                    let leaf = &census.leaves[cell];
                    // A loop of a fixed length has no branch to mispredict.
                    match (summary.count as usize).div_ceil(GROUP) {
                        1 => self.take_leaf::<L, 1>(leaf, summary, sensors),
                        2 => self.take_leaf::<L, 2>(leaf, summary, sensors),
                        3 => self.take_leaf::<L, 3>(leaf, summary, sensors),
                        4 => self.take_leaf::<L, 4>(leaf, summary, sensors),
                        5 => self.take_leaf::<L, 5>(leaf, summary, sensors),
                        6 => self.take_leaf::<L, 6>(leaf, summary, sensors),
                        7 => self.take_leaf::<L, 7>(leaf, summary, sensors),
                        _ => self.take_leaf::<L, 8>(leaf, summary, sensors),
                    }
                }
            }
        }
    }
}
