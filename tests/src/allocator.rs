//! An allocator that counts a thread's allocations, and can fail one of them.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// How many allocations succeed before one fails.
    static COUNTDOWN: Cell<Option<usize>> = const { Cell::new(None) };
}

/// A test binary must make this its `#[global_allocator]` for the functions here to see anything.
#[derive(Debug)]
pub struct Countdown;

// SAFETY: it refuses, or forwards to the system's allocator. The trait's other methods call these two.
unsafe impl GlobalAlloc for Countdown {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let left = COUNTDOWN.get();
        COUNTDOWN.set(left.and_then(|left| left.checked_sub(1)));
        // SAFETY: the caller's promise.
        if left == Some(0) { std::ptr::null_mut() } else { unsafe { System.alloc(layout) } }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Counts this thread's allocations down through `body`. The one after 0 fails, and leaves `None`.
pub fn counting_down<T>(countdown: &mut Option<usize>, body: impl FnOnce() -> T) -> T {
    COUNTDOWN.set(*countdown);
    let result = body();
    *countdown = COUNTDOWN.take();
    result
}

/// How often this thread allocates during `body`.
pub fn allocations_in(body: impl FnOnce()) -> usize {
    let mut countdown = Some(usize::MAX);
    counting_down(&mut countdown, body);
    usize::MAX - countdown.expect("nothing allocates that often")
}
