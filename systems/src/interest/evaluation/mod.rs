//! The first step of a tick, which works out the new sets and changes nothing that a caller can see.
//!
//! A thread revises one client at a time, at a *desk*. The scan gives a *glimpse* of each cell: the lanes within each
//! of four limits. A member whose bits are as at the last evaluation, in a lane that has not changed hands, is
//! *steady*, and nearly all are. Every other entity in sight gets *marks*, in a byte for each of the kernel's rows, and
//! only those are judged one by one.

mod context;
mod desk;
mod far;
mod judging;
mod looking;
mod marks;
mod planner;
mod revising;
mod turnover;

pub(super) use context::Context;
pub(super) use planner::{Plan, Planner};
pub(super) use turnover::Turnover;
