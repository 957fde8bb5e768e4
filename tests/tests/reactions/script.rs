//! Random steps for histories. Lengths are multiples of 1/4, so that shifts are exact and humans do stand on edges.

use super::*;
use crate::model::Plain;
use crate::spelling::{name, tags, target};

/// How many names are used. They are few, so that gates often pass.
pub const NAMES_USED: usize = 2;
pub const OWNERS: [u64; 3] = [0, 1, u64::MAX];

pub struct Script {
    pub random: Random,
    /// The ids to choose from. Volumes have those of the reactions.
    pub humans: Vec<u64>,
    pub reactions: Vec<u64>,
    /// Of the square in which everything is put.
    width: usize,
    origin: [f64; 3],
}

impl Script {
    pub fn new(seed: u64, humans: u64, reactions: u64, width: usize) -> Self {
        let ids = |count| (0..count).chain([1 << 40, u64::MAX]).collect();
        Self { random: Random::new(seed), humans: ids(humans), reactions: ids(reactions), width, origin: [0.0; 3] }
    }

    fn length(&mut self, most: usize) -> f64 {
        self.random.within(1..most * 4 + 1) as f64 / 4.0
    }

    fn point(&mut self) -> [f64; 3] {
        let point = [self.length(self.width), self.length(2), self.length(self.width)];
        let point = [0, 1, 2].map(|axis| point[axis] + self.origin[axis]);
        if self.random.chance(0.03) { [f64::NAN, point[1], point[2]] } else { point }
    }

    fn rotation(&mut self) -> [f64; 4] {
        let any = [(); 4].map(|()| self.random.between(-2.0, 2.0));
        self.random.pick(&[any, any, Shape::UNTURNED, [0.0, 1.0, 0.0, 1.0], [2.0, 0.0, 0.0, -2.0], [0.5; 4]])
    }

    /// A few of `ids`, perhaps with repeats.
    fn some(random: &mut Random, ids: &[u64]) -> Vec<u64> {
        (0..random.within(1..3 + ids.len() / 8)).map(|_| random.pick(ids)).collect()
    }

    fn each<T>(&mut self, ids: &[u64], mut value: impl FnMut(&mut Self) -> T) -> Vec<T> {
        ids.iter().map(|_| value(self)).collect()
    }

    fn picks<T: Copy>(&mut self, ids: &[u64], choices: &[T]) -> Vec<T> {
        self.each(ids, |script| script.random.pick(choices))
    }

    /// With this chance for each, gives rows columns of choices.
    fn add<T: Copy>(&mut self, mut rows: Rows, chance: f64, columns: &[(Field, &[T])]) -> Rows
    where
        Values: From<Vec<T>>,
    {
        for &(field, choices) in columns {
            if self.random.chance(chance) {
                let values = Vec::from_iter((0..rows.count).map(|_| self.random.pick(choices)));
                rows = rows.with(field, values);
            }
        }
        rows
    }

    /// Each of the three setters gives a column with the probability `fullness`.
    pub fn set_humans(&mut self, ids: &[u64], fullness: f64) -> Step {
        let rows = Rows::humans(ids);
        let rows = if self.random.chance(0.7 + fullness) { rows.at(&self.each(ids, Self::point)) } else { rows };
        let access = [INTERACTOR, INTERACTOR | 1, INTERACTOR | 2, u64::MAX, 3];
        let flags = [0, 0, 0, 0, 0, PRESENCE_HUMAN_DISABLED, PRESENCE_HUMAN_TELEPORTED].map(u64::from);
        let rows = self.add(rows, fullness, &[(Access, &access), (Flags, &flags), (Realm, &[0, 0, 0, 0, 0, 9])]);
        self.add(rows, fullness, &[(BodyRadius, &[0.0, 0.0, 0.5])]).into()
    }

    fn reals<const N: usize>(&mut self, rows: &mut Reactions, group: Group<N>, value: fn(&mut Self) -> [f64; N]) {
        let values = self.each(&rows.ids, value);
        rows.reals.extend((0..N).map(|index| (group[index], values.iter().map(|row| row[index]).collect())));
    }

    pub fn set_reactions(&mut self, ids: &[u64], fullness: f64) -> Reactions {
        let mut rows = reactions(ids);
        self.reals(&mut rows, POSITION, Self::point);
        self.reals(&mut rows, SCALE, |it| [(); 3].map(|()| it.random.pick(&[1.0, 1.0, 1.0, 2.0, -1.0, -1.5, 0.5])));
        self.reals(&mut rows, ["radius"], |it| [it.length(6) - 0.25]);
        self.reals(&mut rows, SIZE, |it| [(); 3].map(|()| it.length(9)));
        self.reals(&mut rows, OFFSET, |it| [(); 3].map(|()| it.length(3) - 1.5));
        if self.random.chance(0.03) {
            rows = rows.with(["scale_y"], [0.0]);
        }
        rows.reals
            .retain(|name, _| self.random.chance(if POSITION.contains(name) { 0.6 + fullness } else { fullness }));
        for group in [ROTATION, TURN] {
            if self.random.chance(fullness) {
                self.reals(&mut rows, group, Self::rotation);
            }
        }
        let shapes = [SPHERE, BOX, VOLUME, NONE].map(u64::from);
        let flags = [0, 0, 0, EACH_HUMAN, EACH_HUMAN, EACH_HUMAN, DISABLED, DISABLED | EACH_HUMAN].map(u64::from);
        let wholes: [(_, &[u64]); 5] = [
            ("owner", &OWNERS),
            ("shape", &shapes),
            ("flags", &flags),
            ("realm", &[0, 0, 0, 9]),
            ("allow", &[0, 0, 1]),
        ];
        for (column, choices) in wholes {
            if self.random.chance(fullness) {
                rows.wholes.insert(column, self.picks(ids, choices));
            }
        }
        for field in ["enter_tags", "leave_tags"] {
            if self.random.chance(fullness) {
                rows = rows.meaning(field, tags(&mut self.random, 4, NAMES_USED), &mut self.random);
            }
        }
        if self.random.chance(fullness) {
            rows = rows.text("volume_tag", if self.random.chance(0.1) { "" } else { name(&mut self.random, 3) });
        }
        rows
    }

