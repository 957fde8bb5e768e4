//! Bad calls. The rig checks that each leaves the hash, the lists and all that is held as they were.

use std::ptr::{null, null_mut};

use super::*;
use crate::settings::{CUBES, OVERRIDES, defaults_but};

/// Runs `test` on worlds with humans 0, 8 and 17, where the client has a focus and lists that are not empty.
fn with_state(test: impl Fn(&mut Rig<Interest>)) {
    with_pawn(DEFAULTS, |rig| {
        rig.set(Rows::humans(&[8, 17]).with(X, [1.0, 500.0]));
        rig.entities(entity(17).all("far_tier_radius", 500.0));
        rig.foci(&[point([0.0; 3])]);
        rig.expect(TURN, &[], &[8]);
        test(rig);
    });
}

fn three() -> Sheet {
    Sheet::new([0, 8, 17])
}

/// Asserts that a call without a world is invalid, and says `words`.
#[track_caller]
fn is_invalid(words: &str, status: PresenceStatus) {
    assert_refused(checked(status), INVALID, words);
}

/// Asserts that every function that reads settings refuses these, and writes nothing.
#[track_caller]
fn all_refuse(rig: &mut Rig<Interest>, words: &str, settings: *const Settings) {
    let (mut used, mut derived) = (sized!(Settings), sized!(PresenceInterestDerived));
    let (mut count, mut offset, mut tiers, mut capped) = (77, [7.0; 3], PresenceTiers::default(), 77);
    unsafe {
        rig.refuses_raw(words, |world| presence_interest_configure(world, settings));
        is_invalid(words, presence_interest_validate(settings, 0.0, 0.0, &mut used, null_mut(), 0, &mut count));
        is_invalid(words, presence_interest_derive(settings, 64.0, 0, &mut derived));
        is_invalid(words, presence_interest_lead_offset(settings, [99.0; 3].as_ptr(), offset.as_mut_ptr()));
        is_invalid(words, presence_interest_tiers_for(settings, 0, &mut tiers));
        is_invalid(words, presence_interest_cap_for_speed(settings, 4, 1.0, 1.0, &mut capped));
    }
    assert_eq!((used, derived), (sized!(Settings), sized!(PresenceInterestDerived)));
    assert_eq!((count, offset, tiers, capped), (77, [7.0; 3], PresenceTiers::default(), 77));
}

#[test]
fn a_bad_value_is_named_with_its_row_and_no_row_of_its_call_is_set() {
    let amounts = ["radius", "far_tier_radius", "speed"].map(|name| (name, [-1e-9, -INF, NAN]));
    let velocities = ["velocity_x", "velocity_y", "velocity_z"].map(|name| (name, [INF, -INF, NAN]));
    let scales = [("scale", [0.0, -1.0, NAN]), ("scale", [INF; 3])];
    with_state(|rig| {
        for (name, values) in amounts.into_iter().chain(velocities).chain(scales) {
            for value in values {
                let sheet = three().with(name, [0.5, 0.5, value]);
                let is_entity = amounts.iter().any(|it| it.0 == name);
                let step = if is_entity { Step::Entities(sheet) } else { Step::Clients(sheet) };
                rig.refuses(step, INVALID, &format!("{name} in row 2 (id 17) is {value:?}"));
            }
        }
    });
}

#[test]
fn an_unknown_priority_flag_or_hint_mode_is_refused() {
    with_state(|rig| {
        for value in [4, 256, 1u64 << 32] {
            let sheet = |name| three().with(name, [1, 1, value]);
            rig.refuses(Step::Entities(sheet("priority")), INVALID, "priority in row 2 (id 17)");
            rig.refuses(Step::Entities(sheet("flags")), INVALID, "flags in row 2 (id 17)");
            rig.refuses(Step::Clients(sheet("hint_mode")), INVALID, "hint_mode in row 2 (id 17)");
        }
        rig.refuses(Step::Clients(client().all("hint_mode", 3u8)), INVALID, "hint_mode");
        is_invalid("priority", unsafe { presence_interest_tiers_for(&DEFAULTS, 4, &mut PresenceTiers::default()) });
    });
}

#[test]
fn ids_masks_and_constants_take_only_unsigned_columns() {
    with_state(|rig| {
        for name in ["priority", "carrier", "owner", "flags"] {
            rig.refuses(Step::Entities(entity(8).all(name, 0.0)), INVALID, name);
            rig.refuses(Step::Entities(entity(8).all(name, 0i32)), INVALID, name);
        }
        for name in ["pawn", "hint_mode", "kinds", "allow", "require", "deny"] {
            rig.refuses(Step::Clients(client().all(name, 1f32)), INVALID, name);
            rig.refuses(Step::Clients(client().all(name, 1i32)), INVALID, name);
        }
    });
}

