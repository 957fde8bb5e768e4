//! The places besides the pawn around which the server holds entities for this client.

use presence_kernel::Result;
use presence_kernel::toolkit::{Buffer, Keys};

use super::place::{Point, distance_to_box, somewhere};
use super::rows::Foci;
use crate::input::{read_axes, read_ids};
use crate::store::Table;
use crate::vectors::UNPLACED;

#[derive(Clone, Copy)]
pub(super) struct Focus {
    centre: Point,
    half: [f64; 3],
    scale: f64,
}

impl Focus {
    pub fn at(centre: Point) -> Self {
        Self { centre, half: [0.0; 3], scale: 1.0 }
    }

    pub fn holds(&self, place: Point, exit_radius: f64, slack: f64) -> bool {
        distance_to_box(place, self.centre, self.half) <= self.scale * exit_radius + slack
    }
}

#[derive(Default)]
pub(super) struct FocusTable {
    table: Table<u64, Focus>,
    /// The ids of a call's rows, and where in `table` each is.
    ids: Buffer<u64>,
    rows: Buffer<usize>,
}

impl FocusTable {
    pub fn set(&mut self, given: &Foci<'_>) -> Result {
        given.check()?;
        self.table.check_room(&given.keys)?;
        read_ids(&given.keys, &mut self.ids)?;
        self.table.reserve_for(&self.ids)?;
        self.rows.clear();
        self.rows.reserve(self.ids.len())?;

        self.rows.extend_reserved(self.ids.iter().map(|&id| self.table.enrol(id, Focus::at(UNPLACED))));
        let foci = self.table.values_mut();
        read_axes(given.position(), &self.rows, |row, axis, value| foci[row].centre[axis] = value);
        read_axes(given.size(), &self.rows, |row, axis, value| foci[row].half[axis] = value / 2.0);
        Keys::reals(given.scale, self.rows.iter(), |&row, scale| foci[row].scale = scale);
        Ok(())
    }

    pub fn remove(&mut self, ids: &[u64]) {
        ids.iter().for_each(|&id| _ = self.table.remove(id));
    }

    /// Those that are somewhere.
    pub fn placed(&self) -> impl Iterator<Item = Focus> {
        self.table.values().iter().copied().filter(|focus| somewhere(focus.centre).is_some())
    }
}
