//! The settings' defaults, and each rule that corrects them.

use std::ffi::{CStr, c_char};

use presence_tests::Random;

use super::*;
use crate::settings::{CUBES, OVERRIDES, REALS, WHOLES, default_of, defaults_but};

const WARNING: u32 = PRESENCE_SEVERITY_WARNING;
const ERROR: u32 = PRESENCE_SEVERITY_ERROR;
const BLANK: PresenceIssue = PresenceIssue { severity: 0, field: [1; 36], message: [1; 160] };

fn text(letters: &[c_char]) -> String {
    let bytes = Vec::from_iter(letters.iter().map(|&letter| letter as u8));
    CStr::from_bytes_until_nul(&bytes).unwrap().to_str().unwrap().to_owned()
}

fn validate_in_full(given: &Settings, world_cell: f64, ghost_band: f64) -> (Settings, Vec<PresenceIssue>) {
    let (mut used, mut issues) = (sized!(Settings), vec![BLANK; 100]);
    let count = output(!0, |count| unsafe {
        presence_interest_validate(given, world_cell, ghost_band, &mut used, issues.as_mut_ptr(), 100, count)
    });
    assert!(issues.drain(count as usize..).all(|issue| issue.severity == 0), "it wrote past its count");
    assert!(issues.iter().all(|issue| (10..159).contains(&text(&issue.message).len())), "a message is empty or cut");
    (used, issues)
}

/// The settings that would be used, and the field and severity of each issue. Both must be as in the model.
#[track_caller]
fn validate(given: &Settings, world_cell: f64, ghost_band: f64) -> (Settings, Vec<(String, u32)>) {
    let (used, issues) = validate_in_full(given, world_cell, ghost_band);
    let found = (used, issues.iter().map(|issue| (text(&issue.field), issue.severity)).collect());
    assert_eq!(
        found,
        model::settings::validate(given, world_cell, ghost_band),
        "{given:?}, {world_cell}, {ghost_band}"
    );
    found
}

/// `world` is its cell and its ghost band.
#[track_caller]
fn becomes_in(world: [f64; 2], given: Settings, used: Settings, warnings: &[&str]) {
    let warnings = warnings.iter().map(|&field| (field.to_owned(), WARNING)).collect();
    assert_eq!(validate(&given, world[0], world[1]), (used, warnings));
}

#[track_caller]
fn becomes(given: Settings, used: Settings, warnings: &[&str]) {
    becomes_in([0.0; 2], given, used, warnings);
}

/// Expects each wrong value of one field to be replaced with a warning, and the least good one to pass.
#[track_caller]
fn is_mended<T: Copy>(fields: &[settings::Named<T>], name: &str, wrong: &[T], with: T, good: T) {
    let field = fields.iter().find(|it| it.0 == name).unwrap().1;
    wrong.iter().for_each(|&value| becomes(defaults_but(field, value), defaults_but(field, with), &[name]));
    becomes(defaults_but(field, good), defaults_but(field, good), &[]);
}

#[test]
fn the_defaults_are_those_of_the_manual_and_have_no_issue() {
    assert_eq!(output(sized!(Settings), |out| unsafe { presence_interest_default_settings(out) }), DEFAULTS);
    assert_eq!(lists::settings_in_use(&lone_world(Precision::F32)), DEFAULTS);
    becomes(DEFAULTS, DEFAULTS, &[]);
}

#[test]
fn a_zero_means_the_default_unless_zeros_are_exact() {
    becomes(sized!(Settings), DEFAULTS, &[]);
    becomes(sized!(Settings, linger_seconds: -0.0), DEFAULTS, &[]);
    let given = sized!(Settings, radius: 200.0, max_foci: 3, up_axis: PRESENCE_AXIS_Z, flags: PRESENCE_NOT_PLANAR);
    becomes(given, Settings { radius: 200.0, max_foci: 3, up_axis: PRESENCE_AXIS_Z, flags: CUBES, ..DEFAULTS }, &[]);
    becomes(NO_LINGER, NO_LINGER, &[]);
}

