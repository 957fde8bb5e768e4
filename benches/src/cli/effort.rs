//! How long and how large the commands that print a table of figures run.

use super::values::{self, MAX_ROWS, MAX_TICKS};
use crate::Result;
use crate::driver::Settings;
use crate::measure::Method;
use crate::progress::with_progress;
use crate::targets::{Row, TARGET_TICKS, Target};

#[derive(Debug, clap::Args)]
pub(super) struct Effort {
    /// Ticks to time in each world, after the first and any warm-up
    #[arg(short, long, value_name = "N", default_value_t = TARGET_TICKS)]
    #[arg(allow_hyphen_values = true, value_parser = values::whole::<u64>(1..=MAX_TICKS))]
    ticks: u64,

    /// The most threads, for references and peers too. `all` or 0 is one for each core
    #[arg(short = 'j', long, value_name = "N", default_value = "all")]
    #[arg(allow_hyphen_values = true, value_parser = values::threads)]
    threads: u32,

    /// Shrink each scene to at most this many humans and sensors, to try things out. The bars are meant for full
    /// size
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = values::whole::<u32>(1..=MAX_ROWS))]
    shrink: Option<u32>,
}

impl Effort {
    pub fn measure(&self, target: Target) -> Result<Vec<Row>> {
        let settings = Settings { threads: self.threads, ..Settings::default() };
        let method = Method { ticks: self.ticks, settings, ..Method::default() };
        with_progress(target.name, |progress| target.measure(&method, self.shrink, progress))
    }
}
