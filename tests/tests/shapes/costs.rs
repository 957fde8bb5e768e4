//! Features do not multiply a world's work or its memory. Work is counted in pairs tested, never timed.

use super::*;

pub fn points(seed: u64, count: usize, side: f64) -> Vec<[f64; 3]> {
    let mut random = Random::new(seed);
    (0..count).map(|_| [random.between(0.0, side), 0.0, random.between(0.0, side)]).collect()
}

pub fn humans(points: &[[f64; 3]]) -> Rows {
    Rows::range(Humans, 0, points.len()).at(points)
}

pub fn spheres(points: &[[f64; 3]]) -> Rows {
    Rows::range(Sensors, 0, points.len()).at(points).all(Radius, 10.0)
}

pub fn step(world: &mut World, rows: impl IntoIterator<Item = Rows>) -> PresenceStats {
    rows.into_iter().map(Call::Set).chain([Call::Tick(0.1)]).for_each(|call| _ = world.call(&call).unwrap());
    world.stats()
}

/// The statistics of a world's second tick, before which every human took a small step.
fn cost(humans: Rows, sensors: Rows) -> PresenceStats {
    let xs = humans.column(X).unwrap();
    let xs: Vec<f64> = (0..humans.count).map(|row| xs.real(row, Precision::F64) + 0.01).collect();
    let mut world = lone_world(Precision::F32, []);
    let moved = Rows::range(Humans, 0, humans.count).with(X, xs);
    step(&mut world, [humans, sensors]);
    step(&mut world, [moved])
}

#[track_caller]
fn assert_costs_at_most(factor: f64, stats: PresenceStats, ideal: PresenceStats) {
    let is_cheap = |cost: u64, ideal: u64| cost as f64 <= factor * ideal as f64;
    let is_cheap = is_cheap(stats.pairs_tested, ideal.pairs_tested) && is_cheap(stats.memory_bytes, ideal.memory_bytes);
    assert!(ideal.members > 0 && is_cheap, "{stats:?} against {ideal:?}");
}

#[test]
fn realms_at_the_same_coordinates_cost_no_more_than_side_by_side() {
    for (realms, side) in [(16, 225.0), (400, 45.0)] {
        let (people, places) = (points(1, 50_000, side), points(2, 5000, side));
        let numbers = |count: u64| (0..count).map(|row| Random::new(row % realms).bits()).collect::<Vec<_>>();
        let apart = |points: &[[f64; 3]]| -> Vec<[f64; 3]> {
            let corner = |row: u64| [row % realms % 20, row % realms / 20].map(|cell| cell as f64 * (side + 20.0));
            (0..).zip(points).map(|(row, [x, y, z])| [x + corner(row)[0], *y, z + corner(row)[1]]).collect()
        };
        let stacked = cost(humans(&people).with(Realm, numbers(50_000)), spheres(&places).with(Realm, numbers(5000)));
        assert_costs_at_most(1.5, stacked, cost(humans(&apart(&people)), spheres(&apart(&places))));
    }
}

#[test]
fn an_upright_infinite_cylinder_costs_no_more_than_a_sphere_whichever_axis_is_up() {
    let (people, places) = (points(1, 50_000, 900.0), points(2, 5000, 900.0));
    let ideal = cost(humans(&people), spheres(&places));
    let poles = |places: &[[f64; 3]], rotation: [f64; 4]| {
        let rows = spheres(places).all(Field::Shape, PRESENCE_SHAPE_CYLINDER).all(SizeY, INF);
        rows.with_each(Field::ROTATION, &vec![rotation; places.len()])
    };
    assert_costs_at_most(1.5, cost(humans(&people), poles(&places, Shape::UNTURNED)), ideal);
    assert_costs_at_most(2.0, cost(humans(&people), poles(&places, [1e-8, 0.3, 0.0, 0.9])), ideal);
    let z_up = |points: &[[f64; 3]]| points.iter().map(|&[x, y, z]| [x, z, y]).collect::<Vec<_>>();
    assert_costs_at_most(1.5, cost(humans(&z_up(&people)), poles(&z_up(&places), [1.000_000_1, 0.0, 0.0, 1.0])), ideal);
}

#[test]
fn one_huge_body_costs_the_other_humans_little() {
    let (people, places) = (points(1, 50_000, 900.0), points(2, 5000, 900.0));
    let ideal = cost(humans(&people), spheres(&places));
    for radius in [200.0, INF] {
        let mut bodies = vec![0.0; people.len()];
        bodies[777] = radius;
        assert_costs_at_most(2.0, cost(humans(&people).with(BodyRadius, bodies), spheres(&places)), ideal);
    }
}

