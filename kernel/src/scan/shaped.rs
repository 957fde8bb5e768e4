//! Chooses each tile's test in a world with shapes or bodies, and holds the one that suits any tile.

use super::batched::{Batched, Question};
use super::distances::{Found, is_dense};
use super::lineup::Lineup;
use super::volumes::Volumes;
use crate::lanes::{Backend, Float, Lanes, Task};
use crate::real::{Real, padded};
use crate::shapes::Class;
use crate::space::{Bodies, COLUMNS, Cell, CellId, Head, LANES, Tile, columns_of, first_columns};
use crate::storage::{BitSet, Optional, bits, prefetch_all};
use crate::tables::{Points, SensorColumns, SensorRow};

/// What all jobs of a sweep read for it.
pub(super) struct Shapes<'a, R> {
    pub volumes: &'a Volumes<R>,
    pub sensors: &'a SensorColumns<R>,
    /// The sensors whose class may have changed, if there are any.
    pub reshaped: Option<&'a BitSet<SensorRow>>,
    pub bodies: &'a Optional<CellId, Bodies<R>>,
    pub backend: Backend,
}

/// How a tile is tested.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    Spheres,
    /// As a dense tile of spheres is, but with a batch for the inner loop.
    Batch,
    /// By a [`ShapeTest`].
    General,
}

impl<'a, R: Real> Shapes<'a, R> {
    /// Brings a tile's class up to date, given the columns whose sensors changed.
    #[inline(always)]
    pub fn classify(&self, tile: &Tile<R>, head: &mut Head, outdated: u32) {
        let is_reshaped = |rows: &BitSet<SensorRow>| columns_of(outdated).any(|it| rows.contains(tile.sensors[it]));
        if head.stale || self.reshaped.is_some_and(is_reshaped) {
            head.class = Class::default();
        }
        head.class = self.volumes.class_of(tile, head);
    }

    /// For a tile that is classified. It starts loading any bodies of the cell.
    #[inline(always)]
    pub fn route(&self, head: &Head, cell: &Cell<R>, lanes: u64) -> Route {
        if lanes == 0 || cell.body == R::ZERO && head.class.has(Class::SPHERE) {
            return Route::Spheres;
        }
        self.bodies_of(head, cell).inspect(|bodies| prefetch_all(&bodies.0[..=lanes.ilog2() as usize]));
        if is_dense(lanes) && head.class.has(Class::for_batch(cell.body)) { Route::Batch } else { Route::General }
    }

    #[inline(always)]
    pub fn bodies_of(&self, head: &Head, cell: &Cell<R>) -> Option<&'a Bodies<R>> {
        (cell.body > R::ZERO).then(|| &self.bodies[head.cell])
    }

    #[inline(always)]
    pub fn batch(&self, class: Class, upcoming: &'a [SensorRow]) -> Batched<'a, R> {
        Batched { volumes: self.volumes, backend: self.backend, question: Question::Within(class), upcoming }
    }
}

/// Room to work in. What it gathers for a cell serves all of its tiles.
pub(super) struct ShapeBench<R> {
    lineup: Lineup<R>,
    gathered: (CellId, u64),
    strayed: u64,
}

impl<R: Float> Default for ShapeBench<R> {
    fn default() -> Self {
        Self { lineup: Lineup::default(), gathered: Default::default(), strayed: 0 }
    }
}

impl<R> ShapeBench<R> {
    #[inline(always)]
    pub fn has(&self, cell: CellId, lanes: u64) -> bool {
        self.gathered == (cell, lanes)
    }
}

pub(super) struct ShapeTest<'a, R> {
    pub shapes: &'a Shapes<'a, R>,
    pub tile: &'a Tile<R>,
    pub head: &'a Head,
    pub cell: &'a Cell<R>,
    /// At least one.
    pub lanes: u64,
    pub points: Points<'a, R>,
    /// A cell whose positions it starts loading, if it gathers its own.
    pub next: Option<&'a Cell<R>>,
    /// The sensors of a tile that is soon to be tested, whose volumes it starts loading at a steady rate.
    pub upcoming: &'a [SensorRow],
    /// It gets the new mask of each lane that crossed an edge.
    pub now: &'a mut [u32; LANES],
}

