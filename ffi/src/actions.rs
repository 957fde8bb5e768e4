//! What reactions fire, and the states of their targets.

use std::ffi::c_char;

use presence_systems::reactions::{Action, key_of};

use crate::pointers::{Growing, Out, StructOut, array, id_list, same_layout, text};
use crate::status::{PresenceStatus, guard};
use crate::world::{PresenceWorld, reading_whole, writing};

/// An action's flag: it is one of the leave tags.
pub const PRESENCE_ACTION_LEAVE: u32 = 1;
/// An action's flag: its tag ends in ^.
pub const PRESENCE_ACTION_CARET: u32 = 2;
const _: () = assert!(PRESENCE_ACTION_LEAVE == Action::LEAVE && PRESENCE_ACTION_CARET == Action::CARET);

/// A tag that has fired.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PresenceAction {
    /// The reaction's id.
    pub reaction: u64,
    /// Who set it off.
    pub human: u64,
    /// The reaction's owner.
    pub owner: u64,
    /// The verb's key. Compare keys and not names, so that it makes no difference how a name was typed.
    pub verb_key: u64,
    /// That of the target's name.
    pub target_key: u64,
    /// The tick's text + verb is the verb, exactly as it was typed.
    pub verb: u32,
    /// Likewise the target's name.
    pub target: u32,
    /// The target's mark: '@' for a group of the owner, '#' for a part of it, or '%' for another actor.
    pub scope: u32,
    /// Any of PRESENCE_ACTION_*.
    pub flags: u32,
}
same_layout!(PresenceAction, Action: reaction, human, owner, verb_key, target_key, verb, target, scope, flags);

/// What the last tick fired. The arrays live as those of a PresenceTick do.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceReactionTick {
    /// sizeof(PresenceReactionTick), set by the caller.
    pub struct_size: u32,
    /// The bytes of text.
    pub text_size: u32,
    /// The length of actions.
    pub action_count: u64,
    /// All leave tags and then all enter tags. Each half ascends by reaction, then by human, and then has the tags in
    /// the order in which they were typed.
    pub actions: *const PresenceAction,
    /// Holds the actions' names, each ended by a NUL.
    pub text: *const c_char,
}

// SAFETY: integers and raw pointers only, without padding.
unsafe impl Growing for PresenceReactionTick {
    const FIRST_SIZE: usize = 16 + 2 * size_of::<usize>();
}

/// Gives what the last successful tick fired. That is nothing before the first, and after a restore.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_reactions_get_last_tick(
    world: *const PresenceWorld,
    out: *mut PresenceReactionTick,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            let tick = presence.reactions().last_tick();
            StructOut::new("out", out)?.write(PresenceReactionTick {
                struct_size: 0,
                text_size: tick.text.len() as u32,
                action_count: tick.actions.len() as u64,
                actions: array(tick.actions).cast(),
                text: array(tick.text).cast(),
            });
            Ok(())
        })
    }
}

/// Gives the key of a name, which has no mark. It is the same in any letter case, on any machine and in any version.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_reactions_get_key(name: *const c_char, out: *mut u64) -> PresenceStatus {
    // SAFETY: the crate's contract.
    guard(|| unsafe {
        Out::new("out", out)?.write(key_of(text("name", name)?)?);
        Ok(())
    })
}

/// Gives a target, such as "@Generator", a state of one word, as a verb that is fired at it does. "" takes its state
/// away. For a % target the owner makes no difference.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_reactions_set_state(
    world: *mut PresenceWorld,
    owner: u64,
    target: *const c_char,
    state: *const c_char,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            Ok(presence.reactions_mut().set_state(owner, text("target", target)?, text("state", state)?)?)
        })
    }
}

/// Gives the key of a target's state, or 0 if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_reactions_get_state(
    world: *const PresenceWorld,
    owner: u64,
    target: *const c_char,
    out: *mut u64,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        reading_whole("world", world, |presence| {
            Out::new("out", out)?.write(presence.reactions().state(owner, text("target", target)?)?.unwrap_or(0));
            Ok(())
        })
    }
}

/// Takes away the states of the @ and # targets of some owners that are gone. States outlast reactions, and the leave
/// tags of a removed one fire in the next tick, so call it after that. Each call looks at every state in the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_reactions_clear_states(
    world: *mut PresenceWorld,
    owners: *const u64,
    count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe { writing(world, |presence| Ok(presence.reactions_mut().clear_states(id_list("owners", owners, count)?)?)) }
}
