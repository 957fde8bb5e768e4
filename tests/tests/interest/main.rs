//! Interest management, by the rules of `docs/interest.md`, `docs/interest-settings.md` and `docs/regions.md`.
//!
//! A literal test runs in both precisions, on three worlds beside the model. Unless it says otherwise, its client is
//! number 0, whose pawn is human 0 at the origin, and its other entities are on the x axis.

#![allow(unsafe_code)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a call whose pointers are NULL or valid locals")]

mod abi;
mod audit;
mod authorisation;
mod carriers;
mod costs;
mod derived;
mod far;
mod foci;
#[allow(dead_code, reason = "some of it is only for the systems that have sensors")]
#[path = "../harness/mod.rs"]
mod harness;
mod hints;
mod histories;
mod lists;
mod model;
mod refusals;
mod regions;
mod rewinds;
mod script;
mod sets;
mod settings;
mod turns;
mod updates;
mod validation;
mod warnings;

use abi::Step;
use harness::*;
use lists::{Heard, Routes};
use model::Interest;
use settings::{DEFAULTS, Settings, tiers};

const NO_ID: u64 = PRESENCE_NO_ID;
const ALWAYS: u32 = PRESENCE_ENTITY_ALWAYS;
const FOCUS: u32 = PRESENCE_ENTITY_FOCUS;

const REMOVED: u32 = PRESENCE_LEFT_HUMAN_REMOVED;
const CLIENT_REMOVED: u32 = PRESENCE_LEFT_SENSOR_REMOVED;
const DISABLED: u32 = PRESENCE_LEFT_DISABLED;
const UNAUTHORISED: u32 = PRESENCE_LEFT_UNAUTHORISED;
const OUTSIDE: u32 = PRESENCE_LEFT_OUTSIDE;

/// By default, a tick so long evaluates every client.
const TURN: f64 = 0.25;
/// A tick so short is nobody's turn.
const INSTANT: f64 = 0.0;

/// The defaults, but that members leave as soon as they are beyond the exit margin.
const NO_LINGER: Settings = Settings { linger_seconds: 0.0, ..DEFAULTS };

fn client() -> Sheet {
    Sheet::new([0])
}

fn entity(id: u64) -> Sheet {
    Sheet::new([id])
}

fn point(centre: [f64; 3]) -> PresenceFocus {
    PresenceFocus { centre, ..PresenceFocus::default() }
}

/// Runs `test` on worlds that have these settings and nothing else.
fn with_settings(settings: Settings, test: impl Fn(&mut Rig<Interest>)) {
    for precision in Precision::BOTH {
        let mut rig = Rig::new(precision, 0);
        rig.take(settings);
        test(&mut rig);
    }
}

/// Runs `test` on worlds in which the client holds its pawn, after one tick that took no time.
fn with_pawn(settings: Settings, test: impl Fn(&mut Rig<Interest>)) {
    with_settings(settings, |rig| {
        rig.put(0, 0.0);
        rig.clients(client().all("pawn", 0u64));
        rig.expect(INSTANT, &[], &[0]);
        test(rig);
    });
}

impl Rig<Interest> {
    /// Takes a step, which may be refused, and gives how much of it was taken, which must be as in the model.
    #[track_caller]
    fn offer(&mut self, step: &Step) -> Option<u32> {
        abi::TAKEN.take();
        self.attempt(step).ok()?;
        let taken = abi::TAKEN.take();
        assert!(taken.iter().all(|&it| it == self.model.taken), "{step:?}: {taken:?}, not {}", self.model.taken);
        taken.first().copied()
    }

    #[track_caller]
    fn clients(&mut self, sheet: Sheet) {
        self.take(Step::Clients(sheet));
    }

    #[track_caller]
    fn entities(&mut self, sheet: Sheet) {
        self.take(Step::Entities(sheet));
    }

    /// Puts humans 1, 2 and so on along the x axis.
    #[track_caller]
    fn line(&mut self, x: &[f64]) {
        self.set(Rows::range(Humans, 1, x.len()).with(X, x.to_vec()));
    }

    /// Puts them at any points.
    #[track_caller]
    fn scatter(&mut self, points: &[[f64; 3]]) {
        self.set(Rows::range(Humans, 1, points.len()).at(points));
    }

    #[track_caller]
    fn board(&mut self, passenger: u64, carrier: u64) {
        self.entities(entity(passenger).all("carrier", carrier));
    }

    #[track_caller]
    fn foci(&mut self, foci: &[PresenceFocus]) -> u32 {
        self.offer(&Step::Foci(0, foci.to_vec())).unwrap()
    }

    #[track_caller]
    fn explicit(&mut self, ids: &[u64]) -> u32 {
        self.offer(&Step::Explicit(0, ids.to_vec())).unwrap()
    }

    /// Whether the hint was taken.
    #[track_caller]
    fn hint(&mut self, point: [f64; 3]) -> bool {
        self.offer(&Step::Hint(0, Some(point))).unwrap() == 1
    }

    /// Ticks, and gives the client's lists.
    #[track_caller]
    fn tick(&mut self, dt: f64) -> Heard {
        self.take(Call::Tick(dt));
        self.lists().into_iter().find(|it| it.client == 0).unwrap_or_default()
    }

    /// Ticks, and expects exactly these changes to the client's set.
    #[track_caller]
    fn expect(&mut self, dt: f64, despawns: &[(u64, u32)], spawns: &[u64]) {
        let heard = self.tick(dt);
        assert_eq!((&heard.despawns[..], &heard.spawns[..]), (despawns, spawns), "despawns and spawns");
    }

    /// Evaluates the client, and gives its set.
    #[track_caller]
    fn look(&mut self) -> Vec<u64> {
        self.take(Call::Tick(TURN));
        self.members(0)
    }

    /// Ticks, and gives the lists of regions and links.
    #[track_caller]
    fn route(&mut self, dt: f64) -> Routes {
        self.take(Call::Tick(dt));
        self.twins.each(|world| lists::routes(world))
    }

    fn lists(&mut self) -> Vec<Heard> {
        self.twins.each(|world| lists::heard(world))
    }

    fn members(&mut self, client: u64) -> Vec<u64> {
        self.twins.each(|world| lists::members(world, client))
    }
}
