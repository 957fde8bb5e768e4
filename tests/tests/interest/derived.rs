//! The values that follow from settings.

use super::*;
use crate::settings::{AXES, CUBES, OVERRIDES, defaults_but};

fn derive(settings: Settings, cell: f64, margin: i32) -> PresenceInterestDerived {
    output(sized!(PresenceInterestDerived), |out| unsafe { presence_interest_derive(&settings, cell, margin, out) })
}

fn lead_offset(settings: Settings, velocity: [f64; 3]) -> [f64; 3] {
    output([NAN; 3], |out| unsafe { presence_interest_lead_offset(&settings, velocity.as_ptr(), out.cast()) })
}

fn tiers_for(settings: Settings, priority: u32) -> PresenceTiers {
    output(PresenceTiers::default(), |out| unsafe { presence_interest_tiers_for(&settings, priority, out) })
}

fn cap(settings: Settings, divisor: i32, speed: f64, tick: f64) -> i32 {
    output(-77, |out| unsafe { presence_interest_cap_for_speed(&settings, divisor, speed, tick, out) })
}

#[test]
fn the_defaults_give_the_figures_of_the_manual() {
    let expected = sized!(PresenceInterestDerived, exit_radius: 136.0, subscribe_radius: 168.0, eval_interval: 0.25,
        near_cells: 3, chunk_ring: 3, chunk_load_lead_seconds: 41.0 / 12.0, is_lead_short: 1, max_container_rows: 392);
    assert_eq!([DEFAULTS, sized!(Settings)].map(|settings| derive(settings, 64.0, 0)), [expected; 2]);
}

#[test]
fn values_follow_from_the_corrected_settings() {
    let given = Settings { radius: 100.0, exit_margin: NAN, eval_hz: 2.0, subscribe_margin: 1.0, ..DEFAULTS };
    let derived = derive(given, 64.0, 0);
    assert_eq!([derived.exit_radius, derived.subscribe_radius, derived.eval_interval], [116.0, 122.0, 0.5]);
    assert_eq!(lead_offset(Settings { focus_lead_seconds: NAN, ..DEFAULTS }, [40.0, 0.0, 0.0]), [20.0, 0.0, 0.0]);
    assert_eq!(tiers_for(Settings { mid_divisor: 0, radius: 50.0, ..DEFAULTS }, 0), tiers([30.0, 50.0], [1, 1, 12]));
    assert_eq!(cap(Settings { max_travel_per_update: NAN, ..DEFAULTS }, 12, 1.0, 1.0), 4);
}

#[test]
fn the_near_cells_cover_the_reach_and_the_load_radius() {
    let cells = [151.0, 150.9, 10.0, 0.0, -5.0].map(|cell| derive(DEFAULTS, cell, 0).near_cells);
    assert_eq!(cells, [1, 2, 16, 1, 1]);
    let loading = |client_load_radius_cells| Settings { client_load_radius_cells, ..DEFAULTS };
    assert_eq!([derive(loading(7), 64.0, 0).near_cells, derive(loading(-3), 0.0, 0).near_cells], [7, 0]);
}

#[test]
fn only_a_positive_margin_widens_the_ring() {
    assert_eq!([-2, 0, 2].map(|margin| derive(DEFAULTS, 64.0, margin).chunk_ring), [3, 3, 5]);
}

#[test]
fn whole_numbers_stop_at_the_largest_int32() {
    let (tiny, wide, most) = (derive(DEFAULTS, 1e-300, 5), derive(DEFAULTS, 64.0, i32::MAX), i32::MAX as u32);
    assert_eq!([tiny.near_cells, tiny.chunk_ring, wide.chunk_ring], [most; 3]);
    assert_eq!((tiny.max_container_rows, tiny.chunk_load_lead_seconds), (4096, 0.0));
}

#[test]
fn a_chunk_has_what_the_ring_exceeds_the_reach_by_to_load_and_under_four_seconds_is_short() {
    let lead = |settings, cell, margin| {
        let derived = derive(settings, cell, margin);
        (derived.chunk_load_lead_seconds, derived.is_lead_short)
    };
    assert_eq!(lead(DEFAULTS, 64.0, 1), (8.75, 0));
    assert_eq!([199.0, 196.0, 151.0].map(|cell| lead(DEFAULTS, cell, 0)), [(4.0, 0), (3.75, 1), (0.0, 1)]);
    assert_eq!([0.0, -1.0].map(|cell| lead(DEFAULTS, cell, 0)), [(INF, 0); 2]);
    assert_eq!([0.0, -1.0].map(|it| lead(Settings { max_focus_speed: it, ..DEFAULTS }, 64.0, 0)), [(INF, 0); 2]);
}

