//! Columns for the rows of the game systems.

use presence::{PRESENCE_F64, PRESENCE_U64, PresenceColumn};

/// Owns the values of the columns that it has made, so it must outlive the call that takes them.
#[derive(Debug, Default)]
pub struct Columns(Vec<Vec<u64>>);

impl Columns {
    /// A column of doubles.
    pub fn reals(&mut self, values: impl IntoIterator<Item = f64>) -> PresenceColumn {
        PresenceColumn { r#type: PRESENCE_F64, ..self.wholes(values.into_iter().map(f64::to_bits)) }
    }

    /// A column of ids, masks or flags.
    pub fn wholes(&mut self, values: impl IntoIterator<Item = u64>) -> PresenceColumn {
        let values = Vec::from_iter(values);
        let column = PresenceColumn { data: values.as_ptr().cast(), r#type: PRESENCE_U64, ..PresenceColumn::default() };
        self.0.push(values);
        column
    }
}
