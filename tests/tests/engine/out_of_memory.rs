//! Each allocation of a history fails in turn. It is the host's allocator that refuses. The call must say so
//! and change nothing, and the world must go on.

use presence_tests::{Failure, Features, Model, Query, Scene, Shape, queries, questions};

use super::*;
use crate::allocator::with_hook;

/// What a history does beside its calls.
enum Step {
    Call(Call),
    /// Copies the world to a second one, and saves it.
    Keep,
    CopyBack,
    Restore,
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

/// Goes back by copy and by snapshot, each time to a larger world than it has been, and shifts the origin.
fn with_rewinds(calls: Vec<Call>) -> Vec<Step> {
    let mut steps: Vec<_> = calls.into_iter().map(Step::Call).collect();
    let (shift, tick) = (|| Step::Call(Call::Shift([1e6, 0.0, -3.3])), || Step::Call(Call::Tick(0.1)));
    steps.extend([shift(), Step::Keep, tick(), Step::Restore, tick(), Step::CopyBack, shift(), tick()]);
    steps
}

/// A world and its model, with what they were at a [`Step::Keep`].
struct Pair {
    world: World,
    model: Model,
    copy: (World, Model),
    snapshot: Option<(Vec<u8>, Model)>,
}

impl Pair {
    fn new(config: Config) -> Result<Self, Failure> {
        let (create, model) = (|| World::create(&config.def()), Model::new(config.precision));
        Ok(Self { world: create()?, copy: (create()?, model.clone()), model, snapshot: None })
    }

    /// The model follows only if the world succeeds. A failure comes with the kind of its call.
    fn take(&mut self, step: &Step) -> Result<(), (&'static str, Failure)> {
        let Self { world, model, copy, snapshot } = self;
        match step {
            Step::Call(call) => {
                let kind = match call {
                    Call::Tick(_) => "tick",
                    Call::SetParts(..) => "parts",
                    Call::SetList(..) => "list",
                    Call::Block(_) => "block",
                    _ => "set",
                };
                match world.call(call) {
                    // It needed what a call that failed would have set.
                    Err(failure) if failure.status == INVALID => assert_eq!(model.call(call), Err(INVALID)),
                    outcome => assert_eq!(Ok(outcome.map_err(|failure| (kind, failure))?), model.call(call)),
                }
            }
            Step::Keep => {
                let before = copy.0.state_hash();
                copy.0
                    .copy_from(world)
                    .inspect_err(|_| assert_eq!(copy.0.state_hash(), before))
                    .map_err(|it| ("copy", it))?;
                copy.1 = model.clone();
                *snapshot = Some((world.save().map_err(|failure| ("save", failure))?, model.restored()));
            }
            Step::CopyBack => {
                world.copy_from(&copy.0).map_err(|failure| ("copy back", failure))?;
                *model = copy.1.clone();
            }
            Step::Restore => {
                if let Some((bytes, saved)) = snapshot {
                    world.restore(bytes).map_err(|failure| ("restore", failure))?;
                    *model = saved.clone();
                }
            }
        }
        Ok(())
    }

    fn ask(&self, scene: &mut Scene, config: Config) {
        for question in questions(scene, &self.model) {
            assert_eq!(self.world.ask(&question), Ok(self.model.ask(&question)), "{question:?}");
        }
        if scene.features.is_some() && (config.keeps_last_tick || !self.model.is_changed()) {
            for query in queries(scene, &self.model) {
                assert_eq!(self.world.find(&query).map_err(|it| it.status), self.model.find(&query), "{query:?}");
            }
        }
    }
}

fn assert_out_of_memory(failure: &Failure) {
    assert!(failure.status == PRESENCE_OUT_OF_MEMORY && failure.message.starts_with("out of memory"), "{failure:?}");
}

/// Gives the kind of call that failed, or `None` if the history has too few allocations.
fn play(steps: &[Step], scene: &mut Scene, config: Config, heap: &Heap) -> Option<&'static str> {
    let mut pair = match Pair::new(config) {
        Ok(pair) => pair,
        Err(failure) => {
            assert_out_of_memory(&failure);
            return Some("create");
        }
    };
    let mut failed = None;
    for step in steps {
        let state = |world: &World| (world.results(), world.state_hash());
        let before = failed.is_none().then(|| state(&pair.world));
        match pair.take(step) {
            Err((kind, failure)) => {
                assert_out_of_memory(&failure);
                assert!(before == Some(state(&pair.world)), "{kind} changed the world");
                pair.ask(scene, config);
                failed = Some(kind);
            }
            Ok(()) if failed.is_none() && heap.has_refused() => {
                // A shift that lacks the memory to move the order leaves that to the next tick.
                assert!(matches!(step, Step::Call(Call::Shift(_))), "an allocation failed, and no call said so");
                pair.ask(scene, config);
                failed = Some("shift");
            }
            Ok(()) if matches!(step, Step::Call(Call::Tick(_))) => {
                assert_eq!(pair.world.results().difference(pair.model.results()), None);
            }
            Ok(()) => {}
        }
    }
    failed
}

