//! The senses' section of a snapshot. `docs/snapshots.md` states the format.

use presence_kernel::toolkit::{Buffer, Listing, Reader, Tag, blame, corrupt, records};
use presence_kernel::{Column, Result};

use super::memories::{Record, store};
use super::note::{Note, finding};
use super::npc::{Reach, Timing};
use super::roster::Roster;
use super::rows::Npcs;
use super::system::SenseSystem;
use super::veto::{Candidate, Veto};

records! {
    /// There is exactly one.
    32 SettingsRecord "settings of senses" by (has_veto) {
        has_veto, npc_kinds, target_kinds: Whole;
        clock: Double;
    }
    33 NpcRecord "NPCs" by (id) {
        id, kinds, allow, require, deny: Whole;
        forward_x, forward_y, forward_z, cone, range, listen_range, lost_range, interval, memory: Double;
    }
    34 RemovalRecord "removed NPCs" by (id) {
        id: Whole;
    }
    35 NoiseRecord "noises" by (human) {
        human: Whole;
        time: Double;
    }
    36 MemoryRecord "memories" by (npc, target) {
        npc, target, flags: Whole;
        x, y, z, time: Double;
    }
    37 NoteRecord "notes" by (npc, target) {
        npc, target, findings: Whole;
        x, y, z: Double;
    }
    38 CandidateRecord "candidates" by (npc, target) {
        npc, target, flags, npc_kind, target_kind: Whole;
        from_x, from_y, from_z, to_x, to_y, to_z: Double;
    }
}

impl SenseSystem {
    pub(crate) const TAG: Tag = Tag { name: *b"SENS", version: 1 };

    pub(crate) fn list(&self, out: &mut impl Listing) {
        let (records, clock) = (&self.memories.records, self.clock);
        let rows = self.npcs.timings.len() + self.removed.len() + self.noises.len() + records.total();
        if rows == 0 && self.veto.is_none() && clock == 0.0 && !self.is_waiting {
            return;
        }
        let Veto { npc_kinds, target_kinds } = self.veto.unwrap_or_default();
        let notes: &[Note] = if self.is_waiting { &self.notes } else { &[] };
        out.section(Self::TAG, |out| {
            out.table(
                [SettingsRecord { has_veto: self.veto.is_some().into(), npc_kinds, target_kinds, clock }].into_iter(),
            );
            out.table((0..self.npcs.timings.len()).map(|row| NpcRecord::of(&self.npcs, row)));
            out.table(self.removed.ids().iter().map(|&id| RemovalRecord { id }));
            out.table(self.noises.iter().map(|(human, &time)| NoiseRecord { human, time }));
            out.table(records.items().map(|(npc, &Record { target, place: [x, y, z], time, flags })| MemoryRecord {
                npc,
                target,
                flags,
                x,
                y,
                z,
                time,
            }));
            out.table(notes.iter().map(|&Note { npc, target, findings, place: [x, y, z], .. }| NoteRecord {
                npc,
                target,
                findings: findings.into(),
                x,
                y,
                z,
            }));
            out.table(self.waiting().iter().map(CandidateRecord::of));
        });
    }

    pub(crate) fn read_section(&mut self, section: &mut Reader<'_>) -> Result {
        let mut settings = section.records::<SettingsRecord>()?;
        let (Some(SettingsRecord { has_veto, npc_kinds, target_kinds, clock: clock @ 0.0..1e300 }), None) =
            (settings.next().transpose()?, settings.next())
        else {
            return Err(corrupt(format_args!("the settings of its senses are invalid")));
        };
        (self.is_used, self.clock, self.veto) =
            (true, clock, (has_veto != 0).then_some(Veto { npc_kinds, target_kinds }));
        for record in section.records::<NpcRecord>()? {
            self.npcs.set(&record?.rows()).map_err(blame)?;
        }
        for record in section.records::<RemovalRecord>()? {
            self.removed.insert(record?.id, ())?;
        }
        for record in section.records::<NoiseRecord>()? {
            record.and_then(|NoiseRecord { human, time }| self.noises.insert(human, time))?;
        }
        self.read_memories(section)?;
        self.read_waiting(section)
    }

