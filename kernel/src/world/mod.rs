//! The public face of the kernel. Each method picks the precision, sets the floating-point mode, and forwards.

// The documentation lists the methods in this order.
mod def;

mod handle;

mod setting;

mod ticking;

mod searching;

mod reading;

mod saving;

mod hosting;

pub use def::{MAX_THREADS, Precision, WorldDef};
pub use handle::World;
