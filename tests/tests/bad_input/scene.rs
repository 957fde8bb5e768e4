//! A small world that uses every system, with a probe. Each has changes that wait for a tick.

use std::ffi::CStr;
use std::sync::LazyLock;

use presence::*;

use crate::game::{Game, ok};

/// With `is_waiting`, one candidate waits for the veto.
pub fn scene(is_waiting: bool) -> Game {
    let game = Game::with_flags(PRESENCE_WORLD_KEEP_LAST_TICK);
    let (world, one) = (game.world, 1_u64);
    set!(game, PresenceHumans, 3; first_id: one, x: vec![0.0, 2.0, 50.0], access: PRESENCE_INTERACTOR);
    set!(game, PresenceSensors, 2; first_id: one, x: 0.0, radius: 5.0, linger: 9.0);
    set!(game, PresenceDevices, 1; first_id: one, x: 0.0);
    set!(game, PresenceReactions, 1; first_id: one, owner: one, shape: PRESENCE_REACTION_SHAPE_NONE,
        enter_tags: c"!Go @Lift");
    set!(game, PresenceNpcs, 1; first_id: one);
    set!(game, PresenceSafeZones, 1; first_id: one, x: 900.0);
    set!(game, PresenceClients, 1; first_id: one, pawn: one);
    set!(game, PresenceProbeReplicas, 3; first_id: one, x: 7.0);
    unsafe {
        let volume = c"Water".as_ptr();
        ok(presence_reactions_set_volumes(
            world,
            &rows!(PresenceSensors, 1; first_id: one, x: 0.0, radius: 5.0),
            volume,
        ));
        ok(presence_reactions_report(world, &PresencePair { sensor: 1, human: 2 }, 1, 1));
        ok(presence_devices_set_board(world, 1, &one, 1));
        ok(presence_set_list(world, 1, [1, 2].as_ptr(), 2));
        ok(presence_senses_set_veto(world, &sized!(PresenceVeto)));
        ok(presence_probe_set_pawn(game.probe, 2));
        game.tick();
        if !is_waiting {
            ok(presence_senses_resolve(world, &0, 1));
        }
    }
    set!(game, PresenceHumans, 1; first_id: one, y: 6.0);
    game
}

pub static SNAPSHOT: LazyLock<Vec<u8>> = LazyLock::new(|| scene(false).owner.save().unwrap());

/// What a scene is now, and what its next tick and its probe's next line make of it.
pub fn fate(game: Game) -> String {
    let (now, status) = (game.owner.state_hash(), game.try_tick());
    let line = unsafe { CStr::from_ptr(game.report().line) };
    format!("{now:x}, then {status} and {:x}, {line:?}", game.owner.state_hash())
}
