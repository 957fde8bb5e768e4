//! Shapes and compound volumes.

use presence_kernel::{Layer, MAX_PARTS, MAX_VERTICES, Shape};

use crate::pointers::{Growing, items, read_struct};
use crate::status::{Failure, Outcome, PRESENCE_LIMIT_EXCEEDED, PresenceStatus};
use crate::world::{PresenceWorld, writing};

/// A shape: all within radius of its position. docs/shapes.md has each shape's exact test.
pub const PRESENCE_SHAPE_SPHERE: u32 = 0;
/// A shape: a box of three sizes above 0, centred on its position.
pub const PRESENCE_SHAPE_BOX: u32 = 1;
/// A shape: all within a radius above 0 of a line along its Y, which is centred on its position.
pub const PRESENCE_SHAPE_CAPSULE: u32 = 2;
/// A shape: a cylinder along its Y, centred on its position, with a radius and a height above 0. An infinite height
/// gives planar distance.
pub const PRESENCE_SHAPE_CYLINDER: u32 = 3;
/// A shape: a cone with its tip at its position, and a flat base along its Y. Its radius and height are from 1e-18
/// to 1e18.
pub const PRESENCE_SHAPE_CONE: u32 = 4;
/// A shape: a simple polygon in its X and Z, with a height above 0 that is centred on its position.
pub const PRESENCE_SHAPE_PRISM: u32 = 5;

/// The most parts of one sensor or query.
pub const PRESENCE_MAX_PARTS: u32 = 65_536;
/// The most vertices of all those parts together.
pub const PRESENCE_MAX_VERTICES: u32 = 32_768;
const _: () = assert!(
    PRESENCE_SHAPE_SPHERE == Shape::SPHERE
        && PRESENCE_SHAPE_BOX == Shape::BOX
        && PRESENCE_SHAPE_CAPSULE == Shape::CAPSULE
        && PRESENCE_SHAPE_CYLINDER == Shape::CYLINDER
        && PRESENCE_SHAPE_CONE == Shape::CONE
        && PRESENCE_SHAPE_PRISM == Shape::PRISM
        && PRESENCE_MAX_PARTS as usize == MAX_PARTS
        && PRESENCE_MAX_VERTICES as usize == MAX_VERTICES
);

/// A part of a sensor, or of a query. In an array of them, each has its struct_size set.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PresenceShape {
    /// sizeof(PresenceShape).
    pub struct_size: u32,
    /// One of PRESENCE_SHAPE_*.
    pub shape: u32,
    /// In the sensor's own frame, or for a query in the world. Within +-1e18.
    pub position: [f64; 3],
    /// Of a sphere, a capsule, a cylinder or a cone's base: above 0. It is never negative or NaN.
    pub radius: f64,
    /// Whole lengths along its own X, Y and Z, never negative or NaN. Only a box uses more than the height, along Y.
    pub size: [f64; 3],
    /// The x, y, z and w of a quaternion of any length, finite and not zero. NULL means no rotation.
    pub rotation: *const f64,
    /// For a prism: an x and a z for each vertex, within +-1e18, in either order around the polygon.
    pub vertices: *const f64,
    /// For a prism: half the length of vertices.
    pub vertex_count: u64,
}

// SAFETY: numbers and raw pointers only, without padding.
unsafe impl Growing for PresenceShape {
    const FIRST_SIZE: usize = 72 + 2 * size_of::<usize>();
}

/// # Safety
/// `parts` must be NULL, or an array of more than `index` shapes whose own arrays are valid during `'a`.
unsafe fn read_shape<'a>(parts: *const PresenceShape, index: usize) -> Outcome<Shape<'a>> {
    // SAFETY: the caller's promise. The host's struct may be larger than ours, so its size is the stride.
    unsafe {
        let stride = read_struct("parts[0]", parts)?.struct_size;
        let part = read_struct(format_args!("parts[{index}]"), parts.byte_add(index * stride as usize))?;
        if part.struct_size != stride {
            let size = part.struct_size;
            return Err(Failure::invalid(format_args!(
                "parts[{index}].struct_size is {size}, but the first is {stride}"
            )));
        }
        let count = if part.shape == PRESENCE_SHAPE_PRISM { part.vertex_count } else { 0 };
        if count > MAX_VERTICES as u64 {
            let message = format_args!("parts[{index}].vertex_count is {count}, but the most is {MAX_VERTICES}");
            return Err(Failure::new(PRESENCE_LIMIT_EXCEEDED, message));
        }
        let mut shape = Shape::default();
        (shape.shape, shape.position, shape.radius, shape.size) = (part.shape, part.position, part.radius, part.size);
        shape.vertices = items(format_args!("parts[{index}].vertices"), part.vertices.cast(), count as usize)?;
        if !part.rotation.is_null() {
            shape.rotation = part.rotation.cast::<[f64; 4]>().read_unaligned();
        }
        Ok(shape)
    }
}

/// Checks an array of shapes, and then gives them one by one.
///
/// # Safety
/// `parts` must be NULL, or an array of `count` shapes that is valid during `'a`, as their own arrays are.
pub(crate) unsafe fn read_shapes<'a>(
    parts: *const PresenceShape,
    count: u32,
) -> Outcome<impl Iterator<Item = Shape<'a>>> {
    if count > PRESENCE_MAX_PARTS {
        let message = format_args!("part_count is {count}, but the most is {MAX_PARTS}");
        return Err(Failure::new(PRESENCE_LIMIT_EXCEEDED, message));
    }
    // SAFETY: the caller's promise.
    let shapes = (0..count as usize).map(move |index| unsafe { read_shape(parts, index) });
    shapes.clone().try_for_each(|shape| shape.map(drop))?;
    Ok(shapes.map(|shape| shape.expect("it was checked")))
}

/// Makes a sensor, which must exist, a compound volume. The parts move and turn with it, replace its own shape and any
/// earlier parts, and act as one: a human is within the sensor while it is within any of them. With no parts, the
/// sensor has its own shape again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn presence_set_parts(
    world: *mut PresenceWorld,
    sensor: u64,
    parts: *const PresenceShape,
    part_count: u32,
) -> PresenceStatus {
    // SAFETY: the crate's contract.
    unsafe {
        writing(world, |presence| {
            Ok(presence.world_mut().set_parts(Layer::HOST, sensor, read_shapes(parts, part_count)?)?)
        })
    }
}
