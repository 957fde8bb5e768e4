//! The model's validation, and what follows from settings.

use super::*;
use crate::settings::{OVERRIDES, REALS, WHOLES, default_of};

/// The field and severity of each.
#[derive(Default)]
struct Issues(Vec<(String, u32)>);

impl Issues {
    fn mend<T: Copy>(&mut self, name: &str, field: &mut T, is_wrong: impl Fn(T) -> bool, with: T, severity: u32) {
        if is_wrong(*field) {
            *field = with;
            self.0.push((name.to_owned(), severity));
        }
    }

    fn at_least<T: Copy + PartialOrd>(&mut self, name: &str, field: &mut T, least: T) {
        self.mend(name, field, |value| value < least, least, PRESENCE_SEVERITY_WARNING);
    }

    fn positive(&mut self, name: &str, field: &mut f64, default: f64, severity: u32) {
        self.mend(name, field, |value| value <= 0.0, default, severity);
    }

    fn finite(&mut self, name: &str, field: &mut f64, default: f64) {
        self.mend(name, field, |value| !value.is_finite(), default, PRESENCE_SEVERITY_WARNING);
    }

    fn radii(&mut self, prefix: &str, near: &mut f64, far: &mut f64, radius: f64) {
        self.at_least(&format!("{prefix}near_radius"), near, 0.0);
        self.at_least(&format!("{prefix}far_radius"), far, *near);
        self.mend(&format!("{prefix}far_radius"), far, |far| far > radius, radius, PRESENCE_SEVERITY_WARNING);
        *near = near.min(radius);
    }
}

/// Settings as they are given back: with exact zeros, a named axis, and nothing in an override that is not set.
fn spelled_out(given: &Settings) -> Settings {
    let mut it = *given;
    if it.flags & PRESENCE_EXACT_ZEROS == 0 {
        for (_, field) in REALS {
            *field(&mut it) = if *field(&mut it) == 0.0 { default_of(field) } else { *field(&mut it) };
        }
        for (_, field) in WHOLES {
            *field(&mut it) = if *field(&mut it) == 0 { default_of(field) } else { *field(&mut it) };
        }
    }
    for (_, field) in OVERRIDES {
        *field(&mut it) = if field(&mut it).is_set == 0 { default_of(field) } else { *field(&mut it) };
    }
    let up_axis = if it.up_axis == 0 { PRESENCE_AXIS_Y } else { it.up_axis };
    Settings { flags: it.flags | PRESENCE_EXACT_ZEROS, up_axis, ..it }
}

