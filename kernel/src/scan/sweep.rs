//! One job of a sweep: the tiles that are due in a span of the pool.
//!
//! Most of a tick is spent here, much of it waiting for memory, so what a tile needs is asked for a few tiles ahead.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::crossings::Crossing;
use super::distances::{Bench, Found, Test, is_dense};
use super::shaped::{Route, ShapeBench, ShapeTest, Shapes};
use crate::lanes::{Float, Lanes, Task};
use crate::parallel::Batch;
use crate::space::{
    Awake, COLUMNS, Cell, CellId, Escape, GROUP, Head, Line, Marks, Tile, TileId, columns_of, first_columns,
};
use crate::storage::{Array, BitSet, Key, bits, prefetch};
use crate::tables::{Points, SensorRow, Sphere};

/// How many tiles are listed and loaded at a time.
pub(super) const ROUND: usize = 256;

/// How many tiles ahead it starts loading a tile, the spheres that moved in it, and its humans' positions.
const AHEAD: [usize; 3] = [8, 4, 2];

/// What all jobs read.
pub(super) struct Inputs<'a, R> {
    pub due: &'a BitSet<TileId>,
    pub cells: &'a Array<CellId, Cell<R>>,
    pub occupied: &'a Array<CellId, u64>,
    pub awake: &'a Awake,
    pub points: Points<'a, R>,
    pub spheres: &'a Array<SensorRow, Sphere<R>>,
    /// If any tile may need them.
    pub shapes: Option<Shapes<'a, R>>,
    /// The sensors whose copies in the tiles are out of date, if any are.
    pub changed: Option<&'a BitSet<SensorRow>>,
    /// Whether every lane is awake, and they are so many that it is faster to copy all.
    pub most_changed: bool,
    /// Whether there are so many tiles that loading ahead pays.
    pub is_large: bool,
}

/// What one thread has found.
pub(super) struct Outputs<'s, 'b> {
    pub crossings: Batch<'s, 'b, Crossing>,
    pub escapes: Batch<'s, 'b, Escape>,
    pub pairs_tested: u64,
}

/// Worlds without `SHAPES` get a loop that has no trace of them, which is some per cent faster.
pub(super) struct Sweep<'a, 's, 'b, R, const SHAPES: bool> {
    pub span: Range<usize>,
    pub tiles: &'a mut [Tile<R>],
    pub heads: &'a mut [Head],
    pub inputs: &'a Inputs<'a, R>,
    pub outputs: &'a mut Outputs<'s, 'b>,
    /// Made by the first tile that needs it.
    pub shape_bench: &'a mut Option<ShapeBench<R>>,
}

#[derive(Clone, Copy)]
struct Visit<'a, R> {
    cell: &'a Cell<R>,
    /// The lanes to test.
    lanes: u64,
    /// Those of them that escape wherever they are.
    reset: u64,
    /// The tile's index in the job.
    index: u32,
    /// The columns to copy again.
    outdated: u32,
    route: Route,
}

impl<R: Float, const SHAPES: bool> Task<R> for Sweep<'_, '_, '_, R, SHAPES> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<R>>(mut self) {
        let (mut due, bench) = (self.inputs.due.iter_in(self.span.clone()), &mut Bench::new());
        if !self.inputs.is_large {
            for tile in due {
                let mut visit = self.plan(tile);
                self.find_outdated(&mut visit);
                self.choose_test(&mut visit);
                self.visit::<L>(&visit, visit.cell, None, bench);
            }
            return;
        }
        let mut visits = ArrayVec::<_, ROUND>::new();
        loop {
            visits.clear();
            due.by_ref().take(ROUND).for_each(|tile| visits.push(self.plan(tile)));
            if visits.is_empty() {
                return;
            }
            self.round::<L>(&mut visits, bench);
        }
    }
}

