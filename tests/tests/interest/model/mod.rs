//! The rules of the manual by brute force. It shares no code with the library: keep it plain enough to check by eye.

mod calls;
mod foci;
mod regions;
mod sets;
pub mod settings;
mod tick;

use std::collections::{BTreeMap, BTreeSet};

use super::*;

#[derive(Clone, Copy, Debug, Default)]
struct Entity {
    radius: f64,
    far_tier_radius: f64,
    speed: f64,
    priority: u32,
    carrier: Option<u64>,
    owner: Option<u64>,
    flags: u32,
}

#[derive(Clone, Debug, Default)]
struct Client {
    pawn: Option<u64>,
    velocity: [f64; 3],
    scale: f64,
    hint_mode: u32,
    masks: Masks,
    foci: Vec<PresenceFocus>,
    explicit: Vec<u64>,
    hint: Option<[f64; 3]>,
    /// When the last hint was taken.
    hinted: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    divisor: i32,
    lingers_since: Option<f64>,
}

/// What a tick left a client with.
#[derive(Clone, Debug, Default)]
struct Held {
    members: BTreeMap<u64, Member>,
    far: BTreeSet<u64>,
    needs: BTreeSet<regions::Region>,
}

/// What has happened since the last tick.
#[derive(Debug, Default)]
struct Frame {
    removed_humans: BTreeSet<u64>,
    removed_clients: BTreeSet<u64>,
    /// The clients that the next tick evaluates out of turn.
    stirred: BTreeSet<u64>,
}

#[derive(Debug)]
pub struct Interest {
    stage: Stage,
    pub settings: Settings,
    entities: BTreeMap<u64, Entity>,
    clients: BTreeMap<u64, Client>,
    owners: BTreeMap<regions::Region, u64>,
    frame: Frame,
    /// Whether a call of the system has succeeded.
    is_started: bool,
    shifts: [f64; 3],
    /// The ids that have ever been clients.
    named: BTreeSet<u64>,
    /// What the last call that may take only some of its input took.
    pub taken: u32,
    last: tick::Outcome,
}

fn has_passed(now: f64, since: f64, seconds: f64) -> bool {
    now - since >= seconds * (1.0 - 1e-6)
}

fn plus(one: [f64; 3], other: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|axis| one[axis] + other[axis])
}

/// The carriers above an entity, from its own outward. Around a cycle they never end.
fn carriers(entities: &BTreeMap<u64, Entity>, id: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(id), |id| entities.get(id)?.carrier).skip(1)
}

impl Interest {
    /// As it was last set.
    pub fn carrier(&self, id: u64) -> Option<u64> {
        carriers(&self.entities, id).next()
    }

    /// As they were last set.
    pub fn masks(&self, client: u64) -> Option<Masks> {
        self.clients.get(&client).map(|client| client.masks)
    }

    pub fn human(&self, id: u64) -> Option<Human> {
        self.stage.kernel.human(id)
    }

    /// The last tick's.
    pub fn number(&self) -> u64 {
        self.last.number
    }

    /// In all sets and far tiers together.
    pub fn pairs(&self) -> u64 {
        self.last.pairs()
    }

    pub fn subscribed(&self) -> Vec<PresenceRegion> {
        self.last.network.subscribed()
    }
}

impl System for Interest {
    type Step = Step;

    fn new(stage: Stage) -> Self {
        let (entities, clients, owners, frame, is_started, shifts, named, taken, last) = Default::default();
        Self { stage, settings: DEFAULTS, entities, clients, owners, frame, is_started, shifts, named, taken, last }
    }

    fn stage(&mut self) -> &mut Stage {
        &mut self.stage
    }

    fn apply(&mut self, step: &Step) -> Result<(), PresenceStatus> {
        match step {
            Step::Core(Call::Tick(dt)) => return self.tick(*dt),
            Step::Core(call) => return self.call(call),
            Step::Configure(settings) => self.configure(settings)?,
            Step::Entities(sheet) => self.set_entities(sheet)?,
            Step::Clients(sheet) => self.set_clients(sheet)?,
            Step::RemoveClients(ids) => self.remove_clients(ids),
            Step::Foci(client, foci) => self.taken = self.set_foci(*client, foci)? as u32,
            Step::Explicit(client, ids) => self.taken = self.set_explicit(*client, ids)? as u32,
            Step::Hint(client, point) => self.taken = self.hint(*client, *point)?.into(),
            Step::Owners(regions) => self.set_owners(regions)?,
        }
        self.is_started = true;
        Ok(())
    }

    fn send(world: &mut World, step: &Step) -> Result<(), Failure> {
        abi::send(world, step)
    }

    fn check(&self, world: &World) {
        assert_eq!(lists::settings_in_use(world), self.settings);
        let (heard, routes) = (lists::heard(world), lists::routes(world));
        if !(self.stage.is_rewound && heard.is_empty() && routes == Routes::default()) {
            assert_same("lists", &heard, &self.last.heard);
            assert_same("subscribes", &routes.subscribes, &self.last.routes.subscribes);
            assert_same("unsubscribes", &routes.unsubscribes, &self.last.routes.unsubscribes);
            assert_same("crowded", &routes.crowded, &self.last.routes.crowded);
            assert_eq!(routes, self.last.routes, "of the library, and of the model");
        }
        if !self.stage.is_rewound {
            let stats = lists::stats(world);
            assert_eq!((stats.evaluations, stats.members), (self.last.evaluations, self.pairs()), "the statistics");
        }
        let nothing = Held::default();
        for &client in &self.named {
            let held = self.last.held.get(&client).unwrap_or(&nothing);
            assert_same("members", &lists::members(world, client), &Vec::from_iter(held.members.keys().copied()));
            assert_same("far tier", &lists::far(world, client), &Vec::from_iter(held.far.iter().copied()));
        }
        assert_same("regions", &lists::regions(world), &self.subscribed());
        assert_same("links", &lists::links(world), &self.last.network.links());
    }
}
