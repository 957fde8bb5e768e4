//! A look at a tick that has done its work, and has not happened yet.

use super::find::Finder;
use super::ranging::Ranger;
use super::scout::{Found, Scout};
use crate::error::Result;
use crate::input::Filter;
use crate::lanes::Float;
use crate::parallel::Workers;
use crate::results::{Change, Results};
use crate::tables::{Human, HumanRow, Layer, Life, Registry, SensorRow};

/// The world as a tick is about to leave it. See [`World::tick_with`](crate::World::tick_with).
///
/// Nothing here allocates, and any threads may search at once.
pub struct Outlook<'a> {
    scout: &'a dyn Scout,
    /// The searches that go by row, and give distances.
    pub ranger: &'a dyn Ranger,
    humans: &'a Registry<HumanRow>,
    sensors: &'a Registry<SensorRow>,
    results: &'a mut Results,
    has_events: bool,
    /// Who shares the work of the tick.
    pub workers: &'a Workers,
}

impl<'a> Outlook<'a> {
    pub(crate) fn new<R: Float>(finder: &'a Finder<'a, R>, results: &'a mut Results, has_events: bool) -> Self {
        let (humans, sensors) = (&finder.search.humans.registry, &finder.sensors.registry);
        Self { scout: finder, ranger: finder, humans, sensors, results, has_events, workers: finder.workers }
    }

    /// Visits each sensor of a layer that has enters or leaves, ascending, until `visit` fails.
    pub fn for_each_change(&mut self, layer: Layer, visit: impl FnMut(Change<'_>) -> Result) -> Result {
        if self.has_events { self.results.for_each_change(layer, (self.sensors, self.humans), visit) } else { Ok(()) }
    }

    /// A human's row, if it exists.
    pub fn human(&self, id: u64) -> Option<Human> {
        self.scout.human(id)
    }

    /// The ids whose human of the last tick has been removed, in no fixed order. Some may have been set again.
    pub fn removed_humans(&self) -> impl Iterator<Item = u64> {
        self.humans.ended.iter().filter(|&row| self.has_ended(row)).map(|row| self.humans.id(row))
    }

    /// Whether an id is among the [`removed_humans`](Self::removed_humans).
    pub fn was_removed(&self, human: u64) -> bool {
        self.humans.find(Layer::HOST, human).is_some_and(|row| self.has_ended(row))
    }

    fn has_ended(&self, row: HumanRow) -> bool {
        self.humans.life(row).is_some_and(|Life { ended, .. }| ended)
    }

    /// Visits the humans within a sphere that pass a filter, in no fixed order. A radius that is not 0 or more finds
    /// nobody.
    pub fn find(&self, point: [f64; 3], radius: f64, filter: Filter, mut visit: impl FnMut(&Found)) {
        if radius >= 0.0 {
            self.scout.find(point, radius, filter, &mut visit);
        }
    }

    /// Visits those of some ids that [`find`](Self::find) would, in their order. A larger radius costs no more.
    pub fn find_among(&self, point: [f64; 3], radius: f64, filter: Filter, humans: &[u64], mut visit: impl FnMut(u64)) {
        if radius >= 0.0 {
            self.scout.find_among(point, radius, filter, humans, &mut visit);
        }
    }

    /// Whether a human that this outlook found is within a sensor of a layer that admits it. Margins and clocks play no
    /// part, and neither do sensors that are disabled or count-only.
    pub fn is_covered(&self, layer: Layer, found: &Found) -> bool {
        self.results.is_in_use(layer) && self.scout.is_covered(layer, found.row)
    }
}
