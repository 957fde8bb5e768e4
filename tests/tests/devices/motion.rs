//! The motion sensor and its grid cell.

use super::*;

fn motion(place: [f64; 3]) -> Sheet {
    device().at(place).all("flags", MOTION)
}

/// Asserts that device 0 watches the cube from `low`, with its lower faces and without its upper ones.
#[track_caller]
fn watches(rig: &mut Rig<Devices>, low: [f64; 3], cell: f64) {
    assert!(rig.counts(low, 0.0), "the corner {low:?}");
    for axis in 0..3 {
        for (part, expected) in [(-1.0 / 64.0, false), (0.0, true), (63.0 / 64.0, true), (1.0, false)] {
            let mut place = low.map(|along| along + cell / 2.0);
            place[axis] = low[axis] + part * cell;
            assert_eq!(rig.counts(place, 0.0), expected, "{place:?} in the cell from {low:?}");
        }
    }
}

#[test]
fn a_motion_sensor_watches_the_two_metre_cell_that_it_is_in_on_grid_lines_and_below_zero_too() {
    let cases = [
        ([1.0, 0.1, 1.9], [0.0; 3]),
        ([0.0, -0.0, 2.0], [0.0, 0.0, 2.0]),
        ([-0.1, -2.0, -2.1], [-2.0, -2.0, -4.0]),
        ([4097.0, -4097.0, -1e-30], [4096.0, -4098.0, -2.0]),
    ];
    for (place, low) in cases {
        with_devices(motion(place), |rig| watches(rig, low, 2.0));
    }
}

#[test]
fn a_call_with_only_a_cell_or_a_coordinate_keeps_the_rest_of_its_place() {
    with_devices(motion([7.25, -0.25, 3.0]).all("cell_size", 3.0), |rig| {
        watches(rig, [6.0, -3.0, 3.0], 3.0);
        rig.take(Sheet::new([0]).all("cell_size", 0.5));
        watches(rig, [7.0, -0.5, 3.0], 0.5);
        rig.take(Sheet::new([0]).all("y", 1.75));
        watches(rig, [7.0, 1.5, 3.0], 0.5);
    });
}

#[test]
fn whoever_is_on_a_grid_line_or_between_two_is_in_exactly_one_cell_of_a_row() {
    for cell in [2.0, 0.5, 3.0, 1024.0] {
        let middles = Vec::from_iter((-20..20).map(|n| (f64::from(n) + 0.5) * cell));
        with_devices(Sheet::new(0..40).with("x", middles).all("flags", MOTION).all("cell_size", cell), |rig| {
            let places = Vec::from_iter((-80..80).map(|n| f64::from(n) / 4.0 * cell));
            rig.set(Rows::range(Humans, 0, 160).with(X, places));
            assert_eq!(rig.tick().changes, Vec::from_iter((0..40).map(|id| (id, 0, 4))), "in cells of {cell}");
        });
    }
}

#[test]
fn a_sensor_on_a_line_of_any_grid_sees_who_stands_on_that_line_and_not_on_the_next() {
    for cell in [0.1, 0.3, 2.4, 3.3, 0.007, 1234.56] {
        let lines = |ids: std::ops::Range<i32>| Vec::from_iter(ids.map(|n| f64::from(n) * cell));
        with_devices(
            Sheet::new(0..400).with("x", lines(-200..200)).all("flags", MOTION).all("cell_size", cell),
            |rig| {
                // Only every other line has a human, so one that is seen from the wrong side shows.
                let humans =
                    Rows::range(Humans, 0, 201).with(X, Vec::from_iter(lines(-200..201).into_iter().step_by(2)));
                let changes = rig.twins.each(|world| {
                    [Call::Set(humans.clone()), Call::Tick(0.1)].iter().for_each(|call| _ = world.call(call).unwrap());
                    abi::lists(world).changes
                });
                assert_eq!(changes, Vec::from_iter((0..400).step_by(2).map(|id| (id, 0, 1))), "in cells of {cell}");
            },
        );
    }
}

