//! What interest management and the probe have in common.

/// No pawn, carrier, owner or worker. In a column of a narrower type, that type's largest value means it too.
pub const NO_ID: u64 = u64::MAX;

/// Which way is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the coordinate of the same name")]
pub enum Axis {
    X,
    #[default]
    Y,
    Z,
}
