//! The NPCs' records, and how notes change them.

use presence_kernel::toolkit::{Buffer, Published};
use presence_kernel::{Error, Pair, Result};

use super::note::{Note, finding};
use crate::store::{Lists, state};

/// What an NPC knows of one target.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// The target's id.
    pub target: u64,
    /// Where it was when it was last sensed.
    pub place: [f64; 3],
    /// Seconds since then.
    pub age: f64,
    /// How it was sensed then, and whether it has been lost since.
    pub flags: u64,
}

impl Memory {
    /// A flag: it was within the range and the cone.
    pub const SEEN: u32 = finding::SEEN as u32;
    /// A flag: it was within the listen range, and noisy.
    pub const HEARD: u32 = finding::HEARD as u32;
    /// A flag: it has been reported lost.
    pub const LOST: u32 = LOST as u32;
}

const LOST: u8 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub target: u64,
    pub place: [f64; 3],
    pub time: f64,
    pub flags: u8,
}

impl Record {
    pub fn is_lost(&self) -> bool {
        self.flags & LOST != 0
    }

    pub fn at(&self, now: f64) -> Memory {
        Memory { target: self.target, place: self.place, age: now - self.time, flags: self.flags.into() }
    }
}

/// The places of the three kinds of event, in the order in which they are to be applied.
const LOSES: usize = 0;
const FORGETS: usize = 1;
const SENSES: usize = 2;

/// What becomes of a record, and the events that it causes.
fn revise(old: Option<Record>, note: &Note, is_vetoed: bool, now: f64) -> (Option<Record>, [bool; 3]) {
    let was_in_touch = old.is_some_and(|old| !old.is_lost());
    let kept = old.filter(|_| !note.has(finding::VOID));
    let mut events = [was_in_touch && note.has(finding::TARGET_REMOVED), old.is_some() && kept.is_none(), false];
    if note.has(finding::SENSED) && !is_vetoed {
        events[SENSES] = kept.is_none_or(|kept| kept.is_lost());
        let flags = note.findings & finding::SENSED;
        return (Some(Record { target: note.target, place: note.place, time: now, flags }), events);
    }
    let Some(mut record) = kept else { return (None, events) };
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
        let groups = || notes.chunk_by(|a, b| a.npc == b.npc);
        let (mut own, mut total, mut longest) = (groups(), self.records.total(), 0);
        self.records.reserve(groups().map(|notes| notes[0].npc), |_, old| {
            let mut len = old.len();
            for note in own.next().unwrap_or_default() {
                let record = old.binary_search_by_key(&note.target, |it| it.target).ok().map(|at| old[at]);
                len = len + usize::from(revise(record, note, false, 0.0).0.is_some()) - usize::from(record.is_some());
            }
            (total, longest) = (total + len - old.len(), longest.max(len));
            len
        })?;
        if total as u64 > most {
            return Err(Error::too_many("records of NPCs", most));
        }
        let count = |any_of: u8| notes.iter().filter(|note| note.has(any_of)).count();
        self.lost.prepare(count(finding::FAR | finding::TARGET_REMOVED))?;
        self.forgotten.prepare(count(finding::AGED | finding::VOID))?;
        self.sensed.prepare(count(finding::SENSED))?;
        self.revised.reserve(longest)
    }

    pub fn clear_events(&mut self) {
        [&mut self.lost, &mut self.forgotten, &mut self.sensed].into_iter().for_each(|list| _ = list.rewrite(0));
    }

    /// `vetoes` has a byte for each note that asks. `aged` gets each NPC of the notes, and its oldest record's time.
    pub fn apply(&mut self, notes: &[Note], vetoes: &[u8], now: f64, mut aged: impl FnMut(u64, f64)) {
        self.clear_events();
        let (Self { records, lost, forgotten, sensed, revised }, mut vetoes) = (self, vetoes.iter());
        for notes in notes.chunk_by(|a, b| a.npc == b.npc) {
            let (npc, mut old) = (notes[0].npc, records.get(notes[0].npc).iter().copied().peekable());
            revised.clear();
            for note in notes {
                revised.extend_reserved(std::iter::from_fn(|| old.next_if(|record| record.target < note.target)));
                let is_vetoed = note.has(finding::ASKS) && vetoes.next() != Some(&0);
                let (new, events) = revise(old.next_if(|record| record.target == note.target), note, is_vetoed, now);
                revised.extend_reserved(new);
                for (list, _) in [&mut *lost, forgotten, sensed].into_iter().zip(events).filter(|&(_, has)| has) {
                    list.push_prepared(Pair { sensor: npc, human: note.target });
                }
            }
            revised.extend_reserved(old);
            records.replace(npc, revised);
            aged(npc, revised.iter().fold(f64::INFINITY, |oldest, record| record.time.min(oldest)));
        }
    }
}
