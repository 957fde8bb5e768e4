//! Where every world's memory comes from: Rust's global allocator, or a hook that a host in another language set.
//!
//! A Rust program needs none of this, since its `#[global_allocator]` applies.

#![allow(unsafe_code)]

use std::alloc::Layout;
use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::{Mutex, MutexGuard, PoisonError};

use allocator_api2::alloc::{AllocError, Allocator};

use crate::error::{Error, ErrorKind, Result};

/// Gives a block of a size and an alignment, or null. Its first argument is the hook's context.
pub type Allocate = unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut c_void;

/// Takes a block back, with the size and the alignment that it was asked for.
pub type Release = unsafe extern "C" fn(*mut c_void, *mut c_void, usize, usize);

/// A host's allocator.
#[derive(Clone, Copy, Debug)]
pub struct Hook {
    context: *mut c_void,
    allocate: Allocate,
    release: Release,
}

// SAFETY: promised to `new`.
unsafe impl Send for Hook {}

impl Hook {
    /// # Safety
    /// While the hook is set, any threads may call the two at once. A block must be the caller's alone until it is
    /// released.
    pub unsafe fn new(context: *mut c_void, allocate: Allocate, release: Release) -> Self {
        Self { context, allocate, release }
    }
}

struct Source {
    hook: Option<Hook>,
    /// Blocks that are out, or being asked for. The hook changes only while there are none.
    blocks: usize,
}

fn source() -> MutexGuard<'static, Source> {
    static SOURCE: Mutex<Source> = Mutex::new(Source { hook: None, blocks: 0 });
    SOURCE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sets the hook for the whole process, or takes it away. It is refused while a world exists.
pub fn set_hook(hook: Option<Hook>) -> Result {
    let mut source = source();
    if source.blocks > 0 {
        return Err(Error::invalid(format_args!("a world exists: set the allocator before the first is made")));
    }
    source.hook = hook;
    Ok(())
}

/// A block for [`release`] to take back.
///
/// # Panics
/// If the layout is empty.
pub fn allocate(layout: Layout) -> Result<NonNull<u8>> {
    let (size, align) = (layout.size(), layout.align());
    assert!(size > 0, "the layout is empty");
    let hook = {
        let mut source = source();
        source.blocks += 1;
        source.hook
    };
    // SAFETY: the layout is not empty, and the hook's promise holds while a block is counted.
    let block = unsafe {
        hook.map_or_else(|| std::alloc::alloc(layout), |hook| (hook.allocate)(hook.context, size, align).cast())
    };
    let Some(block) = NonNull::new(block) else {
        source().blocks -= 1;
        return Err(Error::out_of_memory(size));
    };
    if !block.addr().get().is_multiple_of(align) {
        // SAFETY: it has just been given, for this layout.
        unsafe { release(block, layout) };
        let message = format_args!("the allocator gave {block:p}, which is not aligned to {align} as it was asked");
        return Err(Error::new(ErrorKind::OutOfMemory, message));
    }
    // A host's pages are the host's to advise on.
    if hook.is_none() {
        prefer_huge_pages(block, size);
    }
    Ok(block)
}

/// # Safety
/// `block` must come from [`allocate`] with this layout, and must not be used again.
pub unsafe fn release(block: NonNull<u8>, layout: Layout) {
    let hook = source().hook;
    // SAFETY: the caller's promise. The hook has not changed, since this block was counted.
    unsafe {
        match hook {
            Some(hook) => (hook.release)(hook.context, block.as_ptr().cast(), layout.size(), layout.align()),
            None => std::alloc::dealloc(block.as_ptr(), layout),
        }
    }
    source().blocks -= 1;
}

/// Large tables are read at random, and with small pages most such reads miss the TLB too.
fn prefer_huge_pages(start: NonNull<u8>, bytes: usize) {
    #[cfg(target_os = "linux")]
    if bytes >= 2 << 20 {
        // SAFETY: this advice changes no contents or permissions, even of the neighbours that share an end page.
        unsafe {
            let lead = start.addr().get() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(start.as_ptr().wrapping_sub(lead).cast(), lead + bytes, libc::MADV_HUGEPAGE);
        }
    }
    let _ = (start, bytes);
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Heap;

// SAFETY: a block is valid until it is released, and an empty one is never asked for or given back.
unsafe impl Allocator for Heap {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        let block = if layout.size() == 0 {
            NonNull::new(std::ptr::without_provenance_mut(layout.align()))
        } else {
            allocate(layout).ok()
        };
        block.map(|block| NonNull::slice_from_raw_parts(block, layout.size())).ok_or(AllocError)
    }

    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        if layout.size() > 0 {
            // SAFETY: the caller's promise.
            unsafe { release(block, layout) }
        }
    }
}

pub(crate) type HeapVec<T> = allocator_api2::vec::Vec<T, Heap>;
pub(crate) type HeapBox<T> = allocator_api2::boxed::Box<T, Heap>;

/// An empty vector with room for exactly this many items, which is not 0.
pub(crate) fn with_capacity<T>(capacity: usize) -> Result<HeapVec<T>> {
    let layout = Layout::array::<T>(capacity).map_err(|_| Error::out_of_memory(usize::MAX))?;
    // SAFETY: the block is this allocator's, with the layout of `capacity` items.
    allocate(layout).map(|block| unsafe { HeapVec::from_raw_parts_in(block.as_ptr().cast(), 0, capacity, Heap) })
}

/// One `memcpy`, which this vector's own methods do not compile to. There must be room.
///
/// The items are plain numbers. They need not be `Copy`, since some are atomic: those are written only by calls that
/// hold the whole world, and so never while it is being copied.
#[inline]
pub(crate) fn append<T: 'static>(vector: &mut HeapVec<T>, items: &[T]) {
    const { assert!(!std::mem::needs_drop::<T>()) };
    let room = &mut vector.spare_capacity_mut()[..items.len()];
    // SAFETY: `room` is as long as `items`, which own nothing and which no thread is writing.
    unsafe {
        items.as_ptr().copy_to_nonoverlapping(room.as_mut_ptr().cast(), items.len());
        vector.set_len(vector.len() + items.len());
    }
}

pub(crate) fn boxed<T>(value: T) -> Result<HeapBox<T>> {
    HeapBox::try_new_in(value, Heap).map_err(|_| Error::out_of_memory(size_of::<T>()))
}
