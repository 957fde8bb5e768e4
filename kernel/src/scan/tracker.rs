//! Finds the passes of one cell's humans.
//!
//! A human whose step stayed inside its cell can have touched only that cell's sensors, and only those that it is now
//! just outside of, which is a test in SIMD. One that may have left it walks the tree along its way. The few pairs that
//! remain get the exact test.

use bytemuck::Zeroable;

use super::batched::{Batched, Question};
use super::event::Event;
use super::lineup::Lineup;
use super::volumes::Volumes;
use crate::bounds::Bounds;
use crate::lanes::{Float, Lanes, Task};
use crate::parallel::Batch;
use crate::real::{Point, ROUNDING, difference, distance_squared, is_somewhere, padded};
use crate::shapes::{CROWD, Class};
use crate::space::{COLUMNS, CellId, Head, Scene, Space, Tile, columns_of};
use crate::storage::{bits, prefetch, prefetch_all};
use crate::tables::{HumanRow, SensorRow};

/// One human's way since the last tick.
struct Walk<R> {
    human: HumanRow,
    ends: [Point<R>; 2],
    body: R,
}

pub(super) struct Tracker<'a, 's, 'b, R> {
    pub scene: &'a Scene<'a, R>,
    pub space: &'a Space<R>,
    pub volumes: &'a Volumes<R>,
    pub out: Batch<'s, 'b, Event>,
    /// Otherwise it only counts.
    pub is_listing: bool,
    /// The pairs that it has found and that no other visit counts.
    pub distinct: u64,
    pub tested: u64,
}

impl<R: Float> Tracker<'_, '_, '_, R> {
    /// Starts loading a cell and its first tile.
    pub fn prefetch(&self, id: CellId) {
        let (cell, links) = (&self.space.cells.cells[id], &self.space.cells.links);
        let (tile, head) = (&links.tiles[links.first_tile(id)], &links.heads[links.first_tile(id)]);
        prefetch_all(&cell.slots);
        prefetch(&cell.bounds);
        prefetch_all(&tile.sensors);
        tile.prefetch_spheres(head.len.into(), head.margins);
    }

    /// The cell must have humans. Meanwhile it starts loading those of `next`.
    pub fn visit(&mut self, id: CellId, next: CellId, lineup: &mut Lineup<R>) {
        let cells = &self.space.cells;
        prefetch_all(&cells.links.tiles[cells.links.first_tile(id)].inside);
        cells.links.sensors_of(next).take(COLUMNS).for_each(|sensor| self.volumes.drifts.prefetch(sensor));
        lineup.list_lanes(&cells.cells[id], cells.bodies_of(id), cells.occupied[id]);
        for index in bits(self.scene.backend.run(Stayers { tracker: self, id, next, lineup })) {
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
        // The exact test rounds in proportion to the length of the way.
        let slack =
            padded(walk.body) + Bounds::at(difference(walk.ends[1], walk.ends[0])).magnitude() * R::from_f64(ROUNDING);
        tree.for_each_along(root, walk.ends.map(|end| end.map(R::to_f64)), walk.body, &mut |cell| {
            for id in cells.links.tiles_of(cell) {
                let (tile, head) = (&cells.links.tiles[id], &cells.links.heads[id]);
                // Nothing keeps the spheres of a cell without humans up to date.
                let ((mut columns, drifts), is_current) = (self.drifts(tile, head), cells.occupied[cell] != 0);
                if is_current && columns != 0 {
                    let slacks = &drifts.map(|drift| drift + slack);
                    columns &= self.scene.backend.run(Near { tile, head, bounds: &bounds, slacks });
                }
                for column in columns_of(columns) {
                    let (sensor, inner) = (tile.sensors[column], tile.spheres_from(column)[3][0]);
                    let is_within = distance_squared(walk.ends[1], tile.centre(column)) < inner;
                    if !(is_current && is_within && self.volumes.classes[sensor].has(Class::SPHERE))
                        && self.passes(sensor, walk)
                        && previous.is_none_or(|cell| cells.links.find(cell, sensor).is_none())
                    {
                        self.note(sensor, walk, previous.is_none());
                    }
                }
            }
            previous = Some(cell);
        });
    }

    /// A pair that is found in a later cell of a way may be a repeat.
    fn note(&mut self, sensor: SensorRow, walk: &Walk<R>, is_first_cell: bool) {
        self.distinct += u64::from(is_first_cell);
        if self.is_listing {
            self.out.push(Event::new(sensor, walk.human, 0));
        }
    }

    /// The columns that are swept, and each one's [drift](Volumes::drifts).
    #[inline(always)]
    fn drifts(&self, tile: &Tile<R>, head: &Head) -> (u32, [R; COLUMNS]) {
        let (all, mut swept, mut drifts) = (self.volumes.drifts.reader(), 0, [R::ZERO; COLUMNS]);
        for (drift, &sensor) in drifts.iter_mut().zip(&tile.sensors[..head.len.into()]).rev() {
            *drift = *all.get(sensor);
            swept = swept << 1 | u32::from(*drift > R::ZERO);
        }
        (swept, drifts)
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
    slacks: &'a [R; COLUMNS],
}

impl<R: Float> Task<R> for Near<'_, R> {
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes<R>>(self) -> u32 {
        self.tile.columns_near::<L>((self.head.len, self.head.margins), self.bounds, self.slacks)
    }
}

