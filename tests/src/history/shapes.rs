//! A scene's random shapes: sensors' own, their parts, and those of queries.

use presence::*;

use super::Scene;
use super::scene::ODD_LENGTHS;
use crate::{Field, Precision, Shape};

/// Directions all around a point, in order.
const SPOKES: [[i8; 2]; 12] =
    [[1, 0], [2, 1], [1, 2], [0, 1], [-1, 2], [-2, 1], [-1, 0], [-2, -1], [-1, -2], [0, -1], [1, -2], [2, -1]];

/// A polygon that no point sees all of, with a straight corner.
const COMB: [[i8; 2]; 9] = [[-4, -3], [0, -3], [4, -3], [4, 4], [2, 4], [2, -1], [-2, -1], [-2, 3], [-4, 3]];

impl Scene {
    /// A displacement of up to `most` units along each axis in use, and a little along the others.
    pub(super) fn nearby(&mut self, most: f64) -> [f64; 3] {
        self.extent.map(|size| {
            let most = if size == 0.0 { 1.0 } else { most };
            (self.units(2.0 * most) - most) * self.unit
        })
    }

    /// A quaternion, for the share of shapes that have one: exact quarter turns, almost none, or any.
    pub(super) fn rotation(&mut self) -> Option<[f64; 4]> {
        if !self.random.chance(self.features().rotations) {
            return None;
        }
        let (style, random) = (self.random.below(if self.lattice { 4 } else { 8 }), &mut self.random);
        let tilt = random.pick(&[1e-8, 4e-7, 6e-7, 1e-4]);
        let mut numbers = [(); 4].map(|()| match style {
            0 | 1 => random.pick(&[0.0, 0.0, 1.0, -1.0]),
            2 => random.pick(&[0.0, 1.0, -2.0, 3.0]),
            4 => random.between(-tilt, tilt),
            _ => random.between(-1.0, 1.0),
        });
        numbers[random.below(4)] = 1.0;
        if style == 5 {
            (numbers[0], numbers[2], numbers[3]) = (0.0, 0.0, 0.5);
        }
        let length = if random.chance(self.oddities) { random.pick(&[1e300, 1e-300, 1e-320]) } else { 1.0 };
        Some(numbers.map(|number| number * length))
    }

    /// A length above 0, of about `typical` units, or thin, or odd.
    fn size(&mut self, typical: f64) -> f64 {
        let size = match self.random.below(10) {
            _ if self.random.chance(self.oddities) => self.random.pick(&ODD_LENGTHS),
            0 if !self.lattice => 0.05 * self.unit,
            1 => self.unit,
            _ => (1.0 + self.units(1.5 * typical)) * self.unit,
        };
        size.max(if self.features().precision == Precision::F32 { 1.5e-45 } else { 5e-324 })
    }

    /// Mostly a simple polygon, though rounding may spoil it. A few are random, and so seldom simple.
    fn polygon(&mut self) -> Vec<[f64; 2]> {
        let mut vertices: Vec<[f64; 2]> = match self.random.below(12) {
            0 => (0..self.random.within(2..7)).map(|_| [(); 2].map(|()| 2.0 * self.random.below(4) as f64)).collect(),
            1..4 => COMB.map(|vertex| vertex.map(f64::from)).to_vec(),
            _ => {
                let spokes = (0..SPOKES.len()).filter(|index| index % 4 == 0 || self.random.chance(0.4));
                let spokes: Vec<usize> = spokes.collect();
                let vertex = |index: usize| {
                    let length = 1.0 + self.units(4.0);
                    SPOKES[index].map(|along| f64::from(along) * length)
                };
                spokes.into_iter().map(vertex).collect()
            }
        };
        let at = self.random.below(vertices.len());
        vertices.rotate_left(at);
        match self.random.below(6) {
            0 => vertices.push(vertices[0]),
            1 => vertices.insert(at, vertices[at]),
            _ => {}
        }
        if self.random.chance(0.5) {
            vertices.reverse();
        }
        vertices.iter().map(|vertex| vertex.map(|along| along * self.unit.max(3e-18))).collect()
    }

    /// A shape at the origin, without rotation. The lengths that it does not use have values too.
    fn shape(&mut self, shape: u32) -> Shape {
        let (mut radius, mut size) = (self.size(4.0), [(); 3].map(|()| self.size(8.0)));
        if self.random.chance(self.features().endless) {
            size[self.random.pick(&[1, 1, 1, 0, 2])] = f64::INFINITY;
        }
        let mut vertices = Vec::new();
        match shape {
            PRESENCE_SHAPE_CAPSULE if self.random.chance(0.1) => size[1] = 0.0,
            PRESENCE_SHAPE_CONE => (radius, size[1]) = (radius.clamp(1e-18, 1e18), size[1].clamp(1e-18, 1e18)),
            PRESENCE_SHAPE_PRISM => vertices = self.polygon(),
            _ => {}
        }
        Shape { shape, radius, size, vertices, ..Shape::default() }
    }

    /// The last of the shapes that a sensor may have, if `last` is the last of those that any may.
    fn last_shape(&self, id: u64, last: u32) -> u32 {
        if self.features().may_sweep(id) { PRESENCE_SHAPE_CAPSULE } else { last }
    }

    pub(super) fn own_shape(&mut self, id: u64) -> Shape {
        if !self.random.chance(self.features().shapes) {
            return Shape::sphere(self.real(Field::Radius));
        }
        let last = self.last_shape(id, PRESENCE_SHAPE_CONE);
        let shape = 1 + self.random.below(last as usize) as u32;
        self.shape(shape)
    }

    /// Some shapes around a point, of those up to `last`.
    pub(super) fn shapes_around(&mut self, centre: [f64; 3], last: u32) -> Vec<Shape> {
        let count = if self.random.chance(0.02) { 20 } else { self.random.pick(&[1, 1, 2, 2, 3, 4]) };
        let part = |_| {
            let shape = self.random.below(last as usize + 1) as u32;
            let (shape, by) = (self.shape(shape), self.nearby(5.0));
            Shape { position: [0, 1, 2].map(|axis| centre[axis] + by[axis]), rotation: self.rotation(), ..shape }
        };
        (0..count).map(part).collect()
    }

    /// The parts of a sensor. Those far from it are still within the scene, or else some are and some are far out.
    pub(super) fn parts(&mut self, id: u64) -> Vec<Shape> {
        let (last, is_far) = (self.last_shape(id, PRESENCE_SHAPE_PRISM), self.random.chance(self.features().far_parts));
        let width = self.extent.into_iter().fold(0.0, f64::max);
        let centre = if is_far { self.nearby((width / 2.0).ceil()) } else { [0.0; 3] };
        let mut parts = self.shapes_around(centre, last);
        if is_far && self.random.chance(0.3) {
            let centre = self.nearby(1e6).map(|along| along.clamp(-1e17, 1e17));
            parts.extend(self.shapes_around(centre, last));
        }
        parts
    }
}
