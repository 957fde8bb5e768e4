//! What a host hands in: columns that are read where they lie, grouped into rows of humans or sensors.

mod column;
mod rows;

pub use column::{Column, ColumnType, Element};
pub(crate) use rows::Keys;
pub use rows::{Humans, Sensors};
