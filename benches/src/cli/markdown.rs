//! Tables to paste into the docs.

use std::io::{Result, Write};

use super::text::DEBUG_NOTE;
use crate::figures::rounded;
use crate::report::Report;

/// What stands in a cell that has no figure.
pub(super) const BLANK: &str = "–";

/// One row for each report. A peer has a column if it ran on any of the scenes.
pub(super) fn write_reports(out: &mut impl Write, reports: &[Report]) -> Result<()> {
    let peers = Report::peer_names(reports);
    let mut heading = ["Scene", "Mean, ms", "p98 / median"].map(String::from).to_vec();
    heading.extend(peers.iter().map(|name| format!("{name}, ms")));
    heading.extend((!peers.is_empty()).then(|| "Fastest peer / ours".into()));
    heading.push("Memory, MB".into());
    write_row(out, &heading)?;
    writeln!(out, "|---|{}", "--:|".repeat(heading.len() - 1))?;

    for report in reports {
        let ours = report.tick_ms;
        let mut figures = vec![Some(ours.mean), Some(ours.p98 / ours.median)];
        figures.extend(peers.iter().map(|&name| report.peer(name).map(|peer| peer.tick_ms.mean)));
        figures.extend((!peers.is_empty()).then(|| report.fastest_peer().map(|peer| peer.ratio)));
        figures.push(Some(report.memory_bytes as f64 / 1e6));
        let mut cells = vec![format!("`{}`", report.scene.name)];
        cells.extend(figures.into_iter().map(|figure| figure.map_or(BLANK.into(), rounded)));
        write_row(out, &cells)?;
    }
    Ok(())
}

/// The start of a table that is written row by row.
pub(super) fn write_heading(out: &mut impl Write, heading: &str) -> Result<()> {
    if cfg!(debug_assertions) {
        writeln!(out, "{DEBUG_NOTE}\n")?;
    }
    writeln!(out, "{heading}")
}

pub(super) fn write_row(out: &mut impl Write, cells: &[String]) -> Result<()> {
    writeln!(out, "| {} |", cells.join(" | "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(reports: &[Report]) -> String {
        let mut out = Vec::new();
        write_reports(&mut out, reports).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_peer_that_was_skipped_leaves_a_blank() {
        let reports = [
            Report::given("city", 20.0, &[("grid", 100.0)]),
            Report::given("base", 0.01, &[("grid", 0.04), ("loop", 0.03)]),
        ];
        let expected = "\
            | Scene | Mean, ms | p98 / median | grid, ms | loop, ms | Fastest peer / ours | Memory, MB |\n\
            |---|--:|--:|--:|--:|--:|--:|\n\
            | `city` | 20.0 | 1.50 | 100 | – | 5.00 | 2.50 |\n\
            | `base` | 0.0100 | 1.50 | 0.0400 | 0.0300 | 3.00 | 2.50 |\n";
        assert_eq!(table(&reports), expected);
    }

    #[test]
    fn a_run_without_peers_has_no_columns_for_them() {
        let text = table(&[Report::given("city", 20.0, &[])]);
        assert!(text.starts_with("| Scene | Mean, ms | p98 / median | Memory, MB |\n|---|--:|--:|--:|\n"), "{text}");
    }
}
