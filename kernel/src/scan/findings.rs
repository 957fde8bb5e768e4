//! The lists that the scan fills, in no particular order.

use super::event::Event;
use crate::space::Loose;
use crate::storage::Buffer;

/// Items in one job.
pub(super) const JOB: usize = 256;

#[derive(Default)]
pub(crate) struct Findings {
    pub enters: Buffer<Event>,
    pub leaves: Buffer<Event>,
    /// The pairs that will be loose at the next tick.
    pub staying: Buffer<Loose>,
    /// The pairs that will be waiting out a dwell time.
    pub waiting: Buffer<Loose>,
    pub passes: Buffer<Event>,
}

impl Findings {
    pub fn clear(&mut self) {
        self.enters.clear();
        self.leaves.clear();
        self.staying.clear();
        self.waiting.clear();
        self.passes.clear();
    }

    pub fn bytes(&self) -> usize {
        self.enters.bytes() + self.leaves.bytes() + self.staying.bytes() + self.waiting.bytes() + self.passes.bytes()
    }
}
