//! What each client holds, and what a tick is about to change of that.

mod draft;
mod holders;
mod runs;
mod storage;

pub(super) use draft::{Draft, Event, Revision, Scratch, scratch};
pub(super) use holders::{Holders, Holding};
pub(super) use runs::{Beat, Member, merge};
pub(super) use storage::{Clock, Glimpse, Set, Sets};
