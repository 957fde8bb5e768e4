//! Seeded random histories against the model.

use std::collections::BTreeSet;

use super::*;

struct History {
    dice: Dice,
    /// How many ids of NPCs there are to choose from.
    npcs: usize,
}

impl History {
    fn settings(&mut self, ids: Vec<u64>) -> Step {
        // A crowd in which NPCs see without end is too much for the model.
        let far = if self.npcs < 100 { INF } else { 12.0 };
        let columns: [(_, &[f64]); 9] = [
            ("forward_x", &[0.0, 1.0, -1.0, 0.3, 1e300]),
            ("forward_y", &[0.0, 0.0, 0.0, 1.0]),
            ("forward_z", &[0.0, 0.0, 1.0, -4.0, 1e-300]),
            ("cone", &[-1.0, -0.8, 0.0, 0.0, 0.6, 1.0]),
            ("range", &[0.0, 2.0, 3.0, 4.1, 5.0, 5.0, far]),
            ("listen_range", &[0.0, 3.0, 5.0, 7.3, far]),
            ("lost_range", &[0.0, 3.0, 5.0, 6.7, INF]),
            ("interval", &[0.0, 0.0, 0.1, 0.25, 0.5, 1.3, INF]),
            ("memory", &[0.0, 0.3, 0.5, 1.0, 2.0, 10.0, INF]),
        ];
        let sheet = self.dice.masked(Sheet::new(ids));
        Step::Set(columns.into_iter().fold(sheet, |sheet, (name, choices)| self.dice.maybe(sheet, name, choices)))
    }

    fn veto(&mut self) -> Veto {
        let random = &mut self.dice.random;
        let [npc_kinds, target_kinds] = [(); 2].map(|()| random.pick(&[0, 0, 1, 6, 1 << 63 | 1]));
        Veto { npc_kinds, target_kinds, callback: random.chance(0.4).then_some(random.bits() as u32) }
    }

    fn invalid(&mut self, ids: Vec<u64>) -> Step {
        let bad =
            [("range", -1.0), ("memory", NAN), ("cone", 1.5), ("forward_z", INF), ("kinds", 1.0), ("radius", NAN)];
        let (name, value) = self.dice.random.pick(&bad);
        let mut values = vec![1.0; ids.len()];
        values[self.dice.random.below(ids.len())] = value;
        let sheet = Sheet::new(ids).with(name, values);
        if name == "radius" { Step::SetZones(sheet) } else { Step::Set(sheet) }
    }

    /// Some calls that neither tick nor touch the veto.
    fn changes(&mut self) -> Vec<Step> {
        let (npcs, zones) = (self.dice.ids(self.npcs, self.npcs / 2), self.dice.ids(5, 2));
        match self.dice.random.below(40) {
            0..8 => vec![self.settings(npcs)],
            8 => vec![Step::Remove(npcs)],
            9..11 => vec![Step::Remove(npcs.clone()), self.settings(npcs)],
            11..16 => vec![Step::Noise(self.dice.ids(self.dice.humans, self.dice.humans / 2))],
            16..19 => {
                let radii = self.dice.picks(zones.len(), &[-1.0, 0.5, 2.0, 2.0, 3.0, 3.3, 5.0]);
                let sheet = self.dice.placed(zones, 0.7).with("radius", radii);
                vec![Step::SetZones(self.dice.maybe(sheet, "kinds", &[0, 1, 6, 1u64 << 63]))]
            }
            19 => vec![Step::RemoveZones(zones)],
            20 => vec![Step::RemoveZones(zones.clone()), Step::SetZones(Sheet::new(zones))],
            21 => vec![self.invalid(npcs)],
            _ => {
                let grain = self.dice.random.pick(&[1.0, 1.0, 0.37]);
                self.dice.core_calls(grain).into_iter().map(Step::Core).collect()
            }
        }
    }

    fn start(seed: u64, humans: usize, npcs: usize) -> (Self, [Step; 3]) {
        let mut history = Self { dice: Dice::new(seed, humans), npcs };
        let people = history.dice.people(&Vec::from_iter(Dice::pool(humans)), 1.0);
        let settings = history.settings(Dice::pool(npcs).collect());
        let noise = Step::Noise(history.dice.ids(humans, humans));
        (history, [people.into(), settings, noise])
    }

    /// Changes, among which a world may be rewound.
    fn stir(&mut self, rig: &mut Rig<Senses>, most: usize) {
        for _ in 0..self.dice.random.below(most + 1) {
            for step in self.changes() {
                _ = rig.attempt(&step);
                if self.dice.random.chance(0.08) {
                    let resolve = Step::Resolve(vec![0; rig.model.candidates().len()]);
                    let away = [step, resolve, Step::Remove(vec![0]), Call::Tick(0.7).into(), Step::Noise(vec![1])];
                    rig.model.stage().note("rewind", true);
                    rig.rewind(&mut self.dice.random, &away);
                }
            }
        }
    }

