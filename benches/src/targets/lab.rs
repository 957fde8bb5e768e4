//! How each figure is measured. The bars are not known here.

use std::hint::black_box;
use std::time::Instant;

use indicatif::ProgressBar;
use presence::PRESENCE_UNSUPPORTED;

use super::floor;
use super::pair_loop::PairLoop;
use super::race::{Runner, race, race_against};
use super::row::{Row, Size};
use crate::driver::{Settings, Simd};
use crate::figures::{bytes, grouped, short, time};
use crate::host::Host;
use crate::measure::{Method, measure};
use crate::pool::thread_pool;
use crate::report::milliseconds;
use crate::scene::{DT, Scene};
use crate::{Error, Result};

/// Idle ticks for one reading of the clock, which costs about as much as one of them.
const IDLE_TICKS: u32 = 200;

pub(super) const NEEDS_PEERS: &str = "needs the cargo feature `peers`";

pub(super) struct Lab<'a> {
    pub method: &'a Method,
    pub most_rows: Option<u32>,
    pub progress: &'a ProgressBar,
}

impl Lab<'_> {
    pub fn scene(&self, name: &str) -> Scene {
        let scene = Scene::named(name).expect("the scene exists");
        self.most_rows.map_or(scene, |rows| scene.shrunk_to(rows))
    }

    pub fn start(&self, scene: Scene) -> Result<Runner> {
        Runner::start(&scene, self.method.settings, self.method)
    }

    /// Each batch follows a tick in which everyone moved, so whatever that leaves to do later is counted.
    pub fn idle(&self, name: &str) -> Result<Row> {
        let mut runners = [self.start(self.scene(name))?];
        let batch_ms = race_against(&mut runners, self.method.ticks, self.progress, |runners| {
            let start = Instant::now();
            (0..IDLE_TICKS).try_for_each(|_| runners[0].host.world.tick(DT))?;
            Ok(start.elapsed())
        })?;
        let basis = format!("the median batch of {IDLE_TICKS}");
        Ok(Row::new(format!("An idle tick in `{name}`"), batch_ms * 1e3 / f64::from(IDLE_TICKS), " µs", basis))
    }

    pub fn memory(&self) -> Result<Row> {
        let mut runners = [self.start(self.scene("city"))?];
        race(&mut runners, self.method.ticks, self.progress)?;
        Ok(Row::new("The memory of `city`", runners[0].memory_bytes as f64 / 1e6, " MB", "the most after any tick"))
    }

    /// Both get the same warm-up, so that neither is timed with a fresher spatial order.
    pub fn beside_city(&self, what: &str, scene: Scene) -> Result<Row> {
        let city = Scene { warm_up_ticks: scene.warm_up_ticks, ..self.scene("city") };
        self.duel(&format!("{what} / `city`"), [self.start(scene)?, self.start(city)?])
    }

    pub fn beside(&self, name: &str, reference: &str) -> Result<Row> {
        let runners = [self.start(self.scene(name))?, self.start(self.scene(reference))?];
        self.duel(&format!("`{name}` / `{reference}`"), runners)
    }

    pub fn city_with(&self, what: &str, settings: [Settings; 2]) -> Result<Row> {
        let [first, second] = settings.map(|settings| Runner::start(&self.scene("city"), settings, self.method));
        self.duel(what, [first?, second?])
    }

    fn duel(&self, what: &str, mut runners: [Runner; 2]) -> Result<Row> {
        race(&mut runners, self.method.ticks, self.progress)?;
        let [first, second] = &runners;
        let size = Some(Size { counted: first.host.world.results().counted(), memory_bytes: first.memory_bytes });
        Ok(Row { size, ..ratio(what, first.mean_ms(), second.mean_ms()) })
    }

    /// The share of the work of `city` that only the calling thread does.
    pub fn serial_share(&self, settings: Settings) -> Result<Row> {
        let (mut host, _) = Host::start(&self.scene("city"), self.method.seed, settings)?;
        let (mut all_ms, mut shared_ms) = (0.0, 0.0);
        for _ in 0..self.method.ticks {
            all_ms += milliseconds(host.tick()?.total);
            shared_ms += host.world.stats()?.parallel_seconds * 1e3;
        }
        let [all_ms, shared_ms] = [all_ms, shared_ms].map(|sum| sum / self.method.ticks as f64);
        Ok(serial_share(all_ms - shared_ms, shared_ms, settings.threads))
    }

    /// Peers replay the library's ticks, so these two sides run one after the other.
    pub fn beside_peers(&self, name: &str) -> Result<Row> {
        let what = format!("The fastest peer / ours, on `{name}`");
        if !cfg!(feature = "peers") {
            return Ok(Row::skipped(what, NEEDS_PEERS));
        }
        let report = measure(&self.scene(name), &Method { peers: true, ..*self.method }, self.progress)?;
        let peer = report.fastest_peer().expect("the grid runs on every scene");
        let row = ratio(&what, peer.tick_ms.mean, report.tick_ms.mean);
        Ok(Row { basis: format!("{}; {}, indexing the {}", row.basis, peer.name, peer.indexed), ..row })
    }

    /// The mean milliseconds of the `grid` peer's tick on a scene.
    #[cfg(feature = "peers")]
    pub fn grid_ms(&self, name: &str) -> Result<Option<f64>> {
        use crate::peers::{self, Peer};

        let method = Method { peers: true, ..*self.method };
        let (report, trace) = crate::measure::measure_presence(&self.scene(name), &method, self.progress)?;
        let report = peers::measure(&[Peer::Grid], report, &trace, method.peer_time, self.progress)?;
        Ok(report.fastest_peer().map(|peer| peer.tick_ms.mean))
    }

    /// There is none without the peers.
    #[cfg(not(feature = "peers"))]
    pub fn grid_ms(&self, _: &str) -> Result<Option<f64>> {
        Ok(None)
    }

    /// The speed at a radius of 250 m, and the memory beside that at 25 m.
    pub fn count_only(&self) -> Result<[Row; 2]> {
        let start = |radius| self.start(Scene { radius: [radius; 2], count_only: true, ..self.scene("city") });
        let mut runners = [start(250.0)?, start(25.0)?];
        let (pairs, threads) = (PairLoop::new(), runners[0].host.world.stats()?.threads);
        let pool = thread_pool(threads)?;
        let loop_ms = race_against(&mut runners, self.method.ticks, self.progress, |_| {
            let start = Instant::now();
            black_box(pool.install(|| pairs.as_ref().map(PairLoop::run)));
            Ok(start.elapsed())
        })?;

        let [large, small] = &runners;
        let what = "Testing each counted pair with AVX2 / count-only `city` at radius 250";
        let speed = if pairs.is_some() {
            let pairs_per_ms = (PairLoop::PAIRS * u64::from(threads)) as f64 / loop_ms;
            beside_pair_loop(what, large.host.world.results().counted(), pairs_per_ms, large.mean_ms())
        } else {
            Row::skipped(what, "needs AVX2")
        };
        let growth = large.memory_bytes as f64 / small.memory_bytes as f64;
        let basis = format!("{} / {}", bytes(large.memory_bytes), bytes(small.memory_bytes));
        Ok([speed, Row::new("The memory of count-only `city` at radius 250 / at 25", growth, "×", basis)])
    }

    /// The floor, and `city` as a multiple of it.
    pub fn floor(&self) -> Result<[Row; 2]> {
        let mut runners = [self.start(self.scene("city"))?];
        let pool = thread_pool(runners[0].host.world.stats()?.threads)?;
        let floor_ms = race_against(&mut runners, self.method.ticks, self.progress, |runners| {
            let (positions, start) = (&runners[0].host.play.humans.positions, Instant::now());
            black_box(pool.install(|| floor::read(positions)));
            Ok(start.elapsed())
        })?;
        let size = bytes(size_of_val(runners[0].host.play.humans.positions.as_slice()) as u64);
        let floor = Row::new("The floor: reading the positions of `city` once", floor_ms, " ms", size);
        Ok([floor, ratio("`city` / the floor", runners[0].mean_ms(), floor_ms)])
    }

    pub fn back_ends(&self, name: &str) -> Result<Vec<Row>> {
        let what = |simd: Simd| format!("`{name}` on {}", simd.name());
        let (mut runners, mut back_ends, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
        for simd in [Simd::Scalar, Simd::Bits128, Simd::Avx2] {
            match Runner::start(&self.scene(name), Settings { simd, ..self.method.settings }, self.method) {
                Err(Error::Library { status: PRESENCE_UNSUPPORTED, .. }) => {
                    skipped.push(Row::skipped(what(simd), "it cannot run here"))
                }
                runner => {
                    runners.push(runner?);
                    back_ends.push(simd);
                }
            }
        }
        race(&mut runners, self.method.ticks, self.progress)?;
        let row = |(runner, simd): (&Runner, Simd)| {
            let basis = format!("{}× as fast as scalar", short(runners[0].mean_ms() / runner.mean_ms()));
            Row::new(what(simd), runner.mean_ms(), " ms", basis)
        };
        Ok(runners.iter().zip(back_ends).map(row).chain(skipped).collect())
    }
}

