//! What can be read of the reactions.

use std::ffi::CStr;
use std::fmt;

use presence_kernel::Result;

use super::actions::{Action, Actions};
use super::states::TargetId;
use super::system::ReactionSystem;

/// What the last tick fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReactionTick<'a> {
    /// All leave tags and then all enter tags. Each half ascends by reaction, then by human, and then has the tags in
    /// the order in which they were typed.
    pub actions: &'a [Action],
    /// Holds the actions' names, each ended by a NUL.
    pub text: &'a [u8],
}

impl<'a> ReactionTick<'a> {
    /// An action's [`verb`](Action::verb) or [`target`](Action::target), as it was typed.
    ///
    /// # Panics
    /// If `place` is not from one of this tick's actions.
    pub fn name(&self, place: u32) -> &'a str {
        let name = CStr::from_bytes_until_nul(&self.text[place as usize..]).ok().and_then(|name| name.to_str().ok());
        name.expect("a name starts there")
    }
}

/// A world's reactions, to read.
#[derive(Clone, Copy)]
pub struct ReactionsView<'a> {
    system: &'a ReactionSystem,
}

impl<'a> ReactionsView<'a> {
    pub(crate) fn new(system: &'a ReactionSystem) -> Self {
        Self { system }
    }

    /// What the last tick fired.
    pub fn last_tick(self) -> ReactionTick<'a> {
        let Actions { actions, text, .. } = &self.system.actions;
        ReactionTick { actions, text: text.as_flattened() }
    }

    /// The [key](super::key_of) of a target's state, if it has one. The target has its mark, as in `@Generator`.
    pub fn state(self, owner: u64, target: &(impl AsRef<[u8]> + ?Sized)) -> Result<Option<u64>> {
        TargetId::read(owner, target.as_ref()).map(|target| self.system.states.get(target).copied())
    }
}

impl fmt::Debug for ReactionsView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReactionsView").finish_non_exhaustive()
    }
}
