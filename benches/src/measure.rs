//! Runs one scene from its first tick to its report. Only [`Host`] and the peers hold a clock: moving the scene,
//! checking it and drawing progress all happen between the timed parts.

use std::time::Duration;

use indicatif::ProgressBar;

use crate::Result;
use crate::check::Check;
use crate::driver::{Settings, Simd};
use crate::fingerprint::{Fingerprint, Trace};
use crate::host::Host;
use crate::progress::begin;
use crate::report::{Checked, Report, Split, Times, milliseconds};
use crate::scene::{DEFAULT_SEED, Scene};

/// The timed ticks of a run that names no number: enough for work that is only done now and then to count.
pub const DEFAULT_TICKS: u64 = 120;

/// The sensors that are checked in a run that names no number.
pub const DEFAULT_SAMPLE: u32 = 32;

/// The seconds of ticks that a peer gets in a run that names no number.
pub const DEFAULT_PEER_SECONDS: f64 = 1.0;

/// How to run a scene.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// The ticks to time, after the first and the scene's warm-up. At least 1.
    pub ticks: u64,
    /// Decides the scene's random choices.
    pub seed: u64,
    /// The sensors to check by brute force.
    pub sample: u32,
    /// For the library's world. Peers get as many threads as it does.
    pub settings: Settings,
    /// Whether to run the peers too. It needs the `peers` feature.
    pub peers: bool,
    /// A peer stops early once its ticks have taken this long.
    pub peer_time: Duration,
}

impl Default for Method {
    fn default() -> Self {
        Self {
            ticks: DEFAULT_TICKS,
            seed: DEFAULT_SEED,
            sample: DEFAULT_SAMPLE,
            settings: Settings::default(),
            peers: false,
            peer_time: Duration::from_secs_f64(DEFAULT_PEER_SECONDS),
        }
    }
}

/// Plays, checks and times a scene.
pub fn measure(scene: &Scene, method: &Method, progress: &ProgressBar) -> Result<Report> {
    let (report, trace) = measure_presence(scene, method, progress)?;
    #[cfg(feature = "peers")]
    if method.peers {
        return crate::peers::measure(&crate::peers::Peer::ALL, report, &trace, method.peer_time, progress);
    }
    drop(trace);
    Ok(report)
}

/// The library's part of a run. If peers are to follow, it also records what they need.
pub fn measure_presence(scene: &Scene, method: &Method, progress: &ProgressBar) -> Result<(Report, Trace)> {
    begin(progress, "setting up", scene.warm_up_ticks + method.ticks);
    let (mut host, first) = Host::start(scene, method.seed, method.settings)?;
    let mut check = Check::new(&host.play, method.settings.precision, method.sample);
    let mut fingerprints = Vec::new();
    let mut inspect = |Host { play, world }: &Host| {
        let results = world.results();
        if method.peers {
            fingerprints.push(Fingerprint::new(results.sensor_ids, results.counts, results.enters, results.leaves));
        }
        check.tick(play, results, |sensor| world.members(sensor))
    };
    inspect(&host)?;

    progress.set_message("warming up");
    for _ in 0..scene.warm_up_ticks {
        host.tick()?;
        inspect(&host)?;
        progress.inc(1);
    }
    let members = || host.play.sensors.ids.iter().map(|&sensor| host.world.members(sensor)).collect();
    let warm_members = (method.peers && scene.warm_up_ticks > 0).then(members).transpose()?;

    progress.set_message("timing");
    let mut times = Vec::new();
    let mut sums = Sums::default();
    for _ in 0..method.ticks {
        let cost = host.tick()?;
        times.push(cost.total);
        sums.set_ms += milliseconds(cost.set);
        sums.add(&host)?;
        inspect(&host)?;
        progress.inc(1);
    }

    let mean = |sum: f64| sum / method.ticks as f64;
    let stats = host.world.stats()?;
    let tick_ms = Times::new(&mut times);
    let [set, order, scan, events] = [sums.set_ms, sums.order_ms, sums.scan_ms, sums.event_ms].map(mean);
    let report = Report {
        scene: *scene,
        seed: method.seed,
        ticks: method.ticks,
        simd: Simd::in_use(&stats),
        precision: method.settings.precision,
        threads: stats.threads,
        threads_started: stats.threads_started,
        first_tick_ms: milliseconds(first.total),
        tick_ms,
        split_ms: Split { set, order, scan, events, other: (tick_ms.mean - set - order - scan - events).max(0.0) },
        members: stats.members,
        counted: host.world.results().counted(),
        enters_per_tick: mean(sums.enters as f64),
        leaves_per_tick: mean(sums.leaves as f64),
        passes_per_tick: mean(sums.passes as f64),
        pairs_tested_per_tick: mean(sums.pairs_tested),
        memory_bytes: sums.peak_memory_bytes,
        checked: Checked { sensors: check.sensors(), events: check.events() },
        peers: Vec::new(),
        skipped_peers: Vec::new(),
    };
    Ok((report, Trace { fingerprints, warm_members }))
}

/// Totals over the timed ticks.
#[derive(Default)]
struct Sums {
    set_ms: f64,
    order_ms: f64,
    scan_ms: f64,
    event_ms: f64,
    enters: u64,
    leaves: u64,
    passes: u64,
    pairs_tested: f64,
    peak_memory_bytes: u64,
}

impl Sums {
    fn add(&mut self, host: &Host) -> Result {
        let (stats, results) = (host.world.stats()?, host.world.results());
        self.order_ms += stats.order_seconds * 1e3;
        self.scan_ms += stats.scan_seconds * 1e3;
        self.event_ms += stats.event_seconds * 1e3;
        self.enters += results.enters.len() as u64;
        self.leaves += results.leaves.len() as u64;
        self.passes += results.passes.len() as u64;
        self.pairs_tested += stats.pairs_tested as f64;
        self.peak_memory_bytes = self.peak_memory_bytes.max(stats.memory_bytes);
        Ok(())
    }
}
