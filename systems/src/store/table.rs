//! Values by id, packed into rows.

use presence_kernel::toolkit::{Buffer, IdHash, Key, Keys, prefetch_all};
use presence_kernel::{Error, MAX_ROWS, Result};

use super::state::state;

pub(crate) trait Id: Copy + Eq + 'static {
    /// What is hashed. It need not be unique.
    fn word(self) -> u64;
}

impl Id for u64 {
    #[inline]
    fn word(self) -> u64 {
        self
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Row(usize);

impl Key for Row {
    fn new(index: usize) -> Self {
        Self(index)
    }

    fn index(self) -> usize {
        self.0
    }
}

pub(crate) struct Table<K, V> {
    ids: Buffer<K>,
    values: Buffer<V>,
    rows: IdHash<Row>,
}

pub(crate) type IdSet = Table<u64, ()>;

state!([K: 'static, V: 'static] Table<K, V> { held: ids, values, rows; });

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { ids: Buffer::default(), values: Buffer::default(), rows: IdHash::default() }
    }
}

impl<K: Id, V: Copy> Table<K, V> {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    pub fn ids(&self) -> &[K] {
        &self.ids
    }

    pub fn values(&self) -> &[V] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [V] {
        &mut self.values
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> + Clone {
        self.ids.iter().copied().zip(self.values.iter())
    }

    /// Ids that were added in sequence are found without the hash table.
    #[inline]
    pub fn row(&self, id: K) -> Option<usize> {
        let guess = id.word().wrapping_sub(self.ids.first()?.word()) as usize;
        if self.ids.get(guess) == Some(&id) {
            return Some(guess);
        }
        self.rows.find(id.word(), |row| self.ids[row.0] == id).map(|row| row.0)
    }

    /// The row of each id. Those that come in the order in which they were added are found without the hash table.
    pub fn rows_of(&self, ids: &[K]) -> impl ExactSizeIterator<Item = Option<usize>> {
        let mut next = 0;
        ids.iter().map(
            #[inline(always)]
            move |id| {
                let row = if self.ids.get(next) == Some(id) { Some(next) } else { self.row(*id) };
                row.inspect(|row| next = row + 1)
            },
        )
    }

    /// Starts loading an id's place in the hash table.
    pub fn prefetch(&self, id: K) {
        self.rows.prefetch(id.word());
    }

    /// Starts loading what is most likely its row. It reads the hash table.
    pub fn prefetch_row(&self, id: K) {
        if let Some(Row(row)) = self.rows.find(id.word(), |_| true) {
            prefetch_all(&self.ids[row..=row]);
            prefetch_all(&self.values[row..=row]);
        }
    }

    pub fn contains(&self, id: K) -> bool {
        self.row(id).is_some()
    }

    #[inline]
    pub fn get(&self, id: K) -> Option<&V> {
        self.row(id).map(|row| &self.values[row])
    }

    #[inline]
    pub fn get_mut(&mut self, id: K) -> Option<&mut V> {
        self.row(id).map(|row| &mut self.values[row])
    }

    /// Makes room for `more` new ids.
    pub fn reserve(&mut self, more: usize) -> Result {
        let len = self.len().saturating_add(more);
        if len > MAX_ROWS {
            return Err(Error::limit(format_args!("that could make {len} rows, of at most {MAX_ROWS}")));
        }
        self.ids.reserve(len)?;
        self.values.reserve(len)?;
        self.rows.reserve(more)
    }

    /// Makes room for those of some ids that are new.
    pub fn reserve_for(&mut self, ids: &[K]) -> Result {
        self.reserve(self.rows_of(ids).filter(Option::is_none).count())
    }

    /// Makes room, and gives an id's value, which is `value` if it is new.
    pub fn admit(&mut self, id: K, value: V) -> Result<&mut V> {
        self.reserve(usize::from(!self.contains(id))).map(|()| self.entry(id, value))
    }

    /// The row of an id. A new one, for which there must be room, gets `value`.
    pub fn enrol(&mut self, id: K, value: V) -> usize {
        self.row(id).unwrap_or_else(|| {
            self.rows.insert(id.word(), Row(self.len()));
            self.ids.extend_reserved([id]);
            self.values.extend_reserved([value]);
            self.len() - 1
        })
    }

    /// Likewise, the value.
    pub fn entry(&mut self, id: K, value: V) -> &mut V {
        let row = self.enrol(id, value);
        &mut self.values[row]
    }

    /// There must be room.
    pub fn put(&mut self, id: K, value: V) {
        *self.entry(id, value) = value;
    }

    /// Makes room, and puts.
    pub fn insert(&mut self, id: K, value: V) -> Result {
        self.reserve_for(&[id]).map(|()| self.put(id, value))
    }

    pub fn remove(&mut self, id: K) -> Option<V> {
        self.row(id).map(|row| self.remove_row(row))
    }

    /// The last row takes its place.
    fn remove_row(&mut self, row: usize) -> V {
        let (last, value) = (self.len() - 1, self.values[row]);
        self.rows.remove(self.ids[row].word(), Row(row));
        if row < last {
            self.rows.remove(self.ids[last].word(), Row(last));
            self.rows.insert(self.ids[last].word(), Row(row));
            (self.ids[row], self.values[row]) = (self.ids[last], self.values[last]);
        }
        self.ids.truncate(last);
        self.values.truncate(last);
        value
    }

    pub fn retain(&mut self, mut keep: impl FnMut(K, &mut V) -> bool) {
        for row in (0..self.len()).rev() {
            if !keep(self.ids[row], &mut self.values[row]) {
                self.remove_row(row);
            }
        }
    }

    /// It takes as long as there are rows, whatever the table once held.
    pub fn clear(&mut self) {
        self.retain(|_, _| false);
    }
}

impl<V: Copy> Table<u64, V> {
    /// Refuses the ids of a call if they would make too many rows, before the call takes memory for each.
    pub fn check_room(&self, keys: &Keys<'_>) -> Result {
        keys.check_room((self.len(), MAX_ROWS), || self.ids.iter().copied(), |id| self.contains(id))
    }
}
