//! The model's tick: first each member stays or leaves, then each sensor looks at every human.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use presence::*;

use super::geometry::{Ball, Reach, Real, Volume, minus};
use super::{Model, is_nowhere};
use crate::stored::NEVER_PLACED;
use crate::{Human, Precision, Results, Sensor, Shape};

/// What a tick saw and found.
#[derive(Clone, Debug, Default)]
pub(super) struct Tick {
    /// Those that were enabled and somewhere, ascending by id.
    pub humans: Vec<Seen>,
    pub sensors: BTreeMap<u64, Membership>,
    pub results: Results,
    /// The most of its members, its waiting pairs and its passes.
    pub pairs: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub id: u64,
    life: u64,
    pub row: Human,
}

/// What a tick knew of one sensor.
#[derive(Clone, Debug)]
pub(super) struct Membership {
    life: u64,
    /// After it had followed its owner.
    pub row: Sensor,
    pub parts: Vec<Shape>,
    pub count: u32,
    /// Ascending by id.
    pub members: Vec<Member>,
    /// Likewise.
    pub waiting: Vec<Member>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub human: u64,
    human_life: u64,
    /// A member's seconds outside, or `None` while it is not. A waiting human's seconds inside.
    pub clock: Option<f64>,
}

impl Tick {
    pub fn human(&self, id: u64) -> Option<&Seen> {
        self.humans.binary_search_by_key(&id, |human| human.id).ok().map(|index| &self.humans[index])
    }
}

impl Membership {
    fn involves(&self, human: &Seen) -> bool {
        find(&self.members, human).is_some() || find(&self.waiting, human).is_some()
    }
}

fn find<'m>(members: &'m [Member], human: &Seen) -> Option<&'m Member> {
    let index = members.binary_search_by_key(&human.id, |member| member.human).ok()?;
    Some(&members[index]).filter(|member| member.human_life == human.life)
}

pub(super) fn is_on(sensor: &Sensor) -> bool {
    !sensor.has(PRESENCE_SENSOR_DISABLED) && !is_nowhere(sensor.position)
}

fn is_sweeping(sensor: &Sensor) -> bool {
    is_on(sensor) && sensor.has(PRESENCE_SENSOR_SWEPT) && !sensor.has(PRESENCE_SENSOR_COUNT_ONLY)
}

/// A clock after this tick, and whether it has run out.
fn advanced(clock: Option<f64>, dt: f64, time: f64) -> (f64, bool) {
    let clock = clock.map_or(0.0, |clock| clock + dt);
    (clock, clock >= time * (1.0 - 1e-6))
}

fn bit_if(holds: bool, bit: u32) -> u32 {
    if holds { bit } else { 0 }
}

impl Model {
    /// A sensor after the first step of a tick.
    pub(super) fn followed(&self, mut sensor: Sensor) -> Sensor {
        if !sensor.has(PRESENCE_SENSOR_FOLLOWS) {
            return sensor;
        }
        let Some(owner) = self.human(sensor.owner).filter(|owner| !is_nowhere(owner.position)) else {
            return Sensor { position: NEVER_PLACED, ..sensor };
        };
        // A sum of two floats is the same whether it is rounded once, or first to a double.
        sensor.position = [0, 1, 2].map(|axis| self.precision.round(owner.position[axis] + sensor.offset[axis]));
        sensor.realm = owner.realm;
        sensor.flags |= bit_if(owner.has(PRESENCE_HUMAN_TELEPORTED), PRESENCE_SENSOR_TELEPORTED);
        sensor
    }

