//! The arguments of the set calls, and their checks. Everything is checked before anything is written.

use super::column::{Column, Element, Value};
use crate::error::{Error, Result};

/// The ids of the rows of one call.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Keys<'a> {
    pub count: usize,
    pub first_id: u64,
    pub ids: Option<Column<'a>>,
}

impl Keys<'_> {
    /// The ids of the rows from `first` on.
    #[inline(always)]
    pub fn read(&self, first: usize, out: &mut [u64]) {
        match self.ids {
            Some(column) => column.zip(first, out.iter_mut(), |id, value| *id = value.bits()),
            None => out.iter_mut().zip(first..).for_each(|(id, row)| *id = self.first_id + row as u64),
        }
    }

    pub fn id(&self, row: usize) -> u64 {
        let mut id = [0];
        self.read(row, &mut id);
        id[0]
    }

    fn check(&self, position: &[Option<Column<'_>>; 3]) -> Result {
        let Self { count, first_id, .. } = *self;
        if self.ids.is_none() && first_id.checked_add(count.saturating_sub(1) as u64).is_none() {
            return Err(Error::invalid(format_args!("first_id {first_id} with count {count} wraps past the last id")));
        }
        self.check_unsigned("ids", self.ids)?;
        ["x", "y", "z"].iter().zip(position).try_for_each(|(name, column)| self.check_length(name, *column))
    }

    fn check_length(&self, name: &str, column: Option<Column<'_>>) -> Result {
        match column {
            Some(column) if column.len() < self.count => {
                Err(Error::invalid(format_args!("{name} has {} rows, but count is {}", column.len(), self.count)))
            }
            _ => Ok(()),
        }
    }

    fn check_unsigned(&self, name: &str, column: Option<Column<'_>>) -> Result {
        match column {
            Some(column) if !column.kind().is_unsigned() => {
                Err(Error::invalid(format_args!("{name} has type {:?}, but must be unsigned", column.kind())))
            }
            _ => self.check_length(name, column),
        }
    }

    /// Judges the value as it was given, so that a tiny negative one cannot round to zero and pass.
    fn check_not_negative(&self, name: &str, column: Option<Column<'_>>) -> Result {
        self.check_length(name, column)?;
        self.check_values(name, column, "it must be 0 or more", |value| value.real::<f64>() >= 0.0)
    }

    fn check_flags(&self, column: Option<Column<'_>>, known: u32) -> Result {
        self.check_unsigned("flags", column)?;
        self.check_values("flags", column, "it has unknown bits", |value| value.bits() & !u64::from(known) == 0)
    }

    fn check_values(&self, name: &str, column: Option<Column<'_>>, rule: &str, good: impl Fn(Value) -> bool) -> Result {
        let Some(column) = column else { return Ok(()) };
        let rows = if column.repeats() { self.count.min(1) } else { self.count };
        let mut first_bad = None;
        column.zip(0, 0..rows, |row, value| {
            if !good(value) {
                first_bad.get_or_insert((row, value));
            }
        });
        let Some((row, value)) = first_bad else { return Ok(()) };
        Err(Error::invalid(format_args!("{name} in row {row} (id {}) is {value}: {rule}", self.id(row))))
    }
}

/// The setters that both kinds of rows have, then one for each field that is named.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {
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

        /// Sets `x`, `y` and `z` from triples.
        pub fn positions<T: Element>(mut self, triples: &'a [[T; 3]]) -> Self {
            self.position = [0, 1, 2].map(|axis| Some(Column::field::<T, _>(triples, axis * size_of::<T>())));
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

/// Rows for [`World::set_humans`](crate::World::set_humans).
///
/// Where a column is not given, known humans keep their value and new ones get the default: zero, except for `x`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Humans<'a> {
    pub(crate) keys: Keys<'a>,
    pub(crate) position: [Option<Column<'a>>; 3],
    pub(crate) access: Option<Column<'a>>,
    pub(crate) flags: Option<Column<'a>>,
}

impl<'a> Humans<'a> {
    /// A flag: no sensor sees this human.
    pub const DISABLED: u32 = 1;

    /// `count` rows, with no columns yet.
    pub fn new(count: usize) -> Self {
        Self { keys: Keys { count, first_id: 0, ids: None }, position: [None; 3], access: None, flags: None }
    }

    setters! {
        /// 64 bits that the sensors' masks test.
        access,
        /// [`Self::DISABLED`], or 0.
        flags,
    }

    pub(crate) fn check(&self) -> Result {
        self.keys.check(&self.position)?;
        self.keys.check_unsigned("access", self.access)?;
        self.keys.check_flags(self.flags, Self::DISABLED)
    }
}

/// Rows for [`World::set_sensors`](crate::World::set_sensors).
///
/// Where a column is not given, known sensors keep their value and new ones get the default: zero, except for `x`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sensors<'a> {
    pub(crate) keys: Keys<'a>,
    pub(crate) position: [Option<Column<'a>>; 3],
    pub(crate) radius: Option<Column<'a>>,
    pub(crate) exit_margin: Option<Column<'a>>,
    pub(crate) linger: Option<Column<'a>>,
    pub(crate) allow: Option<Column<'a>>,
    pub(crate) require: Option<Column<'a>>,
    pub(crate) deny: Option<Column<'a>>,
    pub(crate) flags: Option<Column<'a>>,
}

impl<'a> Sensors<'a> {
    /// A flag: the sensor has no members and counts 0.
    pub const DISABLED: u32 = 1;
    /// A flag: both edges compare with `<=` instead of `<`.
    pub const INCLUSIVE: u32 = 2;
    /// A flag: the sensor has no members, so no events and no bits. It counts the authorised humans within its radius.
    pub const COUNT_ONLY: u32 = 4;

    /// `count` rows, with no columns yet.
    pub fn new(count: usize) -> Self {
        Self {
            keys: Keys { count, first_id: 0, ids: None },
            position: [None; 3],
            radius: None,
            exit_margin: None,
            linger: None,
            allow: None,
            require: None,
            deny: None,
            flags: None,
        }
    }

    setters! {
        /// A human enters within this distance: 0 or more, and may be infinite.
        radius,
        /// A member stays within `radius + exit_margin`: 0 or more, and may be infinite.
        exit_margin,
        /// Seconds that a member stays beyond the exit margin: 0 or more, and may be infinite.
        linger,
        /// Unless it is 0, a human needs at least one of these access bits.
        allow,
        /// A human needs all of these access bits.
        require,
        /// A human must have none of these access bits.
        deny,
        /// Any of [`Self::DISABLED`], [`Self::INCLUSIVE`] and [`Self::COUNT_ONLY`].
        flags,
    }

    pub(crate) fn check(&self) -> Result {
        self.keys.check(&self.position)?;
        for (name, column) in [("radius", self.radius), ("exit_margin", self.exit_margin), ("linger", self.linger)] {
            self.keys.check_not_negative(name, column)?;
        }
        for (name, column) in [("allow", self.allow), ("require", self.require), ("deny", self.deny)] {
            self.keys.check_unsigned(name, column)?;
        }
        self.keys.check_flags(self.flags, Self::DISABLED | Self::INCLUSIVE | Self::COUNT_ONLY)
    }
}
