//! Histories that lead the kernel into each of the ways that it picks from the data, and from one into another.

use super::*;

#[test]
fn count_only_sensors_agree_with_the_model_as_kinds_of_access_multiply_and_die_out() {
    let history = |seed, precision| {
        let mut history = long(Scene { unit: 1.0, ..scene(seed, 2000..3000, 40..120).plain() }, precision);
        history.play(&[Populate]);
        let History { trial, scene, .. } = &mut history;
        let (humans, sensors) = (scene.human_ids.clone(), scene.sensor_ids.clone());
        let width = scene.extent.into_iter().fold(0.0, f64::max) * scene.unit;
        let radii: Vec<f64> = sensors.iter().map(|_| scene.random.between(0.0, width)).collect();
        let mut rows = Rows::sensors(&sensors).with(Field::Radius, radii).all(Field::Flags, PRESENCE_SENSOR_COUNT_ONLY);
        for field in [Field::Allow, Field::Require, Field::Deny] {
            let mask = |_| scene.random.pick(&[0, 0, 0, 1, 2, 9, 16, 34_u64]) << 29;
            rows = rows.with(field, sensors.iter().map(mask).collect::<Vec<_>>());
        }
        trial.set(rows);
        for kinds in [1, 4, 9, 16, 17, 60, 60, 3, 5, 12] {
            let History { trial, scene, .. } = &mut history;
            let access: Vec<u64> = humans.iter().map(|_| (1 + scene.random.below(kinds) as u64) << 29).collect();
            trial.set(scene.teleported(Humans, &humans).with(Field::Access, access));
            history.play(&[Idle, Drift(Humans, 0.002, 3.0), AllDrift(1.0), Remove(Humans, 0.01)]);
        }
        let counts = &history.trial.tick(0.1).counts;
        assert!(counts.iter().any(|&count| count > 200), "whole subtrees were counted: {counts:?}");
        history.trial.set(Rows::sensors(&sensors[..5]).all(Field::Flags, 0_u32));
        history.play(&[Idle, Teleport(Humans, 0.5)])
    };
    for_each_seed(4, history, Tally::assert_traffic);
}

/// Neighbours have much the same access, so a filter can admit or refuse a whole subtree. The sensors come late, and
/// go for a while, so they find kinds of access that arose while nobody counted.
#[test]
fn count_only_sensors_agree_with_the_model_where_access_goes_by_district() {
    let history = |seed, precision| {
        let (mut trial, random) = (Trial::with_configs(Config::spread(precision, seed)), &mut Random::new(seed));
        let mut along = |count, end| Vec::from_iter((0..count).map(|_| random.between(0.0, end)));
        let (xs, centres, radii) = (along(3000, 1000.0), along(48, 1000.0), along(48, 500.0));
        let sensors = Rows::range(Sensors, 0, 48).with(Field::X, centres).with(Field::Radius, radii);
        let mut sensors = sensors.all(Field::Flags, PRESENCE_SENSOR_COUNT_ONLY);
        for field in [Field::Allow, Field::Require, Field::Deny] {
            sensors = sensors.with(field, Vec::from_iter((0..48).map(|_| random.pick(&[0, 0, 0, 1, 2, 4, 12_u64]))));
        }
        for districts in [3.0, 12.0, 40.0] {
            let access = Vec::from_iter(xs.iter().map(|x| (x * districts / 1000.0) as u64));
            trial.set(Rows::range(Humans, 0, xs.len()).with(Field::X, xs.clone()).with(Field::Access, access));
            trial.tick(0.1);
            trial.set(sensors.clone());
            assert!(trial.tick(0.1).counts.iter().any(|&count| count > 1000));
            trial.remove(Sensors, &Vec::from_iter(0..48));
        }
        trial.tally()
    };
    for_each_seed(2, history, |_| {});
}

/// The more cells a world has, the deeper a tree may grow before it is rebuilt, and each realm has one.
#[test]
fn a_count_only_sensor_at_the_end_of_a_long_chain_of_cells_agrees_with_the_model() {
    let mut trial = Trial::with_configs(vec![Config::with_threads(1)]);
    trial.set(Rows::range(Humans, 10_000, 4096).all(Field::X, 0.0).with(Field::Realm, Vec::from_iter(1..=4096_u32)));
    trial.set(Rows::sensors(&[0]).all(Field::Radius, 5.0).all(Field::Flags, PRESENCE_SENSOR_COUNT_ONLY));
    for first in (0..2400_u32).step_by(40) {
        trial.set(Rows::range(Humans, first.into(), 40).with(Field::X, Vec::from_iter(first..first + 40)));
        trial.set(Rows::sensors(&[0]).all(Field::X, first + 40));
        assert_eq!(trial.tick(0.1).counts, [4]);
    }
}

