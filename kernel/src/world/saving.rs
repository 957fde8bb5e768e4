//! Copies, hashes and snapshots.

use super::handle::{AnyState, World, with_state};
use crate::error::{Error, Result};
use crate::parallel::in_default_float_mode;
use crate::query::Roll;
use crate::snapshot::{self, Reader, Writer};

/// Saving and rewinding. A world's state includes `max_pairs` and whatever was set since the last tick, but not its
/// threads or back end.
impl World {
    /// Makes this world a copy of one with the same precision and
    /// [`keep_last_tick`](crate::WorldDef::keep_last_tick). It allocates only where it has not held as much since it
    /// was made or restored.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        match (&mut self.0, &source.0) {
            (AnyState::F32(own), AnyState::F32(source)) => own.copy_from(source),
            (AnyState::F64(own), AnyState::F64(source)) => own.copy_from(source),
            _ => Err(Error::invalid(format_args!("the two worlds differ in precision"))),
        }
    }

    /// A hash of all that a snapshot would hold. Worlds that had the same calls have the same, on any machine.
    pub fn state_hash(&self) -> u64 {
        in_default_float_mode(|| with_state!(&self.0, state => state.source().hash()))
    }

    /// The bytes that [`save`](Self::save) would write.
    pub fn snapshot_size(&self) -> u64 {
        in_default_float_mode(|| with_state!(&self.0, state => state.source().size()))
    }

    /// Writes a snapshot to the start of `out`, and gives its size. `docs/snapshots.md` has the format.
    pub fn save(&self, out: &mut [u8]) -> Result<usize> {
        self.save_before(out, 0, &mut |_| {})
    }

    /// Takes on the state of a snapshot with the same precision, so that every later tick is what it would have been
    /// in the world that was saved. Until then the last tick has its counts and members, but no events.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result {
        self.restore_section(snapshot::open(snapshot, &[])?.0, &mut |_| Ok(()))
    }

    /// Saves, with `size` more bytes of sections after the world's own.
    pub(super) fn save_before(
        &self,
        out: &mut [u8],
        size: u64,
        sections: &mut dyn FnMut(&mut Writer<'_>),
    ) -> Result<usize> {
        in_default_float_mode(|| with_state!(&self.0, state => state.source().save(out, size, sections)))
    }

    pub(super) fn restore_section(
        &mut self,
        section: Reader<'_>,
        review: &mut dyn FnMut(&Roll<'_>) -> Result,
    ) -> Result {
        in_default_float_mode(|| with_state!(&mut self.0, state => state.restore(section, review)))
    }
}
