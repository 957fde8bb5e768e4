//! The command line, and the scenes and method that it asks for. Every scene is vetted before the first one runs.

use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;
use presence::PRESENCE_MAX_ROWS;

use super::costs::CostOptions;
use super::soak::SoakOptions;
use super::targets::TargetOptions;
use super::values::{self, MAX_ROWS, MAX_TICKS, Sides};
use crate::driver::{Backend, Precision, Settings};
use crate::measure::{DEFAULT_PEER_SECONDS, DEFAULT_SAMPLE, DEFAULT_TICKS, Method};
use crate::scene::{DEFAULT_SEED, DT, Scene};
use crate::{Error, Result};

const MAX_SAMPLE: u64 = 10_000;

/// A low estimate of what a row takes in the scene and the library together.
const LEAST_BYTES_PER_ROW: u64 = 150;

const EXAMPLES: &str = "\
Numbers may be written as 1000000, 1_000_000, 1,000,000, 1e6, 1000k or 1M.

Examples, from the root of the repository:
  cargo run --release                                   city: a million humans
  cargo run --release -- all --json                     every scene, as JSON
  cargo run --release -- --humans 100k                  a tenth of the city
  cargo run --release -- --radius 250 --count-only      large sensors that only count
  cargo run --release -- dense --backend scalar -j 1    no SIMD, one thread
  cargo run --release -- features                       boxes, sweeps and realms
  cargo run --release -- boxes --linger 2 --svg         a patch from above, in world.svg
  cargo run --release -- options cones dwell            what those two options cost
  cargo run --release -- soak --minutes 30              half an hour of bots with probes
  cargo run --release --features peers -- --peers       beside a grid, kiddo, parry and Rapier
  cargo run --release --features peers -- all --peers --markdown --chart scenes.svg
  cargo run --release --features peers -- targets       figures against their bars";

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
    #[arg(short, long)]
    pub list: bool,

    /// Print only JSON: an array with one object for each scene
    #[arg(long)]
    pub json: bool,

    /// Print only a Markdown table, with one row for each scene
    #[arg(long, conflicts_with_all = ["json", "list"])]
    pub markdown: bool,

    /// Also draw the run as a chart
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

    /// The scan's instructions: best, scalar, wide (SSE2 or NEON) or avx2
    #[arg(long, visible_alias = "simd", alias = "back-end", help_heading = "Library", value_name = "NAME")]
    #[arg(default_value = "best", value_parser = values::backend)]
    pub backend: Backend,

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
    /// Print a Markdown table of what each option costs, as a multiple of city's tick, and of what a query costs
    Options(CostOptions),
    /// Let bots play under interest management in a small and a large world, print their probes' lines, and fail on
    /// any fault
    Soak(SoakOptions),
}

#[derive(Debug, clap::Args)]
struct Changes {
    /// Scale the scene to this many humans. The sensors and the world grow or shrink with them, so that it stays as
    /// crowded, unless --sensors and --world fix those
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = values::whole::<u32>(1..=MAX_ROWS))]
    humans: Option<u32>,

    /// The number of sensors
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = values::whole::<u32>(1..=MAX_ROWS))]
    sensors: Option<u32>,

    /// The world's size in metres: 500x10x300, or 500x300 to keep the height. 500 is a square, or in space a cube
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true, value_parser = values::sides)]
    world: Option<Sides>,

    /// Every sensor's radius in metres, as 10, or a range, as 2-20
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = values::length_range)]
    radius: Option<[f32; 2]>,

    /// The humans that move and are set in each tick, as 10% or 0.1
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = values::share)]
    moving_humans: Option<f64>,

    /// The same for sensors
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = values::share)]
    moving_sensors: Option<f64>,

    /// The speed of the fastest mover
    #[arg(long, value_name = "M/S", allow_hyphen_values = true, value_parser = values::speed)]
    speed: Option<f32>,

    /// How far beyond the radius a member may go
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, value_parser = values::length)]
    exit_margin: Option<f32>,

    /// How long a member stays after that
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = values::seconds)]
    linger: Option<f64>,

    /// Sensors only count, and have no members or events
    #[arg(long, conflicts_with_all = ["exit_margin", "linger"])]
    count_only: bool,

    /// Play before the timed ticks, so that margins fill with members [default: 10 for view, otherwise 0]
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = values::seconds)]
    warm_up: Option<f64>,

    /// Make z the up axis of a flat world
    #[arg(long)]
    z_up: bool,

    /// Give the library every length and speed times 100. The other options stay in metres
    #[arg(long, alias = "centimeters")]
    centimetres: bool,

    /// Park one human at 1e7, -1e7, -1e7
    #[arg(long)]
    outlier: bool,

    /// Make the world 16 times as long, with the same area
    #[arg(long)]
    thin: bool,

    /// Send ids in a steady shuffled order, which is not the one in which they were added
    #[arg(long)]
    shuffled: bool,
}

