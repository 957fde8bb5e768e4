//! Tracks of people walking, and what `c/replay.c` must print for them according to the model.
//!
//! A track file has a line for each person and frame. Every frame that it names is a tick, and one more follows the
//! last. A person is removed before the first tick after the end of their track, and their access is `id % 8`.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::{Call, Field, Model, Precision, Random, Rows, Sensor, Table, Tally};

/// Which of a line's first two numbers is which. After them come x and y, and anything further is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Frame, then id.
    FrameFirst,
    /// Id, then frame.
    IdFirst,
}

/// A track file's text, and how to replay it.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The file.
    pub text: String,
    /// Of its columns.
    pub order: Order,
    /// Seconds between frames.
    pub dt: f64,
    /// The sensors that watch, with their ids.
    pub sensors: Vec<(u64, Sensor)>,
}

/// The text of a file in which 60 people wander about a square of 10 metres, from a corner at the origin.
pub fn generated(seed: u64, order: Order) -> String {
    let mut random = Random::new(seed);
    let mut text = String::from("# generated\n");
    for id in 1..=60 {
        let (start, mut x, mut y) = (random.below(150), random.between(0.0, 10.0), random.between(0.0, 10.0));
        for frame in start..start + random.within(1..120) {
            (x, y) = (x + random.between(-0.5, 0.5), y + random.between(-0.5, 0.5));
            _ = match order {
                Order::FrameFirst => writeln!(text, "{frame}.0\t{id}.0\t{x}\t{y}"),
                Order::IdFirst => writeln!(text, "{id}\t{frame}\t{x:.4}\t{y:.4}\t1.8"),
            };
        }
    }
    text
}

/// A grid of 36 sensors over a rectangle, with margins, linger, masks and flags in many combinations.
pub fn sensors_over(low: [f64; 2], high: [f64; 2]) -> Vec<(u64, Sensor)> {
    let sensor = |index: u64| {
        let along = |axis: usize, cell: u64| low[axis] + (high[axis] - low[axis]) * (cell as f64 + 0.5) / 6.0;
        let one_of = |choices: &[u64]| choices[index as usize % choices.len()];
        let size = (high[0] - low[0]) / 30.0;
        Sensor {
            position: [along(0, index % 6), along(1, index / 6), 0.0],
            radius: size * one_of(&[3, 4, 6, 9, 5]) as f64,
            exit_margin: size * one_of(&[0, 1]) as f64,
            linger: 0.4 * one_of(&[0, 1, 3]) as f64,
            allow: one_of(&[0, 3, 0, 0]),
            require: one_of(&[0, 0, 4, 0, 0, 0, 5]),
            deny: one_of(&[0, 0, 0, 2, 0]),
            flags: one_of(&[0, 0, 0, 0, 2, 0, 0, 0, 4, 0, 0, 0, 1]) as u32,
            ..Sensor::default()
        }
    };
    (0..36).map(|index| ((35 - index) << 40 | index, sensor(index))).collect()
}

impl Replay {
    /// The sensors as the C host reads them, a line for each.
    pub fn sensor_file(&self) -> String {
        let line = |(id, sensor): &(u64, Sensor)| {
            let Sensor { position: [x, y, _], radius, exit_margin, linger, allow, require, deny, flags, .. } = sensor;
            format!("{id} {x} {y} {radius} {exit_margin} {linger} {allow} {require} {deny} {flags}\n")
        };
        self.sensors.iter().map(line).collect()
    }

    /// Who is where in each frame.
    fn frames(&self) -> BTreeMap<u64, Vec<(u64, [f64; 3])>> {
        let mut frames = BTreeMap::<_, Vec<_>>::new();
        for line in self.text.lines().filter(|line| !line.starts_with('#') && !line.trim().is_empty()) {
            let numbers: Vec<f64> = line.split_whitespace().map(|word| word.parse().expect("a number")).collect();
            let (frame, id) = if self.order == Order::FrameFirst { (0, 1) } else { (1, 0) };
            frames.entry(numbers[frame] as u64).or_default().push((numbers[id] as u64, [numbers[2], numbers[3], 0.0]));
        }
        frames
    }

    /// What the C host must print, and what happened.
    pub fn expected(&self, precision: Precision) -> (String, Tally) {
        let mut model = Model::new(precision);
        let call = |model: &mut Model, call| _ = model.call(&call).expect("the call is good");
        for &(id, sensor) in &self.sensors {
            let rows = Rows::sensors(&[id]).at(&[sensor.position]).all(Field::Radius, sensor.radius);
            let rows = rows.all(Field::ExitMargin, sensor.exit_margin).all(Field::Linger, sensor.linger);
            let rows = rows.all(Field::Allow, sensor.allow).all(Field::Require, sensor.require);
            call(&mut model, Call::Set(rows.all(Field::Deny, sensor.deny).all(Field::Flags, sensor.flags)));
        }

        let frames: Vec<_> = self.frames().into_values().chain([Vec::new()]).collect();
        let appearances = frames.iter().enumerate().flat_map(|(tick, people)| people.iter().map(move |p| (p.0, tick)));
        let mut last_ticks = BTreeMap::new();
        last_ticks.extend(appearances);

        let (mut text, mut tally) = (String::new(), Tally::default());
        for (tick, people) in frames.into_iter().enumerate() {
            let ended = model.ids(Table::Humans).into_iter().filter(|id| last_ticks[id] < tick).collect();
            let (ids, points): (Vec<u64>, Vec<_>) = people.into_iter().unzip();
            let access: Vec<u64> = ids.iter().map(|id| id % 8).collect();
            call(&mut model, Call::Remove(Table::Humans, ended));
            call(&mut model, Call::Set(Rows::humans(&ids).at(&points).with(Field::Access, access)));
            call(&mut model, Call::Tick(self.dt));
            tally.add_tick(&model);

            let results = model.results();
            _ = write!(text, "tick {tick} counts");
            results.counts.iter().for_each(|count| _ = write!(text, " {count}"));
            text += " changed";
            results.changed.iter().for_each(|index| _ = write!(text, " {index}"));
            text += "\n";
            results.leaves.iter().for_each(|(sensor, human, why)| _ = writeln!(text, "leave {sensor} {human} {why}"));
            results.enters.iter().for_each(|(sensor, human)| _ = writeln!(text, "enter {sensor} {human}"));
        }
        (text, tally)
    }
}
