//! The spatial order, and the store of who is inside what.
//!
//! A k-d [tree] cuts each realm into [cells] of at most 64 humans. A cell has a *link* to each sensor that might reach
//! into it. Its links lie in [tile]s of 32, with a bit for each of the cell's humans: a sparse, blocked bit matrix.
//!
//! A member's pair is either such a bit or a *loose* pair in a list. Whatever would disturb a bit (a human changing
//! cells, a cell splitting, a sensor's masks changing) first makes the pair loose, and the scan judges loose pairs one
//! by one. So nothing here changes who is a member, and a tick that fails has nothing to undo in this stage.

mod awake;
mod cells;
mod copying;
mod geometry;
mod linking;
mod links;
mod order;
mod paging;
mod rebuild;
mod seating;
mod shifting;
mod split;
mod tile;
mod tree;
mod walks;

pub(crate) use awake::{Awake, Marks};
pub(crate) use cells::{Bodies, Cell, Cells, Loose};
pub(crate) use links::{Head, Line, TileId};
pub(crate) use order::{Scene, Space};
pub(crate) use rebuild::Halt;
pub(crate) use seating::Escape;
pub(crate) use tile::{COLUMNS, GROUP, LANES, Tile, columns_of, first_columns};
pub use tree::CellId;
pub(crate) use tree::{Node, NodeId, Tree};
