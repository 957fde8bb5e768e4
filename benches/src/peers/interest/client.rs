//! What the two kinds of client have in common: their turns, and their search of the grid.

use super::rules::{EXIT_RADIUS, INTERVAL, LINGER, RADIUS, divisor, golden, squared_distance};
use super::schedule::{Due, slot};
use super::{Outbox, Removed};
use crate::peers::grid::Grid;
use crate::peers::index::Index;
use crate::scene::Play;

/// Finds that are gathered without a branch, before they are looked up.
const FINDS: usize = 256;

/// What every client reads in a tick.
pub(crate) struct Surroundings<'a> {
    pub play: &'a Play,
    pub speeds: &'a [f32],
    pub grid: &'a Grid,
    pub removed: &'a [Removed],
    /// No member is further from its client.
    pub reach: f32,
    pub now: f64,
    pub due: Due,
}

/// One way to keep a client's members.
pub(crate) trait Members: Default + Send {
    /// Buffers that the clients of a batch take turns with.
    type Scratch: Default + Send;

    /// Says whether it was a member.
    fn forget(&mut self, removed: &Removed) -> bool;

    /// Adds the ids that leave to `leavers`, in any order, and those that enter to `spawns`, ascending.
    fn evaluate(
        &mut self,
        view: &View<'_>,
        scratch: &mut Self::Scratch,
        leavers: &mut Vec<(u64, u32)>,
        spawns: &mut Vec<u64>,
    );

    /// Appends those that are due: the most often updated first, and then by id.
    fn send(&self, due: &Due, scratch: &mut Self::Scratch, updates: &mut Vec<u64>);
}

/// The world from one client's focus.
pub(crate) struct View<'a> {
    around: &'a Surroundings<'a>,
    focus: [f32; 3],
    allow: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub id: u64,
    /// When it began to linger, or infinity.
    outside_since: f64,
    pub row: u32,
    pub slot: u8,
    /// It has been despawned, and the next evaluation drops it.
    pub is_removed: bool,
}

impl View<'_> {
    /// Visits the rows of the authorised entities within the radius.
    #[inline(always)]
    pub fn search(&self, mut visit: impl FnMut(u32)) {
        let (&Self { around, focus, allow }, mut finds, mut count) = (self, [0; FINDS], 0);
        around.grid.search(&[], focus, RADIUS, |ball| {
            finds[count] = ball.row;
            count += usize::from((squared_distance(focus, ball.centre) <= RADIUS * RADIUS) & (ball.mask & allow != 0));
            if count == FINDS {
                finds.iter().for_each(|&row| visit(row));
                count = 0;
            }
        });
        finds[..count].iter().for_each(|&row| visit(row));
    }

    #[inline]
    pub fn newcomer(&self, row: u32) -> Member {
        let id = self.around.play.humans.ids[row as usize];
        let mut member = Member { id, outside_since: f64::INFINITY, row, slot: 0, is_removed: false };
        self.review(&mut member);
        member
    }

    /// Gives a member its slot and its clock, and says whether it stays.
    #[inline]
    pub fn review(&self, member: &mut Member) -> bool {
        let Surroundings { play, speeds, now, .. } = *self.around;
        let distance = squared_distance(self.focus, play.humans.positions[member.row as usize]);
        member.slot = slot(member.id, divisor(distance, speeds[member.row as usize]));
        if distance <= EXIT_RADIUS * EXIT_RADIUS {
            member.outside_since = f64::INFINITY;
            return true;
        }
        member.outside_since = member.outside_since.min(now);
        now - member.outside_since < LINGER * (1.0 - 1e-6)
    }
}

pub(super) struct Client<M> {
    pub id: u64,
    row: usize,
    allow: u8,
    phase: f64,
    /// The number of the interval in which it was last evaluated.
    turn: Option<i64>,
    members: M,
}

impl<M: Members> Client<M> {
    pub fn new(play: &Play, row: usize) -> Self {
        let (id, allow) = (play.sensors.ids[row], if play.allow[row] == 0 { u8::MAX } else { play.allow[row] });
        Self { id, row, allow, phase: f64::from(golden(id)) / 2_f64.powi(32), turn: None, members: M::default() }
    }

    pub fn tick(
        &mut self,
        around: &Surroundings<'_>,
        (scratch, leavers): &mut (M::Scratch, Vec<(u64, u32)>),
        out: &mut Outbox,
    ) {
        let focus = around.play.sensors.positions[self.row];
        for removed in around.removed {
            if squared_distance(focus, removed.position) <= around.reach * around.reach && self.members.forget(removed)
            {
                leavers.push((removed.id, presence::PRESENCE_LEFT_HUMAN_REMOVED));
            }
        }
        let turn = Some((around.now / INTERVAL + self.phase) as i64);
        if turn != self.turn {
            self.turn = turn;
            self.members.evaluate(&View { around, focus, allow: self.allow }, scratch, leavers, &mut out.spawns);
            leavers.sort_unstable();
        }
        for (id, reason) in leavers.drain(..) {
            out.despawns.push(id);
            out.despawn_reasons.push(reason);
        }
        self.members.send(&around.due, scratch, &mut out.updates);
    }
}
