//! Decides whether work is worth threads, and shares it among them.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::float_mode::in_default_float_mode;
use super::pool::Pool;

/// The least work, in nanoseconds, that repays starting the threads, waking one, and using one that is awake.
const WORTH_STARTING: usize = 100_000;
const WORTH_WAKING: usize = 20_000;
const WORTH_SHARING: usize = 4_000;

pub(crate) struct Workers {
    threads: usize,
    /// Started by the first job that is large enough. Without threads, everything runs on the caller's.
    pool: OnceLock<Option<Pool>>,
    /// Nanoseconds spent in steps that were shared.
    shared: AtomicU64,
}

impl Workers {
    pub fn new(threads: usize, most: usize) -> Self {
        let threads = if threads == 0 { std::thread::available_parallelism().map_or(1, usize::from) } else { threads };
        Self { threads: threads.min(most), pool: OnceLock::new(), shared: AtomicU64::new(0) }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn threads_started(&self) -> usize {
        if matches!(self.pool.get(), Some(Some(_))) { self.threads - 1 } else { 0 }
    }

    /// The time spent in steps that were shared, since it was last taken.
    pub fn take_shared_time(&mut self) -> Duration {
        Duration::from_nanos(std::mem::take(self.shared.get_mut()))
    }

    /// The most threads that this much work gets.
    #[inline]
    pub fn threads_for(&self, work: usize) -> usize {
        let may_start = work >= WORTH_STARTING || self.pool.get().is_some();
        if may_start { (work / WORTH_SHARING).clamp(1, self.threads) } else { 1 }
    }

    /// Calls `worker` on one thread or more. Between them, the calls draw every one of `jobs`.
    pub fn share<J>(
        &self,
        work: usize,
        mut jobs: impl Iterator<Item = J> + Send,
        worker: impl Fn(&mut dyn Iterator<Item = J>) + Sync,
    ) {
        let threads = self.threads_for(work);
        let pool = (threads > 1).then(|| self.pool.get_or_init(|| Pool::start(self.threads - 1)).as_ref()).flatten();
        let helpers =
            pool.map_or(0, |pool| (threads - 1).min(pool.awake().max((work / WORTH_WAKING).saturating_sub(1))));
        let (Some(pool), 1..) = (pool, helpers) else { return worker(&mut jobs) };
        let (jobs, start) = (Mutex::new(jobs), Instant::now());
        pool.run(helpers, &|| {
            in_default_float_mode(|| worker(&mut std::iter::from_fn(|| jobs.lock().ok()?.next())));
        });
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
