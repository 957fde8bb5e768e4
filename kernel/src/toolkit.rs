//! The plumbing that `presence-systems` shares with the kernel, so that both allocate, fail, copy and save alike.
//!
//! It is no part of the stable API: the two crates are released together, and any version may change it.

pub use crate::clock::Instant;
use crate::error::Result;
use crate::input::{Column, Sensors};
pub use crate::input::{Keys, NO_ROTATION, is_rotation};
pub use crate::parallel::{Batch, Sink, Workers, in_default_float_mode};
use crate::query::Outlook;
pub use crate::query::{Least, Lookout, Occupants, Place, Ranged, Ranger, Roll, Selection};
use crate::real::Shift;
use crate::shapes::Axes;
use crate::snapshot;
pub use crate::snapshot::{Annex, Encoding, Listing, Reader, Record, Tag, blame, corrupt, records};
pub use crate::space::CellId;
pub use crate::storage::{
    Array, BitSet, Buffer, Edited, IdHash, Key, Mirror, Published, bits, for_each_loaded, key, mirror, mix,
    prefetch_all,
};
pub use crate::tables::{HumanRow, Names};
use crate::world::World;

/// Who shares the work of a tick.
pub fn workers<'a>(outlook: &Outlook<'a>) -> &'a Workers {
    outlook.workers
}

/// The searches of a tick that go by row, and give distances.
pub fn ranger<'a>(outlook: &Outlook<'a>) -> &'a dyn Ranger {
    outlook.ranger
}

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

/// Each does as the method without `_with`, for a world together with the sections of an annex.
#[doc(hidden)]
impl World {
    pub fn state_hash_with(&self, annex: &impl Annex) -> u64 {
        self.state_hash().wrapping_add(in_default_float_mode(|| snapshot::hash_of(annex, &self.roll())))
    }

    pub fn snapshot_size_with(&self, annex: &impl Annex) -> u64 {
        self.snapshot_size() + in_default_float_mode(|| snapshot::size_of_annex(annex, &self.roll()))
    }

    pub fn save_with(&self, out: &mut [u8], annex: &impl Annex) -> Result<usize> {
        in_default_float_mode(|| {
            snapshot::save_annex(annex, &self.roll(), |size, sections| self.save_before(out, size, sections))
        })
    }

    /// `annex` should be a new one, since a failure may leave it half filled.
    pub fn restore_with<A: Annex>(&mut self, snapshot: &[u8], annex: &mut A) -> Result {
        let (world, mut others) = snapshot::open(snapshot, A::SECTIONS)?;
        self.restore_section(world, &mut |roll| others.read(annex, roll))
    }
}
