//! Hints to the processor. They change speed only, and do nothing where they are unknown.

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

/// Starts loading `len` items. Any address will do.
#[inline(always)]
pub(crate) fn prefetch_span<T>(first: *const T, len: usize) {
    for line in 0..(len * size_of::<T>()).div_ceil(64) {
        prefetch(first.wrapping_byte_add(64 * line));
    }
}

#[inline(always)]
pub fn prefetch_all<T>(items: &[T]) {
    prefetch_span(items.as_ptr(), items.len());
}

/// Calls `work` with each item. Some items earlier, `far` has started loading what it needs, and then `near` what can
/// be found from that. Loads that are asked for at a steady rate arrive, where much of a burst is dropped.
#[inline(always)]
pub fn for_each_loaded<T>(items: &[T], far: impl Fn(&T), near: impl Fn(&T), mut work: impl FnMut(&T)) {
    const GAP: usize = 8;
    for step in 0..items.len() + 2 * GAP {
        items.get(step).map(&far);
        items.get(step.wrapping_sub(GAP)).map(&near);
        items.get(step.wrapping_sub(2 * GAP)).map(&mut work);
    }
}
