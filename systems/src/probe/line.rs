//! A report as one line of text. Scripts read it, so keys are only ever added at the end.

use std::ffi::CStr;
use std::fmt::{self, Display, Write};

use arrayvec::ArrayString;

use super::report::Report;

/// A line and a NUL. With the longest tag, and every figure as long as its bounds allow, that is under 600 bytes.
pub(super) struct Line(ArrayString<640>);

/// A real with one decimal.
struct Tenths(f64);

impl Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // What rounds to zero has no sign.
        write!(f, "{:.1}", if self.0.abs() < 0.05 { 0.0 } else { self.0 })
    }
}

fn print(out: &mut impl Write, tag: &str, report: &Report) -> fmt::Result {
    write!(out, "[{tag}] t={}", Tenths(report.time))?;
    match (report.position.map(|position| position.map(Tenths)), report.cell) {
        (Some([x, y, z]), [i, j, k]) => write!(out, " pos={x},{y},{z} cell={i},{j},{k}")?,
        (None, _) => out.write_str(" pos=none cell=none")?,
    }
    let pairs: [(&str, &dyn Display); _] = [
        ("replicas", &report.replica_count),
        ("near", &report.near_count),
        ("dmin", &Tenths(report.least_distance)),
        ("dmax", &Tenths(report.greatest_distance)),
        ("beyond", &report.beyond_count),
        ("dup", &report.dup_count),
        ("chunks", &report.chunk_count),
        ("orphans", &report.orphan_count),
        ("carrierless", &report.carrierless_count),
        ("spawns", &report.spawn_count),
        ("despawns", &report.despawn_count),
        ("stuck", &report.stuck_count),
    ];
    pairs.iter().try_for_each(|(key, value)| write!(out, " {key}={value}"))
}

impl Line {
    pub fn empty() -> Self {
        Self(ArrayString::from("\0").expect("there is room"))
    }

    pub fn write(&mut self, tag: &str, report: &Report) {
        self.0.clear();
        print(&mut self.0, tag, report).expect("the longest line fits");
        self.0.push('\0');
    }

    pub fn as_str(&self) -> &str {
        &self.0[..self.0.len() - 1]
    }

    pub fn as_c_str(&self) -> &CStr {
        CStr::from_bytes_with_nul(self.0.as_bytes()).expect("a tag has no NUL")
    }
}
