//! The rules of membership, for one pair at a time. Only loose pairs need them.

use super::event::Event;
use super::findings::{Findings, JOB};
use super::volumes::Volumes;
use crate::error::Result;
use crate::input::Sensors;
use crate::lanes::Float;
use crate::parallel::Sink;
use crate::real::{Real, distance_squared, is_somewhere};
use crate::space::{Cells, Line, Loose, Scene, Space};
use crate::storage::{Buffer, for_each_loaded, mirror};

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
    /// The sensor no longer admits the human.
    pub const UNAUTHORISED: u32 = 8;
    /// Either of the two is nowhere.
    pub const NOWHERE: u32 = 16;
    /// The human stayed beyond the exit margin for the linger time, or the two are in different realms.
    pub const OUTSIDE: u32 = 32;
}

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

/// How a pair stands that was admitted at the last tick.
pub(super) enum Standing {
    Within,
    /// Between the two edges.
    InMargin,
    Outside,
    /// It ends at once.
    Barred {
        reason: u32,
    },
}

pub(crate) struct Judge<'a, R> {
    pub scene: &'a Scene<'a, R>,
    pub space: &'a Space<R>,
    pub volumes: &'a Volumes<R>,
}

impl<R: Float> Judge<'_, R> {
    /// Calls `decide` with each pair, once what it needs is loaded.
    #[inline(always)]
    pub(super) fn for_each<'p>(&self, jobs: impl Iterator<Item = &'p [Loose]>, mut decide: impl FnMut(Loose)) {
        let (cells, humans) = (&self.space.cells, &self.scene.humans.columns);
        let load_rows = |pair: &Loose| {
            humans.positions.prefetch_slot(pair.human);
            cells.prefetch_seat(pair.human);
            self.space.spheres().prefetch(pair.sensor);
            if self.volumes.are_kept() {
                self.volumes.reader().prefetch(pair.sensor);
                humans.bodies.prefetch(pair.human);
            }
        };
        let load_places = |pair: &Loose| {
            humans.positions.reader().prefetch(humans.positions.slot(pair.human));
            cells.seat_of(pair.human).inspect(|&(cell, _)| cells.links.prefetch_to_find(cell, pair.sensor));
        };
        jobs.for_each(|pairs| for_each_loaded(pairs, load_rows, load_places, |&pair| decide(pair)));
    }

    fn has_jumped(&self, Loose { sensor, human, .. }: Loose) -> bool {
        let sensors = &self.scene.sensors;
        self.scene.humans.has_jumped(human)
            || sensors.registry.reset.contains(sensor) && sensors.columns.has_flag(sensor, Sensors::TELEPORTED)
    }

    #[inline(always)]
    pub(super) fn standing(&self, Loose { sensor, human, .. }: Loose) -> Standing {
        let (scene, humans, sensors) = (self.scene, &self.scene.humans.columns, &self.scene.sensors.columns);
        let (position, sphere) = (humans.positions[human], self.space.spheres()[sensor]);
        let when = |holds: bool, reason: u32| if holds { reason } else { 0 };

        let mut reason = when(!(is_somewhere(position) && is_somewhere(sphere.centre)), left::NOWHERE);
        // Unless one of the two was reset, all else is as it was at the last tick.
        if scene.humans.registry.reset.contains(human) || scene.sensors.registry.reset.contains(sensor) {
            let removed = when(scene.humans.registry.ended.contains(human), left::HUMAN_REMOVED)
                | when(scene.sensors.registry.ended.contains(sensor), left::SENSOR_REMOVED);
            if removed != 0 {
                return Standing::Barred { reason: removed };
            }
            let is_off = humans.is_disabled(human) | sensors.has_flag(sensor, Sensors::DISABLED | Sensors::COUNT_ONLY);
            reason |=
                when(is_off, left::DISABLED) | when(!sensors.admits(sensor, scene.humans, human), left::UNAUTHORISED);
            reason |= when(reason == 0 && humans.realms.get(human) != sensors.realms.get(sensor), left::OUTSIDE);
        }
        if reason != 0 {
            return Standing::Barred { reason };
        }

        let within = if self.volumes.are_kept() {
            self.volumes.placed(sensors, sensor, sphere.centre).holds(position, humans.bodies.get(human))
        } else {
            [sphere.inner, sphere.outer].map(|edge| distance_squared(position, sphere.centre) < edge)
        };
        match within {
            [_, false] => Standing::Outside,
            [false, true] => Standing::InMargin,
            [true, true] => Standing::Within,
        }
    }
}
