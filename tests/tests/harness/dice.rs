//! The random values and the calls of the core that histories are made of.

use presence_tests::{Random, Values};

use super::*;

pub struct Dice {
    pub random: Random,
    /// How many ids of humans there are to choose from.
    pub humans: usize,
    /// Half the edge of the square in which things stand.
    extent: f64,
    /// The sum of the shifts so far.
    origin: [f64; 3],
}

impl Dice {
    pub fn new(seed: u64, humans: usize) -> Self {
        Self { random: Random::new(seed), humans, extent: 1.2 * (humans as f64).sqrt(), origin: [0.0; 3] }
    }

    /// The first `count` ids, of which every fifth is at the top of the range.
    pub fn pool(count: usize) -> impl Iterator<Item = u64> {
        (0..count as u64).map(|index| if index % 5 == 4 { u64::MAX - index / 5 } else { index })
    }

    /// Up to `most` of the first `pool` ids, in any order and with repeats.
    pub fn ids(&mut self, pool: usize, most: usize) -> Vec<u64> {
        let pool = Vec::from_iter(Self::pool(pool));
        let count = self.random.within(1..most + 1);
        self.picks(count, &pool)
    }

    pub fn picks<T: Copy>(&mut self, count: usize, choices: &[T]) -> Vec<T> {
        (0..count).map(|_| self.random.pick(choices)).collect()
    }

    /// Most are whole, so that they fall on edges and grid lines. All survive a shift by halves without rounding.
    fn coordinates(&mut self, count: usize, axis: usize) -> Vec<f64> {
        let extent = if axis == 1 { 2.0 } else { self.extent };
        let one = |_| match (self.random.below(100), self.random.between(-extent, extent)) {
            (0, _) => self.random.pick(&[NAN, INF, -2e18]),
            (1..70, value) => value.round() + self.origin[axis],
            (_, value) => (value * 1024.0).round() / 1024.0 + self.origin[axis],
        };
        (0..count).map(one).collect()
    }

    /// Gives a sheet a column of these choices, or leaves it out.
    pub fn maybe<T: Copy>(&mut self, sheet: Sheet, name: &'static str, choices: &[T]) -> Sheet
    where
        Values: From<Vec<T>> + From<[T; 1]>,
    {
        let values = self.picks(sheet.ids.len(), choices);
        match self.random.below(8) {
            0 => sheet.all(name, values[0]),
            1..3 => sheet.with(name, values),
            _ => sheet,
        }
    }

    /// Rows with each coordinate at this chance, and perhaps realms.
    pub fn placed(&mut self, ids: Vec<u64>, chance: f64) -> Sheet {
        let (count, mut sheet) = (ids.len(), Sheet::new(ids));
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            if self.random.chance(chance) {
                sheet = sheet.with(name, self.coordinates(count, axis));
            }
        }
        self.maybe(sheet, "realm", &[0, 0, 0, 0, u64::MAX])
    }

    pub fn masked(&mut self, sheet: Sheet) -> Sheet {
        let sheet = self.maybe(sheet, "kinds", &[0, 0, 3, 5, 1u64 << 63 | 1]);
        ["allow", "require", "deny"].into_iter().fold(sheet, |it, name| self.maybe(it, name, &[0u8, 0, 0, 0, 0, 1, 6]))
    }

    /// Humans with each column at this chance.
    pub fn people(&mut self, ids: &[u64], chance: f64) -> Call {
        let count = ids.len();
        let columns: [(_, Values); 8] = [
            (X, self.coordinates(count, 0).into()),
            (Y, self.coordinates(count, 1).into()),
            (Z, self.coordinates(count, 2).into()),
            (Access, self.picks(count, &[0u8, 1, 2, 6, 7]).into()),
            (Flags, self.picks(count, &[0, 0, 0, 0, 0, 0, PRESENCE_HUMAN_DISABLED, PRESENCE_HUMAN_TELEPORTED]).into()),
            (BodyRadius, self.picks(count, &[0.0, 0.0, 0.0, 0.3, 1.1]).into()),
            (Realm, self.picks(count, &[0, 0, 0, 0, 0, u64::MAX]).into()),
            (Kind, self.picks(count, &[0u8, 0, 1, 2, 63]).into()),
        ];
        let kept =
            columns.into_iter().filter(|(field, _)| self.random.chance(if *field == X { 2.0 } else { 1.0 } * chance));
        Call::Set(kept.fold(Rows::humans(ids), |rows, (field, values)| rows.with(field, values)))
    }

    /// A shift by multiples of `grain`, which later coordinates follow.
    pub fn shift(&mut self, grain: f64) -> Call {
        let offset = self.origin.map(|_| (self.random.below(41) as f64 - 20.0) * grain);
        self.origin = [0, 1, 2].map(|axis| self.origin[axis] + offset[axis]);
        Call::Shift(offset)
    }

    /// A few calls of the core, without a tick. Shifts are by multiples of `grain`.
    pub fn core_calls(&mut self, grain: f64) -> Vec<Call> {
        let (few, many) = (self.ids(self.humans, 2 + self.humans / 50), self.ids(self.humans, self.humans));
        match self.random.below(24) {
            0..2 => vec![Call::Remove(Humans, few)],
            2..5 => vec![Call::Remove(Humans, few.clone()), self.people(&few, 0.8)],
            5 => vec![self.people(&few, 0.8), Call::Remove(Humans, few)],
            6 => {
                let kept = Vec::from_iter(Self::pool(self.humans).filter(|id| !few.contains(id)));
                vec![self.people(&kept, 0.1), Call::RemoveUnsetHumans]
            }
            7..9 => vec![self.shift(grain)],
            9 => vec![Call::Set(Rows::sensors(&self.ids(3, 1)).all(X, self.origin[0]).all(Radius, 3.0))],
            10 => vec![Call::Remove(Sensors, self.ids(3, 2))],
            _ => vec![self.people(&many, 0.4)],
        }
    }

    /// Seconds for a tick, which now and then are invalid.
    pub fn dt(&mut self) -> f64 {
        let choices: &[f64] = match self.random.chance(0.05) {
            true => &[-1.0, NAN, INF, 11.0, 1e9],
            false => &[0.0, 1.0 / 60.0, 0.1, 0.1, 0.25, 0.25, 0.5, 1.0],
        };
        self.random.pick(choices)
    }
}
