//! Decides whether work is worth threads, and shares it among them.

use std::sync::{Mutex, OnceLock};

use super::float_mode::in_default_float_mode;
use super::pool::Pool;

/// The least work, in nanoseconds, that repays waking one thread.
const WORK_PER_THREAD: usize = 20_000;

pub(crate) struct Workers {
    threads: usize,
    /// Started by the first job that is large enough. Without threads, everything runs on the caller's.
    pool: OnceLock<Option<Pool>>,
}

impl Workers {
    pub fn new(threads: usize, most: usize) -> Self {
        let threads = if threads == 0 { std::thread::available_parallelism().map_or(1, usize::from) } else { threads };
        Self { threads: threads.min(most), pool: OnceLock::new() }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn threads_started(&self) -> usize {
        if matches!(self.pool.get(), Some(Some(_))) { self.threads } else { 0 }
    }

    pub fn threads_for(&self, work: usize) -> usize {
        (work / WORK_PER_THREAD).clamp(1, self.threads)
    }

    fn pool_for(&self, work: usize) -> Option<&Pool> {
        if self.threads_for(work) == 1 { None } else { self.pool.get_or_init(|| Pool::start(self.threads)).as_ref() }
    }

    /// Runs several parallel steps from inside the pool, which saves two wake-ups for each.
    pub fn enter<T: Send>(&self, work: usize, steps: impl FnOnce() -> T + Send) -> T {
        match self.pool_for(work) {
            Some(pool) => pool.run(|| in_default_float_mode(steps)),
            None => steps(),
        }
    }

    /// Calls `worker` once on each thread. Between them, the calls draw every one of `jobs`.
    pub fn share<J>(
        &self,
        work: usize,
        mut jobs: impl Iterator<Item = J> + Send,
        worker: impl Fn(&mut dyn Iterator<Item = J>) + Sync,
    ) {
        let Some(pool) = self.pool_for(work) else { return worker(&mut jobs) };
        let jobs = Mutex::new(jobs);
        pool.run_many(self.threads_for(work), &|| {
            in_default_float_mode(|| worker(&mut std::iter::from_fn(|| jobs.lock().ok()?.next())));
        });
    }

    pub fn for_each<J>(&self, work: usize, jobs: impl Iterator<Item = J> + Send, run: impl Fn(J) + Sync) {
        self.share(work, jobs, |jobs| jobs.for_each(&run));
    }

    /// An unstable sort, so keys must be distinct for the order to be the same on any number of threads.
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
