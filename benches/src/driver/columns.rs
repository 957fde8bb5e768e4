//! Slices as the columns and counts of the ABI. Nothing is copied.

use std::ptr;

use presence::*;

/// Which humans or sensors a set call is about, and where they are.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a> {
    /// Without ids, the rows count from 0.
    pub ids: Option<&'a [u64]>,
    /// One xyz triple for each row.
    pub positions: &'a [[f32; 3]],
}

impl Rows<'_> {
    /// The columns ids, x, y and z.
    pub(super) fn columns(&self) -> [PresenceColumn; 4] {
        let first = self.positions.as_ptr().cast::<f32>();
        let axis = |axis| column(first.wrapping_add(axis), PRESENCE_F32, size_of::<[f32; 3]>() as u32);
        [self.packed(self.ids, PRESENCE_U64), axis(0), axis(1), axis(2)]
    }

    pub(super) fn packed<T>(&self, values: Option<&[T]>, kind: u32) -> PresenceColumn {
        assert!(values.is_none_or(|values| values.len() == self.positions.len()), "a column needs one value a row");
        column(values.map_or(ptr::null(), <[T]>::as_ptr), kind, 0)
    }
}

/// A packed column, which is absent if there are no values.
pub(super) fn optional<T>(ids: &[u64], values: &[T], kind: u32) -> PresenceColumn {
    assert!(values.is_empty() || values.len() == ids.len(), "a column needs one value a row");
    column(if values.is_empty() { ptr::null() } else { values.as_ptr() }, kind, 0)
}

pub(super) fn repeated<T>(value: Option<&T>, kind: u32) -> PresenceColumn {
    column(value.map_or(ptr::null(), ptr::from_ref), kind, PRESENCE_STRIDE_REPEAT)
}

#[allow(clippy::needless_update, reason = "32-bit targets have one more field")]
pub(super) fn column<T>(data: *const T, kind: u32, stride: u32) -> PresenceColumn {
    PresenceColumn { data: data.cast(), r#type: kind, stride, ..PresenceColumn::default() }
}

/// A slice too long for the ABI gets a count that the library refuses.
pub(super) fn length<T>(values: &[T]) -> u32 {
    values.len().try_into().unwrap_or(u32::MAX)
}
