//! How many links a world may have.
//!
//! A mistake such as a huge radius would make links in their billions. So before they grow suddenly, the members and
//! the links are counted, which takes no memory.

use crate::error::Error;
use crate::space::Halt;

/// The most members that all sensors may have together, unless the world says otherwise.
pub const DEFAULT_MAX_PAIRS: u64 = 100_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// The most links that this tick may end with without counting first.
    pub unchecked: usize,
    pub most: usize,
}

impl Budget {
    pub fn new(links: usize, sensors: usize, max_pairs: u64) -> Self {
        let most = max_pairs.max(DEFAULT_MAX_PAIRS).saturating_add(16 * sensors as u64);
        let unchecked = 2 * links as u64 + 4 * sensors as u64 + 4_000_000;
        let fit = |links: u64| usize::try_from(links).unwrap_or(usize::MAX).min(usize::MAX / 4);
        Self { unchecked: fit(unchecked.min(most)), most: fit(most) }
    }

    pub fn explain(self, halt: Halt) -> Error {
        match halt {
            Halt::Failed(error) => error,
            Halt::Overgrown => Error::limit(format_args!(
                "the sensors reach over {} cells of humans in all: shrink some, or raise max_pairs",
                self.most
            )),
        }
    }
}
