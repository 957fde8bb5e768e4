//! Brings the cells up to date with the humans: wakes those that moved, and finds seats for those that need one.

use super::awake::Awake;
use super::cells::{Cells, Loose, Seat};
use super::links::TileId;
use super::rebuild::{Builder, Halt};
use super::split::Occupant;
use super::tile::columns_of;
use super::tree::{CellId, Tree};
use crate::error::Result;
use crate::parallel::{Sink, Workers};
use crate::real::{Real, is_somewhere};
use crate::storage::{BitSet, Buffer, bits, for_each_loaded, mirror, prefetch};
use crate::tables::{HumanRow, HumanTable, Registry, Slot};

/// Items in one job.
const JOB: usize = 128;

/// Humans that were reset or left their cell's box, as one of its tiles saw them. Each tile reports them.
#[derive(Clone, Copy)]
pub(crate) struct Escape {
    pub tile: TileId,
    pub lanes: u64,
    /// No fewer than the member bits of those lanes.
    pub pairs: u32,
}

#[derive(Clone, Copy)]
struct Arrival {
    human: HumanRow,
    slot: Slot,
    /// None if it had no seat.
    from: Seat,
    /// None if it is nowhere or disabled. Its lane means nothing until one is claimed.
    seat: Seat,
}

#[derive(Default)]
pub(super) struct Seating {
    arrivals: Buffer<Arrival>,
    /// The humans that have a seat, or are among the arrivals.
    seated: BitSet<HumanRow>,
    nowhere: BitSet<HumanRow>,
    nowhere_count: u32,
}

mirror!([] Seating { seated, nowhere, nowhere_count; .. arrivals });

impl Seating {
    pub fn nowhere_count(&self) -> u32 {
        self.nowhere_count
    }

    pub fn grow_to(&mut self, humans: usize) -> Result {
        self.seated.grow_to(humans)?;
        self.nowhere.grow_to(humans)
    }

    /// Wakes the lanes of the humans that changed.
    pub fn wake<R: Real>(cells: &mut Cells<R>, registry: &Registry<HumanRow>) {
        for_each_seat(cells, &registry.reset, Awake::reset);
        // Finding one human's lane costs about as much as testing three.
        if registry.changed.len() > registry.count() / 4 {
            cells.awake.wake_all();
        } else {
            for_each_seat(cells, &registry.changed, Awake::wake);
        }
    }

    /// Unseats the humans that escaped, and makes their pairs loose. They are the first of the arrivals.
    pub fn evict<R: Real>(&mut self, cells: &mut Cells<R>, escapes: &[Escape], workers: &Workers) -> Result {
        self.arrivals.clear();
        if escapes.is_empty() {
            return Ok(());
        }
        // With this much room no pair can be lost. Arrivals can, and are then found again by a fresh start.
        cells.loose.reserve(cells.loose.len() + escapes.iter().map(|escape| escape.pairs as usize).sum::<usize>())?;

        let Cells { cells: all, links, seats, loose, .. } = cells;
        let (loose, arrivals) = (Sink::new(loose), Sink::new(&mut self.arrivals));
        workers.share(escapes.len().saturating_mul(80), escapes.chunks(JOB), |jobs| {
            let (mut loose, mut arrivals) = (loose.batch(), arrivals.batch());
            let load = |escape: &Escape| {
                let (cell, lane) = (&all[links.heads[escape.tile].cell], escape.lanes.trailing_zeros() as usize);
                links.tiles[escape.tile].prefetch_lane(lane);
                prefetch(&cell.rows[lane]);
                prefetch(&cell.slots[lane]);
            };
            let load_seat = |escape: &Escape| {
                let cell = &all[links.heads[escape.tile].cell];
                seats.prefetch(cell.rows[escape.lanes.trailing_zeros() as usize].get());
            };
            let mut unseat = |escape: &Escape| {
                let (head, tile) = (links.heads[escape.tile], &links.tiles[escape.tile]);
                for lane in bits(escape.lanes) {
                    let (human, slot) = (all[head.cell].rows[lane].get(), all[head.cell].slots[lane].get());
                    columns_of(tile.take_lane(lane)).for_each(|it| loose.push(Loose::inside(tile.sensors[it], human)));
                    if head.is_first {
                        seats[human].set(Seat::NONE);
                        // A vacant lane is read all the same, so it names a position that is sure to be in the cache.
                        all[head.cell].slots[lane].set(Slot::default());
                        arrivals.push(Arrival { human, slot, from: Seat::at(head.cell, lane), seat: Seat::NONE });
                    }
                }
            };
            jobs.for_each(|escapes| for_each_loaded(escapes, load, load_seat, &mut unseat));
        });
        let outcome = loose.finish().and(arrivals.finish());
        for escape in escapes {
            let head = cells.links.heads[escape.tile];
            if head.is_first {
                cells.vacate(head.cell, escape.lanes);
            }
        }
        outcome
    }

    /// For a tree that starts again: nobody has a seat.
    pub fn forget(&mut self) {
        self.arrivals.clear();
        self.seated.clear();
        self.nowhere.clear();
        self.nowhere_count = 0;
    }

