//! Measures from a point or a box to the centres of the humans around it, against several limits at once.

use arrayvec::ArrayVec;

use super::find::Finder;
use super::lookout::{Lookout, Post};
use super::roll::Roll;
use super::selection::Selection;
use crate::bounds::Bounds;
use crate::error::Result;
use crate::lanes::{Float, Lanes, Task};
use crate::real::{distance_squared, is_somewhere};
use crate::shapes::Reach;
use crate::space::{CellId, Cells, LANES, Space};
use crate::storage::{Key, Relaxed, prefetch_all};
use crate::tables::{HumanRow, Points};

/// The cells that are found before any is read, so that they can be loaded ahead.
const BATCH: usize = 48;

/// The humans in the 64 lanes of a cell. One keeps its lane from tick to tick, until it is seated elsewhere.
#[derive(Clone, Copy)]
pub struct Occupants<'a> {
    /// Those that hold a human.
    pub lanes: u64,
    rows: &'a [Relaxed<HumanRow>; LANES],
}

impl Occupants<'_> {
    /// That of a lane that is occupied.
    #[inline(always)]
    pub fn row(self, lane: usize) -> HumanRow {
        self.rows[lane % LANES].get()
    }
}

/// What a lookout sees of one cell.
pub struct Ranged<'a> {
    /// Which it is.
    pub cell: CellId,
    /// For each limit, the lanes whose human is within it, inclusively.
    pub within: [u64; 4],
    /// Gives that of one of those lanes.
    pub distance_squared: &'a dyn Fn(usize) -> f64,
}

/// The searches by row of a tick that is about to happen. Lengths are rounded to the world's precision, as is each step
/// of `max(|human - centre| - half_size, 0)` and of the usual sum of squares. Bodies play no part.
pub trait Ranger: Sync {
    /// The humans as this tick leaves them.
    fn roll(&self) -> Roll<'_>;

    /// What a squared distance may be, to be within a limit. It is finite.
    fn square(&self, limit: f64) -> f64;

    /// To one human, or infinity if it is nowhere or in another realm.
    fn distance_squared(&self, lookout: &Lookout, row: HumanRow) -> f64;

    /// Visits the cells that have an enabled human within any of some limits, mostly ascending.
    fn range(&self, lookout: &Lookout, limits: [f64; 4], visit: &mut dyn FnMut(&Ranged<'_>));

    /// Every cell is below this.
    fn cells(&self) -> usize;

    /// Who is in a cell.
    fn occupants(&self, cell: CellId) -> Occupants<'_>;

    /// The cell and the lane of a human that is enabled and somewhere.
    fn seat_of(&self, row: HumanRow) -> Option<(CellId, usize)>;

    /// Visits the occupied lanes that have been given to a human since the last tick, by cell.
    fn for_each_arrival(&self, visit: &mut dyn FnMut(CellId, u64));

    /// Makes a selection of the enabled ones among some rows, each with a reach above 0. It holds for this tick.
    fn select(&self, selection: &mut Selection, humans: &mut dyn Iterator<Item = (HumanRow, f64)>) -> Result;

    /// Visits those of a selection that are within `scale` times their reach, and perhaps some just beyond it, each
    /// with its squared distance.
    fn range_among(&self, lookout: &Lookout, among: &Selection, scale: f64, visit: &mut dyn FnMut(HumanRow, f64));
}

struct Range<'a, R> {
    post: Post<R>,
    /// The least squared distance that is beyond each limit.
    edges: [R; 4],
    ids: &'a [CellId],
    cells: &'a Cells<R>,
    points: Points<'a, R>,
    visit: &'a mut dyn FnMut(&Ranged<'_>),
}

