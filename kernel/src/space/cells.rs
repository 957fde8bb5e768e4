//! The cells, who sits where, and the pairs that are loose.
//!
//! Invariant, even where a method fails: each member's pair is either one bit of a tile or one loose pair, and a
//! vacant lane has no bits and the default slot.

use super::awake::Awake;
use super::links::{Line, Links};
use super::paging::Paging;
use super::tile::{COLUMNS, LANES, Tile, columns_of};
use super::tree::{CellId, NodeId};
use crate::bounds::Bounds;
use crate::error::{Error, Result};
use crate::parallel::Workers;
use crate::real::Real;
use crate::storage::{Array, BitSet, Buffer, Key, Optional, Relaxed, bits, key, mirror, prefetch};
use crate::tables::{HumanRow, PAGE, Positions, SensorRow, Slot};

/// A member that has no bit: it lingers, it is far out in a wide margin, or it was disturbed and is yet to be judged.
#[derive(Clone, Copy)]
pub(crate) struct Loose {
    pub sensor: SensorRow,
    pub human: HumanRow,
    /// Seconds outside, or NaN if it was inside at the last tick.
    pub clock: f64,
}

impl Loose {
    #[inline]
    pub fn inside(sensor: SensorRow, human: HumanRow) -> Self {
        Self { sensor, human, clock: f64::NAN }
    }
}

key! {
    /// A cell and a lane in it.
    Seat
}

const MAX_CELLS: usize = u32::MAX as usize / LANES;

impl Seat {
    pub(super) const NONE: Self = Self(u32::MAX);

    pub fn at(cell: CellId, lane: usize) -> Self {
        Self::new(cell.index() * LANES + lane)
    }

    #[inline]
    fn if_any(self) -> Option<(CellId, usize)> {
        (self != Self::NONE).then(|| self.split())
    }

    pub fn split(self) -> (CellId, usize) {
        (CellId::new(self.index() / LANES), self.index() % LANES)
    }
}

#[repr(C, align(64))]
pub(crate) struct Cell<R> {
    /// For each lane, where its human's position is.
    pub slots: [Relaxed<Slot>; LANES],
    pub rows: [Relaxed<HumanRow>; LANES],
    pub bounds: Bounds<R>,
    /// The largest body radius that it has the links for.
    pub body: R,
    pub node: NodeId,
    pub depth: u32,
}

impl<R> Cell<R> {
    pub(super) fn new(node: NodeId, depth: u32, bounds: Bounds<R>, body: R) -> Self {
        let (slots, rows) = (std::array::from_fn(|_| Relaxed::default()), std::array::from_fn(|_| Relaxed::default()));
        Self { slots, rows, bounds, body, node, depth }
    }
}

/// The body radius in each lane of a cell that has any.
#[derive(Clone, Copy)]
pub(crate) struct Bodies<R>(pub [R; LANES]);

impl<R: Copy + Default> Default for Bodies<R> {
    fn default() -> Self {
        Self([R::default(); LANES])
    }
}

#[derive(Default)]
pub(crate) struct Cells<R> {
    pub cells: Array<CellId, Cell<R>>,
    /// The lanes that hold a human. It lies apart from the cells so that finding a seat stays in the cache.
    pub occupied: Array<CellId, u64>,
    /// The lanes that have been given to a human since the last tick, for interest management. Every world keeps it,
    /// since asking whether to would cost as much as setting the bit.
    pub claimed: BitSet<Seat>,
    pub bodies: Optional<CellId, Bodies<R>>,
    pub links: Links<R>,
    pub loose: Buffer<Loose>,
    pub awake: Awake,
    /// Cells that may need to split or merge.
    pub(super) untidy: BitSet<CellId>,
    /// How many more changes each cell takes before that is worth another look.
    pub(super) patience: Array<CellId, u32>,
    pub(super) seats: Array<HumanRow, Relaxed<Seat>>,
    pub(super) paging: Paging,
    used: BitSet<CellId>,
    unused: BitSet<CellId>,
    count: usize,
}

mirror!([R: Real] Cells<R> {
    occupied, claimed, bodies, links, loose, awake, untidy, patience, seats, paging, used, unused, count; .. cells
} with make_room_for_blocks, mirror_blocks);

impl<R: Real> Cells<R> {
    /// How many cells are in use.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The cells that are in use.
    pub fn used(&self) -> &BitSet<CellId> {
        &self.used
    }

