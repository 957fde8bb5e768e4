//! What the library promises beyond its times on the scenes, each as a figure against a bar.
//!
//! Each target measures its own reference, tick for tick where it can, so that the machine's drift cancels.

mod floor;
mod interest;
mod lab;
mod npcs;
mod options;
mod pair_loop;
mod queries;
mod race;
mod rewinds;
mod row;
mod sensor_systems;

use indicatif::ProgressBar;

use self::lab::{Lab, NEEDS_PEERS, ratio};
pub use self::options::OPTIONS;
pub use self::row::{Bar, Row, Size};
use self::sensor_systems::{System, beside_bare};
use crate::Result;
use crate::driver::{Precision, Settings};
use crate::figures::{bytes, grouped};
use crate::measure::Method;
use crate::peers::interest::{Plain, Tuned};
use crate::scene::Scene;

/// The timed ticks of each world, unless the command names a number.
pub const TARGET_TICKS: u64 = 40;

/// How much more than `city` a variation of it may cost.
const SAME_SPEED: Bar = Bar::AtMost(1.5);

/// How much more than bare sensors devices or reactions may cost.
const SYSTEM: Bar = Bar::AtMost(1.25);

/// Some rows that are measured together.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// What the command line calls it.
    pub name: &'static str,
    rows: fn(&Lab) -> Result<Vec<Row>>,
}

impl Target {
    /// Measures it. With `most_rows`, on scenes that are [shrunk](Scene::shrunk_to) to that size.
    pub fn measure(&self, method: &Method, most_rows: Option<u32>, progress: &ProgressBar) -> Result<Vec<Row>> {
        (self.rows)(&Lab { method, most_rows, progress })
    }
}

/// Every target: first those with a bar, and then those that are only figures.
pub const TARGETS: [Target; 25] = [
    Target {
        name: "idle",
        rows: |lab| Ok(vec![lab.idle("base")?.held_to(Bar::Under(2.0)), lab.idle("city")?.held_to(Bar::Under(2.0))]),
    },
    Target { name: "memory", rows: |lab| Ok(vec![lab.memory()?.held_to(Bar::AtMost(200.0))]) },
    Target { name: "z-up", rows: |lab| same_speed(lab, "`city` with Z up", Scene::with_z_up) },
    Target { name: "centimetres", rows: |lab| same_speed(lab, "`city` in centimetres", Scene::in_centimetres) },
    Target {
        name: "outlier",
        rows: |lab| same_speed(lab, "`city` with a far outlier", |city| Scene { outlier: true, ..city }),
    },
    Target { name: "thin", rows: |lab| same_speed(lab, "`city` in a long thin world", Scene::thin) },
    Target { name: "f64", rows: double_precision },
    Target { name: "triggers", rows: |lab| never_slower(lab, "triggers") },
    Target { name: "patrols", rows: |lab| never_slower(lab, "patrols") },
    Target { name: "zones", rows: |lab| never_slower(lab, "zones") },
    Target { name: "count-only", rows: count_only },
    Target { name: "boxes", rows: |lab| Ok(vec![lab.beside("boxes", "city")?.held_to(Bar::AtMost(2.0))]) },
    Target { name: "swept", rows: |lab| Ok(vec![lab.beside("swept", "city")?.held_to(Bar::AtMost(3.0))]) },
    Target { name: "realms", rows: |lab| Ok(vec![lab.beside("realms", "tiled")?.held_to(Bar::AtMost(1.5))]) },
    Target { name: "rollback", rows: rollback },
    Target { name: "devices", rows: |lab| Ok(vec![beside_bare(lab, System::Devices, "devices")?.held_to(SYSTEM)]) },
    Target {
        name: "reactions",
        rows: |lab| Ok(vec![beside_bare(lab, System::Reactions, "reactions")?.held_to(SYSTEM)]),
    },
    Target { name: "senses", rows: senses },
    Target { name: "interest", rows: interest },
    Target { name: "still", rows: |lab| Ok(vec![lab.beside("still", "city")?]) },
    Target { name: "shuffled", rows: shuffled },
    Target { name: "floor", rows: |lab| Ok(lab.floor()?.into()) },
    Target { name: "simd", rows: |lab| Ok([lab.back_ends("city")?, lab.back_ends("dense")?].concat()) },
    Target { name: "threads", rows: threads },
    Target { name: "snapshots", rows: snapshots },
];

