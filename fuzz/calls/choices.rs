//! Reads the fuzzer's bytes as single values. Most bytes mean an ordinary value, and close bytes mean close ones.

use presence::{PRESENCE_SENSOR_COUNT_ONLY, PRESENCE_SENSOR_INCLUSIVE, PRESENCE_SENSOR_SWEPT};
use presence_tests::Table;

/// Numbers at the edges of the rules, and of what either precision can hold or square.
const ODD_NUMBERS: [f64; 24] = [
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    0.0,
    -0.0,
    -1.0,
    1e18,
    -1e18,
    1.000_000_01e18,
    -1.000_000_1e18,
    9e17,
    3e19,
    1e30,
    f32::MAX as f64,
    1e200,
    f64::MAX,
    16_777_216.0,
    -3e12,
    1e-18,
    1e-22,
    1e-40,
    1e-170,
    5e-324,
    -5e-324,
];

/// One piece of an input. Past its end every byte is 0.
pub struct Choices<'a> {
    bytes: &'a [u8],
    /// What ordinary lengths are multiplied by.
    unit: f64,
    /// Chooses the ids and the usual flags, for the whole input.
    style: u8,
}

impl<'a> Choices<'a> {
    pub fn new(bytes: &'a [u8], unit: f64, style: u8) -> Self {
        Self { bytes, unit, style }
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or(0)
    }

    pub fn below(&mut self, end: usize) -> usize {
        usize::from(self.byte()) % end
    }

    /// True for one byte in `odds`, and never for 0.
    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Up to `most` values, or none.
    pub fn list<T>(&mut self, most: usize, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| item(self)).collect()
    }

    fn word(&mut self) -> u64 {
        u64::from_le_bytes([(); 8].map(|()| self.byte()))
    }

    /// What `ordinary` makes of a byte, exactly or a rounding error away, or else an odd number or any at all.
    pub fn number(&mut self, ordinary: impl Fn(u8) -> f64) -> f64 {
        match self.byte() {
            byte @ ..240 => ordinary(byte),
            240..246 => {
                let error = self.pick(&[f64::EPSILON, f32::EPSILON.into(), 1e-5]) * self.pick(&[-1.0, -0.5, 1.0, 2.0]);
                ordinary(self.byte()) * (1.0 + error)
            }
            246..253 => self.pick(&ODD_NUMBERS),
            _ => f64::from_bits(self.word()),
        }
    }

    /// Mostly within 4 units of the origin. They lie on a lattice, so that many humans are exactly on an edge.
    pub fn coordinate(&mut self) -> f64 {
        let unit = self.unit;
        self.number(|byte| match byte {
            ..160 => f64::from((byte + 8) % 16) / 2.0 - 4.0,
            _ => f64::from(byte) - 200.0,
        } * unit)
    }

    pub fn point(&mut self) -> [f64; 3] {
        [(); 3].map(|()| self.coordinate())
    }

    pub fn length(&mut self) -> f64 {
        let unit = self.unit;
        self.number(|byte| if byte < 200 { f64::from((byte + 10) % 20) / 2.0 } else { f64::from(byte - 190) } * unit)
    }

    pub fn seconds(&mut self) -> f64 {
        self.number(|byte| [0.1, 0.1, 0.0, 0.2, 0.3, 1.0 / 60.0, 1.0, 0.05][usize::from(byte % 8)])
    }

    /// One of the four numbers of a quaternion.
    pub fn turn(&mut self) -> f64 {
        self.number(|byte| [1.0, 0.0, 0.0, -1.0, 0.5, 0.3, -2.0, 6e-7][usize::from(byte % 8)])
    }

    /// Access bits, a mask or kinds.
    pub fn mask(&mut self) -> u64 {
        match self.byte() {
            byte @ ..240 => u64::from(byte & 3) | u64::from(byte & 4) << 30 | u64::from(byte & 8) << 60,
            _ => self.word(),
        }
    }

    /// The flags of sensors that are given no others. Passes and counts need many such sensors, and many ticks.
    pub fn usual_flags(&self) -> Option<u32> {
        let [swept, counts, inclusive] =
            [PRESENCE_SENSOR_SWEPT, PRESENCE_SENSOR_COUNT_ONLY, PRESENCE_SENSOR_INCLUSIVE].map(Some);
        [None, swept, None, counts, None, swept, None, inclusive][usize::from(self.style / 8 % 8)]
    }

    pub fn realm(&mut self) -> u64 {
        self.pick(&[0, 0, 0, 0, 0, 1, 1 << 32, u64::MAX])
    }

    /// The number of a row: mostly one of the first few, so that calls meet.
    pub fn row(&mut self) -> usize {
        match self.byte() {
            byte @ ..192 => usize::from(byte % 4),
            _ => self.byte().into(),
        }
    }

    /// There are enough ids for a few cells of humans, and for a few tiles of sensors.
    pub fn id_of(&self, table: Table, row: usize) -> u64 {
        let row = row as u64 % if table == Table::Humans { 256 } else { 112 };
        match self.style % 8 {
            0..4 => row,
            4 => (1 << 32) - 2 + row,
            5 => (u64::MAX - 3).wrapping_add(row),
            6 => row << 32 | 7,
            _ => row.wrapping_mul(0x9E37_79B9_7F4A_7C15),
        }
    }

    pub fn id(&mut self, table: Table) -> u64 {
        let row = self.row();
        self.id_of(table, row)
    }

    /// A few ids, which may repeat, or a run that may be long.
    pub fn ids(&mut self, table: Table) -> Vec<u64> {
        let count = match self.byte() {
            ..96 => return vec![self.id(table)],
            96..160 => return self.list(5, |choices| choices.id(table)),
            160..232 => self.below(9),
            _ => self.byte().into(),
        };
        let (first, step) = (self.row(), self.pick(&[1, 1, 1, 1, 2, 7, 255, 0]));
        (0..count).map(|index| self.id_of(table, first + index * step)).collect()
    }
}
