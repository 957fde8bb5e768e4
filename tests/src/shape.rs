//! A part of a sensor or a query, as an owned value that both the model and the library can read.

use presence::*;

use crate::{Field, Rows};

/// A `PresenceShape`.
#[derive(Clone, Debug, Default)]
#[must_use]
#[allow(missing_docs, reason = "the fields are those of PresenceShape")]
pub struct Shape {
    pub shape: u32,
    pub position: [f64; 3],
    pub radius: f64,
    pub size: [f64; 3],
    pub rotation: Option<[f64; 4]>,
    pub vertices: Vec<[f64; 2]>,
}

impl Shape {
    /// The quaternion that turns nothing.
    pub const UNTURNED: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

    /// The name of each `PRESENCE_SHAPE_*`.
    pub const NAMES: [&str; 6] = ["sphere", "box", "capsule", "cylinder", "cone", "prism"];

    /// A sphere at the origin.
    pub fn sphere(radius: f64) -> Self {
        Self { shape: PRESENCE_SHAPE_SPHERE, radius, ..Self::default() }
    }

    /// A box at the origin.
    pub fn cuboid(size: [f64; 3]) -> Self {
        Self { shape: PRESENCE_SHAPE_BOX, size, ..Self::default() }
    }

    /// An upright capsule at the origin.
    pub fn capsule(radius: f64, height: f64) -> Self {
        Self { shape: PRESENCE_SHAPE_CAPSULE, radius, size: [0.0, height, 0.0], ..Self::default() }
    }

    /// An upright cylinder at the origin.
    pub fn cylinder(radius: f64, height: f64) -> Self {
        Self { shape: PRESENCE_SHAPE_CYLINDER, ..Self::capsule(radius, height) }
    }

    /// A cone that opens upwards from the origin.
    pub fn cone(radius: f64, height: f64) -> Self {
        Self { shape: PRESENCE_SHAPE_CONE, ..Self::capsule(radius, height) }
    }

    /// An upright prism.
    pub fn prism(vertices: &[[f64; 2]], height: f64) -> Self {
        Self { shape: PRESENCE_SHAPE_PRISM, vertices: vertices.to_vec(), ..Self::capsule(0.0, height) }
    }

    /// Moves it.
    pub fn at(self, position: [f64; 3]) -> Self {
        Self { position, ..self }
    }

    /// Turns it.
    pub fn turned(self, rotation: [f64; 4]) -> Self {
        Self { rotation: Some(rotation), ..self }
    }

    /// The row of a sensor that has this as its own shape, and is at its position.
    pub fn sensor(&self, id: u64) -> Rows {
        let rows = Rows::sensors(&[id]).at(&[self.position]).all(Field::Shape, self.shape);
        let rows = rows.all(Field::Radius, self.radius).with_each(Field::SIZES, &[self.size]);
        rows.with_each(Field::ROTATION, &[self.rotation.unwrap_or(Self::UNTURNED)])
    }

    /// The C struct, which is valid while this lives and stays where it is.
    pub fn raw(&self) -> PresenceShape {
        PresenceShape {
            struct_size: size_of::<PresenceShape>() as u32,
            shape: self.shape,
            position: self.position,
            radius: self.radius,
            size: self.size,
            rotation: self.rotation.as_ref().map_or(std::ptr::null(), |rotation| rotation.as_ptr()),
            vertices: if self.vertices.is_empty() { std::ptr::null() } else { self.vertices.as_ptr().cast() },
            vertex_count: self.vertices.len() as u64,
        }
    }
}
