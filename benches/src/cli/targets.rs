//! The `targets` command: its options, and its table.

use std::io::Write;

use super::effort::Effort;
use super::markdown::{BLANK, write_heading, write_row};
use super::values;
use crate::figures::{rounded, short};
use crate::targets::{Bar, Row, TARGETS, Target};
use crate::{Error, Result};

#[derive(Debug, clap::Args)]
pub(super) struct TargetOptions {
    #[arg(value_name = "NAME", value_parser = |text: &str| values::targets(text, "targets", &TARGETS))]
    #[arg(help = format!("The targets to measure, if not all: {}", values::target_names(&TARGETS)))]
    names: Vec<values::Targets>,

    #[command(flatten)]
    effort: Effort,
}

pub(super) fn run(options: &TargetOptions, out: &mut impl Write) -> Result {
    write_table(out, values::chosen(&TARGETS, &options.names), |target| options.effort.measure(target))
}

/// Writes each row as soon as it is known. A missed bar is an error, but only once the table is whole.
fn write_table(
    out: &mut impl Write,
    targets: impl Iterator<Item = Target>,
    measure: impl Fn(Target) -> Result<Vec<Row>>,
) -> Result {
    write_heading(out, "| Name | What | Figure | Bar | Verdict | From |\n|---|---|--:|--:|---|---|")?;
    let mut missed = Vec::new();
    for target in targets {
        let rows = measure(target)?;
        rows.iter().try_for_each(|row| write_row(out, &cells(target.name, row)))?;
        if rows.iter().any(|row| row.met() == Some(false)) {
            missed.push(target.name);
        }
    }
    if missed.is_empty() { Ok(()) } else { Err(Error::Missed(missed)) }
}

fn cells(name: &str, row: &Row) -> [String; 6] {
    let figure = row.figure.map_or(BLANK.into(), |figure| rounded(figure) + row.unit);
    let bar = row.bar.map_or(BLANK.into(), |bar| match bar {
        Bar::Under(limit) => format!("< {}{}", short(limit), row.unit),
        Bar::AtMost(limit) => format!("≤ {}{}", short(limit), row.unit),
        Bar::AtLeast(limit) => format!("≥ {}{}", short(limit), row.unit),
    });
    let verdict = match row.met() {
        Some(true) => "met",
        Some(false) => "**missed**",
        None if row.figure.is_none() => "skipped",
        None => BLANK,
    };
    [format!("`{name}`"), row.what.clone(), figure, bar, verdict.into(), row.basis.clone()]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines below the heading, and the outcome, when the first two targets give these.
    fn table(first: Row, second: Row) -> (Vec<String>, Result) {
        let mut out = Vec::new();
        let measure = |target: Target| Ok(vec![if target.name == "idle" { first.clone() } else { second.clone() }]);
        let outcome = write_table(&mut out, TARGETS.into_iter().take(2), measure);
        (
            String::from_utf8(out).unwrap().lines().filter(|line| line.starts_with("| `")).map(String::from).collect(),
            outcome,
        )
    }

    #[test]
    fn a_missed_bar_fails_the_run_once_the_table_is_whole() {
        let row = |figure| Row::new("a", figure, " µs", "b").held_to(Bar::Under(2.0));
        let (lines, outcome) = table(row(2.5), row(0.5));
        assert_eq!(
            lines,
            ["| `idle` | a | 2.50 µs | < 2 µs | **missed** | b |", "| `memory` | a | 0.500 µs | < 2 µs | met | b |"]
        );
        assert!(matches!(outcome, Err(Error::Missed(names)) if names == ["idle"]));
    }

    #[test]
    fn a_skipped_row_or_a_bare_figure_fails_nothing() {
        let (lines, outcome) = table(Row::skipped("a", "why").held_to(Bar::AtLeast(1.0)), Row::new("a", 9.0, "×", "b"));
        assert_eq!(lines, ["| `idle` | a | – | ≥ 1× | skipped | why |", "| `memory` | a | 9.00× | – | – | b |"]);
        outcome.unwrap();
    }
}
