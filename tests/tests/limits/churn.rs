//! A server that runs for ever: everything comes and goes under new ids and in new places, and nothing piles up.

use std::ffi::CString;
use std::ptr::null_mut;

use presence::*;

use crate::game::*;
use crate::meter::Meter;

const TICKS: u64 = 1_000_000;

/// The ticks from one birth to the next, which brings one of each kind of thing.
const PAUSE: u64 = 4;

/// The births that each thing lives for.
const LIFE: u64 = 12;

fn id_of(birth: u64) -> u64 {
    birth << 20
}

/// Whoever is born brings a name, a realm and a place that nobody has had, or shares those of the one before.
fn bring(game: &Game, birth: u64) {
    let (world, id, realm) = (game.world, id_of(birth), birth / 4 * (birth / 64 % 2));
    let (x, z) = ((birth % 1000 * 50) as f64, (birth / 1000 * 200) as f64);
    let spots = Spots { count: 1, first_id: 0, ids: id.give(), x: x.give(), z: z.give() };
    TABLES.iter().for_each(|table| ok((table.set)(game, spots)));
    let (before, name) = (id_of(birth.saturating_sub(1)), CString::new(format!("Pool{birth}")).unwrap());
    let (name, listed) = (name.as_c_str(), [id, before, id + 1]);
    set!(game, PresenceHumans, 1; ids: id, realm: realm);
    set!(game, PresenceSensors, 1; ids: id, realm: realm, owner: id, linger: 2.0, dwell: (birth % 3) as f64,
        flags: [0, PRESENCE_SENSOR_FOLLOWS, PRESENCE_SENSOR_SWEPT, PRESENCE_SENSOR_COUNT_ONLY][birth as usize % 4]);
    set!(game, PresenceReactions, 1; ids: id, shape: birth % 4, size_x: NEAR, size_y: NEAR, size_z: NEAR,
        volume_tag: name);
    set!(game, PresenceSafeZones, 1; ids: id, realm: birth);
    set!(game, PresenceEntities, 1; ids: id, owner: before, far_tier_radius: 3.0 * NEAR,
        carrier: if birth % 2 == 1 { before } else { PRESENCE_NO_ID });
    let (pair, part) = (PresencePair { sensor: id, human: before }, sized!(PresenceShape; radius: NEAR));
    let focus = PresenceFocus { centre: [x, 0.0, z], realm: birth / 64, ..PresenceFocus::default() };
    unsafe {
        ok(presence_set_list(world, id, listed.as_ptr(), 1 + birth as u32 % 3));
        ok(presence_block_pairs(world, &PresencePair { human: id + 1, ..pair }, 1));
        ok(presence_set_parts(world, id, &part, birth as u32 % 2));
        ok(presence_devices_set_board(world, id, listed.as_ptr(), 3));
        ok(presence_reactions_set_volumes(world, &rows!(PresenceSensors, 1; ids: id, realm: realm), name.as_ptr()));
        ok(presence_reactions_report(world, &pair, 1, u32::from(birth % 4 == PRESENCE_REACTION_SHAPE_NONE.into())));
        ok(presence_senses_make_noise(world, &id, 1));
        ok(presence_interest_set_explicit(world, id, listed.as_ptr(), 3, null_mut()));
        ok(presence_interest_set_foci(world, id, &focus, 1, null_mut()));
        ok(presence_interest_set_region_workers(world, &region_of(birth, id), 1));
        ok(presence_probe_load_chunks(game.probe, [birth as i32; 3].as_ptr(), 1));
        ok(presence_probe_set_pawn(game.probe, id));
    }
}

fn region_of(birth: u64, worker: u64) -> PresenceRegion {
    let cell = [birth % 1000 * 50, 0, birth / 1000 * 200].map(|place| (place / 64) as i32);
    PresenceRegion { realm: birth / 64, cell, worker, entities: 0 }
}

fn take_away(game: &Game, birth: u64) {
    let (world, id) = (game.world, id_of(birth));
    TABLES.iter().for_each(|table| ok((table.remove)(game, &[id])));
    unsafe {
        ok(presence_devices_remove_boards(world, &id, 1));
        // That of the last reaction to go, whose leave tags have fired by now.
        ok(presence_reactions_clear_states(world, &id_of(birth.wrapping_sub(1)), 1));
        ok(presence_interest_set_region_workers(world, &region_of(birth, PRESENCE_NO_ID), 1));
        ok(presence_probe_unload_chunks(game.probe, [birth as i32; 3].as_ptr(), 1));
    }
}

#[test]
fn a_million_ticks_with_ever_new_ids_leave_memory_and_time_level() {
    let (mut meter, mut enters) = (Meter::new(), 0);
    let game = Game::new();
    for tenth in 0..10 {
        meter.step("a tenth", || {
            for tick in tenth * TICKS / 10..(tenth + 1) * TICKS / 10 {
                if tick % PAUSE == 0 {
                    bring(&game, tick / PAUSE);
                    (tick / PAUSE).checked_sub(LIFE).inspect(|&birth| take_away(&game, birth));
                }
                let mut out = sized!(PresenceTick);
                ok(unsafe { presence_tick(game.world, 0.05, &mut out) });
                ok(unsafe { presence_probe_tick(game.probe, 0.05, null_mut()) });
                enters += out.enter_count;
            }
        });
    }
    let (first, last) = (meter.steps[0], meter.steps[9]);
    println!("    {enters} enters. The first tenth and the last: {first:?}, {last:?}");
    assert!(enters > TICKS / 20);
    // A byte that is lost at every third birth would be more.
    assert!(last.bytes < first.bytes + 64_000.0 && last.seconds < 3.0 * first.seconds, "{:?}", meter.steps);
}
