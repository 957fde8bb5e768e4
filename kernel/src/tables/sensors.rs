//! The table of the sensors of all layers, and the calls that change it. A row that is not present holds the defaults.

use super::directory::Layer;
use super::guests::sorted;
use super::hulls::Hulls;
use super::humans::HumanTable;
use super::motion::Motion;
use super::placement::CHUNK;
use super::registry::Registry;
use super::rows::SensorRow;
use super::sensor_columns::{Sensor, SensorColumns};
use crate::error::{Error, Result};
use crate::input::{Column, Sensors, Shape};
use crate::parallel::Workers;
use crate::real::{Point, Real, Shift, difference};
use crate::shapes::{Compound, Form, Outline, Reach};
use crate::storage::mirror;

/// A sensor's two edges, ready to test: a human is within an edge when its squared distance is below it. For another
/// shape, both are a sphere around it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sphere<R> {
    pub centre: Point<R>,
    pub inner: R,
    pub outer: R,
}

#[derive(Default)]
pub(crate) struct SensorTable<R> {
    pub registry: Registry<SensorRow>,
    pub columns: SensorColumns<R>,
    pub hulls: Hulls<R>,
    pub motion: Motion<R>,
}

mirror!([R: Real] SensorTable<R> { registry, columns, hulls, motion });

const SWEEP_RULE: &str = "only spheres, boxes and capsules can be swept";

impl<R: Real> SensorTable<R> {
    pub fn set(&mut self, layer: Layer, rows: &Sensors<'_>, workers: &Workers) -> Result {
        let flags = rows.check()?;
        if rows.keys.count == 0 {
            return Ok(());
        }
        self.check_shapes(layer, rows, flags)?;
        let Self { columns, hulls, .. } = self;
        columns.prepare(rows, flags)?;
        let grow = |len: usize| columns.grow_to(len).and_then(|()| hulls.grow_to(len));
        let mut writer = self.registry.enrol(layer, &rows.keys, workers, grow)?;
        columns.write(rows, &mut writer);
        columns.write_volumes(rows, &mut writer.marking(&mut hulls.reshaped));
        Ok(())
    }