impl<R: Float> Range<'_, R> {
    /// A point needs less arithmetic than a box, for the same result.
    #[inline(always)]
    fn test<L: Lanes<R>, const IS_POINT: bool>(self) {
        let (Self { post, edges, ids, cells, points, visit }, mut measures) = (self, [R::ZERO; LANES]);
        for &id in ids {
            let (cell, occupied, mut within) = (&cells.cells[id], cells.occupied[id], [0; 4]);
            // A vacant lane has some slot too.
            for first in (0..=occupied.ilog2() as usize / L::WIDTH).rev().map(|vector| vector * L::WIDTH % LANES) {
                let slots = &cell.slots[first..][..L::WIDTH];
                let places = L::gather(|lane| points.padded(slots[lane].get()));
                let distances = if IS_POINT {
                    distance_squared(places, L::splat_point(post.centre))
                } else {
                    post.distances_squared(places)
                };
                for (lanes, edge) in within.iter_mut().zip(edges) {
                    *lanes = *lanes << L::WIDTH | u64::from(distances.below(L::splat(edge)));
                }
                distances.store(&mut measures[first..]);
            }
            let within = within.map(|lanes| lanes & occupied);
            if within != [0; 4] {
                visit(&Ranged { cell: id, within, distance_squared: &|lane| measures[lane].to_f64() });
            }
        }
    }
}

impl<R: Float> Task<R> for Range<'_, R> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<R>>(self) {
        if self.post.halves == [R::ZERO; 3] { self.test::<L, true>() } else { self.test::<L, false>() }
    }
}

impl<R: Float> Finder<'_, R> {
    fn space(&self) -> &Space<R> {
        self.search.space.expect("an outlook has an order")
    }
}

impl<R: Float> Ranger for Finder<'_, R> {
    fn roll(&self) -> Roll<'_> {
        Roll::new(self.search.humans)
    }

    fn square(&self, limit: f64) -> f64 {
        (R::from_f64(limit) * R::from_f64(limit)).to_f64().min(f64::MAX)
    }

    fn distance_squared(&self, lookout: &Lookout, row: HumanRow) -> f64 {
        let columns = &self.search.humans.columns;
        let position = columns.positions[row];
        let post =
            Post::<R>::new(lookout).filter(|_| is_somewhere(position) && columns.realms.get(row) == lookout.realm);
        post.map_or(f64::INFINITY, |post| {
            let mut measure = [R::ZERO];
            post.distances_squared(R::Scalar::splat_point(position)).store(&mut measure);
            measure[0].to_f64()
        })
    }

    fn range(&self, lookout: &Lookout, limits: [f64; 4], visit: &mut dyn FnMut(&Ranged<'_>)) {
        let Space { tree, cells, .. } = self.space();
        let (Some(post), Some(root)) = (Post::new(lookout), tree.root_of(lookout.realm)) else { return };
        let (limits, points) = (limits.map(R::from_f64), self.search.humans.columns.positions.reader());
        let (radius, edges) = (limits.into_iter().fold(R::ZERO, R::max), limits.map(|limit| (limit * limit).next_up()));
        let mut test = |ids: &mut ArrayVec<CellId, BATCH>| {
            ids.sort_unstable();
            self.search.backend.run(Range { post, edges, ids, cells, points, visit });
            ids.clear();
        };
        let mut ids = ArrayVec::new();
        tree.for_each_near(root, post.centre, &Reach { extent: Bounds::centred(post.halves), radius }, |id| {
            if cells.occupied[id] != 0 {
                prefetch_all(&cells.cells[id].slots);
                ids.push(id);
            }
            if ids.is_full() {
                test(&mut ids);
            }
        });
        test(&mut ids);
    }

    fn cells(&self) -> usize {
        self.space().cells.cells.len()
    }

    fn occupants(&self, cell: CellId) -> Occupants<'_> {
        let Cells { cells, occupied, .. } = &self.space().cells;
        Occupants { lanes: occupied[cell], rows: &cells[cell].rows }
    }

    fn seat_of(&self, row: HumanRow) -> Option<(CellId, usize)> {
        self.space().cells.seat_of(row)
    }

    fn for_each_arrival(&self, visit: &mut dyn FnMut(CellId, u64)) {
        let Cells { claimed, occupied, .. } = &self.space().cells;
        claimed.words().for_each(|(index, lanes)| visit(CellId::new(index), lanes & occupied[CellId::new(index)]));
    }

    fn select(&self, selection: &mut Selection, humans: &mut dyn Iterator<Item = (HumanRow, f64)>) -> Result {
        selection.fill(humans, (self.search.humans, self.space()), self.workers)
    }

    fn range_among(&self, lookout: &Lookout, among: &Selection, scale: f64, visit: &mut dyn FnMut(HumanRow, f64)) {
        if let Some(post) = Post::<R>::new(lookout) {
            among.range((post, lookout.realm), scale, self.search.backend, visit);
        }
    }
}
