//! All the systems of one world, and their parts in its tick.
//!
//! One that has never been used takes no part. It is not even borrowed mutably, so a copy skips it too.

use presence_kernel::toolkit::{Annex, Edited, Listing, Reader, Tag};
use presence_kernel::{Outlook, Result, World};

use crate::devices::Devices;
use crate::reactions::Reactions;
use crate::senses::Senses;
use crate::store::state;

#[derive(Default)]
pub(crate) struct Systems {
    pub devices: Edited<Devices>,
    pub reactions: Edited<Reactions>,
    pub senses: Edited<Senses>,
}

state!([] Systems { held: devices, reactions, senses; });

impl Systems {
    pub fn are_used(&self) -> bool {
        self.devices.is_used || self.reactions.is_used || self.senses.is_used
    }

    /// Ticks the world for them. Until that has succeeded, they write only to their scratch space.
    pub fn tick(&mut self, world: &mut World, dt: f64) -> Result {
        let mut devices = self.devices.is_used.then(|| &mut *self.devices);
        let mut reactions = self.reactions.is_used.then(|| &mut *self.reactions);
        let mut senses = self.senses.is_used.then(|| &mut *self.senses);
        let max_pairs = world.max_pairs();

        senses.iter().try_for_each(|senses| senses.check_resolved())?;
        devices.iter_mut().try_for_each(|devices| devices.prepare())?;
        reactions.iter_mut().try_for_each(|reactions| reactions.prepare(world))?;
        world.tick_with(dt, |outlook: &mut Outlook<'_>| {
            reactions.iter_mut().try_for_each(|reactions| reactions.plan(outlook, max_pairs))?;
            senses.iter_mut().try_for_each(|senses| senses.plan(outlook, dt, max_pairs))
        })?;
        devices.into_iter().for_each(|devices| devices.commit(world));
        reactions.into_iter().for_each(Reactions::commit);
        senses.into_iter().for_each(|senses| senses.commit(dt));
        Ok(())
    }

    pub fn shift(&mut self, offset: [f64; 3]) {
        self.devices.shift(offset);
        self.reactions.shift(offset);
        self.senses.shift(offset);
    }
}

impl Annex for Systems {
    const SECTIONS: &[Tag] = &[Devices::TAG, Reactions::TAG, Senses::TAG];

    fn list(&self, out: &mut impl Listing) {
        self.devices.list(out);
        self.reactions.list(out);
        self.senses.list(out);
    }

    fn read(&mut self, tag: Tag, section: &mut Reader<'_>) -> Result {
        match tag {
            Devices::TAG => self.devices.read_section(section),
            Reactions::TAG => self.reactions.read_section(section),
            _ => self.senses.read_section(section),
        }
    }
}
