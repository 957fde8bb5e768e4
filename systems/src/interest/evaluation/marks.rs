//! The bits that a desk keeps for a row. The first four are the limits of a scan, in their order.

/// It is within the near band of a focus.
pub const NEAR: u8 = 1;
/// It is within the middle band of a focus, or nearer.
pub const MIDDLE: u8 = 2;
/// It is near enough to enter, or is in wherever it is.
pub const ENTERS: u8 = 4;
/// Likewise, to stay.
pub const STAYS: u8 = 8;
/// It was a member, and has been neither removed nor hidden since. A steady member does not get this.
pub const HELD: u8 = 16;
/// It is to be judged, even if it has no other mark.
pub const NOTED: u8 = 32;
/// It is in the new set. A steady member does not get this.
pub const IN: u8 = 64;
/// As [`HELD`], for the far tier.
pub const FAR: u8 = 128;
