//! How the rows of a call reach a system, and go on from it to the kernel.
//!
//! A call checks its rows, makes room, and then makes one call of the kernel. Only after that does it change anything
//! of its own, so one that fails has changed nothing.

pub(crate) mod characters;
mod draft;
mod rows;

pub(crate) use draft::{Draft, drafted};
pub(crate) use rows::{given, positions, read_axes, read_ids, rows, sensors_for};
