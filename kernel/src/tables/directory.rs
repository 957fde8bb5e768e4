//! Which id has which row.
//!
//! An id of the host's layer that sits in row `id - base` is found by that subtraction. Only the others are hashed.

use super::placement::{CHUNK, Chunk, NO_ROW, Placement};
use crate::error::Result;
use crate::input::Keys;
use crate::parallel::Workers;
use crate::storage::{Array, BitSet, IdHash, Key, bits, mirror};

/// A set of sensors with its own ids and results. All layers share the world's humans.
///
/// Code that is built on a world takes a layer for itself, so that its ids cannot collide with the host's. Layers 128
/// and up are set aside for `presence-systems`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer(pub u8);

impl Layer {
    /// The host's own sensors.
    pub const HOST: Self = Self(0);
}

/// What is hashed. It need not be unique.
fn fold(layer: Layer, id: u64) -> u64 {
    id ^ u64::from(layer.0) << 56
}

/// The id of each row that is in use, for an inner loop.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    /// None while no id is hashed.
    ids: &'a [u64],
    base: u64,
}

impl Names<'_> {
    /// The id of a row.
    #[inline(always)]
    pub fn of(self, row: impl Key) -> u64 {
        if self.ids.is_empty() { self.base.wrapping_add(row.index() as u64) } else { self.ids[row.index()] }
    }

    /// Whether the rows from `first` on, which are in use, have these ids.
    #[inline]
    pub(crate) fn are(self, first: usize, ids: &[u64]) -> bool {
        if !self.ids.is_empty() {
            return self.ids[first..][..ids.len()] == *ids;
        }
        let start = self.base.wrapping_add(first as u64);
        ids.iter().zip(0..ids.len() as u64).fold(0, |bits, (id, index)| bits | (id ^ start.wrapping_add(index))) == 0
    }

    /// Writes the id of each row. `out` is as long.
    #[inline(always)]
    pub fn write<Row: Key>(self, rows: &[Row], out: &mut [u64]) {
        if self.ids.is_empty() {
            write_each(rows, out, |row| self.base.wrapping_add(row.index() as u64));
        } else {
            write_each(rows, out, |row| self.ids[row.index()]);
        }
    }
}

/// The last chunk overlaps the one before, since a loop over the rest would cost a short list another wrong branch.
#[inline(always)]
fn write_each<Row: Key>(rows: &[Row], out: &mut [u64], id: impl Fn(Row) -> u64 + Copy) {
    let (Some(&last), Some(end)) = (rows.last_chunk::<8>(), out.last_chunk_mut()) else {
        return out.iter_mut().zip(rows).for_each(|(out, &row)| *out = id(row));
    };
    *end = last.map(id);
    out.as_chunks_mut::<8>().0.iter_mut().zip(rows.as_chunks().0).for_each(|(out, rows)| *out = rows.map(id));
}

#[derive(Default)]
pub(super) struct Directory<Row> {
    ids: Array<Row, u64>,
    pub layers: Array<Row, Layer>,
    vacant: BitSet<Row>,
    vacant_count: usize,
    /// No row below this is vacant.
    first_vacant: usize,
    base: u64,
    hashed: IdHash<Row>,
    /// Rows that were freed since the last placement that kept its ids, which is wrong about them.
    freed: BitSet<Row>,
    /// The layer of that placement.
    kept_layer: Layer,
}

mirror!([Row: Key] Directory<Row> { ids, layers, vacant, vacant_count, first_vacant, base, hashed, freed, kept_layer });

impl<Row: Key> Directory<Row> {
    /// Every row is below this.
    pub fn rows(&self) -> usize {
        self.ids.len()
    }

    /// The id of a row that is in use. While none is hashed, it reads no table.
    #[inline]
    pub fn id(&self, row: Row) -> u64 {
        self.names().of(row)
    }

    /// Starts loading what finds an id.
    #[inline]
    pub fn prefetch(&self, layer: Layer, id: u64) {
        self.hashed.prefetch(fold(layer, id));
    }

