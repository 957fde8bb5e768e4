//! Which id has which row, and what became of each row since the last tick.
//!
//! An id keeps its row until the end of the tick that reports its removal, and gets the same row back if it is set
//! again before then. So the last tick's pairs can always be named.
//!
//! An id of the host's layer that sits in row `id - base` is found by that subtraction. Only the others are hashed.

use super::placement::{CHUNK, NO_ROW, Placement, Writer};
use crate::error::{Error, Result};
use crate::input::Keys;
use crate::parallel::Workers;
use crate::storage::{Array, BitSet, Buffer, IdHash, Key};

/// The most rows in one call, and the most humans or sensors in one world.
pub const MAX_ROWS: usize = 1 << 28;

/// A set of sensors with its own ids and results. All layers share the world's humans.
///
/// A library that is built on a world takes a layer for itself, so that its ids cannot collide with the host's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer(pub u8);

impl Layer {
    /// The host's own sensors.
    pub const HOST: Self = Self(0);
}

#[derive(Default)]
pub(crate) struct Registry<Row> {
    pub ids: Array<Row, u64>,
    pub layers: Array<Row, Layer>,
    /// Rows that exist now.
    pub present: BitSet<Row>,
    /// Rows that were set or removed since the last tick.
    pub touched: BitSet<Row>,
    /// Rows that were given to an id since the last tick.
    pub added: BitSet<Row>,
    /// Rows that were removed since the last tick, whether or not they were set again.
    pub ended: BitSet<Row>,
    /// Rows whose pairs need a fresh look, because they ended or their masks or flags changed.
    pub reset: BitSet<Row>,
    count: usize,
    /// Whether `touched` has any row. Looking would take time in a large table.
    pending: bool,
    vacant: BitSet<Row>,
    base: u64,
    hashed: IdHash<Row>,
    placement: Placement,
}

/// What is hashed. It need not be unique.
fn fold(layer: Layer, id: u64) -> u64 {
    id ^ u64::from(layer.0) << 56
}

impl<Row: Key> Registry<Row> {
    /// How many rows exist now.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Every row is below this.
    pub fn rows(&self) -> usize {
        self.ids.len()
    }

    pub fn has_changes(&self) -> bool {
        self.pending
    }

    /// The row of an id that exists now, or did at the last tick.
    #[inline]
    pub fn find(&self, layer: Layer, id: u64) -> Option<Row> {
        let holds = |row: Row| self.ids[row] == id && self.layers[row] == layer;
        let natural = self.natural_row(layer, id).filter(|&row| holds(row) && !self.vacant.contains(row));
        natural.or_else(|| self.hashed.find(fold(layer, id), holds))
    }

    pub fn find_present(&self, layer: Layer, id: u64) -> Option<Row> {
        self.find(layer, id).filter(|&row| self.present.contains(row))
    }

    fn natural_row(&self, layer: Layer, id: u64) -> Option<Row> {
        let offset = id.wrapping_sub(self.base);
        (layer == Layer::HOST && offset < self.rows() as u64).then(|| Row::new(offset as usize))
    }

