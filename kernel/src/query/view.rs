//! Questions about one sensor, one human or one pair of a layer.

use super::loose_index::{LooseIndex, Sorted};
use crate::error::Result;
use crate::lanes::Float;
use crate::results::Results;
use crate::space::{Space, columns_of};
use crate::storage::{Buffer, bits};
use crate::tables::{HumanRow, Layer, Registry, SensorRow};

pub(crate) struct View<'a, R> {
    pub layer: Layer,
    pub humans: &'a Registry<HumanRow>,
    pub sensors: &'a Registry<SensorRow>,
    pub space: &'a Space<R>,
    pub results: &'a Results,
    pub loose: &'a LooseIndex,
}

impl<R: Float> View<'_, R> {
    pub fn count(&self, sensor: u64) -> u32 {
        self.sensors.find(self.layer, sensor).map_or(0, |row| self.results.count_of(self.layer, row))
    }

    pub fn is_inside(&self, sensor: u64, human: u64) -> Result<bool> {
        let rows = self.sensors.find(self.layer, sensor).zip(self.humans.find(Layer::HOST, human));
        let Some((sensor, human)) = rows else { return Ok(false) };
        let cells = &self.space.cells;
        Ok(cells
            .bit_of(sensor, human)
            .is_some_and(|(line, bit)| cells.links.tiles[line.split().0].members(line.split().1) & bit != 0)
            || self.loose.of(&cells.loose)?.contains(sensor, human))
    }

    pub fn members(&self, sensor: u64, out: &mut [u64]) -> Result<usize> {
        let (loose, count) = (self.loose.of(&self.space.cells.loose)?, self.member_count(sensor) as usize);
        write_sorted(count, out, |push| self.for_each_member(sensor, loose, push))
    }

    pub fn sensors_of(&self, human: u64, out: &mut [u64]) -> Result<usize> {
        let (loose, mut count) = (self.loose.of(&self.space.cells.loose)?, 0);
        self.for_each_sensor_of(human, loose, |_| count += 1);
        write_sorted(count, out, |push| self.for_each_sensor_of(human, loose, push))
    }

    pub fn human_ids(&self, out: &mut [u64]) -> Result<usize> {
        let ids = self.humans.present.iter().map(|row| self.humans.id(row));
        write_sorted(self.humans.count(), out, |push| ids.for_each(push))
    }

    pub fn sensor_ids(&self, out: &mut [u64]) -> Result<usize> {
        let ids = || self.sensors.present.iter().filter_map(|row| self.id_in_layer(row));
        write_sorted(ids().count(), out, |push| ids().for_each(push))
    }

    fn id_in_layer(&self, sensor: SensorRow) -> Option<u64> {
        (self.sensors.layer(sensor) == self.layer).then(|| self.sensors.id(sensor))
    }

    pub(super) fn member_count(&self, sensor: u64) -> u32 {
        self.sensors.find(self.layer, sensor).map_or(0, |row| self.results.members_of(self.layer, row))
    }

    pub(super) fn for_each_member(&self, sensor: u64, loose: &Sorted, mut visit: impl FnMut(u64)) {
        let sensor = self.sensors.find(self.layer, sensor).filter(|&row| self.results.members_of(self.layer, row) > 0);
        let (Some(sensor), cells) = (sensor, &self.space.cells) else { return };
        self.space.for_each_cell_near(sensor, |cell| {
            let link =
                (cells.occupied[cell] != 0).then(|| cells.links.find(cell, sensor)).flatten().map(|it| it.split());
            let members = link.map_or(0, |(tile, column)| cells.links.tiles[tile].members_of(column));
            bits(members).for_each(|lane| visit(self.humans.id(cells.cells[cell].rows[lane].get())));
        });
        loose.humans_of(sensor).for_each(|human| visit(self.humans.id(human)));
    }

    pub(super) fn for_each_sensor_of(&self, human: u64, loose: &Sorted, visit: impl FnMut(u64)) {
        let (Some(human), cells) = (self.humans.find(Layer::HOST, human), &self.space.cells) else { return };
        let linked = cells.seat_of(human).into_iter().flat_map(|(cell, lane)| {
            let tiles = cells.links.tiles_of(cell).map(|tile| &cells.links.tiles[tile]);
            tiles.flat_map(move |tile| columns_of(tile.members(lane)).map(|column| tile.sensors[column]))
        });
        linked.chain(loose.sensors_of(human)).filter_map(|row| self.id_in_layer(row)).for_each(visit);
    }
}

/// Writes the lowest of the `count` ids that `list` pushes to `out`, ascending. Only a cut list needs memory.
fn write_sorted(count: usize, out: &mut [u64], list: impl FnOnce(&mut dyn FnMut(u64))) -> Result<usize> {
    let fill = |ids: &mut [u64]| {
        let mut places = ids.iter_mut();
        list(&mut |id| *places.next().expect("the count is right") = id);
        ids.sort_unstable();
    };
    if let Some(ids) = out.get_mut(..count) {
        fill(ids);
    } else if !out.is_empty() {
        let mut ids = Buffer::default();
        ids.grow_to(count, || 0)?;
        fill(&mut ids);
        out.copy_from_slice(&ids[..out.len()]);
    }
    Ok(count)
}
