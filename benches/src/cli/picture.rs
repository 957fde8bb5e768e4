//! A square patch of a world from above, as SVG: the library's debug lines, coloured by state, and the humans.

use std::fmt::Write;
use std::path::Path;

use presence::{
    PRESENCE_STATE_DISABLED, PRESENCE_STATE_EMPTY, PRESENCE_STATE_LINGERING, PRESENCE_STATE_OCCUPIED, PresenceSegment,
};
use svg::Document;
use svg::node::element::{Group, Path as Lines, Rectangle, SVG, Title};

use super::svg_file::{INK, label, page, save};
use crate::figures::{counted, short};
use crate::host::Host;
use crate::measure::Method;
use crate::progress::begin;
use crate::scene::Scene;
use crate::{Error, Result};

/// A larger picture is too much for a browser.
const MOST_SENSORS: usize = 50_000;

const SIDE: f64 = 800.0;
const TOP: f64 = 52.0;

/// Each state with its name, colour and dashes, in the order in which they are painted.
const STATES: [(u32, &str, &str, &str); 4] = [
    (PRESENCE_STATE_DISABLED, "disabled", "#cf6f6f", "1 3"),
    (PRESENCE_STATE_EMPTY, "empty", "#8b949e", "4 3"),
    (PRESENCE_STATE_OCCUPIED, "occupied", "#2f81f7", "none"),
    (PRESENCE_STATE_LINGERING, "lingering", "#d9822b", "9 2"),
];

/// What part of the world is drawn.
struct Patch {
    /// The world's axes that run to the right and down.
    axes: [usize; 2],
    centre: [f64; 3],
    side: f64,
}

impl Patch {
    /// Around the first sensor, which is likely to be where most are, and within the world.
    fn new(host: &Host, side: f64) -> Self {
        let (scene, first) = (&host.play.scene, host.play.sensors.positions[0]);
        let axes = if scene.up_axis == Some(2) { [0, 1] } else { [0, 2] };
        let (world, mut centre) = (scene.world.map(f64::from), first.map(f64::from));
        let is_tiled = scene.instances.is_some_and(|instances| instances.side_by_side);
        let side = if is_tiled { side } else { side.min(world[axes[0]].max(world[axes[1]])) };
        for axis in axes.into_iter().filter(|_| !is_tiled) {
            let half = side.min(world[axis]) / 2.0;
            centre[axis] = centre[axis].clamp(half, world[axis] - half);
        }
        Self { axes, centre, side }
    }

    /// Reaches its corners.
    fn radius(&self) -> f64 {
        self.side * 0.75
    }

    fn pixel(&self, point: [f64; 3]) -> [f64; 2] {
        self.axes.map(|axis| ((0.5 + (point[axis] - self.centre[axis]) / self.side) * SIDE * 10.0).round() / 10.0)
    }

    fn shows(&self, point: [f64; 3]) -> bool {
        let is_near = (0..3).all(|axis| (point[axis] - self.centre[axis]).abs() <= self.radius());
        is_near && self.pixel(point).iter().all(|at| (0.0..=SIDE).contains(at))
    }

    /// Whether a line is neither upright nor wholly to one side.
    fn may_show(&self, segment: &PresenceSegment) -> bool {
        let [from, to] = [segment.from, segment.to].map(|end| self.pixel(end));
        from != to && (0..2).all(|axis| from[axis].max(to[axis]) >= 0.0 && from[axis].min(to[axis]) <= SIDE)
    }
}

