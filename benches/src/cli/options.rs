//! The command line, and the scenes and method that it asks for. Every scene is vetted before the first one runs.

use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;

use super::changes::Changes;
use super::costs::CostOptions;
use super::soak::SoakOptions;
use super::targets::TargetOptions;
use super::values::{self, MAX_TICKS};
use crate::driver::{Precision, Settings, Simd};
use crate::measure::{DEFAULT_PEER_SECONDS, DEFAULT_SAMPLE, DEFAULT_TICKS, Method};
use crate::scene::{DEFAULT_SEED, Scene};
use crate::{Error, Result};

const MAX_SAMPLE: u64 = 10_000;

const EXAMPLES: &str = "\
Numbers may be written as 1000000, 1_000_000, 1,000,000, 1e6, 1000k or 1M. Lengths may end in mm, cm, m or km, and \
times in ms or s.

The exit status is 1 if a run fails, finds a wrong result or misses a bar, and 2 for a bad option.

Examples. In the repository, `cargo run --release --` stands for `presence-bench`.
  presence-bench                              city: a million humans
  presence-bench all --json                   the main scenes, as JSON
  presence-bench --humans 100k                a tenth of the city
  presence-bench --radius 250 --count-only    large sensors that only count
  presence-bench dense --simd scalar -j 1     no SIMD, one thread
  presence-bench features                     boxes, sweeps and realms
  presence-bench boxes --linger 2 --svg       a patch from above, in world.svg
  presence-bench --peers                      beside a grid, kiddo, parry and Rapier
  presence-bench targets idle memory          two figures against their bars
  presence-bench costs cones dwell            what those two options cost
  presence-bench soak --minutes 30            half an hour of bots with probes";

