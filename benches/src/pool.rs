//! Threads for whatever the library is compared with.

use crate::{Error, Result};

pub(crate) fn thread_pool(threads: u32) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build();
    pool.map_err(|error| Error::Options(format!("--threads {threads}: {error}")))
}
