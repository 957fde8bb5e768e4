//! A walk with a server that is right, and the same walk with one fault planted in it.

use std::collections::BTreeSet;

use super::*;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    MissedDespawn,
    DoubleSpawn,
    UnloadedChunk,
    MissingCarrier,
}

const CART: u64 = 30;
const RIDER: u64 = 1000;

/// The pawn runs at 12 m/s past a post every 10 m. Post 30 is a cart with a rider. Gives each second's line.
fn walk(fault: Fault) -> Vec<String> {
    let (mut client, mut sent, mut lines) = (Client::new(), BTreeSet::new(), Vec::new());
    for quarter in 1..=160 {
        let x = f64::from(quarter) * 3.0;
        for post in 1..70 {
            let (place, is_planted) = (post as f64 * 10.0, |here, kind| post == here && fault == kind);
            if (place - x).abs() > 136.0 + 12.0 && sent.remove(&post) {
                client.take((post == CART).then(|| Despawn(vec![RIDER])));
                client.take((!is_planted(5, Fault::MissedDespawn)).then(|| Despawn(vec![post])));
            } else if (place - x).abs() <= 120.0 && sent.insert(post) {
                client.take((!is_planted(CART, Fault::MissingCarrier)).then(|| Spawn(at(post, place))));
                client.take(is_planted(20, Fault::DoubleSpawn).then(|| Spawn(at(post, place))));
                client.take((post == CART).then(|| Spawn(at(RIDER, place).all("carrier", CART))));
            }
        }
        let cell = (x / 64.0) as i32;
        let ring = (cell - 3..=cell + 3).filter(|&cell| (cell, fault) != (4, Fault::UnloadedChunk));
        client.take([Update(at(0, x)), Unload(vec![[cell - 4, 0, 0]]), Load(ring.map(|x| [x, 0, 0]).collect())]);
        if client.tick(0.25) {
            lines.push(client.probe.line());
        }
    }
    lines
}

/// Expects a pair in just the lines of these seconds, and none of the other keys to leave 0.
#[track_caller]
fn assert_shows(fault: Fault, shown: &[(&str, std::ops::RangeInclusive<usize>)]) {
    let lines = walk(fault);
    assert_eq!(lines.len(), 40);
    for key in ["beyond", "dup", "orphans", "carrierless", "stuck"] {
        let seconds = Vec::from_iter((1..=40).filter(|second| !lines[second - 1].contains(&format!(" {key}=0"))));
        let expected = shown.iter().filter(|it| it.0 == key).flat_map(|it| it.1.clone());
        assert_eq!(seconds, Vec::from_iter(expected), "{key}");
    }
}

#[test]
fn a_server_that_is_right_shows_no_fault() {
    assert_shows(Fault::None, &[]);
}

#[test]
fn a_missed_despawn_is_beyond_and_two_lines_later_stuck() {
    // Post 5 is over 136 + 24 + 12 × 1.6 behind from 229.2 m on, and its chunk goes at 256 m.
    assert_shows(Fault::MissedDespawn, &[("beyond", 20..=40), ("stuck", 22..=40), ("orphans", 22..=40)]);
}

#[test]
fn a_double_spawn_is_a_dup_from_then_on() {
    assert_shows(Fault::DoubleSpawn, &[("dup", 7..=40)]);
}

#[test]
fn a_chunk_that_is_not_loaded_makes_orphans_who_get_stuck() {
    // Posts 26 to 31 stand in it. The first comes at 140 m, and the last goes past 458 m.
    assert_shows(Fault::UnloadedChunk, &[("orphans", 12..=38), ("stuck", 14..=38)]);
}

#[test]
fn a_missing_carrier_leaves_its_rider_carrierless() {
    assert_shows(Fault::MissingCarrier, &[("carrierless", 15..=37)]);
}
