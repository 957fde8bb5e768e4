//! What a run found. The field names are those of the JSON output.

use std::time::Duration;

use serde::Serialize;

use crate::driver::{Precision, Simd};
use crate::scene::Scene;

/// One scene's figures. Means are over the timed ticks.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// What was played, with any custom sizes.
    pub scene: Scene,
    /// The seed that it was played with.
    pub seed: u64,
    /// How many ticks were timed.
    pub ticks: u64,
    /// The back end that the library used.
    pub simd: Simd,
    /// The world's precision.
    pub precision: Precision,
    /// The most threads that the library could use.
    pub threads: u32,
    /// The threads that it started: none for a small world.
    pub threads_started: u32,
    /// Adding every row, and the tick in which every member enters.
    pub first_tick_ms: f64,
    /// The set calls and `presence_tick` together.
    pub tick_ms: Times,
    /// The parts of the mean tick.
    pub split_ms: Split,
    /// The members of all sensors at the last tick.
    pub members: u64,
    /// The sum of all counts at the last tick, which includes count-only sensors.
    pub counted: u64,
    /// The mean number of enters.
    pub enters_per_tick: f64,
    /// The mean number of leaves.
    pub leaves_per_tick: f64,
    /// The mean number of passes through swept sensors.
    pub passes_per_tick: f64,
    /// The mean number of distances computed.
    pub pairs_tested_per_tick: f64,
    /// The most that the world held after any timed tick.
    pub memory_bytes: u64,
    /// How much brute force confirmed.
    pub checked: Checked,
    /// Empty unless peers were asked for.
    pub peers: Vec<PeerReport>,
    /// The peers that were asked for, but do not suit the scene.
    pub skipped_peers: Vec<SkippedPeer>,
}

/// The spread of tick times. Percentiles are by nearest rank.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Times {
    pub mean: f64,
    pub median: f64,
    pub p98: f64,
    pub worst: f64,
}

/// Where a tick's time goes.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Split {
    /// The set and remove calls.
    pub set: f64,
    /// Bringing the spatial order up to date.
    pub order: f64,
    /// Testing distances.
    pub scan: f64,
    /// Ordering the events and writing the results.
    pub events: f64,
    /// What `presence_tick` took beyond its own account of those three stages.
    pub other: f64,
}

/// The reach of the brute-force check.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Checked {
    /// The sensors that it followed through every tick.
    pub sensors: usize,
    /// Their enters, leaves and passes.
    pub events: u64,
}

/// A peer whose counts and events equalled the library's in every tick that it played.
#[derive(Clone, Debug, Serialize)]
pub struct PeerReport {
    /// Which peer.
    pub name: &'static str,
    /// The side that it indexed: "humans", "sensors" or "humans and sensors".
    pub indexed: &'static str,
    /// How many of the timed ticks it played: only the first few, if it is slow.
    pub ticks: u64,
    /// Its time for those.
    pub tick_ms: Times,
    /// Its mean over the library's: above 1, the library is the faster.
    pub ratio: f64,
}

/// A peer that did not run.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SkippedPeer {
    /// Which peer.
    pub name: &'static str,
    /// Why not.
    pub reason: &'static str,
}

impl Report {
    /// The peer of this name, if it ran.
    pub fn peer(&self, name: &str) -> Option<&PeerReport> {
        self.peers.iter().find(|peer| peer.name == name)
    }

    /// The peer with the least mean, if any ran.
    pub fn fastest_peer(&self) -> Option<&PeerReport> {
        self.peers.iter().min_by(|a, b| a.tick_ms.mean.total_cmp(&b.tick_ms.mean))
    }

    /// Every peer that ran in any of these, once.
    pub fn peer_names(reports: &[Self]) -> Vec<&'static str> {
        let mut names = Vec::new();
        for peer in reports.iter().flat_map(|report| &report.peers) {
            if !names.contains(&peer.name) {
                names.push(peer.name);
            }
        }
        names
    }
}

impl Times {
    /// Sums up at least one time, in milliseconds. It sorts them.
    pub fn new(times: &mut [Duration]) -> Self {
        times.sort_unstable();
        let percentile = |percent: usize| milliseconds(times[(times.len() * percent).div_ceil(100) - 1]);
        let mean = milliseconds(times.iter().sum()) / times.len() as f64;
        Self { mean, median: percentile(50), p98: percentile(98), worst: percentile(100) }
    }
}

pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::{Method, measure};

    impl Report {
        /// A report with these means, in which the p98 is 1.5 times the median and the memory is 2.5 MB.
        pub(crate) fn given(scene: &str, mean: f64, peers: &[(&'static str, f64)]) -> Self {
            let times = |mean| Times { mean, median: mean, p98: 1.5 * mean, worst: 2.0 * mean };
            let peer = |&(name, theirs)| PeerReport {
                name,
                indexed: "humans",
                ticks: 1,
                tick_ms: times(theirs),
                ratio: theirs / mean,
            };
            let (scene, method) = (Scene::named(scene).unwrap().shrunk_to(1), Method { ticks: 1, ..Method::default() });
            let real = measure(&scene, &method, &indicatif::ProgressBar::hidden()).unwrap();
            Self { tick_ms: times(mean), memory_bytes: 2_500_000, peers: peers.iter().map(peer).collect(), ..real }
        }
    }

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let mut times: Vec<_> = (1..=120).rev().map(Duration::from_millis).collect();
        assert_eq!(Times::new(&mut times), Times { mean: 60.5, median: 60.0, p98: 118.0, worst: 120.0 });
        assert_eq!(Times::new(&mut times[..1]), Times { mean: 1.0, median: 1.0, p98: 1.0, worst: 1.0 });
    }
}
