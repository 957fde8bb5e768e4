//! Finds what changed. It only reads the spatial order, and lists its findings for the tick to commit.

mod census;
mod counters;
mod edges;
mod findings;
mod loose;

pub(crate) use counters::{Counters, Recount};
pub(crate) use findings::{Change, Findings, Leave};
pub use loose::left;
