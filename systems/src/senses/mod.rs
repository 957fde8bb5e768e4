//! What each NPC knows of. `docs/senses.md` has the rules.
//!
//! A tick has two steps. In the first, the NPCs search the kernel's outlook in parallel and take *notes*. The second
//! applies those to their memories. Where the host has a veto, the second waits for its answer.

mod edit;
mod memories;
mod note;
mod npc;
mod roster;
mod rows;
mod snapshot;
mod survey;
mod system;
mod veto;
mod view;
mod zones;

pub use edit::SensesMut;
pub use memories::Memory;
pub use rows::{Npcs, SafeZones};
pub(crate) use system::SenseSystem;
pub use veto::{Candidate, Veto};
pub use view::{SensesTick, SensesView};
pub use zones::SafeZone;
