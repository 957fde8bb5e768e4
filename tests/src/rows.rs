//! The argument of a set call, as owned values that both the model and the library can read.

use presence::{PRESENCE_F32, PRESENCE_F64, PRESENCE_I32, PRESENCE_U8, PRESENCE_U16, PRESENCE_U32, PRESENCE_U64};

use crate::{Field, Precision, Table};

macro_rules! values {
    ($($variant:ident($type:ty) = $constant:ident),*) => {
        /// An array of one of the column types.
        #[derive(Clone, Debug, PartialEq)]
        #[allow(missing_docs, reason = "each is the Rust type of the same name")]
        pub enum Values {
            $($variant(Vec<$type>)),*
        }

        impl Values {
            /// Its `PRESENCE_*` type, and the bytes in one value.
            pub fn type_and_size(&self) -> (u32, usize) {
                match self {
                    $(Self::$variant(_) => ($constant, size_of::<$type>())),*
                }
            }

            pub(crate) fn len(&self) -> usize {
                match self {
                    $(Self::$variant(values) => values.len()),*
                }
            }

            /// Writes the values to `out`, `stride` bytes apart.
            pub(crate) fn write(&self, out: &mut [u8], stride: usize) {
                match self {
                    $(Self::$variant(values) => {
                        for (row, value) in values.iter().enumerate() {
                            out[row * stride..][..size_of::<$type>()].copy_from_slice(&value.to_ne_bytes());
                        }
                    })*
                }
            }

            /// One value, rounded once.
            fn real(&self, index: usize, precision: Precision) -> f64 {
                match (self, precision) {
                    $((Self::$variant(values), Precision::F32) => f64::from(values[index] as f32),
                    (Self::$variant(values), Precision::F64) => values[index] as f64,)*
                }
            }

            fn borrowed(&self, repeats: bool) -> presence_kernel::Column<'_> {
                match self {
                    $(Self::$variant(values) if repeats => presence_kernel::Column::repeat(&values[0]),
                    Self::$variant(values) => values.into(),)*
                }
            }
        }

        $(
            impl From<Vec<$type>> for Values {
                fn from(values: Vec<$type>) -> Self {
                    Self::$variant(values)
                }
            }

            impl<const N: usize> From<[$type; N]> for Values {
                fn from(values: [$type; N]) -> Self {
                    Self::$variant(values.into())
                }
            }
        )*
    };
}

values!(
    F32(f32) = PRESENCE_F32,
    F64(f64) = PRESENCE_F64,
    U8(u8) = PRESENCE_U8,
    U16(u16) = PRESENCE_U16,
    U32(u32) = PRESENCE_U32,
    U64(u64) = PRESENCE_U64,
    I32(i32) = PRESENCE_I32
);

/// A value for each row.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// One for each row, or only one if it repeats.
    pub values: Values,
    /// Whether every row has the first value.
    pub repeats: bool,
}

impl Column {
    /// Whether ids, masks and flags may have its type.
    pub fn is_unsigned(&self) -> bool {
        matches!(self.values, Values::U8(_) | Values::U16(_) | Values::U32(_) | Values::U64(_))
    }

    /// A row's length or time.
    pub fn real(&self, row: usize, precision: Precision) -> f64 {
        self.values.real(if self.repeats { 0 } else { row }, precision)
    }

    /// A row's id, mask or flags. The column must be unsigned.
    pub fn bits(&self, row: usize) -> u64 {
        let index = if self.repeats { 0 } else { row };
        match &self.values {
            Values::U8(values) => values[index].into(),
            Values::U16(values) => values[index].into(),
            Values::U32(values) => values[index].into(),
            Values::U64(values) => values[index],
            other => panic!("{other:?} is not unsigned"),
        }
    }

    /// The same column for the Rust API.
    pub fn borrowed(&self) -> presence_kernel::Column<'_> {
        self.values.borrowed(self.repeats)
    }
}

/// Where the columns of a call lie in the host's memory. It must not affect results.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "`lead` is bytes before the first row, and `gap` is bytes between rows")]
pub enum Layout {
    /// An array for each column, with a stride of 0.
    Packed,
    /// An array for each column.
    Spaced { lead: usize, gap: usize },
    /// One array of x, y and z together, and one for each other column.
    Points { lead: usize, gap: usize },
    /// One array of structs without padding.
    Records { lead: usize, gap: usize },
}

/// The rows of one set call.
#[derive(Clone, Debug)]
#[must_use]
pub struct Rows {
    /// Whose rows they are.
    pub table: Table,
    /// How many there are.
    pub count: usize,
    /// The first row's id, unless there is a column of ids.
    pub first_id: u64,
    /// How the C ABI gets the columns.
    pub layout: Layout,
    /// The columns that are present.
    pub columns: Vec<(Field, Column)>,
}

impl Rows {
    /// Rows with consecutive ids, and no columns yet.
    pub fn range(table: Table, first_id: u64, count: usize) -> Self {
        Self { table, count, first_id, layout: Layout::Packed, columns: Vec::new() }
    }

    /// Humans with a column of ids.
    pub fn humans(ids: &[u64]) -> Self {
        Self::range(Table::Humans, 0, ids.len()).with(Field::Ids, ids.to_vec())
    }

    /// Sensors with a column of ids.
    pub fn sensors(ids: &[u64]) -> Self {
        Self::range(Table::Sensors, 0, ids.len()).with(Field::Ids, ids.to_vec())
    }

    /// Adds or replaces a column, with a value for each row.
    pub fn with(self, field: Field, values: impl Into<Values>) -> Self {
        self.with_column(field, Column { values: values.into(), repeats: false })
    }

    /// Adds or replaces a column, with one value for all rows.
    pub fn all<T>(self, field: Field, value: T) -> Self
    where
        Values: From<[T; 1]>,
    {
        self.with_column(field, Column { values: [value].into(), repeats: true })
    }

    /// Adds or replaces x, y and z.
    pub fn at(self, points: &[[f64; 3]]) -> Self {
        self.with_each(Field::AXES, points)
    }

    /// Adds or replaces several columns, with an array for each row.
    pub fn with_each<const N: usize>(self, fields: [Field; N], values: &[[f64; N]]) -> Self {
        let along = |index: usize| values.iter().map(|row| row[index]).collect::<Vec<_>>();
        (0..N).fold(self, |rows, index| rows.with(fields[index], along(index)))
    }

    /// Adds or replaces a column.
    pub fn with_column(mut self, field: Field, column: Column) -> Self {
        assert!(field == Field::Ids || self.table.fields().contains(&field), "{:?} have no {field:?}", self.table);
        self.columns.retain(|(other, _)| *other != field);
        self.columns.push((field, column));
        self
    }

    /// A column, if it is present.
    pub fn column(&self, field: Field) -> Option<&Column> {
        self.columns.iter().find(|(other, _)| *other == field).map(|(_, column)| column)
    }

    /// A row's id.
    pub fn id(&self, row: usize) -> u64 {
        self.column(Field::Ids).map_or_else(|| self.first_id + row as u64, |ids| ids.bits(row))
    }
}
