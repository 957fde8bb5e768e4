//! The one way in which the tree changes shape: take a subtree apart, and build it again from what it held.
//!
//! For a leaf that is a split, for the parent of two leaves a merge, and higher up a rebalancing.

use std::ops::Range;

use super::block::LANES;
use super::cells::{Cell, Cells};
use super::geometry::{Bounds, Cover};
use super::links::Link;
use super::split::{self, Cut, Occupant, Watcher};
use super::tree::{CellId, Node, NodeId, Tree};
use crate::error::Error;
use crate::real::Real;
use crate::storage::{Array, Buffer, Key, bits};
use crate::tables::SensorRow;

/// Why the order could not be brought up to date.
pub(crate) enum Halt {
    /// The links would pass their budget.
    Overgrown,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// What a subtree held, while it is apart.
#[derive(Default)]
pub(super) struct Pieces<R> {
    humans: Buffer<Occupant<R>>,
    /// A stack of lists, one for each level of the descent.
    sensors: Buffer<Watcher<R>>,
}

impl<R: Real> Pieces<R> {
    fn add_sensors(&mut self, links: &[Link], covers: &Array<SensorRow, Option<Cover<R>>>) -> Result<(), Error> {
        let watcher = |row| Watcher { cover: covers[row].expect("a linked sensor has a cover"), row };
        self.sensors.extend(links.iter().map(|link| watcher(link.sensor)))
    }

    pub fn bytes(&self) -> usize {
        self.humans.bytes() + self.sensors.bytes()
    }
}

pub(super) struct Builder<'a, R> {
    pub tree: &'a mut Tree<R>,
    pub cells: &'a mut Cells<R>,
    pub pieces: &'a mut Pieces<R>,
    pub covers: &'a Array<SensorRow, Option<Cover<R>>>,
    /// The most links that there may be.
    pub budget: usize,
}

/// A node to fill in, and its share of the [`Pieces`].
struct Region<R> {
    node: NodeId,
    depth: u32,
    bounds: Bounds<R>,
    humans: Range<usize>,
    /// Its sensors run from here to the top of their stack.
    first_sensor: usize,
}

