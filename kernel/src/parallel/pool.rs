//! Private threads that help the caller with one step at a time. They have ended once the pool is dropped, so that an
//! engine can unload the library.
//!
//! A tick is a dozen short steps, and waking a thread takes as long as some of them. So the caller works too and never
//! waits for a helper to arrive, and a helper looks out for the next step for a moment before it sleeps.

#![allow(unsafe_code)]

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::bare_thread::on_a_bare_thread;

/// How long a helper stays awake without work.
const WATCH: Duration = Duration::from_micros(100);

type Work<'a> = &'a (dyn Fn() + Sync);

pub(super) struct Pool {
    board: Arc<Board>,
    helpers: Vec<JoinHandle<()>>,
}

/// Where the caller posts a step.
#[derive(Default)]
struct Board {
    /// A `Work`, which lives as long as `unfinished` is not 0.
    work: AtomicPtr<()>,
    /// How many more helpers may join in.
    places: AtomicUsize,
    /// The places that are free, or whose helper is still at work.
    unfinished: AtomicUsize,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
    in_use: AtomicBool,
    ending: AtomicBool,
    asleep: AtomicUsize,
    bed: Mutex<()>,
    bell: Condvar,
}

impl Pool {
    /// `None` if the system refuses the threads.
    pub fn start(helpers: usize) -> Option<Self> {
        on_a_bare_thread(|| {
            let mut pool = Self { board: Arc::default(), helpers: Vec::new() };
            for index in 0..helpers {
                let (board, builder) = (Arc::clone(&pool.board), thread::Builder::new());
                pool.helpers.push(builder.name(format!("presence-{index}")).spawn(move || board.help()).ok()?);
            }
            Some(pool)
        })
    }

    pub fn awake(&self) -> usize {
        self.helpers.len() - self.board.asleep.load(SeqCst)
    }

    /// Calls `work` on this thread, and side by side on up to `helpers` others, as far as they come in time.
    pub fn run(&self, helpers: usize, work: Work<'_>) {
        let board = &*self.board;
        if board.in_use.swap(true, SeqCst) {
            return work();
        }
        board.work.store((&raw const work).cast_mut().cast(), SeqCst);
        board.unfinished.store(helpers, SeqCst);
        board.places.store(helpers, SeqCst);
        board.wake(helpers.saturating_sub(self.awake()));
        board.attempt(work);
        board.unfinished.fetch_sub(board.places.swap(0, SeqCst), SeqCst);
        while board.unfinished.load(SeqCst) > 0 {
            pause();
        }
        let panic = board.panic.lock().unwrap_or_else(PoisonError::into_inner).take();
        board.in_use.store(false, SeqCst);
        if let Some(panic) = panic {
            resume_unwind(panic);
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.board.ending.store(true, SeqCst);
        self.board.wake(self.helpers.len());
        // A helper catches its panics, so there is nothing to report here.
        self.helpers.drain(..).for_each(|helper| _ = helper.join());
    }
}

impl Board {
    fn help(&self) {
        let mut idle_since = Instant::now();
        while !self.ending.load(SeqCst) {
            if self.places.fetch_update(SeqCst, SeqCst, |places| places.checked_sub(1)).is_ok() {
                // SAFETY: the place that this thread took counts as unfinished, so `run` has not returned.
                self.attempt(unsafe { *self.work.load(SeqCst).cast::<Work<'_>>() });
                self.unfinished.fetch_sub(1, SeqCst);
            } else if idle_since.elapsed() < WATCH {
                pause();
                continue;
            } else {
                self.sleep();
            }
            idle_since = Instant::now();
        }
    }

    /// Nothing may unwind past a step that other threads still borrow.
    fn attempt(&self, work: Work<'_>) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(work)) {
            *self.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(panic);
        }
    }

    /// Either this sees the news, or whoever brings it sees this asleep and waits for the lock.
    fn sleep(&self) {
        let bed = self.bed.lock().unwrap_or_else(PoisonError::into_inner);
        self.asleep.fetch_add(1, SeqCst);
        if self.places.load(SeqCst) == 0 && !self.ending.load(SeqCst) {
            drop(self.bell.wait(bed));
        }
        self.asleep.fetch_sub(1, SeqCst);
    }

    fn wake(&self, count: usize) {
        if count > 0 {
            drop(self.bed.lock());
            if count < self.asleep.load(SeqCst) {
                (0..count).for_each(|_| self.bell.notify_one());
            } else {
                self.bell.notify_all();
            }
        }
    }
}

/// Yields too, in case the thread that is awaited needs this core.
fn pause() {
    (0..16).for_each(|_| std::hint::spin_loop());
    thread::yield_now();
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn helpers_join_a_step_whether_they_were_awake_or_asleep_and_it_ends_with_the_last() {
        let pool = Pool::start(3).unwrap();
        for step in 0..300 {
            while step % 3 == 0 && pool.awake() > 0 {
                thread::sleep(WATCH);
            }
            let (all_here, done) = (Barrier::new(4), AtomicUsize::new(0));
            pool.run(3, &|| {
                all_here.wait();
                pause();
                done.fetch_add(1, SeqCst);
            });
            assert_eq!(done.into_inner(), 4);
        }
    }

    #[test]
    fn a_helpers_panic_reaches_the_caller_and_the_pool_goes_on() {
        let (pool, caller, both_here) = (Pool::start(1).unwrap(), thread::current().id(), Barrier::new(2));
        let work = || {
            both_here.wait();
            assert!(thread::current().id() == caller, "from the helper");
        };
        for _ in 0..2 {
            let panic = catch_unwind(AssertUnwindSafe(|| pool.run(1, &work))).unwrap_err();
            assert_eq!(panic.downcast_ref(), Some(&"from the helper"));
        }
    }

    #[test]
    fn a_step_within_a_step_runs_on_its_own_thread() {
        let (pool, outer, inner) = (Pool::start(1).unwrap(), AtomicUsize::new(0), AtomicUsize::new(0));
        pool.run(1, &|| {
            outer.fetch_add(1, SeqCst);
            pool.run(1, &|| _ = inner.fetch_add(1, SeqCst));
        });
        assert_eq!(inner.into_inner(), outer.into_inner());
    }
}