    /// The member after this tick, or its reason to leave. `sensor` is `None` if it was removed.
    fn stay<T: Real>(
        &self,
        id: u64,
        sensor: Option<&(Sensor, Reach<T>)>,
        member: Member,
        dt: f64,
    ) -> Result<Member, u32> {
        let human = self.humans.get(&member.human).filter(|human| human.life == member.human_life);
        let (Some((sensor, reach)), Some(human)) = (sensor, human.map(|entry| &entry.row)) else {
            return Err(bit_if(human.is_none(), PRESENCE_LEFT_HUMAN_REMOVED)
                | bit_if(sensor.is_none(), PRESENCE_LEFT_SENSOR_REMOVED));
        };

        let disabled =
            human.has(PRESENCE_HUMAN_DISABLED) || sensor.has(PRESENCE_SENSOR_DISABLED | PRESENCE_SENSOR_COUNT_ONLY);
        let reason = bit_if(disabled, PRESENCE_LEFT_DISABLED)
            | bit_if(!self.admits((id, sensor), (member.human, human)), PRESENCE_LEFT_UNAUTHORISED)
            | bit_if(is_nowhere(human.position) || is_nowhere(sensor.position), PRESENCE_LEFT_NOWHERE);
        if reason != 0 {
            return Err(reason);
        }
        if human.realm != sensor.realm {
            return Err(PRESENCE_LEFT_OUTSIDE);
        }

        if reach.holds(Ball::new(human.position, human.body_radius), T::of(sensor.exit_margin)) {
            return Ok(Member { clock: None, ..member });
        }
        let (clock, is_over) = advanced(member.clock, dt, sensor.linger);
        if is_over || human.has(PRESENCE_HUMAN_TELEPORTED) || sensor.has(PRESENCE_SENSOR_TELEPORTED) {
            return Err(PRESENCE_LEFT_OUTSIDE);
        }
        Ok(Member { clock: Some(clock), ..member })
    }

    /// The members that stay, of each sensor. The others are added to `leaves`.
    fn staying<T: Real>(&self, dt: f64, leaves: &mut Vec<(u64, u64, u32)>) -> BTreeMap<u64, Vec<Member>> {
        let mut staying = BTreeMap::<u64, Vec<Member>>::new();
        for (&id, last) in self.last.sensors.iter().filter(|(_, last)| !last.members.is_empty()) {
            let sensor = self.sensors.get(&id).filter(|entry| entry.life == last.life).map(|entry| {
                let sensor = self.followed(entry.row);
                (sensor, Reach::<T>::new(&sensor, self.parts(id), self.precision))
            });
            for &member in &last.members {
                match self.stay(id, sensor.as_ref(), member, dt) {
                    Ok(member) => staying.entry(id).or_default().push(member),
                    Err(reason) => leaves.push((id, member.human, reason)),
                }
            }
        }
        staying
    }

