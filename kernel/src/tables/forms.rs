//! The sensors' shapes. A world of spheres has none of this.

use super::rows::SensorRow;
use super::writer::Writer;
use crate::error::Result;
use crate::input::{NO_ROTATION, Sensors};
use crate::real::{Point, Real};
use crate::shapes::{Axes, Compound, Form, Outline, Volume};
use crate::storage::{BitSet, Optional, Shelf, mirror, prefetch_span};

#[derive(Default)]
struct Parts<R> {
    now: Compound<R>,
    /// What the last tick saw, if that `differs`.
    before: Compound<R>,
    differs: bool,
}

mirror!([R: Real] Parts<R> { now, before, differs });

#[derive(Default)]
pub(crate) struct Forms<R> {
    shapes: Optional<SensorRow, u8>,
    sizes: Optional<SensorRow, Point<R>>,
    /// Zero, which no host can give, means none.
    rotations: Optional<SensorRow, [f64; 4]>,
    parts: Shelf<SensorRow, Parts<R>>,
    /// Whether any differs, or has no parts.
    parts_changed: bool,
}

mirror!([R: Real] Forms<R> { shapes, sizes, rotations, parts, parts_changed });

impl<R: Real> Forms<R> {
    /// Whether any sensor may be other than a sphere.
    #[inline]
    pub fn are_used(&self) -> bool {
        self.shapes.is_used()
    }

    pub(super) fn grow_to(&mut self, rows: usize) -> Result {
        self.shapes.grow_to(rows)?;
        self.sizes.grow_to(rows)?;
        self.rotations.grow_to(rows)?;
        self.parts.grow_to(rows)
    }

    pub(super) fn prepare(&mut self, rows: &Sensors<'_>) -> Result {
        self.shapes.use_if(rows.shape.is_some())?;
        self.sizes.use_if(rows.size().iter().any(Option::is_some))?;
        self.rotations.use_if(rows.rotation_w.is_some())
    }

    pub(super) fn write(&mut self, rows: &Sensors<'_>, writer: &mut Writer<'_, SensorRow>) {
        writer.reals(rows.shape, self.shapes.items_mut(), |item, shape: f64| *item = shape as u8);
        writer.points(&rows.size(), self.sizes.items_mut(), None);
        for (index, column) in rows.rotation().into_iter().enumerate() {
            writer.reals(column, self.rotations.items_mut(), |rotation, part| rotation[index] = part);
        }
    }

    /// Says whether that changed anything.
    pub(super) fn set_parts(&mut self, row: SensorRow, compound: Compound<R>) -> Result<bool> {
        if self.compound(row).map_or(compound.len() == 0, |now| now.is_same_as(&compound)) {
            return Ok(false);
        }
        self.shapes.use_if(true)?;
        self.parts.entry(row)?;
        self.replace_parts(row, compound);
        Ok(true)
    }

    fn replace_parts(&mut self, row: SensorRow, compound: Compound<R>) {
        if let Some(Parts { now, before, differs }) = self.parts.get_mut(row) {
            if !std::mem::replace(differs, true) {
                std::mem::swap(now, before);
            }
            now.replace(compound);
            self.parts_changed = true;
        }
    }

    pub(super) fn remove(&mut self, row: SensorRow) {
        self.shapes.set(row, 0);
        self.sizes.set(row, [R::ZERO; 3]);
        self.rotations.set(row, [0.0; 4]);
        self.replace_parts(row, Compound::default());
    }

    /// Ends a successful tick.
    pub fn commit(&mut self, changed: &BitSet<SensorRow>) {
        if std::mem::take(&mut self.parts_changed) {
            for row in changed.iter() {
                match self.parts.get_mut(row) {
                    Some(parts) if parts.now.len() > 0 => {
                        parts.before.replace(Compound::default());
                        parts.differs = false;
                    }
                    _ => self.parts.remove(row),
                }
            }
        }
    }

    pub(super) fn shape(&self, row: SensorRow) -> u32 {
        self.shapes.get(row).into()
    }

    pub(super) fn rotation(&self, row: SensorRow) -> [f64; 4] {
        Some(self.rotations.get(row)).filter(|&rotation| rotation != [0.0; 4]).unwrap_or(NO_ROTATION)
    }

    /// Its own shape, whether or not parts replace that.
    pub(super) fn outline(&self, row: SensorRow, radius: R) -> Outline<R> {
        Outline { form: Form::new(self.shape(row)).expect("it was checked"), radius, size: self.sizes.get(row) }
    }

    #[inline(always)]
    pub fn is_sphere(&self, row: SensorRow) -> bool {
        !self.are_used() || self.shapes[row] == 0 && self.compound(row).is_none()
    }

    #[inline]
    pub fn compound(&self, row: SensorRow) -> Option<&Compound<R>> {
        self.parts.get(row).map(|parts| &parts.now).filter(|compound| compound.len() > 0)
    }

    /// Starts loading the parts of some rows. Each is two cache misses away, and this way those overlap.
    #[inline(always)]
    pub fn prefetch_parts(&self, rows: impl Iterator<Item = SensorRow> + Clone) {
        if !self.parts.is_empty() {
            rows.clone().filter_map(|row| self.parts.get(row)).for_each(|parts| prefetch_span(parts, 1));
            rows.filter_map(|row| self.parts.get(row)).for_each(|parts| parts.now.prefetch());
        }
    }

    /// As of the last tick.
    pub fn past_compound(&self, row: SensorRow) -> Option<&Compound<R>> {
        let compound = self.parts.get(row).map(|parts| if parts.differs { &parts.before } else { &parts.now });
        compound.filter(|compound| compound.len() > 0)
    }

    #[inline]
    pub(super) fn volume(&self, row: SensorRow, radius: R, axes: Axes<R>) -> Volume<R> {
        if self.compound(row).is_some() { Volume::frame(axes) } else { Volume::new(self.outline(row, radius), axes) }
    }

    pub(super) fn bytes(&self) -> usize {
        let parts = self.parts.bytes(|parts| parts.now.bytes() + parts.before.bytes());
        self.shapes.bytes() + self.sizes.bytes() + self.rotations.bytes() + parts
    }
}