pub(super) fn ratio(what: &str, first_ms: f64, second_ms: f64) -> Row {
    Row::new(what, first_ms / second_ms, "×", format!("{} / {}", time(first_ms), time(second_ms)))
}

fn serial_share(serial_ms: f64, shared_ms: f64, threads: u32) -> Row {
    let share = serial_ms / (serial_ms + shared_ms * f64::from(threads));
    let basis = format!("{} on one thread, and {} on {threads}", time(serial_ms), time(shared_ms));
    Row::new("The serial share of the work of `city`", 100.0 * share, "%", basis)
}

fn beside_pair_loop(what: &str, counted: u64, pairs_per_ms: f64, ours_ms: f64) -> Row {
    let row = ratio(what, counted as f64 / pairs_per_ms, ours_ms);
    let rate = short(pairs_per_ms / 1e6);
    Row { basis: format!("{}; {} pairs at {rate} billion a second", row.basis, grouped(counted)), ..row }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_time_counts_once_for_each_thread() {
        assert_eq!(serial_share(1.0, 4.5, 2).figure, Some(10.0));
    }

    #[test]
    fn the_loops_time_is_the_sum_of_counts_over_its_rate() {
        let row = beside_pair_loop("", 900_000_000, 12e6, 25.0);
        assert_eq!(row.figure, Some(3.0));
        assert_eq!(row.basis, "75.0 ms / 25.0 ms; 900,000,000 pairs at 12 billion a second");
    }
}
