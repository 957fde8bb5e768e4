//! The rules by which each replica is judged for a line.

use super::chunks::Chunks;
use super::convoys::Convoys;
use super::def::ProbeDef;
use super::foci::{Focus, FocusTable};
use super::place::{Point, distance, somewhere};
use super::replicas::Replica;
use super::report::Report;
use crate::conventions::NO_ID;

/// The lines running that make a replica stuck.
const STRIKES: u8 = 3;

/// All that the replicas are judged against.
pub(super) struct Audit<'a> {
    pub def: &'a ProbeDef<'a>,
    pub convoys: &'a Convoys,
    pub foci: &'a FocusTable,
    pub chunks: &'a Chunks,
    pub pawn_row: Option<usize>,
    pub pawn_place: Option<Point>,
    pub pawn_speed: f64,
}

impl Audit<'_> {
    /// Gives each replica its strikes. The report has only the figures that come of judging.
    pub fn run(&self, replicas: &mut [Replica]) -> Report {
        let (mut report, mut least) = (Report::default(), f64::INFINITY);
        for row in 0..replicas.len() {
            let head_row = self.convoys.head(row);
            let head = replicas[head_row];
            report.carrierless_count += u32::from(head_row == row && head.carrier != NO_ID);

            let is_pawn = self.pawn_row == Some(row);
            let place = somewhere(head.position).filter(|_| !is_pawn);
            let from_pawn = place.zip(self.pawn_place).map(|(place, pawn)| distance(place, pawn));
            report.replica_count += u32::from(!is_pawn);
            if let Some(from_pawn) = from_pawn {
                report.near_count += u32::from(from_pawn <= self.def.near_radius);
                least = least.min(from_pawn);
                report.greatest_distance = report.greatest_distance.max(from_pawn);
            }

            let (is_beyond, is_orphan) = self.judge(row, replicas);
            let strikes = &mut replicas[row].strikes;
            *strikes = if is_beyond || is_orphan { (*strikes + 1).min(STRIKES) } else { 0 };
            report.beyond_count += u32::from(is_beyond);
            report.orphan_count += u32::from(is_orphan);
            report.stuck_count += u32::from(*strikes == STRIKES);
        }
        Report { least_distance: least.min(report.greatest_distance), ..report }
    }

    /// Between two lines, takes the strikes of those that are where they belong. Otherwise one that is left behind twice
    /// in a second would seem to have been so all along.
    pub fn pardon(&self, replicas: &mut [Replica]) {
        for row in 0..replicas.len() {
            if replicas[row].strikes > 0 && self.judge(row, replicas) == (false, false) {
                replicas[row].strikes = 0;
            }
        }
    }

    /// Whether it is beyond, and whether it is an orphan. The pawn's convoy is exempt.
    fn judge(&self, row: usize, replicas: &[Replica]) -> (bool, bool) {
        let head_row = self.convoys.head(row);
        let Replica { position, exit_radius, .. } = replicas[head_row];
        let Some(place) = somewhere(position).filter(|_| !self.convoys.is_exempt(head_row)) else {
            return (false, false);
        };
        let (is_beyond, from_pawn) =
            (self.is_beyond(place, exit_radius), self.pawn_place.map(|pawn| distance(place, pawn)));
        (is_beyond, self.chunks.is_missing_at(place) && (is_beyond || !self.is_seen_from_afar(from_pawn, exit_radius)))
    }

    /// With no focus at all, there is nothing to be far from.
    fn is_beyond(&self, place: Point, own_radius: f64) -> bool {
        let radius = own_radius.max(self.def.exit_radius);
        let slack = self.def.slack_distance + self.pawn_speed * self.def.slack_seconds;
        let mut foci = self.pawn_place.map(Focus::at).into_iter().chain(self.foci.placed()).peekable();
        foci.peek().is_some() && !foci.any(|focus| focus.holds(place, radius, slack))
    }

    /// Chunks are loaded for the common radius, so a larger one rightly reaches past them.
    fn is_seen_from_afar(&self, from_pawn: Option<f64>, own_radius: f64) -> bool {
        own_radius > self.def.exit_radius && from_pawn.is_none_or(|from_pawn| from_pawn > self.def.exit_radius)
    }
}
