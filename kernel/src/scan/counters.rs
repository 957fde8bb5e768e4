//! Count-only sensors. They have no links and no state, so their memory does not grow with their counts.

use std::sync::atomic::{AtomicU64, Ordering};

use super::bundle::{BUNDLE, Bundle};
use super::census::Census;
use super::limit::Limit;
use super::lineup::Lineup;
use super::search::Search;
use crate::error::Result;
use crate::input::Sensors;
use crate::lanes::Float;
use crate::real::{Point, is_somewhere};
use crate::space::{NodeId, Scene, Space};
use crate::storage::{BitSet, Buffer, Key, Mirror};
use crate::tables::{Masks, SensorColumns, SensorRow, Sphere};

#[derive(Clone, Copy)]
pub(crate) struct Recount {
    pub sensor: SensorRow,
    pub count: u32,
    /// The root of its realm, and the way from there to its place in the tree.
    root: NodeId,
    /// While it is no way, it says whether the sensor needs counting.
    path: u32,
}

#[derive(Default)]
pub(crate) struct Counters<R> {
    /// The count-only sensors whose count may have changed.
    pub recounts: Buffer<Recount>,
    pub rows: BitSet<SensorRow>,
    /// Those of them that the census cannot serve, until they join the others.
    searched: Buffer<Recount>,
    census: Census<R>,
}

/// The census is as large as the order, and the next tick can take it again.
impl<R: Float> Mirror for Counters<R> {
    fn make_room(&mut self, source: &Self) -> Result {
        self.rows.make_room(&source.rows)
    }

    fn mirror(&mut self, source: &Self) {
        let Self { rows, census, recounts: _, searched: _ } = self;
        rows.mirror(&source.rows);
        census.skip();
    }
}

/// The root of a sensor's realm, if the census can count for it. That knows only spheres, points and masks.
fn census_root<R: Float>(scene: &Scene<'_, R>, space: &Space<R>, row: SensorRow) -> Option<NodeId> {
    let sensors = &scene.sensors.columns;
    let is_simple = sensors.forms.is_sphere(row) && !(sensors.may_be_choosy() && sensors.is_choosy(row));
    space.tree.root_of(sensors.realms.get(row)).filter(|&root| is_simple && space.tree.body(root) == R::ZERO)
}

/// Whether a sensor can count anyone.
fn is_on<R: Float>(sensors: &SensorColumns<R>, row: SensorRow, centre: Point<R>) -> bool {
    !sensors.has_flag(row, Sensors::DISABLED) && is_somewhere(centre)
}

/// Brings neighbours together, so that one after another reads much the same cells. Ties may fall either way.
fn sort_by_place<R: Float>(recounts: &mut [Recount], scene: &Scene<'_, R>, space: &Space<R>) {
    let (positions, workers) = (&scene.sensors.columns.positions, scene.workers);
    workers.for_each(recounts.len().saturating_mul(60), recounts.chunks_mut(256), |recounts| {
        for recounts in recounts.chunks_mut(8) {
            let together: [Recount; 8] = std::array::from_fn(|index| recounts[index.min(recounts.len() - 1)]);
            let ways = space.tree.locate(together.map(|it| it.root), together.map(|it| positions[it.sensor]));
            recounts.iter_mut().zip(ways).for_each(|(recount, way)| recount.path = way.path);
        }
    });
    workers.sort_by_key(recounts, |recount| (recount.root.index() as u64) << 32 | u64::from(recount.path));
}

/// The humans that would enter a sensor, and how many were tested.
fn search<R: Float>(scene: &Scene<'_, R>, space: &Space<R>, row: SensorRow, lineup: &mut Lineup<R>) -> (u32, u64) {
    let (&Scene { humans, backend, .. }, sensors, mut count) = (scene, &scene.sensors.columns, 0);
    let search = Search { humans, past: false, space: Some(space), backend };
    let admits_everyone = sensors.rules[row].masks.admits_everyone() && !sensors.is_choosy(row);
    let tested =
        search.run((&sensors.placed(row, &sensors.volume(row)), sensors.realms.get(row)), lineup, |human, _| {
            count += u32::from(admits_everyone || sensors.admits(row, humans, human));
            R::INFINITY
        });
    (count, tested)
}

