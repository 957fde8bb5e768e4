//! The options that make a world of the user's own out of a named scene.

use presence::PRESENCE_MAX_ROWS;

use super::values::{self, MAX_ROWS, Sides};
use crate::scene::{DT, Scene};
use crate::{Error, Result};

/// A low estimate of what a row takes in the scene and the library together.
const LEAST_BYTES_PER_ROW: u64 = 150;

#[derive(Debug, clap::Args)]
pub(super) struct Changes {
    /// Scale the scene to this many humans. The sensors and the world grow or shrink with them, so that it stays as
    /// crowded, unless --sensors and --world fix those
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = values::whole::<u32>(1..=MAX_ROWS))]
    humans: Option<u32>,

    /// The number of sensors
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = values::whole::<u32>(1..=MAX_ROWS))]
    sensors: Option<u32>,

    /// The world's size in metres: 500x10x300, or 500x300 to keep the height. 500 is a square, or a cube if the
    /// world is not flat. In realms and tiled it is that of each instance
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true, value_parser = values::sides)]
    world: Option<Sides>,

    /// Every sensor's radius in metres, as 10, or a range, as 2-20
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = values::length_range)]
    radius: Option<[f32; 2]>,

    /// The humans that move and are set in each tick, as 10% or 0.1
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = values::share)]
    moving_humans: Option<f64>,

    /// The sensors that move and are set in each tick, as 10% or 0.1
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = values::share)]
    moving_sensors: Option<f64>,

    /// The speed of the fastest mover
    #[arg(long, value_name = "M/S", allow_hyphen_values = true, value_parser = values::speed)]
    speed: Option<f32>,

    /// How far beyond the radius a member may go
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, value_parser = values::length)]
    exit_margin: Option<f32>,

    /// How long a member stays once it is beyond the exit margin
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = values::seconds)]
    pub linger: Option<f64>,

    /// Sensors only count, and have no members or events
    #[arg(long, conflicts_with_all = ["exit_margin", "linger"])]
    pub count_only: bool,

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

impl Changes {
    pub fn apply(&self, mut scene: Scene) -> Result<Scene> {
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
        scene = variations.into_iter().fold(scene, |scene, (asked, vary)| if asked { vary(scene) } else { scene });
        vet_size(&scene).map(|()| scene)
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
