//! The containers of the systems. Each makes room in a step that can fail, and is then changed in steps that cannot.
//!
//! The order of what they hold depends on history, so it must never reach a result.

mod chains;
mod links;
mod lists;
mod pool;
mod state;
mod table;

pub(crate) use chains::Chains;
pub(crate) use links::Links;
pub(crate) use lists::Lists;
pub(crate) use pool::{Pool, Span};
pub(crate) use state::state;
pub(crate) use table::{Id, IdSet, Table};