impl<'a, R: Float, const SHAPES: bool> Sweep<'a, '_, '_, R, SHAPES> {
    #[inline(always)]
    fn round<L: Lanes<R>>(&mut self, visits: &mut [Visit<'a, R>], bench: &mut Bench<R>) {
        let [far, middle, near] = AHEAD;
        for step in 0..visits.len() + far {
            if let Some(visit) = visits.get(step) {
                self.load(visit);
            }
            if let Some(visit) = visits.get_mut(step.wrapping_sub(far - middle)) {
                self.find_outdated(visit);
                self.choose_test(visit);
            }
            // A gather loads the upcoming positions in its own lanes. The others are asked for below.
            let (upcoming, mut loaded) = (visits.get(step.wrapping_sub(far - near)), 0);
            if let Some(visit) = visits.get(step.wrapping_sub(far)) {
                let gathers = if SHAPES && visit.route == Route::General {
                    let cell = self.heads[visit.index as usize].cell;
                    is_dense(visit.lanes) && !self.shape_bench.as_ref().is_some_and(|it| it.has(cell, visit.lanes))
                } else {
                    bench.must_gather(visit.cell, visit.lanes)
                };
                let next = upcoming.filter(|it| gathers && is_dense(it.lanes));
                self.visit::<L>(visit, next.unwrap_or(visit).cell, upcoming, bench);
                loaded = next.map_or(0, |_| u64::MAX >> (visit.lanes.leading_zeros() as usize / GROUP * GROUP));
            }
            let same_as_before = |it: &&Visit<'_, R>| {
                visits.get(step.wrapping_sub(far - near + 1)).is_some_and(|before| std::ptr::eq(before.cell, it.cell))
            };
            if let Some(Visit { cell, lanes, .. }) = upcoming.filter(|it| !same_as_before(it)) {
                bits(lanes & !loaded).for_each(|lane| self.inputs.points.prefetch(cell.slots[lane].get()));
            }
        }
    }

