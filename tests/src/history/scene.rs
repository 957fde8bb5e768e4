//! What the values of one history are like: its ids, its geometry, and the features that it uses.
//!
//! Each scene switches features on and off at random, since a world without masks or margins takes other paths than
//! one with a few. Lengths are drawn in units, in which a typical radius is 5, and then scaled.

use presence::{
    PRESENCE_HUMAN_DISABLED, PRESENCE_SENSOR_COUNT_ONLY, PRESENCE_SENSOR_DISABLED, PRESENCE_SENSOR_INCLUSIVE,
};

use super::Features;
use crate::{Field, Random, Table};

const TYPICAL_RADIUS: f64 = 5.0;

/// Coordinates that are nowhere, only just somewhere, far from the rest, or tiny.
const ODD_COORDINATES: [f64; 16] = [
    f64::NAN,
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    1e18,
    -1e18,
    1.000_000_01e18,
    -1.000_000_1e18,
    1e30,
    -1e300,
    -1e7,
    3e12,
    -0.0,
    1e-40,
    -5e-324,
    0.0,
];

/// Radii and margins that are zero or infinite, or whose squares are.
pub(super) const ODD_LENGTHS: [f64; 10] =
    [0.0, -0.0, f64::INFINITY, f64::INFINITY, 1e18, 3e19, 1e200, 1e-22, 1e-40, 1e-170];

/// Where squares or coordinates are denormal, in either precision, and where the world reaches past 1e18.
const EXTREME_UNITS: [f64; 7] = [1e-20, 1e-23, 1e-42, 1e-160, 1e-162, 1e-315, 5e16];

/// A source of random values for one history. A test may change any field before it starts.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The source of every choice.
    pub random: Random,
    /// The ids that humans may have, in the order in which the host keeps them.
    pub human_ids: Vec<u64>,
    /// The same for sensors.
    pub sensor_ids: Vec<u64>,
    /// The length of one unit.
    pub unit: f64,
    /// The lowest corner, in units.
    pub corner: [f64; 3],
    /// The size along each axis, in units.
    pub extent: [f64; 3],
    /// Whether lengths are whole units, so that many humans are exactly on an edge.
    pub lattice: bool,
    /// Whether half of the rows gather in a few places.
    pub clustered: bool,
    /// The share of coordinates and lengths that are odd.
    pub oddities: f64,
    /// The share of sensors that have each of the masks.
    pub masks: f64,
    /// The share of sensors that have an exit margin.
    pub margins: f64,
    /// The share of sensors that have a linger time.
    pub lingers: f64,
    /// The share of rows that have each of the flags.
    pub flags: f64,
    /// The access bits in use.
    pub access_bits: [u64; 3],
    /// What it uses beyond the core of the ABI. Without them it makes no call and sends no column that the core lacks.
    pub features: Option<Features>,
}

fn ids(random: &mut Random, count: usize) -> Vec<u64> {
    let (scheme, count) = (random.below(8), count as u64);
    let start = random.pick(&[1, 250, 65_500, (1 << 32) - count / 2, (1 << 63) - count / 2]);
    let id = |index: u64| match scheme {
        0..3 => index,
        3 => start + index,
        4 => u64::MAX - (count - 1 - index),
        5 => index << 32 | 7,
        6 => random.bits(),
        _ => [index / 3, u64::MAX - index / 3, random.bits()][index as usize % 3],
    };
    (0..count).map(id).collect()
}

impl Scene {
    /// A scene for at most this many humans and sensors, sized so that members are a few times as many as rows.
    pub fn new(seed: u64, humans: usize, sensors: usize) -> Self {
        let mut random = Random::new(seed);
        let (rows, pairs) = ((humans + sensors) as f64, (humans * sensors) as f64);
        // In an extreme scene every pair can be inside at once.
        let is_small = pairs <= 2e5;
        let members_per_row = if rows > 5e4 { 1.0 } else { random.pick(&[0.5, 2.0, 6.0]) };
        let share_inside = random.pick(&[0.03_f64, 0.15, 0.5]).min(members_per_row * rows / pairs);
        // Not `powf`, whose last bit varies between platforms.
        let dimensions = random.pick(&[1, 2, 2, 3, 3]);
        let volume = [2.0, 3.1, 4.2][dimensions - 1] / share_inside;
        let side = (1u64..).find(|side| side.pow(dimensions as u32) as f64 >= volume).unwrap_or(1) as f64;
        let mut extent = [0, 1, 2].map(|axis| if axis < dimensions { side * TYPICAL_RADIUS } else { 0.0 });
        random.shuffle(&mut extent);

        let unit = if is_small && random.chance(0.2) {
            random.pick(&EXTREME_UNITS)
        } else {
            random.pick(&[1.0, 1.0, 1.0, 1.0, 0.001, 0.3, 100.0])
        };
        let far = random.pick(&[0.0, 0.0, 0.0, 1e4, -3e6, if is_small { 4e7 } else { 0.0 }]);
        let is_centred = random.chance(0.6);
        let mut share = || random.pick(&[0.0, 0.0, 0.1, 0.5, 1.0]);
        let (masks, margins, lingers, flags) = (0.4 * share(), share(), share(), 0.2 * share());
        Self {
            human_ids: ids(&mut random, humans),
            sensor_ids: ids(&mut random, sensors),
            unit,
            corner: extent.map(|size| far - if is_centred { (size / 2.0).floor() } else { 0.0 }),
            extent,
            lattice: random.chance(0.4),
            clustered: random.chance(0.3),
            oddities: random.pick(&[0.0, 0.0, 0.2, 1.0]) * if is_small { 0.05 } else { 0.004 },
            masks,
            margins,
            lingers,
            flags,
            access_bits: random.pick(&[[1, 2, 4], [1, 1 << 8, 1 << 15], [2, 1 << 31, 1 << 32], [1, 1 << 40, 1 << 63]]),
            features: None,
            random,
        }
    }