    /// Judges each row as the call would leave it.
    fn check_shapes(&self, layer: Layer, rows: &Sensors<'_>, flags: u32) -> Result {
        let columns = &self.columns;
        let resizes = rows.radius.is_some() || rows.size().iter().any(Option::is_some);
        if rows.shape.is_none() && !(columns.forms.are_used() && (resizes || flags & Sensors::SWEPT != 0)) {
            return Ok(());
        }
        for index in 0..rows.keys.count {
            let (id, given) = (rows.keys.id(index), |column: Option<Column<'_>>| column.map(|it| it.value(index)));
            let row = self.registry.find_present(layer, id);
            let blank = Outline { form: Form::Sphere, radius: R::ZERO, size: [R::ZERO; 3] };
            let Outline { form, radius, size } =
                row.map_or(blank, |row| columns.forms.outline(row, columns.radii[row]));
            let outline = Outline {
                form: given(rows.shape).and_then(|shape| Form::new(shape.bits() as u32)).unwrap_or(form),
                radius: given(rows.radius).map_or(radius, |radius| radius.real()),
                size: std::array::from_fn(|axis| given(rows.size()[axis]).map_or(size[axis], |size| size.real())),
            };
            if let Some(flaw) = outline.flaw() {
                let (field, value, form, rule) = (flaw.field, flaw.value, outline.form, flaw.rule);
                return Err(Error::invalid(format_args!(
                    "{field} in row {index} (id {id}) is {value:?}: a {form}'s must be {rule}"
                )));
            }
            let was_swept = row.is_some_and(|row| columns.has_flag(row, Sensors::SWEPT));
            if given(rows.flags).map_or(was_swept, |flags| flags.bits() as u32 & Sensors::SWEPT != 0)
                && let Some(form) = unsweepable(outline.form, row.and_then(|row| columns.forms.compound(row)))
            {
                return Err(Error::invalid(format_args!("row {index} (id {id}) is a swept {form}: {SWEEP_RULE}")));
            }
        }
        Ok(())
    }

    fn existing(&self, layer: Layer, id: u64) -> Result<SensorRow> {
        let unknown = || Error::invalid(format_args!("sensor is {id}, which does not exist: set it first"));
        self.registry.find_present(layer, id).ok_or_else(unknown)
    }

    pub fn set_parts(&mut self, layer: Layer, id: u64, parts: &mut dyn Iterator<Item = Shape<'_>>) -> Result {
        let (row, compound, columns) = (self.existing(layer, id)?, Compound::new(parts)?, &mut self.columns);
        let own = columns.forms.outline(row, R::ZERO).form;
        if columns.has_flag(row, Sensors::SWEPT)
            && let Some(form) = unsweepable(own, Some(&compound).filter(|compound| compound.len() > 0))
        {
            return Err(Error::invalid(format_args!("sensor {id} would be a swept {form}: {SWEEP_RULE}")));
        }
        if columns.forms.set_parts(row, compound)? {
            self.registry.mark_changed(row);
            self.hulls.reshaped.insert(row);
        }
        Ok(())
    }

    pub fn set_list(&mut self, layer: Layer, id: u64, humans: &[u64]) -> Result {
        let row = self.existing(layer, id)?;
        if self.columns.guests.set_list(row, humans)? {
            self.registry.mark_reset(row);
        }
        Ok(())
    }

    pub fn clear_list(&mut self, layer: Layer, id: u64) {
        if let Some(row) = self.registry.find_present(layer, id).filter(|&row| self.columns.guests.clear_list(row)) {
            self.registry.mark_reset(row);
        }
    }

    /// Blocks or unblocks pairs of a sensor's id and a human's.
    pub fn block(&mut self, layer: Layer, pairs: impl Iterator<Item = (u64, u64)> + Clone, blocked: bool) -> Result {
        let (find, guests) = (|id: u64| self.registry.find_present(layer, id), &mut self.columns.guests);
        if blocked && let Some((index, (id, _))) = pairs.clone().enumerate().find(|(_, pair)| find(pair.0).is_none()) {
            return Err(Error::invalid(format_args!(
                "pairs[{index}].sensor is {id}, which does not exist: set it first"
            )));
        }
        let rows = pairs.filter_map(|(sensor, human)| Some((find(sensor)?, human)));
        let changes = sorted(rows.filter(|&(row, human)| guests.is_blocked(row, human) != blocked))?;
        if blocked {
            guests.block(&changes)?;
        } else {
            guests.unblock(&changes);
        }
        changes.iter().for_each(|&(row, _)| self.registry.mark_reset(row));
        Ok(())
    }

    pub fn remove(&mut self, layer: Layer, ids: &[u64]) {
        for ids in ids.chunks(CHUNK) {
            for row in self.registry.find_all(layer, ids) {
                self.registry.remove(row);
                self.columns.remove(row);
            }
        }
    }

    pub fn shift(&mut self, shift: Shift) {
        self.columns.positions.iter_mut().for_each(|position| shift.apply(position));
        self.motion.shift(shift);
        self.registry.mark_all_changed();
    }

    /// Whether a tick can leave the table alone, and skip the next three.
    pub fn is_at_rest(&self, keep_past: bool) -> bool {
        !self.registry.has_changes() && self.motion.is_at_rest(keep_past)
    }

    /// Begins a tick, in which the followers move first.
    pub fn begin(&mut self, humans: &HumanTable<R>, keep_past: bool, workers: &Workers) -> Result {
        let Self { registry, columns, hulls, motion } = self;
        if registry.has_changes() {
            registry.close();
            registry.changed.insert_all(&hulls.reshaped);
            hulls.reshaped.insert_all(&registry.added);
            hulls.reshaped.insert_all(&registry.reset);
            hulls.update(columns, workers)?;
        }
        motion.begin((registry, columns), humans, keep_past, workers)
    }

    /// Ends a tick that failed.
    pub fn undo(&mut self) {
        self.motion.undo(&mut self.columns);
    }

    /// Ends a successful tick.
    pub fn commit(&mut self, workers: &Workers) {
        self.motion.commit(&self.registry, &mut self.columns, &self.hulls.reshaped, workers);
        self.hulls.reshaped.clear();
        self.registry.commit();
    }

    pub fn get(&self, layer: Layer, id: u64) -> Option<Sensor> {
        self.registry.find_present(layer, id).map(|row| self.columns.get(row))
    }

    pub fn reserve(&mut self, rows: usize) -> Result {
        self.columns.grow_to(rows)?;
        self.hulls.grow_to(rows)?;
        self.registry.reserve(rows)
    }

    pub fn bytes(&self) -> usize {
        self.registry.bytes() + self.columns.bytes() + self.hulls.bytes() + self.motion.bytes()
    }
}

/// Geometry, during a tick.
impl<R: Real> SensorTable<R> {
    /// Starts loading what [`sphere`](Self::sphere) and [`reach`](Self::reach) read.
    #[inline]
    pub fn prefetch_shape(&self, row: SensorRow) {
        self.columns.positions.prefetch(row);
        self.columns.radii.prefetch(row);
        self.columns.margins.prefetch(row);
        self.columns.flags.prefetch(row);
        self.hulls.of.prefetch(row);
    }

