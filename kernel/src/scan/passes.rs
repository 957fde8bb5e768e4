//! Finds the humans that crossed a swept sensor between two ticks.
//!
//! A human whose step stayed inside its cell can have touched only that cell's sensors, and only those that it is now
//! within a step of, which is a test in SIMD. One that may have left it walks the tree along its way. The few pairs that
//! remain get the exact test.

use std::sync::atomic::{AtomicU64, Ordering};

use super::event::Event;
use super::lineup::Lineup;
use super::volumes::Volumes;
use crate::bounds::Bounds;
use crate::error::{Error, Result};
use crate::lanes::{Float, Lanes, Task};
use crate::parallel::{Batch, Sink};
use crate::real::{Point, Real, difference, distance_squared, is_somewhere};
use crate::shapes::CROWD;
use crate::space::{CellId, Head, Loose, Scene, Space, Tile, columns_of};
use crate::storage::{BitSet, Buffer, bits, prefetch_all};
use crate::tables::{HumanRow, SensorRow};

/// The cells that one job looks at.
const JOB: usize = 256;

/// A pair can be found from several cells, so a tick gives up only well past its limit, and never below this.
const SURELY_TOO_MANY: u64 = 50_000_000;

#[derive(Default)]
pub(crate) struct Passes {
    due: BitSet<CellId>,
    /// The humans of the pairs that were found.
    humans: BitSet<HumanRow>,
}

impl Passes {
    /// Lists the passes in `out`, which must be empty. `waiting` are the pairs that waited at the last tick. It says how
    /// many pairs it tested.
    pub fn find<R: Float>(
        &mut self,
        (scene, space, volumes): (&Scene<'_, R>, &Space<R>, &Volumes<R>),
        waiting: &[Loose],
        max_pairs: u64,
        out: &mut Buffer<Event>,
    ) -> Result<u64> {
        if scene.sensors.motion.swept.is_empty() {
            return Ok(0);
        }
        let due = self.list_due(scene, space)?;
        let (sink, tested, most) =
            (Sink::new(out), AtomicU64::new(0), max_pairs.saturating_mul(4).max(SURELY_TOO_MANY));
        scene.workers.share(due.len().saturating_mul(600), due.select(JOB, 0..), |jobs| {
            let mut finder = Finder { scene, space, volumes, out: sink.batch(), tested: 0 };
            let lineup = &mut Lineup::default();
            for (span, _) in jobs {
                let mut ahead = due.iter_in(span.clone()).skip(1);
                let mut farther = due.iter_in(span.clone()).skip(2);
                for cell in due.iter_in(span).take_while(|_| sink.len() as u64 <= most) {
                    farther.next().inspect(|&cell| finder.load_cell(cell));
                    ahead.next().inspect(|&cell| finder.load_contents(cell));
                    finder.visit(cell, lineup);
                }
            }
            tested.fetch_add(finder.tested, Ordering::Relaxed);
        });
        let gave_up = sink.len() as u64 > most;
        sink.finish()?;
        if !gave_up {
            self.sift(scene, space.cells.loose.iter().chain(waiting), out)?;
        }
        if out.len() as u64 > max_pairs { Err(Error::too_many("passes", max_pairs)) } else { Ok(tested.into_inner()) }
    }

    /// The cells in which a human or a swept sensor may have moved.
    fn list_due<'a, R: Float>(&'a mut self, scene: &Scene<'_, R>, space: &'a Space<R>) -> Result<&'a BitSet<CellId>> {
        let (cells, swept) = (&space.cells, &scene.sensors.motion.swept);
        let changed = || scene.sensors.registry.changed.iter().filter(|&row| swept.contains(row));
        if cells.awake.everywhere || changed().nth(cells.count() / 4).is_some() {
            return Ok(cells.used());
        }
        self.due.clear();
        self.due.grow_to(cells.cells.len())?;
        self.due.insert_all(&cells.awake.cells);
        changed().for_each(|row| space.for_each_cell_near(row, |cell| _ = self.due.insert(cell)));
        Ok(&self.due)
    }

    /// Drops repeats, and the pairs that are among `held`.
    fn sift<'a, R: Real>(
        &mut self,
        scene: &Scene<'_, R>,
        held: impl Iterator<Item = &'a Loose>,
        found: &mut Buffer<Event>,
    ) -> Result {
        if found.is_empty() {
            return Ok(());
        }
        scene.workers.sort_by_key(found, |event| event.0);
        found.dedup_by_key(|event| event.0);
        self.humans.clear();
        self.humans.grow_to(scene.humans.registry.rows())?;
        found.iter().for_each(|event| _ = self.humans.insert(event.human()));
        for pair in held.filter(|pair| self.humans.contains(pair.human)) {
            if let Ok(at) = found.binary_search_by_key(&(pair.sensor, pair.human), |it| (it.sensor(), it.human())) {
                found[at] = Event::new(pair.sensor, pair.human, 1);
            }
        }
        found.retain(|event| event.reason() == 0);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.due.bytes() + self.humans.bytes()
    }
}

