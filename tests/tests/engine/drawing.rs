//! Debug drawing.

use presence_tests::{Failure, Model, Query, Shape};

use super::*;

const INF: f64 = f64::INFINITY;
const TILT: [f64; 4] = [0.3, -0.5, 0.2, 0.9];
const ELL: [[f64; 2]; 6] = [[0.0, 0.0], [6.0, 0.0], [6.0, 2.0], [2.0, 2.0], [2.0, 6.0], [0.0, 6.0]];

pub fn try_draw(world: &World, [x, y, z]: [f64; 3], radius: f64, realm: u64) -> Result<Vec<PresenceSegment>, Failure> {
    let mut segments = Vec::new();
    for _ in 0..2 {
        let (out, capacity, mut count) = (segments.as_mut_ptr(), segments.len() as u64, 0);
        checked(unsafe { presence_draw_sensors(world.pointer(), x, y, z, radius, realm, out, capacity, &mut count) })?;
        segments.resize(count as usize, PresenceSegment::default());
    }
    Ok(segments)
}

fn draw(world: &World, point: [f64; 3], radius: f64) -> Vec<PresenceSegment> {
    try_draw(world, point, radius, 0).unwrap()
}

fn world(calls: &[Call]) -> World {
    played(Config { precision: Precision::F64, ..Config::with_threads(1) }, calls)
}

/// Each sensor that is drawn, with its state.
fn states(segments: &[PresenceSegment]) -> Vec<(u64, u32)> {
    let mut states: Vec<_> = segments.iter().map(|segment| (segment.sensor, segment.state)).collect();
    states.dedup();
    states
}

/// The least and the greatest coordinates.
fn bounds(segments: &[PresenceSegment]) -> [[f64; 3]; 2] {
    let along = |axis: usize| segments.iter().flat_map(move |segment| [segment.from[axis], segment.to[axis]]);
    [[0, 1, 2].map(|axis| along(axis).fold(INF, f64::min)), [0, 1, 2].map(|axis| along(axis).fold(-INF, f64::max))]
}

fn shapes() -> [(Shape, usize, [[f64; 3]; 2]); 6] {
    [
        (Shape::sphere(2.0), 96, [[-2.0; 3], [2.0; 3]]),
        (Shape::cuboid([2.0, 4.0, 6.0]), 12, [[-1.0, -2.0, -3.0], [1.0, 2.0, 3.0]]),
        (Shape::capsule(1.0, 4.0), 132, [[-1.0, -3.0, -1.0], [1.0, 3.0, 1.0]]),
        (Shape::cylinder(1.0, 4.0), 68, [[-1.0, -2.0, -1.0], [1.0, 2.0, 1.0]]),
        (Shape::cone(1.0, 4.0), 36, [[-1.0, 0.0, -1.0], [1.0, 4.0, 1.0]]),
        (Shape::prism(&ELL, 4.0), 18, [[0.0, -2.0, 0.0], [6.0, 2.0, 6.0]]),
    ]
}

/// The calls that make sensor 0 a shape, as its own or as its only part.
fn sensor(shape: &Shape, frame: Option<Shape>) -> Vec<Call> {
    match frame.or((shape.shape == PRESENCE_SHAPE_PRISM).then(|| Shape::sphere(0.0))) {
        Some(frame) => vec![Call::Set(frame.sensor(0)), Call::SetParts(0, vec![shape.clone()])],
        None => vec![Call::Set(shape.sensor(0))],
    }
}

#[test]
fn each_shape_is_drawn_to_its_full_size_in_closed_lines_before_any_tick() {
    for (shape, count, expected) in shapes() {
        let segments = draw(&world(&sensor(&shape, None)), [0.0; 3], INF);
        assert_eq!((segments.len(), bounds(&segments)), (count, expected), "{shape:?}");
        let ends: Vec<_> = segments.iter().flat_map(|segment| [segment.from, segment.to]).collect();
        assert!(ends.iter().all(|end| ends.iter().filter(|&other| other == end).count() > 1), "{shape:?} has a gap");
    }
}

