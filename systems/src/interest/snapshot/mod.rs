//! The section of a snapshot for interest management. `docs/snapshots.md` states the format.

mod records;
mod restore;
mod save;
