//! Finds what changed, and lists it for the tick to commit.
//!
//! | Who | Is found by |
//! |---|---|
//! | Pairs that cross an edge | `edges`: a `sweep` tests with `distances` or `shaped`, and `crossings` settles |
//! | Pairs without a bit | `loose` and `waiting`, which ask the `judge` |
//! | Passes | `passes`, with a `tracker` for each thread |
//! | The humans of count-only sensors | `counters`: in a `bundle` over the `census`, or else by a `search` |

mod batched;
mod bundle;
mod census;
mod classes;
mod counters;
mod crossings;
mod distances;
mod edges;
mod event;
mod findings;
mod judge;
mod limit;
mod lineup;
mod loose;
mod passes;
mod search;
mod shaped;
mod sweep;
mod tracker;
mod volumes;
mod waiting;

pub(crate) use counters::{Counters, Recount};
pub(crate) use edges::Edges;
pub(crate) use event::Event;
pub use event::left;
pub(crate) use findings::Findings;
pub(crate) use judge::Judge;
pub(crate) use limit::Limit;
pub(crate) use lineup::Lineup;
pub(crate) use loose::Returns;
pub(crate) use passes::Passes;
pub(crate) use search::Search;
pub(crate) use volumes::Volumes;
pub(crate) use waiting::Waiting;