    pub(super) fn grow_to(&mut self, humans: usize) -> Result {
        self.paging.grow_to(humans)?;
        self.seats.grow_to(humans, || Relaxed::new(Seat::NONE))
    }

    /// Makes room for this many more.
    pub(super) fn reserve(&mut self, cells: usize, tiles: usize) -> Result {
        self.cells.reserve(self.count + cells)?;
        let tiles = self.links.tiles.len() + tiles;
        self.links.tiles.reserve(tiles)
    }

    /// Adds a cell without humans or links.
    pub(super) fn create(&mut self, cell: Cell<R>) -> Result<CellId> {
        let id = self.unused.first_from(0).unwrap_or(CellId::new(self.count));
        let len = id.index() + 1;
        if len > MAX_CELLS {
            return Err(Error::limit(format_args!("the world needs more than {MAX_CELLS} cells")));
        }
        [&mut self.used, &mut self.unused, &mut self.untidy].into_iter().try_for_each(|set| set.grow_to(len))?;
        self.awake.grow_to(len)?;
        self.patience.grow_to(len, || 0)?;
        self.occupied.grow_to(len, || 0)?;
        self.claimed.grow_to(len * LANES)?;
        self.cells.grow_to(len, || Cell::new(cell.node, cell.depth, cell.bounds, cell.body))?;
        self.bodies.grow_to(len)?;
        self.bodies.use_if(cell.body > R::ZERO)?;
        self.links.open(id)?;
        self.cells[id] = cell;
        self.unused.remove(id);
        self.used.insert(id);
        self.count += 1;
        self.awake.wake(id, u64::MAX);
        Ok(id)
    }

    /// Makes the cell's pairs loose, unseats its humans, and frees it.
    pub(super) fn destroy(&mut self, id: CellId) -> Result {
        let (Cell { rows, slots, .. }, lanes) = (&self.cells[id], bits(self.occupied[id]));
        for tile in self.links.tiles_of(id).map(|tile| &self.links.tiles[tile]) {
            for lane in lanes.clone() {
                self.loose.reserve(self.loose.len() + LANES)?;
                let pair = |column: usize| Loose::inside(tile.sensors[column], rows[lane].get());
                self.loose.extend_reserved(columns_of(tile.take_lane(lane)).map(pair));
            }
        }
        for lane in lanes {
            self.seats[rows[lane].get()].set(Seat::NONE);
            slots[lane].set(Slot::default());
        }
        self.awake.bodies_left |= self.cells[id].body > R::ZERO;
        self.occupied[id] = 0;
        self.links.close(id);
        self.untidy.remove(id);
        self.used.remove(id);
        self.unused.insert(id);
        self.count -= 1;
        Ok(())
    }

    /// Destroys every cell.
    pub(super) fn clear(&mut self) -> Result {
        while let Some(id) = self.used.first_from(0) {
            self.destroy(id)?;
        }
        Ok(())
    }

    #[inline]
    pub fn seat_of(&self, human: HumanRow) -> Option<(CellId, usize)> {
        self.seats.get(human)?.get().if_any()
    }

    #[inline]
    pub fn prefetch_seat(&self, human: HumanRow) {
        self.seats.prefetch(human);
    }

    /// A line's tile and lane, and the human in that lane.
    #[inline(always)]
    pub fn at(&self, line: Line) -> (&Tile<R>, usize, HumanRow) {
        let (tile, lane) = line.split();
        (&self.links.tiles[tile], lane, self.cells[self.links.heads[tile].cell].rows[lane].get())
    }

    /// Where a pair's bit is, if it has a place for one.
    #[inline]
    pub fn bit_of(&self, sensor: SensorRow, human: HumanRow) -> Option<(Line, u32)> {
        let (cell, lane) = self.seat_of(human)?;
        let (tile, column) = self.links.find(cell, sensor)?.split();
        Some((Line::at(tile, lane), 1 << column))
    }

    /// Takes the lowest vacant lane of a cell, if it has one and the links for this body. The caller must
    /// [`fill`](Self::fill) it.
    #[inline]
    pub(super) fn claim(&mut self, id: CellId, body: R) -> Option<Seat> {
        let lane = bits(!self.occupied[id]).next().filter(|_| body == R::ZERO || body <= self.cells[id].body)?;
        if self.bodies.is_used() {
            self.bodies[id].0[lane] = body;
        }
        if self.occupied[id] == 0 {
            self.links.set_inhabited(id, true);
        }
        self.occupied[id] |= 1 << lane;
        self.claimed.insert_word(id.index(), 1 << lane);
        self.awake.wake(id, 1 << lane);
        Some(Seat::at(id, lane))
    }

