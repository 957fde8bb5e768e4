//! All reactions: what can be read of them, and their part in a tick.

use std::ffi::CStr;

use presence_kernel::{Outlook, Result, World};

use super::actions::{Action, Actions, Traffic};
use super::definitions::Definitions;
use super::guests::Guests;
use super::staging::Staging;
use super::states::{States, TargetId};
use crate::layers::REACTIONS;
use crate::store::state;

/// What the last tick fired.
#[derive(Clone, Copy, Debug)]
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

/// A world's reactions, its level volumes, and the states of their targets.
#[derive(Default)]
pub struct Reactions {
    pub(crate) is_used: bool,
    pub(super) definitions: Definitions,
    pub(super) guests: Guests,
    pub(super) states: States,
    actions: Actions,
    pub(super) staging: Staging,
}

state!([] Reactions { plain: is_used; held: definitions, guests, states, actions; scratch: staging; });

impl Reactions {
    /// What the last tick fired.
    pub fn last_tick(&self) -> ReactionTick<'_> {
        ReactionTick { actions: &self.actions.actions, text: self.actions.text.as_flattened() }
    }

    /// The [key](super::key_of) of a target's state, if it has one. The target has its mark, as in `@Generator`.
    pub fn state(&self, owner: u64, target: &(impl AsRef<[u8]> + ?Sized)) -> Result<Option<u64>> {
        TargetId::read(owner, target.as_ref()).map(|target| self.states.get(target).copied())
    }
}

/// The tick.
impl Reactions {
    pub(crate) fn prepare(&mut self, world: &World) -> Result {
        self.guests.prepare(world, &self.definitions)
    }

    /// Finds what fires, and makes room for all that follows from it.
    pub(crate) fn plan(&mut self, outlook: &mut Outlook<'_>, max_pairs: u64) -> Result {
        let Self { definitions, guests, states, actions, .. } = self;
        actions.begin();
        outlook.for_each_change(REACTIONS, |change| {
            let (reaction, was_removed, leaves, enters) =
                (change.sensor, change.was_removed, change.leaves(), change.enters());
            let (was_empty, is_empty) = (change.before == 0, change.after == 0);
            actions.note(Traffic { reaction, was_removed, was_empty, is_empty, leaves, enters }, definitions)
        })?;
        guests.plan(outlook, definitions, actions, max_pairs)?;
        actions.prepare(&definitions.scripts, states, max_pairs)
    }

    pub(crate) fn commit(&mut self) {
        self.actions.publish(&self.definitions.scripts, &mut self.states);
        self.guests.commit();
        self.definitions.commit();
    }

    pub(crate) fn shift(&mut self, offset: [f64; 3]) {
        self.definitions.shift(offset);
    }
}