/// Deals with the humans of a lineup that stayed inside their cell, and gives the others.
struct Stayers<'t, 'a, 's, 'b, R> {
    tracker: &'t mut Tracker<'a, 's, 'b, R>,
    id: CellId,
    next: CellId,
    lineup: &'t mut Lineup<R>,
}

impl<R: Float> Stayers<'_, '_, '_, '_, R> {
    /// Adds its step to the body of each human that stayed. Gives those, and the longest of their steps.
    #[inline(always)]
    fn add_steps<L: Lanes<R>>(&mut self) -> (u64, R) {
        let (lineup, cells, zero) = (&mut *self.lineup, &self.tracker.space.cells.cells, L::splat(R::ZERO));
        let (positions, bounds) = (&self.tracker.scene.humans.columns.positions, &cells[self.id].bounds);
        let (points, past, mut stayed, mut longest) = (positions.reader(), positions.past_reader(), 0, zero);
        for first in lineup.crowd.vectors::<L>() {
            for slot in &cells[self.next].slots[first..][..L::WIDTH] {
                points.prefetch(slot.get());
                past.prefetch(slot.get());
            }
            let (now, before) = (lineup.read::<L>(points, first), lineup.read::<L>(past, first));
            lineup.crowd.set_points(first, now);
            let step = distance_squared(now, before).sqrt() * L::splat(R::from_f64(1.001)) + L::splat(R::TINY);
            let (low, high) =
                (difference(now, L::splat_point(bounds.low)), difference(L::splat_point(bounds.high), now));
            let room = low[0].min(low[1]).min(low[2]).min(high[0].min(high[1]).min(high[2]));
            stayed |= u64::from(step.below(room)) << first;
            let step = step.if_below(room, step, zero);
            let body = if lineup.crowd.largest > R::ZERO { L::load(&lineup.crowd.bodies[first..]) } else { zero };
            (body + step).store(&mut lineup.crowd.bodies[first..]);
            longest = longest.max(step);
        }
        let mut steps = [R::ZERO; 8];
        longest.store(&mut steps);
        (stayed & lineup.everyone, steps.into_iter().fold(R::ZERO, R::max))
    }

    /// For points and spheres. A way that dips into a sphere is at right angles to the centre where it is nearest, so
    /// its end is within the hypotenuse of the radius and the step. That is far less than their sum.
    #[inline(always)]
    fn mark_spheres<L: Lanes<R>>(&mut self, (tile, len): (&Tile<R>, usize), drifts: &[R; COLUMNS], step: R) {
        let mut edges = [R::ZERO; COLUMNS];
        for column in (0..len.min(COLUMNS).div_ceil(L::WIDTH)).map(|vector| vector * L::WIDTH) {
            let (inner, step) = (L::load(tile.spheres_from(column)[3]), L::splat(step) + L::load(&drifts[column..]));
            (inner * L::splat(R::from_f64(1.0001)) + step * step).store(&mut edges[column..]);
        }
        let (vectors, mut first, edges) = (self.lineup.crowd.len.min(CROWD).div_ceil(L::WIDTH), 0, &edges[..len]);
        while first < vectors {
            first += match vectors - first {
                1 => self.mark_some::<L, 1>(tile, edges, first),
                2 | 4 => self.mark_some::<L, 2>(tile, edges, first),
                _ => self.mark_some::<L, 3>(tile, edges, first),
            };
        }
    }

