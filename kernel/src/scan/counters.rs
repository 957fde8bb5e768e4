//! Count-only sensors. They have no links and no state, so their memory does not grow with their counts.

use std::sync::atomic::{AtomicU64, Ordering};

use super::census::Census;
use crate::error::{Error, Result};
use crate::input::Sensors;
use crate::lanes::Float;
use crate::real::is_somewhere;
use crate::space::{CellId, Scene, Space, Tree};
use crate::storage::{BitSet, Buffer};
use crate::tables::{Filter, SensorRow};

#[derive(Clone, Copy)]
pub(crate) struct Recount {
    pub sensor: SensorRow,
    pub count: u32,
    /// A cell near it, if it needs counting.
    near: Option<CellId>,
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
        workers.for_each(self.recounts.len().saturating_mul(100), self.recounts.chunks_mut(256), |recounts| {
            for Recount { sensor, near, .. } in recounts {
                *near = if scene.sensors.registry.touched.contains(*sensor) {
                    Some(space.tree.locate(sensors.positions[*sensor]))
                } else {
                    self.census.change_near(&space.tree, &sensors.sphere(*sensor), Tree::<R>::ROOT)
                };
            }
        });
        self.recounts.retain(|recount| recount.near.is_some());
        // Neighbours read the same cells, so they go one after another.
        workers.sort_by_key(&mut self.recounts, |recount| recount.near);

        let tested = AtomicU64::new(0);
        workers.for_each(self.recounts.len().saturating_mul(1000), self.recounts.chunks_mut(32), |recounts| {
            let mut sum = 0;
            recounts.iter().for_each(|recount| sensors.prefetch(recount.sensor));
            for Recount { sensor, count, .. } in recounts {
                if !sensors.has_flag(*sensor, Sensors::DISABLED) && is_somewhere(sensors.positions[*sensor]) {
                    let (found, distances) =
                        self.census.count(scene, space, sensors.sphere(*sensor), sensors.filters[*sensor]);
                    (*count, sum) = (found, sum + distances);
                }
            }
            tested.fetch_add(sum, Ordering::Relaxed);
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
        let everyone = if scene.humans.registry.has_changes() { u64::MAX } else { 0 };
        let words = self.rows.words().map(|(index, word)| (index, word & (everyone | registry.touched.word(index))));
        let rows = words.flat_map(|(index, word)| BitSet::keys(index, word));
        self.recounts.extend(rows.map(|sensor| Recount { sensor, count: 0, near: None }))
    }

    /// Fails if counting alone shows that there would be too many members. It needs no links, and stops once it knows.
    /// Otherwise it gives the pairs within a radius, authorised or not.
    pub fn check_members(&mut self, scene: &Scene<'_, R>, space: &Space<R>, max_pairs: u64) -> Result<u64> {
        self.census.update(scene, space)?;
        let (sensors, mut members, mut within) = (&scene.sensors.columns, 0, 0);
        for row in scene.sensors.registry.present.iter().filter(|&row| sensors.is_watching(row)) {
            let count = |filter| u64::from(self.census.count(scene, space, sensors.sphere(row), filter).0);
            let (filter, everyone) = (sensors.filters[row], count(Filter::default()));
            members += if filter.admits_everyone() { everyone } else { count(filter) };
            within += everyone;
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