#[test]
fn every_end_lies_on_the_surface_that_the_model_tests_however_the_shape_is_turned() {
    let frames = [None, Some(Shape::cuboid([1.0; 3]).at([-40.0, 7.0, 3.0]).turned([0.7, 0.1, -0.4, 0.2]))];
    for (shape, frame) in shapes().into_iter().flat_map(|(shape, ..)| frames.clone().map(|it| (shape.clone(), it))) {
        let calls = sensor(&shape.clone().at([5.0, -3.0, 11.0]).turned(TILT), frame);
        let ends: Vec<_> = draw(&world(&calls), [0.0; 3], INF).iter().flat_map(|it| [it.from, it.to]).collect();
        // A small body at each end touches the shape, and one of the points around it is outside.
        let around = (0..27).map(|step| [step % 3, step / 3 % 3, step / 9].map(|it| f64::from(it - 1) * 1e-4));
        let mut model = Model::new(Precision::F64);
        let bodies = Call::Set(Rows::range(Humans, 0, ends.len()).at(&ends).all(BodyRadius, 1e-6));
        calls.iter().chain([&bodies, &Call::Tick(0.1)]).for_each(|call| _ = model.call(call).unwrap());
        assert!(!ends.is_empty() && model.results().counts == [ends.len() as u32], "{shape:?}");
        for end in ends {
            let is_outside = |step: [f64; 3]| {
                let query = Query::Sensors { point: [0, 1, 2].map(|it| end[it] + step[it]), realm: 0, capacity: 0 };
                model.find(&query) == Ok(presence_tests::Answer::List(vec![], 0))
            };
            assert!(around.clone().any(is_outside), "{end:?} is deep inside {shape:?}");
        }
    }
}

#[test]
fn each_sensor_has_its_state_and_they_ascend_by_id() {
    let flags = [0, 0, 0, 0, PRESENCE_SENSOR_DISABLED, PRESENCE_SENSOR_COUNT_ONLY, 0];
    let sensors = Rows::sensors(&[6, 5, 4, 3, 2, 1, 0]).with(X, [0, 100, 200, 300, 100, 100, 100_u32]).all(Radius, 5.0);
    let mut world = world(&[
        Call::Set(sensors.all(Linger, 9.0).with(Flags, flags).with(Dwell, [0, 0, 0, 0, 0, 0, 9_u32])),
        Call::Set(Rows::humans(&[1, 2, 3, 4]).with(X, [100, 200, 300, 300_u32])),
        Call::Tick(0.1),
        Call::Set(Rows::humans(&[2, 3]).all(X, 900.0)),
        Call::Tick(0.1),
    ]);
    let [empty, occupied] = [PRESENCE_STATE_EMPTY, PRESENCE_STATE_OCCUPIED];
    let expected = [empty, occupied, PRESENCE_STATE_DISABLED, occupied, PRESENCE_STATE_LINGERING, occupied, empty];
    for _ in 0..2 {
        assert_eq!(states(&draw(&world, [0.0; 3], INF)), Vec::from_iter((0..).zip(expected)));
        world.restore(&world.save().unwrap()).unwrap();
    }
    world.call(&Call::Remove(Sensors, vec![5])).unwrap();
    world.call(&Call::Set(Shape::sphere(1.0).at([-50.0; 3]).sensor(5))).unwrap();
    assert_eq!(states(&draw(&world, [-50.0; 3], 1.0)), [(5, empty)], "it is a new sensor");
}

#[test]
fn a_sensor_is_near_when_its_shape_is_wherever_its_centre_lies() {
    let world = world(&[
        Call::Set(Shape::sphere(5.0).at([15.0, 0.0, 0.0]).sensor(0)),
        Call::Set(Shape::cuboid([2000.0, 1.0, 1.0]).at([1008.0, 0.0, 0.0]).sensor(1)),
        Call::Set(Shape::sphere(1.0).sensor(2).all(Realm, 7_u32)),
        Call::Set(Rows::sensors(&[3]).all(Radius, 1.0)),
        Call::Set(Shape::sphere(1.0).sensor(4)),
        Call::Tick(0.1),
        Call::Remove(Sensors, vec![4]),
    ]);
    let near = |point, radius, realm| -> Vec<u64> {
        states(&try_draw(&world, point, radius, realm).unwrap()).iter().map(|it| it.0).collect()
    };
    assert_eq!(
        [7.9, 9.9, 10.0, INF].map(|radius| near([0.0; 3], radius, 0)),
        [vec![], vec![1], vec![0, 1], vec![0, 1]]
    );
    assert_eq!([near([0.0; 3], 0.0, 7), near([f64::NAN; 3], INF, 0)], [vec![2], vec![]]);
}

