//! The settings' defaults, and their fields by name.

use super::*;

pub type Settings = PresenceInterestSettings;

const NO_OVERRIDE: PresenceTiers = PresenceTiers { is_set: 0, ..tiers([0.0; 2], [0; 3]) };

pub const DEFAULTS: Settings = Settings {
    struct_size: size_of::<Settings>() as u32,
    flags: PRESENCE_EXACT_ZEROS,
    radius: 120.0,
    exit_margin: 16.0,
    linger_seconds: 1.0,
    max_radius: 1024.0,
    eval_hz: 4.0,
    cell_size: 64.0,
    subscribe_margin: 32.0,
    region_linger_seconds: 3.0,
    link_linger_seconds: 10.0,
    resync_seconds: 30.0,
    hint_max_distance: 60.0,
    hint_max_hz: 5.0,
    max_focus_speed: 12.0,
    max_travel_per_update: 4.0,
    focus_lead_seconds: 0.5,
    near_radius: 30.0,
    far_radius: 80.0,
    partition_warn_filter_ms: 2.0,
    max_foci: 8,
    max_explicit_per_client: 16,
    far_max_entities: 64,
    mid_divisor: 4,
    far_divisor: 12,
    client_load_radius_cells: 1,
    partition_warn_entities: 2000,
    up_axis: PRESENCE_AXIS_Y,
    high: NO_OVERRIDE,
    low: NO_OVERRIDE,
    background: NO_OVERRIDE,
};

/// The flags of a world whose regions are cubes.
pub const CUBES: u32 = PRESENCE_EXACT_ZEROS | PRESENCE_NOT_PLANAR;

pub const AXES: [u32; 3] = [PRESENCE_AXIS_X, PRESENCE_AXIS_Y, PRESENCE_AXIS_Z];

pub const fn tiers([near_radius, far_radius]: [f64; 2], divisors: [i32; 3]) -> PresenceTiers {
    let [near_divisor, mid_divisor, far_divisor] = divisors;
    PresenceTiers { near_radius, far_radius, near_divisor, mid_divisor, far_divisor, is_set: 1 }
}

/// A field's name, and the way to it.
pub type Named<T> = (&'static str, fn(&mut Settings) -> &mut T);

macro_rules! named {
    ($($field:ident),*) => { [$((stringify!($field), |settings| &mut settings.$field)),*] };
}

pub const REALS: [Named<f64>; 18] = named! {
    radius, exit_margin, linger_seconds, max_radius, eval_hz, cell_size, subscribe_margin, region_linger_seconds,
    link_linger_seconds, resync_seconds, hint_max_distance, hint_max_hz, max_focus_speed, max_travel_per_update,
    focus_lead_seconds, near_radius, far_radius, partition_warn_filter_ms
};

pub const WHOLES: [Named<i32>; 7] = named! {
    max_foci, max_explicit_per_client, far_max_entities, mid_divisor, far_divisor, client_load_radius_cells,
    partition_warn_entities
};

pub const OVERRIDES: [Named<PresenceTiers>; 3] = named! { high, low, background };

pub fn default_of<T: Copy>(field: fn(&mut Settings) -> &mut T) -> T {
    *field(&mut { DEFAULTS })
}

/// The defaults, but for one field.
pub fn defaults_but<T>(field: fn(&mut Settings) -> &mut T, value: T) -> Settings {
    let mut settings = DEFAULTS;
    *field(&mut settings) = value;
    settings
}
