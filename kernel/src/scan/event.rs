//! An enter, a pass, or a leave with its reason, in one word. A world's first tick has one for every member.

use crate::input::MAX_ROWS;
use crate::storage::Key;
use crate::tables::{HumanRow, SensorRow};

/// Why a member left: the bits of [`Tick::leave_reasons`](crate::Tick::leave_reasons).
///
/// A reason is the two `REMOVED` bits that hold. If neither does, it is those of `DISABLED`, `UNAUTHORISED` and
/// `NOWHERE` that hold. If none does, it is `OUTSIDE`.
pub mod left {
    /// The human was removed.
    pub const HUMAN_REMOVED: u32 = 1;
    /// The sensor was removed.
    pub const SENSOR_REMOVED: u32 = 2;
    /// Either of the two is disabled, or the sensor became count-only.
    pub const DISABLED: u32 = 4;
    /// The sensor no longer admits the human.
    pub const UNAUTHORISED: u32 = 8;
    /// Either of the two is nowhere.
    pub const NOWHERE: u32 = 16;
    /// The human stayed beyond the exit margin for the linger time, or the two are in different realms.
    pub const OUTSIDE: u32 = 32;
}

/// A table can hold as many removed rows as present ones.
const ROW_BITS: u32 = (2 * MAX_ROWS).ilog2();
const REASON_BITS: u32 = u64::BITS - 2 * ROW_BITS;
const _: () = assert!(2 * MAX_ROWS <= 1 << ROW_BITS && left::OUTSIDE < 1 << REASON_BITS);

#[derive(Clone, Copy)]
pub(crate) struct Event(pub u64);

impl Event {
    /// An enter or a pass has the reason 0.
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
