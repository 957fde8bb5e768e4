//! The NPCs' records, and how notes change them.

use presence_kernel::toolkit::{Buffer, Published, for_each_loaded, mix};
use presence_kernel::{Error, Pair, Result};

use super::note::{Note, by_npc, finding};
use crate::store::{Lists, state};

/// What an NPC knows of one target.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// The target's id.
    pub target: u64,
    /// Where it was when it was last sensed.
    pub position: [f64; 3],
    /// Seconds since then.
    pub age: f64,
    /// How it was sensed then, and whether it has been lost since.
    pub flags: u32,
    reserved: u32,
}

impl Memory {
    /// A flag: it was within the range and the cone.
    pub const SEEN: u32 = finding::SEEN as u32;
    /// A flag: it was within the listen range, and noisy.
    pub const HEARD: u32 = finding::HEARD as u32;
    /// A flag: it has been reported lost.
    pub const LOST: u32 = LOST as u32;
}

const LOST: u64 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub target: u64,
    pub place: [f64; 3],
    pub time: f64,
    /// A whole word, since padding makes a copy stall.
    pub flags: u64,
}

impl Record {
    pub fn is_lost(&self) -> bool {
        self.flags & LOST != 0
    }

    pub fn at(&self, now: f64) -> Memory {
        Memory {
            target: self.target,
            position: self.place,
            age: now - self.time,
            flags: self.flags as u32,
            reserved: 0,
        }
    }
}

/// What a record is marked with in its list.
pub(super) fn mark_of(target: u64) -> u32 {
    mix(target) as u32
}

/// Gives an NPC its records, for which there must be room. Returns the time of the oldest, or infinity.
pub(super) fn store(lists: &mut Lists<Record>, npc: u64, records: &[Record]) -> f64 {
    lists.replace_marked(npc, records, |record| mark_of(record.target));
    records.iter().fold(f64::INFINITY, |oldest, record| record.time.min(oldest))
}

/// The places of the three kinds of event, in the order in which they are to be applied.
const LOSES: usize = 0;
const FORGETS: usize = 1;
const SENSES: usize = 2;

/// What becomes of a record, and the events that it causes.
#[inline]
fn revise(old: Option<&Record>, note: &Note, is_vetoed: bool, now: f64) -> (Option<Record>, [bool; 3]) {
    let was_in_touch = old.is_some_and(|old| !old.is_lost());
    let kept = old.filter(|_| !note.has(finding::VOID));
    let mut events = [was_in_touch && note.has(finding::TARGET_REMOVED), old.is_some() && kept.is_none(), false];
    if note.has(finding::SENSED) && !is_vetoed {
        events[SENSES] = kept.is_none_or(|kept| kept.is_lost());
        let flags = (note.findings & finding::SENSED).into();
        return (Some(Record { target: note.target, place: note.place, time: now, flags }), events);
    }
    let Some(mut record) = kept.copied() else { return (None, events) };
    record.flags |= if note.has(finding::FAR) { LOST } else { 0 };
    (events[LOSES], events[FORGETS]) = (was_in_touch && record.is_lost(), note.has(finding::AGED));
    ((!events[FORGETS]).then_some(record), events)
}

#[derive(Default)]
pub(super) struct Memories {
    /// By NPC. Each list ascends by target.
    pub records: Lists<Record>,
    pub lost: Published<Pair>,
    pub forgotten: Published<Pair>,
    pub sensed: Published<Pair>,
    revised: Buffer<Record>,
}

state!([] Memories { held: records, lost, forgotten, sensed; scratch: revised; });

impl Memories {
    /// Makes room for [`apply`](Self::apply), whatever is vetoed. With none, at most `most` records may result.
    pub fn prepare(&mut self, notes: &[Note], most: u64) -> Result {
        let count = |notes: &[Note], any_of: u8| notes.iter().filter(|note| note.has(any_of)).count();
        // Few sightings make a new record. Only near the limit is it worth finding out which.
        if (self.records.total() + count(notes, finding::SENSED)) as u64 > most && self.total_after(notes) as u64 > most
        {
            return Err(Error::too_many("records of NPCs", most));
        }
        let (mut own, mut longest) = (by_npc(notes), 0);
        let records = &self.records;
        for_each_loaded(notes, |note| records.prefetch(note.npc), |note| records.prefetch_span(note.npc), |_| {});
        self.records.reserve(by_npc(notes).map(|notes| notes[0].npc), |_, old| {
            let len = old.len() + own.next().map_or(0, |notes| count(notes, finding::SENSED));
            longest = longest.max(len);
            len
        })?;
        self.lost.prepare(count(notes, finding::FAR | finding::TARGET_REMOVED))?;
        self.forgotten.prepare(count(notes, finding::AGED | finding::VOID))?;
        self.sensed.prepare(count(notes, finding::SENSED))?;
        self.revised.reserve(longest)
    }

    /// The records that there would be, if nothing were vetoed.
    fn total_after(&self, notes: &[Note]) -> usize {
        notes.iter().fold(self.records.total(), |total, note| {
            let records = self.records.get(note.npc);
            let old = records.binary_search_by_key(&note.target, |record| record.target).ok().map(|at| &records[at]);
            total + usize::from(revise(old, note, false, 0.0).0.is_some()) - usize::from(old.is_some())
        })
    }

    pub fn clear_events(&mut self) {
        [&mut self.lost, &mut self.forgotten, &mut self.sensed].into_iter().for_each(|list| _ = list.rewrite(0));
    }

    /// `vetoes` has a byte for each note that asks. `aged` gets each NPC of the notes, and its oldest record's time.
    pub fn apply(&mut self, notes: &[Note], vetoes: &[u8], now: f64, mut aged: impl FnMut(u64, f64)) {
        self.clear_events();
        let (Self { records, lost, forgotten, sensed, revised }, mut vetoes) = (self, vetoes.iter());
        let mut ahead = by_npc(notes).skip(2);
        for notes in by_npc(notes) {
            ahead.next().inspect(|later| records.prefetch_items(later[0].npc));
            let (npc, mut old) = (notes[0].npc, records.get(notes[0].npc));
            revised.clear();
            for note in notes {
                let (passed, rest) = old.split_at(old.iter().take_while(|record| record.target < note.target).count());
                let own = rest.first().filter(|record| record.target == note.target);
                old = &rest[usize::from(own.is_some())..];
                revised.append_reserved(passed);
                let is_vetoed = note.has(finding::ASKS) && vetoes.next() != Some(&0);
                let (new, events) = revise(own, note, is_vetoed, now);
                revised.extend_reserved(new);
                for (list, _) in [&mut *lost, forgotten, sensed].into_iter().zip(events).filter(|&(_, has)| has) {
                    list.push_prepared(Pair { sensor: npc, human: note.target });
                }
            }
            revised.append_reserved(old);
            aged(npc, store(records, npc, revised));
        }
    }
}
