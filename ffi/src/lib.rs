//! libpresence: the C ABI of Presence. `include/presence.h` is generated from this crate, comments and all.
//!
//! Each exported function checks its arguments, converts them, and calls the kernel. Rust programs should use
//! `presence-kernel` or `presence-systems` instead.
//!
//! # Safety
//! One contract holds for every function. A pointer is NULL or valid for what its type and counts say, a world or
//! a probe comes from [`presence_world_create`] or [`presence_probe_create`] and has not been destroyed, an output
//! overlaps no other argument, and nothing else changes an argument during the call.

#![allow(unsafe_code)]
#![allow(clippy::missing_safety_doc, reason = "the contract is stated once, above")]

// In the order of the header, where the first line of each module is its title.
mod status;

mod pointers;

mod handle;

mod columns;

mod conventions;

mod allocator;

mod jobs;

mod veto;

mod world;

mod humans;

mod sensors;

mod shapes;

mod tick;

mod guests;

mod members;

mod bits;

mod queries;

mod snapshots;

mod shift;

mod draw;

mod stats;

mod devices;

mod ports;

mod reactions;

mod volumes;

mod actions;

mod senses;

mod safe_zones;

mod interest_settings;

mod interest_derived;

mod interest;

mod interest_lists;

mod regions;

mod probe;

mod probe_input;

mod probe_report;

pub use actions::*;
pub use allocator::*;
pub use bits::*;
pub use columns::*;
pub use conventions::*;
pub use devices::*;
pub use draw::*;
pub use guests::*;
pub use humans::*;
pub use interest::*;
pub use interest_derived::*;
pub use interest_lists::*;
pub use interest_settings::*;
pub use jobs::*;
pub use members::*;
pub use ports::*;
pub use probe::*;
pub use probe_input::*;
pub use probe_report::*;
pub use queries::*;
pub use reactions::*;
pub use regions::*;
pub use safe_zones::*;
pub use senses::*;
pub use sensors::*;
pub use shapes::*;
pub use shift::*;
pub use snapshots::*;
pub use stats::*;
pub use status::*;
pub use tick::*;
pub use veto::*;
pub use volumes::*;
pub use world::*;
