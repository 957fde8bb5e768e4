//! A private rayon pool whose threads have ended once it is dropped, so that an engine can unload the library.

use std::thread::JoinHandle;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::bare_thread::on_a_bare_thread;

pub(super) struct Pool {
    pool: ThreadPool,
    /// Dropped after `pool`, which tells the threads to end but does not wait for them.
    _threads: Threads,
}

struct Threads(Vec<JoinHandle<()>>);

impl Drop for Threads {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            // Rayon hands a job's panic to the caller, so there is nothing to report here.
            let _ = thread.join();
        }
    }
}

impl Pool {
    /// `None` if the system refuses the threads.
    pub fn start(count: usize) -> Option<Self> {
        on_a_bare_thread(|| Self::spawn(count))
    }

    fn spawn(count: usize) -> Option<Self> {
        let mut threads = Threads(Vec::new());
        let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|thread| {
            let name = format!("presence-{}", thread.index());
            threads.0.push(std::thread::Builder::new().name(name).spawn(|| thread.run())?);
            Ok(())
        });
        let pool = builder.build().ok()?;
        Some(Self { pool, _threads: threads })
    }

    pub fn run<T: Send>(&self, body: impl FnOnce() -> T + Send) -> T {
        self.pool.install(body)
    }

    /// Calls `worker` this many times, side by side.
    pub fn run_many(&self, count: usize, worker: &(dyn Fn() + Sync)) {
        // Unlike a scope's spawns, joins allocate nothing.
        fn fork(count: usize, worker: &(dyn Fn() + Sync)) {
            if count == 1 {
                return worker();
            }
            rayon::join(|| fork(count / 2, worker), || fork(count - count / 2, worker));
        }
        self.run(|| fork(count, worker));
    }
}