    pub fn set_volumes(&mut self, ids: &[u64], fullness: f64) -> Step {
        let rows = Rows::sensors(ids);
        let rows = if self.random.chance(0.5 + fullness) { rows.at(&self.each(ids, Self::point)) } else { rows };
        let (sizes, times) = ([1.5, 2.0, 3.0, 4.25], [0.0, 0.0, 0.25]);
        let rows = self.add(rows, fullness, &[Radius, SizeX, SizeY, SizeZ].map(|field| (field, &sizes[..])));
        let rows = self.add(rows, fullness, &[ExitMargin, Linger, Dwell].map(|field| (field, &times[..])));
        let shapes = [PRESENCE_SHAPE_SPHERE, PRESENCE_SHAPE_BOX, PRESENCE_SHAPE_CAPSULE, PRESENCE_SHAPE_CYLINDER];
        let flags = [0, 0, 0, PRESENCE_SENSOR_DISABLED, PRESENCE_SENSOR_INCLUSIVE, PRESENCE_SENSOR_FOLLOWS];
        let rows = self.add(rows, fullness, &[(Field::Shape, &shapes), (Flags, &flags), (Owner, &[0, 1, 2])]);
        let rows = self.add(rows, fullness / 2.0, &[Require, Deny, Realm].map(|field| (field, &[0u8, 0, 0, 1][..])));
        let names: Vec<_> = (0..self.random.pick(&[0, 1, 1, 2, 3])).map(|_| name(&mut self.random, 3)).collect();
        let text = names.join(self.random.pick(&[", ", ";", "\r\n"]));
        Step::Volumes(rows, self.random.chance(0.2 + fullness).then_some(text))
    }

    fn report(&mut self, model: &Plain, humans: &[u64]) -> Step {
        let takers: Vec<_> = self.reactions.iter().copied().filter(|&id| model.takes_reports(id)).collect();
        let among = if takers.is_empty() || self.random.chance(0.05) { self.reactions.clone() } else { takers };
        let pairs = self.picks(humans, &among).into_iter().zip(humans.iter().copied());
        Step::Report(pairs.collect(), self.random.chance(0.55))
    }

    /// Rows that are refused for one text, or for a value of the last row.
    fn spoiled(&mut self, ids: &[u64]) -> Reactions {
        let mut rows = self.set_reactions(ids, 1.0);
        if self.random.chance(0.3) {
            rows.meanings.remove("leave_tags");
            return rows.leave("!Open @Open, !Open");
        }
        let faults = [("radius", -1.0), ("size_y", f64::NAN), ("scale_z", f64::INFINITY), ("turn_x", f64::NAN)];
        let (column, value) = self.random.pick(&faults);
        rows.reals.get_mut(column).unwrap()[ids.len() - 1] = value;
        rows
    }

    /// One or two steps that are no ticks. Some are invalid.
    pub fn steps(&mut self, model: &Plain) -> Vec<Step> {
        let humans = Self::some(&mut self.random, &self.humans);
        let ids = Self::some(&mut self.random, &self.reactions);
        let (owner, fullness) = (self.random.pick(&OWNERS), self.random.pick(&[0.0, 0.15, 0.15, 1.0]));
        let mut steps = match self.random.below(32) {
            0..8 => vec![self.set_humans(&humans, fullness)],
            8..14 => vec![self.set_reactions(&ids, fullness).into()],
            14..17 => vec![self.set_volumes(&ids, fullness)],
            17..22 => vec![self.report(model, &humans)],
            22 => vec![Call::Remove(Humans, humans.clone()).into(), self.set_humans(&humans, 1.0)],
            23 => vec![Step::Remove(ids.clone()), self.set_reactions(&ids, 1.0).into()],
            24 => vec![Step::RemoveVolumes(ids.clone()), self.set_volumes(&ids, 1.0)],
            25 => {
                let parts = [Shape::sphere(2.0).at([1.0, 0.0, 0.0]), Shape::cuboid([6.0, 4.0, 1.0])];
                vec![Step::Parts(ids[0], parts[..self.random.below(3)].to_vec())]
            }
            26 | 27 => {
                let ((scope, target), word) =
                    (target(&mut self.random, NAMES_USED), name(&mut self.random, NAMES_USED));
                let state = self.random.pick(&[word, word, word, "", "two words"]);
                vec![Step::State(owner, format!("{scope}{target}"), state.into())]
            }
            28 => vec![Step::ClearStates(vec![owner, self.random.pick(&OWNERS)])],
            29 => {
                let by = [(); 3].map(|()| self.length(200) - 100.0);
                self.origin = [0, 1, 2].map(|axis| self.origin[axis] + by[axis]);
                vec![Call::Shift(by).into()]
            }
            30 => vec![self.spoiled(&ids).into()],
            _ => vec![reactions(&ids).whole("shape", self.random.below(4) as u64).into()],
        };
        steps.truncate(self.random.pick(&[1, 2, 2]));
        steps
    }
}
