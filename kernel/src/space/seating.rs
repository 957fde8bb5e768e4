//! Brings the cells up to date with the humans: fetches new positions, and moves those who crossed a face.

use super::block::{Block, groups_of};
use super::cells::Cells;
use super::rebuild::{Builder, Halt};
use super::split::Occupant;
use super::tree::CellId;
use crate::error::Result;
use crate::lanes::{Backend, Float, Lanes, Task};
use crate::parallel::{Batch, Sink, Workers};
use crate::real::{Point, is_somewhere};
use crate::storage::{Array, BitSet, Buffer, Key, bits};
use crate::tables::{HumanRow, HumanTable};

/// How many items ahead a serial loop starts loading its cells.
const AHEAD: usize = 4;

#[derive(Clone, Copy)]
struct Escape {
    cell: CellId,
    lanes: u64,
}

#[derive(Clone, Copy)]
struct Arrival {
    cell: CellId,
    human: HumanRow,
}

#[derive(Default)]
pub(super) struct Seating {
    escapes: Buffer<Escape>,
    arrivals: Buffer<Arrival>,
    nowhere: BitSet<HumanRow>,
    nowhere_count: u32,
}

impl Seating {
    pub fn nowhere_count(&self) -> u32 {
        self.nowhere_count
    }

    /// Wakes the lanes of the humans that were set, and unseats those that cannot stay.
    pub fn refresh<R: Float>(
        &mut self,
        cells: &mut Cells<R>,
        humans: &HumanTable<R>,
        backend: Backend,
        workers: &Workers,
    ) -> Result {
        let registry = &humans.registry;
        for human in registry.reset.iter() {
            if let Some(seat) = cells.seat_of(human) {
                cells.evict(seat.cell(), seat.mask())?;
            }
        }
        let touched = registry.touched.len();
        let everyone = touched >= (registry.count() / 2).max(4 * cells.count());
        if everyone {
            cells.awake.wake_all();
        }
        for (index, word) in registry.touched.words() {
            let seated = cells.seated.word(index);
            cells.waiting.insert_word(index, word & !seated);
            for human in BitSet::keys(index, if everyone { 0 } else { word & seated }) {
                let seat = cells.seat_of(human).expect("it is seated");
                cells.awake.wake(seat.cell(), seat.mask());
            }
        }
        if touched > 0 {
            let work = if everyone { 4 * registry.count() } else { touched.saturating_mul(40) };
            self.fetch(cells, &humans.columns.positions, backend, workers, work)?;
            self.evict_escapes(cells)?;
        }
        Ok(())
    }

    fn fetch<R: Float>(
        &mut self,
        cells: &mut Cells<R>,
        positions: &Array<HumanRow, Point<R>>,
        backend: Backend,
        workers: &Workers,
        work: usize,
    ) -> Result {
        self.escapes.clear();
        let escapes = Sink::new(&mut self.escapes);
        let mut blocks = std::mem::take(&mut cells.blocks);
        workers.share(work, cells.awake.cells.chunks_mut(&mut blocks), |jobs| {
            let mut escapes = escapes.batch();
            for (ids, blocks) in jobs {
                backend.run(Fetch { ids, blocks, cells, positions, escapes: &mut escapes });
            }
        });
        cells.blocks = blocks;
        escapes.finish()
    }

    fn evict_escapes<R: Float>(&self, cells: &mut Cells<R>) -> Result {
        for (index, escape) in self.escapes.iter().enumerate() {
            if let Some(far) = self.escapes.get(index + 2 * AHEAD) {
                cells.cells.prefetch(far.cell);
                cells.prefetch(self.escapes[index + AHEAD].cell);
            }
            cells.evict(escape.cell, escape.lanes)?;
        }
        Ok(())
    }

