//! What a sensor asks of a human, besides being near.

use bytemuck::{Pod, Zeroable};

use crate::storage::bits;

/// All that is read when a human crosses an edge, in one cache line.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Rules {
    pub masks: Masks,
    pub(super) linger: f64,
}

/// Who is authorised.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Masks {
    pub(super) allow: u64,
    pub(super) require: u64,
    pub(super) deny: u64,
}

/// Whether a sensor or a query with this mask of kinds sees a human of a kind.
#[inline]
pub(crate) fn admits_kind(kinds: u64, kind: impl FnOnce() -> u8) -> bool {
    kinds == 0 || kinds >> kind() & 1 != 0
}

impl Masks {
    pub fn new(allow: u64, require: u64, deny: u64) -> Self {
        Self { allow, require, deny }
    }

    #[inline]
    pub fn admits(&self, access: u64) -> bool {
        self.admits_all(access, access)
    }

    pub fn admits_everyone(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it is sure to admit all of a group, given the bits that `any` of them and that `all` of them have.
    #[inline]
    pub fn admits_all(&self, any: u64, all: u64) -> bool {
        ((self.allow == 0) | (all & self.allow != 0)) & (all & self.require == self.require) & (any & self.deny == 0)
    }

    /// Whether it might admit one of such a group.
    pub fn admits_some(&self, any: u64, all: u64) -> bool {
        self.admits_all(all, any)
    }

    /// Which of 64 humans it admits, given the bits that `any` of them has, and for each bit those who hold it.
    #[inline]
    pub fn admitted_lanes(&self, any: u64, holders: &[u64; 64]) -> u64 {
        let with_any_of = |mask: u64| bits(mask & any).fold(0, |lanes, bit| lanes | holders[bit]);
        let allowed = if self.allow == 0 { u64::MAX } else { with_any_of(self.allow) };
        bits(self.require).fold(allowed & !with_any_of(self.deny), |lanes, bit| lanes & holders[bit])
    }
}
