//! A world and a probe behind the C ABI, and a short way to send them any number of rows.

#![allow(dead_code, reason = "each of two test binaries uses a part")]

use std::ffi::{CStr, c_char};
use std::ptr::{null, null_mut};

use presence::*;
use presence_tests::{World, checked};

/// A struct of the header with its size set, and any fields.
macro_rules! sized {
    ($type:ident $(; $($field:ident: $value:expr),*)?) => {
        $type { struct_size: size_of::<$type>() as u32, $($($field: $value,)*)? ..Default::default() }
    };
}

/// The rows of a set call, where a number is repeated for all. They point into the values of this statement.
macro_rules! rows {
    ($type:ident, $count:expr; $($field:ident: $value:expr),*) => {
        sized!($type; count: $count as u32 $(, $field: $crate::game::Given::give(&$value))*)
    };
}

/// Makes the set call of some rows, and gives its status.
macro_rules! try_set {
    ($game:expr, $($rows:tt)*) => { $crate::game::Settable::send(&rows!($($rows)*), &$game) };
}

/// Likewise, for a call that must succeed.
macro_rules! set {
    ($($all:tt)*) => { $crate::game::ok(try_set!($($all)*)) };
}

#[track_caller]
pub fn ok(status: PresenceStatus) {
    checked(status).unwrap();
}

/// What can be given to a field of type `T`.
pub trait Given<T> {
    fn give(&self) -> T;
}

