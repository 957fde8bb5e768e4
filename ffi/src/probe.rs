//! The probe, with which a client checks what it holds.

use std::ffi::{c_char, c_void};

use presence_kernel::toolkit::in_default_float_mode;
use presence_systems::probe::{MAX_TAG, Probe, ProbeDef};

use crate::conventions::{PRESENCE_EXACT_ZEROS, PRESENCE_NOT_PLANAR, axis};
use crate::handle::{self, Handle, Lock};
use crate::pointers::{Growing, Out, has_flag, optional_text, read_struct, truth};
use crate::status::{Outcome, PresenceStatus, guard};

/// The most bytes of a probe's tag, as it is printed.
pub const PRESENCE_PROBE_MAX_TAG: u32 = 64;
const _: () = assert!(PRESENCE_PROBE_MAX_TAG as usize == MAX_TAG);

/// Gets a line, which is UTF-8 without a line break, and valid during the call. presence_probe_tick calls it on the
/// calling thread. It must not throw, and a call on the same probe gets PRESENCE_BUSY.
pub type PresenceProbeLog = Option<unsafe extern "C" fn(context: *mut c_void, line: *const c_char)>;

/// It knows only what one client was told, and needs no world. What this header says of a world's failures, threads
/// and memory holds for a probe too.
#[derive(Debug)]
pub struct PresenceProbe {
    lock: Lock<LoggedProbe>,
}

impl Handle<LoggedProbe> for PresenceProbe {
    fn lock(&self) -> &Lock<LoggedProbe> {
        &self.lock
    }
}

#[derive(Debug)]
pub(crate) struct LoggedProbe {
    pub probe: Probe,
    log: PresenceProbeLog,
    log_context: *mut c_void,
    is_logging: bool,
}

/// How to make a probe. Every number is 0 or more, and the two times and the cell size are finite. A 0 means the
/// default, unless flags has PRESENCE_EXACT_ZEROS.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceProbeDef {
    /// sizeof(PresenceProbeDef).
    pub struct_size: u32,
    /// One of PRESENCE_AXIS_*. 0 is Y.
    pub up_axis: u32,
    /// Any of PRESENCE_EXACT_ZEROS and PRESENCE_NOT_PLANAR.
    pub flags: u64,
    /// From one line to the next. With an exact 0, every tick makes one. The default is 1.
    pub interval_seconds: f64,
    /// Replicas within this of the pawn are near. The default is 30.
    pub near_radius: f64,
    /// Where the server lets an entity go: its radius plus its exit margin. The default is 136.
    pub exit_radius: f64,
    /// How far past that a replica may be before it is beyond. The default is 24.
    pub slack_distance: f64,
    /// It may be further by the way that the pawn makes in this time. The default is 1.6.
    pub slack_seconds: f64,
    /// A pawn that is this fast has jumped, and its speed counts as 0. The default is 400.
    pub jump_speed: f64,
    /// The edge of a chunk's cell. An exact 0 is refused. The default is 64.
    pub cell_size: f64,
    /// What each line starts with, in square brackets: UTF-8 letters, digits and any of _-.':/#@+(). Spaces and
    /// brackets around it are dropped, and spaces within it become a hyphen. NULL or "" is "presence-probe".
    pub tag: *const c_char,
    /// Gets each line, or is NULL.
    pub log: PresenceProbeLog,
    /// Its first argument, which must stay valid until the probe is destroyed.
    pub log_context: *mut c_void,
    /// Takes the place of padding.
    #[cfg(target_pointer_width = "32")]
    pub reserved: u32,
}

// SAFETY: numbers and pointers that may be null, without padding.
unsafe impl Growing for PresenceProbeDef {
    const FIRST_SIZE: usize = (72 + 3 * size_of::<usize>()).next_multiple_of(8);
}

impl PresenceProbeDef {
    /// # Safety
    /// Its tag must be NULL, or a C string during `'a`.
    unsafe fn convert<'a>(&self) -> Outcome<ProbeDef<'a>> {
        has_flag("def.flags", self.flags, PRESENCE_EXACT_ZEROS | PRESENCE_NOT_PLANAR)?;
        let has = |flag: u32| self.flags & u64::from(flag) != 0;
        let mut def = ProbeDef::default();
        for (field, given) in [
            (&mut def.interval_seconds, self.interval_seconds),
            (&mut def.near_radius, self.near_radius),
            (&mut def.exit_radius, self.exit_radius),
            (&mut def.slack_distance, self.slack_distance),
            (&mut def.slack_seconds, self.slack_seconds),
            (&mut def.jump_speed, self.jump_speed),
            (&mut def.cell_size, self.cell_size),
        ] {
            if has(PRESENCE_EXACT_ZEROS) || given != 0.0 {
                *field = given;
            }
        }
        def.planar = !has(PRESENCE_NOT_PLANAR);
        def.up_axis = axis("def.up_axis", self.up_axis)?;
        // SAFETY: the caller's promise.
        def.tag = unsafe { optional_text(self.tag) }.unwrap_or_default();
        Ok(def)
    }
}

/// The body of a function that tells a probe something.
///
/// # Safety
/// `probe` must be NULL or a live probe.
pub(crate) unsafe fn telling(probe: *mut PresenceProbe, body: impl FnOnce(&mut Probe) -> Outcome) -> PresenceStatus {
    // SAFETY: the caller's promise.
    unsafe { handle::writing("probe", probe, |contents| body(&mut contents.probe)) }
}

/// Makes a probe that holds nothing and has no pawn. def may be NULL, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_probe_create(
    def: *const PresenceProbeDef,
    out: *mut *mut PresenceProbe,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    guard(|| unsafe {
        let out = Out::new("out", out)?;
        let def = if def.is_null() { PresenceProbeDef::default() } else { read_struct("def", def)? };
        let probe = Probe::new(in_default_float_mode(|| def.convert())?)?;
        let contents = LoggedProbe { probe, log: def.log, log_context: def.log_context, is_logging: true };
        out.write(handle::create(PresenceProbe { lock: Lock::new(contents) })?);
        Ok(())
    })
}

/// Frees a probe. NULL is ignored. From a callback of a call that is using the probe, it only sets the last error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_probe_destroy(probe: *mut PresenceProbe) {
    // SAFETY: the crate's contract, and no other thread's call overlaps this one.
    unsafe { handle::destroy("probe", probe) }
}

/// With 0, lines are still made and can be read, but the log is not called. A new probe has 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_probe_set_logging(probe: *mut PresenceProbe, on: u32) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { handle::writing("probe", probe, |contents| truth("on", on).map(|on| contents.is_logging = on)) }
}

/// Advances by dt seconds, which must be finite and 0 or more, and makes a line if one is due. made_line gets 1 or 0,
/// and may be NULL. It never allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_probe_tick(
    probe: *mut PresenceProbe,
    dt: f64,
    made_line: *mut u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract, and the host's promise about its log.
    unsafe {
        handle::writing("probe", probe, |contents| {
            let has_made = contents.probe.tick(dt)?;
            if let Some(log) = contents.log.filter(|_| has_made && contents.is_logging) {
                log(contents.log_context, contents.probe.c_line().as_ptr());
            }
            if !made_line.is_null() {
                made_line.write_unaligned(has_made.into());
            }
            Ok(())
        })
    }
}
