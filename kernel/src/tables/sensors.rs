//! The table of the sensors of all layers. A row that is not present holds the defaults.

use super::directory::Layer;
use super::registry::Registry;
use crate::error::Result;
use crate::input::Sensors;
use crate::parallel::Workers;
use crate::real::{Point, Real, is_somewhere};
use crate::storage::{Array, bits, key};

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

/// Who is authorised.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Filter {
    allow: u64,
    require: u64,
    deny: u64,
}

impl Filter {
    #[inline]
    pub fn admits(&self, access: u64) -> bool {
        self.admits_all(access, access)
    }

    pub fn admits_everyone(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it is sure to admit all of a group, given the bits that `any` of them and that `all` of them have.
    #[inline]
    pub fn admits_all(&self, any: u64, all: u64) -> bool {
        ((self.allow == 0) | (all & self.allow != 0)) & (all & self.require == self.require) & (any & self.deny == 0)
    }

    /// Whether it might admit one of such a group.
    pub fn admits_some(&self, any: u64, all: u64) -> bool {
        self.admits_all(all, any)
    }

    /// Which of 64 humans it admits, given the bits that `any` of them has, and for each bit those who hold it.
    #[inline]
    pub fn admitted_lanes(&self, any: u64, holders: &[u64; 64]) -> u64 {
        let with_any_of = |mask: u64| bits(mask & any).fold(0, |lanes, bit| lanes | holders[bit]);
        let allowed = if self.allow == 0 { u64::MAX } else { with_any_of(self.allow) };
        bits(self.require).fold(allowed & !with_any_of(self.deny), |lanes, bit| lanes & holders[bit])
    }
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
    lingers: Array<SensorRow, f64>,
    pub filters: Array<SensorRow, Filter>,
    flags: Array<SensorRow, u8>,
}

impl<R: Real> SensorColumns<R> {
    fn grow_to(&mut self, rows: usize) -> Result {
        self.positions.grow_to(rows, || R::NOWHERE)?;
        self.radii.grow_to(rows, || R::ZERO)?;
        self.margins.grow_to(rows, || R::ZERO)?;
        self.lingers.grow_to(rows, || 0.0)?;
        self.filters.grow_to(rows, Filter::default)?;
        self.flags.grow_to(rows, || 0)
    }

    /// Starts loading all of a row.
    #[inline]
    pub fn prefetch(&self, row: SensorRow) {
        self.positions.prefetch(row);
        self.radii.prefetch(row);
        self.margins.prefetch(row);
        self.flags.prefetch(row);
        self.prefetch_rules(row);
    }

    /// Starts loading a row's filter and linger.
    #[inline]
    pub fn prefetch_rules(&self, row: SensorRow) {
        self.filters.prefetch(row);
        self.lingers.prefetch(row);
    }

    pub fn has_flag(&self, row: SensorRow, any_of: u32) -> bool {
        u32::from(self.flags[row]) & any_of != 0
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

    /// Whether a member that has been outside for `clock` seconds must leave.
    pub fn has_expired(&self, row: SensorRow, clock: f64) -> bool {
        // The slack keeps a sum of rounded steps from lasting a whole tick too long.
        clock >= self.lingers[row] * (1.0 - 1e-6)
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
        let columns = &mut self.columns;
        let mut writer = self.registry.enrol(layer, &rows.keys, workers, |len| columns.grow_to(len))?;
        writer.points(&rows.position, &mut columns.positions);
        writer.reals(rows.radius, &mut columns.radii);
        writer.reals(rows.exit_margin, &mut columns.margins);
        writer.reals(rows.linger, &mut columns.lingers);
        writer.watched(rows.allow, &mut columns.filters, |filter, allow| Filter { allow, ..filter });
        writer.watched(rows.require, &mut columns.filters, |filter, require| Filter { require, ..filter });
        writer.watched(rows.deny, &mut columns.filters, |filter, deny| Filter { deny, ..filter });
        writer.watched(rows.flags, &mut columns.flags, |_, flags| flags as u8);
        Ok(())
    }

    pub fn remove(&mut self, layer: Layer, ids: &[u64]) {
        let SensorColumns { positions, radii, margins, lingers, filters, flags } = &mut self.columns;
        for &id in ids {
            if let Some(row) = self.registry.find_present(layer, id) {
                self.registry.remove(row);
                (positions[row], radii[row], margins[row]) = (R::NOWHERE, R::ZERO, R::ZERO);
                (lingers[row], filters[row], flags[row]) = (0.0, Filter::default(), 0);
            }
        }
    }

    pub fn get(&self, layer: Layer, id: u64) -> Option<Sensor> {
        let row = self.registry.find_present(layer, id)?;
        let SensorColumns { positions, radii, margins, lingers, filters, flags } = &self.columns;
        let Filter { allow, require, deny } = filters[row];
        Some(Sensor {
            position: positions[row].map(R::to_f64),
            radius: radii[row].to_f64(),
            exit_margin: margins[row].to_f64(),
            linger: lingers[row],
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
        let SensorColumns { positions, radii, margins, lingers, filters, flags } = &self.columns;
        let shapes = positions.bytes() + radii.bytes() + margins.bytes();
        self.registry.bytes() + shapes + lingers.bytes() + filters.bytes() + flags.bytes()
    }
}
