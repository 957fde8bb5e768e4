//! The rules of docs/reactions.md, by brute force. Each tick works out every reaction's members from nothing.
//!
//! It shares no code with the library. The kernel's model says who is within a shape or a level volume.

mod reaction;

use std::collections::{BTreeMap, BTreeSet};

use reaction::{Member, Reaction};

use super::*;
use crate::spelling::{Tag, Target, known_key};

/// An owner unless the mark is `%`, the mark, and the key of the name.
type Place = (Option<u64>, char, u64);

/// Reactions and volumes are sensors of one kernel model, with even and odd ids.
fn sensor_of_reaction(id: u64) -> u64 {
    id << 1
}

fn sensor_of_volume(id: u64) -> u64 {
    id << 1 | 1
}

fn place(owner: u64, (scope, name): (char, &str)) -> Place {
    ((scope != '%').then_some(owner), scope, known_key(name).unwrap())
}

fn check(is_valid: bool) -> Result<(), PresenceStatus> {
    if is_valid { Ok(()) } else { Err(INVALID) }
}

#[derive(Clone, Debug)]
pub struct Plain {
    pub kernel: Model,
    max_pairs: u64,
    removals: BTreeMap<u64, u64>,
    reactions: BTreeMap<u64, Reaction>,
    /// Those with members that were removed since the last tick.
    removed: BTreeMap<u64, Reaction>,
    /// The keys of each one's tags.
    volumes: BTreeMap<u64, Vec<u64>>,
    states: BTreeMap<Place, u64>,
    pub actions: Vec<Action>,
    /// The rules that ticks have come to.
    pub effects: BTreeSet<&'static str>,
}

impl Plain {
    pub fn new(precision: Precision) -> Self {
        let (removals, reactions, removed, volumes, states, actions, effects) = Default::default();
        let (kernel, max_pairs) = (Model::new(precision), u64::MAX);
        Self { kernel, max_pairs, removals, reactions, removed, volumes, states, actions, effects }
    }

    pub fn state(&self, owner: u64, target: Target) -> u64 {
        self.states.get(&place(owner, target)).copied().unwrap_or(0)
    }

    pub fn takes_reports(&self, id: u64) -> bool {
        self.reactions.get(&id).is_some_and(|reaction| reaction.is(NONE))
    }

    /// Takes a step, or refuses it and changes nothing.
    pub fn play(&mut self, step: &Step) -> Result<(), PresenceStatus> {
        let mut next = self.clone();
        next.change(step).map(|()| *self = next)
    }

    fn change(&mut self, step: &Step) -> Result<(), PresenceStatus> {
        match step {
            Step::Core(Call::Tick(dt)) => self.tick(*dt)?,
            Step::Core(call) => self.core(call)?,
            Step::Set(rows) => self.set(rows)?,
            Step::Remove(ids) => {
                let gone = ids.iter().filter_map(|id| self.reactions.remove_entry(id));
                self.removed.extend(gone.filter(|(_, reaction)| !reaction.members.is_empty()));
            }
            Step::Report(pairs, is_inside) => {
                for &(id, human) in pairs {
                    check(!is_inside || self.takes_reports(id))?;
                    let Some(Reaction { reports, .. }) = self.reactions.get_mut(&id) else { continue };
                    _ = if *is_inside { reports.insert(human, None) } else { reports.remove(&human) };
                }
            }
            Step::Volumes(rows, tags) => self.set_volumes(rows, tags.as_deref())?,
            Step::Parts(id, parts) => self.core(&Call::SetParts(sensor_of_volume(*id), parts.clone()))?,
            Step::RemoveVolumes(ids) => {
                self.volumes.retain(|id, _| !ids.contains(id));
                self.core(&Call::Remove(Sensors, ids.iter().copied().map(sensor_of_volume).collect()))?;
            }
            Step::State(owner, target, state) => {
                let place = place(*owner, (target.as_bytes()[0].into(), &target[1..]));
                match &state[..] {
                    "" => self.states.remove(&place),
                    _ => self.states.insert(place, known_key(state).ok_or(INVALID)?),
                };
            }
            Step::ClearStates(owners) => self.states.retain(|place, _| !place.0.is_some_and(|it| owners.contains(&it))),
        }
        Ok(())
    }

