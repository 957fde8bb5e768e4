//! A bad shape, value or sensor is refused with a message that names the cause, and nothing changes. The tests of bad
//! pointers and struct sizes are in `bad_input`, with those of the other functions.

use presence_tests::{Failure, Question};

use super::*;

const NAN: f64 = f64::NAN;

/// Sensor 0 is a sphere, 1 is a swept cylinder whose part is a box, and 2 has a cone as its part. Each holds human 1.
fn setting() -> Vec<Call> {
    vec![
        Call::Set(Shape::sphere(5.0).sensor(0)),
        Call::Set(Shape::cylinder(0.5, 2.0).sensor(1)),
        Call::SetParts(1, vec![Shape::cuboid([4.0; 3])]),
        Call::Set(Rows::sensors(&[1]).all(Flags, PRESENCE_SENSOR_SWEPT)),
        Call::Set(Shape::sphere(0.5).sensor(2)),
        Call::SetParts(2, vec![Shape::cone(9.0, 2.0).at([0.0, -1.0, 0.0])]),
        Call::Set(Rows::humans(&[1]).all(X, 1.0)),
        Call::Tick(0.1),
    ]
}

#[track_caller]
fn assert_names(failure: &Failure, status: PresenceStatus, words: &[&str]) {
    let names_all = words.iter().all(|word| failure.message.contains(word));
    assert!(failure.status == status && names_all, "{failure:?}: expected {status} and {words:?}");
}

/// Gives the failure of `attempt`, and proves that it changed nothing.
#[track_caller]
fn failure_of<T>(precision: Precision, attempt: impl Fn(&mut World) -> Result<T, Failure>) -> Failure {
    let mut world = lone_world(precision, setting());
    let rows =
        |world: &World| [Humans, Sensors].map(|table| [0, 1, 2, 77].map(|id| world.ask(&Question::Row { table, id })));
    let before = rows(&world);
    let failure = attempt(&mut world).err().expect("the call must fail");
    assert_eq!(rows(&world), before);
    let holders = world.find(&Query::Sensors { point: [1.0, 0.0, 0.0], realm: 0, capacity: 9 });
    assert_eq!(holders, Ok(Answer::List(vec![0, 1, 2], 3)));
    world.call(&Call::Set(Rows::humans(&[1]).all(X, 1.5))).unwrap();
    world.call(&Call::Tick(0.1)).unwrap();
    assert_eq!((world.results().counts, world.results().leaves), (vec![1; 3], vec![]));
    failure
}

#[track_caller]
fn refused_in(precision: Precision, call: &Call, words: &[&str]) {
    let mut model = presence_tests::Model::new(precision);
    setting().iter().for_each(|call| _ = model.call(call).unwrap());
    assert_eq!(model.call(call), Err(INVALID), "the model accepts {call:?}");
    assert_names(&failure_of(precision, |world| world.call(call)), INVALID, words);
}

#[track_caller]
fn refused(call: Call, words: &[&str]) {
    for precision in Precision::BOTH {
        refused_in(precision, &call, words);
    }
}

/// As the second part of a sensor, and of a query.
#[track_caller]
fn part_refused_in(precision: Precision, part: &Shape, cause: &str) {
    let (parts, words) = (vec![Shape::sphere(0.1), part.clone()], ["parts[1]", cause]);
    refused_in(precision, &Call::SetParts(2, parts.clone()), &words);
    let query = Query::Humans { parts, filter: None, capacity: 9 };
    assert_names(&failure_of(precision, |world| world.find(&query)), INVALID, &words);
}

#[track_caller]
fn part_refused(part: Shape, cause: &str) {
    for precision in Precision::BOTH {
        part_refused_in(precision, &part, cause);
    }
}

fn accepted(precision: Precision, part: &Shape) {
    let mut trial = Trial::with_configs(vec![Config { precision, ..Config::with_threads(1) }]);
    add_sensor(0, part).into_iter().for_each(|call| trial.make(call));
    trial.make(Call::SetParts(0, vec![part.clone()]));
}

/// Rows that give sensor 0 a good shape, and then a new sensor this one.
fn after_a_good_row(shape: &Shape) -> Call {
    let rows = Rows::sensors(&[0, 77]).all(X, 50.0).with(Field::Shape, [PRESENCE_SHAPE_BOX, shape.shape]);
    let rows = rows.with(Radius, [1.0, shape.radius]).with_each(Field::SIZES, &[[1.0; 3], shape.size]);
    Call::Set(rows.with_each(Field::ROTATION, &[Shape::UNTURNED, shape.rotation.unwrap_or(Shape::UNTURNED)]))
}

