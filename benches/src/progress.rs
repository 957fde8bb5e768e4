//! The phases of a run, as the progress bar shows them.

use indicatif::ProgressBar;

/// Starts the progress bar afresh, for a phase of so many ticks.
pub(crate) fn begin(progress: &ProgressBar, phase: &'static str, ticks: u64) {
    progress.set_length(ticks);
    progress.set_message(phase);
    progress.reset();
}
