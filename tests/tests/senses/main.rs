//! What NPCs know of: sight, hearing, memory, the veto and safe zones, by the rules of `docs/senses.md`.
//!
//! A literal test runs in both precisions, on three worlds beside the model. Unless it says otherwise, its NPC is
//! number 0, stands at the origin and looks in every tick, and its targets are on the x axis.

#![allow(unsafe_code)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a call whose pointers are NULL or valid locals")]

mod abi;
mod costs;
#[path = "../harness/mod.rs"]
mod harness;
mod histories;
mod looks;
mod memory;
mod model;
mod refusals;
mod veto;
mod zones;

use abi::{Lists, Step, Veto};
use harness::*;
use model::Senses;

const SEEN: u32 = PRESENCE_SENSED_SEEN;
const HEARD: u32 = PRESENCE_SENSED_HEARD;
const LOST: u32 = PRESENCE_SENSED_LOST;

fn npc() -> Sheet {
    Sheet::new([0])
}

/// Runs `test` on worlds that have one NPC with these settings.
fn with_npc(settings: Sheet, test: impl Fn(&mut Rig<Senses>)) {
    for precision in Precision::BOTH {
        let mut rig = Rig::new(precision, 0);
        rig.put(0, 0.0);
        rig.take(npc().all("interval", 0.0));
        rig.take(settings.clone());
        test(&mut rig);
    }
}

impl Rig<Senses> {
    fn lists(&mut self) -> Lists {
        self.twins.each(|world| abi::lists(world))
    }

    /// Expects exactly these targets of NPC 0 in the lists.
    #[track_caller]
    fn expect(&mut self, lost: &[u64], forgotten: &[u64], sensed: &[u64]) {
        let [lost, forgotten, sensed] = [lost, forgotten, sensed].map(|ids| ids.iter().map(|&id| (0, id)).collect());
        assert_eq!(self.lists(), Lists { lost, forgotten, sensed });
    }

    /// Ticks, and expects the same.
    #[track_caller]
    fn tick(&mut self, dt: f64, lost: &[u64], forgotten: &[u64], sensed: &[u64]) {
        self.take(Call::Tick(dt));
        self.expect(lost, forgotten, sensed);
    }

    /// The target, x, age and flags of each record of NPC 0.
    fn known(&mut self) -> Vec<(u64, f64, f64, u32)> {
        let memories = self.twins.each(|world| abi::memories(world, 0));
        memories.iter().map(|it| (it.target, it.position[0], it.age, it.flags)).collect()
    }

    /// Ticks, and gives the targets that NPC 0 has just recorded. `dt` must be above 0.
    fn look(&mut self, dt: f64) -> Vec<u64> {
        self.take(Call::Tick(dt));
        self.known().iter().filter(|it| it.2 == 0.0).map(|it| it.0).collect()
    }
}
