//! Each allocation of a history fails in turn. The call must say so and change nothing, and the world must go on.

#![allow(unsafe_code)]

use presence::*;
use presence_tests::Table::{Humans, Sensors};
use presence_tests::allocator::{Countdown, counting_down};
use presence_tests::{Call, Config, Failure, Field, LaidOut, Model, Rows, Scene, World, checked, questions};

#[global_allocator]
static ALLOCATOR: Countdown = Countdown;

/// Only the library may allocate during the countdown, so the rows are laid out before it.
fn make(call: &Call, world: &mut World, countdown: &mut Option<usize>) -> Result<(), Failure> {
    let Call::Set(rows) = call else { return counting_down(countdown, || world.call(call).map(drop)) };
    let laid_out = LaidOut::new(rows);
    // SAFETY: the world is live, and the columns are as long as they say.
    checked(counting_down(countdown, || unsafe {
        match rows.table {
            Humans => presence_set_humans(world.pointer(), &laid_out.humans()),
            Sensors => presence_set_sensors(world.pointer(), &laid_out.sensors()),
        }
    }))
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
            assert_eq!(failure.status, PRESENCE_OUT_OF_MEMORY, "allocation {allowed}: {failure:?}");
            assert!(failure.message.starts_with("out of memory"), "{failure:?}");
            failed = Some(if matches!(call, Call::Tick(_)) { "tick" } else { "set" });
            for question in questions(scene, &model) {
                assert_eq!(world.ask(&question), Ok(model.ask(&question)), "allocation {allowed}: {question:?}");
            }
        } else {
            model.call(call).unwrap();
        }
        assert_eq!(world.results().difference(model.results()), None, "allocation {allowed}");
    }
    assert_eq!(failed.is_some(), countdown.is_none(), "allocation {allowed} failed, and no call said so");
    failed
}

#[test]
fn any_allocation_may_fail_and_nothing_is_lost() {
    for seed in 0..2 {
        let mut scene = Scene::new(seed, 600, 200).with_every_feature();
        let calls = history(&mut scene);
        let config = Config::with_threads(1);
        let failed: Vec<_> = (0..).map_while(|allowed| play(&calls, &mut scene, config, allowed)).collect();
        for (kind, least) in [("create", 2), ("set", 50), ("tick", 100)] {
            let count = failed.iter().filter(|&&other| other == kind).count();
            assert!(count >= least, "only {count} failures in {kind}");
        }
    }
}
