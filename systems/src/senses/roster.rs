//! The NPCs' settings, in three arrays with the same rows, since they are read and written at different rates.

use presence_kernel::Result;
use presence_kernel::toolkit::{Buffer, Keys, prefetch_all};

use super::npc::{Reach, Timing};
use super::rows::Npcs;
use crate::input::{read_axes, read_ids};
use crate::store::{Table, state};

/// A row's number until its id has one.
const NEW: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Roster {
    pub timings: Table<u64, Timing>,
    pub forwards: Buffer<[f64; 3]>,
    pub reaches: Buffer<Reach>,
    /// Those of a set call.
    ids: Buffer<u64>,
    rows: Buffer<u32>,
}

state!([] Roster { held: timings, forwards, reaches; scratch: ids, rows; });

impl Roster {
    pub fn set(&mut self, given: &Npcs<'_>) -> Result {
        let Self { timings, forwards, reaches, ids, rows } = self;
        given.check()?;
        timings.check_room(&given.keys)?;
        read_ids(&given.keys, ids)?;
        rows.clear();
        rows.reserve(ids.len())?;
        rows.extend_reserved(timings.rows_of(ids).map(|row| row.map_or(NEW, |row| row as u32)));
        let new = rows.iter().filter(|&&row| row == NEW).count();
        if new > 0 {
            timings.reserve(new)?;
            forwards.reserve(timings.len() + new)?;
            reaches.reserve(timings.len() + new)?;
            for (row, &id) in rows.iter_mut().zip(ids.iter()).filter(|(row, _)| **row == NEW) {
                *row = timings.enrol(id, Timing::NEW) as u32;
            }
            forwards.extend_reserved((forwards.len()..timings.len()).map(|_| [0.0; 3]));
            reaches.extend_reserved((reaches.len()..timings.len()).map(|_| Reach::NEW));
        }

        macro_rules! write {
            ($read:ident to $array:ident: $($name:ident),*) => {
                $(Keys::$read(given.$name, rows.iter(), |&row, value| $array[row as usize].$name = value);)*
            };
        }
        let (timings, forwards) = (timings.values_mut(), &mut forwards[..]);
        write!(reals to timings: interval, memory);
        write!(reals to reaches: cone, range, listen_range, lost_range);
        write!(wholes to reaches: kinds, allow, require, deny);
        read_axes(given.forward(), rows, |row, axis, value| forwards[row as usize][axis] = value);
        Ok(())
    }

    pub fn prefetch_timing(&self, id: u64) {
        self.timings.get(id).into_iter().for_each(|timing| prefetch_all(std::slice::from_ref(timing)));
    }

    /// An id that is no NPC is ignored.
    pub fn set_oldest(&mut self, id: u64, oldest: f64) {
        self.timings.get_mut(id).into_iter().for_each(|timing| timing.oldest = oldest);
    }

    /// Says whether it was there. As in a table, the last row takes its place.
    pub fn remove(&mut self, id: u64) -> bool {
        let Some(row) = self.timings.row(id) else { return false };
        self.timings.remove(id);
        let last = self.timings.len();
        (self.forwards[row], self.reaches[row]) = (self.forwards[last], self.reaches[last]);
        self.forwards.truncate(last);
        self.reaches.truncate(last);
        true
    }
}
