//! Geometry: what a shape holds, and how far it reaches. It knows nothing of rows, cells or ticks.
//!
//! Each shape has a *measure*, which is the squared distance outside it and negative inside. So one comparison serves
//! for edges, margins and bodies alike. `docs/shapes.md` states every formula, and their order is part of the contract.

mod axes;
mod batch;
mod class;
mod compound;
mod crowd;
mod path;
mod polygon;
mod solid;
mod volume;
mod wireframe;

pub(crate) use axes::Axes;
pub(crate) use batch::{Batch, Item};
pub(crate) use class::Class;
pub(crate) use compound::Compound;
pub use compound::{MAX_PARTS, MAX_VERTICES};
pub(crate) use crowd::{CROWD, Crowd, Levels};
pub(crate) use solid::{Form, Outline};
pub(crate) use volume::{Hull, Placed, Reach, Volume};
pub(crate) use wireframe::{Frame, Pen};
