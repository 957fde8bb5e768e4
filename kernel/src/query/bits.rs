//! Fills part of the sensors-by-humans bit matrix. No bit is tested one by one: it clears the words, then walks the
//! pairs from whichever side has fewer.

use super::axis::{Ids, Places};
use super::view::View;
use crate::error::{Error, Result};
use crate::input::MAX_ROWS;
use crate::lanes::Float;
use crate::results::Pair;

/// Which pairs a bit matrix shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bits {
    /// The members.
    Inside,
    /// Exactly the pairs in [`Tick::enters`](crate::Tick::enters).
    Entered,
    /// Exactly the pairs in [`Tick::leaves`](crate::Tick::leaves).
    Left,
}

struct Matrix<'a> {
    words: &'a mut [u64],
    words_per_row: usize,
}

impl<'a> Matrix<'a> {
    /// Call it once nothing more can fail.
    fn cleared(words: &'a mut [u64], humans: Ids<'_>) -> Self {
        words.fill(0);
        Self { words, words_per_row: humans.len().div_ceil(64) as usize }
    }

    #[inline]
    fn set(&mut self, row: u64, column: u64) {
        self.words[row as usize * self.words_per_row + (column / 64) as usize] |= 1 << (column % 64);
    }
}

impl<R: Float> View<'_, R> {
    pub fn bits(&self, which: Bits, sensors: Ids<'_>, humans: Ids<'_>, out: &mut [u64]) -> Result {
        for (name, ids) in [("sensors", sensors), ("humans", humans)] {
            if matches!(ids, Ids::List(ids) if ids.len() > MAX_ROWS) {
                return Err(Error::limit(format_args!("{name} has {} ids, but the most is {MAX_ROWS}", ids.len())));
            }
        }
        let words = u128::from(sensors.len()) * u128::from(humans.len().div_ceil(64));
        if words != out.len() as u128 {
            return Err(Error::invalid(format_args!("out has {} words, but the matrix has {words}", out.len())));
        }
        let tick = self.results.tick(self.layer);
        match which {
            _ if out.is_empty() => Ok(()),
            Bits::Inside => self.member_bits(sensors, humans, out),
            Bits::Entered => event_bits(tick.enters, sensors, humans, out),
            Bits::Left => event_bits(tick.leaves, sensors, humans, out),
        }
    }

    fn member_bits(&self, sensors: Ids<'_>, humans: Ids<'_>, out: &mut [u64]) -> Result {
        let cells = &self.space.cells;
        let loose = self.loose.of(&cells.loose)?;
        // In the time that it takes to visit one member. Finding a sensor's cells takes a descent of the tree.
        let counts = sensors.iter().map(|(_, sensor)| u64::from(self.member_count(sensor)));
        let by_sensor: u64 = counts.filter(|&count| count > 0).map(|count| count + 64).sum();
        let by_human = humans.len().saturating_mul(8 + (cells.links.count() / cells.count().max(1)) as u64 / 8);

        let places = Places::new(if by_human < by_sensor { sensors } else { humans })?;
        let mut matrix = Matrix::cleared(out, humans);
        if by_human < by_sensor {
            for (column, human) in humans.iter() {
                self.for_each_sensor_of(human, loose, |sensor| places.for_each(sensor, |row| matrix.set(row, column)));
            }
        } else {
            for (row, sensor) in sensors.iter() {
                self.for_each_member(sensor, loose, |human| places.for_each(human, |column| matrix.set(row, column)));
            }
        }
        Ok(())
    }
}

fn event_bits(events: &[Pair], sensors: Ids<'_>, humans: Ids<'_>, out: &mut [u64]) -> Result {
    let columns = Places::new(humans)?;
    let mut matrix = Matrix::cleared(out, humans);
    let (lowest, highest) = match humans {
        Ids::Range { first, count } => (first, first.saturating_add(count - 1)),
        Ids::List(_) => (0, u64::MAX),
    };
    for (row, sensor) in sensors.iter() {
        let run = &events[events.partition_point(|&pair| pair < Pair { sensor, human: lowest })..];
        if run.first().is_none_or(|pair| pair.sensor != sensor) {
            continue;
        }
        let run = &run[..run.partition_point(|&pair| pair <= Pair { sensor, human: highest })];
        if run.len() as u64 / 8 <= humans.len() {
            run.iter().for_each(|pair| columns.for_each(pair.human, |column| matrix.set(row, column)));
        } else {
            let found = humans.iter().filter(|&(_, human)| run.binary_search(&Pair { sensor, human }).is_ok());
            found.for_each(|(column, _)| matrix.set(row, column));
        }
    }
    Ok(())
}
