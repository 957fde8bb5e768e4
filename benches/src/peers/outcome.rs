//! What a peer must deliver in each tick: counts, and events in the library's order.

use presence::PresencePair;
use rayon::prelude::*;

use crate::fingerprint::Fingerprint;
use crate::scene::Play;

/// A sensor's row and a human's.
#[derive(Clone, Copy, Debug)]
pub(super) struct RowPair {
    pub sensor: u32,
    pub human: u32,
}

/// A peer at work on a scene.
pub(super) trait Follower {
    /// Catches up with `play`, which has advanced by one tick.
    fn tick(&mut self, play: &Play) -> &Outcome;
}

pub(super) struct Outcome {
    /// By row.
    counts: Vec<u32>,
    enters: Vec<PresencePair>,
    leaves: Vec<PresencePair>,
}

impl Outcome {
    /// The counts of these members, and no events.
    pub fn new(play: &Play, members: &[RowPair]) -> Self {
        let mut counts = vec![0; play.radii.len()];
        members.iter().for_each(|pair| counts[pair.sensor as usize] += 1);
        Self { counts, enters: Vec::new(), leaves: Vec::new() }
    }

    /// Takes a tick's events, in any order.
    pub fn publish<'a>(
        &mut self,
        play: &Play,
        enters: impl Iterator<Item = &'a RowPair>,
        leaves: impl Iterator<Item = &'a RowPair>,
    ) -> &Self {
        list(play, leaves, &mut self.leaves, |sensor| self.counts[sensor] -= 1);
        list(play, enters, &mut self.enters, |sensor| self.counts[sensor] += 1);
        self
    }

    pub fn fingerprint(&self, play: &Play) -> Fingerprint {
        Fingerprint::new(&play.sensors.ids, &self.counts, &self.enters, &self.leaves)
    }
}

fn list<'a>(
    play: &Play,
    pairs: impl Iterator<Item = &'a RowPair>,
    events: &mut Vec<PresencePair>,
    mut count: impl FnMut(usize),
) {
    events.clear();
    for pair in pairs {
        let (sensor, human) = (pair.sensor as usize, pair.human as usize);
        count(sensor);
        events.push(PresencePair { sensor: play.sensors.ids[sensor], human: play.humans.ids[human] });
    }
    events.par_sort_unstable();
}
