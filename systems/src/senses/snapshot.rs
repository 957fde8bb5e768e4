//! The senses' section of a snapshot. `docs/snapshots.md` states the format.

use presence_kernel::Result;
use presence_kernel::toolkit::{Buffer, Listing, Reader, Tag, corrupt, records};

use super::memories::Record;
use super::note::{Note, finding};
use super::npc::Npc;
use super::system::Senses;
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

fn impossible(what: &str, id: u64) -> presence_kernel::Error {
    corrupt(format_args!("{what} {id} has a value that no call could give it"))
}

impl Senses {
    pub(crate) const TAG: Tag = Tag { name: *b"SENS", version: 1 };

    pub(crate) fn list(&self, out: &mut impl Listing) {
        let (records, clock) = (&self.memories.records, self.clock);
        let rows = self.npcs.len() + self.removed.len() + self.noises.len() + records.total();
        if rows == 0 && self.veto.is_none() && clock == 0.0 && !self.is_waiting {
            return;
        }
        let Veto { npc_kinds, target_kinds } = self.veto.unwrap_or_default();
        let notes: &[Note] = if self.is_waiting { &self.notes } else { &[] };
        out.section(Self::TAG, |out| {
            out.table(
                [SettingsRecord { has_veto: self.veto.is_some().into(), npc_kinds, target_kinds, clock }].into_iter(),
            );
            out.table(self.npcs.iter().map(|(id, npc)| NpcRecord::of(id, npc)));
            out.table(self.removed.ids().iter().map(|&id| RemovalRecord { id }));
            out.table(self.noises.iter().map(|(human, &time)| NoiseRecord { human, time }));
            out.table(records.items().map(|(npc, &Record { target, place: [x, y, z], time, flags })| MemoryRecord {
                npc,
                target,
                flags: flags.into(),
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
            out.table(self.last_tick().candidates.iter().map(CandidateRecord::of));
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
            record.and_then(|record| self.npcs.insert(record.id, record.npc()?))?;
        }
        for record in section.records::<RemovalRecord>()? {
            self.removed.insert(record?.id, ())?;
        }
        for record in section.records::<NoiseRecord>()? {
            record.and_then(|NoiseRecord { human, time }| self.noises.insert(human, time))?;
        }
        for record in section.records()? {
            let MemoryRecord { npc, target, flags: flags @ 1..8, x, y, z, time: time @ 0.0..1e300 } = record? else {
                return Err(corrupt(format_args!("a memory has a value that no tick could give it")));
            };
            self.memories.records.push(npc, Record { target, place: [x, y, z], time, flags: flags as u8 })?;
            self.npcs.get_mut(npc).into_iter().for_each(|npc| npc.oldest = npc.oldest.min(time));
        }
        self.read_waiting(section)
    }

    fn read_waiting(&mut self, section: &mut Reader<'_>) -> Result {
        for record in section.records()? {
            let NoteRecord { npc, target, findings, x, y, z } = record?;
            let findings = u8::try_from(findings).map_err(|_| impossible("a note of NPC", npc))?;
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
    fn of(id: u64, npc: &Npc) -> Self {
        let Npc { interval, memory, cone, range, listen_range, lost_range, kinds, allow, require, deny, .. } = *npc;
        let [forward_x, forward_y, forward_z] = npc.forward;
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

    fn npc(self) -> Result<Npc> {
        let Self { interval, memory, cone, range, listen_range, lost_range, kinds, allow, require, deny, .. } = self;
        let (forward, oldest) = ([self.forward_x, self.forward_y, self.forward_z], f64::INFINITY);
        let is_possible = cone.abs() <= 1.0
            && forward.into_iter().all(f64::is_finite)
            && [interval, memory, range, listen_range, lost_range].into_iter().all(|amount| amount >= 0.0);
        let npc = Npc {
            interval,
            memory,
            oldest,
            forward,
            cone,
            range,
            listen_range,
            lost_range,
            kinds,
            allow,
            require,
            deny,
        };
        if is_possible { Ok(npc) } else { Err(impossible("NPC", self.id)) }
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
