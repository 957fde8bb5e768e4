//! The test of a tile that has a shape, or whose cell has a body. Other tiles never come here.

use super::distances::Found;
use super::lineup::Lineup;
use super::volumes::Volumes;
use crate::bounds::Bounds;
use crate::lanes::{Backend, Float, Lanes, Task};
use crate::real::{Real, padded};
use crate::space::{Bodies, COLUMNS, Cell, CellId, Head, LANES, Tile, columns_of};
use crate::storage::{Optional, bits, prefetch_all};
use crate::tables::{Points, SensorColumns, SensorRow};

/// What all jobs of a sweep read for it.
pub(super) struct Shapes<'a, R> {
    pub volumes: &'a Volumes<R>,
    pub sensors: &'a SensorColumns<R>,
    pub bodies: &'a Optional<CellId, Bodies<R>>,
    pub backend: Backend,
}

impl<R: Real> Shapes<'_, R> {
    /// Whether a tile needs this test. If so, it starts loading the cell's bodies.
    #[inline]
    pub fn concern(&self, tile: &Tile<R>, head: &Head, cell: &Cell<R>, lanes: u64) -> bool {
        if lanes != 0 && cell.body > R::ZERO {
            prefetch_all(&self.bodies[head.cell].0[..=lanes.ilog2() as usize]);
            return true;
        }
        lanes != 0 && self.sensors.forms.are_used() && tile.has_any(head.len, &self.volumes.shaped)
    }
}

/// Room to work in. What it gathers for a cell serves all of its tiles.
pub(super) struct ShapeBench<R> {
    lineup: Lineup<R>,
    gathered: (CellId, u64),
    bounds: Bounds<R>,
    strayed: u64,
}

impl<R: Real> Default for ShapeBench<R> {
    fn default() -> Self {
        Self { lineup: Lineup::default(), gathered: Default::default(), bounds: Bounds::default(), strayed: 0 }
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
    /// The sensors of a tile that is soon to be tested, whose volumes it starts loading at a steady rate.
    pub upcoming: &'a [SensorRow],
    /// Gets the sensors that each lane that crossed an edge is inside now.
    pub now: &'a mut [u32; LANES],
}

impl<R: Float> ShapeTest<'_, R> {
    /// It is dispatched by itself, so that its loops do not crowd those of the spheres.
    #[inline(never)]
    pub fn on(self, bench: &mut Option<ShapeBench<R>>) -> Found {
        self.shapes.backend.run((self, bench.get_or_insert_default()))
    }

    #[inline(always)]
    fn gather<L: Lanes<R>>(&self, bench: &mut ShapeBench<R>) {
        let (ShapeBench { lineup, gathered, bounds, strayed }, cell) = (bench, self.cell);
        let bodies = (cell.body > R::ZERO).then(|| &self.shapes.bodies[self.head.cell]);
        lineup.list_lanes(cell, bodies, self.lanes);
        lineup.gather::<L>(self.points);
        (*gathered, *bounds, *strayed) = ((self.head.cell, self.lanes), lineup.crowd.bounds::<L>(), 0);

        let (low, high, mut held) = (L::splat_point(cell.bounds.low), L::splat_point(cell.bounds.high), 0);
        for first in lineup.crowd.vectors::<L>() {
            let [x, y, z] = lineup.crowd.points::<L>(first);
            let inside = x.between(low[0], high[0]) & y.between(low[1], high[1]) & z.between(low[2], high[2]);
            held |= u64::from(inside) << first;
        }
        for index in bits(!held & lineup.crowd.everyone()) {
            *strayed |= 1 << lineup.lane(index);
        }
    }
}

impl<R: Float> Task<R> for (ShapeTest<'_, R>, &mut ShapeBench<R>) {
    type Output = Found;

    #[inline(always)]
    fn run<L: Lanes<R>>(self) -> Found {
        let (test, bench) = self;
        if bench.gathered != (test.head.cell, test.lanes) {
            test.gather::<L>(bench);
        }
        let (ShapeTest { shapes, tile, head, now, upcoming, .. }, ShapeBench { lineup, bounds, strayed, .. }) =
            (test, bench);
        let near = tile.columns_near::<L>((head.len, head.margins), bounds, &[padded(lineup.crowd.largest); COLUMNS]);
        let mut upcoming = upcoming.iter();
        lineup.within = [[0; LANES]; 2];
        for column in columns_of(near) {
            upcoming.next().inspect(|&&sensor| shapes.volumes.prefetch(sensor));
            let placed = shapes.volumes.placed(shapes.sensors, tile.sensors[column], tile.centre(column));
            lineup.mark::<L>(&placed, placed.volume.margins(), 1 << column);
        }
        upcoming.for_each(|&sensor| shapes.volumes.prefetch(sensor));

        let (len, mut crossed) = (lineup.crowd.len.min(LANES), 0);
        for index in 0..len {
            let (lane, [inner, outer]) = (lineup.lane(index), &lineup.within);
            let before = tile.inside[lane].get();
            now[lane] = inner[index] | outer[index] & before;
            crossed |= u64::from(now[lane] != before) << lane;
        }
        Found { crossed, strayed: *strayed, pairs_tested: len * near.count_ones() as usize }
    }
}
