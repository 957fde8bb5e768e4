//! Each allocation of a history fails in turn. The call must say so and change nothing, and the world must go on.

#![allow(unsafe_code)]

use presence::*;
use presence_tests::Table::{Humans, Sensors};
use presence_tests::allocator::{Countdown, counting_down};
use presence_tests::{
    Call, Config, Failure, Features, Field, LaidOut, Model, Precision, Query, Rows, Scene, Shape, World,
};
use presence_tests::{checked, queries, questions, raw_pairs};

#[global_allocator]
static ALLOCATOR: Countdown = Countdown;

/// Only the library may allocate during the countdown, so the arguments are laid out before it.
fn make(call: &Call, world: &mut World, countdown: &mut Option<usize>) -> Result<(), Failure> {
    let pointer = world.pointer();
    // SAFETY: the world is live, and every array is as long as the other arguments say.
    checked(unsafe {
        match *call {
            Call::Set(ref rows) => {
                let laid_out = LaidOut::new(rows);
                counting_down(countdown, || match rows.table {
                    Humans => presence_set_humans(pointer, &laid_out.humans()),
                    Sensors => presence_set_sensors(pointer, &laid_out.sensors()),
                })
            }
            Call::SetParts(sensor, ref parts) => {
                let parts: Vec<_> = parts.iter().map(Shape::raw).collect();
                counting_down(countdown, || presence_set_parts(pointer, sensor, parts.as_ptr(), parts.len() as u32))
            }
            Call::Block(ref pairs) | Call::Unblock(ref pairs) => {
                let function =
                    if matches!(call, Call::Block(_)) { presence_block_pairs } else { presence_unblock_pairs };
                let pairs = raw_pairs(pairs);
                counting_down(countdown, || function(pointer, pairs.as_ptr(), pairs.len() as u32))
            }
            _ => return counting_down(countdown, || world.call(call).map(drop)),
        }
    })
}

/// A world that grows in three steps while it is in use, so that most buffers grow when there are members to lose.
fn history(scene: &mut Scene) -> Vec<Call> {
    let (humans, sensors) = (scene.human_ids.clone(), scene.sensor_ids.clone());
    let mut calls = Vec::new();
    for share in [8, 3, 1] {
        let (humans, sensors) = (&humans[..humans.len() / share], &sensors[..sensors.len() / share]);
        calls.push(Call::Set(scene.fresh(Humans, &humans[humans.len() / 3..])));
        calls.push(Call::Set(scene.fresh(Sensors, &sensors[sensors.len() / 3..])));
        calls.push(Call::Set(Rows::sensors(&sensors[sensors.len() - 3..]).with(Field::Flags, vec![4_u64; 3])));
        calls.push(Call::Tick(0.1));
        calls.push(Call::Set(scene.teleported(Humans, &humans[..humans.len() / 2])));
        calls.push(Call::Remove(Humans, humans.iter().copied().step_by(7).collect()));
        calls.push(Call::Tick(0.1));
        calls.push(Call::Set(scene.teleported(Sensors, &sensors[sensors.len() - 6..])));
        calls.push(Call::Remove(Sensors, sensors.iter().copied().step_by(9).collect()));
        calls.push(Call::Tick(0.1));
    }
    calls.extend([Call::Reserve(2000, 500), Call::Tick(0.1)]);
    calls
}

/// Adds parts, lists, blocks and other changes to a scene's features before each tick. No call is invalid.
fn with_features(calls: Vec<Call>, scene: &mut Scene, precision: Precision) -> Vec<Call> {
    let (mut model, mut valid) = (Model::new(precision), Vec::new());
    for (index, call) in calls.into_iter().enumerate() {
        let mut more = Vec::new();
        if matches!(call, Call::Tick(_)) {
            more = if index % 10 == 3 { scene.furnishings(&model) } else { scene.change(&model, Sensors) };
            more.push(Call::Unblock(model.blocked().into_iter().step_by(3).collect()));
        }
        valid.extend(more.into_iter().chain([call]).filter(|call| model.call(call).is_ok()));
    }
    valid
}

