//! Reads a world as records. Worlds that had the same calls give the same ones, whatever their rows and cells.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::envelope::OVERHEAD;
use super::record::Record;
use super::records::*;
use super::wire::{Hash, Measure, Size};
use crate::input::Sensors;
use crate::lanes::Float;
use crate::parallel::Workers;
use crate::real::is_somewhere;
use crate::space::{Loose, columns_of};
use crate::storage::{Key, bits};
use crate::tables::{Human, HumanRow, HumanTable, Life, Origin, Sensor, SensorRow, SensorTable};
use crate::tick::Stages;

/// The rows, cells or pairs that one job looks at.
const JOB: usize = 512;

pub(crate) struct Source<'a, R> {
    pub humans: &'a HumanTable<R>,
    pub sensors: &'a SensorTable<R>,
    pub stages: &'a Stages<R>,
    pub workers: &'a Workers,
    pub was_set: bool,
}

/// The mark and the `from` fields of a row, given its origin as of the last tick and as it is now.
fn moved<R: Float>(life: Life, origin: impl Fn(bool) -> Origin<R>) -> (u64, [f64; 3], u64) {
    let [before, now] = [true, false].map(origin).map(|it| (it.position.map(R::to_f64), it.realm));
    let is_same = before.0.map(f64::to_bits) == now.0.map(f64::to_bits) && before.1 == now.1;
    if life.stays() && !is_same { (mark::MOVED, before.0, before.1) } else { Default::default() }
}

