//! Measures from a point or a box to the centres of the humans around it, against several limits at once.

use arrayvec::ArrayVec;

use super::find::Finder;
use super::roll::Roll;
use super::selection::Selection;
use crate::bounds::Bounds;
use crate::error::Result;
use crate::lanes::{Float, Lanes, Task};
use crate::real::{Point, Real, difference, is_somewhere, length_squared};
use crate::shapes::Reach;
use crate::space::{CellId, Cells, LANES, Space};
use crate::storage::prefetch_span;
use crate::tables::{HumanRow, Points};

/// The cells that are found before any is read, so that they can be loaded ahead.
const BATCH: usize = 48;

/// What distances are measured from: a box along the world's axes, or a point.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lookout {
    /// Where it is. One that is nowhere sees nobody.
    pub centre: [f64; 3],
    /// Each is 0 or more.
    pub half_size: [f64; 3],
    /// The only realm that it sees.
    pub realm: u64,
}

/// Some humans of one cell.
#[repr(C, align(64))]
pub struct Ranged {
    /// The row in each lane.
    pub rows: [HumanRow; LANES],
    /// For each lane, a bit for each limit that it is within, inclusively.
    pub within: [u32; LANES],
    /// For each lane, the squared distance, if those were asked for.
    pub distances_squared: [f64; LANES],
    /// The lanes that are within any limit. The others mean nothing.
    pub lanes: u64,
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

    /// Visits the enabled humans within any of some limits, in no fixed order.
    fn range(&self, lookout: &Lookout, limits: [f64; 4], with_distances: bool, visit: &mut dyn FnMut(&Ranged));

    /// Makes a selection of the enabled ones among some rows, each with a reach above 0. It holds for this tick.
    fn select(&self, selection: &mut Selection, humans: &mut dyn Iterator<Item = (HumanRow, f64)>) -> Result;

    /// Visits those of a selection that are within `scale` times their reach, and perhaps some just beyond it, each
    /// with its squared distance.
    fn range_among(&self, lookout: &Lookout, among: &Selection, scale: f64, visit: &mut dyn FnMut(HumanRow, f64));
}

/// A lookout in the world's precision, or across some lanes.
#[derive(Clone, Copy)]
pub(super) struct Post<T> {
    pub centre: Point<T>,
    pub halves: Point<T>,
}

impl<R: Real> Post<R> {
    pub fn new(lookout: &Lookout) -> Option<Self> {
        let [centre, halves] = [lookout.centre, lookout.half_size].map(|point| point.map(R::from_f64));
        is_somewhere(centre).then_some(Self { centre, halves })
    }

    #[inline(always)]
    pub fn distances_squared<L: Lanes<R>>(&self, points: [L; 3]) -> L {
        let [x, y, z] = difference(points, L::splat_point(self.centre));
        let ([a, b, c], zero) = (L::splat_point(self.halves), L::splat(R::ZERO));
        length_squared([(x.abs() - a).max(zero), (y.abs() - b).max(zero), (z.abs() - c).max(zero)])
    }
}

struct Range<'a, R> {
    post: Post<R>,
    /// The least squared distance that is beyond each limit, and beyond all.
    edges: ([R; 4], R),
    with_distances: bool,
    ids: &'a [CellId],
    cells: &'a Cells<R>,
    points: Points<'a, R>,
    visit: &'a mut dyn FnMut(&Ranged),
}

impl<R: Float> Task<R> for Range<'_, R> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<R>>(self) {
        let Self { post, edges: (edges, outermost), with_distances, ids, cells, points, visit } = self;
        let mut measures = [R::ZERO; LANES];
        let mut ranged = Ranged {
            rows: [HumanRow::default(); LANES],
            within: [0; LANES],
            distances_squared: [0.0; LANES],
            lanes: 0,
        };
        for &id in ids {
            let (cell, occupied) = (&cells.cells[id], cells.occupied[id]);
            let mut lanes = 0;
            // A vacant lane has some slot too.
            for first in (0..(occupied.ilog2() as usize / L::WIDTH + 1)).map(|vector| vector * L::WIDTH % LANES) {
                let slots = &cell.slots[first..][..L::WIDTH];
                let distances = post.distances_squared(L::gather(|lane| points.padded(slots[lane].get())));
                let mut within: L::Masks = bytemuck::Zeroable::zeroed();
                for edge in edges.into_iter().rev() {
                    within = distances.push_below(L::splat(edge), within);
                }
                L::store_masks(within, &mut ranged.within[first..]);
                distances.store(&mut measures[first..]);
                lanes |= u64::from(distances.below(L::splat(outermost))) << first;
            }
            ranged.lanes = lanes & occupied;
            if ranged.lanes != 0 {
                ranged.rows.iter_mut().zip(&cell.rows).for_each(|(copy, row)| *copy = row.get());
                if with_distances {
                    ranged.distances_squared = measures.map(R::to_f64);
                }
                visit(&ranged);
            }
        }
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

    fn range(&self, lookout: &Lookout, limits: [f64; 4], with_distances: bool, visit: &mut dyn FnMut(&Ranged)) {
        let Space { tree, cells, .. } = self.space();
        let (Some(post), Some(root)) = (Post::new(lookout), tree.root_of(lookout.realm)) else { return };
        let limits = limits.map(R::from_f64);
        let (radius, edge) = (limits.into_iter().fold(R::ZERO, R::max), |limit: R| (limit * limit).next_up());
        let (edges, points) = ((limits.map(edge), edge(radius)), self.search.humans.columns.positions.reader());
        let mut test =
            |ids: &[CellId]| self.search.backend.run(Range { post, edges, with_distances, ids, cells, points, visit });
        let mut ids = ArrayVec::<CellId, BATCH>::new();
        tree.for_each_near(root, post.centre, &Reach { extent: Bounds::centred(post.halves), radius }, &mut |id| {
            if cells.occupied[id] != 0 {
                prefetch_span(&cells.cells[id], 1);
                ids.push(id);
            }
            if ids.is_full() {
                test(&ids);
                ids.clear();
            }
        });
        test(&ids);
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
