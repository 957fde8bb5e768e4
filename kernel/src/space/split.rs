//! When a region is worth cutting, where, and when two cells are worth joining again. These rules
//! count humans and links, and know nothing of lengths.

use arrayvec::ArrayVec;

use super::geometry::{Covers, Watcher};
use super::tile::{COLUMNS, LANES};
use crate::bounds::Bounds;
use crate::real::{Point, Real};
use crate::storage::mix;
use crate::tables::HumanRow;

/// Humans in a freshly built cell, which leaves room for the comings and goings of a crowd.
const FILL: usize = 48;

/// Two cells with no more humans than this may merge. It is far enough below [`LANES`] that they stay merged.
const SPARSE: u32 = 46;

/// A cell with no more links than this is never split for their sake.
const FEW_LINKS: usize = COLUMNS;

/// Each of its humans raises that by this much, because a full cell tests a link in far less time for each human.
const LINKS_PER_HUMAN: usize = 2;

/// In a world with no more sensors than this, links take little memory, and cells are cut finer.
const FEW_SENSORS: usize = 4096;

/// How many of a large set are looked at to judge it.
pub(super) const SAMPLE: usize = 72;

#[derive(Clone, Copy)]
pub(super) struct Occupant<R> {
    pub position: Point<R>,
    pub body: R,
    pub row: HumanRow,
}

pub(super) struct Cut<R> {
    pub axis: usize,
    pub plane: R,
    /// How many of the humans, which have been reordered, go to the lower half.
    pub lower: usize,
}

pub(super) fn cells_for(humans: usize) -> usize {
    humans.div_ceil(FILL)
}

/// How many more cells freshly built ones become, as a crowd moves about and the fullest split.
pub(super) fn room_to_settle(cells: usize) -> usize {
    cells / 3
}

/// The body radius to link a cell of these humans for. Slightly larger ones can then come without a rebuild.
pub(super) fn body_for<R: Real>(humans: &[Occupant<R>]) -> R {
    humans.iter().fold(R::ZERO, |largest, human| largest.max(human.body)) * R::from_f64(1.25)
}

/// Cuts a region that has more humans than a cell holds, so that each half makes a whole number of cells.
pub(super) fn by_humans<R: Real>(humans: &mut [Occupant<R>], bounds: &Bounds<R>) -> Cut<R> {
    debug_assert!(humans.len() > LANES);
    let (axis, _) = widest_axis(humans.len(), |index| humans[index].position, bounds);
    let cells = cells_for(humans.len());
    let lower = (humans.len() as u64 * (cells / 2) as u64 / cells as u64) as usize;
    let (_, middle, _) = humans.select_nth_unstable_by(lower, |a, b| a.position[axis].total_cmp(&b.position[axis]));
    Cut { axis, plane: middle.position[axis], lower }
}

/// Cuts a region that many sensors overlap, if each half would have far fewer. This is what makes the tree an index
/// of the sensors where humans are few.
pub(super) fn by_sensors<R: Real>(
    humans: &mut [Occupant<R>],
    (sensors, covers): (&[Watcher<R>], &Covers<R>),
    (bounds, body): (&Bounds<R>, R),
    sensors_in_world: usize,
) -> Option<Cut<R>> {
    if sensors.len() <= FEW_LINKS + LINKS_PER_HUMAN * humans.len().saturating_sub(1) {
        return None;
    }
    let (axis, plane) = widest_axis(sensors.len(), |index| bounds.clamp(covers.middle(&sensors[index])), bounds);
    let halves = bounds.halves(axis, plane).map(|half| half.grown(body));
    let [a, b] = halves.map(|half| sensors.iter().filter(|it| covers.overlaps(it, &half)).count());
    let all = sensors.len();
    // Those that the cut passes through are linked twice, which a small world can afford more often.
    let twice = if sensors_in_world <= FEW_SENSORS { all * 3 / 4 } else { all / 2 };
    if a + b > all + twice || a.max(b) > all - all / 10 {
        return None;
    }
    humans.sort_unstable_by(|a, b| a.position[axis].total_cmp(&b.position[axis]));
    Some(Cut { axis, plane, lower: humans.partition_point(|human| human.position[axis] < plane) })
}

/// Whether a cell that is in use has enough links to try `by_sensors`. The slack keeps it from splitting and merging
/// by turns.
pub(super) fn is_crowded(links: usize, humans: u32) -> bool {
    links - links / 5 > FEW_LINKS + LINKS_PER_HUMAN * humans as usize
}

/// How many changes to a cell pay for another look at whether it should split or merge.
pub(super) fn patience(links: usize) -> u32 {
    (links / 2).max(FEW_LINKS / 2) as u32
}

/// Cuts are never moved, so a world that streams in along one axis grows a chain.
pub(super) fn is_too_deep(depth: u32, cells: usize) -> bool {
    depth > 3 * cells.ilog2() + 8
}

pub(super) fn is_sparse(humans: u32) -> bool {
    humans <= SPARSE
}

/// Whether two sparse sibling cells with these numbers of links would be better as one. `unshared` goes through the
/// links of the one with fewer, and says of each whether the other lacks it.
pub(super) fn should_merge(fewer: usize, more: usize, unshared: impl Iterator<Item = bool>) -> bool {
    // Either they have few links, or they have nearly the same ones.
    let spare = more / 8;
    fewer + more <= FEW_LINKS || (more - fewer <= spare && unshared.filter(|&own| own).nth(spare).is_none())
}

/// The axis along which `count` points spread most, and their median on it. It looks at a sample and ignores the ends
/// of that, so an outlier has no say.
fn widest_axis<R: Real>(count: usize, point: impl Fn(usize) -> Point<R>, bounds: &Bounds<R>) -> (usize, R) {
    // One from each stretch, at a varying offset, so that rows in a regular pattern cannot fool it.
    let stretch = count.div_ceil(SAMPLE);
    let indices = (0..count / stretch).map(|index| index * stretch + mix(index as u64) as usize % stretch);
    let sample: ArrayVec<Point<R>, SAMPLE> = indices.map(point).collect();
    let measure = |axis: usize| {
        let mut values: ArrayVec<R, SAMPLE> = sample.iter().map(|point| point[axis]).collect();
        values.sort_unstable_by(R::total_cmp);
        let (len, trim) = (values.len(), values.len() / 10);
        // Points that coincide are cut on the region's longest side, so that their cells shrink around them.
        ((values[len - 1 - trim] - values[trim], bounds.high[axis] - bounds.low[axis]), (axis, values[len / 2]))
    };
    [1, 2].map(measure).into_iter().fold(measure(0), |best, other| if other.0 > best.0 { other } else { best }).1
}