/// Fails each allocation in turn, and expects at least so many failures in each kind of call.
fn fail_each(heap: &Heap, calls: Vec<Call>, scene: &mut Scene, config: Config, least: &[(&str, usize)]) {
    let steps = with_rewinds(calls);
    let play = |allowed| {
        println!("allocation {allowed}");
        heap.refuse_after(allowed);
        let failed = play(&steps, scene, config, heap);
        assert_eq!(heap.blocks(), 0, "memory leaked");
        failed
    };
    let failed: Vec<_> = (0..).map_while(play).collect();
    for &(kind, least) in least.iter().chain(&[("copy", 30), ("save", 4), ("restore", 30)]) {
        let count = failed.iter().filter(|&&other| other == kind).count();
        assert!(count >= least, "only {count} failures in {kind}");
    }
}

#[test]
fn any_allocation_may_fail_and_nothing_is_lost() {
    with_hook(|heap| {
        for (seed, parallel_for) in [(0, None), (1, Some(crate::jobs::in_reverse as _))] {
            let mut scene = Scene::new(seed, 600, 200).with_every_feature();
            let (calls, config) = (history(&mut scene), Config { parallel_for, ..Config::with_threads(3) });
            fail_each(heap, calls, &mut scene, config, &[("create", 2), ("set", 50), ("tick", 100)]);
        }
    });
}

#[test]
fn any_allocation_may_fail_with_every_feature_and_nothing_is_lost() {
    with_hook(|heap| {
        for (seed, precision) in (0..).zip(Precision::BOTH) {
            let mut scene = Scene::new(seed, 250, 50).with_every_feature().using(Features::all(precision));
            let calls = with_features(history(&mut scene), &mut scene, precision);
            let config = Config { precision, keeps_last_tick: seed == 0, ..Config::with_threads(1) };
            let least = [("set", 50), ("tick", 100), ("parts", 5), ("list", 2), ("block", 2)];
            fail_each(heap, calls, &mut scene, config, &least);
        }
    });
}

#[test]
fn any_allocation_may_fail_while_threads_work_and_nothing_is_lost() {
    with_hook(|heap| {
        let mut expected = World::new(Config::with_threads(1));
        street(20_000).iter().for_each(|call| _ = expected.call(call).unwrap());
        for allowed in 0.. {
            let mut world = World::new(Config::with_threads(3));
            heap.refuse_after(allowed);
            for call in street(20_000) {
                if let Err(failure) = world.call(&call) {
                    assert_out_of_memory(&failure);
                    world.call(&call).unwrap();
                }
            }
            assert!(world.results() == expected.results() && world.state_hash() == expected.state_hash());
            assert_eq!(world.stats().threads_started, 2);
            if !heap.has_refused() {
                return assert!(allowed > 100);
            }
        }
    });
}

#[test]
fn a_shift_without_the_memory_to_move_the_order_succeeds_and_loses_nothing() {
    with_hook(|heap| {
        let (mut scene, config) = (Scene { unit: 1.0, ..Scene::new(1, 2000, 300).plain() }, Config::with_threads(1));
        let ids = [(Humans, scene.human_ids.clone()), (Sensors, scene.sensor_ids.clone())];
        let rows = ids.map(|(table, ids)| Call::Set(scene.fresh(table, &ids)));
        let source = played(config, &[&rows[..], &[Call::Tick(0.1)]].concat());
        let shifted = |allowed| {
            // A copy has no scratch space yet.
            let mut world = World::new(config);
            world.copy_from(&source).unwrap();
            heap.refuse_after(allowed);
            world.call(&Call::Shift([3e7; 3])).unwrap();
            let has_refused = heap.has_refused();
            heap.refuse_after(isize::MAX);
            let snapshot = world.save();
            world.call(&Call::Tick(0.1)).unwrap();
            (has_refused, (snapshot, world.results()))
        };
        let expected = shifted(isize::MAX).1;
        let outcomes: Vec<_> = (0..).map(shifted).take_while(|(has_refused, _)| *has_refused).collect();
        assert!(outcomes.len() > 1 && outcomes.iter().all(|(_, outcome)| *outcome == expected));
    });
}

#[test]
fn a_copy_that_fails_leaves_the_arrays_of_the_last_tick_where_they_are() {
    with_hook(|heap| {
        let large = played(Config::with_threads(1), &street(3000));
        for allowed in 0.. {
            let mut small = played(Config::with_threads(1), &street(100));
            let mut twin = played(Config::with_threads(1), &street(100));
            heap.refuse_after(allowed);
            let Err(failure) = small.copy_from(&large) else { return assert!(allowed > 20) };
            assert_out_of_memory(&failure);
            for call in street(200) {
                assert_eq!(small.results(), twin.results());
                assert_eq!(small.call(&call), twin.call(&call));
            }
            assert_eq!(small.results(), twin.results());
        }
    });
}

#[test]
fn a_query_or_a_drawing_whose_allocation_fails_says_so_and_works_again() {
    with_hook(|heap| {
        let world = played(Config::with_threads(1), &street(300));
        let parts = vec![Shape::prism(&[[9.5, -1.0], [99.5, 0.0], [9.5, 1.0]], 1.0), Shape::cuboid([13.0; 3])];
        let query = Query::Humans { parts, filter: None, capacity: 4 };
        for allowed in 0.. {
            heap.refuse_after(allowed);
            match (world.find(&query), crate::drawing::try_draw(&world, [0.0; 3], 1.0, 0)) {
                (Err(failure), Ok(_)) | (Ok(_), Err(failure)) => assert_out_of_memory(&failure),
                (found, drawn) => {
                    assert_eq!(found, Ok(presence_tests::Answer::List(vec![0, 1, 5, 6], 92)));
                    return assert!(drawn.unwrap().len() == 96 && allowed > 3);
                }
            }
        }
    });
}
