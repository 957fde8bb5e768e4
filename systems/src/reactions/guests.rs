//! The members of reactions that have no shape of their own: those of their level volumes, or whom the host reports.
//!
//! Each guest is held by a count of volumes, which follows the volumes' events. Whatever else changes who should be in
//! a reaction has it counted again from nothing.

use presence_kernel::toolkit::{Buffer, Outlook};
use presence_kernel::{Error, Pair, Result, World};

use super::actions::{Actions, Traffic};
use super::definitions::Definitions;
use super::reports::Reports;
use super::rows::Reactions;
use crate::layers::VOLUMES;
use crate::store::{IdSet, Links, Lists, state};

/// In one tick. Each member of a volume is counted for each reaction that watches it.
const MOST_TALLIES: usize = 100_000_000;

/// More new tallies than this are counted first, so that a mistake is refused without the memory being spent.
const UNCOUNTED: usize = 1_000_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Guest {
    pub human: u64,
    pub holds: u32,
}

/// Adds to the holds on a pair of a reaction and a human.
type Tally = (Pair, i32);

/// What a tick works out, before it is sure to happen.
#[derive(Default)]
struct Plan {
    /// The reactions that are counted from nothing, ascending.
    recounted: Buffer<u64>,
    tallies: Buffer<Tally>,
    /// Each reaction that has tallies, and how many of `guests` are its own.
    lists: Buffer<(u64, usize)>,
    guests: Buffer<Guest>,
    /// Those of one reaction.
    leaves: Buffer<u64>,
    enters: Buffer<u64>,
}

impl Plan {
    fn bytes(&self) -> usize {
        let ids = self.recounted.bytes() + self.leaves.bytes() + self.enters.bytes();
        ids + self.tallies.bytes() + self.lists.bytes() + self.guests.bytes()
    }
}

/// Counts a tick's tallies, and stores them while they are few.
struct Teller<'a> {
    tallies: &'a mut Buffer<Tally>,
    count: usize,
    most_stored: usize,
}

impl Teller<'_> {
    /// Adds what `tell` tells of. If that is much, it is asked twice: first only to count.
    fn ask(tallies: &mut Buffer<Tally>, mut tell: impl FnMut(&mut Teller<'_>) -> Result) -> Result {
        let (before, most_stored) = (tallies.len(), UNCOUNTED.max(tallies.capacity()));
        let mut teller = Teller { tallies, count: before, most_stored };
        tell(&mut teller)?;
        if teller.count <= most_stored {
            return Ok(());
        }
        teller.tallies.truncate(before);
        teller.tallies.reserve(teller.count)?;
        tell(&mut Teller { count: before, most_stored: usize::MAX, ..teller })
    }

    /// Counts some tallies, and says whether they are to be [stored](Self::store).
    fn wants(&mut self, count: usize) -> Result<bool> {
        self.count += count;
        if self.count > MOST_TALLIES {
            return Err(Error::limit(format_args!(
                "reactions would gain or lose over {MOST_TALLIES} members of volumes"
            )));
        }
        Ok(self.count <= self.most_stored)
    }

    fn store(&mut self, reaction: u64, humans: impl Iterator<Item = u64>, holds: i32) -> Result {
        self.tallies.extend(humans.map(|human| (Pair { sensor: reaction, human }, holds)))
    }

    fn add(&mut self, reaction: u64, humans: impl ExactSizeIterator<Item = u64>, holds: i32) -> Result {
        if self.wants(humans.len())? { self.store(reaction, humans, holds) } else { Ok(()) }
    }
}

#[derive(Default)]
pub(super) struct Guests {
    /// By reaction. Each list ascends by human.
    pub lists: Lists<Guest>,
    /// Each volume names the keys of its tags.
    pub tags: Links,
    /// Each reaction names the key of its volume tag.
    pub watched: Links,
    pub reports: Reports,
    /// The reactions, and the tags whose reactions, the next tick counts again.
    pub stale: IdSet,
    pub stale_tags: IdSet,
    plan: Plan,
    members: Buffer<u64>,
}

state!([] Guests { held: lists, tags, watched, reports, stale, stale_tags; scratch: plan, members; });

/// The volumes' tags.
impl Guests {
    /// Makes room for each of some volumes to get the same tags.
    pub fn prepare_tags(&mut self, volumes: &[u64], keys: &[u64]) -> Result {
        let old: usize = volumes.iter().map(|&volume| self.tags.named_by(volume).len()).sum();
        self.stale_tags.reserve(old.min(self.tags.named_count()) + keys.len())?;
        self.tags.reserve(volumes, keys)
    }

    /// The keys must ascend, without repeats.
    pub fn set_tags(&mut self, volume: u64, keys: &[u64]) {
        if !self.tags.has_exactly(volume, keys) {
            self.tags.named_by(volume).chain(keys.iter().copied()).for_each(|key| self.stale_tags.put(key, ()));
            self.tags.set(volume, keys);
        }
    }
}