    /// Tests `VECTORS` vectors of humans from the `first`, and says how many that was.
    #[inline(always)]
    fn mark_some<L: Lanes<R>, const VECTORS: usize>(&mut self, tile: &Tile<R>, edges: &[R], first: usize) -> usize {
        let start = (first * L::WIDTH).min(CROWD - VECTORS * L::WIDTH);
        let (mut humans, mut masks) = ([[L::splat(R::ZERO); 3]; VECTORS], [L::Masks::zeroed(); VECTORS]);
        for (vector, humans) in humans.iter_mut().enumerate() {
            *humans = self.lineup.crowd.points::<L>(start + vector * L::WIDTH);
        }
        for (column, &edge) in edges[..edges.len().min(COLUMNS)].iter().enumerate().rev() {
            let centre = L::splat_point(tile.centre(column));
            for (masks, humans) in masks.iter_mut().zip(humans) {
                *masks = distance_squared(humans, centre).push_below(L::splat(edge), *masks);
            }
        }
        for (vector, masks) in masks.into_iter().enumerate() {
            L::store_masks(masks, &mut self.lineup.within[0][start + vector * L::WIDTH..]);
        }
        VECTORS
    }

    /// Marks at least those within a step and a drift of the swept columns.
    #[inline(always)]
    fn mark_volumes(&mut self, (tile, head): (&Tile<R>, &Head), swept: u32, drifts: &[R; COLUMNS]) {
        let (lineup, Tracker { scene, volumes, space, .. }) = (&mut *self.lineup, &*self.tracker);
        let (sensors, links) = (&scene.sensors.columns, &space.cells.links);
        let upcoming = &links.tiles[links.first_tile(self.next)].sensors[..links.len_of(self.next).min(COLUMNS)];
        let (boxes, _) = volumes.columns_with(tile, head, Class::BOX);
        if swept & boxes != 0 {
            let batched = Batched { volumes, backend: scene.backend, question: Question::Near(drifts), upcoming };
            batched.mark((tile, head.len), &lineup.crowd, &mut lineup.within[0]);
        }
        lineup.within[0].iter_mut().for_each(|mask| *mask &= boxes);
        for column in columns_of(swept & !boxes) {
            upcoming.get(column).inspect(|&&sensor| volumes.reader().prefetch(sensor));
            let placed = volumes.placed(sensors, tile.sensors[column], tile.centre(column));
            lineup.mark(scene.backend, &placed, [drifts[column]; 2], 1 << column);
        }
    }
}

impl<R: Float> Task<R> for Stayers<'_, '_, '_, '_, R> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes<R>>(mut self) -> u64 {
        let ((stayed, step), links) = (self.add_steps::<L>(), &self.tracker.space.cells.links);
        let (are_points, len) = (self.lineup.crowd.largest == R::ZERO, self.lineup.crowd.len.min(CROWD));
        let has_shapes = self.tracker.scene.sensors.columns.forms.are_used();
        self.lineup.crowd.largest = self.lineup.crowd.largest + step;
        for tile in links.tiles_of(self.id) {
            let (tile, head) = (&links.tiles[tile], &links.heads[tile]);
            let (swept, drifts) = self.tracker.drifts(tile, head);
            if swept == 0 {
                continue;
            }
            if are_points && (!has_shapes || self.tracker.volumes.class_of(tile, head).has(Class::SPHERE)) {
                self.mark_spheres::<L>((tile, head.len.into()), &drifts, step);
            } else {
                self.mark_volumes((tile, head), swept, &drifts);
            }
            let (tracker, lineup) = (&mut *self.tracker, &mut *self.lineup);
            tracker.tested += len as u64 * u64::from(swept.count_ones());
            let inside = |lane: usize| tile.inside[lane].get();
            for index in bits(lineup.differing::<L>(inside, |within, _, inside| inside | within & swept) & stayed) {
                let walk = tracker.walk(self.id, lineup, index);
                let columns = lineup.within[0][index] & !inside(lineup.lane(index));
                for sensor in columns_of(columns).map(|column| tile.sensors[column]) {
                    if tracker.passes(sensor, &walk) {
                        tracker.note(sensor, &walk, true);
                    }
                }
            }
        }
        !stayed & self.lineup.everyone
    }
}
