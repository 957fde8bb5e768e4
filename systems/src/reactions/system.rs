//! All reactions, and their part in a tick.

use presence_kernel::toolkit::Outlook;
use presence_kernel::{Result, World};

use super::actions::{Actions, Traffic};
use super::definitions::Definitions;
use super::guests::Guests;
use super::staging::Staging;
use super::states::States;
use crate::layers::REACTIONS;
use crate::store::state;

/// A world's reactions, its level volumes, and the states of their targets.
#[derive(Default)]
pub(crate) struct ReactionSystem {
    pub is_used: bool,
    pub(super) definitions: Definitions,
    pub(super) guests: Guests,
    pub(super) states: States,
    pub(super) actions: Actions,
    pub(super) staging: Staging,
}

state!([] ReactionSystem { plain: is_used; held: definitions, guests, states, actions; scratch: staging; });

impl ReactionSystem {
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
