//! The plumbing that `presence-systems` shares with the kernel, so that both allocate, fail, copy and save alike.
//!
//! It is no part of the stable API: the two crates are released together, and any version may change it.

pub use crate::clock::Instant;
use crate::input::{Column, Sensors};
pub use crate::input::{Keys, NO_ROTATION, is_rotation};
pub use crate::parallel::{Batch, Sink, Workers, in_default_float_mode};
use crate::query::Outlook;
use crate::real::Shift;
use crate::shapes::Axes;
pub use crate::snapshot::{Annex, Encoding, Listing, Reader, Record, Tag, blame, corrupt, records};
pub use crate::storage::{Buffer, Edited, IdHash, Key, Mirror, Published, for_each_loaded, mirror, mix, prefetch_all};

/// Who shares the work of a tick.
pub fn workers<'a>(outlook: &Outlook<'a>) -> &'a Workers {
    outlook.workers
}

/// Checks some rows, and gives their ids, their `require` column, and the flags that any of them has.
pub fn requirements<'a>(rows: &Sensors<'a>) -> crate::Result<(Keys<'a>, Option<Column<'a>>, u32)> {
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
