//! Every cell's links, as a chain of tiles from one pool. So the chains of a warm world change without allocating.
//!
//! Invariant: a cell has at least one tile, all but the last are full, and only the first may be empty.

use super::tile::{COLUMNS, Detached, LANES, Tile};
use super::tree::CellId;
use crate::error::{Error, Result};
use crate::parallel::Workers;
use crate::real::Real;
use crate::shapes::Class;
use crate::storage::{
    Array, BitSet, Edited, IdHash, Key, Relaxed, for_each_loaded, key, mirror, prefetch, prefetch_all,
};
use crate::tables::{SensorRow, Sphere};

key! {
    /// A tile's place in the pool. The scan goes in this order.
    TileId
}

key! {
    /// One column of one tile. It holds until the cell loses a link.
    LinkId
}

key! {
    /// One lane of one tile.
    Line
}

impl LinkId {
    fn at(tile: TileId, column: usize) -> Self {
        Self::new(tile.index() * COLUMNS + column)
    }

    pub fn split(self) -> (TileId, usize) {
        (TileId::new(self.index() / COLUMNS), self.index() % COLUMNS)
    }
}

impl Line {
    pub fn at(tile: TileId, lane: usize) -> Self {
        Self::new(tile.index() * LANES + lane)
    }

    pub fn split(self) -> (TileId, usize) {
        (TileId::new(self.index() / LANES), self.index() % LANES)
    }
}

/// A link to add or to drop. They sort into the order in which they are applied.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edit {
    pub cell: CellId,
    pub add: bool,
    pub sensor: SensorRow,
}

const MAX_TILES: usize = 1 << (u32::BITS - LANES.ilog2());

/// A cell's links are searched for up to this many, and hashed from there on.
const SEARCHED: usize = 3 * COLUMNS;

/// What is known of a tile without loading it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Head {
    pub cell: CellId,
    /// The columns in use.
    pub len: u8,
    pub is_first: bool,
    /// Whether the tile keeps outer edges.
    pub margins: bool,
    /// Whether its spheres may be out of date, because its cell had no humans until now.
    pub stale: bool,
    /// The facts that its sensors share, once a sweep with shapes has looked. A change of columns makes it unknown.
    pub class: Class,
    /// The columns whose sensors may be [lively](super::Awake::lively).
    pub lively: u32,
    previous: TileId,
    next: TileId,
}

impl Head {
    /// Notes that a column has another sensor.
    #[inline]
    fn fill(&mut self, column: usize) {
        (self.lively, self.class) = (self.lively | 1 << column, Class::default());
    }
}

#[derive(Clone, Copy, Default)]
struct Chain {
    first: TileId,
    last: TileId,
    len: u32,
}

#[derive(Default)]
pub(crate) struct Links<R> {
    pub tiles: Array<TileId, Tile<R>>,
    pub heads: Array<TileId, Head>,
    /// The tiles of the cells that have humans. Sweeps pass over the others.
    pub inhabited: BitSet<TileId>,
    /// The tiles of cells that were destroyed, since whoever cares last cleared it.
    pub closed: BitSet<TileId>,
    /// Its edition also stands for the sensors in each tile, and the box of each cell.
    chains: Edited<Array<CellId, Chain>>,
    unused: BitSet<TileId>,
    hashed: IdHash<LinkId>,
    count: usize,
}

// The cells copy the tiles, since they know which lanes are in use.
mirror!([R: Real] Links<R> { heads, inhabited, closed, chains, unused, hashed, count; .. tiles });

fn pair(cell: CellId, sensor: SensorRow) -> u64 {
    (cell.index() as u64) << 32 | sensor.index() as u64
}

impl<R: Real> Links<R> {
    /// The links of all cells.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether another world is known to have the same cells with the same links.
    pub(super) fn has_layout_of(&self, source: &Self) -> bool {
        self.chains.is_same_as(&source.chains)
    }

    pub(super) fn note_new_boxes(&mut self) {
        self.chains.end_edition();
    }

