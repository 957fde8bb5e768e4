//! The model's tick: first each member stays or leaves, then each sensor looks at every human.

use std::collections::BTreeMap;

use presence::{
    PRESENCE_HUMAN_DISABLED, PRESENCE_LEFT_DISABLED, PRESENCE_LEFT_HUMAN_REMOVED, PRESENCE_LEFT_NOWHERE,
    PRESENCE_LEFT_OUTSIDE, PRESENCE_LEFT_SENSOR_REMOVED, PRESENCE_LEFT_UNAUTHORISED, PRESENCE_SENSOR_COUNT_ONLY,
    PRESENCE_SENSOR_DISABLED, PRESENCE_SENSOR_INCLUSIVE,
};

use super::{Human, Model, Sensor};
use crate::{Precision, Results};

/// What a tick knew of one sensor.
#[derive(Clone, Debug)]
pub(super) struct Membership {
    sensor_life: u64,
    pub count: u32,
    /// Ascending by id.
    pub members: Vec<Member>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub human: u64,
    human_life: u64,
    /// Seconds outside, or `None` while it is not.
    pub clock: Option<f64>,
}

fn is_nowhere(position: [f64; 3]) -> bool {
    position.iter().any(|coordinate| coordinate.is_nan() || coordinate.abs() > 1e18)
}

#[inline(always)]
fn is_authorised(sensor: &Sensor, human: &Human) -> bool {
    (sensor.allow == 0 || human.access & sensor.allow != 0)
        && human.access & sensor.require == sensor.require
        && human.access & sensor.deny == 0
}

#[inline(always)]
fn is_within(precision: Precision, sensor: &Sensor, human: &Human, radius: f64) -> bool {
    macro_rules! computed_in {
        ($real:ty) => {{
            let along = |axis: usize| human.position[axis] as $real - sensor.position[axis] as $real;
            let (x, y, z, r) = (along(0), along(1), along(2), radius as $real);
            let squared = (x * x + y * y) + z * z;
            if sensor.flags & PRESENCE_SENSOR_INCLUSIVE == 0 { squared < r * r } else { squared <= r * r }
        }};
    }
    match precision {
        Precision::F32 => computed_in!(f32),
        Precision::F64 => computed_in!(f64),
    }
}

/// The indices of the authorised `humans` that are within a sensor's radius. The suite spends much of its time here.
fn seen_by(precision: Precision, sensor: Sensor, humans: &[Human]) -> Vec<usize> {
    let mut seen = Vec::new();
    for (index, human) in humans.iter().enumerate() {
        if is_within(precision, &sensor, human, sensor.radius) && is_authorised(&sensor, human) {
            seen.push(index);
        }
    }
    seen
}

fn bit_if(holds: bool, bit: u32) -> u32 {
    if holds { bit } else { 0 }
}

impl Model {
    /// The member after this tick, or its reason to leave.
    fn stay(&self, sensor_id: u64, sensor_life: u64, member: Member, dt: f64) -> Result<Member, u32> {
        let sensor = self.sensors.get(&sensor_id).filter(|sensor| sensor.life == sensor_life).map(|entry| &entry.row);
        let human = self.humans.get(&member.human).filter(|human| human.life == member.human_life);
        let (Some(sensor), Some(human)) = (sensor, human.map(|entry| &entry.row)) else {
            return Err(bit_if(human.is_none(), PRESENCE_LEFT_HUMAN_REMOVED)
                | bit_if(sensor.is_none(), PRESENCE_LEFT_SENSOR_REMOVED));
        };

        let disabled = human.flags & PRESENCE_HUMAN_DISABLED != 0
            || sensor.flags & (PRESENCE_SENSOR_DISABLED | PRESENCE_SENSOR_COUNT_ONLY) != 0;
        let reason = bit_if(disabled, PRESENCE_LEFT_DISABLED)
            | bit_if(!is_authorised(sensor, human), PRESENCE_LEFT_UNAUTHORISED)
            | bit_if(is_nowhere(human.position) || is_nowhere(sensor.position), PRESENCE_LEFT_NOWHERE);
        if reason != 0 {
            return Err(reason);
        }

        // A sum of two floats is the same whether it is rounded once, or first to a double.
        if is_within(self.precision, sensor, human, self.precision.round(sensor.radius + sensor.exit_margin)) {
            return Ok(Member { clock: None, ..member });
        }
        let clock = member.clock.map_or(0.0, |clock| clock + dt);
        if clock >= sensor.linger * (1.0 - 1e-6) {
            return Err(PRESENCE_LEFT_OUTSIDE);
        }
        Ok(Member { clock: Some(clock), ..member })
    }

    /// The state and results after a tick, or `None` if it would end with more than `max_pairs` members.
    pub(super) fn next_tick(&self, dt: f64, max_pairs: u64) -> Option<(BTreeMap<u64, Membership>, Results)> {
        let mut results = Results {
            humans_nowhere: self.humans.values().filter(|human| is_nowhere(human.row.position)).count() as u32,
            sensors_nowhere: self.sensors.values().filter(|sensor| is_nowhere(sensor.row.position)).count() as u32,
            ..Results::default()
        };

        let mut staying = BTreeMap::<u64, Vec<Member>>::new();
        for (&sensor, membership) in &self.memberships {
            for &member in &membership.members {
                match self.stay(sensor, membership.sensor_life, member, dt) {
                    Ok(member) => staying.entry(sensor).or_default().push(member),
                    Err(reason) => results.leaves.push((sensor, member.human, reason)),
                }
            }
        }

        let (candidates, rows): (Vec<Member>, Vec<Human>) = (self.humans.iter())
            .filter(|(_, human)| human.row.flags & PRESENCE_HUMAN_DISABLED == 0 && !is_nowhere(human.row.position))
            .map(|(&id, human)| (Member { human: id, human_life: human.life, clock: None }, human.row))
            .unzip();

        let mut memberships = BTreeMap::new();
        let mut pairs = 0;
        for (&id, entry) in &self.sensors {
            let sensor = &entry.row;
            let is_on = sensor.flags & PRESENCE_SENSOR_DISABLED == 0 && !is_nowhere(sensor.position);
            let seen = if is_on { seen_by(self.precision, *sensor, &rows) } else { Vec::new() };

            let mut members = staying.remove(&id).unwrap_or_default();
            let count = if sensor.flags & PRESENCE_SENSOR_COUNT_ONLY != 0 {
                seen.len()
            } else {
                let stayed = members.len();
                for candidate in seen.into_iter().map(|index| candidates[index]) {
                    if members[..stayed].binary_search_by_key(&candidate.human, |member| member.human).is_err() {
                        results.enters.push((id, candidate.human));
                        members.push(candidate);
                    }
                }
                members.sort_by_key(|member| member.human);
                members.len()
            } as u32;

            pairs += members.len() as u64;
            if pairs > max_pairs {
                return None;
            }
            if count != self.count(id) {
                results.changed.push(results.counts.len() as u32);
            }
            results.sensor_ids.push(id);
            results.counts.push(count);
            memberships.insert(id, Membership { sensor_life: entry.life, count, members });
        }
        Some((memberships, results))
    }
}