#[test]
fn one_long_sweep_costs_the_other_humans_little() {
    let (mut people, places) = (points(1, 50_000, 900.0), points(2, 5000, 900.0));
    let mut world = lone_world(Precision::F32, []);
    step(&mut world, [humans(&people), spheres(&places).all(Flags, PRESENCE_SENSOR_SWEPT)]);
    let mut walk = |x: f64| {
        people.iter_mut().for_each(|point| point[0] += 0.01);
        people[777] = [x, 0.0, x];
        (step(&mut world, [humans(&people)]), world.results().passes.len())
    };
    let ([_, (ideal, _)], (stats, passes)) = ([walk(-20.0), walk(-20.1)], walk(920.0));
    assert!(passes > 100 && ideal.pairs_tested < 50_000 * 5000 / 20, "{passes} passes, {ideal:?}");
    assert_costs_at_most(2.0, stats, ideal);
}

#[test]
fn a_tick_in_which_nothing_was_set_tests_nothing_whatever_the_features() {
    let (people, places) = (points(1, 5000, 300.0), points(2, 500, 300.0));
    let flags = PRESENCE_SENSOR_SWEPT | PRESENCE_SENSOR_FOLLOWS;
    let sensors = spheres(&places).all(Flags, flags).with(Owner, (0..500_u32).collect::<Vec<_>>()).all(Dwell, 0.1);
    let sensors = sensors.all(Field::Shape, PRESENCE_SHAPE_CAPSULE).all(SizeY, 2.0).all(Realm, 3_u8);
    let mut world = lone_world(Precision::F32, []);
    step(&mut world, [humans(&people).all(BodyRadius, 0.5).all(Realm, 3_u8), sensors]);
    let stats = [(); 3].map(|()| step(&mut world, []))[2];
    assert!(stats.members > 0 && stats.pairs_tested == 0, "{stats:?}");
}

#[test]
fn only_a_world_with_shapes_bodies_or_sweeps_pays_a_cache_line_for_each_sensor() {
    let mut world = lone_world(Precision::F32, []);
    let plain = step(&mut world, [humans(&[[0.0; 3]]), spheres(&points(2, 5000, 900.0))]);
    let with_a_body = step(&mut world, [Rows::humans(&[0]).all(BodyRadius, 0.5)]);
    assert!(with_a_body.memory_bytes >= plain.memory_bytes + 5000 * 64, "{with_a_body:?} against {plain:?}");
}

#[test]
fn counting_is_cheap_again_once_the_many_kinds_of_access_have_died_out() {
    let access = |kinds: u64| Vec::from_iter((0..10_000).map(|row| row % kinds));
    let people = |kinds| humans(&points(1, 10_000, 400.0)).with(Access, access(kinds));
    let places = spheres(&points(2, 50, 400.0)).all(Radius, 150.0).all(Deny, 1_u8);
    let mut world = lone_world(Precision::F32, [Call::Set(places.all(Flags, PRESENCE_SENSOR_COUNT_ONLY))]);
    let [few, many, _, again] = [3, 40, 2, 3].map(|kinds| step(&mut world, [people(kinds)]).pairs_tested);
    assert!(2 * few < many && 2 * again < many, "{few}, {many} and {again}");
}

/// Expects memory to stay level while `frame` is called with ever higher numbers.
fn assert_memory_stays_level(frame: impl Fn(u64) -> Vec<Call>) {
    let mut world = lone_world(Precision::F32, []);
    let mut play = |frames: std::ops::Range<u64>| {
        for number in frames {
            frame(number).iter().chain(&[Call::Tick(0.1)]).for_each(|call| _ = world.call(call).unwrap());
        }
        world.stats()
    };
    let (early, late) = (play(0..50), play(50..400));
    assert!(late.members > 0 && late.memory_bytes <= early.memory_bytes * 5 / 4, "{late:?} against {early:?}");
}

#[test]
fn realms_that_come_and_go_leave_memory_level() {
    let (people, places) = (points(1, 2000, 40.0), points(2, 200, 40.0));
    assert_memory_stays_level(|number| {
        let realms = |count: u64| (0..count).map(|row| 100 * number + row % 100).collect::<Vec<_>>();
        [humans(&people).with(Realm, realms(2000)), spheres(&places).with(Realm, realms(200))].map(Call::Set).into()
    });
}

#[test]
fn parts_lists_and_blocks_that_come_and_go_leave_memory_level() {
    let people = points(1, 200, 6.0);
    assert_memory_stays_level(|number| {
        let ids: Vec<u64> = (0..100).chain(1000 * number..1000 * number + 100).collect();
        let mut calls = vec![Call::Set(humans(&people)), Call::Remove(Sensors, vec![number])];
        for id in [0, number + 1] {
            calls.push(Call::Set(Shape::sphere(1.0).sensor(id)));
            calls.push(Call::SetParts(id, vec![Shape::prism(&ELL, 2.0); 20]));
            calls.push(Call::SetList(id, ids.clone()));
        }
        calls.push(Call::Block(ids.iter().map(|&human| (number + 1, human)).collect()));
        calls
    });
}