/// Shapes with one length at `zero`, each with the name of that length.
fn flat_shapes(zero: f64) -> [(Shape, &'static str); 8] {
    [
        (Shape::cuboid([zero, 1.0, 1.0]), "size"),
        (Shape::cuboid([1.0, zero, 1.0]), "size"),
        (Shape::cuboid([INF, INF, zero]), "size"),
        (Shape::capsule(zero, 1.0), "radius"),
        (Shape::cylinder(zero, 1.0), "radius"),
        (Shape::cylinder(1.0, zero), "size"),
        (Shape::cone(zero, 1.0), "radius"),
        (Shape::cone(1.0, zero), "size"),
    ]
}

#[test]
fn every_degenerate_shape_is_refused_as_a_sensor_a_part_and_a_query() {
    let cones =
        [9e-19, 2e18, INF].map(|length| [(Shape::cone(length, 1.0), "radius"), (Shape::cone(1.0, length), "size")]);
    for (shape, cause) in [&flat_shapes(0.0)[..], &flat_shapes(-0.0), &cones.concat()].concat() {
        refused(after_a_good_row(&shape), &["row 1", "id 77", cause]);
        part_refused(shape, cause);
    }
    part_refused(Shape::sphere(0.0), "radius");
    part_refused(Shape::prism(&ELL, 0.0), "size");
    for precision in Precision::BOTH {
        [Shape::cone(1e-18, 1e18), Shape::cone(1e18, 1e-18)].iter().for_each(|cone| accepted(precision, cone));
    }
}

#[test]
fn a_size_is_judged_as_it_is_stored() {
    for (shape, cause) in flat_shapes(1e-50).into_iter().filter(|(shape, _)| shape.shape != PRESENCE_SHAPE_CONE) {
        refused_in(Precision::F32, &after_a_good_row(&shape), &["row 1", cause]);
        part_refused_in(Precision::F32, &shape, cause);
        accepted(Precision::F64, &shape);
    }
}

#[test]
fn a_row_is_judged_with_what_is_stored_even_if_parts_or_a_later_row_replace_it() {
    refused(Call::Set(sensor().all(Field::Shape, PRESENCE_SHAPE_BOX)), &["row 0", "size"]);
    refused(Call::Set(Rows::sensors(&[0, 1]).all(Radius, 0.0)), &["row 1", "id 1", "radius"]);
    refused(Call::Set(Rows::sensors(&[1, 1]).with(SizeY, [0.0, 1.0])), &["row 0", "size"]);
}

#[test]
fn an_unknown_shape_or_kind_and_a_prism_as_a_sensors_own_shape_are_refused() {
    for shape in [PRESENCE_SHAPE_PRISM.into(), 6, 256, 1_u64 << 32] {
        refused(
            Call::Set(Rows::sensors(&[0, 77]).with(Field::Shape, [0, shape])),
            &["shape", "row 1", &shape.to_string()],
        );
    }
    for shape in [6, 256, u32::MAX] {
        part_refused(Shape { shape, ..Shape::cone(1.0, 1.0) }, &shape.to_string());
    }
    for kind in [64, 256, 1_u64 << 32] {
        refused(Call::Set(Rows::humans(&[1, 77]).with(Kind, [1, kind])), &["kind", "row 1", &kind.to_string()]);
    }
}

#[test]
fn a_negative_or_nan_length_is_refused_whether_it_is_used_or_not() {
    for bad in [-1.0, -1e-300, NAN, -INF] {
        refused(Call::Set(Rows::humans(&[1, 77]).with(BodyRadius, [1.0, bad])), &["body_radius", "row 1"]);
        part_refused(Shape { radius: bad, ..Shape::cuboid([1.0; 3]) }, "radius");
        part_refused(Shape { size: [0.0, 0.0, bad], ..Shape::sphere(1.0) }, "size");
        let rows = Rows::range(Sensors, 0, 2).all(X, 0.0).with(Radius, [9.0, bad]);
        let nearest = Query::Nearest { point: [0.0; 3], radius: bad, filter: None, k: 1 };
        for query in [nearest, Query::Batch { rows, capacity: 9 }] {
            assert_names(&failure_of(Precision::F32, |world| world.find(&query)), INVALID, &["radius"]);
        }
    }
}

#[test]
fn a_batch_with_an_unknown_flag_or_a_signed_mask_is_refused() {
    let rows = || Rows::range(Sensors, 0, 2).all(X, 0.0).all(Radius, 9.0);
    let signed = [Realm, Kinds, Allow, Require, Deny, Flags].map(|field| (rows().all(field, 0_i32), field));
    for (rows, field) in signed.into_iter().chain([(rows().with(Flags, [1_u8, 2]), Flags)]) {
        let query = Query::Batch { rows, capacity: 9 };
        assert_names(&failure_of(Precision::F32, |world| world.find(&query)), INVALID, &[&field.name()]);
    }
}

#[test]
fn a_rotation_that_is_zero_not_finite_or_incomplete_is_refused_even_for_a_sphere() {
    for rotation in [[0.0; 4], [-0.0; 4], [NAN, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, NAN], [0.0, 0.0, -INF, 1.0]] {
        for shape in [Shape::sphere(1.0), Shape::cuboid([1.0; 3])].map(|shape| shape.turned(rotation)) {
            refused(after_a_good_row(&shape), &["rotation", "row 1"]);
            part_refused(shape, "rotation");
        }
    }
    for present in 1..15 {
        let fields = (0..4).filter(|bit| present >> bit & 1 != 0).map(|bit| Field::ROTATION[bit]);
        refused(Call::Set(fields.fold(sensor(), |rows, field| rows.all(field, 1.0))), &["rotation"]);
    }
}

#[test]
fn a_part_or_a_vertex_that_is_nowhere_is_refused() {
    for bad in [NAN, INF, -1.1e18] {
        part_refused(Shape::sphere(1.0).at([0.0, bad, 0.0]), "position");
        part_refused(Shape::prism(&[[0.0, 0.0], [1.0, 0.0], [0.0, bad]], 1.0), "vert");
    }
    // It rounds to the greatest float that is in range.
    let edge = Shape::sphere(1.0).at([1.000_000_01e18, 0.0, 0.0]);
    part_refused_in(Precision::F64, &edge, "position");
    accepted(Precision::F32, &edge);
}

fn prism(corners: &[(i32, i32)]) -> Shape {
    Shape::prism(&corners.iter().map(|&(x, z)| [x.into(), z.into()]).collect::<Vec<_>>(), 1.0)
}

#[test]
fn a_polygon_that_is_not_simple_is_refused_from_whichever_vertex_it_starts() {
    let polygons: [&[(i32, i32)]; 11] = [
        &[(0, 0)],
        &[(0, 0), (1, 1)],
        &[(0, 0), (0, 0), (1, 1), (0, 0)],
        // Flat, crossed, and a star that winds twice.
        &[(0, 0), (1, 1), (3, 3)],
        &[(0, 0), (2, 2), (2, 0), (0, 2)],
        &[(0, 5), (3, -4), (-5, 2), (5, 2), (-3, -4)],
        // A corner on an edge, and on another corner.
        &[(0, 0), (4, 0), (4, 4), (2, 0), (0, 4)],
        &[(0, 0), (2, 2), (4, 0), (4, 4), (2, 2), (0, 4)],
        // Folded back along an edge, overlapping one, and twice around.
        &[(0, 0), (4, 0), (2, 0), (2, 3)],
        &[(0, 0), (6, 0), (6, 3), (4, 0), (2, 0), (0, 3)],
        &[(0, 0), (4, 0), (0, 4), (0, 0), (4, 0), (0, 4)],
    ];
    for (nth, polygon) in polygons.into_iter().enumerate() {
        let cause = if nth < 3 { "distinct vertices" } else { "no simple polygon" };
        for start in 0..polygon.len() {
            part_refused(prism(&[&polygon[start..], &polygon[..start]].concat()), cause);
        }
    }
    part_refused(prism(&[]), "vert");
    part_refused(Shape::prism(&[[0.0, 0.0], [9e-19, 0.0], [0.0, 1.0]], 1.0), "edge");
}

#[test]
fn a_polygon_is_judged_exactly_on_its_stored_vertices() {
    // A notch that all but touches the far side, and does once it is a float.
    let notched = Shape::prism(&[[0.0, 1.0], [4.0, 1.0], [4.0, 4.0], [2.0, 1.0 + 1e-12], [0.0, 4.0]], 1.0);
    part_refused_in(Precision::F32, &notched, "no simple polygon");
    accepted(Precision::F64, &notched);
    // Its doubled area is 1, which is lost in products of doubles.
    let (large, small) = (2.0_f64.powi(40), 2.0_f64.powi(-60));
    accepted(Precision::F64, &Shape::prism(&[[0.0, 0.0], [large, large + 1.0], [large - 1.0, large]], 1.0));
    for precision in Precision::BOTH {
        // Its first corner is off the line of the others, which is lost in differences of doubles.
        accepted(precision, &Shape::prism(&[[small, 0.0], [1.0, 1.0], [2.0, 2.0]], 1.0));
        accepted(precision, &prism(&[(0, 0), (1, 0), (2, 0), (2, 2), (0, 0), (0, 0)]));
    }
}

#[test]
fn random_polygons_on_a_small_grid_are_accepted_exactly_if_the_model_finds_them_simple() {
    for precision in Precision::BOTH {
        let mut trial = Trial::with_configs(vec![Config { precision, ..Config::with_threads(1) }]);
        trial.set(Shape::sphere(1.0).sensor(0));
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            // Most of these steps are rounded, which bends straight lines a little.
            let (step, side) = (random.pick(&[1.0, 1.0, 0.1, 1e17 / 3.0, 1.3e-17]), random.within(2..7));
            let shift = random.pick(&[0.0, 0.0, -2.0, 0.7]);
            let vertices: Vec<_> = (0..random.within(3..9))
                .map(|_| [(); 2].map(|()| (random.below(side) as f64 + shift) * step))
                .collect();
            _ = trial.call(Call::SetParts(0, vec![Shape::prism(&vertices, 1.0)]));
        }
        assert!((5000..18_000).contains(&trial.tally().invalid_calls), "{:?}", trial.tally());
    }
}

