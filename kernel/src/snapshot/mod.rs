//! A world's meaning, as records that know nothing of rows or cells: its bytes, and its hash.
//!
//! `docs/snapshots.md` states the format. What a release has written, every later one must read.

#![allow(missing_docs, reason = "what is public here is so only for the toolkit")]

mod annex;
mod details;
mod envelope;
mod record;
mod records;
mod restore;
mod save;
mod source;
mod wire;

pub use annex::{Annex, Listing, Tag};
pub(crate) use annex::{hash_of, save_annex, size_of_annex};
pub(crate) use envelope::open;
pub use record::{Encoding, Record, records};
pub(crate) use restore::{Restored, restore};
pub(crate) use source::Source;
pub(crate) use wire::Writer;
pub use wire::{Reader, blame, corrupt};
