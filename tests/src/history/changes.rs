//! The set and remove calls that a scene can make.

use super::{Scene, columns};
use crate::{Call, Field, Model, Rows, Table};

impl Scene {
    /// About `share` of a table's ids, and at least one: a run or a scattering, mostly in the host's order.
    pub fn some_ids(&mut self, table: Table, share: f64) -> Vec<u64> {
        let mut ids = self.ids(table).to_vec();
        let (random, count) = (&mut self.random, ((ids.len() as f64 * share) as usize).clamp(1, ids.len()));
        if random.chance(0.5) || count == 1 {
            let first = random.below(ids.len() - count + 1);
            ids = ids[first..first + count].to_vec();
        } else if share < 1.0 {
            let kept = random.pick(&ids);
            ids.retain(|&id| id == kept || random.chance(share));
        }
        match random.below(10) {
            0 => random.shuffle(&mut ids),
            1 => ids.reverse(),
            2 => {
                let (one, other) = (random.below(ids.len()), random.below(ids.len()));
                ids.swap(one, other);
            }
            3 => {
                for _ in 0..=ids.len().min(2000) / 8 {
                    let (id, at) = (random.pick(&ids), random.below(ids.len() + 1));
                    ids.insert(at, id);
                }
            }
            _ => {}
        }
        ids
    }

    /// Whether to send floats. They would turn the lengths of a tiny scene to zero.
    pub(super) fn sends_floats(&mut self) -> bool {
        self.unit > 1e-45 && self.random.chance(0.5)
    }

    /// Rows that put `ids` at `points`.
    pub fn placed(&mut self, table: Table, ids: &[u64], points: &[[f64; 3]]) -> Rows {
        let (rows, single) = (columns::rows(&mut self.random, table, ids), self.sends_floats());
        columns::with_points(&mut self.random, rows, points, single)
    }

    /// Adds new values for each of `fields` that is not a coordinate.
    pub fn with_values(&mut self, mut rows: Rows, fields: &[Field]) -> Rows {
        for &field in fields.iter().filter(|field| !Field::AXES.contains(field)) {
            let column = if field.is_bits() {
                let values: Vec<u64> = (0..rows.count).map(|_| self.bits(rows.table, field)).collect();
                columns::bits(&mut self.random, &values)
            } else {
                let values: Vec<f64> = (0..rows.count).map(|_| self.real(field)).collect();
                let single = self.sends_floats();
                columns::reals(&mut self.random, &values, single)
            };
            rows = rows.with_column(field, column);
        }
        rows
    }

    /// Rows that put `ids` anywhere.
    pub fn teleported(&mut self, table: Table, ids: &[u64]) -> Rows {
        let points: Vec<_> = ids.iter().map(|_| self.point()).collect();
        self.placed(table, ids, &points)
    }

    /// Rows with new values in every column.
    pub fn fresh(&mut self, table: Table, ids: &[u64]) -> Rows {
        let rows = self.teleported(table, ids);
        let rows = self.with_values(rows, table.core_fields());
        self.with_features(rows)
    }

    /// Rows that take each of `ids` a step further. Those that do not exist are placed anywhere.
    pub fn drifted(&mut self, model: &Model, table: Table, ids: &[u64], speed: f64) -> Rows {
        let next = |&id: &u64| match model.position(table, id) {
            Some(from) => {
                let step = self.step(id, speed);
                [0, 1, 2].map(|axis| from[axis] + step[axis])
            }
            None => self.point(),
        };
        let points: Vec<_> = ids.iter().map(next).collect();
        self.placed(table, ids, &points)
    }

    /// Rows that put humans on, or a rounding error away from, the inner or outer edge of a sensor.
    fn on_edges(&mut self, model: &Model, ids: &[u64]) -> Rows {
        let near_edge = |_| {
            let Some(sensor) = model.sensor(self.random.pick(&self.sensor_ids)) else { return self.point() };
            let mut direction =
                self.random.pick(&[[1.0, 0.0, 0.0], [0.6, 0.8, 0.0], [2.0 / 7.0, 3.0 / 7.0, 6.0 / 7.0]]);
            self.random.shuffle(&mut direction);
            let error = self.random.pick(&[-2.0, -1.0, -0.5, 0.0, 0.0, 1.0]) * model.precision().epsilon();
            let reach = (sensor.radius + self.random.pick(&[0.0, sensor.exit_margin])) * (1.0 + error);
            [0, 1, 2].map(|axis| sensor.position[axis] + self.random.pick(&[-reach, reach]) * direction[axis])
        };
        let points: Vec<_> = ids.iter().map(near_edge).collect();
        let rows = columns::rows(&mut self.random, Table::Humans, ids);
        columns::with_points(&mut self.random, rows, &points, false)
    }

    /// Rows with new values in some of the columns, or in none.
    fn edited(&mut self, table: Table, ids: &[u64]) -> Rows {
        let (mut rows, share) = (self.fresh(table, ids), self.random.pick(&[0.15, 0.5]));
        // The four columns of a rotation go together.
        let turns = self.features.is_some() && self.random.chance(share);
        rows.columns.retain(|(field, _)| match field {
            _ if Field::ROTATION.contains(field) => turns,
            _ => *field == Field::Ids || self.random.chance(share),
        });
        rows
    }

