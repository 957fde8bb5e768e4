//! Answers questions about the last tick from the tiles' bits and the loose pairs.
//!
//! Set calls do not touch those, and a tick that fails only moves pairs between them, so the answers hold until the
//! next tick succeeds. Searches by place need the rows too, and so a copy of them once they have been set again.

mod axis;
mod bits;
mod draw;
mod find;
mod least;
mod lookout;
mod loose_index;
mod outlook;
mod ranging;
mod roll;
mod scout;
mod selection;
mod view;

pub use axis::Ids;
pub use bits::Bits;
pub use draw::{Segment, SensorState};
pub(crate) use find::Finder;
pub use find::Hit;
pub use least::Least;
pub use lookout::Lookout;
pub(crate) use loose_index::LooseIndex;
pub use outlook::Outlook;
pub use ranging::{Ranged, Ranger};
pub use roll::{Place, Roll};
pub use scout::Found;
pub use selection::Selection;
pub(crate) use view::View;
