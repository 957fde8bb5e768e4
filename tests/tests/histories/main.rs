//! Random histories, on every back end, precision and thread count, against the model.

mod strategies;

use presence::*;
use presence_tests::Frame::*;
use presence_tests::Table::{Humans, Sensors};
use presence_tests::{Call, Config, Field, History, Precision, Random, Rows, Scene, Tally, Trial, for_each_seed};

/// A scene whose sizes depend on the seed.
fn scene(seed: u64, humans: std::ops::Range<usize>, sensors: std::ops::Range<usize>) -> Scene {
    let mut random = Random::new(!seed);
    Scene::new(seed, random.within(humans), random.within(sensors))
}

/// For even seeds every feature, and for odd ones none.
fn rich_or_plain(seed: u64, scene: Scene) -> Scene {
    if seed.is_multiple_of(2) { scene.with_every_feature() } else { scene.plain() }
}

/// A history with many ticks or many rows, which asks less often.
fn long(scene: Scene, precision: Precision) -> History {
    History { curiosity: 0.1, ..History::new(scene, precision) }
}

/// A history that is too slow for every configuration. With more seeds it reaches them all.
fn huge(seed: u64, scene: Scene, precision: Precision) -> History {
    History { trial: Trial::with_configs(Config::spread(precision, seed)), scene, curiosity: 0.0 }
}

fn assert_threads_worked(tally: &Tally) {
    tally.assert_traffic();
    assert!(tally.threads_started > 1, "no world went parallel: {tally:?}");
}

#[test]
fn tiny_worlds_agree_with_the_model() {
    let history = |seed, precision| {
        let mut history = History::new(scene(seed, 1..20, 1..8), precision);
        history.ask();
        history.play_at_random(40)
    };
    for_each_seed(200, history, |tally| {
        tally.assert_everything_happened();
        let reasons: Vec<u32> = tally.leaves.keys().copied().collect();
        assert_eq!(reasons, [1, 2, 3, 4, 8, 12, 16, 20, 24, 28, 32], "every reason that the rules allow");
        assert!(tally.invalid_calls > 0);
    });
}

#[test]
fn small_worlds_agree_with_the_model() {
    let history = |seed, precision| {
        let mut history = History::new(scene(seed, 40..400, 1..120), precision);
        history.play(&[Populate]);
        history.play_at_random(25)
    };
    for_each_seed(60, history, Tally::assert_everything_happened);
}

#[test]
fn medium_worlds_agree_with_the_model() {
    let history = |seed, precision| {
        let mut history = long(scene(seed, 1000..6000, 50..1200), precision);
        history.play(&[Populate]);
        history.play_at_random(20)
    };
    for_each_seed(8, history, Tally::assert_everything_happened);
}

#[test]
fn few_humans_among_many_sensors_agree_with_the_model() {
    let history = |seed, precision| {
        let mut history = long(scene(seed, 1..80, 1000..5000), precision);
        history.play(&[Populate]);
        history.play_at_random(20)
    };
    for_each_seed(8, history, Tally::assert_everything_happened);
}

#[test]
fn slow_drift_over_many_ticks_agrees_with_the_model() {
    let history = |seed: u64, precision| {
        let scene = rich_or_plain(seed / 4, scene(seed, 500..1200, 40..200));
        let mut history = History { curiosity: 0.03, ..History::new(scene, precision) };
        let frames = [Drift(Humans, 1.0, 0.1), Drift(Sensors, 1.0, 0.1), AllDrift(0.07), Drift(Humans, 0.03, 1.0)];
        history.play(&[Populate]);
        history.play(&[frames[seed as usize % 4]; 120])
    };
    for_each_seed(8, history, Tally::assert_traffic);
}

#[test]
fn radii_that_creep_over_many_ticks_agree_with_the_model() {
    let history = |seed, precision| {
        let scene = Scene { unit: 1.0, ..rich_or_plain(seed, scene(seed, 500..1200, 20..60)) };
        let mut history = long(scene, precision);
        history.play(&[Populate]);
        for tick in 0..80_i32 {
            let field = if seed % 4 == 0 { Field::ExitMargin } else { Field::Radius };
            let rows = Rows::sensors(&history.scene.sensor_ids).all(field, 0.25 * f64::from(40 - (tick - 40).abs()));
            history.trial.set(rows);
            history.tick();
        }
        history.trial.tally()
    };
    for_each_seed(4, history, Tally::assert_traffic);
}

