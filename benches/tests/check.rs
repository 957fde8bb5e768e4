//! The brute-force check passes the library's results, and fails any that were tampered with.

use indicatif::ProgressBar;
use presence::{PRESENCE_LEFT_NOWHERE, PresencePair};
use presence_bench::Error;
use presence_bench::check::Check;
use presence_bench::driver::{Precision, Results, Settings};
use presence_bench::host::Host;
use presence_bench::measure::{Method, measure};
use presence_bench::scene::{Play, Scene, Shape};

fn busy_scene() -> Scene {
    Scene { speed: 60.0, renewed: 0.05, ..Scene::named("churn").unwrap().scaled_to(1000) }
}

fn assert_passes(scene: &Scene) {
    for precision in [Precision::F32, Precision::F64] {
        let settings = Settings { precision, ..Settings::default() };
        let method = Method { ticks: 30, sample: 100, settings, ..Method::default() };
        let report =
            measure(scene, &method, &ProgressBar::hidden()).unwrap_or_else(|error| panic!("{scene:?}: {error}"));
        assert!(report.counted > 0 && (scene.count_only || report.checked.events > 0), "{report:?}");
        assert!(!scene.swept || scene.speed < 100.0 || report.passes_per_tick > 1.0, "{report:?}");
    }
}

#[test]
fn a_small_version_of_every_scene_passes() {
    for scene in Scene::catalogue() {
        assert_passes(&Scene { warm_up_ticks: scene.warm_up_ticks.min(20), ..scene.shrunk_to(1000) });
    }
}

#[test]
fn margins_clocks_and_counting_pass_among_humans_that_come_and_go() {
    assert_passes(&Scene { exit_margin: 2.0, ..busy_scene() });
    assert_passes(&Scene { linger: 0.1, ..busy_scene() });
    assert_passes(&Scene { exit_margin: 2.0, linger: 0.05, moving_humans: 0.5, ..busy_scene() });
    assert_passes(&Scene { count_only: true, ..busy_scene() });
}

#[test]
fn every_shape_passes_with_margins_and_bodies() {
    use Shape::*;
    let scene = busy_scene().scaled_to(300);
    for shape in [Box, UprightBox, Capsule, Cylinder, TallCylinder, Cone, Prism, TwoBoxes] {
        assert_passes(&scene.with_shapes(shape, 0.9));
        assert_passes(&Scene { exit_margin: 1.0, body_radius: 0.4, ..scene.with_shapes(shape, 0.9) });
    }
}

#[test]
fn filters_followers_and_dwell_times_pass_among_humans_that_come_and_go() {
    assert_passes(&Scene { kinds: true, lists: true, giant_body: 30.0, ..busy_scene() });
    assert_passes(&Scene { following: true, shuffled: true, ..busy_scene() });
    assert_passes(&Scene { dwell: 0.05, linger: 0.05, exit_margin: 1.0, ..busy_scene() });
    assert_passes(&Scene { renewed: 0.05, teleported: 0.05, ..Scene::named("realms").unwrap().shrunk_to(400) });
}

fn racing_scene() -> Scene {
    Scene { swept: true, speed: 600.0, ..busy_scene() }
}

#[test]
fn sweeps_pass_at_speeds_that_make_many() {
    let scene = racing_scene().scaled_to(200);
    assert_passes(&scene);
    assert_passes(&Scene { dwell: 0.03, exit_margin: 2.0, following: true, ..scene });
    for shape in [Shape::Box, Shape::Capsule, Shape::TwoBoxes] {
        assert_passes(&scene.with_shapes(shape, 1.0));
        assert_passes(&Scene { body_radius: 0.4, ..scene.with_shapes(shape, 1.0) });
    }
}

