//! When a line is made, how it reads, and its counts of spawns.

use std::ffi::{CStr, c_char, c_void};

use super::*;

#[test]
fn the_line_of_the_manual_is_made_to_the_letter() {
    let manual = include_str!("../../../docs/probe.md");
    let expected = "[presence-probe] t=3.0 pos=10.5,2.0,-70.0 cell=0,0,-2 replicas=51 near=4 dmin=6.1 dmax=129.0 \
                    beyond=0 dup=0 chunks=49 orphans=0 carrierless=0 spawns=58 despawns=7 stuck=0";
    assert!(manual.lines().any(|line| line == expected));

    let away = [0.0, 6.125, 10.0, 20.0, 30.0, 129.0].into_iter().chain((6..58).map(|id| 30.0 + f64::from(id)));
    let rows = Sheet::new(0..58).at([0.0, 2.0, -70.0]).with("x", Vec::from_iter(away.map(|away| 10.5 + away)));
    let ring = (-3..=3).flat_map(|x| (-5..=1).map(move |z| [x, 0, z])).collect();
    let mut client = Client::without_pawn(sized!(PresenceProbeDef));
    client.take([Spawn(rows), Pawn(0), Load(ring), Despawn((52..59).collect())]);
    (0..180).for_each(|_| _ = client.tick(1.0 / 60.0));
    assert_eq!(client.probe.line(), expected);
}

#[test]
fn each_figure_can_be_read_back_unrounded() {
    let mut client = Client::new();
    let strays = Sheet::new(10..19).with("x", [200.0, 201.0, 202.0, 203.0, 204.0, 70.0, 71.0, 72.0, 73.0]);
    client.take([Update(at(0, -0.25).all("z", 64.0)), Spawn(strays.all("z", 64.0)), Load(vec![[0, 0, 1]])]);
    client.take([Spawn(Sheet::new([1, 1, 1, 2]).at([0.0, 0.0, 64.0])), Despawn(vec![99; 13])]);
    client.take([Spawn(Sheet::new(20..26).all("carrier", 99_u8)), Spawn(at(2, 0.0).all("z", 64.0))]);
    client.expect([Update(Sheet::new([15, 16]).all("x", 5.0))], "orphans=7");
    client.expect([Update(Sheet::new([15, 16]).all("x", 70.0))], "orphans=9");
    client.tick(1.125);
    let it = client.probe.report();
    assert_eq!((it.line_count, it.time, it.position, it.cell), (3, 3.125, [-0.25, 0.0, 64.0], [-1, 0, 1]));
    assert_eq!((it.replica_count, it.near_count, it.least_distance, it.greatest_distance), (17, 2, 0.25, 204.25));
    assert_eq!([it.beyond_count, it.chunk_count, it.orphan_count, it.carrierless_count], [5, 1, 9, 6]);
    assert_eq!((it.dup_count, it.spawn_count, it.despawn_count, it.stuck_count), (3, 21, 13, 7));
}

#[test]
fn before_the_first_line_there_is_none() {
    let probe = Probe::new(std::ptr::null()).unwrap();
    assert!(!probe.tick(0.999).unwrap());
    assert_eq!((probe.line().as_str(), probe.report().line_count, probe.report().time), ("", 0, 0.0));
}

/// Which of so many ticks make a line, counting from 1.
fn lines_in(def: PresenceProbeDef, steps: impl IntoIterator<Item = f64>) -> Vec<usize> {
    let probe = Probe::new(&def).unwrap();
    (1..).zip(steps).filter(|&(_, dt)| probe.tick(dt).unwrap()).map(|it| it.0).collect()
}

#[test]
fn rounded_steps_give_a_line_at_the_same_tick_of_every_second_for_an_hour() {
    for rate in [10, 50, 60, 144] {
        for dt in [1.0 / rate as f64, (1.0 / rate as f32).into()] {
            let ticks = lines_in(sized!(PresenceProbeDef), std::iter::repeat_n(dt, 3600 * rate));
            assert!(ticks.into_iter().eq((1..=3600).map(|second| second * rate)), "{dt}");
        }
    }
}

#[test]
fn a_late_line_keeps_the_beat_but_a_hitch_starts_it_again() {
    assert_eq!(lines_in(sized!(PresenceProbeDef), [0.3; 20]), [4, 7, 10, 14, 17, 20]);
    assert_eq!(lines_in(sized!(PresenceProbeDef), [1.75, 0.25, 0.5, 0.25, 30.0, 0.75, 0.25]), [1, 4, 5, 7]);
}

#[test]
fn the_interval_is_the_hosts_and_an_exact_zero_is_every_tick() {
    assert_eq!(lines_in(sized!(PresenceProbeDef, interval_seconds: 2.5), [0.5; 10]), [5, 10]);
    assert_eq!(lines_in(sized!(PresenceProbeDef, interval_seconds: -0.0), [0.5; 4]), [2, 4]);
    let exact = sized!(PresenceProbeDef, flags: PRESENCE_EXACT_ZEROS.into(), cell_size: 1.0);
    assert_eq!(lines_in(exact, [0.0, 0.1, 0.0]), [1, 2, 3]);
}

#[test]
fn what_rounds_to_zero_has_no_sign() {
    let mut client = Client::new();
    client.expect([Update(Sheet::new([0]).at([-0.0, -0.049, -0.05]))], "pos=0.0,0.0,-0.1 cell=0,0,-1 dmin=0.0");
}

