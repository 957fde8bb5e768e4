//! The regions that the clients need, and the links to their workers. `docs/regions.md` has the rules.

mod census;
mod grid;
mod subscriptions;

pub(super) use census::Census;
pub(super) use grid::{Cell, Grid, Strip};
pub use grid::{MAX_REGIONS_PER_FOCUS, Region};
pub use subscriptions::RegionsTick;
pub(super) use subscriptions::{Link, Subscription, Subscriptions};
