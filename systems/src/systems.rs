//! All the systems of one world, and their parts in its tick.
//!
//! One that has never been used takes no part. It is not even borrowed mutably, so a copy skips it too.

use presence_kernel::toolkit::{Annex, Edited, Listing, Outlook, Reader, Roll, Tag};
use presence_kernel::{Result, World};

use crate::devices::DeviceSystem;
use crate::interest::InterestSystem;
use crate::reactions::ReactionSystem;
use crate::senses::SenseSystem;
use crate::store::state;

#[derive(Default)]
pub(crate) struct Systems {
    pub devices: Edited<DeviceSystem>,
    pub reactions: Edited<ReactionSystem>,
    pub senses: Edited<SenseSystem>,
    pub interest: Edited<InterestSystem>,
}

state!([] Systems { held: devices, reactions, senses, interest; });

impl Systems {
    pub fn are_used(&self) -> bool {
        self.devices.is_used || self.reactions.is_used || self.senses.is_used || self.interest.is_used
    }

    /// Ticks the world for them. Until that has succeeded, they change nothing that a caller can see.
    pub fn tick(&mut self, world: &mut World, dt: f64) -> Result {
        let mut devices = self.devices.is_used.then(|| &mut *self.devices);
        let mut reactions = self.reactions.is_used.then(|| &mut *self.reactions);
        let mut senses = self.senses.is_used.then(|| &mut *self.senses);
        let mut interest = self.interest.is_used.then(|| &mut *self.interest);
        let max_pairs = world.max_pairs();

        senses.iter().try_for_each(|senses| senses.check_resolved())?;
        devices.iter_mut().try_for_each(|devices| devices.prepare())?;
        reactions.iter_mut().try_for_each(|reactions| reactions.prepare(world))?;
        interest.iter_mut().for_each(|interest| interest.prepare(world));
        world.tick_with(dt, |outlook: &mut Outlook<'_>| {
            reactions.iter_mut().try_for_each(|reactions| reactions.plan(outlook, max_pairs))?;
            senses.iter_mut().try_for_each(|senses| senses.plan(outlook, dt, max_pairs))?;
            interest.iter_mut().try_for_each(|interest| interest.plan(outlook, dt, max_pairs))
        })?;
        devices.into_iter().for_each(|devices| devices.commit(world));
        reactions.into_iter().for_each(ReactionSystem::commit);
        senses.into_iter().for_each(|senses| senses.commit(dt));
        interest.into_iter().for_each(|interest| interest.commit(world, dt));
        Ok(())
    }

    pub fn shift(&mut self, offset: [f64; 3]) {
        self.devices.shift(offset);
        self.reactions.shift(offset);
        self.senses.shift(offset);
        self.interest.shift(offset);
    }
}

impl Annex for Systems {
    const SECTIONS: &[Tag] = &[DeviceSystem::TAG, ReactionSystem::TAG, SenseSystem::TAG, InterestSystem::TAG];

    fn list(&self, roll: &Roll<'_>, out: &mut impl Listing) {
        self.devices.list(out);
        self.reactions.list(out);
        self.senses.list(out);
        self.interest.list(roll, out);
    }

    fn read(&mut self, tag: Tag, roll: &Roll<'_>, section: &mut Reader<'_>) -> Result {
        match tag {
            DeviceSystem::TAG => self.devices.read_section(section),
            ReactionSystem::TAG => self.reactions.read_section(section),
            SenseSystem::TAG => self.senses.read_section(section),
            _ => self.interest.read_section(roll, section),
        }
    }
}
