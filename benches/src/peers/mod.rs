//! Other ways to do the library's job, each written as a careful user of it would.
//!
//! The peers of the sensors need the cargo feature `peers`. That of interest management only needs the grid.

mod grid;
mod index;
pub(crate) mod interest;

#[cfg(feature = "peers")]
mod bvh;
#[cfg(feature = "peers")]
mod kd_tree;
#[cfg(feature = "peers")]
mod outcome;
#[cfg(feature = "peers")]
mod patience;
#[cfg(feature = "peers")]
mod plain_loop;
#[cfg(feature = "peers")]
mod rapier;
#[cfg(feature = "peers")]
mod replay;
#[cfg(feature = "peers")]
mod side;
#[cfg(feature = "peers")]
mod tracker;
#[cfg(feature = "peers")]
mod z_order;

#[cfg(feature = "peers")]
pub use self::{
    replay::{Peer, Replay, measure},
    side::Side,
};
