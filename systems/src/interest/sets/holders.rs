//! For each entity, the clients that hold it. So one that is removed or hidden costs only those a look.

use presence_kernel::Result;
use presence_kernel::toolkit::{Array, Buffer, HumanRow, Key, prefetch_all};

use crate::interest::clients::Slot;
use crate::store::{Pool, Span, state};

/// A client gains or loses an entity, in its set or its far tier. They sort by row, then slot, and a loss comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Holding(u64);

impl Holding {
    #[inline]
    pub fn new(row: HumanRow, slot: Slot, is_gain: bool) -> Self {
        Self((row.index() as u64) << 32 | (slot.index() as u64) << 1 | u64::from(is_gain))
    }

    fn row(self) -> HumanRow {
        HumanRow::new((self.0 >> 32) as usize)
    }

    fn slot(self) -> Slot {
        Slot::new((self.0 as u32 >> 1) as usize)
    }

    fn is_gain(self) -> bool {
        self.0 & 1 != 0
    }
}

#[derive(Default)]
pub(crate) struct Holders {
    spans: Array<HumanRow, Span>,
    /// Each list ascends.
    slots: Pool<Slot, 4>,
    revised: Buffer<Slot>,
}

state!([] Holders { held: spans, slots; scratch: revised; });

fn by_row(changes: &[Holding]) -> impl Iterator<Item = (HumanRow, &[Holding])> {
    changes.chunk_by(|a, b| a.row() == b.row()).map(|changes| (changes[0].row(), changes))
}

impl Holders {
    pub fn of(&self, row: HumanRow) -> &[Slot] {
        self.slots.get(self.spans.get(row).copied().unwrap_or_default())
    }

    /// Makes room for some changes, which ascend, to rows below `rows`.
    pub fn reserve(&mut self, rows: usize, changes: &[Holding]) -> Result {
        self.spans.grow_to(if changes.is_empty() { 0 } else { rows }, Span::default)?;
        let mut longest = 0;
        self.slots.reserve(by_row(changes).map(|(row, changes)| {
            let most = self.spans[row].len() + changes.iter().filter(|change| change.is_gain()).count();
            longest = longest.max(most);
            self.spans[row].room_for(most)
        }))?;
        self.revised.reserve(longest)
    }

    /// There must be room.
    pub fn apply(&mut self, changes: &[Holding]) {
        let mut ahead = changes.iter();
        for (row, changes) in by_row(changes) {
            self.load(ahead.as_slice());
            ahead.nth(changes.len() - 1);
            let mut rest = self.slots.get(self.spans[row]);
            self.revised.clear();
            for change in changes {
                let (before, after) = rest.split_at(rest.partition_point(|&slot| slot < change.slot()));
                self.revised.append_reserved(before);
                self.revised.extend_reserved(change.is_gain().then(|| change.slot()));
                rest = &after[usize::from(!change.is_gain())..];
            }
            self.revised.append_reserved(rest);
            self.slots.replace(&mut self.spans[row], &self.revised);
        }
    }

    /// Starts loading the list of a later change.
    fn load(&self, changes: &[Holding]) {
        changes.get(8).inspect(|change| prefetch_all(self.of(change.row())));
    }
}
