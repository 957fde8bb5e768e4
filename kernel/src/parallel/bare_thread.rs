//! Starts threads without leaving a trace on the host's.
//!
//! `std::thread::spawn` registers a thread-local destructor on the thread that calls it. While that thread lives,
//! `dlclose` then keeps the library loaded, and an editor's hot reload would go on running the old code.

#![allow(unsafe_code)]

/// Runs `body` on a thread that the standard library did not start, and waits for it. `None` if that fails.
#[cfg(unix)]
pub(super) fn on_a_bare_thread<T: Send>(body: impl FnOnce() -> Option<T> + Send) -> Option<T> {
    use std::ffi::c_void;
    use std::panic::{AssertUnwindSafe, catch_unwind};

    type Job<'a> = &'a mut (dyn FnMut() + Send);

    extern "C" fn run(job: *mut c_void) -> *mut c_void {
        // SAFETY: it points to the `Job` below, whose owner waits for this thread.
        let job = unsafe { &mut *job.cast::<Job<'_>>() };
        // After a panic there is no result, which the caller handles.
        let _ = catch_unwind(AssertUnwindSafe(job));
        std::ptr::null_mut()
    }

    let (mut body, mut result) = (Some(body), None);
    let mut job: Job<'_> = &mut || result = body.take().and_then(|body| body());
    let mut thread = std::mem::MaybeUninit::uninit();
    // SAFETY: a thread that starts is joined here, so it outlives nothing that it borrows.
    unsafe {
        if libc::pthread_create(thread.as_mut_ptr(), std::ptr::null(), run, (&raw mut job).cast()) == 0 {
            libc::pthread_join(thread.assume_init(), std::ptr::null_mut());
        }
    }
    result
}

/// Elsewhere, a thread-local destructor does not hold a library.
#[cfg(not(unix))]
pub(super) fn on_a_bare_thread<T: Send>(body: impl FnOnce() -> Option<T> + Send) -> Option<T> {
    body()
}
