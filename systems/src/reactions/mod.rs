//! What happens on enter and leave, as a designer has written it. `docs/reactions.md` has the rules and the grammar.
//!
//! Each reaction is one of the kernel's sensors, with the same id, which has the members of a box or a sphere. The
//! others get theirs from level volumes or from the host's reports, and keep them in `guests`.

mod actions;
mod definitions;
mod edit;
mod guests;
mod placement;
mod reports;
mod rows;
mod scripts;
mod snapshot;
mod staging;
mod states;
mod system;
mod text;
mod view;

pub use actions::Action;
pub use edit::ReactionsMut;
pub use rows::{INTERACTOR, Reactions};
pub(crate) use system::ReactionSystem;
pub use text::{MAX_GATES, MAX_NAME, MAX_TAGS, MAX_TEXT, key_of};
pub use view::{ReactionTick, ReactionsView};