#[test]
fn rows_need_known_types_and_ids_that_do_not_wrap() {
    with_state(|rig| {
        let odd = field_column(c"unknown".as_ptr(), 0, 99);
        let wrapping =
            (sized!(PresenceEntities, count: 2, first_id: !0), sized!(PresenceClients, count: 2, first_id: !0));
        let typed = (sized!(PresenceEntities, count: 1, speed: odd), sized!(PresenceClients, count: 1, scale: odd));
        for (words, (entities, clients)) in [("first_id", wrapping), ("99", typed)] {
            rig.refuses_raw(words, |world| unsafe { presence_interest_set_entities(world, &entities) });
            rig.refuses_raw(words, |world| unsafe { presence_interest_set_clients(world, &clients) });
        }
    });
}

#[test]
fn an_entity_a_carrier_and_a_client_must_exist_now() {
    with_state(|rig| {
        rig.remove_human(17);
        rig.refuses(Step::Entities(three().all("radius", 5.0)), INVALID, "17");
        rig.refuses(Step::Entities(Sheet::new([0, 8]).with("carrier", [8u8, 17])), INVALID, "17");
        rig.take(Step::RemoveClients(vec![0]));
        for id in [0, 55] {
            let steps = [Step::Foci(id, vec![]), Step::Explicit(id, vec![0]), Step::Hint(id, Some([0.0; 3]))];
            steps.into_iter().chain([Step::Hint(id, None)]).for_each(|step| rig.refuses(step, INVALID, "client"));
        }
    });
}

#[test]
fn a_focus_must_be_finite_and_its_sizes_not_negative() {
    with_state(|rig| {
        let good = point([1.0; 3]);
        let mut refuses = |words, focus| rig.refuses(Step::Foci(0, vec![good, focus]), INVALID, words);
        [NAN, INF, -INF].into_iter().for_each(|value| refuses("centre", point([0.0, 0.0, value])));
        for value in [NAN, INF, -1e-9] {
            refuses("half_size", PresenceFocus { half_size: [0.0, value, 0.0], ..good });
            refuses("scale", PresenceFocus { scale: value, ..good });
        }
    });
}

#[test]
fn a_region_that_gets_an_owner_in_a_planar_world_must_be_0_along_the_up_axis() {
    with_state(|rig| {
        let owners = Step::Owners(vec![regions::region([0; 3], 1), regions::region([0, 1, 0], 1)]);
        rig.refuses(owners.clone(), INVALID, "regions[1].cell[1]");
        rig.take(Settings { up_axis: PRESENCE_AXIS_Z, ..DEFAULTS });
        rig.take(owners);
        rig.take(DEFAULTS);
        rig.take(Step::Owners(vec![regions::region([0, 1, 0], NO_ID)]));
    });
}

#[test]
fn settings_scales_and_foci_with_which_a_focus_would_span_too_many_regions_are_refused() {
    // 2 × 168 / cell_size + 2 is 1024 for a cell of 336 / 1022, and its cube is at the limit for one of 3.3736.
    let cells = |cell_size, flags| Settings { cell_size, flags, ..DEFAULTS };
    with_state(|rig| {
        rig.refuses(cells(0.3287, DEFAULTS.flags), LIMIT, "regions");
        rig.take(cells(0.3288, DEFAULTS.flags));
        rig.refuses(cells(3.37, CUBES), LIMIT, "regions");
        rig.take(cells(3.38, CUBES));
        let wide =
            [PresenceFocus { scale: 1.1, ..point([0.0; 3]) }, PresenceFocus { half_size: [9.0; 3], ..point([0.0; 3]) }];
        let steps = wide.map(|focus| Step::Foci(0, vec![focus]));
        for step in steps.into_iter().chain([Step::Clients(client().all("scale", 1.1))]) {
            rig.refuses(step.clone(), LIMIT, "regions");
            rig.take(DEFAULTS);
            rig.take(step);
            rig.refuses(cells(3.38, CUBES), LIMIT, "regions");
            rig.take(Step::RemoveClients(vec![0]));
            rig.take(cells(3.38, CUBES));
            rig.clients(client());
        }
    });
}

#[test]
fn settings_that_are_missing_too_small_or_have_an_unknown_constant_are_refused() {
    with_state(|rig| {
        all_refuse(rig, "settings", null());
        all_refuse(rig, "struct_size", &Settings { struct_size: DEFAULTS.struct_size - 8, ..DEFAULTS });
        all_refuse(rig, "flags", &Settings { flags: 4, ..DEFAULTS });
        all_refuse(rig, "up_axis", &Settings { up_axis: 4, ..DEFAULTS });
        for (name, field) in OVERRIDES {
            let odd = PresenceTiers { is_set: 2, ..PresenceTiers::default() };
            all_refuse(rig, &format!("{name}.is_set"), &defaults_but(field, odd));
        }
    });
}