/// Times Presence through its C entry points, and checks its results by brute force.
///
/// A tick's time is what a game pays: the set calls, from arrays of xyz floats, and presence_tick. Moving the scene
/// and checking it are not timed.
#[derive(Debug, Parser)]
#[command(name = "presence-bench", version, after_help = EXAMPLES, args_override_self = true)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub(super) struct Options {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// The scenes to run. `all` is the eleven main ones, `lopsided` three more, and `features` is boxes, swept,
    /// realms and tiled. See --list
    #[arg(value_name = "SCENE", default_value = "city", value_parser = values::scenes)]
    scenes: Vec<values::Scenes>,

    /// Describe the scenes, and run none
    #[arg(short, long, conflicts_with_all = ["scenes", "Changes", "peers"])]
    pub list: bool,

    /// Print only JSON: an array with one object for each scene
    #[arg(long)]
    pub json: bool,

    /// Print only a Markdown table, with one row for each scene
    #[arg(long, conflicts_with_all = ["json", "list"])]
    pub markdown: bool,

    /// Also draw the mean ticks as a bar chart
    #[arg(long, value_name = "FILE.svg", conflicts_with = "list")]
    pub chart: Option<PathBuf>,

    /// Time nothing, and draw a patch of the scene from above after its ticks. Name the scene before this option
    #[arg(long, value_name = "FILE.svg", num_args = 0..=1, default_missing_value = "world.svg")]
    #[arg(conflicts_with_all = ["list", "json", "markdown", "chart", "peers"])]
    pub svg: Option<PathBuf>,

    /// The side of that patch
    #[arg(long, value_name = "METRES", default_value = "100", requires = "svg")]
    #[arg(allow_hyphen_values = true, value_parser = values::side)]
    pub patch: f32,

    /// Also time a grid, kiddo, parry's Bvh, Rapier on base, shard and city, and a plain loop on small scenes. Needs
    /// the cargo feature `peers`
    #[arg(long)]
    peers: bool,

    #[command(flatten, next_help_heading = "Changes to the scene")]
    changes: Changes,

    /// Ticks to time, after the first and any warm-up
    #[arg(short, long, help_heading = "Method", value_name = "N", default_value_t = DEFAULT_TICKS)]
    #[arg(allow_hyphen_values = true, value_parser = values::whole::<u64>(1..=MAX_TICKS))]
    ticks: u64,

    /// A peer stops early once its ticks have taken this long, but plays at least four, or two if those take seconds
    #[arg(long, help_heading = "Method", value_name = "SECONDS", default_value_t = DEFAULT_PEER_SECONDS)]
    #[arg(allow_hyphen_values = true, value_parser = values::seconds, requires = "peers")]
    peer_time: f64,

    /// Decides every place, heading, radius and mask
    #[arg(long, help_heading = "Method", value_name = "N", default_value_t = DEFAULT_SEED)]
    #[arg(allow_hyphen_values = true, value_parser = values::whole::<u64>(0..=u64::MAX))]
    seed: u64,

    /// Sensors to check by brute force in every tick
    #[arg(long, help_heading = "Method", value_name = "N", default_value_t = DEFAULT_SAMPLE)]
    #[arg(allow_hyphen_values = true, value_parser = values::whole::<u32>(0..=MAX_SAMPLE))]
    sample: u32,

    /// The most threads, for peers too. `all` or 0 is one for each core
    #[arg(short = 'j', long, help_heading = "Library", value_name = "N", default_value = "all")]
    #[arg(allow_hyphen_values = true, value_parser = values::threads)]
    threads: u32,

    /// The scan's back end: best, scalar, 128 (SSE2 or NEON) or avx2
    #[arg(long, help_heading = "Library", value_name = "NAME")]
    #[arg(default_value = "best", value_parser = values::simd)]
    pub simd: Simd,

    /// The world's precision: f32 or f64. The host sends floats to both
    #[arg(long, help_heading = "Library", value_name = "TYPE", default_value = "f32", value_parser = values::precision)]
    precision: Precision,

    /// The most members of all sensors together [default: the library's]
    #[arg(long, help_heading = "Library", value_name = "N")]
    #[arg(allow_hyphen_values = true, value_parser = values::whole::<u64>(1..=u64::MAX))]
    max_pairs: Option<u64>,
}

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Measure the library's targets, print a Markdown table of figures and bars, and fail if a bar is missed
    Targets(TargetOptions),
    /// Print a Markdown table of what each shape and option costs, as a multiple of city's tick, and what a query costs
    Costs(CostOptions),
    /// Let bots play under interest management in a small and a large world, print their probes' lines, and fail on
    /// any fault
    Soak(SoakOptions),
}

impl Options {
    pub fn method(&self) -> Method {
        let Self { ticks, seed, sample, peers, threads, simd, precision, .. } = *self;
        let settings = Settings { threads, simd, precision, max_pairs: self.max_pairs.unwrap_or(0), flags: 0 };
        Method { ticks, seed, sample, settings, peers, peer_time: Duration::from_secs_f64(self.peer_time) }
    }

    /// The scenes to run, each once, with the changes made.
    pub fn scenes(&self) -> Result<Vec<Scene>> {
        if self.peers {
            self.vet_for_peers()?;
        }
        let mut scenes: Vec<Scene> = Vec::new();
        for named in self.scenes.iter().flat_map(|list| &list.0) {
            if scenes.iter().all(|scene| scene.name != named.name) {
                scenes.push(self.changes.apply(*named)?);
            }
        }
        Ok(scenes)
    }

    fn vet_for_peers(&self) -> Result {
        let obstacle = if let Some(linger) = self.changes.linger.filter(|&linger| linger > 0.0) {
            format!("--peers cannot follow --linger {linger}: the peers keep no clocks")
        } else if self.changes.count_only {
            "--peers cannot follow --count-only: the peers always list members".into()
        } else if self.precision == Precision::F64 {
            "--peers cannot follow --precision f64: the peers compute in f32".into()
        } else if !cfg!(feature = "peers") {
            "--peers needs a build with the cargo feature `peers`: add --features peers to cargo install or run".into()
        } else {
            return Ok(());
        };
        Err(Error::Options(obstacle))
    }
}
