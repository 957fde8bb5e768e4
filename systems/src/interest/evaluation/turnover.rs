//! Which lanes of the kernel's cells hold an odd entity, and which have changed hands lately.
//!
//! A glimpse says something about the entity in a lane only while that is the same one, with the same access. So the
//! lanes for which that may have ended are noted, for each of the last few *periods*.

use presence_kernel::Result;
use presence_kernel::toolkit::{Array, CellId, Ranger, bits};

use crate::interest::entities::Classes;
use crate::store::state;

/// The periods that are remembered.
const KEPT: usize = 7;
/// The most periods from one evaluation of a client to the next.
const PER_INTERVAL: f64 = 4.0;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lanes {
    changed: [u64; KEPT],
    odd: u64,
}

#[derive(Default)]
pub(crate) struct Turnover {
    cells: Array<CellId, Lanes>,
    period: u64,
    began_at: f64,
}

state!([] Turnover { plain: period, began_at; held: cells; });

impl Turnover {
    pub fn period(&self) -> u64 {
        self.period
    }

    /// Catches up with a tick, which begins at the time `now`. It does no harm if the tick then fails.
    pub fn update(&mut self, ranger: &dyn Ranger, classes: &mut Classes, interval: f64, now: f64) -> Result {
        self.cells.grow_to(ranger.cells(), Lanes::default)?;
        if now - self.began_at >= interval / PER_INTERVAL {
            (self.period, self.began_at) = (self.period + 1, now);
            self.cells.iter_mut().for_each(|cell| cell.changed[(self.period % KEPT as u64) as usize] = 0);
        }
        let mut note = |cell: CellId, lane: usize, is_odd: bool| {
            let Lanes { changed, odd } = &mut self.cells[cell];
            changed[(self.period % KEPT as u64) as usize] |= 1 << lane;
            *odd = *odd & !(1 << lane) | u64::from(is_odd) << lane;
        };
        ranger.for_each_arrival(&mut |cell, lanes| {
            let occupants = ranger.occupants(cell);
            bits(lanes).for_each(|lane| note(cell, lane, classes.odd.contains(occupants.row(lane))));
        });
        for row in ranger.roll().reset.iter().chain(classes.flipped.iter()) {
            ranger.seat_of(row).into_iter().for_each(|(cell, lane)| note(cell, lane, classes.odd.contains(row)));
        }
        classes.flipped.clear();
        Ok(())
    }

    #[inline]
    pub fn odd(&self, cell: CellId) -> u64 {
        self.cells[cell].odd
    }

    /// Gives for any cell the lanes that may have changed in a period or since.
    pub fn since(&self, period: u64) -> impl Fn(CellId) -> u64 {
        let age = self.period - period;
        let is_meant = |place: u64| (self.period % KEPT as u64 + KEPT as u64 - place) % KEPT as u64 <= age;
        let masks: [u64; KEPT] = std::array::from_fn(|place| if is_meant(place as u64) { u64::MAX } else { 0 });
        let forgotten = if age < KEPT as u64 { 0 } else { u64::MAX };
        move |cell| self.cells[cell].changed.iter().zip(masks).fold(forgotten, |all, (lanes, mask)| all | lanes & mask)
    }
}
