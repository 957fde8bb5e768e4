//! Follows a sample of sensors by brute force, so that no wrong answer gets a time.
//!
//! Each sampled sensor is tested against every human. With a margin or a clock its members depend on the past, so the
//! check must see every tick from the first.

mod outline;
mod scan;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::mem;
use std::ops::Range;

use presence::{PRESENCE_LEFT_HUMAN_REMOVED, PRESENCE_LEFT_OUTSIDE, PresencePair};
use rayon::prelude::*;

use self::scan::{Before, Near, scan};
use crate::driver::{Precision, Results};
use crate::scene::{DT, Play};
use crate::{Error, Result};

/// Humans for one job. They fit the cache, and a small world wakes no thread that could disturb its next tick.
const BLOCK: usize = 16_384;

/// How many of a tick's passes are confirmed whether or not their sensor is in the sample.
const SPOT_CHECKS: usize = 4;

/// The sampled sensors, and what each should hold.
#[derive(Clone, Debug)]
pub struct Check {
    precision: Precision,
    watches: Vec<Watch>,
    /// Only kept for swept sensors.
    before: Option<Before>,
    members: u64,
    events: u64,
}

/// One sampled sensor.
#[derive(Clone, Debug)]
struct Watch {
    row: usize,
    /// By id, each with its clock if it is outside.
    members: BTreeMap<u64, Option<f64>>,
    /// Those that wait out the dwell time, with their clocks.
    waiting: BTreeMap<u64, f64>,
}

/// One sensor's part of a tick.
#[derive(Default)]
struct Outcome {
    count: usize,
    members: Vec<u64>,
    enters: Vec<u64>,
    leaves: Vec<(u64, u32)>,
    passes: Vec<u64>,
}

impl Check {
    /// Samples at most `sample` sensors: the largest, one that moves, one that is no sphere, and others
    /// from all over the table.
    pub fn new(play: &Play, precision: Precision, sample: u32) -> Self {
        let sensors = play.radii.len();
        let sample = sensors.min(sample as usize);
        let largest = (0..sensors).max_by(|&a, &b| play.radii[a].total_cmp(&play.radii[b]));
        let mover = play.sensors.movers.first().map(|&row| row as usize);
        let shaped = play.extras.volumes.iter().position(|volume| !volume.is_sphere());
        let spread = (0..sample).map(|nth| nth * (sensors / sample));
        let mut rows = BTreeSet::new();
        for row in largest.into_iter().chain(mover).chain(shaped).chain(spread) {
            if rows.len() < sample {
                rows.insert(row);
            }
        }
        let watches =
            rows.into_iter().map(|row| Watch { row, members: BTreeMap::new(), waiting: BTreeMap::new() }).collect();
        Self { precision, watches, before: None, members: 0, events: 0 }
    }

    /// The size of the sample.
    pub fn sensors(&self) -> usize {
        self.watches.len()
    }

