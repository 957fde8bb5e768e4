//! Scenes and reports, laid out for people.

use std::io::{Result, Write};

use crate::figures::{bytes, counted, grouped, short, time};
use crate::report::{Report, Split, Times};
use crate::scene::{DT, Scene};

pub(super) const DEBUG_NOTE: &str = "This is a debug build. For times worth quoting, add --release.";

const BAR_WIDTH: f64 = 24.0;

pub(super) fn write_list(out: &mut impl Write, scenes: &[Scene]) -> Result<()> {
    let mut row = |cells: [&str; 6]| {
        let [name, humans, sensors, world, radius, about] = cells;
        writeln!(out, "{name:9}{humans:>11}{sensors:>11}  {world:24}{radius:11}{about}")
    };
    row(["scene", "humans", "sensors", "world, m", "radius, m", "what it is"])?;
    scenes.iter().try_for_each(|scene| {
        let (humans, sensors) = (grouped(scene.humans.into()), grouped(scene.sensors.into()));
        row([scene.name, &humans, &sensors, &world(scene), &range(scene.radius), scene.about])
    })
}

/// The heading, which is known before the scene runs.
pub(super) fn write_scene(out: &mut impl Write, scene: &Scene) -> Result<()> {
    let (humans, sensors) = (counted(scene.humans.into(), "human"), counted(scene.sensors.into(), "sensor"));
    let unit = if scene.centimetres { "cm" } else { "m" };
    writeln!(
        out,
        "{}: {humans} and {sensors} in {} {unit}, radius {} {unit}",
        scene.name,
        world(scene),
        range(scene.radius)
    )?;
    let (humans, sensors) = (percent(scene.moving_humans), percent(scene.moving_sensors));
    writeln!(out, "  {humans} of humans and {sensors} of sensors move, at up to {} {unit}/s", scene.speed)?;
    let features = [
        scene.giants.map(|giants| format!("{} of radii are {} {unit}", percent(giants.share), range(giants.radius))),
        scene.spots.map(|spots| format!("{} start in {}", percent(spots.share), counted(spots.count.into(), "spot"))),
        scene
            .shapes
            .map(|shapes| format!("{} of sensors are {} instead", percent(shapes.share), shapes.shape.plural())),
        scene.swept.then(|| "swept".into()),
        scene.instances.map(|instances| {
            let layout = if instances.side_by_side { "side by side" } else { "in a realm each" };
            format!("{} of that size, {layout}", counted(instances.count.into(), "instance"))
        }),
        scene.random_ids.then(|| "random ids".into()),
        scene.shuffled.then(|| "ids in shuffled order".into()),
        scene.outlier.then(|| "one far outlier".into()),
        (scene.teleported > 0.0).then(|| format!("{} teleport each tick", percent(scene.teleported))),
        (scene.renewed > 0.0).then(|| format!("{} are removed and set again", percent(scene.renewed))),
        (scene.exit_margin > 0.0).then(|| format!("exit margin {} {unit}", scene.exit_margin)),
        (scene.linger > 0.0).then(|| format!("linger {} s", scene.linger)),
        scene.count_only.then(|| "count-only".into()),
        (scene.warm_up_ticks > 0).then(|| format!("timed after {} s of play", short(scene.warm_up_ticks as f64 * DT))),
    ];
    let features: Vec<String> = features.into_iter().flatten().collect();
    if !features.is_empty() {
        writeln!(out, "  {}", features.join(", "))?;
    }
    Ok(())
}

pub(super) fn write_report(out: &mut impl Write, report: &Report) -> Result<()> {
    let idle = if report.threads > 1 && report.threads_started == 0 { " (one was enough)" } else { "" };
    let (threads, ticks) = (counted(report.threads.into(), "thread"), counted(report.ticks, "tick"));
    let (simd, precision) = (report.simd.name(), report.precision.name());
    writeln!(out, "  {simd} back end, {precision}, {threads}{idle}, {ticks}, seed {}\n", report.seed)?;
    write_times(out, report)?;
    writeln!(out)?;
    write_work(out, report)?;
    if !report.peers.is_empty() {
        writeln!(out, "\n  Peers, with the same counts and events in every tick that they played")?;
    } else if !report.skipped_peers.is_empty() {
        writeln!(out, "\n  Peers")?;
    }
    for peer in &report.peers {
        let (ratio, ticks) = (short(peer.ratio), counted(peer.ticks, "tick"));
        let note = format!("{ratio:>6}× our time, indexing the {}, {ticks}", peer.indexed);
        line(out, &format!("  {}", peer.name), &time(peer.tick_ms.mean), &note)?;
    }
    for peer in &report.skipped_peers {
        line(out, &format!("  {}", peer.name), "skipped", peer.reason)?;
    }
    if cfg!(debug_assertions) {
        writeln!(out, "\n  {DEBUG_NOTE}")?;
    }
    Ok(())
}

fn write_times(out: &mut impl Write, report: &Report) -> Result<()> {
    let Times { mean, median, p98, worst } = report.tick_ms;
    let spread = format!("median {}, p98 {}, worst {}", time(median), time(p98), time(worst));
    line(out, "Mean tick", &time(mean), &spread)?;
    let Split { set, order, scan, events, other } = report.split_ms;
    for (name, part) in [("set calls", set), ("order", order), ("scan", scan), ("events", events), ("other", other)] {
        let share = if mean > 0.0 { part / mean } else { 0.0 };
        let bar = "■".repeat((share * BAR_WIDTH).round() as usize);
        line(out, &format!("  {name}"), &time(part), &format!("{:3.0}% {bar}", share * 100.0))?;
    }
    line(out, "First tick", &time(report.first_tick_ms), "with adding every row")
}

fn write_work(out: &mut impl Write, report: &Report) -> Result<()> {
    let (enters, leaves) = (report.enters_per_tick, report.leaves_per_tick);
    if report.scene.count_only {
        line(out, "Counted", &grouped(report.counted), "with no members or events")?;
    } else {
        line(out, "Members", &grouped(report.members), "")?;
        let parts = format!("a tick: {} enters, {} leaves", short(enters), short(leaves));
        line(out, "Events", &short(enters + leaves), &parts)?;
    }
    if report.scene.swept {
        line(out, "Passes", &short(report.passes_per_tick), "a tick")?;
    }
    line(out, "Pairs tested", &short(report.pairs_tested_per_tick), "a tick")?;
    line(out, "Memory", &bytes(report.memory_bytes), "")?;
    match report.checked.sensors as u64 {
        0 => line(out, "Checked", "nothing", ""),
        sensors => {
            let note = format!("match brute force in every tick ({})", counted(report.checked.events, "event"));
            line(out, "Checked", &counted(sensors, "sensor"), &note)
        }
    }
}

fn line(out: &mut impl Write, name: &str, figure: &str, note: &str) -> Result<()> {
    writeln!(out, "{}", format!("  {name:13}{figure:>13}   {note}").trim_end())
}

fn world(scene: &Scene) -> String {
    scene.world.map(|side| short(side.into())).join(" × ")
}

fn range([least, greatest]: [f32; 2]) -> String {
    if least == greatest { least.to_string() } else { format!("{least}–{greatest}") }
}

fn percent(share: f64) -> String {
    format!("{}%", short(share * 100.0))
}