#[test]
fn a_world_that_streams_in_along_one_axis_agrees_with_the_model() {
    const TICKS: usize = 300;
    let history = |seed, precision| {
        let scene = rich_or_plain(seed, Scene::new(seed, 40 * TICKS, TICKS));
        let scene = Scene { unit: 1.0, corner: [0.0; 3], extent: [8.0; 3], ..scene };
        let mut history = History { curiosity: 0.02, ..History::new(scene, precision) };
        let (humans, sensors) = (history.scene.human_ids.clone(), history.scene.sensor_ids.clone());
        for tick in 0..TICKS {
            let History { trial, scene, .. } = &mut history;
            scene.corner[seed as usize % 3] += if seed % 4 < 2 { 8.0 } else { -8.0 };
            trial.set(scene.fresh(Humans, &humans[40 * tick..][..40]));
            trial.set(scene.fresh(Sensors, &sensors[tick..][..1]));
            // Someone from far behind catches up, and at last the tail is unloaded.
            let straggler = scene.random.pick(&humans[..40 * tick + 1]);
            trial.set(scene.teleported(Humans, &[straggler]));
            if let Some(old) = tick.checked_sub(200) {
                trial.remove(Humans, &humans[80 * old..][..80]);
                trial.remove(Sensors, &sensors[old..][..1]);
            }
            history.tick();
        }
        history.play(&[AllDrift(1.0), Refusal, Idle])
    };
    for_each_seed(2, history, Tally::assert_traffic);
}

#[test]
fn a_world_that_empties_and_fills_again_agrees_with_the_model() {
    let history = |seed, precision| {
        let mut history = long(scene(seed, 2000..4000, 100..400), precision);
        for table in [Humans, Sensors] {
            history.play(&[Populate]);
            history.play(&[Remove(table, 0.5); 6]);
            history.play(&[Drift(table, 0.01, 2.0), Remove(table, 1.0), Idle, Teleport(table, 0.01)]);
        }
        history.play(&[Populate, AllDrift(1.0)])
    };
    for_each_seed(3, history, Tally::assert_traffic);
}

#[test]
fn a_host_that_keeps_its_own_order_of_ids_agrees_with_the_model() {
    let history = |seed, precision| {
        let mut history = long(rich_or_plain(seed, scene(seed, 200..900, 200..400)), precision);
        history.play(&[Populate]);
        for table in [Humans, Sensors] {
            let (mut order, mut gone) = (history.scene.ids(table).to_vec(), Vec::new());
            history.scene.random.shuffle(&mut order[100..]);
            for _ in 0..25 {
                let History { trial, scene, .. } = &mut history;
                // Old ids come back in their old places, after strangers have had their rows, and perhaps a tick.
                let strangers: Vec<u64> = gone.iter().map(|_| scene.random.bits()).collect();
                trial.set(scene.fresh(table, &strangers));
                if scene.random.chance(0.5) {
                    let index = scene.random.below(order.len());
                    trial.remove(table, &[order.swap_remove(index)]);
                    order.push(scene.random.bits());
                }
                let sent = order.len() - scene.random.pick(&[0, 0, 1, 70]);
                trial.set(scene.teleported(table, &order[..sent]));
                gone = (0..3).map(|_| scene.random.pick(&order)).collect();
                history.tick();
                history.trial.remove(table, &[&gone[..], &strangers[..]].concat());
                history.tick();
            }
        }
        history.trial.tally()
    };
    for_each_seed(6, history, Tally::assert_traffic);
}

