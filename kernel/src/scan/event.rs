//! An enter or a leave, in one word. A world's first tick has one for every member.

use crate::input::MAX_ROWS;
use crate::storage::Key;
use crate::tables::{HumanRow, SensorRow};

/// A table can hold as many removed rows as present ones.
const ROW_BITS: u32 = (2 * MAX_ROWS).ilog2();
const REASON_BITS: u32 = u64::BITS - 2 * ROW_BITS;

#[derive(Clone, Copy)]
pub(crate) struct Event(pub u64);

impl Event {
    /// An enter has the reason 0.
    #[inline]
    pub fn new(sensor: SensorRow, human: HumanRow, reason: u32) -> Self {
        debug_assert!(reason < 1 << REASON_BITS);
        Self(((sensor.index() as u64) << ROW_BITS | human.index() as u64) << REASON_BITS | u64::from(reason))
    }

    #[inline]
    pub fn sensor(self) -> SensorRow {
        SensorRow::new((self.0 >> (ROW_BITS + REASON_BITS)) as usize)
    }

    #[inline]
    pub fn human(self) -> HumanRow {
        HumanRow::new(((self.0 >> REASON_BITS) % (1 << ROW_BITS)) as usize)
    }

    #[inline]
    pub fn reason(self) -> u32 {
        (self.0 % (1 << REASON_BITS)) as u32
    }
}
