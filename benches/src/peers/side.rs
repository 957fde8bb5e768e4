//! The two sides of a pair, so that a peer is written once for an index of either.

use super::index::Ball;
use super::outcome::RowPair;
use crate::scene::{Play, Population};

/// What a peer indexes. The other side asks the questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Each sensor looks for humans.
    Humans,
    /// Each human looks for sensors.
    Sensors,
}

impl Side {
    pub(super) fn other(self) -> Self {
        if self == Self::Humans { Self::Sensors } else { Self::Humans }
    }

    pub(super) fn population(self, play: &Play) -> &Population {
        if self == Self::Humans { &play.humans } else { &play.sensors }
    }

    pub(super) fn stands_still(self, play: &Play) -> bool {
        self.population(play).moved().0.is_empty()
    }

    pub(super) fn balls(self, play: &Play) -> Vec<Ball> {
        let ball = |(row, &centre): (usize, &[f32; 3])| {
            let (radius, mask) = match self {
                Self::Humans => (0.0, play.access[row]),
                Self::Sensors => (play.radii[row], if play.allow[row] == 0 { u8::MAX } else { play.allow[row] }),
            };
            Ball { centre, radius, row: row as u32, mask }
        };
        self.population(play).positions.iter().enumerate().map(ball).collect()
    }

    /// The pair of a row of this side and one of the other.
    pub(super) fn pair(self, own: u32, other: u32) -> RowPair {
        if self == Self::Humans { RowPair { sensor: other, human: own } } else { RowPair { sensor: own, human: other } }
    }
}
