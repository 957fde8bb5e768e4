//! The progress bar, and the phases of a run that it shows.

use indicatif::{ProgressBar, ProgressStyle};

/// The bar hides itself when stderr is no terminal. It has no thread of its own, so it is only drawn between ticks.
pub(crate) fn with_progress<T>(name: &'static str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let style = ProgressStyle::with_template("  {prefix}: {msg:18} {bar:32.cyan/blue} {pos}/{len} ticks")
        .expect("the template is valid")
        .progress_chars("━╸─");
    let progress = ProgressBar::new(0).with_style(style).with_prefix(name);
    let outcome = work(&progress);
    progress.finish_and_clear();
    outcome
}

/// Starts the progress bar afresh, for a phase of so many ticks.
pub(crate) fn begin(progress: &ProgressBar, phase: &'static str, ticks: u64) {
    progress.set_length(ticks);
    progress.set_message(phase);
    progress.reset();
}
