//! What changed since the last tick, by place. It is what keeps a tick's cost in step with the change.

use super::tree::CellId;
use crate::error::Result;
use crate::storage::{Array, BitSet, mirror};
use crate::tables::SensorRow;

#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    /// The lanes that the next sweep must test.
    pub moved: u64,
    /// The lanes that must give up their seats, so that their pairs are judged afresh.
    pub reset: u64,
}

#[derive(Default)]
pub(crate) struct Awake {
    /// Cells whose humans changed since the last tick that succeeded, unless `everywhere` says that any may have.
    pub cells: BitSet<CellId>,
    pub everywhere: bool,
    /// Whether the next sweep must test every lane.
    pub every_lane: bool,
    /// Cells that are linked to a sensor that changed, unless `any_link` says that any may be.
    pub linked: BitSet<CellId>,
    pub any_link: bool,
    /// The sensors that changed in this tick, or at any time since they were added. Most never do, and the tiles
    /// remember which, so that a sweep need not ask about the others.
    pub lively: BitSet<SensorRow>,
    /// Whether some are lively that the tiles may not know of. Only a tick that succeeds is sure to have told them.
    pub more_lively: bool,
    /// Whether the next tick finds every sensor changed, which then says nothing of later ones.
    all_at_once: bool,
    /// Whether a cell has come to reach less far since then, so that a body may have left a sensor that no cell in
    /// `cells` is near.
    pub bodies_left: bool,
    marks: Array<CellId, Marks>,
}

mirror!([] Awake {
    cells, everywhere, every_lane, linked, any_link, lively, more_lively, all_at_once, bodies_left, marks
});

impl Awake {
    pub(super) fn grow_to(&mut self, cells: usize) -> Result {
        self.cells.grow_to(cells)?;
        self.linked.grow_to(cells)?;
        self.marks.grow_to(cells, Marks::default)
    }

    #[inline(always)]
    pub fn marks(&self, cell: CellId) -> Marks {
        let marks = self.marks[cell];
        Marks { moved: if self.every_lane { u64::MAX } else { marks.moved }, ..marks }
    }

    #[inline]
    pub(super) fn wake(&mut self, cell: CellId, lanes: u64) {
        self.cells.insert(cell);
        self.marks[cell].moved |= lanes;
    }

    #[inline]
    pub(super) fn reset(&mut self, cell: CellId, lanes: u64) {
        self.wake(cell, lanes);
        self.marks[cell].reset |= lanes;
    }

    pub(super) fn note_changed(&mut self, sensors: &BitSet<SensorRow>) {
        for (index, word) in sensors.words() {
            self.more_lively |= word & !self.lively.word(index) != 0;
            self.lively.insert_word(index, word);
        }
    }

    /// For a shift or a restore, which changes even the sensors that never move.
    pub fn forget_lively(&mut self) {
        self.all_at_once = true;
    }

    pub fn wake_all(&mut self) {
        (self.everywhere, self.every_lane) = (true, true);
    }

    /// Ends a sweep. If the tick fails later, the next one marks all this again from the tables.
    pub fn swept(&mut self) {
        self.cells.iter().for_each(|cell| self.marks[cell] = Marks::default());
        self.linked.clear();
        (self.every_lane, self.any_link) = (false, false);
    }

    /// Ends a tick that succeeded, and so was swept.
    pub fn commit(&mut self, added: &BitSet<SensorRow>) {
        added.iter().for_each(|sensor| _ = self.lively.remove(sensor));
        if std::mem::take(&mut self.all_at_once) {
            self.lively.clear();
        }
        self.cells.clear();
        (self.everywhere, self.more_lively, self.bodies_left) = (false, false, false);
    }

    pub(super) fn bytes(&self) -> usize {
        self.cells.bytes() + self.linked.bytes() + self.lively.bytes() + self.marks.bytes()
    }
}
