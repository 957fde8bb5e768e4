//! The peers of the sensors, and how they are timed.
//!
//! Most peers are an index, which the same tracker turns into counts and ordered events. Each tries an index of the
//! humans and one of the sensors, and reports the faster. Rapier does the whole job itself. A peer has as many threads
//! as the library had. It replays the library's ticks for as long as it is allowed, and must match the fingerprint of
//! every one.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::index::Index;
use super::outcome::{Follower, Outcome, RowPair};
use super::side::Side;
use super::tracker::Tracker;
use super::{bvh, grid, kd_tree, patience, plain_loop, rapier};
use crate::fingerprint::{Fingerprint, Trace};
use crate::pool::thread_pool;
use crate::progress::begin;
use crate::report::{PeerReport, Report, SkippedPeer, Times};
use crate::scene::{Play, Scene};
use crate::{Error, Result};

/// Beyond this many pairs, a tick of the plain loop takes too long to wait for.
const MOST_PAIRS_TO_LOOP: u64 = 200_000_000;

/// A physics engine's sensors are an option only for plain scenes. Elsewhere they would add minutes, and no insight.
const SCENES_FOR_RAPIER: [&str; 3] = ["base", "shard", "city"];

/// Rapier keeps several records for each pair of boxes that overlap, so more members than this take gigabytes.
const MOST_MEMBERS_FOR_RAPIER: u64 = 5_000_000;

/// A way to find who is near what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peer {
    /// A uniform grid in scalar code.
    Grid,
    /// The k-d tree of the kiddo crate.
    Kiddo,
    /// The bounding volume hierarchy of the parry crate.
    Bvh,
    /// The sensor colliders of the Rapier physics engine. They have no exit margins, and renew nobody.
    Rapier,
    /// No index at all.
    Loop,
}

impl Peer {
    /// Every peer.
    pub const ALL: [Self; 5] = [Self::Grid, Self::Kiddo, Self::Bvh, Self::Rapier, Self::Loop];

    /// Its name in a report.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Kiddo => "kiddo",
            Self::Bvh => "parry Bvh",
            Self::Rapier => "Rapier",
            Self::Loop => "loop",
        }
    }

    /// Why it does not run on a scene with so many members, if it does not.
    pub fn obstacle(self, scene: &Scene, members: u64) -> Option<&'static str> {
        let pairs = u64::from(scene.humans) * u64::from(scene.sensors);
        match self {
            _ if scene.shapes.is_some() => Some("the peers only know spheres"),
            _ if scene.swept => Some("the peers find no passes"),
            _ if scene.instances.is_some() => Some("the peers know neither realms nor instances"),
            _ if scene.body_radius.max(scene.giant_body) > 0.0 => Some("the peers' humans are points"),
            _ if scene.dwell > 0.0 => Some("the peers keep no clocks"),
            _ if scene.kinds || scene.lists || scene.following => Some("the peers only filter by masks"),
            Self::Loop if pairs > MOST_PAIRS_TO_LOOP => Some("too many pairs to test them all"),
            Self::Rapier if !SCENES_FOR_RAPIER.contains(&scene.name) => {
                Some("it is slow to set up and to run, so only base, shard and city have it")
            }
            Self::Rapier if scene.exit_margin > 0.0 => Some("its sensors have no exit margin"),
            Self::Rapier if members > MOST_MEMBERS_FOR_RAPIER => Some("so many members would take it gigabytes"),
            _ => None,
        }
    }

    /// The sides that are worth a trial.
    fn sides(self, scene: &Scene) -> &'static [Side] {
        match self {
            // It has one tree for both sides, so there is nothing to choose.
            Self::Rapier => &[Side::Humans],
            // An index of centres must be searched as far as the largest radius, which giants make hopeless.
            Self::Grid | Self::Kiddo if scene.giants.is_some() => &[Side::Humans],
            _ => &[Side::Humans, Side::Sensors],
        }
    }
}

