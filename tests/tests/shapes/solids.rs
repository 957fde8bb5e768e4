//! Where each shape lies, with literal answers: its surface, its rotation, compounds and bodies.

use super::*;

type Points<'a> = &'a [[f64; 3]];

/// Expects the points that are inside, those that are only if inclusive, and those that never are. Each is a body of
/// radius `body`, and is tried against a sensor, a count-only one and a query.
#[track_caller]
fn assert_sorts(shape: &Shape, body: f64, inside: Points<'_>, on: Points<'_>, outside: Points<'_>) {
    with_sensor(shape, |trial| {
        let points = [inside, on, outside].concat();
        trial.set(Rows::range(Humans, 0, points.len()).at(&points).all(BodyRadius, body));
        add_sensor(1, shape).into_iter().for_each(|call| trial.make(call));
        for (flags, count) in [(0, inside.len()), (PRESENCE_SENSOR_INCLUSIVE, inside.len() + on.len())] {
            trial.set(Rows::sensors(&[0, 1]).with(Flags, [flags, flags | PRESENCE_SENSOR_COUNT_ONLY]));
            assert_eq!(trial.tick(0.1).counts, [count as u32; 2], "{shape:?}");
            let first: Vec<u64> = (0..count as u64).collect();
            assert_eq!(trial.model().humans_of(PRESENCE_BITS_INSIDE, 0), first);
            let filter = Some(Filter { inclusive: flags != 0, ..Filter::default() });
            let found = trial.find(&Query::Humans { parts: vec![shape.clone()], filter, capacity: 99 });
            assert_eq!(found, Ok(Answer::List(first, count)));
        }
    });
}

#[test]
fn a_box_is_centred_and_its_sizes_are_whole_lengths() {
    let (inside, on) = ([[10.0, 0.0, 0.0], [10.9, -1.9, 2.9]], [[9.0, 0.0, 0.0], [10.0, 2.0, 0.0], [11.0, 2.0, -3.0]]);
    let outside = [[11.1, 0.0, 0.0], [10.0, -2.1, 0.0], [10.0, 0.0, 3.1]];
    assert_sorts(&Shape::cuboid([2.0, 4.0, 6.0]).at([10.0, 0.0, 0.0]), 0.0, &inside, &on, &outside);
}

#[test]
fn a_capsules_height_is_between_the_centres_of_its_ends() {
    let (inside, on) = ([[0.0, 6.9, 0.0], [4.9, -2.0, 0.0]], [[0.0, -7.0, 0.0], [3.0, 1.0, 4.0], [3.0, 6.0, 0.0]]);
    assert_sorts(&Shape::capsule(5.0, 4.0), 0.0, &inside, &on, &[[0.0, 7.1, 0.0], [4.9, 6.9, 0.0]]);
    assert_sorts(&Shape::capsule(5.0, 0.0), 0.0, &[[0.0, 4.9, 0.0]], &[[3.0, 4.0, 0.0]], &[[0.0, 5.1, 0.0]]);
}

#[test]
fn a_cylinder_is_centred_and_has_flat_ends() {
    let (inside, on) = ([[4.9, 1.9, 0.0], [0.0, -1.9, 0.0]], [[3.0, 0.0, 4.0], [0.0, -2.0, 0.0], [3.0, 2.0, -4.0]]);
    assert_sorts(&Shape::cylinder(5.0, 4.0), 0.0, &inside, &on, &[[0.0, 2.1, 0.0], [4.0, 0.0, 4.0]]);
}

#[test]
fn a_cone_has_its_tip_at_its_position_and_a_flat_base() {
    let (inside, on) =
        ([[0.0, 0.1, 0.0], [2.9, 3.9, 0.0]], [[0.0; 3], [1.5, 2.0, 0.0], [1.0, 4.0, 1.0], [0.0, 4.0, 3.0]]);
    let outside = [[0.0, -0.1, 0.0], [0.5, -2.0, 0.0], [1.6, 2.0, 0.0], [0.0, 4.1, 0.0], [6.0, 8.0, 0.0]];
    assert_sorts(&Shape::cone(3.0, 4.0), 0.0, &inside, &on, &outside);
}