    pub fn len_of(&self, cell: CellId) -> usize {
        self.chains[cell].len as usize
    }

    #[inline]
    pub fn first_tile(&self, cell: CellId) -> TileId {
        self.chains[cell].first
    }

    #[inline]
    pub fn tiles_of(&self, cell: CellId) -> impl Iterator<Item = TileId> + use<'_, R> {
        let Chain { first, last, .. } = self.chains[cell];
        std::iter::successors(Some(first), move |&tile| (tile != last).then(|| self.heads[tile].next))
    }

    #[inline(always)]
    pub fn inside(&self, line: Line) -> &Relaxed<u32> {
        &self.tiles[line.split().0].inside[line.split().1]
    }

    /// Flips some of the lanes' bits.
    pub fn flip(&self, bits: &[(Line, u32)], workers: &Workers) {
        workers.for_each(bits.len().saturating_mul(15), bits.chunks(512), |bits| {
            let load = |&(line, _): &(Line, u32)| prefetch(self.inside(line));
            for_each_loaded(bits, load, |_| {}, |&(line, bit)| self.inside(line).flip(bit));
        });
    }

    pub fn sensors_of(&self, cell: CellId) -> impl Iterator<Item = SensorRow> {
        self.tiles_of(cell).flat_map(|tile| &self.tiles[tile].sensors[..self.heads[tile].len.into()]).copied()
    }

    #[inline]
    pub fn find(&self, cell: CellId, sensor: SensorRow) -> Option<LinkId> {
        let is_it = |link: LinkId| {
            let (tile, column) = link.split();
            self.heads[tile].cell == cell && self.tiles[tile].sensors[column] == sensor
        };
        let search = |tile: TileId| Some(LinkId::at(tile, self.tiles[tile].column_of(sensor)?));
        let hashed = (self.len_of(cell) > SEARCHED).then(|| self.hashed.find(pair(cell, sensor), is_it));
        hashed.flatten().or_else(|| self.tiles_of(cell).take(SEARCHED / COLUMNS).find_map(search))
    }

    /// Starts loading what [`find`](Self::find) reads first.
    #[inline]
    pub fn prefetch_to_find(&self, cell: CellId, sensor: SensorRow) {
        match self.len_of(cell) {
            ..=SEARCHED => self.tiles_of(cell).for_each(|tile| prefetch_all(&self.tiles[tile].sensors)),
            _ => self.hashed.prefetch(pair(cell, sensor)),
        }
    }

    /// Starts loading the tile that any change to a cell's links writes to.
    #[inline]
    pub fn prefetch_last(&self, cell: CellId) {
        prefetch_all(std::slice::from_ref(&self.tiles[self.chains[cell].last]));
    }

    /// Gives a new cell its first tile.
    pub fn open(&mut self, cell: CellId) -> Result {
        self.chains.grow_to(cell.index() + 1, Chain::default)?;
        let first = self.add_tile(Head { cell, is_first: true, ..Head::default() })?;
        self.chains[cell] = Chain { first, last: first, len: 0 };
        Ok(())
    }

    /// Notes that a cell got its first human, or lost its last.
    pub fn set_inhabited(&mut self, cell: CellId, inhabited: bool) {
        let Chain { first: mut tile, len, .. } = self.chains[cell];
        for _ in 0..(len as usize).div_ceil(COLUMNS).max(1) {
            self.inhabited.put(tile, inhabited);
            self.heads[tile].stale = len > 0;
            tile = self.heads[tile].next;
        }
    }

    /// Adds a link that the cell lacks.
    pub fn push(&mut self, cell: CellId, sensor: SensorRow, sphere: &Sphere<R>) -> Result {
        let Chain { mut last, len, .. } = self.chains[cell];
        let (len, column) = (len as usize, len as usize % COLUMNS);
        self.hashed.reserve(usize::from(len >= SEARCHED))?;
        if column == 0 && len > 0 {
            let previous = last;
            last = self.add_tile(Head { cell, previous, ..Head::default() })?;
            self.inhabited.put(last, self.inhabited.contains(previous));
            (self.heads[previous].next, self.chains[cell].last) = (last, last);
        }
        if len >= SEARCHED {
            self.hashed.insert(pair(cell, sensor), LinkId::at(last, column));
        }
        self.tiles[last].sensors[column] = sensor;
        self.tiles[last].set_sphere(column, sphere, &mut self.heads[last].margins);
        self.heads[last].len += 1;
        self.heads[last].fill(column);
        self.chains[cell].len += 1;
        self.count += 1;
        Ok(())
    }

    /// Takes out a link that the cell has. Its last link fills the gap.
    pub fn remove(&mut self, cell: CellId, sensor: SensorRow) -> Detached<R> {
        let gap = self.find(cell, sensor).expect("a cover's cells are linked");
        let Chain { first, last, len } = self.chains[cell];
        let end = LinkId::at(last, (len as usize - 1) % COLUMNS);
        let mut take = |link: LinkId| {
            let (tile, column) = link.split();
            let taken = self.tiles[tile].take_column(column, self.heads[tile].margins);
            let was_hashed = len as usize > SEARCHED && self.hashed.remove(pair(cell, taken.sensor), link);
            (taken, was_hashed)
        };
        let (removed, gap_is_hashed) = take(gap);
        if gap != end {
            let (filler, (tile, column)) = (take(end).0, gap.split());
            self.tiles[tile].put_column(column, &filler, &mut self.heads[tile].margins);
            self.heads[tile].fill(column);
            self.heads[tile].stale |= self.heads[last].stale;
            if gap_is_hashed {
                self.hashed.insert(pair(cell, filler.sensor), gap);
            }
        }
        self.heads[last].len -= 1;
        self.heads[last].class = Class::default();
        if self.heads[last].len == 0 && last != first {
            self.chains[cell].last = self.heads[last].previous;
            self.unused.insert(last);
            self.inhabited.remove(last);
        }
        self.chains[cell].len -= 1;
        self.count -= 1;
        removed
    }

    /// Frees a cell's tiles, in which no member may be left.
    pub fn close(&mut self, cell: CellId) {
        let Chain { first: mut tile, len, .. } = std::mem::take(&mut self.chains[cell]);
        for start in (0..len.max(1) as usize).step_by(COLUMNS) {
            let head = std::mem::take(&mut self.heads[tile]);
            for column in 0..if start >= SEARCHED { head.len.into() } else { 0 } {
                self.hashed.remove(pair(cell, self.tiles[tile].sensors[column]), LinkId::at(tile, column));
            }
            self.tiles[tile] = Tile::new();
            self.unused.insert(tile);
            self.inhabited.remove(tile);
            self.closed.insert(tile);
            tile = head.next;
        }
        self.count -= len as usize;
    }

    /// Gives back the room that filling an empty world took, when one cell had every link.
    pub fn trim(&mut self) {
        if self.hashed.is_empty() {
            self.hashed = IdHash::default();
        }
    }

    fn add_tile(&mut self, head: Head) -> Result<TileId> {
        let tile = self.unused.first_from(0).unwrap_or(TileId::new(self.heads.len()));
        let len = tile.index() + 1;
        if len > MAX_TILES {
            return Err(Error::limit(format_args!("the sensors reach the cells over {} times", MAX_TILES * COLUMNS)));
        }
        [&mut self.unused, &mut self.inhabited, &mut self.closed].into_iter().try_for_each(|set| set.grow_to(len))?;
        self.tiles.grow_to(len, Tile::new)?;
        self.heads.grow_to(len, Head::default)?;
        self.unused.remove(tile);
        self.heads[tile] = head;
        Ok(tile)
    }

    pub fn bytes(&self) -> usize {
        let sets = self.inhabited.bytes() + self.closed.bytes() + self.unused.bytes();
        self.tiles.bytes() + self.heads.bytes() + self.chains.bytes() + self.hashed.bytes() + sets
    }
}
