//! The inner loops for shapes and bodies: up to 64 humans against one volume, with the vectors across the humans.

use super::compound::Compound;
use super::solid::{Edge, Form, Solid};
use super::volume::Placed;
use crate::bounds::Bounds;
use crate::lanes::Lanes;
use crate::real::{Point, Real, difference, length_squared, padded};

/// The most humans in a crowd.
pub(crate) const CROWD: usize = 64;

type Column<R> = [R; CROWD];

/// Some humans as a structure of arrays. Any gaps, and the rest of the last vector, should repeat one of them, except
/// for a batch, which takes no bounds.
#[repr(C, align(64))]
pub(crate) struct Crowd<R> {
    pub axes: [Column<R>; 3],
    pub bodies: Column<R>,
    /// No body is larger. If it is 0, `bodies` mean nothing.
    pub largest: R,
    pub len: usize,
}

/// What a test leaves: a human is within an edge where its level is below the edge's limit.
#[repr(C, align(64))]
pub(crate) struct Levels<R> {
    measures: Column<R>,
    /// For the inner edge and the outer, if `measures` does not serve for both.
    excesses: [Column<R>; 2],
    /// The crowd in a compound's frame.
    local: [Column<R>; 3],
}

impl<R: Real> Default for Crowd<R> {
    fn default() -> Self {
        Self { axes: [[R::ZERO; CROWD]; 3], bodies: [R::ZERO; CROWD], largest: R::ZERO, len: 0 }
    }
}

impl<R: Real> Default for Levels<R> {
    fn default() -> Self {
        Self { measures: [R::ZERO; CROWD], excesses: [[R::ZERO; CROWD]; 2], local: [[R::ZERO; CROWD]; 3] }
    }
}

#[inline(always)]
fn load_points<R, L: Lanes<R>>(axes: &[Column<R>; 3], first: usize) -> [L; 3] {
    [L::load(&axes[0][first..]), L::load(&axes[1][first..]), L::load(&axes[2][first..])]
}

impl<R: Real> Crowd<R> {
    /// The first index of each vector.
    #[inline(always)]
    pub fn vectors<L: Lanes<R>>(&self) -> impl Iterator<Item = usize> + use<R, L> {
        (0..self.len.div_ceil(L::WIDTH)).map(|vector| vector % (CROWD / L::WIDTH) * L::WIDTH)
    }

    #[inline(always)]
    pub fn points<L: Lanes<R>>(&self, first: usize) -> [L; 3] {
        load_points(&self.axes, first)
    }

    #[inline(always)]
    pub fn set_points<L: Lanes<R>>(&mut self, first: usize, [x, y, z]: [L; 3]) {
        x.store(&mut self.axes[0][first..]);
        y.store(&mut self.axes[1][first..]);
        z.store(&mut self.axes[2][first..]);
    }

    #[inline(always)]
    pub fn point(&self, index: usize) -> Point<R> {
        [self.axes[0][index], self.axes[1][index], self.axes[2][index]]
    }

    /// Around their centres. It passes over a NaN.
    #[inline(always)]
    pub fn bounds<L: Lanes<R>>(&self) -> Bounds<R> {
        self.bounds_of::<L>(&self.axes)
    }

    #[inline(always)]
    fn bounds_of<L: Lanes<R>>(&self, axes: &[Column<R>; 3]) -> Bounds<R> {
        let mut bounds = Bounds::<R>::empty();
        for (axis, column) in axes.iter().enumerate() {
            let (mut low, mut high) = (L::splat(R::INFINITY), L::splat(-R::INFINITY));
            for first in self.vectors::<L>() {
                let next = L::load(&column[first..]);
                (low, high) = (next.if_below(low, next, low), high.if_below(next, next, high));
            }
            let mut ends = [[R::ZERO; 8]; 2];
            low.store(&mut ends[0]);
            high.store(&mut ends[1]);
            bounds.low[axis] = ends[0][..L::WIDTH].iter().copied().fold(R::INFINITY, R::min);
            bounds.high[axis] = ends[1][..L::WIDTH].iter().copied().fold(-R::INFINITY, R::max);
        }
        bounds
    }

