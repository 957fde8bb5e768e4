//! Ten times the boards, reactions, NPCs, clients or replicas cost about ten times as much, however they are tied.

use std::ffi::CString;
use std::ptr::null_mut;

use presence::*;

use crate::game::{Game, Grid, NEAR, ok};
use crate::growth_of_worlds::{assert_life_is_linear, shuffled};
use crate::meter::assert_linear;

const SIZE: usize = 3000;

/// A name, and what each id is tied to.
type Ties<T> = (&'static str, fn(u64) -> T);

#[test]
fn devices_and_boards_cost_in_proportion() {
    let cases: [Ties<[u64; 2]>; 2] =
        [("a board for each device", |id| [id, id + 1]), ("boards that share a device", |id| [id, 0])];
    for (name, devices_of) in cases {
        assert_life_is_linear(name, SIZE, |game, grid| unsafe {
            set!(game, PresenceDevices, grid.count; x: grid.x, z: grid.z);
            for id in shuffled(grid.count) {
                ok(presence_devices_set_board(game.world, id, devices_of(id).as_ptr(), 2));
                ok(presence_devices_set_power(game.world, &id, 1, 1));
                ok(presence_devices_turn_knob(game.world, id, PRESENCE_KNOB_UP));
            }
            (0..grid.count as u64).step_by(2).for_each(|id| ok(presence_devices_remove_boards(game.world, &id, 1)));
        });
    }
    assert_life_is_linear("one board for all motion sensors", SIZE, |game, grid| {
        set!(game, PresenceDevices, grid.count; x: grid.x, z: grid.z, flags: PRESENCE_DEVICE_MOTION);
        ok(unsafe { presence_devices_set_board(game.world, 0, shuffled(grid.count).as_ptr(), grid.count as u32) });
    });
}

#[test]
fn reactions_tags_and_states_cost_in_proportion() {
    let text = |text: String| CString::new(text).unwrap();
    assert_life_is_linear("tags of its own for each reaction", SIZE, |game, grid| {
        for (id, at) in (0_u64..).zip(0..grid.count) {
            let tags = text(format!("!Go{id} %Lift{id}, !Ring @Bell ?%Lift{id}:Go{id}"));
            set!(game, PresenceReactions, 1; first_id: id, owner: id, x: grid.x[at], z: grid.z[at], radius: NEAR,
                enter_tags: tags.as_c_str(), flags: PRESENCE_REACTION_EACH_HUMAN);
            ok(unsafe { presence_reactions_set_state(game.world, id << 32, c"#Lid".as_ptr(), c"Shut".as_ptr()) });
        }
        ok(unsafe { presence_reactions_clear_states(game.world, shuffled(grid.count).as_ptr(), grid.count as u32) });
    });
    let watch = |game: &Game, id: u64, tag: &CString| {
        set!(game, PresenceReactions, 1; first_id: id, shape: PRESENCE_REACTION_SHAPE_VOLUME,
            volume_tag: tag.as_c_str(), enter_tags: c"!Splash @Water");
    };
    let tag = |game: &Game, id: u64, (x, z): (f64, f64), tag: &CString| unsafe {
        let tag = tag.as_ptr();
        ok(presence_reactions_set_volumes(
            game.world,
            &rows!(PresenceSensors, 1; first_id: id, x: x, z: z, radius: NEAR),
            tag,
        ));
    };
    for (name, each_reaction, each_volume) in [
        ("a volume for each reaction", true, true),
        ("one reaction for all volumes", false, true),
        ("one volume for all reactions", true, false),
    ] {
        assert_life_is_linear(name, SIZE, |game, grid| {
            for (id, at) in (0..).zip(0..grid.count) {
                let name = text(format!("Pool{}", if each_reaction && each_volume { id } else { 0 }));
                (each_reaction || id == 0).then(|| watch(game, id, &name));
                (each_volume || id == 0).then(|| tag(game, id, (grid.x[at], grid.z[at]), &name));
            }
        });
    }
    assert_linear("the length of a text", 25, |count, meter| {
        let (game, tags) = (Game::new(), text(format!("!Go @{},", "é".repeat(120)).repeat(count)));
        meter.step("parsing", || (0..30).for_each(|_| set!(game, PresenceReactions, 1; enter_tags: tags.as_c_str())));
    });
}

#[test]
fn reports_cost_in_proportion() {
    let report = |game: &Game, pairs: &[PresencePair], is_inside| {
        ok(unsafe { presence_reactions_report(game.world, pairs.as_ptr(), pairs.len() as u32, is_inside) });
    };
    let set = |game: &Game, count: usize| {
        set!(game, PresenceReactions, count; shape: PRESENCE_REACTION_SHAPE_NONE, enter_tags: c"!Go @Lift");
    };
    let in_one = |count| Vec::from_iter(shuffled(count).into_iter().map(|human| PresencePair { sensor: 0, human }));
    assert_life_is_linear("a report for each reaction", SIZE, |game, grid| {
        set(game, grid.count);
        shuffled(grid.count).into_iter().for_each(|id| report(game, &[PresencePair { sensor: id, human: id }], 1));
    });
    assert_life_is_linear("all reports for one reaction", SIZE, |game, grid| {
        set(game, 1);
        report(game, &in_one(grid.count), 1);
        report(game, &in_one(grid.count / 2), 0);
    });
    // Each call moves the rest of the reaction's list, which docs/limits.md states. It must do no more than that.
    assert_linear("reports for one reaction, one to a call", 400, |count, meter| {
        let (game, pairs) = (Game::new(), in_one(count));
        set(&game, 1);
        meter.step("entering", || pairs.chunks(1).for_each(|pair| report(&game, pair, 1)));
        meter.step("leaving", || pairs.chunks(1).for_each(|pair| report(&game, pair, 0)));
    });
}

#[test]
fn npcs_cost_in_proportion() {
    assert_life_is_linear("NPCs among noises and safe zones", SIZE, |game, grid| {
        set!(game, PresenceNpcs, grid.count; range: NEAR, listen_range: 1.5 * NEAR, lost_range: 2.0 * NEAR);
        set!(game, PresenceSafeZones, grid.count / 2; x: grid.x, z: grid.z);
        (0..grid.count as u64).for_each(|id| ok(unsafe { presence_senses_make_noise(game.world, &id, 1) }));
    });
    assert_life_is_linear("one NPC that sees all", SIZE, |game, _| {
        set!(game, PresenceNpcs, 1; range: 1e9, lost_range: 1e9);
    });
    assert_life_is_linear("NPCs that all see one", SIZE, |game, grid| {
        set!(game, PresenceHumans, 1; body_radius: 1e9);
        set!(game, PresenceNpcs, grid.count; range: 1.0);
    });
    assert_linear("candidates", SIZE, |count, meter| unsafe {
        let (game, mut tick) = (Game::with_humans(&Grid::new(count)), sized!(PresenceSensesTick));
        set!(game, PresenceNpcs, count; range: NEAR);
        ok(presence_senses_set_veto(game.world, &sized!(PresenceVeto)));
        meter.step("the tick", || game.tick());
        ok(presence_senses_get_last_tick(game.world, &mut tick));
        let vetoes = Vec::from_iter((0..tick.candidate_count).map(|at| at as u8 % 2));
        assert!(vetoes.len() > count);
        meter.step("resolving", || ok(presence_senses_resolve(game.world, vetoes.as_ptr(), tick.candidate_count)));
    });
}

fn set_clients(game: &Game, count: usize) {
    set!(game, PresenceClients, count; pawn: Vec::from_iter(0..count as u64));
}

#[test]
fn clients_and_carriers_cost_in_proportion() {
    assert_life_is_linear("clients with foci, hints and explicit ids", 1500, |game, grid| unsafe {
        set_clients(game, grid.count);
        for (id, at) in (0..).zip(0..grid.count) {
            let focus = PresenceFocus { centre: [grid.z[at], 0.0, grid.x[at]], ..PresenceFocus::default() };
            ok(presence_interest_set_foci(game.world, id, &focus, 1, null_mut()));
            ok(presence_interest_set_explicit(game.world, id, &0, 1, null_mut()));
            ok(presence_interest_hint(game.world, id, focus.centre.as_ptr(), null_mut()));
        }
    });
    assert_life_is_linear("wide and far entities", 1500, |game, grid| {
        set_clients(game, grid.count);
        set!(game, PresenceEntities, grid.count; radius: 2.0 * NEAR, far_tier_radius: 3.0 * NEAR, speed: 99.0);
    });
    assert_life_is_linear("one client that has all", SIZE, |game, grid| {
        set_clients(game, 1);
        set!(game, PresenceEntities, grid.count; owner: 0_u64, flags: PRESENCE_ENTITY_FOCUS);
    });
    let cases: [Ties<u64>; 3] = [
        ("all on one carrier", |_| 0),
        ("a tree of carriers", |id| id / 2),
        ("chains of carriers", |id| if id % 32 == 0 { PRESENCE_NO_ID } else { id - 1 }),
    ];
    for (name, carrier_of) in cases {
        assert_life_is_linear(name, SIZE, |game, grid| {
            set_clients(game, 9);
            for id in shuffled(grid.count).into_iter().filter(|&id| id > 0) {
                set!(game, PresenceEntities, 1; first_id: id, carrier: carrier_of(id));
            }
        });
    }
}

#[test]
fn regions_and_workers_cost_in_proportion() {
    assert_life_is_linear("a worker for each region", SIZE, |game, grid| {
        set_clients(game, grid.count);
        for (worker, (x, z)) in (0..).zip(grid.x.iter().zip(&grid.z)) {
            let region = PresenceRegion { cell: [*x, 0.0, *z].map(|it| it as i32 / 64), worker, ..Default::default() };
            ok(unsafe { presence_interest_set_region_workers(game.world, &region, 1) });
        }
    });
    assert_linear("the regions of one focus", 10_000, |count, meter| {
        let (grid, cell_size) = (Grid::new(9), 336.0 / count.isqrt() as f64);
        let game = Game::with_humans(&grid);
        ok(unsafe { presence_interest_configure(game.world, &sized!(PresenceInterestSettings; cell_size: cell_size)) });
        set_clients(&game, 1);
        crate::growth_of_worlds::live(&game, &grid, meter);
    });
}

#[test]
fn a_probes_convoys_and_chunks_cost_in_proportion() {
    let cases: [Ties<u64>; 3] = [
        ("replicas on one carrier", |_| 0),
        ("replicas in one chain", |id| id + 1),
        ("replicas in a chain that ends in a cycle", |id| if id == 0 { 999 } else { id - 1 }),
    ];
    for (name, carrier_of) in cases {
        assert_linear(name, 10_000, |count, meter| unsafe {
            let (game, grid) = (Game::new(), Grid::new(count));
            let carriers = Vec::from_iter((0..count as u64).map(carrier_of));
            let cells = Vec::from_iter((0..count as i32).map(|at| [(at % 256) << 16, 0, (at / 256) << 16]));
            set!(game, PresenceProbeReplicas, count; x: grid.x, z: grid.z, carrier: carriers);
            meter.step("loading", || {
                cells.iter().for_each(|it| ok(presence_probe_load_chunks(game.probe, it.as_ptr(), 1)))
            });
            meter.step("updating", || {
                ok(presence_probe_update(game.probe, &rows!(PresenceProbeReplicas, count; y: 1.0)))
            });
            assert_eq!(meter.step("a line", || game.report()).replica_count as usize, count);
            meter.step("unloading", || {
                ok(presence_probe_unload_chunks(game.probe, cells.as_ptr().cast(), count as u32))
            });
        });
    }
}
