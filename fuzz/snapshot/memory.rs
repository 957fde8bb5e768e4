//! Refuses the library large blocks. A few bytes may rightly ask for a million regions, which would stall the fuzzer.

use std::alloc::{Layout, alloc, dealloc};
use std::ffi::c_void;

use presence::{PresenceAllocator, presence_set_allocator};
use presence_tests::checked;

const LARGEST_BLOCK: usize = 1 << 18;

unsafe extern "C" fn allocate(_: *mut c_void, size: usize, alignment: usize) -> *mut c_void {
    let layout = Layout::from_size_align(size, alignment).ok().filter(|_| size <= LARGEST_BLOCK);
    // SAFETY: the library never asks for 0 bytes.
    layout.map_or(std::ptr::null_mut(), |layout| unsafe { alloc(layout) }.cast())
}

unsafe extern "C" fn release(_: *mut c_void, block: *mut c_void, size: usize, alignment: usize) {
    // SAFETY: the block came from `allocate`, with this size and alignment.
    unsafe { dealloc(block.cast(), Layout::from_size_align_unchecked(size, alignment)) }
}

pub fn limit() {
    let struct_size = size_of::<PresenceAllocator>() as u32;
    let (allocate, release) = (Some(allocate as _), Some(release as _));
    let allocator = PresenceAllocator { struct_size, allocate, release, ..Default::default() };
    // SAFETY: the struct is as long as it says, and any thread may call the two functions.
    checked(unsafe { presence_set_allocator(&allocator) }).unwrap();
}
