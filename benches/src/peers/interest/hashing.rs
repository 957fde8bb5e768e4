//! The standard library's hash tables, with the cheapest hash that spreads rows well.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

pub(super) type RowSet = HashSet<u32, BuildHasherDefault<Multiply>>;
pub(super) type RowMap<T> = HashMap<u32, T, BuildHasherDefault<Multiply>>;

#[derive(Default)]
pub(super) struct Multiply(u64);

impl Hasher for Multiply {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, row: u32) {
        self.0 = (self.0 ^ u64::from(row)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    /// The table takes its place from the low bits, and a product's best are the high ones.
    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}
