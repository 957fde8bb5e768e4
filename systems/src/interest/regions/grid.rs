//! The geometry of regions: which one holds a place, and which are near a focus.

use presence_kernel::toolkit::{Buffer, Place, mix};
use presence_kernel::{Error, MAX_ROWS, Result};

use crate::interest::foci::Vantage;
use crate::interest::settings::Settings;
use crate::store::Id;
use crate::vectors::difference;

/// The most regions that the box around one focus's reach may span.
pub const MAX_REGIONS_PER_FOCUS: usize = 1 << 20;

/// A cell of [`Settings::cell_size`] in one realm. Lists of them ascend by realm, then by cell.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region {
    /// As a human's.
    pub realm: u64,
    /// Its number along x, y and z. That of the up axis is 0 in a planar world.
    pub cell: [i32; 3],
    /// In the list of crowded regions, how many it holds. Otherwise 0, and ignored in input.
    pub entities: u32,
    /// Its owner, or [`NO_ID`](crate::NO_ID). In a list of unsubscribes, the worker that it was subscribed at.
    pub worker: u64,
}

/// What names a region.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub realm: u64,
    pub numbers: [i32; 3],
}

impl Cell {
    pub fn at(self, worker: u64) -> Region {
        Region { realm: self.realm, cell: self.numbers, entities: 0, worker }
    }

    /// A number that runs through a realm in narrow bands.
    pub fn locality(self) -> u32 {
        let [x, y, z] = self.numbers.map(i32::cast_unsigned);
        (((z >> 2) << 22) | (((y >> 2) % 1024) << 12) | (x % 4096)).wrapping_add(mix(self.realm) as u32)
    }
}

impl Id for Cell {
    #[inline]
    fn word(self) -> u64 {
        let [x, y, z] = self.numbers.map(|number| u64::from(number as u32));
        mix(self.realm ^ y << 32) ^ (x << 32 | z)
    }
}

/// Some regions in a line.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Strip {
    pub first: Cell,
    pub axis: usize,
    /// The last one's number on that axis.
    pub last: i32,
}

impl Strip {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.first.numbers[self.axis]..=self.last).map(move |number| {
            let mut cell = self.first;
            cell.numbers[self.axis] = number;
            cell
        })
    }

    /// What it shares with the strips in line with it, and then its first and its last number.
    fn by_line(mut self) -> (Cell, [i64; 2]) {
        let first = std::mem::take(&mut self.first.numbers[self.axis]);
        (self.first, [first, self.last].map(i64::from))
    }
}

/// Refuses strips along one axis that hold too many regions, before each of those takes memory.
pub(super) fn check_gains(strips: impl Iterator<Item = Strip> + Clone) -> Result {
    let lines = strips.map(Strip::by_line);
    if lines.clone().map(|(_, [first, last])| last + 1 - first).sum::<i64>() <= MAX_ROWS as i64 {
        return Ok(());
    }
    let (mut sorted, mut regions) = (Buffer::default(), 0);
    sorted.extend(lines)?;
    sorted.sort_unstable();
    for line in sorted.chunk_by(|a, b| a.0 == b.0) {
        let mut end = i64::MIN;
        for &(_, [first, last]) in line {
            regions += (last + 1 - first.max(end)).max(0);
            end = end.max(last + 1);
        }
    }
    if regions <= MAX_ROWS as i64 {
        return Ok(());
    }
    Err(Error::limit(format_args!("the clients would need {regions} regions, of at most {MAX_ROWS}: raise cell_size")))
}

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    size: f64,
    /// The axis along which regions are endless.
    up: Option<usize>,
    shifts: [f64; 3],
    subscribe_radius: f64,
}

/// `floor` is a call where the processor is not known to have the instruction.
#[inline]
fn floor(value: f64) -> i64 {
    let cut = value as i64;
    cut.saturating_sub((value < cut as f64).into())
}

