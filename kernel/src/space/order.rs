//! The spatial order as a whole: its parts, the steps that bring it up to date, and what to do when one fails.

use super::cells::Cells;
use super::linking::{Linking, new_cover};
use super::rebuild::{Builder, Halt, Pieces};
use super::seating::Seating;
use super::tree::{CellId, Tree};
use crate::error::Result;
use crate::lanes::{Backend, Float};
use crate::parallel::Workers;
use crate::storage::{Array, Key};
use crate::tables::{HumanTable, SensorRow, SensorTable, Sphere};

/// What the steps of an update read.
pub(crate) struct Scene<'a, R> {
    pub humans: &'a HumanTable<R>,
    pub sensors: &'a SensorTable<R>,
    pub backend: Backend,
    pub workers: &'a Workers,
}

#[derive(Default)]
pub(crate) struct Space<R> {
    pub tree: Tree<R>,
    pub cells: Cells<R>,
    seating: Seating,
    linking: Linking<R>,
    pieces: Pieces<R>,
    /// False once an update has stopped half way. The cells still say who is a member, but the tree and the covers
    /// mean nothing until the order is built again.
    sound: bool,
    /// Whether the order was built again, and the sensors are yet to be linked.
    unlinked: bool,
}

impl<R: Float> Space<R> {
    pub fn new() -> Result<Self> {
        let mut space = Self { sound: true, ..Self::default() };
        space.parts(0).1.plant()?;
        Ok(space)
    }

    /// Whether the last update ran to its end.
    pub fn is_whole(&self) -> bool {
        self.sound && !self.unlinked
    }

    pub fn spheres(&self) -> &Array<SensorRow, Sphere<R>> {
        &self.linking.spheres
    }

    pub fn humans_nowhere(&self) -> u32 {
        self.seating.nowhere_count()
    }

    pub fn grow_to(&mut self, humans: usize, sensors: usize) -> Result {
        self.cells.grow_to(humans)?;
        self.linking.grow_to(sensors)
    }

    /// Catches up with the humans. Splitting a cell copies its links, so if that would make more than `budget`, or
    /// the order is not sound, it builds a tree of the humans alone and leaves all linking to
    /// [`place_sensors`](Self::place_sensors).
    pub fn place_humans(&mut self, scene: &Scene<'_, R>, budget: usize) -> Result<(), Halt> {
        let was_sound = std::mem::replace(&mut self.sound, false);
        let caught_up = was_sound
            && match self.seat(scene, budget) {
                Ok(()) => true,
                Err(Halt::Overgrown) => false,
                Err(failure) => return Err(failure),
            };
        if !caught_up {
            self.parts(0).1.plant()?;
            self.linking.covers.fill(None);
            self.unlinked = true;
            self.seat(scene, 0)?;
        }
        self.sound = true;
        Ok(())
    }

    fn seat(&mut self, scene: &Scene<'_, R>, budget: usize) -> Result<(), Halt> {
        let (seating, mut builder) = self.parts(budget);
        seating.refresh(builder.cells, scene.humans, scene.backend, scene.workers)?;
        seating.seat_waiting(&mut builder, scene.humans, scene.workers)
    }

    /// Catches up with the sensors. If that would make more than `budget` links, it leaves the links as they are.
    pub fn place_sensors(&mut self, scene: &Scene<'_, R>, budget: usize) -> Result<(), Halt> {
        let registry = &scene.sensors.registry;
        let rows = if self.unlinked { &registry.present } else { &registry.touched };
        self.linking.plan((&self.tree, &mut self.cells), (scene.sensors, rows), budget, scene.workers)?;
        self.sound = false;
        self.linking.apply(&mut self.cells)?;
        self.parts(budget).1.tidy()?;
        (self.sound, self.unlinked) = (true, false);
        Ok(())
    }

    /// Whether the sensors would need more than `budget` links. It only counts, and stops once it knows.
    pub fn needs_more_links(&self, sensors: &SensorTable<R>, budget: usize) -> bool {
        let mut links = 0;
        sensors.registry.present.iter().filter_map(|row| new_cover(sensors, row, None)).any(|cover| {
            self.tree.for_each_overlap(&cover, |_, _| links += 1);
            links > budget
        })
    }

    fn parts(&mut self, budget: usize) -> (&mut Seating, Builder<'_, R>) {
        let Self { tree, cells, seating, linking, pieces, .. } = self;
        (seating, Builder { tree, cells, pieces, covers: &linking.covers, budget })
    }

    /// Calls `visit` with every cell that is linked to `sensor`, and perhaps with others.
    pub fn for_each_cell_near(&self, sensor: SensorRow, mut visit: impl FnMut(CellId)) {
        if !self.sound {
            (0..self.cells.cells.len()).map(CellId::new).for_each(visit);
        } else if let Some(Some(cover)) = self.linking.covers.get(sensor) {
            self.tree.for_each_overlap(cover, |cell, _| visit(cell));
        }
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.cells.bytes() + self.seating.bytes() + self.linking.bytes() + self.pieces.bytes()
    }
}