/// Adds some peers to `ours`, giving each about `allowance` to tick.
pub fn measure(
    peers: &[Peer],
    mut ours: Report,
    trace: &Trace,
    allowance: Duration,
    progress: &ProgressBar,
) -> Result<Report> {
    let mut able = Vec::new();
    for &peer in peers {
        match peer.obstacle(&ours.scene, ours.members) {
            Some(reason) => ours.skipped_peers.push(SkippedPeer { name: peer.name(), reason }),
            None => able.push(peer),
        }
    }
    if able.is_empty() {
        return Ok(ours);
    }
    thread_pool(ours.threads)?.install(|| {
        let replay = Replay::new(&ours.scene, ours.seed, trace)?;
        for peer in able {
            ours.peers.extend(replay.faster_side(peer, &ours, allowance, progress)?);
        }
        Ok(ours)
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
    /// Has the grid play the first tick, so that the slower peers need not. A warm-up would take even the grid over a
    /// minute, so the members after one are taken from the library.
    pub fn new(scene: &Scene, seed: u64, trace: &'a Trace) -> Result<Self> {
        let mut play = Play::new(scene, seed);
        (0..scene.warm_up_ticks).for_each(|_| play.advance());
        let members = if let Some(members) = &trace.warm_members {
            let rows: HashMap<&u64, u32> = play.humans.ids.iter().zip(0..).collect();
            let pairs = members.iter().zip(0..).flat_map(|(ids, sensor)| ids.iter().map(move |id| (sensor, id)));
            // An id that is nobody's is left out, and the counts of the next tick then differ.
            pairs.filter_map(|(sensor, id)| Some(RowPair { sensor, human: *rows.get(id)? })).collect()
        } else {
            let mut tracker = Tracker::<grid::Grid>::new(&play, Side::Humans, &[]);
            compare(Peer::Grid, &play, tracker.tick(&play), &trace.fingerprints)?;
            tracker.members()
        };
        Ok(Self { play, members, fingerprints: &trace.fingerprints })
    }

    /// Times a peer's ticks, until the fingerprints end or `go_on` says no to the times so far.
    pub fn run(&self, peer: Peer, side: Side, go_on: impl Fn(&[Duration]) -> bool) -> Result<Vec<Duration>> {
        let mut play = self.play.clone();
        let mut follower = match peer {
            Peer::Grid => self.tracker::<grid::Grid>(side),
            Peer::Kiddo if play.scene.up_axis.is_some() => self.tracker::<kd_tree::KdTree<2>>(side),
            Peer::Kiddo => self.tracker::<kd_tree::KdTree<3>>(side),
            Peer::Bvh => self.tracker::<bvh::Hierarchy>(side),
            Peer::Rapier => Box::new(rapier::Rapier::new(&play, &self.members)),
            Peer::Loop => self.tracker::<plain_loop::PlainLoop>(side),
        };
        let mut times = Vec::new();
        for _ in play.tick as usize + 1..self.fingerprints.len() {
            play.advance();
            let start = Instant::now();
            let outcome = follower.tick(&play);
            times.push(start.elapsed());
            compare(peer, &play, outcome, self.fingerprints)?;
            if !go_on(&times) {
                break;
            }
        }
        Ok(times)
    }

    fn tracker<I: Index + 'static>(&self, side: Side) -> Box<dyn Follower> {
        Box::new(Tracker::<I>::new(&self.play, side, &self.members))
    }

    fn faster_side(
        &self,
        peer: Peer,
        ours: &Report,
        allowance: Duration,
        progress: &ProgressBar,
    ) -> Result<Option<PeerReport>> {
        let mut best: Option<PeerReport> = None;
        for &side in peer.sides(&ours.scene) {
            begin(progress, peer.name(), ours.ticks);
            let rival_ms = best.as_ref().map(|best| best.tick_ms.mean);
            let mut times = self.run(peer, side, |times| {
                progress.inc(1);
                patience::goes_on(times, allowance, rival_ms)
            })?;
            let tick_ms = Times::new(&mut times);
            if rival_ms.is_none_or(|rival_ms| tick_ms.mean < rival_ms) {
                let indexed = match (peer, side) {
                    (Peer::Rapier, _) => "humans and sensors",
                    (_, Side::Humans) => "humans",
                    (_, Side::Sensors) => "sensors",
                };
                let (ticks, ratio) = (times.len() as u64, tick_ms.mean / ours.tick_ms.mean);
                best = Some(PeerReport { name: peer.name(), indexed, ticks, tick_ms, ratio });
            }
        }
        Ok(best)
    }
}

fn compare(peer: Peer, play: &Play, outcome: &Outcome, fingerprints: &[Fingerprint]) -> Result {
    match fingerprints[play.tick as usize].difference(&outcome.fingerprint(play)) {
        Some(difference) => Err(Error::Mismatch { judge: peer.name(), tick: play.tick, difference }),
        None => Ok(()),
    }
}