    #[inline(always)]
    fn plan(&self, tile: TileId) -> Visit<'a, R> {
        let (&Inputs { cells, occupied, awake, .. }, index) = (self.inputs, tile.index() - self.span.start);
        let cell = self.heads[index].cell;
        let Marks { moved, reset } = awake.marks(cell);
        Visit {
            cell: &cells[cell],
            lanes: occupied[cell] & moved,
            reset,
            index: index as u32,
            outdated: 0,
            route: Route::Spheres,
        }
    }

    #[inline(always)]
    fn load(&self, visit: &Visit<'a, R>) {
        let (tile, head) = (&self.tiles[visit.index as usize], &self.heads[visit.index as usize]);
        if self.inputs.changed.is_some() && (head.lively != 0 || self.inputs.awake.more_lively) || SHAPES {
            prefetch(&tile.sensors[0]);
            prefetch(&tile.sensors[usize::from(head.len.saturating_sub(1)) % COLUMNS]);
        }
        Self::load_lanes(tile, head, visit.cell, visit.lanes);
    }

    #[inline(always)]
    fn load_lanes(tile: &Tile<R>, head: &Head, cell: &Cell<R>, lanes: u64) {
        if lanes != 0 {
            prefetch(&cell.bounds);
            tile.prefetch_spheres(head.len.into(), head.margins);
            let (first, last) = (lanes.trailing_zeros() as usize, lanes.ilog2() as usize);
            for lane in [first, (first + 16).min(last), (first + 32).min(last), last] {
                prefetch(&cell.slots[lane]);
                prefetch(&tile.inside[lane]);
            }
        }
    }

    /// If a sensor of the tile changed, all of its humans must be tested.
    #[inline(always)]
    fn find_outdated(&mut self, visit: &mut Visit<'a, R>) {
        let (tile, head) = (&self.tiles[visit.index as usize], &mut self.heads[visit.index as usize]);
        let Inputs { changed, spheres, occupied, awake, .. } = self.inputs;
        let in_use = first_columns(head.len);
        if head.stale || self.inputs.most_changed {
            (head.lively, visit.outdated) = (in_use, in_use);
        } else if let Some(changed) = changed {
            let candidates = in_use & if awake.more_lively { u32::MAX } else { head.lively };
            let (is_lively, has_changed, mut lively) = (awake.lively.tester(), changed.tester(), 0);
            for column in columns_of(candidates) {
                lively |= u32::from(is_lively(tile.sensors[column])) << column;
                visit.outdated |= u32::from(has_changed(tile.sensors[column])) << column;
            }
            head.lively = lively;
        } else {
            return;
        }
        let spheres = spheres.reader();
        columns_of(visit.outdated).for_each(|column| spheres.prefetch(tile.sensors[column]));
        if !self.inputs.awake.every_lane && visit.outdated != 0 {
            visit.lanes = occupied[head.cell];
            Self::load_lanes(tile, head, visit.cell, visit.lanes);
        }
    }

    #[inline(always)]
    fn choose_test(&mut self, visit: &mut Visit<'a, R>) {
        if SHAPES && let Some(shapes) = &self.inputs.shapes {
            let (tile, head) = (&self.tiles[visit.index as usize], &mut self.heads[visit.index as usize]);
            shapes.classify(tile, head, visit.outdated);
            visit.route = shapes.route(head, visit.cell, visit.lanes);
        }
    }

    #[inline(always)]
    fn visit<L: Lanes<R>>(
        &mut self,
        visit: &Visit<'a, R>,
        next: &Cell<R>,
        upcoming: Option<&Visit<'a, R>>,
        bench: &mut Bench<R>,
    ) {
        let (tile, head) = (&mut self.tiles[visit.index as usize], &mut self.heads[visit.index as usize]);
        if visit.outdated != 0 {
            let (spheres, mut margins) = (self.inputs.spheres.reader(), head.margins);
            for column in columns_of(visit.outdated) {
                tile.set_sphere(column, spheres.get(tile.sensors[column]), &mut margins);
            }
            (head.stale, head.margins) = (false, margins);
        }

        let Visit { cell, lanes, reset, index, .. } = *visit;
        let (tiles, later) = self.tiles.split_at_mut(index as usize + 1);
        let (tile, head, points) = (&mut tiles[index as usize], &self.heads[index as usize], self.inputs.points);
        let shapes = self.inputs.shapes.as_ref().filter(|_| SHAPES && visit.route != Route::Spheres);
        // A lone human is near few of the sensors.
        let upcoming =
            upcoming.filter(|it| shapes.is_some() && it.route != Route::Spheres && it.lanes.count_ones() > 2);
        let upcoming = upcoming.map_or(&[][..], |it| {
            &later[(it.index - index - 1) as usize].sensors[..self.heads[it.index as usize].len.into()]
        });
        let Found { crossed, strayed, pairs_tested } = match shapes {
            Some(shapes) if visit.route == Route::General => {
                let (now, next) = (&mut bench.now, is_dense(lanes).then_some(next));
                ShapeTest { shapes, tile, head, cell, lanes, points, next, upcoming, now }.on(self.shape_bench)
            }
            _ if is_dense(lanes) => {
                let batch = shapes
                    .filter(|_| visit.route == Route::Batch)
                    .map(|shapes| (shapes.batch(head.class, upcoming), shapes.bodies_of(head, cell)));
                Test { tile, head, cell, lanes, points, bench }.across_humans::<L>(next, batch)
            }
            _ => Test { tile, head, cell, lanes, points, bench }.across_sensors::<L>(),
        };
        self.outputs.pairs_tested += pairs_tested as u64;

        let (id, escaped) = (TileId::new(self.span.start + index as usize), strayed | reset & lanes);
        if crossed | escaped == 0 {
            return;
        }
        let tile = &self.tiles[index as usize];
        for lane in bits(crossed & !escaped) {
            let (line, now, before) = (Line::at(id, lane), bench.now[lane], tile.inside[lane].get());
            self.outputs.crossings.push(Crossing { line, entering: now & !before, leaving: before & !now });
        }
        if escaped != 0 {
            let pairs = bits(escaped).map(|lane| tile.inside[lane].get().count_ones()).sum();
            self.outputs.escapes.push(Escape { tile: id, lanes: escaped, pairs });
        }
    }
}
