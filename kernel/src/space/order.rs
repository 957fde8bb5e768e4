//! The spatial order as a whole: its parts, the steps that bring it up to date, and what to do when one fails.

use super::cells::Cells;
use super::geometry::Cover;
use super::linking::{Linking, Update};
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
}

impl<R: Float> Space<R> {
    pub fn new() -> Result<Self> {
        let mut space = Self { sound: true, ..Self::default() };
        space.parts(0).1.plant()?;
        Ok(space)
    }

    pub fn is_sound(&self) -> bool {
        self.sound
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

    /// Catches up with the tables, keeping to `budget` links. The order must be sound.
    pub fn update(&mut self, scene: &Scene<'_, R>, budget: usize) -> Result<(), Halt> {
        self.sound = false;
        let all_awake = self.place_humans(scene, budget)?;
        self.place_sensors(scene, Update { rows: &scene.sensors.registry.touched, all_awake, budget })
    }

    /// The first half of building the order again: a tree of the humans alone.
    pub fn start_over(&mut self, scene: &Scene<'_, R>) -> Result<(), Halt> {
        self.parts(0).1.plant()?;
        self.linking.covers.fill(None);
        self.place_humans(scene, 0).map(drop)
    }

    /// The second half. It counts first, so that too many links are refused before any memory goes into them.
    pub fn link_all(&mut self, scene: &Scene<'_, R>, budget: usize) -> Result<(), Halt> {
        let (rows, columns) = (&scene.sensors.registry.present, &scene.sensors.columns);
        let mut links = 0;
        for row in rows.iter().filter(|&row| columns.is_watching(row)) {
            let cover = Cover::around(columns.positions[row], columns.reach(row), R::ZERO, 0.0);
            self.tree.for_each_overlap(&cover, |_, _| links += 1);
            if links > budget {
                return Err(Halt::Overgrown);
            }
        }
        self.place_sensors(scene, Update { rows, all_awake: true, budget })
    }

    fn place_humans(&mut self, scene: &Scene<'_, R>, budget: usize) -> Result<bool, Halt> {
        let (seating, mut builder) = self.parts(budget);
        let all_awake = seating.refresh(builder.cells, scene.humans, scene.backend, scene.workers)?;
        seating.seat_waiting(&mut builder, scene.humans, scene.workers)?;
        Ok(all_awake)
    }

    fn place_sensors(&mut self, scene: &Scene<'_, R>, update: Update<'_>) -> Result<(), Halt> {
        self.linking.update(&self.tree, &mut self.cells, scene.sensors, update, scene.workers)?;
        self.parts(update.budget).1.tidy()?;
        self.sound = true;
        Ok(())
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
