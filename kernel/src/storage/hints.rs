//! Hints to the processor and the operating system. They change speed only, and do nothing where they are unknown.

#![allow(unsafe_code)]

/// Starts loading a cache line. Any address will do.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and every x86-64 processor has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

/// Starts loading a slice, or the start of a long one, whose rest the processor fetches by itself.
#[inline(always)]
pub(crate) fn prefetch_all<T>(items: &[T]) {
    for offset in (0..size_of_val(items).min(1536)).step_by(64) {
        prefetch(items.as_ptr().cast::<u8>().wrapping_add(offset));
    }
}

/// Large tables are read at random, and with small pages most such reads miss the TLB too.
pub(super) fn prefer_huge_pages(start: *const u8, bytes: usize) {
    #[cfg(target_os = "linux")]
    if bytes >= 2 << 20 {
        // SAFETY: this advice changes no contents or permissions, even of the neighbours that share an end page.
        unsafe {
            // Whole pages keep a mapping in one piece, so that `realloc` can still move it without copying.
            let lead = start.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(start.wrapping_sub(lead).cast_mut().cast(), lead + bytes, libc::MADV_HUGEPAGE);
        }
    }
    let _ = (start, bytes);
}
