//! The inner loops: some of a cell's humans against the sensors of one tile, in SIMD. They know only geometry.
//!
//! The vectors run across the humans when most are awake, and otherwise across the sensors.

use bytemuck::Zeroable;

use super::batched::Batched;
use crate::lanes::{Float, Lanes};
use crate::real::distance_squared;
use crate::shapes::Crowd;
use crate::space::{Bodies, COLUMNS, Cell, GROUP, Head, LANES, Tile};
use crate::storage::bits;
use crate::tables::Points;

/// Whether it is faster to test every lane up to the last of these than to pick them out.
#[inline(always)]
pub(super) fn is_dense(lanes: u64) -> bool {
    2 * lanes.count_ones() > u64::BITS - lanes.leading_zeros() + 8
}

/// Room to work in, and the outcome of a test.
#[repr(C, align(64))]
pub(super) struct Bench<R> {
    /// Each human is in its lane, and a gap holds any position.
    crowd: Crowd<R>,
    /// For each lane that was tested, the sensors that it is inside now.
    pub now: [u32; LANES],
    within_outer: [u32; LANES],
    /// The cell and the lanes that `crowd` holds, which serve all of its tiles, and those of them outside it.
    gathered: (*const Cell<R>, u64),
    strayed: u64,
}

impl<R: Float> Bench<R> {
    pub fn new() -> Self {
        let (crowd, gathered) = (Crowd::default(), (std::ptr::null(), 0));
        Self { crowd, now: [0; LANES], within_outer: [0; LANES], gathered, strayed: 0 }
    }

    #[inline(always)]
    pub fn must_gather(&self, cell: &Cell<R>, lanes: u64) -> bool {
        is_dense(lanes) && self.gathered != (cell, lanes)
    }
}

/// The lanes that a test found to have crossed an edge, and to be outside their cell.
#[derive(Default)]
pub(super) struct Found {
    pub crossed: u64,
    pub strayed: u64,
    pub pairs_tested: usize,
}

pub(super) struct Test<'a, R> {
    pub tile: &'a mut Tile<R>,
    pub head: &'a Head,
    pub cell: &'a Cell<R>,
    pub lanes: u64,
    pub points: Points<'a, R>,
    pub bench: &'a mut Bench<R>,
}

