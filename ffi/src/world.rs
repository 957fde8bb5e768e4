//! The world.

use std::ffi::c_void;

use presence_kernel::{Precision, Simd, World, WorldDef};
use presence_systems::Presence;

use crate::columns::{PRESENCE_F32, PRESENCE_F64};
use crate::handle::{self, Handle, Lock};
use crate::jobs::{HostJobs, PresenceParallelFor};
use crate::pointers::{Growing, Out, has_flag, read_struct, row_count};
use crate::status::{Failure, Outcome, PRESENCE_UNSUPPORTED, PresenceStatus, guard};
use crate::veto::HostVeto;

/// The best back end that this processor has.
pub const PRESENCE_SIMD_BEST: u32 = 0;
/// One pair at a time.
pub const PRESENCE_SIMD_SCALAR: u32 = 1;
/// SSE2, NEON or wasm simd128.
pub const PRESENCE_SIMD_128: u32 = 2;
/// AVX2, on x86 processors that have it.
pub const PRESENCE_SIMD_AVX2: u32 = 3;
/// Reserved: asking for it gives PRESENCE_UNSUPPORTED.
pub const PRESENCE_SIMD_AVX512: u32 = 4;

/// A world's flag: it keeps a copy of what the last tick saw, so that queries also work after set calls.
pub const PRESENCE_WORLD_KEEP_LAST_TICK: u32 = 1;

/// Humans, sensors, and who is inside what.
#[derive(Debug)]
pub struct PresenceWorld {
    lock: Lock<Contents>,
}

impl Handle<Contents> for PresenceWorld {
    fn lock(&self) -> &Lock<Contents> {
        &self.lock
    }
}

#[derive(Debug)]
pub(crate) struct Contents {
    pub presence: Presence,
    /// Like the jobs, it is this world's own: no copy or restore changes it.
    pub veto: Option<HostVeto>,
}

/// How to make a world. Threads, simd and jobs do not affect results.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceWorldDef {
    /// sizeof(PresenceWorldDef).
    pub struct_size: u32,
    /// At most this many threads, clamped to 256. 0 is one for each core, and 1 is only the caller's. None is
    /// started until the world is large enough to gain from it.
    pub threads: u32,
    /// Of lengths: PRESENCE_F32 (or 0) or PRESENCE_F64. Times are always doubles.
    pub precision: u32,
    /// One of PRESENCE_SIMD_*.
    pub simd: u32,
    /// The most members of all sensors together. 0 is 100,000,000.
    pub max_pairs: u64,
    /// PRESENCE_WORLD_KEEP_LAST_TICK, or 0.
    pub flags: u64,
    /// Your job system, or NULL. With it the world starts no thread, and threads is the most jobs in one call of it.
    pub parallel_for: PresenceParallelFor,
    /// Its first argument, which must stay valid until the world is destroyed.
    pub parallel_context: *mut c_void,
}

// SAFETY: integers and pointers that may be null, without padding.
unsafe impl Growing for PresenceWorldDef {
    const FIRST_SIZE: usize = 24;
}

impl PresenceWorldDef {
    fn convert(self) -> Outcome<WorldDef> {
        let precision = match self.precision {
            0 | PRESENCE_F32 => Precision::F32,
            PRESENCE_F64 => Precision::F64,
            other => return Err(Failure::invalid(format_args!("def.precision is {other}, but must be F32 or F64"))),
        };
        let def = WorldDef::default().threads(self.threads as usize).precision(precision).max_pairs(self.max_pairs);
        let def = def.keep_last_tick(has_flag("def.flags", self.flags, PRESENCE_WORLD_KEEP_LAST_TICK)?);
        match self.simd {
            PRESENCE_SIMD_BEST => Ok(def),
            PRESENCE_SIMD_SCALAR => Ok(def.simd(Simd::Scalar)),
            PRESENCE_SIMD_128 => Ok(def.simd(Simd::Bits128)),
            PRESENCE_SIMD_AVX2 => Ok(def.simd(Simd::Avx2)),
            PRESENCE_SIMD_AVX512 => {
                Err(Failure::new(PRESENCE_UNSUPPORTED, format_args!("def.simd is 4, but there is no AVX-512 back end")))
            }
            other => Err(Failure::invalid(format_args!("def.simd is {other}, which is no back end"))),
        }
    }
}

/// The body of a function that takes a const world.
///
/// # Safety
/// `world` must be NULL or a live world.
pub(crate) unsafe fn reading(world: *const PresenceWorld, body: impl FnOnce(&World) -> Outcome) -> PresenceStatus {
    // SAFETY: the caller's promise.
    unsafe { reading_whole("world", world, |presence| body(presence.world())) }
}

