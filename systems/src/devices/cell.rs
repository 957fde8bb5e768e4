//! The grid cell that a motion sensor watches.

use presence_kernel::Precision;

use crate::vectors::UNPLACED;

pub(super) const CELL_RULE: &str = "it must be from 1e-6 to 1e12";

pub(super) fn is_cell(edge: f64) -> bool {
    (1e-6..=1e12).contains(&edge)
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// Of the sensor, which is anywhere in the cell.
    pub position: [f64; 3],
    pub edge: f64,
}

impl Default for Cell {
    fn default() -> Self {
        Self { position: UNPLACED, edge: 2.0 }
    }
}

impl Cell {
    /// The centre of an inclusive box that holds the cell's lower faces and not its upper ones, so that what stands on
    /// a floor is not also seen from below. For that it lies a step or two of the world's precision below the cell's.
    pub fn centre(&self, precision: Precision) -> [f64; 3] {
        let is_short = precision == Precision::F32;
        let round = |length: f64| if is_short { f64::from(length as f32) } else { length };
        let next_up = |length: f64| if is_short { f64::from((length as f32).next_up()) } else { length.next_up() };
        let line = |index: f64| round(index * self.edge);
        self.position.map(|coordinate| {
            // A quotient can round across a line.
            let (guess, coordinate) = ((coordinate / self.edge).floor(), round(coordinate));
            let index = guess + f64::from(coordinate >= line(guess + 1.0)) - f64::from(coordinate < line(guess));
            let (low, high) = (line(index), line(index + 1.0));
            let (farthest, middle) = (low.abs().max(high.abs()), low + (high - low) / 2.0);
            let centres = [0.0, 1.0, 2.0, 3.0].map(|steps| round(middle - steps * (next_up(farthest) - farthest)));
            let holds = |centre: f64, face: f64| round(face - centre).abs() <= round(self.edge) / 2.0;
            centres.into_iter().find(|&centre| holds(centre, low) && !holds(centre, high)).unwrap_or(middle)
        })
    }
}
