//! Finds what changed, and lists it for the tick to commit.

mod bundle;
mod census;
mod classes;
mod counters;
mod distances;
mod edges;
mod event;
mod findings;
mod loose;
mod sweep;

pub(crate) use counters::{Counters, Recount};
pub(crate) use edges::Edges;
pub(crate) use event::Event;
pub(crate) use findings::Findings;
pub(crate) use loose::Judge;
pub use loose::left;