/// Likewise, for what concerns the game systems too. `name` is the argument's.
///
/// # Safety
/// `world` must be NULL or a live world.
pub(crate) unsafe fn reading_whole(
    name: &str,
    world: *const PresenceWorld,
    body: impl FnOnce(&Presence) -> Outcome,
) -> PresenceStatus {
    // SAFETY: the caller's promise.
    unsafe { handle::reading(name, world, |contents| body(&contents.presence)) }
}

/// The body of a function that changes a world.
///
/// # Safety
/// `world` must be NULL or a live world.
pub(crate) unsafe fn writing(world: *mut PresenceWorld, body: impl FnOnce(&mut Presence) -> Outcome) -> PresenceStatus {
    // SAFETY: the caller's promise.
    unsafe { writing_contents(world, |contents| body(&mut contents.presence)) }
}

/// Likewise, for what concerns the veto's callback too.
///
/// # Safety
/// `world` must be NULL or a live world.
pub(crate) unsafe fn writing_contents(
    world: *mut PresenceWorld,
    body: impl FnOnce(&mut Contents) -> Outcome,
) -> PresenceStatus {
    // SAFETY: the caller's promise.
    unsafe { handle::writing("world", world, body) }
}

/// Makes an empty world. def may be NULL, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_world_create(
    def: *const PresenceWorldDef,
    out: *mut *mut PresenceWorld,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    guard(|| unsafe {
        let out = Out::new("out", out)?;
        let def = if def.is_null() { PresenceWorldDef::default() } else { read_struct("def", def)? };
        let mut presence = Presence::new(def.convert()?)?;
        if let Some(parallel_for) = def.parallel_for {
            presence.world_mut().use_jobs(HostJobs { parallel_for, context: def.parallel_context })?;
        }
        out.write(handle::create(PresenceWorld { lock: Lock::new(Contents { presence, veto: None }) })?);
        Ok(())
    })
}

/// Frees a world, and returns once its threads have ended. NULL is ignored. From a callback of a call that is
/// using the world, it only sets the last error: destroy the world once that call has returned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_world_destroy(world: *mut PresenceWorld) {
    // SAFETY: the crate's contract, and no other thread's call overlaps this one.
    unsafe { handle::destroy("world", world) }
}

/// Makes room for this many humans and sensors in all, so that the set calls that add them need not grow a
/// table. A world grows by itself without it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_reserve(world: *mut PresenceWorld, humans: u32, sensors: u32) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            Ok(presence.world_mut().reserve(row_count("humans", humans)?, row_count("sensors", sensors)?)?)
        })
    }
}

/// Changes the most members that a tick may end with. 0 is 100,000,000. It may be below the present number: ticks
/// are then refused until one would end within it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_set_max_pairs(world: *mut PresenceWorld, max_pairs: u64) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            presence.world_mut().set_max_pairs(max_pairs);
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::status::{PRESENCE_BUSY, PRESENCE_INTERNAL, PRESENCE_OK, presence_last_error};

    fn with_world(test: impl FnOnce(*mut PresenceWorld)) {
        let mut world = std::ptr::null_mut();
        // SAFETY: valid pointers, and the world is destroyed once.
        unsafe {
            assert_eq!(presence_world_create(std::ptr::null(), &mut world), PRESENCE_OK);
            test(world);
            presence_world_destroy(world);
        }
    }

    #[test]
    fn a_panic_in_either_kind_of_call_becomes_a_status_and_breaks_the_world() {
        for mutating in [false, true] {
            // SAFETY: the world is live, and the message is a C string.
            with_world(|world| unsafe {
                let text = "é".repeat(300);
                let status =
                    if mutating { writing(world, |_| panic!("!{text}")) } else { reading(world, |_| panic!("{text}")) };
                assert_eq!(status, PRESENCE_INTERNAL);
                let message = CStr::from_ptr(presence_last_error()).to_str().unwrap();
                assert!(message.starts_with("internal error: ") && message.ends_with('é'), "{message}");
                assert_eq!(reading(world, |_| Ok(())), PRESENCE_INTERNAL);
                assert_eq!(writing(world, |_| Ok(())), PRESENCE_INTERNAL);
            });
        }
    }

    #[test]
    fn only_const_calls_may_overlap() {
        // SAFETY: the world is live.
        with_world(|world| unsafe {
            let overlap = || (reading(world, |_| Ok(())), writing(world, |_| Ok(())));
            let during_read = reading(world, |_| {
                assert_eq!(overlap(), (PRESENCE_OK, PRESENCE_BUSY));
                Ok(())
            });
            let during_write = writing(world, |_| {
                assert_eq!(overlap(), (PRESENCE_BUSY, PRESENCE_BUSY));
                Ok(())
            });
            assert_eq!((during_read, during_write), (PRESENCE_OK, PRESENCE_OK));
            assert_eq!(overlap(), (PRESENCE_OK, PRESENCE_OK));
        });
    }
}
