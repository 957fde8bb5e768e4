//! Saves and copies, at any moment: every later tick is what it would have been.

use std::collections::BTreeMap;

use presence_tests::Frame::{self, *};
use presence_tests::{Checkpoint, Query, Question, Shape, Tally, for_each_seed};

use super::*;

const WAYS: [fn(&mut Trial, &Checkpoint); 2] = [Trial::restore, Trial::copy_from];

/// Keeps two checkpoints, most taken in the middle of a frame, and keeps going back to either in either way.
fn play_with_rewinds(mut history: History, frames: usize) -> Tally {
    const CHANGES: [Frame; 8] =
        [Idle, Idle, Churn(4), Churn(9), AllDrift(3.0), Refusal, Remove(Humans, 0.3), Drift(Humans, 0.5, 1.0)];
    let mut checkpoints = vec![history.trial.checkpoint(None)];
    history.play(&[Populate]);
    checkpoints.push(history.trial.checkpoint(None));
    for _ in 0..frames {
        let random = &mut history.scene.random;
        let (changes, way) = ([random.pick(&CHANGES), random.pick(&CHANGES)], random.pick(&WAYS));
        let (takes, goes_back) = (random.chance(0.6), random.pick(&[None, Some(0), Some(1), Some(1)]));
        let (more, drops_unset) = (random.below(3), random.chance(0.1));
        history.prepare(changes[0]);
        if takes {
            let old = checkpoints.remove(0);
            checkpoints.push(history.trial.checkpoint(Some(old)));
        }
        if let Some(index) = goes_back {
            way(&mut history.trial, &checkpoints[index]);
            history.ask();
        }
        history.prepare(changes[1]);
        if drops_unset {
            history.trial.make(Call::RemoveUnsetHumans);
        }
        history.trial.save();
        history.tick();
        history.play_at_random(more);
    }
    history.trial.save();
    history.trial.tally()
}

fn assert_enough_happened(tally: &Tally) {
    tally.assert_everything_happened();
    tally.assert_effects(&["compound", "list", "block", "wait", "dwell", "pass", "follower", "teleport"]);
}

#[test]
fn tiny_worlds_that_are_rewound_agree_with_the_model() {
    for_each_seed(120, |seed, precision| play_with_rewinds(history(seed, precision, 24), 20), assert_enough_happened);
}

#[test]
fn small_worlds_that_are_rewound_agree_with_the_model() {
    for_each_seed(
        30,
        |seed, precision| play_with_rewinds(history(seed, precision, 400), 12),
        |tally| {
            assert_enough_happened(tally);
            tally.assert_effects(&["prism"]);
        },
    );
}

#[test]
fn worlds_with_threads_and_sorted_pages_that_are_rewound_agree_with_the_model() {
    let history = |seed, precision| {
        let scene = Scene::new(seed, 20_000, 150).with_every_feature();
        let scene = if seed % 2 == 0 { scene.using(Features::all(precision)) } else { scene };
        play_with_rewinds(History { scene, curiosity: 0.1, ..history(seed, precision, 24) }, 4)
    };
    for_each_seed(2, history, |tally| assert!(tally.threads_started > 0 && tally.lingering > 0));
}

/// As netcode does: a copy in every frame, and often back to one of the last few. Sensors change only now and then.
#[test]
fn a_ring_of_copies_of_a_few_players_among_fixed_sensors_agrees_with_the_model() {
    let history = |seed, precision| {
        let scene = Scene::new(seed, 3 + 40 * (seed as usize % 3), 700).with_every_feature();
        let features = Features { owners: 0.0, ..Features::at_random(seed, precision) };
        let scene = if seed % 2 == 0 { scene } else { scene.using(features) };
        let mut history = History { scene, curiosity: 0.1, ..history(seed, precision, 24) };
        history.play(&[Populate]);
        let mut ring: Vec<_> = (0..4).map(|_| history.trial.checkpoint(None)).collect();
        for _ in 0..30 {
            let random = &mut history.scene.random;
            let rare = random.pick(&[Drift(Sensors, 0.05, 3.0), Remove(Sensors, 0.3), Churn(3), Populate, Refusal]);
            let usual = random.pick(&[Drift(Humans, 1.0, 3.0), Teleport(Humans, 0.7)]);
            let (frame, back) = (if random.chance(0.15) { rare } else { usual }, random.below(10));
            if let Some(checkpoint) = ring.get(back) {
                history.trial.copy_from(checkpoint);
            }
            history.play(&[frame]);
            if back == 9 {
                history.trial.make(Call::Shift([8.0 * history.scene.unit; 3]));
            }
            let oldest = ring.remove(0);
            ring.push(history.trial.checkpoint(Some(oldest)));
        }
        history.trial.tally()
    };
    for_each_seed(12, history, Tally::assert_everything_happened);
}

