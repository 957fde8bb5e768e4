//! The one seam for parallel work. Nothing else in the kernel knows where its threads come from.
//!
//! Callers describe their work in rough nanoseconds on one core, so that small jobs stay on the calling thread.

mod float_mode;
mod jobs;
#[cfg(feature = "threads")]
mod pool;
mod sink;
#[cfg(feature = "threads")]
mod thread;
mod workers;

pub(crate) use float_mode::in_default_float_mode;
pub use jobs::Jobs;
pub(crate) use sink::{Batch, Sink};
pub(crate) use workers::Workers;
