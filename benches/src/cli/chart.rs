//! A run as an SVG chart: for each scene, a bar for the library and one for each peer, on a log scale.
//!
//! It has no background, and uses only middle tones, so that it reads on a light page and on a dark one. Every bar has
//! its own label, so that nothing depends on telling colours apart.

use svg::Document;
use svg::node::element::{Group, Rectangle, Title};

use super::svg_file::{label, page};
use crate::figures::{counted, short, time};
use crate::report::Report;

const OURS: &str = "#2f81f7";
const PEERS: [&str; 5] = ["#c98a2b", "#4c9f70", "#a47bc8", "#cf6f6f", "#8b949e"];

const WIDTH: f64 = 860.0;
const MARGIN: f64 = 12.0;
/// Where the bars start, and where the longest could end. Its label needs the rest.
const BARS: [f64; 2] = [90.0, 660.0];
const TOP: f64 = 78.0;
const BAR_PITCH: f64 = 15.0;
const SCENE_GAP: f64 = 12.0;

/// Of at least one report.
pub(super) fn draw(reports: &[Report]) -> Document {
    let scale = Scale::new(reports);
    let peers = Report::peer_names(reports);
    let (mut bars, mut y) = (Group::new(), TOP);
    for report in reports {
        bars = bars.add(label(report.scene.name, MARGIN, y + 11.0).set("font-weight", "bold").set("font-size", 13));
        let ours = report.tick_ms.mean;
        bars = bars.add(bar(scale.x(ours), y, OURS, &format!("Presence {}", time(ours))).set("font-weight", "bold"));
        for (name, colour) in peers.iter().zip(PEERS.into_iter().cycle()) {
            let Some(peer) = report.peer(name) else { continue };
            y += BAR_PITCH;
            let text = format!("{name} {} ({}×)", time(peer.tick_ms.mean), short(peer.ratio));
            bars = bars.add(bar(scale.x(peer.tick_ms.mean), y, colour, &text));
        }
        y += BAR_PITCH + SCENE_GAP;
    }

    let title = "Mean time of a tick: shorter is faster";
    let Report { simd, precision, threads, .. } = reports[0];
    let ratios = if peers.is_empty() { "" } else { " In brackets, a peer's time as a multiple of Presence's." };
    let note =
        format!("Log scale; {}, {}, {}.{ratios}", simd.name(), precision.name(), counted(threads.into(), "thread"));
    page(WIDTH, y)
        .add(Title::new(title))
        .add(label(title, MARGIN, 22.0).set("font-weight", "bold").set("font-size", 16))
        .add(label(&note, MARGIN, 41.0))
        .add(scale.axis(y - SCENE_GAP / 2.0))
        .add(bars)
}

fn bar(end: f64, y: f64, colour: &str, text: &str) -> Group {
    let shape = rectangle(BARS[0], y + 1.0, end - BARS[0], BAR_PITCH - 3.0).set("fill", colour);
    Group::new().add(shape).add(label(text, end + 6.0, y + 11.0))
}

fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height)
}

/// Milliseconds, from one power of ten to another.
#[derive(Debug, PartialEq)]
struct Scale {
    first: i32,
    last: i32,
}

impl Scale {
    /// It starts at half of the least time or below, so that the shortest bar can be seen.
    fn new(reports: &[Report]) -> Self {
        let peers = reports.iter().flat_map(|report| &report.peers).map(|peer| peer.tick_ms.mean);
        let times = reports.iter().map(|report| report.tick_ms.mean).chain(peers).map(|mean| mean.max(1e-6));
        let (least, most) = (times.clone().fold(f64::MAX, f64::min), times.fold(0.0, f64::max));
        Self { first: (least / 2.0).log10().floor() as i32, last: most.log10().ceil() as i32 }
    }

    fn x(&self, milliseconds: f64) -> f64 {
        let share = (milliseconds.log10() - f64::from(self.first)) / f64::from(self.last - self.first);
        (BARS[0] + share.max(0.0) * (BARS[1] - BARS[0])).round()
    }

    fn axis(&self, bottom: f64) -> Group {
        (self.first..=self.last).map(|power| 10f64.powi(power)).fold(Group::new(), |axis, mark| {
            let line = rectangle(self.x(mark), TOP - 6.0, 1.0, bottom - TOP + 6.0).set("opacity", 0.2);
            let text = time(mark).replace(".00", "").replace(".0", "");
            axis.add(line).add(label(&text, self.x(mark), TOP - 11.0).set("text-anchor", "middle"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_factor_of_ten_is_as_long_as_the_others() {
        let scale = Scale::new(&[Report::given("city", 1.0, &[("grid", 70.0)])]);
        assert_eq!([0.0, 0.1, 1.0, 10.0, 100.0].map(|time| scale.x(time)), [90.0, 90.0, 280.0, 470.0, 660.0]);
    }

    #[test]
    fn any_name_comes_back_from_the_xml() {
        let text = draw(&[Report::given("city", 2.0, &[("<a> & \"b\"", 70.0)])]).to_string();
        let chart = roxmltree::Document::parse(&text).unwrap();
        let labels: Vec<_> = chart.descendants().filter_map(|node| node.text()).map(str::trim).collect();
        for label in ["city", "Presence 2.00 ms", "<a> & \"b\" 70.0 ms (35×)", "10 ms"] {
            assert!(labels.contains(&label), "{label} is missing from {text}");
        }
    }

    #[test]
    fn a_time_of_zero_can_be_drawn() {
        let text = draw(&[Report::given("base", 0.0, &[])]).to_string();
        assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
    }
}
