//! The reactions as they were set, and those that were removed since the last tick.

use presence_kernel::toolkit::{Edited, shift};
use presence_kernel::{Result, Sensors};

use super::placement::Placement;
use super::rows::Reactions;
use super::scripts::{Script, Scripts};
use crate::input::Draft;
use crate::store::{Table, state};
use crate::vectors::{UNPLACED, sum};

/// The places of a reaction's two scripts.
pub(super) const ENTER: usize = 0;
pub(super) const LEAVE: usize = 1;

/// What a reaction does, and for whom.
#[derive(Clone, Copy, Default)]
pub(super) struct Conduct {
    pub owner: u64,
    pub scripts: [Script; 2],
    pub shape: u8,
    pub flags: u8,
}

impl Conduct {
    pub fn fires_for_each(&self) -> bool {
        u32::from(self.flags) & Reactions::EACH_HUMAN != 0
    }

    /// Its shape, unless it is disabled.
    pub fn shape_in_effect(&self) -> Option<u32> {
        (u32::from(self.flags) & Reactions::DISABLED == 0).then_some(self.shape.into())
    }

    /// Whether its members come from elsewhere than its sensor.
    pub fn has_guests(&self) -> bool {
        u32::from(self.shape) >= Reactions::SHAPE_VOLUME
    }
}

/// What a move reads comes first, and then what a tick does.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Reaction {
    /// The owner's.
    pub position: [f64; 3],
    /// [`Placement::arm`].
    pub arm: [f64; 3],
    pub conduct: Conduct,
    pub placement: Placement,
}

impl Default for Reaction {
    fn default() -> Self {
        Self { position: UNPLACED, arm: [0.0; 3], conduct: Conduct::default(), placement: Placement::NEW }
    }
}

impl Reaction {
    /// Its sensor.
    pub fn draft(&self) -> Draft {
        let draft = match self.conduct.shape_in_effect() {
            Some(Reactions::SHAPE_SPHERE) => Some(self.placement.sphere()),
            Some(Reactions::SHAPE_BOX) => self.placement.cuboid(),
            _ => None,
        };
        let draft = draft.unwrap_or(Draft { flags: Sensors::DISABLED, ..Draft::default() });
        Draft { position: sum(self.position, self.arm), ..draft }
    }
}

#[derive(Default)]
pub(super) struct Definitions {
    pub reactions: Edited<Table<u64, Reaction>>,
    /// The first reaction of each id to be removed since the last tick, whose leave tags may still have to fire.
    pub removed: Table<u64, Conduct>,
    pub scripts: Edited<Scripts>,
    /// How many of the reactions fire for each human.
    pub firing_for_each: usize,
}

state!([] Definitions { plain: firing_for_each; held: reactions, removed, scripts; });

impl Definitions {
    pub fn conduct(&self, id: u64) -> Option<&Conduct> {
        self.reactions.get(id).map(|reaction| &reaction.conduct)
    }

    pub fn has_shape(&self, id: u64, shape: u32) -> bool {
        self.conduct(id).and_then(Conduct::shape_in_effect) == Some(shape)
    }

    /// Gives a reaction, for which there must be room, all but the scripts of another. It returns its own.
    pub fn put(&mut self, id: u64, new: &Reaction) -> (&mut [Script; 2], &mut Scripts) {
        let reaction = self.reactions.entry(id, Reaction::default());
        self.firing_for_each += usize::from(new.conduct.fires_for_each());
        self.firing_for_each -= usize::from(reaction.conduct.fires_for_each());
        *reaction = Reaction { conduct: Conduct { scripts: reaction.conduct.scripts, ..new.conduct }, ..*new };
        (&mut reaction.conduct.scripts, &mut self.scripts)
    }

    /// Makes room to remove some reactions.
    pub fn prepare_removal(&mut self, ids: &[u64]) -> Result {
        self.removed.reserve(self.reactions.rows_of(ids).flatten().count())
    }

    pub fn remove(&mut self, id: u64) {
        let Some(Reaction { mut conduct, .. }) = self.reactions.remove(id) else { return };
        self.firing_for_each -= usize::from(conduct.fires_for_each());
        self.scripts.release(std::mem::take(&mut conduct.scripts[ENTER]));
        // Only the first of an id to go in a frame can have had members.
        if self.removed.contains(id) {
            self.scripts.release(conduct.scripts[LEAVE])
        } else {
            self.removed.put(id, conduct)
        }
    }

    /// Ends a tick.
    pub fn commit(&mut self) {
        self.removed.values().iter().for_each(|conduct| self.scripts.release(conduct.scripts[LEAVE]));
        self.removed.clear();
    }

    pub fn shift(&mut self, offset: [f64; 3]) {
        self.reactions.values_mut().iter_mut().for_each(|reaction| shift(&mut reaction.position, offset));
    }
}