impl<R: Float> Counters<R> {
    /// Fills in `recounts`, and says how many distances that took.
    pub fn count(&mut self, scene: &Scene<'_, R>, space: &Space<R>) -> Result<u64> {
        self.list_candidates(scene, space)?;
        let listed_all = self.rows.is_empty() || !scene.humans.registry.changed.is_empty();
        let mut tested = 0;
        if self.recounts.is_empty() && (listed_all || !self.census.current) {
            self.census.skip();
        } else {
            self.census.update(scene, space)?;
            tested += self.count_by_census(scene, space);
        }
        if !self.searched.is_empty() {
            tested += self.count_by_search(scene, space);
            self.recounts.extend(self.searched.iter().copied().filter(|recount| recount.path != 0))?;
        }
        Ok(tested)
    }

    fn list_candidates(&mut self, scene: &Scene<'_, R>, space: &Space<R>) -> Result {
        let (registry, sensors) = (&scene.sensors.registry, &scene.sensors.columns);
        self.rows.grow_to(registry.rows())?;
        for row in registry.reset.iter() {
            self.rows.put(row, sensors.has_flag(row, Sensors::COUNT_ONLY));
        }
        self.recounts.clear();
        self.searched.clear();
        let everyone = if scene.humans.registry.changed.is_empty() { 0 } else { u64::MAX };
        let words = self.rows.words().map(|(index, word)| (index, word & (everyone | registry.changed.word(index))));
        words.flat_map(|(index, word)| BitSet::keys(index, word)).try_for_each(|sensor| {
            let root = census_root(scene, space, sensor);
            let list = if root.is_some() { &mut self.recounts } else { &mut self.searched };
            let root = root.or_else(|| space.tree.root_of(sensors.realms.get(sensor))).unwrap_or_default();
            list.push(Recount { sensor, count: 0, root, path: 0 })
        })
    }

    fn count_by_census(&mut self, scene: &Scene<'_, R>, space: &Space<R>) -> u64 {
        let (sensors, workers) = (&scene.sensors.columns, scene.workers);
        if !self.census.all_changed {
            workers.for_each(self.recounts.len().saturating_mul(15), self.recounts.chunks_mut(1024), |recounts| {
                for Recount { sensor, root, path, .. } in recounts {
                    let due = scene.sensors.registry.changed.contains(*sensor)
                        || space.cells.awake.bodies_left
                        || self.census.has_change_near(&space.tree, &space.spheres()[*sensor], *root);
                    *path = due.into();
                }
            });
            self.recounts.retain(|recount| recount.path != 0);
        }
        sort_by_place(&mut self.recounts, scene, space);

        let tested = AtomicU64::new(0);
        workers.for_each(self.recounts.len().saturating_mul(300), self.recounts.chunks_mut(4 * BUNDLE), |recounts| {
            for &Recount { sensor, .. } in recounts.iter() {
                space.spheres().prefetch(sensor);
                sensors.rules.prefetch(sensor);
            }
            for recounts in recounts.chunk_by_mut(|a, b| a.root == b.root).flat_map(|realm| realm.chunks_mut(BUNDLE)) {
                let describe = |&Recount { sensor, .. }| {
                    let sphere = space.spheres()[sensor];
                    let counts = is_on(sensors, sensor, sphere.centre);
                    (if counts { sphere } else { Sphere::default() }, sensors.rules[sensor].masks)
                };
                let mut bundle = Bundle::new(&self.census, recounts[0].root, recounts.iter().map(describe));
                scene.backend.run(&mut bundle);
                recounts.iter_mut().zip(bundle.counts()).for_each(|(recount, count)| recount.count = count);
                tested.fetch_add(bundle.pairs_tested, Ordering::Relaxed);
            }
        });
        tested.into_inner()
    }

