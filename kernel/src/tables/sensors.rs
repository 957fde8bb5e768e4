//! The table of the sensors of all layers. A row that is not present holds the defaults.

use super::directory::Layer;
use super::placement::CHUNK;
use super::registry::Registry;
use super::rules::{Filter, Rules};
use crate::error::Result;
use crate::input::Sensors;
use crate::parallel::Workers;
use crate::real::{Point, Real, is_somewhere};
use crate::storage::{Array, key};

key! {
    /// A sensor's place in its table.
    SensorRow
}

/// One sensor's values, as they are stored. [`Sensors`] describes them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the column of the same name")]
pub struct Sensor {
    pub position: [f64; 3],
    pub radius: f64,
    pub exit_margin: f64,
    pub linger: f64,
    pub allow: u64,
    pub require: u64,
    pub deny: u64,
    pub flags: u32,
}

/// A sensor's two edges, ready to test: a human is within an edge when its squared distance is below it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sphere<R> {
    pub centre: Point<R>,
    pub inner: R,
    pub outer: R,
}

#[derive(Default)]
pub(crate) struct SensorColumns<R> {
    pub positions: Array<SensorRow, Point<R>>,
    radii: Array<SensorRow, R>,
    margins: Array<SensorRow, R>,
    pub rules: Array<SensorRow, Rules>,
    flags: Array<SensorRow, u8>,
    /// Whether a linger time was ever set.
    may_linger: bool,
}

impl<R: Real> SensorColumns<R> {
    fn grow_to(&mut self, rows: usize) -> Result {
        self.positions.grow_to(rows, || R::NOWHERE)?;
        self.radii.grow_to(rows, || R::ZERO)?;
        self.margins.grow_to(rows, || R::ZERO)?;
        self.rules.grow_to(rows, Rules::default)?;
        self.flags.grow_to(rows, || 0)
    }

    /// Starts loading what [`sphere`](Self::sphere) reads.
    #[inline]
    pub fn prefetch_shape(&self, row: SensorRow) {
        self.positions.prefetch(row);
        self.radii.prefetch(row);
        self.margins.prefetch(row);
        self.flags.prefetch(row);
    }

    #[inline]
    pub fn has_flag(&self, row: SensorRow, any_of: u32) -> bool {
        u32::from(self.flags[row]) & any_of != 0
    }

    #[inline]
    pub fn may_linger(&self) -> bool {
        self.may_linger
    }

    /// Whether a member that has been outside for `clock` seconds must leave.
    #[inline]
    pub fn has_expired(&self, row: SensorRow, clock: f64) -> bool {
        // The slack keeps a sum of rounded steps from lasting a whole tick too long.
        !self.may_linger || clock >= self.rules[row].linger * (1.0 - 1e-6)
    }

    /// Whether it can have members.
    pub fn is_watching(&self, row: SensorRow) -> bool {
        !self.has_flag(row, Sensors::DISABLED | Sensors::COUNT_ONLY) && is_somewhere(self.positions[row])
    }

    /// How far its links must reach. A vast margin would link it to the whole world for the sake of a few members, so
    /// those beyond twice the radius do without.
    pub fn reach(&self, row: SensorRow) -> R {
        self.radii[row] + self.margins[row].min(self.radii[row])
    }

    #[inline]
    pub fn sphere(&self, row: SensorRow) -> Sphere<R> {
        // `d <= r` is `d < next_up(r)`, so the scan needs only one kind of comparison.
        let inclusive = self.has_flag(row, Sensors::INCLUSIVE);
        let edge = |radius: R| if inclusive { (radius * radius).next_up() } else { radius * radius };
        let radius = self.radii[row];
        Sphere { centre: self.positions[row], inner: edge(radius), outer: edge(radius + self.margins[row]) }
    }
}

#[derive(Default)]
pub(crate) struct SensorTable<R> {
    pub registry: Registry<SensorRow>,
    pub columns: SensorColumns<R>,
}

impl<R: Real> SensorTable<R> {
    pub fn set(&mut self, layer: Layer, rows: &Sensors<'_>, workers: &Workers) -> Result {
        rows.check()?;
        if rows.keys.count == 0 {
            return Ok(());
        }
        let columns = &mut self.columns;
        let mut writer = self.registry.enrol(layer, &rows.keys, workers, |len| columns.grow_to(len))?;
        writer.points(&rows.position, &mut columns.positions, None);
        writer.reals(rows.radius, &mut columns.radii, |item, radius| *item = radius);
        writer.reals(rows.exit_margin, &mut columns.margins, |item, margin| *item = margin);
        columns.may_linger |= rows.linger.is_some();
        writer.reals(rows.linger, &mut columns.rules, |rules, linger| rules.linger = linger);
        writer.rules(rows.allow, &mut columns.rules, |rules, allow| rules.filter.allow = allow);
        writer.rules(rows.require, &mut columns.rules, |rules, require| rules.filter.require = require);
        writer.rules(rows.deny, &mut columns.rules, |rules, deny| rules.filter.deny = deny);
        writer.rules(rows.flags, &mut columns.flags, |item, flags| *item = flags as u8);
        Ok(())
    }

    pub fn remove(&mut self, layer: Layer, ids: &[u64]) {
        let SensorColumns { positions, radii, margins, rules, flags, .. } = &mut self.columns;
        for ids in ids.chunks(CHUNK) {
            for row in self.registry.find_all(layer, ids) {
                self.registry.remove(row);
                (positions[row], radii[row], margins[row]) = (R::NOWHERE, R::ZERO, R::ZERO);
                (rules[row], flags[row]) = (Rules::default(), 0);
            }
        }
    }

    pub fn get(&self, layer: Layer, id: u64) -> Option<Sensor> {
        let row = self.registry.find_present(layer, id)?;
        let SensorColumns { positions, radii, margins, rules, flags, .. } = &self.columns;
        let Rules { filter: Filter { allow, require, deny }, linger } = rules[row];
        Some(Sensor {
            position: positions[row].map(R::to_f64),
            radius: radii[row].to_f64(),
            exit_margin: margins[row].to_f64(),
            linger,
            allow,
            require,
            deny,
            flags: flags[row].into(),
        })
    }

    pub fn reserve(&mut self, rows: usize) -> Result {
        self.columns.grow_to(rows)?;
        self.registry.reserve(rows)
    }

    pub fn bytes(&self) -> usize {
        let SensorColumns { positions, radii, margins, rules, flags, .. } = &self.columns;
        let shapes = positions.bytes() + radii.bytes() + margins.bytes();
        self.registry.bytes() + shapes + rules.bytes() + flags.bytes()
    }
}
