//! The containers that hold all of a world's memory. Growth is explicit and can fail.

mod array;
mod bit_set;
mod buffer;
mod edited;
mod hints;
mod id_hash;
mod merge;
mod mirror;
mod optional;
mod relaxed;
mod shelf;

pub(crate) use array::{Array, Key, key};
pub(crate) use bit_set::{BitPart, BitSet, bits};
pub(crate) use buffer::Buffer;
pub(crate) use edited::Edited;
pub(crate) use hints::{for_each_loaded, prefetch, prefetch_all, prefetch_span};
pub(crate) use id_hash::{IdHash, mix};
pub(crate) use merge::merge_into;
pub(crate) use mirror::{Mirror, mirror};
pub(crate) use optional::Optional;
pub(crate) use relaxed::Relaxed;
pub(crate) use shelf::Shelf;