impl Grid {
    pub fn new(settings: &Settings, shifts: [f64; 3]) -> Self {
        let up = settings.planar.then_some(settings.up_axis as usize);
        Self { size: settings.cell_size, up, shifts, subscribe_radius: settings.subscribe_radius() }
    }

    #[inline]
    pub fn cell_of(&self, Place { position, realm }: Place) -> Option<Cell> {
        let position = difference(position, self.shifts);
        let number =
            |axis: usize| if self.up == Some(axis) { Ok(0) } else { floor(position[axis] / self.size).try_into() };
        Some(Cell { realm, numbers: [number(0).ok()?, number(1).ok()?, number(2).ok()?] })
    }

    /// Refuses a focus that spans too many regions. `name` says which.
    #[inline]
    pub fn check(&self, focus: &Vantage, name: impl std::fmt::Display) -> Result {
        let limit = (focus.scale * self.subscribe_radius).max(0.0);
        let across = |axis: usize| 2.0 * (focus.lookout.half_size[axis] + limit) / self.size + 2.0;
        let regions: f64 = (0..3).filter(|&axis| self.up != Some(axis)).map(across).product();
        if regions <= MAX_REGIONS_PER_FOCUS as f64 {
            return Ok(());
        }
        Err(Error::limit(format_args!("{name} would span over {MAX_REGIONS_PER_FOCUS} regions: raise cell_size")))
    }

    /// Adds the regions that a focus needs. It has been [checked](Self::check).
    pub fn cover(&self, Vantage { lookout, scale }: &Vantage, strips: &mut Buffer<Strip>) -> Result {
        let (centre, limit) = (difference(lookout.centre, self.shifts), (scale * self.subscribe_radius).max(0.0));
        let extent = |axis: usize| {
            let [low, high] = [centre[axis] - lookout.half_size[axis], centre[axis] + lookout.half_size[axis]];
            if self.up == Some(axis) { Extent::ENDLESS } else { Extent::new([low, high], limit, self.size) }
        };
        // With X up its term is 0, so the sum is the same in this order.
        let axis = if self.up == Some(0) { 2 } else { 0 };
        let [along, second, third] = [extent(axis), extent(1), extent(2 - axis)];
        for b in second.numbers() {
            for c in third.numbers() {
                let [across, beyond] = [second.gap_squared(b), third.gap_squared(c)];
                let is_needed = |&number: &i32| (along.gap_squared(number) + across) + beyond <= limit * limit;
                let mut rest = along.numbers();
                if let Some(a) = (across + beyond <= limit * limit).then(|| rest.find(is_needed)).flatten() {
                    let first = Cell { realm: lookout.realm, numbers: if axis == 0 { [a, b, c] } else { [c, b, a] } };
                    strips.push(Strip { first, axis, last: rest.rfind(is_needed).unwrap_or(a) })?;
                }
            }
        }
        Ok(())
    }
}

/// A focus along one axis.
struct Extent {
    ends: [f64; 2],
    size: f64,
    /// The first and the last number that it may need.
    bounds: [i32; 2],
}

impl Extent {
    const ENDLESS: Self = Self { ends: [0.0; 2], size: 0.0, bounds: [0; 2] };

    #[inline]
    fn new(ends @ [low, high]: [f64; 2], limit: f64, size: f64) -> Self {
        // The slack allows for rounding, and for a face that lies just at the limit.
        let [first, last] = [(low - limit) / size - 1e-3, (high + limit) / size + 1e-3];
        Self { ends, size, bounds: [first, last].map(|end| floor(end).clamp(i32::MIN.into(), i32::MAX.into()) as i32) }
    }

    fn numbers(&self) -> std::ops::RangeInclusive<i32> {
        self.bounds[0]..=self.bounds[1]
    }

    #[inline]
    fn gap_squared(&self, number: i32) -> f64 {
        let ([low, high], number) = (self.ends, f64::from(number));
        let gap = (number * self.size - high).max(low - (number + 1.0) * self.size).max(0.0);
        gap * gap
    }
}
