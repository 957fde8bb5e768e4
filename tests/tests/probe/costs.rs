//! What a probe costs, and whose memory and floating-point mode it uses.

use presence_tests::c_program::{Link, Program};
use presence_tests::folders::in_project;

use super::*;

#[test]
fn warm_frames_allocate_nothing() {
    let frames = [0, 1, 2, 3].map(|turn: u64| {
        let ids = Vec::from_iter((0..200).map(|row| (turn * 200 + row) * 7919));
        let cells = Vec::from_iter((0..30).map(|x| [x, 0, turn as i32]));
        let rows = Sheet::new(ids.clone()).with("x", Vec::from_iter(0..200_u32));
        let seats = Sheet::new(ids[100..].to_vec()).with("carrier", ids[..100].to_vec());
        let coming = [Spawn(rows), Update(seats), Pawn(ids[0]), Foci(at(turn, 900.0)), Load(cells.clone())];
        (coming, [Despawn(ids), RemoveFoci(vec![turn]), Unload(cells)])
    });
    let probe = Probe::new(std::ptr::null()).unwrap();
    let play = || {
        for turn in 0..40 {
            frames[(turn + 2) % 4].1.iter().chain(&frames[turn % 4].0).for_each(|step| probe.send(step).unwrap());
            assert_eq!(allocations_in(|| assert!(probe.tick(1.0).unwrap())), 0);
            assert!(probe.report().replica_count >= 199);
        }
    };
    assert!(allocations_in(play) > 0);
    assert_eq!(allocations_in(play), 0);
}

/// `tests/limits` shows that the time is linear.
#[test]
fn a_long_chain_or_cycle_of_carriers_is_followed_to_its_end() {
    const COUNT: u64 = 400_000;
    let outward = Vec::from_iter((1..COUNT).chain([NO_ID]));
    let inward = Vec::from_iter([NO_ID].into_iter().chain(0..COUNT - 1));
    let round = Vec::from_iter((1..COUNT).chain([0]));
    for (carriers, x, carrierless) in [(outward, COUNT - 1, 0), (inward, 0, 0), (round, 0, 1)] {
        let probe = Probe::new(std::ptr::null()).unwrap();
        let rows = Sheet::new(0..COUNT).with("x", Vec::from_iter(0..COUNT)).with("carrier", carriers);
        [Spawn(rows), Pawn(COUNT / 2)].iter().for_each(|step| probe.send(step).unwrap());
        probe.tick(1.0).unwrap();
        assert_has(&probe.line(), &format!("pos={x}.0,0.0,0.0 near={} carrierless={carrierless}", COUNT - 1));
    }
}

#[test]
fn a_c_host_gets_the_same_line_in_any_rounding_mode_and_whichever_allocation_is_refused() {
    let expected = "[c] t=1.0 pos=0.1,0.0,0.0 cell=0,0,0 replicas=39 near=4 dmin=7.0 dmax=273.0 beyond=8 dup=8 \
                    chunks=2 orphans=21 carrierless=0 spawns=48 despawns=0 stuck=0\n";
    assert_eq!(Program::build(&in_project("tests/c/probe_host.c"), Link::Shared).run(&[]), expected);
}
