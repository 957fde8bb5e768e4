//! Crowds among sensors that are all alike, which have loops of their own, while single sensors become different.

use presence_tests::{Tally, for_each_seed};

use super::*;

/// The sensors that are alike, and the most humans among them.
const PLACES: u64 = 12;
const NEAR: usize = 300;

/// Whole numbers, so that many humans stand exactly on faces.
fn place(random: &mut Random) -> [f64; 3] {
    [24, 6, 24].map(|side| random.below(side) as f64)
}

fn everyone(people: usize, random: &mut Random) -> Rows {
    let far = |[x, y, z]: [f64; 3], nth: usize| [x + if nth < NEAR { 0.0 } else { [-200.0, 200.0][nth % 2] }, y, z];
    Rows::range(Humans, 0, people).at(&(0..people).map(|nth| far(place(random), nth)).collect::<Vec<_>>())
}

/// For the humans who are far from the others, so that the spheres' loop runs in the same sweep.
fn far_spheres() -> Rows {
    let places = [-190.0, -185.0, 210.0, 215.0].map(|x| [x, 3.0, 12.0]);
    Rows::range(Sensors, PLACES, 4).at(&places).all(Radius, 20.0).all(ExitMargin, 1.0)
}

/// Boxes that are turned in one of four ways, or spheres.
fn usual(style: u64, random: &mut Random) -> Shape {
    let [a, b, c] = [(); 3].map(|()| random.between(-1.0, 1.0));
    let turns = [[0.0, 0.0, 0.0, 1.0], [0.0, a, 0.0, 1.0], [0.0, 0.0, a, 1.0], [a, b, c, 1.0]];
    let turned = |&turn| Shape { radius: 4.0, ..Shape::cuboid([8.0; 3]).turned(turn) };
    let sphere = Shape { size: [8.0; 3], ..Shape::sphere(4.0) };
    turns.get(style as usize).map_or(sphere, turned).at(place(random))
}

/// Most of these leave a sensor about as large as it was, so that it keeps its links.
fn change(id: u64, flags: u32, random: &mut Random) -> Call {
    let row = Rows::sensors(&[id]);
    let shape = random.pick(&[PRESENCE_SHAPE_SPHERE, PRESENCE_SHAPE_BOX, PRESENCE_SHAPE_CAPSULE]);
    Call::Set(match random.below(8) {
        0 => row.with_each(Field::ROTATION, &[random.pick(&[[0.02, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 1.0]])]),
        1 => row.all(ExitMargin, random.pick(&[0.01, 1.5])),
        2 => row.all(Flags, flags | PRESENCE_SENSOR_INCLUSIVE),
        3 => row.all(Field::Shape, shape),
        4 => row.all(SizeX, random.pick(&[6.0, 8.01, 30.0])),
        5 => row.all(Radius, random.pick(&[3.9, 4.01, 9.0])),
        6 => row.at(&[place(random)]),
        _ => return Call::SetParts(id, vec![Shape::cuboid([8.0, 2.0, 8.0]), Shape::cuboid([2.0, 8.0, 8.0])]),
    })
}

fn history(seed: u64, precision: Precision) -> Tally {
    let (random, style) = (&mut Random::new(seed), seed % 5);
    // The few share one cell, which lasts while they are away.
    let people = if seed.is_multiple_of(3) { 40 } else { 2 * NEAR };
    let flags = if seed.is_multiple_of(2) { 0 } else { PRESENCE_SENSOR_SWEPT };
    let mut trial = Trial::with_configs(Config::half_keeping(Config::spread(precision, seed), seed));
    let add = |id, random: &mut Random| usual(style, random).sensor(id).all(Flags, flags);
    trial.set(everyone(people, random).all(BodyRadius, if style == 4 { 1.0 } else { 0.0 }));
    if people > NEAR {
        trial.set(far_spheres());
    }
    (0..PLACES).for_each(|id| trial.set(add(id, random)));
    trial.tick(0.1);
    for _ in 0..20 {
        let (id, is_deserted) = (random.below(PLACES as usize) as u64, random.chance(0.2));
        if is_deserted {
            trial.set(Rows::range(Humans, 0, people).all(X, f64::NAN));
            trial.tick(0.1);
        }
        for _ in 0..2 {
            trial.make(change(id, flags, random));
            if !is_deserted && random.chance(0.3) {
                trial.limit(1);
                assert_eq!(trial.call(Call::Tick(0.1)), Err(PRESENCE_LIMIT_EXCEEDED));
                trial.limit(1 << 20);
            } else {
                trial.tick(0.1);
            }
        }
        trial.set(everyone(people, random));
        trial.tick(0.1);
        if random.chance(0.5) {
            trial.remove(Sensors, &[id]);
        }
        trial.set(add(id, random).all(ExitMargin, 0.0));
        trial.make(Call::SetParts(id, vec![]));
        trial.tick(0.1);
    }
    trial.tally()
}

#[test]
fn a_sensor_that_comes_to_differ_from_its_neighbours_agrees_with_the_model() {
    for_each_seed(30, history, Tally::assert_traffic);
}

#[test]
fn a_box_that_has_gone_leaves_the_spheres_their_own_loop() {
    // The count of pairs shows which loop ran, since only that of the spheres rounds 45 humans up.
    let crowd = |x: f64| Call::Set(Rows::range(Humans, 0, 45).all(X, x));
    let mut world = lone_world(Precision::F32, [Call::Set(Rows::range(Sensors, 0, 4).all(X, 0.0).all(Radius, 5.0))]);
    let mut pairs_tested = |first: Call, x: f64| {
        for call in [first, Call::Tick(0.1), crowd(x), Call::Tick(0.1)] {
            world.call(&call).unwrap();
        }
        world.stats().pairs_tested
    };
    let before = pairs_tested(crowd(0.0), 1.0);
    assert!(pairs_tested(Call::Set(Shape::cuboid([9.0; 3]).sensor(4)), 2.0) > before);
    assert_eq!(pairs_tested(Call::Remove(Sensors, vec![4]), 3.0), before);
}