#[test]
fn without_a_placed_pawn_nothing_is_measured() {
    let mut client = Client::without_pawn(sized!(PresenceProbeDef));
    let unmeasured = "pos=none cell=none near=0 dmin=0.0 dmax=0.0 beyond=0";
    client.expect([Spawn(at(1, 900.0)), Spawn(at(NO_ID, 1.0))], &format!("{unmeasured} replicas=2"));
    client.expect([Pawn(0)], &format!("{unmeasured} replicas=2"));
    client.expect([Spawn(Sheet::new([0]))], &format!("{unmeasured} replicas=2"));
    client.expect([Update(at(0, 0.0))], "pos=0.0,0.0,0.0 beyond=1");
    for nowhere in [NAN, INF, -2e18] {
        client.expect([Update(at(0, nowhere))], unmeasured);
        assert!(client.probe.report().position.iter().all(|along| along.is_nan()));
    }
    client.expect([Update(at(0, 0.0)), Pawn(NO_ID)], &format!("{unmeasured} replicas=3"));
}

#[test]
fn the_largest_figures_fit_in_a_line() {
    let tag = std::ffi::CString::new("x".repeat(64)).unwrap();
    let def = sized!(PresenceProbeDef, tag: tag.as_ptr(), cell_size: 1e-300, flags: PRESENCE_NOT_PLANAR.into());
    let probe = Probe::new(&def).unwrap();
    for step in [Pawn(0), Spawn(Sheet::new([0]).at([-1e18; 3])), Spawn(Sheet::new([1]).at([1e18; 3]))] {
        probe.send(&step).unwrap();
    }
    assert!(probe.tick(f64::MAX).unwrap() && probe.tick(f64::MAX).unwrap());
    let [pos, cell] = ["-1000000000000000000.0", "-9223372036854775808"].map(|along| [along; 3].join(","));
    assert_has(&probe.line(), &format!("t=2000000.0 pos={pos} cell={cell} beyond=1 stuck=0"));
    assert!(probe.line().contains(" dmax=3464101615137754"));
}

#[test]
fn a_despawn_or_a_pose_of_an_id_that_is_not_held_makes_nothing() {
    let mut client = Client::new();
    client.expect([Despawn(vec![1]), Update(at(2, 5.0).all("carrier", 9_u8))], "replicas=0 despawns=1 carrierless=0");
    client.expect([Spawn(Sheet::new([1, 2]))], "replicas=2 near=0 dup=0 carrierless=0 spawns=3");
}

#[test]
fn a_dup_is_a_spawn_of_what_is_held_and_starts_it_afresh() {
    let mut client = Client::new();
    client.expect([Spawn(at(1, 500.0).all("flags", EXEMPT)), Spawn(at(1, 600.0))], "dup=1 replicas=1 beyond=1");
    client.expect([Spawn(Sheet::new([2, 2, 2]).with("x", [1.0, 2.0, 3.0]))], "dup=3 replicas=2 dmin=3.0 spawns=6");
    client.expect([Despawn(vec![2]), Spawn(at(2, 3.0))], "dup=3 spawns=7 despawns=1");
}

#[test]
fn moving_up_from_the_far_tier_is_no_dup_but_a_second_far_enter_is() {
    let (mut client, far) = (Client::new(), at(1, 900.0).all("flags", FAR_TIER));
    client.expect([Spawn(far.clone())], "replicas=1 beyond=0 dup=0");
    client.expect([Spawn(at(1, 900.0))], "replicas=1 beyond=1 dup=0 spawns=3");
    client.expect([Despawn(vec![1]), Spawn(far.clone())], "beyond=0 dup=0");
    client.expect([Spawn(far.clone())], "dup=1");
    client.expect([Spawn(Sheet::new([1, 1]))], "dup=2");
    client.expect([Spawn(far)], "dup=3");
}

struct Log {
    probe: *mut PresenceProbe,
    lines: Vec<(String, std::thread::ThreadId, [PresenceStatus; 2])>,
}

unsafe extern "C" fn note(context: *mut c_void, line: *const c_char) {
    unsafe {
        let log = &mut *context.cast::<Log>();
        let mut report = sized!(PresenceProbeReport);
        let overlaps = [presence_probe_set_pawn(log.probe, 1), presence_probe_get_report(log.probe, &mut report)];
        log.lines.push((CStr::from_ptr(line).to_str().unwrap().to_owned(), std::thread::current().id(), overlaps));
    }
}

#[test]
fn the_log_gets_each_line_on_the_ticking_thread_while_logging_is_on_and_the_probe_is_busy() {
    let log = &mut Log { probe: std::ptr::null_mut(), lines: Vec::new() } as *mut Log;
    let probe = Probe::new(&sized!(PresenceProbeDef, log: Some(note), log_context: log.cast())).unwrap();
    unsafe { (*log).probe = probe.0 };
    let mut expected = Vec::new();
    for (second, on) in (1..).zip([None, Some(0), None, Some(1)]) {
        on.inspect(|&on| checked(unsafe { presence_probe_set_logging(probe.0, on) }).unwrap());
        (0..2).for_each(|_| checked(unsafe { presence_probe_tick(probe.0, 0.5, std::ptr::null_mut()) }).unwrap());
        assert_has(&probe.line(), &format!("t={second}.0"));
        if second == 1 || second == 4 {
            expected.push((probe.line(), std::thread::current().id(), [PRESENCE_BUSY; 2]));
        }
    }
    assert_eq!(unsafe { &(*log).lines }, &expected);
}
