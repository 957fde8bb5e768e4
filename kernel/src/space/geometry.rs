//! The padded volumes that decide which cells a sensor is linked to.

use super::tree::NodeId;
use crate::bounds::Bounds;
use crate::error::Result;
use crate::real::{Point, Real, Shift, distance_squared, length_squared, padded};
use crate::shapes::Reach;
use crate::storage::{Array, Key, Optional, mirror};
use crate::tables::SensorRow;

/// How closely covers fit.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    Snug,
    /// For worlds in which most links lead to cells without humans, and so cost no time.
    Roomy,
}

impl Fit {
    pub fn for_world(humans: usize, sensors: usize) -> Self {
        if humans < sensors / 256 { Self::Roomy } else { Self::Snug }
    }

    fn slack(self) -> f64 {
        match self {
            Self::Snug => 1.0,
            Self::Roomy => 4.0,
        }
    }
}

/// A rounded box around a sensor, with some slack. The sensor can move inside it without changing its links.
#[derive(Clone, Copy)]
pub(super) struct Cover<R> {
    pub centre: Point<R>,
    pub radius: R,
    /// Relative to the centre. For a sphere it is a point.
    pub extent: Bounds<R>,
    /// Of its realm.
    pub root: NodeId,
}

impl<R: Real> Cover<R> {
    /// Without slack.
    pub fn exactly(root: NodeId, centre: Point<R>, reach: &Reach<R>) -> Self {
        Self { centre, radius: padded(reach.radius), extent: reach.extent, root }
    }

    /// Covers a sensor that has just come from `before`.
    ///
    /// Slack costs links in every tick, and saves new covers in proportion to the speed, so the best is the geometric
    /// mean of the two. `jitter`, from 0 to 1, keeps equal sensors from all outgrowing their covers in the same tick.
    pub fn around(root: NodeId, [before, centre]: [Point<R>; 2], reach: &Reach<R>, jitter: f64, fit: Fit) -> Self {
        let exact = Self::exactly(root, centre, reach);
        let (size, step) = (exact.radius + reach.girth(), distance_squared(centre, before).sqrt());
        let times = |length: R, factor: f64| length * R::from_f64(factor);
        let slack = times(step.sqrt() * size.sqrt(), 4.0).min(times(size, 0.5));
        // A shape that stands still gets less, since its links cost more.
        let slack = times(
            slack.max(times(exact.radius, 1.0 / 16.0) + times(reach.girth(), 1.0 / 128.0)),
            fit.slack() * (0.5 + 0.5 * jitter),
        );
        // It will probably go on the same way. Where rounding or a lack of numbers spoils that, it is centred.
        let lead = R::from_f64(0.7 * slack.to_f64() / step.to_f64());
        let ahead = std::array::from_fn(|axis| centre[axis] + (centre[axis] - before[axis]) * lead);
        let cover = Self { centre: ahead, radius: exact.radius + slack, ..exact };
        if cover.suits(centre, reach, fit) { cover } else { Self { centre, ..cover } }
    }

    /// Whether it holds all that such a sensor reaches, and is not wastefully large.
    pub fn suits(&self, centre: Point<R>, reach: &Reach<R>, fit: Fit) -> bool {
        let radius = padded(reach.radius);
        distance_squared(centre, self.centre).sqrt() + (radius + overhang(&reach.extent, &self.extent)) <= self.radius
            && self.radius + overhang(&self.extent, &reach.extent)
                <= radius + (radius + reach.girth()) * R::from_f64(fit.slack())
    }

    #[inline(always)]
    pub fn overlaps(&self, bounds: &Bounds<R>) -> bool {
        bounds.gap_squared(self.centre, &self.extent) <= self.radius * self.radius
    }
}

/// The farthest that a point of one box lies outside another.
fn overhang<R: Real>(one: &Bounds<R>, other: &Bounds<R>) -> R {
    let excess = |a: R, b: R| if a > b { a - b } else { R::ZERO };
    let along = |axis: usize| excess(one.high[axis], other.high[axis]).max(excess(other.low[axis], one.low[axis]));
    length_squared(std::array::from_fn(along)).sqrt()
}

