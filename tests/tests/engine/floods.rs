//! A tick with too many pairs is refused before they take memory, by counts that must not refuse a tick that fits.

use std::collections::BTreeSet;

use super::allocator::with_hook;
use super::*;

const PEOPLE: u64 = 200;

/// A world before its first tick, in which each of `sensors` reaches everyone.
fn flooded(sensors: Rows, max_pairs: u64) -> World {
    let people = Rows::range(Humans, 0, PEOPLE as usize).with(X, Vec::from_iter(0..PEOPLE as u32));
    let sensors = sensors.all(X, 0.0).all(Radius, 1000.0);
    played(Config::with_threads(1), &[Call::Set(people), Call::Set(sensors), Call::SetMaxPairs(max_pairs)])
}

/// Gives the members, or else what the refusal says that there are too many of.
fn tick(world: &mut World) -> Result<u64, String> {
    let Err(failure) = world.call(&Call::Tick(0.1)) else { return Ok(world.stats().members) };
    assert_eq!(failure.status, PRESENCE_LIMIT_EXCEEDED, "{failure:?}");
    let pairs = failure.message.split_once("more ").and_then(|(_, rest)| rest.split_once(" than max_pairs"));
    Err(pairs.expect(&failure.message).0.into())
}

#[test]
fn pairs_that_enter_at_once_may_fill_the_limit_and_take_no_memory_if_they_pass_it() {
    for (dwell, pairs, members) in [(0.0, "members", 40 * PEOPLE), (1.0, "waiting pairs", 0)] {
        let sensors = Rows::range(Sensors, 0, 40).all(Dwell, dwell);
        assert_eq!(tick(&mut flooded(sensors.clone(), 40 * PEOPLE)), Ok(members));

        let mut forbidden = flooded(sensors.clone().all(Require, 1_u8), 1);
        assert_eq!(tick(&mut forbidden), Ok(0));
        let mut refused = flooded(sensors, 40 * PEOPLE - 1);
        assert_eq!(tick(&mut refused), Err(pairs.into()));
        assert!(refused.stats().memory_bytes <= forbidden.stats().memory_bytes, "{:?}", refused.stats());
    }
}

/// What becomes of the tick that follows one which ran out of memory, whichever of its allocations failed.
fn outcomes_after_failures(heap: &Heap, sensors: &Rows, max_pairs: u64) -> BTreeSet<Result<u64, String>> {
    let outcome = |allowed| {
        let mut world = flooded(sensors.clone(), max_pairs);
        heap.refuse_after(allowed);
        _ = world.call(&Call::Tick(0.1));
        let has_refused = heap.has_refused();
        heap.refuse_after(isize::MAX);
        has_refused.then(|| tick(&mut world))
    };
    (0..).map_while(outcome).collect()
}

/// A world whose order was left broken counts before it links, as one does whose links would grow by millions.
#[test]
fn a_world_that_counts_before_it_links_may_fill_the_limit_with_members_and_again_with_waiting_pairs() {
    with_hook(|heap| {
        for shape in [PRESENCE_SHAPE_SPHERE, PRESENCE_SHAPE_CAPSULE] {
            let outcomes = |prompt: usize, patient: usize| {
                let dwells = [vec![0.0; prompt], vec![1.0; patient]].concat();
                let sensors = Rows::range(Sensors, 0, dwells.len()).all(Field::Shape, shape).all(SizeY, 1.0);
                outcomes_after_failures(heap, &sensors.with(Dwell, dwells), 3 * PEOPLE)
            };
            assert_eq!(outcomes(3, 3), [Ok(3 * PEOPLE)].into());
            assert_eq!(outcomes(7, 0), [Err("members".into())].into());
            assert_eq!(outcomes(0, 7), [Err("waiting pairs".into()), Err("members or waiting pairs".into())].into());
        }
    });
}