#[test]
fn a_prism_may_be_concave_wind_either_way_and_repeat_vertices() {
    let inside = [[5.0, 0.9, 1.0], [1.0, -0.9, 5.0], [1.0, 0.0, 2.0]];
    let on = [[4.0, 0.0, 2.0], [2.0, 0.0, 2.0], [0.0, 0.0, 3.0], [1.0, 1.0, 1.0], [6.0, -1.0, 0.0]];
    // The last three are level with corners, where a count of crossings can slip.
    let outside = [[3.0, 0.0, 3.0], [1.0, 1.1, 1.0], [-1.0, 0.0, 2.0], [7.0, 0.0, 0.0], [-1.0, 0.0, 6.0]];
    let reversed: Vec<_> = ELL.into_iter().rev().collect();
    for vertices in [&ELL[..], &reversed, &[&ELL[..3], &ELL[2..], &ELL[..1]].concat()] {
        assert_sorts(&Shape::prism(vertices, 2.0), 0.0, &inside, &on, &outside);
    }
}

#[test]
fn an_infinitely_tall_cylinder_measures_planar_distance() {
    let (inside, on) = ([[4.9, 1e18, 0.0], [0.0, -1e9, 4.9]], [[3.0, -1e18, 4.0]]);
    assert_sorts(&Shape::cylinder(5.0, INF), 0.0, &inside, &on, &[[5.1, 0.0, 0.0], [0.0, 2e18, 0.0]]);
}

#[test]
fn a_box_with_infinite_sizes_is_a_slab_or_everything() {
    let far = [[1e18, 0.5, -1e18]];
    assert_sorts(&Shape::cuboid([INF, 2.0, INF]), 0.0, &far, &[[-1e9, 1.0, 0.0]], &[[0.0, 1.5, 0.0]]);
    assert_sorts(&Shape::cuboid([INF; 3]).turned([1.0, 2.0, 3.0, 4.0]), 0.0, &far, &[], &[[f64::NAN; 3]]);
}

#[test]
fn a_quaternion_of_any_length_turns_y_to_z_exactly() {
    for length in [1.0, -1.0, std::f64::consts::FRAC_1_SQRT_2, 1e300, 1e-300, 5e-324] {
        let z_up = [length, 0.0, 0.0, length];
        let pole = Shape::cylinder(5.0, INF).turned(z_up);
        assert_sorts(&pole, 0.0, &[[0.0, 4.9, 1e18]], &[[3.0, 4.0, -1e18]], &[[0.0, 5.1, 0.0]]);
        assert_sorts(&Shape::cone(3.0, 4.0).turned(z_up), 0.0, &[[0.0, 0.0, 3.0]], &[], &[[0.0, 0.0, -3.0]]);
    }
}

#[test]
fn an_engines_rounding_does_not_tilt_an_upright_shape() {
    let pole = |tilt| Shape::cylinder(5.0, INF).turned([tilt, 0.0, 0.0, 1.0]);
    assert_sorts(&pole(4e-7), 0.0, &[[0.0, 1e12, 0.0]], &[], &[]);
    assert_sorts(&pole(6e-7), 0.0, &[[0.0, 1e5, 0.0]], &[], &[[0.0, 1e12, 0.0]]);
}

