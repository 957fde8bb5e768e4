//! The wall clock, for statistics only.

#![allow(missing_docs, reason = "it is public only for the toolkit")]

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use std::time::Instant;

/// Bare WebAssembly has no clock, so no time passes.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub struct Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
impl Instant {
    pub fn now() -> Self {
        Self
    }

    pub fn duration_since(&self, _: Self) -> std::time::Duration {
        std::time::Duration::ZERO
    }

    pub fn elapsed(&self) -> std::time::Duration {
        std::time::Duration::ZERO
    }
}
