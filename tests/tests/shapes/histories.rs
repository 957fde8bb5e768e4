//! Random histories with the features beyond the core, against the model.

use std::ops::Range;

use presence_tests::Frame::*;
use presence_tests::{Features, History, Scene, Tally, for_each_seed};

use super::*;

const SHAPES: [&str; 7] = ["sphere", "box", "capsule", "cylinder", "cone", "prism", "compound"];
const RULES: [&str; 11] = [
    "body",
    "realm",
    "parted realms",
    "kinds",
    "follower",
    "ignored owner",
    "list",
    "block",
    "wait",
    "dwell",
    "teleport",
];
const PASSES: [&str; 6] =
    ["pass", "pass of a box", "pass of a capsule", "pass of a compound", "pass of a follower", "pass by a body"];
const COUNTS: [&str; 3] = ["count-only shape", "count-only compound", "count-only list"];
const QUERIES: [&str; 5] = ["found humans", "found sensors", "found nearest", "found in a batch", "stale query"];

/// A scene whose sizes depend on the seed.
fn scene(seed: u64, humans: Range<usize>, sensors: Range<usize>) -> Scene {
    let mut random = Random::new(!seed);
    Scene::new(seed, random.within(humans), random.within(sensors))
}

/// A history on three configurations, after its first tick. With more seeds it reaches them all.
fn populated(seed: u64, scene: Scene, features: Features) -> History {
    let trial = Trial::with_configs(Config::half_keeping(Config::spread(features.precision, seed), seed / 3));
    let mut history = History { trial, scene: scene.using(features), curiosity: 0.3 };
    history.play(&[Populate]);
    history
}

/// Plays each of `frames` with a few humans put on the surfaces of sensors.
fn play_on_surfaces(history: &mut History, frames: &[presence_tests::Frame]) -> Tally {
    for &frame in frames {
        history.prepare(frame);
        let History { trial, scene, .. } = history;
        (0..3).for_each(|_| trial.set(scene.on_surfaces(trial.model())));
        history.tick();
    }
    history.trial.tally()
}

fn assert_every_feature_had_an_effect(tally: &Tally) {
    tally.assert_everything_happened();
    tally.assert_effects(&[&SHAPES[..], &RULES, &PASSES, &COUNTS, &QUERIES].concat());
}

#[test]
fn tiny_worlds_with_any_features_agree_with_the_model() {
    let history = |seed, precision| {
        let scene = scene(seed, 1..20, 1..8).using(Features::at_random(seed, precision));
        let trial = Trial::with_configs(Config::half_keeping(Config::all(precision), seed));
        let mut history = History { trial, scene, curiosity: 0.3 };
        history.ask();
        history.play_at_random(40)
    };
    for_each_seed(200, history, |tally| {
        assert_every_feature_had_an_effect(tally);
        assert!(tally.invalid_calls > 0);
    });
}

#[test]
fn small_worlds_with_any_features_agree_with_the_model() {
    let history = |seed, precision| {
        populated(seed, scene(seed, 40..400, 1..80), Features::at_random(seed, precision)).play_at_random(25)
    };
    for_each_seed(80, history, assert_every_feature_had_an_effect);
}

#[test]
fn medium_worlds_with_any_features_agree_with_the_model() {
    let history = |seed, precision| {
        populated(seed, scene(seed, 1500..4000, 40..200), Features::at_random(seed, precision)).play_at_random(16)
    };
    for_each_seed(8, history, Tally::assert_everything_happened);
}

#[test]
fn few_humans_among_many_sensors_with_any_features_agree_with_the_model() {
    let history = |seed, precision| {
        populated(seed, scene(seed, 1..60, 800..2500), Features::at_random(!seed, precision)).play_at_random(16)
    };
    for_each_seed(6, history, Tally::assert_everything_happened);
}

#[test]
fn worlds_with_every_feature_at_once_agree_with_the_model() {
    let history = |seed, precision| {
        populated(seed, scene(seed, 200..900, 30..120).with_every_feature(), Features::all(precision))
            .play_at_random(25)
    };
    for_each_seed(8, history, assert_every_feature_had_an_effect);
}

