//! Humans with the same access bits form a class. While there are few, a filter is just the set of classes that it
//! admits, and a subtree's humans can be counted for any filter at once.

use arrayvec::ArrayVec;

use crate::storage::{bits, prefetch_all};
use crate::tables::Masks;

pub(super) const CLASSES: usize = 16;

/// A number for each class.
pub(super) type Counts = [u32; CLASSES];

#[derive(Default)]
pub(super) struct Classes {
    access: ArrayVec<u64, CLASSES>,
    /// Whether there were too many. Nobody is then counted by class, and filters look at the bits.
    pub mixed: bool,
}

impl Classes {
    pub fn note(&mut self, access: u64) {
        if !self.mixed && !self.access.contains(&access) {
            self.mixed = self.access.try_push(access).is_err();
        }
    }

    /// Whether half of the tables are enough.
    #[inline(always)]
    pub fn are_few(&self) -> bool {
        self.access.len() <= CLASSES / 2
    }

    /// A bit for each class that a filter admits. It means nothing if they are mixed.
    pub fn admitted_by(&self, filter: &Masks) -> u16 {
        if self.mixed || filter.admits_everyone() {
            return u16::MAX;
        }
        self.access.iter().rfold(0, |classes, &access| 2 * classes + u16::from(filter.admits(access)))
    }

    /// Sorts the humans of one cell, given each one's lane and access bits.
    pub fn sort(&self, humans: impl Iterator<Item = (usize, u64)>) -> (Counts, Holders) {
        let (mut counts, mut lanes) = ([0; CLASSES], [0; 64]);
        if self.mixed {
            for (lane, access) in humans {
                bits(access).for_each(|bit| lanes[bit] |= 1 << lane);
            }
            return (counts, Holders(lanes));
        }
        for (lane, access) in humans {
            // Without a branch, which would be mispredicted.
            let class: usize =
                self.access.iter().enumerate().map(|(class, &it)| class * usize::from(it == access)).sum();
            lanes[class / 4 * 16 + (1 << (class % 4))] |= 1 << lane;
            counts[class] += 1;
        }
        for sets in lanes.as_chunks_mut::<16>().0 {
            (1..16_usize).for_each(|set| sets[set] = sets[set & (set - 1)] | sets[1 << set.trailing_zeros()]);
        }
        (counts, Holders(lanes))
    }
}

/// Which lanes of a cell hold whom. For each four classes, it has the lanes of every set of them. If classes are mixed,
/// it has the lanes with each access bit.
pub(super) struct Holders([u64; 64]);

impl Holders {
    pub const NOBODY: Self = Self([0; 64]);

    #[inline(always)]
    pub fn of_classes(&self, classes: u16, few: bool) -> u64 {
        let of_four = |four: usize| self.0[16 * four + usize::from(classes >> (4 * four)) % 16];
        of_four(0) | of_four(1) | if few { 0 } else { of_four(2) | of_four(3) }
    }

    #[inline(always)]
    pub fn prefetch(&self, few: bool) {
        prefetch_all(&self.0[..if few { 32 } else { 64 }]);
    }

    /// For mixed classes. `any` has the access bits that any of the cell's humans has.
    #[inline]
    pub fn admitted_by(&self, filter: &Masks, any: u64) -> u64 {
        filter.admitted_lanes(any, &self.0)
    }
}
