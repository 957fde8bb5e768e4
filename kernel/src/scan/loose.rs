//! The members that have no bit. Each gets its bit back, lingers or leaves.

use super::event::{Event, left};
use super::findings::{Findings, JOB};
use super::judge::{Judge, Standing};
use crate::error::Result;
use crate::lanes::Float;
use crate::parallel::Sink;
use crate::real::Real;
use crate::space::{Cells, Line, Loose};
use crate::storage::{Buffer, mirror};

/// What a tick makes of the loose pairs.
#[derive(Default)]
pub(crate) struct Returns {
    /// Whether the last successful tick left a member outside.
    pub clocks_run: bool,
    /// The bits of the pairs that are inside after all. They are set before crossings are settled, so that they do not
    /// enter again.
    pub bits: Buffer<(Line, u32)>,
}

mirror!([] Returns { clocks_run; .. bits });

impl Returns {
    /// Decides what becomes of each loose pair.
    pub fn judge_all<R: Float>(&mut self, judge: &Judge<'_, R>, dt: f64, out: &mut Findings) -> Result {
        let cells = &judge.space.cells;
        self.bits.clear();
        if cells.loose.is_empty() {
            return Ok(());
        }
        let (returns, staying, leaves) =
            (Sink::new(&mut self.bits), Sink::new(&mut out.staying), Sink::new(&mut out.leaves));
        judge.scene.workers.share(cells.loose.len().saturating_mul(50), cells.loose.chunks(JOB), |jobs| {
            let (mut returns, mut staying, mut leaves) = (returns.batch(), staying.batch(), leaves.batch());
            judge.for_each(jobs, |pair @ Loose { sensor, human, clock }| match judge.standing(pair) {
                Standing::Within | Standing::InMargin => match cells.bit_of(sensor, human) {
                    Some(bit) => returns.push(bit),
                    None => staying.push(Loose::inside(sensor, human)),
                },
                Standing::Outside => {
                    let clock = if clock.is_nan() { 0.0 } else { clock + dt };
                    if judge.scene.sensors.columns.has_expired(sensor, clock) || judge.has_jumped(pair) {
                        leaves.push(Event::new(sensor, human, left::OUTSIDE));
                    } else {
                        staying.push(Loose { clock, ..pair });
                    }
                }
                Standing::Barred { reason } => leaves.push(Event::new(sensor, human, reason)),
            });
        });
        returns.finish().and(staying.finish()).and(leaves.finish())
    }

    /// The pairs that stay become the loose ones.
    pub fn commit<R: Real>(&mut self, cells: &mut Cells<R>, findings: &Findings) {
        cells.loose.clear();
        cells.loose.append_reserved(&findings.staying);
        self.clocks_run = cells.loose.iter().any(|pair| !pair.clock.is_nan());
    }

    pub fn bytes(&self) -> usize {
        self.bits.bytes()
    }
}
