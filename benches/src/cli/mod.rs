//! The `presence-bench` program. Reports go to stdout, and progress and errors to stderr.

mod changes;
mod chart;
mod costs;
mod effort;
mod markdown;
mod options;
mod picture;
mod soak;
mod svg_file;
mod targets;
mod text;
mod values;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use presence::{PRESENCE_LIMIT_EXCEEDED, PRESENCE_UNSUPPORTED};
use serde::Serialize;

use self::options::{Command, Options};
use crate::measure::measure;
use crate::progress::with_progress;
use crate::scene::Scene;
use crate::{Error, Result};

/// Runs the program on the process's arguments. The status is 2 for bad options, and 1 for a run that failed or
/// missed a bar.
pub fn main() -> ExitCode {
    let options = Options::parse();
    match run(&options, &mut io::stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has seen all that it wants.
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            // Without a stderr, the status is all that can be said.
            let _ = writeln!(io::stderr(), "error: {error}{}", hint(&error, &options));
            ExitCode::from(if matches!(error, Error::Options(_)) { 2 } else { 1 })
        }
    }
}

fn run(options: &Options, out: &mut impl Write) -> Result {
    match &options.command {
        Some(Command::Targets(options)) => return targets::run(options, out),
        Some(Command::Costs(options)) => return costs::run(options, out),
        Some(Command::Soak(options)) => return soak::run(options, out),
        None => {}
    }
    if options.list {
        let scenes: Vec<_> = Scene::catalogue().collect();
        return if options.json { write_json(out, &scenes) } else { Ok(text::write_list(out, &scenes)?) };
    }
    let method = options.method();
    let scenes = options.scenes()?;
    options.chart.as_deref().map_or(Ok(()), |path| svg_file::vet_path("--chart", path))?;
    if let Some(path) = &options.svg {
        let [scene] = scenes[..] else {
            return Err(Error::Options(format!("--svg draws one scene, but {} are named", scenes.len())));
        };
        svg_file::vet_path("--svg", path)?;
        let draw = |progress: &_| picture::draw_scene(&scene, &method, (path, options.patch), progress);
        return Ok(writeln!(out, "{}: {}", path.display(), with_progress(scene.name, draw)?)?);
    }

    let as_text = !options.json && !options.markdown;
    let mut reports = Vec::new();
    for scene in &scenes {
        if as_text {
            write!(out, "{}", if reports.is_empty() { "" } else { "\n" })?;
            text::write_scene(out, scene)?;
        }
        let report = with_progress(scene.name, |progress| measure(scene, &method, progress))?;
        if as_text {
            text::write_report(out, &report)?;
        }
        reports.push(report);
    }

    // A long run is not lost because one of its two outputs fails.
    let charted = options.chart.as_deref().map_or(Ok(()), |path| svg_file::save(path, &chart::draw(&reports)));
    if options.json {
        write_json(out, &reports)?;
    } else if options.markdown {
        markdown::write_reports(out, &reports)?;
    }
    charted
}

fn write_json(out: &mut impl Write, value: &impl Serialize) -> Result {
    serde_json::to_writer_pretty(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// The library speaks of its own arguments, so this names the option behind them.
fn hint(error: &Error, options: &Options) -> String {
    match error {
        Error::Library { status: PRESENCE_UNSUPPORTED, .. } => {
            format!("\n--simd {} cannot run here. Leave it out to get the best that can.", options.simd.name())
        }
        Error::Library { status: PRESENCE_LIMIT_EXCEEDED, function: "presence_tick", .. } => {
            "\nRaise --max-pairs, or try a smaller --radius, a larger --world, or --count-only.".into()
        }
        _ => String::new(),
    }
}