    /// Seats those that were evicted, and those of `rows` that had no seat, if they are somewhere and enabled.
    pub fn seat<R: Real>(
        &mut self,
        builder: &mut Builder<'_, R>,
        (humans, rows): (&HumanTable<R>, &BitSet<HumanRow>),
        workers: &Workers,
    ) -> Result<(), Halt> {
        let positions = &humans.columns.positions;
        for (index, word) in rows.words() {
            for human in BitSet::keys(index, word & !self.seated.word(index)) {
                self.arrivals.push(Arrival {
                    human,
                    slot: positions.slot(human),
                    from: Seat::NONE,
                    seat: Seat::NONE,
                })?;
                self.seated.insert(human);
                self.nowhere_count -= u32::from(self.nowhere.remove(human));
            }
        }
        if self.arrivals.is_empty() {
            return Ok(());
        }
        let (realms, bodies) = (&humans.columns.realms, &humans.columns.bodies);
        if realms.is_used() {
            self.arrivals.iter().try_for_each(|arrival| builder.open(realms[arrival.human]))?;
        }
        let (tree, work) = (&*builder.tree, self.arrivals.len().saturating_mul(60));
        workers.for_each(work, self.arrivals.chunks_mut(JOB), |arrivals| locate(arrivals, tree, humans));

        let claimed = self.claim(builder.cells, humans);
        let ((claimed, overflow), cells) = (self.arrivals.split_at_mut(claimed), &*builder.cells);
        workers.for_each(claimed.len().saturating_mul(30), claimed.chunks(2 * JOB), |arrivals| {
            let load = |it: &Arrival| cells.prefetch_to_fill(it.seat, it.human);
            for_each_loaded(arrivals, load, |_| {}, |it| cells.fill(it.seat, it.human, it.slot));
        });

        if !overflow.is_sorted_by_key(|arrival| arrival.seat) {
            workers.sort_by_key(overflow, |arrival| (arrival.seat, arrival.human));
        }
        overflow.chunk_by(|a, b| a.seat == b.seat).try_for_each(|arrivals| {
            let occupant = |it: &Arrival| Occupant {
                position: positions.reader().get(it.slot),
                body: bodies.get(it.human),
                row: it.human,
            };
            builder.overflow(arrivals[0].seat.split().0, arrivals.iter().map(occupant))
        })
    }

    /// Drops the arrivals that get no seat. Puts those that found a vacant lane first, and says how many they are.
    fn claim<R: Real>(&mut self, cells: &mut Cells<R>, humans: &HumanTable<R>) -> usize {
        self.arrivals.retain(|&Arrival { human, slot, seat, .. }| {
            if seat == Seat::NONE {
                self.seated.remove(human);
                if !is_somewhere(humans.columns.positions.reader().get(slot)) && humans.registry.present.contains(human)
                {
                    self.nowhere_count += u32::from(self.nowhere.insert(human));
                }
            }
            seat != Seat::NONE
        });
        let mut claimed = 0;
        for index in 0..self.arrivals.len() {
            let Arrival { human, from, seat: to, .. } = self.arrivals[index];
            self.arrivals.get(index + 8).inspect(|ahead| humans.columns.bodies.prefetch(ahead.human));
            if let Some(seat) = cells.claim(to.split().0, humans.columns.bodies.get(human)) {
                if cells.paging.is_far(from.split().0, to.split().0) {
                    cells.paging.note_move(human);
                }
                self.arrivals[index].seat = seat;
                self.arrivals.swap(claimed, index);
                claimed += 1;
            }
        }
        claimed
    }

    /// Gives back the room that filling an empty world took.
    pub fn trim(&mut self) {
        self.arrivals.trim();
    }

    pub fn bytes(&self) -> usize {
        self.arrivals.bytes() + self.seated.bytes() + self.nowhere.bytes()
    }
}

/// Marks the lane of each of `humans` that has one.
#[inline(always)]
fn for_each_seat<R: Real>(cells: &mut Cells<R>, humans: &BitSet<HumanRow>, mark: impl Fn(&mut Awake, CellId, u64)) {
    let mut ahead = humans.iter().skip(16);
    for human in humans.iter() {
        ahead.next().inspect(|&human| cells.prefetch_seat(human));
        if let Some((cell, lane)) = cells.seat_of(human) {
            mark(&mut cells.awake, cell, 1 << lane);
        }
    }
}

/// Finds the cell of each arrival that is somewhere and enabled.
fn locate<R: Real>(arrivals: &mut [Arrival], tree: &Tree<R>, humans: &HumanTable<R>) {
    const TOGETHER: usize = 8;
    let points = humans.columns.positions.reader();
    for first in (0..arrivals.len()).step_by(TOGETHER) {
        for arrival in arrivals.iter().skip(first + TOGETHER).take(TOGETHER) {
            points.prefetch(arrival.slot);
            humans.columns.prefetch_flags(arrival.human);
        }
        let end = arrivals.len().min(first + TOGETHER);
        let arrivals = &mut arrivals[first..end];
        let nth = |index: usize| arrivals[index.min(arrivals.len() - 1)];
        let root = |index: usize| tree.root_of(humans.columns.realms.get(nth(index).human)).expect("it was opened");
        let ways =
            tree.locate::<TOGETHER>(std::array::from_fn(root), std::array::from_fn(|it| points.get(nth(it).slot)));
        for (arrival, way) in arrivals.iter_mut().zip(ways) {
            if is_somewhere(points.get(arrival.slot)) && !humans.columns.is_disabled(arrival.human) {
                arrival.seat = Seat::at(way.cell, 0);
            }
        }
    }
}