impl<R: Float> Source<'_, R> {
    pub fn size(&self) -> u64 {
        OVERHEAD + 8 * TABLES + self.sum::<Size<R>>()
    }

    pub fn hash(&self) -> u64 {
        self.sum::<Hash>()
    }

    fn sum<M: Measure>(&self) -> u64 {
        let (total, sweeps, cells) = (AtomicU64::new(M::of(&self.world())), self.sweeps(), &self.stages.space.cells);
        let add = |len: usize, work: usize, job: &(dyn Fn(Range<usize>, &mut u64) + Sync)| {
            self.workers.for_each(work, (0..len).step_by(JOB), |first| {
                let mut sum = 0;
                job(first..len.min(first + JOB), &mut sum);
                total.fetch_add(sum, Ordering::Relaxed);
            });
        };
        fn count<M: Measure>(sum: &mut u64, record: impl Record) {
            *sum = sum.wrapping_add(M::of(&record));
        }
        let (humans, sensors) = (self.humans.registry.rows(), self.sensors.registry.rows());
        add(humans, humans.saturating_mul(20), &|rows, sum| {
            rows.filter_map(|row| self.human(HumanRow::new(row), sweeps)).for_each(|it| count::<M>(sum, it));
        });
        add(sensors, sensors.saturating_mul(40), &|rows, sum| {
            for row in rows.map(SensorRow::new) {
                self.sensor(row).into_iter().for_each(|it| count::<M>(sum, it));
                self.parts(row).for_each(|it| count::<M>(sum, it));
                self.vertices(row).for_each(|it| count::<M>(sum, it));
                self.guests(row).for_each(|it| count::<M>(sum, it));
            }
        });
        add(cells.cells.len(), (self.stages.results.members as usize).saturating_mul(15), &|ids, sum| {
            self.for_each_bit(ids, |pair| count::<M>(sum, self.pair(pair, false)));
        });
        for (pairs, waits) in self.listed_pairs() {
            add(pairs.len(), pairs.len().saturating_mul(15), &|range, sum| {
                pairs[range].iter().for_each(|&pair| count::<M>(sum, self.pair(pair, waits)));
            });
        }
        total.into_inner()
    }

    pub(super) fn world(&self) -> WorldRecord {
        let max_pairs = self.stages.max_pairs;
        WorldRecord { length_bytes: size_of::<R>() as u64, max_pairs, was_set: self.was_set.into() }
    }

    /// Whether the next tick may sweep. Otherwise it means nothing where the humans were, and the world may not know.
    pub(super) fn sweeps(&self) -> bool {
        let SensorTable { registry, columns, motion, .. } = self.sensors;
        let sweeps = |row: SensorRow| is_somewhere(motion.origin(columns, row, true).position);
        columns.may_have_flag(Sensors::SWEPT)
            && registry.present.iter().any(|row| registry.life(row).is_some_and(Life::stays) && sweeps(row))
    }

    #[inline]
    pub(super) fn human(&self, row: HumanRow, sweeps: bool) -> Option<HumanRecord> {
        let (registry, life) = (&self.humans.registry, self.humans.registry.life(row)?);
        let Human { position: [x, y, z], access, flags, body_radius, realm, kind } = self.humans.columns.get(row);
        let (moved, [from_x, from_y, from_z], from_realm) =
            if sweeps { moved(life, |past| self.humans.origin(row, past)) } else { Default::default() };
        let marks = mark::of(life) | moved | (u64::from(life.exists() && registry.touched.contains(row)) * mark::NAMED);
        let (id, flags, kind) = (registry.id(row), flags.into(), kind.into());
        Some(HumanRecord {
            id,
            marks,
            x,
            y,
            z,
            access,
            flags,
            body_radius,
            realm,
            kind,
            from_x,
            from_y,
            from_z,
            from_realm,
        })
    }

    #[inline]
    pub(super) fn sensor(&self, row: SensorRow) -> Option<SensorRecord> {
        let (SensorTable { registry, columns, motion, .. }, results) = (self.sensors, &self.stages.results);
        let (life, (layer, id), values) = (registry.life(row)?, self.name(row), columns.get(row));
        let Sensor { position: [x, y, z], size: [size_x, size_y, size_z], .. } = values;
        let ([rotation_x, rotation_y, rotation_z, rotation_w], [offset_x, offset_y, offset_z]) =
            (rotation::written(values.rotation), values.offset);
        let (moved, [from_x, from_y, from_z], from_realm) = moved(life, |past| motion.origin(columns, row, past));
        let head_count = results.count_of(registry.layer(row), row) - results.members_of(registry.layer(row), row);
        Some(SensorRecord {
            id,
            marks: mark::of(life) | moved | (u64::from(columns.guests.names(row).0.is_some()) * mark::LISTS),
            x,
            y,
            z,
            radius: values.radius,
            exit_margin: values.exit_margin,
            linger: values.linger,
            allow: values.allow,
            require: values.require,
            deny: values.deny,
            flags: values.flags.into(),
            layer,
            head_count: head_count.into(),
            shape: values.shape.into(),
            size_x,
            size_y,
            size_z,
            rotation_x,
            rotation_y,
            rotation_z,
            rotation_w,
            dwell: values.dwell,
            realm: values.realm,
            kinds: values.kinds,
            owner: values.owner,
            offset_x,
            offset_y,
            offset_z,
            from_x,
            from_y,
            from_z,
            from_realm,
        })
    }

    /// A sensor's layer and id.
    #[inline]
    pub(super) fn name(&self, row: SensorRow) -> (u64, u64) {
        (self.sensors.registry.layer(row).0.into(), self.sensors.registry.id(row))
    }

    pub(super) fn parts(&self, row: SensorRow) -> impl Iterator<Item = PartRecord> {
        let shapes = self.sensors.columns.forms.compound(row).into_iter().flat_map(|compound| compound.shapes());
        (0..).zip(shapes).map(move |(index, (part, _))| {
            let ((layer, sensor), [x, y, z], [size_x, size_y, size_z]) = (self.name(row), part.position, part.size);
            let [rotation_x, rotation_y, rotation_z, rotation_w] = rotation::written(part.rotation);
            PartRecord {
                layer,
                sensor,
                index,
                shape: part.shape.into(),
                x,
                y,
                z,
                radius: part.radius,
                size_x,
                size_y,
                size_z,
                rotation_x,
                rotation_y,
                rotation_z,
                rotation_w,
            }
        })
    }

    pub(super) fn vertices(&self, row: SensorRow) -> impl Iterator<Item = VertexRecord> {
        let shapes = self.sensors.columns.forms.compound(row).into_iter().flat_map(|compound| compound.shapes());
        (0..).zip(shapes).flat_map(move |(part, (_, vertices))| {
            let (layer, sensor) = self.name(row);
            (0..).zip(vertices).map(move |(index, [x, z])| VertexRecord { layer, sensor, part, index, x, z })
        })
    }

    pub(super) fn guests(&self, row: SensorRow) -> impl Iterator<Item = GuestRecord> {
        let (list, blocked) = self.sensors.columns.guests.names(row);
        (0..).zip([list.unwrap_or_default(), blocked]).flat_map(move |(blocked, humans)| {
            humans.iter().map(move |&human| {
                let (layer, sensor) = self.name(row);
                GuestRecord { layer, sensor, blocked, human }
            })
        })
    }

    /// The members that are bits of some cells.
    pub(super) fn for_each_bit(&self, ids: Range<usize>, mut visit: impl FnMut(Loose)) {
        let cells = &self.stages.space.cells;
        for id in cells.used().iter_in(ids) {
            for tile in cells.links.tiles_of(id).map(|tile| &cells.links.tiles[tile]) {
                for lane in bits(cells.occupied[id]) {
                    let human = cells.cells[id].rows[lane].get();
                    columns_of(tile.members(lane)).for_each(|it| visit(Loose::inside(tile.sensors[it], human)));
                }
            }
        }
    }

    /// All other pairs, and whether they are those that wait.
    pub(super) fn listed_pairs(&self) -> [(&[Loose], bool); 2] {
        [(&self.stages.space.cells.loose, false), (&self.stages.waiting.pairs, true)]
    }

    #[inline]
    pub(super) fn pair(&self, Loose { sensor, human, clock }: Loose, waits: bool) -> PairRecord {
        let ((layer, sensor), human) = (self.name(sensor), self.humans.registry.id(human));
        let (state, clock) = match (waits, clock.is_nan()) {
            (true, _) => (pair::WAITING, clock),
            (_, true) => (pair::INSIDE, 0.0),
            _ => (pair::LINGERING, clock),
        };
        PairRecord { layer, sensor, human, state, clock }
    }
}
