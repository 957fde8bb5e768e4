//! Seeded random histories against the model.

use super::*;

const BOARDS: usize = 6;

struct History {
    rig: Rig<Devices>,
    dice: Dice,
    /// How many ids of devices there are to choose from.
    devices: usize,
}

impl History {
    fn rows(&mut self, ids: Vec<u64>) -> Step {
        let (salt, chance) = (self.dice.random.bits(), self.dice.random.pick(&[0.0, 0.2, 0.5]));
        let flags = Vec::from_iter(ids.iter().map(|&id| {
            let motion = self.rig.model.flags(id).unwrap_or((salt >> (id % 64)) as u32) & MOTION;
            motion | if self.dice.random.chance(chance) { REPLICA } else { 0 }
        }));
        let sheet = self.dice.placed(ids, 0.7);
        let sheet = self.dice.masked(sheet);
        let sheet = match self.dice.random.below(3) {
            0 => self.dice.maybe(sheet, "setting", &[0u8, 1, 3, 5, 255]),
            1 => self.dice.maybe(sheet, "setting", &[-3, 2, 4, 5]),
            _ => self.dice.maybe(sheet, "setting", &[NAN, -INF, 0.9, 2.999_999_999, 3.5, 5.0, 5.0]),
        };
        let sheet = self.dice.maybe(sheet, "cell_size", &[0.5, 1.0, 2.0, 3.0, 4.0, 4.0, 7.5]);
        let sheet = self.dice.maybe(sheet, "quantity", &[0, 0, 1, 2, u32::MAX]);
        Step::Set(if self.dice.random.chance(0.5) { sheet.with("flags", flags) } else { sheet })
    }

    /// Some calls that do not tick. Many are invalid by chance, such as a write to a replica.
    fn changes(&mut self) -> Vec<Step> {
        let (ids, boards) = (self.dice.ids(self.devices, self.devices / 2), self.dice.ids(BOARDS, 2));
        let (links, random) = (self.dice.ids(self.devices, 4), &mut self.dice.random);
        match random.below(44) {
            0..8 => vec![self.rows(ids)],
            8 => vec![Step::Remove(ids)],
            9..11 => vec![Step::Remove(ids.clone()), self.rows(ids)],
            11..14 => {
                let logic = random.pick(&[SETTING, SETTING, SETTING, SETTING, QUANTITY, ACTIVATE, 0]);
                vec![Step::Write(ids[0], logic, random.pick(&[NAN, -0.5, 1.9, 3.0, 5.0, 245.0, INF]))]
            }
            14..17 => vec![Step::Turn(ids[0], random.below(5) as u32)],
            17..20 => vec![Step::SetBoard(boards[0], links[1..].to_vec())],
            20..24 => vec![Step::SetPower(boards, random.pick(&[0, 0, 1, 1, 1, 2]))],
            24 => vec![Step::RemoveBoards(boards.clone()), Step::SetBoard(boards[0], links)],
            25 => vec![Step::RemoveBoards(boards)],
            26 => vec![Sheet::new(ids).all("setting", 1u8).all("flags", random.below(5) as u8).into()],
            27 => vec![Sheet::new(ids).all("x", 0.0).all("cell_size", random.pick(&[0.0, NAN, 2e12])).into()],
            _ => {
                let grain = random.pick(&[0.5, 1.0, 12.0]);
                self.dice.core_calls(grain).into_iter().map(Step::Core).collect()
            }
        }
    }

    fn perhaps_rewind(&mut self) {
        if self.dice.random.chance(0.08) {
            let away = [self.changes(), vec![Call::Tick(0.1).into()], self.changes()].concat();
            self.rig.model.stage().note("rewind", true);
            self.rig.rewind(&mut self.dice.random, &away);
        }
    }

    fn frame(&mut self) {
        for _ in 0..self.dice.random.below(6) {
            for step in self.changes() {
                _ = self.rig.attempt(&step);
                self.perhaps_rewind();
            }
        }
        match self.dice.random.below(12) {
            0 => self.rig.take(Call::SetMaxPairs(self.dice.random.below(self.dice.humans) as u64)),
            1..5 => self.rig.take(Call::SetMaxPairs(0)),
            _ => {}
        }
        let undecided = self.rig.model.undecided();
        if !undecided.is_empty() {
            self.rig.take(Sheet::new(undecided));
        }
        self.rig.attempt_tick(self.dice.dt());
        self.perhaps_rewind();
    }
}

fn play(seed: u64, precision: Precision, humans: usize, devices: usize, frames: usize) -> Tally {
    let mut history = History { rig: Rig::new(precision, seed), dice: Dice::new(seed, humans), devices };
    let History { rig, dice, .. } = &mut history;
    rig.take(dice.people(&Vec::from_iter(Dice::pool(humans)), 1.0));
    let flags = dice.picks(devices, &[0, 0, MOTION]);
    rig.take(dice.placed(Dice::pool(devices).collect(), 1.0).with("flags", flags));
    Dice::pool(BOARDS).for_each(|board| rig.take(Step::SetBoard(board, dice.ids(devices, 3))));
    (0..frames).for_each(|_| history.frame());
    history.rig.model.stage().tally.clone()
}

#[test]
fn small_histories_match_the_model_after_every_call() {
    let history = |seed, precision| play(seed, precision, 6 + seed as usize % 5 * 12, 4 + seed as usize % 7, 100);
    for_each_seed(60, history, |tally| {
        tally.assert_effects(&["sphere", "cell", "replica", "replica of a cell", "update", "dropped update"]);
        tally.assert_effects(&["on the edge", "on an upper face", "in a shifted cell", "signal", "withheld signal"]);
        tally.assert_effects(&["too many members", "rewind"]);
        assert!(tally.invalid_calls > 0);
    });
}

#[test]
fn a_crowd_that_threads_share_matches_the_model() {
    let history = |seed, precision| play(seed, precision, 12_000, 600, 8);
    for_each_seed(1, history, |tally| {
        tally.assert_effects(&["sphere", "cell", "on the edge", "on an upper face", "signal"]);
        assert!(tally.threads_started > 0);
    });
}
