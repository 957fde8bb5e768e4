//! The grid of cells, and those whose chunks the client has loaded.

use presence_kernel::Result;
use presence_kernel::toolkit::mix;

use super::def::ProbeDef;
use super::place::Point;
use crate::store::{Id, Table};

/// Wider than a chunk's coordinates, so that a place past the last chunk is not taken to be in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell(pub [i64; 3]);

impl Id for Cell {
    fn word(self) -> u64 {
        self.0.iter().fold(0, |word, &coordinate| mix(word).wrapping_add(coordinate as u64))
    }
}

pub(super) struct Chunks {
    cell_size: f64,
    /// The axis along which a chunk has no end.
    column_axis: Option<usize>,
    loaded: Table<Cell, ()>,
    /// A host that has never loaded one does not stream its world.
    are_used: bool,
}

impl Chunks {
    pub fn new(def: &ProbeDef<'_>) -> Self {
        let column_axis = def.planar.then_some(def.up_axis as usize);
        Self { cell_size: def.cell_size, column_axis, loaded: Table::default(), are_used: false }
    }

    pub fn load(&mut self, chunks: &[[i32; 3]]) -> Result {
        self.loaded.reserve(chunks.iter().filter(|&&chunk| !self.loaded.contains(self.cell_of(chunk))).count())?;
        chunks.iter().for_each(|&chunk| self.loaded.put(self.cell_of(chunk), ()));
        self.are_used |= !chunks.is_empty();
        Ok(())
    }

    pub fn unload(&mut self, chunks: &[[i32; 3]]) {
        chunks.iter().for_each(|&chunk| _ = self.loaded.remove(self.cell_of(chunk)));
    }

    pub fn count(&self) -> usize {
        self.loaded.len()
    }

    pub fn is_missing_at(&self, place: Point) -> bool {
        self.are_used && !self.loaded.contains(self.cell_at(place))
    }

    pub fn cell_at(&self, place: Point) -> Cell {
        self.levelled(place.map(|coordinate| (coordinate / self.cell_size).floor() as i64))
    }

    fn cell_of(&self, chunk: [i32; 3]) -> Cell {
        self.levelled(chunk.map(i64::from))
    }

    fn levelled(&self, mut coordinates: [i64; 3]) -> Cell {
        if let Some(axis) = self.column_axis {
            coordinates[axis] = 0;
        }
        Cell(coordinates)
    }
}