#[test]
fn a_value_that_is_not_finite_becomes_its_default_with_a_warning() {
    for value in [NAN, INF, -INF] {
        for (name, field) in REALS {
            becomes(defaults_but(field, value), DEFAULTS, &[name]);
        }
        for (name, field) in OVERRIDES {
            let with = |radii| defaults_but(field, tiers(radii, [1, 2, 3]));
            becomes(with([value, 50.0]), with([30.0, 50.0]), &[&format!("{name}.near_radius")]);
            becomes(with([5.0, value]), with([5.0, 80.0]), &[&format!("{name}.far_radius")]);
        }
    }
}

#[test]
fn the_default_that_replaces_a_nan_is_subject_to_the_other_rules() {
    let given = Settings { radius: 2000.0, max_radius: NAN, ..DEFAULTS };
    becomes(given, Settings { max_radius: 2000.0, ..given }, &["max_radius", "max_radius"]);
}

#[test]
fn a_radius_or_cell_size_that_is_not_above_zero_is_an_error() {
    for value in [0.0, -1.0] {
        let (radius, cell) = (Settings { radius: value, ..DEFAULTS }, Settings { cell_size: value, ..DEFAULTS });
        assert_eq!(validate(&radius, 0.0, 0.0), (DEFAULTS, vec![("radius".into(), ERROR)]));
        assert_eq!(validate(&cell, 0.0, 0.0), (DEFAULTS, vec![("cell_size".into(), ERROR)]));
    }
}

#[test]
fn a_value_beyond_its_own_bound_is_replaced_with_a_warning() {
    is_mended(&REALS, "max_radius", &[119.0, 0.0, -1.0], 120.0, 120.0);
    is_mended(&REALS, "exit_margin", &[0.0, -1.0], 16.0, 1e-9);
    is_mended(&REALS, "eval_hz", &[0.0, -1.0], 4.0, 0.5);
    is_mended(&REALS, "resync_seconds", &[0.0, -1.0], 30.0, 1e-9);
    let lingers = ["linger_seconds", "region_linger_seconds", "link_linger_seconds"];
    let others = ["near_radius", "max_travel_per_update", "focus_lead_seconds", "hint_max_distance", "hint_max_hz"];
    lingers.into_iter().chain(others).for_each(|name| is_mended(&REALS, name, &[-1e-9, -5.0], 0.0, 0.0));
    for name in ["mid_divisor", "far_divisor", "max_foci"] {
        is_mended(&WHOLES, name, &[0, -1, i32::MIN], 1, 1);
    }
    for name in ["max_explicit_per_client", "far_max_entities"] {
        is_mended(&WHOLES, name, &[-1, i32::MIN], 0, 0);
    }
}

#[test]
fn the_cell_size_divides_the_worlds_cell_and_halves_round_up() {
    let with = |cell_size| Settings { cell_size, client_load_radius_cells: 9, ..DEFAULTS };
    for (world_cell, given, used) in [(100.0, 64.0, 50.0), (100.0, 40.0, 100.0 / 3.0), (96.0, 64.0, 48.0)] {
        becomes_in([world_cell, 0.0], with(given), with(used), &["cell_size"]);
    }
    becomes_in([20.0, 0.0], with(64.0), with(20.0), &["cell_size"]);
    becomes_in([128.0, 0.0], with(64.00009), with(64.00009), &[]);
    becomes_in([128.0, 0.0], with(64.00011), with(64.0), &["cell_size"]);
}

#[test]
fn a_ghost_band_as_wide_as_the_corrected_cell_is_only_a_warning() {
    becomes_in([0.0, 63.9], DEFAULTS, DEFAULTS, &[]);
    becomes_in([0.0, 64.0], DEFAULTS, DEFAULTS, &["cell_size"]);
    becomes_in([200.0, 65.0], DEFAULTS, Settings { cell_size: 200.0 / 3.0, ..DEFAULTS }, &["cell_size"]);
    becomes_in([180.0, 61.0], DEFAULTS, Settings { cell_size: 60.0, ..DEFAULTS }, &["cell_size", "cell_size"]);
}

