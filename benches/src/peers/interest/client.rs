//! One client's set, and its evaluation.
//!
//! The hash set tells newcomers from members. The members are also kept in the order of their ids, so that nothing
//! walks the hash set, and only newcomers and leavers are ever sorted.

use presence::{PRESENCE_LEFT_HUMAN_REMOVED, PRESENCE_LEFT_OUTSIDE};

use super::row_set::RowSet;
use super::rules::{EXIT_RADIUS, INTERVAL, LINGER, RADIUS, divisor, golden, squared_distance};
use super::schedule::{Due, Schedule, slot};
use super::{Outbox, Removed};
use crate::peers::grid::Grid;
use crate::peers::index::Index;
use crate::scene::Play;

/// Finds that are gathered without a branch, before they are looked up.
const FINDS: usize = 256;

/// What every client reads in a tick.
pub(super) struct Surroundings<'a> {
    pub play: &'a Play,
    pub speeds: &'a [f32],
    pub grid: &'a Grid,
    pub removed: &'a [Removed],
    /// No member is further from its client.
    pub reach: f32,
    pub now: f64,
    pub due: Due,
}

pub(super) struct Client {
    pub id: u64,
    row: usize,
    allow: u8,
    phase: f64,
    /// The number of the interval in which it was last evaluated.
    turn: Option<i64>,
    held: RowSet,
    members: Vec<Member>,
    schedule: Schedule,
}

#[derive(Clone, Copy)]
struct Member {
    id: u64,
    /// When it began to linger, or infinity.
    outside_since: f64,
    row: u32,
    slot: u8,
    /// It has been despawned, and the next evaluation drops it.
    is_removed: bool,
}

/// Buffers that the clients of a batch take turns with.
#[derive(Default)]
pub(super) struct Scratch {
    newcomers: Vec<Member>,
    leavers: Vec<(u64, u32)>,
}

impl Client {
    pub fn new(play: &Play, row: usize) -> Self {
        let (id, allow) = (play.sensors.ids[row], if play.allow[row] == 0 { u8::MAX } else { play.allow[row] });
        let (phase, held) = (f64::from(golden(id)) / 2_f64.powi(32), RowSet::default());
        Self { id, row, allow, phase, turn: None, held, members: Vec::new(), schedule: Schedule::new() }
    }

    pub fn tick(&mut self, around: &Surroundings<'_>, Scratch { newcomers, leavers }: &mut Scratch, out: &mut Outbox) {
        let focus = around.play.sensors.positions[self.row];
        for removed in around.removed {
            if squared_distance(focus, removed.position) <= around.reach * around.reach && self.forget(removed) {
                leavers.push((removed.id, PRESENCE_LEFT_HUMAN_REMOVED));
            }
        }
        let turn = Some((around.now / INTERVAL + self.phase) as i64);
        if turn != self.turn {
            self.turn = turn;
            self.review(around, focus, leavers);
            leavers.sort_unstable();
            self.search(around, focus, newcomers);
            out.spawns.extend(newcomers.iter().map(|member| member.id));
            self.admit(newcomers);
            self.schedule.fill(self.members.iter().map(|member| (member.id, member.slot)));
        }
        for (id, reason) in leavers.drain(..) {
            out.despawns.push(id);
            out.despawn_reasons.push(reason);
        }
        self.schedule.send(&around.due, &mut out.updates);
    }

    /// Returns whether it was a member.
    fn forget(&mut self, removed: &Removed) -> bool {
        let was_held = self.held.remove(&removed.row);
        if was_held {
            let at = self.members.partition_point(|member| member.id < removed.id);
            self.members[at].is_removed = true;
            self.schedule.remove(removed.id, self.members[at].slot);
        }
        was_held
    }

    /// Drops the members that have lingered long enough, and gives the others their slots.
    fn review(&mut self, around: &Surroundings<'_>, focus: [f32; 3], leavers: &mut Vec<(u64, u32)>) {
        let (positions, speeds, now) = (around.play.humans.positions.as_slice(), around.speeds, around.now);
        self.members.retain_mut(|member| {
            if member.is_removed {
                return false;
            }
            let distance = squared_distance(focus, positions[member.row as usize]);
            member.slot = slot(member.id, divisor(distance, speeds[member.row as usize]));
            if distance <= EXIT_RADIUS * EXIT_RADIUS {
                member.outside_since = f64::INFINITY;
                return true;
            }
            member.outside_since = member.outside_since.min(now);
            let stays = now - member.outside_since < LINGER * (1.0 - 1e-6);
            if !stays {
                self.held.remove(&member.row);
                leavers.push((member.id, PRESENCE_LEFT_OUTSIDE));
            }
            stays
        });
    }

    /// Adds those within the radius to the hash set, and lists the ones that are new to it, by id.
    fn search(&mut self, around: &Surroundings<'_>, focus: [f32; 3], newcomers: &mut Vec<Member>) {
        let (humans, allow) = (&around.play.humans, self.allow);
        newcomers.clear();
        let mut look_up = |rows: &[u32]| {
            for &row in rows {
                if !self.held.contains(&row) {
                    self.held.insert(row);
                    let (id, distance) =
                        (humans.ids[row as usize], squared_distance(focus, humans.positions[row as usize]));
                    let slot = slot(id, divisor(distance, around.speeds[row as usize]));
                    newcomers.push(Member { id, outside_since: f64::INFINITY, row, slot, is_removed: false });
                }
            }
        };
        let (mut finds, mut count) = ([0; FINDS], 0);
        around.grid.search(&[], focus, RADIUS, |ball| {
            finds[count] = ball.row;
            count += usize::from((squared_distance(focus, ball.centre) <= RADIUS * RADIUS) & (ball.mask & allow != 0));
            if count == FINDS {
                look_up(&finds);
                count = 0;
            }
        });
        look_up(&finds[..count]);
        newcomers.sort_unstable_by_key(|member| member.id);
    }

    /// Merges from the back, so that each member moves at most once.
    fn admit(&mut self, newcomers: &[Member]) {
        let mut end = self.members.len();
        self.members.extend_from_slice(newcomers);
        for (before, newcomer) in newcomers.iter().enumerate().rev() {
            let at = self.members[..end].partition_point(|member| member.id < newcomer.id);
            self.members.copy_within(at..end, at + before + 1);
            self.members[at + before] = *newcomer;
            end = at;
        }
    }
}
