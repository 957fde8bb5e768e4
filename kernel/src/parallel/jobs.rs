//! The host's job system, in place of threads of our own.

/// A host's parallel-for, for [`World::use_jobs`](crate::World::use_jobs).
///
/// ```
/// struct Scoped;
///
/// impl presence_kernel::Jobs for Scoped {
///     fn parallel_for(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
///         std::thread::scope(|scope| (0..count).for_each(|index| _ = scope.spawn(move || job(index))));
///     }
/// }
/// ```
pub trait Jobs: Send + Sync + 'static {
    /// Calls `job` once with each index below `count`, and returns when all have returned. They may run in any order
    /// and on any threads, this one too. No job waits for another to start, and none unwinds.
    fn parallel_for(&self, count: usize, job: &(dyn Fn(usize) + Sync));
}
