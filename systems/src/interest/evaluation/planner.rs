//! Finds the clients that a tick revises, and shares them among the desks.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use presence_kernel::toolkit::{BitSet, Buffer, HumanRow, Selection, Workers};
use presence_kernel::{Error, Result};

use super::context::{Bands, Context};
use super::desk::{Case, Desk};
use super::revising::Cause;
use crate::interest::clients::Slot;
use crate::interest::sets::{Draft, Revision, Scratch};
use crate::time::is_turn;

/// The revisions in one job.
const JOB: usize = 16;

/// The memory of a draft with more rows than this is given back if it spawns most of what is held, as a first one does.
const LARGE_DRAFT: usize = 1 << 20;

/// A draft that would gain more entities than this is put off until they have been counted, so that a mistaken radius
/// is refused without the time and the memory being spent.
const UNCOUNTED: u64 = 8_000_000;

/// What a tick is about to do.
#[derive(Default)]
pub(crate) struct Plan {
    pub draft: Draft,
    /// In the order of the clients.
    pub revisions: Buffer<Revision>,
    pub evaluations: u64,
    /// How long it took to make.
    pub time: Duration,
}

#[derive(Default)]
pub(crate) struct Planner {
    pub plan: Plan,
    /// For each client, how many members are due.
    pub due: Buffer<u32>,
    tasks: Buffer<Task>,
    desks: Buffer<Desk>,
    wide: Selection,
    far: Selection,
    /// Clients that hold something that must go, and those that hold something that changed carriers.
    suspect: BitSet<Slot>,
    boarded: BitSet<Slot>,
}

/// A client to revise.
#[derive(Clone, Copy)]
struct Task {
    locality: u32,
    place: usize,
    slot: Slot,
    cause: Cause,
}

/// What the threads write to.
struct Shared<'a> {
    plan: &'a mut Plan,
    due: &'a mut [u32],
    outcome: Result,
    /// Those of the sets that have been revised.
    old_pairs: u64,
    new_pairs: u64,
    /// It stops once the new pairs are more.
    most_drafted: u64,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn too_many(max_pairs: u64) -> Error {
    Error::too_many("entities held by clients", max_pairs)
}

impl Planner {
    pub fn run(&mut self, context: &Context<'_>, workers: &Workers, max_pairs: u64) -> Result {
        self.find_suspects(context)?;
        self.list_tasks(context)?;
        self.plan.evaluations = self.tasks.iter().filter(|task| task.cause.is_evaluated).count() as u64;
        if self.plan.evaluations > 0 {
            self.select(context)?;
        }
        let most_drafted = 2 * context.sets.pairs() + UNCOUNTED;
        let [mut old, mut new] = self.revise_all(context, workers, most_drafted.min(max_pairs))?;
        if new > most_drafted && most_drafted < max_pairs {
            self.count_first(context, max_pairs)?;
            [old, new] = self.revise_all(context, workers, max_pairs)?;
        }
        if context.sets.pairs() - old + new > max_pairs {
            return Err(too_many(max_pairs));
        }
        let Plan { draft, revisions, .. } = &mut self.plan;
        revisions.sort_unstable_by_key(|revision| revision.place);
        workers.sort_by_key(&mut draft.holdings, |&holding| holding);
        Ok(())
    }

    fn find_suspects(&mut self, Context { clients, entities, holders, roll, .. }: &Context<'_>) -> Result {
        for set in [&mut self.suspect, &mut self.boarded] {
            set.clear();
            set.grow_to(clients.rows.len())?;
        }
        for row in roll.reset.iter() {
            let must_go =
                |&&slot: &&Slot| roll.has_ended(row) || roll.refusal(row, &clients.rows[slot].masks.filter()) != 0;
            holders.of(row).iter().filter(must_go).for_each(|&slot| _ = self.suspect.insert(slot));
        }
        let changed = entities.carriers.moved().iter().filter(|&row| entities.carriers.has_changed(row, roll));
        changed.flat_map(|row| holders.of(row)).for_each(|&slot| _ = self.boarded.insert(slot));
        [&self.boarded, &clients.stale, &clients.ended].into_iter().for_each(|set| self.suspect.insert_all(set));
        Ok(())
    }

    fn select(&mut self, context @ Context { settings, entities, ranger, .. }: &Context<'_>) -> Result {
        let (classes, traits) = (&entities.classes, |row: HumanRow| entities.values.traits(row));
        let wide = |row: HumanRow| (row, context.radius(traits(row).radius) + settings.exit_margin);
        ranger.select(&mut self.wide, &mut classes.wide.iter().map(wide))?;
        ranger.select(
            &mut self.far,
            &mut classes.far.iter().map(|row| (row, context.far_exit(traits(row).far_tier_radius))),
        )
    }

