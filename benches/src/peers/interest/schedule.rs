//! A client's send list, which lasts from one evaluation to the next.
//!
//! It is sorted into *slots*: one for each divisor and each remainder of that. So a tick looks at no member, and only
//! copies one slot of each divisor.

use super::rules::{FAR_DIVISOR, golden};

const SLOTS: usize = first_slot(FAR_DIVISOR + 1) as usize;

/// The slot of each divisor that is due in a tick.
pub(crate) type Due = [u8; FAR_DIVISOR as usize];

pub(super) struct Schedule {
    /// By slot, and then by id.
    ids: Vec<u64>,
    /// Where each slot starts, and where the last one ends.
    starts: [u32; SLOTS + 1],
    /// Bit `n` is set if anyone may have the divisor `n + 1`.
    divisors: u16,
}

const fn first_slot(divisor: u32) -> u32 {
    divisor * (divisor - 1) / 2
}

pub(super) fn slot(id: u64, divisor: u32) -> u8 {
    (first_slot(divisor) + golden(id ^ (id >> 32)) % divisor) as u8
}

pub(super) fn due(tick: u64) -> Due {
    std::array::from_fn(|nth| (u64::from(first_slot(nth as u32 + 1)) + tick % (nth as u64 + 1)) as u8)
}

impl Default for Schedule {
    fn default() -> Self {
        Self { ids: Vec::new(), starts: [0; SLOTS + 1], divisors: 0 }
    }
}

impl Schedule {
    /// A counting sort of ids, which ascend, by their slots.
    pub fn fill(&mut self, members: impl DoubleEndedIterator<Item = (u64, u8)> + Clone) {
        self.starts.fill(0);
        members.clone().for_each(|(_, slot)| self.starts[usize::from(slot)] += 1);
        (1..=SLOTS).for_each(|slot| self.starts[slot] += self.starts[slot - 1]);
        self.ids.resize(self.starts[SLOTS] as usize, 0);
        for (id, slot) in members.rev() {
            self.starts[usize::from(slot)] -= 1;
            self.ids[self.starts[usize::from(slot)] as usize] = id;
        }
        let start = |divisor| self.starts[first_slot(divisor) as usize];
        self.divisors = (0..FAR_DIVISOR).map(|nth| u16::from(start(nth + 1) < start(nth + 2)) << nth).sum();
    }

    pub fn remove(&mut self, id: u64, slot: u8) {
        let at = self.starts[usize::from(slot)] as usize + self.in_slot(slot).partition_point(|&other| other < id);
        self.ids.remove(at);
        self.starts[usize::from(slot) + 1..].iter_mut().for_each(|start| *start -= 1);
    }

    /// Appends those that are due: the most often updated first, and then by id.
    pub fn send(&self, due: &Due, updates: &mut Vec<u64>) {
        let mut divisors = self.divisors;
        while divisors != 0 {
            updates.extend_from_slice(self.in_slot(due[divisors.trailing_zeros() as usize]));
            divisors &= divisors - 1;
        }
    }

    fn in_slot(&self, slot: u8) -> &[u64] {
        &self.ids[self.starts[usize::from(slot)] as usize..self.starts[usize::from(slot) + 1] as usize]
    }
}
