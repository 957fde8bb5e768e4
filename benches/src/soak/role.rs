//! What kinds of entities a land has, and in what shares.

use presence::*;

/// The access bit of most entities.
pub(super) const PUBLIC: u8 = 1;
/// That of the others, which only staff are authorised for.
const HIDDEN: u8 = 2;

/// The mix of roles repeats after so many entities.
pub(super) const MIX: usize = 100;

/// So many are always relevant, in a world of any size.
const BEACONS: usize = 3;

/// What stays the same when an entity is replaced.
#[derive(Clone, Copy, Debug)]
pub(super) struct Role {
    pub access: u8,
    pub radius: f32,
    pub far_tier_radius: f32,
    pub priority: u32,
    pub flags: u32,
    /// It keeps a speed between 0 and this.
    pub top_speed: f32,
    /// How many rows before its own its carrier is.
    pub aboard: Option<usize>,
    /// Whether bots may board it.
    pub is_vessel: bool,
}

impl Role {
    pub const WALKER: Self = Self {
        access: PUBLIC,
        radius: 0.0,
        far_tier_radius: 0.0,
        priority: PRESENCE_PRIORITY_NORMAL,
        flags: 0,
        top_speed: 6.0,
        aboard: None,
        is_vessel: false,
    };

    pub fn of(row: usize) -> Self {
        let (walker, still) = (Self::WALKER, Self { top_speed: 0.0, ..Self::WALKER });
        match row % MIX {
            // A ship, which may be fast enough for a lead focus, its crew, a stowaway, and a boat with one aboard.
            0 => Self { top_speed: 50.0, is_vessel: true, ..walker },
            nth @ (1 | 2) => Self { aboard: Some(nth), ..still },
            3 => Self { aboard: Some(3), access: HIDDEN, ..still },
            4 => Self { aboard: Some(4), is_vessel: true, ..still },
            5 => Self { aboard: Some(1), ..still },
            6 => Self { radius: 200.0, ..walker },
            7 => Self { radius: 40.0, ..walker },
            8 => Self { far_tier_radius: 300.0, ..walker },
            9 if row / MIX < BEACONS => Self { flags: PRESENCE_ENTITY_ALWAYS, ..walker },
            10..15 => Self { access: HIDDEN, ..walker },
            15..20 => Self { priority: PRESENCE_PRIORITY_HIGH, ..walker },
            20..25 => Self { priority: PRESENCE_PRIORITY_LOW, ..walker },
            // Props. Beyond the near band they get no updates, so no client could know where one that moved is.
            25..30 => Self { priority: PRESENCE_PRIORITY_BACKGROUND, ..still },
            _ => walker,
        }
    }
}
