//! Makes a whole tick out of an index: search, test exactly, sort, and compare with the tick before.
//!
//! The side that is not indexed does the searching. Its *seekers* go in spatial order, in batches, and each batch
//! keeps the partners that its seekers had in one flat list.

use rayon::prelude::*;

use super::index::{Ball, Index};
use super::outcome::{Follower, Outcome, RowPair};
use super::side::Side;
use super::z_order::z_order;
use crate::scene::Play;

/// The seekers drift out of spatial order slowly, so they are only sorted this often.
const TICKS_BETWEEN_SORTS: u64 = 60;

/// Rows for one job of copying.
const COPY_BATCH: usize = 16_384;

pub(super) struct Tracker<I> {
    side: Side,
    index: I,
    indexed: Vec<Ball>,
    batches: Vec<Batch>,
    /// By row, the humans that are new in this tick under an old id.
    renewed: Vec<bool>,
    outcome: Outcome,
}

#[derive(Default)]
struct Batch {
    seekers: Vec<Ball>,
    now: Partners,
    before: Partners,
    /// One seeker's finds: twice the row, plus 1 if it is within the radius and not just the margin.
    found: Vec<u32>,
    enters: Vec<RowPair>,
    leaves: Vec<RowPair>,
}

/// For each seeker of a batch, the rows that it forms a member pair with, ascending.
#[derive(Default)]
struct Partners {
    rows: Vec<u32>,
    ends: Vec<usize>,
}

impl Partners {
    fn of(&self, nth: usize) -> &[u32] {
        &self.rows[nth.checked_sub(1).map_or(0, |previous| self.ends[previous])..self.ends[nth]]
    }
}

impl<I: Index> Tracker<I> {
    /// Indexes one side, and takes `members` as the outcome of the tick before the next.
    pub fn new(play: &Play, side: Side, members: &[RowPair]) -> Self {
        let (indexed, seekers) = (side.balls(play), side.other().balls(play));
        let mut partners = vec![Vec::new(); seekers.len()];
        for &RowPair { sensor, human } in members {
            let (seeker, partner) = if side == Side::Humans { (sensor, human) } else { (human, sensor) };
            partners[seeker as usize].push(partner);
        }
        partners.iter_mut().for_each(|rows| rows.sort_unstable());
        let batches = in_spatial_order(play, seekers.into_iter().zip(partners.iter().map(Vec::as_slice)).collect());
        let (index, renewed) = (I::new(play, &indexed), vec![false; play.access.len()]);
        Self { side, index, indexed, batches, renewed, outcome: Outcome::new(play, members) }
    }

    pub fn members(&self) -> Vec<RowPair> {
        let seekers = self.batches.iter().flat_map(Batch::seekers_and_partners);
        seekers.flat_map(|(seeker, rows)| rows.iter().map(move |&row| self.side.pair(row, seeker.row))).collect()
    }
}

impl<I: Index> Follower for Tracker<I> {
    fn tick(&mut self, play: &Play) -> &Outcome {
        let side = self.side;
        if !side.stands_still(play) {
            let balls = self.indexed.par_iter_mut().zip(&side.population(play).positions).with_min_len(COPY_BATCH);
            balls.for_each(|(ball, &centre)| ball.centre = centre);
            self.index.update(&self.indexed);
        }
        if play.tick.is_multiple_of(TICKS_BETWEEN_SORTS) && !side.other().stands_still(play) {
            self.batches = in_spatial_order(play, self.batches.iter().flat_map(Batch::seekers_and_partners).collect());
        }

        play.renewed.rows.iter().for_each(|&row| self.renewed[row as usize] = true);
        let renewed = |pair: RowPair| !play.renewed.rows.is_empty() && self.renewed[pair.human as usize];
        self.batches.par_iter_mut().for_each(|batch| batch.tick(play, side, &self.index, &self.indexed, renewed));
        play.renewed.rows.iter().for_each(|&row| self.renewed[row as usize] = false);

        let batches = self.batches.iter();
        self.outcome.publish(
            play,
            batches.clone().flat_map(|batch| &batch.enters),
            batches.flat_map(|batch| &batch.leaves),
        )
    }
}

