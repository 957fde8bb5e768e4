//! The rules of membership, for one pair at a time. Only loose pairs need them.

use crate::input::Sensors;
use crate::lanes::Float;
use crate::real::{distance_squared, is_somewhere};
use crate::space::{Loose, Scene};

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

pub(super) enum Fate {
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
pub(super) fn judge<R: Float>(scene: &Scene<'_, R>, pair: Loose, dt: f64) -> Fate {
    let Loose { sensor, human, clock } = pair;
    let (humans, sensors) = (&scene.humans.columns, &scene.sensors.columns);
    let when = |holds: bool, reason: u32| if holds { reason } else { 0 };

    let reason = when(scene.humans.registry.ended.contains(human), left::HUMAN_REMOVED)
        | when(scene.sensors.registry.ended.contains(sensor), left::SENSOR_REMOVED);
    if reason != 0 {
        return Fate::Leaves { reason };
    }

    let (position, sphere) = (humans.positions[human], sensors.sphere(sensor));
    let disabled = humans.is_disabled(human) | sensors.has_flag(sensor, Sensors::DISABLED | Sensors::COUNT_ONLY);
    let reason = when(disabled, left::DISABLED)
        | when(!sensors.filters[sensor].admits(humans.access[human]), left::UNAUTHORISED)
        | when(!(is_somewhere(position) && is_somewhere(sphere.centre)), left::NOWHERE);
    if reason != 0 {
        return Fate::Leaves { reason };
    }

    if distance_squared(position, sphere.centre) < sphere.outer {
        return Fate::Inside;
    }
    let clock = if clock.is_nan() { 0.0 } else { clock + dt };
    if sensors.has_expired(sensor, clock) { Fate::Leaves { reason: left::OUTSIDE } } else { Fate::Lingers { clock } }
}