    fn frame(&mut self, rig: &mut Rig<Senses>) {
        self.stir(rig, 4);
        match self.dice.random.below(40) {
            0..5 => rig.take(Step::SetVeto(Some(self.veto()))),
            5 => rig.take(Step::SetVeto(None)),
            6..9 => rig.take(Call::SetMaxPairs(self.dice.random.below(rig.model.record_count() + 9) as u64)),
            9..20 => rig.take(Call::SetMaxPairs(0)),
            20 if self.npcs < 100 => {
                rig.take(Step::Remove(Dice::pool(self.npcs).collect()));
                (0..self.dice.random.below(4)).for_each(|_| rig.attempt_tick(self.dice.dt()));
                rig.take(self.settings(Dice::pool(self.npcs).collect()));
            }
            _ => {}
        }
        rig.attempt_tick(self.dice.dt());
        let count = rig.model.candidates().len();
        if count > 0 {
            self.stir(rig, 2);
            match self.dice.random.below(10) {
                0 => rig.attempt_tick(0.1),
                1 => rig.refuses(Step::Resolve(vec![0; count - 1]), INVALID, "candidates"),
                2 => rig.take(Step::SetVeto(self.dice.random.chance(0.5).then(|| self.veto()))),
                3..5 => {
                    rig.model.stage().note("rewind while candidates wait", true);
                    rig.rewind(&mut self.dice.random, &[Step::Resolve(vec![1; count]), Call::Tick(0.3).into()]);
                }
                _ => {}
            }
        }
        rig.take(Step::Resolve(self.dice.picks(count, &[0, 0, 0, 1, 255])));
    }
}

fn play(seed: u64, precision: Precision, humans: usize, npcs: usize, frames: usize) -> Tally {
    let (mut rig, (mut history, start)) = (Rig::<Senses>::new(precision, seed), History::start(seed, humans, npcs));
    start.into_iter().for_each(|step| rig.take(step));
    (0..frames).for_each(|_| history.frame(&mut rig));
    rig.model.stage().tally.clone()
}

#[test]
fn small_histories_match_the_model_after_every_call() {
    let history = |seed, precision| play(seed, precision, 6 + seed as usize % 5 * 9, 4 + seed as usize % 7, 100);
    for_each_seed(60, history, |tally| {
        tally.assert_effects(&["seen", "heard", "both", "unnoticed", "edge", "safe", "vetoed", "not asked"]);
        tally.assert_effects(&["lost at a look", "lost by removal", "found again", "aged out", "pooled id"]);
        tally.assert_effects(&["too many records", "too many members", "clock reset", "rewind"]);
        tally.assert_effects(&["tick while candidates wait", "rewind while candidates wait"]);
        tally.assert_effects(&["shift while candidates wait", "removal while candidates wait"]);
        assert!(tally.invalid_calls > 0);
    });
}

#[test]
fn a_crowd_that_threads_share_matches_the_model() {
    for_each_seed(
        1,
        |seed, precision| play(seed, precision, 12_000, 800, 8),
        |tally| {
            tally.assert_effects(&["seen", "heard", "lost at a look", "aged out"]);
            assert!(tally.threads_started > 0);
        },
    );
}

/// It needs no model: a host that applies the lists in their order must know exactly what the NPCs do.
#[test]
fn a_callback_and_polling_give_the_same_candidates_lists_and_state_and_the_lists_mirror_the_records() {
    let history = |seed, precision| {
        let ((mut history, start), mut tally) = (History::start(seed, 30, 8), Tally::default());
        let (mut called, mut polled, mut mirror) = (lone_world(precision), lone_world(precision), BTreeSet::new());
        let mut steps = start.to_vec();
        for _ in 0..100 {
            steps.extend(history.changes().into_iter().chain(history.changes()));
            let (veto, rule) = (history.veto(), history.dice.random.bits() as u32);
            steps.push(Call::Tick(history.dice.random.pick(&[0.0, 0.1, 0.5])).into());
            abi::send(&mut called, &Step::SetVeto(Some(Veto { callback: Some(rule), ..veto }))).unwrap();
            abi::send(&mut polled, &Step::SetVeto(Some(Veto { callback: None, ..veto }))).unwrap();
            steps.drain(..).for_each(|step| assert_eq!(abi::send(&mut called, &step), abi::send(&mut polled, &step)));

            let candidates = abi::candidates(&polled);
            abi::send(&mut polled, &Step::Resolve(abi::answers(rule, &candidates))).unwrap();
            tally.effects.insert(if candidates.is_empty() { "no candidates" } else { "candidates" });
            assert_eq!(abi::BATCHES.take(), Vec::from_iter(Some(candidates).filter(|it| !it.is_empty())));
            let lists = abi::lists(&called);
            assert_eq!((&lists, called.save()), (&abi::lists(&polled), polled.save()));

            assert!(lists.lost.iter().all(|pair| mirror.contains(pair)), "an unknown target was lost");
            assert!(lists.forgotten.iter().all(|pair| mirror.remove(pair)), "an unknown target was forgotten");
            mirror.extend(lists.sensed);
            let known = |npc| abi::memories(&called, npc).into_iter().map(move |it| (npc, it.target));
            assert_eq!(mirror, Dice::pool(8).flat_map(known).collect());
        }
        tally
    };
    for_each_seed(20, history, |tally| tally.assert_effects(&["candidates", "no candidates"]));
}
