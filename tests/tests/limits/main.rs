//! The limits at their full size, and what things cost below them. `.ci/limits` runs each test in a process of its own,
//! under caps on memory and CPU time. `cargo test` leaves them out.

#![allow(unsafe_code)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a call whose pointers are NULL or valid locals")]

#[macro_use]
mod game;

mod churn;
mod exceeded;
mod growth_of_ids;
mod growth_of_systems;
mod growth_of_worlds;
mod meter;

#[global_allocator]
static ALLOCATOR: meter::Weighing = meter::Weighing;
