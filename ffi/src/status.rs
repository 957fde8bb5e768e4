//! Statuses and errors.
//!
//! The guard here keeps panics on this side of the boundary.

use std::cell::Cell;
use std::ffi::c_char;
use std::fmt;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use presence_kernel::{Error, ErrorKind};

/// PRESENCE_OK, or why a call failed.
pub type PresenceStatus = i32;

/// The call succeeded.
pub const PRESENCE_OK: PresenceStatus = 0;
/// An argument broke a rule.
pub const PRESENCE_INVALID_ARGUMENT: PresenceStatus = 1;
/// The call would pass max_pairs, PRESENCE_MAX_ROWS or another stated limit.
pub const PRESENCE_LIMIT_EXCEEDED: PresenceStatus = 2;
/// The allocator refused a request.
pub const PRESENCE_OUT_OF_MEMORY: PresenceStatus = 3;
/// For example, an instruction set that this processor lacks, or a snapshot from a newer library.
pub const PRESENCE_UNSUPPORTED: PresenceStatus = 4;
/// Another call is using the world.
pub const PRESENCE_BUSY: PresenceStatus = 5;
/// A bug in the library was caught. The world then accepts only presence_world_destroy.
pub const PRESENCE_INTERNAL: PresenceStatus = 6;

/// The version of this header: major << 16 | minor. The minor grows with every addition, and the major stays 1.
pub const PRESENCE_ABI_VERSION: u32 = 1 << 16 | 6;

const MESSAGE_BYTES: usize = 256;

thread_local! {
    // A plain array needs no destructor, which would outlive the library once an engine unloads it.
    static LAST_ERROR: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// A failure whose message is already the thread's last error.
#[derive(Debug)]
pub(crate) struct Failure(PresenceStatus);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub(crate) fn new(status: PresenceStatus, message: fmt::Arguments<'_>) -> Self {
        let mut bytes = [0; MESSAGE_BYTES];
        // Only a panic's text can be too long. It is cut, at a whole character, and a NUL always follows.
        let _ = (&mut bytes[..MESSAGE_BYTES - 1]).write_fmt(message);
        if let Err(cut) = std::str::from_utf8(&bytes) {
            bytes[cut.valid_up_to()] = 0;
        }
        LAST_ERROR.set(bytes);
        Self(status)
    }

    pub(crate) fn invalid(message: fmt::Arguments<'_>) -> Self {
        Self::new(PRESENCE_INVALID_ARGUMENT, message)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::LimitExceeded => PRESENCE_LIMIT_EXCEEDED,
            ErrorKind::OutOfMemory => PRESENCE_OUT_OF_MEMORY,
            ErrorKind::Unsupported => PRESENCE_UNSUPPORTED,
            _ => PRESENCE_INVALID_ARGUMENT,
        };
        Self::new(status, format_args!("{error}"))
    }
}

/// Runs the body of an exported function.
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> PresenceStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure::new(PRESENCE_INTERNAL, format_args!("internal error: {}", text.unwrap_or("a panic"))))
    });
    outcome.map_or_else(|failure| failure.0, |()| PRESENCE_OK)
}

/// The library's own PRESENCE_ABI_VERSION. It has all of this header if that is at least the header's.
#[unsafe(no_mangle)]
pub extern "C" fn presence_abi_version() -> u32 {
    PRESENCE_ABI_VERSION
}

/// Why this thread's latest failed call failed, or "". It is UTF-8, and valid until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn presence_last_error() -> *const c_char {
    LAST_ERROR.with(|message| message.as_ptr().cast())
}