#[test]
fn a_library_that_saw_a_slightly_different_scene_is_caught() {
    let boxes = Scene { kinds: true, body_radius: 0.4, ..busy_scene().with_shapes(Shape::Box, 1.0) };
    let realms = Scene::named("realms").unwrap().shrunk_to(400);
    type Change = fn(&mut Play);
    let changes: [(Scene, Change); 6] = [
        (boxes, |play| play.extras.volumes.iter_mut().for_each(|volume| volume.own.size[0] *= 1.01)),
        (boxes, |play| play.extras.volumes.iter_mut().for_each(|volume| volume.own.rotation[0] += 0.01)),
        (boxes, |play| play.extras.body_radii.fill(0.45)),
        (boxes, |play| play.extras.kinds.fill(0)),
        (boxes, |play| play.scene.dwell = 0.01),
        (realms, |play| play.extras.sensor_realms.rotate_left(1)),
    ];
    for (nth, (scene, change)) in changes.into_iter().enumerate() {
        let (Host { mut play, world }, _) = Host::start(&scene, 1, Settings::default()).unwrap();
        change(&mut play);
        let verdict = Check::new(&play, Precision::F32, 100).tick(&play, world.results(), |id| world.members(id));
        assert!(matches!(verdict, Err(Error::Mismatch { .. })), "change {nth}: {verdict:?}");
    }
}

/// A tick's results, open to change.
struct Forgery {
    counts: Vec<u32>,
    enters: Vec<PresencePair>,
    leaves: Vec<PresencePair>,
    leave_reasons: Vec<u32>,
    passes: Vec<PresencePair>,
    members: fn(&mut Vec<u64>),
}

/// What the check says about the second tick of a scene, once `tamper` has been at it.
fn verdict(sample: u32, tamper: fn(&mut Forgery)) -> Result<(), Error> {
    let (mut host, _) = Host::start(&racing_scene(), 1, Settings::default()).unwrap();
    let mut check = Check::new(&host.play, Precision::F32, sample);
    check.tick(&host.play, host.world.results(), |sensor| host.world.members(sensor)).unwrap();
    host.tick().unwrap();

    let real = host.world.results();
    let mut forgery = Forgery {
        counts: real.counts.to_vec(),
        enters: real.enters.to_vec(),
        leaves: real.leaves.to_vec(),
        leave_reasons: real.leave_reasons.to_vec(),
        passes: real.passes.to_vec(),
        members: |_| {},
    };
    tamper(&mut forgery);
    let Forgery { counts, enters, leaves, leave_reasons, passes, members } = &forgery;
    check.tick(&host.play, Results { counts, enters, leaves, leave_reasons, passes, ..real }, |sensor| {
        let mut list = host.world.members(sensor)?;
        members(&mut list);
        Ok(list)
    })
}

#[track_caller]
fn assert_caught(sample: u32, tamper: fn(&mut Forgery), complaint: &str) {
    let error = verdict(sample, tamper).expect_err(complaint);
    assert!(matches!(error, Error::Mismatch { tick: 1, .. }) && error.to_string().contains(complaint), "{error}");
}

#[test]
fn every_kind_of_wrong_result_is_caught() {
    verdict(100, |_| {}).unwrap();
    assert_caught(100, |tick| tick.counts[7] += 1, "count");
    assert_caught(100, |tick| _ = tick.enters.pop(), "wrong enters");
    assert_caught(100, |tick| tick.enters[0].human ^= 1, "wrong enters");
    assert_caught(100, |tick| _ = tick.leaves.pop(), "wrong leaves");
    assert_caught(100, |tick| tick.leave_reasons[0] = PRESENCE_LEFT_NOWHERE, "wrong leaves");
    assert_caught(100, |tick| _ = tick.passes.pop(), "wrong passes");
    assert_caught(100, |tick| tick.passes[0].human ^= 1, "wrong passes");
    assert_caught(100, |tick| tick.members = |list| list.reverse(), "wrong members");
    assert_caught(100, |tick| tick.members = |list| list.push(5), "wrong members");
}

#[test]
fn sensors_outside_the_sample_must_still_add_up() {
    assert_caught(0, |tick| tick.counts[7] += 1, "members went from");
    assert_caught(0, |tick| tick.enters.swap(0, 1), "ascending");
    assert_caught(0, |tick| tick.passes = vec![tick.enters[0]], "did not cross");
}