#[test]
fn a_struct_that_is_too_small_is_refused() {
    with_state(|rig| unsafe {
        rig.refuses_sizes(sized!(PresenceEntities, count: 1), |world, it| presence_interest_set_entities(world, it));
        rig.refuses_sizes(sized!(PresenceClients, count: 2), |world, it| presence_interest_set_clients(world, it));
        rig.refuses_sizes(sized!(PresenceInterestTick), |world, out| presence_interest_get_last_tick(world, out));
        rig.refuses_sizes(sized!(PresenceRegionsTick), |world, out| {
            presence_interest_get_last_regions_tick(world, out)
        });
        rig.refuses_sizes(sized!(PresenceInterestStats), |world, out| presence_interest_get_stats(world, out));
        rig.refuses_sizes(DEFAULTS, |world, out| presence_interest_get_settings(world, out));
        rig.refuses_sizes(DEFAULTS, |_, out| presence_interest_default_settings(out));
        rig.refuses_sizes(DEFAULTS, |_, out| {
            presence_interest_validate(&DEFAULTS, 0.0, 0.0, out, null_mut(), 0, &mut 0)
        });
        rig.refuses_sizes(sized!(PresenceInterestDerived), |_, out| presence_interest_derive(&DEFAULTS, 1.0, 0, out));
    });
}

#[test]
fn every_function_refuses_a_null_world() {
    let none = null_mut();
    unsafe {
        is_invalid("world", presence_interest_configure(none, &DEFAULTS));
        is_invalid("world", presence_interest_get_settings(none, &mut sized!(Settings)));
        is_invalid("world", presence_interest_set_entities(none, &sized!(PresenceEntities)));
        is_invalid("world", presence_interest_set_clients(none, &sized!(PresenceClients)));
        is_invalid("world", presence_interest_remove_clients(none, &0, 1));
        is_invalid("world", presence_interest_set_foci(none, 0, null(), 0, &mut 0));
        is_invalid("world", presence_interest_set_explicit(none, 0, null(), 0, &mut 0));
        is_invalid("world", presence_interest_hint(none, 0, null(), &mut 0));
        is_invalid("world", presence_interest_set_region_workers(none, null(), 0));
        is_invalid("world", presence_interest_get_last_tick(none, &mut sized!(PresenceInterestTick)));
        is_invalid("world", presence_interest_get_last_regions_tick(none, &mut sized!(PresenceRegionsTick)));
        is_invalid("world", presence_interest_get_stats(none, &mut sized!(PresenceInterestStats)));
        is_invalid("world", presence_interest_copy_members(none, 0, null_mut(), 0, &mut 0));
        is_invalid("world", presence_interest_copy_far(none, 0, null_mut(), 0, &mut 0));
        is_invalid("world", presence_interest_copy_regions(none, null_mut(), 0, &mut 0));
        is_invalid("world", presence_interest_copy_links(none, null_mut(), 0, &mut 0));
    }
}

