//! The plumbing that the systems and the C ABI share with the kernel, so that all allocate, fail, copy and save alike.
//!
//! It is no part of the stable API: the crates are released together, and any version may change it.

pub use crate::clock::Instant;
use crate::error::Result;
pub use crate::heap::{Hook, allocate, release, set_hook};
use crate::input::{Column, Sensors};
pub use crate::input::{Keys, NO_ROTATION, is_rotation};
pub use crate::parallel::{Sink, Workers, in_default_float_mode};
pub use crate::query::{Found, Least, Lookout, Outlook, Place, Ranged, Ranger, Roll, Selection};
use crate::real::Shift;
pub use crate::results::Change;
use crate::shapes::Axes;
pub use crate::snapshot::{Annex, Encoding, Listing, Reader, Record, Tag, blame, corrupt, records};
pub use crate::space::CellId;
pub use crate::storage::{
    Array, BitSet, Buffer, Edited, IdHash, Key, Mirror, Published, bits, for_each_loaded, key, merge_into, mirror, mix,
    prefetch_all, remove_from,
};
pub use crate::tables::{HumanRow, Names};

/// Checks some rows, and gives their ids, their `require` column, and the flags that any of them has.
pub fn requirements<'a>(rows: &Sensors<'a>) -> Result<(Keys<'a>, Option<Column<'a>>, u32)> {
    rows.check().map(|flags| (rows.keys, rows.require, flags))
}

/// The X, Y and Z of a quaternion that is finite and not zero, as a shape has them.
pub fn axes(rotation: [f64; 4]) -> [[f64; 3]; 3] {
    Axes::new(rotation).0
}

/// Moves a point as an origin shift does in a world of doubles.
pub fn shift(point: &mut [f64; 3], offset: [f64; 3]) {
    Shift(offset).apply(point);
}
