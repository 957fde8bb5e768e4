//! Count-only sensors. They have no links and no state, so their memory does not grow with their counts.

use std::sync::atomic::{AtomicU64, Ordering};

use super::bundle::{BUNDLE, Bundle};
use super::census::Census;
use crate::error::{Error, Result};
use crate::input::Sensors;
use crate::lanes::Float;
use crate::real::is_somewhere;
use crate::space::{Scene, Space, Tree};
use crate::storage::{BitSet, Buffer};
use crate::tables::{Filter, SensorRow, Sphere};

#[derive(Clone, Copy)]
pub(crate) struct Recount {
    pub sensor: SensorRow,
    pub count: u32,
    /// First whether it needs counting, and then the way to its place in the tree.
    path: u32,
}

#[derive(Default)]
pub(crate) struct Counters<R> {
    /// The count-only sensors whose count may have changed.
    pub recounts: Buffer<Recount>,
    rows: BitSet<SensorRow>,
    census: Census<R>,
}

impl<R: Float> Counters<R> {
    /// Fills in `recounts`, and says how many distances that took.
    pub fn count(&mut self, scene: &Scene<'_, R>, space: &Space<R>) -> Result<u64> {
        self.list_candidates(scene)?;
        if self.rows.is_empty() {
            self.census.skip();
            return Ok(0);
        }
        self.census.update(scene, space)?;

        let (sensors, workers) = (&scene.sensors.columns, scene.workers);
        if !self.census.all_changed {
            workers.for_each(self.recounts.len().saturating_mul(15), self.recounts.chunks_mut(1024), |recounts| {
                for Recount { sensor, path, .. } in recounts {
                    let due = scene.sensors.registry.changed.contains(*sensor)
                        || self.census.has_change_near(&space.tree, &space.spheres()[*sensor], Tree::<R>::ROOT);
                    *path = due.into();
                }
            });
            self.recounts.retain(|recount| recount.path != 0);
        }
        workers.for_each(self.recounts.len().saturating_mul(60), self.recounts.chunks_mut(256), |recounts| {
            for recounts in recounts.chunks_mut(8) {
                let centre = |index: usize| sensors.positions[recounts[index.min(recounts.len() - 1)].sensor];
                let ways = space.tree.locate::<8>(std::array::from_fn(centre));
                recounts.iter_mut().zip(ways).for_each(|(recount, way)| recount.path = way.path);
            }
        });
        // Neighbours are bundled, and one bundle after another reads much the same cells. Ties may fall either way.
        workers.sort_by_key(&mut self.recounts, |recount| recount.path);

        let tested = AtomicU64::new(0);
        workers.for_each(self.recounts.len().saturating_mul(300), self.recounts.chunks_mut(4 * BUNDLE), |recounts| {
            for &Recount { sensor, .. } in recounts.iter() {
                space.spheres().prefetch(sensor);
                sensors.rules.prefetch(sensor);
            }
            for recounts in recounts.chunks_mut(BUNDLE) {
                let describe = |&Recount { sensor, .. }| {
                    let sphere = space.spheres()[sensor];
                    let counts = !sensors.has_flag(sensor, Sensors::DISABLED) && is_somewhere(sphere.centre);
                    (if counts { sphere } else { Sphere::default() }, sensors.rules[sensor].filter)
                };
                let mut bundle = Bundle::new(&self.census, recounts.iter().map(describe));
                scene.backend.run(&mut bundle);
                recounts.iter_mut().zip(bundle.counts()).for_each(|(recount, count)| recount.count = count);
                tested.fetch_add(bundle.pairs_tested, Ordering::Relaxed);
            }
        });
        Ok(tested.into_inner())
    }

    fn list_candidates(&mut self, scene: &Scene<'_, R>) -> Result {
        let (registry, sensors) = (&scene.sensors.registry, &scene.sensors.columns);
        self.rows.grow_to(registry.rows())?;
        for row in registry.reset.iter() {
            self.rows.put(row, sensors.has_flag(row, Sensors::COUNT_ONLY));
        }
        self.recounts.clear();
        let everyone = if scene.humans.registry.changed.is_empty() { 0 } else { u64::MAX };
        let words = self.rows.words().map(|(index, word)| (index, word & (everyone | registry.changed.word(index))));
        let rows = words.flat_map(|(index, word)| BitSet::keys(index, word));
        self.recounts.extend(rows.map(|sensor| Recount { sensor, count: 0, path: 0 }))
    }

    /// Fails if counting alone shows that there would be too many members. It needs no links, and stops once it knows.
    /// Otherwise it gives the pairs within a radius, authorised or not.
    pub fn check_members(&mut self, scene: &Scene<'_, R>, space: &Space<R>, max_pairs: u64) -> Result<u64> {
        self.census.update(scene, space)?;
        let (sensors, mut members, mut within) = (&scene.sensors.columns, 0, 0);
        for row in scene.sensors.registry.present.iter().filter(|&row| sensors.is_watching(row)) {
            let both = [sensors.rules[row].filter, Filter::default()].map(|filter| (sensors.sphere(row), filter));
            let mut bundle = Bundle::new(&self.census, both.into_iter());
            scene.backend.run(&mut bundle);
            [&mut members, &mut within].into_iter().zip(bundle.counts()).for_each(|(sum, it)| *sum += u64::from(it));
            if members > max_pairs {
                return Err(Error::too_many_pairs(max_pairs));
            }
        }
        Ok(within)
    }

    pub fn bytes(&self) -> usize {
        self.recounts.bytes() + self.rows.bytes() + self.census.bytes()
    }
}
