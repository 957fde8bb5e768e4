//! The four queries, with literal answers, and from many threads at once.

use std::sync::Barrier;

use presence_tests::{Features, Model, Scene, queries};

use super::*;

/// Runs `test` after a tick with humans 1 to 5 at 4, -3, 3, 1 and 9. Humans 6 and 7 are disabled and nowhere.
fn with_five(test: impl Fn(&mut Trial)) {
    with_sphere(|trial| {
        trial.set(Rows::range(Humans, 1, 7).with(X, [4.0, -3.0, 3.0, 1.0, 9.0, 0.0, f64::NAN]));
        trial.set(Rows::humans(&[6]).all(Flags, PRESENCE_HUMAN_DISABLED));
        trial.tick(0.1);
        test(trial);
    });
}

fn listed(ids: &[u64]) -> Result<Answer, PresenceStatus> {
    Ok(Answer::List(ids.to_vec(), ids.len()))
}

fn hits(hits: &[(u64, f64)], starts: &[u64]) -> Result<Answer, PresenceStatus> {
    Ok(Answer::Hits(hits.to_vec(), starts.to_vec()))
}

fn humans_in(parts: &[Shape]) -> Query {
    Query::Humans { parts: parts.to_vec(), filter: None, capacity: 9 }
}

fn sensors_at(x: f64, realm: u64) -> Query {
    Query::Sensors { point: [x, 0.0, 0.0], realm, capacity: 9 }
}

fn nearest(x: f64, radius: f64, k: u32) -> Query {
    Query::Nearest { point: [x, 0.0, 0.0], radius, filter: None, k }
}

fn spheres<const N: usize>(xs: [f64; N], radius: f64) -> Rows {
    Rows::range(Sensors, 0, N).with(X, xs).all(Radius, radius)
}

fn one_of_each() -> [Query; 4] {
    let batch = Query::Batch { rows: spheres([0.0], 2.0), capacity: 9 };
    [humans_in(&[Shape::sphere(2.0)]), sensors_at(1.0, 0), nearest(0.0, INF, 1), batch]
}

#[test]
fn humans_in_any_of_several_shapes_are_listed_once_by_id_and_no_shape_finds_nobody() {
    with_five(|trial| {
        let parts = [Shape::sphere(2.0).at([9.0, 0.0, 0.0]), Shape::cuboid([7.0; 3]), Shape::sphere(2.0)];
        assert_eq!(trial.find(&humans_in(&parts)), listed(&[2, 3, 4, 5]));
        assert_eq!(trial.find(&humans_in(&[Shape::sphere(INF)])), listed(&[1, 2, 3, 4, 5]));
        assert_eq!(trial.find(&humans_in(&[])), listed(&[]));
    });
}

#[test]
fn a_filter_has_a_sensors_realm_kinds_and_masks_and_none_means_realm_0() {
    with_five(|trial| {
        let rows = Rows::range(Humans, 1, 5).with(Realm, [0_u8, 0, 0, 0, 7]).with(Kind, [0_u8, 1, 2, 63, 0]);
        trial.set(rows.with(Access, [1_u8, 2, 3, 0, 0]));
        trial.tick(0.1);
        let any = Filter::default();
        let cases: [(_, &[u64]); 7] = [
            (None, &[1, 2, 3, 4]),
            (Some(Filter { realm: 7, ..any }), &[5]),
            (Some(Filter { realm: 8, ..any }), &[]),
            (Some(Filter { kinds: 1 << 63 | 2, ..any }), &[2, 4]),
            (Some(Filter { allow: 3, ..any }), &[1, 2, 3]),
            (Some(Filter { require: 3, ..any }), &[3]),
            (Some(Filter { deny: 1, ..any }), &[2, 4]),
        ];
        for (filter, ids) in cases {
            assert_eq!(
                trial.find(&Query::Humans { parts: vec![Shape::sphere(INF)], filter, capacity: 9 }),
                listed(ids)
            );
            let found = trial.find(&Query::Nearest { point: [0.0; 3], radius: INF, filter, k: 9 });
            assert!(matches!(found, Ok(Answer::Hits(hits, _)) if hits.len() == ids.len()));
        }
    });
}

