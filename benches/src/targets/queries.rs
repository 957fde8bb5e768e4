//! The time of a query in `city`. After each tick comes a round of them at fresh random points, so the caches are cold
//! and whatever a tick leaves to the first query is counted. The last answer of each round is checked by brute force.

use std::time::{Duration, Instant};

use fastrand::Rng;
use presence::PresenceHit;

use super::lab::Lab;
use super::race::race_against;
use super::row::Row;
use crate::check::compare_lists;
use crate::driver::World;
use crate::figures::{counted, grouped, short};
use crate::scene::{Play, scatter};
use crate::{Error, Result};

const RADIUS: f32 = 10.0;
const NEAREST: usize = 8;

/// The single calls in a round. A batch has a query for each sensor.
const CALLS: usize = 1000;

/// Room for one query's results: over three times their mean number.
const ROOM: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Query {
    Humans,
    Sensors,
    Nearest,
    Batch,
}

/// A host keeps its buffers from frame to frame.
struct Buffers {
    ids: Vec<u64>,
    starts: Vec<u64>,
    hits: Vec<PresenceHit>,
}

impl Query {
    pub fn measure(self, lab: &Lab) -> Result<Vec<Row>> {
        let scene = lab.scene("city");
        let count = if self == Self::Batch { scene.sensors as usize } else { CALLS };
        let hits = vec![PresenceHit::default(); count * ROOM];
        let mut buffers = Buffers { ids: vec![0; hits.len()], starts: vec![0; count + 1], hits };
        // The scene's own seed would put the points where its humans started.
        let (mut rng, mut found) = (Rng::with_seed(scatter(!lab.method.seed)), 0);
        let round_ms = race_against(&mut [lab.start(scene)?], lab.method.ticks, lab.progress, |runners| {
            let (play, world) = (&runners[0].host.play, &runners[0].host.world);
            let points: Vec<_> = (0..count).map(|_| scene.world.map(|side| side * rng.f32())).collect();
            let (time, results, last) = self.ask(world, &points, &mut buffers)?;
            self.check(play, points[count - 1], &last)?;
            found += results;
            Ok(time)
        })?;

        let what = match self {
            Self::Humans => format!("`presence_find_humans`, in a sphere of {RADIUS} m"),
            Self::Sensors => "`presence_find_sensors`".into(),
            Self::Nearest => format!("`presence_find_nearest`, with k = {NEAREST}"),
            Self::Batch => format!("One query of a batch of {} of {RADIUS} m", counted(count as u64, "sphere")),
        };
        let each = short(found as f64 / count as f64 / lab.method.ticks as f64);
        let basis = format!("the median round of {}, which find {each} each", grouped(count as u64));
        Ok(vec![Row::new(what, round_ms * 1e3 / count as f64, " µs", basis)])
    }

    /// Returns the time of a round, the number of its results, and the ids that its last query found.
    fn ask(self, world: &World, points: &[[f32; 3]], buffers: &mut Buffers) -> Result<(Duration, usize, Vec<u64>)> {
        let Buffers { ids, starts, hits } = buffers;
        let (mut all, mut last) = (0, 0);
        let start = Instant::now();
        for &point in if self == Self::Batch { &points[..1] } else { points } {
            last = match self {
                Self::Humans => world.find_humans(point, RADIUS, ids)?,
                Self::Sensors => world.find_sensors(point, ids)?,
                Self::Nearest => world.find_nearest(point, &mut hits[..NEAREST])?,
                Self::Batch => world.find_humans_batch(points, RADIUS, starts, hits)?,
            };
            all += last;
        }
        let time = start.elapsed();
        let first = if self == Self::Batch { starts[points.len() - 1] as usize } else { 0 };
        let last = match self {
            Self::Humans | Self::Sensors => ids.iter().take(last).copied().collect(),
            Self::Nearest | Self::Batch => hits.iter().take(last).skip(first).map(|hit| hit.human).collect(),
        };
        Ok((time, all, last))
    }

    /// In `city`, ids ascend with the rows.
    fn check(self, play: &Play, point: [f32; 3], found: &[u64]) -> Result {
        let population = if self == Self::Sensors { &play.sensors } else { &play.humans };
        let squared =
            |at: &[f32; 3]| (0..3).map(|axis| (at[axis] - point[axis]) * (at[axis] - point[axis])).sum::<f32>();
        let all = population.positions.iter().map(squared).zip(population.ids.iter().copied());
        let expected: Vec<u64> = if self == Self::Nearest {
            // Floats that are not negative are ordered as their bits are.
            let mut all: Vec<_> = all.map(|(distance, id)| (distance.to_bits(), id)).collect();
            (0..NEAREST.min(all.len())).map(|nth| all.select_nth_unstable(nth).1.1).collect()
        } else {
            let radius = |row: usize| if self == Self::Sensors { play.radii[row] } else { RADIUS };
            let within = all.enumerate().filter(|&(row, (distance, _))| distance < radius(row) * radius(row));
            within.map(|(_, (_, id))| id).collect()
        };
        compare_lists("results", found, &expected).map_err(|difference| Error::Mismatch {
            judge: "brute force",
            tick: play.tick,
            difference: format!("the query at {point:?} {difference}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Scene;

    #[test]
    fn an_empty_answer_is_caught_where_there_is_something_to_find() {
        let mut play = Play::new(&Scene::named("city").unwrap().shrunk_to(100), 1);
        play.sensors.positions[0] = play.humans.positions[0];
        for query in [Query::Humans, Query::Sensors, Query::Nearest, Query::Batch] {
            assert!(query.check(&play, play.humans.positions[0], &[]).is_err(), "{query:?}");
        }
    }
}
