//! Whom a proximity sensor counts, and when it reports a change.

use super::*;

#[test]
fn the_default_is_a_sphere_of_two_metres_with_a_strict_edge() {
    with_devices(device(), |rig| {
        assert_eq!(rig.read(SETTING), 2.0);
        let inside = rig.above(-2.0);
        assert!(
            rig.counts([inside, 0.0, 0.0], 0.0) && rig.counts([0.0, inside, 0.0], 0.0) && rig.counts([1.0; 3], 0.0)
        );
        for place in [[2.0, 0.0, 0.0], [0.0, -2.0, 0.0], [0.0, 0.0, 2.0], [1.2; 3]] {
            assert!(!rig.counts(place, 0.0), "{place:?}");
        }
        assert!(rig.counts([3.0, 0.0, 0.0], 1.5) && !rig.counts([3.0, 0.0, 0.0], 1.0));
    });
}

#[test]
fn a_setting_of_zero_counts_no_point_and_the_largest_reaches_250_metres() {
    with_devices(device().all("setting", 0u8), |rig| {
        assert!(!rig.counts([0.0; 3], 0.0));
        rig.take(device().all("setting", 1000.0));
        assert!(rig.counts([249.9, 0.0, 0.0], 0.0) && !rig.counts([250.0, 0.0, 0.0], 0.0));
    });
}

#[test]
fn only_humans_of_the_right_kind_and_realm_who_are_authorised_count() {
    let cases: [(_, u64, u32); 6] = [
        ("kinds", 0, 4),
        ("kinds", 1 << 63 | 2, 2),
        ("allow", 3, 3),
        ("require", 3, 1),
        ("deny", 2, 2),
        ("realm", 1, 0),
    ];
    for (name, mask, expected) in cases {
        with_devices(device().all(name, mask), |rig| {
            rig.set(Rows::range(Humans, 1, 4).all(X, 1.0).with(Kind, [0u8, 1, 2, 63]).with(Access, [0u8, 1, 2, 3]));
            assert_eq!(rig.count(), expected, "with {name} {mask}");
        });
    }
}

#[test]
fn nobody_counts_who_is_disabled_or_nowhere_and_a_device_that_was_never_placed_counts_nobody() {
    with_devices(Sheet::new([0]), |rig| {
        rig.set(Rows::range(Humans, 0, 3).with(X, [0.0, 0.0, NAN]).with(Flags, [0, PRESENCE_HUMAN_DISABLED, 0]));
        assert_eq!(rig.count(), 0);
        rig.take(Sheet::new([0]).all("x", 0.0));
        assert_eq!(rig.count(), 1);
    });
}

#[test]
fn a_change_is_reported_only_in_a_tick_in_which_the_number_differs() {
    with_devices(device(), |rig| {
        assert_eq!(rig.tick(), Lists::default());
        rig.set(Rows::humans(&[1, 2, 3]).with(X, [1.0, 1.0, 9.0]));
        assert_eq!(rig.tick().changes, [(0, 0, 2)]);
        assert_eq!(rig.tick().changes, []);
        rig.set(Rows::humans(&[2, 3]).with(X, [9.0, 1.0]));
        rig.remove_human(1);
        rig.put(1, 0.0);
        assert_eq!(rig.tick().changes, [], "others are inside, but as many");
        rig.remove_human(1);
        assert_eq!(rig.tick().changes, [(0, 2, 1)]);
    });
}

#[test]
fn a_removed_device_reports_nothing_and_one_that_is_set_again_starts_from_zero_with_the_defaults() {
    with_devices(Sheet::new([7, 0]).all("x", 0.0).all("setting", 5u8), |rig| {
        rig.set(Rows::humans(&[1, 2]).with(X, [1.0, 4.0]));
        assert_eq!(rig.tick().changes, [(0, 0, 2), (7, 0, 2)]);
        rig.take(Step::Write(0, SETTING, 9.0));
        rig.take(Step::Remove(vec![7, 0, 7, 99]));
        rig.take(device());
        assert_eq!([rig.read(QUANTITY), rig.read(SETTING)], [0.0, 2.0]);
        assert_eq!(rig.tick(), Lists { changes: vec![(0, 0, 1)], ..Lists::default() });
    });
}

#[test]
fn a_device_and_the_hosts_sensor_of_the_same_id_are_apart_but_share_max_pairs() {
    with_devices(device(), |rig| {
        rig.set(Rows::sensors(&[0]).all(X, 0.0).all(Radius, 5.0));
        rig.set(Rows::humans(&[1, 2]).with(X, [1.0, 4.0]));
        rig.take(Call::SetMaxPairs(2));
        rig.refuses(Call::Tick(0.1), LIMIT, "max_pairs");
        rig.take(Call::SetMaxPairs(3));
        assert_eq!((rig.count(), rig.twins.each(|world| world.results()).counts), (1, vec![2]));
        rig.take(Call::Remove(Sensors, vec![0]));
        assert_eq!(rig.count(), 1);
    });
}

#[test]
fn a_shift_changes_no_quantity() {
    with_devices(device(), |rig| {
        assert!(rig.counts([1.0; 3], 0.0));
        rig.take(Call::Shift([-1000.0, 0.5, 7.0]));
        assert_eq!(rig.tick(), Lists::default());
        assert!(rig.counts([-1001.0, 0.0, 7.0], 0.0));
    });
}

#[test]
fn the_lists_outlive_set_calls_and_come_with_a_copy_but_not_with_a_restore() {
    with_devices(device().all("setting", 3u8), |rig| {
        rig.put(1, 1.0);
        rig.take(Step::SetBoard(4, vec![0]));
        let expected = Lists { changes: vec![(0, 0, 1)], updates: vec![(0, 3)], signals: vec![(4, true)] };
        assert_eq!(rig.tick(), expected);
        let mut other = lone_world(rig.model.stage().kernel.precision());
        assert_eq!(abi::lists(&other), Lists::default());
        let snapshot = rig.twins.each(|world| {
            let (tick, snapshot) = (abi::last_tick(world), world.save().unwrap());
            abi::send(world, &Step::Set(Sheet::new(0..1000).all("setting", 1u8))).unwrap();
            (0..1000).for_each(|board| abi::send(world, &Step::SetBoard(board, vec![board])).unwrap());
            assert_eq!(unsafe { Lists::of(&tick) }, expected);
            // Only worlds with the same flags can be copied.
            _ = other.copy_from(world);
            snapshot
        });
        assert_eq!(abi::lists(&other), expected);
        other.restore(&snapshot).unwrap();
        assert_eq!((abi::lists(&other), abi::read(&other, 0, QUANTITY)), (Lists::default(), Some(1.0)));
    });
}
