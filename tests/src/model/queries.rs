//! The model's answers to queries, each of which is a sensor that looks at what the last tick saw.

use presence::*;

use super::answers::list;
use super::checks::{has_valid_columns, is_valid_part};
use super::geometry::{Ball, Reach, Real, dot, minus};
use super::guests::passes_masks_and_kinds;
use super::tables::check;
use super::tick::{Seen, is_on};
use super::{Model, is_nowhere};
use crate::{Answer, Filter, Precision, Query, Sensor, Shape};

fn sensor_of(filter: Option<Filter>, position: [f64; 3]) -> Sensor {
    let Filter { inclusive, realm, kinds, allow, require, deny } = filter.unwrap_or_default();
    let flags = if inclusive { PRESENCE_SENSOR_INCLUSIVE } else { 0 };
    Sensor { position, flags, realm, kinds, allow, require, deny, ..Sensor::default() }
}

impl Model {
    /// Whether a call has set, removed, listed or blocked since the last tick, so that only a world that keeps that
    /// tick answers queries.
    pub fn is_changed(&self) -> bool {
        self.is_changed
    }

    /// What a world that keeps its last tick must say.
    pub fn find(&self, query: &Query) -> Result<Answer, PresenceStatus> {
        check(!self.lacks_past)?;
        match self.precision {
            Precision::F32 => self.find_in::<f32>(query),
            Precision::F64 => self.find_in::<f64>(query),
        }
    }

    fn find_in<T: Real>(&self, query: &Query) -> Result<Answer, PresenceStatus> {
        let stored = |point: [f64; 3]| point.map(|coordinate| self.precision.round(coordinate));
        Ok(match *query {
            Query::Humans { ref parts, filter, capacity } => {
                check(parts.iter().all(|part| is_valid_part(part, self.precision)))?;
                let hits = if parts.is_empty() { vec![] } else { self.hits::<T>(&sensor_of(filter, [0.0; 3]), parts) };
                list(hits.into_iter().map(|(human, _)| human).collect(), capacity)
            }
            Query::Sensors { point, realm, capacity } => {
                let point = stored(point);
                let holders = self.last.sensors.iter().filter(|(_, sensor)| {
                    let reach = || Reach::<T>::new(&sensor.row, &sensor.parts, self.precision);
                    !is_nowhere(point)
                        && is_on(&sensor.row)
                        && sensor.row.realm == realm
                        && reach().holds(Ball::new(point, 0.0), T::ZERO)
                });
                list(holders.map(|(&id, _)| id).collect(), capacity)
            }
            Query::Nearest { point, radius, filter, k } => {
                check(radius >= 0.0)?;
                let sensor = Sensor { radius: self.precision.round(radius), ..sensor_of(filter, stored(point)) };
                let mut hits = self.hits::<T>(&sensor, &[]);
                hits.sort_by(|one, other| one.1.total_cmp(&other.1).then(one.0.cmp(&other.0)));
                hits.truncate(k as usize);
                Answer::Hits(hits, Vec::new())
            }
            Query::Batch { ref rows, capacity } => {
                check(has_valid_columns(rows, PRESENCE_QUERY_INCLUSIVE))?;
                let (mut hits, mut starts) = (Vec::new(), vec![0]);
                for row in 0..rows.count {
                    let mut sensor = Sensor::default();
                    sensor.set(rows, row, self.precision);
                    sensor.flags = if sensor.has(PRESENCE_QUERY_INCLUSIVE) { PRESENCE_SENSOR_INCLUSIVE } else { 0 };
                    hits.extend(self.hits::<T>(&sensor, &[]));
                    starts.push(hits.len() as u64);
                }
                hits.truncate(capacity as usize);
                Answer::Hits(hits, starts)
            }
        })
    }

    /// The humans that would enter a sensor, ascending, each with its squared distance.
    fn hits<T: Real>(&self, sensor: &Sensor, parts: &[Shape]) -> Vec<(u64, f64)> {
        if is_nowhere(sensor.position) {
            return Vec::new();
        }
        let reach = Reach::<T>::new(sensor, parts, self.precision);
        let enters = |human: &&Seen| {
            human.row.realm == sensor.realm
                && reach.holds(Ball::new(human.row.position, human.row.body_radius), T::ZERO)
                && passes_masks_and_kinds(sensor, &human.row)
        };
        let hit = |human: &Seen| {
            let d = minus(human.row.position.map(T::of), sensor.position.map(T::of));
            (human.id, dot(d, d).into())
        };
        self.last.humans.iter().filter(enters).map(hit).collect()
    }

    /// A test of whether a point would be within a sensor at the next tick, as a body of some radius: to enter it, or
    /// if `stays`, to stay in it.
    pub fn reach(&self, id: u64, body_radius: f64, stays: bool) -> Option<Box<dyn Fn([f64; 3]) -> bool>> {
        fn test<T: Real + 'static>(reach: Reach<T>, body: f64, margin: f64) -> Box<dyn Fn([f64; 3]) -> bool> {
            Box::new(move |point| !is_nowhere(point) && reach.holds(Ball::new(point, body), T::of(margin)))
        }
        let sensor = Some(self.followed(self.sensor(id)?)).filter(is_on)?;
        let (parts, margin) = (self.parts(id), if stays { sensor.exit_margin } else { 0.0 });
        Some(match self.precision {
            Precision::F32 => test(Reach::<f32>::new(&sensor, parts, self.precision), body_radius, margin),
            Precision::F64 => test(Reach::<f64>::new(&sensor, parts, self.precision), body_radius, margin),
        })
    }
}