    /// Finds or makes a row for each id of a call. `grow` must make room for that many rows in the table's columns.
    /// Nothing can fail once this has succeeded.
    pub(super) fn enrol<'a>(
        &'a mut self,
        layer: Layer,
        keys: &Keys<'_>,
        workers: &'a Workers,
        grow: impl FnOnce(usize) -> Result,
    ) -> Result<Writer<'a, Row>> {
        self.check_limit(layer, keys)?;
        let mut placement = std::mem::take(&mut self.placement);
        let placed = self.place(layer, keys, workers, grow, &mut placement);
        self.placement = placement;
        placed?;

        let (mut first, mut end) = (usize::MAX, 0);
        self.placement.for_each_run(|run| {
            (first, end) = (first.min(run.rows.start), end.max(run.rows.end));
            self.count += self.present.insert_range(run.rows.clone());
            self.touched.insert_range(run.rows);
        });
        self.placement.span = first.min(end)..end;
        self.pending |= keys.count > 0;
        Ok(Writer { placement: &self.placement, workers, changed: &mut self.reset })
    }

    fn check_limit(&self, layer: Layer, keys: &Keys<'_>) -> Result {
        let count = keys.count;
        if count > MAX_ROWS {
            return Err(Error::limit(format_args!("count is {count}, but the most rows in a call is {MAX_ROWS}")));
        }
        if self.count + count <= MAX_ROWS {
            return Ok(());
        }
        let new = match keys.ids {
            None => {
                let is_named = |row: Row| self.ids[row].wrapping_sub(keys.first_id) < count as u64;
                count - self.present.iter().filter(|&row| self.layers[row] == layer && is_named(row)).count()
            }
            Some(_) => {
                let mut new = Buffer::default();
                new.extend((0..count).map(|row| keys.id(row)).filter(|&id| self.find_present(layer, id).is_none()))?;
                new.sort_unstable();
                new.chunk_by(|a, b| a == b).count()
            }
        };
        if self.count + new > MAX_ROWS {
            let total = self.count + new;
            return Err(Error::limit(format_args!(
                "count is {count}: that would make {total} rows, of at most {MAX_ROWS}"
            )));
        }
        Ok(())
    }

    fn place(
        &mut self,
        layer: Layer,
        keys: &Keys<'_>,
        workers: &Workers,
        grow: impl FnOnce(usize) -> Result,
        placement: &mut Placement,
    ) -> Result {
        placement.start(keys.count)?;
        if self.rows() == 0 && keys.count > 0 {
            self.base = keys.id(0);
        }
        let by_subtraction = keys.ids.is_none() && layer == Layer::HOST && self.hashed.len() == 0;
        let work = if by_subtraction { 0 } else { 2 * keys.count };
        workers.for_each(work, placement.groups_mut(), |(first, heads, rows)| {
            for (chunk, (head, rows)) in heads.iter_mut().zip(rows.chunks_mut(CHUNK)).enumerate() {
                let input = first + chunk * CHUNK;
                let natural = by_subtraction.then(|| self.natural_row(layer, keys.first_id + input as u64)).flatten();
                *head = match natural {
                    Some(row) if self.is_occupied(row.index(), rows.len()) => row.index() as u32,
                    _ => self.find_chunk(layer, keys, input, rows),
                };
            }
        });

        // New ids that only continue the sequence need no room in the hash table.
        let (mut new, mut continues) = (0, layer == Layer::HOST);
        for (input, _) in placement.unplaced() {
            continues &= keys.id(input) == self.base.wrapping_add((self.rows() + new) as u64);
            new += 1;
        }
        if new == 0 {
            return Ok(());
        }
        let vacant = self.vacant.iter().take(new).count();
        let rows = self.rows() + (new - vacant);
        if rows > 2 * MAX_ROWS {
            return Err(Error::limit(format_args!(
                "over {MAX_ROWS} rows were removed since the last tick: tick first"
            )));
        }
        grow(rows)?;
        self.grow(rows, if continues && vacant == 0 { 0 } else { new })?;
        let mut next_vacant = if vacant == 0 { None } else { Some(0) };
        for (input, row) in placement.unplaced() {
            let id = keys.id(input);
            *row = self.find(layer, id).unwrap_or_else(|| self.add(layer, id, &mut next_vacant)).index() as u32;
        }
        Ok(())
    }

    fn is_occupied(&self, first: usize, len: usize) -> bool {
        first + len <= self.rows() && !self.vacant.contains_any(first..first + len)
    }

    /// Gives the chunk's head, and fills in `rows` if it is no run.
    fn find_chunk(&self, layer: Layer, keys: &Keys<'_>, input: usize, rows: &mut [u32]) -> u32 {
        let ids = &mut [0; CHUNK][..rows.len()];
        keys.read(input, ids);
        let mut next = self.find(layer, ids[0]).map_or(0, Key::index);
        if self.is_occupied(next, ids.len())
            && (*self.ids)[next..][..ids.len()] == *ids
            && (*self.layers)[next..][..ids.len()].iter().fold(true, |all, &other| all & (other == layer))
        {
            return next as u32;
        }
        for (row, &id) in rows.iter_mut().zip(&*ids) {
            let guess = Row::new(next);
            let follows =
                self.ids.get(guess) == Some(&id) && self.layers[guess] == layer && !self.vacant.contains(guess);
            let found = if follows { Some(guess) } else { self.find(layer, id) };
            *row = found.map_or(NO_ROW, |row| row.index() as u32);
            next = found.map_or(next, Key::index) + 1;
        }
        NO_ROW
    }

    /// Vacant rows come before new ones, so that ids which only ever rise do not grow the table.
    fn add(&mut self, layer: Layer, id: u64, next_vacant: &mut Option<usize>) -> Row {
        let row = self.natural_row(layer, id).filter(|&row| self.vacant.contains(row)).or_else(|| {
            *next_vacant = self.vacant.first_from((*next_vacant)?).map(Key::index);
            next_vacant.map(Row::new)
        });
        let row = row.unwrap_or_else(|| {
            self.ids.extend_reserved([id]);
            self.layers.extend_reserved([layer]);
            Row::new(self.rows() - 1)
        });
        (self.ids[row], self.layers[row]) = (id, layer);
        self.vacant.remove(row);
        self.added.insert(row);
        if self.natural_row(layer, id) != Some(row) {
            self.hashed.insert(row, |row| fold(self.layers[row], self.ids[row]));
        }
        row
    }

    fn grow(&mut self, rows: usize, more_hashed: usize) -> Result {
        self.ids.reserve(rows)?;
        self.layers.reserve(rows)?;
        let Self { present, touched, added, ended, reset, vacant, .. } = self;
        [present, touched, added, ended, reset, vacant].into_iter().try_for_each(|set| set.grow_to(rows))?;
        self.hashed.reserve(more_hashed, |row| fold(self.layers[row], self.ids[row]))
    }

    /// Makes room for `rows` rows with any ids, sent in one call.
    pub fn reserve(&mut self, rows: usize) -> Result {
        self.placement.reserve(rows)?;
        self.grow(rows, rows.saturating_sub(self.rows()) + self.vacant.len())
    }

    /// The row must be present. The caller gives its columns their defaults.
    pub fn remove(&mut self, row: Row) {
        self.present.remove(row);
        self.touched.insert(row);
        self.ended.insert(row);
        self.reset.insert(row);
        self.count -= 1;
        self.pending = true;
    }

    /// Ends a successful tick: frees the rows of removed ids, and forgets what changed.
    pub fn commit(&mut self) {
        if !std::mem::take(&mut self.pending) {
            return;
        }
        for row in self.ended.iter().filter(|&row| !self.present.contains(row)) {
            self.hashed.remove(fold(self.layers[row], self.ids[row]), row);
            self.vacant.insert(row);
        }
        [&mut self.touched, &mut self.added, &mut self.ended, &mut self.reset].into_iter().for_each(BitSet::clear);
    }

    pub fn bytes(&self) -> usize {
        let sets = [&self.present, &self.touched, &self.added, &self.ended, &self.reset, &self.vacant];
        let sets: usize = sets.into_iter().map(BitSet::bytes).sum();
        sets + self.ids.bytes() + self.layers.bytes() + self.hashed.bytes() + self.placement.bytes()
    }
}