    /// Rows that give members several reasons to leave at once, whatever features the scene has.
    fn barred(&mut self, table: Table, ids: &[u64]) -> Rows {
        let mut rows = columns::rows(&mut self.random, table, ids);
        if self.random.chance(0.5) {
            rows = rows.all(self.random.pick(&Field::AXES), self.random.pick(&[f64::NAN, f64::INFINITY, -2e18]));
        }
        if self.random.chance(0.5) {
            rows = rows.all(Field::Flags, if table == Table::Humans { 1 } else { self.random.pick(&[1_u8, 4]) });
        }
        match table {
            Table::Humans if self.random.chance(0.5) => rows.all(Field::Access, self.random.pick(&[0, u64::MAX])),
            Table::Sensors if self.random.chance(0.5) => rows.all(Field::Require, 8_u8),
            _ => rows,
        }
    }

    /// Calls that take `ids` back to their values in `earlier`, or remove those that it lacks.
    pub fn restore(&mut self, earlier: &Model, table: Table, ids: &[u64]) -> Vec<Call> {
        let (known, new): (Vec<u64>, _) = ids.iter().partition(|&&id| earlier.position(table, id).is_some());
        let points: Vec<_> = known.iter().filter_map(|&id| earlier.position(table, id)).collect();
        let rows = columns::rows(&mut self.random, table, &known).at(&points);
        macro_rules! restored {
            ($rows:ident, $read:ident: $($field:ident = $name:ident),*) => {{
                let values: Vec<_> = known.iter().filter_map(|&id| earlier.$read(id)).collect();
                $rows$(.with(Field::$field, values.iter().map(|row| row.$name).collect::<Vec<_>>()))*
            }};
        }
        let rows = match table {
            Table::Humans => restored!(rows, human: Access = access, Flags = flags),
            Table::Sensors => restored!(rows, sensor: Radius = radius, ExitMargin = exit_margin, Linger = linger,
                Allow = allow, Require = require, Deny = deny, Flags = flags),
        };
        let rows = match table {
            _ if self.features.is_none() => rows,
            Table::Humans => restored!(rows, human: BodyRadius = body_radius, Realm = realm, Kind = kind),
            Table::Sensors => {
                let sensors: Vec<_> = known.iter().filter_map(|&id| earlier.sensor(id)).collect();
                restored!(rows, sensor: Shape = shape, Dwell = dwell, Realm = realm, Kinds = kinds, Owner = owner)
                    .with_each(Field::SIZES, &sensors.iter().map(|sensor| sensor.size).collect::<Vec<_>>())
                    .with_each(Field::ROTATION, &sensors.iter().map(|sensor| sensor.rotation).collect::<Vec<_>>())
                    .with_each(Field::OFFSETS, &sensors.iter().map(|sensor| sensor.offset).collect::<Vec<_>>())
            }
        };
        vec![Call::Remove(table, new), Call::Set(rows)]
    }

    /// A change of any kind to some rows of a table. It may be a set call that must be refused.
    pub fn change(&mut self, model: &Model, table: Table) -> Vec<Call> {
        if self.features.is_some() && self.random.chance(0.5) {
            return self.feature_change(model, table);
        }
        let share = self.random.pick(&[0.0, 0.01, 0.1, 0.1, 0.3, 1.0]);
        let ids = self.some_ids(table, share);
        let few = &ids[..ids.len().div_ceil(3)];
        let rows = match self.random.below(16) {
            0 | 1 => return vec![Call::Remove(table, [few, &[self.random.bits()]].concat())],
            2 => return vec![Call::Remove(table, ids.clone()), Call::Set(self.fresh(table, &ids))],
            3 => return [vec![Call::Remove(table, ids.clone())], self.restore(model, table, &ids)].concat(),
            4 => return vec![Call::Set(self.fresh(table, few)), Call::Remove(table, few.to_vec())],
            5 => return [vec![Call::Set(self.fresh(table, &ids))], self.restore(model, table, &ids)].concat(),
            6 if ids.len() > 1 => {
                let rows = self.fresh(table, &ids);
                columns::spoiled(&mut self.random, rows)
            }
            6 => return vec![Call::Set(self.fresh(table, &[])), Call::Remove(table, Vec::new())],
            7 => self.barred(table, few),
            8 | 9 => self.edited(table, &ids),
            10 | 11 if table == Table::Humans => self.on_edges(model, &ids),
            10 | 11 => {
                let rows = columns::rows(&mut self.random, table, &ids);
                let field = self.random.pick(&[Field::Radius, Field::Radius, Field::ExitMargin, Field::Linger]);
                self.with_values(rows, &[field])
            }
            12 => self.drifted(model, table, &ids, 2.0),
            _ => self.fresh(table, &ids),
        };
        vec![Call::Set(rows)]
    }
}
