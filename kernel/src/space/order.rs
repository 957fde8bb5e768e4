//! The spatial order as a whole: its parts, the steps that bring it up to date, and what to do when one fails.

use super::cells::Cells;
use super::geometry::Fit;
use super::linking::{Linking, new_cover};
use super::rebuild::{Builder, Halt, Pieces};
use super::seating::{Escape, Seating};
use super::shifting::shift_planes;
use super::split;
use super::tree::{CellId, Tree};
use crate::bounds::Bounds;
use crate::error::Result;
use crate::lanes::{Backend, Float};
use crate::parallel::Workers;
use crate::real::Shift;
use crate::storage::{Array, Edited, Key, mirror};
use crate::tables::{HumanTable, Positions, SensorColumns, SensorRow, SensorTable, Sphere};

/// Filling an empty world with more cells than this takes room that later ticks have no use for.
const LARGE_LOAD: usize = 1000;

/// What the steps of an update read.
pub(crate) struct Scene<'a, R> {
    pub humans: &'a HumanTable<R>,
    pub sensors: &'a SensorTable<R>,
    pub backend: Backend,
    pub workers: &'a Workers,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Condition {
    /// An update stopped half way. The cells still say who is a member, but the tree and the covers mean nothing.
    #[default]
    Broken,
    /// The tree was built again from the humans alone, and no sensor has a cover.
    Unlinked,
    Sound,
}

#[derive(Default)]
pub(crate) struct Space<R> {
    pub tree: Tree<R>,
    pub cells: Cells<R>,
    seating: Seating,
    linking: Edited<Linking<R>>,
    pieces: Pieces<R>,
    condition: Condition,
    /// Whether this tick began with a single cell.
    loading: bool,
}

mirror!([R: Float] Space<R> { tree, cells, seating, linking, condition; .. pieces, loading });

impl<R: Float> Space<R> {
    pub fn new(humans: &HumanTable<R>) -> Result<Self> {
        let mut space = Self { condition: Condition::Sound, ..Self::default() };
        space.parts(humans, 0, 0).1.plant()?;
        Ok(space)
    }

    /// Whether the last update ran to its end.
    pub fn is_sound(&self) -> bool {
        self.condition == Condition::Sound
    }

    pub fn spheres(&self) -> &Array<SensorRow, Sphere<R>> {
        &self.linking.spheres
    }

    /// What a sweep needs.
    pub fn cells_and_spheres(&mut self) -> (&mut Cells<R>, &Array<SensorRow, Sphere<R>>) {
        (&mut self.cells, &self.linking.spheres)
    }

    pub fn humans_nowhere(&self) -> u32 {
        self.seating.nowhere_count()
    }

    pub fn grow_for_humans(&mut self, humans: usize) -> Result {
        self.seating.grow_to(humans)?;
        self.cells.grow_to(humans)
    }

    pub fn grow_for_sensors(&mut self, sensors: usize, columns: &SensorColumns<R>) -> Result {
        self.cells.awake.lively.grow_to(sensors)?;
        self.linking.grow_to(sensors, columns)
    }

    /// Marks what the next sweep must look at.
    pub fn wake(&mut self, scene: &Scene<'_, R>) {
        self.loading = self.cells.count() == 1;
        self.cells.awake.note_changed(&scene.sensors.registry.changed);
        Seating::wake(&mut self.cells, &scene.humans.registry);
    }

    /// Catches up with the sensors, and says whether it did. It leaves the links as they are if there would be more
    /// than `budget`, or if the order is broken and the humans must be placed first.
    pub fn place_sensors(&mut self, scene: &Scene<'_, R>, budget: usize) -> Result<bool> {
        let rows = match self.condition {
            Condition::Broken => return Ok(false),
            Condition::Unlinked => &scene.sensors.registry.present,
            Condition::Sound if scene.sensors.registry.changed.is_empty() => return Ok(true),
            Condition::Sound => &scene.sensors.registry.changed,
        };
        let columns = &scene.sensors.columns;
        if columns.realms.is_used() {
            let before = std::mem::replace(&mut self.condition, Condition::Broken);
            let mut builder = self.parts(scene.humans, 0, 0).1;
            rows.iter()
                .filter(|&row| columns.is_watching(row))
                .try_for_each(|row| builder.open(columns.realms[row]))?;
            self.condition = before;
        }
        let fit = Fit::for_world(scene.humans.registry.count(), scene.sensors.registry.count());
        if !self.linking.plan((&self.tree, &mut self.cells), (scene.sensors, rows), (budget, fit), scene.workers)? {
            return Ok(false);
        }
        self.condition = Condition::Broken;
        self.linking.apply(&mut self.cells)?;
        self.condition = Condition::Sound;
        Ok(true)
    }

    /// A cell keeps the size of a body that has gone until it is tidied, which comes after linking. Before the links
    /// are counted against their limit, this has the tree built again from the bodies that are there.
    pub fn forget_old_bodies(&mut self) {
        if self.cells.bodies.is_used() {
            self.condition = Condition::Broken;
        }
    }

