//! Finds what changed, and lists it for the tick to commit.

mod batched;
mod bundle;
mod census;
mod classes;
mod counters;
mod distances;
mod edges;
mod event;
mod findings;
mod lineup;
mod loose;
mod passes;
mod search;
mod shaped;
mod sweep;
mod tracker;
mod volumes;
mod waiting;

pub(crate) use counters::{Counters, Limit, Recount};
pub(crate) use edges::Edges;
pub(crate) use event::Event;
pub(crate) use findings::Findings;
pub(crate) use lineup::Lineup;
pub use loose::left;
pub(crate) use loose::{Judge, Returns};
pub(crate) use passes::Passes;
pub(crate) use search::Search;
pub(crate) use volumes::Volumes;
pub(crate) use waiting::Waiting;
