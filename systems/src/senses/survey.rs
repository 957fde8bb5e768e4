//! The first step of a tick: the NPCs whose turn it is look around, and all take notes on their records.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;
use presence_kernel::toolkit::{Buffer, Found, Outlook, Sink, for_each_loaded, prefetch_all};
use presence_kernel::{Error, Filter, Result};

use super::memories::{Record, mark_of};
use super::note::{Note, finding};
use super::roster::Roster;
use super::veto::Veto;
use crate::layers::SAFE_ZONES;
use crate::store::{IdSet, Lists, Table};
use crate::time::TOLERANCE;

/// The NPCs in one job.
const JOB: usize = 512;

/// More new notes than this are counted first, so that a mistaken range is refused without the memory being spent.
const UNCOUNTED: u64 = 1_000_000;

/// Seconds for which a noise can be heard.
const NOISE_LIFE: f64 = 1.0;

/// The time of a noise that no tick has seen yet.
pub(super) const JUST_NOW: f64 = f64::INFINITY;

/// It reads, and changes nothing.
pub(super) struct Survey<'a> {
    pub outlook: &'a Outlook<'a>,
    pub npcs: &'a Roster,
    pub removed_npcs: &'a IdSet,
    pub records: &'a Lists<Record>,
    pub noises: &'a Table<u64, f64>,
    pub veto: Option<Veto>,
    pub before: f64,
    pub now: f64,
}

/// What notes are written to.
type Pad<'a> = dyn FnMut(Note) + 'a;