#[test]
fn a_copy_of_a_world_that_was_only_shifted_has_its_new_cells() {
    let [mut world, mut copy] = [0; 2].map(|_| played(Config::with_threads(1), &street(2000)));
    for call in [Call::Remove(Humans, (1..2000).collect()), Call::Tick(0.1), Call::Tick(0.1)] {
        world.call(&call).unwrap();
    }
    copy.copy_from(&world).unwrap();
    world.call(&Call::Shift([512.0, 0.0, 0.0])).unwrap();
    copy.copy_from(&world).unwrap();
    for x in (500..2500).rev().step_by(7) {
        for call in [Call::Set(Rows::humans(&[0]).all(X, f64::from(x))), Call::Tick(0.1)] {
            assert_eq!(world.call(&call), copy.call(&call));
        }
        assert_eq!(world.results(), copy.results());
    }
}

#[test]
fn a_copy_over_a_larger_world_whose_cells_have_merged_keeps_nothing_of_it() {
    let thinned = |humans: u32, share| {
        let mut random = Random::new(humans.into());
        // The first cells get the last rows.
        let mut calls = street(humans);
        calls[1] = Call::Set(Rows::range(Humans, 0, humans as usize).with(X, Vec::from_iter((0..humans).rev())));
        calls.truncate(3);
        for _ in 0..50 {
            calls.extend([
                Call::Remove(Humans, (0..humans.into()).filter(|_| random.chance(share)).collect()),
                Call::Tick(0.1),
            ]);
        }
        played(Config::with_threads(1), &calls)
    };
    for humans in [2700, 5400, 8500, 10_700] {
        let (mut world, mut copy) = (thinned(humans, 0.008), thinned(24_576, 0.04));
        copy.copy_from(&world).unwrap();
        for call in [Call::Shift([0.0; 3]), Call::Tick(0.1)].iter().chain(&street(humans)) {
            assert_eq!(world.call(call), copy.call(call));
        }
        assert_eq!(world.results(), copy.results());
    }
}

/// In each way, from a moment that `prepare` leaves, `play` must hold three times over.
fn after_a_rewind(sensor: Rows, prepare: impl Fn(&mut Trial), play: impl Fn(&mut Trial)) {
    on_every_world(|trial| {
        trial.set(Rows::sensors(&[0]).all(X, 0.0).all(Radius, 5.0));
        trial.set(sensor.clone());
        prepare(trial);
        let checkpoint = trial.checkpoint(None);
        play(trial);
        for way in WAYS {
            way(trial, &checkpoint);
            play(trial);
        }
    });
}

fn walk(trial: &mut Trial, places: &[f64]) {
    for &x in places {
        put(trial, 1, x);
        trial.tick(0.1);
    }
}

fn sensor() -> Rows {
    Rows::sensors(&[0])
}

#[test]
fn the_same_tick_follows_a_rewind() {
    after_a_rewind(
        sensor(),
        |trial| walk(trial, &[6.0]),
        |trial| {
            put(trial, 1, 4.0);
            expect(trial, &[(0, 1)], &[], &[]);
        },
    );
}

#[test]
fn a_member_in_the_margin_stays_and_does_not_enter_again() {
    after_a_rewind(
        sensor().all(ExitMargin, 2.0),
        |trial| walk(trial, &[4.0, 6.0]),
        |trial| {
            expect(trial, &[], &[], &[]);
            assert_eq!((&trial.results().counts[..], &trial.results().changed[..]), (&[1][..], &[][..]));
            put(trial, 1, 7.0);
            expect(trial, &[], &[(0, 1, OUTSIDE)], &[]);
        },
    );
}

#[test]
fn clocks_go_on_from_where_they_were() {
    let play = |enters: &'static [_], leaves: &'static [_]| {
        move |trial: &mut Trial| {
            expect(trial, &[], &[], &[]);
            expect(trial, enters, leaves, &[]);
        }
    };
    after_a_rewind(sensor().all(Linger, 0.3), |trial| walk(trial, &[4.0, 6.0, 6.0]), play(&[], &[(0, 1, OUTSIDE)]));
    after_a_rewind(sensor().all(Dwell, 0.3), |trial| walk(trial, &[4.0, 4.0]), play(&[(0, 1)], &[]));
}

