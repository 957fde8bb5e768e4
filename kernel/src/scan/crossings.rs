//! Turns the edges that the sweeps saw crossed into events, and at last into bits.

use std::cell;
use std::sync::atomic::{AtomicU64, Ordering};

use super::event::{Event, left};
use super::findings::{Findings, JOB};
use crate::error::{Error, Result};
use crate::parallel::{Sink, Workers};
use crate::real::Real;
use crate::space::{COLUMNS, Cells, Line, Loose, Scene, columns_of};
use crate::storage::{Buffer, for_each_loaded, prefetch};

/// The edges that one human crossed in one tile.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub line: Line,
    pub entering: u32,
    pub leaving: u32,
}

#[derive(Default)]
pub(super) struct Crossings(Buffer<Crossing>);

impl Crossings {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn sink(&mut self) -> Sink<'_, Crossing> {
        Sink::new(&mut self.0)
    }

    /// What was found in a cell that has since been rebuilt means nothing. The new cells are awake.
    pub fn drop_closed<R: Real>(&mut self, cells: &mut Cells<R>, workers: &Workers) {
        let closed = &cells.links.closed;
        if !closed.is_empty() {
            workers.for_each(2 * self.0.len(), self.0.chunks_mut(8192), |crossings| {
                for crossing in crossings.iter_mut().filter(|it| closed.contains(it.line.split().0)) {
                    (crossing.entering, crossing.leaving) = (0, 0);
                }
            });
            cells.links.closed.clear();
        }
    }

    /// Refuses far too many enters before they take memory.
    pub fn refuse_flood<R: Real>(&mut self, scene: &Scene<'_, R>, cells: &Cells<R>, max_pairs: u64) -> Result {
        if (self.0.len() as u64).saturating_mul(u32::BITS.into()) <= max_pairs {
            return Ok(());
        }
        let totals = [const { AtomicU64::new(0) }; 2];
        let excess = || totals.iter().position(|total| total.load(Ordering::Relaxed) > max_pairs);
        scene.workers.for_each(self.work(), self.0.chunks_mut(JOB), |crossings| {
            if excess().is_none() {
                let mut counts = [0; 2];
                for_each_admitted(scene, cells, crossings, |_, entering, waiting| {
                    counts = [counts[0] + entering.count_ones(), counts[1] + waiting.count_ones()];
                });
                for (total, count) in totals.iter().zip(counts) {
                    total.fetch_add(count.into(), Ordering::Relaxed);
                }
            }
        });
        excess().map_or(Ok(()), |which| Err(Error::too_many(["members", "waiting pairs"][which], max_pairs)))
    }

    /// Turns away those who entered without authority, starts the wait of those who must dwell, and lets go or starts a
    /// clock for those who went outside.
    pub fn settle<R: Real>(&mut self, scene: &Scene<'_, R>, cells: &Cells<R>, findings: &mut Findings) -> Result {
        let Findings { enters, leaves, staying, waiting, .. } = findings;
        let waiting = Sink::new(waiting);
        let (enters, leaves, staying) = (Sink::new(enters), Sink::new(leaves), Sink::new(staying));
        scene.workers.share(self.work(), self.0.chunks_mut(JOB), |jobs| {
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

    /// The nanoseconds that it takes to settle them.
    fn work(&self) -> usize {
        self.0.len().saturating_mul(60)
    }

    /// Flips their bits.
    pub fn commit<R: Real>(&self, cells: &Cells<R>, workers: &Workers) {
        let mask = |crossing: &Crossing| cells.links.inside(crossing.line);
        workers.for_each(self.0.len().saturating_mul(20), self.0.chunks(4 * JOB), |crossings| {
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
        self.0.bytes()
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
