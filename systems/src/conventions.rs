//! What several systems mean by the same word.

/// An id that names nothing. In a column of a narrower unsigned type, that type's largest value means it too.
pub const NO_ID: u64 = u64::MAX;

/// One of the world's axes, such as the one that points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Axis {
    /// The first coordinate.
    X,
    /// The second coordinate.
    #[default]
    Y,
    /// The third coordinate.
    Z,
}