#[test]
fn thousands_of_humans_at_one_point_agree_with_the_model() {
    let history = |seed, precision| {
        let mut history = long(rich_or_plain(seed, scene(seed, 4000..5000, 20..100)), precision);
        history.play(&[Populate]);
        let spawn = history.scene.point();
        for share in [0.8, 0.1, 1.0] {
            let History { trial, scene, .. } = &mut history;
            let (humans, sensors) = (scene.some_ids(Humans, share), scene.some_ids(Sensors, 0.05));
            trial.set(scene.placed(Humans, &humans, &vec![spawn; humans.len()]));
            trial.set(scene.placed(Sensors, &sensors, &vec![spawn; sensors.len()]));
            history.play(&[Idle, Drift(Humans, 0.01, 4.0), Churn(2), Refusal, Drift(Sensors, 1.0, 3.0)]);
        }
        history.play(&[Drift(Humans, 1.0, 0.001), Drift(Humans, 1.0, 3.0), Teleport(Humans, 1.0)])
    };
    for_each_seed(3, history, Tally::assert_traffic);
}

#[test]
fn hundreds_of_sensors_at_one_point_agree_with_the_model() {
    let history = |seed, precision| {
        let mut history = long(rich_or_plain(seed, scene(seed, 300..600, 300..600)), precision);
        history.prepare(Populate);
        let History { trial, scene, .. } = &mut history;
        let (point, sensors) = (scene.point(), scene.some_ids(Sensors, 0.7));
        trial.set(scene.placed(Sensors, &sensors, &vec![point; sensors.len()]));
        history.play(&[Idle, Teleport(Humans, 1.0), Drift(Humans, 1.0, 2.0), Drift(Sensors, 1.0, 0.01)]);
        history.play_at_random(6)
    };
    for_each_seed(3, history, Tally::assert_traffic);
}

#[test]
fn far_outliers_at_every_scale_agree_with_the_model() {
    let history = |seed, precision| {
        let mut history = long(rich_or_plain(seed, scene(seed, 1000..2000, 100..200)), precision);
        history.play(&[Populate]);
        for _ in 0..8 {
            let History { trial, scene, .. } = &mut history;
            let mut far = || {
                let distance = scene.random.pick(&[-1.0, 1.0]) * (1_u64 << scene.random.below(61)) as f64;
                [0, 1, 2].map(|_| scene.random.pick(&[0.0, distance]))
            };
            let places: Vec<_> = (0..300).map(|_| far()).collect();
            for table in [Humans, Sensors] {
                let ids = scene.some_ids(table, 0.1);
                let points: Vec<_> = ids.iter().map(|_| scene.random.pick(&places)).collect();
                trial.set(scene.placed(table, &ids, &points));
            }
            history.play(&[Idle, AllDrift(1.0), Teleport(Humans, 0.1)]);
        }
        history.trial.tally()
    };
    for_each_seed(4, history, Tally::assert_traffic);
}

#[test]
fn very_many_humans_agree_with_the_model() {
    let history = |seed, precision| {
        let mut history = huge(seed, rich_or_plain(seed, Scene::new(seed, 150_000, 300)), precision);
        history.play(&[Populate, Drift(Humans, 1.0, 1.0), Drift(Humans, 0.002, 3.0), Drift(Sensors, 1.0, 1.0)]);
        history.ask();
        history.play(&[Refusal, Churn(4), SendOnly(0.7)])
    };
    for_each_seed(1, history, assert_threads_worked);
}

#[test]
fn very_many_sensors_agree_with_the_model() {
    let history = |seed, precision| {
        let mut history = huge(seed, rich_or_plain(seed, Scene::new(seed, 300, 80_000)), precision);
        history.play(&[Populate, Drift(Humans, 1.0, 1.0), Drift(Sensors, 1.0, 1.0), Drift(Sensors, 0.002, 3.0)]);
        history.ask();
        history.play(&[Refusal, Churn(4), Remove(Sensors, 0.7)])
    };
    for_each_seed(1, history, assert_threads_worked);
}

#[test]
fn very_many_humans_without_any_feature_agree_with_the_model() {
    let history = |seed, precision| {
        let mut history = huge(seed, Scene::new(seed + 100, 100_000, 200).plain(), precision);
        history.play(&[Populate, AllDrift(0.5), Teleport(Humans, 1.0), Idle]);
        history.ask();
        history.play(&[Remove(Humans, 0.9)])
    };
    for_each_seed(1, history, assert_threads_worked);
}

