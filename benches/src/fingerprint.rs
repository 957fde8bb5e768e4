//! A tick's results in a few words, so that a peer can run later, on its own, and still be held to every tick.

use presence::PresencePair;

use crate::scene::scatter;

/// What the library's run leaves for the peers.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Of each tick, from the first.
    pub fingerprints: Vec<Fingerprint>,
    /// If the scene has a warm-up: by sensor row, the ids of the members at its end.
    pub warm_members: Option<Vec<Vec<u64>>>,
}

/// Stands for all the counts, enters and leaves of one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([Part; 3]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Part {
    total: u64,
    hash: u64,
}

impl Fingerprint {
    /// The sensors may come in any order. The order of the events matters.
    pub fn new(sensor_ids: &[u64], counts: &[u32], enters: &[PresencePair], leaves: &[PresencePair]) -> Self {
        let counted = sensor_ids.iter().zip(counts).map(|(&id, &count)| hash(id, count.into()));
        let counts = Part {
            total: counts.iter().map(|&count| u64::from(count)).sum(),
            hash: counted.fold(0, u64::wrapping_add),
        };
        let [enters, leaves] = [enters, leaves].map(|pairs| Part {
            total: pairs.len() as u64,
            hash: pairs.iter().fold(0, |so_far, pair| hash(so_far, hash(pair.sensor, pair.human))),
        });
        Self([counts, enters, leaves])
    }

    /// How a peer's results differ from these, if they do.
    pub fn difference(&self, peer: &Self) -> Option<String> {
        let mut parts = ["members", "enters", "leaves"].into_iter().zip(self.0).zip(peer.0);
        let ((name, ours), theirs) = parts.find(|((_, ours), theirs)| ours != theirs)?;
        Some(if ours.total == theirs.total {
            format!("both have {} {name}, but not the same ones", ours.total)
        } else {
            format!("Presence has {} {name}, and the peer has {}", ours.total, theirs.total)
        })
    }
}

fn hash(first: u64, second: u64) -> u64 {
    scatter(scatter(!first) ^ second)
}
