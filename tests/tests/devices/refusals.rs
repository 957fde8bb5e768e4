//! Bad calls. The rig checks that each leaves the hash, the lists and the ports as they were.

use std::ptr::{null, null_mut};

use super::*;

/// Runs `test` on worlds with an authority 0, a replica 1, a motion sensor 2, a board 7 and lists that are not empty.
fn with_state(test: impl Fn(&mut Rig<Devices>)) {
    with_devices(Sheet::new(0..3).all("x", 0.0).all("setting", 3u8).with("flags", [0, REPLICA, MOTION]), |rig| {
        rig.put(1, 1.0);
        rig.take(Step::SetBoard(7, vec![0]));
        rig.tick();
        test(rig);
    });
}

#[test]
fn a_bad_value_is_named_with_its_row_and_no_row_of_its_call_is_set() {
    with_state(|rig| {
        let rows = || Sheet::new([0, 8, 17]).all("setting", 9u8);
        for cell in [0.0, -2.0, 9e-7, 1.1e12, INF, NAN] {
            rig.refuses(rows().with("cell_size", [1.0, 1.0, cell]), INVALID, "cell_size in row 2 (id 17)");
        }
        for (name, bits) in [("flags", 4), ("flags", 1 << 32), ("quantity", 1u64 << 32)] {
            rig.refuses(rows().with(name, [0, 0, bits]), INVALID, &format!("{name} in row 2 (id 17)"));
        }
    });
}

#[test]
fn the_motion_flag_of_an_existing_device_cannot_change() {
    with_state(|rig| {
        rig.refuses(Sheet::new([8, 0]).all("flags", MOTION), INVALID, "flags in row 1 (id 0)");
        rig.refuses(Sheet::new([8, 2]).all("flags", REPLICA), INVALID, "flags in row 1 (id 2)");
        rig.take(Step::Remove(vec![0]));
        rig.take(device().all("flags", MOTION));
    });
}

#[test]
fn masks_flags_and_quantities_take_only_unsigned_columns() {
    with_state(|rig| {
        for name in ["kinds", "allow", "require", "deny", "realm", "flags", "quantity"] {
            rig.refuses(device().all(name, 0.0), INVALID, name);
            rig.refuses(device().all(name, 0i32), INVALID, name);
        }
    });
}

#[test]
fn only_the_setting_of_an_authority_that_has_one_can_be_written_or_turned() {
    with_state(|rig| {
        for (id, port, knob) in [(1, "replica", "replica"), (2, "no such value", "motion"), (99, "99", "99")] {
            rig.refuses(Step::Write(id, SETTING, 5.0), INVALID, port);
            rig.refuses(Step::Turn(id, UP), INVALID, knob);
        }
        for logic in [QUANTITY, ACTIVATE, 13, u32::MAX] {
            rig.refuses(Step::Write(0, logic, 5.0), INVALID, &logic.to_string());
        }
        rig.refuses(Step::Turn(0, 4), INVALID, "knob is 4");
    });
}

#[test]
fn what_a_device_does_not_have_cannot_be_read_and_no_output_is_written() {
    with_state(|rig| unsafe {
        let (mut value, mut step, mut setting, mut bytes) = (77.0, 77, 77, [77; 2]);
        for (id, logic, words) in [(0, 13, "13"), (2, SETTING, "12"), (99, QUANTITY, "99")] {
            rig.refuses_raw(words, |world| presence_devices_read(world, id, logic, &mut value));
        }
        for (id, knob, words) in [(0, 4, "knob is 4"), (2, UP, "motion"), (99, UP, "99")] {
            rig.refuses_raw(words, |world| presence_devices_preview_knob(world, id, knob, &mut step, &mut setting));
        }
        rig.refuses_raw("99", |world| presence_devices_copy_settings(world, [0, 99].as_ptr(), 2, bytes.as_mut_ptr()));
        assert_eq!((value, step, setting, bytes), (77.0, 77, 77, [77; 2]));
    });
}

#[test]
fn power_is_zero_or_one_and_for_boards_that_all_exist() {
    with_state(|rig| {
        rig.refuses(Step::SetPower(vec![7], 2), INVALID, "is_powered");
        rig.refuses(Step::SetPower(vec![7, 99], 0), INVALID, "99");
    });
}