#[test]
fn worlds_with_one_feature_alone_agree_with_the_model() {
    let history = |seed, precision| {
        let none = Features::none(precision);
        let features = [
            none,
            Features { shapes: 0.5, ..none },
            Features { compounds: 0.3, ..none },
            Features { bodies: 0.5, ..none },
            Features { realms: 3, ..none },
            Features { kinds: 0.5, ..none },
            Features { owners: 0.5, ..none },
            Features { guests: 0.3, ..none },
            Features { sweeps: 0.5, pace: 5.0, ..none },
            Features { teleports: 0.3, ..none },
            Features { dwells: 0.5, ..none },
        ];
        let scene = Scene { lingers: 0.5, ..scene(seed, 300..1200, 20..80) };
        let mut history = populated(seed, scene, features[seed as usize % features.len()]);
        history.play(&[Churn(6); 8]);
        history.play_at_random(16)
    };
    for_each_seed(22, history, |tally| tally.assert_effects(&[&SHAPES[..], &RULES, &QUERIES, &["pass"]].concat()));
}

#[test]
fn features_that_first_appear_in_a_running_world_agree_with_the_model() {
    let history = |seed, precision| {
        let mut history = populated(seed, scene(seed, 300..1500, 20..100), Features::none(precision));
        history.play(&[AllDrift(1.0), Churn(2)]);
        history.scene.features = Some(Features::at_random(seed, precision));
        history.play(&[Churn(2), Refusal, Churn(3), Drift(Humans, 0.02, 3.0), Churn(3), AllDrift(1.0), Refusal]);
        history.play(&[Populate, Remove(Sensors, 1.0), Remove(Humans, 1.0)]);
        history.scene.features = Some(Features::none(precision));
        history.play(&[Populate, AllDrift(1.0)])
    };
    for_each_seed(12, history, Tally::assert_everything_happened);
}

#[test]
fn humans_exactly_on_faces_edges_and_corners_agree_with_the_model() {
    let history = |seed: u64, precision| {
        let scene =
            Scene { lattice: seed.is_multiple_of(2), flags: 0.15, margins: 0.5, ..scene(seed, 150..700, 20..60) };
        let features = Features { shapes: 0.9, rotations: 0.6, compounds: 0.3, ..Features::at_random(seed, precision) };
        let frames = [Idle, Idle, Drift(Humans, 0.5, 1.0), Idle, AllDrift(1.0), Idle, Populate, Idle];
        play_on_surfaces(&mut populated(seed, scene, features), &frames)
    };
    for_each_seed(24, history, |tally| tally.assert_effects(&SHAPES));
}

#[test]
fn odd_lengths_extreme_units_and_far_origins_agree_with_the_model() {
    let history = |seed: u64, precision| {
        let units = [1e-18, 1e-19, 1e-21, 1e-23, 1e-42, 1e-160, 1e-162, 1e-315, 1e12, 3e16, 1.0, 1.0, 1.0];
        let mut scene =
            Scene { unit: units[seed as usize % units.len()], oddities: 0.04, ..scene(seed, 80..300, 5..40) };
        if scene.unit == 1.0 {
            scene.corner = [(); 3].map(|()| scene.random.pick(&[0.0, 1e6, -2e7, 3e15, -1e18]));
        }
        let mut history = populated(seed, scene, Features { realms: 1, ..Features::all(precision) });
        play_on_surfaces(&mut history, &[Idle, AllDrift(1.0), Idle]);
        history.play_at_random(10)
    };
    for_each_seed(39, history, |tally| tally.assert_effects(&[&SHAPES[..], &PASSES].concat()));
}

#[test]
fn parts_far_from_their_sensor_agree_with_the_model() {
    let history = |seed: u64, precision| {
        let features = Features { compounds: 0.9, far_parts: 0.8, rotations: 0.5, ..Features::none(precision) };
        let features = Features { sweeps: 0.3, count_only: 0.2, bodies: 0.5 * (seed % 2) as f64, ..features };
        let mut history = populated(seed, Scene { unit: 1.0, ..scene(seed, 600..1500, 20..40) }, features);
        play_on_surfaces(&mut history, &[Idle, AllDrift(2.0), Churn(3), Teleport(Sensors, 0.3)]);

        // From far away, where rounding is coarser than the parts are wide, a sensor reaches back into the scene.
        for id in history.scene.sensor_ids.clone() {
            let History { trial, scene, .. } = &mut history;
            let (target, far) = (scene.point(), scene.random.pick(&[1e3, 1e6, 4e7, 1e15]));
            let part = Shape::cuboid([6.0, 7.0, 8.0]).turned([1.0, 2.0, 3.0, 4.0]);
            // The sensor's X is the world's (0.6, 0.8, 0).
            let position = [target[0] - 0.6 * far, target[1] - 0.8 * far, target[2]];
            trial.set(Shape::sphere(0.0).turned([0.0, 0.0, 1.0, 2.0]).at(position).sensor(id));
            trial.make(Call::SetParts(id, vec![part.at([far, 0.0, 0.0])]));
        }
        play_on_surfaces(&mut history, &[Idle, Idle, Drift(Humans, 1.0, 3.0), Idle])
    };
    for_each_seed(6, history, |tally| tally.assert_effects(&["compound", "prism", "pass of a compound"]));
}

