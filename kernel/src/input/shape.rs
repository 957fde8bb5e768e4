//! One shape, as a part of a sensor or of a query.

use crate::error::{Error, Result};

/// A shape with a place and a rotation. `docs/shapes.md` has each one's exact test.
///
/// ```
/// use presence_kernel::Shape;
///
/// let arms = [Shape::cuboid([6.0, 3.0, 2.0]), Shape::cuboid([2.0, 3.0, 6.0]).at([2.0, 0.0, 2.0])];
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Shape<'a> {
    /// [`Self::SPHERE`], [`Self::BOX`] and so on.
    pub shape: u32,
    /// In the sensor's own frame, or for a query in the world. Within ±1e18.
    pub position: [f64; 3],
    /// The x, y, z and w of a quaternion of any length, finite and not zero.
    pub rotation: [f64; 4],
    /// Of a sphere, a capsule, a cylinder or a cone's base.
    pub radius: f64,
    /// Whole lengths along its own axes. Only a box uses more than the height, which is along Y.
    pub size: [f64; 3],
    /// The x and z of a prism's vertices.
    pub vertices: &'a [[f64; 2]],
}

impl Default for Shape<'_> {
    /// A sphere that still needs a radius.
    fn default() -> Self {
        let (position, size) = Default::default();
        Self { shape: Self::SPHERE, position, rotation: NO_ROTATION, radius: 0.0, size, vertices: &[] }
    }
}

/// The quaternion that turns nothing.
pub const NO_ROTATION: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

pub(super) const ROTATION_RULE: &str = "it must be finite and not zero";

/// Whether a quaternion is finite and not zero.
pub fn is_rotation(rotation: [f64; 4]) -> bool {
    rotation.iter().all(|part| part.is_finite()) && rotation != [0.0; 4]
}

#[allow(missing_docs, reason = "each is the shape that the function of the same name makes")]
impl Shape<'_> {
    pub const SPHERE: u32 = 0;
    pub const BOX: u32 = 1;
    pub const CAPSULE: u32 = 2;
    pub const CYLINDER: u32 = 3;
    pub const CONE: u32 = 4;
    pub const PRISM: u32 = 5;
}

impl<'a> Shape<'a> {
    /// Around its position.
    pub fn sphere(radius: f64) -> Self {
        Self { radius, ..Self::default() }
    }

    /// A box that is centred on its position.
    pub fn cuboid(size: [f64; 3]) -> Self {
        Self { shape: Self::BOX, size, ..Self::default() }
    }

    /// All within `radius` of a line along its Y, which is centred on its position.
    pub fn capsule(radius: f64, length: f64) -> Self {
        Self::upright(Self::CAPSULE, radius, length)
    }

    /// Along its Y, and centred on its position. An infinite height gives planar distance.
    pub fn cylinder(radius: f64, height: f64) -> Self {
        Self::upright(Self::CYLINDER, radius, height)
    }

    /// Its tip is at its position, and its flat base `height` along its Y.
    pub fn cone(radius: f64, height: f64) -> Self {
        Self::upright(Self::CONE, radius, height)
    }

    /// A simple polygon in its X and Z, with a height that is centred on its position.
    pub fn prism(vertices: &'a [[f64; 2]], height: f64) -> Self {
        Self { vertices, ..Self::upright(Self::PRISM, 0.0, height) }
    }

    fn upright(shape: u32, radius: f64, height: f64) -> Self {
        Self { shape, radius, size: [0.0, height, 0.0], ..Self::default() }
    }

    /// Sets the position.
    pub fn at(self, position: [f64; 3]) -> Self {
        Self { position, ..self }
    }

    /// Sets the rotation.
    pub fn rotated(self, rotation: [f64; 4]) -> Self {
        Self { rotation, ..self }
    }

    /// What can be judged of part number `index` before it is stored.
    pub(crate) fn check(&self, index: usize) -> Result {
        let Self { shape, rotation, radius, size: [x, y, z], .. } = *self;
        if shape > Self::PRISM {
            return Err(Error::invalid(format_args!("parts[{index}].shape is {shape}, which is no shape")));
        }
        for (name, value) in [("radius", radius), ("size_x", x), ("size_y", y), ("size_z", z)] {
            if value.is_nan() || value < 0.0 {
                return Err(Error::invalid(format_args!("parts[{index}]: {name} is {value:?}: it must be 0 or more")));
            }
        }
        if !is_rotation(rotation) {
            let shown = rotation.into_iter().find(|part| !part.is_finite()).unwrap_or(0.0);
            return Err(Error::invalid(format_args!("parts[{index}].rotation has {shown:?}: {ROTATION_RULE}")));
        }
        Ok(())
    }
}
