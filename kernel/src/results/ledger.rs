//! The results of all layers, and the order in which a tick writes them.

use super::buckets::Buckets;
use super::change::{self, Change};
use super::layer::{LayerResults, Tick};
use super::share::{Entry, NOT_COUNT_ONLY, Pair};
use crate::error::Result;
use crate::lanes::Float;
use crate::parallel::Sink;
use crate::real::is_somewhere;
use crate::scan::{Event, Findings, Recount};
use crate::space::Scene;
use crate::storage::{Array, BitSet, Buffer, Key, Mirror};
use crate::tables::{HumanRow, Layer, Registry, SensorRow};

const NO_RANK: u32 = u32::MAX;

/// About how many events a bucket should get, and the most buckets that are worth having.
const BUCKET: usize = 16;
const MOST_BUCKETS: usize = 4096;

#[derive(Default)]
pub(crate) struct Results {
    /// Of all sensors together.
    pub members: u64,
    humans_nowhere: u32,
    layers: Buffer<LayerResults>,
    ranks: Array<SensorRow, u32>,
    nowhere: BitSet<SensorRow>,
    /// The sensors that went nowhere in this tick, or came back.
    strays: Buffer<SensorRow>,
    newcomers: Buffer<(Layer, u64, SensorRow)>,
    enters: Buckets,
    leaves: Buckets,
    passes: Buffer<(Layer, Pair)>,
    /// The ranks in a bucket: a power of two, and at least 64.
    width: usize,
    /// Each layer's first bucket, and then the number of buckets.
    first_buckets: Buffer<usize>,
}

/// It keeps any further layers of its own, empty, for their memory.
impl Mirror for Results {
    fn make_room(&mut self, source: &Self) -> Result {
        self.layers.grow_to(source.layers.len(), LayerResults::default)?;
        for (own, other) in self.layers.iter_mut().zip(source.layers.iter()) {
            own.prepare_for(other.roster.len())?;
            own.make_room(other)?;
        }
        self.ranks.make_room(&source.ranks)?;
        self.nowhere.make_room(&source.nowhere)
    }

    fn mirror(&mut self, source: &Self) {
        let Self {
            members,
            humans_nowhere,
            layers,
            ranks,
            nowhere,
            strays: _,
            newcomers: _,
            enters: _,
            leaves: _,
            passes: _,
            width: _,
            first_buckets: _,
        } = self;
        for (index, layer) in layers.iter_mut().enumerate() {
            match source.layers.get(index) {
                Some(other) => layer.mirror(other),
                None => layer.mirror(&LayerResults::default()),
            }
        }
        (*members, *humans_nowhere) = (source.members, source.humans_nowhere);
        ranks.mirror(&source.ranks);
        nowhere.mirror(&source.nowhere);
    }
}

/// A tick visits every place up to the last in use, so the systems' layers take turns with the host's.
fn place_of(layer: Layer) -> usize {
    layer.0.rotate_left(1).into()
}

fn opened(layers: &mut Buffer<LayerResults>, layer: Layer) -> Result<&mut LayerResults> {
    layers.grow_to(place_of(layer) + 1, LayerResults::default)?;
    Ok(&mut layers[place_of(layer)])
}

