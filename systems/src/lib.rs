//! What a host's world is: one kernel [`World`](presence_kernel::World), and the game systems that share its humans.
//!
//! ```
//! use presence_kernel::{Column, Humans, WorldDef};
//! use presence_systems::Presence;
//! use presence_systems::devices::Devices;
//!
//! let mut presence = Presence::new(WorldDef::default())?;
//! presence.devices_mut().set(&Devices::new(1).first_id(7).x(&[0.0]).setting(Column::repeat(&5_u8)))?;
//! presence.world_mut().set_humans(&Humans::new(2).x(&[4.0, 6.0]))?;
//!
//! presence.tick(1.0 / 60.0)?;
//! let change = presence.devices().last_tick().changes[0];
//! assert_eq!((change.device, change.quantity), (7, 1));
//! # Ok::<(), presence_kernel::Error>(())
//! ```
//!
//! Each system has its own ids, and keeps its sensors in layers of its own. Each is read through a view, as in
//! [`Presence::devices`], and changed through another, as in [`Presence::devices_mut`]. Its rows are built as the
//! kernel's [`Humans`](presence_kernel::Humans) are.

#![forbid(unsafe_code)]

// Each imports only those above it, and no system imports another.
mod conventions;
mod time;
mod vectors;

mod store;

mod input;
mod layers;

pub mod devices;
pub mod interest;
pub mod probe;
pub mod reactions;
pub mod senses;

mod systems;

mod presence;

pub use conventions::{Axis, NO_ID};
pub use presence::Presence;
