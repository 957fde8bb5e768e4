//! The inner loop: each awake cell's humans against each of its sensors, in SIMD. It knows only geometry.

use crate::lanes::{Lanes, Task};
use crate::parallel::Batch;
use crate::real::Real;
use crate::space::{CellId, Cells, GROUP, LinkId, groups_of};
use crate::storage::{Array, prefetch_all};
use crate::tables::{SensorRow, Sphere};

/// The lanes of one link that crossed an edge.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub link: LinkId,
    pub cell: CellId,
    pub sensor: SensorRow,
    /// Within the inner edge, and neither members nor known to be refused.
    pub entering: u64,
    /// Members beyond the outer edge.
    pub leaving: u64,
    /// Taken out of `entering` once they are found not to be authorised.
    pub refused: u64,
}

pub(super) struct Edges<'a, 's, 'b, R> {
    /// Cells that have links and awake humans.
    pub ids: &'a [CellId],
    pub cells: &'a Cells<R>,
    pub spheres: &'a Array<SensorRow, Sphere<R>>,
    pub changes: &'a mut Batch<'s, 'b, Change>,
}

impl<R: Real> Task<R> for Edges<'_, '_, '_, R> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<R>>(mut self) {
        for (index, &id) in self.ids.iter().enumerate() {
            // Two cells ahead, start loading the links. One cell ahead, the spheres that they name.
            if let Some(&far) = self.ids.get(index + 2) {
                prefetch_all(&self.cells.links[self.cells.cells[far].links]);
            }
            let next = self.ids.get(index + 1).map_or(id, |&next| next);
            self.cells.blocks[next].prefetch_positions(groups_of(self.cells.awake_lanes(next)));

            // A loop of a fixed length has no branch to mispredict.
            let groups = groups_of(self.cells.awake_lanes(id));
            match groups.len() {
                1 => self.scan_cell::<L, 1>(id, next, groups.start),
                2 => self.scan_cell::<L, 2>(id, next, groups.start),
                3 => self.scan_cell::<L, 3>(id, next, groups.start),
                4 => self.scan_cell::<L, 4>(id, next, groups.start),
                5 => self.scan_cell::<L, 5>(id, next, groups.start),
                6 => self.scan_cell::<L, 6>(id, next, groups.start),
                7 => self.scan_cell::<L, 7>(id, next, groups.start),
                _ => self.scan_cell::<L, 8>(id, next, groups.start),
            }
        }
    }
}

impl<R: Real> Edges<'_, '_, '_, R> {
    #[inline(always)]
    fn scan_cell<L: Lanes<R>, const GROUPS: usize>(&mut self, id: CellId, next: CellId, first_group: usize) {
        let (cells, spheres) = (self.cells, self.spheres.reader());
        let (list, block, lanes) = (cells.cells[id].links, &cells.blocks[id], cells.awake_lanes(id));
        let first_lane = first_group * GROUP;
        let mut upcoming = cells.links[cells.cells[next].links].iter();
        for (index, link) in cells.links[list].iter().enumerate() {
            if let Some(link) = upcoming.next() {
                spheres.prefetch(link.sensor);
            }
            let (inner, between) = block.within::<L>(first_group..first_group + GROUPS, spheres.get(link.sensor));
            let entering = lanes & inner << first_lane & !(link.members | link.refused);
            let leaving = (lanes & link.members) >> first_lane & !(inner | between);
            if entering | leaving != 0 {
                let (link, sensor, leaving) = (list.id(index), link.sensor, leaving << first_lane);
                self.changes.push(Change { link, cell: id, sensor, entering, leaving, refused: 0 });
            }
        }
    }
}
