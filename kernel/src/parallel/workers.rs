//! Decides whether work is worth threads, and shares it among them.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::float_mode::{in_default_float_mode, return_to_default_float_mode};
use super::jobs::Jobs;
#[cfg(feature = "threads")]
use super::pool::Pool;
use crate::clock::Instant;
use crate::error::Result;
use crate::heap::{HeapBox, boxed};

/// The least work, in nanoseconds, that repays waking a thread.
const WORTH_WAKING: usize = 20_000;

/// Likewise for starting the threads, and for using one that is awake.
#[cfg(feature = "threads")]
const WORTH_STARTING: usize = 100_000;
#[cfg(feature = "threads")]
const WORTH_SHARING: usize = 4_000;

/// Who helps the caller.
enum Crew {
    Nobody,
    /// It is started by the first job that is large enough.
    #[cfg(feature = "threads")]
    Own(Pool),
    Host(HeapBox<dyn Jobs>),
}

pub struct Workers {
    threads: usize,
    crew: Crew,
    /// Nanoseconds spent in steps that were shared.
    shared: AtomicU64,
}

impl Workers {
    pub(crate) fn new(threads: usize, most: usize) -> Result<Self> {
        let threads = if threads == 0 { std::thread::available_parallelism().map_or(1, usize::from) } else { threads };
        let crew = match threads.min(most) {
            #[cfg(feature = "threads")]
            threads @ 2.. => Crew::Own(Pool::new(threads - 1)?),
            _ => Crew::Nobody,
        };
        Ok(Self { threads: threads.min(most), crew, shared: AtomicU64::new(0) })
    }

    pub fn use_jobs(&mut self, jobs: impl Jobs) -> Result {
        self.crew = Crew::Host(allocator_api2::unsize_box!(boxed(jobs)?));
        Ok(())
    }

    pub fn threads(&self) -> usize {
        if matches!(self.crew, Crew::Nobody) { 1 } else { self.threads }
    }

    pub fn threads_started(&self) -> usize {
        match &self.crew {
            #[cfg(feature = "threads")]
            Crew::Own(pool) => pool.started().unwrap_or(0),
            _ => 0,
        }
    }

    /// The time spent in steps that were shared, since it was last taken.
    pub fn take_shared_time(&mut self) -> Duration {
        Duration::from_nanos(std::mem::take(self.shared.get_mut()))
    }

    /// The most threads that this much work gets.
    #[inline]
    pub fn threads_for(&self, work: usize) -> usize {
        let worth = match &self.crew {
            #[cfg(feature = "threads")]
            Crew::Own(pool) if work >= WORTH_STARTING || pool.started().is_some() => work / WORTH_SHARING,
            Crew::Host(_) => work / WORTH_WAKING,
            _ => return 1,
        };
        worth.clamp(1, self.threads)
    }

    /// How many of those it gets now, the caller's among them.
    #[inline]
    fn threads_ready_for(&self, work: usize) -> usize {
        match (self.threads_for(work), &self.crew) {
            #[cfg(feature = "threads")]
            (threads @ 2.., Crew::Own(pool)) => threads.min((1 + pool.awake()).max(work / WORTH_WAKING)),
            (threads, _) => threads,
        }
    }

    /// Calls `worker` on one thread or more. Between them, the calls draw every one of `jobs`.
    pub fn share<J>(
        &self,
        work: usize,
        mut jobs: impl Iterator<Item = J> + Send,
        worker: impl Fn(&mut dyn Iterator<Item = J>) + Sync,
    ) {
        let threads = self.threads_ready_for(work);
        if threads == 1 {
            return worker(&mut jobs);
        }
        let jobs = Mutex::new(jobs);
        self.run(threads, &|| worker(&mut std::iter::from_fn(|| jobs.lock().ok()?.next())));
    }

    /// Calls `work` at least once, and side by side on up to so many threads. A panic in it is raised here, once all
    /// have returned.
    fn run(&self, threads: usize, work: &(dyn Fn() + Sync)) {
        let (start, outcome) = (Instant::now(), Mutex::new(None));
        let attempt = || {
            let result = catch_unwind(AssertUnwindSafe(|| in_default_float_mode(work)));
            let mut outcome = outcome.lock().unwrap_or_else(PoisonError::into_inner);
            *outcome = Some(outcome.take().unwrap_or(Ok(())).and(result));
        };
        match &self.crew {
            Crew::Nobody => {}
            #[cfg(feature = "threads")]
            Crew::Own(pool) => pool.run(threads - 1, &attempt),
            Crew::Host(jobs) => {
                jobs.parallel_for(threads, &|_| attempt());
                // Meanwhile this thread may have run the host's own jobs, or this fibre may have changed threads.
                return_to_default_float_mode();
            }
        }
        match outcome.into_inner().unwrap_or_else(PoisonError::into_inner) {
            Some(result) => result.unwrap_or_else(|panic| resume_unwind(panic)),
            // A job system that is full or shutting down may drop its jobs.
            None => work(),
        }
        self.shared.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
    }

    pub fn for_each<J>(&self, work: usize, jobs: impl Iterator<Item = J> + Send, run: impl Fn(J) + Sync) {
        self.share(work, jobs, |jobs| jobs.for_each(&run));
    }

    /// An unstable sort: equal keys fall in an order that depends on the number of threads.
    pub fn sort_by_key<T: Send, K: Ord>(&self, items: &mut [T], key: impl Fn(&T) -> K + Sync) {
        let work = items.len().saturating_mul(25);
        let pieces = self.threads_for(work).next_power_of_two();
        let piece = items.len().div_ceil(pieces).max(1);
        for level in (0..pieces.ilog2()).rev() {
            let half = piece << level;
            let wholes = items.chunks_mut(2 * half).filter(|whole| whole.len() > half);
            self.for_each(work, wholes, |whole| _ = whole.select_nth_unstable_by_key(half, &key));
        }
        self.for_each(work, items.chunks_mut(piece), |piece| piece.sort_unstable_by_key(&key));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::thread;

    use super::*;

    struct Spawning;

    impl Jobs for Spawning {
        fn parallel_for(&self, _: usize, job: &(dyn Fn(usize) + Sync)) {
            thread::scope(|scope| {
                let other = scope.spawn(|| job(1));
                job(0);
                other.join().expect("a job does not unwind");
            });
        }
    }

    #[test]
    fn a_helpers_panic_reaches_the_caller_and_the_crew_goes_on() {
        let (caller, both_here) = (thread::current().id(), Barrier::new(2));
        let work = || {
            both_here.wait();
            assert!(thread::current().id() == caller, "from the helper");
        };
        let mut workers = Workers::new(2, 2).unwrap();
        for round in 0..4 {
            if round == 2 || workers.threads() == 1 {
                workers.use_jobs(Spawning).unwrap();
            }
            let panic = catch_unwind(AssertUnwindSafe(|| workers.run(2, &work))).unwrap_err();
            assert_eq!(panic.downcast_ref(), Some(&"from the helper"));
        }
    }
}
