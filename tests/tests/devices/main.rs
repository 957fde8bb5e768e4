//! The sensors that players build and wire, by the rules of `docs/devices.md`.
//!
//! A literal test runs in both precisions, on three worlds beside the model. Unless it says otherwise, its device is
//! number 0 and at the origin, and its humans are on the x axis.

#![allow(unsafe_code)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a call whose pointers are NULL or valid locals")]

mod abi;
mod boards;
mod costs;
mod counting;
#[path = "../harness/mod.rs"]
mod harness;
mod histories;
mod model;
mod motion;
mod ports;
mod refusals;
mod replicas;

use abi::{Lists, Step};
use harness::*;
use model::Devices;

const MOTION: u32 = PRESENCE_DEVICE_MOTION;
const REPLICA: u32 = PRESENCE_DEVICE_REPLICA;
const ACTIVATE: u32 = PRESENCE_LOGIC_ACTIVATE;
const SETTING: u32 = PRESENCE_LOGIC_SETTING;
const QUANTITY: u32 = PRESENCE_LOGIC_QUANTITY;
const DOWN: u32 = PRESENCE_KNOB_DOWN;
const UP: u32 = PRESENCE_KNOB_UP;
const BY_TEN: u32 = PRESENCE_KNOB_MODIFIER;

fn device() -> Sheet {
    Sheet::new([0]).at([0.0; 3])
}

/// Runs `test` on worlds that have these devices.
fn with_devices(devices: Sheet, test: impl Fn(&mut Rig<Devices>)) {
    for precision in Precision::BOTH {
        let mut rig = Rig::new(precision, 0);
        rig.take(devices.clone());
        test(&mut rig);
    }
}

impl Rig<Devices> {
    #[track_caller]
    fn tick(&mut self) -> Lists {
        self.take(Call::Tick(0.1));
        self.twins.each(|world| abi::lists(world))
    }

    /// Reads the port of device 0.
    #[track_caller]
    fn read(&mut self, logic: u32) -> f64 {
        self.twins.each(|world| abi::read(world, 0, logic)).unwrap()
    }

    /// Ticks, and gives the quantity of device 0.
    #[track_caller]
    fn count(&mut self) -> u32 {
        self.tick();
        self.read(QUANTITY) as u32
    }

    /// Whether device 0 counts a lone human with this body at this place.
    #[track_caller]
    fn counts(&mut self, place: [f64; 3], body: f64) -> bool {
        self.set(human(0).at(&[place]).all(BodyRadius, body));
        self.count() == 1
    }
}
