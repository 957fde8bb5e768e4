//! The geometry of regions: which one holds a place, and which are near a focus.

use presence_kernel::toolkit::{Buffer, Place, mix};
use presence_kernel::{Error, Result};

use crate::interest::foci::Vantage;
use crate::interest::settings::Settings;
use crate::store::Id;
use crate::vectors::{difference, dot};

/// The most regions that the box around one focus's reach may span.
pub const MAX_REGIONS_PER_FOCUS: usize = 1 << 20;

/// A cell of [`Settings::cell_size`] in one realm. Lists of them ascend by realm, then by cell.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
        let ends =
            [0, 1, 2].map(|axis| [centre[axis] - lookout.half_size[axis], centre[axis] + lookout.half_size[axis]]);
        let gap = |axis: usize, number: i32| {
            let ([low, high], number) = (ends[axis], f64::from(number));
            if self.up == Some(axis) {
                0.0
            } else {
                (number * self.size - high).max(low - (number + 1.0) * self.size).max(0.0)
            }
        };
        // One more on each side allows for rounding, and for a face that lies just at the limit.
        let numbers = |axis: usize| {
            let [low, high] = [ends[axis][0] - limit, ends[axis][1] + limit].map(|end| floor(end / self.size));
            let [low, high] = [low.saturating_sub(1), high.saturating_add(1)];
            let [low, high] = [low, high].map(|number| number.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
            if self.up == Some(axis) { 0..=0 } else { low..=high }
        };
        let [axis, second, third] = if self.up == Some(0) { [2, 0, 1] } else { [0, 1, 2] };
        let line = numbers(axis);
        for (b, c) in numbers(second).flat_map(|b| numbers(third).map(move |c| (b, c))) {
            let (mut first, mut gaps) = (Cell { realm: lookout.realm, numbers: [0; 3] }, [0.0; 3]);
            (first.numbers[second], first.numbers[third], gaps[second], gaps[third]) =
                (b, c, gap(second, b), gap(third, c));
            let is_needed = |&number: &i32| {
                let gaps = std::array::from_fn(|other| if other == axis { gap(axis, number) } else { gaps[other] });
                dot(gaps, gaps) <= limit * limit
            };
            let mut rest = line.clone();
            if let Some(number) = (dot(gaps, gaps) <= limit * limit).then(|| rest.find(is_needed)).flatten() {
                first.numbers[axis] = number;
                strips.push(Strip { first, axis, last: rest.rfind(is_needed).unwrap_or(number) })?;
            }
        }
        Ok(())
    }
}
