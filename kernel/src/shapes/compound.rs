//! Shapes that act as one, checked and made ready to test.

use super::axes::Axes;
use super::polygon;
use super::solid::{Edge, Flaw, Form, Outline, Solid};
use crate::bounds::Bounds;
use crate::error::{Error, Result};
use crate::input::Shape;
use crate::real::{Point, Real, is_somewhere};
use crate::storage::{Buffer, mirror, prefetch_all};

/// The most parts of one sensor or query.
pub const MAX_PARTS: usize = 65_536;

/// The most vertices of all those parts together.
pub const MAX_VERTICES: usize = 32_768;

#[derive(Clone, Copy)]
pub(super) struct Part<R> {
    pub form: Form,
    pub solid: Solid<R>,
    pub position: Point<R>,
    /// In the frame of the whole.
    pub extent: Bounds<R>,
    /// Its range of the whole's edges.
    edges: [u32; 2],
}

impl<R: Real> Part<R> {
    /// Checks part number `index`, and appends its edges if it has any.
    pub fn new(index: usize, shape: &Shape<'_>, edges: &mut Buffer<Edge<R>>) -> Result<Self> {
        shape.check(index)?;
        let (form, position) = (Form::new(shape.shape).expect("it was checked"), shape.position.map(R::from_f64));
        if let Some(axis) = (0..3).find(|&axis| !is_somewhere([position[axis]; 3])) {
            let given = shape.position[axis];
            return Err(Error::invalid(format_args!(
                "parts[{index}].position[{axis}] is {given:?}: it must be within ±1e18"
            )));
        }
        let outline = Outline { form, radius: R::from_f64(shape.radius), size: shape.size.map(R::from_f64) };
        // As a part, a sphere needs what a capsule does.
        let strict = Outline { form: if form == Form::Sphere { Form::Capsule } else { form }, ..outline };
        if let Some(Flaw { field, value, rule }) = strict.flaw() {
            return Err(Error::invalid(format_args!(
                "parts[{index}]: {field} is {value:?}: a {form}'s must be {rule}"
            )));
        }
        let (mut solid, first) = (outline.solid(Axes::new(shape.rotation)), edges.len());
        if form == Form::Prism {
            polygon::add_edges(index, shape.vertices, edges)?;
        }
        let own = solid.extent(form, &edges[first..]);
        if form == Form::Prism {
            (solid.lengths[0], solid.lengths[2]) = (own.low[0], own.high[0]);
        }
        let extent = solid.axes.extent(&own).shifted(position);
        Ok(Self { form, solid, position, extent, edges: [first as u32, edges.len() as u32] })
    }
}

/// What a part was made from and no longer has. Snapshots and drawings need it.
#[derive(Clone, Copy)]
struct Given<R> {
    rotation: [f64; 4],
    radius: R,
    size: Point<R>,
}

/// The default has no parts.
#[derive(Default)]
pub(crate) struct Compound<R> {
    pub(super) parts: Buffer<Part<R>>,
    given: Buffer<Given<R>>,
    edges: Buffer<Edge<R>>,
    pub(super) extent: Bounds<R>,
}

mirror!([R: Real] Compound<R> { parts, given, edges, extent });

impl<R: Real> Compound<R> {
    pub fn new<'a>(shapes: impl Iterator<Item = Shape<'a>>) -> Result<Self> {
        let (mut compound, mut vertices) = (Self { extent: Bounds::empty(), ..Self::default() }, 0);
        compound.parts.reserve_exactly(shapes.size_hint().0.min(MAX_PARTS))?;
        compound.given.reserve_exactly(compound.parts.capacity())?;
        for (index, shape) in shapes.enumerate() {
            vertices += if shape.shape == Shape::PRISM { shape.vertices.len() } else { 0 };
            if index == MAX_PARTS {
                return Err(Error::limit(format_args!("there are over {MAX_PARTS} parts, which is the most")));
            }
            if vertices > MAX_VERTICES {
                return Err(Error::limit(format_args!(
                    "parts[{index}] makes {vertices} vertices in all, but the most is {MAX_VERTICES}"
                )));
            }
            let part = Part::new(index, &shape, &mut compound.edges)?;
            compound.extent = compound.extent.union(part.extent);
            compound.parts.push(part)?;
            let (radius, size) = (R::from_f64(shape.radius), shape.size.map(R::from_f64));
            compound.given.push(Given { rotation: shape.rotation, radius, size })?;
        }
        Ok(compound)
    }

    pub fn len(&self) -> usize {
        self.parts.len()
    }

    /// Shapes that would make it again, each with its vertices apart.
    pub fn shapes(&self) -> impl Iterator<Item = (Shape<'static>, impl Iterator<Item = [f64; 2]> + Clone)> {
        self.parts.iter().zip(self.given.iter()).map(|(part, &Given { rotation, radius, size })| {
            let (position, radius, size) = (part.position.map(R::to_f64), radius.to_f64(), size.map(R::to_f64));
            let shape = Shape { shape: part.form as u32, position, rotation, radius, size, vertices: &[] };
            (shape, self.edges_of(part).iter().map(|edge| edge.start.map(R::to_f64)))
        })
    }

    /// Starts loading its first few parts and edges.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch_all(&self.parts[..self.parts.len().min(4)]);
        prefetch_all(&self.edges[..self.edges.len().min(16)]);
    }

    /// Bit for bit, as a snapshot would have them.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.parts.iter().map(|part| part.edges).eq(other.parts.iter().map(|part| part.edges))
            && self.numbers().map(f64::to_bits).eq(other.numbers().map(f64::to_bits))
    }

    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.shapes().flat_map(|(Shape { shape, position, rotation, radius, size, .. }, vertices)| {
            [shape.into(), radius].into_iter().chain(position).chain(rotation).chain(size).chain(vertices.flatten())
        })
    }

    /// Takes on another's parts, in its own memory if they fit.
    pub fn replace(&mut self, other: Self) {
        self.parts.replace(other.parts);
        self.given.replace(other.given);
        self.edges.replace(other.edges);
        self.extent = other.extent;
    }

    /// The form of its first part that cannot be swept.
    pub fn unsweepable(&self) -> Option<Form> {
        self.parts.iter().map(|part| part.form).find(|form| !form.can_sweep())
    }

    #[inline(always)]
    pub(super) fn edges_of(&self, part: &Part<R>) -> &[Edge<R>] {
        &self.edges[part.edges[0] as usize..part.edges[1] as usize]
    }

    pub fn bytes(&self) -> usize {
        self.parts.bytes() + self.given.bytes() + self.edges.bytes()
    }
}
