//! The reactions' section of a snapshot. `docs/snapshots.md` states the format.

use presence_kernel::Result;
use presence_kernel::toolkit::{Buffer, Listing, Reader, Tag, blame, corrupt, records};

use super::definitions::{Conduct, Definitions, LEAVE, Reaction};
use super::guests::{Guest, Guests};
use super::placement::Placement;
use super::reports::Report;
use super::rows::Reactions;
use super::scripts::{Parsed, Script};
use super::states::TargetId;
use super::system::ReactionSystem;
use super::text::{Cursor, MAX_TEXT};

records! {
    24 ReactionRecord "reactions" by (id) {
        id, owner, shape, flags, has_volume_tag, volume_tag: Whole;
        x, y, z, rotation_x, rotation_y, rotation_z, rotation_w, scale_x, scale_y, scale_z: Double;
        offset_x, offset_y, offset_z, turn_x, turn_y, turn_z, turn_w, size_x, size_y, size_z, radius: Double;
    }
    25 RemovalRecord "removed reactions" by (id) {
        id, owner, flags: Whole;
    }
    /// Eight bytes of a script's text.
    26 TextRecord "texts" by (reaction, list, index) {
        reaction, list, index, bytes: Whole;
    }
    27 VolumeTagRecord "tags of volumes" by (volume, key) {
        volume, key: Whole;
    }
    28 GuestRecord "guests of reactions" by (reaction, human) {
        reaction, human: Whole;
    }
    29 ReportRecord "reports" by (reaction, human) {
        reaction, human, is_fresh: Whole;
    }
    30 StateRecord "states" by (owner, scope, target) {
        owner, scope, target, word: Whole;
    }
}

/// A text's `list`, for the leave tags of a reaction that was removed.
const PARTING: u64 = 2;

const FLAGS: u64 = (Reactions::DISABLED | Reactions::EACH_HUMAN) as u64;

impl ReactionSystem {
    pub(crate) const TAG: Tag = Tag { name: *b"RCTN", version: 1 };

    pub(crate) fn list(&self, out: &mut impl Listing) {
        let Self { definitions: Definitions { reactions, removed, scripts, .. }, guests, states, .. } = self;
        if reactions.is_empty() && removed.is_empty() && guests.tags.named_count() == 0 && states.is_empty() {
            return;
        }
        let text = |reaction: u64, list: u64, script: Script| {
            let record = move |(index, &word)| TextRecord { reaction, list, index, bytes: u64::from_le_bytes(word) };
            (0..).zip(scripts.text(script)).map(record)
        };
        let present =
            reactions.iter().flat_map(|(id, it)| (0..).zip(it.conduct.scripts).map(move |(list, it)| (id, list, it)));
        let parting = removed.iter().map(|(id, conduct)| (id, PARTING, conduct.scripts[LEAVE]));
        out.section(Self::TAG, |out| {
            out.table(reactions.iter().map(|(id, it)| ReactionRecord::of(id, it, guests.watched.named_by(id).next())));
            out.table(removed.iter().map(|(id, it)| RemovalRecord { id, owner: it.owner, flags: it.flags.into() }));
            out.table(present.chain(parting).flat_map(|(id, list, script)| text(id, list, script)));
            out.table(guests.tags.pairs().map(|(volume, key)| VolumeTagRecord { volume, key }));
            out.table(guests.lists.items().map(|(reaction, guest)| GuestRecord { reaction, human: guest.human }));
            out.table(guests.reports.lists.items().map(|(reaction, it)| ReportRecord {
                reaction,
                human: it.human,
                is_fresh: it.is_fresh.into(),
            }));
            out.table(states.iter().map(|(it, &word)| StateRecord {
                owner: it.owner,
                scope: it.scope.into(),
                target: it.key,
                word,
            }));
        });
    }

    pub(crate) fn read_section(&mut self, section: &mut Reader<'_>) -> Result {
        self.is_used = true;
        let Self { definitions, guests, states, .. } = self;
        for record in section.records::<ReactionRecord>()? {
            let record = record?;
            definitions.reactions.reserve(1)?;
            definitions.put(record.id, &record.reaction()?);
            if record.has_volume_tag != 0 {
                guests.watched.push(record.id, record.volume_tag)?;
                guests.stale.insert(record.id, ())?;
            }
        }
        for record in section.records()? {
            let RemovalRecord { id, owner, flags } = record?;
            definitions.removed.insert(id, Conduct { owner, flags: (flags & FLAGS) as u8, ..Conduct::default() })?;
        }
        read_texts(definitions, section)?;
        read_guests(guests, section)?;
        for record in section.records()? {
            let StateRecord { owner, scope, target, word } = record?;
            let id = TargetId::new(owner, scope as u8, target);
            if scope > 0xFF || !b"@%#".contains(&id.scope) || id.owner != owner {
                return Err(corrupt(format_args!("a state has the scope {scope} and the owner {owner}")));
            }
            states.insert(id, word)?;
        }
        Ok(())
    }
}

