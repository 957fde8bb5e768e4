//! The cells, who sits where, and the pairs that are loose.
//!
//! Invariant, even where a method fails: each member's pair is either one bit of a link or one loose pair, and a
//! vacant lane has no bits.

use super::block::{Block, LANES};
use super::geometry::Bounds;
use super::links::{LinkId, Links, List};
use super::tree::{CellId, NodeId};
use crate::error::{Error, Result};
use crate::real::{Point, Real};
use crate::storage::{Array, BitSet, Buffer, Key, bits, prefetch_all};
use crate::tables::{HumanRow, SensorRow};

/// A member that has no bit: it lingers, it is far out in a wide margin, or it was disturbed and is yet to be judged.
#[derive(Clone, Copy)]
pub(crate) struct Loose {
    pub sensor: SensorRow,
    pub human: HumanRow,
    /// Seconds outside, or NaN if it was inside at the last tick.
    pub clock: f64,
}

/// A cell and a lane in it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seat(u32);

const MAX_CELLS: usize = 1 << (u32::BITS - LANES.ilog2());

impl Seat {
    pub fn cell(self) -> CellId {
        CellId::new(self.0 as usize / LANES)
    }

    pub fn mask(self) -> u64 {
        1 << (self.0 as usize % LANES)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Cell<R> {
    /// The lanes that hold a human.
    pub occupied: u64,
    pub links: List,
    pub node: NodeId,
    pub depth: u32,
    pub bounds: Bounds<R>,
}

#[derive(Default)]
pub(crate) struct Cells<R> {
    pub cells: Array<CellId, Cell<R>>,
    pub blocks: Array<CellId, Block<R>>,
    pub links: Links,
    pub loose: Buffer<Loose>,
    pub awake: Awake,
    /// Cells that may need to split or merge.
    pub untidy: BitSet<CellId>,
    pub seated: BitSet<HumanRow>,
    /// Humans without a seat that may need one.
    pub waiting: BitSet<HumanRow>,
    /// How many more changes among its sensors each cell takes before it is worth trying to split it.
    pub patience: Array<CellId, u32>,
    seats: Array<HumanRow, Seat>,
    unused: BitSet<CellId>,
    count: usize,
}

/// What changed since the last tick: the cells, and in each the lanes that the next scan must test.
#[derive(Default)]
pub(crate) struct Awake {
    pub cells: BitSet<CellId>,
    pub lanes: Array<CellId, u64>,
    all: bool,
}

impl Awake {
    #[inline]
    pub fn wake(&mut self, cell: CellId, lanes: u64) {
        self.cells.insert(cell);
        self.lanes[cell] |= lanes;
    }

    pub fn wake_all(&mut self) {
        self.cells.insert_range(0..self.lanes.len());
        self.lanes.fill(u64::MAX);
        self.all = true;
    }

    /// Whether every human's lane is awake. Seating wakes a lane, so it stays true as cells change.
    pub fn is_all(&self) -> bool {
        self.all
    }

    pub fn clear(&mut self) {
        self.cells.iter().for_each(|cell| self.lanes[cell] = 0);
        self.cells.clear();
        self.all = false;
    }
}

impl<R: Real> Cells<R> {
    /// How many cells are in use.
    pub fn count(&self) -> usize {
        self.count
    }

    /// A cell's leaf, unless the cell is not in use.
    pub fn node_of(&self, id: CellId) -> Option<NodeId> {
        (!self.unused.contains(id)).then(|| self.cells[id].node)
    }

    /// The humans of a cell that the next scan must test.
    #[inline(always)]
    pub fn awake_lanes(&self, id: CellId) -> u64 {
        self.awake.lanes[id] & self.cells[id].occupied
    }

    pub fn grow_to(&mut self, humans: usize) -> Result {
        self.seats.grow_to(humans, Seat::default)?;
        self.seated.grow_to(humans)?;
        self.waiting.grow_to(humans)
    }

    /// Makes an empty cell, linked to `sensors`, which must ascend.
    pub fn create(
        &mut self,
        cell: Cell<R>,
        sensors: impl DoubleEndedIterator<Item = SensorRow> + ExactSizeIterator,
    ) -> Result<CellId> {
        let id = if self.count == self.cells.len() { None } else { self.unused.first_from(0) };
        let id = id.unwrap_or(CellId::new(self.cells.len()));
        let len = id.index() + 1;
        if len > MAX_CELLS {
            return Err(Error::limit(format_args!("the world needs more than {MAX_CELLS} cells")));
        }
        for set in [&mut self.unused, &mut self.untidy, &mut self.awake.cells] {
            set.grow_to(len)?;
        }
        self.blocks.grow_to(len, Block::new)?;
        self.awake.lanes.grow_to(len, || 0)?;
        self.patience.grow_to(len, || 0)?;
        self.cells.grow_to(len, Cell::default)?;
        self.unused.remove(id);
        self.count += 1;
        self.awake.wake(id, 0);
        self.cells[id] = cell;
        self.links.insert(&mut self.cells[id].links, sensors)?;
        Ok(id)
    }

    /// Evicts everyone, and frees the cell.
    pub fn destroy(&mut self, id: CellId) -> Result {
        self.evict(id, self.cells[id].occupied)?;
        self.links.release(&mut self.cells[id].links);
        self.untidy.remove(id);
        self.unused.insert(id);
        self.count -= 1;
        Ok(())
    }

    /// Evicts everyone, and frees every cell.
    pub fn clear(&mut self) -> Result {
        (0..self.cells.len()).map(CellId::new).try_for_each(|id| self.evict(id, self.cells[id].occupied))?;
        self.awake.clear();
        self.awake.lanes.clear();
        self.cells.clear();
        self.links.clear();
        self.untidy.clear();
        self.unused.clear();
        self.count = 0;
        Ok(())
    }

    #[inline]
    pub fn seat_of(&self, human: HumanRow) -> Option<Seat> {
        self.seated.contains(human).then(|| self.seats[human])
    }

    /// Where a pair's bit is, if it has a place for one.
    #[inline]
    pub fn bit_of(&self, sensor: SensorRow, human: HumanRow) -> Option<(LinkId, u64)> {
        let seat = self.seat_of(human)?;
        Some((self.links.find(self.cells[seat.cell()].links, sensor)?, seat.mask()))
    }

    /// Gives a waiting human the lowest vacant lane. Says whether there was one.
    #[inline]
    pub fn seat(&mut self, id: CellId, human: HumanRow, position: Point<R>) -> bool {
        let (cell, block) = (&mut self.cells[id], &mut self.blocks[id]);
        let Some(lane) = bits(!cell.occupied).next() else { return false };
        cell.occupied |= 1 << lane;
        block.rows[lane] = human;
        block.set_position(lane, position);
        self.seats[human] = Seat((id.index() * LANES + lane) as u32);
        self.seated.insert(human);
        self.waiting.remove(human);
        self.awake.wake(id, 1 << lane);
        true
    }

    /// Makes the pairs of these occupied lanes loose, and their humans wait.
    pub fn evict(&mut self, id: CellId, lanes: u64) -> Result {
        if lanes == 0 {
            return Ok(());
        }
        let (cell, block) = (&mut self.cells[id], &self.blocks[id]);
        for link in &mut self.links[cell.links] {
            link.refused &= !lanes;
            if link.members & lanes != 0 {
                loosen(&mut self.loose, block, link.sensor, link.members & lanes)?;
                link.members &= !lanes;
            }
        }
        for lane in bits(lanes) {
            self.seated.remove(block.rows[lane]);
            self.waiting.insert(block.rows[lane]);
        }
        cell.occupied &= !lanes;
        self.awake.wake(id, 0);
        self.untidy.insert(id);
        Ok(())
    }

    /// Drops the cell's links to `sensors`, which must ascend, and makes their pairs loose.
    pub fn unlink(&mut self, id: CellId, sensors: impl Iterator<Item = SensorRow> + Clone) -> Result {
        let list = &mut self.cells[id].links;
        for sensor in sensors.clone() {
            let link = self.links.find(*list, sensor).expect("a cover's cells are linked");
            loosen(&mut self.loose, &self.blocks[id], sensor, self.links[link].members)?;
            self.links[link].members = 0;
        }
        self.untidy.insert(id);
        self.links.remove(list, sensors)
    }

    /// Notes that some of a cell's sensors came, went or got a new cover.
    #[inline]
    pub fn stir(&mut self, id: CellId, changes: usize) {
        self.patience[id] = self.patience[id].saturating_sub(changes.try_into().unwrap_or(u32::MAX));
        if self.patience[id] == 0 {
            self.untidy.insert(id);
        }
    }

    /// Starts loading what changing a cell reads. The cell itself should be loaded by now.
    #[inline]
    pub fn prefetch(&self, id: CellId) {
        prefetch_all(&self.links[self.cells[id].links]);
        prefetch_all(&self.blocks[id].rows);
    }

    #[inline]
    pub fn prefetch_seat(&self, human: HumanRow) {
        self.seats.prefetch(human);
    }

    pub fn bytes(&self) -> usize {
        let cells = self.cells.bytes() + self.blocks.bytes() + self.links.bytes() + self.loose.bytes();
        let marks = self.awake.cells.bytes() + self.awake.lanes.bytes() + self.untidy.bytes() + self.unused.bytes();
        cells + marks + self.seated.bytes() + self.waiting.bytes() + self.seats.bytes() + self.patience.bytes()
    }
}

/// Lists all of the pairs, or fails and lists none.
fn loosen<R>(loose: &mut Buffer<Loose>, block: &Block<R>, sensor: SensorRow, lanes: u64) -> Result {
    loose.reserve(loose.len() + LANES)?;
    loose.extend_reserved(bits(lanes).map(|lane| Loose { sensor, human: block.rows[lane], clock: f64::NAN }));
    Ok(())
}
