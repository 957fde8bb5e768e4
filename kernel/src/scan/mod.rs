//! Finds what changed. Its parallel steps only read the cells, and list their findings for the tick to commit.

mod census;
mod counters;
mod edges;
mod findings;
mod loose;

pub(crate) use counters::{Counters, Recount};
pub(crate) use findings::{Change, Findings, Leave};
pub use loose::left;