/// The tick.
impl Guests {
    /// Before the kernel's tick, it tallies the last tick's members for the reactions that are counted again.
    pub fn prepare(&mut self, world: &World, definitions: &Definitions) -> Result {
        let Self { tags, watched, reports, stale, stale_tags, plan, members, .. } = self;
        let watchers = stale_tags.ids().iter().flat_map(|&key| watched.namers_of(key));
        plan.tallies.clear();
        plan.recounted.clear();
        plan.recounted.extend(stale.ids().iter().chain(watchers).chain(reports.reactions()).copied())?;
        plan.recounted.sort_distinct();
        Teller::ask(&mut plan.tallies, |teller| {
            for &reaction in plan.recounted.iter() {
                // So that it has a tally, even with nobody left.
                teller.add(reaction, [0].into_iter(), 0)?;
                let keys =
                    watched.named_by(reaction).filter(|_| definitions.has_shape(reaction, Reactions::SHAPE_VOLUME));
                for &volume in keys.flat_map(|key| tags.namers_of(key)) {
                    let count = world.count(VOLUMES, volume) as usize;
                    if teller.wants(count)? {
                        members.grow_to(count, || 0)?;
                        world.members(VOLUMES, volume, members)?;
                        teller.store(reaction, members[..count].iter().copied(), 1)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// Tallies this tick's events and reports, and notes what they fire.
    pub fn plan(
        &mut self,
        outlook: &mut Outlook<'_>,
        definitions: &Definitions,
        actions: &mut Actions,
        most: u64,
    ) -> Result {
        let Self { lists, tags, watched, reports, plan, .. } = self;
        Teller::ask(&mut plan.tallies, |teller| {
            outlook.for_each_change(VOLUMES, |change| {
                let watchers = tags.named_by(change.sensor).flat_map(|key| watched.namers_of(key));
                watchers.filter(|&&id| definitions.has_shape(id, Reactions::SHAPE_VOLUME)).try_for_each(|&reaction| {
                    teller.add(reaction, change.leaves(), -1)?;
                    teller.add(reaction, change.enters(), 1)
                })
            })
        })?;
        reports.plan(outlook, definitions, |pair| plan.tallies.push((pair, 1)))?;

        let mut tallies = std::mem::take(&mut plan.tallies);
        tallies.sort_unstable();
        plan.lists.clear();
        plan.guests.clear();
        let outcome = tallies.chunk_by(|a, b| a.0.sensor == b.0.sensor).try_for_each(|tallies| {
            let reaction = tallies[0].0.sensor;
            let (old, was_removed) = (lists.get(reaction), definitions.removed.contains(reaction));
            let is_empty = plan.revise(old, tallies, |human| was_removed || outlook.was_removed(human))? == 0;
            let (leaves, enters) = (plan.leaves.iter().copied(), plan.enters.iter().copied());
            actions.note(
                Traffic { reaction, was_removed, was_empty: old.is_empty(), is_empty, leaves, enters },
                definitions,
            )
        });
        plan.tallies = tallies;
        outcome?;
        let replaced: usize = plan.lists.iter().map(|&(id, _)| lists.get(id).len()).sum();
        if (lists.total() - replaced + plan.guests.len()) as u64 > most {
            return Err(Error::too_many("members of VOLUME and NONE reactions", most));
        }
        let mut lengths = plan.lists.iter().map(|&(_, len)| len);
        lists.reserve(plan.lists.iter().map(|&(id, _)| id), |_, _| lengths.next().unwrap_or(0))
    }

    pub fn commit(&mut self) {
        let mut guests = &self.plan.guests[..];
        for &(reaction, len) in self.plan.lists.iter() {
            self.lists.replace(reaction, guests.split_off(..len).expect("they were counted"));
        }
        self.reports.commit();
        self.stale.clear();
        self.stale_tags.clear();
    }
}

impl Plan {
    /// Works out one reaction's next list, leaves and enters, and gives that list's length. A human that `is_renewed`
    /// leaves, even if its id is still held.
    fn revise(&mut self, old: &[Guest], tallies: &[Tally], is_renewed: impl Fn(u64) -> bool) -> Result<usize> {
        let (reaction, first) = (tallies[0].0.sensor, self.guests.len());
        let is_recounted = self.recounted.binary_search(&reaction).is_ok();
        let (mut old, mut tallies) = (old.iter().peekable(), tallies.chunk_by(|a, b| a.0 == b.0).peekable());
        self.leaves.clear();
        self.enters.clear();
        while let Some(human) =
            old.peek().map(|it| it.human).into_iter().chain(tallies.peek().map(|it| it[0].0.human)).min()
        {
            let (guest, own) = (old.next_if(|it| it.human == human), tallies.next_if(|it| it[0].0.human == human));
            let kept = guest.filter(|_| !is_recounted).map_or(0, |guest| guest.holds);
            let holds = kept.saturating_add_signed(own.unwrap_or_default().iter().map(|tally| tally.1).sum());
            let stays = guest.is_some() && holds > 0 && !(own.is_some() && is_renewed(human));
            self.leaves.extend((guest.is_some() && !stays).then_some(human))?;
            self.enters.extend((holds > 0 && !stays).then_some(human))?;
            self.guests.extend((holds > 0).then_some(Guest { human, holds }))?;
        }
        let len = self.guests.len() - first;
        self.lists.push((reaction, len)).map(|()| len)
    }
}
