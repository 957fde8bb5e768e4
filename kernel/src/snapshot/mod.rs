//! A world's meaning, as records that know nothing of rows or cells: its bytes, and its hash.
//!
//! `docs/snapshots.md` states the format. What a release has written, every later one must read.

mod details;
mod envelope;
mod records;
mod restore;
mod save;
mod source;
mod wire;

pub(crate) use restore::{Restored, restore};
pub(crate) use source::Source;
