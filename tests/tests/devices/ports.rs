//! The setting, the logic port and the knob.

use presence_tests::{Answer, Query};

use super::*;

#[test]
fn the_port_and_the_column_both_cut_a_setting_toward_zero_and_clamp_it() {
    let low = [NAN, -INF, -1e300, -1.0, -0.9, 0.999].map(|value| (value, 0.0));
    let high = [250.0, 250.9, 256.0, 2f64.powi(32) + 5.0, INF].map(|value| (value, 250.0));
    with_devices(device(), |rig| {
        for (value, expected) in low.into_iter().chain(high).chain([(7.9, 7.0), (250f64.next_down(), 249.0)]) {
            for write in [Step::Write(0, SETTING, value), device().all("setting", value).into()] {
                rig.take(Step::Write(0, SETTING, 100.0));
                rig.take(write);
                assert_eq!(rig.read(SETTING), expected, "after {value}");
            }
        }
    });
}

#[test]
fn a_setting_column_of_any_type_is_clamped_and_never_wraps() {
    with_devices(device(), |rig| {
        let cases = [
            (device().all("setting", 255u8), 250.0),
            (device().all("setting", -1i32), 0.0),
            (device().all("setting", 257u16), 250.0),
            (device().all("setting", 3.7f32), 3.0),
            (device().all("setting", 1u64 << 32), 250.0),
            (device().all("setting", 9u32), 9.0),
        ];
        for (sheet, expected) in cases {
            rig.take(sheet);
            assert_eq!(rig.read(SETTING), expected);
        }
    });
}

#[test]
fn quantity_and_activate_both_read_the_last_ticks_count_while_the_setting_reads_back_at_once() {
    with_devices(device(), |rig| {
        let port = |rig: &mut Rig<Devices>| [12, 27, 9].map(|logic| rig.read(logic));
        rig.set(Rows::humans(&[1, 2, 3]).with(X, [0.0, 1.0, 4.0]));
        assert_eq!(port(rig), [2.0, 0.0, 0.0]);
        rig.tick();
        rig.take(Step::Write(0, SETTING, 5.0));
        assert_eq!(port(rig), [5.0, 2.0, 2.0]);
        rig.tick();
        assert_eq!(port(rig), [5.0, 3.0, 3.0]);
    });
}

#[test]
fn a_host_can_ask_about_any_value_of_any_device() {
    with_devices(Sheet::new(0..3).with("flags", [0, REPLICA, MOTION]), |rig| {
        let (read, both) = (PRESENCE_CAN_READ, PRESENCE_CAN_READ | PRESENCE_CAN_WRITE);
        let all = |world: &World, id| {
            let numbers = (0..300).chain([65_536 + 12, u32::MAX]);
            Vec::from_iter(numbers.map(|logic| (logic, abi::access(world, id, logic))).filter(|it| it.1 != 0))
        };
        let [authority, replica, motion, unknown] = rig.twins.each(|world| [0, 1, 2, 3].map(|id| all(world, id)));
        assert_eq!(authority, [(9, read), (12, both), (27, read)]);
        assert_eq!(replica, [(9, read), (12, read), (27, read)]);
        assert_eq!((motion, unknown), (vec![(9, read), (27, read)], vec![]));
    });
}

#[test]
fn the_knob_turns_by_one_or_by_ten_and_stops_at_both_ends() {
    with_devices(device(), |rig| {
        let low =
            [(UP, 3.0), (UP + BY_TEN, 13.0), (DOWN, 12.0), (DOWN + BY_TEN, 2.0), (DOWN + BY_TEN, 0.0), (DOWN, 0.0)];
        let high = [(UP + BY_TEN, 250.0), (UP, 250.0), (UP + BY_TEN, 250.0), (DOWN, 249.0)];
        for presses in [&low[..], &high] {
            for &(knob, expected) in presses {
                rig.take(Step::Turn(0, knob));
                assert_eq!(rig.read(SETTING), expected);
            }
            rig.take(Step::Write(0, SETTING, 247.0));
        }
    });
}

#[test]
fn a_preview_gives_the_step_before_clamping_and_the_present_radius_and_changes_nothing() {
    with_devices(device(), |rig| {
        let hash = rig.hash();
        let previews = rig.twins.each(|world| [0, 1, 2, 3].map(|knob| abi::preview(world, 0, knob).unwrap()));
        assert_eq!(previews, [(-1, 2), (1, 2), (-10, 2), (10, 2)]);
        assert_eq!((rig.hash(), rig.tick()), (hash, Lists::default()));
    });
}

#[test]
fn for_queries_a_write_to_a_device_is_a_set_call() {
    let query = Query::Sensors { point: [0.0; 3], realm: 0, capacity: 4 };
    for step in [device().into(), Step::Write(0, SETTING, 3.0), Step::Turn(0, UP), Step::Remove(vec![0])] {
        let mut world = lone_world(Precision::F32);
        [device().into(), Call::Tick(0.1).into()].iter().for_each(|step| abi::send(&mut world, step).unwrap());
        assert_eq!(world.find(&query), Ok(Answer::List(vec![], 0)), "a device is not the host's sensor");
        abi::send(&mut world, &step).unwrap();
        assert!(world.find(&query).is_err(), "after {step:?}");
    }
}
