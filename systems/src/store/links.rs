//! Which ids name which others, to be read in either direction.

use presence_kernel::Result;
use presence_kernel::toolkit::Buffer;

use super::lists::Lists;
use super::state::state;

#[derive(Clone, Copy, Default)]
struct Link {
    named: u64,
    /// The namer's among those of that id, so that it leaves a long list without a search.
    place: usize,
}

#[derive(Default)]
pub(crate) struct Links {
    /// By namer. Each list ascends.
    links: Lists<Link>,
    namers: Lists<u64>,
    revised: Buffer<Link>,
}

state!([] Links { held: links, namers; scratch: revised; });

fn find(links: &[Link], named: u64) -> Option<usize> {
    links.binary_search_by_key(&named, |link| link.named).ok()
}

impl Links {
    /// Ascending.
    pub fn named_by(&self, namer: u64) -> impl ExactSizeIterator<Item = u64> {
        self.links.get(namer).iter().map(|link| link.named)
    }

    /// Whether it names these, and no others.
    pub fn has_exactly(&self, namer: u64, named: &[u64]) -> bool {
        self.named_by(namer).eq(named.iter().copied())
    }

    pub fn namers_of(&self, named: u64) -> &[u64] {
        self.namers.get(named)
    }

    /// How many ids are named.
    pub fn named_count(&self) -> usize {
        self.namers.ids().len()
    }

    /// Each namer with each id that it names.
    pub fn pairs(&self) -> impl Iterator<Item = (u64, u64)> {
        self.links.items().map(|(namer, link)| (namer, link.named))
    }

    /// Makes room for each of `namers` to be [`set`](Self::set) to the same ids. For none, no room is needed.
    pub fn reserve(&mut self, namers: &[u64], named: &[u64]) -> Result {
        let changing = namers.iter().filter(|&&namer| !self.has_exactly(namer, named)).count();
        self.revised.reserve(named.len())?;
        self.links.reserve(namers.iter().copied(), |_, _| named.len())?;
        // A list that grows an item at a time passes through every smaller block, which together are as large again.
        let slack = if changing > 1 { 2 } else { 1 };
        self.namers.reserve(named.iter().copied(), |_, list| slack * (list.len() + changing))
    }

    /// `named` must ascend, without repeats, and there must be room.
    pub fn set(&mut self, namer: u64, named: &[u64]) {
        for index in 0..self.links.get(namer).len() {
            let link = self.links.get(namer)[index];
            if named.binary_search(&link.named).is_err() {
                self.drop_namer(link);
            }
        }
        let Self { links, namers, revised } = self;
        let old = links.get(namer);
        revised.clear();
        revised.extend_reserved(named.iter().map(|&named| {
            let add = || Link { named, place: namers.push_reserved(named, namer) };
            find(old, named).map_or_else(add, |index| old[index])
        }));
        links.replace(namer, revised);
    }

    /// The last namer of that id takes its place.
    fn drop_namer(&mut self, Link { named, place }: Link) {
        let namers = self.namers.get_mut(named);
        let last = namers.len() - 1;
        namers[place] = namers[last];
        let moved = self.links.get_mut(namers[place]);
        moved[find(moved, named).expect("it names that id")].place = place;
        self.namers.resize(named, last);
    }

    /// Makes room, and adds a link to an id that is above all that the namer has.
    pub fn push(&mut self, namer: u64, named: u64) -> Result {
        self.links.push(namer, Link { named, place: self.namers.get(named).len() })?;
        self.namers.push(named, namer)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use presence_kernel::toolkit::mix;

    use super::*;

    /// A debug build asserts that no buffer grows beyond what was reserved.
    #[test]
    fn both_directions_follow_batches_of_any_size_within_the_room_that_was_made() {
        let mut draws = (0..).map(mix);
        let mut below = |end: u64| draws.next().unwrap() % end;
        for _ in 0..1500 {
            let (mut links, mut expected) = (Links::default(), BTreeSet::new());
            for _ in 0..30 {
                let namers = Vec::from_iter((below(60)..).take(1 << below(5)));
                let named = Vec::from_iter((0..6).filter(|_| below(6) == 0));
                links.reserve(&namers, &named).unwrap();
                namers.iter().for_each(|&namer| links.set(namer, &named));
                expected.retain(|(namer, _)| !namers.contains(namer));
                expected.extend(namers.iter().flat_map(|&namer| named.iter().map(move |&id| (namer, id))));
            }
            let mut back = Vec::from_iter((0..6).flat_map(|id| links.namers_of(id).iter().map(move |&it| (it, id))));
            back.sort();
            assert!(back.iter().eq(&expected) && BTreeSet::from_iter(links.pairs()) == expected);
        }
    }
}