    fn core(&mut self, call: &Call) -> Result<(), PresenceStatus> {
        match call {
            Call::Remove(Humans, ids) => ids.iter().for_each(|&id| *self.removals.entry(id).or_default() += 1),
            Call::SetMaxPairs(most) => self.max_pairs = if *most == 0 { u64::MAX } else { *most },
            Call::Shift(by) => {
                for reaction in self.reactions.values_mut() {
                    let position = reaction.get(POSITION);
                    if position.iter().all(|value| value.abs() <= 1e18) {
                        reaction.reals.extend([0, 1, 2].map(|axis| (POSITION[axis], position[axis] + by[axis])));
                    }
                }
            }
            _ => {}
        }
        self.kernel.call(call).map(drop)
    }

    fn set(&mut self, rows: &Reactions) -> Result<(), PresenceStatus> {
        check(rows.texts.keys().all(|&field| field == "volume_tag" || rows.meanings.contains_key(field)))?;
        for (row, &id) in rows.ids.iter().enumerate() {
            let reaction = self.reactions.entry(id).or_default();
            reaction.reals.extend(rows.reals.iter().map(|(&name, values)| (name, values[row])));
            reaction.wholes.extend(rows.wholes.iter().map(|(&name, values)| (name, values[row])));
            reaction.tags.extend(rows.meanings.clone());
            if let Some(name) = rows.texts.get("volume_tag") {
                reaction.volume_tag = known_key(name.to_str().unwrap());
            }
            check(reaction.is_valid())?;
        }
        Ok(())
    }

    fn set_volumes(&mut self, rows: &Rows, tags: Option<&str>) -> Result<(), PresenceStatus> {
        let sensors: Vec<_> = (0..rows.count).map(|row| sensor_of_volume(rows.id(row))).collect();
        self.core(&Call::Set(rows.clone().with(Ids, sensors.clone())))?;
        let require = sensors.iter().map(|&id| self.kernel.sensor(id).unwrap().require | INTERACTOR);
        self.core(&Call::Set(Rows::sensors(&sensors).with(Require, Vec::from_iter(require))))?;
        for row in 0..rows.count {
            let keys = self.volumes.entry(rows.id(row)).or_default();
            if let Some(tags) = tags {
                *keys = tags.split([',', ';', '\n']).filter_map(|name| known_key(name.trim())).collect();
            }
        }
        Ok(())
    }

    /// Ticks the kernel, with a new sensor for each sphere and box.
    fn tick_kernel(&mut self, dt: f64) -> Result<(), PresenceStatus> {
        self.kernel
            .call(&Call::Remove(Sensors, self.kernel.ids(Sensors).into_iter().filter(|id| id % 2 == 0).collect()))?;
        for (&id, reaction) in &self.reactions {
            let Some(solid) = reaction.solid() else { continue };
            let rows = solid.sensor(sensor_of_reaction(id)).all(Require, INTERACTOR);
            let rows = rows.all(Realm, reaction.whole("realm")).all(Allow, reaction.whole("allow"));
            self.kernel.call(&Call::Set(rows)).unwrap();
        }
        self.kernel.call(&Call::Tick(dt)).map(drop)
    }

    fn member(&self, human: u64) -> Member {
        (human, self.removals.get(&human).copied().unwrap_or(0))
    }

    fn inside(&self, id: u64, reaction: &Reaction) -> BTreeSet<Member> {
        let within = |sensor| self.kernel.humans_of(PRESENCE_BITS_INSIDE, sensor);
        let humans = if reaction.has(DISABLED) {
            Vec::new()
        } else if reaction.is(VOLUME) {
            let tagged =
                self.volumes.iter().filter(|(_, keys)| keys.iter().any(|&key| Some(key) == reaction.volume_tag));
            tagged.flat_map(|(&volume, _)| within(sensor_of_volume(volume))).collect()
        } else if reaction.is(NONE) {
            let counts = |human: Human| human.access & INTERACTOR != 0 && !human.has(PRESENCE_HUMAN_DISABLED);
            reaction.reports.keys().copied().filter(|&human| counts(self.kernel.human(human).unwrap())).collect()
        } else {
            within(sensor_of_reaction(id))
        };
        humans.into_iter().map(|human| self.member(human)).collect()
    }

