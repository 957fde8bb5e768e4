//! The first step of a tick: the NPCs whose turn it is look around, and all take notes on their records.

use presence_kernel::toolkit::{Batch, Buffer, Sink, mix, workers};
use presence_kernel::{Error, Filter, Found, Outlook, Result};

use super::memories::Record;
use super::note::{Note, finding};
use super::npc::{Npc, TOLERANCE};
use super::veto::Veto;
use crate::layers::SAFE_ZONES;
use crate::store::{IdSet, Lists, Table};

/// The NPCs in one job.
const JOB: usize = 512;

/// Seconds for which a noise can be heard.
const NOISE_LIFE: f64 = 1.0;

/// The time of a noise that no tick has seen yet.
pub(super) const JUST_NOW: f64 = f64::INFINITY;

/// It reads, and changes nothing.
pub(super) struct Survey<'a> {
    pub outlook: &'a Outlook<'a>,
    pub npcs: &'a Table<u64, Npc>,
    pub removed_npcs: &'a IdSet,
    pub records: &'a Lists<Record>,
    pub noises: &'a Table<u64, f64>,
    pub veto: Option<Veto>,
    pub before: f64,
    pub now: f64,
}

type Pad<'a, 'b> = Batch<'a, 'b, Note>;

impl Survey<'_> {
    /// Fills `notes` with one for each pair that has any, ascending. It gives up once that is sure to make over `most`
    /// records.
    pub fn run(&self, notes: &mut Buffer<Note>, most: u64) -> Result {
        // The last tick's notes tell how much there is to do.
        let work = (10 * self.npcs.len()).saturating_add(notes.len().saturating_mul(500));
        // A sighting makes two notes at most, and a record four.
        let too_many = most.saturating_mul(2).saturating_add(4 * self.records.total() as u64);
        notes.clear();
        let sink = Sink::new(notes);
        let jobs = self.npcs.ids().chunks(JOB).zip(self.npcs.values().chunks(JOB));
        workers(self.outlook).share(work, jobs, |jobs| {
            let pad = &mut sink.batch();
            for (ids, npcs) in jobs {
                for (&id, npc) in ids.iter().zip(npcs) {
                    // The records of an id that was removed are not this NPC's, so `oldest` says nothing sure of them.
                    if npc.forgets(npc.oldest, self.now) && !self.removed_npcs.contains(id) {
                        self.note_records(id, finding::AGED, pad, |record| npc.forgets(record.time, self.now));
                    }
                    if npc.looks(id, self.before, self.now) && sink.len() as u64 <= too_many {
                        self.look(id, npc, pad);
                    }
                }
            }
        });
        self.note_removals(&sink);
        if sink.len() as u64 > too_many {
            return Err(Error::too_many("records of NPCs", most));
        }
        sink.finish()?;

        workers(self.outlook).sort_by_key(notes, |note| u128::from(note.npc) << 64 | u128::from(note.target));
        for same in notes.chunk_by_mut(|a, b| (a.npc, a.target) == (b.npc, b.target)) {
            let (first, others) = same.split_first_mut().expect("a chunk is not empty");
            others.iter().for_each(|other| first.join(other));
        }
        notes.dedup_by_key(|note| (note.npc, note.target));
        Ok(())
    }

    fn note_records(&self, npc: u64, findings: u8, pad: &mut Pad<'_, '_>, is_meant: impl Fn(&Record) -> bool) {
        let records = self.records.get(npc).iter().filter(|record| is_meant(record));
        records.for_each(|record| pad.push(Note::new(npc, record.target, findings)));
    }

    fn look(&self, id: u64, npc: &Npc, pad: &mut Pad<'_, '_>) {
        let Some(own) = self.outlook.human(id) else {
            return self.note_records(id, finding::FAR, pad, |_| true);
        };
        let (eye, anyone) = (own.position, Filter::default().inclusive(true).realm(own.realm));
        self.note_records(id, finding::FAR, pad, |record| {
            !record.is_lost() && !self.outlook.would_find(eye, npc.lost_range, anyone, record.target)
        });

        let is_in_cone = npc.cone_from(eye);
        let mut search = |radius: f64, [sees, hears]: [bool; 2]| {
            self.outlook.find(eye, radius, npc.filter(own.realm), |found: &Found| {
                let seen = u8::from(sees && is_in_cone(found.position)) * finding::SEEN;
                let sensed = seen | (u8::from(hears && self.is_noisy(found.human)) * finding::HEARD);
                if sensed != 0 && found.human != id && !self.outlook.is_covered(SAFE_ZONES, found) {
                    let asks = self.veto.is_some_and(|veto| veto.applies(own.kind, found.kind));
                    let findings = sensed | (u8::from(asks) * finding::ASKS);
                    pad.push(Note {
                        npc: id,
                        target: found.human,
                        findings,
                        kind: found.kind as u8,
                        place: found.position,
                    });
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
        let pad = &mut sink.batch();
        self.removed_npcs.ids().iter().for_each(|&npc| self.note_records(npc, finding::NPC_REMOVED, pad, |_| true));
        if self.records.total() == 0 || self.outlook.removed_humans().next().is_none() {
            return;
        }
        // Nearly all records are about someone else, which a small sieve shows without a look at the humans.
        let (mut sieve, place) = ([0_u64; 512], |human: u64| (mix(human) as usize / 64 % 512, 1 << (mix(human) % 64)));
        for human in self.outlook.removed_humans() {
            sieve[place(human).0] |= place(human).1;
            if !self.removed_npcs.contains(human) {
                self.note_records(human, finding::NPC_REMOVED, pad, |_| true);
            }
        }
        let is_removed = |human: u64| sieve[place(human).0] & place(human).1 != 0 && self.outlook.was_removed(human);
        let jobs = (0..).step_by(JOB).zip(self.records.ids().chunks(JOB));
        workers(self.outlook).share(self.records.total().saturating_mul(4), jobs, |jobs| {
            let pad = &mut sink.batch();
            for (row, &npc) in jobs.flat_map(|(first, npcs)| (first..).zip(npcs)) {
                let records = self.records.at(row).iter().filter(|record| is_removed(record.target));
                records.for_each(|record| pad.push(Note::new(npc, record.target, finding::TARGET_REMOVED)));
            }
        });
    }
}