#[test]
fn the_radii_of_the_bands_ascend_up_to_the_radius_in_overrides_too() {
    let cases: [([f64; 2], [f64; 2], &[&str]); 6] = [
        ([120.0, 120.0], [120.0, 120.0], &[]),
        ([50.0, 40.0], [50.0, 50.0], &["far_radius"]),
        ([-5.0, -1.0], [0.0, 0.0], &["near_radius", "far_radius"]),
        ([30.0, 121.0], [30.0, 120.0], &["far_radius"]),
        ([130.0, 140.0], [120.0, 120.0], &["far_radius"]),
        ([130.0, 80.0], [120.0, 120.0], &["far_radius", "far_radius"]),
    ];
    for (given, used, warnings) in cases {
        let with = |[near_radius, far_radius]: [f64; 2]| Settings { near_radius, far_radius, ..DEFAULTS };
        becomes(with(given), with(used), warnings);
        for (name, field) in OVERRIDES {
            let [given, used] = [given, used].map(|radii| defaults_but(field, tiers(radii, [1, 2, 3])));
            let warnings = Vec::from_iter(warnings.iter().map(|it| format!("{name}.{it}")));
            becomes(given, used, &Vec::from_iter(warnings.iter().map(String::as_str)));
        }
    }
}

#[test]
fn a_negative_divisor_of_an_override_becomes_one_if_near_and_otherwise_zero() {
    let with = |divisors| Settings { low: tiers([1.0, 2.0], divisors), ..DEFAULTS };
    becomes(with([-1; 3]), with([1, 0, 0]), &["low.near_divisor", "low.mid_divisor", "low.far_divisor"]);
    becomes(with([0; 3]), with([0; 3]), &[]);
}

#[test]
fn an_override_that_is_not_set_is_not_looked_at() {
    becomes(Settings { high: PresenceTiers { is_set: 0, ..tiers([NAN, -1.0], [-1; 3]) }, ..DEFAULTS }, DEFAULTS, &[]);
}

#[test]
fn the_subscribe_margin_covers_the_way_of_a_focus_between_two_evaluations() {
    let with = |subscribe_margin, max_focus_speed| Settings { subscribe_margin, max_focus_speed, ..DEFAULTS };
    becomes(with(32.0, 200.0), with(50.0, 200.0), &["subscribe_margin"]);
    becomes(with(50.0, 200.0), with(50.0, 200.0), &[]);
    becomes(with(-5.0, 0.0), with(-5.0, 0.0), &[]);
    becomes(Settings { eval_hz: 0.0, ..with(1.0, 12.0) }, with(3.0, 12.0), &["eval_hz", "subscribe_margin"]);
}

#[test]
fn clients_load_enough_world_cells_to_cover_the_exit_radius() {
    let with = |client_load_radius_cells| Settings { client_load_radius_cells, ..DEFAULTS };
    becomes_in([64.0, 0.0], with(2), with(3), &["client_load_radius_cells"]);
    becomes_in([64.0, 0.0], with(3), with(3), &[]);
    becomes_in([64.0, 0.0], Settings { radius: 112.0, ..with(2) }, Settings { radius: 112.0, ..with(2) }, &[]);
    becomes(with(-1), with(-1), &[]);
}

#[test]
fn a_negative_partition_threshold_becomes_zero_in_silence() {
    let given = Settings { partition_warn_entities: -1, partition_warn_filter_ms: -1.0, ..DEFAULTS };
    becomes(given, Settings { partition_warn_entities: 0, partition_warn_filter_ms: 0.0, ..DEFAULTS }, &[]);
}

#[test]
fn issues_come_in_the_order_of_the_rules() {
    let mut given = DEFAULTS;
    REALS.into_iter().for_each(|(_, field)| *field(&mut given) = -1.0);
    WHOLES.into_iter().for_each(|(_, field)| *field(&mut given) = -1);
    OVERRIDES.into_iter().for_each(|(_, field)| *field(&mut given) = tiers([-1.0, 1.0], [1, 1, -1]));
    given.max_focus_speed = NAN;
    let order = "max_focus_speed radius max_radius exit_margin linger_seconds eval_hz cell_size cell_size cell_size \
        near_radius far_radius mid_divisor far_divisor high.near_radius high.far_divisor low.near_radius \
        low.far_divisor background.near_radius background.far_divisor subscribe_margin region_linger_seconds \
        link_linger_seconds resync_seconds max_foci max_explicit_per_client far_max_entities max_travel_per_update \
        focus_lead_seconds hint_max_distance hint_max_hz client_load_radius_cells";
    let fields = Vec::from_iter(validate(&given, 100.0, 50.0).1.into_iter().map(|issue| issue.0));
    assert_eq!(fields.join(" "), order);
}

