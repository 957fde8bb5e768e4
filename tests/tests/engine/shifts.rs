//! Origin shift.

use presence_tests::Frame::*;
use presence_tests::{Tally, for_each_seed};

use super::*;

/// Shifts before, amid and after a frame's calls: by little, by enough to lose precision, and out of the world.
fn play_with_shifts(mut history: History, frames: usize, lengths: &[f64]) -> Tally {
    history.play(&[Populate]);
    for _ in 0..frames {
        let random = &mut history.scene.random;
        let change = random.pick(&[Idle, Idle, Churn(4), AllDrift(1.0), Refusal, Drift(Humans, 0.1, 1.0), Populate]);
        let (units, moment) = ([0; 3].map(|_| random.pick(lengths) * random.between(-1.0, 1.0)), random.below(4));
        let offset = units.map(|units| units * history.scene.unit);
        let shift = |history: &mut History, offset| {
            _ = history.trial.call(Call::Shift(offset));
            history.ask();
        };
        if moment < 2 {
            shift(&mut history, offset);
            // New rows come where the others have gone.
            history.scene.corner = [0, 1, 2].map(|axis| history.scene.corner[axis] + units[axis].clamp(-1e16, 1e16));
        }
        history.prepare(change);
        if moment > 0 {
            shift(&mut history, offset.map(|length| -length));
            history.scene.corner = [0, 1, 2].map(|axis| history.scene.corner[axis] - units[axis].clamp(-1e16, 1e16));
        }
        let checkpoint = history.trial.checkpoint(None);
        if moment == 3 {
            history.trial.restore(&checkpoint);
        }
        history.tick();
        history.play(&[AllDrift(0.5), Drift(Sensors, 0.1, 3.0)]);
    }
    history.trial.tally()
}

#[test]
fn small_worlds_that_are_shifted_by_any_length_agree_with_the_model() {
    const LENGTHS: [f64; 12] = [0.0, 0.0, 0.0, 1e-3, 1.0, 10.0, 100.0, 1e4, 1e6, 1e8, 3e18, 1e300];
    let history = |seed, precision| {
        let lengths = &LENGTHS[..if seed % 3 == 0 { 12 } else { 9 }];
        play_with_shifts(history(seed, precision, if seed % 2 == 0 { 500 } else { 40 }), 5, lengths)
    };
    for_each_seed(60, history, |tally| {
        tally.assert_everything_happened();
        tally.assert_effects(&["pass", "follower", "wait", "body", "realm"]);
    });
}

#[test]
fn large_worlds_whose_links_need_mending_after_a_shift_agree_with_the_model() {
    let history = |seed, precision| {
        let scene = Scene { unit: 1.0, ..Scene::new(seed, 6000, 600).with_every_feature() };
        let scene = if seed % 2 == 0 { scene.using(Features::all(precision)) } else { scene };
        play_with_shifts(History { scene, curiosity: 0.1, ..history(seed, precision, 24) }, 3, &[1e7, 3e5])
    };
    for_each_seed(2, history, |tally| assert!(tally.threads_started > 0 && tally.lingering > 0));
}

#[test]
fn a_shift_causes_no_event_and_no_pass_and_clocks_keep_running() {
    on_every_world(|trial| {
        let sensors = Rows::sensors(&[0, 1, 2]).with(X, [10_000.0, 10_000.0, 5000.0]).all(Radius, 5.0).all(Linger, 0.2);
        trial.set(sensors.with(Dwell, [0.0, 0.3, 0.0]).all(Flags, PRESENCE_SENSOR_SWEPT));
        trial.set(Rows::humans(&[1, 2]).all(X, 10_001.0));
        expect(trial, &[(0, 1), (0, 2)], &[], &[]);
        put(trial, 2, 10_009.0);
        expect(trial, &[], &[], &[]);
        trial.make(Call::Shift([-10_000.0, 0.0, 0.0]));
        expect(trial, &[], &[], &[]);
        assert_eq!(trial.model().human(1).unwrap().position, [1.0, 0.0, 0.0]);
        expect(trial, &[(1, 1)], &[(0, 2, OUTSIDE)], &[]);
    });
}

