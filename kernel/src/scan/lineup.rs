//! Lines up some humans as a crowd, and notes which volumes each of them is within.

use super::distances::is_dense;
use crate::lanes::{Backend, Float, Lanes, Task};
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
    /// A bit for each place in the crowd that is no gap.
    pub everyone: u64,
    /// Each human's lane, and where its position is.
    lanes: [u8; CROWD],
    slots: [Slot; CROWD],
}

impl<R: Real> Default for Lineup<R> {
    fn default() -> Self {
        let (crowd, levels) = Default::default();
        Self { crowd, levels, within: [[0; CROWD]; 2], everyone: 0, lanes: [0; CROWD], slots: [Slot::default(); CROWD] }
    }
}

impl<R: Float> Lineup<R> {
    /// Starts again with some humans: each one's lane, slot and body radius.
    #[inline(always)]
    pub fn list(&mut self, humans: impl Iterator<Item = (usize, Slot, R)>) {
        let (mut len, mut largest) = (0, R::ZERO);
        for (lane, slot, body) in humans {
            (self.lanes[len % CROWD], self.slots[len % CROWD], self.crowd.bodies[len % CROWD]) =
                (lane as u8, slot, body);
            (len, largest) = (len + 1, largest.max(body));
        }
        (self.crowd.len, self.crowd.largest) = (len, largest);
        self.everyone = u64::MAX.unbounded_shr((CROWD - len) as u32);
        let first = self.slots[0];
        self.slots[len..len.next_multiple_of(GROUP)].fill(first);
    }

    /// Likewise, with some lanes of a cell. Where they are [dense](is_dense), each one's place in the crowd is its
    /// lane.
    #[inline(always)]
    pub fn list_lanes(&mut self, cell: &Cell<R>, bodies: Option<&Bodies<R>>, lanes: u64) {
        if !is_dense(lanes) {
            let body = |lane: usize| bodies.map_or(R::ZERO, |bodies| bodies.0[lane]);
            return self.list(bits(lanes).map(|lane| (lane, cell.slots[lane].get(), body(lane))));
        }
        let (len, first) = (lanes.ilog2() as usize + 1, cell.slots[lanes.trailing_zeros() as usize].get());
        (self.crowd.len, self.crowd.largest, self.everyone) = (len, cell.body, lanes);
        self.lanes = std::array::from_fn(|lane| lane as u8);
        self.slots.iter_mut().zip(&cell.slots[..len]).for_each(|(copy, slot)| *copy = slot.get());
        bits(!lanes & u64::MAX >> (LANES - len.next_multiple_of(GROUP))).for_each(|gap| self.slots[gap] = first);
        if let Some(bodies) = bodies {
            self.crowd.bodies = bodies.0;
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

    /// Gives the crowd its positions. Meanwhile it starts loading those in as many lanes of `next`.
    #[inline(always)]
    pub fn gather<L: Lanes<R>>(&mut self, points: Points<'_, R>, next: Option<&Cell<R>>) {
        for first in self.crowd.vectors::<L>() {
            if let Some(next) = next {
                next.slots[first..][..L::WIDTH].iter().for_each(|slot| points.prefetch(slot.get()));
            }
            self.crowd.set_points(first, self.read::<L>(points, first));
        }
    }

    /// Sets `bit` for those within a volume's edge with the first margin, and with the second if that is larger.
    ///
    /// It is dispatched by itself, so that the loops of every shape are compiled once and not for each caller.
    #[inline]
    pub fn mark(&mut self, backend: Backend, placed: &Placed<'_, R>, margins: [R; 2], bit: u32) {
        backend.run(Mark { lineup: self, placed, margins, bit });
    }

    /// Replaces each human's first mask by a function of its two masks and its lane's `bits`. Gives the humans whose
    /// new mask differs from those.
    #[inline(always)]
    pub fn differing<L: Lanes<R>>(
        &mut self,
        mut bits: impl FnMut(usize) -> u32,
        combine: impl Fn(u32, u32, u32) -> u32,
    ) -> u64 {
        let (mut differing, is_in_place) = (0, self.lane(self.crowd.len - 1) == self.crowd.len - 1);
        for first in (0..self.crowd.len.div_ceil(GROUP)).map(|group| group * GROUP % CROWD) {
            let bits: [u32; GROUP] = if is_in_place {
                std::array::from_fn(|index| bits(first + index))
            } else {
                std::array::from_fn(|index| bits(self.lane(first + index)))
            };
            let [inner, outer] = &mut self.within;
            let masks: &mut [u32; GROUP] = inner[first..].first_chunk_mut().expect("a whole group");
            (0..GROUP).for_each(|index| masks[index] = combine(masks[index], outer[first + index], bits[index]));
            differing |= u64::from(L::differences(masks, &bits)) << first;
        }
        differing & self.everyone
    }
}

struct Mark<'a, R> {
    lineup: &'a mut Lineup<R>,
    placed: &'a Placed<'a, R>,
    margins: [R; 2],
    bit: u32,
}

impl<R: Float> Task<R> for Mark<'_, R> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<R>>(self) {
        let Self { lineup: Lineup { crowd, levels, within, .. }, placed, margins, bit } = self;
        let edges = crowd.test::<L>(placed, margins, levels);
        for ((levels, limit), masks) in edges.into_iter().zip(within).take(1 + usize::from(margins[1] > margins[0])) {
            for first in crowd.vectors::<L>() {
                L::load(&levels[first..]).mark_below(L::splat(limit), bit, &mut masks[first..]);
            }
        }
    }
}
