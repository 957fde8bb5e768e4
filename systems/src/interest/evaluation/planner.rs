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

/// The clients in one job.
const JOB: usize = 64;

/// A draft with more rows than this, which is as large as all the sets, is not kept for the next tick.
const LARGE_DRAFT: usize = 1 << 20;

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
    pub due: Buffer<usize>,
    desks: Buffer<Desk>,
    wide: Selection,
    far: Selection,
    /// Clients that hold something that must go, and those that hold something that changed carriers.
    suspect: BitSet<Slot>,
    boarded: BitSet<Slot>,
}

/// What the threads write to.
struct Shared<'a> {
    plan: &'a mut Plan,
    outcome: Result,
    max_pairs: u64,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn too_many(max_pairs: u64) -> Error {
    Error::too_many("entities held by clients", max_pairs)
}

impl Planner {
    pub fn run(&mut self, context: &Context<'_>, workers: &Workers, max_pairs: u64) -> Result {
        let Context { clients, sets, .. } = context;
        self.plan.draft.clear();
        self.plan.revisions.clear();
        self.plan.evaluations = 0;
        self.due.truncate(clients.order().len());
        self.due.grow_to(clients.order().len(), || 0)?;
        if clients.order().is_empty() {
            return Ok(());
        }
        self.find_suspects(context)?;
        self.select(context)?;
        self.revise_all(context, workers, max_pairs)?;

        let Plan { draft, revisions, .. } = &mut self.plan;
        let (old, new) = (|it: &Revision| sets.get(it.slot).pairs(), (draft.rows.len() + draft.far.len()) as u64);
        if sets.pairs() - revisions.iter().map(old).sum::<u64>() + new > max_pairs {
            return Err(too_many(max_pairs));
        }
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
        ranger.select(&mut self.far, &mut classes.far.iter().map(|row| (row, context.far_exit(traits(row).far_radius))))
    }

    fn revise_all(&mut self, context: &Context<'_>, workers: &Workers, max_pairs: u64) -> Result {
        let (Self { plan, due, desks, wide, far, suspect, boarded }, Context { clients, sets, .. }) = (self, context);
        let (order, interval) = (clients.order(), context.settings.eval_interval());
        let share = (context.dt / interval + suspect.len() as f64 / order.len() as f64).min(1.0);
        let work = (share * (1000 * order.len() as u64 + 10 * sets.pairs()) as f64) as usize + 30 * order.len();
        desks.grow_to(workers.threads_for(work), Desk::default)?;
        desks.iter_mut().try_for_each(|desk| desk.prepare(context.roll.rows()))?;

        let (bands, free) = (&Bands::new(context), Mutex::new(desks.iter_mut()));
        let shared = Mutex::new(Shared { plan, outcome: Ok(()), max_pairs });
        let visit = |desk: &mut Desk, place: usize| {
            let (id, slot) = order[place];
            let is_forced = suspect.contains(slot) && (clients.stale.contains(slot) || boarded.contains(slot));
            let is_evaluated =
                (is_forced || is_turn(id, interval, context.before, context.now)) && clients.present.contains(slot);
            let (cause, old) = (Cause { is_suspect: suspect.contains(slot), is_evaluated }, sets.get(slot));
            if !cause.is_suspect && !cause.is_evaluated {
                return Some(context.beat.count(old.runs));
            }
            let client = &clients.rows[slot];
            let revised = desk
                .revise(&Case { context, bands, wide, far, slot, client, filter: client.masks.filter(), old }, cause);
            let draft = &desk.papers.draft;
            lock(&shared).add(revised.map(|()| draft), (place, slot), cause).then(|| context.beat.count(&draft.runs))
        };
        workers.share(work, (0..).step_by(JOB).zip(due.chunks_mut(JOB)), |jobs| {
            let Some(desk) = lock(&free).next() else { return };
            let mut places = jobs.flat_map(|(first, due)| (first..).zip(due));
            places.try_for_each(|(place, due)| visit(desk, place).map(|count| *due = count));
        });
        shared.into_inner().unwrap_or_else(PoisonError::into_inner).outcome?;
        level(desks)
    }

    /// Ends a tick, after which all clients together hold so many entities.
    pub fn commit(&mut self, pairs: u64) {
        let Draft { rows, spawns, .. } = &self.plan.draft;
        if rows.len() > LARGE_DRAFT && spawns.len() as u64 > pairs / 2 {
            self.plan = Plan::default();
        }
    }

    pub fn bytes(&self) -> usize {
        let Self { plan, due, desks, wide, far, suspect, boarded } = self;
        let papers: usize = desks.iter().map(|desk| desk.marks.bytes() + desk.papers.bytes()).sum();
        let plan = Scratch::bytes(&plan.draft) + plan.revisions.bytes() + due.bytes();
        plan + desks.bytes() + papers + wide.bytes() + far.bytes() + suspect.bytes() + boarded.bytes()
    }
}

impl Shared<'_> {
    /// Says whether the tick can go on.
    fn add(&mut self, revised: Result<&Draft>, (place, slot): (usize, Slot), cause: Cause) -> bool {
        let Plan { draft, revisions, evaluations, .. } = self.plan;
        self.outcome = std::mem::replace(&mut self.outcome, Ok(())).and(revised).and_then(|own| {
            if (draft.rows.len() + draft.far.len() + own.rows.len() + own.far.len()) as u64 > self.max_pairs {
                return Err(too_many(self.max_pairs));
            }
            *evaluations += u64::from(cause.is_evaluated);
            revisions.push(draft.append(own, place, slot)?)
        });
        self.outcome.is_ok()
    }
}

/// Gives every desk the room that any has. So whether a tick allocates does not depend on who got which client.
fn level(desks: &mut [Desk]) -> Result {
    let (first, others) = desks.split_first_mut().expect("the caller has one");
    others.iter().try_for_each(|other| first.papers.fit(&other.papers))?;
    others.iter_mut().try_for_each(|other| other.papers.fit(&first.papers))
}
