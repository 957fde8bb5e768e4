//! What a scene uses beyond the core of the ABI, and the columns that this adds to its rows.
//!
//! A feature that is switched off sends no column at all, since a world that never saw one takes other paths.

use presence::*;

use super::scene::ODD_LENGTHS;
use super::{Scene, columns};
use crate::{Field, Precision, Random, Rows, Shape, Table};

/// The kinds that humans have.
const KINDS: [u64; 4] = [0, 1, 32, 63];

/// Each number is a share of the rows, unless stated.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// Of the worlds that the scene feeds, in which no size may vanish.
    pub precision: Precision,
    /// Sensors whose own shape is no sphere.
    pub shapes: f64,
    /// Shapes with a rotation.
    pub rotations: f64,
    /// Shapes with an infinite size.
    pub endless: f64,
    /// Sensors with parts.
    pub compounds: f64,
    /// Compounds whose parts are far from their sensor.
    pub far_parts: f64,
    /// Humans with a body.
    pub bodies: f64,
    /// Humans with a body as large as the scene, or larger.
    pub huge_bodies: f64,
    /// How many realms are in use.
    pub realms: usize,
    /// The number of the first of them. Only number 0 is realm 0.
    pub first_realm: usize,
    /// Sensors that admit only some kinds.
    pub kinds: f64,
    /// Sensors that follow their owner, and those that ignore it.
    pub owners: f64,
    /// Sensors with a list, and those with blocks.
    pub guests: f64,
    /// Sensors that are mostly swept.
    pub sweeps: f64,
    /// Rows that are marked as teleported.
    pub teleports: f64,
    /// Sensors with a dwell time.
    pub dwells: f64,
    /// Sensors that are count-only, beside those of [`Scene::flags`].
    pub count_only: f64,
    /// A factor on every step.
    pub pace: f64,
}

impl Features {
    /// Only queries.
    pub fn none(precision: Precision) -> Self {
        Self::with_shares(precision, || 0.0)
    }

    /// Some rows of every feature.
    pub fn all(precision: Precision) -> Self {
        Self { realms: 2, pace: 3.0, ..Self::with_shares(precision, || 0.5) }
    }

    /// Each feature on or off.
    pub fn at_random(seed: u64, precision: Precision) -> Self {
        let mut random = Random::new(seed ^ 0xFEA7);
        Self {
            realms: random.pick(&[1, 1, 1, 2, 2, 3, 9]),
            first_realm: random.pick(&[0, 0, 0, 1]),
            pace: random.pick(&[1.0, 1.0, 4.0, 10.0]),
            ..Self::with_shares(precision, || random.pick(&[0.0, 0.0, 0.0, 0.1, 0.5, 0.5, 1.0]))
        }
    }

    fn with_shares(precision: Precision, mut share: impl FnMut() -> f64) -> Self {
        Self {
            precision,
            shapes: share(),
            rotations: share(),
            endless: 0.1 * share(),
            compounds: 0.4 * share(),
            far_parts: 0.3 * share(),
            bodies: share(),
            huge_bodies: 0.01 * share(),
            realms: 1,
            first_realm: 0,
            kinds: 0.4 * share(),
            owners: 0.5 * share(),
            guests: 0.3 * share(),
            sweeps: 0.8 * share(),
            teleports: 0.2 * share(),
            dwells: 0.6 * share(),
            count_only: 0.2 * share(),
            pace: 1.0,
        }
    }

    /// Whether a sensor may be swept. It then only ever gets shapes that can be, so that its calls are valid.
    pub(super) fn may_sweep(&self, id: u64) -> bool {
        Random::new(!id).chance(self.sweeps)
    }

    fn has_realms(&self) -> bool {
        self.first_realm + self.realms > 1
    }
}

impl Scene {
    /// Switches features on.
    pub fn using(self, features: Features) -> Self {
        Self { features: Some(features), ..self }
    }

    pub(super) fn features(&self) -> Features {
        self.features.expect("the scene has features")
    }

    /// One of the realms in use.
    pub fn realm(&mut self) -> u64 {
        let Features { realms, first_realm, .. } = self.features();
        let number = (first_realm + self.random.below(realms)) as u64;
        match number % 4 {
            0 => number << 32,
            1 => number,
            2 => u64::MAX - (number - 2),
            _ => Random::new(number).bits(),
        }
    }

    /// The `kinds` of a sensor or a query.
    pub(super) fn kinds(&mut self) -> u64 {
        if !self.random.chance(self.features().kinds) {
            return 0;
        }
        KINDS.iter().filter(|_| self.random.chance(0.5)).fold(4, |kinds, kind| kinds | 1 << kind)
    }

    fn body_radius(&mut self) -> f64 {
        let Features { bodies, huge_bodies, .. } = self.features();
        if self.random.chance(huge_bodies) {
            self.random.pick(&[30.0, 30.0, 200.0, 1e6]) * self.unit
        } else if !self.random.chance(bodies) {
            0.0
        } else if self.random.chance(self.oddities) {
            self.random.pick(&ODD_LENGTHS)
        } else {
            self.units(2.0) * self.unit
        }
    }

