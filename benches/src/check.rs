//! Follows a sample of sensors by brute force, so that no wrong answer gets a time.
//!
//! Each sampled sensor is tested against every human. With a margin or a linger time its members depend on the past,
//! so the check must see every tick from the first.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::ops::{Add, Mul, Sub};

use presence::{PRESENCE_LEFT_HUMAN_REMOVED, PRESENCE_LEFT_OUTSIDE, PresencePair};
use rayon::prelude::*;

use crate::driver::{Precision, Results};
use crate::scene::{DT, Play};
use crate::{Error, Result};

/// Humans for one job. They fit the cache, and a small world wakes no thread that could disturb its next tick.
const BLOCK: usize = 16_384;

/// The sampled sensors, and what each should hold.
#[derive(Clone, Debug)]
pub struct Check {
    precision: Precision,
    watches: Vec<Watch>,
    members: u64,
    events: u64,
}

/// One sampled sensor.
#[derive(Clone, Debug)]
struct Watch {
    row: usize,
    /// By id, each with its clock if it is outside.
    members: BTreeMap<u64, Option<f64>>,
}

/// An authorised human that is within a sensor's outer edge.
struct Near {
    id: u64,
    within_radius: bool,
}

/// One sensor's part of a tick.
#[derive(Default)]
struct Outcome {
    count: usize,
    members: Vec<u64>,
    enters: Vec<u64>,
    leaves: Vec<(u64, u32)>,
}

impl Check {
    /// Samples at most `sample` sensors: the largest, one that moves, and others from all over the table.
    pub fn new(play: &Play, precision: Precision, sample: u32) -> Self {
        let sensors = play.radii.len();
        let sample = sensors.min(sample as usize);
        let largest = (0..sensors).max_by(|&a, &b| play.radii[a].total_cmp(&play.radii[b]));
        let mover = play.sensors.movers.first().map(|&row| row as usize);
        let spread = (0..sample).map(|nth| nth * (sensors / sample));
        let mut rows = BTreeSet::new();
        for row in largest.into_iter().chain(mover).chain(spread) {
            if rows.len() < sample {
                rows.insert(row);
            }
        }
        let watches = rows.into_iter().map(|row| Watch { row, members: BTreeMap::new() }).collect();
        Self { precision, watches, members: 0, events: 0 }
    }

    /// The size of the sample.
    pub fn sensors(&self) -> usize {
        self.watches.len()
    }

    /// How many enters and leaves it has confirmed so far.
    pub fn events(&self) -> u64 {
        self.events
    }

    /// Compares the next tick's results with its own. `members_of` lists the members of a sensor, given its id.
    pub fn tick(&mut self, play: &Play, results: Results<'_>, members_of: impl Fn(u64) -> Result<Vec<u64>>) -> Result {
        let mismatch = |difference| Error::Mismatch { judge: "brute force", tick: play.tick, difference };
        let renewed = BTreeSet::from_iter(play.renewed.ids.iter().copied());
        let near = self.find_near(play);
        for (watch, near) in self.watches.iter_mut().zip(near) {
            let sensor = play.sensors.ids[watch.row];
            let expected = watch.advance(play, &renewed, &near);
            Outcome::read(results, sensor, members_of(sensor)?)
                .and_then(|found| found.compare(&expected))
                .map_err(|difference| mismatch(format!("sensor {sensor} {difference}")))?;
            self.events += (expected.enters.len() + expected.leaves.len()) as u64;
        }
        self.balance(play, results).map_err(mismatch)
    }

    /// For each watch, the humans near it.
    fn find_near(&self, play: &Play) -> Vec<Vec<Near>> {
        let scan = match self.precision {
            Precision::F32 => scan::<f32>,
            Precision::F64 => scan::<f64>,
        };
        let blocks: Vec<Vec<Vec<Near>>> = (play.humans.positions.par_chunks(BLOCK).enumerate())
            .map(|(nth, block)| self.watches.iter().map(|watch| scan(play, watch.row, nth * BLOCK, block)).collect())
            .collect();
        let mut near: Vec<Vec<Near>> = self.watches.iter().map(|_| Vec::new()).collect();
        for block in blocks {
            near.iter_mut().zip(block).for_each(|(all, some)| all.extend(some));
        }
        near
    }

