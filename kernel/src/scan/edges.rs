//! Sweeps the tiles that are due, and turns the edges that were crossed into events.

use std::cell;
use std::sync::atomic::{AtomicU64, Ordering};

use super::event::Event;
use super::findings::{Findings, JOB};
use super::loose::left;
use super::shaped::Shapes;
use super::sweep::{self, Crossing, Inputs, Outputs, Sweep};
use super::volumes::Volumes;
use crate::error::{Error, Result};
use crate::lanes::Float;
use crate::parallel::{Sink, Workers};
use crate::real::Real;
use crate::space::{COLUMNS, Cells, Escape, Loose, Scene, Space, TileId, columns_of};
use crate::storage::{BitSet, Buffer, for_each_loaded, prefetch};

#[derive(Default)]
pub(crate) struct Edges {
    /// What the last sweep saw leave a cell.
    pub escapes: Buffer<Escape>,
    pub pairs_tested: u64,
    crossings: Buffer<Crossing>,
    due: BitSet<TileId>,
}

impl Edges {
    /// Forgets what the sweeps have found.
    pub fn clear(&mut self) {
        self.crossings.clear();
        self.escapes.clear();
        self.pairs_tested = 0;
    }

    /// Tests the awake lanes. With `refresh`, it first copies the sensors that changed into their tiles, and tests all
    /// lanes of those.
    pub fn sweep<R: Float>(
        &mut self,
        scene: &Scene<'_, R>,
        (space, volumes): (&mut Space<R>, &Volumes<R>),
        refresh: bool,
    ) -> Result {
        let (cells, spheres) = space.cells_and_spheres();
        self.drop_closed(cells, scene.workers);
        self.escapes.clear();
        let all_due = cells.awake.every_lane || cells.awake.any_link;
        let count = if all_due { cells.links.inhabited.len() } else { self.list_due(cells)? };
        if count > 0 {
            let Cells { cells: all, occupied, bodies, awake, links, .. } = &mut *cells;
            let changed = Some(&scene.sensors.registry.changed).filter(|changed| refresh && !changed.is_empty());
            let most_changed =
                awake.every_lane && changed.is_some_and(|changed| 2 * changed.len() > scene.sensors.registry.count());
            let (due, points) =
                (if all_due { &links.inhabited } else { &self.due }, scene.humans.columns.positions.reader());
            let is_large = count > sweep::ROUND;
            let (sensors, backend) = (&scene.sensors.columns, scene.backend);
            let reshaped = Some(&scene.sensors.hulls.reshaped).filter(|rows| volumes.are_kept() && !rows.is_empty());
            let shapes = (sensors.forms.are_used() || bodies.is_used()).then_some(Shapes {
                volumes,
                sensors,
                reshaped,
                bodies,
                backend,
            });
            let inputs =
                &Inputs { due, cells: all, occupied, awake, points, spheres, shapes, changed, most_changed, is_large };

            let lanes = if awake.every_lane { scene.humans.registry.count() } else { 0 };
            let work = count.saturating_mul(if lanes > 8 * count { 300 } else { 60 });
            let jobs = match scene.workers.threads_for(work) {
                1 => 1,
                threads => (8 * threads).max(count / 1024),
            };
            let len = links.heads.len().div_ceil(jobs).next_multiple_of(64);
            let jobs = due.select(len, links.tiles.chunks_mut(len).zip(links.heads.chunks_mut(len)));
            let (crossings, escapes) = (Sink::new(&mut self.crossings), Sink::new(&mut self.escapes));
            let tested = AtomicU64::new(0);
            scene.workers.share(work, jobs, |jobs| {
                let outputs = &mut Outputs { crossings: crossings.batch(), escapes: escapes.batch(), pairs_tested: 0 };
                let shape_bench = &mut None;
                for (span, (tiles, heads)) in jobs {
                    if inputs.shapes.is_some() {
                        scene.backend.run(Sweep::<R, true> { span, tiles, heads, inputs, outputs, shape_bench });
                    } else {
                        scene.backend.run(Sweep::<R, false> { span, tiles, heads, inputs, outputs, shape_bench });
                    }
                }
                tested.fetch_add(outputs.pairs_tested, Ordering::Relaxed);
            });
            self.pairs_tested += tested.into_inner();
            crossings.finish().and(escapes.finish())?;
        }
        cells.awake.swept();
        Ok(())
    }

