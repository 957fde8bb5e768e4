//! The inside of the `presence-bench` program. **It is not an API: any release may change or remove all of it.** It is
//! a library only so that the program, the Criterion benchmarks and the tests can share it.
//!
//! What is stable is the program's commands, options and JSON keys. See `presence-bench --help`.

// A `Scene` is a recipe, and a `Play` is that scene in motion. A `Host` sends each tick of it to the library through
// the C entry points, by way of `driver`, and times what a game would pay for. `measure` runs a whole scene under the
// eye of `check`, and sums it up in a `Report`. `targets` holds the library to its other promises, and finds what each
// option costs. `soak` lets bots check interest management for as long as you like.

#[doc(hidden)]
pub mod scene;

#[doc(hidden)]
pub mod driver;
#[doc(hidden)]
pub mod host;

#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod fingerprint;
#[doc(hidden)]
pub mod peers;

#[doc(hidden)]
pub mod measure;
mod pool;
mod progress;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod soak;
#[doc(hidden)]
pub mod targets;

#[doc(hidden)]
pub mod cli;
mod figures;

mod error;

#[doc(hidden)]
pub use error::{Error, Result};