impl<R: Float> Test<'_, R> {
    #[inline(always)]
    pub fn across_sensors<L: Lanes<R>>(self) -> Found {
        // A loop of a fixed length has no branch to mispredict.
        match (usize::from(self.head.len).div_ceil(GROUP), self.head.margins) {
            (..=2, false) => self.each_human::<L, { 2 * GROUP }, false>(),
            (3, false) => self.each_human::<L, { 3 * GROUP }, false>(),
            (_, false) => self.each_human::<L, COLUMNS, false>(),
            (_, true) => self.each_human::<L, COLUMNS, true>(),
        }
    }

    #[inline(always)]
    fn each_human<L: Lanes<R>, const LEN: usize, const MARGINS: bool>(self) -> Found {
        let Self { tile, cell, lanes, points, bench, .. } = self;
        let mut found = Found { pairs_tested: lanes.count_ones() as usize * LEN, ..Found::default() };
        for lane in bits(lanes) {
            let (point, before) = (points.padded(cell.slots[lane].get()), tile.inside[lane].get());
            let (human, mut inner, mut outer) = ([L::splat(point[0]), L::splat(point[1]), L::splat(point[2])], 0, 0);
            for vector in 0..LEN / L::WIDTH {
                let column = vector * L::WIDTH;
                let [x, y, z, inner_edges, outer_edges] = tile.spheres_from(column);
                let distance = distance_squared(human, [L::load(x), L::load(y), L::load(z)]);
                inner |= distance.below(L::load(inner_edges)) << column;
                if MARGINS {
                    outer |= distance.below(L::load(outer_edges)) << column;
                }
            }
            bench.now[lane] = inner | outer & before;
            found.crossed |= u64::from(bench.now[lane] != before) << lane;
            found.strayed |= u64::from(!cell.bounds.holds(point)) << lane;
        }
        found
    }

    /// Meanwhile it starts loading the positions in the same lanes of `next`, which keeps a steady number in flight.
    ///
    /// A `batch`, with any bodies of the cell, takes the place of the spheres' loop. None of its sensors has a margin.
    #[inline(always)]
    pub fn across_humans<L: Lanes<R>>(
        mut self,
        next: &Cell<R>,
        batch: Option<(Batched<'_, R>, Option<&Bodies<R>>)>,
    ) -> Found {
        let groups = self.lanes.ilog2() as usize / GROUP + 1;
        let vectors = groups * GROUP / L::WIDTH;
        if self.bench.must_gather(self.cell, self.lanes) {
            self.bench.strayed = self.lanes & !self.gather::<L>(vectors, next);
            self.bench.gathered = (self.cell, self.lanes);
        }
        let strayed = self.bench.strayed;

        let (mut first, margins) = (0, self.head.margins && batch.is_none());
        if let Some((batch, bodies)) = batch {
            let Bench { crowd, now, .. } = &mut *self.bench;
            (crowd.len, crowd.largest, first) = (groups * GROUP, self.cell.body, vectors);
            bodies.inspect(|bodies| crowd.bodies = bodies.0);
            batch.mark((self.tile, self.head.len), crowd, now);
        }
        // As many at once as there are registers for their masks.
        while first < vectors {
            first += match (vectors - first, margins) {
                (..=2, false) => self.each_sensor::<L, 2, false>(first),
                (3, false) => self.each_sensor::<L, 3, false>(first),
                (4, false) => self.each_sensor::<L, 4, false>(first),
                (5, false) => self.each_sensor::<L, 5, false>(first),
                (6, false) => self.each_sensor::<L, 6, false>(first),
                (7, false) => self.each_sensor::<L, 7, false>(first),
                (_, false) => self.each_sensor::<L, 8, false>(first),
                (1, true) => self.each_sensor::<L, 1, true>(first),
                (2, true) => self.each_sensor::<L, 2, true>(first),
                (3, true) => self.each_sensor::<L, 3, true>(first),
                (_, true) => self.each_sensor::<L, 4, true>(first),
            };
        }

        let (Bench { now, within_outer, .. }, mut crossed) = (self.bench, 0);
        for first in (0..groups).map(|group| group * GROUP % LANES) {
            let before: [u32; GROUP] = std::array::from_fn(|lane| *self.tile.inside[first + lane].get_mut());
            let now: &mut [u32; GROUP] = now[first..].first_chunk_mut().expect("a whole group");
            if margins {
                (0..GROUP).for_each(|lane| now[lane] |= within_outer[first + lane] & before[lane]);
            }
            crossed |= u64::from(L::differences(now, &before)) << first;
        }
        Found { crossed: crossed & self.lanes, strayed, pairs_tested: groups * GROUP * usize::from(self.head.len) }
    }

    /// Copies the positions to the bench, and gives the lanes that are inside the cell.
    #[inline(always)]
    fn gather<L: Lanes<R>>(&mut self, vectors: usize, next: &Cell<R>) -> u64 {
        let (cell, points, mut held) = (self.cell, self.points, 0);
        let (low, high) = (cell.bounds.low, cell.bounds.high);
        for first in (0..vectors).map(|vector| vector * L::WIDTH % LANES) {
            next.slots[first..][..L::WIDTH].iter().for_each(|slot| points.prefetch(slot.get()));
            let point = |lane: usize| {
                let slot = cell.slots[first + lane].get();
                points.prefetch_after(slot);
                points.padded(slot)
            };
            let (axes, mut within) = (L::gather(point), u32::MAX);
            for axis in 0..3 {
                axes[axis].store(&mut self.bench.crowd.axes[axis][first..]);
                within &= axes[axis].between(L::splat(low[axis]), L::splat(high[axis]));
            }
            held |= u64::from(within) << first;
        }
        held
    }

    /// Tests `VECTORS` vectors of humans from the `first`, and says how many that was.
    #[inline(always)]
    fn each_sensor<L: Lanes<R>, const VECTORS: usize, const MARGINS: bool>(&mut self, first: usize) -> usize {
        let (Bench { crowd: Crowd { axes: [x, y, z], .. }, now, within_outer, .. }, start) =
            (&mut *self.bench, first * L::WIDTH);
        let len = VECTORS * L::WIDTH;
        let (x, y, z) = (&x[start..][..len], &y[start..][..len], &z[start..][..len]);
        let (mut inner, mut outer) = ([L::Masks::zeroed(); VECTORS], [L::Masks::zeroed(); VECTORS]);
        for column in (0..usize::from(self.head.len).min(COLUMNS)).rev() {
            let [cx, cy, cz, inner_edge, outer_edge] = self.tile.spheres_from(column);
            let centre = [L::splat(cx[0]), L::splat(cy[0]), L::splat(cz[0])];
            for vector in 0..VECTORS {
                let lane = vector * L::WIDTH;
                // This way round the humans are memory operands. The squares are the same.
                let distance =
                    distance_squared(centre, [L::load(&x[lane..]), L::load(&y[lane..]), L::load(&z[lane..])]);
                inner[vector] = distance.push_below(L::splat(inner_edge[0]), inner[vector]);
                if MARGINS {
                    outer[vector] = distance.push_below(L::splat(outer_edge[0]), outer[vector]);
                }
            }
        }
        for vector in 0..VECTORS {
            L::store_masks(inner[vector], &mut now[start + vector * L::WIDTH..]);
            if MARGINS {
                L::store_masks(outer[vector], &mut within_outer[start + vector * L::WIDTH..]);
            }
        }
        VECTORS
    }
}