    fn read_memories(&mut self, section: &mut Reader<'_>) -> Result {
        let (mut list, mut table) = (Buffer::default(), section.records::<MemoryRecord>()?.peekable());
        while let Some(record) = table.next() {
            let MemoryRecord { npc, target, flags: flags @ 1..8, x, y, z, time: time @ 0.0..1e300 } = record? else {
                return Err(corrupt(format_args!("a memory has a value that no tick could give it")));
            };
            list.push(Record { target, place: [x, y, z], time, flags })?;
            if !matches!(table.peek(), Some(Ok(next)) if next.npc == npc) {
                self.memories.records.reserve([npc], |_, _| list.len())?;
                let oldest = store(&mut self.memories.records, npc, &list);
                self.npcs.set_oldest(npc, oldest);
                list.clear();
            }
        }
        Ok(())
    }

    fn read_waiting(&mut self, section: &mut Reader<'_>) -> Result {
        for record in section.records()? {
            let NoteRecord { npc, target, findings, x, y, z } = record?;
            let findings =
                u8::try_from(findings).map_err(|_| corrupt(format_args!("a note has the findings {findings}")))?;
            self.notes.push(Note { place: [x, y, z], ..Note::new(npc, target, findings) })?;
        }
        let mut candidates = Buffer::default();
        for record in section.records::<CandidateRecord>()? {
            candidates.push(record?.candidate())?;
        }
        let asking = self.notes.iter().filter(|note| note.has(finding::ASKS)).map(|note| (note.npc, note.target));
        if !asking.eq(candidates.iter().map(|candidate| (candidate.npc, candidate.target))) {
            return Err(corrupt(format_args!("its candidates are not those of its notes")));
        }
        self.is_waiting = !candidates.is_empty();
        self.candidates.prepare(candidates.len()).map(|()| self.candidates.rewrite_with(candidates.iter().copied()))
    }
}

impl NpcRecord {
    fn of(npcs: &Roster, row: usize) -> Self {
        let (id, Timing { interval, memory, .. }) = (npcs.timings.ids()[row], npcs.timings.values()[row]);
        let Reach { cone, range, listen_range, lost_range, kinds, allow, require, deny } = npcs.reaches[row];
        let [forward_x, forward_y, forward_z] = npcs.forwards[row];
        Self {
            id,
            kinds,
            allow,
            require,
            deny,
            forward_x,
            forward_y,
            forward_z,
            cone,
            range,
            listen_range,
            lost_range,
            interval,
            memory,
        }
    }

    /// As a set call, so that it meets the checks that a host's does.
    fn rows(&self) -> Npcs<'_> {
        macro_rules! rows {
            ($($name:ident),*) => { Npcs::new(1).first_id(self.id)$(.$name(Column::repeat(&self.$name)))* };
        }
        rows!(
            forward_x,
            forward_y,
            forward_z,
            cone,
            range,
            listen_range,
            lost_range,
            interval,
            memory,
            kinds,
            allow,
            require,
            deny
        )
    }
}

impl CandidateRecord {
    fn of(candidate: &Candidate) -> Self {
        let Candidate { npc, target, from: [from_x, from_y, from_z], to: [to_x, to_y, to_z], .. } = *candidate;
        let (flags, [npc_kind, target_kind]) =
            (candidate.flags.into(), [candidate.npc_kind, candidate.target_kind].map(u64::from));
        Self { npc, target, flags, npc_kind, target_kind, from_x, from_y, from_z, to_x, to_y, to_z }
    }

    fn candidate(self) -> Candidate {
        let Self { npc, target, from_x, from_y, from_z, to_x, to_y, to_z, .. } = self;
        let (flags, npc_kind, target_kind) = (self.flags as u32, self.npc_kind as u16, self.target_kind as u16);
        Candidate { npc, target, from: [from_x, from_y, from_z], to: [to_x, to_y, to_z], flags, npc_kind, target_kind }
    }
}
