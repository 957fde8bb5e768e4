//! The benchmarks of Presence. The `presence-bench` program, the Criterion benchmarks and the tests share them.
//!
//! A [`scene::Scene`] is a recipe, and a [`scene::Play`] is that scene in motion. A [`host::Host`] sends each tick of
//! it to the library through the C entry points, by way of [`driver`], and times what a game would pay for. [`measure`]
//! runs a whole scene under the eye of [`check`], and sums it up in a [`report::Report`]. [`targets`] holds
//! the library to its other promises, and finds what each option costs. [`soak`] lets bots check interest management
//! for as long as you like.

pub mod scene;

pub mod driver;
pub mod host;

pub mod check;
pub mod fingerprint;
pub mod peers;

pub mod measure;
mod pool;
mod progress;
pub mod report;
pub mod soak;
pub mod targets;

pub mod cli;
mod figures;

mod error;

pub use error::{Error, Result};