    #[inline(always)]
    pub fn sphere(&self, row: SensorRow) -> Sphere<R> {
        let (columns, centre) = (&self.columns, self.columns.positions[row]);
        if !columns.forms.is_sphere(row) {
            let bound = self.hulls.of[row].bound;
            return Sphere { centre, inner: bound * bound, outer: bound * bound };
        }
        // `d <= r` is `d < next_up(r)`, so the scan needs only one kind of comparison.
        let inclusive = columns.has_flag(row, Sensors::INCLUSIVE);
        let edge = |radius: R| if inclusive { (radius * radius).next_up() } else { radius * radius };
        Sphere { centre, inner: edge(columns.radii[row]), outer: edge(columns.radii[row] + columns.margins[row]) }
    }

    /// Where a sensor's sweep starts, if it has one in this tick.
    #[inline]
    pub fn sweep_start(&self, row: SensorRow) -> Option<Point<R>> {
        self.motion.start(&self.registry, &self.columns, row)
    }

    /// How far a sensor's links must reach: over its shape, its margin and its sweep.
    ///
    /// A vast margin would link it to the whole world for the sake of a few members, so those that are farther out than
    /// its own size do without.
    pub fn reach(&self, row: SensorRow) -> Reach<R> {
        let mut reach = Reach::sphere(self.sphere_reach(row));
        if !self.columns.forms.is_sphere(row) {
            reach = self.hulls.of[row].reach.touching_the_world(self.columns.positions[row]);
            reach.radius = reach.radius + self.columns.margins[row].min(reach.radius + reach.girth());
        }
        if let Some(start) = self.sweep_start(row).filter(|&start| start != self.columns.positions[row]) {
            reach.extent = reach.extent.swept(difference(start, self.columns.positions[row]));
        }
        reach
    }

    /// The radius of the [`reach`](Self::reach) of a sphere.
    #[inline(always)]
    pub fn sphere_reach(&self, row: SensorRow) -> R {
        self.columns.radii[row] + self.columns.margins[row].min(self.columns.radii[row])
    }
}

/// A form in effect that cannot be swept.
fn unsweepable<R: Real>(own: Form, compound: Option<&Compound<R>>) -> Option<Form> {
    compound.map_or(Some(own).filter(|own| !own.can_sweep()), Compound::unsweepable)
}
