//! The first step of a tick, which works out the new sets and changes nothing.
//!
//! A thread revises one client at a time at a *desk*, whose heart is a byte of *marks* for each of the kernel's rows.
//! The members are marked, the scan adds what each entity is within, and then nearly every member is settled by that
//! one byte, in the place that it already has. Only the few that change are sorted.

mod context;
mod desk;
mod far;
mod looking;
mod marks;
mod planner;
mod revising;

pub(super) use context::Context;
pub(super) use planner::{Plan, Planner};