impl<R: Real> Builder<'_, R> {
    /// Starts again from one cell without humans or links.
    pub fn plant(&mut self) -> Result<(), Error> {
        self.cells.clear()?;
        self.tree.reset()?;
        let (node, first_sensor) = (Tree::<R>::ROOT, self.pieces.sensors.len());
        self.make_leaf(Region { node, depth: 0, bounds: Bounds::everywhere(), humans: 0..0, first_sensor }).map(drop)
    }

    /// Makes room in a full cell for more humans.
    pub fn overflow(&mut self, id: CellId, newcomers: impl Iterator<Item = Occupant<R>>) -> Result<(), Halt> {
        let deepest = self.rebuild(self.cells.cells[id].node, newcomers)?;
        self.cells.untidy.insert(deepest);
        Ok(())
    }

    /// Splits the untidy cells that have many links, merges those that hold little, and mends a lopsided tree.
    ///
    /// It ends, because a rebuilt cell has fresh patience, and cells that were just split are never worth merging.
    pub fn tidy(&mut self) -> Result<(), Halt> {
        let mut next = 0;
        while let Some(id) = self.cells.untidy.first_from(next) {
            self.cells.untidy.remove(id);
            next = id.index();
            let Cell { node, depth, .. } = self.cells.cells[id];
            if split::is_too_deep(depth, self.cells.count()) {
                self.rebuild(self.tree.scapegoat(node), std::iter::empty())?;
            } else if let Some(node) = self.node_to_split_or_merge(id)? {
                let deepest = self.rebuild(node, std::iter::empty())?;
                self.cells.untidy.insert(deepest);
                next = next.min(deepest.index());
            }
        }
        Ok(())
    }

    fn node_to_split_or_merge(&mut self, id: CellId) -> Result<Option<NodeId>, Error> {
        let cell = self.cells.cells[id];
        if self.cells.patience[id] == 0 {
            self.cells.patience[id] = split::patience(cell.links.len());
            if split::is_crowded(cell.links.len()) {
                self.pieces.sensors.clear();
                self.pieces.add_sensors(&self.cells.links[cell.links], self.covers)?;
                if split::by_sensors(&mut [], &self.pieces.sensors, &cell.bounds).is_some() {
                    return Ok(Some(cell.node));
                }
            }
        }
        let contents = |id: CellId| (self.cells.cells[id].occupied, &self.cells.links[self.cells.cells[id].links]);
        let family = split::is_sparse(cell.occupied.count_ones()).then(|| self.tree.family(cell.node)).flatten();
        Ok(family.and_then(|(parent, sibling)| match self.tree.nodes[sibling] {
            Node::Leaf(other) if split::should_merge(contents(id), contents(other)) => Some(parent),
            _ => None,
        }))
    }

    /// Rebuilds the subtree under `node`, with some waiting humans added, and gives its deepest cell. If it fails,
    /// the tree is left in pieces.
    fn rebuild(&mut self, node: NodeId, newcomers: impl Iterator<Item = Occupant<R>>) -> Result<CellId, Halt> {
        self.pieces.humans.clear();
        self.pieces.sensors.clear();
        self.pieces.humans.extend(newcomers)?;
        let mut bounds = Bounds::empty();
        self.tree.prune(node, &mut |id| {
            let (cell, block) = (&self.cells.cells[id], &self.cells.blocks[id]);
            bounds = bounds.union(cell.bounds);
            let occupant = |lane| Occupant { position: block.position(lane), row: block.rows[lane] };
            self.pieces.humans.extend(bits(cell.occupied).map(occupant))?;
            self.pieces.add_sensors(&self.cells.links[cell.links], self.covers)?;
            self.cells.destroy(id)
        })?;
        let Pieces { humans, sensors } = self.pieces;
        sensors.sort_unstable_by_key(|sensor| sensor.row);
        sensors.dedup_by_key(|sensor| sensor.row);
        let (depth, humans) = (self.tree.ancestors(node).count() as u32, 0..humans.len());
        self.build(Region { node, depth, bounds, humans, first_sensor: 0 })
    }

    fn build(&mut self, region: Region<R>) -> Result<CellId, Halt> {
        let Some(Cut { axis, plane, lower }) = self.cut(&region)? else { return Ok(self.make_leaf(region)?) };
        let Region { node, depth, bounds, humans: Range { start, end }, first_sensor } = region;
        let children = [self.tree.add(node)?, self.tree.add(node)?];
        self.tree.nodes[node] = Node::Split { axis: axis as u8, plane, children };

        let top = self.pieces.sensors.len();
        let mut build_half = |side: usize, humans: Range<usize>| {
            let bounds = bounds.halves(axis, plane)[side];
            for index in first_sensor..top {
                let sensor = self.pieces.sensors[index];
                if sensor.cover.overlaps(&bounds) {
                    self.pieces.sensors.push(sensor)?;
                }
            }
            let deepest =
                self.build(Region { node: children[side], depth: depth + 1, bounds, humans, first_sensor: top });
            self.pieces.sensors.truncate(top);
            deepest
        };
        let (a, b) = (build_half(0, start..start + lower)?, build_half(1, start + lower..end)?);
        Ok(std::cmp::max_by_key(a, b, |&id| self.cells.cells[id].depth))
    }

    fn cut(&mut self, region: &Region<R>) -> Result<Option<Cut<R>>, Halt> {
        let (humans, sensors) = (&mut self.pieces.humans[region.humans.clone()], &self.pieces.sensors);
        let links = self.cells.links.count();
        if humans.len() > LANES {
            return if links > self.budget {
                Err(Halt::Overgrown)
            } else {
                Ok(Some(split::by_humans(humans, &region.bounds)))
            };
        }
        let affordable = links + 2 * sensors.len() <= self.budget;
        Ok(affordable.then(|| split::by_sensors(humans, &sensors[region.first_sensor..], &region.bounds)).flatten())
    }

    fn make_leaf(&mut self, Region { node, depth, bounds, humans, first_sensor }: Region<R>) -> Result<CellId, Error> {
        let sensors = &self.pieces.sensors[first_sensor..];
        let cell = Cell { node, depth, bounds, ..Cell::default() };
        let id = self.cells.create(cell, sensors.iter().map(|sensor| sensor.row))?;
        self.cells.patience[id] = split::patience(sensors.len());
        self.tree.nodes[node] = Node::Leaf(id);
        for human in &self.pieces.humans[humans] {
            self.cells.seat(id, human.row, human.position);
        }
        Ok(id)
    }
}
