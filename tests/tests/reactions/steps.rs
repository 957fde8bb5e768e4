//! The calls of the reaction system as values, and what a world answers to them through the C ABI.

use std::collections::BTreeMap;
use std::ffi::CStr;

use presence_tests::{Columns, LaidOut, listed, raw_pairs};

use super::*;
use crate::spelling::{Tag, spelled};

/// The names of columns that belong together.
pub type Group<const N: usize> = [&'static str; N];
pub const POSITION: Group<3> = ["x", "y", "z"];
pub const ROTATION: Group<4> = ["rotation_x", "rotation_y", "rotation_z", "rotation_w"];
pub const SCALE: Group<3> = ["scale_x", "scale_y", "scale_z"];
pub const SIZE: Group<3> = ["size_x", "size_y", "size_z"];
pub const OFFSET: Group<3> = ["offset_x", "offset_y", "offset_z"];
pub const TURN: Group<4> = ["turn_x", "turn_y", "turn_z", "turn_w"];

/// The rows of one `presence_reactions_set`. Its columns go by their names in C.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reactions {
    pub ids: Vec<u64>,
    pub reals: BTreeMap<&'static str, Vec<f64>>,
    pub wholes: BTreeMap<&'static str, Vec<u64>>,
    pub texts: BTreeMap<&'static str, CString>,
    /// For the model, which has no parser: what the texts of tags mean. One that is missing here is faulty.
    pub meanings: BTreeMap<&'static str, Vec<Tag>>,
}

/// No columns yet. The methods give every row the same value.
pub fn reactions(ids: &[u64]) -> Reactions {
    Reactions { ids: ids.to_vec(), ..Reactions::default() }
}

impl Reactions {
    pub fn with<const N: usize>(mut self, group: Group<N>, values: [f64; N]) -> Self {
        self.reals.extend(group.into_iter().zip(values.map(|value| vec![value; self.ids.len()])));
        self
    }

    pub fn whole(mut self, column: &'static str, value: impl Into<u64>) -> Self {
        self.wholes.insert(column, vec![value.into(); self.ids.len()]);
        self
    }

    pub fn text(mut self, field: &'static str, text: impl AsRef<[u8]>) -> Self {
        self.texts.insert(field, c(text));
        self
    }

    pub fn enter(self, text: impl AsRef<[u8]>) -> Self {
        self.text("enter_tags", text)
    }

    pub fn leave(self, text: impl AsRef<[u8]>) -> Self {
        self.text("leave_tags", text)
    }

    /// Sets the text `field` to some spelling of `tags`.
    pub fn meaning(mut self, field: &'static str, tags: Vec<Tag>, random: &mut Random) -> Self {
        let text = spelled(random, &tags).concat();
        self.meanings.insert(field, tags);
        self.text(field, text)
    }

    /// The C struct, which is valid while this and `columns` live. Consecutive ids go as `first_id`.
    pub fn raw(&self, columns: &mut Columns) -> PresenceReactions {
        let (struct_size, count) = (size_of::<PresenceReactions>() as u32, self.ids.len() as u32);
        let mut raw = PresenceReactions { struct_size, count, ..PresenceReactions::default() };
        match self.ids.first() {
            Some(&first) if self.ids.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)) => raw.first_id = first,
            _ => raw.ids = columns.wholes(self.ids.clone()),
        }
        macro_rules! fill {
            ($map:ident, $make:expr; $($field:ident)*) => {
                for (&name, value) in &self.$map {
                    match name {
                        $(stringify!($field) => raw.$field = $make(value),)*
                        _ => panic!("there is no {name}"),
                    }
                }
            };
        }
        fill!(reals, |values: &Vec<f64>| columns.reals(values.clone());
            x y z rotation_x rotation_y rotation_z rotation_w scale_x scale_y scale_z radius size_x size_y size_z
            offset_x offset_y offset_z turn_x turn_y turn_z turn_w);
        fill!(wholes, |values: &Vec<u64>| columns.wholes(values.clone()); owner shape realm allow flags);
        fill!(texts, CStr::as_ptr; enter_tags leave_tags volume_tag);
        raw
    }
}

/// A call that changes a world.
#[derive(Clone, Debug)]
pub enum Step {
    Core(Call),
    Set(Reactions),
    Remove(Vec<u64>),
    /// Pairs of a reaction and a human, and whether they are inside.
    Report(Vec<(u64, u64)>, bool),
    Volumes(Rows, Option<String>),
    Parts(u64, Vec<Shape>),
    RemoveVolumes(Vec<u64>),
    /// An owner, a target and a state.
    State(u64, String, String),
    ClearStates(Vec<u64>),
}

impl From<Reactions> for Step {
    fn from(rows: Reactions) -> Self {
        Self::Set(rows)
    }
}

impl From<Call> for Step {
    fn from(call: Call) -> Self {
        Self::Core(call)
    }
}

