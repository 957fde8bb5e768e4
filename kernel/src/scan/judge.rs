//! The rules of membership, for one pair at a time. Only loose and waiting pairs need them.

use super::event::left;
use super::volumes::Volumes;
use crate::input::Sensors;
use crate::lanes::Float;
use crate::real::{distance_squared, is_somewhere};
use crate::space::{Loose, Scene, Space};
use crate::storage::for_each_loaded;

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

    pub(super) fn has_jumped(&self, Loose { sensor, human, .. }: Loose) -> bool {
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