#[test]
fn a_sweep_starts_where_the_last_tick_saw_the_human_even_if_the_flag_was_off_at_the_save() {
    let swept = sensor().all(Flags, PRESENCE_SENSOR_SWEPT);
    let prepare = |trial: &mut Trial| {
        walk(trial, &[-9.0]);
        put(trial, 1, 9.0);
        trial.set(sensor().all(Flags, 0_u32));
    };
    after_a_rewind(swept.clone(), prepare, |trial| {
        trial.set(swept.clone());
        expect(trial, &[], &[], &[(0, 1)]);
    });
}

#[test]
fn a_removal_that_no_tick_has_reported_yet_is_kept() {
    let prepare = |trial: &mut Trial| {
        put(trial, 2, 1.0);
        walk(trial, &[1.0]);
        trial.remove(Humans, &[1, 2]);
        put(trial, 2, 1.0);
    };
    let removed = PRESENCE_LEFT_HUMAN_REMOVED;
    after_a_rewind(sensor(), prepare, |trial| expect(trial, &[(0, 2)], &[(0, 1, removed), (0, 2, removed)], &[]));
}

#[test]
fn max_pairs_is_kept_through_a_rewind() {
    let prepare = |trial: &mut Trial| {
        trial.limit(1);
        trial.set(Rows::humans(&[1, 2]).all(X, 0.0));
    };
    after_a_rewind(sensor(), prepare, |trial| {
        assert_eq!(trial.call(Call::Tick(0.1)), Err(PRESENCE_LIMIT_EXCEEDED));
        trial.limit(2);
    });
}

#[test]
fn a_restored_world_has_the_members_but_not_the_events_and_a_copy_has_both() {
    let world = played(Config::with_threads(1), &street(20));
    let [mut restored, mut copy] = [1, 2].map(|threads| World::new(Config::with_threads(threads)));
    restored.restore(&world.save().unwrap()).unwrap();
    copy.copy_from(&world).unwrap();
    let bits = |world: &World, which| {
        world.ask(&Question::Window { which, first_sensor: 0, sensor_count: 1, first_human: 0, words: 1 }).unwrap()
    };
    let both = |world| [PRESENCE_BITS_INSIDE, PRESENCE_BITS_LEFT].map(|which| bits(world, which));
    let words = |words: [u64; 2]| words.map(|word| presence_tests::Answer::Words(vec![word]));
    assert_eq!([&restored, &copy].map(both), [words([0b111, 0]), words([0b111, 0b1111_1000])]);
}

#[test]
fn queries_wait_for_a_tick_only_if_the_snapshot_was_saved_after_a_set_call() {
    let mut world = played(Config { keeps_last_tick: true, ..Config::with_threads(1) }, &street(20));
    let query = Query::Sensors { point: [0.0; 3], realm: 0, capacity: 1 };
    world.restore(&world.save().unwrap()).unwrap();
    world.call(&Call::Remove(Sensors, vec![0])).unwrap();
    assert_eq!(world.find(&query), Ok(presence_tests::Answer::List(vec![0], 1)));
    world.restore(&world.save().unwrap()).unwrap();
    assert!(world.find(&query).unwrap_err().message.contains("saved after a set call"));
}

#[test]
fn the_bytes_do_not_depend_on_the_order_of_rows_on_past_ids_or_on_the_kind_of_nan() {
    let world = |ids: &[u64], gone: &[u64], nan: f64| {
        let humans =
            Rows::humans(ids).with(X, ids.iter().map(|&id| if id == 9 { nan } else { 1.0 }).collect::<Vec<_>>());
        let sensors = Rows::sensors(ids).all(X, 0.0).all(Radius, 5.0);
        let before =
            [Call::Set(Rows::humans(gone).all(Realm, 4_u32)), Call::Tick(1.0), Call::Remove(Humans, gone.into())];
        let calls = [&before[..], &[Call::Set(humans), Call::Set(sensors), Call::Tick(0.1)]].concat();
        let world = played(Config::with_threads(1), &calls);
        (world.save().unwrap(), world.state_hash())
    };
    assert_eq!(world(&[1, 9, 700], &[], f64::NAN), world(&[700, 1, 9], &[5, 6], f64::from_bits(0xFFFC << 48)));
}

#[test]
fn parts_that_differ_only_in_the_sign_of_a_zero_replace_each_other() {
    let hash = |places: &[f64]| {
        let parts = places.iter().map(|&x| Call::SetParts(0, vec![Shape::sphere(1.0).at([x; 3])]));
        played(Config::with_threads(1), &Vec::from_iter([Call::Set(sensor())].into_iter().chain(parts))).state_hash()
    };
    assert_eq!(hash(&[0.0, -0.0]), hash(&[-0.0]));
}

