//! The state of each target: the last verb that was fired at it, or what the host has set.

use presence_kernel::Result;
use presence_kernel::toolkit::mix;

use super::text::Cursor;
use crate::store::{Id, Table};

/// Another actor is the same one for every owner.
const ACTOR: u8 = b'%';

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TargetId {
    pub owner: u64,
    pub key: u64,
    pub scope: u8,
}

impl TargetId {
    pub fn new(owner: u64, scope: u8, key: u64) -> Self {
        Self { owner: if scope == ACTOR { 0 } else { owner }, key, scope }
    }

    pub fn read(owner: u64, target: &[u8]) -> Result<Self> {
        Cursor::new("target", target)?.only_target().map(|target| Self::new(owner, target.scope, target.name.key))
    }

    pub fn owner(&self) -> Option<u64> {
        (self.scope != ACTOR).then_some(self.owner)
    }
}

impl Id for TargetId {
    fn word(self) -> u64 {
        mix(self.owner) ^ self.key.wrapping_add(self.scope.into())
    }
}

/// The key of each target's word.
pub(super) type States = Table<TargetId, u64>;
