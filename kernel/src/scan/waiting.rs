//! The pairs that wait out a dwell time. They are no members, and have no bit between ticks.

use super::event::Event;
use super::findings::{Findings, JOB};
use super::judge::{Judge, Standing};
use crate::error::Result;
use crate::lanes::Float;
use crate::parallel::{Sink, Workers};
use crate::real::Real;
use crate::space::{Cells, Line, Loose};
use crate::storage::{Buffer, mirror};

#[derive(Default)]
pub(crate) struct Waiting {
    /// As of the last tick, each with the seconds that it has waited.
    pub pairs: Buffer<Loose>,
    /// The bits of those that go on waiting. They are set while crossings are settled, so that they do not start again.
    held: Buffer<(Line, u32)>,
}

mirror!([] Waiting { pairs; .. held });

impl Waiting {
    /// Decides which enter and which go on waiting. The bits of the former are added to `returns`.
    pub fn judge_all<R: Float>(
        &mut self,
        judge: &Judge<'_, R>,
        dt: f64,
        returns: &mut Buffer<(Line, u32)>,
        out: &mut Findings,
    ) -> Result {
        self.held.clear();
        if self.pairs.is_empty() {
            return Ok(());
        }
        let (returns, held) = (Sink::new(returns), Sink::new(&mut self.held));
        let (enters, waiting) = (Sink::new(&mut out.enters), Sink::new(&mut out.waiting));
        judge.scene.workers.share(self.pairs.len().saturating_mul(50), self.pairs.chunks(JOB), |jobs| {
            let (mut returns, mut held) = (returns.batch(), held.batch());
            let (mut enters, mut waiting) = (enters.batch(), waiting.batch());
            judge.for_each(jobs, |pair @ Loose { sensor, human, clock }| {
                if let Standing::Within = judge.standing(pair) {
                    let bit = judge.space.cells.bit_of(sensor, human).expect("a cover holds its sensor");
                    if judge.scene.sensors.columns.has_dwelt(sensor, clock + dt) {
                        returns.push(bit);
                        enters.push(Event::new(sensor, human, 0));
                    } else {
                        held.push(bit);
                        waiting.push(Loose { clock: clock + dt, ..pair });
                    }
                }
            });
        });
        returns.finish().and(held.finish()).and(enters.finish()).and(waiting.finish())
    }

    /// Sets the bits of those that go on waiting. A second call undoes that.
    pub fn toggle_held<R: Real>(&self, cells: &Cells<R>, workers: &Workers) {
        cells.links.flip(&self.held, workers);
    }

    /// There must be room for them.
    pub fn commit(&mut self, findings: &Findings) {
        self.pairs.clear();
        self.pairs.append_reserved(&findings.waiting);
    }

    pub fn bytes(&self) -> usize {
        self.pairs.bytes() + self.held.bytes()
    }
}
