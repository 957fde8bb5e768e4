//! Seeded random histories against the model, and under the audit.

use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::audit::Audit;
use crate::script::Script;

struct History {
    rig: Rig<Interest>,
    script: Script,
    audit: Audit,
    /// The chance of a rewind after each call.
    rewinds: f64,
}

impl History {
    fn start(seed: u64, precision: Precision, humans: usize, clients: usize) -> Self {
        let (mut rig, mut script) = (Rig::new(precision, seed), Script::new(seed, humans, clients));
        let everyone = Vec::from_iter(Dice::pool(humans));
        // Before the system's first call, time and shifts must not count. In f32, a million makes lengths coarse.
        let far = if precision == Precision::F32 { 5e4 } else { 1e9 };
        rig.take(script.dice.shift([1.0, 1.0, 1.0, far][seed as usize % 4]));
        rig.take(script.dice.people(&everyone, 1.0));
        (0..seed % 3).for_each(|_| rig.take(Call::Tick(0.3)));
        rig.take(script.settings());
        rig.take(script.entities(everyone.clone(), 1.0));
        _ = rig.attempt(&script.boarding(everyone[..humans / 4].to_vec()));
        rig.take(script.client_rows(Dice::pool(clients).collect(), 1.0));
        Self { rig, script, audit: Audit::default(), rewinds: if seed % 9 == 8 { 0.5 } else { 0.04 } }
    }

    /// Takes one world away by these steps and a few more, and then back.
    fn rewind(&mut self, mut away: Vec<Step>) {
        away.extend([Step::RemoveClients(vec![0]), Call::Remove(Humans, vec![1]).into(), Call::Tick(0.7).into()]);
        away.extend([self.script.settings().into(), self.script.wish(1)]);
        self.rig.rewind(&mut self.script.dice.random, &away);
    }

    /// Changes, among which a world may be rewound.
    fn stir(&mut self, most: usize) {
        for _ in 0..self.script.dice.random.below(most + 1) {
            for step in self.script.changes(&self.rig.model) {
                self.rig.offer(&step);
                if self.script.dice.random.chance(self.rewinds) {
                    self.rig.model.stage().note("rewind before a tick", true);
                    self.rewind(vec![step]);
                }
            }
        }
    }

    fn tick(&mut self, dt: f64) {
        let number = self.rig.model.number();
        self.rig.attempt_tick(dt);
        if self.rig.model.number() > number {
            self.audit.follow(&mut self.rig);
        }
    }

    fn frame(&mut self, changes: usize) {
        self.stir(changes);
        let random = &mut self.script.dice.random;
        match random.below(20) {
            0 => self.rig.take(Call::SetMaxPairs(self.rig.model.pairs().saturating_sub(2) + random.below(5) as u64)),
            1..10 if self.rig.model.stage().max_pairs != u64::MAX => self.rig.take(Call::SetMaxPairs(0)),
            _ => {}
        }
        let dt = if random.chance(0.3) { random.between(0.0, 0.1) } else { self.script.dice.dt() };
        self.tick(dt);
        if self.script.dice.random.chance(self.rewinds) {
            self.rig.model.stage().note("rewind after a tick", true);
            self.rewind(Vec::new());
        }
    }

    /// Removes the clients, and lets all lingers run out.
    fn end(mut self) -> Tally {
        self.rig.take(Call::SetMaxPairs(0));
        self.rig.take(Step::RemoveClients(Dice::pool(self.script.clients).collect()));
        (0..3).for_each(|_| self.tick(100.0));
        assert!(self.audit.is_settled(), "something that began has not ended");
        self.rig.model.stage().tally.clone()
    }
}

#[test]
fn small_histories_match_the_model_after_every_call() {
    let history = |seed, precision| {
        let mut history = History::start(seed, precision, 8 + seed as usize % 5 * 10, 2 + seed as usize % 7);
        (0..80).for_each(|_| history.frame(4));
        history.end()
    };
    for_each_seed(60, history, |tally| {
        tally.assert_effects(&["edge", "margin", "lingered", "came back", "always", "owned", "explicit"]);
        tally.assert_effects(&["lead", "pulled hint", "early hint", "hint without a pawn", "box", "owned focus"]);
        tally.assert_effects(&["too many foci", "turn", "evaluation after a call", "despawn between evaluations"]);
        tally.assert_effects(&["evaluation for a member's carrier", "evaluation for a far entity's carrier"]);
        tally.assert_effects(&[
            "nested passenger",
            "hidden carrier",
            "kept by a passenger",
            "changed carriers",
            "cycle",
        ]);
        tally.assert_effects(&["set down while lingering"]);
        tally.assert_effects(&["despawns out of id order", "spawns out of id order", "updates out of id order"]);
        tally.assert_effects(&["capped for speed", "never due", "pooled id", "pooled client", "pooled far id"]);
        tally.assert_effects(&["moved up", "moved down", "far margin", "far tie", "far leave between evaluations"]);
        tally.assert_effects(&["region dropped", "region needed again", "new owner", "dropped with a new owner"]);
        tally.assert_effects(&["link closed", "link used again", "resync", "crowded"]);
        tally.assert_effects(&["too many pairs", "rewind before a tick", "rewind after a tick"]);
        let reasons = [REMOVED, CLIENT_REMOVED, REMOVED | CLIENT_REMOVED, DISABLED, UNAUTHORISED];
        let reasons = Vec::from_iter(reasons.into_iter().chain([DISABLED | UNAUTHORISED, OUTSIDE]));
        assert_eq!(Vec::from_iter(tally.leaves.keys().copied()), reasons);
        assert!(tally.invalid_calls > 0);
    });
}

