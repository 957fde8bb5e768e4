//! The results of all layers, and the order in which a tick writes them.

use super::events::Events;
use super::layer::{Entry, LayerResults, Tick};
use super::tally::Tally;
use crate::error::Result;
use crate::input::Sensors;
use crate::lanes::Float;
use crate::real::is_somewhere;
use crate::scan::{Findings, Recount};
use crate::space::{Cells, Scene};
use crate::storage::{Array, BitSet, Buffer};
use crate::tables::{Layer, SensorRow, SensorTable};

#[derive(Default)]
pub(crate) struct Results {
    /// Of all sensors together.
    pub members: u64,
    humans_nowhere: u32,
    layers: Buffer<LayerResults>,
    tallies: Array<SensorRow, Tally>,
    nowhere: BitSet<SensorRow>,
    /// Sensors that had an event or a reset, whose count may have changed.
    stirred: BitSet<SensorRow>,
    newcomers: Buffer<(Layer, Entry)>,
    events: Events,
}

impl Results {
    pub fn tick(&self, layer: Layer) -> Tick<'_> {
        let tick = self.layers.get(usize::from(layer.0)).map(LayerResults::tick).unwrap_or_default();
        Tick { humans_nowhere: self.humans_nowhere, ..tick }
    }

    pub fn count_of(&self, sensor: SensorRow) -> u32 {
        self.tallies.get(sensor).map_or(0, |tally| tally.count)
    }

    pub fn members_of(&self, sensor: SensorRow) -> u32 {
        self.tallies.get(sensor).map_or(0, |tally| tally.members)
    }

    pub fn grow_to(&mut self, sensors: usize) -> Result {
        self.tallies.grow_to(sensors, Tally::default)?;
        self.nowhere.grow_to(sensors)?;
        self.stirred.grow_to(sensors)
    }

    pub fn prepare<R: Float>(&mut self, scene: &Scene<'_, R>, cells: &Cells<R>, findings: &Findings) -> Result {
        self.enrol(scene)?;
        self.events.collect(scene, cells, findings, &self.tallies)?;
        (0..=u8::MAX).zip(self.layers.iter_mut()).try_for_each(|(layer, it)| it.prepare(self.events.of(Layer(layer))))
    }

    fn enrol<R: Float>(&mut self, scene: &Scene<'_, R>) -> Result {
        let registry = &scene.sensors.registry;
        // A tick that failed may have enrolled some already.
        let rows = registry.added.iter().filter(|&row| self.tallies[row].rank.is_none());
        self.newcomers.clear();
        self.newcomers.extend(rows.map(|row| (registry.layer(row), Entry { id: registry.id(row), row })))?;
        if !self.newcomers.is_sorted_by_key(|(layer, entry)| (*layer, entry.id)) {
            scene.workers.sort_by_key(&mut self.newcomers, |(layer, entry)| (*layer, entry.id));
        }
        self.newcomers.chunk_by(|a, b| a.0 == b.0).try_for_each(|newcomers| {
            let layer = usize::from(newcomers[0].0.0);
            self.layers.grow_to(layer + 1, LayerResults::default)?;
            self.layers[layer].enrol(newcomers.iter().map(|(_, entry)| *entry), &mut self.tallies)
        })
    }

    pub fn commit<R: Float>(&mut self, sensors: &SensorTable<R>, recounts: &[Recount], humans_nowhere: u32) {
        let Self { layers, tallies, stirred, .. } = self;
        let (registry, columns) = (&sensors.registry, &sensors.columns);
        let layer_of = |row: SensorRow| usize::from(registry.layer(row).0);
        for (index, layer) in (0..=u8::MAX).zip(layers.iter_mut()) {
            let events = self.events.of(Layer(index));
            self.members = self.members + events[0].len() as u64 - events[1].len() as u64;
            layer.publish_events(events, tallies, stirred);
        }

        for row in registry.touched.iter() {
            let change = self.nowhere.put(row, !is_somewhere(columns.positions[row]) && registry.present.contains(row));
            if change != 0 {
                let count = &mut layers[layer_of(row)].sensors_nowhere;
                *count = count.strict_add_signed(change);
            }
        }
        for row in registry.reset.iter() {
            if registry.present.contains(row) {
                stirred.insert(row);
            } else {
                tallies[row] = Tally::default();
                layers[layer_of(row)].roster_changed = true;
            }
        }
        layers.iter_mut().for_each(|layer| layer.publish_roster(&registry.present, tallies));

        for row in stirred.iter().filter(|&row| !columns.has_flag(row, Sensors::COUNT_ONLY)) {
            let members = tallies[row].members;
            layers[layer_of(row)].publish_count(&mut tallies[row], members);
        }
        for &Recount { sensor, count, .. } in recounts {
            layers[layer_of(sensor)].publish_count(&mut tallies[sensor], count);
        }
        layers.iter_mut().for_each(LayerResults::sort_changed);
        stirred.clear();
        self.humans_nowhere = humans_nowhere;
    }

    /// For a tick in which nothing can have happened.
    pub fn commit_idle(&mut self) {
        self.layers.iter_mut().for_each(LayerResults::clear_events);
    }

    pub fn bytes(&self) -> usize {
        let layers = self.layers.bytes() + self.layers.iter().map(LayerResults::bytes).sum::<usize>();
        let sensors = self.tallies.bytes() + self.nowhere.bytes() + self.stirred.bytes() + self.newcomers.bytes();
        layers + sensors + self.events.bytes()
    }
}