    /// What was found in a cell that has since been rebuilt means nothing. The new cells are awake.
    fn drop_closed<R: Real>(&mut self, cells: &mut Cells<R>, workers: &Workers) {
        let closed = &cells.links.closed;
        if !closed.is_empty() {
            workers.for_each(2 * self.crossings.len(), self.crossings.chunks_mut(8192), |crossings| {
                for crossing in crossings.iter_mut().filter(|it| closed.contains(it.line.split().0)) {
                    (crossing.entering, crossing.leaving) = (0, 0);
                }
            });
            cells.links.closed.clear();
        }
    }

    /// Says how many they are.
    fn list_due<R: Real>(&mut self, cells: &Cells<R>) -> Result<usize> {
        self.due.clear();
        self.due.grow_to(cells.links.heads.len())?;
        let (awake, mut count) = (&cells.awake, 0);
        for cell in awake.cells.iter().filter(|&cell| awake.marks(cell).moved != 0).chain(awake.linked.iter()) {
            if cells.occupied[cell] != 0 {
                cells.links.tiles_of(cell).for_each(|tile| count += usize::from(self.due.insert(tile)));
            }
        }
        Ok(count)
    }

    /// Turns away those who entered without authority, starts the wait of those who must dwell, and lets go or starts a
    /// clock for those who went outside.
    pub fn settle<R: Float>(
        &mut self,
        scene: &Scene<'_, R>,
        cells: &Cells<R>,
        findings: &mut Findings,
        max_pairs: u64,
    ) -> Result {
        let work = self.crossings.len().saturating_mul(60);
        // Far too many enters are refused before they take memory.
        if (self.crossings.len() as u64).saturating_mul(u32::BITS.into()) > max_pairs {
            let totals = [const { AtomicU64::new(0) }; 2];
            let excess = || totals.iter().position(|total| total.load(Ordering::Relaxed) > max_pairs);
            scene.workers.for_each(work, self.crossings.chunks_mut(JOB), |crossings| {
                if excess().is_none() {
                    let mut counts = [0; 2];
                    for_each_admitted(scene, cells, crossings, |_, entering, waiting| {
                        counts = [counts[0] + entering.count_ones(), counts[1] + waiting.count_ones()];
                    });
                    totals
                        .iter()
                        .zip(counts)
                        .for_each(|(total, count)| _ = total.fetch_add(count.into(), Ordering::Relaxed));
                }
            });
            if let Some(which) = excess() {
                return Err(Error::too_many(["members", "waiting pairs"][which], max_pairs));
            }
        }

        let Findings { enters, leaves, staying, waiting, .. } = findings;
        let waiting = Sink::new(waiting);
        let (enters, leaves, staying) = (Sink::new(enters), Sink::new(leaves), Sink::new(staying));
        scene.workers.share(work, self.crossings.chunks_mut(JOB), |jobs| {
            let (mut enters, mut leaves, mut staying) = (enters.batch(), leaves.batch(), staying.batch());
            let mut waiting = waiting.batch();
            let mut settle = |crossing: &cell::Cell<Crossing>, admitted: u32, delayed: u32| {
                let Crossing { line, entering, leaving } = crossing.get();
                let (tile, lane, human) = cells.at(line);
                if delayed != 0 {
                    crossing.set(Crossing { line, entering: entering & !delayed, leaving });
                    columns_of(delayed)
                        .for_each(|it| waiting.push(Loose { sensor: tile.sensors[it], human, clock: 0.0 }));
                }
                columns_of(admitted).for_each(|column| enters.push(Event::new(tile.sensors[column], human, 0)));
                for sensor in columns_of(leaving & !tile.refused[lane].get()).map(|column| tile.sensors[column]) {
                    if scene.sensors.columns.has_expired(sensor, 0.0) {
                        leaves.push(Event::new(sensor, human, left::OUTSIDE));
                    } else {
                        staying.push(Loose { sensor, human, clock: 0.0 });
                    }
                }
            };
            jobs.for_each(|crossings| for_each_admitted(scene, cells, crossings, &mut settle));
        });
        enters.finish().and(leaves.finish()).and(staying.finish()).and(waiting.finish())
    }

