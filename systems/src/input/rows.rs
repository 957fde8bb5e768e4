//! The argument of a call that sets rows: ids and columns, as the kernel's have.

use presence_kernel::toolkit::{Buffer, Keys};
use presence_kernel::{Column, Result, Sensors};

/// Declares a builder with a setter for each column, and for each text that all of its rows get.
macro_rules! rows {
    (
        $(#[$doc:meta])* $type:ident { $($(#[$column_doc:meta])* $column:ident,)* }
        $(texts { $($(#[$text_doc:meta])* $text:ident,)* })?
    ) => {
        $(#[$doc])*
        ///
        /// Where a column is not given, known rows keep their value and new ones get the default. The last write to an
        /// id wins.
        #[derive(Clone, Copy, Debug, Default)]
        #[must_use]
        pub struct $type<'a> {
            pub(super) keys: presence_kernel::toolkit::Keys<'a>,
            $(pub(super) $column: Option<presence_kernel::Column<'a>>,)*
            $($(pub(super) $text: Option<&'a [u8]>,)*)?
        }

        impl<'a> $type<'a> {
            /// `count` rows, with no columns yet.
            pub fn new(count: usize) -> Self {
                Self { keys: presence_kernel::toolkit::Keys::new(count), ..Self::default() }
            }

            /// Names row `i` as `first_id + i`, which must not wrap. The default is 0. Ignored when there are `ids`.
            pub fn first_id(mut self, first_id: u64) -> Self {
                self.keys.first_id = first_id;
                self
            }

            /// Names each row.
            pub fn ids(mut self, column: impl Into<presence_kernel::Column<'a>>) -> Self {
                self.keys.ids = Some(column.into());
                self
            }

            $($(#[$column_doc])* pub fn $column(self, column: impl Into<presence_kernel::Column<'a>>) -> Self {
                Self { $column: Some(column.into()), ..self }
            })*

            $($($(#[$text_doc])* pub fn $text(self, text: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
                Self { $text: Some(text.as_ref()), ..self }
            })*)?
        }
    };
}
pub(crate) use rows;

/// For the rows that have the columns `x`, `y` and `z`.
macro_rules! positions {
    () => {
        /// Sets `x`, `y` and `z` from triples.
        pub fn positions<T: presence_kernel::Element>(self, triples: &'a [[T; 3]]) -> Self {
            let [x, y, z] = presence_kernel::Column::triples(triples);
            self.x(x).y(y).z(z)
        }

        pub(super) fn position(&self) -> [Option<presence_kernel::Column<'a>>; 3] {
            [self.x, self.y, self.z]
        }
    };
}
pub(crate) use positions;

/// Passes those of the named columns that a call has on to the kernel's of the same names.
macro_rules! given {
    ($sensors:expr, $rows:expr; $($name:ident),*) => {{
        let sensors = $sensors;
        $(let sensors = $rows.$name.map_or(sensors, |column| sensors.$name(column));)*
        sensors
    }};
}
pub(crate) use given;

pub(crate) fn read_ids(keys: &Keys<'_>, ids: &mut Buffer<u64>) -> Result {
    ids.truncate(keys.count);
    ids.grow_to(keys.count, || 0).map(|()| keys.read(0, ids))
}

/// Calls `visit` with each of `rows`, an axis and a value, for those of three columns that are given.
#[inline]
pub(crate) fn read_axes<R: Copy>(columns: [Option<Column<'_>>; 3], rows: &[R], mut visit: impl FnMut(R, usize, f64)) {
    for (axis, column) in columns.into_iter().enumerate() {
        Keys::reals(column, rows.iter(), |&row, value| visit(row, axis, value));
    }
}

/// Sensors with the same ids, and no columns yet.
pub(crate) fn sensors_for<'a>(keys: &Keys<'a>) -> Sensors<'a> {
    let sensors = Sensors::new(keys.count).first_id(keys.first_id);
    keys.ids.map_or(sensors, |ids| sensors.ids(ids))
}
