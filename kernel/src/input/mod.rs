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
pub use keys::{Keys, MAX_ROWS};
pub(crate) use queries::check_radius;
pub use queries::{Filter, Queries};
pub use sensors::Sensors;
pub use shape::{NO_ROTATION, Shape, is_rotation};