/// Plays a scene, draws a patch of so many metres, and says what is in it.
pub(super) fn draw_scene(
    scene: &Scene,
    method: &Method,
    (path, metres): (&Path, f32),
    progress: &indicatif::ProgressBar,
) -> Result<String> {
    let (mut host, _) = Host::start(scene, method.seed, method.settings)?;
    begin(progress, "playing", scene.warm_up_ticks + method.ticks);
    for _ in 0..scene.warm_up_ticks + method.ticks {
        host.tick()?;
        progress.inc(1);
    }
    let unit = f64::from(scene.metre());
    let (patch, mut segments) = (Patch::new(&host, f64::from(metres) * unit), Vec::new());
    let shown = |positions: &[[f32; 3]], realms: &[u64]| -> Vec<[f64; 3]> {
        let in_realm = positions.iter().enumerate().filter(|(row, _)| realms.get(*row).is_none_or(|&realm| realm == 0));
        in_realm.map(|(_, point)| point.map(f64::from)).filter(|&point| patch.shows(point)).collect()
    };
    let (play, metres) = (&host.play, short(patch.side / unit));
    if shown(&play.sensors.positions, &play.extras.sensor_realms).len() > MOST_SENSORS {
        return Err(Error::Options(format!(
            "--patch {metres} holds over {MOST_SENSORS} sensors: choose a smaller one"
        )));
    }
    host.world.draw(patch.centre, patch.radius(), &mut segments)?;
    segments.retain(|segment| patch.may_show(segment));
    let humans = shown(&play.humans.positions, &play.extras.human_realms);
    let sensors = segments.chunk_by(|a, b| a.sensor == b.sensor).count() as u64;
    let (name, humans_shown, sensors) = (scene.name, counted(humans.len() as u64, "human"), counted(sensors, "sensor"));
    let title = format!("{name} from above, {metres} m across: {humans_shown} and {sensors}");
    save(path, &draw(&title, &patch, &segments, &humans))?;
    Ok(title)
}

fn draw(title: &str, patch: &Patch, segments: &[PresenceSegment], humans: &[[f64; 3]]) -> Document {
    let (mut view, mut key) = (SVG::new().set("y", TOP).set("width", SIDE).set("height", SIDE), Group::new());
    for (place, (state, name, colour, dashes)) in (0_u8..).zip(STATES) {
        let stroke = |lines: Lines| lines.set("fill", "none").set("stroke", colour).set("stroke-dasharray", dashes);
        let (own, x) = (segments.iter().filter(|segment| segment.state == state), 4.0 + 120.0 * f64::from(place));
        view = view.add(stroke(Lines::new().set("id", name).set("d", trace(patch, own))));
        key = key.add(stroke(Lines::new().set("d", format!("M{x} 38h28")).set("stroke-width", 2)));
        key = key.add(label(name, x + 34.0, 42.0));
    }
    let dots = |places: &mut dyn Iterator<Item = [f64; 2]>| {
        let dots: String = places.map(|[x, y]| format!("M{x} {y}h0")).collect();
        Lines::new().set("d", dots).set("stroke", "#4c9f70").set("stroke-width", 4).set("stroke-linecap", "round")
    };
    let frame = Rectangle::new().set("width", SIDE).set("height", SIDE).set("fill", "none").set("stroke", INK);
    page(SIDE, TOP + SIDE)
        .add(Title::new(title))
        .add(label(title, 4.0, 20.0).set("font-weight", "bold").set("font-size", 16))
        .add(key.add(dots(&mut [[490.0, 38.0]].into_iter())).add(label("human", 500.0, 42.0)))
        .add(view.add(dots(&mut humans.iter().map(|&human| patch.pixel(human))).set("id", "humans")).add(frame))
}

/// Lines that follow on from each other are joined, so that dashes run along a whole ring.
fn trace<'a>(patch: &Patch, segments: impl Iterator<Item = &'a PresenceSegment>) -> String {
    let (mut path, mut pen) = (String::new(), None);
    for segment in segments {
        let [[x, y], to] = [segment.from, segment.to].map(|end| patch.pixel(end));
        if pen.replace(to) != Some([x, y]) {
            write!(path, "M{x} {y}").expect("a string has room");
        }
        write!(path, "L{} {}", to[0], to[1]).expect("a string has room");
    }
    path
}
