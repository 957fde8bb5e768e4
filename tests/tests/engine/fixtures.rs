//! The snapshots that releases have written, which must always open. Their files never change.

use presence_tests::folders::in_project;
use presence_tests::{Model, Question, Shape};

use super::*;

const VERSION_1: [(&str, Precision); 2] = [("1-f32", Precision::F32), ("1-f64", Precision::F64)];

pub fn stored(name: &str) -> Vec<u8> {
    std::fs::read(in_project(&format!("tests/snapshots/{name}.snapshot"))).unwrap()
}

/// The calls that made version 1's. They use every field, and end in the middle of a frame.
fn calls_of_version_1() -> Vec<Call> {
    let sphere = |id, x: f64| Shape::sphere(5.0).at([x, 0.0, 0.0]).sensor(id);
    let walk = |ids: &[u64], x: &[f64]| Call::Set(Rows::humans(ids).with(X, x.to_vec()));
    let prism = Shape::prism(&[[0.0, 0.0], [6.0, 0.0], [6.0, 2.0], [2.0, 2.0], [2.0, 6.1], [0.0, 6.0]], 4.0);
    let wire = Shape::cuboid([0.2, 9.0, 9.0]).at([300.0, 1.0, -1.0]).turned([0.1, 0.2, 0.3, 0.9]);
    let follows = PRESENCE_SENSOR_FOLLOWS | PRESENCE_SENSOR_IGNORES_OWNER | PRESENCE_SENSOR_INCLUSIVE;
    vec![
        Call::SetMaxPairs(1000),
        Call::Set(sphere(0, 0.0).all(ExitMargin, 1.5).all(Linger, 0.3)),
        Call::Set(sphere(1, 0.0).all(Dwell, 0.4).all(Allow, 3_u32).all(Require, 1_u64 << 63).all(Deny, 8_u32)),
        Call::Set(sphere(2, 0.0).all(Flags, PRESENCE_SENSOR_COUNT_ONLY)),
        Call::Set(sphere(3, 100.0).all(Kinds, 1_u64 << 63 | 1)),
        Call::SetParts(3, vec![prism.at([-1.0, 0.5, -1.0]), Shape::cone(2.0, 3.0).turned([0.1, 0.2, -1.0, 1.0])]),
        Call::Set(wire.sensor(4).all(Flags, PRESENCE_SENSOR_SWEPT).all(Realm, 9_u32)),
        Call::Set(
            sphere(5, 0.0).all(Flags, follows).all(Owner, 1_u32).all(OffsetX, 0.1).all(OffsetY, 0.2).all(OffsetZ, 0.3),
        ),
        Call::Set(sphere(6, 0.0)),
        Call::SetList(6, vec![1, 2, u64::MAX]),
        Call::Block(vec![(6, 2)]),
        Call::Set(sphere(7, 100.0)),
        Call::Set(sphere(u64::MAX, 100.0)),
        Call::Set(Rows::humans(&[0, 1, 2, 3]).all(X, 1.0).all(Y, 0.1).all(Z, -0.1).all(Access, 1_u64 << 63 | 1)),
        Call::Set(Rows::humans(&[4, 5, u64::MAX]).all(X, 100.0).all(BodyRadius, 0.4).with(Kind, [0, 63, 5_u32])),
        Call::Set(Rows::humans(&[6]).at(&[[295.0, 1.0, -1.0]]).all(Realm, 9_u32)),
        Call::Set(Rows::humans(&[7]).all(Flags, PRESENCE_HUMAN_DISABLED)),
        Call::Tick(0.1),
        walk(&[0, 3], &[9.0, 6.0]),
        Call::Tick(0.1),
        Call::Tick(0.1),
        walk(&[6, 8], &[305.0, 2.0]),
        Call::Set(Rows::sensors(&[4]).all(X, 301.0)),
        Call::Set(Rows::humans(&[3]).all(X, 50.0).all(Flags, PRESENCE_HUMAN_TELEPORTED)),
        Call::Remove(Humans, vec![4, 5]),
        walk(&[5], &[100.0]),
        Call::Remove(Sensors, vec![7]),
    ]
}

#[test]
fn version_1_opens_whole_and_goes_on_as_the_calls_that_made_it_would() {
    for (name, precision) in VERSION_1 {
        for config in Config::all(precision) {
            let (mut world, mut model) = (World::new(config), Model::new(precision));
            calls_of_version_1().iter().for_each(|call| _ = model.call(call).unwrap());
            world.restore(&stored(name)).unwrap();
            assert_eq!(world.save(), played(config, &calls_of_version_1()).save());
            for (table, id) in
                [Humans, Sensors].into_iter().flat_map(|it| (0..9).chain([u64::MAX]).map(move |id| (it, id)))
            {
                for question in [Question::Row { table, id }, Question::Count { sensor: id }] {
                    assert_eq!(world.ask(&question), Ok(model.ask(&question)), "{question:?}");
                }
            }
            let mut tick = || {
                assert_eq!(world.call(&Call::Tick(0.1)).ok(), model.call(&Call::Tick(0.1)).ok());
                assert_eq!(&world.results(), model.results());
                world.results()
            };
            let (first, second) = (tick(), tick());
            assert_eq!(first.passes, [(4, 6)]);
            assert_eq!((second.enters, second.leaves), (vec![(1, 1), (1, 2)], vec![(0, 0, OUTSIDE)]));
        }
    }
}

/// `.ci/extended platforms` expects the same of other processors. A new format version may change them.
#[test]
fn the_bytes_and_hashes_of_this_version_are_pinned() {
    let hashes = std::fs::read_to_string(in_project("tests/snapshots/hashes.txt")).unwrap();
    for ((name, precision), line) in VERSION_1.into_iter().zip(hashes.lines().chain(["missing"; 2])) {
        let mut world = played(Config { precision, ..Config::with_threads(1) }, &calls_of_version_1());
        assert_eq!(world.save().unwrap(), stored(name));
        let before = world.state_hash();
        (0..2).for_each(|_| _ = world.call(&Call::Tick(0.1)).unwrap());
        assert_eq!(line, format!("{name} {before:016x} {:016x}", world.state_hash()));
    }
}
