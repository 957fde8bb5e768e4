//! A game client's check of the entities that it holds. `docs/probe.md` has the rules.
//!
//! A [`Probe`] has no world, and knows only what the client was told. So it shares no fault with the code that chose
//! what to tell.
//!
//! ```
//! use presence_systems::probe::{Probe, ProbeDef, Replicas};
//!
//! let mut probe = Probe::new(ProbeDef::default())?;
//! probe.set_pawn(0);
//! probe.spawn(&Replicas::new(3).x(&[0.0, 12.0, 500.0]))?;
//!
//! assert!(probe.tick(1.0)?);
//! assert!(probe.line().contains(" replicas=2 near=1 dmin=12.0 dmax=500.0 beyond=1 "));
//! # Ok::<(), presence_kernel::Error>(())
//! ```

mod audit;
mod chunks;
mod clock;
mod convoys;
mod def;
mod foci;
mod line;
mod place;
mod replicas;
mod report;
mod rows;
mod system;
mod tag;

pub use def::ProbeDef;
pub use report::Report;
pub use rows::{Foci, Replicas};
pub use system::Probe;
pub use tag::MAX_TAG;