#[test]
fn every_function_refuses_a_null_world() {
    with_state(|rig| unsafe {
        let none = null_mut();
        rig.refuses_raw("world", |_| presence_devices_set(none, &sized!(PresenceDevices)));
        rig.refuses_raw("world", |_| presence_devices_remove(none, &0, 1));
        rig.refuses_raw("world", |_| presence_devices_copy_settings(none, &0, 1, &mut 0));
        rig.refuses_raw("world", |_| presence_devices_set_board(none, 7, &0, 1));
        rig.refuses_raw("world", |_| presence_devices_set_power(none, &7, 1, 1));
        rig.refuses_raw("world", |_| presence_devices_remove_boards(none, &7, 1));
        rig.refuses_raw("world", |_| presence_devices_get_last_tick(none, &mut sized!(PresenceDeviceTick)));
        rig.refuses_raw("world", |_| presence_devices_get_permissions(none, 0, SETTING, &mut 0));
        rig.refuses_raw("world", |_| presence_devices_read(none, 0, SETTING, &mut 0.0));
        rig.refuses_raw("world", |_| presence_devices_write(none, 0, SETTING, 1.0));
        rig.refuses_raw("world", |_| presence_devices_preview_knob(none, 0, UP, &mut 0, &mut 0));
        rig.refuses_raw("world", |_| presence_devices_turn_knob(none, 0, UP));
    });
}

#[test]
fn a_null_argument_is_named_and_no_output_is_written() {
    with_state(|rig| unsafe {
        let (mut step, mut setting, mut byte) = (77, 77, 77);
        rig.refuses_raw("rows", |world| presence_devices_set(world, null()));
        rig.refuses_raw("ids", |world| presence_devices_remove(world, null(), 1));
        rig.refuses_raw("ids", |world| presence_devices_copy_settings(world, null(), 1, &mut byte));
        rig.refuses_raw("out", |world| presence_devices_copy_settings(world, &0, 1, null_mut()));
        rig.refuses_raw("devices", |world| presence_devices_set_board(world, 7, null(), 1));
        rig.refuses_raw("boards", |world| presence_devices_set_power(world, null(), 1, 0));
        rig.refuses_raw("boards", |world| presence_devices_remove_boards(world, null(), 1));
        rig.refuses_raw("out", |world| presence_devices_get_last_tick(world, null_mut()));
        rig.refuses_raw("out", |world| presence_devices_get_permissions(world, 0, SETTING, null_mut()));
        rig.refuses_raw("out", |world| presence_devices_read(world, 0, SETTING, null_mut()));
        rig.refuses_raw("step", |world| presence_devices_preview_knob(world, 0, UP, null_mut(), &mut setting));
        rig.refuses_raw("setting", |world| presence_devices_preview_knob(world, 0, UP, &mut step, null_mut()));
        assert_eq!((step, setting, byte), (77, 77, 77));
    });
}

#[test]
fn an_array_of_no_elements_may_be_null() {
    let world = lone_world(Precision::F32);
    let statuses = unsafe {
        [
            presence_devices_remove(world.pointer(), null(), 0),
            presence_devices_copy_settings(world.pointer(), null(), 0, null_mut()),
            presence_devices_set_board(world.pointer(), 7, null(), 0),
            presence_devices_set_power(world.pointer(), null(), 0, 1),
            presence_devices_remove_boards(world.pointer(), null(), 0),
        ]
    };
    assert_eq!(statuses, [PRESENCE_OK; 5]);
}

#[test]
fn a_struct_that_is_too_small_or_has_ids_that_wrap_is_refused() {
    with_state(|rig| unsafe {
        rig.refuses_sizes(sized!(PresenceDevices, count: 9), |world, rows| presence_devices_set(world, rows));
        rig.refuses_sizes(sized!(PresenceDeviceTick), |world, out| presence_devices_get_last_tick(world, out));
        rig.refuses_raw("first_id", |world| {
            presence_devices_set(world, &sized!(PresenceDevices, count: 2, first_id: !0))
        });
    });
}

#[test]
fn a_refused_tick_keeps_its_changes_updates_and_signals_for_the_next() {
    with_state(|rig| {
        rig.take(Step::Write(0, SETTING, 1.0));
        rig.take(Sheet::new([1]).all("quantity", 4u8));
        rig.put(2, 1.5);
        rig.take(Call::SetMaxPairs(1));
        rig.refuses(Call::Tick(0.1), LIMIT, "max_pairs");
        rig.refuses(Call::Tick(-1.0), INVALID, "dt");
        rig.take(Call::SetMaxPairs(2));
        let changes = vec![(0, 1, 0), (1, 0, 4), (2, 1, 2)];
        assert_eq!(rig.tick(), Lists { changes, updates: vec![(0, 1)], signals: vec![(7, false)] });
    });
}
