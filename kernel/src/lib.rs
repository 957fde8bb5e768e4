//! Tells a game, every frame, who is near what.
//!
//! A [`World`] holds *humans* (anything whose position is tracked) and *sensors* (spheres and other shapes), each
//! named by a 64-bit id. Set what changed, call [`World::tick`], and read each sensor's count and who entered and left.
//!
//! ```
//! use presence_kernel::{Column, Humans, Layer, Pair, Sensors, World, WorldDef};
//!
//! let mut world = World::new(WorldDef::default())?;
//! let door = Sensors::new(1).first_id(7).positions(&[[0.0, 0.0, 0.0]]).radius(Column::repeat(&5.0));
//! world.set_sensors(Layer::HOST, &door)?;
//! world.set_humans(&Humans::new(2).positions(&[[4.0, 0.0, 0.0], [6.0, 0.0, 0.0]]))?;
//!
//! let tick = world.tick(1.0 / 60.0)?;
//! assert_eq!(tick.counts, [1]);
//! assert_eq!(tick.enters, [Pair { sensor: 7, human: 0 }]);
//! # Ok::<(), presence_kernel::Error>(())
//! ```
//!
//! Results depend on the calls alone: not on the thread count, the instruction set, the platform or the caller's
//! floating-point mode. A call that fails changes nothing. [`World::tick`] states the rules of membership.

// The stages of a tick, in order. Each imports only those above it and the support modules below.
mod input;

mod shapes;

mod tables;

mod space;

mod scan;

mod results;

mod budget;
mod query;
mod tick;

mod snapshot;

mod state;
mod world;

#[doc(hidden)]
pub mod toolkit;

// Support.
mod bounds;
mod clock;
mod error;
mod heap;
mod lanes;
mod parallel;
mod real;
mod stats;
mod storage;

pub use budget::DEFAULT_MAX_PAIRS;
pub use error::{Error, ErrorKind, Result};
pub use input::{Column, ColumnType, Element, Filter, Humans, MAX_ROWS, Queries, Sensors, Shape};
pub use lanes::Simd;
pub use parallel::Jobs;
pub use query::{Bits, Hit, Ids, Segment, SensorState};
pub use results::{Pair, Tick};
pub use scan::left;
pub use shapes::{MAX_PARTS, MAX_VERTICES};
pub use stats::Stats;
pub use tables::{Human, Layer, Sensor};
pub use world::{MAX_THREADS, Precision, World, WorldDef};
