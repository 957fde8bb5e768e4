//! Finds the humans within any volume, without links. Queries use it, and count-only sensors that a census cannot
//! serve.

use super::lineup::Lineup;
use crate::lanes::{Backend, Float, Lanes, Task};
use crate::real::{Point, is_somewhere};
use crate::shapes::{CROWD, Placed};
use crate::space::{CellId, Space};
use crate::storage::{Key, bits, prefetch_span};
use crate::tables::{HumanRow, HumanTable, Points, Traits};

/// The humans at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a, R> {
    pub humans: &'a HumanTable<R>,
    /// Whether to read the table's copy of the last tick, and not the table.
    pub past: bool,
    /// The order of that moment, if there is one. Otherwise it looks at every row.
    pub space: Option<&'a Space<R>>,
    pub backend: Backend,
}

struct Test<'a, R> {
    lineup: &'a mut Lineup<R>,
    points: Points<'a, R>,
    placed: &'a Placed<'a, R>,
    backend: Backend,
}

impl<R: Float> Task<R> for Test<'_, R> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes<R>>(self) -> u64 {
        self.lineup.gather::<L>(self.points, None);
        self.lineup.within[0] = [0; CROWD];
        self.lineup.mark(self.backend, self.placed, [R::ZERO; 2], 1);
        self.lineup.differing::<L>(|_| 0, |within, _, _| within)
    }
}

impl<R: Float> Search<'_, R> {
    #[inline]
    pub fn traits(&self, row: HumanRow) -> Traits<R> {
        if self.past { self.humans.past[row] } else { self.humans.columns.traits(row) }
    }

    /// Calls `visit` with each enabled human of a realm that is within a volume's inner edge, and its position. That
    /// gives the greatest squared distance from the volume's centre that is still of interest.
    ///
    /// It says how many humans it tested.
    pub fn run(
        &self,
        (placed, realm): (&Placed<'_, R>, u64),
        lineup: &mut Lineup<R>,
        mut visit: impl FnMut(HumanRow, Point<R>) -> R,
    ) -> u64 {
        let positions = &self.humans.columns.positions;
        let points = if self.past { positions.past_reader() } else { positions.reader() };
        let (mut tested, mut farthest) = (0, R::INFINITY);
        let mut test = |lineup: &mut Lineup<R>, row: &dyn Fn(usize) -> HumanRow| {
            tested += lineup.crowd.len as u64;
            for index in bits(self.backend.run(Test { lineup, points, placed, backend: self.backend })) {
                farthest = visit(row(lineup.lane(index)), lineup.crowd.point(index));
            }
            farthest
        };
        if !is_somewhere(placed.centre) {
            return 0;
        }
        if let Some(Space { tree, cells, .. }) = self.space {
            let Some(root) = tree.root_of(realm) else { return 0 };
            let mut farthest = R::INFINITY;
            tree.for_each_within(root, placed.centre, &placed.reach(), &mut |id: CellId| {
                prefetch_span(&cells.cells[id], 1);
                if cells.occupied[id] != 0 {
                    lineup.list_lanes(&cells.cells[id], cells.bodies_of(id), cells.occupied[id]);
                    farthest = test(lineup, &|lane| cells.cells[id].rows[lane].get());
                }
                farthest
            });
            return tested;
        }
        let rows = if self.past { self.humans.past.len() } else { self.humans.registry.rows() };
        for first in (0..rows).step_by(CROWD) {
            lineup.list((first..rows.min(first + CROWD)).map(HumanRow::new).filter_map(|row| {
                let (traits, slot) = (self.traits(row), positions.slot(row));
                let is_seen = traits.realm == realm && !traits.is_disabled && is_somewhere(points.get(slot));
                is_seen.then_some((row.index() - first, slot, traits.body))
            }));
            if lineup.crowd.len > 0 {
                test(lineup, &|lane| HumanRow::new(first + lane));
            }
        }
        tested
    }
}
