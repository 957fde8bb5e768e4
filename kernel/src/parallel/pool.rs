//! Private threads that help the caller with one step at a time. They have ended once the pool is dropped, so that an
//! engine can unload the library.
//!
//! A tick is a dozen short steps, and waking a thread takes as long as some of them. So the caller works too and never
//! waits for a helper to arrive, and a helper looks out for the next step for a moment before it sleeps.

#![allow(unsafe_code)]

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::thread::{Body, Thread};
use crate::error::Result;
use crate::heap::{HeapBox, boxed};
use crate::storage::Buffer;

/// How long a helper stays awake without work.
const WATCH: Duration = Duration::from_micros(100);

/// It must not unwind, since other threads may still borrow what it does.
type Work<'a> = &'a (dyn Fn() + Sync);

pub(super) struct Pool {
    /// Before the board, so that they have ended when that is freed.
    helpers: Mutex<Buffer<Thread>>,
    /// How many of them the system granted, once it was asked.
    started: OnceLock<usize>,
    board: HeapBox<Board>,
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
    in_use: AtomicBool,
    ending: AtomicBool,
    asleep: AtomicUsize,
    bed: Mutex<()>,
    bell: Condvar,
}

impl Pool {
    /// Takes all the memory that it will need, and starts nothing.
    pub fn new(helpers: usize) -> Result<Self> {
        let mut places = Buffer::default();
        places.reserve_exactly(helpers)?;
        Ok(Self { helpers: Mutex::new(places), started: OnceLock::new(), board: boxed(Board::default())? })
    }

    /// Starts the helpers unless that was done, and says how many the system granted.
    pub fn start(&self) -> usize {
        *self.started.get_or_init(|| {
            let mut helpers = self.helpers.lock().unwrap_or_else(PoisonError::into_inner);
            // SAFETY: the board is boxed, and is dropped after the helpers.
            let threads = (0..helpers.capacity()).map_while(|_| unsafe { Thread::start(&*self.board) });
            helpers.extend_reserved(threads);
            helpers.len()
        })
    }

    /// What [`start`](Self::start) gave, if it was called.
    pub fn started(&self) -> Option<usize> {
        self.started.get().copied()
    }

    pub fn awake(&self) -> usize {
        self.start() - self.board.asleep.load(SeqCst)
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
        work();
        board.unfinished.fetch_sub(board.places.swap(0, SeqCst), SeqCst);
        while board.unfinished.load(SeqCst) > 0 {
            pause();
        }
        board.in_use.store(false, SeqCst);
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.board.ending.store(true, SeqCst);
        self.board.wake(usize::MAX);
    }
}

impl Body for Board {
    fn run(&self) {
        let mut idle_since = Instant::now();
        while !self.ending.load(SeqCst) {
            if self.places.fetch_update(SeqCst, SeqCst, |places| places.checked_sub(1)).is_ok() {
                // SAFETY: the place that this thread took counts as unfinished, so `run` has not returned.
                unsafe { (*self.work.load(SeqCst).cast::<Work<'_>>())() };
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
}

impl Board {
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
    std::thread::yield_now();
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    fn started(helpers: usize) -> Pool {
        let pool = Pool::new(helpers).unwrap();
        assert_eq!(pool.start(), helpers);
        pool
    }

    #[test]
    fn helpers_join_a_step_whether_they_were_awake_or_asleep_and_it_ends_with_the_last() {
        let pool = started(3);
        for step in 0..300 {
            while step % 3 == 0 && pool.awake() > 0 {
                std::thread::sleep(WATCH);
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
    fn a_step_within_a_step_runs_on_its_own_thread() {
        let (pool, outer, inner) = (started(1), AtomicUsize::new(0), AtomicUsize::new(0));
        pool.run(1, &|| {
            outer.fetch_add(1, SeqCst);
            pool.run(1, &|| _ = inner.fetch_add(1, SeqCst));
        });
        assert_eq!(inner.into_inner(), outer.into_inner());
    }
}
