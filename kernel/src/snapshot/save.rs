//! Writes a world's records in order of id, so that worlds that mean the same give the same bytes.

use super::envelope::seal;
use super::record::Record;
use super::source::Source;
use super::wire::Writer;
use crate::error::{Error, Result};
use crate::lanes::Float;
use crate::parallel::Workers;
use crate::space::Loose;
use crate::storage::{Array, Buffer, Key};
use crate::tables::{HumanRow, Layer, Registry, SensorRow};

/// A table's rows by layer and id, and each row's place among them.
struct Ranking<Row> {
    rows: Buffer<(Layer, u64, Row)>,
    ranks: Array<Row, u32>,
}

impl<Row: Key> Ranking<Row> {
    fn new(registry: &Registry<Row>, workers: &Workers) -> Result<Self> {
        let (mut rows, mut ranks) = (Buffer::default(), Array::default());
        let known = (0..registry.rows()).map(Row::new).filter(|&row| registry.life(row).is_some());
        rows.reserve_exactly(registry.rows())?;
        rows.extend_reserved(known.map(|row| (registry.layer(row), registry.id(row), row)));
        workers.sort_by_key(&mut rows, |&(layer, id, _)| (layer, id));
        ranks.grow_to(registry.rows(), || 0)?;
        (0..).zip(rows.iter()).for_each(|(rank, &(.., row))| ranks[row] = rank);
        Ok(Self { rows, ranks })
    }

    fn rows(&self) -> impl Iterator<Item = Row> {
        self.rows.iter().map(|&(.., row)| row)
    }
}

/// A pair, by the ranks of its two rows.
#[derive(Clone, Copy)]
struct Ranked {
    sensor: u32,
    /// Times two, and one more if the pair waits.
    human: u32,
    clock: f64,
}

impl<R: Float> Source<'_, R> {
    /// Says how much of `out` it filled. `sections` must add exactly `more` bytes.
    pub fn save(&self, out: &mut [u8], more: u64, sections: &mut dyn FnMut(&mut Writer<'_>)) -> Result<usize> {
        let (size, capacity) = (self.size() + more, out.len());
        let Some(out) = usize::try_from(size).ok().and_then(|size| out.get_mut(..size)) else {
            return Err(Error::invalid(format_args!("capacity is {capacity}, but the snapshot takes {size} bytes")));
        };
        let humans = Ranking::new(&self.humans.registry, self.workers)?;
        let sensors = Ranking::new(&self.sensors.registry, self.workers)?;
        let (pairs, sweeps) = (self.ranked_pairs(&sensors, &humans)?, self.sweeps());
        let pair = |&Ranked { sensor, human, clock }: &Ranked| {
            let rows = (sensors.rows[sensor as usize].2, humans.rows[human as usize / 2].2);
            self.pair(Loose { sensor: rows.0, human: rows.1, clock }, human % 2 == 1)
        };
        seal(out, sections, |writer| {
            write_table::<R>(writer, [self.world()].into_iter());
            write_table::<R>(writer, sensors.rows().filter_map(|row| self.sensor(row)));
            write_table::<R>(writer, sensors.rows().flat_map(|row| self.parts(row)));
            write_table::<R>(writer, sensors.rows().flat_map(|row| self.vertices(row)));
            write_table::<R>(writer, sensors.rows().flat_map(|row| self.guests(row)));
            write_table::<R>(writer, humans.rows().filter_map(|row| self.human(row, sweeps)));
            write_table::<R>(writer, pairs.iter().map(pair));
        });
        Ok(out.len())
    }

    fn ranked_pairs(&self, sensors: &Ranking<SensorRow>, humans: &Ranking<HumanRow>) -> Result<Buffer<Ranked>> {
        let mut ranked = Buffer::default();
        ranked
            .reserve_exactly((self.stages.results.members as usize).saturating_add(self.stages.waiting.pairs.len()))?;
        let mut add = |Loose { sensor, human, clock }: Loose, waits: bool| {
            let (sensor, human) = (sensors.ranks[sensor], 2 * humans.ranks[human] + u32::from(waits));
            ranked.extend_reserved([Ranked { sensor, human, clock }]);
        };
        self.for_each_bit(0..self.stages.space.cells.cells.len(), |pair| add(pair, false));
        for (pairs, waits) in self.listed_pairs() {
            pairs.iter().for_each(|&pair| add(pair, waits));
        }
        self.workers.sort_by_key(&mut ranked, |pair| u64::from(pair.sensor) << 32 | u64::from(pair.human));
        Ok(ranked)
    }
}

fn write_table<R: Float>(writer: &mut Writer<'_>, records: impl Iterator<Item: Record>) {
    writer.with_length(|writer| records.for_each(|record| writer.record::<R, _>(&record)));
}