#[test]
fn a_real_pass_is_still_found_in_the_frame_of_a_shift() {
    on_every_world(|trial| {
        trial.set(Rows::sensors(&[0]).all(X, 1000.0).all(Radius, 1.0).all(Flags, PRESENCE_SENSOR_SWEPT));
        put(trial, 1, 998.0);
        expect(trial, &[], &[], &[]);
        trial.make(Call::Shift([-1000.0, 0.0, 0.0]));
        put(trial, 1, 2.0);
        expect(trial, &[], &[], &[(0, 1)]);
    });
}

#[test]
fn rounding_can_force_an_event_in_single_precision_only() {
    on_every_world(|trial| {
        trial.set(Rows::sensors(&[0]).all(X, 0.0).all(Radius, 5.0));
        put(trial, 1, 4.99);
        expect(trial, &[(0, 1)], &[], &[]);
        trial.make(Call::Shift([1e6, 0.0, 0.0]));
        let leaves = if trial.model().precision() == Precision::F32 { &[(0, 1, OUTSIDE)][..] } else { &[] };
        expect(trial, &[], leaves, &[]);
    });
}

#[test]
fn a_shift_names_no_human_and_brings_back_none_that_is_nowhere() {
    on_every_world(|trial| {
        trial.set(Rows::humans(&[1, 2]).with(X, [1.0, 1.5e18]));
        trial.tick(0.1);
        trial.make(Call::Shift([-0.9e18, 0.0, 0.0]));
        assert_eq!(trial.tick(0.1).humans_nowhere, 1);
        trial.make(Call::Shift([1.0; 3]));
        assert_eq!(trial.call(Call::RemoveUnsetHumans), Ok(2));
    });
}

#[test]
fn a_part_that_is_shifted_out_of_the_world_leaves_its_sensor_usable() {
    on_every_world(|trial| {
        trial.set(Rows::sensors(&[0]).all(X, 0.0));
        trial.make(Call::SetParts(0, vec![presence_tests::Shape::sphere(1.0).at([9e17, 0.0, 0.0])]));
        put(trial, 1, 0.0);
        expect(trial, &[], &[], &[]);
        trial.make(Call::Shift([9e17, 0.0, 0.0]));
        trial.remove(Sensors, &[0]);
        expect(trial, &[], &[], &[]);
    });
}

#[test]
fn an_offset_that_is_not_finite_is_refused() {
    let world = played(Config::with_threads(1), &street(100));
    let before = world.state_hash();
    refused(unsafe { presence_shift_world(world.pointer(), 1.0, f64::NAN, 0.0) }, INVALID, "y is NaN");
    refused(unsafe { presence_shift_world(world.pointer(), 1.0, 0.0, f64::NEG_INFINITY) }, INVALID, "z is -inf");
    refused(unsafe { presence_shift_world(std::ptr::null_mut(), 0.0, 0.0, 0.0) }, INVALID, "world is NULL");
    assert_eq!(world.state_hash(), before);
}

#[test]
fn later_ticks_test_no_more_pairs_for_a_shift_or_a_restore() {
    let cost = |upset: fn(&mut World)| {
        let mut world = played(Config::with_threads(1), &street(20_000));
        upset(&mut world);
        let step = |x: f64| [Call::Set(Rows::humans(&[9]).all(X, x)), Call::Tick(0.1)];
        [step(300.0), step(301.0)].iter().flatten().for_each(|call| _ = world.call(call).unwrap());
        world.stats().pairs_tested
    };
    let upsets: [fn(&mut World); 2] = [
        |world| _ = world.call(&Call::Shift([64.0, 1.0, 0.0])).unwrap(),
        |world| world.restore(&world.save().unwrap()).unwrap(),
    ];
    assert!(upsets.map(cost).iter().all(|&tested| tested <= 2 * cost(|_| {})));
}