/// One human's way since the last tick.
struct Walk<R> {
    human: HumanRow,
    ends: [Point<R>; 2],
    body: R,
}

struct Finder<'a, 's, 'b, R> {
    scene: &'a Scene<'a, R>,
    space: &'a Space<R>,
    volumes: &'a Volumes<R>,
    out: Batch<'s, 'b, Event>,
    tested: u64,
}

impl<R: Float> Finder<'_, '_, '_, R> {
    fn load_cell(&self, id: CellId) {
        let cells = &self.space.cells;
        if cells.occupied[id] != 0 {
            let tile = &cells.links.tiles[cells.links.first_tile(id)];
            prefetch_all(&cells.cells[id].slots);
            prefetch_all(std::slice::from_ref(&cells.cells[id].bounds));
            prefetch_all(&tile.sensors);
        }
    }

    fn load_contents(&self, id: CellId) {
        let (cells, positions) = (&self.space.cells, &self.scene.humans.columns.positions);
        for slot in bits(cells.occupied[id]).map(|lane| cells.cells[id].slots[lane].get()) {
            positions.reader().prefetch(slot);
            positions.past_reader().prefetch(slot);
        }
        if cells.occupied[id] != 0 {
            let first = cells.links.first_tile(id);
            let (tile, head) = (&cells.links.tiles[first], &cells.links.heads[first]);
            tile.sensors[..head.len.into()].iter().for_each(|&sensor| self.volumes.prefetch(sensor));
            tile.prefetch_spheres(head.len.into(), head.margins);
            prefetch_all(&tile.inside);
        }
    }

    fn visit(&mut self, id: CellId, lineup: &mut Lineup<R>) {
        let cells = &self.space.cells;
        if cells.occupied[id] == 0 {
            return;
        }
        lineup.list_lanes(&cells.cells[id], cells.bodies_of(id), cells.occupied[id]);
        for index in bits(self.scene.backend.run(CellPasses { finder: self, id, lineup })) {
            let walk = self.walk(id, lineup, index);
            if is_somewhere(walk.ends[0]) && self.scene.humans.has_walked(walk.human) {
                self.follow(&walk);
            }
        }
    }

    fn walk(&self, id: CellId, lineup: &Lineup<R>, index: usize) -> Walk<R> {
        let (cells, lane) = (&self.space.cells, lineup.lane(index));
        let start = self.scene.humans.columns.positions.past_reader().get(lineup.slot(index));
        let (human, body) = (cells.cells[id].rows[lane].get(), cells.body_in(id, lane));
        Walk { human, ends: [start, lineup.crowd.point(index)], body }
    }

    /// Tries the sensors of every cell on a human's way.
    fn follow(&mut self, walk: &Walk<R>) {
        let (Space { tree, cells, .. }, realm) = (self.space, self.scene.humans.columns.realms.get(walk.human));
        let (root, mut previous) = (tree.root_of(realm).expect("it has a human"), None);
        let bounds = Bounds::at(walk.ends[0]).union(Bounds::at(walk.ends[1]));
        tree.for_each_along(root, walk.ends.map(|end| end.map(R::to_f64)), walk.body, &mut |cell| {
            for id in cells.links.tiles_of(cell) {
                let (tile, head) = (&cells.links.tiles[id], &cells.links.heads[id]);
                // Nothing keeps the spheres of a cell without humans up to date.
                let near = match cells.occupied[cell] {
                    0 => u32::MAX,
                    _ => self.scene.backend.run(Near { tile, head, bounds: &bounds, slack: walk.body }),
                };
                for sensor in columns_of(self.swept_columns(tile, head, near)).map(|column| tile.sensors[column]) {
                    if self.passes(sensor, walk) && previous.is_none_or(|cell| cells.links.find(cell, sensor).is_none())
                    {
                        self.out.push(Event::new(sensor, walk.human, 0));
                    }
                }
            }
            previous = Some(cell);
        });
    }

    /// The swept ones among the columns that are `near` where they are now, and those that may have come from elsewhere.
    #[inline(always)]
    fn swept_columns(&self, tile: &Tile<R>, head: &Head, near: u32) -> u32 {
        let sensors = self.scene.sensors;
        (near | tile.columns_in(head.len, &sensors.registry.changed)) & tile.columns_in(head.len, &sensors.motion.swept)
    }

    /// The exact test. Pairs that are loose or waiting are sifted out later.
    #[inline(never)]
    fn passes(&mut self, sensor: SensorRow, &Walk { human, ends, body }: &Walk<R>) -> bool {
        let (Scene { humans, sensors, .. }, cells) = (self.scene, &self.space.cells);
        let placed = self.volumes.placed(&sensors.columns, sensor, sensors.columns.positions[sensor]);
        let start =
            if sensors.registry.changed.contains(sensor) { sensors.sweep_start(sensor) } else { Some(placed.centre) };
        let Some(start) = start else { return false };
        let offset = |human: Point<R>, sensor: Point<R>| difference(human.map(R::to_f64), sensor.map(R::to_f64));
        self.tested += 1;
        placed.is_crossed([offset(ends[0], start), offset(ends[1], placed.centre)], body)
            && !placed.holds(ends[1], body)[0]
            && humans.has_walked(human)
            && sensors.columns.admits(sensor, humans, human)
            && cells.bit_of(sensor, human).is_none_or(|(line, bit)| cells.links.inside(line).get() & bit == 0)
    }
}