    /// Neighbours come one after the other, so that the second finds its humans in the cache.
    fn list_tasks(&mut self, &Context { settings, clients, sets, before, now, .. }: &Context<'_>) -> Result {
        let (Self { due, tasks, suspect, boarded, .. }, interval) = (self, settings.eval_interval());
        tasks.clear();
        due.truncate(clients.order().len());
        due.grow_to(clients.order().len(), || 0)?;
        for (place, (&(id, slot), due)) in clients.order().iter().zip(due.iter_mut()).enumerate() {
            let summary = sets.summaries.get(slot).copied().unwrap_or_default();
            let (is_suspect, has_turn) = (suspect.contains(slot), is_turn(id, interval, before, now));
            *due = summary.due;
            if is_suspect | has_turn {
                let is_forced = clients.stale.contains(slot) || boarded.contains(slot);
                let (is_present, is_due) = (clients.present.contains(slot), has_turn || is_forced);
                let cause = Cause { is_suspect, is_evaluated: is_present && is_due, is_whole: !is_present || is_due };
                tasks.push(Task { locality: summary.locality, place, slot, cause })?;
            }
        }
        tasks.sort_unstable_by_key(|task| task.locality);
        Ok(())
    }

    /// Fails if a look from each client, without judging or sorting, shows that they would hold too much.
    fn count_first(&mut self, context: &Context<'_>, max_pairs: u64) -> Result {
        let (Self { tasks, desks, wide, far, .. }, bands, mut pairs) = (self, &Bands::new(context), 0);
        for task in tasks.iter().filter(|task| task.cause.is_evaluated) {
            pairs += desks[0].count_within(&Case::new(context, bands, [wide, far], task.slot))?;
            if pairs > max_pairs {
                return Err(too_many(max_pairs));
            }
        }
        Ok(())
    }

    /// Gives how many entities the revised clients held, and how many they will. If those are more than `most_drafted`,
    /// it has stopped early.
    fn revise_all(&mut self, context: &Context<'_>, workers: &Workers, most_drafted: u64) -> Result<[u64; 2]> {
        let (Self { plan, due, tasks, desks, wide, far, .. }, Context { clients, sets, .. }) = (self, context);
        plan.draft.clear();
        plan.revisions.clear();
        if tasks.is_empty() {
            return Ok([0; 2]);
        }
        let work = tasks.len().saturating_mul(1000 + 10 * (sets.pairs() / due.len() as u64) as usize);
        desks.grow_to(workers.threads_for(work), Desk::default)?;
        desks.iter_mut().try_for_each(|desk| desk.prepare(context.roll.rows()))?;

        let (bands, free) = (&Bands::new(context), Mutex::new(desks.iter_mut()));
        let shared = Mutex::new(Shared { plan, due, outcome: Ok(()), old_pairs: 0, new_pairs: 0, most_drafted });
        let revise = |desk: &mut Desk, task @ &Task { slot, cause, .. }: &Task| {
            let case = Case::new(context, bands, [wide, far], slot);
            let revised = desk.revise(&case, cause);
            let (draft, due) = (&desk.papers.draft, context.beat.count(&desk.papers.draft.runs));
            lock(&shared).add(revised.map(|()| draft), task, (case.old.pairs(), due))
        };
        workers.share(work, tasks.chunks(JOB), |mut jobs| {
            let Some(desk) = lock(&free).next() else { return };
            (&mut jobs).all(|tasks| {
                for task in tasks {
                    sets.prefetch_spans(task.slot);
                    clients.prefetch(task.slot);
                }
                tasks.iter().enumerate().all(|(index, task)| {
                    if let Some(next) = tasks.get(index + 1) {
                        sets.prefetch(next.slot);
                        clients.prefetch_foci(next.slot);
                    }
                    revise(desk, task)
                })
            });
        });
        let Shared { outcome, old_pairs, new_pairs, .. } = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        outcome.and_then(|()| level(desks)).map(|()| [old_pairs, new_pairs])
    }

    /// Ends a tick, after which all clients together hold so many entities.
    pub fn commit(&mut self, pairs: u64) {
        let Draft { rows, spawns, .. } = &self.plan.draft;
        if rows.len() > LARGE_DRAFT && spawns.len() as u64 > pairs / 2 {
            self.plan = Plan::default();
        }
    }

    pub fn bytes(&self) -> usize {
        let Self { plan, due, tasks, desks, wide, far, suspect, boarded } = self;
        let papers: usize = desks.iter().map(|desk| desk.marks.bytes() + desk.papers.bytes()).sum();
        let plan = Scratch::bytes(&plan.draft) + plan.revisions.bytes() + due.bytes() + tasks.bytes();
        plan + desks.bytes() + papers + wide.bytes() + far.bytes() + suspect.bytes() + boarded.bytes()
    }
}

impl Shared<'_> {
    /// Says whether the tick can go on.
    fn add(&mut self, revised: Result<&Draft>, task: &Task, (old_pairs, due): (u64, u32)) -> bool {
        let Plan { draft, revisions, .. } = self.plan;
        (self.old_pairs, self.due[task.place]) = (self.old_pairs + old_pairs, due);
        self.outcome = std::mem::replace(&mut self.outcome, Ok(())).and(revised).and_then(|own| {
            self.new_pairs += own.whole().pairs();
            if self.new_pairs > self.most_drafted {
                return Ok(());
            }
            revisions.push(draft.append(own, task.place, task.slot, task.cause.is_whole)?)
        });
        self.outcome.is_ok() && self.new_pairs <= self.most_drafted
    }
}

/// Gives every desk the room that any has. So whether a tick allocates does not depend on who got which client.
fn level(desks: &mut [Desk]) -> Result {
    let (first, others) = desks.split_first_mut().expect("the caller has one");
    others.iter().try_for_each(|other| first.papers.fit(&other.papers))?;
    others.iter_mut().try_for_each(|other| other.papers.fit(&first.papers))
}
