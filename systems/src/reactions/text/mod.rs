//! The one place that reads the tags that designers type.

mod cursor;
mod grammar;
mod key;

pub(super) use cursor::Cursor;
pub use cursor::{MAX_NAME, MAX_TEXT};
pub use grammar::{MAX_GATES, MAX_TAGS, key_of};
pub(super) use grammar::{Name, Tag, Target};
