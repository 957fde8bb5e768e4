//! The one way in which the tree changes shape: take a subtree apart, and build it again from what it held.
//!
//! For a leaf that is a split, for the parent of two leaves a merge, and higher up a rebalancing.

use std::ops::Range;

use super::cells::{Cell, Cells};
use super::geometry::{Cover, Covers, Watcher};
use super::split::{self, Cut, Occupant};
use super::tile::LANES;
use super::tree::{CellId, Node, NodeId, Tree};
use crate::bounds::Bounds;
use crate::error::Error;
use crate::real::Real;
use crate::storage::{Array, BitSet, Buffer, Key, bits};
use crate::tables::{Positions, SensorRow, Sphere};

/// Why the order could not be brought up to date.
pub(crate) enum Halt {
    /// The links would pass their budget, or finding them would take longer than starting again.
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
    /// The neighbours' sensors that have been looked at.
    seen: BitSet<SensorRow>,
}

impl<R: Real> Pieces<R> {
    fn add_sensors(&mut self, rows: impl Iterator<Item = SensorRow>, covers: &Covers<R>) -> Result<(), Error> {
        self.sensors.extend(rows.map(|row| covers.watcher(row)))
    }

    /// Gives back the room that filling an empty world took.
    pub fn trim(&mut self) {
        self.humans.trim();
        self.sensors.trim();
    }

    pub fn bytes(&self) -> usize {
        self.humans.bytes() + self.sensors.bytes() + self.seen.bytes()
    }
}

pub(super) struct Builder<'a, R> {
    pub tree: &'a mut Tree<R>,
    pub cells: &'a mut Cells<R>,
    pub pieces: &'a mut Pieces<R>,
    pub positions: &'a Positions<R>,
    pub covers: &'a Covers<R>,
    pub spheres: &'a Array<SensorRow, Sphere<R>>,
    pub sensor_count: usize,
    /// The most links that there may be.
    pub budget: usize,
    /// The neighbours' links that it has read for the sake of larger bodies, and [`VISIT`] for each neighbour.
    pub borrowed: usize,
}

/// Finding a neighbour takes about as long as reading so many of its links.
const VISIT: usize = 16;

/// A node to fill in, and its share of the [`Pieces`].
struct Region<R> {
    node: NodeId,
    depth: u32,
    bounds: Bounds<R>,
    /// The largest body radius that its sensors were chosen for.
    body: R,
    humans: Range<usize>,
    /// Its sensors run from here to the top of their stack.
    first_sensor: usize,
}

