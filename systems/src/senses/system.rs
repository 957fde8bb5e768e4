//! All NPCs, and their part in a tick.

use presence_kernel::toolkit::{Buffer, Outlook, Published, in_default_float_mode, shift};
use presence_kernel::{Error, Result};

use super::memories::Memories;
use super::note::{Note, by_npc, finding};
use super::roster::Roster;
use super::survey::Survey;
use super::veto::{Candidate, Veto};
use crate::store::{IdSet, Table, state};
use crate::time::LONGEST_STEP;

/// A world's NPCs, and what they know.
#[derive(Default)]
pub(crate) struct SenseSystem {
    pub is_used: bool,
    /// Seconds that have been ticked since there was last nothing to keep time for.
    pub(super) clock: f64,
    pub(super) veto: Option<Veto>,
    pub(super) npcs: Roster,
    /// The ids whose records the next tick ends. They may be those of new NPCs by now.
    pub(super) removed: IdSet,
    /// When each noisy human last was.
    pub(super) noises: Table<u64, f64>,
    pub(super) memories: Memories,
    /// Whether the last tick's notes are still to be applied. Otherwise they and the candidates mean nothing.
    pub(super) is_waiting: bool,
    pub(super) notes: Buffer<Note>,
    pub(super) candidates: Published<Candidate>,
    vetoes: Buffer<u8>,
    silenced: Buffer<u64>,
    pub(super) radii: Buffer<f64>,
}

state!([] SenseSystem {
    plain: is_used, clock, veto, is_waiting;
    held: npcs, removed, noises, memories, notes, candidates;
    scratch: vetoes, silenced, radii;
});

impl SenseSystem {
    /// The candidates that the host has yet to answer.
    pub(crate) fn waiting(&self) -> &[Candidate] {
        if self.is_waiting { &self.candidates } else { &[] }
    }

    pub(crate) fn check_resolved(&self) -> Result {
        match self.waiting().len() {
            0 => Ok(()),
            count => Err(Error::invalid(format_args!("the last tick's {count} candidates wait: resolve them first"))),
        }
    }

    fn clock_after(&self, dt: f64) -> f64 {
        if self.npcs.timings.is_empty() && self.noises.is_empty() { 0.0 } else { self.clock + dt.min(LONGEST_STEP) }
    }

    /// Takes the notes, and makes room for all that follows from them.
    pub(crate) fn plan(&mut self, outlook: &Outlook<'_>, dt: f64, max_pairs: u64) -> Result {
        let (before, now) = (self.clock, self.clock_after(dt));
        let Self { npcs, removed, noises, memories, notes, candidates, silenced, .. } = self;
        let records = &memories.records;
        let survey = Survey { outlook, npcs, removed_npcs: removed, records, noises, veto: self.veto, before, now };
        survey.run(notes, max_pairs)?;
        silenced.clear();
        silenced.extend(noises.ids().iter().copied().filter(|&human| !survey.is_noisy(human)))?;
        memories.prepare(notes, max_pairs)?;

        let count = notes.iter().filter(|note| note.has(finding::ASKS)).count();
        self.vetoes.reserve(count)?;
        candidates.prepare(count)?;
        candidates.rewrite(0);
        for notes in by_npc(notes).filter(|_| count > 0) {
            let Some(npc) = outlook.human(notes[0].npc) else { continue };
            for note in notes.iter().filter(|note| note.has(finding::ASKS)) {
                candidates.push_prepared(Candidate {
                    npc: note.npc,
                    target: note.target,
                    from: npc.position,
                    to: note.place,
                    flags: (note.findings & finding::SENSED).into(),
                    npc_kind: npc.kind as u16,
                    target_kind: note.kind.into(),
                });
            }
        }
        Ok(())
    }

    pub(crate) fn commit(&mut self, dt: f64) {
        self.clock = self.clock_after(dt);
        self.removed.clear();
        self.silenced.iter().for_each(|&human| _ = self.noises.remove(human));
        self.noises.values_mut().iter_mut().for_each(|time| *time = time.min(self.clock));
        self.is_waiting = !self.candidates.is_empty();
        if self.is_waiting { self.memories.clear_events() } else { self.resolve(&[]) }
    }

    /// Right after a tick that has candidates. The host is called in its own floating-point mode.
    pub(crate) fn ask(&mut self, veto: impl FnOnce(&[Candidate], &mut [u8])) {
        let mut vetoes = std::mem::take(&mut self.vetoes);
        vetoes.clear();
        vetoes.extend_reserved(self.candidates.iter().map(|_| 0));
        veto(&self.candidates, &mut vetoes);
        in_default_float_mode(|| self.resolve(&vetoes));
        self.vetoes = vetoes;
    }

    /// The second step. The memories must have been prepared for the notes.
    pub(super) fn resolve(&mut self, vetoes: &[u8]) {
        let Self { npcs, memories, notes, .. } = self;
        by_npc(notes).for_each(|notes| npcs.prefetch_timing(notes[0].npc));
        memories.apply(notes, vetoes, self.clock, |id, oldest| npcs.set_oldest(id, oldest));
        self.is_waiting = false;
    }

    pub(crate) fn shift(&mut self, offset: [f64; 3]) {
        self.memories.records.items_mut().iter_mut().for_each(|record| shift(&mut record.place, offset));
        self.notes.iter_mut().filter(|note| note.has(finding::SENSED)).for_each(|note| shift(&mut note.place, offset));
    }
}
