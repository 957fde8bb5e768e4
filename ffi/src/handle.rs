//! An object that the host holds by pointer: its memory and its lock.
//!
//! Every call on one takes its lock, and never waits for it.

use std::alloc::Layout;
use std::mem::ManuallyDrop;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{RwLock, TryLockError, TryLockResult};

use presence_kernel::toolkit::{allocate, release};

use crate::status::{Failure, Outcome, PRESENCE_BUSY, PRESENCE_INTERNAL, PresenceStatus, guard};

/// An opaque struct of the header, which holds a `T` in a lock and nothing else.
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

fn busy(name: &str) -> Failure {
    Failure::new(PRESENCE_BUSY, format_args!("{name} is in use by another call"))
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
            Err(TryLockError::WouldBlock) => Err(busy(name)),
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

/// Frees an object, unless a call is using it: a callback must not free what its caller stands on.
///
/// # Safety
/// `handle` must be NULL, or come from [`create`] and be used by no other thread. Once freed, it must not be used.
pub(crate) unsafe fn destroy<T, H: Handle<T>>(name: &str, handle: *mut H) {
    let Some(handle) = NonNull::new(handle) else { return };
    // SAFETY: the caller's promise. The contents are dropped once, since the lock is never given back.
    guard(|| unsafe {
        // So the host's allocator, which the drop calls, finds the object busy to the last.
        let mut contents = ManuallyDrop::new(match handle.as_ref().lock().contents.try_write() {
            Ok(contents) => contents,
            Err(TryLockError::Poisoned(broken)) => broken.into_inner(),
            Err(TryLockError::WouldBlock) => return Err(busy(name)),
        });
        std::ptr::drop_in_place::<T>(&raw mut **contents);
        release(handle.cast(), Layout::new::<H>());
        Ok(())
    });
}
