//! What the host has set: one array for each field, and a note of which rows changed since the last tick.
//!
//! Set calls write only here. The rest of the kernel catches up during the next tick.

mod directory;
mod forms;
mod guests;
mod hulls;
mod humans;
mod motion;
mod origin;
mod placement;
mod positions;
mod registry;
mod rows;
mod rules;
mod sensor_columns;
mod sensors;
mod writer;

pub use directory::{Layer, Names};
pub use humans::Human;
pub(crate) use humans::{HumanTable, Traits};
pub(crate) use origin::Origin;
pub(crate) use placement::CHUNK;
pub(crate) use positions::{PAGE, Points, Positions, Slot};
pub(crate) use registry::{Life, Registry};
pub use rows::HumanRow;
pub(crate) use rows::SensorRow;
pub(crate) use rules::{Masks, admits_kind};
pub use sensor_columns::Sensor;
pub(crate) use sensor_columns::SensorColumns;
pub(crate) use sensors::{SensorTable, Sphere};
