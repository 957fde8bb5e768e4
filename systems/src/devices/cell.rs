//! The grid cell that a motion sensor watches.

use presence_kernel::Precision;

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
        Self { position: [f64::NAN, 0.0, 0.0], edge: 2.0 }
    }
}

impl Cell {
    /// The centre of an inclusive box that holds the cell's lower faces and not its upper ones, so that what stands on
    /// a floor is not also seen from below. For that it lies one step of the world's precision below the cell's own.
    pub fn centre(&self, precision: Precision) -> [f64; 3] {
        self.position.map(|coordinate| {
            let low = (coordinate / self.edge).floor() * self.edge;
            let farthest = low.abs().max((low + self.edge).abs());
            let step = match precision {
                Precision::F32 => f64::from((farthest as f32).next_up() - farthest as f32),
                _ => farthest.next_up() - farthest,
            };
            (low + self.edge / 2.0) - step
        })
    }
}