    fn count_by_search(&mut self, scene: &Scene<'_, R>, space: &Space<R>) -> u64 {
        let (sensors, awake, tested) = (&scene.sensors.columns, &space.cells.awake, AtomicU64::new(0));
        let has_change_near = |row: SensorRow| {
            let Some(root) = space.tree.root_of(sensors.realms.get(row)) else { return true };
            let (reach, mut found) = (sensors.placed(row, &sensors.volume(row)).reach(), false);
            space.tree.for_each_within(root, sensors.positions[row], &reach, &mut |cell| {
                found |= awake.cells.contains(cell);
                R::INFINITY
            });
            found
        };
        sort_by_place(&mut self.searched, scene, space);
        let all_due = awake.everywhere || awake.bodies_left;
        scene.workers.share(self.searched.len().saturating_mul(1000), self.searched.chunks_mut(64), |jobs| {
            let (lineup, mut sum) = (&mut Lineup::default(), 0);
            let load =
                |recounts: &&mut [Recount]| recounts.iter().for_each(|it| scene.sensors.prefetch_shape(it.sensor));
            for Recount { sensor, count, path, .. } in jobs.inspect(load).flatten() {
                let is_on = is_on(sensors, *sensor, sensors.positions[*sensor]);
                let has_changed = scene.sensors.registry.changed.contains(*sensor);
                *path = (has_changed || is_on && (all_due || has_change_near(*sensor))).into();
                if is_on && *path != 0 {
                    let found = search(scene, space, *sensor, lineup);
                    (*count, sum) = (found.0, sum + found.1);
                }
            }
            tested.fetch_add(sum, Ordering::Relaxed);
        });
        tested.into_inner()
    }

    /// Fails if counting alone shows that there would be too many members. It needs no links, and stops once it knows.
    /// Otherwise it gives the pairs within a radius, authorised or not. It looks at the sensors that the census serves.
    pub fn check_simple(&mut self, scene: &Scene<'_, R>, space: &Space<R>, limit: &mut Limit) -> Result<u64> {
        self.census.update(scene, space)?;
        let (sensors, mut within) = (&scene.sensors.columns, 0);
        for row in scene.sensors.registry.present.iter().filter(|&row| sensors.is_watching(row)) {
            let Some(root) = census_root(scene, space, row) else { continue };
            let both = [sensors.rules[row].masks, Masks::default()].map(|masks| (scene.sensors.sphere(row), masks));
            let (mut bundle, mut counts) = (Bundle::new(&self.census, root, both.into_iter()), [0; 2]);
            scene.backend.run(&mut bundle);
            counts.iter_mut().zip(bundle.counts()).for_each(|(place, count)| *place = count);
            limit.add(counts[0], !sensors.has_dwelt(row, 0.0))?;
            within += u64::from(counts[1]);
        }
        Ok(within)
    }

    /// Likewise for the other sensors, after the first `done`. That takes as long as testing their links would, so it
    /// pauses once it has tested `most_tested` pairs. It says how many sensors are then done.
    pub fn check_others(
        (scene, space): (&Scene<'_, R>, &Space<R>),
        limit: &mut Limit,
        mut done: usize,
        most_tested: u64,
    ) -> Result<usize> {
        let (sensors, lineup, mut all_tested) = (&scene.sensors.columns, &mut Lineup::default(), 0);
        let is_other = |&row: &SensorRow| sensors.is_watching(row) && census_root(scene, space, row).is_none();
        for row in scene.sensors.registry.present.iter().filter(is_other).skip(done) {
            let (count, tested) = search(scene, space, row, lineup);
            limit.add(count, !sensors.has_dwelt(row, 0.0))?;
            (done, all_tested) = (done + 1, all_tested + tested);
            if all_tested > most_tested {
                break;
            }
        }
        Ok(done)
    }

    pub fn bytes(&self) -> usize {
        self.recounts.bytes() + self.rows.bytes() + self.searched.bytes() + self.census.bytes()
    }
}
