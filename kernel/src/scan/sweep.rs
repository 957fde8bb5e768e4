//! The inner loop: each awake human against the sensors of its cell's tiles, in SIMD. It knows only geometry.
//!
//! It is the one pass that reads the positions. Everything that it needs of a tile is asked for a few tiles ahead.

use std::ops::Range;

use arrayvec::ArrayVec;

use crate::lanes::{Float, Lanes, Task};
use crate::parallel::Batch;
use crate::space::{Awake, Cell, CellId, Escape, GROUP, Head, LANES, Line, Tile, TileId, columns_of};
use crate::storage::{Array, BitSet, Key, bits, prefetch, prefetch_all};
use crate::tables::{Points, SensorRow, Sphere};

/// The most tiles in one job.
pub(super) const JOB: usize = 512;

/// How many tiles ahead it starts loading a tile, the spheres that moved in it, and its humans' positions.
const AHEAD: [usize; 3] = [10, 5, 3];

/// The edges that one human crossed in one tile.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub line: Line,
    pub entering: u32,
    pub leaving: u32,
}

/// What all jobs read.
pub(super) struct Inputs<'a, R> {
    pub due: &'a BitSet<TileId>,
    pub cells: &'a Array<CellId, Cell<R>>,
    pub occupied: &'a Array<CellId, u64>,
    pub awake: &'a Awake,
    pub points: Points<'a, R>,
    pub spheres: &'a Array<SensorRow, Sphere<R>>,
    /// The sensors whose copies in the tiles are out of date, if any are.
    pub changed: Option<&'a BitSet<SensorRow>>,
}

/// What one thread has found.
pub(super) struct Outputs<'s, 'b> {
    pub crossings: Batch<'s, 'b, Crossing>,
    pub escapes: Batch<'s, 'b, Escape>,
    pub pairs_tested: u64,
}

/// One job: the tiles that are due in a span of the pool.
pub(super) struct Sweep<'a, 's, 'b, R> {
    pub span: Range<usize>,
    pub tiles: &'a mut [Tile<R>],
    pub heads: &'a mut [Head],
    pub inputs: &'a Inputs<'a, R>,
    pub outputs: &'a mut Outputs<'s, 'b>,
}

#[derive(Clone, Copy)]
struct Visit<'a, R> {
    cell: &'a Cell<R>,
    /// The lanes to test.
    lanes: u64,
    /// The tile's index in the job.
    index: u32,
    /// The columns to copy again.
    outdated: u32,
}

impl<R: Float> Task<R> for Sweep<'_, '_, '_, R> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<R>>(mut self) {
        let mut visits = ArrayVec::new();
        self.list(&mut visits);
        let [far, middle, near] = AHEAD;
        for step in 0..visits.len() + far {
            if let Some(visit) = visits.get(step) {
                self.load(visit);
            }
            if let Some(visit) = visits.get_mut(step.wrapping_sub(far - middle)) {
                self.find_outdated(visit);
            }
            let upcoming = visits.get(step.wrapping_sub(far - near));
            if let Some(visit) = visits.get(step.wrapping_sub(far)) {
                self.visit::<L>(visit, upcoming.map_or((visit.cell, 0), |it| (it.cell, it.lanes)));
            } else if let Some(Visit { cell, lanes, .. }) = upcoming {
                bits(*lanes).for_each(|lane| self.inputs.points.prefetch(cell.slots[lane].get()));
            }
        }
    }
}

impl<'a, R: Float> Sweep<'a, '_, '_, R> {
    #[inline(always)]
    fn list(&mut self, visits: &mut ArrayVec<Visit<'a, R>, JOB>) {
        let Inputs { due, cells, occupied, awake, changed, .. } = *self.inputs;
        for tile in due.iter_in(self.span.clone()) {
            let index = tile.index() - self.span.start;
            let head = &mut self.heads[index];
            if !head.is_in_use() || occupied[head.cell] == 0 {
                head.stale |= changed.is_some();
            } else {
                let lanes = occupied[head.cell] & awake.marks(head.cell).moved;
                visits.push(Visit { cell: &cells[head.cell], lanes, index: index as u32, outdated: 0 });
            }
        }
    }

    #[inline(always)]
    fn load(&self, visit: &Visit<'a, R>) {
        let (tile, head) = (&self.tiles[visit.index as usize], &self.heads[visit.index as usize]);
        if self.inputs.changed.is_some() {
            prefetch_all(&tile.sensors[..head.len.into()]);
        }
        Self::load_lanes(tile, head, visit.cell, visit.lanes);
    }

    #[inline(always)]
    fn load_lanes(tile: &Tile<R>, head: &Head, cell: &Cell<R>, lanes: u64) {
        if lanes != 0 {
            // From the start of a cache line.
            let lanes = lanes.trailing_zeros() as usize / 16 * 16..lanes.ilog2() as usize + 1;
            prefetch(&cell.bounds);
            prefetch_all(&cell.slots[lanes.clone()]);
            tile.prefetch_for_test(head.len.into(), head.margins, lanes);
        }
    }