#[test]
fn a_side_without_end_is_cut_off_around_the_point() {
    let drawn = |shape: Shape, radius| draw(&world(&sensor(&shape, None)), [0.0, 700.0, 0.0], radius);
    assert_eq!(bounds(&drawn(Shape::cylinder(2.0, INF), 10.0)), [[-2.0, 690.0, -2.0], [2.0, 710.0, 2.0]]);
    assert_eq!(bounds(&drawn(Shape::cylinder(2.0, INF), INF)), [[-2.0, 0.0, -2.0], [2.0, 1400.0, 2.0]]);
    assert_eq!(bounds(&drawn(Shape::cuboid([INF; 3]), 0.0)), [[-1.0, 699.0, -1.0], [1.0, 701.0, 1.0]]);
    assert_eq!(bounds(&drawn(Shape::cylinder(INF, 4.0), 800.0)), [[-800.0, -2.0, -800.0], [800.0, 2.0, 800.0]]);
    assert_eq!(bounds(&drawn(Shape::cuboid([INF, 2.0, 1e300]), 800.0)), [[-800.0, -1.0, -800.0], [800.0, 1.0, 800.0]]);
    assert_eq!(drawn(Shape::sphere(INF), 10.0), []);
}

#[test]
fn any_world_draws_finite_lines() {
    let history = |seed, precision| {
        let mut scene = Scene::new(seed, 1, 40).with_every_feature().using(Features::all(precision));
        let (mut world, mut model) =
            (World::new(Config { precision, ..Config::with_threads(1) }), Model::new(precision));
        let sensors = Call::Set(scene.fresh(Sensors, &scene.sensor_ids.clone()));
        assert_eq!(world.call(&sensors).ok(), model.call(&sensors).ok());
        scene.furnishings(&model).iter().for_each(|call| _ = world.call(call));
        let segments = [INF, 20.0 * scene.unit].map(|radius| draw(&world, scene.point(), radius)).concat();
        assert!(segments.iter().flat_map(|it| [it.from, it.to]).flatten().all(f64::is_finite));
        presence_tests::Tally { enters: segments.len(), ..Default::default() }
    };
    presence_tests::for_each_seed(60, history, |tally| assert!(tally.enters > 0));
}

#[test]
fn parts_are_numbered_and_a_short_buffer_gets_the_first_segments() {
    let parts = vec![Shape::cuboid([1.0; 3]), Shape::cone(1.0, 1.0)];
    let world = world(&[Call::Set(Shape::sphere(9.0).sensor(0)), Call::SetParts(0, parts)]);
    let all = draw(&world, [0.0; 3], 1.0);
    assert_eq!(Vec::from_iter(all.iter().map(|it| it.part)), [vec![0; 12], vec![1; 36]].concat());

    let (mut out, mut count) = ([PresenceSegment::default(); 6], 0);
    let draw =
        |radius, out, count| unsafe { presence_draw_sensors(world.pointer(), 0.0, 0.0, 0.0, radius, 0, out, 5, count) };
    refused(draw(-1.0, out.as_mut_ptr(), &raw mut count), INVALID, "radius is -1.0");
    refused(draw(f64::NAN, out.as_mut_ptr(), &raw mut count), INVALID, "radius is NaN");
    refused(draw(1.0, std::ptr::null_mut(), &raw mut count), INVALID, "out is NULL");
    refused(draw(1.0, out.as_mut_ptr(), std::ptr::null_mut()), INVALID, "count is NULL");
    assert_eq!((out, count), Default::default());
    assert_eq!(draw(1.0, out.as_mut_ptr(), &raw mut count), PRESENCE_OK);
    assert_eq!((&out[..5], out[5], count), (&all[..5], PresenceSegment::default(), 48));
}
