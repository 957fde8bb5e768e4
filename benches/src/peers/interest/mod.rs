//! Interest management as a server would have it by hand: a grid of the entities, and a hash set for each client.
//!
//! It follows the manual's exact rules at the default settings, for clients with one focus among entities of normal
//! priority whose access never changes. It reads the game's arrays in place, and leaves its lists where each job wrote
//! them. It allocates only when a buffer passes its earlier peak.

mod client;
mod hashing;
mod plain;
mod rules;
mod schedule;
mod tuned;

use rayon::prelude::*;

pub(crate) use self::client::Members;
use self::client::{Client, Surroundings};
pub(crate) use self::plain::Plain;
use self::rules::{INTERVAL, LINGER, RADIUS};
pub(crate) use self::tuned::Tuned;
use super::grid::Grid;
use super::index::{Ball, Index};
use crate::driver::Lists;
use crate::scene::{DT, Play};

/// Narrower cells than this add more lines to a search than they save in candidates.
const CELL: f32 = RADIUS / 4.0;

/// Rows for one job of copying.
const COPY_BATCH: usize = 16_384;

/// The humans of a play are its entities, and the sensors its clients.
pub(crate) struct Server<M: Members> {
    balls: Vec<Ball>,
    grid: Grid,
    /// The clients ascend by id from one to the next.
    batches: Vec<Batch<M>>,
    /// How far from its client a member can be, when both go their fastest.
    reach: f32,
    clock: f64,
    number: u64,
}

/// An entity that has gone. Another may have its row already.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Removed {
    pub id: u64,
    pub row: u32,
    pub position: [f32; 3],
}

/// Some clients, for one job.
struct Batch<M: Members> {
    clients: Vec<Client<M>>,
    scratch: (M::Scratch, Vec<(u64, u32)>),
    out: Outbox,
}

/// The lists of a batch's clients, one after the other.
#[derive(Default)]
struct Outbox {
    despawns: Vec<u64>,
    despawn_reasons: Vec<u32>,
    spawns: Vec<u64>,
    updates: Vec<u64>,
    /// Where each client's despawns, spawns and updates start, and where the last ones end.
    starts: Vec<[usize; 3]>,
}

impl<M: Members> Server<M> {
    /// Before the first tick. It works on the threads of the pool that it is called in.
    pub fn new(play: &Play) -> Self {
        let ball = |(row, (&centre, &mask))| Ball { centre, radius: 0.0, row, mask };
        let balls: Vec<Ball> = (0..).zip(play.humans.positions.iter().zip(&play.access)).map(ball).collect();
        let mut rows: Vec<usize> = (0..play.sensors.ids.len()).collect();
        rows.sort_unstable_by_key(|&row| play.sensors.ids[row]);
        let batch = |rows: &[usize]| Batch {
            clients: rows.iter().map(|&row| Client::new(play, row)).collect(),
            scratch: Default::default(),
            out: Outbox::default(),
        };
        let batches = rows.chunks(rows.len().div_ceil(16 * rayon::current_num_threads())).map(batch).collect();
        // It may pass the margin just after one evaluation, and finish lingering just after another.
        let reach = rules::EXIT_RADIUS + 2.0 * play.scene.speed * (LINGER + 2.0 * (INTERVAL + DT)) as f32;
        let grid = Grid::with_width(play.scene.world, CELL, &balls);
        Self { balls, grid, batches, reach, clock: 0.0, number: 0 }
    }

    /// Follows a tick. `speeds` go by row, and `removed` ascends by id.
    pub fn tick(&mut self, play: &Play, speeds: &[f32], removed: &[Removed]) {
        self.clock += DT;
        self.number += 1;
        let balls = self.balls.par_iter_mut().zip(&play.humans.positions).with_min_len(COPY_BATCH);
        balls.for_each(|(ball, &centre)| ball.centre = centre);
        self.grid.update(&self.balls);

        let Self { ref grid, reach, clock: now, number, .. } = *self;
        let around = Surroundings { play, speeds, grid, removed, reach, now, due: schedule::due(number) };
        self.batches.par_iter_mut().for_each(|Batch { clients, scratch, out }| {
            out.clear();
            for client in clients {
                client.tick(&around, scratch, out);
                out.starts.push([out.despawns.len(), out.spawns.len(), out.updates.len()]);
            }
        });
    }

    /// What the last tick found, as the library would give it.
    pub fn lists(&self) -> impl Iterator<Item = Lists<'_>> {
        self.batches.iter().flat_map(|Batch { clients, out, .. }| {
            clients.iter().zip(out.starts.windows(2)).map(|(client, edges)| {
                let part = |list: usize| edges[0][list]..edges[1][list];
                Lists {
                    client: client.id,
                    despawns: &out.despawns[part(0)],
                    despawn_reasons: &out.despawn_reasons[part(0)],
                    spawns: &out.spawns[part(1)],
                    updates: &out.updates[part(2)],
                    ..Lists::default()
                }
            })
        })
    }
}

impl Outbox {
    fn clear(&mut self) {
        self.despawns.clear();
        self.despawn_reasons.clear();
        self.spawns.clear();
        self.updates.clear();
        self.starts.clear();
        self.starts.push([0; 3]);
    }
}
