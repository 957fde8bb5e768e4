//! The model's tick. It works out the next state beside the last, so one that is refused changes nothing.

use std::cell::RefCell;
use std::cmp::Reverse;

use super::*;

/// All that a tick leaves behind.
#[derive(Debug, Default)]
pub struct Outcome {
    pub clock: f64,
    pub number: u64,
    /// For the sake of their carriers.
    entities: BTreeMap<u64, Entity>,
    pub held: BTreeMap<u64, Held>,
    pub network: regions::Network,
    pub heard: Vec<Heard>,
    pub routes: Routes,
    pub evaluations: u64,
}

impl Outcome {
    pub fn pairs(&self) -> u64 {
        self.held.values().map(|held| (held.members.len() + held.far.len()) as u64).sum()
    }
}

/// An entity as a tick sees it.
#[derive(Debug)]
pub struct Seen {
    pub id: u64,
    pub human: Human,
    pub values: Entity,
    /// From its own outward.
    pub carriers: Vec<u64>,
    /// Its outermost carrier's, or its own. `None` is nowhere.
    pub place: Option<[f64; 3]>,
    pub realm: u64,
    pub has_changed_carriers: bool,
}

/// A tick in the making.
pub struct Tick<'m> {
    pub model: &'m Interest,
    pub settings: &'m Settings,
    pub dt: f64,
    pub now: f64,
    pub number: u64,
    pub seen: BTreeMap<u64, Seen>,
    effects: RefCell<BTreeSet<&'static str>>,
}

fn golden(value: u64) -> u64 {
    value.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32
}

fn bit_if(holds: bool, bit: u32) -> u32 {
    if holds { bit } else { 0 }
}

impl Interest {
    pub(super) fn tick(&mut self, dt: f64) -> Result<(), PresenceStatus> {
        if !(dt.is_finite() && dt >= 0.0) {
            return Err(INVALID);
        }
        let (outcome, effects) = if self.is_started { Tick::new(self, dt).run() } else { Default::default() };
        if outcome.pairs() > self.stage.max_pairs {
            self.stage.note("too many pairs", true);
            return Err(LIMIT);
        }
        self.stage.tick(dt, 0)?;
        self.stage.tally.effects.extend(effects);
        (self.last, self.frame) = (outcome, Frame::default());
        Ok(())
    }

    fn see(&self, id: u64) -> Seen {
        let is_removed = |id| self.frame.removed_humans.contains(&id);
        let carrier_then = carriers(&self.last.entities, id).next();
        let carriers = Vec::from_iter(carriers(&self.entities, id));
        let outermost = self.human(*carriers.last().unwrap_or(&id)).unwrap();
        Seen {
            id,
            human: self.human(id).unwrap(),
            values: self.entities.get(&id).copied().unwrap_or_default(),
            carriers,
            place: Some(outermost.position).filter(|&position| is_somewhere(position)),
            realm: outermost.realm,
            has_changed_carriers: !is_removed(id)
                && (self.carrier(id) != carrier_then || carrier_then.is_some_and(is_removed)),
        }
    }
}

impl<'m> Tick<'m> {
    fn new(model: &'m Interest, dt: f64) -> Self {
        let seen = model.stage.kernel.ids(Humans).into_iter().map(|id| (id, model.see(id))).collect();
        let (now, number) = (model.last.clock + dt.min(1e6), model.last.number + 1);
        Self { model, settings: &model.settings, dt, now, number, seen, effects: RefCell::default() }
    }

    /// Notes that a rule was reached, if it was, and passes that on.
    pub fn note(&self, effect: &'static str, has_happened: bool) -> bool {
        if has_happened {
            self.effects.borrow_mut().insert(effect);
        }
        has_happened
    }

    fn run(self) -> (Outcome, BTreeSet<&'static str>) {
        let (model, nothing) = (self.model, Held::default());
        let mut next =
            Outcome { clock: self.now, number: self.number, entities: model.entities.clone(), ..Outcome::default() };
        for &id in BTreeSet::from_iter(model.clients.keys().chain(model.last.held.keys())) {
            let before = model.last.held.get(&id).unwrap_or(&nothing);
            let kept = self.kept(id, before);
            let after = match model.clients.get(&id) {
                Some(client) if self.is_evaluated(id, before) => Some(self.evaluate(id, client, &kept)),
                _ => None,
            };
            next.evaluations += u64::from(after.is_some());
            next.heard.push(self.heard(id, before, &kept, after.as_ref()));
            next.held.extend(model.clients.contains_key(&id).then(|| (id, after.unwrap_or(kept))));
        }
        (next.network, next.routes) = self.route(&next.held);
        (next, self.effects.take())
    }

