//! A safe handle on the C entry points. It adds no work of its own, so that timing it times the library.

#![allow(unsafe_code)]

mod columns;
mod extras;
mod interest;
mod probe;
mod queries;
mod settings;
mod state;
mod systems;

use std::ffi::CStr;
use std::{ptr, slice};

use presence::*;

pub use self::columns::Rows;
use self::columns::{length, repeated};
pub use self::interest::{Clients, Entities, Lists, derive};
pub use self::probe::{Probe, Replica};
pub use self::settings::{Precision, Settings, Simd};
pub use self::systems::Spheres;
use crate::{Error, Result};

/// What a sensor has besides its place.
#[derive(Clone, Copy, Debug)]
pub struct SensorValues<'a> {
    /// One for each row.
    pub radii: &'a [f32],
    /// One for each row.
    pub allow: &'a [u8],
    /// For every row.
    pub exit_margin: f32,
    /// For every row.
    pub linger: f64,
    /// For every row.
    pub flags: u32,
}

/// The arrays of a [`PresenceTick`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Results<'a> {
    pub sensor_ids: &'a [u64],
    pub counts: &'a [u32],
    pub enters: &'a [PresencePair],
    pub leaves: &'a [PresencePair],
    pub leave_reasons: &'a [u32],
    pub passes: &'a [PresencePair],
}

impl Results<'_> {
    /// The sum of all counts.
    pub fn counted(&self) -> u64 {
        self.counts.iter().map(|&count| u64::from(count)).sum()
    }
}

/// Owns a [`PresenceWorld`].
///
/// A method panics if the lengths of its slices disagree.
#[derive(Debug)]
pub struct World {
    raw: *mut PresenceWorld,
    last_tick: Option<PresenceTick>,
}

impl World {
    /// `presence_world_create`.
    pub fn new(settings: Settings) -> Result<Self> {
        let def = PresenceWorldDef {
            struct_size: size_of::<PresenceWorldDef>() as u32,
            threads: settings.threads,
            precision: settings.precision as u32,
            simd: settings.simd as u32,
            max_pairs: settings.max_pairs,
            flags: settings.flags,
            ..PresenceWorldDef::default()
        };
        let mut raw = ptr::null_mut();
        // SAFETY: both pointers are to locals.
        outcome("presence_world_create", unsafe { presence_world_create(&def, &mut raw) })?;
        Ok(Self { raw, last_tick: None })
    }

    /// `presence_set_humans`.
    pub fn set_humans(&mut self, rows: Rows<'_>, access: Option<&[u8]>) -> Result {
        let [ids, x, y, z] = rows.columns();
        let humans = PresenceHumans {
            struct_size: size_of::<PresenceHumans>() as u32,
            count: length(rows.positions),
            ids,
            x,
            y,
            z,
            access: rows.packed(access, PRESENCE_U8),
            ..PresenceHumans::default()
        };
        // SAFETY: the world is live, and each column has a value of its type for every row.
        outcome("presence_set_humans", unsafe { presence_set_humans(self.raw, &humans) })
    }

    /// `presence_set_sensors`.
    pub fn set_sensors(&mut self, rows: Rows<'_>, values: Option<&SensorValues<'_>>) -> Result {
        let [ids, x, y, z] = rows.columns();
        let sensors = PresenceSensors {
            struct_size: size_of::<PresenceSensors>() as u32,
            count: length(rows.positions),
            ids,
            x,
            y,
            z,
            radius: rows.packed(values.map(|values| values.radii), PRESENCE_F32),
            allow: rows.packed(values.map(|values| values.allow), PRESENCE_U8),
            exit_margin: repeated(values.map(|values| &values.exit_margin), PRESENCE_F32),
            linger: repeated(values.map(|values| &values.linger), PRESENCE_F64),
            flags: repeated(values.map(|values| &values.flags), PRESENCE_U32),
            ..PresenceSensors::default()
        };
        // SAFETY: the world is live, and each column has a value of its type for every row.
        outcome("presence_set_sensors", unsafe { presence_set_sensors(self.raw, &sensors) })
    }

    /// `presence_remove_humans`.
    pub fn remove_humans(&mut self, ids: &[u64]) -> Result {
        // SAFETY: the world is live, and the count is at most the slice's.
        outcome("presence_remove_humans", unsafe { presence_remove_humans(self.raw, ids.as_ptr(), length(ids)) })
    }

