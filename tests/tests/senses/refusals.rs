//! Bad calls. The rig checks that each leaves the hash, the lists and the records as they were.

use std::ptr::{null, null_mut};

use super::*;

/// Runs `test` on worlds that have a record, a zone and a list that is not empty.
fn with_state(test: impl Fn(&mut Rig<Senses>)) {
    with_npc(npc(), |rig| {
        rig.put(1, 1.0);
        rig.take(Step::SetZones(Sheet::new([0]).all("x", 100.0)));
        rig.tick(0.1, &[], &[], &[1]);
        test(rig);
    });
}

#[test]
fn a_bad_value_is_named_with_its_row_and_no_row_of_its_call_is_set() {
    let amounts = ["range", "listen_range", "lost_range", "interval", "memory"].map(|name| (name, [-1e-9, -INF, NAN]));
    let forward = ["forward_x", "forward_y", "forward_z"].map(|name| (name, [INF, -INF, NAN]));
    with_state(|rig| {
        for (name, values) in amounts.into_iter().chain(forward).chain([("cone", [1.0001, -1.0001, NAN])]) {
            for value in values {
                let sheet = Sheet::new([0, 8, 17]).with(name, [0.5, 0.5, value]);
                rig.refuses(sheet, INVALID, &format!("{name} in row 2 (id 17) is {value:?}"));
            }
        }
        let zones = Sheet::new([0, 17]).with("radius", [5.0, NAN]);
        rig.refuses(Step::SetZones(zones), INVALID, "radius in row 1 (id 17) is NaN");
    });
}

#[test]
fn masks_and_realms_take_only_unsigned_columns() {
    with_state(|rig| {
        for name in ["kinds", "allow", "require", "deny"] {
            rig.refuses(npc().all(name, 1.0), INVALID, name);
            rig.refuses(npc().all(name, 1i32), INVALID, name);
        }
        for name in ["kinds", "realm"] {
            rig.refuses(Step::SetZones(Sheet::new([0]).all(name, 1f32)), INVALID, name);
        }
    });
}