    /// Moves the humans that a sweep saw escape, and seats the new ones. Splitting a cell copies its links, so if that
    /// would make more than `budget`, or the order is broken, it builds a tree of the humans alone, which is not sound.
    pub fn place_humans(&mut self, scene: &Scene<'_, R>, escapes: &[Escape], budget: usize) -> Result<(), Halt> {
        let Scene { humans, sensors, workers, .. } = *scene;
        let before = std::mem::replace(&mut self.condition, Condition::Broken);
        if before != Condition::Broken {
            let (seating, mut builder) = self.parts(humans, sensors.registry.count(), budget);
            seating.evict(builder.cells, escapes, workers)?;
            match seating.seat(&mut builder, (humans, &humans.registry.changed), workers) {
                Err(Halt::Overgrown) => {}
                outcome => return outcome.map(|()| self.condition = before),
            }
        }
        self.start_again(scene)?;
        self.condition = Condition::Unlinked;
        Ok(())
    }

    fn start_again(&mut self, scene: &Scene<'_, R>) -> Result<(), Halt> {
        self.linking.covers.clear();
        let (seating, mut builder) = self.parts(scene.humans, 0, 0);
        builder.plant()?;
        seating.forget();
        seating.seat(&mut builder, (scene.humans, &scene.humans.registry.present), scene.workers)
    }

    /// Splits and merges cells as their contents call for. The humans and the sensors must have been placed.
    pub fn tidy(&mut self, scene: &Scene<'_, R>, budget: usize) -> Result<(), Halt> {
        self.condition = Condition::Broken;
        self.parts(scene.humans, scene.sensors.registry.count(), budget).1.tidy()?;
        self.condition = Condition::Sound;
        if self.loading && self.cells.count() > LARGE_LOAD {
            self.seating.trim();
            self.pieces.trim();
            self.linking.trim();
            self.cells.links.trim();
            // Growing later would copy them all in one tick.
            let [cells, tiles] = [self.cells.count(), self.cells.links.tiles.len()].map(split::room_to_settle);
            self.cells.reserve(cells, tiles)?;
        }
        Ok(())
    }

    /// Ends a tick that succeeded.
    pub fn commit(&mut self, scene: &Scene<'_, R>) {
        self.cells.claimed.clear();
        self.cells.awake.commit(&scene.sensors.registry.added);
    }

    /// Follows an origin shift. If that takes too much memory, or over `budget` new links, the next tick starts again.
    pub fn shift(&mut self, shift: Shift, budget: usize, workers: &Workers) {
        let Self { tree, cells, linking, condition, .. } = self;
        cells.awake.forget_lively();
        if std::mem::replace(condition, Condition::Broken) != Condition::Sound {
            return;
        }
        cells.links.note_new_boxes();
        let mut next = 0;
        while let Some(root) = tree.roots.first_from(next) {
            shift_planes((tree, cells), (root, Bounds::everywhere()), shift);
            next = root.index() + 1;
        }
        if linking.plan_shift((tree, cells), (shift, budget), workers) == Ok(true) && linking.apply(cells).is_ok() {
            *condition = Condition::Sound;
        }
    }

    /// Keeps the positions in an order that suits the cells. It cannot fail.
    pub fn sort_positions(&mut self, positions: &mut Positions<R>, workers: &Workers) {
        self.cells.sort_positions(positions, workers);
    }

    /// Whether the sensors would need more than `budget` links. It only counts, and stops once it knows.
    pub fn needs_more_links(&self, sensors: &SensorTable<R>, budget: usize) -> bool {
        let mut links = 0;
        let cover = |row: SensorRow| new_cover(&self.tree, sensors, row, None, Fit::Snug);
        sensors.registry.present.iter().filter_map(cover).any(|cover| {
            self.tree.for_each_overlap(&cover, |_, _| links += 1);
            links > budget
        })
    }

    fn parts<'a>(
        &'a mut self,
        humans: &'a HumanTable<R>,
        sensor_count: usize,
        budget: usize,
    ) -> (&'a mut Seating, Builder<'a, R>) {
        let Self { tree, cells, seating, linking, pieces, .. } = self;
        let (Linking { covers, spheres, .. }, positions) = (&**linking, &humans.columns.positions);
        (seating, Builder { tree, cells, pieces, positions, covers, spheres, sensor_count, budget, borrowed: 0 })
    }

    /// Calls `visit` with every cell that is linked to `sensor`, and perhaps with others.
    pub fn for_each_cell_near(&self, sensor: SensorRow, mut visit: impl FnMut(CellId)) {
        if self.condition == Condition::Broken {
            self.cells.used().iter().for_each(visit);
        } else if let Some(cover) = self.linking.covers.get(sensor) {
            self.tree.for_each_overlap(&cover, |cell, _| visit(cell));
        }
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.cells.bytes() + self.seating.bytes() + self.linking.bytes() + self.pieces.bytes()
    }
}
