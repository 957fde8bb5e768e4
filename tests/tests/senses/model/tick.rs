//! The model's tick. It first plans all that does not depend on the veto, and then carries the plan out.

use std::cmp::Ordering;

use super::*;

#[derive(Debug, Default)]
pub struct Plan {
    /// As they were at the tick, even after a shift.
    pub candidates: Vec<PresenceCandidate>,
    /// Each with whether it is put to the veto.
    sightings: Vec<(PresenceCandidate, bool)>,
    fates: BTreeMap<(u64, u64), Fate>,
}

/// What becomes of a record from an earlier tick.
#[derive(Clone, Copy, Debug)]
struct Fate {
    /// One of its two was removed, so a sighting makes a new record.
    is_cut: bool,
    /// This and the next hold unless it is refreshed.
    is_lost: bool,
    is_old: bool,
}

impl Plan {
    pub fn places(&mut self) -> impl Iterator<Item = &mut [f64; 3]> {
        self.sightings.iter_mut().map(|(it, _)| &mut it.to)
    }
}

fn has_kind(kinds: u64, human: &Human) -> bool {
    Masks { kinds, ..Masks::default() }.admit(human)
}

impl Npc {
    fn looks(&self, id: u64, before: f64, now: f64) -> bool {
        let phase = (id.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as f64 / 2f64.powi(32);
        let turn = |time: f64| (time / self.interval + phase).floor();
        now - before >= self.interval || turn(now) != turn(before)
    }

    fn faces(&self, d: [f64; 3]) -> bool {
        let largest = self.forward.iter().fold(0.0, |largest, along| along.abs().max(largest));
        let f = self.forward.map(|along| along / largest);
        largest == 0.0 || self.cone == -1.0 || dot(f, d) >= self.cone * (dot(f, f) * dot(d, d)).sqrt()
    }
}

impl Senses {
    fn reaches(&self, centre: [f64; 3], radius: f64, human: &Human) -> bool {
        self.stage.compare(centre, radius, human).is_some_and(Ordering::is_le)
    }

    fn protects(&self, zone: &PresenceSafeZone, human: &Human) -> bool {
        (is_somewhere(zone.position) && zone.realm == human.realm && has_kind(zone.kinds, human))
            && self.reaches(zone.position, zone.radius, human)
    }

    fn body(&self, npc: u64) -> Option<Human> {
        self.stage.kernel.human(npc).filter(|human| is_somewhere(human.position))
    }

    fn is_out_of_reach(&self, id: u64, npc: &Npc, target: u64) -> bool {
        let (Some(own), Some(target)) = (self.body(id), self.body(target)) else { return true };
        target.has(PRESENCE_HUMAN_DISABLED)
            || target.realm != own.realm
            || !self.reaches(own.position, npc.lost_range, &target)
    }