    /// If a sensor of the tile changed, all of its humans must be tested.
    #[inline(always)]
    fn find_outdated(&self, visit: &mut Visit<'a, R>) {
        let (tile, head) = (&self.tiles[visit.index as usize], &self.heads[visit.index as usize]);
        let Inputs { changed, spheres, occupied, .. } = self.inputs;
        let is_outdated = |sensor: SensorRow| match changed {
            _ if head.stale => true,
            Some(changed) => changed.contains(sensor),
            None => false,
        };
        if head.stale || changed.is_some() {
            let sensors = tile.sensors[..head.len.into()].iter();
            visit.outdated = sensors.rfold(0, |columns, &sensor| 2 * columns + u32::from(is_outdated(sensor)));
            columns_of(visit.outdated).for_each(|column| spheres.prefetch(tile.sensors[column]));
            if visit.outdated != 0 && visit.lanes != occupied[head.cell] {
                visit.lanes = occupied[head.cell];
                Self::load_lanes(tile, head, visit.cell, visit.lanes);
            }
        }
    }

    #[inline(always)]
    fn visit<L: Lanes<R>>(&mut self, visit: &Visit<'a, R>, upcoming: (&Cell<R>, u64)) {
        let (tile, head) = (&mut self.tiles[visit.index as usize], &mut self.heads[visit.index as usize]);
        for column in columns_of(visit.outdated) {
            tile.set_sphere(column, &self.inputs.spheres[tile.sensors[column]], &mut head.margins);
        }
        head.stale = false;

        let reset = visit.lanes & self.inputs.awake.marks(head.cell).reset;
        let (points, groups) = (self.inputs.points, usize::from(head.len).div_ceil(GROUP));
        let test = Test { tile, cell: visit.cell, lanes: visit.lanes & !reset, points, upcoming };
        self.outputs.pairs_tested += u64::from(test.lanes.count_ones()) * (groups * GROUP) as u64;
        let mut found = ArrayVec::new();
        // A loop of a fixed length has no branch to mispredict.
        match (groups, head.margins) {
            (0, _) => test.run::<L, 0, false>(&mut found),
            (1, false) => test.run::<L, 1, false>(&mut found),
            (2, false) => test.run::<L, 2, false>(&mut found),
            (3, false) => test.run::<L, 3, false>(&mut found),
            (_, false) => test.run::<L, 4, false>(&mut found),
            (1, true) => test.run::<L, 1, true>(&mut found),
            (2, true) => test.run::<L, 2, true>(&mut found),
            (3, true) => test.run::<L, 3, true>(&mut found),
            (_, true) => test.run::<L, 4, true>(&mut found),
        }

        let (id, mut escaped) = (TileId::new(self.span.start + visit.index as usize), reset);
        for &Found { lane, now, strays } in &found {
            let (line, before) = (Line::at(id, lane.into()), tile.inside[usize::from(lane) % LANES].get());
            if strays != 0 {
                escaped |= 1 << lane;
            } else {
                self.outputs.crossings.push(Crossing { line, entering: now & !before, leaving: before & !now });
            }
        }
        if escaped != 0 {
            let pairs = bits(escaped).map(|lane| tile.inside[lane].get().count_ones()).sum();
            self.outputs.escapes.push(Escape { tile: id, lanes: escaped, pairs });
        }
    }
}

/// A human that crossed an edge, or a face of its cell.
#[derive(Clone, Copy)]
struct Found {
    now: u32,
    lane: u8,
    strays: u8,
}

struct Test<'a, R> {
    tile: &'a Tile<R>,
    cell: &'a Cell<R>,
    lanes: u64,
    points: Points<'a, R>,
    /// The humans whose positions to start loading.
    upcoming: (&'a Cell<R>, u64),
}

impl<R: Float> Test<'_, R> {
    #[inline(always)]
    fn run<L: Lanes<R>, const GROUPS: usize, const MARGINS: bool>(self, found: &mut ArrayVec<Found, LANES>) {
        let Self { tile, cell, lanes, points, upcoming: (next, mut upcoming) } = self;
        let [low, high] = [cell.bounds.low, cell.bounds.high].map(|[x, y, z]| [x, y, z, z]);
        for lane in bits(lanes) {
            // Asking for one position with each test keeps a steady number in flight, which is faster than bursts.
            points.prefetch(next.slots[upcoming.trailing_zeros() as usize % LANES].get());
            upcoming &= upcoming.wrapping_sub(1);

            let (point, before) = (points.padded(cell.slots[lane].get()), tile.inside[lane].get());
            let now = tile.inside_now::<L, GROUPS, MARGINS>([point[0], point[1], point[2]], before);
            let strays = R::strays(point, low, high);
            if (now ^ before) | strays != 0 {
                found.push(Found { now, lane: lane as u8, strays: strays as u8 });
            }
        }
        bits(upcoming).for_each(|lane| points.prefetch(next.slots[lane].get()));
    }
}