    /// Seats the waiting humans that are somewhere and enabled. The others stop waiting until they are set again.
    pub fn seat_waiting<R: Float>(
        &mut self,
        builder: &mut Builder<'_, R>,
        humans: &HumanTable<R>,
        workers: &Workers,
    ) -> Result<(), Halt> {
        let positions = &humans.columns.positions;
        self.list_arrivals(&mut builder.cells.waiting, humans)?;
        let tree = &*builder.tree;
        workers.for_each(self.arrivals.len().saturating_mul(100), self.arrivals.chunks_mut(256), |arrivals| {
            arrivals.iter_mut().for_each(|it| it.cell = tree.locate(positions[it.human]));
        });

        let mut overflow = 0;
        for index in 0..self.arrivals.len() {
            if let Some(far) = self.arrivals.get(index + 2 * AHEAD) {
                builder.cells.cells.prefetch(far.cell);
                positions.prefetch(far.human);
            }
            let arrival = self.arrivals[index];
            if !builder.cells.seat(arrival.cell, arrival.human, positions[arrival.human]) {
                self.arrivals[overflow] = arrival;
                overflow += 1;
            }
        }

        let overflow = &mut self.arrivals[..overflow];
        workers.sort_by_key(overflow, |arrival| (arrival.cell, arrival.human));
        overflow.chunk_by(|a, b| a.cell == b.cell).try_for_each(|arrivals| {
            let newcomers = arrivals.iter().map(|it| Occupant { position: positions[it.human], row: it.human });
            builder.overflow(arrivals[0].cell, newcomers)
        })
    }

    fn list_arrivals<R: Float>(&mut self, waiting: &mut BitSet<HumanRow>, humans: &HumanTable<R>) -> Result {
        self.nowhere.grow_to(humans.registry.rows())?;
        self.arrivals.clear();
        self.arrivals.reserve(waiting.len())?;
        for human in waiting.iter() {
            let somewhere = is_somewhere(humans.columns.positions[human]);
            let change = self.nowhere.put(human, !somewhere && humans.registry.present.contains(human));
            self.nowhere_count = self.nowhere_count.strict_add_signed(change);
            if somewhere && !humans.columns.is_disabled(human) {
                self.arrivals.extend_reserved([Arrival { cell: CellId::default(), human }]);
            }
        }
        // Arrivals wait until they are seated, in case the tick fails first.
        waiting.clear();
        self.arrivals.iter().for_each(|arrival| _ = waiting.insert(arrival.human));
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.escapes.bytes() + self.arrivals.bytes() + self.nowhere.bytes()
    }
}

/// Copies positions from the table into the awake lanes of up to 64 neighbouring cells.
struct Fetch<'a, 's, 'b, Ids, R> {
    ids: Ids,
    blocks: &'a mut [Block<R>],
    cells: &'a Cells<R>,
    positions: &'a Array<HumanRow, Point<R>>,
    escapes: &'a mut Batch<'s, 'b, Escape>,
}

impl<R: Float, Ids: Iterator<Item = CellId> + Clone> Task<R> for Fetch<'_, '_, '_, Ids, R> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<R>>(self) {
        let Self { ids, blocks, cells, positions, escapes } = self;
        let positions = positions.reader();
        let place = |id: CellId| id.index() % 64;
        let (mut next, mut after_next) = (ids.clone().skip(1), ids.clone().skip(2));
        for id in ids {
            if let Some(id) = after_next.next() {
                blocks[place(id)].prefetch(cells.awake.lanes[id]);
                cells.cells.prefetch(id);
            }
            // Each position is a cache miss. Asking for one of the next cell's with each copy keeps a steady number
            // in flight, which is much faster than asking in bursts.
            let next = next.next().unwrap_or(id);
            let (lanes, mut upcoming) = (cells.awake_lanes(id), bits(cells.awake_lanes(next)));
            for lane in bits(lanes) {
                if let Some(lane) = upcoming.next() {
                    positions.prefetch(blocks[place(next)].rows[lane]);
                }
                let block = &mut blocks[place(id)];
                block.set_position(lane, *positions.get(block.rows[lane]));
            }
            upcoming.for_each(|lane| positions.prefetch(blocks[place(next)].rows[lane]));
            if lanes == 0 {
                continue;
            }
            let block = &blocks[place(id)];
            let outside = lanes & !block.inside::<L>(groups_of(lanes), &cells.cells[id].bounds);
            if outside != 0 {
                escapes.push(Escape { cell: id, lanes: outside });
            }
        }
    }
}