macro_rules! columns {
    ($($type:ty: $kind:ident),*) => {$(
        impl Given<PresenceColumn> for $type {
            fn give(&self) -> PresenceColumn {
                PresenceColumn { stride: PRESENCE_STRIDE_REPEAT, ..std::slice::from_ref(self).give() }
            }
        }

        impl Given<PresenceColumn> for [$type] {
            fn give(&self) -> PresenceColumn {
                PresenceColumn { data: self.as_ptr().cast(), r#type: $kind, ..Default::default() }
            }
        }

        impl Given<PresenceColumn> for Vec<$type> {
            fn give(&self) -> PresenceColumn {
                self[..].give()
            }
        }
    )*};
}
columns!(f64: PRESENCE_F64, u64: PRESENCE_U64, u32: PRESENCE_U32);

impl<T: Copy> Given<T> for T {
    fn give(&self) -> T {
        *self
    }
}

impl Given<*const c_char> for &CStr {
    fn give(&self) -> *const c_char {
        self.as_ptr()
    }
}

pub trait Settable {
    fn send(&self, game: &Game) -> PresenceStatus;
}

macro_rules! settable {
    ($($type:ty: $function:ident($handle:ident)),*) => {$(
        impl Settable for $type {
            fn send(&self, game: &Game) -> PresenceStatus {
                unsafe { $function(game.$handle, self) }
            }
        }
    )*};
}
settable!(
    PresenceHumans: presence_set_humans(world), PresenceSensors: presence_set_sensors(world),
    PresenceDevices: presence_devices_set(world), PresenceReactions: presence_reactions_set(world),
    PresenceNpcs: presence_senses_set(world), PresenceSafeZones: presence_senses_set_zones(world),
    PresenceEntities: presence_interest_set_entities(world), PresenceClients: presence_interest_set_clients(world),
    PresenceProbeReplicas: presence_probe_spawn(probe), PresenceProbeFoci: presence_probe_set_foci(probe)
);

/// It works on the caller's thread alone, so that thread's time and memory are all that it takes.
pub struct Game {
    pub owner: World,
    pub world: *mut PresenceWorld,
    pub probe: *mut PresenceProbe,
}

impl Game {
    pub fn new() -> Self {
        Self::with_flags(0)
    }

    pub fn with_flags(flags: u32) -> Self {
        let owner = World::create(&sized!(PresenceWorldDef; threads: 1, flags: flags.into())).unwrap();
        let mut probe = null_mut();
        ok(unsafe { presence_probe_create(null(), &mut probe) });
        Self { world: owner.pointer(), owner, probe }
    }

    /// One with an interactor at each place, whose ids start at 0.
    pub fn with_humans(grid: &Grid) -> Self {
        let game = Self::new();
        set!(game, PresenceHumans, grid.count; x: grid.x, z: grid.z, access: PRESENCE_INTERACTOR);
        game
    }

    /// A second passes, so that every NPC looks and every client is evaluated.
    pub fn try_tick(&self) -> PresenceStatus {
        unsafe { presence_tick(self.world, 1.0, &mut sized!(PresenceTick)) }
    }

    #[track_caller]
    pub fn tick(&self) -> PresenceTick {
        let mut tick = sized!(PresenceTick);
        ok(unsafe { presence_tick(self.world, 1.0, &mut tick) });
        tick
    }

    /// The probe's next line.
    pub fn report(&self) -> PresenceProbeReport {
        let mut report = sized!(PresenceProbeReport);
        ok(unsafe { presence_probe_tick(self.probe, 1.0, null_mut()) });
        ok(unsafe { presence_probe_get_report(self.probe, &mut report) });
        report
    }

    /// Asserts that a call passes a limit, says so in all of `words`, and changes nothing.
    #[track_caller]
    pub fn exceeds(&self, words: &[&str], call: impl FnOnce() -> PresenceStatus) {
        let before = self.owner.state_hash();
        let failure = checked(call()).expect_err("the call must be refused");
        let has_words = words.iter().all(|words| failure.message.contains(words));
        assert!(failure.status == PRESENCE_LIMIT_EXCEEDED && has_words, "{failure:?}: expected {words:?}");
        assert_eq!(self.owner.state_hash(), before, "{failure:?} changed the world");
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        unsafe { presence_probe_destroy(self.probe) }
    }
}

/// A radius that reaches a place of a [`Grid`] and its four neighbours.
pub const NEAR: f64 = 120.0;

/// Places that fill a square, 100 apart.
pub struct Grid {
    pub count: usize,
    pub x: Vec<f64>,
    pub z: Vec<f64>,
}

impl Grid {
    pub fn new(count: usize) -> Self {
        let side = count.isqrt();
        let (x, z) = (0..count).map(|at| ((at % side * 100) as f64, (at / side * 100) as f64)).unzip();
        Self { count, x, z }
    }
}

/// The rows of a call for any [`Table`].
#[derive(Clone, Copy, Default)]
pub struct Spots {
    pub count: usize,
    pub first_id: u64,
    pub ids: PresenceColumn,
    pub x: PresenceColumn,
    pub z: PresenceColumn,
}

/// Something that has ids. What is set reaches the humans that are [`NEAR`] its place, or near the human of its id.
pub struct Table {
    pub name: &'static str,
    pub set: fn(&Game, Spots) -> PresenceStatus,
    pub remove: fn(&Game, &[u64]) -> PresenceStatus,
}

macro_rules! table {
    ($name:literal, $remove:ident($handle:ident), $set:expr) => {
        Table {
            name: $name,
            set: $set,
            remove: |game, ids| unsafe { $remove(game.$handle, ids.as_ptr(), ids.len() as u32) },
        }
    };
}

macro_rules! placed {
    ($type:ident, $at:ident $(; $($more:tt)*)?) => {
        rows!($type, $at.count; first_id: $at.first_id, ids: $at.ids, x: $at.x, z: $at.z $(, $($more)*)?)
    };
}

pub const HUMANS: Table = table!("humans", presence_remove_humans(world), |game, at| {
    placed!(PresenceHumans, at; access: PRESENCE_INTERACTOR).send(game)
});
pub const SENSORS: Table = table!("sensors", presence_remove_sensors(world), |game, at| {
    placed!(PresenceSensors, at; radius: NEAR).send(game)
});
pub const DEVICES: Table = table!("devices", presence_devices_remove(world), |game, at| {
    placed!(PresenceDevices, at; setting: NEAR).send(game)
});
pub const REACTIONS: Table = table!("reactions", presence_reactions_remove(world), |game, at| {
    placed!(PresenceReactions, at; owner: at.ids, radius: NEAR, enter_tags: c"!Open @Door", leave_tags: c"!Shut @Door")
        .send(game)
});
pub const VOLUMES: Table = table!("level volumes", presence_reactions_remove_volumes(world), |game, at| unsafe {
    presence_reactions_set_volumes(game.world, &placed!(PresenceSensors, at; radius: NEAR), c"Water".as_ptr())
});
pub const ZONES: Table =
    table!("safe zones", presence_senses_remove_zones(world), |game, at| { placed!(PresenceSafeZones, at).send(game) });
pub const NPCS: Table = table!("NPCs", presence_senses_remove(world), |game, at| {
    try_set!(game, PresenceNpcs, at.count; first_id: at.first_id, ids: at.ids, range: NEAR, lost_range: NEAR)
});
pub const CLIENTS: Table = table!("clients", presence_interest_remove_clients(world), |game, at| {
    try_set!(game, PresenceClients, at.count; first_id: at.first_id, ids: at.ids, pawn: at.ids)
});
pub const REPLICAS: Table =
    table!("replicas", presence_probe_despawn(probe), |game, at| placed!(PresenceProbeReplicas, at).send(game));
pub const FOCI: Table =
    table!("foci", presence_probe_remove_foci(probe), |game, at| placed!(PresenceProbeFoci, at).send(game));

pub const TABLES: [Table; 10] = [HUMANS, SENSORS, DEVICES, REACTIONS, VOLUMES, ZONES, NPCS, CLIENTS, REPLICAS, FOCI];
