//! A client as most servers have it: one hash table of its members, which each tick walks for those that are due.

use presence::PRESENCE_LEFT_OUTSIDE;

use super::Removed;
use super::client::{Member, Members, View};
use super::hashing::RowMap;
use super::schedule::Due;

#[derive(Default)]
pub(crate) struct Plain(RowMap<Member>);

impl Members for Plain {
    /// The slot and the id of each that is due.
    type Scratch = Vec<(u8, u64)>;

    fn forget(&mut self, removed: &Removed) -> bool {
        self.0.remove(&removed.row).is_some()
    }

    fn evaluate(
        &mut self,
        view: &View<'_>,
        _: &mut Self::Scratch,
        leavers: &mut Vec<(u64, u32)>,
        spawns: &mut Vec<u64>,
    ) {
        self.0.retain(|_, member| {
            let stays = view.review(member);
            leavers.extend((!stays).then_some((member.id, PRESENCE_LEFT_OUTSIDE)));
            stays
        });
        let start = spawns.len();
        view.search(|row| {
            if !self.0.contains_key(&row) {
                spawns.push(self.0.entry(row).or_insert(view.newcomer(row)).id);
            }
        });
        spawns[start..].sort_unstable();
    }

    fn send(&self, due: &Due, found: &mut Self::Scratch, updates: &mut Vec<u64>) {
        let (slots, mut count) = (due.iter().fold(0_u128, |slots, slot| slots | 1 << slot), 0);
        found.resize(found.len().max(self.0.len()), (0, 0));
        for member in self.0.values() {
            found[count] = (member.slot, member.id);
            count += (slots >> member.slot & 1) as usize;
        }
        found[..count].sort_unstable_by_key(|&(slot, id)| u128::from(slot) << 64 | u128::from(id));
        updates.extend(found[..count].iter().map(|&(_, id)| id));
    }
}