/// A linked sensor, with what every cover has.
#[derive(Clone, Copy)]
pub(super) struct Watcher<R> {
    centre: Point<R>,
    radius: R,
    pub row: SensorRow,
}

/// Each sensor's cover, unless it can have no members. Spheres of realm 0 need only the first array.
#[derive(Default)]
pub(super) struct Covers<R> {
    spheres: Array<SensorRow, Option<(Point<R>, R)>>,
    extents: Optional<SensorRow, Bounds<R>>,
    roots: Optional<SensorRow, NodeId>,
}

mirror!([R: Real] Covers<R> { spheres, extents, roots });

impl<R: Real> Covers<R> {
    pub fn grow_to(&mut self, sensors: usize, has_extents: bool, has_realms: bool) -> Result {
        self.spheres.grow_to(sensors, || None)?;
        self.extents.grow_to(sensors)?;
        self.roots.grow_to(sensors)?;
        self.extents.use_if(has_extents)?;
        self.roots.use_if(has_realms)
    }

    #[inline(always)]
    pub fn get(&self, row: SensorRow) -> Option<Cover<R>> {
        let (centre, radius) = (*self.spheres.get(row)?)?;
        Some(Cover { centre, radius, extent: self.extents.get(row), root: self.roots.get(row) })
    }

    /// A short way to know that a sensor's cover [suits](Cover::suits) it, while all covers are spheres.
    #[inline(always)]
    pub fn suits_sphere(&self, row: SensorRow, centre: Point<R>, reach: R, fit: Fit) -> bool {
        let reach = padded(reach);
        self.spheres[row].is_some_and(|(own, radius)| {
            !self.extents.is_used()
                && distance_squared(centre, own).sqrt() + reach <= radius
                && radius <= reach * R::from_f64(1.0 + fit.slack())
        })
    }

    pub fn watcher(&self, row: SensorRow) -> Watcher<R> {
        let (centre, radius) = self.spheres[row].expect("a linked sensor has a cover");
        Watcher { centre, radius, row }
    }

    /// As [`Cover::overlaps`].
    #[inline(always)]
    pub fn overlaps(&self, &Watcher { centre, radius, row }: &Watcher<R>, bounds: &Bounds<R>) -> bool {
        let gap = if self.extents.is_used() {
            bounds.gap_squared(centre, &self.extents[row])
        } else {
            bounds.nearest(centre)
        };
        gap <= radius * radius
    }

    /// The middle of a cover, or its centre along an axis on which it has none.
    pub fn middle(&self, watcher: &Watcher<R>) -> Point<R> {
        let Bounds { low, high } = self.extents.get(watcher.row);
        let offset =
            |axis: usize| Some((low[axis] + high[axis]) * R::from_f64(0.5)).filter(|it| it.abs() < R::INFINITY);
        std::array::from_fn(|axis| watcher.centre[axis] + offset(axis).unwrap_or(R::ZERO))
    }

    #[inline]
    pub fn set(&mut self, row: SensorRow, cover: Option<Cover<R>>) {
        self.spheres[row] = cover.map(|cover| (cover.centre, cover.radius));
        if let Some(cover) = cover {
            self.extents.set(row, cover.extent);
            self.roots.set(row, cover.root);
        }
    }

    pub fn rows(&self) -> usize {
        self.spheres.len()
    }

    /// Each still touches the world, which a walk down the tree takes for granted.
    pub fn shift(&mut self, shift: Shift) {
        for row in (0..self.rows()).map(SensorRow::new) {
            let Some(cover) = self.get(row) else { continue };
            let centre = std::array::from_fn(|axis| shift.clamped(axis, cover.centre[axis]));
            let Reach { extent, .. } = Reach { extent: cover.extent, radius: cover.radius }.touching_the_world(centre);
            self.set(row, Some(Cover { centre, extent, ..cover }));
        }
    }

    pub fn clear(&mut self) {
        self.spheres.fill(None);
    }

    #[inline(always)]
    pub fn prefetch(&self, row: SensorRow) {
        self.spheres.prefetch(row);
        self.extents.prefetch(row);
    }

    pub fn bytes(&self) -> usize {
        self.spheres.bytes() + self.extents.bytes() + self.roots.bytes()
    }
}
