//! Every peer gives the library's counts and events, whichever side it indexes.

use indicatif::ProgressBar;
use presence_bench::Error;
use presence_bench::fingerprint::Trace;
use presence_bench::measure::{Method, measure_presence};
use presence_bench::peers::{Peer, Replay, Side};
use presence_bench::scene::{DEFAULT_SEED, LOPSIDED, Play, SCENES, Scene};

fn trace(scene: &Scene, ticks: u64) -> Trace {
    let method = Method { ticks, peers: true, ..Method::default() };
    measure_presence(scene, &method, &ProgressBar::hidden()).unwrap().1
}

fn assert_agree(scene: &Scene, ticks: u64, peers: &[Peer]) {
    let trace = trace(scene, ticks);
    let replay = Replay::new(scene, DEFAULT_SEED, &trace).unwrap();
    for &peer in peers.iter().filter(|peer| peer.obstacle(scene, 0).is_none()) {
        for side in [Side::Humans, Side::Sensors] {
            let times = replay.run(peer, side, |_| true).unwrap_or_else(|error| panic!("{scene:?}, {side:?}: {error}"));
            assert_eq!(times.len() as u64, ticks);
        }
    }
}

fn small(name: &str, humans: u32) -> Scene {
    Scene::named(name).unwrap().scaled_to(humans)
}

#[test]
fn peers_agree_on_a_small_version_of_every_scene_of_spheres() {
    for scene in SCENES.into_iter().chain(LOPSIDED) {
        // A scene that is all members takes far longer for its size.
        assert_agree(&scene.shrunk_to(if scene.name == "dense" { 200 } else { 1000 }), 65, &Peer::ALL);
    }
}

#[test]
fn peers_agree_on_every_variation() {
    let city = small("city", 1000);
    let (outlier, shuffled) = (Scene { outlier: true, ..city }, Scene { shuffled: true, ..city });
    for scene in [city.with_z_up(), city.in_centimetres(), city.thin(), outlier, shuffled] {
        assert_agree(&scene, 10, &Peer::ALL);
    }
}

#[test]
fn peers_agree_on_margins_among_humans_that_come_and_go() {
    assert_agree(&Scene { exit_margin: 3.0, speed: 60.0, renewed: 0.05, ..small("churn", 1000) }, 20, &Peer::ALL);
    assert_agree(&Scene { exit_margin: 3.0, warm_up_ticks: 30, ..small("churn", 1000) }, 5, &Peer::ALL);
    assert_agree(&Scene { moving_humans: 0.0, ..small("churn", 1000) }, 20, &Peer::ALL);
}

#[test]
fn peers_agree_when_their_work_is_split() {
    assert_agree(&small("churn", 40_000), 5, &[Peer::Grid, Peer::Kiddo, Peer::Bvh]);
}

#[test]
fn rapier_agrees_when_its_work_is_split() {
    assert_agree(&Scene { speed: 60.0, ..small("city", 20_000) }, 5, &[Peer::Rapier]);
}

/// Floats this far from 0 are whole numbers, so many humans are exactly on an edge.
#[test]
fn peers_agree_on_humans_that_are_exactly_on_the_edge() {
    let line = Scene { world: [1.6e7, 1e-9, 1e-9], up_axis: None, radius: [2000.0; 2], ..small("shard", 8000) };
    let play = Play::new(&line, DEFAULT_SEED);
    let on_edge = |sensor: &[f32; 3]| play.humans.positions.iter().any(|human| human[0] - sensor[0] == 2000.0);
    assert!(play.sensors.positions.iter().any(on_edge));
    assert_agree(&Scene { speed: 6000.0, ..line }, 5, &[Peer::Grid, Peer::Bvh, Peer::Rapier]);
}

#[test]
fn rapier_and_the_loop_run_only_where_they_can() {
    let scenes_of = |peer: Peer| -> Vec<_> {
        SCENES.iter().filter(|scene| peer.obstacle(scene, 0).is_none()).map(|scene| scene.name).collect()
    };
    assert_eq!(scenes_of(Peer::Rapier), ["base", "shard", "city"]);
    assert_eq!(scenes_of(Peer::Loop), ["base", "shard", "dense"]);
    assert!(Peer::Rapier.obstacle(&small("city", 10_000_000), 20_000_000).is_some());
}

#[test]
fn peers_agree_at_the_extremes() {
    assert_agree(&small("churn", 1), 5, &Peer::ALL);
    for radius in [0.0, 1e9] {
        assert_agree(&Scene { radius: [radius; 2], ..small("city", 200) }, 5, &Peer::ALL);
    }
    for side in [1e-3, 1e9] {
        assert_agree(&small("city", 200).in_world([side; 3]), 5, &Peer::ALL);
    }
}

#[test]
fn a_peer_with_other_results_fails_the_run() {
    let scene = small("city", 1000);
    let mut trace = trace(&scene, 5);
    trace.fingerprints[3] = trace.fingerprints[2];
    let replay = Replay::new(&scene, DEFAULT_SEED, &trace).unwrap();
    let outcome = replay.run(Peer::Kiddo, Side::Humans, |_| true);
    assert!(matches!(outcome, Err(Error::Mismatch { judge: "kiddo", tick: 3, .. })), "{outcome:?}");
}
