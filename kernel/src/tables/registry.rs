//! The rows of one table: which exist, and what became of each since the last tick.
//!
//! An id keeps its row until the end of the tick that reports its removal, and gets the same row back if it is set
//! again before then. So the last tick's pairs can always be named.

use arrayvec::ArrayVec;

use super::directory::{Directory, Layer, Names};
use super::placement::{CHUNK, NO_ROW, Placement, Rows};
use super::writer::Writer;
use crate::error::{Error, Result};
use crate::input::{Keys, MAX_ROWS};
use crate::parallel::Workers;
use crate::storage::{BitSet, Key, mirror};

/// What became of an id since the last tick. With both, it was removed and set again.
#[derive(Clone, Copy)]
pub(crate) struct Life {
    /// The one that the last tick knew was removed.
    pub ended: bool,
    /// The one that exists now was added.
    pub began: bool,
}

impl Life {
    pub fn exists(self) -> bool {
        self.began || !self.ended
    }

    pub fn existed(self) -> bool {
        self.ended || !self.began
    }

    pub fn stays(self) -> bool {
        !self.ended && !self.began
    }
}

#[derive(Default)]
pub(crate) struct Registry<Row> {
    /// Rows that exist now.
    pub present: BitSet<Row>,
    /// Rows that were set or removed since the last tick.
    pub touched: BitSet<Row>,
    /// Those of them with a value that is new. Rows that were added, reset or reshaped join when a tick begins.
    pub changed: BitSet<Row>,
    /// Rows that were given to an id since the last tick.
    pub added: BitSet<Row>,
    /// Rows that were removed since the last tick, whether or not they were set again.
    pub ended: BitSet<Row>,
    /// Rows whose pairs need a fresh look, because they ended or their masks or flags changed.
    pub reset: BitSet<Row>,
    count: usize,
    /// Whether any row is marked. Looking would take time in a large table.
    pending: bool,
    directory: Directory<Row>,
    /// For calls that name few of the rows, and for those that name most. Only the second is remembered.
    few: Placement,
    most: Placement,
}

mirror!([Row: Key] Registry<Row> {
    present, touched, changed, added, ended, reset, count, pending, directory, most; .. few
});

impl<Row: Key> Registry<Row> {
    /// How many rows exist now.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Every row is below this.
    pub fn rows(&self) -> usize {
        self.directory.rows()
    }

    pub fn has_changes(&self) -> bool {
        self.pending
    }

    #[inline]
    pub fn id(&self, row: Row) -> u64 {
        self.directory.id(row)
    }

    /// Starts loading what finds an id.
    #[inline]
    pub fn prefetch(&self, layer: Layer, id: u64) {
        self.directory.prefetch(layer, id);
    }