    pub(super) fn tick(&mut self, dt: f64) -> Result<(), PresenceStatus> {
        if self.waiting.is_some() || !(0.0..INF).contains(&dt) {
            self.stage.note("tick while candidates wait", self.waiting.is_some());
            return Err(INVALID);
        }
        let (before, now) = (self.clock, self.clock + dt.min(1e6));
        let mut noises = self.noises.clone();
        noises.retain(|id, time| now - *time <= 1.0 + 1e-6 && !self.frame.removed_humans.contains(id));
        noises.extend(self.frame.noises.iter().map(|&id| (id, now)));

        let (present, mut plan, mut effects) = (self.stage.present(), Plan::default(), BTreeSet::new());
        for (&id, npc) in self.npcs.iter().filter(|&(&id, npc)| npc.looks(id, before, now)) {
            let Some(own) = self.body(id) else { continue };
            for (target, human) in present.iter().filter(|it| it.0 != id && it.1.realm == own.realm) {
                let (from, to) = (own.position, human.position);
                if !npc.masks.admit(human) || !self.reaches(from, npc.range.max(npc.listen_range), human) {
                    continue;
                }
                let is_seen = self.reaches(from, npc.range, human) && npc.faces(minus(to, from));
                let is_heard = self.reaches(from, npc.listen_range, human) && noises.contains_key(target);
                let flags = u32::from(is_seen) * SEEN + u32::from(is_heard) * HEARD;
                let is_safe = flags != 0 && self.zones.values().any(|zone| self.protects(zone, human));
                effects.insert(if is_safe { "safe" } else { ["unnoticed", "seen", "heard", "both"][flags as usize] });
                if flags != 0 && !is_safe {
                    let is_asked =
                        self.veto.is_some_and(|it| has_kind(it.npc_kinds, &own) && has_kind(it.target_kinds, human));
                    let (npc_kind, target_kind) = (own.kind as u16, human.kind as u16);
                    let sighting =
                        PresenceCandidate { npc: id, target: *target, from, to, flags, npc_kind, target_kind };
                    plan.sightings.push((sighting, is_asked));
                    plan.candidates.extend(is_asked.then_some(sighting));
                    effects.extend((self.veto.is_some() && !is_asked).then_some("not asked"));
                    effects.extend(
                        (self.stage.compare(from, npc.range, human) == Some(Ordering::Equal)).then_some("edge"),
                    );
                }
            }
        }
        for (&(id, target), record) in &self.records {
            let is_gone = self.frame.removed_humans.contains(&target);
            let is_ended = self.frame.removed_npcs.contains(&id) || self.frame.removed_humans.contains(&id);
            let fate = match self.npcs.get(&id) {
                Some(npc) if !is_gone && !is_ended => Fate {
                    is_cut: false,
                    is_lost: npc.looks(id, before, now) && self.is_out_of_reach(id, npc, target),
                    is_old: now - record.time >= npc.memory * (1.0 - 1e-6),
                },
                _ => Fate { is_cut: true, is_lost: is_gone, is_old: true },
            };
            plan.fates.insert((id, target), fate);
        }

        let kept = plan.fates.iter().filter(|(_, fate)| !fate.is_old).map(|(&pair, _)| pair);
        let most = BTreeSet::from_iter(kept.chain(plan.sightings.iter().map(|(it, _)| (it.npc, it.target))));
        if most.len() as u64 > self.stage.max_pairs {
            self.stage.note("too many records", true);
            return Err(LIMIT);
        }
        let members = |zone| present.iter().filter(|(_, human)| self.protects(zone, human)).count();
        self.stage.tick(dt, self.zones.values().map(members).sum())?;

        self.stage.tally.effects.extend(effects);
        // A noise keeps the clock running in the tick in which it ends, too.
        self.clock = if self.npcs.is_empty() && noises.is_empty() && self.noises.is_empty() { 0.0 } else { now };
        self.stage.note("clock reset", self.clock < before);
        self.humans = BTreeSet::from_iter(self.stage.kernel.ids(Humans));
        (self.noises, self.frame, self.lists) = (noises, Frame::default(), Lists::default());
        let candidates = plan.candidates.clone();
        match self.veto.and_then(|veto| veto.callback) {
            None if !candidates.is_empty() => self.waiting = Some(plan),
            rule => self.finish(plan, &abi::answers(rule.unwrap_or(0), &candidates)),
        }
        Ok(())
    }

    pub(super) fn resolve(&mut self, vetoes: &[u8]) -> Result<(), PresenceStatus> {
        if vetoes.len() != self.candidates().len() {
            return Err(INVALID);
        }
        if let Some(plan) = self.waiting.take() {
            self.stage.note("removal while candidates wait", !self.frame.removed_humans.is_empty());
            self.finish(plan, vetoes);
        }
        Ok(())
    }

    fn finish(&mut self, plan: Plan, vetoes: &[u8]) {
        let mut vetoes = vetoes.iter();
        let passed = plan.sightings.iter().filter(|(_, is_asked)| !is_asked || vetoes.next() == Some(&0));
        let recorded = BTreeMap::from_iter(passed.map(|(it, _)| ((it.npc, it.target), it)));
        self.stage.note("vetoed", recorded.len() < plan.sightings.len());
        for (pair, fate) in plan.fates.into_iter().filter(|(pair, fate)| fate.is_cut || !recorded.contains_key(pair)) {
            let record = self.records.get_mut(&pair).unwrap();
            if fate.is_lost && record.flags & LOST == 0 {
                record.flags |= LOST;
                self.lists.lost.push(pair);
                self.stage.note(if fate.is_cut { "lost by removal" } else { "lost at a look" }, true);
            }
            if fate.is_old {
                self.records.remove(&pair);
                self.lists.forgotten.push(pair);
                self.stage.note(if recorded.contains_key(&pair) { "pooled id" } else { "aged out" }, true);
            }
        }
        for (pair, sighting) in recorded {
            let old = self.records.insert(pair, Record { place: sighting.to, time: self.clock, flags: sighting.flags });
            if old.is_none_or(|old| old.flags & LOST != 0) {
                self.lists.sensed.push(pair);
                self.stage.note("found again", old.is_some());
            }
        }
        self.stage.is_rewound = false;
    }
}