    #[inline]
    pub(super) fn prefetch_to_fill(&self, seat: Seat, human: HumanRow) {
        let (id, lane) = seat.split();
        prefetch(&self.cells[id].rows[lane]);
        prefetch(&self.cells[id].slots[lane]);
        self.seats.prefetch(human);
    }

    #[inline]
    pub(super) fn fill(&self, seat: Seat, human: HumanRow, slot: Slot) {
        let (id, lane) = seat.split();
        self.cells[id].rows[lane].set(human);
        self.cells[id].slots[lane].set(slot);
        self.seats[human].set(seat);
    }

    /// Frees lanes that have no bits.
    #[inline]
    pub(super) fn vacate(&mut self, id: CellId, lanes: u64) {
        self.occupied[id] &= !lanes;
        self.awake.wake(id, 0);
        self.stir(id);
        if self.occupied[id] == 0 {
            self.untidy.insert(id);
            self.links.set_inhabited(id, false);
        } else if self.may_shrink(id) {
            self.untidy.insert(id);
        }
    }

    /// Whether a cell reaches so far for the sake of a body that it should stop once that has gone. A smaller one
    /// leaves it as it is, so that the next need not have it rebuilt.
    #[inline]
    pub(super) fn may_shrink(&self, id: CellId) -> bool {
        self.bodies.is_used() && {
            let Cell { bounds: Bounds { low, high }, body, .. } = self.cells[id];
            let is_wide = (0..3).any(|axis| body * R::from_f64(4.0) > high[axis] - low[axis]);
            body > R::ZERO && (is_wide || self.links.len_of(id) > 2 * COLUMNS)
        }
    }

    #[inline]
    pub fn bodies_of(&self, id: CellId) -> Option<&Bodies<R>> {
        (self.cells[id].body > R::ZERO).then(|| &self.bodies[id])
    }

    /// The body radius in an occupied lane.
    #[inline]
    pub fn body_in(&self, id: CellId, lane: usize) -> R {
        if self.bodies.is_used() { self.bodies[id].0[lane] } else { R::ZERO }
    }

    /// Drops one of the cell's links, and makes its pairs loose.
    pub(super) fn unlink(&mut self, id: CellId, sensor: SensorRow) -> Result {
        self.loose.reserve(self.loose.len() + LANES)?;
        let (column, rows) = (self.links.remove(id, sensor), &self.cells[id].rows);
        self.loose.extend_reserved(column.members().map(|lane| Loose::inside(sensor, rows[lane].get())));
        self.stir(id);
        if self.links.len_of(id) == 0 {
            self.untidy.insert(id);
        }
        Ok(())
    }

    /// Notes that some of a cell's humans left, or that one of its sensors came, went or got a new cover.
    #[inline]
    pub(super) fn stir(&mut self, id: CellId) {
        self.patience[id] = self.patience[id].saturating_sub(1);
        if self.patience[id] == 0 {
            self.untidy.insert(id);
        }
    }

    /// Sorts the pages of positions that are due into the order of the tiles, and tells the cells.
    pub(super) fn sort_positions(&mut self, positions: &mut Positions<R>, workers: &Workers) {
        let Self { cells, links, seats, paging, .. } = self;
        let seat = |human: HumanRow| seats[human].get().if_any();
        let shift = links.tiles.len().div_ceil(PAGE).next_power_of_two().ilog2();
        let turn = |human| seat(human).map_or(0, |(cell, _)| links.first_tile(cell).index() >> shift);
        let slot = |human| seat(human).map(|(cell, lane)| &cells[cell].slots[lane]);
        paging.sort_some((positions, seats.len()), turn, slot, workers);
    }

    pub(super) fn bytes(&self) -> usize {
        let cells = self.cells.bytes() + self.occupied.bytes() + self.patience.bytes() + self.awake.bytes();
        let sets = self.untidy.bytes() + self.used.bytes() + self.unused.bytes() + self.claimed.bytes();
        cells
            + sets
            + self.bodies.bytes()
            + self.links.bytes()
            + self.loose.bytes()
            + self.seats.bytes()
            + self.paging.bytes()
    }
}