    /// `presence_tick`.
    pub fn tick(&mut self, dt: f64) -> Result {
        let mut tick = PresenceTick { struct_size: size_of::<PresenceTick>() as u32, ..PresenceTick::default() };
        self.last_tick = None;
        // SAFETY: the world is live, and the output is a local.
        outcome("presence_tick", unsafe { presence_tick(self.raw, dt, &mut tick) })?;
        self.last_tick = Some(tick);
        Ok(())
    }

    /// What the last tick found: nothing, if it failed or there was none.
    pub fn results(&self) -> Results<'_> {
        // SAFETY: the arrays are never NULL, and last until the next tick or the world's end, which both need `&mut`.
        self.last_tick.map_or_else(Results::default, |tick| unsafe {
            Results {
                sensor_ids: slice::from_raw_parts(tick.sensor_ids, tick.sensor_count as usize),
                counts: slice::from_raw_parts(tick.counts, tick.sensor_count as usize),
                enters: slice::from_raw_parts(tick.enters, tick.enter_count as usize),
                leaves: slice::from_raw_parts(tick.leaves, tick.leave_count as usize),
                leave_reasons: slice::from_raw_parts(tick.leave_reasons, tick.leave_count as usize),
                passes: slice::from_raw_parts(tick.passes, tick.pass_count as usize),
            }
        })
    }

    /// `presence_get_stats`.
    pub fn stats(&self) -> Result<PresenceStats> {
        let mut stats = PresenceStats { struct_size: size_of::<PresenceStats>() as u32, ..PresenceStats::default() };
        // SAFETY: the world is live, and the output is a local.
        outcome("presence_get_stats", unsafe { presence_get_stats(self.raw, &mut stats) })?;
        Ok(stats)
    }

    /// `presence_copy_members`.
    pub fn members(&self, sensor: u64) -> Result<Vec<u64>> {
        whole_list("presence_copy_members", |out, capacity, count| {
            // SAFETY: the world is live, and `out` has that capacity.
            unsafe { presence_copy_members(self.raw, sensor, out, capacity, count) }
        })
    }

    /// `presence_copy_bits`, for as many sensors as `out` has room for.
    pub fn copy_bits(&self, which: u32, first_sensor: u64, first_human: u64, words: u32, out: &mut [u64]) -> Result {
        assert!(length(out).is_multiple_of(words), "out must hold whole rows");
        let sensors = length(out) / words;
        // SAFETY: the world is live, and `out` has `sensors * words` words.
        outcome("presence_copy_bits", unsafe {
            presence_copy_bits(self.raw, which, first_sensor, sensors, first_human, words, out.as_mut_ptr())
        })
    }

    /// `presence_copy_bits_for_ids`.
    pub fn copy_bits_for_ids(&self, which: u32, sensors: &[u64], humans: &[u64], out: &mut [u64]) -> Result {
        assert_eq!(Some(out.len()), sensors.len().checked_mul(humans.len().div_ceil(64)), "out must fit the matrix");
        let (sensor_count, human_count, out) = (length(sensors), length(humans), out.as_mut_ptr());
        // SAFETY: the world is live, the counts are at most the slices', and `out` has room for the matrix.
        outcome("presence_copy_bits_for_ids", unsafe {
            presence_copy_bits_for_ids(
                self.raw,
                which,
                sensors.as_ptr(),
                sensor_count,
                humans.as_ptr(),
                human_count,
                out,
            )
        })
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // SAFETY: the world is live, and nothing borrows it any more.
        unsafe { presence_world_destroy(self.raw) }
    }
}

/// Calls a function that takes an array, its capacity and a count: once for the number, and once for the list.
fn whole_list<T: Clone + Default>(
    function: &'static str,
    call: impl Fn(*mut T, u32, &mut u32) -> PresenceStatus,
) -> Result<Vec<T>> {
    let mut list = Vec::new();
    for _ in 0..2 {
        let mut count = 0;
        outcome(function, call(list.as_mut_ptr(), length(&list), &mut count))?;
        list.resize(count as usize, T::default());
    }
    Ok(list)
}

fn outcome(function: &'static str, status: PresenceStatus) -> Result {
    if status == PRESENCE_OK {
        return Ok(());
    }
    // SAFETY: it is a C string, and is copied before this thread can fail again.
    let message = unsafe { CStr::from_ptr(presence_last_error()) }.to_string_lossy().into_owned();
    Err(Error::Library { function, status, message })
}
