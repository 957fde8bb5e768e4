//! The searches of an [`Outlook`](super::Outlook), which hide the world's precision from it.

use super::find::{Finder, Query};
use crate::input::Filter;
use crate::lanes::Float;
use crate::real::{distance_squared, is_somewhere};
use crate::scan::Lineup;
use crate::shapes::{Placed, Volume};
use crate::tables::{CHUNK, Human, HumanRow, HumanTable, Layer, Masks, SensorRow, admits_kind};

/// A human that a search has come upon. It is not `Clone`, since it means nothing to a later tick.
#[derive(Debug)]
#[non_exhaustive]
pub struct Found {
    /// Its id.
    pub human: u64,
    /// Where it is.
    pub position: [f64; 3],
    /// From the point of the search to its centre, computed in the world's precision.
    pub distance_squared: f64,
    /// Its kind.
    pub kind: u32,
    pub(super) row: HumanRow,
}

pub(super) trait Scout: Sync {
    fn human(&self, id: u64) -> Option<Human>;
    fn find(&self, point: [f64; 3], radius: f64, filter: Filter, visit: &mut dyn FnMut(&Found));
    fn find_among(&self, point: [f64; 3], radius: f64, filter: Filter, humans: &[u64], visit: &mut dyn FnMut(u64));
    fn is_covered(&self, layer: Layer, human: HumanRow) -> bool;
}

impl<R: Float> Scout for Finder<'_, R> {
    fn human(&self, id: u64) -> Option<Human> {
        self.search.humans.get(id)
    }

    fn find(&self, point: [f64; 3], radius: f64, filter: Filter, visit: &mut dyn FnMut(&Found)) {
        let (centre, humans) = (point.map(R::from_f64), self.search.humans);
        self.run(Query::sphere((centre, R::from_f64(radius), filter)), &mut Lineup::default(), |row, position| {
            let (human, kind) = (humans.registry.id(row), humans.columns.kinds.get(row).into());
            let distance_squared = distance_squared(position, centre).to_f64();
            visit(&Found { human, position: position.map(R::to_f64), distance_squared, kind, row });
            R::INFINITY
        });
    }

    fn find_among(&self, point: [f64; 3], radius: f64, filter: Filter, humans: &[u64], visit: &mut dyn FnMut(u64)) {
        let HumanTable { registry, columns, .. } = self.search.humans;
        let volume = &Volume::sphere(R::from_f64(radius)).with_edges(R::ZERO, filter.inclusive);
        let placed = Placed { centre: point.map(R::from_f64), volume, compound: None };
        let (masks, positions) = (Masks::new(filter.allow, filter.require, filter.deny), &columns.positions);
        // A row that was removed is nowhere.
        let is_found = |row: HumanRow| {
            (is_somewhere(placed.centre) && is_somewhere(positions[row]))
                && (!columns.is_disabled(row) && columns.realms.get(row) == filter.realm)
                && (masks.admits_everyone() || masks.admits(columns.access[row]))
                && admits_kind(filter.kinds, || columns.kinds.get(row))
                && placed.holds(positions[row], columns.bodies.get(row))[0]
        };
        for rows in humans.chunks(CHUNK).map(|ids| registry.find_all(Layer::HOST, ids)) {
            rows.iter().for_each(|&row| positions.prefetch_slot(row));
            rows.iter().for_each(|&row| columns.prefetch_flags(row));
            rows.iter().for_each(|&row| positions.reader().prefetch(positions.slot(row)));
            rows.into_iter().filter(|&row| is_found(row)).for_each(|row| visit(registry.id(row)));
        }
    }

    fn is_covered(&self, layer: Layer, human: HumanRow) -> bool {
        let (humans, sensors) = (self.search.humans, self.sensors);
        let Some((cells, (cell, _))) = self.search.space.and_then(|it| Some((&it.cells, it.cells.seat_of(human)?)))
        else {
            return false;
        };
        let (position, body) = (humans.columns.positions[human], humans.columns.bodies.get(human));
        let covers = |row: SensorRow| {
            sensors.columns.is_watching(row)
                && sensors.columns.placed(row, &sensors.columns.volume(row)).holds(position, body)[0]
                && sensors.columns.admits(row, humans, human)
        };
        cells.links.sensors_of(cell).any(|row| sensors.registry.layer(row) == layer && covers(row))
    }
}