#[test]
fn container_rows_are_a_square_or_a_cube_for_each_focus_from_64_to_4096() {
    let rows = |flags, max_foci| derive(Settings { flags, max_foci, ..DEFAULTS }, 64.0, 9).max_container_rows;
    assert_eq!([1, 2, 83, 84, i32::MAX].map(|foci| rows(DEFAULTS.flags, foci)), [64, 98, 4067, 4096, 4096]);
    assert_eq!(rows(CUBES, 8), 2744);
}

#[test]
fn the_lead_is_level_in_a_planar_world_whichever_axis_is_up() {
    let lead = |flags, up_axis| lead_offset(Settings { flags, up_axis, ..DEFAULTS }, [40.0, -60.0, 80.0]);
    assert_eq!(AXES.map(|up| lead(DEFAULTS.flags, up)), [[0.0, -30.0, 40.0], [20.0, 0.0, 40.0], [20.0, -30.0, 0.0]]);
    assert_eq!(AXES.map(|up| lead(CUBES, up)), [[20.0, -30.0, 40.0]; 3]);
}

#[test]
fn the_lead_is_zero_unless_longer_than_the_exit_margin_and_is_cut_to_the_max_radius() {
    assert_eq!(lead_offset(DEFAULTS, [32.0, 900.0, 0.0]), [0.0; 3]);
    assert_eq!(lead_offset(DEFAULTS, [0.0, 0.0, -32.5]), [0.0, 0.0, -16.25]);
    for scale in [1e3, 1e150, 1e300] {
        let miss = minus(lead_offset(DEFAULTS, [3.0 * scale, 0.0, -4.0 * scale]), [614.4, 0.0, -819.2]);
        assert!(dot(miss, miss) < 1e-20, "{miss:?} at {scale:e}");
    }
}

#[test]
fn each_priority_has_its_divisors() {
    let priorities =
        [PRESENCE_PRIORITY_NORMAL, PRESENCE_PRIORITY_HIGH, PRESENCE_PRIORITY_LOW, PRESENCE_PRIORITY_BACKGROUND];
    let by_default = [[1, 4, 12], [1, 1, 4], [4, 12, 12], [4, 0, 0]].map(|it| tiers([30.0, 80.0], it));
    assert_eq!(priorities.map(|priority| tiers_for(DEFAULTS, priority)), by_default);
    let settings = Settings { near_radius: 5.0, far_radius: 9.0, mid_divisor: 3, far_divisor: 7, ..DEFAULTS };
    let expected = [[1, 3, 7], [1, 1, 3], [3, 7, 7], [3, 0, 0]].map(|it| tiers([5.0, 9.0], it));
    assert_eq!(priorities.map(|priority| tiers_for(settings, priority)), expected);
}

#[test]
fn an_override_replaces_the_radii_and_divisors_of_its_priority_alone() {
    let replacement = tiers([0.0, 7.0], [5, 0, 2]);
    for (overridden, (_, field)) in (1..).zip(OVERRIDES) {
        for priority in 0..4 {
            let expected = if priority == overridden { replacement } else { tiers_for(DEFAULTS, priority) };
            assert_eq!(tiers_for(defaults_but(field, replacement), priority), expected);
        }
    }
}

#[test]
fn speed_lowers_a_divisor_but_not_below_one() {
    let speeds = [1e-300, 20.0, 20.1, 60.0, 120.0, 121.0, 1e9, INF];
    assert_eq!(speeds.map(|speed| cap(DEFAULTS, 12, speed, 1.0 / 60.0)), [12, 12, 11, 4, 2, 1, 1, 1]);
    assert_eq!([1.00002, 1.00003].map(|speed| cap(DEFAULTS, 12, speed, 1.0)), [4, 3]);
}

#[test]
fn the_cap_leaves_a_divisor_of_at_most_one_alone_and_needs_three_positive_inputs() {
    assert_eq!([-3, 0, 1].map(|divisor| cap(DEFAULTS, divisor, 1e9, 1.0)), [-3, 0, 1]);
    for value in [0.0, -1.0, NAN] {
        assert_eq!(
            [cap(DEFAULTS, 12, value, 1.0), cap(DEFAULTS, 12, 1e9, value), cap(DEFAULTS, 12, value, value)],
            [12; 3]
        );
    }
    assert_eq!(cap(Settings { max_travel_per_update: 0.0, ..DEFAULTS }, 12, 1e9, 1.0), 12);
}