    /// Gives the levels and the limit of a volume's edge with each of two margins, the second no less than the first.
    #[inline(always)]
    pub fn test<'l, L: Lanes<R>>(
        &self,
        placed: &Placed<'_, R>,
        margins: [R; 2],
        levels: &'l mut Levels<R>,
    ) -> [(&'l Column<R>, R); 2] {
        let (volume, skin) = (placed.volume, placed.volume.solid.skin);
        if let Some(compound) = placed.compound {
            self.test_parts::<L>(placed, compound, margins, levels);
        } else {
            let piece = Piece { solid: &volume.solid, edges: &[], position: placed.centre, axes: &self.axes };
            self.measure::<L>(&piece, volume.form, &mut levels.measures);
            if self.largest == R::ZERO {
                let limit = |margin: R| volume.limit((skin + margin) * (skin + margin));
                return [(&levels.measures, limit(margins[0])), (&levels.measures, limit(margins[1]))];
            }
            self.subtract_edges::<L, false>(skin, margins, levels);
        }
        let (limit, outer) = (volume.limit(R::ZERO), usize::from(margins[1] > margins[0]));
        [(&levels.excesses[0], limit), (&levels.excesses[outer], limit)]
    }

    #[inline(always)]
    fn test_parts<L: Lanes<R>>(
        &self,
        placed: &Placed<'_, R>,
        compound: &Compound<R>,
        margins: [R; 2],
        levels: &mut Levels<R>,
    ) {
        let volume = placed.volume;
        for first in self.vectors::<L>() {
            let local = volume.solid.axes.local(difference(self.points::<L>(first), L::splat_point(placed.centre)));
            for (column, local) in levels.local.iter_mut().zip(local) {
                local.store(&mut column[first..]);
            }
            for excesses in &mut levels.excesses {
                L::splat(R::INFINITY).store(&mut excesses[first..]);
            }
        }
        // With more than a few parts, most are nowhere near this crowd.
        let bounds = if compound.len() > 2 { Some(self.bounds_of::<L>(&levels.local)) } else { None };
        let slack = padded(margins[1] + self.largest);
        for part in compound.parts.iter() {
            if bounds.is_some_and(|bounds| bounds.gap_squared([R::ZERO; 3], &part.extent) > slack * slack) {
                continue;
            }
            let (edges, position) = (compound.edges_of(part), part.position);
            let piece = Piece { solid: &part.solid, edges, position, axes: &levels.local };
            self.measure::<L>(&piece, part.form, &mut levels.measures);
            self.subtract_edges::<L, true>(part.solid.skin, margins, levels);
        }
    }

    /// Chooses the loop once.
    #[inline(always)]
    fn measure<L: Lanes<R>>(&self, piece: &Piece<'_, R>, form: Form, out: &mut Column<R>) {
        let (solid, position) = (*piece.solid, L::splat_point(piece.position));
        macro_rules! each {
            ($offset:ident => $measure:expr) => {
                for first in self.vectors::<L>() {
                    let $offset = difference(load_points::<R, L>(piece.axes, first), position);
                    $measure.store(&mut out[first..]);
                }
            };
        }
        match form {
            Form::Sphere => each!(offset => length_squared(offset)),
            Form::Box | Form::Capsule => each!(offset => solid.cuboid(solid.axes.local(offset))),
            Form::Cylinder => each!(offset => solid.cylinder(solid.axes.local(offset))),
            Form::Cone => each!(offset => solid.cone(solid.axes.local(offset))),
            Form::Prism => each!(offset => solid.prism(piece.edges, solid.axes.local(offset))),
        }
    }

    /// A difference has the sign of the comparison, even where it underflows. With `LEAST`, a lower one stays.
    #[inline(always)]
    fn subtract_edges<L: Lanes<R>, const LEAST: bool>(&self, skin: R, margins: [R; 2], levels: &mut Levels<R>) {
        for (excesses, margin) in levels.excesses.iter_mut().zip(margins).take(1 + usize::from(margins[1] > margins[0]))
        {
            for first in self.vectors::<L>() {
                let body = if self.largest > R::ZERO { L::load(&self.bodies[first..]) } else { L::splat(R::ZERO) };
                let reach = L::splat(skin + margin) + body;
                let excess = L::load(&levels.measures[first..]) - reach * reach;
                if LEAST { excess.min(L::load(&excesses[first..])) } else { excess }.store(&mut excesses[first..]);
            }
        }
    }
}

/// One shape, and the crowd in the frame in which it is placed.
struct Piece<'a, R> {
    solid: &'a Solid<R>,
    edges: &'a [Edge<R>],
    position: Point<R>,
    axes: &'a [Column<R>; 3],
}
