//! The rules of membership, for one pair at a time. Only loose pairs need them.

use super::event::Event;
use super::findings::{Findings, JOB};
use crate::error::Result;
use crate::input::Sensors;
use crate::lanes::Float;
use crate::parallel::{Sink, Workers};
use crate::real::{Real, distance_squared, is_somewhere};
use crate::space::{Cells, Line, Loose, Scene, Space};
use crate::storage::{Buffer, for_each_loaded, prefetch};

/// Why a member left: the bits of [`Tick::leave_reasons`](crate::Tick::leave_reasons).
///
/// A reason is the two `REMOVED` bits that hold. If neither does, it is those of `DISABLED`, `UNAUTHORISED` and
/// `NOWHERE` that hold. If none does, it is `OUTSIDE`.
pub mod left {
    /// The human was removed.
    pub const HUMAN_REMOVED: u32 = 1;
    /// The sensor was removed.
    pub const SENSOR_REMOVED: u32 = 2;
    /// Either of the two is disabled, or the sensor became count-only.
    pub const DISABLED: u32 = 4;
    /// The human no longer passes the sensor's masks.
    pub const UNAUTHORISED: u32 = 8;
    /// Either of the two is nowhere.
    pub const NOWHERE: u32 = 16;
    /// The human stayed beyond the exit margin for the linger time.
    pub const OUTSIDE: u32 = 32;
}

#[derive(Default)]
pub(crate) struct Judge {
    /// Whether the last successful tick left a member outside.
    pub clocks_run: bool,
    /// The bits of the loose pairs that are inside after all.
    returns: Buffer<(Line, u32)>,
}

impl Judge {
    /// Decides what becomes of each loose pair.
    pub fn judge_all<R: Float>(
        &mut self,
        scene: &Scene<'_, R>,
        space: &Space<R>,
        dt: f64,
        out: &mut Findings,
    ) -> Result {
        let cells = &space.cells;
        self.returns.clear();
        if cells.loose.is_empty() {
            return Ok(());
        }
        let (returns, staying) = (Sink::new(&mut self.returns), Sink::new(&mut out.staying));
        let (leaves, positions) = (Sink::new(&mut out.leaves), &scene.humans.columns.positions);
        let load_rows = |pair: &Loose| {
            positions.prefetch_slot(pair.human);
            cells.prefetch_seat(pair.human);
            space.spheres().prefetch(pair.sensor);
        };
        let load_places = |pair: &Loose| {
            positions.reader().prefetch(positions.slot(pair.human));
            cells.seat_of(pair.human).inspect(|&(cell, _)| cells.links.prefetch_to_find(cell, pair.sensor));
        };
        scene.workers.share(cells.loose.len().saturating_mul(50), cells.loose.chunks(JOB), |jobs| {
            let (mut returns, mut staying, mut leaves) = (returns.batch(), staying.batch(), leaves.batch());
            let mut decide = |&pair: &Loose| {
                let Loose { sensor, human, .. } = pair;
                match judge(scene, space, pair, dt) {
                    Fate::Inside => match cells.bit_of(sensor, human) {
                        Some(bit) => returns.push(bit),
                        None => staying.push(Loose::inside(sensor, human)),
                    },
                    Fate::Lingers { clock } => staying.push(Loose { clock, ..pair }),
                    Fate::Leaves { reason } => leaves.push(Event::new(sensor, human, reason)),
                }
            };
            jobs.for_each(|pairs| for_each_loaded(pairs, load_rows, load_places, &mut decide));
        });
        returns.finish().and(staying.finish()).and(leaves.finish())
    }

    /// Sets the bits of the loose pairs that are inside, so that they do not enter again. A second call undoes that.
    pub fn toggle_returns<R: Real>(&self, cells: &Cells<R>, workers: &Workers) {
        let mask = |line: Line| cells.links.inside(line);
        workers.for_each(self.returns.len().saturating_mul(15), self.returns.chunks(2 * JOB), |returns| {
            for_each_loaded(returns, |&(line, _)| prefetch(mask(line)), |_| {}, |&(line, bit)| mask(line).flip(bit));
        });
    }

    /// The pairs that stay become the loose ones.
    pub fn commit<R: Real>(&mut self, cells: &mut Cells<R>, findings: &Findings) {
        cells.loose.clear();
        cells.loose.extend_reserved(findings.staying.iter().copied());
        self.clocks_run = cells.loose.iter().any(|pair| !pair.clock.is_nan());
    }

    pub fn bytes(&self) -> usize {
        self.returns.bytes()
    }
}

enum Fate {
    /// It is within the outer edge, and gets a bit again if its cell is linked.
    Inside,
    Lingers {
        clock: f64,
    },
    Leaves {
        reason: u32,
    },
}

#[inline]
fn judge<R: Float>(scene: &Scene<'_, R>, space: &Space<R>, pair: Loose, dt: f64) -> Fate {
    let Loose { sensor, human, clock } = pair;
    let (humans, sensors) = (&scene.humans.columns, &scene.sensors.columns);
    let (position, sphere) = (humans.positions[human], space.spheres()[sensor]);
    let when = |holds: bool, reason: u32| if holds { reason } else { 0 };

    let mut reason = when(!(is_somewhere(position) && is_somewhere(sphere.centre)), left::NOWHERE);
    // Unless one of the two was reset, all else is as it was when the pair was last a member.
    if scene.humans.registry.reset.contains(human) || scene.sensors.registry.reset.contains(sensor) {
        let removed = when(scene.humans.registry.ended.contains(human), left::HUMAN_REMOVED)
            | when(scene.sensors.registry.ended.contains(sensor), left::SENSOR_REMOVED);
        if removed != 0 {
            return Fate::Leaves { reason: removed };
        }
        let disabled = humans.is_disabled(human) | sensors.has_flag(sensor, Sensors::DISABLED | Sensors::COUNT_ONLY);
        reason |= when(disabled, left::DISABLED)
            | when(!sensors.rules[sensor].filter.admits(humans.access[human]), left::UNAUTHORISED);
    }
    if reason != 0 {
        return Fate::Leaves { reason };
    }

    if distance_squared(position, sphere.centre) < sphere.outer {
        return Fate::Inside;
    }
    let clock = if clock.is_nan() { 0.0 } else { clock + dt };
    if sensors.has_expired(sensor, clock) { Fate::Leaves { reason: left::OUTSIDE } } else { Fate::Lingers { clock } }
}