impl<R: Float> ShapeTest<'_, R> {
    /// It is dispatched by itself, so that its loops do not crowd those of the spheres.
    #[inline(never)]
    pub fn on(self, bench: &mut Option<ShapeBench<R>>) -> Found {
        self.shapes.backend.run((self, bench.get_or_insert_default()))
    }

    /// Tests the columns that suit a batch and gives them, if they are most of the tile.
    #[inline(always)]
    fn mark_batch(&self, lineup: &mut Lineup<R>) -> u32 {
        let Self { shapes, tile, head, upcoming, .. } = *self;
        let (bare, shared) = shapes.volumes.columns_with(tile, head, Class::for_batch(lineup.crowd.largest));
        if 3 * bare.count_ones() < 2 * u32::from(head.len) {
            return 0;
        }
        shapes.batch(shared, upcoming).mark((tile, head.len), &lineup.crowd, &mut lineup.within[0]);
        lineup.within[0].iter_mut().for_each(|mask| *mask &= bare);
        bare
    }

    #[inline(always)]
    fn gather<L: Lanes<R>>(&self, bench: &mut ShapeBench<R>) {
        let (ShapeBench { lineup, gathered, strayed }, cell) = (bench, self.cell);
        lineup.list_lanes(cell, self.shapes.bodies_of(self.head, cell), self.lanes);
        lineup.gather::<L>(self.points, self.next);
        (*gathered, *strayed) = ((self.head.cell, self.lanes), 0);

        let (low, high, mut held) = (L::splat_point(cell.bounds.low), L::splat_point(cell.bounds.high), 0);
        for first in lineup.crowd.vectors::<L>() {
            let [x, y, z] = lineup.crowd.points::<L>(first);
            let inside = x.between(low[0], high[0]) & y.between(low[1], high[1]) & z.between(low[2], high[2]);
            held |= u64::from(inside) << first;
        }
        for index in bits(!held & lineup.everyone) {
            *strayed |= 1 << lineup.lane(index);
        }
    }
}

impl<R: Float> Task<R> for (ShapeTest<'_, R>, &mut ShapeBench<R>) {
    type Output = Found;

    #[inline(always)]
    fn run<L: Lanes<R>>(self) -> Found {
        let (test, bench) = self;
        if !bench.has(test.head.cell, test.lanes) {
            test.gather::<L>(bench);
        }
        let (ShapeTest { shapes, tile, head, .. }, ShapeBench { lineup, strayed, .. }) = (&test, bench);
        let mut upcoming = test.upcoming.iter();
        let (mut columns, mut tested) = (first_columns(head.len), 0);
        lineup.within = [[0; LANES]; 2];
        // Nearly every link reaches a full cell's humans, but few reach some of them.
        if !is_dense(test.lanes) {
            let slacks = &[padded(lineup.crowd.largest); COLUMNS];
            columns = tile.columns_near::<L>((head.len, head.margins), &lineup.crowd.bounds::<L>(), slacks);
            columns_of(columns).for_each(|column| shapes.volumes.reader().prefetch(tile.sensors[column]));
        } else {
            let bare = test.mark_batch(lineup);
            (columns, tested) = (columns & !bare, bare.count_ones());
            if bare != 0 {
                upcoming = Default::default();
            }
        }
        shapes.sensors.forms.prefetch_parts(columns_of(columns).map(|column| tile.sensors[column]));
        for column in columns_of(columns) {
            upcoming.next().inspect(|&&sensor| shapes.volumes.reader().prefetch(sensor));
            let placed = shapes.volumes.placed(shapes.sensors, tile.sensors[column], tile.centre(column));
            lineup.mark(shapes.backend, &placed, placed.volume.margins(), 1 << column);
        }
        upcoming.for_each(|&sensor| shapes.volumes.reader().prefetch(sensor));

        let (mut crossed, pairs_tested) = (0, lineup.crowd.len * (tested + columns.count_ones()) as usize);
        let before = |lane: usize| tile.inside[lane].get();
        for index in bits(lineup.differing::<L>(before, |inner, outer, before| inner | outer & before)) {
            test.now[lineup.lane(index)] = lineup.within[0][index];
            crossed |= 1 << lineup.lane(index);
        }
        Found { crossed, strayed: *strayed, pairs_tested }
    }
}
