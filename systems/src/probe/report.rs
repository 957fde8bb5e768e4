//! The figures of one line.

/// The figures of one line, before they are rounded. Each names its key.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How many lines have been made, this one included.
    pub line_count: u64,
    /// `t`: the seconds of all ticks.
    pub time: f64,
    /// `pos`: where the pawn stands, unless there is none or it is nowhere.
    pub position: Option<[f64; 3]>,
    /// `cell`: the cell of that place, or zeros.
    pub cell: [i64; 3],
    /// `replicas`: entities held besides the pawn.
    pub replica_count: u32,
    /// `near`: those within the near radius of the pawn.
    pub near_count: u32,
    /// `dmin`: the least distance of one from the pawn, or 0 if none can be measured.
    pub least_distance: f64,
    /// `dmax`: likewise the greatest.
    pub greatest_distance: f64,
    /// `beyond`: those held too far from every focus.
    pub beyond_count: u32,
    /// `dup`: spawns of an id that was already held, in all.
    pub dup_count: u64,
    /// `chunks`: chunks that are loaded.
    pub chunk_count: u32,
    /// `orphans`: replicas that stand in one that is not.
    pub orphan_count: u32,
    /// `carrierless`: passengers whose carrier is not held, and cycles of carriers.
    pub carrierless_count: u32,
    /// `spawns`: in all.
    pub spawn_count: u64,
    /// `despawns`: in all.
    pub despawn_count: u64,
    /// `stuck`: replicas that were beyond or orphans in this line and the two before, and never back in between.
    pub stuck_count: u32,
}
