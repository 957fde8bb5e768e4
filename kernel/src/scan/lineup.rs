//! Lines up some humans as a crowd, and notes which volumes each of them is within.

use crate::lanes::Lanes;
use crate::real::Real;
use crate::shapes::{CROWD, Crowd, Levels, Placed};
use crate::space::{Bodies, Cell, GROUP, LANES};
use crate::storage::bits;
use crate::tables::{Points, Slot};

const _: () = assert!(CROWD == LANES);

pub(crate) struct Lineup<R> {
    pub crowd: Crowd<R>,
    levels: Levels<R>,
    /// For each human, a bit for each volume that it is within the inner edge of, and the outer.
    pub within: [[u32; CROWD]; 2],
    /// Each human's lane, and where its position is.
    lanes: [u8; CROWD],
    slots: [Slot; CROWD],
}

impl<R: Real> Default for Lineup<R> {
    fn default() -> Self {
        let (crowd, levels) = Default::default();
        Self { crowd, levels, within: [[0; CROWD]; 2], lanes: [0; CROWD], slots: [Slot::default(); CROWD] }
    }
}

impl<R: Real> Lineup<R> {
    /// Starts again with one human or more: each one's lane, slot and body radius.
    #[inline(always)]
    pub fn list(&mut self, humans: impl Iterator<Item = (usize, Slot, R)>) {
        let (mut len, mut largest) = (0, R::ZERO);
        for (lane, slot, body) in humans {
            (self.lanes[len % CROWD], self.slots[len % CROWD], self.crowd.bodies[len % CROWD]) =
                (lane as u8, slot, body);
            (len, largest) = (len + 1, largest.max(body));
        }
        (self.crowd.len, self.crowd.largest) = (len, largest);
        let first = self.slots[0];
        self.slots[len..len.next_multiple_of(GROUP)].fill(first);
    }

    /// Likewise, with some lanes of a cell.
    #[inline(always)]
    pub fn list_lanes(&mut self, cell: &Cell<R>, bodies: Option<&Bodies<R>>, lanes: u64) {
        match bodies {
            Some(bodies) => self.list(bits(lanes).map(|lane| (lane, cell.slots[lane].get(), bodies.0[lane]))),
            None => self.list(bits(lanes).map(|lane| (lane, cell.slots[lane].get(), R::ZERO))),
        }
    }

    #[inline(always)]
    pub fn lane(&self, index: usize) -> usize {
        usize::from(self.lanes[index % CROWD]) % LANES
    }

    #[inline(always)]
    pub fn slot(&self, index: usize) -> Slot {
        self.slots[index % CROWD]
    }

    /// The positions of one vector of the humans.
    #[inline(always)]
    pub fn read<L: Lanes<R>>(&self, points: Points<'_, R>, first: usize) -> [L; 3] {
        L::gather(|index| {
            points.prefetch_after(self.slot(first + index));
            points.padded(self.slot(first + index))
        })
    }

    /// Gives the crowd its positions.
    #[inline(always)]
    pub fn gather<L: Lanes<R>>(&mut self, points: Points<'_, R>) {
        for first in self.crowd.vectors::<L>() {
            self.crowd.set_points(first, self.read::<L>(points, first));
        }
    }

    /// Sets `bit` for those within a volume's edge with the first margin, and with the second if that is larger.
    #[inline(always)]
    pub fn mark<L: Lanes<R>>(&mut self, placed: &Placed<'_, R>, margins: [R; 2], bit: u32) {
        if margins[0] == R::ZERO && self.crowd.mark_bare_box::<L>(placed, bit, &mut self.within[0]) {
            return;
        }
        let edges = self.crowd.test::<L>(placed, margins, &mut self.levels);
        let count = 1 + usize::from(margins[1] > margins[0]);
        for ((levels, limit), masks) in edges.into_iter().zip(&mut self.within).take(count) {
            for first in self.crowd.vectors::<L>() {
                L::load(&levels[first..]).mark_below(L::splat(limit), bit, &mut masks[first..]);
            }
        }
    }

    /// A bit for each human that is within a volume's inner edge.
    #[inline(always)]
    pub fn test<L: Lanes<R>>(&mut self, placed: &Placed<'_, R>) -> u64 {
        let ([(levels, limit), _], mut within) = (self.crowd.test::<L>(placed, [R::ZERO; 2], &mut self.levels), 0);
        for first in self.crowd.vectors::<L>() {
            within |= u64::from(L::load(&levels[first..]).below(L::splat(limit))) << first;
        }
        within & self.crowd.everyone()
    }
}
