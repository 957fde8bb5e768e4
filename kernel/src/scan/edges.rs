//! Shares out the sweep of the tiles that are due, and keeps what it finds.

use std::sync::atomic::{AtomicU64, Ordering};

use super::crossings::Crossings;
use super::findings::Findings;
use super::shaped::Shapes;
use super::sweep::{self, Inputs, Outputs, Sweep};
use super::volumes::Volumes;
use crate::error::Result;
use crate::lanes::Float;
use crate::parallel::{Sink, Workers};
use crate::real::Real;
use crate::space::{Cells, Escape, Scene, Space, TileId};
use crate::storage::{BitSet, Buffer};

#[derive(Default)]
pub(crate) struct Edges {
    /// What the last sweep saw leave a cell.
    pub escapes: Buffer<Escape>,
    pub pairs_tested: u64,
    crossings: Crossings,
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
        self.crossings.drop_closed(cells, scene.workers);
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
            let (crossings, escapes) = (self.crossings.sink(), Sink::new(&mut self.escapes));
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

    /// Turns what the sweeps have found into findings.
    pub fn settle<R: Float>(
        &mut self,
        scene: &Scene<'_, R>,
        cells: &Cells<R>,
        findings: &mut Findings,
        max_pairs: u64,
    ) -> Result {
        self.crossings.refuse_flood(scene, cells, max_pairs)?;
        self.crossings.settle(scene, cells, findings)
    }

    pub fn commit<R: Real>(&self, cells: &Cells<R>, workers: &Workers) {
        self.crossings.commit(cells, workers);
    }

    pub fn bytes(&self) -> usize {
        self.escapes.bytes() + self.crossings.bytes() + self.due.bytes()
    }
}