    #[inline]
    pub fn names(&self) -> Names<'_> {
        Names { ids: if self.hashed.is_empty() { &[] } else { &self.ids }, base: self.base }
    }

    #[inline]
    pub fn find(&self, layer: Layer, id: u64) -> Option<Row> {
        if self.hashed.is_empty() {
            return self.natural_row(layer, id).filter(|&row| !self.vacant.contains(row));
        }
        let holds = |row: Row| self.holds(row, layer, id);
        self.natural_row(layer, id).filter(|&row| holds(row)).or_else(|| self.hashed.find(fold(layer, id), holds))
    }

    #[inline]
    fn holds(&self, row: Row, layer: Layer, id: u64) -> bool {
        self.ids[row] == id && self.layers[row] == layer && !self.vacant.contains(row)
    }

    fn natural_row(&self, layer: Layer, id: u64) -> Option<Row> {
        let offset = id.wrapping_sub(self.base);
        (layer == Layer::HOST && offset < self.rows() as u64).then(|| Row::new(offset as usize))
    }

    /// Finds the rows of the ids that have one. Only one placement may ever be asked to keep its ids.
    pub fn place(
        &mut self,
        layer: Layer,
        keys: &Keys<'_>,
        placement: &mut Placement,
        keep_ids: bool,
        workers: &Workers,
    ) -> Result {
        let by_subtraction = keys.ids.is_none() && layer == Layer::HOST && self.hashed.is_empty();
        let keep_ids = keep_ids && !by_subtraction;
        let kept = placement.start(keys.count, keep_ids)?;
        let kept = if layer == self.kept_layer { kept } else { 0 };
        let run = |input: usize, len: usize| {
            let first = by_subtraction.then(|| self.natural_row(layer, keys.first_id + input as u64)).flatten()?;
            self.is_occupied(first.index(), len).then_some(first.index() as u32)
        };
        if let Some(first) = (keys.count > 0).then(|| run(0, keys.count)).flatten() {
            placement.finish_as_run(first);
            return Ok(());
        }
        // A call that names few rows looks each of them up.
        let work = keys.count.saturating_mul(if by_subtraction || keep_ids { 2 } else { 30 });
        workers.for_each(work, placement.groups_mut(), |chunks| {
            for chunk in chunks {
                match run(chunk.input, chunk.rows.len()) {
                    Some(first) => *chunk.head = first,
                    None => self.place_chunk(layer, keys, chunk, kept),
                }
            }
        });
        placement.finish();
        if keep_ids {
            self.freed.clear();
            self.kept_layer = layer;
        }
        Ok(())
    }

    fn is_occupied(&self, first: usize, len: usize) -> bool {
        first + len <= self.rows() && (self.vacant_count == 0 || !self.vacant.contains_any(first..first + len))
    }

    fn place_chunk(&self, layer: Layer, keys: &Keys<'_>, chunk: Chunk<'_>, kept: usize) {
        let Chunk { input, head, rows, ids: kept_ids } = chunk;
        let ids = &mut [0; CHUNK][..rows.len()];
        keys.read(input, ids);

        // A chunk that was a run at the last call is very likely the same run.
        if self.ids_from(layer, *head, ids.len()) == ids {
            return;
        }
        let mut missing = u64::MAX >> (CHUNK - ids.len());
        for index in 0..if *head == NO_ROW { kept.saturating_sub(input).min(ids.len()) } else { 0 } {
            let valid = rows[index] != NO_ROW && !self.freed.contains(Row::new(rows[index] as usize));
            missing &= !(u64::from(valid & (kept_ids[index] == ids[index])) << index);
        }
        if missing & 1 != 0 {
            rows[0] = self.find(layer, ids[0]).map_or(NO_ROW, |row| row.index() as u32);
        }
        // A chunk that is known to be scattered is spared the look at the table.
        let may_be_run = missing != 0 || rows[rows.len() - 1].wrapping_sub(rows[0]) as usize == rows.len() - 1;
        let in_line = if may_be_run { self.ids_from(layer, rows[0], ids.len()) } else { &[] };
        if in_line == ids {
            *head = rows[0];
            return;
        }
        for index in bits(missing).filter(|&index| in_line.get(index) == Some(&ids[index])) {
            rows[index] = rows[0] + index as u32;
            missing &= !(1 << index);
        }
        self.look_up(layer, ids, rows, missing & !1);
        kept_ids.iter_mut().zip(ids).for_each(|(kept, id)| *kept = *id);
        *head = NO_ROW;
    }

    /// The ids of `len` rows from `first` on, or none unless all of them are in use by the layer.
    fn ids_from(&self, layer: Layer, first: u32, len: usize) -> &[u64] {
        let in_use = first != NO_ROW
            && self.is_occupied(first as usize, len)
            && (*self.layers)[first as usize..][..len].iter().fold(true, |all, &other| all & (other == layer));
        if in_use { &(*self.ids)[first as usize..][..len] } else { &[] }
    }

    /// Loads every slot, then guesses every row, then checks them all, so that the cache misses overlap.
    pub fn look_up(&self, layer: Layer, ids: &[u64], rows: &mut [u32], wanted: u64) {
        let number = |row: Option<Row>| row.map_or(NO_ROW, |row| row.index() as u32);
        if self.hashed.is_empty() {
            return bits(wanted).for_each(|index| rows[index] = number(self.find(layer, ids[index])));
        }
        bits(wanted).for_each(|index| self.hashed.prefetch(fold(layer, ids[index])));
        for index in bits(wanted) {
            let guess = self.hashed.find(fold(layer, ids[index]), |_| true).or(self.natural_row(layer, ids[index]));
            guess.inspect(|&row| self.ids.prefetch(row));
            rows[index] = number(guess);
        }
        for index in bits(wanted) {
            if rows[index] != NO_ROW && !self.holds(Row::new(rows[index] as usize), layer, ids[index]) {
                rows[index] = number(self.find(layer, ids[index]));
            }
        }
    }

    /// How many rows there would be with `new` more ids.
    pub fn rows_with(&self, new: usize) -> usize {
        self.rows() + new.saturating_sub(self.vacant_count)
    }

    /// Makes room for some new ids. Those that only continue the sequence need none in the hash table.
    pub fn reserve_for(&mut self, layer: Layer, new: impl Iterator<Item = u64>, count: usize) -> Result {
        let mut new = new.peekable();
        if let (0, Some(&first)) = (self.rows(), new.peek()) {
            self.base = first;
        }
        let continues = layer == Layer::HOST
            && self.vacant_count == 0
            && new.zip(self.rows() as u64..).all(|(id, row)| id == self.base.wrapping_add(row));
        self.grow(self.rows_with(count), if continues { 0 } else { count })
    }

    /// Makes room for `rows` rows with any ids.
    pub fn reserve(&mut self, rows: usize) -> Result {
        self.grow(rows, rows.saturating_sub(self.rows() - self.vacant_count))
    }

    fn grow(&mut self, rows: usize, more_hashed: usize) -> Result {
        self.ids.reserve(rows)?;
        self.layers.reserve(rows)?;
        self.vacant.grow_to(rows)?;
        self.freed.grow_to(rows)?;
        self.hashed.reserve(more_hashed)
    }

    /// Gives a new id a row. Vacant ones come first, so that ids which only ever rise do not grow the table.
    pub fn add(&mut self, layer: Layer, id: u64) -> Row {
        let row = if self.vacant_count == 0 {
            self.ids.extend_reserved([id]);
            self.layers.extend_reserved([layer]);
            Row::new(self.rows() - 1)
        } else {
            let row = self.natural_row(layer, id).filter(|&row| self.vacant.contains(row)).unwrap_or_else(|| {
                let row = self.vacant.first_from(self.first_vacant).expect("the count is right");
                self.first_vacant = row.index();
                row
            });
            (self.ids[row], self.layers[row]) = (id, layer);
            self.vacant.remove(row);
            self.vacant_count -= 1;
            row
        };
        if self.natural_row(layer, id) != Some(row) {
            self.hashed.insert(fold(layer, id), row);
        }
        row
    }

    pub fn free(&mut self, row: Row) {
        self.hashed.remove(fold(self.layers[row], self.ids[row]), row);
        self.vacant.insert(row);
        self.freed.insert(row);
        self.vacant_count += 1;
        self.first_vacant = self.first_vacant.min(row.index());
    }

    pub fn bytes(&self) -> usize {
        self.ids.bytes() + self.layers.bytes() + self.vacant.bytes() + self.freed.bytes() + self.hashed.bytes()
    }
}