#[test]
fn sensors_that_start_and_stop_moving_among_still_humans_agree_with_the_model() {
    let history = |seed, precision| {
        let mut history = long(rich_or_plain(seed, scene(seed, 6000..9000, 200..400)), precision);
        history.play(&[Populate]);
        let mut movers = Vec::new();
        for _ in 0..40 {
            let History { trial, scene, .. } = &mut history;
            if scene.random.chance(0.4) {
                let share = scene.random.pick(&[0.005, 0.005, 0.1, 0.7]);
                movers = scene.some_ids(Sensors, share);
            }
            trial.set(scene.drifted(trial.model(), Sensors, &movers, 0.3));
            let frames = [Idle, Idle, Idle, Drift(Humans, 0.01, 2.0), Drift(Humans, 1.0, 0.2), Refusal];
            let frame = scene.random.pick(&frames);
            history.play(&[frame]);
        }
        history.trial.tally()
    };
    for_each_seed(3, history, Tally::assert_traffic);
}

#[test]
fn a_handful_of_humans_among_moving_sensors_agree_with_the_model() {
    let history = |seed, precision| {
        let mut history = long(rich_or_plain(seed, scene(seed, 8..16, 4500..6000)), precision);
        history.play(&[Populate]);
        for _ in 0..6 {
            history.play(&[Drift(Sensors, 0.3, 0.7), AllDrift(0.7), Teleport(Humans, 0.5), Drift(Sensors, 0.001, 3.0)]);
        }
        history.trial.tally()
    };
    for_each_seed(2, history, Tally::assert_traffic);
}

#[test]
fn a_table_whose_pages_are_sorted_again_and_again_agrees_with_the_model() {
    let history = |seed, precision| {
        let mut history = huge(seed, rich_or_plain(seed, scene(seed, 20_000..26_000, 60..100)), precision);
        history.play(&[Populate]);
        history.trial.call(Call::Reserve(33_000, 0)).unwrap();
        for _ in 0..3 {
            history.play(&[Teleport(Humans, 0.06), Teleport(Humans, 0.06), Churn(6), AllDrift(1.0), Refusal]);
            history.ask();
        }
        history.trial.tally()
    };
    for_each_seed(2, history, assert_threads_worked);
}

#[test]
fn a_host_that_sends_every_row_though_few_moved_agrees_with_the_model() {
    let history = |seed, precision| {
        let mut history = long(rich_or_plain(seed, scene(seed, 1000..3000, 100..300)), precision);
        history.play(&[Populate]);
        for share in [0.0, 0.01, 0.5, 0.9].repeat(2) {
            let History { trial, scene, .. } = &mut history;
            for table in [Humans, Sensors] {
                let ids = scene.ids(table).to_vec();
                let mut point = |&id: &u64| match trial.model().position(table, id) {
                    Some(point) if !scene.random.chance(share) => point,
                    _ => scene.point(),
                };
                let points: Vec<_> = ids.iter().map(&mut point).collect();
                trial.set(scene.placed(table, &ids, &points));
            }
            history.tick();
        }
        history.trial.tally()
    };
    for_each_seed(4, history, Tally::assert_traffic);
}

/// The flood is of so few sensors that each would be looked for in the tree, had their links not been refused.
#[test]
fn a_sensor_that_first_changes_in_a_refused_tick_is_seen_in_the_next() {
    let history = |seed, precision| {
        let scene = Scene { sensor_ids: (0..20).collect(), unit: 1.0, ..Scene::new(seed, 500_000, 20).plain() };
        let trial = Trial::with_configs(Config::spread(precision, seed)[..1].to_vec());
        let mut history = History { trial, scene, curiosity: 0.0 };
        history.play(&[Populate]);
        history.trial.set(Rows::sensors(&[0]).all(Field::Radius, 1.0));
        history.play(&[Drift(Humans, 1.0, 0.1)]);

        history.trial.limit(2_000_000);
        history.trial.set(Rows::sensors(&[1, 2, 3]).all(Field::Radius, 1.9));
        history.trial.set(flood(450));
        assert_eq!(history.trial.call(Call::Tick(0.1)), Err(PRESENCE_LIMIT_EXCEEDED));
        history.trial.remove(Sensors, &(20..470).collect::<Vec<_>>());
        assert!(!history.trial.tick(0.1).leaves.is_empty());
        history.trial.tally()
    };
    for_each_seed(1, history, Tally::assert_traffic);
}