#[test]
fn only_spheres_boxes_and_capsules_may_be_in_effect_on_a_swept_sensor() {
    let swept = |rows: Rows| Call::Set(rows.all(Flags, PRESENCE_SENSOR_SWEPT));
    for shape in [Shape::cylinder(1.0, 1.0), Shape::cone(1.0, 1.0)] {
        refused(swept(shape.sensor(77)), &["swept", "id 77"]);
    }
    refused(swept(Rows::sensors(&[0, 2])), &["swept", "row 1"]);
    for part in [Shape::cylinder(1.0, 1.0), Shape::cone(1.0, 1.0), Shape::prism(&ELL, 1.0)] {
        refused(Call::SetParts(1, vec![Shape::sphere(1.0), part]), &["swept"]);
    }
    refused(Call::SetParts(1, Vec::new()), &["swept"]);
    with_sphere(|trial| {
        trial.make(swept(sensor()));
        assert_eq!(trial.call(Call::Set(Shape::cone(1.0, 1.0).sensor(0))), Err(INVALID));
        trial.make(Call::SetParts(0, vec![Shape::capsule(1.0, 1.0)]));
        trial.set(Shape::cone(1.0, 1.0).sensor(0));
    });
}

#[test]
fn parts_a_list_and_blocks_need_a_sensor_that_exists() {
    refused(Call::SetParts(77, vec![Shape::sphere(1.0)]), &["77"]);
    refused(Call::SetParts(77, Vec::new()), &["77"]);
    refused(Call::SetList(77, Vec::new()), &["77"]);
    refused(Call::Block(vec![(0, 1), (77, 1), (2, 1)]), &["77"]);
}

