//! A client's check of what it holds, by the rules of `docs/probe.md`.
//!
//! A literal test runs beside the model. Unless it says otherwise, its pawn is number 0 and stands at the origin, all
//! else is on the x axis, and a line takes a second.

#![allow(unsafe_code)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a call whose pointers are NULL or valid locals")]

mod abi;
mod carriers;
mod chunks;
mod costs;
mod distances;
mod faults;
#[allow(dead_code, unused_imports, reason = "a probe has no world, so most of it does not apply")]
#[path = "../harness/mod.rs"]
mod harness;
mod histories;
mod lines;
mod model;
mod refusals;
mod tags;

use abi::Step::*;
use abi::{Probe, Step};
use harness::{INF, INVALID, LIMIT, NAN, Sheet, allocations_in, checked, output, raw_rows, sized};
use model::Model;
use presence::*;
use presence_tests::{Failure, assert_refused};

const EXEMPT: u32 = PRESENCE_PROBE_EXEMPT;
const FAR_TIER: u32 = PRESENCE_PROBE_FAR_TIER;
const NO_ID: u64 = PRESENCE_NO_ID;

fn at(id: u64, x: f64) -> Sheet {
    Sheet::new([id]).all("x", x)
}

/// A probe and the model, which take the same steps and must make the same lines.
struct Client {
    probe: Probe,
    model: Model,
}

impl Client {
    fn without_pawn(def: PresenceProbeDef) -> Self {
        Self { probe: Probe::new(&def).unwrap(), model: Model::new(&def) }
    }

    fn with(def: PresenceProbeDef) -> Self {
        let mut client = Self::without_pawn(def);
        client.take([Pawn(0), Spawn(at(0, 0.0))]);
        client
    }

    fn new() -> Self {
        Self::with(sized!(PresenceProbeDef))
    }

    #[track_caller]
    fn take(&mut self, steps: impl IntoIterator<Item = Step>) {
        for step in steps {
            self.probe.send(&step).unwrap();
            self.model.apply(&step);
        }
    }

    /// Says whether it made a line.
    #[track_caller]
    fn tick(&mut self, dt: f64) -> bool {
        let has_made = self.probe.tick(dt).unwrap();
        assert_eq!((has_made, self.probe.line()), (self.model.tick(dt), self.model.line.clone()));
        has_made
    }

    /// Takes the steps, and expects these pairs in the line that the next second makes.
    #[track_caller]
    fn expect(&mut self, steps: impl IntoIterator<Item = Step>, pairs: &str) {
        self.take(steps);
        assert!(self.tick(1.0));
        assert_has(&self.probe.line(), pairs);
    }
}

#[track_caller]
fn assert_has(line: &str, pairs: &str) {
    for pair in pairs.split(' ') {
        assert!(line.split(' ').any(|found| found == pair), "expected {pair} in {line}");
    }
}
