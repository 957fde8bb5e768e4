//! What a host hands in: columns that are read where they lie, grouped into rows of humans, sensors or queries.

mod column;
mod humans;
mod keys;
mod queries;
mod sensors;
mod setters;
mod shape;

pub use column::{Column, ColumnType, Element};
pub use humans::Humans;
pub(crate) use keys::Keys;
pub(crate) use queries::check_radius;
pub use queries::{Filter, Queries};
pub use sensors::Sensors;
pub(crate) use shape::NO_ROTATION;
pub use shape::Shape;
