//! A set call's reactions on their way in: worked out, given to the kernel, and only then stored.

use presence_kernel::toolkit::{Buffer, Keys, for_each_loaded, prefetch_all};
use presence_kernel::{Column, Error, Result, Shape, World};

use super::definitions::{Conduct, Definitions, Reaction};
use super::guests::Guests;
use super::rows::{INTERACTOR, Reactions};
use super::scripts::Parsed;
use super::text::Cursor;
use crate::input::{Draft, drafted, given, sensors_for};
use crate::layers::REACTIONS;
use crate::vectors::sum;

/// One row of a call that only moves.
#[derive(Clone, Copy)]
struct Move {
    position: [f64; 3],
    arm: [f64; 3],
}

#[derive(Default)]
pub(super) struct Staging {
    /// Those of the call.
    pub ids: Buffer<u64>,
    /// The keys of a call's volume tags, and each volume's `require`.
    pub keys: Buffer<u64>,
    pub masks: Buffer<u64>,
    parsed: [Parsed; 2],
    reactions: Buffer<Reaction>,
    drafts: Buffer<Draft>,
    /// The rows of the table that a call moves.
    found: Buffer<usize>,
    moves: Buffer<Move>,
    centres: Buffer<[f64; 3]>,
}

fn read_array<T, const N: usize>(
    columns: [Option<Column<'_>>; N],
    rows: &mut [T],
    field: impl Fn(&mut T) -> &mut [f64; N],
) {
    for (index, column) in columns.into_iter().enumerate() {
        Keys::reals(column, rows.iter_mut(), |row, value| field(row)[index] = value);
    }
}

impl Staging {
    /// Carries out a call that only moves reactions, which is what most frames have. It declines if any is new.
    pub fn try_move(&mut self, rows: &Reactions<'_>, definitions: &mut Definitions, world: &mut World) -> Result<bool> {
        let (Self { ids, found, moves, centres, .. }, reactions) = (self, &mut definitions.reactions);
        found.clear();
        found.reserve(ids.len())?;
        found.extend_reserved(reactions.rows_of(ids).map_while(|row| row));
        if found.len() < ids.len() {
            return Ok(false);
        }
        moves.clear();
        moves.reserve(ids.len())?;
        let old = reactions.values();
        for_each_loaded(
            found,
            |&row| prefetch_all(&old[row].position),
            |_| {},
            |&row| {
                moves.extend_reserved([Move { position: old[row].position, arm: old[row].arm }]);
            },
        );
        read_array(rows.position(), moves, |it| &mut it.position);
        centres.clear();
        centres.extend(moves.iter().map(|it| sum(it.position, it.arm)))?;
        world.set_sensors(REACTIONS, &given!(sensors_for(&rows.keys).positions(centres), rows; realm, allow))?;
        let reactions = reactions.values_mut();
        found.iter().zip(moves.iter()).for_each(|(&row, it)| reactions[row].position = it.position);
        Ok(true)
    }

    /// Parses the texts, and works out each row as the call would leave it.
    pub fn stage(&mut self, rows: &Reactions<'_>, definitions: &Definitions) -> Result {
        let Self { ids, keys, parsed, reactions, drafts, .. } = self;
        for (parsed, (name, text)) in
            parsed.iter_mut().zip([("enter_tags", rows.enter_tags), ("leave_tags", rows.leave_tags)])
        {
            parsed.read(Cursor::new(name, text.unwrap_or_default())?)?;
        }
        keys.clear();
        keys.extend(Cursor::new("volume_tag", rows.volume_tag.unwrap_or_default())?.optional_name()?.map(|it| it.key))?;

        let old = definitions.reactions.values();
        reactions.clear();
        reactions.extend(definitions.reactions.rows_of(ids).map(|row| row.map(|row| old[row]).unwrap_or_default()))?;
        Keys::wholes(rows.owner, reactions.iter_mut(), |it, owner| it.conduct.owner = owner);
        Keys::wholes(rows.shape, reactions.iter_mut(), |it, shape| it.conduct.shape = shape as u8);
        Keys::wholes(rows.flags, reactions.iter_mut(), |it, flags| it.conduct.flags = flags as u8);
        Keys::reals(rows.radius, reactions.iter_mut(), |it, radius| it.placement.radius = radius);
        read_array(rows.position(), reactions, |it| &mut it.position);
        read_array(rows.rotation(), reactions, |it| &mut it.placement.rotation);
        read_array(rows.scale(), reactions, |it| &mut it.placement.scale);
        read_array(rows.size(), reactions, |it| &mut it.placement.size);
        read_array(rows.offset(), reactions, |it| &mut it.placement.offset);
        read_array(rows.turn(), reactions, |it| &mut it.placement.turn);
        for (row, reaction) in reactions.iter_mut().enumerate() {
            let flat = reaction.placement.size.iter().position(|&side| side == 0.0);
            if let (Reactions::SHAPE_BOX, Some(axis)) = (reaction.conduct.shape.into(), flat) {
                let (name, id) = (["size_x", "size_y", "size_z"][axis], ids[row]);
                return Err(Error::invalid(format_args!(
                    "{name} in row {row} (id {id}) is 0: a box's must be above 0"
                )));
            }
            reaction.arm = reaction.placement.arm();
        }
        drafts.clear();
        drafts.extend(reactions.iter().map(Reaction::draft))
    }

    /// Carries out the call that has been staged.
    pub fn store(
        &mut self,
        rows: &Reactions<'_>,
        (definitions, guests): (&mut Definitions, &mut Guests),
        world: &mut World,
    ) -> Result {
        let Self { ids, keys, parsed, reactions, drafts, .. } = self;
        let texts =
            (0..).zip(&*parsed).zip([rows.enter_tags, rows.leave_tags]).filter_map(|(list, text)| text.map(|_| list));
        let was_empty = definitions.reactions.is_empty();
        let (mut has_boxes, mut recounts) = (drafts.iter().any(|draft| draft.shape == Shape::BOX), 0);
        for (&id, new) in ids.iter().zip(reactions.iter()) {
            let old = definitions.conduct(id).copied().unwrap_or_default();
            has_boxes |= u32::from(old.shape) == Reactions::SHAPE_BOX;
            recounts += usize::from(old.has_guests() || new.conduct.has_guests());
        }
        definitions.reactions.reserve_for(ids)?;
        let changes = reactions
            .iter()
            .flat_map(|it| texts.clone().map(|(list, new): (usize, _)| (it.conduct.scripts[list], new)));
        definitions.scripts.reserve(changes)?;
        guests.stale.reserve(recounts)?;
        rows.volume_tag.map_or(Ok(()), |_| guests.watched.reserve(ids, keys))?;

        let sensors = given!(sensors_for(&rows.keys).require(Column::repeat(&INTERACTOR)), rows; realm, allow);
        let mut sensors = drafted!(sensors, drafts; position: f64 => x y z, radius: f64 => radius, flags: u32 => flags);
        if has_boxes {
            sensors = drafted!(sensors, drafts; shape: u32 => shape, size: f64 => size_x size_y size_z,
                rotation: f64 => rotation_x rotation_y rotation_z rotation_w);
        }
        world.set_sensors(REACTIONS, &sensors)?;

        for (&id, new) in ids.iter().zip(reactions.iter()) {
            let old: Conduct = definitions.conduct(id).copied().unwrap_or_default();
            let is_retagged = rows.volume_tag.is_some() && !guests.watched.has_exactly(id, keys);
            if is_retagged {
                guests.watched.set(id, keys);
            }
            let differs = is_retagged || old.shape_in_effect() != new.conduct.shape_in_effect();
            if differs && (old.has_guests() || new.conduct.has_guests()) {
                guests.stale.put(id, ());
            }
            let (own, scripts) = definitions.put(id, new);
            texts.clone().for_each(|(list, new)| scripts.replace(&mut own[list], new));
        }
        if was_empty {
            // A level is loaded once.
            reactions.trim();
            drafts.trim();
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        let texts: usize = self.parsed.iter().map(Parsed::bytes).sum();
        let numbers = self.ids.bytes() + self.keys.bytes() + self.masks.bytes() + self.centres.bytes();
        texts + numbers + self.reactions.bytes() + self.drafts.bytes() + self.found.bytes() + self.moves.bytes()
    }
}
