//! What the host has set: one array for each field, and a note of which rows changed since the last tick.
//!
//! Set calls write only here. The rest of the kernel catches up during the next tick.

mod directory;
mod humans;
mod placement;
mod registry;
mod sensors;
mod writer;

pub use directory::Layer;
pub use humans::Human;
pub(crate) use humans::{HumanRow, HumanTable};
pub use registry::MAX_ROWS;
pub(crate) use registry::Registry;
pub use sensors::Sensor;
pub(crate) use sensors::{Filter, SensorRow, SensorTable, Sphere};
