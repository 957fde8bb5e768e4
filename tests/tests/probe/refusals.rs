//! Bad calls. Each says what is wrong, and changes nothing.

use std::ptr::{null, null_mut};

use super::abi::{raw_foci, raw_replicas};
use super::*;

#[test]
fn a_bad_def_makes_no_probe() {
    let exact = PRESENCE_EXACT_ZEROS.into();
    for (def, words) in [
        (PresenceProbeDef::default(), "def.struct_size is 0"),
        (sized!(PresenceProbeDef, flags: 4), "def.flags is 4: it has unknown bits"),
        (sized!(PresenceProbeDef, flags: 1 << 32), "def.flags is 4294967296"),
        (sized!(PresenceProbeDef, up_axis: 4), "def.up_axis is 4, which is no axis"),
        (sized!(PresenceProbeDef, interval_seconds: INF), "def.interval_seconds is inf, but must be finite"),
        (sized!(PresenceProbeDef, near_radius: -1.0), "def.near_radius is -1.0, but must be 0 or more"),
        (sized!(PresenceProbeDef, exit_radius: NAN), "def.exit_radius is NaN"),
        (sized!(PresenceProbeDef, slack_distance: -5e-324), "def.slack_distance is -5e-324"),
        (sized!(PresenceProbeDef, slack_seconds: f64::MIN), "def.slack_seconds is -1.7976931348623157e308"),
        (sized!(PresenceProbeDef, jump_speed: -INF), "def.jump_speed is -inf"),
        (sized!(PresenceProbeDef, cell_size: INF), "def.cell_size is inf"),
        (sized!(PresenceProbeDef, flags: exact), "def.cell_size is 0.0, but must be finite and above 0"),
    ] {
        assert_refused(Probe::new(&def), INVALID, words);
    }
}

#[test]
fn a_bad_row_is_named_and_none_of_its_call_is_taken() {
    let mut client = Client::new();
    client.take([Spawn(at(1, 500.0))]);
    let rows = || Sheet::new([1, NO_ID - 1]).all("x", 450.0);
    let replicas = [
        (rows().with("exit_radius", [900.0, f64::MIN]), "exit_radius in row 1 (id 18446744073709551614) is -1.79"),
        (rows().with("exit_radius", [NAN, 0.0]), "exit_radius in row 0 (id 1) is NaN: it must be 0 or more"),
        (rows().with("flags", [EXEMPT, 4]), "flags in row 1 (id 18446744073709551614) is 4: it has unknown bits"),
        (rows().all("flags", 1.0), "flags has type F64, but must be unsigned"),
        (rows().all("carrier", -1), "carrier has type I32, but must be unsigned"),
    ];
    let foci = [
        (rows().with("scale", [1.0, f64::MIN]), "e308: it must be finite and above 0"),
        (rows().all("scale", 0.0), "scale in row 0 (id 1) is 0.0"),
        (rows().all("scale", INF), "scale in row 0 (id 1) is inf"),
        (rows().with("size_z", [1.0, -1.0]), "size_z in row 1 (id 18446744073709551614) is -1.0"),
    ];
    let steps = replicas.into_iter().flat_map(|(rows, words)| [(Spawn(rows.clone()), words), (Update(rows), words)]);
    for (step, words) in steps.chain(foci.map(|(rows, words)| (Foci(rows), words))) {
        assert_refused(client.probe.send(&step), INVALID, words);
        client.expect([], "replicas=1 dmax=500.0 beyond=1 dup=0 spawns=2");
    }
}

#[test]
fn a_bad_dt_takes_no_time() {
    let mut client = Client::new();
    for (dt, words) in [(-1.0, "dt is -1.0, but must be finite and 0 or more"), (NAN, "dt is NaN"), (INF, "dt is inf")]
    {
        assert_refused(client.probe.tick(dt), INVALID, words);
    }
    client.expect([], "t=1.0");
}

#[test]
fn null_is_refused_unless_it_is_an_array_of_nothing() {
    let (mut client, sheet) = (Client::new(), at(1, 0.0));
    let (probe, rows, foci) = (client.probe.0, raw_replicas(&sheet), raw_foci(&sheet));
    let refused = |status, name: &str| assert_refused(checked(status), INVALID, &format!("{name} is NULL"));
    unsafe {
        for call in [presence_probe_spawn, presence_probe_update] {
            refused(call(null_mut(), &rows), "probe");
            refused(call(probe, null()), "rows");
        }
        for call in [presence_probe_despawn, presence_probe_remove_foci] {
            refused(call(null_mut(), &1, 1), "probe");
            refused(call(probe, null(), 1), "ids");
            assert_eq!(call(probe, null(), 0), PRESENCE_OK);
        }
        for call in [presence_probe_load_chunks, presence_probe_unload_chunks] {
            refused(call(null_mut(), [0; 3].as_ptr(), 1), "probe");
            refused(call(probe, null(), 1), "cells");
            assert_eq!(call(probe, null(), 0), PRESENCE_OK);
        }
        refused(presence_probe_create(null(), null_mut()), "out");
        refused(presence_probe_set_foci(null_mut(), &foci), "probe");
        refused(presence_probe_set_foci(probe, null()), "rows");
        refused(presence_probe_set_pawn(null_mut(), 1), "probe");
        refused(presence_probe_set_logging(null_mut(), 1), "probe");
        refused(presence_probe_tick(null_mut(), 1.0, null_mut()), "probe");
        refused(presence_probe_get_report(null(), &mut sized!(PresenceProbeReport)), "probe");
        refused(presence_probe_get_report(probe, null_mut()), "out");
        presence_probe_destroy(null_mut());
    }
    client.expect([], "replicas=0 despawns=0 chunks=0");
}

#[test]
fn counts_sizes_and_switches_are_checked() {
    let (mut client, too_many) = (Client::new(), PRESENCE_MAX_ROWS + 1);
    let probe = client.probe.0;
    let spawn = |rows| checked(unsafe { presence_probe_spawn(probe, &rows) });
    assert_refused(spawn(sized!(PresenceProbeReplicas, count: too_many)), LIMIT, "rows.count is 268435457");
    assert_refused(spawn(sized!(PresenceProbeReplicas, count: 2, first_id: u64::MAX)), INVALID, "wraps");
    assert_refused(spawn(PresenceProbeReplicas { struct_size: 120, ..Default::default() }), INVALID, "is 120");
    unsafe {
        assert_refused(checked(presence_probe_despawn(probe, &1, too_many)), LIMIT, "count is 268435457");
        assert_refused(checked(presence_probe_load_chunks(probe, &1, too_many)), LIMIT, "count is 268435457");
        assert_refused(checked(presence_probe_set_logging(probe, 2)), INVALID, "on is 2, but must be 0 or 1");
        let mut short = PresenceProbeReport { struct_size: 136, ..Default::default() };
        assert_refused(checked(presence_probe_get_report(probe, &mut short)), INVALID, "out.struct_size is 136");
    }
    client.expect([], "replicas=0 spawns=1 despawns=0 chunks=0");
}
