//! What the results keep for each sensor.

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// Its place in its layer's roster, once it has one.
    pub rank: Option<u32>,
    pub members: u32,
    /// As published: `members`, unless it is count-only.
    pub count: u32,
}
