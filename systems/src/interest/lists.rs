//! The flat lists that a tick gives the host.

use presence_kernel::Result;
use presence_kernel::toolkit::{HumanRow, Names, Published, Workers, for_each_loaded, prefetch_all};

use super::clients::Slot;
use super::evaluation::Plan;
use super::sets::{Beat, Event, Sets};
use crate::store::state;

/// The clients whose updates are one job.
const JOB: usize = 128;

/// A list of entities for each client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IdLists<'a> {
    /// Where each list starts, and after those where the last one ends.
    pub starts: &'a [u64],
    /// All the lists, one after the other.
    pub ids: &'a [u64],
}

impl<'a> IdLists<'a> {
    /// That of the client at an index of [`InterestTick::clients`].
    ///
    /// # Panics
    /// If there is no such client.
    pub fn of(&self, index: usize) -> &'a [u64] {
        &self.ids[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

/// What the last tick found for the clients. Send the lists in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InterestTick<'a> {
    /// Those that exist or have just been removed, ascending.
    pub clients: &'a [u64],
    /// Members that left the set: passengers before their carriers, then by id.
    pub despawns: IdLists<'a>,
    /// The [reason](presence_kernel::left) for each of those ids. `SENSOR_REMOVED` is about the client.
    pub despawn_reasons: &'a [u32],
    /// Those that left the far tier, other than into the set, by id.
    pub far_leaves: IdLists<'a>,
    /// Those that entered the set: carriers before their passengers, then by id.
    pub spawns: IdLists<'a>,
    /// Those that entered the far tier, by id.
    pub far_enters: IdLists<'a>,
    /// Members that are due, new or not: the most often updated first, then by id.
    pub updates: IdLists<'a>,
    /// At an evaluation, those that were in the far tier and still are, by id.
    pub far_updates: IdLists<'a>,
}

#[derive(Default)]
struct List {
    starts: Published<u64>,
    ids: Published<u64>,
}

state!([] List { held: starts, ids; });

impl List {
    fn get(&self) -> IdLists<'_> {
        IdLists { starts: if self.starts.is_empty() { &[0] } else { &self.starts }, ids: &self.ids }
    }

    fn prepare(&mut self, clients: usize, ids: usize) -> Result {
        self.starts.prepare(clients + 1).and_then(|()| self.ids.prepare(ids))
    }

    /// From the lists of some clients, each with its place.
    fn rewrite<'a>(&mut self, clients: usize, lists: impl Iterator<Item = (usize, &'a [u64])>) {
        let (starts, mut next) = (self.starts.rewrite(clients + 1), 0);
        self.ids.rewrite(0);
        for (place, ids) in lists.filter(|(_, ids)| !ids.is_empty()) {
            starts[next..=place].fill(self.ids.len() as u64);
            ids.iter().for_each(|&id| self.ids.push_prepared(id));
            next = place + 1;
        }
        starts[next..].fill(self.ids.len() as u64);
    }
}

#[derive(Default)]
pub(super) struct Lists {
    clients: Published<u64>,
    despawns: List,
    reasons: Published<u32>,
    far_leaves: List,
    spawns: List,
    far_enters: List,
    updates: List,
    far_updates: List,
}

state!([] Lists { held: clients, despawns, reasons, far_leaves, spawns, far_enters, updates, far_updates; });

impl Lists {
    pub fn last_tick(&self) -> InterestTick<'_> {
        InterestTick {
            clients: &self.clients,
            despawns: self.despawns.get(),
            despawn_reasons: &self.reasons,
            far_leaves: self.far_leaves.get(),
            spawns: self.spawns.get(),
            far_enters: self.far_enters.get(),
            updates: self.updates.get(),
            far_updates: self.far_updates.get(),
        }
    }

    fn events(&mut self) -> impl Iterator<Item = (Event, &mut List)> {
        let Self { despawns, far_leaves, spawns, far_enters, far_updates, .. } = self;
        Event::ALL.into_iter().zip([despawns, far_leaves, spawns, far_enters, far_updates])
    }

    /// `due` has a number for each client.
    pub fn prepare(&mut self, Plan { draft, revisions, .. }: &Plan, due: &[u32]) -> Result {
        self.clients.prepare(due.len())?;
        self.reasons.prepare(draft.reasons.len())?;
        self.updates.prepare(due.len(), total(due))?;
        let count = |event: Event| revisions.iter().map(|revision| draft.events(revision, event).len()).sum();
        self.events().try_for_each(|(event, list)| list.prepare(due.len(), count(event)))
    }

    pub fn write_events(&mut self, Plan { draft, revisions, .. }: &Plan, order: &[(u64, Slot)]) {
        self.clients.rewrite_with(order.iter().map(|&(id, _)| id));
        self.reasons.rewrite_with(revisions.iter().flat_map(|revision| draft.reasons(revision)).copied());
        for (event, list) in self.events() {
            list.rewrite(order.len(), revisions.iter().map(|revision| (revision.place, draft.events(revision, event))));
        }
    }

    /// Once the sets are those of this tick. It leaves in `due` the numbers for the next.
    pub fn write_updates(
        &mut self,
        (order, due): (&[(u64, Slot)], &mut [u32]),
        (sets, beat, names): (&Sets, &Beat, Names<'_>),
        workers: &Workers,
    ) {
        let (starts, mut len) = (self.updates.starts.rewrite(due.len() + 1), 0);
        for (start, &count) in starts.iter_mut().zip(due.iter().chain([&0])) {
            (*start, len) = (len as u64, len + count as usize);
        }
        let (mut rest, next_beat) = (self.updates.ids.rewrite(len), beat.next());
        let jobs = order.chunks(JOB).zip(due.chunks_mut(JOB));
        let jobs = jobs.map(|(clients, due)| (clients, rest.split_off_mut(..total(due)).expect("they add up"), due));
        workers.for_each(len + 50 * order.len(), jobs, |(clients, mut out, due)| {
            let (mut ahead, mut due) = (Queue::default(), due.iter_mut());
            let mut write =
                |rows: &[HumanRow]| names.write(rows, out.split_off_mut(..rows.len()).expect("they were counted"));
            let load_runs = |&(_, slot): &(u64, Slot)| prefetch_all(sets.members(slot).runs);
            for_each_loaded(
                clients,
                |&(_, slot)| sets.prefetch_spans(slot),
                load_runs,
                |&(_, slot)| {
                    let set = sets.members(slot);
                    *due.next().expect("there is one for each") = next_beat.count(set.runs);
                    beat.for_each_due(set.runs, |places| write(ahead.exchange(&set.rows[places])));
                },
            );
            (0..Queue::LEN).for_each(|_| write(ahead.exchange(&[])));
        });
    }
}

fn total(due: &[u32]) -> usize {
    due.iter().map(|&count| count as usize).sum()
}

/// Holds runs back while they load.
#[derive(Default)]
struct Queue<'a> {
    runs: [&'a [HumanRow]; Queue::LEN],
    next: usize,
}

impl<'a> Queue<'a> {
    const LEN: usize = 8;

    /// Gives the oldest for a new one.
    #[inline]
    fn exchange(&mut self, rows: &'a [HumanRow]) -> &'a [HumanRow] {
        prefetch_all(rows);
        self.next = (self.next + 1) % Self::LEN;
        std::mem::replace(&mut self.runs[self.next], rows)
    }
}