#[test]
fn the_faces_of_any_cell_are_exact_to_a_step_of_the_precision() {
    with_devices(motion([0.0; 3]), |rig| {
        let (mut random, precision) = (presence_tests::Random::new(0), rig.model.stage().kernel.precision());
        for _ in 0..300 {
            let (cell, index) =
                (random.between(0.01, 9.0), random.pick(&[-1e4, -37.0, -2.0, -1.0, 0.0, 1.0, 6.0, 1e4]));
            rig.take(Sheet::new([0]).all("x", (index + 0.5) * cell).all("cell_size", cell));
            let (low, high) = (index * cell, (index + 1.0) * cell);
            // One step, and one more for rounding the place itself.
            let step = 2.0 * precision.epsilon() * low.abs().max(high.abs());
            let found = [low - step, low + step, high - step, high + step].map(|x| rig.counts([x, 0.005, 0.005], 0.0));
            assert_eq!(found, [false, true, true, false], "from {low} to {high}");
        }
    });
}

#[test]
fn the_smallest_and_the_largest_cell_work() {
    for cell in [1e-6, 1e12] {
        with_devices(motion([0.0; 3]).all("cell_size", cell), |rig| {
            let found = [-0.01, 0.01, 0.99, 1.01].map(|part| rig.counts([part * cell; 3], 0.0));
            assert_eq!(found, [false, true, true, false], "in a cell of {cell}");
        });
    }
}

#[test]
fn a_body_counts_in_every_cell_that_it_touches() {
    with_devices(motion([1.0; 3]), |rig| {
        assert!(rig.counts([2.25, 1.0, 1.0], 0.3) && rig.counts([1.0, -0.25, 1.0], 0.3));
        assert!(rig.counts([2.5; 3], 0.9) && !rig.counts([2.5; 3], 0.8), "by its distance to the corner");
    });
}

#[test]
fn a_motion_sensor_counts_any_kind_and_access_of_its_realm_and_activate_is_zero_or_one() {
    let masks = motion([1.0; 3]).all("kinds", 2u8).all("allow", 8u8).all("require", 4u8).all("deny", 1u8);
    with_devices(masks.all("realm", 5u8), |rig| {
        assert_eq!((rig.count(), rig.read(ACTIVATE)), (0, 0.0));
        let people = Rows::range(Humans, 0, 5).all(X, 1.0).with(Kind, [0u8, 1, 63, 1, 1]).all(Access, 1u8);
        rig.set(people.with(Realm, [5u8, 5, 5, 0, 5]).with(Flags, [0, 0, 0, 0, PRESENCE_HUMAN_DISABLED]));
        assert_eq!((rig.count(), rig.read(ACTIVATE)), (3, 1.0));
    });
}

#[test]
fn a_setting_column_does_nothing_to_a_motion_sensor() {
    with_devices(motion([1.0; 3]).all("setting", 50u8), |rig| {
        assert_eq!(rig.tick(), Lists::default());
        assert_eq!(rig.twins.each(|world| abi::settings(world, &[0])), Some(vec![2]));
        watches(rig, [0.0; 3], 2.0);
    });
}

#[test]
fn a_shift_moves_the_cell_and_the_next_call_that_names_it_puts_it_on_the_new_grid() {
    with_devices(motion([1.5; 3]), |rig| {
        assert!(rig.counts([0.0; 3], 0.0));
        rig.take(Call::Shift([101.0, 0.0, 0.0]));
        assert_eq!(rig.tick(), Lists::default());
        let found = [100.9, 101.0, 102.9, 103.1].map(|x| rig.counts([x, 1.0, 1.0], 0.0));
        assert_eq!(found, [false, true, true, false]);
        rig.take(Sheet::new([0]));
        watches(rig, [102.0, 0.0, 0.0], 2.0);
    });
}

#[test]
fn a_shift_toward_the_origin_by_whole_cells_keeps_all_faces_as_they_were() {
    for side in [1.0, -1.0] {
        with_devices(motion([side * 1001.0; 3]), |rig| {
            rig.take(Call::Shift([side * -1000.0; 3]));
            watches(rig, [side - 1.0; 3], 2.0);
        });
    }
}
