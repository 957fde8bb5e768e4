//! Which ids name which others, to be read in either direction.

use presence_kernel::Result;

use super::lists::Lists;
use super::state::state;

#[derive(Default)]
pub(crate) struct Links {
    /// Each list ascends.
    named: Lists<u64>,
    namers: Lists<u64>,
}

state!([] Links { held: named, namers; });

impl Links {
    /// Ascending.
    pub fn named_by(&self, namer: u64) -> &[u64] {
        self.named.get(namer)
    }

    pub fn namers_of(&self, named: u64) -> &[u64] {
        self.namers.get(named)
    }

    /// Those that name any.
    pub fn namers(&self) -> &[u64] {
        self.named.ids()
    }

    /// How many ids are named.
    pub fn named_count(&self) -> usize {
        self.namers.ids().len()
    }

    /// Each namer with each id that it names.
    pub fn pairs(&self) -> impl Iterator<Item = (u64, u64)> {
        self.named.items().map(|(namer, &named)| (namer, named))
    }

    /// Makes room for each of `namers` to be [`set`](Self::set) to the same ids.
    pub fn reserve(&mut self, namers: &[u64], named: &[u64]) -> Result {
        let changing = namers.iter().filter(|&&namer| self.named_by(namer) != named).count();
        if changing == 0 {
            return Ok(());
        }
        self.named.reserve(namers.iter().copied(), |_, _| named.len())?;
        // A list that grows an item at a time passes through every smaller block, which together are as large again.
        let slack = if changing > 1 { 2 } else { 1 };
        self.namers.reserve(named.iter().copied(), |_, list| slack * (list.len() + changing))
    }

    /// `named` must ascend, without repeats, and there must be room.
    pub fn set(&mut self, namer: u64, named: &[u64]) {
        let old = self.named.get(namer);
        for &id in old.iter().filter(|id| named.binary_search(id).is_err()) {
            self.namers.retain(id, |&other| other != namer);
        }
        for &id in named.iter().filter(|id| old.binary_search(id).is_err()) {
            let len = self.namers.get(id).len();
            self.namers.resize(id, len + 1)[len] = namer;
        }
        self.named.replace(namer, named);
    }

    /// Makes room, and adds a link to an id that is above all that the namer has.
    pub fn push(&mut self, namer: u64, named: u64) -> Result {
        self.named.push(namer, named).and_then(|()| self.namers.push(named, namer))
    }
}
