//! Answers questions about the last tick from the tiles' bits and the loose pairs.
//!
//! Set calls do not touch those, and a tick that fails only moves pairs between them, so the answers hold until the
//! next tick succeeds.

mod axis;
mod bits;
mod loose_index;
mod view;

pub use axis::Ids;
pub use bits::Bits;
pub(crate) use loose_index::LooseIndex;
pub(crate) use view::View;