    /// What must hold for all sensors together, sampled or not.
    fn balance(&mut self, play: &Play, results: Results<'_>) -> Verdict {
        let Results { sensor_ids, enters, leaves, .. } = results;
        if sensor_ids.len() != play.radii.len() {
            return Err(format!("there are {} sensors, not {}", sensor_ids.len(), play.radii.len()));
        }
        if !(sensor_ids.is_sorted_by(|a, b| a < b)
            && [enters, leaves].iter().all(|list| list.is_sorted_by(|a, b| a < b)))
        {
            return Err("the sensors, enters or leaves are not in ascending order".into());
        }
        let before = self.members;
        self.members = if play.scene.count_only { 0 } else { results.counted() };
        let (after, enters, leaves) = (self.members, enters.len() as u64, leaves.len() as u64);
        if before + enters != after + leaves {
            return Err(format!("members went from {before} to {after}, with {enters} enters and {leaves} leaves"));
        }
        Ok(())
    }
}

/// Tests one sensor against the humans from row `first` on, rounding every step to `Real`.
fn scan<Real>(play: &Play, sensor: usize, first: usize, positions: &[[f32; 3]]) -> Vec<Near>
where
    Real: Copy + From<f32> + PartialOrd + Add<Output = Real> + Sub<Output = Real> + Mul<Output = Real>,
{
    let square = |length: Real| length * length;
    let centre = play.sensors.positions[sensor].map(Real::from);
    let radius = Real::from(play.radii[sensor]);
    let (inner, outer) = (square(radius), square(radius + Real::from(play.scene.exit_margin)));
    let allow = play.allow[sensor];
    let mut near = Vec::new();
    for (row, position) in (first..).zip(positions) {
        let part = |axis: usize| square(Real::from(position[axis]) - centre[axis]);
        // A sum is never below its first term, and most humans are settled by that alone.
        if part(0) < outer {
            let distance = (part(0) + part(1)) + part(2);
            if distance < outer && (allow == 0 || play.access[row] & allow != 0) {
                near.push(Near { id: play.humans.ids[row], within_radius: distance < inner });
            }
        }
    }
    near
}

impl Watch {
    /// Applies the rules of a tick.
    fn advance(&mut self, play: &Play, renewed: &BTreeSet<u64>, near: &[Near]) -> Outcome {
        let within_radius = near.iter().filter(|human| human.within_radius).map(|human| human.id);
        if play.scene.count_only {
            return Outcome { count: within_radius.count(), ..Outcome::default() };
        }

        let within_margin: BTreeSet<u64> = near.iter().map(|human| human.id).collect();
        let mut leaves = Vec::new();
        self.members.retain(|&id, clock| {
            *clock = (!within_margin.contains(&id)).then(|| clock.map_or(0.0, |seconds| seconds + DT));
            let reason = if renewed.contains(&id) {
                PRESENCE_LEFT_HUMAN_REMOVED
            } else if clock.is_some_and(|seconds| seconds >= play.scene.linger * (1.0 - 1e-6)) {
                PRESENCE_LEFT_OUTSIDE
            } else {
                return true;
            };
            leaves.push((id, reason));
            false
        });

        let mut enters: Vec<u64> = within_radius.filter(|id| !self.members.contains_key(id)).collect();
        enters.sort_unstable();
        self.members.extend(enters.iter().map(|&id| (id, None)));
        Outcome { count: self.members.len(), members: self.members.keys().copied().collect(), enters, leaves }
    }
}

/// On failure, what is wrong.
type Verdict<T = ()> = std::result::Result<T, String>;

impl Outcome {
    fn read(results: Results<'_>, sensor: u64, members: Vec<u64>) -> Verdict<Self> {
        let index = results.sensor_ids.binary_search(&sensor).map_err(|_| "is missing")?;
        let own = |pairs: &[PresencePair]| {
            pairs.partition_point(|pair| pair.sensor < sensor)..pairs.partition_point(|pair| pair.sensor <= sensor)
        };
        Ok(Self {
            count: results.counts[index] as usize,
            members,
            enters: own(results.enters).map(|nth| results.enters[nth].human).collect(),
            leaves: own(results.leaves).map(|nth| (results.leaves[nth].human, results.leave_reasons[nth])).collect(),
        })
    }

    fn compare(&self, expected: &Self) -> Verdict {
        compare_lists("enters", &self.enters, &expected.enters)?;
        compare_lists("leaves (human, reason)", &self.leaves, &expected.leaves)?;
        compare_lists("members", &self.members, &expected.members)?;
        if self.count != expected.count {
            return Err(format!("has a count of {}, not {}", self.count, expected.count));
        }
        Ok(())
    }
}

fn compare_lists<T: Debug + PartialEq>(name: &str, found: &[T], expected: &[T]) -> Verdict {
    if found == expected {
        return Ok(());
    }
    let index = found.iter().zip(expected).take_while(|(found, expected)| found == expected).count();
    let entry = |list: &[T]| list.get(index).map_or("nothing".into(), |entry| format!("{entry:?}"));
    Err(format!("has wrong {name}: entry {index} is {}, but should be {}", entry(found), entry(expected)))
}
