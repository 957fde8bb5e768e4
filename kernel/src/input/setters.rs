//! The methods that all kinds of rows have.

/// The setters of the ids.
macro_rules! id_setters {
    () => {
        /// Names row `i` as `first_id + i`, which must not wrap. The default is 0. Ignored when there are `ids`.
        pub fn first_id(mut self, first_id: u64) -> Self {
            self.keys.first_id = first_id;
            self
        }

        /// Names each row. It is fastest when they come in much the same order every tick.
        pub fn ids(mut self, column: impl Into<Column<'a>>) -> Self {
            self.keys.ids = Some(column.into());
            self
        }
    };
}
pub(super) use id_setters;

/// The setters of a position, then one for each field that is named.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {
        /// Sets `x`, `y` and `z` from triples.
        pub fn positions<T: Element>(mut self, triples: &'a [[T; 3]]) -> Self {
            self.position = Column::triples(triples).map(Some);
            self
        }

        /// The default is NaN, so a row that was never placed is nowhere.
        pub fn x(mut self, column: impl Into<Column<'a>>) -> Self {
            self.position[0] = Some(column.into());
            self
        }

        /// The second coordinate. No axis is special.
        pub fn y(mut self, column: impl Into<Column<'a>>) -> Self {
            self.position[1] = Some(column.into());
            self
        }

        /// The third coordinate. No axis is special.
        pub fn z(mut self, column: impl Into<Column<'a>>) -> Self {
            self.position[2] = Some(column.into());
            self
        }

        $(
            $(#[$doc])*
            pub fn $name(mut self, column: impl Into<Column<'a>>) -> Self {
                self.$name = Some(column.into());
                self
            }
        )*
    };
}
pub(super) use setters;
