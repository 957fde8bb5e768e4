//! Near, beyond and stuck.

use super::*;

#[test]
fn near_and_the_distances_are_in_three_dimensions_and_leave_out_the_pawn_and_the_unplaced() {
    let mut client = Client::new();
    client.expect([], "replicas=0 near=0 dmin=0.0 dmax=0.0");
    let edge = Sheet::new([1]).at([10.0, 20.0, -20.0]);
    client.expect([Spawn(edge), Spawn(at(2, 30.0_f64.next_up())), Spawn(at(3, NAN))], "replicas=3 near=1 dmin=30.0");
    client.expect([Spawn(at(4, -700.06).all("flags", EXEMPT)), Spawn(at(5, 0.04))], "near=2 dmin=0.0 dmax=700.1");
    Client::with(sized!(PresenceProbeDef, near_radius: 50.0)).expect([Spawn(at(1, 50.0))], "near=1");
}

/// Expects that with the pawn moved here a second ago, a replica may be just so far ahead of it.
#[track_caller]
fn assert_limit(def: PresenceProbeDef, moved: f64, limit: f64) {
    let mut client = Client::with(def);
    client.tick(1.0);
    let pair = Sheet::new([1, 2]).at([moved, 0.0, 0.0]).with("y", [limit, limit.next_up()]);
    client.expect([Update(at(0, moved)), Spawn(pair)], "beyond=1");
}

#[test]
fn beyond_starts_past_the_exit_radius_and_the_slack() {
    assert_limit(sized!(PresenceProbeDef), 0.0, 160.0);
    assert_limit(sized!(PresenceProbeDef, exit_radius: 50.0, slack_distance: 2.0), 0.0, 52.0);
    let exact = sized!(PresenceProbeDef, flags: PRESENCE_EXACT_ZEROS.into(), exit_radius: 9.0, cell_size: 1.0);
    assert_limit(exact, 5.0, 9.0);
}

#[test]
fn the_pawns_speed_widens_the_slack_unless_it_is_a_jump() {
    assert_limit(sized!(PresenceProbeDef), 10.0, 176.0);
    assert_limit(sized!(PresenceProbeDef, slack_seconds: 3.0), -10.0, 190.0);
    assert_limit(sized!(PresenceProbeDef), 395.0, 792.0);
    assert_limit(sized!(PresenceProbeDef), 400.0, 160.0);
    assert_limit(sized!(PresenceProbeDef, jump_speed: 40_000.0), 1200.0, 2080.0);
}

#[test]
fn the_speed_is_that_of_one_pawn_over_the_time_between_two_lines() {
    let mut client = Client::new();
    client.expect([Spawn(at(1, 200.0)), Spawn(at(2, 10.0))], "beyond=1");
    client.expect([Update(at(0, -100.0))], "beyond=0");
    client.expect([Pawn(2)], "beyond=1");
    client.take([Update(at(2, -90.0))]);
    client.tick(2.0);
    assert_has(&client.probe.line(), "beyond=1");
}

#[test]
fn an_exemption_can_come_and_go_after_the_spawn() {
    let mut client = Client::new();
    client.expect([Spawn(at(1, 500.0)), Load(vec![[0; 3]])], "beyond=1 orphans=1");
    client.expect([Update(Sheet::new([1]).all("flags", EXEMPT))], "beyond=0 orphans=0");
    client.expect([Update(at(1, 600.0))], "beyond=0 orphans=0");
    client.expect([Update(Sheet::new([1]).all("flags", 0_u8))], "beyond=1 orphans=1");
}

#[test]
fn a_replica_is_judged_by_its_own_radius_where_that_is_larger() {
    let mut client = Client::new();
    client.expect([Spawn(at(1, 524.0).all("exit_radius", 500.0))], "beyond=0");
    client.expect([Update(at(1, 524.1))], "beyond=1");
    client.expect([Update(at(1, 160.0).all("exit_radius", 10.0))], "beyond=0");
    client.expect([Update(at(1, 1e18).all("exit_radius", INF))], "beyond=0");
}

#[test]
fn what_a_further_focus_holds_is_not_beyond() {
    let mut client = Client::new();
    client.expect([Spawn(at(1, 1160.0)), Foci(Sheet::new([7]))], "beyond=1");
    client.expect([Foci(at(7, 1000.0))], "beyond=0 near=0 dmin=1160.0");
    client.expect([Update(at(1, 1296.0))], "beyond=1");
    client.expect([Foci(Sheet::new([7]).all("scale", 2.0))], "beyond=0");
    client.expect([Update(at(1, 1346.0)), Foci(Sheet::new([7]).all("size_x", 99.0))], "beyond=1");
    client.expect([Foci(Sheet::new([7]).all("size_x", 100.0))], "beyond=0");
    client.expect([RemoveFoci(vec![7, 8])], "beyond=1");
}

#[test]
fn a_spectator_is_judged_by_its_foci_alone() {
    let mut client = Client::without_pawn(sized!(PresenceProbeDef));
    client.expect([Spawn(at(1, 0.0)), Spawn(at(2, 900.0)), Foci(at(0, 1000.0))], "pos=none beyond=1");
}

#[test]
fn stuck_takes_the_same_replica_in_three_lines_running_by_either_fault() {
    let mut client = Client::new();
    client.expect([Spawn(at(1, 200.0)), Spawn(at(2, 1.0)), Load(vec![[0; 3], [3, 0, 0]])], "beyond=1 stuck=0");
    client.expect([Update(at(2, 200.0))], "beyond=2 stuck=0");
    client.expect([Update(at(1, 1.0))], "beyond=1 stuck=0");
    client.expect([Update(at(1, 200.0)), Update(at(2, 70.0))], "beyond=1 orphans=1 stuck=1");
    (0..300).for_each(|_| _ = client.tick(1.0));
    client.expect([Spawn(at(1, 200.0))], "stuck=2 dup=1");
    client.expect([Despawn(vec![1]), Spawn(at(1, 200.0)), Load(vec![[1, 0, 0]])], "beyond=1 stuck=0");
}

#[test]
fn a_replica_that_was_back_in_range_between_two_lines_is_not_stuck() {
    for (between, stuck) in [(100.0, " stuck=0"), (500.0, " stuck=1")] {
        let mut client = Client::new();
        client.take([Update(at(0, 0.0)), Spawn(at(1, 500.0))]);
        assert!(client.tick(1.0));
        client.take([Update(at(1, between))]);
        assert!(!client.tick(0.5));
        client.take([Update(at(1, 500.0))]);
        assert!(client.tick(0.5) && client.tick(1.0));
        assert!(client.probe.line().contains(" beyond=1 ") && client.probe.line().ends_with(stuck));
    }
}