impl Results {
    pub fn tick(&self, layer: Layer) -> Tick<'_> {
        let tick = self.layers.get(place_of(layer)).map(LayerResults::tick).unwrap_or_default();
        Tick { humans_nowhere: self.humans_nowhere, ..tick }
    }

    pub fn count_of(&self, layer: Layer, sensor: SensorRow) -> u32 {
        self.entry(layer, sensor).map_or(0, |entry| entry.count)
    }

    pub fn members_of(&self, layer: Layer, sensor: SensorRow) -> u32 {
        self.entry(layer, sensor).map_or(0, |entry| entry.members)
    }

    fn entry(&self, layer: Layer, sensor: SensorRow) -> Option<&Entry> {
        self.layers.get(place_of(layer))?.roster.get(*self.ranks.get(sensor)? as usize)
    }

    pub fn grow_to(&mut self, sensors: usize) -> Result {
        self.ranks.grow_to(sensors, || NO_RANK)?;
        self.nowhere.grow_to(sensors)
    }

    pub fn prepare<R: Float>(&mut self, scene: &Scene<'_, R>, findings: &Findings) -> Result {
        self.strays.clear();
        if !scene.sensors.registry.changed.is_empty() {
            self.enrol(scene)?;
            self.list_strays(scene)?;
        }
        self.prepare_passes(scene, &findings.passes)?;
        let sensors: usize = self.layers.iter().map(|layer| layer.roster.len()).sum();
        let wanted = (findings.enters.len().max(findings.leaves.len()) / BUCKET).clamp(1, MOST_BUCKETS);
        self.width = sensors.div_ceil(wanted).next_power_of_two().max(64);
        self.first_buckets.grow_to(self.layers.len() + 1, || 0)?;
        for (index, layer) in self.layers.iter().enumerate() {
            self.first_buckets[index + 1] = self.first_buckets[index] + layer.roster.len().div_ceil(self.width);
        }

        let (ranks, firsts, shift) = (self.ranks.reader(), &self.first_buckets[..], self.width.ilog2());
        let place = |event: Event| {
            let rank = *ranks.get(event.sensor()) as usize;
            let first =
                if firsts.len() > 2 { firsts[place_of(scene.sensors.registry.layer(event.sensor()))] } else { 0 };
            (first + (rank >> shift), Event::new(SensorRow::new(rank), event.human(), event.reason()))
        };
        let load = |event: &Event| ranks.prefetch(event.sensor());
        self.enters.fill(&findings.enters, firsts[self.layers.len()], load, place, scene.workers)?;
        self.leaves.fill(&findings.leaves, firsts[self.layers.len()], load, place, scene.workers)?;
        self.layers.iter_mut().zip(firsts.windows(2)).try_for_each(|(layer, ends)| {
            let [enters, leaves] = [&self.enters, &self.leaves].map(|it| it.all().part(ends[0]..ends[1]).len());
            layer.prepare(enters, leaves)
        })
    }

    /// Whether a layer has sensors, or had at the last tick.
    pub fn is_in_use(&self, layer: Layer) -> bool {
        self.layers.get(place_of(layer)).is_some_and(|layer| !layer.roster.is_empty())
    }

    /// Between [`prepare`](Self::prepare) and [`commit`](Self::commit), visits a layer's sensors that have events.
    pub fn for_each_change(
        &mut self,
        layer: Layer,
        registries: (&Registry<SensorRow>, &Registry<HumanRow>),
        visit: impl FnMut(Change<'_>) -> Result,
    ) -> Result {
        let Some(results) = self.layers.get(place_of(layer)) else { return Ok(()) };
        let buckets = self.first_buckets[place_of(layer)]..self.first_buckets[place_of(layer) + 1];
        let events = [self.enters.sorted(buckets.clone()), self.leaves.sorted(buckets)];
        change::for_each(&results.roster, events, registries, visit)
    }

    /// They change no count, so they need no buckets.
    fn prepare_passes<R: Float>(&mut self, scene: &Scene<'_, R>, passes: &[Event]) -> Result {
        self.passes.clear();
        if passes.is_empty() {
            return Ok(());
        }
        let (sensors, humans) = (&scene.sensors.registry, &scene.humans.registry);
        let name = |it: &Event| Pair { sensor: sensors.id(it.sensor()), human: humans.id(it.human()) };
        self.passes.extend(passes.iter().map(|event| (sensors.layer(event.sensor()), name(event))))?;
        scene.workers.sort_by_key(&mut self.passes, |&pass| pass);
        let mut layers = self.passes.chunk_by(|a, b| a.0 == b.0);
        layers.try_for_each(|passes| self.layers[place_of(passes[0].0)].passes.prepare(passes.len()))
    }

    fn enrol<R: Float>(&mut self, scene: &Scene<'_, R>) -> Result {
        let registry = &scene.sensors.registry;
        // A tick that failed may have enrolled some already.
        let rows = registry.added.iter().filter(|&row| self.ranks[row] == NO_RANK);
        self.newcomers.clear();
        self.newcomers.extend(rows.map(|row| (registry.layer(row), registry.id(row), row)))?;
        if !self.newcomers.is_sorted() {
            scene.workers.sort_by_key(&mut self.newcomers, |&newcomer| newcomer);
        }
        self.newcomers.chunk_by(|a, b| a.0 == b.0).try_for_each(|newcomers| {
            let entry = |&(_, id, row)| Entry { id, row, counted: NOT_COUNT_ONLY, ..Entry::default() };
            opened(&mut self.layers, newcomers[0].0)?.enrol(newcomers.iter().map(entry), &mut self.ranks)
        })
    }

    fn list_strays<R: Float>(&mut self, scene: &Scene<'_, R>) -> Result {
        let (Registry { changed, present, .. }, positions) =
            (&scene.sensors.registry, &scene.sensors.columns.positions);
        let strays = Sink::new(&mut self.strays);
        scene.workers.share(2 * changed.len(), changed.select(8192, 0..), |jobs| {
            let mut strays = strays.batch();
            for index in jobs.flat_map(|(span, _)| span.start / 64..span.end / 64) {
                let rows = BitSet::<SensorRow>::keys(index, changed.word(index) & present.word(index));
                let nowhere =
                    rows.fold(0, |word, row| word | u64::from(!is_somewhere(positions[row])) << (row.index() % 64));
                let flipped = changed.word(index) & (nowhere ^ self.nowhere.word(index));
                BitSet::keys(index, flipped).for_each(|row| strays.push(row));
            }
        });
        strays.finish()
    }

    pub fn commit<R: Float>(&mut self, scene: &Scene<'_, R>, recounts: &[Recount], humans_nowhere: u32) {
        let Self { layers, ranks, .. } = self;
        let registry = &scene.sensors.registry;
        let layer_of = |row: SensorRow| place_of(registry.layer(row));
        self.humans_nowhere = humans_nowhere;
        for &row in self.strays.iter() {
            let count = &mut layers[layer_of(row)].sensors_nowhere;
            *count = count.strict_add_signed(self.nowhere.put(row, !self.nowhere.contains(row)));
        }

        registry.reset.iter().for_each(|row| layers[layer_of(row)].recount(ranks[row], NOT_COUNT_ONLY));
        recounts.iter().for_each(|it| layers[layer_of(it.sensor)].recount(ranks[it.sensor], it.count));
        for row in registry.ended.iter().filter(|&row| !registry.present.contains(row)) {
            layers[layer_of(row)].roster_changed = true;
            ranks[row] = NO_RANK;
        }
        for (layer, ends) in layers.iter_mut().zip(self.first_buckets.windows(2)) {
            let events = [&self.enters, &self.leaves].map(|buckets| buckets.all().part(ends[0]..ends[1]));
            self.members = self.members + events[0].len() as u64 - events[1].len() as u64;
            layer.publish(events, self.width, &scene.humans.registry, scene.workers);
            layer.finish(&registry.present, ranks);
            layer.passes.rewrite(0);
        }
        for passes in self.passes.chunk_by(|a, b| a.0 == b.0) {
            layers[place_of(passes[0].0)].passes.rewrite_with(passes.iter().map(|pass| pass.1));
        }
    }

    /// Enrols a sensor as a snapshot's last tick left it.
    pub fn resume(&mut self, registry: &Registry<SensorRow>, row: SensorRow, members: u32, count: u32) -> Result {
        self.members += u64::from(members);
        let entry = Entry { id: registry.id(row), row, members, counted: NOT_COUNT_ONLY, count };
        opened(&mut self.layers, registry.layer(row))?.enrol(std::iter::once(entry), &mut self.ranks)
    }

    pub fn publish_resumed(&mut self) -> Result {
        self.layers.iter_mut().try_for_each(|layer| layer.prepare(0, 0).map(|()| layer.publish_roster()))
    }

    /// For a tick in which nothing can have happened.
    pub fn commit_idle(&mut self) {
        self.layers.iter_mut().for_each(LayerResults::clear_events);
    }

    pub fn bytes(&self) -> usize {
        let layers = self.layers.bytes() + self.layers.iter().map(LayerResults::bytes).sum::<usize>();
        let sensors = self.ranks.bytes() + self.nowhere.bytes() + self.strays.bytes() + self.newcomers.bytes();
        layers + sensors + self.enters.bytes() + self.leaves.bytes() + self.passes.bytes() + self.first_buckets.bytes()
    }
}