impl<R: Real> Builder<'_, R> {
    /// Starts again from one cell without humans or links.
    pub fn plant(&mut self) -> Result<(), Error> {
        self.cells.clear()?;
        self.tree.reset()?;
        self.make_root(Tree::<R>::ROOT).map(drop)
    }

    /// Gives a realm a tree, unless it has one. It lasts while it has a human or a link.
    pub fn open(&mut self, realm: u64) -> Result<(), Error> {
        if self.tree.root_of(realm).is_none() {
            let root = self.tree.open(realm)?;
            let id = self.make_root(root)?;
            self.cells.untidy.insert(id);
        }
        Ok(())
    }

    fn make_root(&mut self, node: NodeId) -> Result<CellId, Error> {
        let (bounds, first_sensor) = (Bounds::everywhere(), self.pieces.sensors.len());
        self.make_leaf(Region { node, depth: 0, bounds, body: R::ZERO, humans: 0..0, first_sensor })
    }

    /// Makes room in a cell for more humans, or for larger bodies.
    pub fn overflow(&mut self, id: CellId, newcomers: impl Iterator<Item = Occupant<R>>) -> Result<(), Halt> {
        let deepest = self.rebuild(self.cells.cells[id].node, newcomers)?;
        self.cells.untidy.insert(deepest);
        // With vast bodies in many cells, each of those would read the links of all the others.
        let is_slow = self.borrowed / 8 > self.budget + 512 * self.cells.count();
        if self.cells.bodies.is_used() && (self.cells.links.count() > self.budget || is_slow) {
            Err(Halt::Overgrown)
        } else {
            Ok(())
        }
    }

    /// Splits the untidy cells that have many links, merges those that hold little, and mends a lopsided tree.
    ///
    /// It ends, because it looks again only at a cell that a merge made, or that lies too deep.
    pub fn tidy(&mut self) -> Result<(), Halt> {
        let mut next = 0;
        while let Some(id) = self.cells.untidy.first_from(next) {
            self.cells.untidy.remove(id);
            next = id.index();
            let (Cell { node, depth, .. }, count) = (&self.cells.cells[id], self.cells.count());
            if *depth == 0
                && *node != Tree::<R>::ROOT
                && self.cells.occupied[id] == 0
                && self.cells.links.len_of(id) == 0
            {
                self.tree.close(*node);
                self.cells.destroy(id)?;
            } else if split::is_too_deep(*depth, count) {
                self.rebuild(self.tree.scapegoat(*node), std::iter::empty())?;
            } else if let Some(node) = self.node_to_split_or_merge(id)? {
                let deepest = self.rebuild(node, std::iter::empty())?;
                if self.cells.count() < count || split::is_too_deep(self.cells.cells[deepest].depth, count) {
                    self.cells.untidy.insert(deepest);
                    next = next.min(deepest.index());
                }
            }
        }
        Ok(())
    }

    fn node_to_split_or_merge(&mut self, id: CellId) -> Result<Option<NodeId>, Error> {
        let (node, links) = (self.cells.cells[id].node, self.cells.links.len_of(id));
        if self.cells.may_shrink(id) {
            let bodies = bits(self.cells.occupied[id]).map(|lane| self.cells.body_in(id, lane));
            if bodies.fold(R::ZERO, R::max) * R::from_f64(2.5) < self.cells.cells[id].body {
                return Ok(Some(node));
            }
        }
        let impatient = self.cells.patience[id] == 0;
        if impatient {
            self.cells.patience[id] = split::patience(links);
        }
        // A sample is enough to say no, which is the usual answer.
        let stride = links / split::SAMPLE;
        if impatient
            && split::is_crowded(links, self.cells.occupied[id].count_ones())
            && (stride < 2 || self.parts_well(id, stride)?)
            && self.parts_well(id, 1)?
        {
            return Ok(Some(node));
        }
        let humans = |id: CellId| self.cells.occupied[id].count_ones();
        let family = split::is_sparse(humans(id)).then(|| self.tree.family(node)).flatten();
        Ok(family.and_then(|(parent, sibling)| match self.tree.nodes[sibling] {
            Node::Leaf(other) if split::is_sparse(humans(id) + humans(other)) => {
                let links = &self.cells.links;
                let [fewer, more] = if links.len_of(id) < links.len_of(other) { [id, other] } else { [other, id] };
                let unshared = links.sensors_of(fewer).map(|sensor| links.find(more, sensor).is_none());
                split::should_merge(links.len_of(fewer), links.len_of(more), unshared).then_some(parent)
            }
            _ => None,
        }))
    }

    /// Whether a cut would part every `stride`th of a cell's sensors well.
    fn parts_well(&mut self, id: CellId, stride: usize) -> Result<bool, Error> {
        self.pieces.sensors.clear();
        self.pieces.add_sensors(self.cells.links.sensors_of(id).step_by(stride), self.covers)?;
        let Cell { bounds, body, .. } = &self.cells.cells[id];
        Ok(split::by_sensors(&mut [], (&self.pieces.sensors, self.covers), (bounds, *body), self.sensor_count)
            .is_some())
    }

    /// Rebuilds the subtree under `node`, with some waiting humans added, and gives its deepest cell. If it fails,
    /// the tree is left in pieces.
    fn rebuild(&mut self, node: NodeId, newcomers: impl Iterator<Item = Occupant<R>>) -> Result<CellId, Halt> {
        self.pieces.humans.clear();
        self.pieces.sensors.clear();
        self.pieces.humans.extend(newcomers)?;
        let (mut bounds, mut cells, points) = (Bounds::empty(), 0, self.positions.reader());
        let mut linked_for = R::INFINITY;
        self.tree.prune(node, &mut |id| {
            let Cell { slots, rows, bounds: own, body, .. } = &self.cells.cells[id];
            (bounds, cells, linked_for) = (bounds.union(*own), cells + 1, linked_for.min(*body));
            let occupant = |lane: usize| Occupant {
                position: points.get(slots[lane].get()),
                body: self.cells.body_in(id, lane),
                row: rows[lane].get(),
            };
            self.pieces.humans.extend(bits(self.cells.occupied[id]).map(occupant))?;
            self.pieces.add_sensors(self.cells.links.sensors_of(id), self.covers)?;
            self.cells.destroy(id)
        })?;
        let body = split::body_for(&self.pieces.humans);
        if body > linked_for {
            self.add_neighbours(node, bounds.grown(body))?;
        }
        let Pieces { humans, sensors, .. } = self.pieces;
        if self.cells.bodies.is_used() {
            let reach = bounds.grown(body);
            sensors.retain(|sensor| self.covers.overlaps(sensor, &reach));
        }
        if cells > 1 || body > linked_for {
            sensors.sort_unstable_by_key(|sensor| sensor.row);
            sensors.dedup_by_key(|sensor| sensor.row);
        }
        if let cells @ 64.. = split::cells_for(humans.len()) {
            let room = cells + cells / 16 + split::room_to_settle(cells);
            self.cells.reserve(room, room.saturating_sub(self.cells.links.tiles.len()))?;
        }
        let (depth, humans) = (self.tree.ancestors(node).count() as u32, 0..humans.len());
        let deepest = self.build(Region { node, depth, bounds, body, humans, first_sensor: 0 })?;
        self.tree.raise_body(node);
        Ok(deepest)
    }

    /// Adds the sensors that overlap a box around a subtree that is apart. The cells fill all of space, so each of
    /// those is linked to one that the box overlaps.
    fn add_neighbours(&mut self, node: NodeId, extent: Bounds<R>) -> Result<(), Error> {
        let cover = Cover { centre: [R::ZERO; 3], radius: R::ZERO, extent, root: self.tree.root_above(node) };
        let (Pieces { sensors, seen, .. }, mut outcome) = (&mut *self.pieces, Ok(()));
        seen.clear();
        seen.grow_to(self.spheres.len())?;
        self.tree.for_each_overlap(&cover, |id, _| {
            if outcome.is_ok() && self.cells.used().contains(id) {
                self.borrowed = self.borrowed.saturating_add(VISIT + self.cells.links.len_of(id));
                let new =
                    self.cells.links.sensors_of(id).filter(|&row| seen.insert(row)).map(|row| self.covers.watcher(row));
                outcome = sensors.extend(new.filter(|sensor| self.covers.overlaps(sensor, &extent)));
            }
        });
        outcome
    }

    fn build(&mut self, region: Region<R>) -> Result<CellId, Halt> {
        self.tree.set_body(region.node, region.body)?;
        let Some(Cut { axis, plane, lower }) = self.cut(&region)? else { return Ok(self.make_leaf(region)?) };
        let Region { node, depth, bounds, body, humans: Range { start, end }, first_sensor } = region;
        let children = [self.tree.add(node)?, self.tree.add(node)?];
        self.tree.nodes[node] = Node::Split { axis: axis as u8, plane, children };

        let top = self.pieces.sensors.len();
        let mut build_half = |side: usize, humans: Range<usize>| {
            let bounds = bounds.halves(axis, plane)[side];
            let body = if body > R::ZERO { split::body_for(&self.pieces.humans[humans.clone()]) } else { body };
            let reach = bounds.grown(body);
            for index in first_sensor..top {
                let sensor = self.pieces.sensors[index];
                if self.covers.overlaps(&sensor, &reach) {
                    self.pieces.sensors.push(sensor)?;
                }
            }
            let deepest =
                self.build(Region { node: children[side], depth: depth + 1, bounds, body, humans, first_sensor: top });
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
        let sensors = &sensors[region.first_sensor..];
        let cut =
            || split::by_sensors(humans, (sensors, self.covers), (&region.bounds, region.body), self.sensor_count);
        Ok(affordable.then(cut).flatten())
    }

    fn make_leaf(&mut self, region: Region<R>) -> Result<CellId, Error> {
        let Region { node, depth, bounds, body, humans, first_sensor } = region;
        let (humans, sensors) = (&self.pieces.humans[humans], &self.pieces.sensors[first_sensor..]);
        humans.iter().for_each(|human| self.positions.prefetch_slot(human.row));
        let id = self.cells.create(Cell::new(node, depth, bounds, body))?;
        self.cells.patience[id] = split::patience(sensors.len());
        self.tree.nodes[node] = Node::Leaf(id);
        for human in humans {
            let seat = self.cells.claim(id, human.body).expect("a leaf's humans fit in a cell");
            self.cells.paging.note_move(human.row);
            self.cells.fill(seat, human.row, self.positions.slot(human.row));
        }
        sensors.iter().try_for_each(|sensor| self.cells.links.push(id, sensor.row, &self.spheres[sensor.row]))?;
        Ok(id)
    }
}
