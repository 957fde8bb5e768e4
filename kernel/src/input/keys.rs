//! The ids of the rows of one call, and the checks that name them. Everything is checked before anything is written.

#![allow(missing_docs, reason = "it is public only for the toolkit")]

use std::cell::Cell;

use super::column::{Column, Value};
use super::shape::{ROTATION_RULE, is_rotation};
use crate::error::{Error, Result};
use crate::storage::Buffer;

/// The most rows in one call, and the most humans or sensors in one world.
pub const MAX_ROWS: usize = 1 << 28;

/// The ids of the rows of one call.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keys<'a> {
    pub count: usize,
    pub first_id: u64,
    pub ids: Option<Column<'a>>,
}

impl Keys<'_> {
    pub fn new(count: usize) -> Self {
        Self { count, ..Self::default() }
    }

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

    /// Calls `visit` with each of `targets` and a row's value, if there is a column.
    #[inline]
    pub fn reals<I: ExactSizeIterator>(column: Option<Column<'_>>, targets: I, mut visit: impl FnMut(I::Item, f64)) {
        if let Some(column) = column {
            column.zip(0, targets, |target, value| visit(target, value.real()));
        }
    }

    /// Likewise, for a column that was checked to be unsigned.
    #[inline]
    pub fn wholes<I: ExactSizeIterator>(column: Option<Column<'_>>, targets: I, mut visit: impl FnMut(I::Item, u64)) {
        if let Some(column) = column {
            column.zip(0, targets, |target, value| visit(target, value.bits()));
        }
    }

    /// Likewise, for a column of ids in which the type's largest value names nothing. That is given as `u64::MAX`.
    #[inline]
    pub fn references<I: ExactSizeIterator>(
        column: Option<Column<'_>>,
        targets: I,
        mut visit: impl FnMut(I::Item, u64),
    ) {
        let largest = column.map_or(0, |column| u64::MAX >> (64 - 8 * column.kind().size()));
        Self::wholes(column, targets, |target, id| visit(target, if id == largest { u64::MAX } else { id }));
    }

    /// It comes before every other check, some of which take time for each row.
    pub fn check(&self, position: &[Option<Column<'_>>; 3]) -> Result {
        let Self { count, first_id, .. } = *self;
        if count > MAX_ROWS {
            return Err(Error::limit(format_args!("count is {count}, but the most rows in a call is {MAX_ROWS}")));
        }
        if self.ids.is_none() && first_id.checked_add(count.saturating_sub(1) as u64).is_none() {
            return Err(Error::invalid(format_args!("first_id {first_id} with count {count} wraps past the last id")));
        }
        self.check_unsigned("ids", self.ids)?;
        ["x", "y", "z"].iter().zip(position).try_for_each(|(name, column)| self.check_length(name, *column))
    }

    /// Refuses a call that would take a table from `held` rows to over `most`. `ids` lists those of the table that the
    /// call could name, and `is_held` knows them. Without an ids column it takes no memory.
    #[inline]
    pub fn check_room<I: Iterator<Item = u64>>(
        &self,
        (held, most): (usize, usize),
        ids: impl FnOnce() -> I,
        is_held: impl Fn(u64) -> bool,
    ) -> Result {
        let count = self.count;
        if held + count <= most {
            return Ok(());
        }
        let new = match self.ids {
            None => count - ids().filter(|id| id.wrapping_sub(self.first_id) < count as u64).count(),
            Some(_) => {
                let mut new = Buffer::default();
                new.extend((0..count).map(|row| self.id(row)).filter(|&id| !is_held(id)))?;
                new.sort_distinct();
                new.len()
            }
        };
        match held + new {
            total if total <= most => Ok(()),
            total => {
                Err(Error::limit(format_args!("count is {count}: that would make {total} rows, of at most {most}")))
            }
        }
    }

    pub fn check_length(&self, name: &str, column: Option<Column<'_>>) -> Result {
        match column {
            Some(column) if column.len() < self.count => {
                Err(Error::invalid(format_args!("{name} has {} rows, but count is {}", column.len(), self.count)))
            }
            _ => Ok(()),
        }
    }

    pub fn check_unsigned(&self, name: &str, column: Option<Column<'_>>) -> Result {
        match column {
            Some(column) if !column.kind().is_unsigned() => {
                Err(Error::invalid(format_args!("{name} has type {:?}, but must be unsigned", column.kind())))
            }
            _ => self.check_length(name, column),
        }
    }

    /// Judges the value as it was given, so that a tiny negative one cannot round to zero and pass.
    pub fn check_not_negative(&self, name: &str, column: Option<Column<'_>>) -> Result {
        self.check_reals(name, column, "it must be 0 or more", |value| value >= 0.0)
    }

    pub fn check_reals(
        &self,
        name: &str,
        column: Option<Column<'_>>,
        rule: &str,
        good: impl Fn(f64) -> bool,
    ) -> Result {
        self.check_length(name, column)?;
        self.check_values(name, column, rule, |value| good(value.real()))
    }

    /// For the four columns of a quaternion, whose lengths have been checked.
    pub fn check_rotations(&self, name: &str, columns: [Option<Column<'_>>; 4]) -> Result {
        let columns = match columns {
            [None, None, None, None] => return Ok(()),
            [Some(x), Some(y), Some(z), Some(w)] => [x, y, z, w],
            some => {
                let absent = ["x", "y", "z", "w"][some.iter().take_while(|column| column.is_some()).count()];
                return Err(Error::invalid(format_args!(
                    "{name}_{absent} is absent: a rotation needs all four columns"
                )));
            }
        };
        let rotation = |row: usize| columns.map(|column| column.value(row).real::<f64>());
        let Some(row) = (0..self.count).find(|&row| !is_rotation(rotation(row))) else { return Ok(()) };
        let (id, shown) = (self.id(row), rotation(row).into_iter().find(|it| !it.is_finite()).unwrap_or(0.0));
        Err(Error::invalid(format_args!("{name} in row {row} (id {id}) has {shown:?}: {ROTATION_RULE}")))
    }

    /// Gives the flags that any row has.
    pub fn check_flags(&self, column: Option<Column<'_>>, known: u32) -> Result<u32> {
        self.check_unsigned("flags", column)?;
        let any = Cell::new(0);
        self.check_values("flags", column, "it has unknown bits", |value| {
            any.set(any.get() | value.bits());
            value.bits() & !u64::from(known) == 0
        })?;
        Ok(any.get() as u32)
    }

    pub fn check_at_most(&self, name: &str, column: Option<Column<'_>>, most: u32, rule: &str) -> Result {
        self.check_unsigned(name, column)?;
        self.check_values(name, column, rule, |value| value.bits() <= most.into())
    }

    fn check_values(&self, name: &str, column: Option<Column<'_>>, rule: &str, good: impl Fn(Value) -> bool) -> Result {
        let Some(column) = column else { return Ok(()) };
        let rows = if column.repeats() { self.count.min(1) } else { self.count };
        let mut are_good = true;
        column.zip(0, 0..rows, |_, value| are_good &= good(value));
        let mut suspects = (0..if are_good { 0 } else { rows }).map(|row| (row, column.value(row)));
        let Some((row, value)) = suspects.find(|&(_, value)| !good(value)) else { return Ok(()) };
        Err(Error::invalid(format_args!("{name} in row {row} (id {}) is {value}: {rule}", self.id(row))))
    }
}
