//! Columns: the host's own arrays, read where they lie.

use std::ffi::c_void;

use presence_kernel::{Column, ColumnType};

use crate::status::{Failure, Outcome};

/// The most rows in one call, and the most humans or sensors in one world.
pub const PRESENCE_MAX_ROWS: u32 = 268_435_456;
const _: () = assert!(PRESENCE_MAX_ROWS as usize == presence_kernel::MAX_ROWS);

/// A column type, and a precision: float.
pub const PRESENCE_F32: u32 = 1;
/// A column type, and a precision: double.
pub const PRESENCE_F64: u32 = 2;
/// A column type: uint32_t.
pub const PRESENCE_U32: u32 = 3;
/// A column type: uint64_t.
pub const PRESENCE_U64: u32 = 4;
/// A column type: uint8_t.
pub const PRESENCE_U8: u32 = 5;
/// A column type: uint16_t.
pub const PRESENCE_U16: u32 = 6;
/// A column type: int32_t.
pub const PRESENCE_I32: u32 = 7;

/// A stride that gives the same value to every row.
pub const PRESENCE_STRIDE_REPEAT: u32 = 0xFFFF_FFFF;

/// One value for each row of a call. Lengths and times take any type. Ids, masks and flags take the unsigned ones,
/// and are zero-extended. Columns may overlap, and need no alignment.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceColumn {
    /// The first row's value. With NULL the column is absent: known rows keep their value, new ones get the default.
    pub data: *const c_void,
    /// PRESENCE_F32, PRESENCE_U64 and so on.
    pub r#type: u32,
    /// Bytes from one row to the next, below 2^31. 0 means packed. See also PRESENCE_STRIDE_REPEAT.
    pub stride: u32,
    /// Makes a column 16 bytes on every target.
    #[cfg(target_pointer_width = "32")]
    pub reserved: u32,
}

/// Passes each of the named columns of a C struct that is present to the setter of the same name. It is `unsafe` as
/// [`PresenceColumn::read`] is.
macro_rules! with_columns {
    ($rows:expr, $source:expr, $count:expr; $($name:ident),*) => {{
        let mut rows = $rows;
        $(if let Some(column) = $source.$name.read(stringify!($name), $count)? {
            rows = rows.$name(column);
        })*
        rows
    }};
}
pub(crate) use with_columns;

impl PresenceColumn {
    /// # Safety
    /// Its data must be NULL, or hold `count` values as it describes, during `'a`.
    #[inline(always)]
    pub(crate) unsafe fn read<'a>(&self, name: &str, count: usize) -> Outcome<Option<Column<'a>>> {
        if self.data.is_null() {
            return Ok(None);
        }
        // SAFETY: the caller's promise.
        unsafe { self.read_present(name, count) }.map(Some)
    }

    /// Apart from [`read`](Self::read), so that the many absent columns of a call cost one comparison each.
    ///
    /// # Safety
    /// Its data must hold `count` values as it describes, during `'a`.
    unsafe fn read_present<'a>(&self, name: &str, count: usize) -> Outcome<Column<'a>> {
        let kind = match self.r#type {
            PRESENCE_F32 => ColumnType::F32,
            PRESENCE_F64 => ColumnType::F64,
            PRESENCE_U32 => ColumnType::U32,
            PRESENCE_U64 => ColumnType::U64,
            PRESENCE_U8 => ColumnType::U8,
            PRESENCE_U16 => ColumnType::U16,
            PRESENCE_I32 => ColumnType::I32,
            other => return Err(Failure::invalid(format_args!("{name}.type is {other}, which is no column type"))),
        };
        let stride = match self.stride {
            0 => kind.size(),
            PRESENCE_STRIDE_REPEAT => 0,
            stride @ ..0x8000_0000 => stride as usize,
            other => return Err(Failure::invalid(format_args!("{name}.stride is {other}, but must be below 2^31"))),
        };
        // SAFETY: the caller's promise.
        Ok(unsafe { Column::from_raw_parts(self.data.cast(), kind, stride, count) })
    }
}
