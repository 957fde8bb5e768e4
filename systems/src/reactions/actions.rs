//! From enters and leaves to the scripts that they fire, and from those through the gates to actions.

use presence_kernel::toolkit::{Buffer, Published};
use presence_kernel::{Error, Result};

use super::definitions::{Conduct, Definitions, ENTER, LEAVE};
use super::scripts::{Script, Scripts, Step};
use super::states::{States, TargetId};
use crate::store::state;

/// A tag that has fired.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action {
    /// The reaction's id.
    pub reaction: u64,
    /// Who set it off.
    pub human: u64,
    /// The reaction's owner.
    pub owner: u64,
    /// The verb's [key](super::key_of).
    pub verb_key: u64,
    /// That of the target's name.
    pub target_key: u64,
    /// Where the verb is, for [`ReactionTick::name`](super::ReactionTick::name).
    pub verb: u32,
    /// Likewise the target's name.
    pub target: u32,
    /// The target's mark: `@`, `%` or `#`.
    pub scope: u32,
    /// Any of [`Self::LEAVE`] and [`Self::CARET`].
    pub flags: u32,
}

impl Action {
    /// A flag: it is one of the leave tags.
    pub const LEAVE: u32 = 1;
    /// A flag: the tag ends in `^`.
    pub const CARET: u32 = 2;
}

/// What a tick does to one reaction's members.
pub(super) struct Traffic<Leaves, Enters> {
    pub reaction: u64,
    /// Then the leaves are those of the old reaction, and the enters those of a new one.
    pub was_removed: bool,
    pub was_empty: bool,
    pub is_empty: bool,
    pub leaves: Leaves,
    pub enters: Enters,
}

#[derive(Clone, Copy)]
struct Firing {
    is_enter: bool,
    reaction: u64,
    human: u64,
    owner: u64,
    script: Script,
}

impl Firing {
    fn has_script_of(&self, other: &Self) -> bool {
        (self.is_enter, self.reaction) == (other.is_enter, other.reaction)
    }
}

#[derive(Default)]
pub(super) struct Actions {
    pub actions: Published<Action>,
    /// The texts of the scripts that fired.
    pub text: Published<[u8; 8]>,
    firings: Buffer<Firing>,
}

state!([] Actions { held: actions, text; scratch: firings; });

impl Actions {
    pub fn begin(&mut self) {
        self.firings.clear();
    }

    #[inline]
    pub fn note(
        &mut self,
        Traffic { reaction, was_removed, was_empty, is_empty, leaves, enters }: Traffic<
            impl Iterator<Item = u64>,
            impl Iterator<Item = u64>,
        >,
        definitions: &Definitions,
    ) -> Result {
        if !(was_removed || was_empty || is_empty) && definitions.firing_for_each == 0 {
            return Ok(());
        }
        let present = definitions.conduct(reaction);
        let past = if was_removed { definitions.removed.get(reaction) } else { present };
        past.map_or(Ok(()), |conduct| self.fire((reaction, conduct), LEAVE, was_removed || is_empty, leaves))?;
        present.map_or(Ok(()), |conduct| self.fire((reaction, conduct), ENTER, was_removed || was_empty, enters))
    }

    /// `is_turning` says whether the humans are the first in or the last out.
    fn fire(
        &mut self,
        (reaction, conduct): (u64, &Conduct),
        list: usize,
        is_turning: bool,
        humans: impl Iterator<Item = u64>,
    ) -> Result {
        let (is_enter, owner, script) = (list == ENTER, conduct.owner, conduct.scripts[list]);
        let firing = |human: u64| Firing { is_enter, reaction, human, owner, script };
        match (conduct.fires_for_each(), is_turning) {
            _ if script.is_empty() => Ok(()),
            (true, _) => self.firings.extend(humans.map(firing)),
            (false, true) => self.firings.extend(humans.min().map(firing)),
            (false, false) => Ok(()),
        }
    }

    /// Puts the firings in order, and makes room for [`publish`](Self::publish) as if every gate passed.
    pub fn prepare(&mut self, scripts: &Scripts, states: &mut States, most: u64) -> Result {
        self.firings.sort_unstable_by_key(|firing| (firing.is_enter, firing.reaction, firing.human));
        let (mut actions, mut targets, mut words) = (0_u64, 0, 0_u64);
        for firings in self.firings.chunk_by(Firing::has_script_of) {
            let tags = scripts.tags(firings[0].script).count();
            actions += tags as u64 * firings.len() as u64;
            (targets, words) = (targets + tags, words + scripts.text(firings[0].script).len() as u64);
        }
        if actions > most {
            return Err(Error::limit(format_args!(
                "with every gate open, the tick would have more actions than max_pairs, which is {most}"
            )));
        }
        if words > u64::from(u32::MAX / 8) {
            return Err(Error::limit(format_args!("the tags that would fire in this tick have over 4 GiB of text")));
        }
        self.actions.prepare(actions.try_into().unwrap_or(usize::MAX))?;
        self.text.prepare(words as usize)?;
        states.reserve(targets)
    }

    /// A gate sees what every earlier action has done.
    pub fn publish(&mut self, scripts: &Scripts, states: &mut States) {
        self.actions.rewrite(0);
        self.text.rewrite(0);
        for firings in self.firings.chunk_by(Firing::has_script_of) {
            let start = 8 * self.text.len() as u32;
            scripts.text(firings[0].script).iter().for_each(|&word| self.text.push_prepared(word));
            for &Firing { is_enter, reaction, human, owner, script } in firings {
                let target_of = |step: &Step| TargetId::new(owner, step.scope, step.target_key);
                for (verb, gates) in scripts.tags(script).filter_map(<[Step]>::split_first) {
                    if gates.iter().all(|gate| states.get(target_of(gate)) == Some(&gate.word_key)) {
                        states.put(target_of(verb), verb.word_key);
                        self.actions.push_prepared(Action {
                            reaction,
                            human,
                            owner,
                            verb_key: verb.word_key,
                            target_key: verb.target_key,
                            verb: start + verb.word,
                            target: start + verb.target,
                            scope: verb.scope.into(),
                            flags: (u32::from(!is_enter) * Action::LEAVE) | (u32::from(verb.has_caret) * Action::CARET),
                        });
                    }
                }
            }
        }
    }
}