#[test]
fn infinite_shapes_upright_and_tilted_agree_with_the_model() {
    let history = |seed: u64, precision| {
        let rotations = [0.0, 0.3, 1.0][seed as usize % 3];
        let features = Features { shapes: 1.0, endless: 0.8, rotations, ..Features::at_random(seed, precision) };
        let mut history = populated(seed, scene(seed, 500..1500, 20..50), features);
        let History { trial, scene, .. } = &mut history;
        let climbers = scene.some_ids(Humans, 0.2);
        let heights: Vec<f64> = climbers.iter().map(|_| scene.random.pick(&[1e3, -1e7, 1e12, 1e18, -1e18])).collect();
        trial.set(Rows::humans(&climbers).with(Y, heights));
        play_on_surfaces(&mut history, &[Idle, AllDrift(1.0), Drift(Humans, 0.01, 3.0), Drift(Sensors, 0.1, 3.0)]);
        history.play_at_random(6)
    };
    for_each_seed(9, history, |tally| tally.assert_effects(&SHAPES));
}

#[test]
fn a_few_huge_bodies_that_change_among_points_agree_with_the_model() {
    let history = |seed: u64, precision| {
        let features = Features { shapes: 0.5 * (seed % 2) as f64, count_only: 0.3, ..Features::none(precision) };
        let mut history =
            populated(seed, scene(seed, 2000..4000, 60..150), Features { huge_bodies: 0.002, ..features });
        for frame in [Idle, Idle, AllDrift(0.5), Drift(Humans, 0.01, 3.0), Drift(Sensors, 0.1, 3.0), Refusal].repeat(2)
        {
            let History { trial, scene, .. } = &mut history;
            let ids = scene.some_ids(Humans, 0.002);
            let radii: Vec<f64> =
                ids.iter().map(|_| scene.unit * scene.random.pick(&[0.0, 0.5, 9.0, 60.0, INF])).collect();
            trial.set(Rows::humans(&ids).with(BodyRadius, radii));
            history.play(&[frame]);
        }
        history.trial.set(Rows::humans(&history.scene.human_ids).all(BodyRadius, 0.0));
        history.play(&[Idle, AllDrift(1.0)])
    };
    for_each_seed(4, history, |tally| tally.assert_effects(&["body", "count-only shape"]));
}

#[test]
fn many_realms_that_come_and_go_agree_with_the_model() {
    let history = |seed: u64, precision| {
        let realms = [4, 30, 300][seed as usize % 3];
        let scene = Scene { extent: [40.0, 0.0, 40.0], lingers: 0.5, ..scene(seed, 1000..2500, 100..300) };
        let features =
            Features { realms, owners: 0.2, count_only: 0.2, sweeps: 0.5, pace: 8.0, ..Features::none(precision) };
        let mut history = populated(seed, scene, features);
        for step in 1..14 {
            let History { trial, scene, .. } = &mut history;
            scene.features = Some(Features { first_realm: step * realms / 2, ..features });
            let share = scene.random.pick(&[0.01, 0.3, 1.0]);
            for table in [Humans, Sensors] {
                let ids = scene.some_ids(table, share);
                let realms: Vec<u64> = ids.iter().map(|_| scene.realm()).collect();
                trial.set(Rows::range(table, 0, ids.len()).with(Ids, ids).with(Realm, realms));
            }
            let frame = scene.random.pick(&[Idle, AllDrift(1.0), Churn(3), Refusal, Remove(Humans, 0.2)]);
            history.play(&[frame]);
        }
        history.trial.tally()
    };
    for_each_seed(6, history, |tally| tally.assert_effects(&["realm", "parted realms", "follower", "pass"]));
}

