//! Which entities each client of a server hears about, and how often. `docs/interest.md` has the rules.
//!
//! A tick has two steps. In the first, the clients whose turn it is are *evaluated* in parallel, and their new sets are
//! written to a *draft*. The second stores those, and copies out the members that are due.

// Each imports only those above it.
mod settings;

mod rows;

mod carriers;

mod entities;

mod clients;

mod foci;

mod regions;

mod sets;

mod evaluation;

mod lists;

mod system;

mod edit;
mod snapshot;
mod view;

pub use carriers::MAX_NESTING;
pub use clients::Focus;
pub use edit::InterestMut;
pub use lists::{IdLists, InterestTick};
pub use regions::{MAX_REGIONS_PER_FOCUS, Region, RegionsTick};
pub use rows::{Clients, Entities};
pub use settings::{Derived, Issue, Priority, Settings, Severity, Tiers};
pub use system::InterestStats;
pub(crate) use system::InterestSystem;
pub use view::InterestView;
