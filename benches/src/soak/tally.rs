//! What happened in a soak, and whether that passes.

use presence::PresenceProbeReport;

use super::Size;
use crate::figures::{bytes, grouped, short};
use crate::{Error, Result};

/// How far apart the two means of `replicas` may be, as a share of the small world's.
const MOST_GAP: f64 = 0.1;

/// What memory may gain while the time played doubles, and still be level. In the first minutes, buffers that find their
/// peaks add up to 3% twice running.
const MOST_GROWTH: f64 = 1.05;

/// The sums of one world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// The world's side, in metres.
    pub side: f32,
    /// Its entities, with the pawns.
    pub entities: u64,
    /// What was done.
    pub deeds: Deeds,
    /// What must not happen.
    pub faults: Faults,
    /// The lines of all probes.
    pub lines: u64,
    /// Those with a `beyond` or `orphans` above 0, which is no fault.
    pub flickers: u64,
    /// Those of a bot that held its pawn.
    pub online_lines: u64,
    /// The sum of `replicas` over those.
    pub replicas: u64,
    /// The most that the library's world had held after a quarter of the run, after half, and at the end.
    pub memory_bytes: [u64; 3],
}

/// How often each thing happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deeds {
    pub walks: u64,
    pub flights: u64,
    pub boardings: u64,
    pub landings: u64,
    pub teleports: u64,
    pub reconnects: u64,
    pub replacements: u64,
    pub spawns: u64,
    pub passenger_spawns: u64,
    pub far_enters: u64,
}

/// Each must stay 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Faults {
    /// The sum of `stuck` over all lines.
    pub stuck: u64,
    /// The sum of each probe's last `dup`.
    pub dup: u64,
    /// The sum of `carrierless` over all lines.
    pub carrierless: u64,
    /// Spawns and updates of an entity that did not exist, or that the bot is not authorised for. No probe could tell.
    pub forbidden: u64,
}

impl Deeds {
    /// Each count, with what the report calls it.
    pub fn named(&self) -> [(&'static str, u64); 10] {
        [
            ("Walks", self.walks),
            ("Flights at 60 m/s", self.flights),
            ("Ships and boats boarded", self.boardings),
            ("Ships and boats left", self.landings),
            ("Teleports", self.teleports),
            ("Reconnects", self.reconnects),
            ("Entities replaced", self.replacements),
            ("Spawns", self.spawns),
            ("Spawns of passengers", self.passenger_spawns),
            ("Far enters", self.far_enters),
        ]
    }
}

impl Faults {
    /// Each count, with what the report calls it.
    pub fn named(&self) -> [(&'static str, u64); 4] {
        [
            ("`stuck`", self.stuck),
            ("`dup`", self.dup),
            ("`carrierless`", self.carrierless),
            ("Listed though absent or unauthorised", self.forbidden),
        ]
    }
}

impl Tally {
    pub(super) fn note_line(&mut self, report: &PresenceProbeReport, earlier_dups: u64) {
        self.faults.stuck += u64::from(report.stuck_count);
        self.faults.dup += report.dup_count - earlier_dups;
        self.faults.carrierless += u64::from(report.carrierless_count);
        self.lines += 1;
        self.flickers += u64::from(report.beyond_count + report.orphan_count > 0);
        if !report.position[0].is_nan() {
            self.online_lines += 1;
            self.replicas += u64::from(report.replica_count);
        }
    }

    pub(super) fn note_memory(&mut self, tick: u64, ticks: u64, held: u64) {
        for (most, end) in self.memory_bytes.iter_mut().zip([ticks / 4, ticks / 2, ticks]) {
            if tick < end {
                *most = held.max(*most);
            }
        }
    }

    /// The mean of `replicas`, over the lines of bots that were online.
    pub fn mean_replicas(&self) -> f64 {
        self.replicas as f64 / self.online_lines as f64
    }

    /// A buffer may pass its peak at any time, but one that leaks grows each time that the time played doubles.
    fn memory_keeps_growing(&self) -> bool {
        self.memory_bytes.windows(2).all(|pair| pair[1] as f64 > MOST_GROWTH * pair[0] as f64)
    }
}

/// How far apart the means of `replicas` are, as a share of the small world's.
pub fn gap([small, large]: &[Tally; 2]) -> f64 {
    (large.mean_replicas() / small.mean_replicas() - 1.0).abs()
}

/// Fails with all that is wrong in the small world and the large one.
pub fn verdict(tallies: &[Tally; 2]) -> Result {
    let mut wrongs = Vec::new();
    for (tally, size) in tallies.iter().zip([Size::Small, Size::Large].map(Size::name)) {
        for (fault, count) in tally.faults.named().into_iter().filter(|&(_, count)| count > 0) {
            wrongs.push(format!("{} is {} in the {size} world", fault.to_lowercase(), grouped(count)));
        }
        if tally.memory_keeps_growing() {
            wrongs
                .push(format!("the {size} world's memory keeps growing: {}", tally.memory_bytes.map(bytes).join(", ")));
        }
    }
    // Bots that held nothing give no number, and must not pass for that.
    if !(0.0..=MOST_GAP).contains(&gap(tallies)) {
        let [small, large] = tallies.map(|tally| short(tally.mean_replicas()));
        wrongs
            .push(format!("the means of `replicas`, {small} and {large}, are not within {}%", short(100.0 * MOST_GAP)));
    }
    if wrongs.is_empty() { Ok(()) } else { Err(Error::Soak(wrongs)) }
}