#[test]
fn sensors_are_found_by_shape_alone_if_they_are_enabled_and_in_the_realm() {
    with_sphere(|trial| {
        let flags = [PRESENCE_SENSOR_COUNT_ONLY, PRESENCE_SENSOR_DISABLED, PRESENCE_SENSOR_INCLUSIVE, 0];
        trial.set(
            Rows::range(Sensors, 1, 4).all(X, 0.0).all(Radius, 5.0).with(Flags, flags).with(Realm, [0_u8, 0, 0, 6]),
        );
        trial.set(sensor().all(ExitMargin, 9.0).all(Require, 1_u8).all(Kinds, 2_u8).all(Dwell, INF));
        trial.make(Call::SetList(0, Vec::new()));
        trial.tick(0.1);
        assert_eq!(trial.find(&sensors_at(4.0, 0)), listed(&[0, 1, 3]));
        assert_eq!(trial.find(&sensors_at(5.0, 0)), listed(&[3]));
        assert_eq!(trial.find(&sensors_at(6.0, 0)), listed(&[]));
        assert_eq!(trial.find(&sensors_at(4.0, 6)), listed(&[4]));
    });
}

#[test]
fn the_nearest_come_by_distance_and_then_by_id_and_only_from_within_the_radius() {
    with_five(|trial| {
        assert_eq!(trial.find(&nearest(0.0, INF, 2)), hits(&[(4, 1.0), (2, 9.0)], &[]));
        assert_eq!(trial.find(&nearest(0.0, 4.0, 9)), hits(&[(4, 1.0), (2, 9.0), (3, 9.0)], &[]));
        assert_eq!(trial.find(&nearest(0.0, INF, 0)), hits(&[], &[]));
    });
}

#[test]
fn a_body_counts_when_it_touches_but_its_distance_is_to_its_centre() {
    with_five(|trial| {
        trial.set(Rows::humans(&[5]).all(BodyRadius, 8.5));
        trial.tick(0.1);
        assert_eq!(trial.find(&nearest(0.0, 2.0, 9)), hits(&[(4, 1.0), (5, 81.0)], &[]));
        let batch = Query::Batch { rows: spheres([0.0], 2.0), capacity: 9 };
        assert_eq!(trial.find(&batch), hits(&[(4, 1.0), (5, 81.0)], &[0, 2]));
    });
}

#[test]
fn a_batch_gives_each_querys_hits_by_id_between_its_starts() {
    with_five(|trial| {
        let rows = spheres([3.0, 50.0, f64::NAN, 3.0], 2.0).with(Flags, [0, 0, 0, PRESENCE_QUERY_INCLUSIVE]);
        let all = [(1, 1.0), (3, 0.0), (1, 1.0), (3, 0.0), (4, 4.0)];
        for capacity in 0..7 {
            let found = trial.find(&Query::Batch { rows: rows.clone(), capacity: capacity as u64 });
            assert_eq!(found, hits(&all[..capacity.min(5)], &[0, 2, 2, 2, 5]));
        }
        assert_eq!(trial.find(&Query::Batch { rows: spheres([], 1.0), capacity: 0 }), hits(&[], &[0]));
    });
}

#[test]
fn a_buffer_that_is_too_small_gets_the_first_results_and_the_full_count() {
    with_sphere(|trial| {
        // The lowest ids are at no end of the spatial order.
        let xs: Vec<u32> = (0..500).map(|id| (id * 211 + 100) % 500).collect();
        trial.set(Rows::range(Humans, 0, 500).with(X, xs.clone()));
        trial.set(Rows::range(Sensors, 0, 500).with(X, xs).all(Radius, 600.0).all(Require, 1_u8));
        trial.tick(0.1);
        for capacity in [0, 1, 3, 64, 499] {
            let first = Ok(Answer::List((0..capacity.into()).collect(), 500));
            assert_eq!(trial.find(&Query::Humans { parts: vec![Shape::sphere(INF)], filter: None, capacity }), first);
            assert_eq!(trial.find(&Query::Sensors { point: [0.0; 3], realm: 0, capacity }), first);
        }
    });
}

#[test]
fn a_point_that_is_nowhere_finds_nothing() {
    with_five(|trial| {
        trial.set(sensor().all(Radius, INF));
        trial.tick(0.1);
        for x in [f64::NAN, INF, -2e18] {
            assert_eq!(trial.find(&sensors_at(x, 0)), listed(&[]));
            assert_eq!(trial.find(&nearest(x, INF, 9)), hits(&[], &[]));
            assert_eq!(trial.find(&Query::Batch { rows: spheres([x], INF), capacity: 9 }), hits(&[], &[0, 0]));
        }
    });
}

