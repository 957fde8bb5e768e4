//! The calls that change reactions, level volumes, reports and states.

use std::fmt;

use presence_kernel::toolkit::{Keys, in_default_float_mode, requirements};
use presence_kernel::{Error, Pair, Result, Sensors, Shape, World};

use super::reports::check_reactions;
use super::rows::{INTERACTOR, Reactions};
use super::staging::Staging;
use super::states::TargetId;
use super::system::ReactionSystem;
use super::text::Cursor;
use crate::input::read_ids;
use crate::layers::{REACTIONS, VOLUMES};

/// A world's reactions, to change. Like the kernel's set calls, these only record what the next tick will see.
pub struct ReactionsMut<'a> {
    system: &'a mut ReactionSystem,
    world: &'a mut World,
}

impl<'a> ReactionsMut<'a> {
    pub(crate) fn new(system: &'a mut ReactionSystem, world: &'a mut World) -> Self {
        system.is_used = true;
        Self { system, world }
    }

    /// Adds the ids that are new and updates the others.
    pub fn set(&mut self, rows: &Reactions<'_>) -> Result {
        let ReactionSystem { definitions, guests, staging, .. } = self.system;
        in_default_float_mode(|| {
            rows.check()?;
            self.world.check_room_for_sensors(REACTIONS, &rows.keys)?;
            read_ids(&rows.keys, &mut staging.ids)?;
            if rows.only_moves() && staging.try_move(rows, definitions, self.world)? {
                return Ok(());
            }
            staging.stage(rows, definitions)?;
            staging.store(rows, (definitions, guests), self.world)
        })
    }

    /// Unknown ids are ignored. Whoever is inside leaves at the next tick, which fires the leave tags.
    pub fn remove(&mut self, ids: &[u64]) -> Result {
        let ReactionSystem { definitions, guests, .. } = self.system;
        definitions.prepare_removal(ids)?;
        guests.stale.reserve(ids.iter().filter(|&&id| !guests.lists.get(id).is_empty()).count())?;
        for &id in ids {
            definitions.remove(id);
            guests.watched.set(id, &[]);
            guests.reports.lists.resize(id, 0);
            if !guests.lists.get(id).is_empty() {
                guests.stale.put(id, ());
            }
        }
        self.world.remove_sensors(REACTIONS, ids);
        Ok(())
    }

    /// Adds or updates level volumes. They are sensors with ids of their own, which admit only interactors, and
    /// are neither count-only nor swept.
    ///
    /// `tags` are names with commas between them. Every row gets them in place of its own, unless there are `None`.
    pub fn set_volumes(&mut self, rows: &Sensors<'_>, tags: Option<&[u8]>) -> Result {
        let ReactionSystem { guests, staging: Staging { ids, keys, masks, .. }, .. } = self.system;
        let (given, require, flags) = in_default_float_mode(|| requirements(rows))?;
        if flags & (Sensors::COUNT_ONLY | Sensors::SWEPT) != 0 {
            return Err(Error::invalid(format_args!(
                "flags has COUNT_ONLY or SWEPT, but only members set a reaction off"
            )));
        }
        keys.clear();
        Cursor::new("tags", tags.unwrap_or_default())?.names(|name| keys.push(name.key))?;
        keys.sort_distinct();
        self.world.check_room_for_sensors(VOLUMES, &given)?;
        read_ids(&given, ids)?;
        masks.clear();
        masks
            .extend(ids.iter().map(|&id| self.world.sensor(VOLUMES, id).map_or(INTERACTOR, |volume| volume.require)))?;
        Keys::wholes(require, masks.iter_mut(), |mask, require| *mask = require | INTERACTOR);

        let retagged: &[u64] = if tags.is_some() { ids } else { &[] };
        guests.prepare_tags(retagged, keys)?;
        self.world.set_sensors(VOLUMES, &rows.require(&**masks))?;
        retagged.iter().for_each(|&volume| guests.set_tags(volume, keys));
        Ok(())
    }

    /// As [`World::set_parts`], for a level volume.
    pub fn set_volume_parts<'s>(&mut self, volume: u64, parts: impl IntoIterator<Item = Shape<'s>>) -> Result {
        if self.world.sensor(VOLUMES, volume).is_none() {
            return Err(Error::invalid(format_args!("volume is {volume}, which does not exist: set it first")));
        }
        self.world.set_parts(VOLUMES, volume, parts)
    }

    /// Unknown ids are ignored.
    pub fn remove_volumes(&mut self, ids: &[u64]) -> Result {
        self.system.guests.prepare_tags(ids, &[])?;
        ids.iter().for_each(|&volume| self.system.guests.set_tags(volume, &[]));
        self.world.remove_sensors(VOLUMES, ids);
        Ok(())
    }

    /// Says that humans are inside reactions of [`Reactions::SHAPE_NONE`], or no longer are. In each pair,
    /// `sensor` is the reaction, which for an enter must exist. The last report before a tick counts.
    pub fn report(&mut self, pairs: &[Pair], is_inside: bool) -> Result {
        let ReactionSystem { definitions, guests, .. } = self.system;
        guests.reports.take(pairs)?;
        if is_inside {
            return check_reactions(pairs, definitions).and_then(|()| guests.reports.add());
        }
        guests.stale.reserve(pairs.len())?;
        pairs.iter().for_each(|pair| guests.stale.put(pair.sensor, ()));
        guests.reports.withdraw();
        Ok(())
    }

    /// Gives a target, as in `@Generator`, a state of one word. An empty one takes its state away.
    pub fn set_state(
        &mut self,
        owner: u64,
        target: &(impl AsRef<[u8]> + ?Sized),
        state: &(impl AsRef<[u8]> + ?Sized),
    ) -> Result {
        let target = TargetId::read(owner, target.as_ref())?;
        match Cursor::new("state", state.as_ref())?.optional_name()? {
            Some(word) => self.system.states.insert(target, word.key)?,
            None => _ = self.system.states.remove(target),
        }
        Ok(())
    }

    /// Takes away the states of the `@` and `#` targets of some owners. Each call looks at every state in the world.
    pub fn clear_states(&mut self, owners: &[u64]) -> Result {
        let ReactionSystem { states, staging: Staging { ids, .. }, .. } = self.system;
        ids.clear();
        ids.extend(owners.iter().copied())?;
        ids.sort_unstable();
        states.retain(|target, _| target.owner().is_none_or(|owner| ids.binary_search(&owner).is_err()));
        Ok(())
    }
}

impl fmt::Debug for ReactionsMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReactionsMut").finish_non_exhaustive()
    }
}