/// The texts go through the parser, as a host's do.
fn read_texts(definitions: &mut Definitions, section: &mut Reader<'_>) -> Result {
    let (mut records, mut text, mut parsed) =
        (section.records::<TextRecord>()?.peekable(), Buffer::default(), Parsed::default());
    while let Some(TextRecord { reaction, list, bytes, .. }) = records.next().transpose()? {
        text.extend(bytes.to_le_bytes().map(|byte| if byte == 0 { b' ' } else { byte }))?;
        if records.peek().is_some_and(|next| next.as_ref().is_ok_and(|it| (it.reaction, it.list) == (reaction, list))) {
            continue;
        }
        // The fixed spelling may be a little longer than what was typed.
        Cursor::with_limit("tags", &text, MAX_TEXT + MAX_TEXT / 4).and_then(|text| parsed.read(text)).map_err(blame)?;
        text.clear();
        let script = match list {
            PARTING => definitions.removed.get_mut(reaction).map(|conduct| &mut conduct.scripts[LEAVE]),
            0 | 1 => definitions.reactions.get_mut(reaction).map(|it| &mut it.conduct.scripts[list as usize]),
            _ => None,
        };
        let script = script.ok_or_else(|| corrupt(format_args!("a text of reaction {reaction} has no owner")))?;
        definitions.scripts.reserve([(*script, &parsed)].into_iter())?;
        definitions.scripts.replace(script, &parsed);
    }
    Ok(())
}

/// The holds are not saved: the next tick counts them again.
fn read_guests(guests: &mut Guests, section: &mut Reader<'_>) -> Result {
    for record in section.records()? {
        record.and_then(|VolumeTagRecord { volume, key }| guests.tags.push(volume, key))?;
    }
    for record in section.records()? {
        let GuestRecord { reaction, human } = record?;
        guests.lists.push(reaction, Guest { human, holds: 0 })?;
        guests.stale.insert(reaction, ())?;
    }
    for record in section.records()? {
        let ReportRecord { reaction, human, is_fresh } = record?;
        guests.reports.lists.push(reaction, Report { human, is_fresh: is_fresh != 0 })?;
    }
    Ok(())
}

/// The doubles of a record, in their order.
type Numbers = [f64; 21];

impl ReactionRecord {
    fn of(id: u64, &Reaction { position, conduct, placement, .. }: &Reaction, volume_tag: Option<u64>) -> Self {
        let (has_volume_tag, volume_tag) = (volume_tag.is_some().into(), volume_tag.unwrap_or(0));
        let (owner, shape, flags) = (conduct.owner, conduct.shape.into(), conduct.flags.into());
        let mut record = Self { id, owner, shape, flags, has_volume_tag, volume_tag, ..Self::default() };
        let Placement { rotation, scale, offset, turn, size, radius } = placement;
        let numbers = [&position[..], &rotation, &scale, &offset, &turn, &size].into_iter().flatten().chain([&radius]);
        record.numbers().iter_mut().zip(numbers).for_each(|(field, &number)| *field = number);
        record
    }

    fn numbers(&mut self) -> &mut Numbers {
        bytemuck::cast_slice_mut(std::slice::from_mut(self)).last_chunk_mut().expect("they are its last fields")
    }

    fn reaction(mut self) -> Result<Reaction> {
        fn take<const N: usize>(numbers: &mut impl Iterator<Item = f64>) -> [f64; N] {
            std::array::from_fn(|_| numbers.next().expect("there are as many as are taken"))
        }
        let numbers = &mut (*self.numbers()).into_iter();
        let (position, rotation, scale, offset) = (take(numbers), take(numbers), take(numbers), take(numbers));
        let placement =
            Placement { rotation, scale, offset, turn: take(numbers), size: take(numbers), radius: self.radius };
        if self.shape > Reactions::SHAPE_NONE.into() || self.flags > FLAGS || !placement.is_possible() {
            return Err(corrupt(format_args!("reaction {} has a value that no call could give it", self.id)));
        }
        let conduct =
            Conduct { owner: self.owner, shape: self.shape as u8, flags: self.flags as u8, ..Conduct::default() };
        Ok(Reaction { position, arm: placement.arm(), conduct, placement })
    }
}
