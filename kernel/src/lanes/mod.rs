//! The SIMD back ends. A loop is written once, as a [`Task`] over [`Lanes`], and a [`Backend`] runs it.
//!
//! Every back end does the same IEEE 754 operations in the same order, so they agree bit for bit.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2;
mod backend;
mod portable;
mod vector;

pub use backend::Simd;
pub(crate) use backend::{Backend, Float};
pub(crate) use vector::{Lanes, Task};
