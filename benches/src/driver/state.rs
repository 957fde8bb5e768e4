//! Calls on a world as a whole: copying, saving, shifting and drawing.

use presence::*;

use super::{World, outcome};
use crate::Result;

impl World {
    /// `presence_world_copy`.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        self.last_tick = None;
        // SAFETY: both worlds are live.
        outcome("presence_world_copy", unsafe { presence_world_copy(self.raw, source.raw) })
    }

    /// `presence_get_state_hash`.
    pub fn state_hash(&self) -> Result<u64> {
        let mut hash = 0;
        // SAFETY: the world is live, and the output is a local.
        outcome("presence_get_state_hash", unsafe { presence_get_state_hash(self.raw, &mut hash) })?;
        Ok(hash)
    }

    /// `presence_get_snapshot_size`, and then `presence_save`.
    pub fn save(&self, out: &mut Vec<u8>) -> Result {
        let mut size = 0;
        // SAFETY: the world is live, and the output is a local.
        outcome("presence_get_snapshot_size", unsafe { presence_get_snapshot_size(self.raw, &mut size) })?;
        out.resize(size as usize, 0);
        // SAFETY: the world is live, and the capacity is the vector's length.
        outcome("presence_save", unsafe { presence_save(self.raw, out.as_mut_ptr(), out.len() as u64, &mut size) })
    }

    /// `presence_restore`.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result {
        self.last_tick = None;
        // SAFETY: the world is live, and the size is the slice's.
        outcome("presence_restore", unsafe { presence_restore(self.raw, snapshot.as_ptr(), snapshot.len() as u64) })
    }

    /// `presence_shift_world`.
    pub fn shift(&mut self, [x, y, z]: [f64; 3]) -> Result {
        // SAFETY: the world is live.
        outcome("presence_shift_world", unsafe { presence_shift_world(self.raw, x, y, z) })
    }

    /// `presence_draw_sensors` in realm 0, into `out`, which it first makes large enough if need be.
    pub fn draw(&self, [x, y, z]: [f64; 3], radius: f64, out: &mut Vec<PresenceSegment>) -> Result {
        loop {
            let (capacity, mut count) = (out.len() as u64, 0);
            // SAFETY: the world is live, and the capacity is the vector's length.
            outcome("presence_draw_sensors", unsafe {
                presence_draw_sensors(self.raw, x, y, z, radius, 0, out.as_mut_ptr(), capacity, &mut count)
            })?;
            out.resize(count as usize, PresenceSegment::default());
            if count <= capacity {
                return Ok(());
            }
        }
    }
}
