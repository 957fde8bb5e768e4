//! The rows of a system's set call, as owned values that both a model and the library can read.

use presence_tests::{Column, Values};

use super::*;

/// Columns go by their names in C. Consecutive ids are sent without a column.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sheet {
    pub ids: Vec<u64>,
    pub columns: Vec<(&'static str, Column)>,
}

impl Sheet {
    pub fn new(ids: impl IntoIterator<Item = u64>) -> Self {
        Self { ids: Vec::from_iter(ids), columns: Vec::new() }
    }

    /// Adds or replaces a column, with a value for each row.
    pub fn with(self, name: &'static str, values: impl Into<Values>) -> Self {
        self.with_column(name, Column { values: values.into(), repeats: false })
    }

    /// Adds or replaces a column, with one value for all rows.
    pub fn all<T>(self, name: &'static str, value: T) -> Self
    where
        Values: From<[T; 1]>,
    {
        self.with_column(name, Column { values: [value].into(), repeats: true })
    }

    /// Puts all rows at one point.
    pub fn at(self, [x, y, z]: [f64; 3]) -> Self {
        self.all("x", x).all("y", y).all("z", z)
    }

    fn with_column(mut self, name: &'static str, column: Column) -> Self {
        self.columns.retain(|(other, _)| *other != name);
        self.columns.push((name, column));
        self
    }

    /// Refuses it unless the columns named in `whole` are unsigned, and `is_valid` holds for every value.
    pub fn check(&self, whole: &[&str], is_valid: impl Fn(&str, f64) -> bool) -> Result<(), PresenceStatus> {
        let is_good = |(name, column): &(&str, Column)| {
            (column.is_unsigned() || !whole.contains(name))
                && (0..self.ids.len()).all(|row| is_valid(name, column.real(row, Precision::F64)))
        };
        self.columns.iter().all(is_good).then_some(()).ok_or(INVALID)
    }

    pub fn raw_ids(&self) -> PresenceColumn {
        let is_range = self.ids.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        let column = PresenceColumn { data: self.ids.as_ptr().cast(), r#type: PRESENCE_U64, ..Default::default() };
        if is_range { PresenceColumn::default() } else { column }
    }

    pub fn raw_column(&self, name: &str) -> PresenceColumn {
        let Some((_, column)) = self.columns.iter().find(|it| it.0 == name) else { return PresenceColumn::default() };
        let data = match &column.values {
            Values::F32(values) => values.as_ptr().cast(),
            Values::F64(values) => values.as_ptr().cast(),
            Values::U8(values) => values.as_ptr().cast(),
            Values::U16(values) => values.as_ptr().cast(),
            Values::U32(values) => values.as_ptr().cast(),
            Values::U64(values) => values.as_ptr().cast(),
            Values::I32(values) => values.as_ptr().cast(),
        };
        let mut raw = PresenceColumn { data, r#type: column.values.type_and_size().0, ..PresenceColumn::default() };
        raw.stride = if column.repeats { PRESENCE_STRIDE_REPEAT } else { 0 };
        raw
    }
}

/// The struct of a set call, which points into a sheet.
macro_rules! raw_rows {
    ($type:ident, $sheet:ident: $($name:ident),*) => {
        $type {
            struct_size: size_of::<$type>() as u32,
            count: $sheet.ids.len() as u32,
            first_id: $sheet.ids.first().copied().unwrap_or(0),
            ids: $sheet.raw_ids(),
            $($name: $sheet.raw_column(stringify!($name))),*
        }
    };
}
pub(crate) use raw_rows;