#[test]
fn a_null_argument_is_named_and_no_output_is_written() {
    with_state(|rig| unsafe {
        let (mut count, mut id, mut region, mut used) = (77, 77, PresenceRegion::default(), sized!(Settings));
        rig.refuses_raw("rows", |world| presence_interest_set_entities(world, null()));
        rig.refuses_raw("rows", |world| presence_interest_set_clients(world, null()));
        rig.refuses_raw("ids", |world| presence_interest_remove_clients(world, null(), 1));
        rig.refuses_raw("foci", |world| presence_interest_set_foci(world, 0, null(), 1, &mut count));
        rig.refuses_raw("ids", |world| presence_interest_set_explicit(world, 0, null(), 1, &mut count));
        rig.refuses_raw("regions", |world| presence_interest_set_region_workers(world, null(), 1));
        rig.refuses_raw("out", |world| presence_interest_get_settings(world, null_mut()));
        rig.refuses_raw("out", |world| presence_interest_get_last_tick(world, null_mut()));
        rig.refuses_raw("out", |world| presence_interest_get_last_regions_tick(world, null_mut()));
        rig.refuses_raw("out", |world| presence_interest_get_stats(world, null_mut()));
        for copy in [presence_interest_copy_members, presence_interest_copy_far] {
            rig.refuses_raw("out", |world| copy(world, 0, null_mut(), 1, &mut count));
            rig.refuses_raw("count", |world| copy(world, 0, &mut id, 1, null_mut()));
        }
        rig.refuses_raw("out", |world| presence_interest_copy_regions(world, null_mut(), 1, &mut count));
        rig.refuses_raw("count", |world| presence_interest_copy_regions(world, &mut region, 1, null_mut()));
        rig.refuses_raw("out", |world| presence_interest_copy_links(world, null_mut(), 1, &mut count));
        rig.refuses_raw("count", |world| presence_interest_copy_links(world, &mut id, 1, null_mut()));
        is_invalid("out", presence_interest_default_settings(null_mut()));
        is_invalid("used", presence_interest_validate(&DEFAULTS, 0.0, 0.0, null_mut(), null_mut(), 0, &mut count));
        is_invalid("out", presence_interest_validate(&DEFAULTS, 0.0, 0.0, &mut used, null_mut(), 1, &mut count));
        is_invalid("count", presence_interest_validate(&DEFAULTS, 0.0, 0.0, &mut used, null_mut(), 0, null_mut()));
        is_invalid("out", presence_interest_derive(&DEFAULTS, 64.0, 0, null_mut()));
        is_invalid("velocity", presence_interest_lead_offset(&DEFAULTS, null(), [0.0; 3].as_mut_ptr()));
        is_invalid("out", presence_interest_lead_offset(&DEFAULTS, [0.0; 3].as_ptr(), null_mut()));
        is_invalid("out", presence_interest_tiers_for(&DEFAULTS, 0, null_mut()));
        is_invalid("out", presence_interest_cap_for_speed(&DEFAULTS, 4, 1.0, 1.0, null_mut()));
        assert_eq!((count, id, region, used), (77, 77, PresenceRegion::default(), sized!(Settings)));
    });
}

#[test]
fn an_array_of_no_elements_and_taken_may_be_null() {
    let world = lone_world(Precision::F32);
    let statuses = unsafe {
        [
            presence_interest_set_clients(world.pointer(), &sized!(PresenceClients, count: 1)),
            presence_interest_remove_clients(world.pointer(), null(), 0),
            presence_interest_set_foci(world.pointer(), 0, null(), 0, null_mut()),
            presence_interest_set_explicit(world.pointer(), 0, null(), 0, null_mut()),
            presence_interest_hint(world.pointer(), 0, [0.0; 3].as_ptr(), null_mut()),
            presence_interest_set_region_workers(world.pointer(), null(), 0),
        ]
    };
    assert_eq!(statuses, [PRESENCE_OK; 6]);
}

#[test]
fn a_short_buffer_gets_the_first_of_a_list_and_its_whole_length() {
    with_state(|rig| {
        let first = rig.model.subscribed()[0];
        rig.twins.each(|world| unsafe {
            let (pointer, mut ids, mut regions) = (world.pointer(), [77; 2], [PresenceRegion::default(); 2]);
            let members = output(0, |count| presence_interest_copy_members(pointer, 0, ids.as_mut_ptr(), 1, count));
            let subscribed = output(0, |count| presence_interest_copy_regions(pointer, regions.as_mut_ptr(), 1, count));
            assert_eq!((members, ids, subscribed, regions), (2, [0, 77], 32, [first, PresenceRegion::default()]));
        });
    });
}

#[test]
fn more_rows_than_a_call_may_have_are_refused_before_they_are_read() {
    let (world, count) = (lone_world(Precision::F32), PRESENCE_MAX_ROWS + 1);
    let (pointer, hash) = (world.pointer(), world.state_hash());
    let statuses = unsafe {
        [
            presence_interest_set_entities(pointer, &sized!(PresenceEntities, count: count)),
            presence_interest_set_clients(pointer, &sized!(PresenceClients, count: count)),
            presence_interest_remove_clients(pointer, &0, count),
            presence_interest_set_foci(pointer, 0, &point([0.0; 3]), count, null_mut()),
            presence_interest_set_explicit(pointer, 0, &0, count, null_mut()),
            presence_interest_set_region_workers(pointer, &PresenceRegion::default(), count),
        ]
    };
    assert_eq!((statuses, world.state_hash()), ([LIMIT; 6], hash));
}

#[test]
fn a_tick_with_more_in_all_sets_and_far_tiers_than_max_pairs_does_not_happen_and_uses_up_nothing() {
    with_state(|rig| {
        rig.remove_human(8);
        rig.clients(Sheet::new([1]).all("pawn", 0u64));
        rig.take(Call::SetMaxPairs(3));
        rig.refuses(Call::Tick(5.0), LIMIT, "max_pairs");
        rig.take(Call::SetMaxPairs(4));
        rig.expect(INSTANT, &[(8, REMOVED)], &[]);
        assert_eq!((&rig.lists()[1].spawns, &rig.lists()[1].far_enters), (&vec![0], &vec![17]));
    });
}
