//! The containers that hold all of a world's memory. Growth is explicit and can fail.

#![allow(missing_docs, reason = "what is public here is so only for the toolkit")]

mod array;
mod bit_set;
mod buffer;
mod edited;
mod hints;
mod id_hash;
mod merge;
mod mirror;
mod optional;
mod published;
mod relaxed;
mod shelf;

pub use array::{Array, Key, key};
pub(crate) use bit_set::BitPart;
pub use bit_set::{BitSet, bits};
pub use buffer::Buffer;
pub use edited::Edited;
pub use hints::{for_each_loaded, prefetch_all};
pub(crate) use hints::{prefetch, prefetch_span};
pub use id_hash::{IdHash, mix};
pub use merge::{merge_into, remove_from};
pub use mirror::{Mirror, mirror};
pub(crate) use optional::Optional;
pub use published::Published;
pub(crate) use relaxed::Relaxed;
pub(crate) use shelf::Shelf;