    fn tick(&mut self, dt: f64) -> Result<(), PresenceStatus> {
        self.tick_kernel(dt)?;
        let (nobody, removed) = (BTreeSet::new(), std::mem::take(&mut self.removed));
        let mut reactions = std::mem::take(&mut self.reactions);
        // Whether it is an enter, the reaction, the human, and whether the reaction was removed.
        let mut firings = BTreeSet::new();
        for (&id, reaction) in &removed {
            firings
                .extend(reaction.comers(&nobody, &reaction.members).into_iter().map(|human| (false, id, human, true)));
            self.note(reactions.contains_key(&id), "reaction replaced");
        }
        for (&id, reaction) in &mut reactions {
            let takes_reports = reaction.is(NONE);
            reaction.reports.retain(|&human, seen| {
                let is_same = *seen.get_or_insert(self.member(human)) == self.member(human);
                let endings = [!takes_reports, self.kernel.human(human).is_none(), !is_same];
                let names = ["report on another shape", "report on nobody", "report on a removed human"];
                endings.iter().position(|&ends| ends).map(|cause| self.effects.insert(names[cause])).is_none()
            });
            let (old, new) = (std::mem::take(&mut reaction.members), self.inside(id, reaction));
            let is_solid = reaction.is(SPHERE) || reaction.is(BOX);
            let is_anew = std::mem::replace(&mut reaction.was_solid, is_solid) != is_solid;
            let leavers = reaction.comers(if is_anew { &nobody } else { &new }, &old);
            let comers = reaction.comers(if is_anew { &nobody } else { &old }, &new);

            let shape = ["sphere", "box", "volume", "none"][reaction.whole("shape") as usize];
            self.note(!comers.is_empty(), shape);
            self.note(is_anew && !old.is_disjoint(&new), "change of shape");
            self.note(!old.is_empty() && reaction.has(DISABLED), "disabled");
            self.note(!old.is_empty() && !new.is_empty() && old.is_disjoint(&new) && comers.is_empty(), "handover");
            self.note(!is_anew && leavers.iter().any(|human| comers.contains(human)), "human replaced");
            self.note(comers.len() == 1 && old.is_empty() && new.len() > 1, "lowest id");
            firings.extend(leavers.into_iter().map(|human| (false, id, human, false)));
            firings.extend(comers.into_iter().map(|human| (true, id, human, false)));
            reaction.members = new;
        }

        self.actions.clear();
        let mut candidates = 0;
        for (is_enter, id, human, is_removed) in firings {
            let reaction = if is_removed { &removed[&id] } else { &reactions[&id] };
            for tag in reaction.tags.get(if is_enter { "enter_tags" } else { "leave_tags" }).into_iter().flatten() {
                self.fire(tag, id, human, reaction.whole("owner"), is_enter);
                candidates += 1;
            }
        }
        let unsolid: usize = reactions.values().filter(|it| !it.was_solid).map(|it| it.members.len()).sum();
        self.reactions = reactions;
        if candidates.max(unsolid as u64) > self.max_pairs { Err(LIMIT) } else { Ok(()) }
    }

    fn fire(&mut self, tag: &Tag, reaction: u64, human: u64, owner: u64, is_enter: bool) {
        let passes = tag.gates.iter().all(|&(target, state)| Some(self.state(owner, target)) == known_key(state));
        self.note(!tag.gates.is_empty(), if passes { "open gate" } else { "shut gate" });
        if passes {
            let [verb, target] = [tag.verb, tag.target.1].map(|name| (known_key(name).unwrap(), name.to_owned()));
            let flags = u32::from(!is_enter) * PRESENCE_ACTION_LEAVE + u32::from(tag.has_caret) * PRESENCE_ACTION_CARET;
            self.states.insert(place(owner, tag.target), verb.0);
            self.actions.push(Action { reaction, human, owner, verb, target, scope: tag.target.0, flags });
        }
    }

    fn note(&mut self, happened: bool, effect: &'static str) {
        self.effects.extend(happened.then_some(effect));
    }
}
