//! A client as well as it can be written around a hash set.
//!
//! The hash set only tells newcomers from members. The members are also kept in the order of their ids and in a
//! [`Schedule`], so that nothing walks the hash set, and only newcomers and leavers are ever sorted.

use presence::PRESENCE_LEFT_OUTSIDE;

use super::Removed;
use super::client::{Member, Members, View};
use super::hashing::RowSet;
use super::schedule::{Due, Schedule};

#[derive(Default)]
pub(crate) struct Tuned {
    held: RowSet,
    members: Vec<Member>,
    schedule: Schedule,
}

impl Members for Tuned {
    /// The newcomers.
    type Scratch = Vec<Member>;

    fn forget(&mut self, removed: &Removed) -> bool {
        let was_held = self.held.remove(&removed.row);
        if was_held {
            let at = self.members.partition_point(|member| member.id < removed.id);
            self.members[at].is_removed = true;
            self.schedule.remove(removed.id, self.members[at].slot);
        }
        was_held
    }

    fn evaluate(
        &mut self,
        view: &View<'_>,
        newcomers: &mut Vec<Member>,
        leavers: &mut Vec<(u64, u32)>,
        spawns: &mut Vec<u64>,
    ) {
        self.members.retain_mut(|member| {
            if member.is_removed {
                return false;
            }
            let stays = view.review(member);
            if !stays {
                self.held.remove(&member.row);
                leavers.push((member.id, PRESENCE_LEFT_OUTSIDE));
            }
            stays
        });
        newcomers.clear();
        view.search(|row| {
            if !self.held.contains(&row) {
                self.held.insert(row);
                newcomers.push(view.newcomer(row));
            }
        });
        newcomers.sort_unstable_by_key(|member| member.id);
        spawns.extend(newcomers.iter().map(|member| member.id));
        self.admit(newcomers);
        self.schedule.fill(self.members.iter().map(|member| (member.id, member.slot)));
    }

    fn send(&self, due: &Due, _: &mut Vec<Member>, updates: &mut Vec<u64>) {
        self.schedule.send(due, updates);
    }
}

impl Tuned {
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