fn same_speed(lab: &Lab, what: &str, vary: fn(Scene) -> Scene) -> Result<Vec<Row>> {
    Ok(vec![lab.beside_city(what, vary(lab.scene("city")))?.held_to(SAME_SPEED)])
}

fn double_precision(lab: &Lab) -> Result<Vec<Row>> {
    let settings = [Precision::F64, Precision::F32].map(|precision| Settings { precision, ..lab.method.settings });
    Ok(vec![lab.city_with("`city` in f64 / in f32", settings)?.held_to(Bar::AtMost(2.0))])
}

fn never_slower(lab: &Lab, scene: &str) -> Result<Vec<Row>> {
    Ok(vec![lab.beside_peers(scene)?.held_to(Bar::AtLeast(1.0))])
}

fn count_only(lab: &Lab) -> Result<Vec<Row>> {
    let [speed, memory] = lab.count_only()?;
    Ok(vec![speed.held_to(Bar::AtLeast(3.0)), memory.held_to(Bar::AtMost(1.1))])
}

fn rollback(lab: &Lab) -> Result<Vec<Row>> {
    let [bare, keeping] = rewinds::rollback(lab)?;
    Ok(vec![bare.held_to(Bar::AtMost(20.0)), keeping])
}

fn senses(lab: &Lab) -> Result<Vec<Row>> {
    let row = |what: &str, frame: &npcs::Frame| {
        let (npcs, records) = (grouped(frame.npcs as u64), grouped(frame.records as u64));
        Row::new(what, frame.ms, " ms", format!("{npcs} NPCs with {records} records, in {}", bytes(frame.memory_bytes)))
    };
    let (frame, what) = (npcs::frame(lab, 0.0)?, "That frame / the `grid` peer's tick of `city`");
    let share = lab.grid_ms("city")?.map_or(Row::skipped(what, NEEDS_PEERS), |grid_ms| ratio(what, frame.ms, grid_ms));
    Ok(vec![
        row("A frame with NPCs among the humans of `view`", &frame),
        share.held_to(Bar::AtMost(0.1)),
        row("The same frame, if it also removes one human in 10,000", &npcs::frame(lab, 1e-4)?),
    ])
}

fn interest(lab: &Lab) -> Result<Vec<Row>> {
    let view = lab.scene("view");
    let live = Scene { random_ids: true, renewed: 2.5e-4, ..view };
    Ok(vec![
        interest::beside_peer::<Plain>(lab, "A grid with a hash table for each client / ours, on `view`", &view)?
            .held_to(Bar::AtLeast(4.0)),
        interest::beside_peer::<Tuned>(lab, "The same, if it also keeps ordered send lists", &view)?
            .held_to(Bar::AtLeast(4.0)),
        interest::beside_peer::<Tuned>(
            lab,
            "That, with random ids and one entity in 4,000 replaced in each tick",
            &live,
        )?,
    ])
}

fn snapshots(lab: &Lab) -> Result<Vec<Row>> {
    Ok([rewinds::whole_world(lab, "base")?, rewinds::whole_world(lab, "city")?].concat())
}

fn shuffled(lab: &Lab) -> Result<Vec<Row>> {
    Ok(vec![lab.beside_city("`city` with shuffled ids", Scene { shuffled: true, ..lab.scene("city") })?])
}

fn threads(lab: &Lab) -> Result<Vec<Row>> {
    let settings = [1, 2].map(|threads| Settings { threads, ..lab.method.settings });
    Ok(vec![lab.city_with("`city` on one thread / on two", settings)?, lab.serial_share(settings[1])?])
}