#[test]
fn rows_need_known_types_and_ids_that_do_not_wrap() {
    with_state(|rig| {
        let odd = PresenceColumn { r#type: 99, data: c"unknown".as_ptr().cast(), ..PresenceColumn::default() };
        let wrapping =
            (sized!(PresenceNpcs, count: 2, first_id: !0), sized!(PresenceSafeZones, count: 2, first_id: !0));
        let typed = (sized!(PresenceNpcs, count: 1, range: odd), sized!(PresenceSafeZones, count: 1, x: odd));
        for (words, (npcs, zones)) in [("first_id", wrapping), ("99", typed)] {
            rig.refuses_raw(words, |world| unsafe { presence_senses_set(world, &npcs) });
            rig.refuses_raw(words, |world| unsafe { presence_senses_set_zones(world, &zones) });
        }
    });
}

#[test]
fn every_function_refuses_a_null_world() {
    with_state(|rig| unsafe {
        let none = null_mut();
        rig.refuses_raw("world", |_| presence_senses_set(none, &sized!(PresenceNpcs)));
        rig.refuses_raw("world", |_| presence_senses_remove(none, &0, 1));
        rig.refuses_raw("world", |_| presence_senses_make_noise(none, &0, 1));
        rig.refuses_raw("world", |_| presence_senses_set_veto(none, null()));
        rig.refuses_raw("world", |_| presence_senses_resolve(none, null(), 0));
        rig.refuses_raw("world", |_| presence_senses_get_last_tick(none, &mut sized!(PresenceSensesTick)));
        rig.refuses_raw("world", |_| presence_senses_copy_memories(none, 0, null_mut(), 0, &mut 0));
        rig.refuses_raw("world", |_| presence_senses_set_zones(none, &sized!(PresenceSafeZones)));
        rig.refuses_raw("world", |_| presence_senses_remove_zones(none, &0, 1));
        rig.refuses_raw("world", |_| presence_senses_copy_zones(none, null_mut(), 0, &mut 0));
    });
}

#[test]
fn a_null_argument_is_named_and_no_output_is_written() {
    with_state(|rig| unsafe {
        let (mut count, mut memory, mut zone) = (77, PresenceMemory::default(), PresenceSafeZone::default());
        rig.refuses_raw("rows", |world| presence_senses_set(world, null()));
        rig.refuses_raw("ids", |world| presence_senses_remove(world, null(), 1));
        rig.refuses_raw("humans", |world| presence_senses_make_noise(world, null(), 1));
        rig.refuses_raw("vetoes", |world| presence_senses_resolve(world, null(), 1));
        rig.refuses_raw("out", |world| presence_senses_get_last_tick(world, null_mut()));
        rig.refuses_raw("out", |world| presence_senses_copy_memories(world, 0, null_mut(), 1, &mut count));
        rig.refuses_raw("count", |world| presence_senses_copy_memories(world, 0, &mut memory, 1, null_mut()));
        rig.refuses_raw("rows", |world| presence_senses_set_zones(world, null()));
        rig.refuses_raw("ids", |world| presence_senses_remove_zones(world, null(), 1));
        rig.refuses_raw("out", |world| presence_senses_copy_zones(world, null_mut(), 1, &mut count));
        rig.refuses_raw("count", |world| presence_senses_copy_zones(world, &mut zone, 1, null_mut()));
        assert_eq!((count, memory, zone), (77, PresenceMemory::default(), PresenceSafeZone::default()));
    });
}

#[test]
fn an_array_of_no_elements_may_be_null() {
    let world = lone_world(Precision::F32);
    for call in [presence_senses_remove, presence_senses_make_noise, presence_senses_remove_zones] {
        assert_eq!(unsafe { call(world.pointer(), null(), 0) }, PRESENCE_OK);
    }
    assert_eq!(unsafe { presence_senses_resolve(world.pointer(), null(), 0) }, PRESENCE_OK);
}

#[test]
fn a_struct_that_is_too_small_or_has_an_unknown_flag_is_refused() {
    with_state(|rig| unsafe {
        rig.refuses_sizes(sized!(PresenceNpcs, count: 2), |world, rows| presence_senses_set(world, rows));
        rig.refuses_sizes(sized!(PresenceSafeZones, count: 2), |world, rows| presence_senses_set_zones(world, rows));
        rig.refuses_sizes(sized!(PresenceVeto), |world, veto| presence_senses_set_veto(world, veto));
        rig.refuses_sizes(sized!(PresenceSensesTick), |world, out| presence_senses_get_last_tick(world, out));
        rig.refuses_raw("flags", |world| presence_senses_set_veto(world, &sized!(PresenceVeto, flags: 1)));
    });
}

#[test]
fn there_must_be_exactly_one_answer_for_each_candidate() {
    with_state(|rig| {
        rig.refuses(Step::Resolve(vec![0]), INVALID, "candidates");
        rig.take(Step::SetVeto(Some(Veto::default())));
        rig.take(Call::Tick(0.1));
        [0, 2].into_iter().for_each(|count| rig.refuses(Step::Resolve(vec![0; count]), INVALID, "candidates"));
    });
}

#[test]
fn a_tick_with_more_records_than_max_pairs_does_not_happen_and_uses_up_nothing() {
    with_state(|rig| {
        rig.remove_human(1);
        rig.take(npc().all("range", 0.0));
        rig.set(Rows::humans(&[2, 3]).all(X, 1.0));
        rig.take(Step::Noise(vec![2, 3]));
        rig.take(Call::SetMaxPairs(1));
        rig.refuses(Call::Tick(5.0), LIMIT, "max_pairs");
        rig.take(Call::SetMaxPairs(2));
        rig.tick(5.0, &[1], &[1], &[2, 3]);
    });
}