#[test]
fn after_any_change_only_a_world_that_keeps_its_last_tick_answers_and_as_before() {
    let changes = [
        Call::Set(Rows::humans(&[4, 8]).with(X, [50.0, 0.0])),
        Call::Set(Rows::humans(&[4]).all(Realm, 1_u8).all(BodyRadius, 1.0)),
        Call::Set(Rows::humans(&[])),
        Call::Set(Shape::cuboid([0.5; 3]).sensor(0)),
        Call::Set(Rows::sensors(&[])),
        Call::Remove(Humans, vec![4]),
        Call::Remove(Humans, Vec::new()),
        Call::Remove(Sensors, vec![0]),
        Call::Remove(Sensors, vec![77]),
        Call::RemoveUnsetHumans,
        Call::SetParts(0, vec![Shape::sphere(0.5)]),
        Call::SetParts(0, Vec::new()),
        Call::SetList(0, Vec::new()),
        Call::ClearList(77),
        Call::Block(Vec::new()),
        Call::Unblock(Vec::new()),
    ];
    for change in changes {
        with_five(|trial| {
            let before = one_of_each().map(|query| trial.find(&query));
            assert!(!trial.tally().effects.contains("stale query"));
            trial.make(change.clone());
            assert_eq!(one_of_each().map(|query| trial.find(&query)), before);
            trial.tally().assert_effects(&["stale query"]);
            trial.tick(0.1);
            one_of_each().iter().for_each(|query| drop(trial.find(query).unwrap()));
        });
    }
}

#[test]
fn queries_work_in_a_new_world_and_outlast_calls_that_set_nothing() {
    Trial::in_both_precisions(|trial| one_of_each().iter().for_each(|query| drop(trial.find(query).unwrap())));
    with_five(|trial| {
        let before = one_of_each().map(|query| trial.find(&query));
        trial.make(Call::Reserve(5000, 5000));
        trial.limit(1);
        let refused = [Call::Tick(0.1), Call::Set(sensor().all(Radius, -1.0)), Call::SetList(77, Vec::new())];
        refused.into_iter().for_each(|call| assert!(trial.call(call).is_err()));
        assert_eq!(one_of_each().map(|query| trial.find(&query)), before);
        assert!(!trial.tally().effects.contains("stale query"));
    });
}

#[test]
fn after_a_refused_tick_queries_still_see_the_last_one_that_happened() {
    with_five(|trial| {
        let before = one_of_each().map(|query| trial.find(&query));
        trial.set(Rows::range(Humans, 1, 200).all(X, 900.0));
        trial.set(sensor().all(Flags, PRESENCE_SENSOR_FOLLOWS).all(Owner, 1_u8));
        trial.limit(100);
        assert_eq!(trial.call(Call::Tick(0.1)), Err(PRESENCE_LIMIT_EXCEEDED));
        assert_eq!(one_of_each().map(|query| trial.find(&query)), before);
    });
}

#[test]
fn queries_and_batches_from_several_threads_at_once_all_get_the_models_answers() {
    const THREADS: usize = 4;
    let (mut world, mut model) = (World::new(Config::with_threads(3)), Model::new(Precision::F32));
    let mut scene = Scene::new(1, 3000, 300).with_every_feature().using(Features::all(Precision::F32));
    for _ in 0..2 {
        let (humans, sensors) = (scene.human_ids.clone(), scene.sensor_ids.clone());
        for call in
            [Call::Set(scene.fresh(Humans, &humans)), Call::Set(scene.fresh(Sensors, &sensors)), Call::Tick(0.1)]
        {
            assert_eq!(world.call(&call).ok(), model.call(&call).ok());
        }
        let mut asked: Vec<_> = (0..20).flat_map(|_| queries(&mut scene, &model)).collect();
        for at in [0, 70] {
            asked.insert(at, Query::Batch { rows: scene.batch(&model, 10_000), capacity: 50_000 });
        }
        let answers: Vec<_> = asked.iter().map(|query| model.find(query)).collect();
        let start = Barrier::new(THREADS);
        let ask_all = || {
            start.wait();
            for (index, (query, answer)) in asked.iter().zip(&answers).enumerate() {
                assert!(world.find(query).map_err(|failure| failure.status) == *answer, "query {index}");
            }
        };
        std::thread::scope(|scope| (0..THREADS).for_each(|_| _ = scope.spawn(ask_all)));
    }
    assert!(world.stats().threads_started > 0, "no batch went parallel");
}
