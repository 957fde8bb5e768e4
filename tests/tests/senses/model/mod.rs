//! The rules of the manual by brute force. It shares no code with the library: keep it plain enough to check by eye.

mod tick;

use std::collections::{BTreeMap, BTreeSet};

use super::*;

#[derive(Clone, Copy, Debug)]
struct Npc {
    forward: [f64; 3],
    cone: f64,
    range: f64,
    listen_range: f64,
    lost_range: f64,
    interval: f64,
    memory: f64,
    masks: Masks,
}

const NEW_NPC: Npc = Npc {
    forward: [0.0; 3],
    cone: -0.8,
    range: 10.0,
    listen_range: 10.0,
    lost_range: 40.0,
    interval: 0.5,
    memory: 10.0,
    masks: Masks { kinds: 0, allow: 0, require: 0, deny: 0 },
};

#[derive(Clone, Copy, Debug)]
struct Record {
    place: [f64; 3],
    time: f64,
    flags: u32,
}

#[derive(Debug)]
pub struct Senses {
    stage: Stage,
    npcs: BTreeMap<u64, Npc>,
    zones: BTreeMap<u64, PresenceSafeZone>,
    veto: Option<Veto>,
    /// By NPC and target.
    records: BTreeMap<(u64, u64), Record>,
    /// When each maker last made one, as of the last tick.
    noises: BTreeMap<u64, f64>,
    clock: f64,
    /// The humans of the last tick.
    humans: BTreeSet<u64>,
    /// What has happened since the last tick.
    frame: Frame,
    /// A tick that waits for its answers.
    waiting: Option<tick::Plan>,
    lists: Lists,
    /// The ids that have ever been NPCs.
    named: BTreeSet<u64>,
}

#[derive(Debug, Default)]
struct Frame {
    noises: BTreeSet<u64>,
    removed_npcs: BTreeSet<u64>,
    /// Only those of the last tick.
    removed_humans: BTreeSet<u64>,
}

impl Senses {
    pub fn candidates(&self) -> Vec<PresenceCandidate> {
        self.waiting.as_ref().map_or_else(Vec::new, |plan| plan.candidates.clone())
    }

    pub fn record_count(&self) -> usize {
        self.records.len()
    }

    fn set(&mut self, sheet: &Sheet) -> Result<(), PresenceStatus> {
        sheet.check(&["kinds", "allow", "require", "deny"], |name, value| match name {
            "cone" => value.abs() <= 1.0,
            "forward_x" | "forward_y" | "forward_z" => value.is_finite(),
            _ => value >= 0.0,
        })?;
        self.named.extend(&sheet.ids);
        for (row, &id) in sheet.ids.iter().enumerate() {
            let npc = self.npcs.entry(id).or_insert(NEW_NPC);
            for (name, column) in &sheet.columns {
                let value = column.real(row, Precision::F64);
                match *name {
                    "forward_x" => npc.forward[0] = value,
                    "forward_y" => npc.forward[1] = value,
                    "forward_z" => npc.forward[2] = value,
                    "cone" => npc.cone = value,
                    "range" => npc.range = value,
                    "listen_range" => npc.listen_range = value,
                    "lost_range" => npc.lost_range = value,
                    "interval" => npc.interval = value,
                    "memory" => npc.memory = value,
                    _ => npc.masks.set(name, column.bits(row)),
                }
            }
        }
        Ok(())
    }

    fn set_zones(&mut self, sheet: &Sheet) -> Result<(), PresenceStatus> {
        sheet.check(&["realm", "kinds"], |name, value| name != "radius" || !value.is_nan())?;
        for (row, &id) in sheet.ids.iter().enumerate() {
            let new = PresenceSafeZone { id, position: [NAN, 0.0, 0.0], radius: 30.0, ..PresenceSafeZone::default() };
            let zone = self.zones.entry(id).or_insert(new);
            for (name, column) in &sheet.columns {
                let length = column.real(row, self.stage.kernel.precision());
                match *name {
                    "x" => zone.position[0] = length,
                    "y" => zone.position[1] = length,
                    "z" => zone.position[2] = length,
                    "radius" => zone.radius = length.max(1.0),
                    "realm" => zone.realm = column.bits(row),
                    "kinds" => zone.kinds = column.bits(row),
                    _ => panic!("a zone has no {name}"),
                }
            }
        }
        Ok(())
    }

    fn call(&mut self, call: &Call) -> Result<(), PresenceStatus> {
        self.stage.call(call)?;
        self.frame.removed_humans.extend(self.humans.iter().filter(|&&id| self.stage.kernel.human(id).is_none()));
        if let Call::Shift(offset) = *call {
            self.stage.note("shift while candidates wait", self.waiting.is_some());
            self.zones.values_mut().for_each(|zone| zone.position = self.stage.shifted(zone.position, offset));
            (self.records.values_mut().map(|record| &mut record.place))
                .chain(self.waiting.iter_mut().flat_map(tick::Plan::places))
                .for_each(|place| *place = minus(*place, offset.map(|along| -along)));
        }
        Ok(())
    }

    fn memories(&self, npc: u64) -> Vec<PresenceMemory> {
        let records = self.records.range((npc, 0)..=(npc, u64::MAX));
        let memory = |(&(_, target), it): (_, &Record)| PresenceMemory {
            target,
            position: it.place,
            age: self.clock - it.time,
            flags: it.flags,
            reserved: 0,
        };
        records.map(memory).collect()
    }
}

impl System for Senses {
    type Step = Step;

    fn new(stage: Stage) -> Self {
        let (npcs, zones, veto, records, noises, clock, humans, frame, waiting, lists, named) = Default::default();
        Self { stage, npcs, zones, veto, records, noises, clock, humans, frame, waiting, lists, named }
    }

    fn stage(&mut self) -> &mut Stage {
        &mut self.stage
    }

    fn apply(&mut self, step: &Step) -> Result<(), PresenceStatus> {
        match step {
            Step::Core(Call::Tick(dt)) => self.tick(*dt)?,
            Step::Core(call) => self.call(call)?,
            Step::Set(sheet) => self.set(sheet)?,
            Step::Remove(ids) => self.frame.removed_npcs.extend(ids.iter().filter(|id| self.npcs.remove(id).is_some())),
            Step::Noise(ids) => self.frame.noises.extend(ids),
            Step::SetVeto(veto) => self.veto = *veto,
            Step::Resolve(vetoes) => self.resolve(vetoes)?,
            Step::SetZones(sheet) => self.set_zones(sheet)?,
            Step::RemoveZones(ids) => self.zones.retain(|id, _| !ids.contains(id)),
        }
        Ok(())
    }

    fn send(world: &mut World, step: &Step) -> Result<(), Failure> {
        abi::send(world, step)
    }

    fn check(&self, world: &World) {
        assert_same("candidates", &abi::candidates(world), &self.candidates());
        let lists = abi::lists(world);
        if !(self.stage.is_rewound && lists == Lists::default()) {
            assert_same("sensed", &lists.sensed, &self.lists.sensed);
            assert_same("forgotten", &lists.forgotten, &self.lists.forgotten);
            assert_same("lost", &lists.lost, &self.lists.lost);
        }
        for &npc in &self.named {
            assert_same(&format!("memories of {npc}"), &abi::memories(world, npc), &self.memories(npc));
        }
        // As text, in which NaN equals NaN.
        assert_eq!(format!("{:?}", abi::zones(world)), format!("{:?}", Vec::from_iter(self.zones.values())));
    }
}
