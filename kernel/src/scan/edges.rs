//! Sweeps the tiles that are due, and turns the edges that were crossed into events.

use std::sync::atomic::{AtomicU64, Ordering};

use super::event::Event;
use super::findings::{Findings, JOB};
use super::loose::left;
use super::sweep::{self, Crossing, Inputs, Outputs, Sweep};
use crate::error::{Error, Result};
use crate::lanes::Float;
use crate::parallel::{Sink, Workers};
use crate::real::Real;
use crate::space::{Cells, Escape, Loose, Scene, Space, TileId, columns_of};
use crate::storage::{BitSet, Buffer, prefetch};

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
    pub fn sweep<R: Float>(&mut self, scene: &Scene<'_, R>, space: &mut Space<R>, refresh: bool) -> Result {
        let (cells, spheres) = space.cells_and_spheres();
        self.drop_closed(cells, scene.workers);
        self.escapes.clear();
        let work = self.list_due(cells)?;
        if work > 0 {
            let Cells { cells: all, occupied, awake, links, .. } = &mut *cells;
            let changed = Some(&scene.sensors.registry.changed).filter(|changed| refresh && !changed.is_empty());
            let points = scene.humans.columns.positions.reader();
            let most_changed = changed.is_some_and(|changed| 2 * changed.len() > scene.sensors.registry.count());
            let inputs =
                &Inputs { due: &self.due, cells: all, occupied, awake, points, spheres, changed, most_changed };

            let threads = scene.workers.threads_for(work);
            let len = if threads == 1 { sweep::JOB } else { links.heads.len() / (8 * threads) };
            let len = len.clamp(1, sweep::JOB).next_multiple_of(64);
            let jobs = self.due.select(len, links.tiles.chunks_mut(len).zip(links.heads.chunks_mut(len)));
            let (crossings, escapes) = (Sink::new(&mut self.crossings), Sink::new(&mut self.escapes));
            let tested = AtomicU64::new(0);
            scene.workers.share(work, jobs, |jobs| {
                let outputs = &mut Outputs { crossings: crossings.batch(), escapes: escapes.batch(), pairs_tested: 0 };
                for (span, (tiles, heads)) in jobs {
                    scene.backend.run(Sweep { span, tiles, heads, inputs, outputs });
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

    /// Gives the work that the tiles will be.
    fn list_due<R: Real>(&mut self, cells: &Cells<R>) -> Result<usize> {
        let (awake, tiles) = (&cells.awake, cells.links.heads.len());
        self.due.clear();
        self.due.grow_to(tiles)?;
        if awake.every_lane || awake.any_link {
            self.due.insert_range(0..tiles);
            return Ok(tiles.saturating_mul(200));
        }
        let mut work = 0_usize;
        let moved = awake.cells.iter().filter(|&cell| awake.marks(cell).moved & cells.occupied[cell] != 0);
        for cell in moved.chain(awake.linked.iter()) {
            cells.links.tiles_of(cell).for_each(|tile| work += 80 * usize::from(self.due.insert(tile)));
        }
        Ok(work)
    }

    /// Turns away those who entered without authority, and lets go or starts a clock for those who went outside.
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
            let enters = AtomicU64::new(0);
            scene.workers.for_each(work, self.crossings.chunks_mut(JOB), |crossings| {
                if enters.load(Ordering::Relaxed) <= max_pairs {
                    load(scene, cells, crossings);
                    let count = crossings.iter_mut().map(|it| u64::from(admit(scene, cells, it).count_ones()));
                    enters.fetch_add(count.sum(), Ordering::Relaxed);
                }
            });
            if enters.into_inner() > max_pairs {
                return Err(Error::too_many_pairs(max_pairs));
            }
        }

        let Findings { enters, leaves, staying } = findings;
        let (enters, leaves, staying) = (Sink::new(enters), Sink::new(leaves), Sink::new(staying));
        scene.workers.share(work, self.crossings.chunks_mut(JOB), |jobs| {
            let (mut enters, mut leaves, mut staying) = (enters.batch(), leaves.batch(), staying.batch());
            for crossing in jobs.inspect(|crossings| load(scene, cells, crossings)).flatten() {
                let (tile, lane, human) = cells.at(crossing.line);
                for column in columns_of(admit(scene, cells, crossing)) {
                    enters.push(Event::new(tile.sensors[column], human, 0));
                }
                for sensor in columns_of(crossing.leaving & !tile.refused[lane].get()).map(|it| tile.sensors[it]) {
                    if scene.sensors.columns.rules[sensor].has_expired(0.0) {
                        leaves.push(Event::new(sensor, human, left::OUTSIDE));
                    } else {
                        staying.push(Loose { sensor, human, clock: 0.0 });
                    }
                }
            }
        });
        enters.finish().and(leaves.finish()).and(staying.finish())
    }

    pub fn commit<R: Real>(&self, cells: &Cells<R>, workers: &Workers) {
        workers.for_each(self.crossings.len().saturating_mul(10), self.crossings.chunks(16 * JOB), |crossings| {
            for &Crossing { line, entering, leaving } in crossings.iter().filter(|it| it.entering | it.leaving != 0) {
                let (tile, lane) = line.split();
                let inside = &cells.links.tiles[tile].inside[lane];
                inside.set(inside.get() ^ (entering | leaving));
            }
        });
    }

    pub fn bytes(&self) -> usize {
        self.escapes.bytes() + self.crossings.bytes() + self.due.bytes()
    }
}

/// Starts loading what settling some crossings reads.
#[inline]
fn load<R: Real>(scene: &Scene<'_, R>, cells: &Cells<R>, crossings: &[Crossing]) {
    for (tile, lane) in crossings.iter().map(|crossing| crossing.line.split()) {
        cells.links.tiles[tile].prefetch_lane(lane);
        prefetch(&cells.cells[cells.links.heads[tile].cell].rows[lane]);
    }
    for &Crossing { line, entering, leaving } in crossings {
        let (tile, _, human) = cells.at(line);
        scene.sensors.columns.rules.prefetch(tile.sensors[(entering | leaving).trailing_zeros() as usize % 32]);
        if entering != 0 {
            scene.humans.columns.access.prefetch(human);
        }
    }
}

/// The columns that a crossing really enters. A refusal is written down at once, since it holds even if the tick fails.
#[inline]
fn admit<R: Real>(scene: &Scene<'_, R>, cells: &Cells<R>, crossing: &mut Crossing) -> u32 {
    if crossing.entering == 0 {
        return 0;
    }
    let (tile, lane, human) = cells.at(crossing.line);
    // The sweep cannot know of the pairs that were loose, which have their bits by now.
    crossing.entering &= !tile.inside[lane].get();
    let (mut refused, access) = (tile.refused[lane].get(), scene.humans.columns.access[human]);
    for column in columns_of(crossing.entering & !refused) {
        refused |= u32::from(!scene.sensors.columns.rules[tile.sensors[column]].filter.admits(access)) << column;
    }
    tile.refused[lane].set(refused);
    crossing.entering & !refused
}