    /// Gives some of the rows each feature.
    pub fn with_every_feature(self) -> Self {
        Self { oddities: 0.002, masks: 0.15, margins: 0.4, lingers: 0.4, flags: 0.05, ..self }
    }

    /// Leaves only positions and radii.
    pub fn plain(self) -> Self {
        Self { oddities: 0.0, masks: 0.0, margins: 0.0, lingers: 0.0, flags: 0.0, ..self }
    }

    /// The ids that a table's rows may have.
    pub fn ids(&self, table: Table) -> &[u64] {
        match table {
            Table::Humans => &self.human_ids,
            Table::Sensors => &self.sensor_ids,
        }
    }

    /// From 0 to `most` units.
    pub(super) fn units(&mut self, most: f64) -> f64 {
        let units = self.random.between(0.0, most);
        if self.lattice { units.round() } else { units }
    }

    /// A place in the scene, or now and then an odd one.
    pub fn point(&mut self) -> [f64; 3] {
        let cluster = (self.clustered && self.random.chance(0.5)).then(|| self.random.below(4));
        let mut point = [0, 1, 2].map(|axis| {
            let size = self.extent[axis];
            let offset = match cluster {
                Some(cluster) => (size * ((cluster + axis) % 4) as f64 / 4.0).floor() + self.units(size / 4.0),
                None => self.units(size),
            };
            (self.corner[axis] + offset) * self.unit
        });
        if self.random.chance(self.oddities) {
            point[self.random.below(3)] = self.random.pick(&ODD_COORDINATES);
        }
        point
    }

    /// A step of up to `speed` units along each axis in use. An id always heads the same way, so small steps add up.
    pub fn step(&self, id: u64, speed: f64) -> [f64; 3] {
        let (mut heading, speed) = (Random::new(id), speed * self.features.map_or(1.0, |features| features.pace));
        self.extent.map(|size| {
            let share = if size == 0.0 { 0.0 } else { heading.between(-1.0, 1.0) };
            self.unit * if self.lattice && speed >= 1.0 { (share * speed).round() } else { share * speed }
        })
    }

    /// A radius, an exit margin or a linger time.
    pub fn real(&mut self, field: Field) -> f64 {
        match field {
            Field::Linger if self.random.chance(self.lingers) => {
                self.random.pick(&[0.1, 0.2, 0.3, 0.3, 1.0, 2.0, 1e-300, 0.200_000_1, 0.200_000_3, f64::INFINITY])
            }
            Field::Linger => 0.0,
            Field::ExitMargin if !self.random.chance(self.margins) => 0.0,
            _ if self.random.chance(self.oddities) => self.random.pick(&ODD_LENGTHS),
            Field::ExitMargin => self.units(3.0) * self.unit,
            _ if self.random.chance(0.02) => self.units(3.0 * TYPICAL_RADIUS) * self.unit,
            _ => (TYPICAL_RADIUS - 3.0 + self.units(5.0)) * self.unit,
        }
    }

    /// Access bits, a mask or flags.
    pub fn bits(&mut self, table: Table, field: Field) -> u64 {
        let mut some_of =
            |bits: &[u64], share| bits.iter().filter(|_| self.random.chance(share)).fold(0, |all, bit| all | bit);
        match (field, table) {
            (Field::Flags, Table::Humans) => some_of(&[PRESENCE_HUMAN_DISABLED.into()], self.flags),
            (Field::Flags, Table::Sensors) => {
                some_of(&[PRESENCE_SENSOR_DISABLED.into(), PRESENCE_SENSOR_COUNT_ONLY.into()], self.flags)
                    | some_of(&[PRESENCE_SENSOR_INCLUSIVE.into()], 3.0 * self.flags)
            }
            (Field::Access, _) => some_of(&self.access_bits, if self.masks == 0.0 { 0.0 } else { 0.55 }),
            _ => some_of(&self.access_bits, self.masks / 2.0),
        }
    }

    /// Seconds for a tick.
    pub fn dt(&mut self) -> f64 {
        if self.random.chance(0.7) { 0.1 } else { self.random.pick(&[0.0, -0.0, 1.0 / 60.0, 0.05, 1.0, 1e-310, 1e9]) }
    }
}