/// Gives the call that failed, or `None` if the history has too few allocations.
fn play(calls: &[Call], scene: &mut Scene, config: Config, allowed: usize) -> Option<&'static str> {
    let (mut countdown, mut failed, def) = (Some(allowed), None, config.def());
    let mut world = match counting_down(&mut countdown, || World::create(&def)) {
        Ok(world) => world,
        Err(failure) => {
            assert_eq!(failure.status, PRESENCE_OUT_OF_MEMORY);
            return Some("create");
        }
    };
    let mut model = Model::new(config.precision);
    for call in calls {
        if let Err(failure) = make(call, &mut world, &mut countdown) {
            if failed.is_some() && model.call(call) == Err(failure.status) {
                // It needed what the call that failed would have set.
                continue;
            }
            assert_eq!(failure.status, PRESENCE_OUT_OF_MEMORY, "allocation {allowed}: {failure:?}");
            assert!(failure.message.starts_with("out of memory"), "{failure:?}");
            failed = Some(match call {
                Call::Tick(_) => "tick",
                Call::SetParts(..) => "parts",
                Call::SetList(..) => "list",
                Call::Block(_) => "block",
                _ => "set",
            });
            for question in questions(scene, &model) {
                assert_eq!(world.ask(&question), Ok(model.ask(&question)), "allocation {allowed}: {question:?}");
            }
            if scene.features.is_some() && (config.keeps_last_tick || !model.is_changed()) {
                for query in queries(scene, &model) {
                    let found = world.find(&query).map_err(|failure| failure.status);
                    assert_eq!(found, model.find(&query), "allocation {allowed}: {query:?}");
                }
            }
        } else {
            model.call(call).unwrap();
        }
        assert_eq!(world.results().difference(model.results()), None, "allocation {allowed}");
    }
    assert_eq!(failed.is_some(), countdown.is_none(), "allocation {allowed} failed, and no call said so");
    failed
}

/// Fails each allocation in turn, and expects at least so many failures in each kind of call.
fn fail_each(calls: &[Call], scene: &mut Scene, config: Config, least: &[(&str, usize)]) {
    let failed: Vec<_> = (0..).map_while(|allowed| play(calls, scene, config, allowed)).collect();
    for &(kind, least) in least {
        let count = failed.iter().filter(|&&other| other == kind).count();
        assert!(count >= least, "only {count} failures in {kind}");
    }
}

#[test]
fn any_allocation_may_fail_and_nothing_is_lost() {
    for seed in 0..2 {
        let mut scene = Scene::new(seed, 600, 200).with_every_feature();
        let calls = history(&mut scene);
        fail_each(&calls, &mut scene, Config::with_threads(1), &[("create", 2), ("set", 50), ("tick", 100)]);
    }
}

#[test]
fn any_allocation_may_fail_with_every_feature_and_nothing_is_lost() {
    for (seed, precision) in (0..).zip(Precision::BOTH) {
        let mut scene = Scene::new(seed, 250, 50).with_every_feature().using(Features::all(precision));
        let calls = with_features(history(&mut scene), &mut scene, precision);
        let config = Config { precision, keeps_last_tick: seed == 0, ..Config::with_threads(1) };
        fail_each(&calls, &mut scene, config, &[("set", 50), ("tick", 100), ("parts", 5), ("list", 2), ("block", 2)]);
    }
}

#[test]
fn a_query_whose_allocation_fails_says_so_and_works_again() {
    let mut world = World::new(Config::with_threads(1));
    world.call(&Call::Set(Rows::range(Humans, 0, 300).with(Field::X, (0..300).collect::<Vec<u32>>()))).unwrap();
    world.call(&Call::Tick(0.1)).unwrap();
    let parts = vec![Shape::prism(&[[9.5, -1.0], [99.5, 0.0], [9.5, 1.0]], 1.0), Shape::cuboid([3.0; 3])];
    let raw: Vec<_> = parts.iter().map(Shape::raw).collect();
    let query = Query::Humans { parts: parts.clone(), filter: None, capacity: 0 };
    for allowed in 0.. {
        let (mut countdown, mut ids, mut count) = (Some(allowed), [0; 4], 0);
        // SAFETY: the world is live, and every array is as long as the other arguments say.
        let status = counting_down(&mut countdown, || unsafe {
            presence_find_humans(world.pointer(), raw.as_ptr(), 2, std::ptr::null(), ids.as_mut_ptr(), 4, &mut count)
        });
        if countdown.is_some() {
            assert_eq!((status, ids, count), (PRESENCE_OK, [0, 1, 10, 11], 92));
            break;
        }
        assert_eq!((status, ids, count), (PRESENCE_OUT_OF_MEMORY, [0; 4], 0));
        assert_eq!(world.find(&query), Ok(presence_tests::Answer::List(Vec::new(), 92)));
    }
}