#[test]
fn a_shape_ignores_the_fields_that_it_does_not_use() {
    let sphere = Shape { size: [50.0; 3], ..Shape::sphere(5.0) }.turned([1.0, 2.0, 3.0, 4.0]);
    assert_sorts(&sphere, 0.0, &[[4.9, 0.0, 0.0]], &[[3.0, 4.0, 0.0], [0.0, 3.0, -4.0]], &[[5.1, 0.0, 0.0]]);
    let cuboid = Shape { radius: 50.0, vertices: vec![[f64::NAN; 2]], ..Shape::cuboid([2.0; 3]) };
    assert_sorts(&cuboid, 0.0, &[[0.9; 3]], &[[1.0; 3]], &[[1.1, 0.0, 0.0]]);
    let capsule = Shape { size: [50.0, 2.0, INF], ..Shape::capsule(1.0, 0.0) };
    assert_sorts(&capsule, 0.0, &[[0.0, 1.9, 0.0]], &[], &[[1.1, 0.0, 0.0], [0.0, 0.0, 1.1]]);
}

#[test]
fn a_body_is_within_as_soon_as_it_touches_and_so_rounds_the_corners() {
    let touches = |shape: Shape, inside: [f64; 3], on: [f64; 3], outside: [f64; 3]| {
        assert_sorts(&shape, 5.0, &[inside], &[on], &[outside]);
    };
    touches(Shape::sphere(5.0), [9.9, 0.0, 0.0], [6.0, 8.0, 0.0], [10.1, 0.0, 0.0]);
    touches(Shape::cuboid([2.0; 3]), [5.9, 1.0, 1.0], [4.0, 5.0, 1.0], [5.0, 5.0, 0.0]);
    touches(Shape::capsule(5.0, 4.0), [0.0, 11.9, 0.0], [6.0, -10.0, 0.0], [9.0, 9.0, 0.0]);
    touches(Shape::cylinder(1.0, 2.0), [0.0, 5.9, 1.0], [4.0, 5.0, 0.0], [5.0, 5.0, 0.0]);
    touches(Shape::cone(3.0, 4.0), [0.0, -4.9, 0.0], [6.0, 8.0, 0.0], [4.0, -4.0, 0.0]);
    touches(Shape::prism(&ELL, 2.0), [6.5, 0.0, 6.5], [10.0, 4.0, 1.0], [-4.0, 0.0, -4.0]);
    assert_sorts(&Shape::cuboid([1.0; 3]), INF, &[[1e18; 3]], &[], &[[INF; 3]]);
}

#[test]
fn a_body_that_grows_enters_without_moving_and_leaves_when_it_shrinks() {
    with_sphere(|trial| {
        put(trial, 1, 7.0);
        expect(trial, &[0], &[], &[]);
        trial.set(Rows::humans(&[1]).all(BodyRadius, 2.5));
        expect(trial, &[1], &[(0, 1)], &[]);
        trial.set(Rows::humans(&[1]).all(BodyRadius, 1.5));
        expect(trial, &[0], &[], &[(0, 1, OUTSIDE)]);
    });
}

#[test]
fn an_exit_margin_is_a_distance_from_the_shape_and_adds_to_the_body() {
    with_sensor(&Shape::cuboid([2.0; 3]), |trial| {
        trial.set(sensor().all(ExitMargin, 4.0));
        trial.set(Rows::humans(&[1, 2, 3]).with(X, [0.0, 0.0, 3.0]).all(BodyRadius, 1.0));
        expect(trial, &[2], &[(0, 1), (0, 2)], &[]);
        trial.set(Rows::humans(&[1, 2]).at(&[[5.9, 1.0, 0.0], [4.0, 5.0, 0.0]]));
        expect(trial, &[1], &[], &[(0, 2, OUTSIDE)]);
    });
}

#[test]
fn a_sensor_that_only_turns_or_changes_shape_gains_and_loses_members() {
    with_sensor(&Shape::cuboid([10.0, 1.0, 1.0]), |trial| {
        trial.set(Rows::humans(&[1, 2]).at(&[[4.0, 0.0, 0.0], [0.0, 4.0, 0.0]]));
        expect(trial, &[1], &[(0, 1)], &[]);
        trial.set(sensor().with_each(Field::ROTATION, &[[0.0, 0.0, 1.0, 1.0]]));
        expect(trial, &[1], &[(0, 2)], &[(0, 1, OUTSIDE)]);
        trial.set(sensor().all(Field::Shape, PRESENCE_SHAPE_SPHERE).all(Radius, 5.0));
        expect(trial, &[2], &[(0, 1)], &[]);
    });
}