#[test]
fn a_message_says_what_the_value_was_and_what_is_used() {
    let message = text(&validate_in_full(&Settings { max_radius: 77.0, ..DEFAULTS }, 0.0, 0.0).1[0].message);
    assert!(message.contains("77") && message.contains("120"), "{message}");
}

#[test]
fn settings_can_be_corrected_in_place_and_a_short_list_still_counts_all_issues() {
    let (mut settings, mut issues) = (Settings { radius: -1.0, eval_hz: 0.0, cell_size: NAN, ..DEFAULTS }, [BLANK; 2]);
    let both = &raw mut settings;
    let count =
        output(0, |count| unsafe { presence_interest_validate(both, 0.0, 0.0, both, issues.as_mut_ptr(), 1, count) });
    assert_eq!((count, settings, issues.map(|issue| issue.severity)), (3, DEFAULTS, [WARNING, 0]));
}

#[test]
fn configure_uses_the_corrected_settings_and_refuses_an_error() {
    with_pawn(Settings { exit_margin: -1.0, radius: 100.0, max_foci: 0, ..DEFAULTS }, |rig| {
        let used = rig.twins.each(|world| lists::settings_in_use(world));
        assert_eq!(used, Settings { radius: 100.0, max_foci: 1, ..DEFAULTS });
        rig.refuses(Settings { radius: 0.0, ..DEFAULTS }, INVALID, "radius");
        rig.refuses(Settings { cell_size: -1.0, ..DEFAULTS }, INVALID, "cell_size");
    });
}

/// The manual gives no order among the values that are not finite, so there is at most one.
fn random_settings(random: &mut Random) -> Settings {
    let mut it = Settings { flags: random.below(4) as u32, up_axis: random.below(4) as u32, ..DEFAULTS };
    let mut real = |default: f64| random.pick(&[default, default, -default, 0.0, default / 7.0, default * 9.0, 1e30]);
    REALS.into_iter().for_each(|(_, field)| *field(&mut it) = real(default_of(field)));
    OVERRIDES.into_iter().for_each(|(_, field)| *field(&mut it) = tiers([real(30.0), real(80.0)], [0; 3]));
    let mut whole = || random.pick(&[i32::MIN, -1, 0, 1, 2, 7, i32::MAX]);
    WHOLES.into_iter().for_each(|(_, field)| *field(&mut it) = whole());
    for (_, field) in OVERRIDES {
        let tiers = field(&mut it);
        [tiers.near_divisor, tiers.mid_divisor, tiers.far_divisor] = [(); 3].map(|()| whole());
        tiers.is_set = u32::from(whole() > 0);
    }
    if random.chance(0.3) {
        *random.pick(&REALS).1(&mut it) = random.pick(&[NAN, INF, -INF]);
    }
    it
}

#[test]
fn random_settings_are_corrected_as_in_the_model_and_then_need_no_more_correction() {
    let trial = |seed, precision| {
        let (mut random, mut tally) = (Random::new(2 * seed + precision as u64), Tally::default());
        for _ in 0..200 {
            let (world_cell, ghost_band) = (random.pick(&[0.0, 0.0, 50.0, 256.0]), random.pick(&[0.0, 8.0, 64.0]));
            let (used, issues) = validate(&random_settings(&mut random), world_cell, ghost_band);
            assert_eq!(validate(&used, world_cell, 0.0), (used, Vec::new()));
            tally.effects.extend(issues.iter().map(|it| if it.1 == ERROR { "error" } else { "warning" }));
        }
        tally
    };
    for_each_seed(5, trial, |tally| tally.assert_effects(&["error", "warning"]));
}
