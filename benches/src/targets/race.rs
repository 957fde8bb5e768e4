//! Several worlds that tick in turn, so that a noisy spell of the machine slows them all alike.
//!
//! Each is checked by brute force after every tick, as in any other run.

use std::time::Duration;

use indicatif::ProgressBar;

use crate::Result;
use crate::check::Check;
use crate::driver::Settings;
use crate::host::Host;
use crate::measure::Method;
use crate::progress::begin;
use crate::report::{Times, milliseconds};
use crate::scene::Scene;

/// A world in a race.
pub(super) struct Runner {
    pub host: Host,
    check: Check,
    times: Vec<Duration>,
    /// The most that it held after any timed tick.
    pub memory_bytes: u64,
}

impl Runner {
    /// Runs the first tick, and any warm-up.
    pub fn start(scene: &Scene, settings: Settings, method: &Method) -> Result<Self> {
        let (host, _) = Host::start(scene, method.seed, settings)?;
        let check = Check::new(&host.play, settings.precision, method.sample);
        let mut runner = Self { host, check, times: Vec::new(), memory_bytes: 0 };
        runner.inspect()?;
        for _ in 0..scene.warm_up_ticks {
            runner.host.tick()?;
            runner.inspect()?;
        }
        Ok(runner)
    }

    fn tick(&mut self) -> Result {
        self.times.push(self.host.tick()?.total);
        self.memory_bytes = self.memory_bytes.max(self.host.world.stats()?.memory_bytes);
        self.inspect()
    }

    fn inspect(&mut self) -> Result {
        let Host { play, world } = &self.host;
        self.check.tick(play, world.results(), |sensor| world.members(sensor))
    }

    pub fn mean_ms(&self) -> f64 {
        milliseconds(self.times.iter().sum()) / self.times.len() as f64
    }
}

/// Gives each runner so many ticks.
pub(super) fn race(runners: &mut [Runner], ticks: u64, progress: &ProgressBar) -> Result {
    race_against(runners, ticks, progress, |_| Ok(Duration::ZERO)).map(drop)
}

/// Also has `reference` time something after each round, and returns its median in milliseconds.
pub(super) fn race_against(
    runners: &mut [Runner],
    ticks: u64,
    progress: &ProgressBar,
    mut reference: impl FnMut(&mut [Runner]) -> Result<Duration>,
) -> Result<f64> {
    begin(progress, "timing", ticks);
    let mut times = Vec::new();
    for _ in 0..ticks {
        runners.iter_mut().try_for_each(Runner::tick)?;
        times.push(reference(runners)?);
        progress.inc(1);
    }
    Ok(Times::new(&mut times).median)
}
