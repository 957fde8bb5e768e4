//! Turns the scan's findings into the ordered lists that a host reads.
//!
//! All that can fail happens in `prepare`, which leaves the last tick's lists where they are. `commit` cannot fail.

mod buckets;
mod change;
mod layer;
mod ledger;
mod share;

pub use change::Change;
pub use layer::Tick;
pub(crate) use ledger::Results;
pub use share::Pair;
