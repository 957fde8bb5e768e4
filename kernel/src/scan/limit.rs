//! The test of `max_pairs` for a world whose sensors are counted before they are linked.

use crate::error::{Error, Result};

/// Adds up the pairs that would enter, and fails once they are sure to be too many.
pub(crate) struct Limit {
    max_pairs: u64,
    members: u64,
    /// The members, and the pairs that may be waiting instead.
    pairs: u64,
}

impl Limit {
    pub fn new(max_pairs: u64) -> Self {
        Self { max_pairs, members: 0, pairs: 0 }
    }

    pub(super) fn add(&mut self, pairs: u32, may_wait: bool) -> Result {
        self.pairs += u64::from(pairs);
        self.members += if may_wait { 0 } else { pairs.into() };
        match self.max_pairs {
            most if self.members > most => Err(Error::too_many("members", most)),
            most if self.pairs > most.saturating_mul(2) => Err(Error::too_many("members or waiting pairs", most)),
            _ => Ok(()),
        }
    }
}