/// A zigzag that is closed by two more corners, and holds (1, 0, 0).
fn saw(corners: u32) -> Shape {
    let teeth = (0..corners as i32 - 2).map(|x| (x, 1 + x % 2));
    prism(&teeth.chain([(corners as i32, -1), (0, -1)]).collect::<Vec<_>>())
}

#[test]
fn the_most_parts_and_vertices_work_and_one_more_is_over_the_limit() {
    let (parts, vertices) = (PRESENCE_MAX_PARTS, PRESENCE_MAX_VERTICES);
    let beads = |count: u32| (0..count).rev().map(|x| Shape::sphere(0.6).at([x as f64 + 1.0, 0.0, 0.0])).collect();
    let cases: [[Vec<Shape>; 2]; 3] = [
        [beads(parts), beads(parts + 1)],
        [vec![saw(vertices)], vec![saw(vertices + 1)]],
        [vec![saw(8); vertices as usize / 8], [vec![saw(8); vertices as usize / 8 - 1], vec![saw(9)]].concat()],
    ];
    for ([most, too_many], limit) in cases.into_iter().zip([parts, vertices, vertices]) {
        let query = |parts: &[Shape]| Query::Humans { parts: parts.to_vec(), filter: None, capacity: 9 };
        let changes = [Call::SetParts(2, most.clone()), Call::Set(Rows::humans(&[2]).all(X, -1.0)), Call::Tick(0.1)];
        let world = lone_world(Precision::F32, setting().into_iter().chain(changes));
        assert_eq!((world.results().counts[2], world.find(&query(&most))), (1, Ok(Answer::List(vec![1], 1))));

        let set = failure_of(Precision::F32, |world| world.call(&Call::SetParts(2, too_many.clone())));
        for failure in [set, failure_of(Precision::F32, |world| world.find(&query(&too_many)))] {
            assert_names(&failure, PRESENCE_LIMIT_EXCEEDED, &[&limit.to_string()]);
        }
    }
}
