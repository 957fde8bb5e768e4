//! The places in the two tables.

use crate::storage::key;

key! {
    /// A human's place in its table.
    pub HumanRow
}

key! {
    /// A sensor's place in its table.
    SensorRow
}