    pub fn names(&self) -> Names<'_> {
        self.directory.names()
    }

    #[inline]
    pub fn layer(&self, row: Row) -> Layer {
        self.directory.layers[row]
    }

    /// The row of an id that exists now, or did at the last tick.
    #[inline]
    pub fn find(&self, layer: Layer, id: u64) -> Option<Row> {
        self.directory.find(layer, id)
    }

    pub fn find_present(&self, layer: Layer, id: u64) -> Option<Row> {
        self.find(layer, id).filter(|&row| self.present.contains(row))
    }

    /// `None` unless the row exists now, or did at the last tick.
    #[inline]
    pub fn life(&self, row: Row) -> Option<Life> {
        let (exists, added, ended) = (self.present.contains(row), self.added.contains(row), self.ended.contains(row));
        (exists || ended && !added).then_some(Life { ended: ended && !added, began: exists && (added || ended) })
    }

    /// Gives a row that a restore has just set, and perhaps removed, its past. The next tick looks at it afresh.
    pub fn resume(&mut self, row: Row, life: Life, is_touched: bool) {
        self.added.put(row, !life.existed());
        self.ended.put(row, life.ended);
        self.touched.put(row, is_touched);
        self.mark_reset(row);
    }

    /// The rows of those of up to [`CHUNK`] ids that have one. It is several times as fast as finding each in turn.
    pub fn find_all(&self, layer: Layer, ids: &[u64]) -> ArrayVec<Row, CHUNK> {
        let rows = &mut [NO_ROW; CHUNK][..ids.len()];
        self.directory.look_up(layer, ids, rows, u64::MAX >> (CHUNK - ids.len()));
        rows.iter().filter(|&&row| row != NO_ROW).map(|&row| Row::new(row as usize)).collect()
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
        self.check_limit(layer, keys, MAX_ROWS)?;
        let names_most = keys.count > self.count / 2;
        let Self { directory, present, touched, changed, added, ended, reset, .. } = self;
        let placement = if names_most { &mut self.most } else { &mut self.few };
        directory.place(layer, keys, placement, names_most, workers)?;

        let new = placement.unplaced().count();
        if new > 0 {
            let rows = directory.rows_with(new);
            if rows > 2 * MAX_ROWS {
                return Err(Error::limit(format_args!(
                    "over {MAX_ROWS} rows were removed since the last tick: tick first"
                )));
            }
            grow(rows)?;
            [&mut *present, touched, changed, added, ended, reset].into_iter().try_for_each(|set| set.grow_to(rows))?;
            directory.reserve_for(layer, placement.unplaced().map(|(input, _)| keys.id(input)), new)?;
            for (input, place) in placement.unplaced() {
                // The call may name a new id more than once.
                let id = keys.id(input);
                let row = directory.find(layer, id).unwrap_or_else(|| directory.add(layer, id));
                added.insert(row);
                *place = row.index() as u32;
            }
        }

        let (mut first, mut end) = (usize::MAX, 0);
        for (_, rows) in placement.segments() {
            match rows {
                Rows::Run(rows) => {
                    (first, end) = (first.min(rows.start), end.max(rows.end));
                    self.count += present.insert_range(rows.clone());
                    touched.insert_range(rows);
                }
                Rows::Each(rows) => {
                    for row in rows.iter().map(|&row| Row::new(row as usize)) {
                        (first, end) = (first.min(row.index()), end.max(row.index() + 1));
                        self.count += usize::from(!present.contains(row) && present.insert(row));
                        touched.insert(row);
                    }
                }
            }
        }
        self.pending = true;
        Ok(Writer { placement, span: first.min(end)..end, workers, changed, reset })
    }

    /// Refuses a call that would leave over `most` rows.
    pub fn check_limit(&self, layer: Layer, keys: &Keys<'_>, most: usize) -> Result {
        let ids = || self.present.iter().filter(move |&row| self.layer(row) == layer).map(|row| self.id(row));
        keys.check_room((self.count, most), ids, |id| self.find_present(layer, id).is_some())
    }

    /// Makes room for `rows` rows with any ids, sent in any calls.
    pub fn reserve(&mut self, rows: usize) -> Result {
        let Self { directory, few, most, present, touched, changed, added, ended, reset, .. } = self;
        few.reserve(rows / 2, false)?;
        most.reserve(rows, true)?;
        [present, touched, changed, added, ended, reset].into_iter().try_for_each(|set| set.grow_to(rows))?;
        directory.reserve(rows)
    }

    /// The caller gives the row's columns their defaults.
    pub fn remove(&mut self, row: Row) {
        if !self.present.remove(row) {
            return;
        }
        self.touched.insert(row);
        self.ended.insert(row);
        self.reset.insert(row);
        self.count -= 1;
        self.pending = true;
    }

    pub fn mark_changed(&mut self, row: Row) {
        self.changed.insert(row);
        self.pending = true;
    }

    pub fn mark_all_changed(&mut self) {
        self.changed.insert_all(&self.present);
        self.pending = true;
    }

    pub fn mark_reset(&mut self, row: Row) {
        self.reset.insert(row);
        self.mark_changed(row);
    }

    /// Begins a tick.
    pub fn close(&mut self) {
        if self.pending {
            self.changed.insert_all(&self.added);
            self.changed.insert_all(&self.reset);
        }
    }

    /// Ends a successful tick: frees the rows of removed ids, and forgets what changed.
    pub fn commit(&mut self) {
        if !std::mem::take(&mut self.pending) {
            return;
        }
        self.ended.iter().filter(|&row| !self.present.contains(row)).for_each(|row| self.directory.free(row));
        let Self { touched, changed, added, ended, reset, .. } = self;
        [touched, changed, added, ended, reset].into_iter().for_each(BitSet::clear);
    }

    pub fn bytes(&self) -> usize {
        let sets =
            [&self.present, &self.touched, &self.changed, &self.added, &self.ended, &self.reset].map(BitSet::bytes);
        sets.into_iter().sum::<usize>() + self.few.bytes() + self.most.bytes() + self.directory.bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Humans;
    use crate::storage::key;

    key!(Row);

    #[test]
    fn only_distinct_new_ids_count_toward_the_limit_of_rows() {
        let mut registry = Registry::<Row>::default();
        registry
            .enrol(Layer::HOST, &Humans::new(4).first_id(10).keys, &Workers::new(1, 1).unwrap(), |_| Ok(()))
            .unwrap();
        registry.remove(registry.find(Layer::HOST, 13).unwrap());
        let fits = |layer, rows: Humans<'_>| registry.check_limit(layer, &rows.keys, 5).is_ok();

        assert!(fits(Layer::HOST, Humans::new(5).first_id(10)));
        assert!(!fits(Layer::HOST, Humans::new(5).first_id(11)));
        assert!(!fits(Layer(1), Humans::new(3).first_id(10)));
        assert!(fits(Layer::HOST, Humans::new(5).ids(&[7_u8, 10, 8, 7, 8])));
        assert!(!fits(Layer::HOST, Humans::new(3).ids(&[7_u8, 13, 8])));
    }
}
