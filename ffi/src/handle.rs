//! An object that the host holds by pointer: its memory and its lock.
//!
//! Every call on one takes its lock, and never waits for it.

use std::alloc::Layout;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{RwLock, TryLockError, TryLockResult};

use presence_kernel::toolkit::{allocate, release};

use crate::status::{Failure, Outcome, PRESENCE_BUSY, PRESENCE_INTERNAL, PresenceStatus, guard};

/// An opaque struct of the header, which holds a `T`.
pub(crate) trait Handle<T> {
    fn lock(&self) -> &Lock<T>;
}

#[derive(Debug)]
pub(crate) struct Lock<T> {
    contents: RwLock<T>,
    /// Set by a panic in any call. The lock's own poison would miss the const ones.
    broken: AtomicBool,
}

impl<T> Lock<T> {
    pub(crate) fn new(contents: T) -> Self {
        Self { contents: RwLock::new(contents), broken: AtomicBool::new(false) }
    }
}

/// Runs `body` on contents that `take` has locked. A panic in it breaks the object for good.
fn locked<'l, T, Guard>(
    (name, lock): (&str, Option<&'l Lock<T>>),
    take: impl FnOnce(&'l RwLock<T>) -> TryLockResult<Guard>,
    body: impl FnOnce(&mut Guard) -> Outcome,
) -> PresenceStatus {
    let status = guard(|| {
        let lock = lock.ok_or_else(|| Failure::invalid(format_args!("{name} is NULL")))?;
        match take(&lock.contents) {
            Ok(mut contents) if !lock.broken.load(Ordering::Relaxed) => body(&mut contents),
            Err(TryLockError::WouldBlock) => {
                Err(Failure::new(PRESENCE_BUSY, format_args!("{name} is in use by another call")))
            }
            _ => Err(Failure::new(PRESENCE_INTERNAL, format_args!("{name} had an internal error: destroy it"))),
        }
    });
    if let (PRESENCE_INTERNAL, Some(lock)) = (status, lock) {
        lock.broken.store(true, Ordering::Relaxed);
    }
    status
}

/// The body of a function that takes a const object. `name` is the argument's.
///
/// # Safety
/// `handle` must be NULL or live.
pub(crate) unsafe fn reading<T>(
    name: &str,
    handle: *const impl Handle<T>,
    body: impl FnOnce(&T) -> Outcome,
) -> PresenceStatus {
    // SAFETY: the caller's promise.
    locked((name, unsafe { handle.as_ref() }.map(Handle::lock)), RwLock::try_read, |contents| body(contents))
}

/// The body of a function that changes an object.
///
/// # Safety
/// `handle` must be NULL or live.
pub(crate) unsafe fn writing<T>(
    name: &str,
    handle: *mut impl Handle<T>,
    body: impl FnOnce(&mut T) -> Outcome,
) -> PresenceStatus {
    // SAFETY: the caller's promise.
    locked((name, unsafe { handle.as_ref() }.map(Handle::lock)), RwLock::try_write, |contents| body(contents))
}

/// Moves an object into memory from the host's allocator.
pub(crate) fn create<H>(object: H) -> Outcome<*mut H> {
    let place = allocate(Layout::new::<H>())?.cast();
    // SAFETY: the block is new, and has an `H`'s layout.
    unsafe { place.write(object) };
    Ok(place.as_ptr())
}

/// # Safety
/// `handle` must be NULL, or come from [`create`] and be used by nothing else, now or later.
pub(crate) unsafe fn destroy<H>(handle: *mut H) {
    if let Some(handle) = NonNull::new(handle) {
        guard(|| {
            // SAFETY: the caller's promise.
            unsafe {
                handle.drop_in_place();
                release(handle.cast(), Layout::new::<H>());
            }
            Ok(())
        });
    }
}