#[test]
fn a_walk_from_one_arm_of_a_compound_to_the_other_enters_once_and_leaves_once() {
    with_sphere(|trial| {
        let arms =
            [Shape::cuboid([6.0, 2.0, 2.0]).at([3.0, 0.0, 1.0]), Shape::cuboid([2.0, 2.0, 6.0]).at([1.0, 0.0, 3.0])];
        trial.make(Call::SetParts(0, arms.into()));
        let walk = |trial: &mut Trial, x: f64, z: f64| trial.set(Rows::humans(&[1]).at(&[[x, 0.0, z]]));
        walk(trial, 3.0, 3.0);
        expect(trial, &[0], &[], &[]);
        walk(trial, 5.0, 1.0);
        expect(trial, &[1], &[(0, 1)], &[]);
        for (x, z) in [(2.0, 1.0), (1.0, 1.0), (1.0, 5.0), (5.0, 1.0)] {
            walk(trial, x, z);
            expect(trial, &[1], &[], &[]);
        }
        walk(trial, 1.0, 7.0);
        expect(trial, &[0], &[], &[(0, 1, OUTSIDE)]);
    });
}

#[test]
fn a_face_that_two_parts_share_is_inside_neither_unless_inclusive() {
    with_sphere(|trial| {
        trial.make(Call::SetParts(0, [-1.0, 1.0].map(|x| Shape::cuboid([2.0; 3]).at([x, 0.0, 0.0])).into()));
        put(trial, 1, 0.0);
        expect(trial, &[0], &[], &[]);
        trial.set(sensor().all(Flags, PRESENCE_SENSOR_INCLUSIVE));
        expect(trial, &[1], &[(0, 1)], &[]);
    });
}

#[test]
fn parts_move_and_turn_with_their_sensor_even_if_it_is_a_sphere() {
    with_sensor(&Shape::sphere(5.0).at([100.0, 0.0, 0.0]).turned([0.0, 0.0, 1.0, 1.0]), |trial| {
        // The sensor's X is the world's Y, and the cone opens along the sensor's Z, which is the world's too.
        trial.make(Call::SetParts(0, vec![Shape::cone(1.0, 4.0).at([10.0, 0.0, 0.0]).turned([1.0, 0.0, 0.0, 1.0])]));
        let points =
            [[100.0, 10.0, 3.0], [110.0, 0.0, 3.0], [100.0, -10.0, 3.0], [100.0, 10.0, -3.0], [100.0, 0.0, 0.0]];
        trial.set(Rows::range(Humans, 1, 5).at(&points));
        expect(trial, &[1], &[(0, 1)], &[]);
    });
}

#[test]
fn parts_replace_the_sensors_own_shape_until_they_or_the_sensor_are_removed() {
    with_sphere(|trial| {
        let parts = |x| Call::SetParts(0, vec![Shape::sphere(1.0).at([x, 0.0, 0.0])]);
        trial.set(Rows::humans(&[1, 2, 3]).with(X, [0.0, 20.0, 30.0]));
        trial.make(parts(20.0));
        expect(trial, &[1], &[(0, 2)], &[]);
        trial.make(parts(30.0));
        expect(trial, &[1], &[(0, 3)], &[(0, 2, OUTSIDE)]);
        trial.make(Call::SetParts(0, Vec::new()));
        expect(trial, &[1], &[(0, 1)], &[(0, 3, OUTSIDE)]);
        trial.make(parts(20.0));
        trial.remove(Sensors, &[0]);
        trial.set(Shape::sphere(5.0).sensor(0));
        expect(trial, &[1], &[(0, 1)], &[(0, 1, PRESENCE_LEFT_SENSOR_REMOVED)]);
    });
}
