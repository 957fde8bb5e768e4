//! Random queries of every kind, aimed where a world has something to find.

use presence::PRESENCE_SHAPE_PRISM;

use super::questions::capacity;
use super::{Scene, columns};
use crate::{Field, Filter, Model, Query, Rows, Table};

impl Scene {
    /// Where a human is, near there, or anywhere.
    fn aim(&mut self, model: &Model) -> [f64; 3] {
        let human = model.position(Table::Humans, self.random.pick(&self.human_ids));
        match (human, self.random.below(3)) {
            (Some(point), 0) => point,
            (Some(point), 1) => {
                let by = self.nearby(3.0);
                [0, 1, 2].map(|axis| point[axis] + by[axis])
            }
            _ => self.point(),
        }
    }

    fn filter(&mut self) -> Option<Filter> {
        let [allow, require, deny] =
            [Field::Allow, Field::Require, Field::Deny].map(|mask| self.bits(Table::Sensors, mask));
        let realm = if self.random.chance(0.03) { self.random.bits() } else { self.realm() };
        let filter = Filter { inclusive: self.random.chance(0.4), realm, kinds: self.kinds(), allow, require, deny };
        self.random.chance(0.8).then_some(filter)
    }

    fn query_radius(&mut self) -> f64 {
        match self.random.below(40) {
            0 => 0.0,
            1 => 40.0 * self.unit,
            _ => self.real(Field::Radius),
        }
    }

    /// The rows of a batch of queries. Some columns may be absent.
    pub fn batch(&mut self, model: &Model, count: usize) -> Rows {
        let points: Vec<_> = (0..count).map(|_| self.aim(model)).collect();
        let filters: Vec<_> = (0..count).map(|_| self.filter().unwrap_or_default()).collect();
        let layout = columns::rows(&mut self.random, Table::Sensors, &[]).layout;
        let (rows, single) = (Rows { layout, ..Rows::range(Table::Sensors, 0, count) }, self.sends_floats());
        let mut rows = columns::with_points(&mut self.random, rows, &points, single);
        rows = self.with_reals(rows, [Field::Radius], |scene, _| [scene.query_radius()]);
        rows = self.with_bits(rows, Field::Flags, |_, row| filters[row].inclusive.into());
        rows = self.with_bits(rows, Field::Realm, |_, row| filters[row].realm);
        rows = self.with_bits(rows, Field::Kinds, |_, row| filters[row].kinds);
        rows = self.with_bits(rows, Field::Allow, |_, row| filters[row].allow);
        rows = self.with_bits(rows, Field::Require, |_, row| filters[row].require);
        rows = self.with_bits(rows, Field::Deny, |_, row| filters[row].deny);
        if count < 100 && self.random.chance(0.3) {
            rows.columns.retain(|_| self.random.chance(0.8));
        }
        rows
    }
}

/// At least one query of each kind, for a scene with features. A few have a bad shape.
pub fn queries(scene: &mut Scene, model: &Model) -> Vec<Query> {
    let (humans, sensors) = (scene.human_ids.len(), scene.sensor_ids.len());
    let count = scene.random.pick(&[0, 1, 5, 12]);
    let room = scene.random.pick(&[0, 1, 7, 2000, 2000]);
    let mut queries = vec![Query::Batch { rows: scene.batch(model, count), capacity: room }];
    for _ in 0..2 {
        let centre = scene.aim(model);
        let parts = if scene.random.chance(0.03) { vec![] } else { scene.shapes_around(centre, PRESENCE_SHAPE_PRISM) };
        let radius = if scene.random.chance(0.5) { f64::INFINITY } else { scene.query_radius() };
        let k = scene.random.pick(&[0, 1, 1, 2, 5, 70, humans.min(500) as u32 + 1]);
        queries.extend([
            Query::Humans { parts, filter: scene.filter(), capacity: capacity(&mut scene.random, humans) },
            Query::Sensors {
                point: scene.aim(model),
                realm: scene.realm(),
                capacity: capacity(&mut scene.random, sensors),
            },
            Query::Nearest { point: scene.aim(model), radius, filter: scene.filter(), k },
        ]);
    }
    queries
}