impl From<Rows> for Step {
    fn from(rows: Rows) -> Self {
        Self::Core(Call::Set(rows))
    }
}

impl Step {
    /// Makes the call, and checks that a refusal changes nothing and that only a tick changes the actions.
    pub fn play(&self, world: &mut World) -> Result<(), Failure> {
        let (hash, tick) = (world.state_hash(), raw_tick(world));
        let actions = read(&tick);
        let outcome = self.call(world);
        assert!(outcome.is_ok() || world.state_hash() == hash, "{outcome:?} changed the hash");
        if outcome.is_err() || !matches!(self, Self::Core(Call::Tick(_))) {
            assert!(read(&tick) == actions && fired(world) == actions, "{self:?} changed the last tick's actions");
        }
        outcome
    }

    fn call(&self, world: &mut World) -> Result<(), Failure> {
        let raw = world.pointer();
        checked(unsafe {
            match self {
                Self::Core(call) => return world.call(call).map(drop),
                Self::Set(rows) => presence_reactions_set(raw, &rows.raw(&mut Columns::default())),
                Self::Remove(ids) => presence_reactions_remove(raw, ids.as_ptr(), ids.len() as u32),
                Self::Report(pairs, is_inside) => {
                    presence_reactions_report(raw, raw_pairs(pairs).as_ptr(), pairs.len() as u32, (*is_inside).into())
                }
                Self::Volumes(rows, tags) => {
                    let tags = tags.as_ref().map(c);
                    let tags = tags.as_deref().map_or(null(), CStr::as_ptr);
                    presence_reactions_set_volumes(raw, &LaidOut::new(rows).sensors(), tags)
                }
                Self::Parts(id, parts) => {
                    let parts: Vec<_> = parts.iter().map(Shape::raw).collect();
                    presence_reactions_set_volume_parts(raw, *id, parts.as_ptr(), parts.len() as u32)
                }
                Self::RemoveVolumes(ids) => presence_reactions_remove_volumes(raw, ids.as_ptr(), ids.len() as u32),
                Self::State(owner, target, state) => {
                    presence_reactions_set_state(raw, *owner, c(target).as_ptr(), c(state).as_ptr())
                }
                Self::ClearStates(owners) => presence_reactions_clear_states(raw, owners.as_ptr(), owners.len() as u32),
            }
        })
    }
}

/// A `PresenceAction`, with its names looked up.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub reaction: u64,
    pub human: u64,
    pub owner: u64,
    /// These two are a key, and the name as it was typed.
    pub verb: (u64, String),
    pub target: (u64, String),
    pub scope: char,
    pub flags: u32,
}

impl Action {
    /// Such as `!Ring %Bell^`.
    pub fn tag(&self) -> String {
        let caret = if self.flags & PRESENCE_ACTION_CARET == 0 { "" } else { "^" };
        format!("!{} {}{}{caret}", self.verb.1, self.scope, self.target.1)
    }

    /// Such as `7 enters 1: !Ring %Bell^`, for the human 7 and the reaction 1.
    pub fn line(&self) -> String {
        let moves = if self.flags & PRESENCE_ACTION_LEAVE == 0 { "enters" } else { "leaves" };
        format!("{} {moves} {}: {}", self.human, self.reaction, self.tag())
    }
}

pub fn raw_tick(world: &World) -> PresenceReactionTick {
    let mut tick = PresenceReactionTick { struct_size: size_of::<PresenceReactionTick>() as u32, ..Default::default() };
    checked(unsafe { presence_reactions_get_last_tick(world.pointer(), &mut tick) }).unwrap();
    tick
}

/// Copies a tick's arrays, which must still be valid.
pub fn read(tick: &PresenceReactionTick) -> Vec<Action> {
    let text = unsafe { listed(tick.text.cast::<u8>(), tick.text_size.into()) };
    let name = |at: u32| CStr::from_bytes_until_nul(&text[at as usize..]).unwrap().to_str().unwrap().to_owned();
    let action = |raw: &PresenceAction| Action {
        reaction: raw.reaction,
        human: raw.human,
        owner: raw.owner,
        verb: (raw.verb_key, name(raw.verb)),
        target: (raw.target_key, name(raw.target)),
        scope: char::from_u32(raw.scope).unwrap(),
        flags: raw.flags,
    };
    unsafe { listed(tick.actions, tick.action_count) }.iter().map(action).collect()
}

pub fn fired(world: &World) -> Vec<Action> {
    read(&raw_tick(world))
}

pub fn key(name: impl AsRef<[u8]>) -> Result<u64, Failure> {
    let mut key = 0;
    checked(unsafe { presence_reactions_get_key(c(name).as_ptr(), &mut key) }).map(|()| key)
}

pub fn state(world: &World, owner: u64, target: &str) -> Result<u64, Failure> {
    let mut key = u64::MAX;
    checked(unsafe { presence_reactions_get_state(world.pointer(), owner, c(target).as_ptr(), &mut key) }).map(|()| key)
}
