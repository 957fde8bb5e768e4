//! The calls that change a world between two ticks.

use presence_tests::Call;
use presence_tests::Table::{Humans, Sensors};

use crate::choices::Choices;

impl Choices<'_> {
    pub fn call(&mut self) -> Call {
        match self.below(32) {
            0..11 => Call::Set(self.rows(Humans)),
            11..20 => Call::Set(self.rows(Sensors)),
            20 => Call::Remove(Humans, self.ids(Humans)),
            21 => Call::Remove(Sensors, self.ids(Sensors)),
            22 => Call::RemoveUnsetHumans,
            23 | 24 => Call::SetParts(self.id(Sensors), self.shapes()),
            25 => Call::SetList(self.id(Sensors), self.ids(Humans)),
            26 => Call::ClearList(self.id(Sensors)),
            27 => Call::Block(self.pairs()),
            28 => Call::Unblock(self.pairs()),
            29 => Call::Shift(self.point()),
            30 => Call::Reserve(self.byte().into(), self.byte().into()),
            _ => Call::SetMaxPairs(self.row() as u64),
        }
    }

    fn pairs(&mut self) -> Vec<(u64, u64)> {
        self.list(4, |choices| (choices.id(Sensors), choices.id(Humans)))
    }
}