    /// How many enters, leaves and passes it has confirmed so far.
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
            self.events += (expected.enters.len() + expected.leaves.len() + expected.passes.len()) as u64;
        }
        self.balance(play, results).and_then(|()| self.spot_check(play, results.passes)).map_err(mismatch)?;
        if play.scene.swept {
            self.before =
                Some(Before { humans: play.humans.positions.clone(), sensors: play.sensors.positions.clone() });
        }
        Ok(())
    }

    fn scan(&self, play: &Play, sensor: usize, humans: Range<usize>) -> Vec<Near> {
        match self.precision {
            Precision::F32 => scan::<f32>(play, self.before.as_ref(), sensor, humans),
            Precision::F64 => scan::<f64>(play, self.before.as_ref(), sensor, humans),
        }
    }

    /// At walking pace passes are so rare that the sample may see none. So the first few must be crossings too.
    fn spot_check(&self, play: &Play, passes: &[PresencePair]) -> Verdict {
        let row = |ids: &[u64], id| ids.iter().position(|&known| known == id);
        for &PresencePair { sensor, human } in passes.iter().take(SPOT_CHECKS) {
            let rows = row(&play.sensors.ids, sensor).zip(row(&play.humans.ids, human));
            if !rows.is_some_and(|(sensor, row)| self.scan(play, sensor, row..row + 1).iter().any(|near| near.crossed))
            {
                return Err(format!("sensor {sensor} has a pass by human {human}, who did not cross it"));
            }
        }
        Ok(())
    }

    /// For each watch, the humans near it.
    fn find_near(&self, play: &Play) -> Vec<Vec<Near>> {
        let humans = play.humans.ids.len();
        let blocks: Vec<Vec<Vec<Near>>> = ((0..humans).into_par_iter().step_by(BLOCK))
            .map(|first| first..humans.min(first + BLOCK))
            .map(|block| self.watches.iter().map(|watch| self.scan(play, watch.row, block.clone())).collect())
            .collect();
        let mut near: Vec<Vec<Near>> = self.watches.iter().map(|_| Vec::new()).collect();
        for block in blocks {
            near.iter_mut().zip(block).for_each(|(all, some)| all.extend(some));
        }
        near
    }

    /// What must hold for all sensors together, sampled or not.
    fn balance(&mut self, play: &Play, results: Results<'_>) -> Verdict {
        let Results { sensor_ids, enters, leaves, passes, .. } = results;
        if sensor_ids.len() != play.radii.len() {
            return Err(format!("there are {} sensors, not {}", sensor_ids.len(), play.radii.len()));
        }
        if !(sensor_ids.is_sorted_by(|a, b| a < b)
            && [enters, leaves, passes].iter().all(|list| list.is_sorted_by(|a, b| a < b)))
        {
            return Err("the sensors, enters, leaves or passes are not in ascending order".into());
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

impl Watch {
    /// Applies the rules of a tick.
    fn advance(&mut self, play: &Play, renewed: &BTreeSet<u64>, near: &[Near]) -> Outcome {
        let ids = |test: fn(&Near) -> bool| near.iter().filter(move |human| test(human)).map(|human| human.id);
        let within: BTreeSet<u64> = ids(|human| human.within).collect();
        if play.scene.count_only {
            return Outcome { count: within.len(), ..Outcome::default() };
        }

        let mut waited = mem::take(&mut self.waiting);
        waited.retain(|id, _| !renewed.contains(id));
        let is_stranger =
            |id: &u64| !(self.members.contains_key(id) || waited.contains_key(id) || renewed.contains(id));
        let mut passes: Vec<u64> = ids(|human| human.crossed).filter(is_stranger).collect();
        passes.sort_unstable();

        let is_over = |clock: f64, time: f64| clock >= time * (1.0 - 1e-6);
        let within_margin: BTreeSet<u64> = ids(|human| human.within_margin).collect();
        let mut leaves = Vec::new();
        self.members.retain(|&id, clock| {
            *clock = (!within_margin.contains(&id)).then(|| clock.map_or(0.0, |seconds| seconds + DT));
            let reason = if renewed.contains(&id) {
                PRESENCE_LEFT_HUMAN_REMOVED
            } else if clock.is_some_and(|seconds| is_over(seconds, play.scene.linger)) {
                PRESENCE_LEFT_OUTSIDE
            } else {
                return true;
            };
            leaves.push((id, reason));
            false
        });

        let mut enters = Vec::new();
        for id in within.into_iter().filter(|id| !self.members.contains_key(id)) {
            let clock = waited.get(&id).map_or(0.0, |seconds| seconds + DT);
            if is_over(clock, play.scene.dwell) {
                enters.push(id);
            } else {
                self.waiting.insert(id, clock);
            }
        }
        self.members.extend(enters.iter().map(|&id| (id, None)));
        Outcome { count: self.members.len(), members: self.members.keys().copied().collect(), enters, leaves, passes }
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
            passes: own(results.passes).map(|nth| results.passes[nth].human).collect(),
        })
    }

    fn compare(&self, expected: &Self) -> Verdict {
        compare_lists("enters", &self.enters, &expected.enters)?;
        compare_lists("leaves (human, reason)", &self.leaves, &expected.leaves)?;
        compare_lists("passes", &self.passes, &expected.passes)?;
        compare_lists("members", &self.members, &expected.members)?;
        if self.count != expected.count {
            return Err(format!("has a count of {}, not {}", self.count, expected.count));
        }
        Ok(())
    }
}

/// Names the first entry that differs.
pub(crate) fn compare_lists<T: Debug + PartialEq>(name: &str, found: &[T], expected: &[T]) -> Verdict {
    if found == expected {
        return Ok(());
    }
    let index = found.iter().zip(expected).take_while(|(found, expected)| found == expected).count();
    let entry = |list: &[T]| list.get(index).map_or("nothing".into(), |entry| format!("{entry:?}"));
    Err(format!("has wrong {name}: entry {index} is {}, but should be {}", entry(found), entry(expected)))
}