impl Survey<'_> {
    /// Fills `notes` with one for each pair that has any, ascending. It gives up once that is sure to make over `most`
    /// records.
    pub fn run(&self, notes: &mut Buffer<Note>, most: u64) -> Result {
        // The last tick's notes tell how much there is to do.
        let work = (4 * self.npcs.timings.len()).saturating_add(notes.len().saturating_mul(500));
        // A sighting makes a note in each of up to two searches, and a record up to two.
        let searches = if self.noises.is_empty() { 1 } else { 2 };
        let too_many = most.saturating_mul(searches).saturating_add(2 * self.records.total() as u64);
        if !self.take_notes(notes, work, too_many.min(UNCOUNTED.max(notes.capacity() as u64)))? {
            if !self.has_at_most(too_many) {
                return Err(Error::too_many("records of NPCs", most));
            }
            self.take_notes(notes, usize::MAX, u64::MAX)?;
        }

        self.outlook.workers.sort_by_key(notes, |note| u128::from(note.npc) << 64 | u128::from(note.target));
        for same in notes.chunk_by_mut(|a, b| (a.npc, a.target) == (b.npc, b.target)) {
            let (first, others) = same.split_first_mut().expect("a chunk is not empty");
            others.iter().for_each(|other| first.join(other));
        }
        notes.dedup_by_key(|note| (note.npc, note.target));
        Ok(())
    }

    fn jobs(&self) -> impl Iterator<Item = usize> + Send {
        (0..self.npcs.timings.len()).step_by(JOB)
    }

    /// Says whether it has taken them all, which it has unless the NPCs' turns make over `most`.
    fn take_notes(&self, notes: &mut Buffer<Note>, work: usize, most: u64) -> Result<bool> {
        notes.clear();
        let sink = Sink::new(notes);
        self.outlook.workers.share(work, self.jobs(), |jobs| {
            let mut batch = sink.batch();
            jobs.for_each(|first| self.take_turns(first, &mut |note| batch.push(note), || sink.len() as u64 <= most));
        });
        let is_whole = sink.len() as u64 <= most;
        if is_whole {
            self.note_removals(&sink);
        }
        sink.finish().map(|()| is_whole)
    }

    /// Whether the NPCs' turns make at most so many notes. It stores none.
    fn has_at_most(&self, most: u64) -> bool {
        let total = AtomicU64::new(0);
        self.outlook.workers.for_each(usize::MAX, self.jobs(), |first| {
            let own = Cell::new(0);
            let may_go_on = || total.fetch_add(own.take(), Relaxed) <= most;
            self.take_turns(first, &mut |_| own.update(|own| own + 1), may_go_on);
            total.fetch_add(own.get(), Relaxed);
        });
        total.into_inner() <= most
    }

    /// One job's NPCs, for as long as it may go on.
    fn take_turns(&self, first: usize, pad: &mut Pad<'_>, may_go_on: impl Fn() -> bool) {
        let (ids, timings) = (self.npcs.timings.ids(), self.npcs.timings.values());
        let looks = |row: usize| timings[row].looks(ids[row], self.before, self.now);
        let forgets = |row: usize| timings[row].forgets(timings[row].oldest, self.now);
        let due: ArrayVec<_, JOB> =
            (first..ids.len().min(first + JOB)).filter(|&row| looks(row) || forgets(row)).collect();
        due.iter().for_each(|&row| self.records.prefetch(ids[row]));
        due.iter().for_each(|&row| self.records.prefetch_span(ids[row]));
        for (index, &row) in due.iter().enumerate().take_while(|_| may_go_on()) {
            due.get(index + 1).inspect(|&&next| self.load(next));
            // The records of an id that was removed are not this NPC's, so `oldest` says nothing sure of them.
            if forgets(row) && !self.removed_npcs.contains(ids[row]) {
                self.note_records(ids[row], finding::AGED, pad, |record| timings[row].forgets(record.time, self.now));
            }
            if looks(row) {
                self.look(row, pad);
            }
        }
    }

    fn note_records(&self, npc: u64, findings: u8, pad: &mut Pad<'_>, is_meant: impl Fn(&Record) -> bool) {
        let records = self.records.get(npc).iter().filter(|record| is_meant(record));
        records.for_each(|record| pad(Note::new(npc, record.target, findings)));
    }

    /// Starts loading what an NPC's look reads.
    fn load(&self, row: usize) {
        prefetch_all(&self.npcs.reaches[row..=row]);
        prefetch_all(&self.npcs.forwards[row..=row]);
        prefetch_all(self.records.get(self.npcs.timings.ids()[row]));
    }

    /// Notes the targets that are not within a sphere, and have not been lost yet.
    fn note_far(&self, npc: u64, (eye, radius, realm): ([f64; 3], f64, u64), pad: &mut Pad<'_>) {
        const BATCH: usize = 64;
        for records in self.records.get(npc).chunks(BATCH) {
            let known: ArrayVec<_, BATCH> = records.iter().filter(|it| !it.is_lost()).map(|it| it.target).collect();
            let (anyone, mut rest) = (Filter::default().inclusive(true).realm(realm), known.iter());
            let mut lose = |&target: &u64| pad(Note::new(npc, target, finding::FAR));
            self.outlook.find_among(eye, radius, anyone, &known, |near| {
                rest.by_ref().take_while(|&&target| target != near).for_each(&mut lose);
            });
            rest.for_each(lose);
        }
    }

    fn look(&self, row: usize, pad: &mut Pad<'_>) {
        let (id, npc) = (self.npcs.timings.ids()[row], &self.npcs.reaches[row]);
        let Some(own) = self.outlook.human(id) else {
            return self.note_records(id, finding::FAR, pad, |_| true);
        };
        let (eye, is_in_cone) = (own.position, npc.cone_from(own.position, self.npcs.forwards[row]));
        self.note_far(id, (eye, npc.lost_range, own.realm), pad);

        let mut search = |radius: f64, [sees, hears]: [bool; 2]| {
            self.outlook.find(eye, radius, npc.filter(own.realm), |found: &Found| {
                let seen = u8::from(sees && is_in_cone(found.position)) * finding::SEEN;
                let sensed = seen | (u8::from(hears && self.is_noisy(found.human)) * finding::HEARD);
                if sensed != 0 && found.human != id && !self.outlook.is_covered(SAFE_ZONES, found) {
                    let asks = self.veto.is_some_and(|veto| veto.applies(own.kind, found.kind));
                    let findings = sensed | (u8::from(asks) * finding::ASKS);
                    pad(Note { npc: id, target: found.human, findings, kind: found.kind as u8, place: found.position });
                }
            });
        };
        let is_one_search = npc.listen_range == npc.range;
        search(npc.range, [true, is_one_search]);
        if !is_one_search && !self.noises.is_empty() {
            search(npc.listen_range, [false, true]);
        }
    }

    pub fn is_noisy(&self, human: u64) -> bool {
        self.noises.get(human).is_some_and(|&time| {
            time == JUST_NOW || self.now - time <= NOISE_LIFE * (1.0 + TOLERANCE) && !self.outlook.was_removed(human)
        })
    }

    fn note_removals(&self, sink: &Sink<'_, Note>) {
        let mut batch = sink.batch();
        let mut end = |npc: u64| self.note_records(npc, finding::NPC_REMOVED, &mut |note| batch.push(note), |_| true);
        self.removed_npcs.ids().iter().for_each(|&npc| end(npc));
        if self.records.total() == 0 || self.outlook.removed_humans().next().is_none() {
            return;
        }
        // Nearly all records are about someone else, which their marks show without a look at them or at the humans.
        let (mut sieve, place) = ([0_u64; 1024], |mark: u32| (mark as usize / 64 % 1024, 1 << (mark % 64)));
        for human in self.outlook.removed_humans() {
            sieve[place(mark_of(human)).0] |= place(mark_of(human)).1;
            end(human);
        }
        let (records, is_suspect) = (self.records, |&mark: &u32| sieve[place(mark).0] & place(mark).1 != 0);
        self.outlook.workers.share(records.total().saturating_mul(2), (0..records.ids().len()).step_by(JOB), |jobs| {
            let mut batch = sink.batch();
            let mut sift = |&row: &usize| {
                let suspects = records.marks_at(row).iter().zip(records.at(row)).filter(|it| is_suspect(it.0));
                for (_, record) in suspects.filter(|it| self.outlook.was_removed(it.1.target)) {
                    batch.push(Note::new(records.ids()[row], record.target, finding::TARGET_REMOVED));
                }
            };
            for first in jobs {
                let rows: ArrayVec<_, JOB> = (first..records.ids().len()).take(JOB).collect();
                for_each_loaded(&rows, |&row| prefetch_all(records.marks_at(row)), |_| {}, &mut sift);
            }
        });
    }
}
