//! A uniform grid, filled anew by a parallel counting sort. Cells are about as wide as the mean sensor reaches.
//!
//! Balls are stored in cell order, so a line of cells along x is one run of memory. A world that needs too many cells
//! wraps round, and far places then share a cell. Lines are grouped in bands, which threads sort independently.

use std::ops::Range;

use rayon::prelude::*;

use super::index::{Ball, Index, largest_radius, padded};
use crate::scene::Play;

/// Balls for one job, when they are dealt out to the bands.
const BATCH: usize = 32_768;

/// About how many balls a band holds: few enough to sort within the cache.
const BAND: usize = 8192;

pub(super) struct Grid {
    shape: Shape,
    bands: Vec<Band>,
    /// For each batch and band, the balls on their way there, each with its cell in that band.
    dealt: Vec<Vec<Vec<(u32, Ball)>>>,
    largest_radius: f32,
}

#[derive(Clone, Copy)]
struct Shape {
    cells_per_metre: f32,
    /// Along each axis, a power of two.
    cells: [u32; 3],
    /// A band has two to the power of this many lines.
    band_shift: u32,
}

#[derive(Clone, Default)]
struct Band {
    /// Where each cell starts in `balls`, and where the last one ends.
    starts: Vec<u32>,
    balls: Vec<Ball>,
}

impl Shape {
    fn new(world: [f32; 3], width: f32, balls: usize) -> Self {
        // The floor keeps cell numbers within 32 bits, however small the sensors are.
        let width = width.max(world.into_iter().fold(0.0, f32::max) / 1e6);
        let mut cells = world.map(|side| ((side / width) as u32 + 1).next_power_of_two());
        while cells.iter().map(|&count| u64::from(count)).product::<u64>() > (4 * balls as u64).max(4096) {
            let longest = (0..3).max_by_key(|&axis| cells[axis]).unwrap_or_default();
            cells[longest] /= 2;
        }
        let lines_per_band = (cells[1] * cells[2]).div_ceil(balls.div_ceil(BAND) as u32);
        Self { cells_per_metre: 1.0 / width, cells, band_shift: lines_per_band.ilog2() }
    }

    /// Before wrapping. It never falls as the coordinate rises, and all that is below 0 is in the first cell.
    fn cell(&self, coordinate: f32) -> u32 {
        (coordinate * self.cells_per_metre) as u32
    }

    /// The cells from `low` to `high` before wrapping, but never so many that one would come twice.
    fn span(&self, axis: usize, low: f32, high: f32) -> Range<u32> {
        let first = self.cell(low);
        first..first + (self.cell(high) - first).min(self.cells[axis] - 1) + 1
    }

    fn wrap(&self, axis: usize, cell: u32) -> u32 {
        cell & (self.cells[axis] - 1)
    }

    /// A line's band, and its first cell in that band.
    fn line(&self, y: u32, z: u32) -> (usize, u32) {
        let line = self.wrap(2, z) * self.cells[1] + self.wrap(1, y);
        ((line >> self.band_shift) as usize, (line & ((1 << self.band_shift) - 1)) * self.cells[0])
    }
}

impl Band {
    fn fill<'a>(&mut self, cells: usize, arrivals: impl Iterator<Item = &'a (u32, Ball)> + Clone) {
        self.starts.clear();
        self.starts.resize(cells + 1, 0);
        arrivals.clone().for_each(|&(cell, _)| self.starts[cell as usize] += 1);
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        // Each cell fills from its end, which leaves the cursor at its start.
        self.balls.resize(total as usize, Ball::default());
        arrivals.for_each(|&(cell, ball)| {
            self.starts[cell as usize] -= 1;
            self.balls[self.starts[cell as usize] as usize] = ball;
        });
    }

    fn run(&self, first: u32, cells: u32) -> &[Ball] {
        &self.balls[self.starts[first as usize] as usize..self.starts[(first + cells) as usize] as usize]
    }
}

impl Grid {
    /// Indexes `balls` in cells of this width.
    pub fn with_width(world: [f32; 3], width: f32, balls: &[Ball]) -> Self {
        let shape = Shape::new(world, width, balls.len());
        let bands = ((shape.cells[1] * shape.cells[2]) >> shape.band_shift) as usize;
        let dealt = vec![vec![Vec::new(); bands]; balls.len().div_ceil(BATCH)];
        let mut grid =
            Self { shape, bands: vec![Band::default(); bands], dealt, largest_radius: largest_radius(balls) };
        grid.update(balls);
        grid
    }
}

impl Index for Grid {
    fn new(play: &Play, balls: &[Ball]) -> Self {
        let mean_radius = play.radii.iter().map(|&radius| f64::from(radius)).sum::<f64>() / play.radii.len() as f64;
        Self::with_width(play.scene.world, mean_radius as f32 + play.scene.exit_margin, balls)
    }

    fn update(&mut self, balls: &[Ball]) {
        let shape = self.shape;
        balls.par_chunks(BATCH).zip(&mut self.dealt).for_each(|(batch, piles)| {
            piles.iter_mut().for_each(Vec::clear);
            for ball in batch {
                let [x, y, z] = ball.centre.map(|coordinate| shape.cell(coordinate));
                let (band, line) = shape.line(y, z);
                piles[band].push((line + shape.wrap(0, x), *ball));
            }
        });
        self.bands.par_iter_mut().enumerate().for_each(|(nth, band)| {
            band.fill((shape.cells[0] as usize) << shape.band_shift, self.dealt.iter().flat_map(|piles| &piles[nth]));
        });
    }

    fn search(&self, _: &[Ball], centre: [f32; 3], reach: f32, mut visit: impl FnMut(&Ball)) {
        let shape = &self.shape;
        let reach = padded(reach + self.largest_radius);
        let [xs, ys, zs] = [0, 1, 2].map(|axis| shape.span(axis, centre[axis] - reach, centre[axis] + reach));
        let (first, length) = (shape.wrap(0, xs.start), xs.end - xs.start);
        let before_wrap = length.min(shape.cells[0] - first);
        for z in zs {
            for y in ys.clone() {
                let (band, line) = shape.line(y, z);
                self.bands[band].run(line + first, before_wrap).iter().for_each(&mut visit);
                if before_wrap < length {
                    self.bands[band].run(line, length - before_wrap).iter().for_each(&mut visit);
                }
            }
        }
    }
}
