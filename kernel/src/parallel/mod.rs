//! The one seam for parallel work. Nothing else in the kernel knows where its threads come from.
//!
//! Callers describe their work in rough nanoseconds on one core, so that small jobs stay on the calling thread.

#![allow(missing_docs, reason = "but for `Jobs`, what is public here is so only for the toolkit")]

mod float_mode;
mod jobs;
#[cfg(feature = "threads")]
mod pool;
mod sink;
#[cfg(feature = "threads")]
mod thread;
mod workers;

pub use float_mode::in_default_float_mode;
pub use jobs::Jobs;
pub(crate) use sink::Batch;
pub use sink::Sink;
pub use workers::Workers;