/// 200,000 humans and sensors 0 to 19, after their first tick, with room for a million members.
fn crowd(seed: u64, configs: Vec<Config>) -> History {
    let scene = Scene { sensor_ids: (0..20).collect(), unit: 1.0, ..Scene::new(seed, 200_000, 20).plain() };
    let mut history = History { trial: Trial::with_configs(configs), scene, curiosity: 0.0 };
    history.play(&[Populate]);
    history.trial.limit(1_000_000);
    history
}

/// Sensors from id 20 on, each of which reaches everyone.
fn flood(count: usize) -> Rows {
    Rows::range(Sensors, 20, count).all(Field::X, 0.0).all(Field::Radius, f64::INFINITY)
}

#[test]
fn a_flood_of_infinite_sensors_is_refused_and_the_world_recovers() {
    let history = |seed, precision| {
        let mut history = crowd(seed, Config::spread(precision, seed));
        history.trial.set(flood(2000));
        history.prepare(Drift(Humans, 0.5, 1.0));
        assert_eq!(history.trial.call(Call::Tick(0.1)), Err(PRESENCE_LIMIT_EXCEEDED));
        history.ask();
        history.trial.remove(Sensors, &(21..2020).collect::<Vec<_>>());
        history.play(&[Idle, Drift(Humans, 0.1, 1.0)])
    };
    for_each_seed(1, history, assert_threads_worked);
}

#[test]
fn a_crowd_that_arrives_among_infinite_sensors_is_refused_and_the_world_recovers() {
    let history = |seed, precision| {
        let mut history = huge(seed, Scene { unit: 1.0, ..Scene::new(seed, 200_000, 20).plain() }, precision);
        let History { trial, scene, .. } = &mut history;
        let humans = scene.human_ids.clone();
        trial.limit(1_000_000);
        trial.set(flood(2000));
        trial.set(scene.fresh(Humans, &humans[..100]));
        assert_eq!(trial.tick(0.1).enters.len(), 100 * 2000);
        trial.set(scene.fresh(Humans, &humans));
        assert_eq!(trial.call(Call::Tick(0.1)), Err(PRESENCE_LIMIT_EXCEEDED));
        history.ask();
        history.trial.remove(Sensors, &(21..2020).collect::<Vec<_>>());
        history.play(&[Idle, Populate, Drift(Humans, 0.1, 1.0)])
    };
    for_each_seed(1, history, assert_threads_worked);
}

#[test]
fn a_flood_of_infinite_sensors_happens_once_masks_keep_it_within_the_limit() {
    // With 64 humans in a cell, that is over 4 million overlaps. It takes seconds, so each run has only one world.
    const SENSORS: usize = 1400;
    let history = |seed, precision| {
        let mut history = crowd(seed, vec![Config::spread(precision, seed / 3)[(seed + 1) as usize % 3]]);
        history.trial.set(flood(SENSORS));
        assert_eq!(history.trial.call(Call::Tick(0.1)), Err(PRESENCE_LIMIT_EXCEEDED));

        // Each of 64 humans gets a bit of its own, and each sensor of the flood asks for one.
        let chosen: Vec<u64> = history.scene.human_ids.iter().copied().step_by(3000).take(64).collect();
        let bits = |count| (0..count).map(|index| 1 << (index % 64)).collect::<Vec<u64>>();
        history.trial.set(Rows::humans(&chosen).with(Field::Access, bits(64)));
        history.trial.set(flood(SENSORS).with(Field::Require, bits(SENSORS)));
        assert_eq!(history.trial.tick(0.1).counts[20..], [1; SENSORS]);
        history.scene.sensor_ids.extend(20..40);
        history.ask();

        history.trial.remove(Sensors, &(21..20 + SENSORS as u64).collect::<Vec<_>>());
        history.play(&[Drift(Humans, 0.5, 1.0)])
    };
    for_each_seed(1, history, Tally::assert_traffic);
}
