//! One block of the bit matrix: a cell's humans by up to 32 of its sensors, with a copy of their spheres.
//!
//! Invariant: a column that is not in use has no sensor and no bits, and nothing is within its edges.

use crate::bounds::Bounds;
use crate::lanes::Lanes;
use crate::real::{Point, Real, length_squared};
use crate::storage::{Key, Relaxed, bits, prefetch, prefetch_all, prefetch_span};
use crate::tables::{SensorRow, Sphere};

/// Humans in a full cell.
pub(crate) const LANES: usize = 64;

/// Sensors in a full tile: one for each bit of a mask.
pub(crate) const COLUMNS: usize = 32;

/// Columns are tested in whole groups, so no loop has a tail.
pub(crate) const GROUP: usize = 8;

/// The mask of a tile's first columns.
#[inline(always)]
pub(crate) fn first_columns(len: u8) -> u32 {
    ((1_u64 << len) - 1) as u32
}

/// The columns of a mask.
#[inline(always)]
pub(crate) fn columns_of(mask: u32) -> impl Iterator<Item = usize> + Clone {
    bits(mask.into()).map(|column| column % COLUMNS)
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Group<R> {
    centre: [[R; GROUP]; 3],
    inner: [R; GROUP],
}

#[repr(C, align(64))]
pub(crate) struct Tile<R> {
    pub sensors: [SensorRow; COLUMNS],
    groups: [Group<R>; COLUMNS / GROUP],
    /// For each lane, the sensors that it has entered and not left, whether or not they admitted it.
    pub inside: [Relaxed<u32>; LANES],
    /// For each lane, the sensors that are known not to admit it.
    pub refused: [Relaxed<u32>; LANES],
    /// Kept only once one of the sensors has a margin.
    outer: [R; COLUMNS],
}

fn no_sensor() -> SensorRow {
    SensorRow::new(u32::MAX as usize)
}

impl<R: Real> Tile<R> {
    pub fn new() -> Self {
        let masks = || std::array::from_fn(|_| Relaxed::new(0));
        let (sensors, outer) = ([no_sensor(); COLUMNS], [R::ZERO; COLUMNS]);
        Self { sensors, groups: Default::default(), inside: masks(), refused: masks(), outer }
    }

    #[inline(always)]
    pub fn members(&self, lane: usize) -> u32 {
        self.inside[lane].get() & !self.refused[lane].get()
    }

    /// Clears a lane, and gives the sensors that it was a member of.
    #[inline]
    pub fn take_lane(&self, lane: usize) -> u32 {
        let members = self.members(lane);
        self.inside[lane].set(0);
        self.refused[lane].set(0);
        members
    }

    /// The lanes that are members of one column's sensor.
    #[inline]
    pub fn members_of(&self, column: usize) -> u64 {
        (0..LANES).rev().fold(0, |lanes, lane| 2 * lanes + u64::from(self.members(lane) >> column & 1))
    }

    /// Without a branch, which would be mispredicted.
    #[inline]
    pub fn column_of(&self, sensor: SensorRow) -> Option<usize> {
        let number = |(number, &other)| if other == sensor { number } else { 0 };
        ((1..).zip(&self.sensors).map(number).sum::<u32>() as usize).checked_sub(1)
    }

    /// Writes a column's sphere. `margins` says whether the tile keeps outer edges, and is updated.
    #[inline(always)]
    pub fn set_sphere(&mut self, column: usize, sphere: &Sphere<R>, margins: &mut bool) {
        if !*margins && sphere.inner < sphere.outer {
            self.outer = std::array::from_fn(|column| self.groups[column / GROUP].inner[column % GROUP]);
            *margins = true;
        }
        let Group { centre: [x, y, z], inner } = &mut self.groups[column / GROUP];
        let at = column % GROUP;
        ([x[at], y[at], z[at]], inner[at]) = (sphere.centre, sphere.inner);
        if *margins {
            self.outer[column] = sphere.outer;
        }
    }

    /// Copies the spheres of another tile's first `len` columns.
    #[inline]
    pub fn copy_spheres(&mut self, source: &Self, len: usize, margins: bool) {
        let groups = len.div_ceil(GROUP);
        self.groups[..groups].copy_from_slice(&source.groups[..groups]);
        if margins {
            self.outer = source.outer;
        }
    }

    /// Leaves a column unused, and gives what it held.
    pub fn take_column(&mut self, column: usize, mut margins: bool) -> Detached<R> {
        let (Group { centre, inner }, at) = (&self.groups[column / GROUP], column % GROUP);
        let (centre, inner) = (centre.map(|axis| axis[at]), inner[at]);
        let sphere = Sphere { centre, inner, outer: if margins { self.outer[column] } else { inner } };
        self.set_sphere(column, &Sphere::default(), &mut margins);
        let take = |masks: &mut [Relaxed<u32>; LANES]| {
            let mut taken = [0; LANES];
            for (mask, taken) in masks.iter_mut().map(Relaxed::get_mut).zip(&mut taken) {
                (*taken, *mask) = (*mask >> column & 1, *mask & !(1 << column));
            }
            taken
        };
        let sensor = std::mem::replace(&mut self.sensors[column], no_sensor());
        Detached { sensor, sphere, inside: take(&mut self.inside), refused: take(&mut self.refused) }
    }

    /// Fills a column that is unused.
    pub fn put_column(&mut self, column: usize, contents: &Detached<R>, margins: &mut bool) {
        self.sensors[column] = contents.sensor;
        self.set_sphere(column, &contents.sphere, margins);
        for (masks, bits) in [(&mut self.inside, &contents.inside), (&mut self.refused, &contents.refused)] {
            masks.iter_mut().zip(bits).for_each(|(mask, bit)| *mask.get_mut() |= bit << column);
        }
    }

    /// The x, y, z, inner edges and outer edges of the columns from this one to the end of its group.
    #[inline(always)]
    pub fn spheres_from(&self, column: usize) -> [&[R]; 5] {
        let (Group { centre: [x, y, z], inner }, at) = (&self.groups[column / GROUP], column % GROUP);
        [&x[at..], &y[at..], &z[at..], &inner[at..], &self.outer[column..]]
    }

    #[inline(always)]
    pub fn centre(&self, column: usize) -> Point<R> {
        let [x, y, z, ..] = self.spheres_from(column);
        [x[0], y[0], z[0]]
    }

    /// Of the first `len` columns, those whose outer edge may come within its slack of a box. The slacks must be
    /// [padded](crate::real::padded).
    #[inline(always)]
    pub fn columns_near<L: Lanes<R>>(
        &self,
        (len, margins): (u8, bool),
        bounds: &Bounds<R>,
        slacks: &[R; COLUMNS],
    ) -> u32 {
        let (low, high) = (L::splat_point(bounds.low), L::splat_point(bounds.high));
        let (zero, mut far) = (L::splat(R::ZERO), 0);
        for vector in 0..usize::from(len).min(COLUMNS).div_ceil(L::WIDTH) {
            let (column, mut gaps) = (vector * L::WIDTH, [zero; 3]);
            let (spheres, slack) = (self.spheres_from(column), L::load(&slacks[column..]));
            for axis in 0..3 {
                let centre = L::load(spheres[axis]);
                gaps[axis] = ((low[axis] - centre).max(centre - high[axis]) - slack).max(zero);
            }
            let edges = L::load(spheres[3 + usize::from(margins)]);
            far |= edges.below(length_squared(gaps) * L::splat(R::from_f64(0.999))) << column;
        }
        !far & first_columns(len)
    }

    /// Starts loading the spheres of the first `len` columns.
    #[inline(always)]
    pub fn prefetch_spheres(&self, len: usize, margins: bool) {
        // Asking twice is cheaper than a loop whose length cannot be predicted.
        let last = len.saturating_sub(1) / GROUP;
        (0..COLUMNS / GROUP).for_each(|group| prefetch_span(self.groups.as_ptr().wrapping_add(group.min(last)), 1));
        if margins {
            prefetch_all(&self.outer);
        }
    }

    /// Starts loading the sensors, and one lane's bits.
    #[inline(always)]
    pub fn prefetch_lane(&self, lane: usize) {
        prefetch_all(&self.sensors);
        prefetch(&self.inside[lane]);
        prefetch(&self.refused[lane]);
    }
}

/// A link on its way out of a tile. Each lane's bit is a 0 or a 1.
pub(crate) struct Detached<R> {
    pub sensor: SensorRow,
    sphere: Sphere<R>,
    inside: [u32; LANES],
    refused: [u32; LANES],
}

impl<R> Detached<R> {
    /// The lanes that are members.
    pub fn members(&self) -> impl Iterator<Item = usize> {
        let is_member = |lane: usize| self.inside[lane] & !self.refused[lane];
        let any = (0..LANES).fold(0, |any, lane| any | is_member(lane)) != 0;
        (0..if any { LANES } else { 0 }).filter(move |&lane| is_member(lane) != 0)
    }
}
