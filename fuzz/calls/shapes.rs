//! The parts of sensors and of queries.

use presence::PRESENCE_SHAPE_PRISM;
use presence_tests::Shape;

use crate::choices::Choices;

impl Choices<'_> {
    pub fn shapes(&mut self) -> Vec<Shape> {
        (0..self.pick(&[1, 1, 1, 2, 2, 0, 3, 9])).map(|_| self.shape()).collect()
    }

    fn shape(&mut self) -> Shape {
        // The last is unknown.
        let shape = self.pick(&[0, 1, 2, 3, 4, 5, 5, 0, 1, 2, 3, 4, 5, 1, 2, 6]);
        Shape {
            shape,
            position: self.point(),
            radius: self.length(),
            size: [(); 3].map(|()| self.length()),
            rotation: self.one_in(2).then(|| [(); 4].map(|()| self.turn())),
            vertices: if shape == PRESENCE_SHAPE_PRISM { self.polygon() } else { Vec::new() },
        }
    }

    /// Often simple, when it has few vertices.
    fn polygon(&mut self) -> Vec<[f64; 2]> {
        (0..self.pick(&[3, 3, 4, 4, 5, 6, 9, 2, 0])).map(|_| [self.coordinate(), self.coordinate()]).collect()
    }
}
