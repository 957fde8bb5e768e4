//! The steps of the scan for sensors that have members, and the lists that they fill.

use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use super::edges::Change;
use super::edges::Edges;
use super::loose::{Fate, judge, left};
use crate::error::{Error, Result};
use crate::lanes::Float;
use crate::parallel::Sink;
use crate::space::{CellId, Cells, GROUP, LinkId, Loose, Scene, Space, groups_of};
use crate::storage::{Buffer, bits};
use crate::tables::{HumanRow, SensorRow};

/// Items in one job. Their rows lie all over the tables, so a job first starts loading them all.
const JOB: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Leave {
    pub sensor: SensorRow,
    pub human: HumanRow,
    pub reason: u32,
}

#[derive(Default)]
pub(crate) struct Findings {
    pub changes: Buffer<Change>,
    pub leaves: Buffer<Leave>,
    /// The bits in all `entering` masks.
    pub enters: u64,
    pub pairs_tested: u64,
    /// Whether the last successful tick left a member outside.
    pub clocks_run: bool,
    /// The bits of the loose pairs that are inside after all.
    returns: Buffer<(LinkId, u64)>,
    /// The pairs that will be loose at the next tick.
    staying: Buffer<Loose>,
    awake: Buffer<CellId>,
}

impl Findings {
    /// Decides what becomes of each loose pair.
    pub fn judge_loose<R: Float>(&mut self, scene: &Scene<'_, R>, cells: &Cells<R>, dt: f64) -> Result {
        self.returns.clear();
        self.staying.clear();
        self.leaves.clear();
        let (returns, staying) = (Sink::new(&mut self.returns), Sink::new(&mut self.staying));
        let leaves = Sink::new(&mut self.leaves);
        scene.workers.share(cells.loose.len().saturating_mul(60), cells.loose.chunks(JOB), |jobs| {
            let (mut returns, mut staying, mut leaves) = (returns.batch(), staying.batch(), leaves.batch());
            let prefetch = |pair: &Loose| {
                scene.humans.columns.prefetch(pair.human);
                scene.sensors.columns.prefetch(pair.sensor);
                cells.prefetch_seat(pair.human);
            };
            for &pair in jobs.inspect(|pairs| pairs.iter().for_each(prefetch)).flatten() {
                let Loose { sensor, human, .. } = pair;
                match judge(scene, pair, dt) {
                    Fate::Inside => match cells.bit_of(sensor, human) {
                        Some(bit) => returns.push(bit),
                        None => staying.push(Loose { clock: f64::NAN, ..pair }),
                    },
                    Fate::Lingers { clock } => staying.push(Loose { clock, ..pair }),
                    Fate::Leaves { reason } => leaves.push(Leave { sensor, human, reason }),
                }
            }
        });
        self.pairs_tested = cells.loose.len() as u64;
        returns.finish().and(staying.finish()).and(leaves.finish())
    }

    /// Sets the bits of the loose pairs that are inside, so that they do not enter again. A second call undoes that.
    pub fn toggle_returns<R>(&self, cells: &mut Cells<R>) {
        self.returns.iter().for_each(|&(link, lane)| cells.links[link].members ^= lane);
    }

    /// Finds the lanes that crossed an edge.
    pub fn scan_edges<R: Float>(&mut self, scene: &Scene<'_, R>, space: &Space<R>) -> Result {
        let cells = &space.cells;
        self.awake.clear();
        self.awake.reserve(cells.cells.len())?;
        let mut tests = 0;
        self.awake.extend_reserved(cells.awake.cells.iter().filter(|&id| {
            let (lanes, links) = (cells.awake_lanes(id), cells.cells[id].links.len());
            tests += if lanes == 0 { 0 } else { (links * groups_of(lanes).len() * GROUP) as u64 };
            lanes != 0 && links != 0
        }));
        self.pairs_tested += tests;

        self.changes.clear();
        let changes = Sink::new(&mut self.changes);
        let work = usize::try_from(tests / 4).unwrap_or(usize::MAX).saturating_add(40 * self.awake.len());
        let job = self.awake.len().div_ceil(32 * scene.workers.threads_for(work)).max(4);
        scene.workers.share(work, self.awake.chunks(job), |jobs| {
            let mut changes = changes.batch();
            jobs.for_each(|ids| {
                scene.backend.run(Edges { ids, cells, spheres: space.spheres(), changes: &mut changes })
            });
        });
        changes.finish()
    }

    /// Turns away those who entered without authority, and lets go or starts a clock for those who went outside.
    /// Stops as soon as the enters alone pass `max_pairs`.
    pub fn settle_changes<R: Float>(&mut self, scene: &Scene<'_, R>, cells: &Cells<R>, max_pairs: u64) -> Result {
        let (sensors, access) = (&scene.sensors.columns, &scene.humans.columns.access);
        let (staying, leaves) = (Sink::new(&mut self.staying), Sink::new(&mut self.leaves));
        let enters = AtomicU64::new(0);
        scene.workers.share(self.changes.len().saturating_mul(40), self.changes.chunks_mut(JOB), |jobs| {
            let (mut staying, mut leaves) = (staying.batch(), leaves.batch());
            for changes in jobs.take_while(|_| enters.load(Ordering::Relaxed) <= max_pairs) {
                for change in changes.iter() {
                    sensors.prefetch_rules(change.sensor);
                    cells.blocks[change.cell].prefetch_row(change.entering | change.leaving);
                }
                for change in changes.iter() {
                    let rows = &cells.blocks[change.cell].rows;
                    access.prefetch(rows[(change.entering | change.leaving).trailing_zeros() as usize]);
                }
                for change in changes.iter_mut() {
                    let (sensor, rows) = (change.sensor, &cells.blocks[change.cell].rows);
                    if change.entering != 0 && !sensors.filters[sensor].admits_everyone() {
                        for lane in bits(change.entering) {
                            change.refused |= u64::from(!sensors.filters[sensor].admits(access[rows[lane]])) << lane;
                        }
                        change.entering &= !change.refused;
                    }
                    for human in bits(change.leaving).map(|lane| rows[lane]) {
                        if sensors.has_expired(sensor, 0.0) {
                            leaves.push(Leave { sensor, human, reason: left::OUTSIDE });
                        } else {
                            staying.push(Loose { sensor, human, clock: 0.0 });
                        }
                    }
                }
                enters.fetch_add(changes.iter().map(|it| u64::from(it.entering.count_ones())).sum(), Ordering::Relaxed);
            }
        });
        self.enters = enters.into_inner();
        if self.enters > max_pairs {
            return Err(Error::too_many_pairs(max_pairs));
        }
        staying.finish().and(leaves.finish())
    }

    /// Makes sure that [`commit`](Self::commit) cannot fail.
    pub fn prepare<R>(&self, cells: &mut Cells<R>) -> Result {
        cells.loose.reserve(self.staying.len())
    }

    pub fn commit<R>(&mut self, cells: &mut Cells<R>) {
        for change in self.changes.iter() {
            let link = &mut cells.links[change.link];
            link.members ^= change.entering | change.leaving;
            link.refused |= change.refused;
        }
        cells.loose.clear();
        cells.loose.extend_reserved(self.staying.iter().copied());
        cells.awake.clear();
        self.clocks_run = self.staying.iter().any(|pair| !pair.clock.is_nan());
    }

    pub fn bytes(&self) -> usize {
        self.changes.bytes() + self.leaves.bytes() + self.returns.bytes() + self.staying.bytes() + self.awake.bytes()
    }
}