    fn is_evaluated(&self, id: u64, held: &Held) -> bool {
        let (before, interval) = (self.model.last.clock, 1.0 / self.settings.eval_hz);
        let round = |time: f64| (time / interval + golden(id) as f64 / 2f64.powi(32)).floor();
        let has_changed = |id| self.seen.get(id).is_some_and(|it| it.has_changed_carriers);
        self.now - before >= interval
            || self.note("turn", round(self.now) != round(before))
            || self.note("evaluation after a call", self.model.frame.stirred.contains(&id))
            || self.note("evaluation for a member's carrier", held.members.keys().any(has_changed))
            || self.note("evaluation for a far entity's carrier", held.far.iter().any(has_changed))
    }

    /// Why a client cannot hold an entity that it held, whatever an evaluation would say, or 0.
    fn ban(&self, client: u64, id: u64) -> u32 {
        let frame = &self.model.frame;
        let removal = bit_if(frame.removed_humans.contains(&id), REMOVED)
            | bit_if(frame.removed_clients.contains(&client), CLIENT_REMOVED);
        if removal != 0 {
            return removal;
        }
        let (client, seen) = (&self.model.clients[&client], &self.seen[&id]);
        let is_covered = self.note("hidden carrier", !self.sees_carriers(client, seen));
        bit_if(seen.human.has(PRESENCE_HUMAN_DISABLED), DISABLED)
            | bit_if(!client.masks.admit(&seen.human) || is_covered, UNAUTHORISED)
    }

    fn kept(&self, client: u64, before: &Held) -> Held {
        let mut kept = before.clone();
        kept.members.retain(|&id, _| self.ban(client, id) == 0);
        kept.far.retain(|&id| self.ban(client, id) == 0);
        kept
    }

    fn heard(&self, client: u64, before: &Held, kept: &Held, evaluated: Option<&Held>) -> Heard {
        let after = evaluated.unwrap_or(kept);
        let stays = |id: &u64| kept.members.contains_key(id) && after.members.contains_key(id);
        let stays_far = |id: &u64| kept.far.contains(id) && after.far.contains(id);
        let moves_up = |id: &u64| self.note("moved up", kept.far.contains(id) && after.members.contains_key(id));
        let reason = |id| Some(self.ban(client, id)).filter(|&ban| ban != 0).unwrap_or(OUTSIDE);
        let is_due = |id: &u64| match after.members[id].divisor as u64 {
            0 => false,
            divisor => self.number % divisor == golden(id ^ (id >> 32)) % divisor,
        };
        let mut heard = Heard {
            client,
            despawns: before.members.keys().filter(|id| !stays(id)).map(|&id| (id, reason(id))).collect(),
            far_leaves: before.far.iter().copied().filter(|id| !stays_far(id) && !moves_up(id)).collect(),
            spawns: after.members.keys().copied().filter(|id| !stays(id)).collect(),
            far_enters: after.far.iter().copied().filter(|id| !stays_far(id)).collect(),
            updates: after.members.keys().copied().filter(is_due).collect(),
            far_updates: after.far.iter().copied().filter(|id| evaluated.is_some() && stays_far(id)).collect(),
        };
        heard.despawns.sort_by_key(|&(id, _)| Reverse(carriers(&self.model.last.entities, id).count()));
        heard.spawns.sort_by_key(|id| self.seen[id].carriers.len());
        heard.updates.sort_by_key(|id| after.members[id].divisor);

        self.note("despawns out of id order", !heard.despawns.is_sorted());
        self.note("spawns out of id order", !heard.spawns.is_sorted());
        self.note("updates out of id order", !heard.updates.is_sorted());
        self.note("despawn between evaluations", evaluated.is_none() && !heard.despawns.is_empty());
        self.note("far leave between evaluations", evaluated.is_none() && !heard.far_leaves.is_empty());
        self.note("pooled id", heard.despawns.iter().any(|it| it.1 == REMOVED && after.members.contains_key(&it.0)));
        self.note("pooled client", heard.despawns.iter().any(|it| it.1 == CLIENT_REMOVED) && evaluated.is_some());
        self.note("pooled far id", heard.far_leaves.iter().any(|id| after.far.contains(id)));
        self.note("moved down", heard.far_enters.iter().any(|id| kept.members.contains_key(id)));
        heard
    }
}
