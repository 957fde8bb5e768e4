//! The `costs` command, and its table of what each option costs.

use std::io::Write;

use super::effort::Effort;
use super::markdown::{BLANK, write_heading, write_row};
use super::values;
use crate::Result;
use crate::figures::{grouped, rounded};
use crate::targets::OPTIONS;

#[derive(Debug, clap::Args)]
pub(super) struct CostOptions {
    #[arg(value_name = "NAME", value_parser = |text: &str| values::targets(text, "costs", &OPTIONS))]
    #[arg(help = format!("The costs to measure, if not all: {}", values::target_names(&OPTIONS)))]
    names: Vec<values::Targets>,

    #[command(flatten)]
    effort: Effort,
}

/// Writes each row as soon as it is known.
pub(super) fn run(options: &CostOptions, out: &mut impl Write) -> Result {
    write_heading(out, "| Name | What | Time | Counted | Memory, MB | From |\n|---|---|--:|--:|--:|---|")?;
    for option in values::chosen(&OPTIONS, &options.names) {
        for row in options.effort.measure(option)? {
            let time = row.figure.map_or(BLANK.into(), |figure| rounded(figure) + row.unit);
            let counted = row.size.map_or(BLANK.into(), |size| grouped(size.counted));
            let memory = row.size.map_or(BLANK.into(), |size| rounded(size.memory_bytes as f64 / 1e6));
            write_row(out, &[format!("`{}`", option.name), row.what, time, counted, memory, row.basis])?;
        }
    }
    Ok(())
}