/// Here most ticks evaluate few clients or none, and little changes but places.
#[test]
fn walks_at_sixty_ticks_a_second_match_the_model() {
    let history = |seed, precision| {
        let mut history = History::start(seed, precision, 150, 6);
        for number in 0..150 {
            history.rig.take(history.script.walk(&history.rig.model, 0.25));
            history.stir(usize::from(number % 5 == 0));
            history.tick(1.0 / 60.0);
        }
        history.end()
    };
    for_each_seed(4, history, |tally| tally.assert_effects(&["turn", "margin", "came back", "capped for speed"]));
}

/// Cells split and merge here, and hundreds of entities have radii of their own.
#[test]
fn histories_of_a_town_match_the_model() {
    let history = |seed, precision| {
        let mut history = History::start(seed, precision, 600 + seed as usize % 3 * 300, 20);
        (0..25).for_each(|_| history.frame(4));
        history.end()
    };
    for_each_seed(3, history, |tally| {
        tally.assert_effects(&["margin", "lingered", "nested passenger", "moved up", "moved down", "pooled id"]);
        tally.assert_effects(&["far margin", "box", "rewind before a tick"]);
    });
}

#[test]
fn a_crowd_that_threads_share_matches_the_model() {
    let history = |seed, precision| {
        let mut history = History::start(seed, precision, 5000, 200);
        history.rig.take(Settings {
            linger_seconds: 0.3,
            far_max_entities: 9,
            max_foci: 4,
            ..history.script.settings()
        });
        (0..8).for_each(|_| history.frame(6));
        history.end()
    };
    for_each_seed(1, history, |tally| {
        tally.assert_effects(&["lingered", "nested passenger", "owned focus", "moved up", "turn"]);
        assert!(tally.threads_started > 0);
    });
}

#[test]
fn no_flood_of_hints_foci_and_explicit_ids_gets_anything_unauthorised_listed() {
    let history = |seed, precision| {
        let mut history = History::start(seed, precision, 30, 3);
        for _ in 0..30 {
            let sheet = history.script.dice.masked(Sheet::new(0..3).all("hint_mode", PRESENCE_HINT_FREE));
            history.rig.clients(sheet.with("deny", history.script.dice.picks(3, &[1u8, 2, 4])));
            (0..12).for_each(|turn| _ = history.rig.offer(&history.script.wish(turn % 3)));
            history.frame(2);
        }
        history.end()
    };
    for_each_seed(8, history, |tally| {
        tally.assert_effects(&["explicit", "box", "hidden carrier", "far leave between evaluations"]);
        assert!(tally.leaves[&UNAUTHORISED] > 100);
    });
}

static JOBS: AtomicUsize = AtomicUsize::new(0);

unsafe extern "C" fn in_reverse(_: *mut c_void, count: u32, job: PresenceJob, context: *mut c_void) {
    JOBS.fetch_add(count as usize, Ordering::Relaxed);
    (0..count).rev().for_each(|index| unsafe { job(context, index) });
}

/// Nothing is set before the later ticks, so their jobs can only be those of interest management.
#[test]
fn evaluations_are_shared_out_as_jobs_and_their_order_changes_nothing() {
    let configs = [Config::with_threads(1), Config { parallel_for: Some(in_reverse), ..Config::with_threads(4) }];
    let [alone, shared] = configs.map(|config| {
        let (mut world, mut script) = (World::new(config), Script::new(1, 6000, 300));
        let everyone = Vec::from_iter(Dice::pool(6000));
        let steps = [
            script.dice.people(&everyone, 1.0).into(),
            script.settings().into(),
            script.entities(everyone, 1.0),
            script.client_rows(Dice::pool(300).collect(), 1.0),
            Call::Tick(0.1).into(),
            Call::Tick(0.1).into(),
        ];
        steps.iter().for_each(|step| abi::send(&mut world, step).unwrap());
        JOBS.store(0, Ordering::Relaxed);
        world.call(&Call::Tick(2.0)).unwrap();
        (lists::heard(&world), lists::routes(&world), world.save())
    });
    assert!(JOBS.load(Ordering::Relaxed) > 0);
    assert!(alone == shared);
}