    pub fn commit<R: Real>(&self, cells: &Cells<R>, workers: &Workers) {
        let mask = |crossing: &Crossing| cells.links.inside(crossing.line);
        workers.for_each(self.crossings.len().saturating_mul(20), self.crossings.chunks(4 * JOB), |crossings| {
            for_each_loaded(
                crossings,
                |it| prefetch(mask(it)),
                |_| {},
                |it| {
                    // One that was dropped may name the same line as one that was not.
                    if it.entering | it.leaving != 0 {
                        mask(it).set(mask(it).get() ^ (it.entering | it.leaving));
                    }
                },
            );
        });
    }

    pub fn bytes(&self) -> usize {
        self.escapes.bytes() + self.crossings.bytes() + self.due.bytes()
    }
}

/// Calls `settle` with each crossing, the columns that it really enters, and those where it must wait first. A refusal
/// is written down at once, since it holds even if the tick fails.
#[inline(always)]
fn for_each_admitted<R: Real>(
    scene: &Scene<'_, R>,
    cells: &Cells<R>,
    crossings: &mut [Crossing],
    mut settle: impl FnMut(&cell::Cell<Crossing>, u32, u32),
) {
    let (sensors, access) = (&scene.sensors.columns, &scene.humans.columns.access);
    let first_column = |crossing: Crossing| (crossing.entering | crossing.leaving).trailing_zeros() as usize % COLUMNS;
    let load_tile = |crossing: &cell::Cell<Crossing>| {
        let (id, lane) = crossing.get().line.split();
        let tile = &cells.links.tiles[id];
        prefetch(&tile.sensors[first_column(crossing.get())]);
        prefetch(&tile.refused[lane]);
        prefetch(&cells.cells[cells.links.heads[id].cell].rows[lane]);
        if crossing.get().entering != 0 {
            prefetch(&tile.inside[lane]);
        }
    };
    let load_rules = |crossing: &cell::Cell<Crossing>| {
        let (tile, _, human) = cells.at(crossing.get().line);
        if crossing.get().entering != 0 {
            access.prefetch(human);
            scene.humans.columns.kinds.prefetch(human);
        }
        if crossing.get().entering != 0 || sensors.may_linger() {
            sensors.rules.prefetch(tile.sensors[first_column(crossing.get())]);
        }
    };
    for_each_loaded(cell::Cell::from_mut(crossings).as_slice_of_cells(), load_tile, load_rules, |place| {
        let (mut crossing, mut refused, mut delayed) = (place.get(), 0, 0);
        if crossing.entering != 0 {
            let (tile, lane, human) = cells.at(crossing.line);
            // The sweep cannot know of the pairs that were loose, which have their bits by now.
            crossing.entering &= !tile.inside[lane].get();
            place.set(crossing);
            let refuses = |column: usize| !sensors.admits(tile.sensors[column], scene.humans, human);
            let known = tile.refused[lane].get();
            refused = columns_of(crossing.entering & !known).fold(known, |all, it| all | u32::from(refuses(it)) << it);
            if refused != known {
                tile.refused[lane].set(refused);
            }
            if sensors.may_dwell() {
                let delays = |column: usize| u32::from(!sensors.has_dwelt(tile.sensors[column], 0.0)) << column;
                delayed = columns_of(crossing.entering & !refused).map(delays).sum();
            }
        }
        settle(place, crossing.entering & !refused & !delayed, delayed);
    });
}