impl Batch {
    fn seekers_and_partners(&self) -> impl Iterator<Item = (Ball, &[u32])> {
        self.seekers.iter().enumerate().map(|(nth, &seeker)| (seeker, self.now.of(nth)))
    }

    fn tick(
        &mut self,
        play: &Play,
        side: Side,
        index: &impl Index,
        indexed: &[Ball],
        renewed: impl Fn(RowPair) -> bool,
    ) {
        if !side.other().stands_still(play) {
            let positions = &side.other().population(play).positions;
            self.seekers.iter_mut().for_each(|seeker| seeker.centre = positions[seeker.row as usize]);
        }
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.rows.clear();
        self.now.ends.clear();
        self.enters.clear();
        self.leaves.clear();

        for (nth, seeker) in self.seekers.iter().enumerate() {
            find(index, indexed, *seeker, play.scene.exit_margin, &mut self.found);
            let pair = |row| side.pair(row, seeker.row);
            let mut before = self.before.of(nth).iter().copied().peekable();
            for &found in &self.found {
                let (row, within_radius) = (found >> 1, found & 1 == 1);
                while let Some(gone) = before.next_if(|&old| old < row) {
                    self.leaves.push(pair(gone));
                }
                // A renewed human's old pair is passed over here, and so leaves with the others that are gone.
                let stays = before.next_if(|&old| old == row && !renewed(pair(row))).is_some();
                if stays || within_radius {
                    self.now.rows.push(row);
                }
                if !stays && within_radius {
                    self.enters.push(pair(row));
                }
            }
            self.leaves.extend(before.map(pair));
            self.now.ends.push(self.now.rows.len());
        }
    }
}

/// Fills [`Batch::found`] for one seeker, ascending, by the library's own arithmetic.
fn find(index: &impl Index, indexed: &[Ball], seeker: Ball, margin: f32, found: &mut Vec<u32>) {
    found.clear();
    index.search(indexed, seeker.centre, seeker.radius + margin, |ball| {
        let [x, y, z] = [0, 1, 2].map(|axis| ball.centre[axis] - seeker.centre[axis]);
        let distance = (x * x + y * y) + z * z;
        let radius = seeker.radius + ball.radius;
        if (distance < (radius + margin) * (radius + margin)) & (ball.mask & seeker.mask != 0) {
            found.push(ball.row << 1 | u32::from(distance < radius * radius));
        }
    });
    found.sort_unstable();
}

/// Sorts seekers along a Z-order curve, and cuts them into enough batches to keep every thread busy.
fn in_spatial_order(play: &Play, seekers: Vec<(Ball, &[u32])>) -> Vec<Batch> {
    let key = z_order(play);
    let mut order: Vec<(u64, usize)> =
        seekers.par_iter().enumerate().map(|(nth, (ball, _))| (key(ball), nth)).collect();
    order.par_sort_unstable_by_key(|&(key, _)| key);

    // A tiny world is done sooner than a thread wakes, and so are the searches of a few humans.
    let few_humans = seekers.len() <= 64 && seekers.iter().all(|(ball, _)| ball.radius == 0.0);
    let tiny = few_humans || play.access.len() * play.radii.len() <= 100_000;
    let size = if tiny { order.len() } else { order.len().div_ceil(16 * rayon::current_num_threads()).min(1024) };
    let batch = |order: &[(u64, usize)]| {
        let mut batch = Batch::default();
        for &(seeker, partners) in order.iter().map(|&(_, nth)| &seekers[nth]) {
            batch.seekers.push(seeker);
            batch.now.rows.extend_from_slice(partners);
            batch.now.ends.push(batch.now.rows.len());
        }
        batch
    };
    order.par_chunks(size).map(batch).collect()
}