#[test]
fn any_one_difference_gives_another_hash() {
    let start = [
        Call::Set(Rows::sensors(&[0, 1]).all(X, 0.0).all(Radius, 5.0).all(Linger, 9.0).with(Dwell, [0.0, 9.0])),
        Call::Set(Rows::humans(&[1, 2, 3]).all(X, 1.0)),
        Call::Tick(0.1),
        Call::Set(Rows::humans(&[3]).all(X, 8.0)),
        Call::Tick(0.1),
    ];
    let reals = [X, Y, Z, Radius, ExitMargin, Linger, SizeX, SizeY, SizeZ, Dwell, OffsetX, OffsetY, OffsetZ];
    let mut changes: Vec<_> = reals.map(|field| Call::Set(sensor().all(field, 2.0))).into();
    changes
        .extend([Allow, Require, Deny, Flags, Realm, Kinds, Owner].map(|field| Call::Set(sensor().all(field, 2_u32))));
    for id in [1, 2] {
        let fields = [X, Y, Z, Access, Flags, BodyRadius, Realm, Kind];
        changes.extend(fields.map(|field| Call::Set(Rows::humans(&[id]).all(field, 2_u32))));
        changes.extend([Call::Remove(Humans, vec![id]), Call::SetList(0, vec![id]), Call::Block(vec![(0, id)])]);
        let (length, corners) = (id as f64, [[0.0, 0.0], [1.0, 0.0], [id as f64, 1.0]]);
        let parts = [Shape::sphere(length), Shape::prism(&corners, 1.0), Shape::cuboid([1.0; 3]).turned([length; 4])];
        changes.extend(parts.map(|part| Call::SetParts(0, vec![part])));
        changes.extend([Call::Tick(length), Call::SetMaxPairs(id)]);
    }
    changes.extend([Call::SetList(0, vec![]), Call::Remove(Sensors, vec![1]), Call::Reserve(0, 0)]);
    let mut seen = BTreeMap::new();
    for change in changes {
        let hash = played(Config::with_threads(1), &[&start[..], std::slice::from_ref(&change)].concat()).state_hash();
        assert!(!seen.contains_key(&hash), "{change:?} has the hash of {:?}", seen[&hash]);
        seen.insert(hash, change);
    }
}

#[test]
fn a_copy_between_unlike_worlds_is_refused_and_one_over_itself_does_nothing() {
    let config = Config::with_threads(1);
    let world = played(config, &street(100));
    let before = (world.results(), world.state_hash());
    let [double, keeping] =
        [Config { precision: Precision::F64, ..config }, Config { keeps_last_tick: true, ..config }].map(World::new);
    unsafe {
        refused(presence_world_copy(world.pointer(), double.pointer()), INVALID, "differ in precision");
        refused(presence_world_copy(world.pointer(), keeping.pointer()), INVALID, "KEEP_LAST_TICK");
        refused(presence_world_copy(world.pointer(), std::ptr::null()), INVALID, "source is NULL");
        refused(presence_world_copy(std::ptr::null_mut(), world.pointer()), INVALID, "world is NULL");
        assert_eq!(presence_world_copy(world.pointer(), world.pointer()), PRESENCE_OK);
    }
    assert_eq!((world.results(), world.state_hash()), before);
}

#[test]
fn every_layer_is_saved_and_copied_and_one_that_came_later_is_emptied() {
    use presence_kernel::{Column, Humans, Layer, Pair, Sensors, World, WorldDef};

    let new = || World::new(WorldDef::default()).unwrap();
    let add = |world: &mut World, layer, radius: f64| {
        let rows = Sensors::new(1).first_id(7).x(Column::repeat(&0.0)).radius(Column::repeat(&radius));
        world.set_sensors(Layer(layer), &rows).unwrap();
    };
    let (mut world, mut copy, mut restored) = (new(), new(), new());
    [(0, 1.5), (3, 2.5)].into_iter().for_each(|(layer, radius)| add(&mut world, layer, radius));
    world.set_humans(&Humans::new(2).x(&[1.0, 2.0])).unwrap();
    world.tick(0.1).unwrap();
    let mut bytes = vec![0; world.snapshot_size() as usize];
    world.save(&mut bytes).unwrap();
    for later in [&mut copy, &mut restored] {
        add(later, 200, 1.0);
        later.tick(0.1).unwrap();
    }
    copy.copy_from(&world).unwrap();
    restored.restore(&bytes).unwrap();
    for mut world in [copy, restored] {
        assert_eq!([0, 3, 200].map(|layer| world.last_tick(Layer(layer)).counts), [&[1][..], &[2], &[]]);
        world.remove_humans(&[1]);
        assert_eq!(world.tick(0.1).unwrap().leaves, []);
        assert_eq!(world.last_tick(Layer(3)).leaves, [Pair { sensor: 7, human: 1 }]);
    }
}