    fn dwell(&mut self) -> f64 {
        let times = [0.1, 0.1, 0.2, 0.3, 1.0, 1e-300, 0.200_000_1, 0.200_000_3, f64::INFINITY];
        if self.random.chance(self.features().dwells) { self.random.pick(&times) } else { 0.0 }
    }

    fn owner(&mut self) -> u64 {
        if self.random.chance(0.05) { self.random.bits() } else { self.random.pick(&self.human_ids) }
    }

    fn offset(&mut self) -> [f64; 3] {
        match self.random.below(8) {
            0..3 => [0.0; 3],
            3 if self.random.chance(8.0 * self.oddities) => {
                self.point().map(|x| x * self.random.pick(&[1.0, 1e30, f64::NAN]))
            }
            _ => self.nearby(4.0),
        }
    }

    fn feature_flags(&mut self, table: Table, id: u64) -> u64 {
        let features = self.features();
        let shares: &[_] = match table {
            Table::Humans => &[(PRESENCE_HUMAN_TELEPORTED, features.teleports)],
            Table::Sensors => &[
                (PRESENCE_SENSOR_TELEPORTED, features.teleports),
                (PRESENCE_SENSOR_SWEPT, if features.may_sweep(id) { 0.9 } else { 0.0 }),
                (PRESENCE_SENSOR_FOLLOWS, features.owners),
                (PRESENCE_SENSOR_IGNORES_OWNER, features.owners),
                (PRESENCE_SENSOR_COUNT_ONLY, features.count_only),
            ],
        };
        shares.iter().filter(|(_, share)| self.random.chance(*share)).map(|&(flag, _)| u64::from(flag)).sum()
    }

    /// Adds a column of ids, masks or flags, with a value for each row's index.
    pub(super) fn with_bits(&mut self, rows: Rows, field: Field, value: impl Fn(&mut Self, usize) -> u64) -> Rows {
        let values: Vec<u64> = (0..rows.count).map(|row| value(self, row)).collect();
        rows.with_column(field, columns::bits(&mut self.random, &values))
    }

    /// Adds columns of lengths or times, with an array for each row's index.
    pub(super) fn with_reals<const N: usize>(
        &mut self,
        mut rows: Rows,
        fields: [Field; N],
        value: impl Fn(&mut Self, usize) -> [f64; N],
    ) -> Rows {
        let values: Vec<_> = (0..rows.count).map(|row| value(self, row)).collect();
        for (index, field) in fields.into_iter().enumerate() {
            let along: Vec<f64> = values.iter().map(|row| row[index]).collect();
            let fits = |&x: &f64| x == 0.0 || x.is_infinite() || (x as f32).is_normal();
            let single = self.sends_floats() && along.iter().all(fits);
            rows = rows.with_column(field, columns::reals(&mut self.random, &along, single));
        }
        rows
    }

    /// Adds new values for every feature in use to rows that have each column of the core.
    pub(super) fn with_features(&mut self, mut rows: Rows) -> Rows {
        let Some(features) = self.features else { return rows };
        let (table, core) = (rows.table, rows.clone());
        let flags = core.column(Field::Flags).expect("the core has flags");
        rows =
            self.with_bits(rows, Field::Flags, |scene, row| flags.bits(row) | scene.feature_flags(table, core.id(row)));
        if features.has_realms() {
            rows = self.with_bits(rows, Field::Realm, |scene, _| scene.realm());
        }
        if table == Table::Humans {
            if features.bodies + features.huge_bodies > 0.0 {
                rows = self.with_reals(rows, [Field::BodyRadius], |scene, _| [scene.body_radius()]);
            }
            if features.kinds > 0.0 {
                rows = self.with_bits(rows, Field::Kind, |scene, _| scene.random.pick(&KINDS));
            }
            return rows;
        }
        if features.shapes > 0.0 {
            let shapes: Vec<Shape> = (0..rows.count).map(|row| self.own_shape(core.id(row))).collect();
            rows = self.with_bits(rows, Field::Shape, |_, row| shapes[row].shape.into());
            rows = self.with_reals(rows, [Field::Radius], |_, row| [shapes[row].radius]);
            rows = self.with_reals(rows, Field::SIZES, |_, row| shapes[row].size);
        }
        if features.rotations > 0.0 {
            rows = self.with_reals(rows, Field::ROTATION, |scene, _| scene.rotation().unwrap_or(Shape::UNTURNED));
        }
        if features.dwells > 0.0 {
            rows = self.with_reals(rows, [Field::Dwell], |scene, _| [scene.dwell()]);
        }
        if features.kinds > 0.0 {
            rows = self.with_bits(rows, Field::Kinds, |scene, _| scene.kinds());
        }
        if features.owners > 0.0 {
            rows = self.with_bits(rows, Field::Owner, |scene, _| scene.owner());
            rows = self.with_reals(rows, Field::OFFSETS, |scene, _| scene.offset());
        }
        rows
    }
}
