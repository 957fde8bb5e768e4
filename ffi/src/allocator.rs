//! Your allocator.

use std::ffi::c_void;

use presence_kernel::toolkit::{Hook, set_hook};

use crate::pointers::{Growing, has_flag, read_struct};
use crate::status::{Failure, PresenceStatus, guard};

/// Gives size bytes, which is not 0, at a multiple of alignment, which is a power of two up to 64. NULL refuses.
pub type PresenceAllocate =
    Option<unsafe extern "C" fn(context: *mut c_void, size: usize, alignment: usize) -> *mut c_void>;

/// Takes back a block, which is never NULL, with the size and the alignment that it was asked for.
pub type PresenceRelease =
    Option<unsafe extern "C" fn(context: *mut c_void, block: *mut c_void, size: usize, alignment: usize)>;

/// Where all worlds get their memory. Any threads may call the two functions at once, a world's own and your jobs
/// among them. They must not throw, or call the library.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceAllocator {
    /// sizeof(PresenceAllocator).
    pub struct_size: u32,
    /// 0.
    pub flags: u32,
    /// Not NULL.
    pub allocate: PresenceAllocate,
    /// Not NULL.
    pub release: PresenceRelease,
    /// The first argument of both.
    pub context: *mut c_void,
}

// SAFETY: integers and pointers that may be null, without padding.
unsafe impl Growing for PresenceAllocator {
    const FIRST_SIZE: usize = 8 + 3 * size_of::<usize>();
}

/// Sets the allocator for the whole process. NULL brings back the system's. It is refused while any world or probe
/// exists, and once the last is destroyed, every block has been released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_set_allocator(allocator: *const PresenceAllocator) -> PresenceStatus {
    // SAFETY: the crate's contract, and the host's promise above.
    guard(|| unsafe {
        if allocator.is_null() {
            return Ok(set_hook(None)?);
        }
        let PresenceAllocator { flags, allocate, release, context, .. } = read_struct("allocator", allocator)?;
        has_flag("allocator.flags", flags.into(), 0)?;
        let missing = |name: &str| Failure::invalid(format_args!("allocator.{name} is NULL"));
        let hook = Hook::new(
            context,
            allocate.ok_or_else(|| missing("allocate"))?,
            release.ok_or_else(|| missing("release"))?,
        );
        Ok(set_hook(Some(hook))?)
    })
}