pub fn validate(given: &Settings, world_cell: f64, ghost_band: f64) -> (Settings, Vec<(String, u32)>) {
    let (mut it, mut issues) = (spelled_out(given), Issues::default());
    for (name, field) in REALS {
        issues.finite(name, field(&mut it), default_of(field));
    }
    for (name, field) in OVERRIDES {
        issues.finite(&format!("{name}.near_radius"), &mut field(&mut it).near_radius, 30.0);
        issues.finite(&format!("{name}.far_radius"), &mut field(&mut it).far_radius, 80.0);
    }
    issues.positive("radius", &mut it.radius, 120.0, PRESENCE_SEVERITY_ERROR);
    issues.at_least("max_radius", &mut it.max_radius, it.radius);
    issues.positive("exit_margin", &mut it.exit_margin, 16.0, PRESENCE_SEVERITY_WARNING);
    issues.at_least("linger_seconds", &mut it.linger_seconds, 0.0);
    issues.positive("eval_hz", &mut it.eval_hz, 4.0, PRESENCE_SEVERITY_WARNING);
    issues.positive("cell_size", &mut it.cell_size, 64.0, PRESENCE_SEVERITY_ERROR);
    if world_cell > 0.0 {
        let even = world_cell / (world_cell / it.cell_size + 0.5).floor().max(1.0);
        issues.mend("cell_size", &mut it.cell_size, |size| (size - even).abs() > 1e-4, even, PRESENCE_SEVERITY_WARNING);
    }
    issues.0.extend((it.cell_size <= ghost_band).then(|| ("cell_size".to_owned(), PRESENCE_SEVERITY_WARNING)));
    issues.radii("", &mut it.near_radius, &mut it.far_radius, it.radius);
    issues.at_least("mid_divisor", &mut it.mid_divisor, 1);
    issues.at_least("far_divisor", &mut it.far_divisor, 1);
    for (name, field) in OVERRIDES {
        let (radius, tiers) = (it.radius, field(&mut it));
        issues.radii(&format!("{name}."), &mut tiers.near_radius, &mut tiers.far_radius, radius);
        issues.mend(
            &format!("{name}.near_divisor"),
            &mut tiers.near_divisor,
            |it| it < 0,
            1,
            PRESENCE_SEVERITY_WARNING,
        );
        issues.at_least(&format!("{name}.mid_divisor"), &mut tiers.mid_divisor, 0);
        issues.at_least(&format!("{name}.far_divisor"), &mut tiers.far_divisor, 0);
    }
    if it.max_focus_speed > 0.0 {
        issues.at_least("subscribe_margin", &mut it.subscribe_margin, it.max_focus_speed / it.eval_hz);
    }
    issues.at_least("region_linger_seconds", &mut it.region_linger_seconds, 0.0);
    issues.at_least("link_linger_seconds", &mut it.link_linger_seconds, 0.0);
    issues.positive("resync_seconds", &mut it.resync_seconds, 30.0, PRESENCE_SEVERITY_WARNING);
    issues.at_least("max_foci", &mut it.max_foci, 1);
    issues.at_least("max_explicit_per_client", &mut it.max_explicit_per_client, 0);
    issues.at_least("far_max_entities", &mut it.far_max_entities, 0);
    issues.at_least("max_travel_per_update", &mut it.max_travel_per_update, 0.0);
    issues.at_least("focus_lead_seconds", &mut it.focus_lead_seconds, 0.0);
    issues.at_least("hint_max_distance", &mut it.hint_max_distance, 0.0);
    issues.at_least("hint_max_hz", &mut it.hint_max_hz, 0.0);
    if world_cell > 0.0 {
        let least = ((it.radius + it.exit_margin) / world_cell).ceil() as i32;
        issues.at_least("client_load_radius_cells", &mut it.client_load_radius_cells, least);
    }
    it.partition_warn_entities = it.partition_warn_entities.max(0);
    it.partition_warn_filter_ms = it.partition_warn_filter_ms.max(0.0);
    (it, issues.0)
}

/// Whether an axis is the up axis of a planar world.
pub fn is_flat(settings: &Settings, axis: usize) -> bool {
    settings.flags & PRESENCE_NOT_PLANAR == 0 && settings.up_axis == crate::settings::AXES[axis]
}

pub fn lead_offset(settings: &Settings, velocity: [f64; 3]) -> [f64; 3] {
    let along = |axis| if is_flat(settings, axis) { 0.0 } else { velocity[axis] * settings.focus_lead_seconds };
    let offset = [0, 1, 2].map(along);
    let length = dot(offset, offset).sqrt();
    if length <= settings.exit_margin {
        return [0.0; 3];
    }
    offset.map(|along| along * (settings.max_radius / length).min(1.0))
}

pub fn tiers_for(settings: &Settings, priority: u32) -> PresenceTiers {
    let (mid, far) = (settings.mid_divisor, settings.far_divisor);
    let (replacement, divisors) = match priority {
        PRESENCE_PRIORITY_HIGH => (settings.high, [1, 1, mid]),
        PRESENCE_PRIORITY_LOW => (settings.low, [mid, far, far]),
        PRESENCE_PRIORITY_BACKGROUND => (settings.background, [mid, 0, 0]),
        _ => (PresenceTiers::default(), [1, mid, far]),
    };
    if replacement.is_set == 1 { replacement } else { tiers([settings.near_radius, settings.far_radius], divisors) }
}

pub fn cap_for_speed(settings: &Settings, divisor: i32, speed: f64, tick: f64) -> i32 {
    let travel = settings.max_travel_per_update;
    let applies = divisor > 1 && travel > 0.0 && speed > 0.0 && tick > 0.0;
    if applies { divisor.min(((travel / (speed * tick) + 1e-4).floor() as i32).max(1)) } else { divisor }
}
