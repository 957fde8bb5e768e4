//! Saving, restoring, copying and hashing.

use presence::*;

use super::{Failure, World, array, checked};

const UNWRITTEN: u8 = 0xA5;

impl World {
    /// `presence_get_snapshot_size`, and `presence_save` into more room than that.
    pub fn save(&self) -> Result<Vec<u8>, Failure> {
        let (mut expected, mut size) = (0, 0);
        // SAFETY: the world is live, and the output is a local.
        checked(unsafe { presence_get_snapshot_size(self.pointer, &mut expected) })?;
        let mut out = vec![UNWRITTEN; expected as usize + 9];
        // SAFETY: the world is live, and `out` is as long as it is said to be.
        let outcome = checked(unsafe { presence_save(self.pointer, out.as_mut_ptr(), out.len() as u64, &mut size) });
        assert_eq!(size, if outcome.is_ok() { expected } else { 0 });
        assert!(out.drain(size as usize..).all(|byte| byte == UNWRITTEN), "a save wrote past its size");
        outcome.map(|()| out)
    }

    /// `presence_restore`.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), Failure> {
        // SAFETY: the world is live, and the size is the slice's.
        checked(unsafe { presence_restore(self.pointer, array(snapshot), snapshot.len() as u64) })?;
        self.fetch_last_tick()
    }

    /// `presence_world_copy`.
    pub fn copy_from(&mut self, source: &Self) -> Result<(), Failure> {
        // SAFETY: both are live.
        checked(unsafe { presence_world_copy(self.pointer, source.pointer) })?;
        self.fetch_last_tick()
    }

    /// `presence_get_last_tick`, for [`results`](Self::results) to read.
    pub fn fetch_last_tick(&mut self) -> Result<(), Failure> {
        let tick =
            self.tick.insert(PresenceTick { struct_size: size_of::<PresenceTick>() as u32, ..Default::default() });
        // SAFETY: the world is live, and `tick` is as long as it says.
        checked(unsafe { presence_get_last_tick(self.pointer, tick) })
    }

    /// `presence_get_state_hash`.
    pub fn state_hash(&self) -> u64 {
        let mut hash = 0;
        // SAFETY: the world is live, and the output is a local.
        checked(unsafe { presence_get_state_hash(self.pointer, &mut hash) }).expect("presence_get_state_hash");
        hash
    }
}
