//! Other ways to do the library's job, each written as a careful user of it would.
//!
//! A peer is an index. The same tracker turns each into counts and ordered events, on as many threads as the library
//! had. Each peer tries an index of the humans and one of the sensors, and is timed with the faster. It replays the
//! library's ticks, and must match the fingerprint of every one.

mod bvh;
mod grid;
mod index;
mod kd_tree;
mod plain_loop;
mod tracker;

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use self::index::Index;
use self::tracker::{RowPair, Tracker};
use crate::fingerprint::Fingerprint;
use crate::progress::begin;
use crate::report::{PeerReport, Report, Times};
use crate::scene::{Play, Scene};
use crate::{Error, Result};

/// Beyond this many pairs, a tick of the plain loop takes too long to wait for.
const MOST_PAIRS_TO_LOOP: u64 = 200_000_000;

/// A side's trial lasts for at least this many ticks and this long, if the run does.
const TRIAL: (usize, Duration) = (3, Duration::from_millis(50));

/// A way to find who is near what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peer {
    /// A uniform grid in scalar code.
    Grid,
    /// The k-d tree of the kiddo crate.
    Kiddo,
    /// The bounding volume hierarchy of the parry crate.
    Bvh,
    /// No index at all.
    Loop,
}

/// What a peer indexes. The other side asks the questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Each sensor looks for humans.
    Humans,
    /// Each human looks for sensors.
    Sensors,
}

impl Peer {
    /// Every peer.
    pub const ALL: [Self; 4] = [Self::Grid, Self::Kiddo, Self::Bvh, Self::Loop];

    /// Its name in a report.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Kiddo => "kiddo",
            Self::Bvh => "parry Bvh",
            Self::Loop => "loop",
        }
    }

    /// The sides that are worth a trial.
    fn sides(self, scene: &Scene) -> &'static [Side] {
        match self {
            Self::Loop if u64::from(scene.humans) * u64::from(scene.sensors) > MOST_PAIRS_TO_LOOP => &[],
            // An index of centres must be searched as far as the largest radius, which giants make hopeless.
            Self::Grid | Self::Kiddo if scene.giants.is_some() => &[Side::Humans],
            _ => &[Side::Humans, Side::Sensors],
        }
    }
}

/// Runs every peer that can finish, on the scene of `ours`. The fingerprints are of each of its ticks, from the first.
pub fn measure(ours: &Report, fingerprints: &[Fingerprint], progress: &ProgressBar) -> Result<Vec<PeerReport>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(ours.threads as usize).build();
    let pool = pool.map_err(|error| Error::Options(format!("--threads {}: {error}", ours.threads)))?;
    pool.install(|| {
        let replay = Replay::new(&ours.scene, ours.seed, fingerprints, progress)?;
        let mut reports = Vec::new();
        for peer in Peer::ALL {
            begin(progress, peer.name(), ours.ticks);
            let Some(side) = replay.faster_side(peer)? else { continue };
            let mut times = replay.run(peer, side, |_| {
                progress.inc(1);
                true
            })?;
            let tick_ms = Times::new(&mut times);
            let indexed = if side == Side::Humans { "humans" } else { "sensors" };
            reports.push(PeerReport { name: peer.name(), indexed, tick_ms, ratio: tick_ms.mean / ours.tick_ms.mean });
        }
        Ok(reports)
    })
}

/// The state just before the timed ticks, from which every peer sets out.
#[derive(Debug)]
pub struct Replay<'a> {
    play: Play,
    members: Vec<RowPair>,
    fingerprints: &'a [Fingerprint],
}

impl<'a> Replay<'a> {
    /// Has the grid play the first tick and the warm-up, so that the slower peers need not.
    pub fn new(scene: &Scene, seed: u64, fingerprints: &'a [Fingerprint], progress: &ProgressBar) -> Result<Self> {
        begin(progress, "warming up peers", scene.warm_up_ticks);
        let mut play = Play::new(scene, seed);
        let mut tracker = Tracker::<grid::Grid>::new(&play, Side::Humans, &[]);
        loop {
            tracker.tick(&play);
            compare(Peer::Grid, &play, &tracker, fingerprints)?;
            if play.tick == scene.warm_up_ticks {
                return Ok(Self { play, members: tracker.members(), fingerprints });
            }
            play.advance();
            progress.inc(1);
        }
    }

    /// Times a peer's ticks, until the fingerprints end or `go_on` says no to the times so far.
    pub fn run(&self, peer: Peer, side: Side, go_on: impl Fn(&[Duration]) -> bool) -> Result<Vec<Duration>> {
        match peer {
            Peer::Grid => self.run_with::<grid::Grid>(peer, side, go_on),
            Peer::Kiddo if self.play.scene.up_axis.is_some() => self.run_with::<kd_tree::KdTree<2>>(peer, side, go_on),
            Peer::Kiddo => self.run_with::<kd_tree::KdTree<3>>(peer, side, go_on),
            Peer::Bvh => self.run_with::<bvh::Hierarchy>(peer, side, go_on),
            Peer::Loop => self.run_with::<plain_loop::PlainLoop>(peer, side, go_on),
        }
    }

    fn run_with<I: Index>(&self, peer: Peer, side: Side, go_on: impl Fn(&[Duration]) -> bool) -> Result<Vec<Duration>> {
        let mut play = self.play.clone();
        let mut tracker = Tracker::<I>::new(&play, side, &self.members);
        let mut times = Vec::new();
        for _ in play.tick as usize + 1..self.fingerprints.len() {
            play.advance();
            let start = Instant::now();
            tracker.tick(&play);
            times.push(start.elapsed());
            compare(peer, &play, &tracker, self.fingerprints)?;
            if !go_on(&times) {
                break;
            }
        }
        Ok(times)
    }

    fn faster_side(&self, peer: Peer) -> Result<Option<Side>> {
        let mut trials = Vec::new();
        for &side in peer.sides(&self.play.scene) {
            let times =
                self.run(peer, side, |times| times.len() < TRIAL.0 || times.iter().sum::<Duration>() < TRIAL.1)?;
            trials.push((side, times.into_iter().min()));
        }
        Ok(trials.into_iter().min_by_key(|&(_, best_time)| best_time).map(|(side, _)| side))
    }
}

fn compare<I>(peer: Peer, play: &Play, tracker: &Tracker<I>, fingerprints: &[Fingerprint]) -> Result {
    let theirs = Fingerprint::new(&play.sensors.ids, &tracker.counts, &tracker.enters, &tracker.leaves);
    match fingerprints[play.tick as usize].difference(&theirs) {
        Some(difference) => Err(Error::Mismatch { judge: peer.name(), tick: play.tick, difference }),
        None => Ok(()),
    }
}
