//! The settings and their defaults.

use crate::conventions::Axis;

/// Which [`Tiers`] an entity has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Priority {
    /// 0 in a column.
    #[default]
    Normal,
    /// 1: updated more often.
    High,
    /// 2: updated less often.
    Low,
    /// 3: updated only when it is near.
    Background,
}

impl Priority {
    pub(crate) const ALL: [Self; 4] = [Self::Normal, Self::High, Self::Low, Self::Background];

    /// The one that has this number in a column.
    pub fn from_number(number: u32) -> Option<Self> {
        Self::ALL.get(number as usize).copied()
    }
}

/// How often the members of one priority are updated. A divisor is once in so many ticks, or 0 for never.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiers {
    /// The edge of the near band, inclusive.
    pub near_radius: f64,
    /// The edge of the middle band, inclusive.
    pub far_radius: f64,
    /// The divisor of the near band.
    pub near_divisor: i32,
    /// The divisor of the middle band.
    pub mid_divisor: i32,
    /// The divisor beyond that.
    pub far_divisor: i32,
}

/// Calls a macro with the names of the [`Settings`] that are numbers. Snapshots hold them in this order.
#[doc(hidden)]
#[macro_export]
macro_rules! with_interest_numbers {
    ($then:ident) => {
        $then! {
            radius, exit_margin, linger_seconds, max_radius, eval_hz, cell_size, subscribe_margin,
            region_linger_seconds, link_linger_seconds, resync_seconds, hint_max_distance, hint_max_hz, max_focus_speed,
            max_travel_per_update, focus_lead_seconds, near_radius, far_radius, partition_warn_filter_ms, max_foci,
            max_explicit_per_client, far_max_entities, mid_divisor, far_divisor, client_load_radius_cells,
            partition_warn_entities
        }
    };
}

macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr,)*) => {
        /// How interest management works. Take the default, and change what you need.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Settings {
            $($(#[$doc])* #[doc = concat!("The default is `", stringify!($default), "`.")] pub $name: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }
    };
}

settings! {
    /// An entity without a radius of its own enters a set within this.
    radius: f64 = 120.0,
    /// A member stays for so much further.
    exit_margin: f64 = 16.0,
    /// And then for so long.
    linger_seconds: f64 = 1.0,
    /// The most that an entity's radius, a focus's half size and the lead count for.
    max_radius: f64 = 1024.0,
    /// Evaluations of each client in a second.
    eval_hz: f64 = 4.0,
    /// The size of a region.
    cell_size: f64 = 64.0,
    /// Whether regions are endless columns, and leads level.
    planar: bool = true,
    /// What that is reckoned by.
    up_axis: Axis = Axis::Y,
    /// Regions are subscribed so much beyond the exit radius.
    subscribe_margin: f64 = 32.0,
    /// How long a region that nobody needs is kept.
    region_linger_seconds: f64 = 3.0,
    /// How long a link to a worker outlasts its last region.
    link_linger_seconds: f64 = 10.0,
    /// From one full list of the regions to the next.
    resync_seconds: f64 = 30.0,
    /// Foci of one client.
    max_foci: i32 = 8,
    /// Explicit ids of one client.
    max_explicit_per_client: i32 = 16,
    /// Entities in one client's far tier.
    far_max_entities: i32 = 64,
    /// How far a clamped hint may be from the pawn.
    hint_max_distance: f64 = 60.0,
    /// The most hints of one client in a second.
    hint_max_hz: f64 = 5.0,
    /// The speed that you expect no focus to pass.
    max_focus_speed: f64 = 12.0,
    /// How far an entity may go between two updates, or 0 for any way.
    max_travel_per_update: f64 = 4.0,
    /// How far ahead of a fast pawn its lead focus is.
    focus_lead_seconds: f64 = 0.5,
    /// The edge of the near band.
    near_radius: f64 = 30.0,
    /// The edge of the middle band.
    far_radius: f64 = 80.0,
    /// The divisor of the middle band, at normal priority.
    mid_divisor: i32 = 4,
    /// The divisor beyond that.
    far_divisor: i32 = 12,
    /// Replaces the tiers of [`Priority::High`].
    high: Option<Tiers> = None,
    /// Replaces the tiers of [`Priority::Low`].
    low: Option<Tiers> = None,
    /// Replaces the tiers of [`Priority::Background`].
    background: Option<Tiers> = None,
    /// The fewest chunks that a client loads on each side of its own.
    client_load_radius_cells: i32 = 1,
    /// A region with more entities is crowded, unless this is 0.
    partition_warn_entities: i32 = 2000,
    /// A tick that spends more milliseconds on interest management is slow, unless this is 0.
    partition_warn_filter_ms: f64 = 2.0,
}