struct Near<'a, R> {
    tile: &'a Tile<R>,
    head: &'a Head,
    bounds: &'a Bounds<R>,
    slack: R,
}

impl<R: Float> Task<R> for Near<'_, R> {
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes<R>>(self) -> u32 {
        self.tile.columns_near::<L>((self.head.len, self.head.margins), self.bounds, self.slack)
    }
}

/// Deals with the humans of a lineup that stayed inside their cell, and gives the others.
struct CellPasses<'f, 'a, 's, 'b, R> {
    finder: &'f mut Finder<'a, 's, 'b, R>,
    id: CellId,
    lineup: &'f mut Lineup<R>,
}

impl<R: Float> CellPasses<'_, '_, '_, '_, R> {
    /// Adds its step to the body of each human that stayed, and gives those.
    #[inline(always)]
    fn add_steps<L: Lanes<R>>(&mut self) -> u64 {
        let (lineup, bounds) = (&mut *self.lineup, &self.finder.space.cells.cells[self.id].bounds);
        let (positions, zero) = (&self.finder.scene.humans.columns.positions, L::splat(R::ZERO));
        lineup.gather::<L>(positions.reader());
        let (mut stayed, mut longest) = (0, zero);
        for first in lineup.crowd.vectors::<L>() {
            let (now, before) = (lineup.crowd.points::<L>(first), lineup.read::<L>(positions.past_reader(), first));
            let step = distance_squared(now, before).sqrt() * L::splat(R::from_f64(1.001)) + L::splat(R::TINY);
            let (low, high) =
                (difference(now, L::splat_point(bounds.low)), difference(L::splat_point(bounds.high), now));
            let room = low[0].min(low[1]).min(low[2]).min(high[0].min(high[1]).min(high[2]));
            stayed |= u64::from(step.below(room)) << first;
            let step = step.if_below(room, step, zero);
            (L::load(&lineup.crowd.bodies[first..]) + step).store(&mut lineup.crowd.bodies[first..]);
            longest = longest.max(step);
        }
        let mut steps = [R::ZERO; 8];
        longest.store(&mut steps);
        lineup.crowd.largest = lineup.crowd.largest + steps.into_iter().fold(R::ZERO, R::max);
        stayed & lineup.crowd.everyone()
    }
}

impl<R: Float> Task<R> for CellPasses<'_, '_, '_, '_, R> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes<R>>(mut self) -> u64 {
        let stayed = self.add_steps::<L>();
        let Self { finder, id, lineup } = self;
        let (links, sensors) = (&finder.space.cells.links, &finder.scene.sensors.columns);
        let bounds = lineup.crowd.bounds::<L>();
        for tile in links.tiles_of(id) {
            let (tile, head) = (&links.tiles[tile], &links.heads[tile]);
            let near = tile.columns_near::<L>((head.len, head.margins), &bounds, lineup.crowd.largest);
            let columns = finder.swept_columns(tile, head, near);
            lineup.within[0] = [0; CROWD];
            for column in columns_of(columns) {
                lineup
                    .mark::<L>(&finder.volumes.swept(sensors, tile.sensors[column], tile.centre(column)), 1 << column);
            }
            finder.tested += lineup.crowd.len as u64 * u64::from(columns.count_ones());
            for index in bits(if columns == 0 { 0 } else { stayed }) {
                for column in columns_of(lineup.within[0][index] & !tile.inside[lineup.lane(index)].get()) {
                    let walk = finder.walk(id, lineup, index);
                    if finder.passes(tile.sensors[column], &walk) {
                        finder.out.push(Event::new(tile.sensors[column], walk.human, 0));
                    }
                }
            }
        }
        !stayed & lineup.crowd.everyone()
    }
}
