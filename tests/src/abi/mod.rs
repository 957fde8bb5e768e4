//! A safe wrapper over the C entry points. It adds no logic, only checks that the library writes where it should.

#![allow(unsafe_code)]

mod answers;
mod layout;
mod queries;
mod snapshots;

use std::ffi::CStr;
use std::fmt::Debug;

use presence::*;

pub use layout::LaidOut;

use crate::{Call, Config, Results, Shape, Table};

/// A call that did not give `PRESENCE_OK`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// What it gave.
    pub status: PresenceStatus,
    /// `presence_last_error` just after it.
    pub message: String,
}

/// This thread's `presence_last_error`.
pub fn last_error() -> String {
    // SAFETY: it is a C string until this thread's next failure.
    unsafe { CStr::from_ptr(presence_last_error()) }.to_str().expect("a message is UTF-8").to_owned()
}

/// The status that a call has just given, with its message.
pub fn checked(status: PresenceStatus) -> Result<(), Failure> {
    if status == PRESENCE_OK { Ok(()) } else { Err(Failure { status, message: last_error() }) }
}

/// Asserts that a call failed with this status, and with `words` in its message.
#[track_caller]
pub fn assert_refused<T: Debug>(outcome: Result<T, Failure>, status: PresenceStatus, words: &str) {
    let is_so = matches!(&outcome, Err(failure) if failure.status == status && failure.message.contains(words));
    assert!(is_so, "{outcome:?}: expected status {status} and {words:?}");
}

/// A `PresenceWorld`.
#[derive(Debug)]
pub struct World {
    pointer: *mut PresenceWorld,
    /// From the last successful tick, so its arrays are valid.
    tick: Option<PresenceTick>,
}

// SAFETY: any thread may call the library.
unsafe impl Send for World {}
// SAFETY: through a shared reference only const calls are made, and those may overlap.
unsafe impl Sync for World {}

impl World {
    /// An empty world.
    pub fn new(config: Config) -> Self {
        Self::create(&config.def()).unwrap_or_else(|failure| panic!("{config:?}: {failure:?}"))
    }

    /// `presence_world_create`.
    pub fn create(def: &PresenceWorldDef) -> Result<Self, Failure> {
        assert!(def.struct_size as usize <= size_of_val(def));
        let mut pointer = std::ptr::null_mut();
        // SAFETY: both are valid, and `def` is as long as it says.
        checked(unsafe { presence_world_create(def, &mut pointer) })?;
        Ok(Self { pointer, tick: None })
    }

    /// For calls that the wrapper cannot express. After a successful tick through it, [`Self::results`] is invalid.
    pub fn pointer(&self) -> *mut PresenceWorld {
        self.pointer
    }

    /// Makes a call.
    pub fn call(&mut self, call: &Call) -> Result<u32, Failure> {
        let (world, mut number) = (self.pointer, 0);
        // SAFETY: the world is live, and every argument is as long as it says.
        checked(unsafe {
            match *call {
                Call::Set(ref rows) => match rows.table {
                    Table::Humans => presence_set_humans(world, &LaidOut::new(rows).humans()),
                    Table::Sensors => presence_set_sensors(world, &LaidOut::new(rows).sensors()),
                },
                Call::Remove(Table::Humans, ref ids) => presence_remove_humans(world, array(ids), ids.len() as u32),
                Call::Remove(Table::Sensors, ref ids) => presence_remove_sensors(world, array(ids), ids.len() as u32),
                Call::RemoveUnsetHumans => presence_remove_unset_humans(world, &mut number),
                Call::SetParts(sensor, ref parts) => {
                    let parts: Vec<_> = parts.iter().map(Shape::raw).collect();
                    presence_set_parts(world, sensor, array(&parts), parts.len() as u32)
                }
                Call::SetList(sensor, ref ids) => presence_set_list(world, sensor, array(ids), ids.len() as u32),
                Call::ClearList(sensor) => presence_clear_list(world, sensor),
                Call::Block(ref ids) => presence_block_pairs(world, array(&raw_pairs(ids)), ids.len() as u32),
                Call::Unblock(ref ids) => presence_unblock_pairs(world, array(&raw_pairs(ids)), ids.len() as u32),
                Call::Shift([x, y, z]) => presence_shift_world(world, x, y, z),
                Call::Reserve(humans, sensors) => presence_reserve(world, humans, sensors),
                Call::SetMaxPairs(max_pairs) => presence_set_max_pairs(world, max_pairs),
                Call::Tick(dt) => self.tick(dt),
            }
        })?;
        Ok(number)
    }

    fn tick(&mut self, dt: f64) -> PresenceStatus {
        let struct_size = size_of::<PresenceTick>() as u32;
        let blank = PresenceTick { struct_size, sensor_count: !0, enter_count: !0, ..PresenceTick::default() };
        let mut out = blank;
        // SAFETY: the world is live, and `out` is as long as it says.
        let status = unsafe { presence_tick(self.pointer, dt, &mut out) };
        if status == PRESENCE_OK {
            self.tick = Some(out);
        } else {
            assert_eq!(format!("{out:?}"), format!("{blank:?}"), "a refused tick wrote its output");
        }
        status
    }

    /// Reads the arrays of the last successful tick as they are now. They are empty before the first.
    pub fn results(&self) -> Results {
        let Some(tick) = self.tick else { return Results::default() };
        // SAFETY: the arrays are valid until the next successful tick, which needs `&mut self`.
        unsafe {
            let leaves = listed(tick.leaves, tick.leave_count).iter().zip(listed(tick.leave_reasons, tick.leave_count));
            Results {
                humans_nowhere: tick.humans_nowhere,
                sensors_nowhere: tick.sensors_nowhere,
                sensor_ids: listed(tick.sensor_ids, tick.sensor_count.into()).to_vec(),
                counts: listed(tick.counts, tick.sensor_count.into()).to_vec(),
                enters: listed(tick.enters, tick.enter_count).iter().map(|pair| (pair.sensor, pair.human)).collect(),
                leaves: leaves.map(|(pair, &reason)| (pair.sensor, pair.human, reason)).collect(),
                changed: listed(tick.changed, tick.changed_count).to_vec(),
                passes: listed(tick.passes, tick.pass_count).iter().map(|pair| (pair.sensor, pair.human)).collect(),
            }
        }
    }

    /// `presence_get_stats`.
    pub fn stats(&self) -> PresenceStats {
        let mut stats = PresenceStats { struct_size: size_of::<PresenceStats>() as u32, ..PresenceStats::default() };
        // SAFETY: the world is live, and `stats` is as long as it says.
        checked(unsafe { presence_get_stats(self.pointer, &mut stats) }).expect("presence_get_stats");
        stats
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // SAFETY: the world is live, and nothing else uses it.
        unsafe { presence_world_destroy(self.pointer) }
    }
}

/// NULL for an array of no elements, as a C host's empty vector gives.
fn array<T>(items: &[T]) -> *const T {
    if items.is_empty() { std::ptr::null() } else { items.as_ptr() }
}

/// Pairs of a sensor and a human, as the C ABI takes them.
pub fn raw_pairs(pairs: &[(u64, u64)]) -> Vec<PresencePair> {
    pairs.iter().map(|&(sensor, human)| PresencePair { sensor, human }).collect()
}

/// One of a tick's arrays, which must not be NULL.
///
/// # Safety
/// `pointer` must be NULL, or readable for `length` values during `'a`.
pub unsafe fn listed<'a, T>(pointer: *const T, length: u64) -> &'a [T] {
    assert!(!pointer.is_null(), "a tick's array is NULL");
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(pointer, length as usize) }
}