impl Options {
    pub fn method(&self) -> Method {
        let Self { ticks, seed, sample, peers, threads, backend, precision, .. } = *self;
        let settings = Settings { threads, backend, precision, max_pairs: self.max_pairs.unwrap_or(0), flags: 0 };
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
                scenes.push(self.changes.apply(*named));
            }
        }
        scenes.iter().try_for_each(vet_size)?;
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
            "--peers needs a build with the cargo feature `peers`:\n  cargo run --release --features peers -- --peers"
                .into()
        } else {
            return Ok(());
        };
        Err(Error::Options(obstacle))
    }
}

impl Changes {
    fn apply(&self, mut scene: Scene) -> Scene {
        if let Some(humans) = self.humans {
            scene = scene.scaled_to(humans);
        }
        if let Some(sides) = self.world {
            let flat = scene.up_axis.is_some();
            scene = match sides {
                Sides::One(side) => Scene { world: [side, if flat { scene.world[1] } else { side }, side], ..scene },
                Sides::Two([x, z]) => Scene { world: [x, scene.world[1], z], ..scene },
                Sides::Three(world) => scene.in_world(world),
            };
        }
        scene = Scene {
            sensors: self.sensors.unwrap_or(scene.sensors),
            radius: self.radius.unwrap_or(scene.radius),
            giants: scene.giants.filter(|_| self.radius.is_none()),
            moving_humans: self.moving_humans.unwrap_or(scene.moving_humans),
            moving_sensors: self.moving_sensors.unwrap_or(scene.moving_sensors),
            speed: self.speed.unwrap_or(scene.speed),
            exit_margin: self.exit_margin.unwrap_or(scene.exit_margin),
            linger: self.linger.unwrap_or(scene.linger),
            count_only: self.count_only,
            warm_up_ticks: self.warm_up.map_or(scene.warm_up_ticks, |seconds| (seconds / DT).round() as u64),
            outlier: self.outlier,
            shuffled: self.shuffled,
            ..scene
        };
        let variations: [(bool, fn(_) -> _); 3] =
            [(self.thin, Scene::thin), (self.z_up, Scene::with_z_up), (self.centimetres, Scene::in_centimetres)];
        variations.into_iter().fold(scene, |scene, (asked, vary)| if asked { vary(scene) } else { scene })
    }
}

/// Refuses a scene that the library or this machine cannot hold, before any time goes into making it.
fn vet_size(scene: &Scene) -> Result {
    let Scene { name, humans, sensors, .. } = *scene;
    if sensors > PRESENCE_MAX_ROWS {
        return Err(Error::Options(format!(
            "--humans {humans} would scale {name} past the limit of {PRESENCE_MAX_ROWS} sensors: set --sensors too"
        )));
    }
    let needed = (u64::from(humans) + u64::from(sensors)) * LEAST_BYTES_PER_ROW;
    match installed_memory().filter(|&installed| needed > installed) {
        Some(installed) => Err(Error::Options(format!(
            "{name} with --humans {humans} and --sensors {sensors} needs over {:.1} GB, but this machine has {:.1} GB",
            needed as f64 / 1e9,
            installed as f64 / 1e9
        ))),
        None => Ok(()),
    }
}

/// Known on Linux only, where running out would otherwise kill the process without a word.
fn installed_memory() -> Option<u64> {
    let table = std::fs::read_to_string("/proc/meminfo").ok()?;
    let entry = table.lines().find_map(|line| line.strip_prefix("MemTotal:"))?;
    Some(entry.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