#[test]
fn short_and_long_sweeps_by_humans_sensors_and_followers_agree_with_the_model() {
    let history = |seed: u64, precision| {
        let features =
            Features { sweeps: 0.9, shapes: 0.7, realms: 1, pace: 1.0, ..Features::at_random(seed, precision) };
        let mut history = populated(seed, scene(seed, 500..1500, 20..60), Features { owners: 0.3, ..features });
        for table in [Humans, Sensors] {
            history.play(&[Drift(table, 1.0, 2.0), Drift(table, 0.01, 15.0), Idle, Teleport(table, 0.01), Refusal]);
            history.play(&[Drift(table, 1.0, 12.0), Teleport(table, 1.0), Churn(3), AllDrift(6.0)]);
        }
        history.trial.tally()
    };
    for_each_seed(6, history, |tally| tally.assert_effects(&PASSES));
}

#[test]
fn count_only_sensors_with_every_feature_agree_with_the_model() {
    let history = |seed: u64, precision| {
        let features =
            if seed.is_multiple_of(2) { Features::all(precision) } else { Features::at_random(seed, precision) };
        let mut history = populated(seed, scene(seed, 1500..3000, 30..60), Features { count_only: 0.9, ..features });
        // Sensors that cover much of the scene are counted by whole subtrees, unless a feature forbids it.
        let History { trial, scene, .. } = &mut history;
        let width = (scene.extent.into_iter().fold(0.0, f64::max) * scene.unit).clamp(2e-18, 1e18);
        let large = scene.some_ids(Sensors, 0.5);
        trial.set(
            Rows::sensors(&large).all(Radius, width / 2.0).with_each(Field::SIZES, &vec![[width; 3]; large.len()]),
        );
        history.play(&[Idle, Drift(Humans, 0.002, 3.0), Churn(2), Churn(2), AllDrift(1.0), Churn(2), Churn(2)]);
        history.play_at_random(8)
    };
    for_each_seed(6, history, |tally| tally.assert_effects(&COUNTS));
}

#[test]
fn clocks_that_run_while_little_moves_agree_with_the_model() {
    let history = |seed, precision| {
        let features = Features { dwells: 0.8, teleports: 0.1, pace: 1.0, ..Features::at_random(seed, precision) };
        let scene = Scene { lingers: 0.7, margins: 0.5, ..scene(seed, 400..900, 15..35) };
        let mut history = History { curiosity: 0.05, ..populated(seed, scene, features) };
        let frames = [Idle, Idle, Drift(Humans, 0.02, 2.0), Idle, Churn(1), Drift(Sensors, 0.05, 1.0), AllDrift(0.2)];
        history.play(&[&frames.repeat(2)[..], &[Refusal], &frames.repeat(2)].concat())
    };
    for_each_seed(8, history, |tally| tally.assert_effects(&["wait", "dwell", "teleport"]));
}

fn assert_threads_worked(tally: &Tally) {
    tally.assert_effects(&["box", "compound", "body", "realm", "follower", "wait", "pass", "found in a batch"]);
    assert!(tally.threads_started > 1, "no world went parallel: {tally:?}");
}

/// Plays a history that is large enough for threads, and ends with a batch that is too.
fn play_large(seed: u64, scene: Scene, precision: Precision, batch: usize) -> Tally {
    let features =
        Features { compounds: 0.1, guests: 0.05, huge_bodies: 1e-4, endless: 0.01, ..Features::all(precision) };
    let mut history = populated(seed, Scene { unit: 1.0, ..scene.with_every_feature() }, features);
    history.play(&[AllDrift(2.0), Drift(Humans, 0.002, 3.0), Churn(4), Refusal]);
    let rows = history.scene.batch(history.trial.model(), batch);
    history.trial.find(&Query::Batch { rows, capacity: 100_000 }).unwrap();
    history.trial.tally()
}

#[test]
fn very_many_humans_with_every_feature_agree_with_the_model() {
    let history = |seed, precision| play_large(seed, Scene::new(seed, 70_000, 50), precision, 300);
    for_each_seed(1, history, assert_threads_worked);
}

#[test]
fn very_many_sensors_with_every_feature_agree_with_the_model() {
    let history = |seed, precision| play_large(seed, Scene::new(seed, 100, 30_000), precision, 20_000);
    for_each_seed(1, history, assert_threads_worked);
}
