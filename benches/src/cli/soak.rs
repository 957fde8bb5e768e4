//! The `soak` command: its options, the lines that it shows, and its summary.

use std::io::Write;

use super::markdown::write_row;
use super::values;
use crate::Result;
use crate::figures::{bytes, counted, grouped, rounded, short};
use crate::progress::with_progress;
use crate::scene::DEFAULT_SEED;
use crate::soak::{DEFAULT_BOTS, Line, Plan, Size, Tally, gap, play, verdict};

/// With fewer, chance alone could put the means of a short run too far apart.
const MIN_BOTS: u64 = 8;
const MAX_BOTS: u64 = 1000;

/// The lines that are shown of each world, and the most that are added for their faults.
const SAMPLES: u64 = 6;
const FAULTY_SAMPLES: u32 = 10;

#[derive(Debug, clap::Args)]
pub(super) struct SoakOptions {
    /// Simulated minutes to play in each world
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    #[arg(allow_hyphen_values = true, value_parser = values::minutes)]
    minutes: u64,

    /// The number of bots. With more than the default, both worlds grow with them
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BOTS)]
    #[arg(allow_hyphen_values = true, value_parser = values::whole::<u32>(MIN_BOTS..=MAX_BOTS))]
    bots: u32,

    /// Decides the worlds, and all that the bots do
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    #[arg(allow_hyphen_values = true, value_parser = values::whole::<u64>(0..=u64::MAX))]
    seed: u64,

    /// Print every probe's line in every second, instead of a few and the first that show a fault
    #[arg(long)]
    all_lines: bool,
}

/// A fault is an error, but only once the summary is whole.
pub(super) fn run(options: &SoakOptions, out: &mut impl Write) -> Result {
    let SoakOptions { minutes, bots, seed, all_lines } = *options;
    let plan = Plan { seconds: 60 * minutes, bots, seed };
    writeln!(out, "soak: {} for {}, seed {seed}\n", counted(bots.into(), "bot"), counted(minutes, "minute"))?;
    let mut soak = |size| {
        let (every, mut faulty) = (plan.seconds / SAMPLES, 0);
        with_progress("soak", |progress| {
            let print = |line: Line<'_>| {
                faulty += u32::from(line.is_faulty);
                let is_sample = line.second.is_multiple_of(every) && line.second / every - 1 == u64::from(line.bot);
                if all_lines || is_sample || (line.is_faulty && faulty <= FAULTY_SAMPLES) {
                    progress.suspend(|| writeln!(out, "{}", line.text))?;
                }
                Ok(())
            };
            play(plan, size, progress, |lists| lists, print)
        })
    };
    let tallies = [soak(Size::Small)?, soak(Size::Large)?];

    writeln!(out, "\n| | Small world | Large world |\n|---|--:|--:|")?;
    for ((name, small), (_, large)) in column(&tallies[0]).into_iter().zip(column(&tallies[1])) {
        write_row(out, &[name.into(), small, large])?;
    }
    verdict(&tallies)?;
    Ok(writeln!(out, "\nNo faults. Memory is level, and the means are {}% apart.", short(100.0 * gap(&tallies)))?)
}

fn column(tally: &Tally) -> Vec<(&'static str, String)> {
    let size = [("Side, m", tally.side.round() as u64), ("Entities", tally.entities)];
    let lines = [("Probe lines", tally.lines), ("Of those, with `beyond` or `orphans`", tally.flickers)];
    let counts = size.into_iter().chain(tally.deeds.named()).chain(lines).chain(tally.faults.named());
    let memory = ["Memory after a quarter", "Memory after half", "Memory at the end"];
    (counts.map(|(name, count)| (name, grouped(count))))
        .chain(memory.into_iter().zip(tally.memory_bytes.map(bytes)))
        .chain([("Mean of `replicas`", rounded(tally.mean_replicas()))])
        .collect()
}
