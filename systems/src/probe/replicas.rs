//! The entities that the client holds, as it was told of them.

use presence_kernel::toolkit::{Buffer, Keys};
use presence_kernel::{Column, Result};

use super::place::Point;
use super::rows::Replicas;
use crate::conventions::NO_ID;
use crate::input::{read_axes, read_ids};
use crate::store::Table;
use crate::vectors::UNPLACED;

#[derive(Clone, Copy)]
pub(super) struct Replica {
    pub position: Point,
    pub carrier: u64,
    pub exit_radius: f64,
    pub flags: u32,
    /// In how many of the latest lines running it was beyond or an orphan.
    pub strikes: u8,
}

impl Replica {
    const NEW: Self = Self { position: UNPLACED, carrier: NO_ID, exit_radius: 0.0, flags: 0, strikes: 0 };

    pub fn is_exempt(&self) -> bool {
        self.flags & (Replicas::EXEMPT | Replicas::FAR_TIER) != 0
    }

    fn is_in_far_tier(&self) -> bool {
        self.flags & Replicas::FAR_TIER != 0
    }
}

#[derive(Default)]
pub(super) struct ReplicaTable {
    pub held: Table<u64, Replica>,
    pub spawns: u64,
    pub despawns: u64,
    pub dups: u64,
    /// The ids of a call's rows, and where in `held` each is.
    ids: Buffer<u64>,
    rows: Buffer<Option<usize>>,
}

impl ReplicaTable {
    /// `make_room` is told how many could then be held, and may refuse.
    pub fn spawn(&mut self, given: &Replicas<'_>, make_room: impl FnOnce(usize) -> Result) -> Result {
        given.check()?;
        self.held.check_room(&given.keys)?;
        self.begin(given)?;
        let new = self.held.rows_of(&self.ids).filter(Option::is_none).count();
        self.held.reserve(new)?;
        make_room(self.held.len() + new)?;

        // A row's flags decide whether a later row of the same id is a dup, so they are read with the ids.
        Keys::wholes(given.flags.or(Some(Column::repeat(&0_u8))), self.ids.iter(), |&id, flags| {
            let mut replica = Replica { flags: flags as u32, ..Replica::NEW };
            if let Some(old) = self.held.get(id) {
                let moves_up = old.is_in_far_tier() && !replica.is_in_far_tier();
                self.dups += u64::from(!moves_up);
                replica.strikes = old.strikes;
            }
            self.held.put(id, replica);
        });
        self.spawns += self.ids.len() as u64;
        self.write(given);
        Ok(())
    }

    pub fn update(&mut self, given: &Replicas<'_>) -> Result {
        given.check()?;
        self.begin(given).map(|()| self.write(given))
    }

    pub fn despawn(&mut self, ids: &[u64]) {
        self.despawns += ids.len() as u64;
        ids.iter().for_each(|&id| _ = self.held.remove(id));
    }

    fn begin(&mut self, given: &Replicas<'_>) -> Result {
        read_ids(&given.keys, &mut self.ids)?;
        self.rows.clear();
        self.rows.reserve(self.ids.len())
    }

    /// Copies the columns to those of the call's ids that are held.
    fn write(&mut self, given: &Replicas<'_>) {
        self.rows.extend_reserved(self.held.rows_of(&self.ids));
        let (rows, replicas) = (&*self.rows, self.held.values_mut());
        let mut change = |row: Option<usize>, write: &dyn Fn(&mut Replica)| {
            if let Some(row) = row {
                write(&mut replicas[row]);
            }
        };
        read_axes(given.position(), rows, |row, axis, value| change(row, &|it| it.position[axis] = value));
        Keys::references(given.carrier, rows.iter(), |&row, id| change(row, &|it| it.carrier = id));
        Keys::reals(given.exit_radius, rows.iter(), |&row, radius| change(row, &|it| it.exit_radius = radius));
        Keys::wholes(given.flags, rows.iter(), |&row, flags| change(row, &|it| it.flags = flags as u32));
    }
}