    /// Each of `humans` that can sweep, with where it was at the last tick.
    fn ways<'h>(&self, humans: &'h [Seen]) -> Vec<(&'h Seen, [f64; 3])> {
        let way = |human: &'h Seen| {
            let last = self.last.human(human.id)?;
            let can_sweep = last.life == human.life
                && last.row.realm == human.row.realm
                && !human.row.has(PRESENCE_HUMAN_TELEPORTED);
            can_sweep.then_some((human, last.row.position))
        };
        humans.iter().filter_map(way).collect()
    }

    /// The passes of a sensor that sweeps, and did at the last tick.
    fn passes(&self, id: u64, last: &Membership, now: &Membership, ways: &[(&Seen, [f64; 3])]) -> Vec<(u64, u64)> {
        let sensor = &now.row;
        if sensor.has(PRESENCE_SENSOR_TELEPORTED) || sensor.realm != last.row.realm {
            return Vec::new();
        }
        let volume = Volume::<f64>::of_sensor(sensor, &now.parts, self.precision);
        let passes = |&&(human, from): &&(&Seen, [f64; 3])| {
            let (from, to) = (minus(from, last.row.position), minus(human.row.position, sensor.position));
            human.row.realm == sensor.realm
                && volume.is_crossed(from, to, human.row.body_radius)
                && self.admits((id, sensor), (human.id, &human.row))
                && !last.involves(human)
                && !now.involves(human)
        };
        ways.iter().filter(passes).map(|(human, _)| (id, human.id)).collect()
    }

    /// The next tick, or `None` if it would end with more than `max_pairs` members, waiting pairs or passes.
    pub(super) fn next_tick(&self, dt: f64, max_pairs: u64) -> Option<Tick> {
        match self.precision {
            Precision::F32 => self.next_tick_in::<f32>(dt, max_pairs),
            Precision::F64 => self.next_tick_in::<f64>(dt, max_pairs),
        }
    }

    fn next_tick_in<T: Real>(&self, dt: f64, max_pairs: u64) -> Option<Tick> {
        let mut results = Results::default();
        let mut staying = self.staying::<T>(dt, &mut results.leaves);

        let mut humans = Vec::with_capacity(self.humans.len());
        for (&id, entry) in &self.humans {
            if is_nowhere(entry.row.position) {
                results.humans_nowhere += 1;
            } else if !entry.row.has(PRESENCE_HUMAN_DISABLED) {
                humans.push(Seen { id, life: entry.life, row: entry.row });
            }
        }
        let balls: Vec<_> = humans.iter().map(|human| Ball::new(human.row.position, human.row.body_radius)).collect();
        let ways = LazyCell::new(|| self.ways(&humans));

        let (mut sensors, mut members, mut waiting, mut pairs) = (Vec::new(), 0, 0, 0);
        for (&id, entry) in &self.sensors {
            let (row, parts) = (self.followed(entry.row), self.parts(id).to_vec());
            let last = self.last.sensors.get(&id).filter(|last| last.life == entry.life);
            let reach = Reach::<T>::new(&row, &parts, self.precision);
            let within = if is_on(&row) { reach.all_within(&balls) } else { Vec::new() };
            let admitted = (within.into_iter().map(|index| &humans[index]))
                .filter(|human| human.row.realm == row.realm && self.admits((id, &row), (human.id, &human.row)));

            let stayed = staying.remove(&id).unwrap_or_default();
            let mut now = Membership { life: entry.life, row, parts, count: 0, members: vec![], waiting: vec![] };
            if row.has(PRESENCE_SENSOR_COUNT_ONLY) {
                now.count = admitted.count() as u32;
            } else {
                for human in admitted.filter(|human| find(&stayed, human).is_none()) {
                    let waited = last.and_then(|last| find(&last.waiting, human)?.clock);
                    let member = Member { human: human.id, human_life: human.life, clock: None };
                    match advanced(waited, dt, row.dwell) {
                        (clock, false) => now.waiting.push(Member { clock: Some(clock), ..member }),
                        (_, true) => now.members.push(member),
                    }
                }
                results.enters.extend(now.members.iter().map(|member| (id, member.human)));
                now.members.extend(stayed);
                now.members.sort_by_key(|member| member.human);
                now.count = now.members.len() as u32;
            }
            if let Some(last) = last.filter(|last| is_sweeping(&last.row) && is_sweeping(&row)) {
                results.passes.extend(self.passes(id, last, &now, &ways));
            }

            (members, waiting) = (members + now.members.len(), waiting + now.waiting.len());
            pairs = members.max(waiting).max(results.passes.len()) as u64;
            if pairs > max_pairs {
                return None;
            }
            if now.count != self.count(id) {
                results.changed.push(results.counts.len() as u32);
            }
            results.sensors_nowhere += u32::from(is_nowhere(row.position));
            results.sensor_ids.push(id);
            results.counts.push(now.count);
            sensors.push((id, now));
        }
        drop(ways);
        Some(Tick { humans, sensors: sensors.into_iter().collect(), results, pairs })
    }

    /// All that decided the first of the last tick's passes that `found` lacks, for a test's failure.
    pub fn missed_pass(&self, found: &[(u64, u64)]) -> Option<String> {
        let mut passes = self.last.results.passes.iter().zip(&self.origins);
        let (&(sensor, human), [sensor_from, human_from]) =
            passes.find(|(pass, _)| found.binary_search(pass).is_err())?;
        let (Membership { row, parts, .. }, human) = (&self.last.sensors[&sensor], self.last.human(human)?.row);
        Some(format!("\n{human:?} from {human_from:?} passes\n{row:?} from {sensor_from:?}, with {parts:?}"))
    }

    /// Makes `tick` the last one.
    pub(super) fn finish(&mut self, tick: Tick) {
        for human in self.humans.values_mut() {
            human.set_since_tick = false;
            human.row.flags &= !PRESENCE_HUMAN_TELEPORTED;
        }
        for (sensor, seen) in self.sensors.values_mut().zip(tick.sensors.values()) {
            sensor.row = Sensor { flags: seen.row.flags & !PRESENCE_SENSOR_TELEPORTED, ..seen.row };
        }
        let origins = |&(sensor, human): &(u64, u64)| {
            [self.last.sensors[&sensor].row.position, self.last.human(human).expect("it swept").row.position]
        };
        self.origins = tick.results.passes.iter().map(origins).collect();
        (self.last, self.is_changed, self.lacks_past) = (tick.into(), false, false);
    }
}
